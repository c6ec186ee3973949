//! Options as the constant expressions that the core's comparison takes.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

use crate::attr::{Check, FieldOptions};
use crate::probe::Prober;
use crate::types::Type;

/// Where generated code finds the library.
pub struct Paths {
    pub krate: TokenStream,
    pub private: TokenStream,
}

impl Paths {
    pub fn new(given: Option<&Vec<TokenTree>>) -> Self {
        let krate = given.map_or_else(|| quote!(::wgsl_layout), |path| path.iter().cloned().collect());
        Self { private: quote!(#krate::__private), krate }
    }

    /// The private module, located at `span`, so that an error in a call marks only that span.
    pub fn private_at(&self, span: Span) -> TokenStream {
        let relocate = |mut token: TokenTree| {
            token.set_span(if token.to_string() == "$crate" { token.span().located_at(span) } else { span });
            token
        };
        self.private.clone().into_iter().map(relocate).collect()
    }

    fn option(&self, value: Option<TokenStream>) -> TokenStream {
        let private = &self.private;
        value.map_or_else(|| quote!(#private::None), |value| quote!(#private::Some(#value)))
    }

    pub fn layout_of(&self, ty: &Type, prober: &mut Prober) -> TokenStream {
        let (private, closure) = (&self.private, prober.named(ty));
        quote!(#private::layout_of(#closure))
    }

    pub fn field_options(&self, options: &FieldOptions, prober: &mut Prober) -> TokenStream {
        let private = &self.private;
        let values = options.given.iter().map(|(key, _)| match key.as_str() {
            "name" => {
                let names = options.names.iter().map(LitStr::value);
                quote!(names: &[#(#names),*])
            }
            "as" => {
                let layout = self.option(options.stand_in.as_ref().map(|ty| self.layout_of(ty, prober)));
                quote!(stand_in: #layout)
            }
            "location" => {
                let location = self.option(options.location.map(|location| number(location.into())));
                quote!(location: #location)
            }
            "format" => {
                let format = options.format.map(|format| number(format.0));
                quote!(format: #private::Some(#private::Format(#format)))
            }
            flag => {
                let flag = Ident::new(flag, Span::call_site());
                quote!(#flag: true)
            }
        });
        quote!(#private::FieldOptions { #(#values,)* ..#private::FieldOptions::NONE })
    }

    /// A reference to a check's rules, if it has any.
    pub fn rules(&self, check: &Check, prober: &mut Prober) -> Option<TokenStream> {
        if !check.has_rules() {
            return None;
        }
        let private = &self.private;
        let size = self.option(check.size.map(|size| number(size as usize)));
        let tail = self.option(check.tail.as_ref().map(|ty| {
            let (text, layout) = (&ty.text, self.layout_of(ty, prober));
            quote!(#private::TailType { text: #text, layout: #layout })
        }));
        let ignore = check.ignore.iter().map(LitStr::value);
        let fields = check.fields.iter().map(|(name, options)| {
            let (name, options) = (name.value(), self.field_options(options, prober));
            quote!((#name, #options))
        });
        Some(quote!(&#private::Rules { size: #size, ignore: &[#(#ignore),*], fields: &[#(#fields),*], tail: #tail }))
    }

    /// A vertex check, without its rules.
    pub fn vertex_check(&self, check: &Check, table: &[u8]) -> TokenStream {
        let Self { krate, private } = self;
        let attributes = self.option(check.attributes.as_ref().map(|attributes| {
            let wgpu = check.wgpu.clone().unwrap_or_else(|| vec![Ident::new("wgpu", attributes[0].span()).into()]);
            quote!(&#krate::__wgpu_attributes!(#(#wgpu)*, #(#attributes)*))
        }));
        let table = Literal::byte_string(table);
        quote!(#private::Check::vertex(#table, #attributes))
    }
}

pub fn number(number: usize) -> TokenStream {
    TokenTree::from(Literal::usize_unsuffixed(number)).into()
}
