//! Text to tokens, with comments, directives and excluded regions left out.
//!
//! Most of a shader is function bodies, of which a check needs next to nothing, so they are skimmed
//! byte by byte and become one token each. The loops here index bytes by hand because iterator
//! adaptors are slow in an unoptimised macro.

use std::collections::HashSet;

use wgsl_layout_core::names;

use super::Defs;
use super::directives::Conditions;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Word,
    Number,
    Punctuation(u8),
    /// `#{NAME}`, `#NAME`, `{{NAME}}`, `${NAME}` or `$NAME`.
    Placeholder,
    /// A line such as `#import ..`, which is not ours to interpret.
    Directive,
    /// A function's body.
    Body,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
    pub line: usize,
    /// The undecided condition that the token lies under.
    pub doubt: Option<usize>,
}

pub(super) struct Lexer<'t> {
    pub text: &'t str,
    pub bytes: &'t [u8],
    pub at: usize,
    line: usize,
    /// Open braces in the function body that is being skimmed.
    pub depth: usize,
    /// Open parentheses, if in a function's header.
    header: Option<usize>,
    pub conditions: Conditions,
    pub tokens: Vec<Token>,
    pub reads: HashSet<String>,
}

pub(super) fn lex(text: &str, defs: Defs) -> Lexer<'_> {
    let mut lexer = Lexer {
        text,
        bytes: text.as_bytes(),
        at: 0,
        line: 1,
        depth: 0,
        header: None,
        conditions: Conditions::new(defs),
        tokens: Vec::new(),
        reads: HashSet::new(),
    };
    while lexer.at < text.len() {
        if lexer.depth > 0 || lexer.conditions.excluded {
            lexer.skim();
        } else {
            lexer.token();
        }
    }
    lexer
}

