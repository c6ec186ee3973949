//! The grammar of options: `key`, `key = value` and `key(..)`, with commas between them.
//!
//! syn's `Meta` would do, but that it takes neither keywords as keys nor types as values, and stops
//! at the first mistake.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Expr, Token, Type};

use crate::errors::Errors;

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub span: Span,
    /// What is in parentheses after the key.
    pub arguments: Option<TokenStream>,
    /// What follows `=`.
    pub value: Option<TokenStream>,
}

impl Entry {
    /// The start of the value, or else the key.
    pub fn value_span(&self) -> Span {
        self.value.as_ref().map_or(self.span, start_of)
    }
}

pub fn start_of(tokens: &TokenStream) -> Span {
    match tokens.clone().into_iter().next() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None => start_of(&group.stream()),
        token => token.map_or_else(Span::call_site, |token| token.span()),
    }
}

/// Reads all entries that are well-formed, and reports the others.
pub fn parse(tokens: TokenStream, errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    let all = |input: ParseStream| {
        while !input.is_empty() {
            entries.extend(errors.take(entry(input)));
            take_until(input, is_end)?;
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    let outcome = all.parse2(tokens);
    errors.take(outcome);
    entries
}

fn entry(input: ParseStream) -> syn::Result<Entry> {
    let (key, span) = input.step(|cursor| match (cursor.ident(), cursor.literal()) {
        (Some((name, rest)), _) => Ok(((name.unraw().to_string(), name.span()), rest)),
        // A tuple's field.
        (_, Some((number, rest))) if number.to_string().parse::<u32>().is_ok() => {
            Ok(((number.to_string(), number.span()), rest))
        }
        _ => Err(cursor.error("expected the name of an option, as in `file = \"shader.wgsl\"`")),
    })?;
    let arguments = input.step(|cursor| match cursor.group(Delimiter::Parenthesis) {
        Some((inside, _, rest)) => Ok((Some(inside.token_stream()), rest)),
        None => Ok((None, *cursor)),
    })?;
    let value = match input.parse::<Option<Token![=]>>()? {
        Some(_) if is_end(input.cursor()) => {
            return Err(syn::Error::new(span, format!("expected a value after `{key} =`")));
        }
        Some(_) => Some(value(input)?),
        None if is_end(input.cursor()) => None,
        None => return Err(input.error(format!("expected `=` or `,` after `{key}`"))),
    };
    Ok(Entry { key, span, arguments, value })
}

/// A type or an expression may hold commas. Anything else ends at the first one.
fn value(input: ParseStream) -> syn::Result<TokenStream> {
    if input.cursor().token_tree().is_some_and(|(_, rest)| is_end(rest)) {
        return take_until(input, is_end);
    }
    let ends = [end_of::<Type>(input), end_of::<Expr>(input)];
    if let Some(end) = ends.into_iter().flatten().find(|end| is_end(*end)) {
        return take_until(input, |cursor| cursor == end);
    }
    match ends.into_iter().flatten().find_map(Cursor::ident) {
        Some((next, _)) => Err(syn::Error::new(next.span(), format!("expected `,` before `{next}`"))),
        None => take_until(input, is_end),
    }
}

fn end_of<'a, T: Parse>(input: ParseStream<'a>) -> Option<Cursor<'a>> {
    let fork = input.fork();
    fork.parse::<T>().ok().map(|_| fork.cursor())
}

fn is_end(cursor: Cursor) -> bool {
    cursor.eof() || cursor.punct().is_some_and(|(punct, _)| punct.as_char() == ',')
}

fn take_until(input: ParseStream, is_end: impl Fn(Cursor) -> bool) -> syn::Result<TokenStream> {
    let mut tokens = Vec::new();
    while !input.is_empty() && !is_end(input.cursor()) {
        tokens.push(input.parse::<TokenTree>()?);
    }
    Ok(if tokens.is_empty() { TokenStream::new() } else { tokens.into_iter().collect() })
}
