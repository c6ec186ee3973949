//! Options with their values and spans, read by the reader's table of them.

use std::ops::RangeInclusive;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, ExprUnary, Lit, LitStr, Meta, Path, RangeLimits, Type, UnOp};
use wgsl_layout_core::vertex::Locations;
use wgsl_layout_reader::{Error, Form, Key, Position};

use crate::entries::{self, Entry};
use crate::errors::Errors;
use crate::spell::spell;

/// The options of one `#[wgsl(..)]` on a type, of a field, or of an assertion.
#[derive(Clone)]
pub struct Options {
    pub span: Span,
    pub given: Vec<Given>,
    /// Every option was understood, so what a check finds is no consequence of a slip.
    pub sound: bool,
}

#[derive(Clone)]
pub struct Given {
    pub key: Key,
    pub span: Span,
    pub value: Value,
}

/// One for each [`Form`].
#[derive(Clone)]
pub enum Value {
    Flag,
    /// A flag that is given as `false`.
    Off,
    Strings(Vec<Name>),
    /// A number, or the position of a choice.
    Number(u64),
    Locations(Locations),
    Type(Box<Type>),
    /// A path or an expression.
    Code(TokenStream),
    Defs(Vec<(Name, String)>),
    Fields(Vec<(Name, Options)>),
}

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// Defines a method that gives an option's value, if it has one of this variant.
macro_rules! accessors {
    ($($name:ident: $variant:ident => $ty:ty;)+) => {$(
        pub fn $name(&self, key: Key) -> Option<&$ty> {
            if let Value::$variant(value) = &self.get(key)?.value { Some(value) } else { None }
        }
    )+};
}

impl Options {
    pub fn new(span: Span) -> Self {
        Self { span, given: Vec::new(), sound: true }
    }

    /// The options of some `#[wgsl(..)]` attributes together.
    pub fn of(attributes: &[&Attribute], position: Position, span: Span, errors: &mut Errors) -> Self {
        let (mut options, reported) = (Self::new(span), errors.count());
        let mut entries = Vec::new();
        for attribute in attributes {
            match &attribute.meta {
                Meta::List(list) => entries.extend(entries::parse(list.tokens.clone(), errors)),
                other => errors.add(
                    other.path().span(),
                    "expected options in parentheses, as in `#[wgsl(file = \"shader.wgsl\")]`",
                ),
            }
        }
        options.sound = errors.count() == reported;
        options.add(entries, position, &[], errors);
        options
    }

