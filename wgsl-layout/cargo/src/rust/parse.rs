//! From the text of a Rust file to its [`Syntax`].

use std::ops::{Range, RangeInclusive};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Lit, UseTree};

use super::attributes::{Attributes, calls, entries, words};
use super::syntax::{Definition, Derive, Field, Kind, Syntax, Table, Type, WrittenCheck};
use crate::workspace::is_shader;

impl Syntax {
    pub fn parse(text: &str) -> syn::Result<Self> {
        let file = syn::parse_file(text)?;
        // syn counts from after a byte-order mark and a `#!` line.
        let mark = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let skipped = mark + file.shebang.as_ref().map_or(0, String::len);
        let mut reader = Reader { syntax: Self::default(), skipped, self_type: None, local_constants: Vec::new() };
        reader.visit_file(&file);
        Ok(reader.syntax)
    }
}

struct Reader {
    syntax: Syntax,
    skipped: usize,
    self_type: Option<TokenStream>,
    /// The constants of the blocks around this place.
    local_constants: Vec<String>,
}

impl<'ast> Visit<'ast> for Reader {
    fn visit_item_struct(&mut self, item: &'ast syn::ItemStruct) {
        let attributes = Attributes::of(&item.attrs);
        let kind = match () {
            () if attributes.lists("repr", "C") => Kind::ReprC,
            () if attributes.lists("repr", "transparent") => Kind::Transparent,
            () if attributes.lists("derive", "ShaderType") => Kind::Encase,
            () => return visit::visit_item_struct(self, item),
        };
        let fields = item.fields.iter().enumerate().map(|(number, field)| self.field(number, field)).collect();
        let head = first_span(&item.vis).unwrap_or(item.struct_token.span);
        let definition = self.definition(&item.attrs, head, &item.ident, item.span(), kind);
        self.syntax.types.push(Definition { fields, is_generic: !item.generics.params.is_empty(), ..definition });
        visit::visit_item_struct(self, item);
    }

    fn visit_item_enum(&mut self, item: &'ast syn::ItemEnum) {
        let attributes = Attributes::of(&item.attrs);
        let integer = ["u8", "i8", "u16", "i16", "u32", "i32"].into_iter().find(|it| attributes.lists("repr", it));
        if let Some(integer) = integer.filter(|_| item.variants.iter().all(|variant| variant.fields.is_empty())) {
            let head = first_span(&item.vis).unwrap_or(item.enum_token.span);
            let definition = self.definition(&item.attrs, head, &item.ident, item.span(), Kind::Enum(integer.into()));
            self.syntax.types.push(definition);
        }
        visit::visit_item_enum(self, item);
    }

    fn visit_item_type(&mut self, item: &'ast syn::ItemType) {
        self.syntax.aliases.insert(item.ident.to_string(), Type::of(&item.ty));
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.import(&item.tree, Vec::new());
    }

    fn visit_item_impl(&mut self, item: &'ast syn::ItemImpl) {
        let outer = self.self_type.replace(item.self_ty.to_token_stream());
        visit::visit_item_impl(self, item);
        self.self_type = outer;
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let outer = self.local_constants.len();
        self.local_constants.extend(block.stmts.iter().filter_map(|statement| match statement {
            syn::Stmt::Item(syn::Item::Const(constant)) => Some(constant.ident.to_string()),
            _ => None,
        }));
        visit::visit_block(self, block);
        self.local_constants.truncate(outer);
    }

    fn visit_expr_struct(&mut self, literal: &'ast syn::ExprStruct) {
        self.syntax.tables.extend(self.table(literal));
        visit::visit_expr_struct(self, literal);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        if segments(&call.path).last().is_some_and(|name| name == "assert_wgsl") {
            self.syntax.assertions.push(self.check(call.span(), call.tokens.clone()));
        } else {
            self.scan(call.tokens.clone());
        }
    }

    fn visit_attribute(&mut self, _: &'ast Attribute) {}

    fn visit_lit_str(&mut self, literal: &'ast syn::LitStr) {
        self.syntax.shader_paths.extend(Some(literal.value()).filter(|path| is_shader(path)));
    }

    fn visit_ident(&mut self, ident: &'ast syn::Ident) {
        self.syntax.type_names.extend(Some(ident.to_string()).filter(|name| name.starts_with(char::is_uppercase)));
    }
}

impl Reader {
    fn bytes(&self, span: Span) -> Range<usize> {
        span.byte_range().start + self.skipped..span.byte_range().end + self.skipped
    }

    /// A definition without fields. `head` is the first token after its attributes.
    fn definition(&self, attrs: &[Attribute], head: Span, name: &syn::Ident, whole: Span, kind: Kind) -> Definition {
        let attributes = Attributes::of(attrs);
        let derives = attrs.iter().rev().take_while(|attribute| attribute.path().is_ident("derive"));
        let first_derive = derives.last().map(|attribute| attribute.pound_token.span);
        let mut checks: Vec<_> =
            attributes.named("wgsl").map(|it| self.check(name.span(), it.tokens.clone())).collect();
        for check in checks.iter_mut().filter(|check| check.subjects.is_empty()) {
            check.subjects.push(name.unraw().to_string());
        }
        Definition {
            name: name.unraw().to_string(),
            line: name.span().start().line,
            lines: lines(whole),
            derive_at: self.bytes(first_derive.unwrap_or(head)).start,
            item_at: self.bytes(head).start,
            kind,
            is_generic: false,
            is_conditional: attributes.named("cfg").next().is_some(),
            align: attributes
                .named("repr")
                .flat_map(|it| calls(it.tokens.clone()))
                .find_map(|call| call.tokens.to_string().parse().ok().filter(|_| call.name == "align")),
            fields: Vec::new(),
            derive: attributes.listing("derive", "WgslLayout").map(|it| Derive { condition: it.condition.clone() }),
            checks,
        }
    }

