//! A struct from another crate, which `assert_wgsl!` describes by a list of its public fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Member, Token, Type, braced, token};
use wgsl_layout_core::declaration::Written;
use wgsl_layout_core::layout::GROUP;

use crate::paths::Paths;
use crate::spell::spell;

/// `Type`, or `Type { a, b }`.
pub struct Listed {
    pub ty: Type,
    fields: Option<Vec<Member>>,
}

impl Parse for Listed {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let ty = input.parse().map_err(|_| input.error("expected a type"))?;
        if !input.peek(token::Brace) {
            return if input.is_empty() { Ok(Self { ty, fields: None }) } else { Err(input.error("expected a type")) };
        }
        let list;
        braced!(list in input);
        let names = Punctuated::<Member, Token![,]>::parse_terminated(&list)
            .map_err(|error| syn::Error::new(error.span(), "expected the names of the fields, as in `{ a, b }`"))?;
        let mut fields = Vec::new();
        for name in names {
            if fields.contains(&name) {
                return Err(syn::Error::new_spanned(&name, format!("`{}` is listed twice", spell(&name))));
            }
            fields.push(name);
        }
        Ok(Self { ty, fields: Some(fields) })
    }
}

impl Listed {
    /// An expression of type `&Layout`, if fields are listed. Any others count as padding.
    pub fn layout(&self, Paths { private, .. }: &Paths) -> Option<TokenStream> {
        let (ty, fields) = (&self.ty, self.fields.as_ref()?);
        let (name, names) = (spell(ty), fields.iter().map(spell));
        let groups = fields.chunks(GROUP).map(|fields| {
            let source = Written { attributes: "", visibility: "", ty: "_" }.to_string().repeat(fields.len());
            let pointers = quote!(#(#private::probe(&raw const (*__wgsl).#fields).wgsl_peel().wgsl_find(),)*);
            quote!(#private::group(#source, |__wgsl: &#ty| (#pointers)))
        });
        let places = quote!(#((#names, ::core::mem::offset_of!(#ty, #fields))),*);
        let layout = quote!(&#private::Struct::new(0, #name, "", &[#places], &[#(#groups),*]).of::<#ty>(&[]));
        Some(quote!({
            const __WGSL: #private::LayoutRef = { use #private::Find as _; #layout };
            __WGSL
        }))
    }
}
