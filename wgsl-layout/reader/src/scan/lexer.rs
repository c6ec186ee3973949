//! Text to tokens, with comments, directives and excluded regions left out.
//!
//! Most of a shader is function bodies, of which a check needs next to nothing, so they are skimmed
//! byte by byte and become one token each.

use std::collections::BTreeSet;

use super::cursor::Cursor;
use super::directives::{Conditions, Directives};
use super::doubt::{self, Doubt};
use super::templates::Tag;
use super::{Defs, Dialect, Import, Includer, Reading};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Word,
    Number,
    /// Text in quotes, as naga_oil names a file.
    Quoted,
    Punctuation(u8),
    /// `#{NAME}`, `#NAME`, `{{NAME}}`, `${NAME}` or `$NAME`.
    Placeholder,
    /// A line such as `#import ..`, or a template's tag, which is not ours to interpret.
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

pub(super) struct Lexer<'t, 'i> {
    pub cursor: Cursor<'t>,
    pub dialect: Dialect,
    pub include: Includer<'i>,
    pub defs_after_includes: Vec<Defs>,
    pub directives: Directives,
    pub imports: Vec<Import>,
    /// The paths in function bodies, and whether there is one outside them.
    pub paths: BTreeSet<String>,
    pub has_outer_path: bool,
    bodies: Bodies,
    /// Open braces in the function body that is being skimmed.
    pub depth: usize,
    /// Whether a function's header has begun, so that the next `{` starts its body.
    in_header: bool,
    pub conditions: Conditions,
    pub tokens: Vec<Token>,
    /// The positions of the dots in function bodies that a member may follow.
    pub dots: Vec<usize>,
    /// The tokens before this one are already in doubt for a tag that closes nothing.
    doubted: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bodies {
    Skimmed,
    /// As ordinary tokens.
    Lexed,
}

pub(super) fn lex<'t, 'i>(text: &'t str, reading: &Reading, bodies: Bodies, include: Includer<'i>) -> Lexer<'t, 'i> {
    let mut lexer = Lexer {
        cursor: Cursor::new(text),
        dialect: reading.dialect,
        include,
        defs_after_includes: Vec::new(),
        directives: Directives::default(),
        imports: Vec::new(),
        paths: BTreeSet::new(),
        has_outer_path: false,
        bodies,
        depth: 0,
        in_header: false,
        conditions: Conditions::new(reading.defs.clone()),
        tokens: Vec::new(),
        dots: Vec::new(),
        doubted: 0,
    };
    while lexer.cursor.at < text.len() {
        if lexer.depth > 0 || lexer.conditions.excluded {
            lexer.skim();
        } else {
            lexer.token();
        }
    }
    lexer
}

impl Lexer<'_, '_> {
    fn token(&mut self) {
        self.cursor.skip_blanks();
        let Cursor { at: start, line, bytes, .. } = self.cursor;
        if start == bytes.len() {
            return;
        }
        let kind = match bytes[start] {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.word(),
            b'0'..=b'9' => {
                self.cursor.word();
                Kind::Number
            }
            b'#' if self.conditional_directive() => return,
            b'#' | b'$' | b'%' | b'!' | b'{' | b'<' | b'[' if self.template_tag() => Kind::Directive,
            b'#' if self.other_directive() => Kind::Directive,
            b'#' | b'$' | b'{' if self.cursor.skip_placeholder() => Kind::Placeholder,
            b'"' if self.quoted_module() => Kind::Quoted,
            byte => self.punctuation(byte),
        };
        self.tokens.push(Token { kind, start, end: self.cursor.at, line, doubt: self.conditions.doubt() });
    }

    fn word(&mut self) -> Kind {
        let start = self.cursor.at;
        self.cursor.at = self.cursor.word_end(start);
        match self.cursor.bytes[start..self.cursor.at] {
            [] => {
                self.cursor.skip_char();
                return Kind::Other;
            }
            [b'f', b'n'] => self.in_header = self.bodies == Bodies::Skimmed,
            [b's', b't', b'r', b'u', b'c', b't'] => self.in_header = false,
            _ => {}
        }
        Kind::Word
    }