    /// Adds entries, and returns those whose key is among `others`. A misspelt key is reported and
    /// then taken for the nearest one, so that its consequences are not reported too.
    pub fn add(
        &mut self,
        entries: Vec<Entry>,
        position: Position,
        others: &[&'static str],
        errors: &mut Errors,
    ) -> Vec<Entry> {
        let (mut rest, inherited) = (Vec::new(), self.given.len());
        for mut entry in entries {
            let find =
                |key: &str| if others.contains(&key) { Ok(None) } else { Key::named(key, position, others).map(Some) };
            let (found, is_slip) = match find(&entry.key) {
                Ok(found) => (Some(found), false),
                Err((error, meant)) => {
                    errors.add(entry.span, &error.message);
                    entry.key = meant.unwrap_or_default().into();
                    (meant.and_then(|meant| find(meant).ok()), true)
                }
            };
            let reported = errors.count();
            match found {
                Some(Some(key)) if self.given[inherited..].iter().any(|given| given.key == key) => {
                    errors.add(entry.span, format!("`{}` is given twice", entry.key));
                }
                Some(Some(key)) => {
                    let value = value(key, &entry, errors);
                    // A key that was given counts even without its value.
                    self.given.push(Given { key, span: entry.span, value: errors.take(value).unwrap_or(Value::Flag) });
                }
                Some(None) => rest.push(entry),
                None => self.sound = false,
            }
            self.sound &= errors.count() == reported;
            if is_slip {
                errors.truncate(reported);
            }
        }
        rest
    }

    /// Whether the options go together.
    pub fn are_compatible(&self, errors: &mut Errors) -> bool {
        let conflict = Key::conflict(&self.given.iter().map(|given| given.key).collect::<Vec<_>>());
        conflict.map(|(key, error)| errors.add(self.span_of(key).unwrap_or(self.span), &error.message)).is_none()
    }

    /// An assertion's own option comes after a shared one, and wins.
    fn get(&self, key: Key) -> Option<&Given> {
        let mut given = &self.given[..];
        while let [rest @ .., last] = given {
            if last.key as u8 == key as u8 {
                return Some(last);
            }
            given = rest;
        }
        None
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    pub fn span_of(&self, key: Key) -> Option<Span> {
        self.get(key).map(|given| given.span)
    }

    accessors! {
        number: Number => u64;
        locations: Locations => Locations;
        ty: Type => Type;
        code: Code => TokenStream;
        defs: Defs => [(Name, String)];
    }

    pub fn size(&self, key: Key) -> Option<usize> {
        self.number(key).map(|number| *number as usize)
    }

    pub fn strings(&self, key: Key) -> &[Name] {
        if let Some(Given { value: Value::Strings(strings), .. }) = self.get(key) { strings } else { &[] }
    }

    pub fn fields(&self) -> &[(Name, Options)] {
        if let Some(Given { value: Value::Fields(fields), .. }) = self.get(Key::Fields) { fields } else { &[] }
    }

    /// The shader's first file, or its text.
    pub fn shader(&self) -> Option<&Name> {
        self.strings(Key::File).first().or(self.strings(Key::Source).first())
    }

    /// Whether only encase's bytes are uploaded, or only the memory. A path says neither.
    pub fn encase(&self) -> Option<bool> {
        match self.get(Key::Encase)?.value {
            Value::Flag => Some(true),
            Value::Off => Some(false),
            _ => None,
        }
    }

    /// Whether some option bears on the Rust side.
    pub fn has_rules(&self) -> bool {
        self.has(Key::Size)
            || self.has(Key::Ignore)
            || self.has(Key::Fields)
            || self.has(Key::Tail)
            || self.encase().is_some()
    }
}

fn value(key: Key, entry: &Entry, errors: &mut Errors) -> syn::Result<Value> {
    let reader = Reader { key, span: entry.value_span() };
    let tokens = match (key.form(), entry.arguments.clone(), entry.value.clone()) {
        (Form::Flag | Form::FlagOrPath, None, None) => return Ok(Value::Flag),
        (Form::Flag, ..) => return Err(syn::Error::new(entry.span, format!("`{}` takes no value", entry.key))),
        (Form::Defs, Some(list), None) => return named_list(list, errors, def).map(Value::Defs),
        (Form::Fields, Some(list), None) => return named_list(list, errors, field).map(Value::Fields),
        (Form::Defs | Form::Fields, ..) | (_, Some(_), _) | (_, _, None) => return Err(reader.expected()),
        (_, None, Some(tokens)) => tokens,
    };
    if let Form::Type = key.form() {
        return syn::parse2(tokens).map(Value::Type).map_err(|_| reader.expected());
    }
    let expression: Expr = syn::parse2(tokens.clone()).map_err(|_| reader.expected())?;
    Ok(match (key.form(), ungrouped(&expression)) {
        (Form::Strings, Expr::Array(list)) if !list.elems.is_empty() => {
            Value::Strings(list.elems.iter().map(|item| reader.string(item)).collect::<syn::Result<_>>()?)
        }
        (Form::String | Form::Strings, string) => Value::Strings(vec![reader.string(string)?]),
        (Form::Number(most), number) => Value::Number(reader.number(number, most)?),
        (Form::Choice(plural, choices), string) => Value::Number(reader.choice(string, plural, &choices())?),
        (Form::Locations, Expr::Array(list)) if !list.elems.is_empty() => {
            let ranges = list.elems.iter().map(|item| reader.range(ungrouped(item)));
            Value::Locations(ranges.collect::<syn::Result<Vec<_>>>()?[..].into())
        }
        (Form::Locations, range) => Value::Locations(reader.range(range)?.into()),
        (Form::FlagOrPath, Expr::Lit(ExprLit { lit: Lit::Bool(flag), .. })) => {
            if flag.value {
                Value::Flag
            } else {
                Value::Off
            }
        }
        (Form::Path | Form::FlagOrPath, Expr::Path(path)) if is_module(&path.path) => Value::Code(tokens),
        (Form::Constant, _) => Value::Code(tokens),
        (Form::Path | Form::FlagOrPath, _) | (_, Expr::Lit(_)) => return Err(reader.expected()),
        _ => Value::Code(tokens),
    })
}

fn is_module(path: &Path) -> bool {
    path.segments.iter().all(|segment| segment.arguments.is_none())
}

/// An expression without the invisible group that a `macro_rules!` fragment has around it.
pub fn ungrouped(expression: &Expr) -> &Expr {
    if let Expr::Group(group) = expression { ungrouped(&group.expr) } else { expression }
}

/// Reads the value of one option, which starts at `span`.
struct Reader {
    key: Key,
    span: Span,
}

impl Reader {
    fn expected(&self) -> syn::Error {
        syn::Error::new(self.span, format!("expected `{}`", self.key.example()))
    }

    fn string(&self, expression: &Expr) -> syn::Result<Name> {
        let (span, error) = match ungrouped(expression) {
            Expr::Lit(ExprLit { lit: Lit::Str(string), .. }) => return Ok(Name::from(string)),
            Expr::Path(path) if self.key == Key::Source => {
                let headline = format!("`source` needs a string literal, and cannot read `{}`", spell(path));
                (path.span(), Error::shader_in_rust(headline))
            }
            Expr::Path(path) => match path.path.get_ident() {
                Some(word) => (word.span(), Error::new(format!("expected a string: write `\"{word}\"`"))),
                None => return Err(self.expected()),
            },
            Expr::Macro(call) => {
                let (key, name) = (self.key.name(), call.mac.path.to_token_stream());
                let error = Error::new(format!("`{key}` needs a string literal, and cannot expand `{name}!`"));
                let note = "Write `file = \"shaders/a.wgsl\"`, relative to `Cargo.toml`. It may start with `$OUT_DIR`, or be a list.";
                (name.span(), error.note(note))
            }
            _ => return Err(self.expected()),
        };
        Err(syn::Error::new(span, &error.message))
    }

    fn choice(&self, expression: &Expr, plural: &str, choices: &[&str]) -> syn::Result<u64> {
        let Name { text, span } = self.string(expression)?;
        choices.iter().position(|choice| *choice == text).map(|position| position as u64).ok_or_else(|| {
            let error = Error::new(format!("there is no {} `{text}`", self.key.name()));
            syn::Error::new(span, &error.offer(&text, plural, choices.iter().copied()).message)
        })
    }

    fn number(&self, expression: &Expr, most: u64) -> syn::Result<u64> {
        let Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) = ungrouped(expression) else {
            return Err(syn::Error::new(self.span, format!("expected a number, as in `{}`", self.key.example())));
        };
        let too_large =
            || syn::Error::new(literal.span(), format!("`{literal}` is out of range for `{}`", self.key.name()));
        literal.base10_parse().ok().filter(|number| *number <= most).ok_or_else(too_large)
    }

    /// `5..=8`, `5..9`, `5..`, `..5` or `5`.
    fn range(&self, expression: &Expr) -> syn::Result<RangeInclusive<u32>> {
        let number = |expression: &Expr| self.number(expression, u32::MAX.into()).map(|number| number as u32);
        let Expr::Range(range) = expression else {
            return number(expression).map(|only| only..=only);
        };
        let start = range.start.as_deref().map_or(Ok(0), number)?;
        let end = match (&range.end, range.limits) {
            (None, _) => Some(u32::MAX),
            (Some(end), RangeLimits::Closed(_)) => Some(number(end)?),
            (Some(end), RangeLimits::HalfOpen(_)) => number(end)?.checked_sub(1),
        };
        let empty = || syn::Error::new(self.span, format!("the range in `{}` is empty", self.key.name()));
        end.filter(|end| start <= *end).map(|end| start..=end).ok_or_else(empty)
    }
}

impl From<&LitStr> for Name {
    fn from(literal: &LitStr) -> Self {
        Self { text: literal.value(), span: literal.span() }
    }
}

/// The items of `defs(..)` or `fields(..)`, each under a name of its own.
fn named_list<T>(
    tokens: TokenStream,
    errors: &mut Errors,
    item: fn(&Entry, &mut Errors) -> syn::Result<T>,
) -> syn::Result<Vec<(Name, T)>> {
    let mut items = Vec::<(Name, T)>::new();
    for entry in entries::parse(tokens, errors) {
        if items.iter().any(|(name, _)| name.text == entry.key) {
            return Err(syn::Error::new(entry.span, format!("`{}` is given twice", entry.key)));
        }
        let value = item(&entry, errors)?;
        items.push((Name { text: entry.key, span: entry.span }, value));
    }
    Ok(items)
}

fn field(entry: &Entry, errors: &mut Errors) -> syn::Result<Options> {
    let (Some(list), None) = (&entry.arguments, &entry.value) else {
        return Err(syn::Error::new(entry.value_span(), format!("expected `{}(name = \"..\")`", entry.key)));
    };
    let mut options = Options::new(entry.span);
    options.add(entries::parse(list.clone(), errors), Position::Field, &[], errors);
    options.are_compatible(errors);
    Ok(options)
}

/// A def's value as WGSL; empty for a plain flag.
fn def(Entry { key, span, arguments, value }: &Entry, _: &mut Errors) -> syn::Result<String> {
    let text = match (arguments, value) {
        (None, None) => Some(String::new()),
        (None, Some(tokens)) => syn::parse2(tokens.clone()).ok().and_then(|value| wgsl_literal(&value)),
        (Some(_), _) => None,
    };
    let expected = || format!("expected `{key}`, or `{key} = 4` with a number, a boolean or a string of one word");
    text.ok_or_else(|| syn::Error::new(*span, expected()))
}

fn wgsl_literal(expression: &Expr) -> Option<String> {
    let with_suffix = |digits: &str, suffix: &str| match suffix {
        "u" | "u32" => format!("{digits}u"),
        "i" | "i32" => format!("{digits}i"),
        "f" | "f32" => format!("{digits}f"),
        _ => digits.to_owned(),
    };
    match ungrouped(expression) {
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => Some(format!("-{}", wgsl_literal(expr)?)),
        Expr::Lit(ExprLit { lit, .. }) => match lit {
            Lit::Bool(flag) => Some(flag.value.to_string()),
            Lit::Int(int) => Some(with_suffix(int.base10_digits(), int.suffix())),
            Lit::Float(float) => Some(with_suffix(float.base10_digits(), float.suffix())),
            Lit::Str(string) => {
                Some(string.value()).filter(|word| word.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c)))
            }
            _ => None,
        },
        _ => None,
    }
}
