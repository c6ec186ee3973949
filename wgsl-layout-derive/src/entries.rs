//! The grammar of options: `key`, `key = value` and `key(..)`, with commas between them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use proc_macro2::{Delimiter, Span, TokenTree};
use syn::{Lit, LitInt, LitStr};
use wgsl_layout_core::names;
use wgsl_layout_reader::Error;

use crate::errors::Errors;
use crate::tokens::{self, find_outside_angles, flatten, is_punct};
use crate::types::Type;

/// The options whose values are types, in which every `<` opens.
const TYPE_KEYS: [&str; 5] = ["as", "tail", "struct", "var", "vertex"];

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub span: Span,
    /// What is in parentheses after the key.
    pub arguments: Option<Vec<TokenTree>>,
    /// What follows `=`.
    pub value: Option<Vec<TokenTree>>,
}

/// A mistake in one option.
pub struct Misuse(pub Span, pub String);

pub type Parsed<T> = Result<T, Misuse>;

/// Reads all entries that are well-formed, and reports the others.
pub fn parse(mut tokens: &[TokenTree], errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    while let [first, rest @ ..] = tokens {
        let key = first.to_string();
        let (arguments, rest) = match rest {
            [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Parenthesis => {
                (Some(flatten(group.stream())), rest)
            }
            _ => (None, rest),
        };
        let has_value = is_punct(rest.first(), '=');
        let rest = &rest[usize::from(has_value)..];
        let end = if is_punct(Some(first), ',') {
            0
        } else {
            find_outside_angles(rest, ',', !TYPE_KEYS.contains(&key.as_str()))
        };
        let is_position = key.bytes().all(|byte| byte.is_ascii_digit());

        if !matches!(first, TokenTree::Ident(_)) && !is_position {
            errors.add(first.span(), "expected the name of an option, as in `file = \"shader.wgsl\"`");
        } else if !has_value && end > 0 {
            errors.add(rest[0].span(), format!("expected `=` or `,` after `{key}`"));
        } else if has_value && end == 0 {
            errors.add(first.span(), format!("expected a value after `{key} =`"));
        } else {
            let key = key.strip_prefix("r#").map_or_else(|| key.clone(), str::to_owned);
            entries.push(Entry { key, span: first.span(), arguments, value: has_value.then(|| rest[..end].to_vec()) });
        }
        tokens = if is_punct(Some(first), ',') { &tokens[1..] } else { rest.get(end + 1..).unwrap_or(&[]) };
    }
    entries
}

/// Applies entries, each under a key from `known`. A misspelt key is reported and then taken for the
/// nearest one, so that its consequences are not reported too. Returns whether all could be applied.
pub fn apply(
    entries: Vec<Entry>,
    known: &[&str],
    elsewhere: (&[&str], &str),
    errors: &mut Errors,
    mut set: impl FnMut(&Entry, &mut Errors) -> Parsed<()>,
) -> bool {
    let (mut seen, mut complete) = (Vec::new(), true);
    for mut entry in entries {
        let is_known = known.contains(&entry.key.as_str());
        if !is_known && elsewhere.0.contains(&entry.key.as_str()) {
            errors.add_with_note(entry.span, format!("`{}` does not belong here", entry.key), elsewhere.1);
            complete = false;
            continue;
        } else if !is_known {
            let synonym = SYNONYMS
                .iter()
                .find(|(other, ours)| *other == entry.key && known.contains(ours))
                .map(|(_, ours)| *ours);
            let nearest = synonym.or_else(|| names::nearest(&entry.key, known.iter().copied()));
            let error = Error::new(format!("there is no option `{}`", entry.key));
            errors.add(
                entry.span,
                error.offer(nearest.unwrap_or(&entry.key), "options", known.iter().copied()).message.clone(),
            );
            let Some(nearest) = nearest else {
                complete = false;
                continue;
            };
            entry.key = nearest.into();
        }

        let reported = errors.count();
        // Only assertions, which have both a name and a value, may repeat.
        let is_assertion = entry.arguments.is_some() && entry.value.is_some();
        let is_repeated = !is_assertion && seen.contains(&entry.key);
        let outcome = if is_repeated {
            Err(Misuse(entry.span, format!("`{}` is given twice", entry.key)))
        } else {
            set(&entry, errors)
        };
        if let Err(Misuse(span, message)) = outcome {
            errors.add(span, message);
        }
        complete &= errors.count() == reported;
        if !is_known {
            errors.truncate(reported);
        }
        if !is_assertion {
            seen.push(entry.key);
        }
    }
    complete
}

/// What other derives call our options.
const SYNONYMS: [(&str, &str); 6] = [
    ("path", "file"),
    ("shader", "file"),
    ("rename", "name"),
    ("defines", "defs"),
    ("padding", "skip"),
    ("type", "as"),
];

impl Entry {
    fn expected(&self, example: &str) -> Misuse {
        let span = self.value.as_ref().and_then(|value| value.first()).map_or(self.span, TokenTree::span);
        Misuse(span, format!("expected `{}{example}`", self.key))
    }

    fn tokens(&self, example: &str) -> Parsed<&[TokenTree]> {
        match &self.value {
            // No value has a `=` of its own after a word, so this is the next option.
            Some(value) if self.arguments.is_none() => match value.windows(3).find(|it| {
                matches!(it[1], TokenTree::Ident(_)) && is_lone_equals(&it[2]) && !matches!(it[0], TokenTree::Punct(_))
            }) {
                Some(next) => Err(Misuse(next[1].span(), format!("expected `,` before `{}`", next[1]))),
                None => Ok(value),
            },
            _ => Err(self.expected(example)),
        }
    }

    pub fn flag(&self) -> Parsed<bool> {
        match (&self.arguments, &self.value) {
            (None, None) => Ok(true),
            _ => Err(Misuse(self.span, format!("`{}` takes no value", self.key))),
        }
    }

    pub fn list(&self, example: &str) -> Parsed<&[TokenTree]> {
        self.arguments.as_deref().filter(|_| self.value.is_none()).ok_or_else(|| self.expected(example))
    }

    pub fn string(&self, example: &str) -> Parsed<LitStr> {
        self.string_in(self.tokens(example)?, example)
    }

    fn string_in(&self, tokens: &[TokenTree], example: &str) -> Parsed<LitStr> {
        match tokens {
            [TokenTree::Literal(literal)] => match Lit::new(literal.clone()) {
                Lit::Str(string) => Ok(string),
                _ => Err(self.expected(example)),
            },
            [TokenTree::Ident(word)] => Err(Misuse(word.span(), format!("expected a string: write `\"{word}\"`"))),
            [TokenTree::Ident(word), bang, _] if is_punct(Some(bang), '!') => {
                let error = Error::new(format!("`{}` needs a string literal, and cannot expand `{word}!`", self.key));
                let note = "Write `file = \"shaders/a.wgsl\"`, relative to `Cargo.toml`. It may start with `$OUT_DIR`, or be a list.";
                Err(Misuse(word.span(), error.note(note).message.clone()))
            }
            _ => Err(self.expected(example)),
        }
    }

    /// One string, or a list of at least one.
    pub fn strings(&self, example: &str) -> Parsed<Vec<LitStr>> {
        match self.tokens(example)? {
            [TokenTree::Group(list)] if list.delimiter() == Delimiter::Bracket => {
                let tokens = flatten(list.stream());
                let items = tokens::split_commas(&tokens, true);
                if items.is_empty() {
                    Err(self.expected(example))
                } else {
                    items.into_iter().map(|item| self.string_in(item, example)).collect()
                }
            }
            tokens => Ok(vec![self.string_in(tokens, example)?]),
        }
    }

    /// The position of a string among `choices`.
    pub fn choice(&self, plural: &str, choices: &[&str]) -> Parsed<usize> {
        let string = self.string(&format!(" = \"{}\"", choices[0]))?;
        let value = string.value();
        choices.iter().position(|choice| *choice == value).ok_or_else(|| {
            let error = Error::new(format!("there is no {} `{value}`", self.key));
            Misuse(string.span(), error.offer(&value, plural, choices.iter().copied()).message.clone())
        })
    }

    pub fn number<N: FromStr<Err: Display>>(&self, example: &str) -> Parsed<N> {
        self.number_in(self.tokens(example)?, example)
    }

    fn number_in<N: FromStr<Err: Display>>(&self, tokens: &[TokenTree], example: &str) -> Parsed<N> {
        let literal = syn::parse2::<LitInt>(tokens.iter().cloned().collect());
        let literal = literal
            .map_err(|_| Misuse(self.expected("").0, format!("expected a number, as in `{}{example}`", self.key)))?;
        literal
            .base10_parse()
            .map_err(|_| Misuse(literal.span(), format!("`{literal}` is out of range for `{}`", self.key)))
    }

    /// `5..=8`, `5..9`, `5..`, `..5` or `5`.
    pub fn range(&self, example: &str) -> Parsed<RangeInclusive<u32>> {
        let tokens = self.tokens(example)?;
        let Some(dots) = tokens.windows(2).position(|pair| is_punct(pair.first(), '.') && is_punct(pair.get(1), '.'))
        else {
            return self.number_in(tokens, example).map(|only| only..=only);
        };
        let start = if dots == 0 { 0 } else { self.number_in(&tokens[..dots], example)? };
        let end = match &tokens[dots + 2..] {
            [] => Some(u32::MAX),
            [equals, end @ ..] if is_punct(Some(equals), '=') => Some(self.number_in(end, example)?),
            end => self.number_in::<u32>(end, example)?.checked_sub(1),
        };
        end.filter(|end| start <= *end)
            .map(|end| start..=end)
            .ok_or_else(|| Misuse(tokens[0].span(), format!("the range in `{}` is empty", self.key)))
    }

    pub fn ty(&self, example: &str) -> Parsed<Type> {
        parse_type(self.tokens(example)?).ok_or_else(|| self.expected(example))
    }

    pub fn path(&self, example: &str) -> Parsed<Vec<TokenTree>> {
        let tokens = self.tokens(example)?;
        let is_path = syn::parse::Parser::parse2(syn::Path::parse_mod_style, tokens.iter().cloned().collect()).is_ok();
        if is_path { Ok(tokens.to_vec()) } else { Err(self.expected(example)) }
    }

    pub fn expression(&self, example: &str) -> Parsed<Vec<TokenTree>> {
        match self.tokens(example)? {
            [TokenTree::Literal(_)] => Err(self.expected(example)),
            tokens => Ok(tokens.to_vec()),
        }
    }
}

fn is_lone_equals(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == '=' && punct.spacing() == proc_macro2::Spacing::Alone)
}

pub fn parse_type(tokens: &[TokenTree]) -> Option<Type> {
    syn::parse2::<syn::Type>(tokens.iter().cloned().collect()).is_ok().then(|| Type::new(tokens))
}
