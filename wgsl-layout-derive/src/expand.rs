//! The code that the derive emits: a description of the type, its checks as data, and one constant
//! that fails the build if they do not hold.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use wgsl_layout_core::layout::GROUP;
use wgsl_layout_core::names;
use wgsl_layout_core::verdict::{NO_DIGEST, TAIL_OPTION, WHOLE_TYPE, site_of_name};
use wgsl_layout_core::vertex::{Attribute, Format};
use wgsl_layout_reader::{Culprit, Error};

use crate::ast::{Body, Field, Input};
use crate::attr::{Check, FieldOptions};
use crate::errors::Errors;
use crate::options::{Paths, number};
use crate::predict::{self, Expected, Known, Prediction};
use crate::probe::Prober;
use crate::{generics, read, tokens, valid};

pub fn derive(stream: TokenStream) -> TokenStream {
    let input = match Input::parse(stream) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let checks = Check::all_in(&input.attributes, &mut errors);
    let paths = Paths::new(checks.iter().find_map(|check| check.krate.as_ref()));

    let mut sound =
        valid::representation(&input, &mut errors) & valid::is_checked_or_described(&input, &checks, &mut errors);
    let mut field_options = Vec::with_capacity(input.fields().len());
    for field in input.fields() {
        let (options, understood) = FieldOptions::all_in(&field.attributes, &mut errors);
        sound &= understood;
        field_options.push(options);
    }

    let mut output = TokenStream::new();
    let mut readings = Vec::new();
    for check in checks.iter().filter(|check| !valid::is_only_crate(check)) {
        match read_check(&input, check, &field_options, &mut output, &mut errors) {
            Some(reading) => readings.push((check, reading)),
            None => sound = false,
        }
    }

    let expansion = Expansion { input: &input, paths: &paths, field_options: &field_options, readings: &readings };
    if sound {
        output.extend([expansion.checked(), errors.into_tokens()]);
    } else {
        output.extend(expansion.fallback(errors, checks.iter().any(Check::is_vertex)));
    }
    output.extend(expansion.tail_impls(&checks));
    output
}

/// What a check's shader had to say.
enum Reading {
    NoShader,
    Table(Vec<u8>),
    /// A fault in the shader that a nested type may report too, and the field to mark.
    Fault(Error, usize),
}

/// Returns nothing if there is an error, which is then reported.
fn read_check(
    input: &Input,
    check: &Check,
    options: &[FieldOptions],
    tracking: &mut TokenStream,
    errors: &mut Errors,
) -> Option<Reading> {
    if !valid::check_on_type(input, check, errors) {
        return None;
    } else if check.describe_only {
        return check.sound.then_some(Reading::NoShader);
    }
    let loaded = read::open(check, errors)?;
    let table = read::table(&loaded.module, check, &input.name());
    tracking.extend(read::track(&loaded));
    // Without all options, only a name that was given and is not there is sure to be a mistake.
    let error = match table {
        Ok(table) => return check.sound.then_some(Reading::Table(table)),
        Err(error) if check.sound || (error.culprit == Culprit::Subject && check.subject.is_some()) => error,
        Err(_) => return None,
    };

    let stands_for = |(field, options): (&Field, &FieldOptions), member: &str| {
        names::alike(field.bare_name().as_bytes(), member.as_bytes())
            || options.names.iter().any(|name| name.value() == member)
    };
    let site = match &error.culprit {
        Culprit::Member(member) => input.fields().iter().zip(options).position(|field| stands_for(field, member)),
        _ => None,
    };
    if error.culprit != Culprit::Subject && input.fields().iter().any(|field| field.ty.may_nest()) {
        return Some(Reading::Fault(error, site.unwrap_or(WHOLE_TYPE)));
    }
    let span = site.map_or_else(|| read::span_of(&error, check, input.ident.span()), |site| input.fields()[site].span);
    errors.add_once(span, error);
    None
}

pub struct Expansion<'e> {
    pub input: &'e Input,
    pub paths: &'e Paths,
    field_options: &'e [FieldOptions],
    readings: &'e [(&'e Check, Reading)],
}

