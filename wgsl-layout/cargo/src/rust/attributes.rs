//! Attributes as lists of tokens, with `cfg_attr` seen through.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Lit};

/// `name(tokens)` in an attribute, and the predicate of the `cfg_attr` around it.
pub struct Call {
    pub name: String,
    pub tokens: TokenStream,
    pub condition: Option<String>,
}

pub struct Attributes(Vec<Call>);

impl Attributes {
    pub fn of(attributes: &[Attribute]) -> Self {
        let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
        Self(lists.flat_map(|list| calls(list.to_token_stream())).collect())
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Call> {
        self.0.iter().filter(move |call| call.name == name)
    }

    pub fn listing(&self, name: &str, word: &str) -> Option<&Call> {
        self.named(name).find(|call| words(call.tokens.clone()).iter().any(|it| it == word))
    }

    pub fn lists(&self, name: &str, word: &str) -> bool {
        self.listing(name, word).is_some()
    }
}

/// The calls in a list, with those inside a `cfg_attr` in its place.
pub fn calls(tokens: TokenStream) -> Vec<Call> {
    let mut all = Vec::new();
    for entry in entries(tokens) {
        let [TokenTree::Ident(name), TokenTree::Group(group)] = entry.as_slice() else { continue };
        if name == "cfg_attr" {
            let mut inner = entries(group.stream()).into_iter();
            let condition = inner.next().map(|predicate| TokenStream::from_iter(predicate).to_string());
            let inner = inner.flat_map(|entry| calls(entry.into_iter().collect()));
            all.extend(inner.map(|call| Call { condition: condition.clone(), ..call }));
        } else if group.delimiter() == Delimiter::Parenthesis {
            all.push(Call { name: name.to_string(), tokens: group.stream(), condition: None });
        }
    }
    all
}

pub fn entries(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    tokens.split(|token| matches!(token, TokenTree::Punct(it) if it.as_char() == ',')).map(<[_]>::to_vec).collect()
}

/// The identifiers and the values of the strings, at any depth.
pub fn words(tokens: TokenStream) -> Vec<String> {
    let words_of = |token| match token {
        TokenTree::Group(group) => words(group.stream()),
        TokenTree::Ident(ident) => vec![ident.unraw().to_string()],
        TokenTree::Literal(literal) => match Lit::new(literal) {
            Lit::Str(text) => vec![text.value()],
            _ => Vec::new(),
        },
        TokenTree::Punct(_) => Vec::new(),
    };
    tokens.into_iter().flat_map(words_of).collect()
}
