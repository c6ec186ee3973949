//! The item that the derive is on.
//!
//! rustc has already parsed it, so finding the fields is a matter of splitting tokens. A macro runs
//! unoptimised, and having syn parse every field's type would double its time. syn parses the
//! generics, where there are any.

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use syn::{DeriveInput, Generics};

use crate::tokens::{self, find_outside_angles, flatten, is_punct};
use crate::types::Type;

pub struct Input {
    pub ident: Ident,
    /// The declaration up to its body, without attributes.
    pub header: String,
    pub generics: Generics,
    pub repr: Repr,
    pub attributes: Attributes,
    pub body: Body,
    /// The element of the last field, if that is a slice.
    pub slice: Option<Type>,
}

pub enum Body {
    Struct(Vec<Field>),
    /// With the first variant that has fields.
    Enum(Option<Span>),
    Union,
}

pub struct Field {
    /// The name or the position, as it follows a dot.
    pub member: TokenTree,
    pub name: String,
    /// Its `#[wgsl]` attributes and its visibility.
    pub prefix: String,
    pub ty: Type,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Default)]
pub struct Attributes {
    /// Each `#[wgsl ..]`, with what follows the name.
    pub wgsl: Vec<(Span, Vec<TokenTree>)>,
    pub deprecated: bool,
    /// There is one that could be a macro, which may yet change the struct.
    pub unknown: bool,
}

#[derive(Default)]
pub struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub integer: Option<Ident>,
    pub pack: Option<usize>,
    pub align: Option<usize>,
}

impl Input {
    pub fn parse(stream: TokenStream) -> syn::Result<Self> {
        let all = flatten(stream.clone());
        let mut repr = Repr::default();
        let (attributes, tokens) = Attributes::parse(&all, &mut repr);
        let keyword = visibility_len(tokens);
        let (Some(TokenTree::Ident(kind)), Some(TokenTree::Ident(ident))) =
            (tokens.get(keyword), tokens.get(keyword + 1))
        else {
            return Err(syn::Error::new(Span::call_site(), "expected a struct or an enum"));
        };

        let mut after = keyword + 2;
        if is_punct(tokens.get(after), '<') {
            after += find_outside_angles(&tokens[after + 1..], '>', false) + 2;
        }
        let body = match (tokens.get(after), tokens.last()) {
            (Some(TokenTree::Group(tuple)), _) if tuple.delimiter() == Delimiter::Parenthesis => Some(tuple),
            (_, Some(TokenTree::Group(braces))) => Some(braces),
            _ => None,
        };
        let is_plain = after == keyword + 2 && tokens.len() <= after + 2;
        let generics = if is_plain { Generics::default() } else { syn::parse2::<DeriveInput>(stream)?.generics };

        let has_braces = body.is_some_and(|body| body.delimiter() == Delimiter::Brace);
        let mut header = String::new();
        tokens::spell(&tokens[..if has_braces { tokens.len() - 1 } else { after.min(tokens.len()) }], &mut header);
        let body = match kind.to_string().as_str() {
            "struct" => Body::Struct(body.map_or_else(Vec::new, |body| fields(body, has_braces))),
            "enum" => Body::Enum(body.and_then(variant_with_fields)),
            _ => Body::Union,
        };
        let slice = match &body {
            Body::Struct(fields) => fields.last().and_then(|last| last.ty.slice_element()),
            _ => None,
        };
        Ok(Self { ident: ident.clone(), header, generics, repr, attributes, body, slice })
    }

    pub fn name(&self) -> String {
        let name = self.ident.to_string();
        name.strip_prefix("r#").map_or_else(|| name.clone(), str::to_owned)
    }

    pub fn fields(&self) -> &[Field] {
        if let Body::Struct(fields) = &self.body { fields } else { &[] }
    }

    /// The struct's text, in the form that the core's `Struct` reads.
    pub fn declaration(&self) -> String {
        let mut text = format!("{}\t{}\n", self.name(), self.header);
        for field in self.fields() {
            for part in [&field.name, "\t", &field.prefix, "\t", &field.ty.text, "\n"] {
                text.push_str(part);
            }
        }
        text
    }
}

