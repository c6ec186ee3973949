//! The item that the derive is on, as much of it as a check needs.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{
    Attribute, Data, DataStruct, DeriveInput, Fields, Generics, Index, LitInt, Member, Type, TypePath, Visibility,
    parenthesized, token,
};
use wgsl_layout_reader::{Key, Position};

use crate::entries::start_of;
use crate::errors::Errors;
use crate::options::{Given, Options, Value};
use crate::spell::spell;

pub struct Input<'a> {
    pub item: &'a DeriveInput,
    pub ident: &'a Ident,
    /// Without `r#`.
    pub name: String,
    pub generics: &'a Generics,
    pub repr: Repr,
    /// One for each `#[wgsl(..)]`, unless it only says where the library or encase is.
    pub checks: Vec<Options>,
    pub krate: Option<TokenStream>,
    /// The path in the option `encase`.
    pub encase: Option<TokenStream>,
    /// None unless it is a struct.
    pub fields: Vec<Field<'a>>,
    /// The element of the last field, if that is a slice.
    pub slice: Option<&'a Type>,
    /// The type or one of its fields is deprecated.
    pub deprecated: bool,
}

pub struct Field<'a> {
    pub member: Member,
    /// The name as written, or the position.
    pub name: String,
    pub ty: &'a Type,
    pub visibility: &'a Visibility,
    pub span: Span,
    /// Its attributes but for documentation, with `#[wgsl]` last.
    pub attributes: Vec<&'a Attribute>,
    pub options: Options,
}

#[derive(Default, Hash)]
pub struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub aligned: bool,
    pub integer: Option<Ident>,
    pub pack: Option<usize>,
}

impl<'a> Input<'a> {
    pub fn new(item: &'a DeriveInput, errors: &mut Errors) -> Self {
        let mut checks = Vec::new();
        for attribute in named(&item.attrs, "wgsl") {
            checks.push(Options::of(&[attribute], Position::Type, attribute.path().segments[0].ident.span(), errors));
        }
        let krate = checks.iter().find_map(|check| check.code(Key::Crate)).cloned();
        let encase = checks.iter().find_map(|check| check.code(Key::Encase)).cloned();
        let is_path =
            |given: &Given| matches!((given.key, &given.value), (Key::Crate, _) | (Key::Encase, Value::Code(_)));
        checks.retain(|check| !check.sound || !check.given.iter().all(is_path));

        let (mut fields, mut deprecated) = (Vec::new(), !named(&item.attrs, "deprecated").is_empty());
        if let Data::Struct(data) = &item.data {
            for field in &data.fields {
                deprecated |= !named(&field.attrs, "deprecated").is_empty();
                fields.push(Field::new(field, fields.len(), errors));
            }
        }
        let slice = match fields.last().map(|last| bare(last.ty)) {
            Some(Type::Slice(slice)) => Some(&*slice.elem),
            _ => None,
        };
        let (ident, generics, mut repr) = (&item.ident, &item.generics, Repr::of(&item.attrs));
        repr.transparent |= repr.c && matches!(&fields[..], [only] if bits_of(only.ty).is_some());
        Self {
            item,
            ident,
            name: ident.unraw().to_string(),
            generics,
            repr,
            checks,
            krate,
            encase,
            fields,
            slice,
            deprecated,
        }
    }

