//! A derived struct's second description, which counts if the struct implements `ShaderType`.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{WherePredicate, parse_quote};
use wgsl_layout_core::layout::GROUP;
use wgsl_layout_reader::{Demands, Error, Key};

use super::bridges::{Bridges, arguments, peeled};
use crate::ast::Field;
use crate::impls::Impls;
use crate::literals::number;
use crate::options::Options;
use crate::probe::{Look, mentions};

pub struct Encased<'e> {
    pub bridges: &'e Bridges,
    pub impls: &'e Impls<'e>,
}

impl Encased<'_> {
    /// The option `encase` of a check, or else of the type's `describe_only`.
    fn option(&self, check: &Options) -> Option<bool> {
        let mut described = self.impls.input.checks.iter().filter(|it| it.has(Key::DescribeOnly) && it.has_rules());
        check.encase().or(described.next_back().and_then(Options::encase))
    }

    pub fn checks_memory(&self, check: &Options) -> bool {
        self.impls.input.repr.is_defined() && self.option(check) != Some(true)
    }

    /// Puts the bridges in scope of some items.
    pub fn enclose(&self, items: &TokenStream) -> TokenStream {
        let bridges = self.bridges.declare();
        quote!(const _: () = { #bridges #items };)
    }

    /// For a struct without type parameters: the items of its impl of `WgslLayout`, and the other items.
    /// `declared` describes its memory, or only its names if it has no `repr`.
    pub fn plain(&self, declared: &TokenStream) -> (TokenStream, TokenStream) {
        let (input, private, library) = (self.impls.input, &self.impls.paths.private, &self.bridges.library);
        let (ident, has_parameters) = (input.ident, !input.generics.params.is_empty());
        let this = if has_parameters { quote!(Self) } else { quote!(#ident) };
        let mut derived = self.bridges.ask(&this, "WGSL_STRUCT");
        // As for memory, a static keeps rustc from hashing a nested struct once for each way to it.
        if !has_parameters && input.fields.iter().filter(|field| Look::of(field.ty) == Look::Other).count() > 1 {
            let ty = quote!(::core::option::Option<#private::Layout<'static>>);
            derived = quote!({ static __WGSL: #ty = #derived; __WGSL.as_ref() });
        } else {
            derived = quote!(#derived.as_ref());
        }

        let (mut layout, lack) = if input.repr.is_defined() {
            let size = self.bridges.ask(&this, "WGSL_SIZE");
            let flag = input.checks.iter().find(|check| check.encase() == Some(true));
            let lack =
                flag.and_then(|check| check.span_of(Key::Encase)).map(|span| (span, no_shader_type(&input.name)));
            (quote!(#library::beside(<Self as #library::Declared<()>>::DECLARED, #derived, #size)), lack)
        } else {
            (quote!(#library::alone::<Self>(#derived)), Some((ident.span(), no_repr(&input.name))))
        };

        let mut items = self.impls.of(&quote!(#library::Declared<()>), input.generics, &self.declared(declared, None));
        if let (Some((span, error)), None) = (lack, input.generics.const_params().next()) {
            layout = quote!(#library::required(#layout));
            items.extend(self.fail_unless_written(span, &error));
        } else if !input.repr.is_defined() {
            items.extend(self.generic_needs_repr());
        }
        (quote!(const LAYOUT: #private::LayoutRef = &#layout;), items)
    }

    /// All the impls for a struct with type parameters. `memory` is nothing if it has no `repr`.
    pub fn generic(&self, environment: &Ident, declared: &TokenStream, memory: Option<&TokenStream>) -> TokenStream {
        let (input, private, library) = (self.impls.input, &self.impls.paths.private, &self.bridges.library);
        let (bridge, len) = (self.bridges.first(), number(input.fields.len()));
        let mut generics = self.impls.within(environment);
        // Inside the impl, rustc knows of a nested generic struct only what these bounds say.
        let parameters: Vec<_> = input.generics.type_params().map(|parameter| parameter.ident.to_string()).collect();
        let leaves = input.fields.iter().map(|field| peeled(field.ty).0);
        for nested in leaves.filter(|leaf| !arguments(leaf).is_empty() && mentions(leaf, &parameters)) {
            generics.make_where_clause().predicates.push(parse_quote!(#bridge: #library::WritesStruct<#nested>));
        }
        let name = quote!(#library::Declared<#environment>);
        let mut items = self.impls.of(&name, &generics, &self.declared(declared, Some(environment)));

        let (layout, bounds): (_, Vec<WherePredicate>) = match memory {
            Some(memory) => (quote!(#library::unasked(#memory)), Vec::new()),
            None => {
                items.extend(self.generic_needs_repr());
                let known = quote!(#library::FromMemory<#environment>);
                let bounds = vec![
                    parse_quote!(#bridge: #library::WritesStruct<Self>),
                    parse_quote!(Self: #library::Declared<#known>),
                ];
                (quote!(#library::alone::<Self>(#library::of_generic::<#bridge, Self, #known, #len>())), bounds)
            }
        };
        items.extend(self.impls.generic(environment, &quote!(const LAYOUT: #private::LayoutRef = &#layout;), &bounds));
        self.enclose(&items)
    }

    /// The term of the assertion that holds encase's offsets against naga's.
    pub fn offsets(&self, demands: &[(&Options, Demands)]) -> Option<TokenStream> {
        let (library, numbers) = (&self.bridges.library, self.bridges.ask(self.impls.input.ident, "WGSL_NUMBERS"));
        let demands: Vec<_> = demands.iter().filter(|(check, _)| self.option(check) != Some(false)).collect();
        let offsets = demands.iter().flat_map(|(_, demands)| &demands.offsets).map(|&(index, offset)| {
            let (index, offset) = (number(index), number(offset));
            quote!((#index, #offset))
        });
        (!demands.is_empty()).then(|| quote!(#library::offsets_are(#numbers, &[#(#offsets),*])))
    }

    /// The items of an impl of `Declared`.
    fn declared(&self, declared: &TokenStream, environment: Option<&Ident>) -> TokenStream {
        let (input, private, library) = (self.impls.input, &self.impls.paths.private, &self.bridges.library);
        let environment = environment.map_or_else(|| quote!(()), |environment| quote!(#environment));
        let found = |Field { member, ty, options, .. }: &Field| {
            let pointer = quote!(&raw const __wgsl.#member);
            if options.has(Key::As) && input.slice.is_none() {
                quote!(#private::unknown(#pointer))
            } else if Look::of(ty) == Look::Primitive && input.slice.is_none() {
                pointer
            } else {
                self.bridges.find_encased(ty, |bridge| quote!(#library::probe::<#bridge, _, #environment>(#pointer)))
            }
        };
        let groups = input.fields.chunks(GROUP).map(|fields| {
            let found = fields.iter().map(found);
            quote!(#library::types(|__wgsl: &Self| (#(#found,)*)))
        });
        let len = number(input.fields.len());
        quote! {
            type Fields = [(); #len];
            const DECLARED: #private::LayoutRef = #declared;
            const FOUND: #library::Found = &[#(#groups),*];
        }
    }

    fn fail_unless_written(&self, span: Span, error: &Error) -> TokenStream {
        let (private, mut ident) = (self.impls.paths.private_at(span), self.impls.input.ident.clone());
        let (allow, mut message) = (self.impls.allow_deprecated(), Literal::string(&error.message));
        ident.set_span(span.resolved_at(ident.span()));
        message.set_span(span);
        let call = quote_spanned!(span=> #private::encase::fail_unless_written::<#ident>(#message));
        quote!(#allow const _: () = #call;)
    }

    /// No constant of a generic struct is evaluated where it is declared, so this is an error of types:
    /// given that encase writes its fields, it must derive `ShaderType`. Where that could be one of
    /// several traits, only the checks of its instances fail.
    fn generic_needs_repr(&self) -> Option<TokenStream> {
        let (input, library, bridge) = (self.impls.input, &self.bridges.library, self.bridges.first());
        let (ident, encase, mut generics) = (input.ident, self.bridges.sole_path()?, input.generics.clone());
        let bound = |Field { ty, .. }: &Field| -> WherePredicate { parse_quote!(for<'__wgsl> #ty: __WgslSized) };
        generics.make_where_clause().predicates.extend(input.fields.iter().map(bound));
        let ((parameters, _, bounds), arguments) = (generics.split_for_impl(), input.generics.split_for_impl().1);
        // The error marks all of the type, so its arguments take the place of its name.
        let at_name = |mut token: TokenTree| {
            token.set_span(ident.span());
            token
        };
        let this: TokenStream = quote!(#ident #arguments).into_iter().map(at_name).collect();
        Some(quote! {
            use #encase::ShaderSize as __WgslSized;
            fn _needs_repr #parameters () #bounds { #library::needs_repr::<#bridge, #this>() }
        })
    }
}

fn no_repr(name: &str) -> Error {
    Error::new(format!("`{name}` needs `#[repr(C)]`"))
        .note("Without it, Rust is free to reorder the fields. If encase writes it, derive `ShaderType` instead.")
}

fn no_shader_type(name: &str) -> Error {
    Error::new(format!("`encase` says that encase writes `{name}`, which does not implement `ShaderType`"))
        .note("Derive `ShaderType`, or remove the option.")
}
