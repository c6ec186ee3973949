//! Options and tables, as the constant expressions that the core takes.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;
use wgsl_layout_reader::Key;

use crate::entries::start_of;
use crate::options::{Options, Value};
use crate::paths::{self, Paths};
use crate::probe::Prober;
use crate::spell::spell;

pub fn number(number: usize) -> Literal {
    Literal::usize_unsuffixed(number)
}

impl Paths {
    fn option(&self, value: Option<impl ToTokens>) -> TokenStream {
        let private = &self.private;
        value.map_or_else(|| quote!(#private::None), |value| quote!(#private::Some(#value)))
    }

    pub fn table(&self, table: &[u8]) -> TokenStream {
        let (private, bytes) = (&self.private, Literal::byte_string(table));
        quote!(#private::Table(#bytes))
    }

    pub fn layout_of(&self, ty: &Type, prober: &mut Prober) -> TokenStream {
        let (private, closure) = (&self.private, prober.named(ty));
        quote!(#private::layout_of(#closure))
    }

    pub fn field_options(&self, options: &Options, prober: &mut Prober) -> TokenStream {
        let private = &self.private;
        let values = options.given.iter().map(|given| match (given.key, &given.value) {
            (_, Value::Strings(names)) => {
                let names = names.iter().map(|name| &name.text);
                quote!(names: &[#(#names),*])
            }
            (_, Value::Type(ty)) => {
                let layout = self.layout_of(ty, prober);
                quote!(stand_in: #private::Some(#layout))
            }
            (Key::Format, Value::Number(format)) => {
                let format = number(*format as usize);
                quote!(format: #private::Some(#private::Format(#format)))
            }
            (_, Value::Number(location)) => {
                let location = number(*location as usize);
                quote!(location: #private::Some(#location))
            }
            (flag, _) => {
                let flag = Ident::new(flag.name(), Span::call_site());
                quote!(#flag: true)
            }
        });
        quote!(#private::FieldOptions { #(#values,)* ..#private::FieldOptions::NONE })
    }

    /// The options of a check that bear on the Rust side.
    pub fn type_options(&self, check: &Options, prober: &mut Prober) -> TokenStream {
        let private = &self.private;
        if !check.has_rules() {
            return quote!(#private::TypeOptions::NONE);
        }
        let size = self.option(check.size(Key::Size).map(number));
        let tail = self.option(check.ty(Key::Tail).map(|ty| {
            let (text, layout) = (spell(ty), self.layout_of(ty, prober));
            quote!(#private::TailType { text: #text, layout: #layout })
        }));
        let ignore = check.strings(Key::Ignore).iter().map(|name| &name.text);
        let fields = check.fields().iter().map(|(name, options)| {
            let (name, options) = (&name.text, self.field_options(options, prober));
            quote!((#name, #options))
        });
        let encase = self.option(check.encase());
        quote!(#private::TypeOptions { size: #size, ignore: &[#(#ignore),*], fields: &[#(#fields),*], tail: #tail, encase: #encase })
    }

    pub fn vertex_annotation(&self, check: &Options, table: &[u8], prober: &mut Prober) -> TokenStream {
        let Self { krate, private } = self;
        let attributes = self.option(check.code(Key::Attributes).map(|attributes| {
            let default = || Ident::new("wgpu", start_of(attributes)).into_token_stream();
            let wgpu = check.code(Key::Wgpu).cloned().map_or_else(default, paths::opened);
            quote!(&#krate::__wgpu_attributes!(#wgpu, #attributes))
        }));
        let (table, options) = (self.table(table), self.type_options(check, prober));
        quote!(#private::VertexAnnotation { table: #table, options: #options, attributes: #attributes })
    }
}