    fn field(&self, number: usize, field: &syn::Field) -> Field {
        let head = first_span(&field.vis).or(first_span(&field.ident)).unwrap_or(field.ty.span());
        Field {
            name: field.ident.as_ref().map_or_else(|| number.to_string(), ToString::to_string),
            line: head.start().line,
            start: self.bytes(head).start,
            ty: Type::of(&field.ty),
            has_options: Attributes::of(&field.attrs).named("wgsl").next().is_some(),
        }
    }

    fn import(&mut self, tree: &UseTree, mut path: Vec<String>) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path);
            }
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(tree, path.clone())),
            UseTree::Glob(_) => return,
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        if let Some(alias) = alias.or_else(|| path.last().cloned()) {
            self.syntax.imports.insert(alias, path);
        }
    }

    /// Looks through a macro's arguments, which syn leaves as tokens.
    fn scan(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(ident) => self.visit_ident(&ident),
                TokenTree::Literal(literal) => self.visit_lit(&Lit::new(literal)),
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// Only what a check is about is read. Its options are the derive's to judge.
    fn check(&self, span: Span, tokens: TokenStream) -> WrittenCheck {
        let mut check = WrittenCheck { lines: lines(span), files: Vec::new(), subjects: Vec::new(), is_partial: false };
        for entry in entries(tokens) {
            match entry.as_slice() {
                [TokenTree::Ident(key), _, value] if key == "file" => check.files = words(value.clone().into()),
                [TokenTree::Ident(key), ..] if key == "locations" => check.is_partial = true,
                [TokenTree::Ident(key), rest @ ..] if key == "struct" || key == "var" || key == "vertex" => {
                    check.subjects.extend(words(rest.iter().cloned().collect()).into_iter().next());
                }
                _ => {}
            }
        }
        check
    }

    fn table(&self, literal: &syn::ExprStruct) -> Option<Table> {
        let mut wgpu = segments(&literal.path);
        wgpu.pop().filter(|name| name == "VertexBufferLayout")?;
        let field = |name: &str| {
            let is_it = |it: &&syn::FieldValue| matches!(&it.member, syn::Member::Named(ident) if ident == name);
            literal.fields.iter().find(is_it).filter(|it| it.colon_token.is_some()).map(|it| &it.expr)
        };
        let (stride, attributes) = (field("array_stride")?, bare(field("attributes")?));
        let is_named = match attributes {
            Expr::Path(path) => match segments(&path.path) {
                path if path.last()?.contains(char::is_lowercase) => return None,
                path => !self.local_constants.contains(&path[0]),
            },
            Expr::Macro(_) | Expr::Array(_) => false,
            _ => return None,
        };
        let expression = self.without_self(attributes.to_token_stream()).to_string().replace(" :: ", "::");
        let vertex = sized_type(&syn::parse2(self.without_self(stride.to_token_stream())).ok()?)?;
        let (line, stride_line) = (attributes.span().start().line, stride.span().start().line);
        Some(Table { line, stride: self.bytes(stride.span()), stride_line, vertex, wgpu, expression, is_named })
    }

    fn without_self(&self, tokens: TokenStream) -> TokenStream {
        let replace = |token| match (token, &self.self_type) {
            (TokenTree::Ident(ident), Some(ty)) if ident == "Self" => ty.clone(),
            (TokenTree::Group(group), _) => {
                Group::new(group.delimiter(), self.without_self(group.stream())).into_token_stream()
            }
            (other, _) => other.into(),
        };
        tokens.into_iter().map(replace).collect()
    }
}

impl Type {
    fn of(ty: &syn::Type) -> Self {
        match ty {
            syn::Type::Paren(inner) => Self::of(&inner.elem),
            syn::Type::Slice(slice) => Self::Array(Box::new(Self::of(&slice.elem)), None),
            syn::Type::Array(array) => {
                let length = match &array.len {
                    Expr::Lit(syn::ExprLit { lit: Lit::Int(length), .. }) => length.base10_parse().ok(),
                    _ => None,
                };
                Self::Array(Box::new(Self::of(&array.elem)), length)
            }
            syn::Type::Path(ty) if ty.qself.is_none() => {
                Self::Path(segments(&ty.path), argument(&ty.path).map(Box::new))
            }
            _ => Self::Other,
        }
    }
}

/// The first type argument of a path's last segment.
fn argument(path: &syn::Path) -> Option<Type> {
    let syn::PathArguments::AngleBracketed(arguments) = &path.segments.last()?.arguments else { return None };
    arguments.args.iter().find_map(|argument| match argument {
        syn::GenericArgument::Type(ty) => Some(Type::of(ty)),
        _ => None,
    })
}

/// The `T` of `size_of::<T>()`.
fn sized_type(expression: &Expr) -> Option<Vec<String>> {
    let Expr::Call(call) = bare(expression) else { return None };
    let Expr::Path(function) = &*call.func else { return None };
    match argument(&function.path)? {
        Type::Path(path, None) if function.path.segments.last()?.ident == "size_of" => Some(path),
        _ => None,
    }
}

/// An expression without the `&`, the parentheses and the cast around it.
fn bare(expression: &Expr) -> &Expr {
    match expression {
        Expr::Reference(inner) => bare(&inner.expr),
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Cast(inner) => bare(&inner.expr),
        other => other,
    }
}

fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.unraw().to_string()).collect()
}

fn lines(span: Span) -> RangeInclusive<usize> {
    span.start().line..=span.end().line
}

fn first_span(tokens: &impl ToTokens) -> Option<Span> {
    tokens.to_token_stream().into_iter().next().map(|token| token.span())
}
