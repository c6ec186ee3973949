//! Finding the top-level declarations in a file that need not be valid WGSL.

mod conditions;
mod cursor;
mod declarations;
mod directives;
mod doubt;
mod lexer;
mod reads;
mod templates;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;
use std::sync::OnceLock;

pub use conditions::Defs;
pub(crate) use conditions::{Branches, Truth};
pub(crate) use declarations::{Attribute, Declaration, Keyword};
pub(crate) use doubt::Doubt;
pub(crate) use lexer::{Kind, Token};

use crate::{Error, limits};

/// One shader file, scanned under one set of [`Defs`].
pub struct File {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) text: String,
    /// All that the conditions leave in. A function's body is a single token.
    pub(crate) tokens: Vec<Token>,
    /// The conditions that [`Token::doubt`] refers to.
    pub(crate) doubts: Vec<Doubt>,
    /// The positions of the dots in function bodies, and the members that are read there.
    dots: Vec<usize>,
    read_members: OnceLock<HashSet<Box<str>, Fast>>,
    /// The names that conditions ask about.
    pub(crate) condition_names: Vec<String>,
    /// The defs as they stand at the end of the file, after its own `#define` lines.
    pub(crate) defs: Defs,
    pub(crate) declarations: Vec<Declaration>,
    /// For each name, its last declaration; [`Declaration::namesake`] leads to the others.
    pub(crate) index: HashMap<Box<str>, usize, Fast>,
    /// The file has `requires uniform_buffer_standard_layout;`.
    pub(crate) standard_layout: bool,
}

impl File {
    pub fn scan(name: String, text: String, defs: Defs) -> Result<Self, Error> {
        Self::check_size(&name, text.len() as u64)?;
        let lexed = lexer::lex(&text, defs);
        let mut file = Self {
            name,
            tokens: lexed.tokens,
            doubts: lexed.conditions.doubts,
            dots: lexed.dots,
            read_members: OnceLock::new(),
            condition_names: lexed.conditions.names,
            defs: lexed.conditions.defs,
            text,
            declarations: Vec::new(),
            index: HashMap::default(),
            standard_layout: false,
        };
        declarations::find(&mut file);
        Ok(file)
    }

    /// Refuses a file that is too large, so that a caller need not read it.
    pub fn check_size(name: &str, size: u64) -> Result<(), Error> {
        if size <= limits::FILE_SIZE as u64 {
            return Ok(());
        }
        let cause = format!("`{name}` is larger than the limit of {} MiB", limits::FILE_SIZE >> 20);
        Err(Error::new(cause).note("Move the structs into a file of their own."))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The defs under which to scan the next file of a list.
    pub fn defs_after(&self) -> &Defs {
        &self.defs
    }

    /// Whether a word stands anywhere outside comments, under any condition.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        let mut cursor = cursor::Cursor::new(&self.text);
        self.text.contains(name) && std::iter::from_fn(|| cursor.find_word()).any(|word| word == name)
    }

    pub(crate) fn word(&self, token: usize) -> &str {
        let token = &self.tokens[token];
        &self.text[token.start..token.end]
    }

    /// The kind of a token, which may lie past the end.
    pub(crate) fn kind(&self, token: usize) -> Kind {
        if token < self.tokens.len() { self.tokens[token].kind } else { Kind::Other }
    }

    pub(crate) fn is(&self, token: usize, punctuation: u8) -> bool {
        matches!(self.kind(token), Kind::Punctuation(it) if it == punctuation)
    }

    pub(crate) fn is_word(&self, token: usize) -> bool {
        matches!(self.kind(token), Kind::Word)
    }

    /// Whether a path's `::` starts at this token.
    pub(crate) fn is_path_separator(&self, token: usize) -> bool {
        self.is(token, b':') && self.is(token + 1, b':')
    }

    /// Whether space or a comment lies before this token.
    pub(crate) fn is_spaced(&self, token: usize) -> bool {
        token > 0 && self.tokens[token - 1].end != self.tokens[token].start
    }

    /// Some tokens as one line of text.
    pub(crate) fn spell(&self, tokens: Range<usize>) -> String {
        let (mut text, mut at) = (String::with_capacity(16), tokens.start);
        while at < tokens.end {
            if at > tokens.start && self.is_spaced(at) {
                text.push(' ');
            }
            text.push_str(self.word(at));
            at += 1;
        }
        text
    }

    /// Splits tokens at the commas that are outside brackets.
    pub(crate) fn arguments(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let (mut arguments, mut start, mut depth) = (Vec::new(), tokens.start, 0usize);
        for at in tokens.clone() {
            match self.kind(at) {
                Kind::Punctuation(b'(' | b'[') => depth += 1,
                Kind::Punctuation(b')' | b']') => depth = depth.saturating_sub(1),
                Kind::Punctuation(b',') if depth == 0 => {
                    arguments.push(start..at);
                    start = at + 1;
                }
                _ => {}
            }
        }
        arguments.extend((start < tokens.end).then_some(start..tokens.end));
        arguments
    }

    pub(crate) fn place(&self, token: usize) -> Place<'_> {
        Place { file: &self.name, line: self.tokens[token].line }
    }

    /// An error at a token, with its line of source.
    pub(crate) fn error_at(&self, token: usize, cause: impl Display) -> Error {
        const SHOWN: usize = 28;
        let Token { start, end, .. } = self.tokens[token];
        let before = self.text[..start].rsplit('\n').next().and_then(|line| line.rsplit('\r').next()).unwrap_or("");
        let before = before.trim_start_matches('\u{FEFF}');
        let column = before.chars().count() + 1;

        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let shown_from = before.char_indices().nth_back(SHOWN).map_or(0, |(at, _)| at);
        let lead: String = before[shown_from..].trim_start().chars().map(printable).collect();
        let rest: String =
            self.text[start..].chars().take_while(|c| !matches!(c, '\n' | '\r')).take(SHOWN).map(printable).collect();
        let marked = self.text[start..end].chars().take(SHOWN).count();
        Error::new(format!("{cause} ({}:{column})", self.place(token)))
            .placed(self.place(token))
            .code(format_args!("{lead}{}", rest.trim_end()))
            .code(format_args!("{}{}", " ".repeat(lead.chars().count()), "^".repeat(marked)))
    }
}

/// A line of a file, displayed as `shader.wgsl:3`.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl From<Place<'_>> for crate::Place {
    fn from(Place { file, line }: Place) -> Self {
        Self { file: file.into(), line }
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A macro runs unoptimised, and there the default hasher would cost more than the scan.
pub(crate) type Fast = BuildHasherDefault<Fnv>;

#[derive(Default)]
pub(crate) struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            self.0 = ((self.0 ^ *byte as u64) as u128 * 0x9E37_79B9_7F4A_7C15) as u64;
            bytes = rest;
        }
    }

    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}
