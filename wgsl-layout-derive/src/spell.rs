//! Rust code as text for messages, spaced as rustfmt would space it.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

/// On one line.
pub fn spell(code: &impl ToTokens) -> String {
    let mut text = String::new();
    write(code.to_token_stream(), &mut text);
    text
}

fn write(tokens: TokenStream, text: &mut String) {
    let (mut after_word, mut joined) = (false, false);
    for token in tokens {
        match &token {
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
                if after_word && (open.is_empty() || text.ends_with("mut") || text.ends_with("const")) {
                    text.push(' ');
                }
                text.push_str(open);
                write(group.stream(), text);
                text.push_str(close);
            }
        }
        joined = matches!(&token, TokenTree::Punct(punct) if matches!(punct.spacing(), Spacing::Joint));
        after_word = !matches!(token, TokenTree::Punct(_));
    }
}