/// Whether a byte may be part of a name. Beyond ASCII, [`Lexer::word_end`] looks closer.
macro_rules! name_byte {
    () => { b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' };
}

impl<'t> Lexer<'t> {
    pub fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    fn char_at(&self, at: usize) -> char {
        self.text[at..].chars().next().unwrap_or('\0')
    }

    pub fn word_end(&self, mut at: usize) -> usize {
        let (bytes, len) = (self.bytes, self.bytes.len());
        while at < len {
            match bytes[at] {
                name_byte!() => at += 1,
                0x80.. => match self.char_at(at) {
                    c if c.is_whitespace() || is_blank(c) => break,
                    c => at += c.len_utf8(),
                },
                _ => break,
            }
        }
        at
    }

    /// Passes one byte, and counts it if it ends a line.
    pub fn step(&mut self) {
        match self.bytes[self.at] {
            b'\n' => self.line += 1,
            b'\r' if self.peek(1) != b'\n' => self.line += 1,
            _ => {}
        }
        self.at += 1;
    }

    /// Stops before the line's end, by WGSL's idea of one.
    pub fn skip_line(&mut self) {
        let (bytes, len, mut at) = (self.bytes, self.bytes.len(), self.at);
        while at < len {
            match bytes[at] {
                b'\n'..=b'\r' => break,
                0xC2 | 0xE2 if matches!(self.char_at(at), '\u{85}' | '\u{2028}' | '\u{2029}') => {
                    break;
                }
                _ => at += 1,
            }
        }
        self.at = at;
    }

    /// Passes the comment that starts here, if one does.
    pub fn skip_comment(&mut self) -> bool {
        match (self.peek(0), self.peek(1)) {
            (b'/', b'/') => self.skip_line(),
            (b'/', b'*') => {
                let mut open = 0;
                while self.at < self.bytes.len() {
                    match self.bytes[self.at] {
                        b'/' if self.peek(1) == b'*' => (open, self.at) = (open + 1, self.at + 2),
                        b'*' if self.peek(1) == b'/' => (open, self.at) = (open - 1, self.at + 2),
                        _ => self.step(),
                    }
                    if open == 0 {
                        break;
                    }
                }
            }
            _ => return false,
        }
        true
    }

    fn skip_blanks(&mut self) {
        let (bytes, len) = (self.bytes, self.bytes.len());
        while self.at < len {
            match bytes[self.at] {
                b' ' | b'\t' => self.at += 1,
                b'\n'..=b'\r' => self.step(),
                b'/' if self.skip_comment() => {}
                0x80.. if is_blank(self.char_at(self.at)) => self.at += self.char_at(self.at).len_utf8(),
                _ => return,
            }
        }
    }

    fn token(&mut self) {
        self.skip_blanks();
        let (start, line) = (self.at, self.line);
        if start == self.bytes.len() {
            return;
        }
        let first = self.bytes[start];
        let kind = match first {
            b'#' if self.conditional_directive() => return,
            b'#' if self.other_directive() => Kind::Directive,
            b'#' | b'$' | b'{' if self.placeholder() => Kind::Placeholder,
            b'0'..=b'9' => {
                self.at = self.word_end(start);
                Kind::Number
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.word(),
            byte => self.punctuation(byte),
        };
        self.tokens.push(Token { kind, start, end: self.at, line, doubt: self.conditions.doubt });
    }

    fn word(&mut self) -> Kind {
        let start = self.at;
        self.at = self.word_end(start);
        match self.at - start {
            0 => {
                self.at += self.char_at(start).len_utf8();
                return Kind::Other;
            }
            2 if self.bytes[start] == b'f' && self.bytes[start + 1] == b'n' => self.header = Some(0),
            6 if self.header.is_some() && &self.text[start..self.at] == "struct" => self.header = None,
            _ => {}
        }
        Kind::Word
    }

    fn punctuation(&mut self, byte: u8) -> Kind {
        self.at += 1;
        match (byte, &mut self.header) {
            (b'(', Some(open)) => *open += 1,
            (b')', Some(open)) => *open = open.saturating_sub(1),
            (b';', _) => self.header = None,
            (b'{', Some(_)) => {
                (self.header, self.depth) = (None, 1);
                return Kind::Body;
            }
            _ => {}
        }
        Kind::Punctuation(byte)
    }

    /// Passes the placeholder that starts here, if one does.
    fn placeholder(&mut self) -> bool {
        let (open, close) = match (self.peek(0), self.peek(1)) {
            (b'{', b'{') => (2, "}}"),
            (b'{', _) => return false,
            (_, b'{') => (2, "}"),
            _ => (1, ""),
        };
        let spaces = |at: usize| {
            if open == 2 { self.bytes[at..].iter().take_while(|byte| **byte == b' ').count() } else { 0 }
        };
        let start = self.at + open + spaces(self.at + open);
        let mut end = self.word_end(start);
        while open == 2 && end > start && self.bytes.get(end) == Some(&b'.') {
            end = self.word_end(end + 1);
        }
        let closes_at = end + spaces(end);
        let is_placeholder = end > start && self.text[closes_at..].starts_with(close);
        if is_placeholder {
            self.at = closes_at + close.len();
        }
        is_placeholder
    }

    /// Passes a function body or an excluded region, up to its end or the next directive.
    fn skim(&mut self) {
        let (bytes, len, included) = (self.bytes, self.bytes.len(), !self.conditions.excluded);
        let mut at = self.at;
        while at < len {
            match bytes[at] {
                b'a'..=b'e' | b'g'..=b'r' | b't'..=b'z' | b' ' => at += 1,
                b'\n' => (at, self.line) = (at + 1, self.line + 1),
                b'{' if included => (at, self.depth) = (at + 1, self.depth + 1),
                b'}' if included => {
                    (at, self.depth) = (at + 1, self.depth - 1);
                    if self.depth == 0 {
                        break;
                    }
                }
                // Neither keyword can stand in a body, so one that is not closed ends here.
                b'f' if included && at + 2 < len && bytes[at + 1] == b'n' && self.is_keyword(at, "fn") => {
                    self.depth = 0;
                    break;
                }
                b's' if included && at + 2 < len && bytes[at + 2] == b'r' && self.is_keyword(at, "struct") => {
                    self.depth = 0;
                    break;
                }
                b'.' if included
                    && at + 1 < len
                    && !matches!(bytes[at + 1], b'a'..=b'o' | b'v'..=b'z' | b'0'..=b'9') =>
                {
                    self.at = at + 1;
                    self.note_read();
                    at = self.at;
                }
                b'#' | b'/' | b'\r' => {
                    self.at = at;
                    if bytes[at] == b'#' && self.conditional_directive() {
                        return;
                    } else if !self.skip_comment() {
                        self.step();
                    }
                    at = self.at;
                }
                _ => at += 1,
            }
        }
        self.at = at;
    }

    fn is_keyword(&self, at: usize, keyword: &str) -> bool {
        let starts_word = at == 0 || !matches!(self.bytes[at - 1], name_byte!() | b'.' | 0x80..);
        starts_word && &self.text[at..self.word_end(at)] == keyword
    }

    fn note_read(&mut self) {
        self.skip_blanks();
        let name = &self.text[self.at..self.word_end(self.at)];
        if (name.starts_with('_') || names::is_filler(name.as_bytes())) && !self.reads.contains(name) {
            self.reads.insert(name.into());
        }
    }
}

/// WGSL's blankspace beyond ASCII, and the byte-order mark.
fn is_blank(c: char) -> bool {
    matches!(c, '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}