    fn punctuation(&mut self, byte: u8) -> Kind {
        self.cursor.at += 1;
        match byte {
            b';' => self.in_header = false,
            b':' => self.has_outer_path |= self.cursor.peek(0) == b':',
            b'{' if self.in_header => {
                (self.in_header, self.depth) = (false, 1);
                return Kind::Body;
            }
            _ => {}
        }
        Kind::Punctuation(byte)
    }

    /// Passes the `"a.wgsl"` of `"a.wgsl"::Item`, if that starts here.
    fn quoted_module(&mut self) -> bool {
        let mut after = self.cursor.clone();
        let is_module = after.skip_quoted() && after.text[after.at..].starts_with("::");
        if is_module {
            self.cursor = after;
        }
        is_module
    }

    /// Passes the template's tag that starts here, if one does.
    fn template_tag(&mut self) -> bool {
        let before = self.cursor.clone();
        let Some(tag) = self.cursor.template_tag() else {
            return false;
        };
        let doubt = Doubt::Template(doubt::excerpt(&before.text[before.at..self.cursor.at]));
        match tag {
            Tag::Opens => self.conditions.open_template(doubt),
            Tag::Closes if self.conditions.close_template() => {}
            // With no block open, `{{ end }}` is a placeholder.
            Tag::Closes if before.clone().skip_placeholder() => {
                self.cursor = before;
                return false;
            }
            // The block began with a tag that we do not know, anywhere above.
            Tag::Closes => {
                let doubt = self.conditions.add_doubt(doubt);
                self.tokens[self.doubted..].iter_mut().for_each(|token| token.doubt = Some(doubt));
                self.doubted = self.tokens.len();
            }
            Tag::Other => {}
        }
        true
    }

    /// Passes a function body or an excluded region, up to its end or the next directive.
    fn skim(&mut self) {
        let (bytes, included) = (self.cursor.bytes, !self.conditions.excluded);
        let (mut at, len) = (self.cursor.at, bytes.len());
        while at < len {
            let byte = bytes[at];
            // Neither keyword can stand in a body, so one that is not closed ends here.
            let ends_body = match byte {
                b'f' => at + 1 < len && bytes[at + 1] == b'n' && self.is_keyword(at, "fn"),
                b's' => at + 2 < len && bytes[at + 2] == b'r' && self.is_keyword(at, "struct"),
                b'\n' | b'\r' | b'{' | b'}' | b'.' | b':' | b'#' | b'/' | b'$' | b'%' | b'!' | b'<' => false,
                _ => {
                    at += 1;
                    continue;
                }
            };
            let next = if at + 1 < len { bytes[at + 1] } else { 0 };
            self.cursor.at = at;
            match (byte, next) {
                _ if ends_body && included => return self.depth = 0,
                (b'#', _) if self.conditional_directive() => return,
                (b'/', b'/' | b'*') if self.cursor.skip_comment() => {}
                (b'\n', _) => (self.cursor.at, self.cursor.line) = (at + 1, self.cursor.line + 1),
                (b'\r', _) => self.cursor.step(),
                (b'#' | b'$' | b'%' | b'!', _) | (b'{' | b'<', b'{' | b'%' | b'#' | b'?') if self.template_tag() => {}
                (b'{', _) if included => (self.cursor.at, self.depth) = (at + 1, self.depth + 1),
                (b'}', _) if included => {
                    (self.cursor.at, self.depth) = (at + 1, self.depth - 1);
                    if self.depth == 0 {
                        return;
                    }
                }
                (b':', b':') if included => {
                    let path = self.cursor.path_around();
                    self.paths.insert(self.cursor.text[path].into());
                }
                (b'.', b'0'..=b'9') => self.cursor.at += 1,
                (b'.', _) if included => {
                    self.dots.push(at);
                    self.cursor.at += 1;
                }
                _ => self.cursor.at += 1,
            }
            at = self.cursor.at;
        }
        self.cursor.at = at;
    }

    fn is_keyword(&self, at: usize, keyword: &str) -> bool {
        let Cursor { text, bytes, .. } = self.cursor;
        let in_word = at > 0 && matches!(bytes[at - 1], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | 0x80..);
        !in_word && &text[at..self.cursor.word_end(at)] == keyword
    }
}