impl Field {
    pub fn bare_name(&self) -> &str {
        self.name.strip_prefix("r#").unwrap_or(&self.name)
    }
}

impl Attributes {
    /// Reads the attributes that tokens start with, and returns the rest.
    fn parse<'t>(mut tokens: &'t [TokenTree], repr: &mut Repr) -> (Self, &'t [TokenTree]) {
        let mut attributes = Self::default();
        while let [TokenTree::Punct(_), TokenTree::Group(group), rest @ ..] = tokens {
            if !is_punct(tokens.first(), '#') {
                break;
            }
            tokens = rest;
            let inner = flatten(group.stream());
            let name = inner.first().filter(|_| !is_punct(inner.get(1), ':')).map(TokenTree::to_string);
            match (name.as_deref().unwrap_or(""), inner.get(1)) {
                ("wgsl", _) => attributes.wgsl.push((inner[0].span(), inner[1..].to_vec())),
                ("repr", Some(TokenTree::Group(hints))) => repr.add(&flatten(hints.stream())),
                ("deprecated", _) => attributes.deprecated = true,
                (
                    "doc" | "derive" | "cfg" | "allow" | "expect" | "warn" | "deny" | "forbid" | "must_use"
                    | "non_exhaustive",
                    _,
                ) => {}
                _ => attributes.unknown = true,
            }
        }
        (attributes, tokens)
    }
}

impl Repr {
    fn add(&mut self, hints: &[TokenTree]) {
        for hint in tokens::split_commas(hints, true) {
            let Some(TokenTree::Ident(name)) = hint.first() else {
                continue;
            };
            let number = || match hint.get(1) {
                Some(TokenTree::Group(group)) => {
                    syn::parse2::<syn::LitInt>(group.stream()).and_then(|it| it.base10_parse()).ok()
                }
                _ => None,
            };
            match name.to_string().as_str() {
                "C" => self.c = true,
                "transparent" => self.transparent = true,
                "packed" => self.pack = Some(number().unwrap_or(1).max(1)),
                "align" => self.align = self.align.max(number()),
                "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64" => self.integer = Some(name.clone()),
                _ => {}
            }
        }
    }
}

/// How many tokens the visibility at the start takes.
fn visibility_len(tokens: &[TokenTree]) -> usize {
    match tokens {
        [TokenTree::Ident(word), rest @ ..] if word == "pub" => match rest {
            // In a tuple struct, the parentheses may be the field's type.
            [TokenTree::Group(group), _, ..] if group.delimiter() == Delimiter::Parenthesis => 2,
            _ => 1,
        },
        _ => 0,
    }
}

fn fields(body: &Group, named: bool) -> Vec<Field> {
    let (tokens, mut fields) = (flatten(body.stream()), Vec::new());
    for tokens in tokens::split_commas(&tokens, false) {
        let (attributes, tokens) = Attributes::parse(tokens, &mut Repr::default());
        let (visibility, rest) = tokens.split_at(visibility_len(tokens));
        let (member, ty) = match rest {
            [name, _colon, ty @ ..] if named => (name.clone(), ty),
            [first, ..] => {
                let mut position = Literal::usize_unsuffixed(fields.len());
                position.set_span(Span::call_site().located_at(first.span()));
                (position.into(), rest)
            }
            [] => continue,
        };

        let mut prefix = String::new();
        for (_, arguments) in &attributes.wgsl {
            prefix.push_str("#[wgsl");
            tokens::spell(arguments, &mut prefix);
            prefix.push_str("] ");
        }
        if !visibility.is_empty() {
            tokens::spell(visibility, &mut prefix);
            prefix.push(' ');
        }
        fields.push(Field {
            name: member.to_string(),
            member,
            prefix,
            ty: Type::new(ty),
            span: rest[0].span(),
            attributes,
        });
    }
    fields
}

fn variant_with_fields(body: &Group) -> Option<Span> {
    tokens::split_commas(&flatten(body.stream()), true).into_iter().find_map(|variant| {
        match Attributes::parse(variant, &mut Repr::default()).1 {
            [name, TokenTree::Group(fields), ..] if !fields.stream().is_empty() => Some(name.span()),
            _ => None,
        }
    })
}
