//! The impl blocks around a description.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Generics, Type, WherePredicate, parse_quote};
use wgsl_layout_core::table::Table;

use crate::ast::Input;
use crate::literals::number;
use crate::paths::Paths;
use crate::probe::{MAX_ARGUMENTS, mentions};

pub struct Impls<'i> {
    pub input: &'i Input<'i>,
    pub paths: &'i Paths,
}

impl Impls<'_> {
    pub fn allow_deprecated(&self) -> Option<TokenStream> {
        self.input.deprecated.then(|| quote!(#[allow(deprecated)]))
    }

    pub fn of(&self, name: &TokenStream, generics: &Generics, items: &TokenStream) -> TokenStream {
        let (ident, allow) = (self.input.ident, self.allow_deprecated());
        if generics.params.is_empty() && generics.where_clause.is_none() {
            return quote!(#allow impl #name for #ident { #items });
        }
        let ((parameters, _, bounds), arguments) = (generics.split_for_impl(), self.input.generics.split_for_impl().1);
        quote!(#allow impl #parameters #name for #ident #arguments #bounds { #items })
    }

    pub fn wgsl_layout(&self, items: &TokenStream) -> TokenStream {
        let krate = &self.paths.krate;
        self.of(&quote!(#krate::WgslLayout), self.input.generics, items)
    }

    /// A struct with type parameters is described for any environment that knows its arguments, where
    /// the further `bounds` hold.
    pub fn generic(&self, environment: &Ident, layout: &TokenStream, bounds: &[WherePredicate]) -> TokenStream {
        let (Paths { krate, private }, known) = (self.paths, self.known());
        let own = quote!(#private::Instance<(#(*const #known,)*)>);
        let (mut described, mut instance) = (self.bounded(0), self.within(environment));
        if !bounds.is_empty() {
            instance.make_where_clause().predicates.extend(bounds.iter().cloned());
            described.make_where_clause().predicates.push(parse_quote!(Self: #own));
        }
        let fillers = (known.len()..MAX_ARGUMENTS).map(|_| quote!(()));
        let arguments = quote!(type Arguments = (#(#known,)* #(#fillers,)*););
        TokenStream::from_iter([
            self.of(
                &quote!(#krate::WgslLayout),
                &described,
                &quote!(const LAYOUT: #private::LayoutRef = <Self as #own>::LAYOUT;),
            ),
            self.of(&quote!(#private::Instance<#environment>), &instance, layout),
            self.of(&quote!(#private::Generic), &self.bounded(self.input.generics.params.len()), &arguments),
        ])
    }

    /// The struct's parameters, and an environment that knows the arguments for them.
    pub fn within(&self, environment: &Ident) -> Generics {
        let (private, known, mut generics) = (&self.paths.private, self.known(), self.bounded(MAX_ARGUMENTS));
        let positions = 0..known.len();
        generics.params.push(parse_quote!(#environment: #(#private::Knows<#known, #positions>)+*));
        generics
    }

    /// What an environment must know at each position.
    fn known(&self) -> Vec<TokenStream> {
        let parameters = self.input.generics.type_params().take(MAX_ARGUMENTS).map(|parameter| &parameter.ident);
        parameters.map(|it| if self.holds_data(it) { quote!(#it) } else { quote!(()) }).collect()
    }

    /// The type parameters from this position on must implement `WgslLayout`. One that holds no data
    /// may be anything, even unsized.
    fn bounded(&self, first_described: usize) -> Generics {
        let (krate, mut generics) = (&self.paths.krate, self.input.generics.clone());
        let parameters = self.input.generics.type_params().map(|parameter| &parameter.ident).enumerate();
        for (position, parameter) in parameters.filter(|(_, parameter)| self.holds_data(parameter)) {
            let layout = (position >= first_described).then(|| quote!(+ #krate::WgslLayout));
            generics.make_where_clause().predicates.push(parse_quote!(#parameter: ::core::marker::Sized #layout));
        }
        generics
    }

    fn holds_data(&self, parameter: &Ident) -> bool {
        let name = [parameter.to_string()];
        self.input.fields.iter().any(|field| mentions(field.ty, &name) && !mentions(field.ty, &["PhantomData"]))
    }

    /// `Tail` takes its numbers from the shader. If there are none, an error is on its way, and any
    /// numbers keep uses of the trait from adding more.
    pub fn tail(&self, element: &Type, table: Option<&[u8]>) -> TokenStream {
        let numbers = table
            .map(|table| Table(table).root().ty)
            .and_then(|ty| ty.tail().map(|(offset, stride)| [offset, stride, ty.record.size.next_multiple_of(4)]));
        let ([offset, stride, minimum], krate) = (numbers.unwrap_or([1; 3]).map(number), &self.paths.krate);
        let items = quote! {
            const OFFSET: ::core::primitive::u64 = #offset;
            const STRIDE: ::core::primitive::u64 = #stride;
            const MIN_BINDING_SIZE: ::core::primitive::u64 = #minimum;
        };
        let mut impls = self.of(&quote!(#krate::Tail), self.input.generics, &items);
        impls.extend(self.of(&quote!(#krate::EndsIn<#element>), self.input.generics, &TokenStream::new()));
        impls
    }
}
