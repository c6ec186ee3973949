//! The lines that start with `#`: conditions, `#define`, and those of other tools.

use super::conditions::{self, Branches, Defs, Truth};
use super::lexer::Lexer;

/// Where the lexer stands among `#if` and `#endif`.
pub(super) struct Conditions {
    pub defs: Defs,
    open: Vec<Open>,
    pub excluded: bool,
    /// The undecided condition that holds here, as an index into `doubts`.
    pub doubt: Option<usize>,
    pub doubts: Vec<String>,
    pub names: Vec<String>,
}

struct Open {
    branches: Branches,
    outer_excluded: bool,
    outer_doubt: Option<usize>,
    /// The lexer's brace depth at the `#if`, from which each undecided branch starts again.
    depth: usize,
}

impl Conditions {
    pub fn new(defs: Defs) -> Self {
        Self { defs, open: Vec::new(), excluded: false, doubt: None, doubts: Vec::new(), names: Vec::new() }
    }

    fn enter_branch(&mut self, truth: Truth) {
        let Some(open) = self.open.last_mut() else {
            return;
        };
        (self.excluded, self.doubt) = (open.outer_excluded, open.outer_doubt);
        match open.branches.next(truth) {
            Truth::True => {}
            Truth::False => self.excluded = true,
            Truth::Unknown(condition) => {
                self.doubt = Some(self.doubts.len());
                self.doubts.push(condition);
            }
        }
    }
}

impl<'t> Lexer<'t> {
    /// Passes spaces and then a word, which may be empty.
    fn directive_word(&mut self) -> &'t str {
        while matches!(self.peek(0), b' ' | b'\t') || (self.peek(0) == b'/' && self.peek(1) == b'*') {
            if !self.skip_comment() {
                self.at += 1;
            }
        }
        let start = self.at;
        self.at = self.word_end(start);
        &self.text[start..self.at]
    }

    /// Passes the rest of the line, and returns it without comments.
    fn rest_of_line(&mut self) -> String {
        let mut rest = Vec::new();
        while self.at < self.bytes.len() && !matches!(self.peek(0), b'\n' | b'\r') {
            if self.skip_comment() {
                rest.push(b' ');
            } else {
                rest.push(self.peek(0));
                self.at += 1;
            }
        }
        String::from_utf8_lossy(&rest).trim().into()
    }

    /// At a `#`: acts on a directive that decides what the shader holds, if this is one.
    pub(super) fn conditional_directive(&mut self) -> bool {
        let start = self.at;
        self.at += 1;
        if self.peek(0) == b'/' {
            self.at = start;
            return false;
        }
        match self.directive_word() {
            test @ ("if" | "ifdef" | "ifndef") => {
                let Conditions { excluded, doubt, .. } = self.conditions;
                let open = Open {
                    branches: Branches::default(),
                    outer_excluded: excluded,
                    outer_doubt: doubt,
                    depth: self.depth,
                };
                self.conditions.open.push(open);
                let truth = self.test(test);
                self.conditions.enter_branch(truth);
            }
            "elif" | "elseif" => self.alternative("if"),
            "elifdef" => self.alternative("ifdef"),
            "elifndef" => self.alternative("ifndef"),
            "else" => {
                let after = self.at;
                match self.directive_word() {
                    test @ ("if" | "ifdef" | "ifndef") if !self.is_code_on_the_line() => self.alternative(test),
                    _ => {
                        self.at = after;
                        self.alternative("");
                    }
                }
            }
            "endif" => {
                if let Some(open) = self.conditions.open.pop() {
                    (self.conditions.excluded, self.conditions.doubt) = (open.outer_excluded, open.outer_doubt);
                }
            }
            action @ ("define" | "undef") => {
                let (name, value) = (self.directive_word(), self.rest_of_line());
                let Conditions { excluded, doubt, defs, .. } = &mut self.conditions;
                match action {
                    _ if *excluded => {}
                    "define" if doubt.is_none() => defs.define(name, &value),
                    _ => defs.unsettle(name),
                }
            }
            _ => {
                self.at = start;
                return false;
            }
        }
        true
    }

    /// After `#else if`: whether that `if` is WGSL's own, as a brace on its line shows.
    fn is_code_on_the_line(&self) -> bool {
        self.bytes[self.at..]
            .iter()
            .take_while(|byte| !matches!(byte, b'\n' | b'\r' | b'/' | b'#'))
            .any(|byte| *byte == b'{')
    }

    fn alternative(&mut self, test: &str) {
        let truth = self.test(test);
        let Conditions { open, doubt, excluded, .. } = &mut self.conditions;
        match open.last() {
            Some(open) if open.branches.is_undecided() && !*excluded => self.depth = open.depth,
            Some(_) => {}
            None => {
                let mut branches = Branches::default();
                branches.next(Truth::Unknown("an `#if` that is not in this file".into()));
                open.push(Open { branches, outer_excluded: *excluded, outer_doubt: *doubt, depth: self.depth });
            }
        }
        self.conditions.enter_branch(truth);
    }

    fn test(&mut self, test: &str) -> Truth {
        let condition = match test {
            "if" => self.rest_of_line(),
            "ifdef" | "ifndef" => {
                let name = self.directive_word();
                // Some preprocessors allow `#ifdef A || B`, and they differ in what it means.
                let more = self.bytes[self.at..].iter().find(|byte| **byte != b' ');
                let rest =
                    if matches!(more, Some(b'|' | b'&' | b',')) { self.rest_of_line() + " ?" } else { String::new() };
                format!("{}defined({name}){rest}", if test == "ifdef" { "" } else { "!" })
            }
            _ => return Truth::True,
        };
        conditions::evaluate(&condition, &self.conditions.defs, &mut self.conditions.names)
    }

    /// At a `#`: passes a line such as `#import a::{b, c}`, which goes on while a brace is open.
    pub(super) fn other_directive(&mut self) -> bool {
        let before = self.text[..self.at].trim_end_matches([' ', '\t', '\u{FEFF}']);
        if !(before.is_empty() || before.ends_with(['\n', '\r'])) || !self.peek(1).is_ascii_lowercase() {
            return false;
        }
        let mut open = 0usize;
        while self.at < self.bytes.len() {
            match self.peek(0) {
                b'\n' | b'\r' if open == 0 => break,
                b'"' => {
                    self.at += 1;
                    while !matches!(self.peek(0), b'"' | b'\n' | b'\r' | 0) {
                        self.at += 1;
                    }
                    self.at += usize::from(self.peek(0) == b'"');
                    continue;
                }
                b'/' if self.skip_comment() => continue,
                b'{' => open += 1,
                b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            self.step();
        }
        true
    }
}
