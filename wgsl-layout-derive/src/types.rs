//! A Rust type as it is written.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use crate::predict;
use crate::tokens::{find_outside_angles, flatten, is_punct, spell, split_commas};

#[derive(Clone)]
pub struct Type {
    pub tokens: Vec<TokenTree>,
    pub text: String,
}

impl Type {
    pub fn new(tokens: &[TokenTree]) -> Self {
        let mut text = String::with_capacity(24);
        spell(tokens, &mut text);
        Self { tokens: tokens.to_vec(), text }
    }

    pub fn span(&self) -> Span {
        self.tokens.first().map_or_else(Span::call_site, TokenTree::span)
    }

    pub fn stream(&self) -> TokenStream {
        self.tokens.iter().cloned().collect()
    }

    /// The element of `[T; N]` or `[T]`, and whether there is a length.
    fn element(&self) -> Option<(Self, bool)> {
        let [TokenTree::Group(group)] = &self.tokens[..] else {
            return None;
        };
        let tokens = (group.delimiter() == Delimiter::Bracket).then(|| flatten(group.stream()))?;
        let end = find_outside_angles(&tokens, ';', false);
        Some((Self::new(&tokens[..end]), end < tokens.len()))
    }

    /// The element, if this is a slice.
    pub fn slice_element(&self) -> Option<Self> {
        self.element().and_then(|(element, has_length)| (!has_length).then_some(element))
    }

    /// What is inside all levels of arrays.
    pub fn leaf(&self) -> Self {
        self.element().map_or_else(|| self.clone(), |(element, _)| element.leaf())
    }

    /// If this is a plain path, its last name and that name's arguments.
    pub fn path(&self) -> Option<(String, Vec<Self>)> {
        let open = self.tokens.iter().position(|token| is_punct(Some(token), '<')).unwrap_or(self.tokens.len());
        let (path, rest) = self.tokens.split_at(open);
        let is_path = path.iter().all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(Some(token), ':'));
        let name =
            path.iter().rev().find(|token| matches!(token, TokenTree::Ident(_))).filter(|_| is_path)?.to_string();
        match rest {
            [] => Some((name, Vec::new())),
            [_, arguments @ .., close] if is_punct(Some(close), '>') => {
                Some((name, split_commas(arguments, false).into_iter().map(Self::new).collect()))
            }
            _ => None,
        }
    }

    pub fn mentions(&self, names: &[String]) -> bool {
        !names.is_empty()
            && self
                .text
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|word| names.iter().any(|name| name == word))
    }

    /// Whether this is a primitive number, or arrays of one, by the look of it.
    pub fn looks_primitive(&self) -> bool {
        predict::primitive(leaf_text(&self.text)).is_some()
    }

    /// Whether it looks primitive and its lengths are literals, so that only shadowing could make it
    /// other than it looks.
    pub fn is_spelt_out(&self) -> bool {
        let leaf = leaf_text(&self.text);
        let lengths = self.text.split_once(leaf).map_or("", |(_, lengths)| lengths);
        predict::primitive(leaf).is_some()
            && lengths.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'_' | b';' | b' ' | b']'))
    }

    /// Whether a struct that derives `WgslLayout` could be inside.
    pub fn may_nest(&self) -> bool {
        !self.looks_primitive() && predict::math_type(leaf_text(&self.text)).is_none()
    }
}

fn leaf_text(text: &str) -> &str {
    let (bytes, mut start) = (text.as_bytes(), 0);
    while start < bytes.len() && bytes[start] == b'[' {
        start += 1;
    }
    let mut end = start;
    while end < bytes.len() && bytes[end] != b';' && bytes[end] != b']' {
        end += 1;
    }
    &text[start..end]
}