    /// The declaration up to its fields, without attributes.
    pub fn header(&self) -> String {
        let DeriveInput { vis, ident, generics, .. } = self.item;
        if generics.params.is_empty() && generics.where_clause.is_none() {
            return format!("{}struct {ident}", spell_visibility(vis));
        }
        // In a tuple struct the clause follows the fields.
        let is_tuple = self.fields.first().is_some_and(|field| matches!(field.member, Member::Unnamed(_)));
        let clause = generics.where_clause.as_ref().filter(|_| !is_tuple);
        let clause = clause.map(|clause| format!(" {}", spell(clause))).unwrap_or_default();
        format!("{}struct {}{clause}", spell_visibility(vis), spell(&quote!(#ident #generics)))
    }

    /// Whether a field has a `#[cfg]` or a `#[cfg_attr]`. Only the source shows those that are off.
    pub fn is_conditional(&self) -> bool {
        let body = match &self.item.data {
            Data::Struct(DataStruct { fields: Fields::Named(fields), .. }) => fields.brace_token.span,
            Data::Struct(DataStruct { fields: Fields::Unnamed(fields), .. }) => fields.paren_token.span,
            _ => return false,
        };
        body.join().source_text().is_some_and(|text| text.split('#').any(|after| after.starts_with("[cfg")))
    }

    /// All but a slice.
    pub fn sized_fields(&self) -> &[Field<'a>] {
        &self.fields[..self.fields.len() - usize::from(self.slice.is_some())]
    }
}

impl<'a> Field<'a> {
    fn new(field: &'a syn::Field, index: usize, errors: &mut Errors) -> Self {
        let (member, name, span) = match &field.ident {
            Some(ident) => (Member::Named(ident.clone()), ident.to_string(), ident.span()),
            None => {
                let span = start_of(&field.ty.to_token_stream());
                let position = Index { index: index as u32, span: Span::call_site().located_at(span) };
                (Member::Unnamed(position), index.to_string(), span)
            }
        };
        let (mut attributes, mut options) = (Vec::new(), Options::new(span));
        if !field.attrs.is_empty() {
            let is_other =
                |attribute: &&Attribute| !attribute.path().is_ident("doc") && !attribute.path().is_ident("wgsl");
            let own = named(&field.attrs, "wgsl");
            if !own.is_empty() {
                options = Options::of(&own, Position::Field, span, errors);
                options.sound &= options.are_compatible(errors);
            }
            attributes = field.attrs.iter().filter(is_other).chain(own).collect();
        }
        Self { member, name, ty: &field.ty, visibility: &field.vis, span, attributes, options }
    }
}

impl Repr {
    /// Whether it fixes the order of a struct's fields.
    pub fn is_defined(&self) -> bool {
        self.c || self.transparent
    }

    fn of(attributes: &[Attribute]) -> Self {
        let mut repr = Self::default();
        for attribute in named(attributes, "repr") {
            // rustc reports one that is malformed.
            let _ = attribute.parse_nested_meta(|hint| {
                let mut number = None;
                if hint.input.peek(token::Paren) {
                    let inside;
                    parenthesized!(inside in hint.input);
                    number = Some(inside.parse::<LitInt>()?.base10_parse::<usize>()?);
                }
                let name = hint.path.require_ident()?;
                match name.to_string().as_str() {
                    "C" => repr.c = true,
                    "transparent" => repr.transparent = true,
                    "packed" => repr.pack = Some(number.unwrap_or(1).max(1)),
                    "align" => repr.aligned = true,
                    "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64" => repr.integer = Some(name.clone()),
                    _ => {}
                }
                Ok(())
            });
        }
        repr
    }
}

pub fn named<'a>(attributes: &'a [Attribute], name: &str) -> Vec<&'a Attribute> {
    if attributes.is_empty() {
        return Vec::new();
    }
    attributes.iter().filter(|attribute| attribute.path().is_ident(name)).collect()
}

/// With a space after it, if there is one.
pub fn spell_visibility(visibility: &Visibility) -> String {
    match visibility {
        Visibility::Inherited => String::new(),
        Visibility::Public(_) => "pub ".into(),
        restricted => spell(restricted) + " ",
    }
}

/// A type without parentheses, or the invisible ones of a `macro_rules!` fragment.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        _ => ty,
    }
}

/// The integer inside a type from `bitflags!`, whose only field is `<Flags as PublicFlags>::Internal`.
pub fn bits_of(ty: &Type) -> Option<Type> {
    let Type::Path(path @ TypePath { qself: Some(_), .. }) = bare(ty) else { return None };
    let mut path = path.clone();
    let mut names = path.path.segments.iter_mut().rev().map(|segment| &mut segment.ident);
    let (item, owner) = (names.next()?, names.next()?);
    if item != "Internal" || owner != "PublicFlags" {
        return None;
    }
    *item = Ident::new("Primitive", item.span());
    drop(names);
    Some(Type::Path(path))
}
