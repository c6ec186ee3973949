//! A Rust type as it is written, and the expression that finds out what it really is.

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::quote;

use crate::predict;

/// The most type arguments of a generic struct that may be foreign types.
pub const MAX_ARGUMENTS: usize = 4;

#[derive(Clone)]
pub struct Type {
    pub tokens: Vec<TokenTree>,
    pub text: String,
}

/// The tokens of a stream, with the invisible groups of `macro_rules!` fragments opened.
pub fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if matches!(group.delimiter(), Delimiter::None) => {
                tokens.extend(flatten(group.stream()))
            }
            token => tokens.push(token),
        }
    }
    tokens
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

/// The position of the first `separator` outside `<..>`, or the end. In an expression, `<` opens
/// only after `::` or at the start.
pub fn find_outside_angles(tokens: &[TokenTree], separator: char, is_expression: bool) -> usize {
    let (mut at, mut open, mut before) = (0, 0usize, ':');
    while at < tokens.len() {
        let symbol = if let TokenTree::Punct(punct) = &tokens[at] { punct.as_char() } else { ' ' };
        match symbol {
            '>' if before == '-' => {}
            _ if symbol == separator && open == 0 => break,
            '<' if !is_expression || open > 0 || before == ':' => open += 1,
            '>' => open = open.saturating_sub(1),
            _ => {}
        }
        (at, before) = (at + 1, symbol);
    }
    at
}

/// Splits at the commas outside `<..>`. A last comma is optional.
pub fn split_commas(mut tokens: &[TokenTree], is_expression: bool) -> Vec<&[TokenTree]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let end = find_outside_angles(tokens, ',', is_expression);
        parts.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or(&[]);
    }
    parts
}

/// Writes tokens on one line, spaced as rustfmt would space a type.
pub fn spell(tokens: &[TokenTree], text: &mut String) {
    let (mut after_word, mut joined) = (false, false);
    for token in tokens {
        match token {
            TokenTree::Ident(_) | TokenTree::Literal(_) => {
                if after_word {
                    text.push(' ');
                }
                let word = token.to_string();
                // Tabs and line breaks separate the parts of a declaration.
                if word.ends_with(['"', '#', '\'']) {
                    text.extend(word.chars().map(|c| if c.is_control() { ' ' } else { c }))
                } else {
                    text.push_str(&word)
                }
            }
            TokenTree::Punct(punct) => match (punct.as_char(), punct.spacing()) {
                (symbol @ (',' | ';'), _) => text.extend([symbol, ' ']),
                (':', Spacing::Alone) if !joined => text.push_str(": "),
                (symbol @ ('=' | '+' | '-' | '*' | '/'), Spacing::Alone) if after_word => {
                    text.extend([' ', symbol, ' '])
                }
                ('-', Spacing::Joint) => text.push_str(" -"),
                ('>', _) if text.ends_with(" -") => text.push_str("> "),
                (symbol, _) => text.push(symbol),
            },
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{ ", " }"),
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::None => ("", ""),
                };
                if after_word && (text.ends_with("mut") || text.ends_with("const")) {
                    text.push(' ');
                }
                text.push_str(open);
                spell(&flatten(group.stream()), text);
                text.push_str(close);
            }
        }
        joined = matches!(token, TokenTree::Punct(punct) if matches!(punct.spacing(), Spacing::Joint));
        after_word = !matches!(token, TokenTree::Punct(_));
    }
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
        // An array that ends in a number is the common case, and needs no closer look.
        let may_be_slice = self.text.starts_with('[')
            && !self
                .text
                .rsplit("; ")
                .next()
                .is_some_and(|len| len.trim_end_matches(']').parse::<u64>().is_ok() && !len.ends_with("]]"));
        may_be_slice.then(|| self.element())?.and_then(|(element, has_length)| (!has_length).then_some(element))
    }

    /// What is inside all levels of arrays.
    fn leaf(&self) -> Self {
        self.element().map_or_else(|| self.clone(), |(element, _)| element.leaf())
    }

    /// If this is a plain path, its last name and that name's arguments.
    fn path(&self) -> Option<(String, Vec<Self>)> {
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

/// Writes the expressions that probe types, and the imports that they need.
pub struct Prober<'p> {
    private: &'p TokenStream,
    /// The struct's generic parameters.
    parameters: &'p [String],
    /// The type that knows the arguments for those.
    environment: Option<&'p Ident>,
    probed: bool,
    hinted: bool,
}

