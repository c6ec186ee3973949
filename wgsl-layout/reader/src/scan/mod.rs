//! Finding the top-level declarations in a file that need not be valid WGSL.

mod conditions;
mod cursor;
mod declarations;
mod directives;
mod doubt;
mod imports;
mod lexer;
mod reads;
mod templates;

use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display};
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub(crate) use conditions::{Branches, Defs, Truth, number};
pub(crate) use declarations::{Attribute, Declaration, Keyword};
pub(crate) use doubt::Doubt;
pub(crate) use imports::{DEFS_MODULE, Import, import_path, split_first, split_last};
use lexer::Bodies;
pub(crate) use lexer::{Kind, Token};

use crate::Error;

/// Whose rules the `#` lines follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dialect {
    /// Those on which the preprocessors in C's manner agree.
    #[default]
    Common,
    NagaOil,
}

/// All that a scan depends on, besides the text and what it includes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reading {
    pub dialect: Dialect,
    pub defs: Defs,
}

/// An `#include`, with the defs and the doubt that hold at its line.
pub(crate) struct Include<'t> {
    pub path: &'t str,
    pub line: usize,
    pub defs: Defs,
    pub doubt: Option<Doubt>,
}

/// Reads an included file, and returns the defs that it leaves.
pub(crate) type Includer<'i> = &'i mut dyn FnMut(Include) -> Defs;

/// One shader file, scanned under one [`Reading`].
pub(crate) struct File {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) text: Arc<str>,
    pub(crate) reading: Reading,
    /// What the [`Includer`] returned each time.
    pub(crate) defs_after_includes: Vec<Defs>,
    pub(crate) directives: directives::Directives,
    /// Sorted by name.
    imports: Vec<Import>,
    pub(crate) has_wesl_imports: bool,
    /// The paths that stand in its declarations, as they are written.
    pub(crate) paths: BTreeSet<String>,
    /// All that the conditions leave in. A function's body is a single token.
    pub(crate) tokens: Vec<Token>,
    /// The conditions that [`Token::doubt`] refers to.
    pub(crate) doubts: Vec<Doubt>,
    /// The positions of the dots in function bodies, and the members that are read there.
    dots: Vec<usize>,
    read_members: OnceLock<HashMap<Box<str>, reads::Reads, Fast>>,
    /// The names that conditions ask about.
    pub(crate) condition_names: Vec<String>,
    /// The defs as they stand at the end of the file, after its own `#define` lines.
    pub(crate) defs: Defs,
    pub(crate) declarations: Vec<Declaration>,
    /// For each name, its last declaration; [`Declaration::namesake`] leads to the others.
    pub(crate) index: HashMap<Box<str>, usize, Fast>,
    /// The file has `requires uniform_buffer_standard_layout;`.
    pub(crate) standard_layout: bool,
    with_bodies: OnceLock<Box<File>>,
}

impl File {
    pub fn scan(name: String, text: Arc<str>, reading: Reading, include: Includer) -> Self {
        let (mut file, has_outer_path) = Self::lex(name, text, reading, Bodies::Skimmed, include);
        declarations::find(&mut file);
        file.imports.sort_by(|a, b| a.name.cmp(&b.name));
        if has_outer_path {
            file.paths.append(&mut file.declared_paths());
        }
        file
    }

    /// This file with the tokens of its functions' bodies, and where some of its own tokens are among those.
    pub(crate) fn with_bodies(&self, tokens: Range<usize>) -> (&Self, Range<usize>) {
        let file = self.with_bodies.get_or_init(|| {
            let mut included = self.defs_after_includes.iter().cloned();
            let include = &mut |include: Include| included.next().unwrap_or(include.defs);
            Box::new(
                Self::lex(self.name.clone(), Arc::clone(&self.text), self.reading.clone(), Bodies::Lexed, include).0,
            )
        });
        let same = |token: usize| match self.tokens.get(token) {
            Some(token) => file.tokens.partition_point(|other| other.start < token.start),
            None => file.tokens.len(),
        };
        (file, same(tokens.start)..same(tokens.end))
    }

    /// A file without declarations, and whether it has a path outside its functions' bodies.
    fn lex(name: String, text: Arc<str>, reading: Reading, bodies: Bodies, include: Includer) -> (Self, bool) {
        let lexed = lexer::lex(&text, &reading, bodies, include);
        let has_outer_path = lexed.has_outer_path;
        let file = Self {
            name,
            defs_after_includes: lexed.defs_after_includes,
            directives: lexed.directives,
            imports: lexed.imports,
            has_wesl_imports: false,
            paths: lexed.paths,
            tokens: lexed.tokens,
            doubts: lexed.conditions.doubts,
            dots: lexed.dots,
            read_members: OnceLock::new(),
            condition_names: lexed.conditions.names,
            defs: lexed.conditions.defs,
            text,
            reading,
            declarations: Vec::new(),
            index: HashMap::default(),
            standard_layout: false,
            with_bodies: OnceLock::new(),
        };
        (file, has_outer_path)
    }

    pub(crate) fn imports(&self) -> &[Import] {
        &self.imports
    }

    /// The imports that give this name.
    pub(crate) fn imports_of(&self, name: &str) -> &[Import] {
        if self.imports.is_empty() {
            return &[];
        }
        let rest = &self.imports[self.imports.partition_point(|import| *import.name < *name)..];
        &rest[..rest.partition_point(|import| import.name == name)]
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
