//! The impl blocks around a description.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Generics, Type, parse_quote};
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

    fn of(&self, name: &TokenStream, generics: &Generics, items: &TokenStream) -> TokenStream {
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

    /// A struct with type parameters is described for any environment that knows its arguments.
    pub fn generic(&self, environment: &Ident, layout: &TokenStream) -> TokenStream {
        let (input, Paths { krate, private }) = (self.input, self.paths);
        let in_data = |parameter: &&Ident| {
            let name = [parameter.to_string()];
            input.fields.iter().any(|field| mentions(field.ty, &name) && !mentions(field.ty, &["PhantomData"]))
        };
        let all: Vec<_> = input.generics.type_params().map(|parameter| &parameter.ident).collect();
        let (known, rest) = all.split_at(all.len().min(MAX_ARGUMENTS));
        // A parameter that holds no data may be anything, even unsized.
        let bounded = |described: &[&Ident]| {
            let mut generics = input.generics.clone();
            for parameter in all.iter().copied().filter(in_data) {
                let layout = described.contains(&parameter).then(|| quote!(+ #krate::WgslLayout));
                generics.make_where_clause().predicates.push(parse_quote!(#parameter: ::core::marker::Sized #layout));
            }
            generics
        };
        let known: Vec<_> = known.iter().map(|it| if in_data(it) { quote!(#it) } else { quote!(()) }).collect();

        let mut instance = bounded(rest);
        let positions = 0..known.len();
        instance.params.push(parse_quote!(#environment: #(#private::Knows<#known, #positions>)+*));
        let fillers = (known.len()..MAX_ARGUMENTS).map(|_| quote!(()));
        let own =
            quote!(const LAYOUT: #private::LayoutRef = <Self as #private::Instance<(#(*const #known,)*)>>::LAYOUT;);
        let arguments = quote!(type Arguments = (#(#known,)* #(#fillers,)*););
        TokenStream::from_iter([
            self.of(&quote!(#krate::WgslLayout), &bounded(&all), &own),
            self.of(&quote!(#private::Instance<#environment>), &instance, layout),
            self.of(&quote!(#private::Generic), &bounded(&[]), &arguments),
        ])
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
