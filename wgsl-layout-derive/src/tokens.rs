//! Splitting and spelling token trees.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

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
