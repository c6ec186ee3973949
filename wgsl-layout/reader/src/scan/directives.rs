//! The lines that start with `#`: conditions, `#define`, and those of other tools.

use super::conditions::{self, Branches, Defs, Truth};
use super::doubt::Doubt;
use super::lexer::Lexer;

/// Where the lexer stands among `#if` and `#endif`.
pub(super) struct Conditions {
    pub defs: Defs,
    open: Vec<Open>,
    pub excluded: bool,
    /// The undecided `#if` that holds here, and the open blocks of templates, as indices into `doubts`.
    doubt: Option<usize>,
    templates: Vec<usize>,
    pub doubts: Vec<Doubt>,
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
        Self {
            defs,
            open: Vec::new(),
            excluded: false,
            doubt: None,
            templates: Vec::new(),
            doubts: Vec::new(),
            names: Vec::new(),
        }
    }

    /// What keeps the text here from being certain.
    pub fn doubt(&self) -> Option<usize> {
        if let [.., innermost] = self.templates[..] { Some(innermost) } else { self.doubt }
    }

    pub fn add_doubt(&mut self, doubt: Doubt) -> usize {
        self.doubts.push(doubt);
        self.doubts.len() - 1
    }

    pub fn open_template(&mut self, doubt: Doubt) {
        let doubt = self.add_doubt(doubt);
        self.templates.push(doubt);
    }

    /// Whether a block was open.
    pub fn close_template(&mut self) -> bool {
        self.templates.pop().is_some()
    }

    fn enter_branch(&mut self, truth: Truth) {
        let Some(open) = self.open.last_mut() else {
            return;
        };
        (self.excluded, self.doubt) = (open.outer_excluded, open.outer_doubt);
        match open.branches.next(truth) {
            Truth::True => {}
            Truth::False => self.excluded = true,
            Truth::Unknown(doubt) => self.doubt = Some(self.add_doubt(doubt)),
        }
    }
}

impl Lexer<'_> {
    /// At a `#`: acts on a directive that decides what the shader holds, if this is one.
    pub(super) fn conditional_directive(&mut self) -> bool {
        let start = self.cursor.at;
        self.cursor.at += 1;
        if self.cursor.peek(0) == b'/' {
            self.cursor.at = start;
            return false;
        }
        match self.cursor.next_word_on_line() {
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
                let after = self.cursor.at;
                match self.cursor.next_word_on_line() {
                    test @ ("if" | "ifdef" | "ifndef") if !self.is_code_on_the_line() => self.alternative(test),
                    _ => {
                        self.cursor.at = after;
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
                let (name, value) = (self.cursor.next_word_on_line(), self.cursor.rest_of_line());
                let doubt = self.conditions.doubt();
                let Conditions { excluded, defs, .. } = &mut self.conditions;
                match action {
                    _ if *excluded => {}
                    "define" if doubt.is_none() => defs.define(name, &value),
                    _ => defs.unsettle(name),
                }
            }
            _ => {
                self.cursor.at = start;
                return false;
            }
        }
        true
    }

    /// After `#else if`: whether that `if` is WGSL's own, as a brace on its line shows.
    fn is_code_on_the_line(&self) -> bool {
        self.cursor.bytes[self.cursor.at..]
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
                branches.next(Truth::Unknown(Doubt::Unopened));
                open.push(Open { branches, outer_excluded: *excluded, outer_doubt: *doubt, depth: self.depth });
            }
        }
        self.conditions.enter_branch(truth);
    }

    fn test(&mut self, test: &str) -> Truth {
        let condition = match test {
            "if" => self.cursor.rest_of_line(),
            "ifdef" | "ifndef" => {
                let name = self.cursor.next_word_on_line();
                // Some preprocessors allow `#ifdef A || B`, and they differ in what it means.
                let more = self.cursor.bytes[self.cursor.at..].iter().find(|byte| **byte != b' ');
                let rest = if matches!(more, Some(b'|' | b'&' | b',')) {
                    self.cursor.rest_of_line() + " ?"
                } else {
                    String::new()
                };
                format!("{}defined({name}){rest}", if test == "ifdef" { "" } else { "!" })
            }
            _ => return Truth::True,
        };
        conditions::evaluate(&condition, &self.conditions.defs, &mut self.conditions.names)
    }

    /// At a `#`: passes a line such as `#import a::{b, c}`, which goes on while a brace is open.
    pub(super) fn other_directive(&mut self) -> bool {
        if !self.cursor.starts_line() || !self.cursor.peek(1).is_ascii_lowercase() {
            return false;
        }
        let mut open = 0usize;
        while self.cursor.at < self.cursor.bytes.len() {
            match self.cursor.peek(0) {
                b'\n' | b'\r' if open == 0 => break,
                b'"' if self.cursor.skip_quoted() => continue,
                b'/' if self.cursor.skip_comment() => continue,
                b'{' => open += 1,
                b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            self.cursor.step();
        }
        true
    }
}
