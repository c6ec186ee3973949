//! The lines that start with `#`: conditions, `#define`, imports, and those of other tools.

use super::conditions::{self, Branches, Defs, Truth};
use super::doubt::{self, Doubt};
use super::lexer::Lexer;
use super::{Dialect, Include, imports};

/// Where the lexer stands among `#if` and `#endif`.
#[derive(Default)]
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

/// What a file's directives say, whether or not their conditions hold.
#[derive(Default)]
pub(crate) struct Directives {
    /// It has an `#if` of some kind.
    pub has_conditions: bool,
    /// It has `#define_import_path`, or an `#import` other than of `<a.wgsl>`.
    pub has_naga_oil: bool,
    pub import_path: Option<String>,
    /// The names and values of the `#define` lines.
    pub defines: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    If,
    Defined,
    NotDefined,
}

impl Test {
    fn of(word: &str) -> Option<Self> {
        match word {
            "if" => Some(Self::If),
            "ifdef" => Some(Self::Defined),
            "ifndef" => Some(Self::NotDefined),
            _ => None,
        }
    }
}

impl Conditions {
    pub fn new(defs: Defs) -> Self {
        Self { defs, ..Self::default() }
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

    fn open(&mut self, branches: Branches, depth: usize) {
        self.open.push(Open { branches, outer_excluded: self.excluded, outer_doubt: self.doubt, depth });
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

impl Lexer<'_, '_> {
    /// At a `#`: acts on a directive that decides what the shader holds, if this is one.
    pub(super) fn conditional_directive(&mut self) -> bool {
        let before = self.cursor.clone();
        self.cursor.at += 1;
        let word = if self.cursor.peek(0) == b'/' { "" } else { self.cursor.next_word_on_line() };
        let else_test = if word == "elseif" { Some(Test::If) } else { word.strip_prefix("el").and_then(Test::of) };
        match (word, Test::of(word), else_test) {
            (_, Some(test), _) => {
                self.directives.has_conditions = true;
                self.conditions.open(Branches::default(), self.depth);
                let truth = self.test(test, before.at);
                self.conditions.enter_branch(truth);
            }
            (_, _, Some(_)) if self.dialect == Dialect::NagaOil => {
                let truth = self.not_naga_oil(before.at);
                self.alternative(truth);
            }
            (_, _, Some(test)) => {
                let truth = self.test(test, before.at);
                self.alternative(truth);
            }
            ("else", ..) => {
                let truth = self.after_else(before.at);
                self.alternative(truth);
            }
            ("endif", ..) => {
                if let Some(open) = self.conditions.open.pop() {
                    (self.conditions.excluded, self.conditions.doubt) = (open.outer_excluded, open.outer_doubt);
                }
                if self.dialect == Dialect::NagaOil && before.starts_line() {
                    self.cursor.rest_of_line();
                }
            }
            ("define" | "undef", ..) => self.define(word == "define"),
            ("define_import_path", ..) => {
                self.directives.has_naga_oil = true;
                self.directives.import_path = Some(self.cursor.import_path().into());
            }
            _ => {
                let is_import =
                    word == "import" && (!self.cursor.next_word_on_line().is_empty() || self.cursor.peek(0) == b'"');
                self.directives.has_naga_oil |= is_import;
                self.cursor = before;
                return false;
            }
        }
        true
    }

    fn define(&mut self, is_define: bool) {
        let (name, value) = (self.cursor.next_word_on_line(), self.cursor.rest_of_line());
        let doubt = self.conditions.doubt();
        let Conditions { excluded, defs, .. } = &mut self.conditions;
        match is_define {
            _ if *excluded => {}
            true if defs.is_hoisted(name) => {}
            true if doubt.is_none() => defs.define(name, &value),
            _ => defs.unsettle(name),
        }
        if is_define {
            self.directives.defines.push((name.into(), value));
        }
    }

    fn after_else(&mut self, start: usize) -> Truth {
        let after = self.cursor.clone();
        match Test::of(self.cursor.next_word_on_line()) {
            Some(test) if !self.is_code_on_the_line() => return self.test(test, start),
            _ => self.cursor = after,
        }
        // naga_oil drops the rest of the line.
        if self.dialect == Dialect::NagaOil && !self.cursor.rest_of_line().is_empty() {
            return self.not_naga_oil(start);
        }
        Truth::True
    }

    /// After `#else if`: whether that `if` is WGSL's own, as a brace on its line shows.
    fn is_code_on_the_line(&self) -> bool {
        let rest = self.cursor.bytes[self.cursor.at..].iter();
        rest.take_while(|byte| !matches!(byte, b'\n' | b'\r' | b'/' | b'#')).any(|byte| *byte == b'{')
    }

    fn alternative(&mut self, truth: Truth) {
        match self.conditions.open.last() {
            Some(open) if open.branches.is_undecided() && !self.conditions.excluded => self.depth = open.depth,
            Some(_) => {}
            None => {
                let mut branches = Branches::default();
                branches.next(Truth::Unknown(Doubt::Unopened));
                self.conditions.open(branches, self.depth);
            }
        }
        self.conditions.enter_branch(truth);
    }

    /// Evaluates the rest of the directive that starts at `start`.
    fn test(&mut self, test: Test, start: usize) -> Truth {
        let is_naga_oil = self.dialect == Dialect::NagaOil;
        let condition = if test == Test::If {
            let condition = self.cursor.rest_of_line();
            if is_naga_oil && !conditions::is_one_comparison(&condition) {
                return self.not_naga_oil(start);
            }
            condition
        } else {
            let name = self.cursor.next_word_on_line();
            // Some preprocessors allow `#ifdef A || B`, and they differ in what it means.
            let more = self.cursor.bytes[self.cursor.at..].iter().find(|byte| **byte != b' ');
            let rest = if is_naga_oil || matches!(more, Some(b'|' | b'&' | b',')) {
                self.cursor.rest_of_line()
            } else {
                String::new()
            };
            if is_naga_oil && !rest.is_empty() {
                return self.not_naga_oil(start);
            } else if !rest.is_empty() {
                return Truth::Unknown(Doubt::Unreadable(doubt::excerpt(&format!("{name} {rest}"))));
            }
            format!("{}defined({name})", if test == Test::Defined { "" } else { "!" })
        };
        conditions::evaluate(&condition, &self.conditions.defs, &mut self.conditions.names)
    }

    fn not_naga_oil(&mut self, start: usize) -> Truth {
        self.cursor.skip_line();
        Truth::Unknown(Doubt::NotNagaOil(doubt::excerpt(self.cursor.text[start..self.cursor.at].trim_end())))
    }

    /// At a `#`: passes a line such as `#import a::{b, c}`, which goes on while a brace is open.
    pub(super) fn other_directive(&mut self) -> bool {
        let mut line = self.cursor.clone();
        line.at += 1;
        let word = line.next_word_on_line();
        if !self.cursor.starts_line() || !(word == "import" || self.cursor.peek(1).is_ascii_lowercase()) {
            return false;
        }
        self.skip_directive();

        line.skip_blanks();
        let doubt = self.conditions.doubt().map(|doubt| self.conditions.doubts[doubt].clone());
        let rest = line.text.get(line.at..self.cursor.at).unwrap_or("");
        let between = |open, close| Some(rest.strip_prefix(open)?.split_once(close)?.0);
        match (word, between('<', '>'), between('"', '"')) {
            ("include" | "import", Some(path), _) | ("include", _, Some(path)) => {
                let defs = std::mem::take(&mut self.conditions.defs);
                self.conditions.defs = (self.include)(Include { path, line: line.line, defs, doubt });
                self.defs_after_includes.push(self.conditions.defs.clone());
            }
            ("import", ..) => self.imports.extend(imports::parse(&mut line, self.cursor.at, doubt.as_ref())),
            _ => {}
        }
        true
    }

    fn skip_directive(&mut self) {
        let (cursor, mut open) = (&mut self.cursor, 0usize);
        while !cursor.is_done() {
            match cursor.peek(0) {
                b'\n' | b'\r' if open == 0 => break,
                b'"' if cursor.skip_quoted() => continue,
                b'/' if cursor.skip_comment() => continue,
                b'{' => open += 1,
                b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            cursor.step();
        }
    }
}