impl<'p> Prober<'p> {
    pub fn new(private: &'p TokenStream, parameters: &'p [String], environment: Option<&'p Ident>) -> Self {
        Self { private, parameters, environment, probed: false, hinted: false }
    }

    /// The imports that the expressions so far need in scope.
    pub fn imports(&mut self) -> TokenStream {
        let private = self.private;
        match (std::mem::take(&mut self.probed), std::mem::take(&mut self.hinted)) {
            (false, _) => TokenStream::new(),
            (true, false) => quote!(use #private::Find as _;),
            (true, true) => quote!(use #private::{Find as _, NoHints as _};),
        }
    }

    /// An expression of type `*const T`, where `T` has the layout of what `pointer` points to.
    pub fn pointee(&mut self, pointer: TokenStream, ty: &Type) -> TokenStream {
        if ty.looks_primitive() {
            return pointer;
        }
        let private = self.private;
        self.find(quote!(#private::probe(#pointer)), ty)
    }

    /// A closure that returns such a pointer for a type that is only named.
    pub fn named(&mut self, ty: &Type) -> TokenStream {
        let (private, tokens) = (self.private, ty.stream());
        let found = self.find(quote!(#private::probe_type::<#tokens>()), ty);
        let imports = self.imports();
        quote!(|| { #imports #found })
    }

    fn find(&mut self, mut probe: TokenStream, ty: &Type) -> TokenStream {
        self.probed = true;
        if !ty.may_nest() {
            probe.extend(if ty.text.starts_with('[') {
                quote!(.wgsl_peel().wgsl_find())
            } else {
                quote!(.wgsl_find())
            });
            return probe;
        }

        let (private, leaf) = (self.private, ty.leaf());
        probe.extend(quote!(.wgsl_peel()));
        let Some((name, arguments)) = leaf.path() else {
            return quote!(#probe.wgsl_find());
        };
        if leaf.mentions(self.parameters) {
            probe.extend(self.environment.map(|environment| quote!(.wgsl_within::<#environment>())));
        } else if name.starts_with("ColumnMatrix") {
            probe.extend(quote!(.wgsl_within::<#private::ColumnMajor>()));
        } else if !leaf.mentions(&["Self".into()]) {
            // Any other argument could be a constant, of which no items can be asked.
            let is_hinted = |argument: &&Type| {
                argument.leaf().path().is_some_and(|(name, _)| ["f16", "Mat3A", "Affine3A"].contains(&&*name))
            };
            let written = arguments.iter().find(is_hinted).unwrap_or(&leaf).stream();
            probe = quote!({
                type __WgslHinted = <#private::Alias<#written, { <#private::Alias<#written>>::WGSL_IS_ARRAY }> as #private::Aliased>::Type;
                #probe.wgsl_hints::<__WgslHinted, { <__WgslHinted>::MANTISSA_DIGITS }, _>(<__WgslHinted>::from_cols_array)
            });
            self.hinted = true;
        }
        with_arguments(&probe, &arguments)
    }
}

/// Finds a type after probing its type arguments, in case it is a generic struct. An alias may hide
/// one argument.
fn with_arguments(probe: &TokenStream, arguments: &[Type]) -> TokenStream {
    let found = (0..arguments.len().clamp(1, MAX_ARGUMENTS)).map(|index| {
        let probe = quote!(__wgsl_probe.wgsl_argument::<#index>().wgsl_peel());
        match arguments.get(index).and_then(|argument| argument.leaf().path()) {
            Some((_, inner)) if !inner.is_empty() => with_arguments(&probe, &inner),
            _ => quote!(#probe.wgsl_find()),
        }
    });
    quote!({
        let __wgsl_probe = #probe;
        __wgsl_probe.wgsl_given((#(#found,)*)).wgsl_find()
    })
}
