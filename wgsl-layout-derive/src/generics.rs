//! The impls for a struct with type parameters.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{GenericParam, parse_quote};

use crate::expand::Expansion;
use crate::options::Paths;
use crate::probe::MAX_ARGUMENTS;

impl Expansion<'_> {
    /// A struct with type parameters is described for any environment that knows its arguments.
    pub fn generic_impls(&self, environment: &Ident, layout: &TokenStream) -> TokenStream {
        let (input, Paths { krate, private }, allow) = (self.input, self.paths, self.allow_deprecated());
        let ident = &input.ident;
        let in_data = |parameter: &&Ident| {
            let name = [parameter.to_string()];
            input.fields().iter().any(|field| field.ty.mentions(&name) && !field.ty.mentions(&["PhantomData".into()]))
        };
        let all: Vec<_> = input.generics.type_params().map(|parameter| &parameter.ident).collect();
        let (known, rest) = all.split_at(all.len().min(MAX_ARGUMENTS));
        let bounded = |parameters: &[&Ident]| {
            let mut generics = input.generics.clone();
            for parameter in parameters.iter().copied().filter(in_data) {
                generics.make_where_clause().predicates.push(parse_quote!(#parameter: #krate::WgslLayout));
            }
            generics
        };

        let mut instance = bounded(rest);
        let positions = 0..known.len();
        instance.params.push(parse_quote!(#environment: #(#private::Knows<#known, #positions>)+*));
        let (instance_parameters, _, instance_bounds) = instance.split_for_impl();
        let (parameters, arguments, bounds) = input.generics.split_for_impl();
        let fillers = (known.len()..MAX_ARGUMENTS).map(|_| quote!(()));
        let own = known.iter().map(
            |parameter| {
                if in_data(parameter) { quote!(*const #parameter) } else { quote!(*const ()) }
            },
        );
        let plain = self.implement(
            &bounded(&all),
            &quote!(const LAYOUT: #private::LayoutRef = <Self as #private::Instance<(#(#own,)*)>>::LAYOUT;),
        );
        quote! {
            #plain
            #allow impl #instance_parameters #private::Instance<#environment> for #ident #arguments #instance_bounds { #layout }
            #allow impl #parameters #private::Generic for #ident #arguments #bounds {
                type Arguments = (#(#known,)* #(#fillers,)*);
            }
        }
    }
}

pub fn parameter_name(parameter: &GenericParam) -> String {
    match parameter {
        GenericParam::Type(parameter) => parameter.ident.to_string(),
        GenericParam::Const(parameter) => parameter.ident.to_string(),
        GenericParam::Lifetime(parameter) => parameter.lifetime.ident.to_string(),
    }
}