/// The checks of a type, as expressions.
#[derive(Default)]
struct Checks {
    buffer: Vec<TokenStream>,
    vertex: Vec<TokenStream>,
    /// Some check may fail at any field. Otherwise all are predicted to hold.
    unpredicted: bool,
}

impl Expansion<'_> {
    pub fn implement(&self, generics: &syn::Generics, items: &TokenStream) -> TokenStream {
        let (krate, ident, allow) = (&self.paths.krate, &self.input.ident, self.allow_deprecated());
        if generics.params.is_empty() && generics.where_clause.is_none() {
            return quote!(#allow impl #krate::WgslLayout for #ident { #items });
        }
        let (parameters, arguments, bounds) = generics.split_for_impl();
        quote!(#allow impl #parameters #krate::WgslLayout for #ident #arguments #bounds { #items })
    }

    pub fn allow_deprecated(&self) -> Option<TokenStream> {
        let any =
            self.input.attributes.deprecated || self.input.fields().iter().any(|field| field.attributes.deprecated);
        any.then(|| quote!(#[allow(deprecated)]))
    }

    /// After an error there is still an impl, or every use of the type would add an error.
    fn fallback(&self, mut errors: Errors, is_vertex: bool) -> TokenStream {
        for (check, reading) in self.readings {
            if let Reading::Fault(error, _) = reading {
                errors.add_once(check.shader_span(), error.clone());
            }
        }
        let (private, errors) = (&self.paths.private, errors.into_tokens());
        let layout = quote!(const LAYOUT: #private::LayoutRef = &#private::REPORTED;);
        if is_vertex {
            // With the errors inside this constant, rustc does not go on to judge a table's length.
            let vertex = quote!(const VERTEX: &'static #private::VertexChecks<'static> = { #errors &#private::VertexChecks::NONE };);
            return self.implement(&self.input.generics, &quote!(#layout #vertex));
        }
        let implementation = self.implement(&self.input.generics, &layout);
        quote!(#implementation #errors)
    }

    fn checked(&self) -> TokenStream {
        let (input, Paths { krate, private }) = (self.input, self.paths);
        let declaration = input.declaration();
        let has_rules = self.readings.iter().any(|(check, _)| check.has_rules());
        let id = self.id(&declaration, has_rules);
        let table = self.tables().next().map(|(_, table)| table);
        let expected = predict::layout(&Known {
            input,
            id,
            declaration: &declaration,
            options: self.field_options,
            table,
            has_rules,
        });
        if let Body::Enum(_) = input.body {
            let integer = &input.repr.integer;
            let layout = quote!(const LAYOUT: #private::LayoutRef = <::core::primitive::#integer as #krate::WgslLayout>::LAYOUT;);
            return self.implement(&input.generics, &layout);
        }

        let parameters: Vec<_> = input.generics.params.iter().map(generics::parameter_name).collect();
        let environment =
            input.generics.type_params().next().map(|_| Ident::new("__WgslEnvironment", Span::call_site()));
        let prober = &mut Prober::new(private, &parameters, environment.as_ref());
        let checks = self.checks(expected, prober);
        let layout = self.layout(id, &declaration, &checks.buffer, prober);

        // Hundreds of fields take more steps than this lint expects of a constant.
        let allow =
            (checks.unpredicted || input.fields().len() > 100).then(|| quote!(#[allow(long_running_const_eval)]));
        let mut items = quote!(#allow const LAYOUT: #private::LayoutRef = #layout;);
        let mut output = TokenStream::new();
        // rustc hashes a constant by walking all that it refers to as a tree, which is exponential in
        // structs that nest others twice over. The walk stops at a static.
        if parameters.is_empty() && input.fields().iter().filter(|field| field.ty.may_nest()).count() > 1 {
            let (ident, allow) = (&input.ident, self.allow_deprecated());
            output.extend(quote!(#allow impl #private::Instance<()> for #ident { #items }));
            items = quote! {
                const LAYOUT: #private::LayoutRef = {
                    static LAYOUT: #krate::Layout<'static> = *<#ident as #private::Instance<()>>::LAYOUT;
                    &LAYOUT
                };
            };
        }
        if let Some(environment) = &environment {
            return self.generic_impls(environment, &items);
        }
        items.extend(self.vertex_checks(&checks.vertex, expected));
        output.extend(self.implement(&input.generics, &items));
        if self.readings.iter().any(|(_, reading)| !matches!(reading, Reading::NoShader)) {
            output.extend([allow.unwrap_or_default(), self.verdict(checks.unpredicted)]);
        }
        output
    }

    fn vertex_checks(&self, checks: &[TokenStream], expected: Option<Expected>) -> Option<TokenStream> {
        let (first, table) = self.tables().find(|(check, _)| check.is_vertex())?;
        let Paths { krate, private } = self.paths;
        let arguments = quote!(<Self as #krate::WgslLayout>::LAYOUT, &[#(#checks),*]);
        let checks = match expected.and_then(|layout| predict::attributes(layout, first, table)) {
            Some((digest, attributes)) => {
                let attributes = attributes.as_slice().iter().map(|&Attribute { format: Format(format), offset, location, stated }| {
                    quote!(#private::Attribute { format: #private::Format(#format), offset: #offset, location: #location, stated: #stated })
                });
                quote!(predicted(#arguments, #digest, &[#(#attributes),*]))
            }
            None => quote!(new(#arguments)),
        };
        Some(quote!(const VERTEX: &'static #private::VertexChecks<'static> = &#private::VertexChecks::#checks;))
    }

    /// The checks whose shader could be read.
    pub fn tables(&self) -> impl Iterator<Item = (&Check, &[u8])> {
        self.readings.iter().filter_map(|(check, reading)| match reading {
            Reading::Table(table) => Some((*check, &table[..])),
            _ => None,
        })
    }

    /// Tells apart structs whose fields have the same layouts.
    fn id(&self, declaration: &str, has_rules: bool) -> u64 {
        let mut hasher = DefaultHasher::new();
        declaration.hash(&mut hasher);
        (self.input.repr.pack, self.input.repr.align, self.input.repr.transparent).hash(&mut hasher);
        if has_rules {
            let mut options = String::new();
            self.input.attributes.wgsl.iter().for_each(|(_, arguments)| tokens::spell(arguments, &mut options));
            options.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn checks(&self, expected: Option<Expected>, prober: &mut Prober) -> Checks {
        let (private, mut checks) = (&self.paths.private, Checks::default());
        let failing = |digest: u128, site: usize, message: &str| {
            let site = if site == WHOLE_TYPE { quote!(!0) } else { number(site) };
            quote!(#private::Check::failing(#digest, #site, #message))
        };
        for (check, reading) in self.readings {
            let mut is_predicted = false;
            let mut expression = match reading {
                Reading::NoShader if !check.has_rules() => continue,
                Reading::NoShader => quote!(#private::Check::DESCRIBE),
                Reading::Fault(error, site) => failing(NO_DIGEST, *site, &error.message),
                Reading::Table(table) if check.is_vertex() => self.paths.vertex_check(check, table),
                Reading::Table(table) => {
                    let mut agreeing = NO_DIGEST;
                    match expected.and_then(|layout| predict::outcome(layout, check, table)) {
                        Some(Prediction { digest, difference: None }) => (agreeing, is_predicted) = (digest, true),
                        Some(Prediction { digest, difference: Some(report) }) => {
                            checks.buffer.push(failing(digest, report.difference.site, &report.message));
                        }
                        None => {}
                    }
                    let table = Literal::byte_string(table);
                    quote!(#private::Check::buffer(#table, #agreeing))
                }
            };
            if let Some(rules) = self.paths.rules(check, prober) {
                expression.extend(quote!(.with(#rules)));
            }
            checks.unpredicted |= !is_predicted;
            if check.is_vertex() && matches!(reading, Reading::Table(_)) {
                &mut checks.vertex
            } else {
                &mut checks.buffer
            }
            .push(expression);
        }
        checks
    }

    fn layout(&self, id: u64, declaration: &str, checks: &[TokenStream], prober: &mut Prober) -> TokenStream {
        let (input, private, fields) = (self.input, &self.paths.private, self.input.fields());
        let tail = input.slice.as_ref();
        let sized = &fields[..fields.len() - usize::from(tail.is_some())];

        let mut pointers = Vec::with_capacity(fields.len());
        for Field { member, ty, .. } in sized {
            pointers.push(prober.pointee(quote!(&raw const __wgsl.#member), ty));
        }
        if let (Some(element), Some(Field { member, .. })) = (tail, fields.last()) {
            let element = prober.pointee(quote!(&raw const __wgsl.#member[0]), element);
            pointers.push(quote!(#private::slice_of(#element)));
        }
        let imports = prober.imports();
        let groups = pointers.chunks(GROUP).map(|group| quote!(#private::group(|__wgsl: &Self| (#(#group,)*))));
        let mut layout = quote!(&#private::Struct::new(#id, #declaration, &[#(#groups),*]));

        // `offset_of!` costs as much as all the rest, and `repr(C)` defines the same numbers, unless
        // an attribute macro changes the struct after this derive has seen it.
        if input.attributes.unknown {
            let members = sized.iter().map(|field| &field.member);
            layout.extend(quote!(.offsets(&[#(::core::mem::offset_of!(Self, #members)),*])));
        }
        layout.extend(input.repr.pack.map(|pack| quote!(.packed(#pack))));
        if input.repr.transparent {
            layout.extend(quote!(.transparent()));
        }
        let mut options = Vec::new();
        for (index, given) in self.field_options.iter().enumerate() {
            if !given.given.is_empty() {
                let given = self.paths.field_options(given, prober);
                options.push(quote!((#index, #given)));
            }
        }
        if !options.is_empty() {
            layout.extend(quote!(.options(&[#(#options),*])));
        }
        layout.extend(if tail.is_some() {
            quote!(.measured(1, &[#(#checks),*]))
        } else {
            quote!(.of::<Self>(&[#(#checks),*]))
        });
        if imports.is_empty() { layout } else { quote!({ #imports #layout }) }
    }

    /// The constant that fails the build. Each token that could be at fault gets a call with its span.
    fn verdict(&self, unpredicted: bool) -> TokenStream {
        let (ident, private, allow) = (&self.input.ident, &self.paths.private, self.allow_deprecated());
        let mut calls = TokenStream::new();
        let mut mark = |site: usize, span: Span| {
            let mut site = Literal::usize_unsuffixed(site);
            site.set_span(span);
            calls.extend(quote_spanned!(span=> __WGSL.at(#site);));
        };
        for (index, field) in self.input.fields().iter().enumerate() {
            if unpredicted || !field.ty.is_spelt_out() {
                mark(index, field.span);
            }
        }
        let (checks, mut options) = (self.readings.iter().map(|(check, _)| check), Vec::from_iter(self.field_options));
        for check in checks.filter(|check| check.has_rules()) {
            options.extend(check.fields.iter().map(|(_, options)| options));
            for name in check.ignore.iter().chain(check.fields.iter().map(|(name, _)| name)) {
                mark(site_of_name(&name.value()), name.span());
            }
            if let Some(tail) = &check.tail {
                mark(TAIL_OPTION, tail.span());
            }
        }
        for options in options {
            for name in &options.names {
                mark(site_of_name(&name.value()), name.span());
            }
        }
        if calls.is_empty() {
            let private = self.paths.private_at(ident.span());
            let call = quote_spanned!(ident.span()=> #private::verdict::<#ident>().anywhere());
            return quote!(#allow const _: () = #call;);
        }
        calls.extend(quote_spanned!(ident.span()=> __WGSL.anywhere();));
        quote!(#allow const _: () = { const __WGSL: #private::Verdict = #private::verdict::<#ident>(); #calls };)
    }
}
