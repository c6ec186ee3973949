//! Tokens to top-level declarations. What is not a declaration is passed over.

use std::ops::Range;
use std::sync::OnceLock;

use super::conditions::{self, Branches, Truth};
use super::cursor::Cursor;
use super::{Doubt, File, Kind, imports};
use crate::snippet::Snippet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Struct,
    Alias,
    Const,
    Override,
    Var,
    Fn,
}

impl Keyword {
    fn of(word: &str) -> Option<Self> {
        Some(match word.as_bytes() {
            b"struct" => Self::Struct,
            b"alias" => Self::Alias,
            b"const" => Self::Const,
            b"override" => Self::Override,
            b"var" => Self::Var,
            b"fn" => Self::Fn,
            _ => return None,
        })
    }
}

/// All positions are indices of tokens.
pub(crate) struct Declaration {
    pub keyword: Keyword,
    pub attributes: Vec<Attribute>,
    /// From the keyword to the closing `}` or `;`, or to the body.
    pub tokens: Range<usize>,
    /// It has that closing token.
    pub closed: bool,
    pub name: usize,
    /// The undecided condition that all or part of it lies under.
    pub doubt: Option<Doubt>,
    /// An earlier declaration of the same name.
    pub namesake: Option<usize>,
    pub snippet: OnceLock<Snippet>,
}

#[derive(Clone)]
pub(crate) struct Attribute {
    pub name: usize,
    /// What lies between its parentheses.
    pub arguments: Range<usize>,
    /// The token after it.
    pub end: usize,
}

impl File {
    /// The attribute that starts at this token, if one does.
    pub(crate) fn attribute_at(&self, at: usize, limit: usize) -> Option<Attribute> {
        if at + 1 >= limit || !self.is(at, b'@') || !self.is_word(at + 1) || Keyword::of(self.word(at + 1)).is_some() {
            return None;
        }
        let (name, mut end, mut open) = (at + 1, at + 2, 0usize);
        if end == limit || !self.is(end, b'(') {
            return Some(Attribute { name, arguments: end..end, end });
        }
        while end < limit {
            match self.tokens[end].kind {
                Kind::Punctuation(b'(') => open += 1,
                Kind::Punctuation(b')') if open == 1 => {
                    return Some(Attribute { name, arguments: at + 3..end, end: end + 1 });
                }
                Kind::Punctuation(b')') => open -= 1,
                Kind::Punctuation(b'@' | b';' | b'{' | b'}') | Kind::Body => break,
                _ => {}
            }
            end += 1;
        }
        None
    }

    /// Whether WESL's `@if`, `@elif` or `@else` among these attributes lets the thing stand.
    /// `branches` are those of the things before it.
    pub(crate) fn presence(&self, attributes: &[Attribute], branches: &mut Branches, names: &mut Vec<String>) -> Truth {
        for attribute in attributes {
            let mut condition = || self.flags(attribute.arguments.clone(), names);
            match self.word(attribute.name) {
                "if" => {
                    *branches = Branches::default();
                    return branches.next(condition());
                }
                "elif" => return branches.next(condition()),
                "else" => return branches.next(Truth::True),
                _ => {}
            }
        }
        Truth::True
    }

    fn flags(&self, condition: Range<usize>, names: &mut Vec<String>) -> Truth {
        let asked = names.len();
        let truth = conditions::evaluate(&self.spell(condition), &self.defs, names);
        match names[asked..].iter().find(|name| self.defs.is_number(name)) {
            Some(name) => Truth::Unknown(Doubt::NumberAsFlag(name.clone())),
            None => truth,
        }
    }

    /// Takes WESL's `import` statement at `start`, and returns the token after it.
    fn take_import(&mut self, start: usize, presence: Truth) -> usize {
        let is_part = |at: &usize| match self.kind(*at) {
            Kind::Word => {
                self.is_path_separator(at + 1)
                    || self.is(at - 1, b':')
                    || !matches!(self.word(*at), "import") && Keyword::of(self.word(*at)).is_none()
            }
            kind => matches!(kind, Kind::Punctuation(b':' | b'{' | b'}' | b',' | b'*')),
        };
        let end = start + 1 + (start + 1..self.tokens.len()).take_while(is_part).count();
        let doubt = match presence {
            Truth::False => return end,
            Truth::True => self.doubt_within(start, end),
            Truth::Unknown(doubt) => Some(doubt),
        };
        let mut cursor = Cursor::new(&self.text);
        (cursor.at, cursor.line) = (self.tokens[start].end, self.tokens[start].line);
        self.imports.extend(imports::parse(&mut cursor, self.tokens[end - 1].end, doubt.as_ref()));
        end
    }

    pub(crate) fn attribute<'d>(&self, declaration: &'d Declaration, name: &str) -> Option<&'d Attribute> {
        declaration.attributes.iter().find(|attribute| self.word(attribute.name) == name)
    }

    /// The end of the declaration that starts at `start`, and whether it is closed. One that is not
    /// ends at the next keyword, so that a mistake in it does not hide what follows.
    fn end_of(&self, keyword: Keyword, start: usize) -> (usize, bool) {
        let (mut at, len) = (start + 1, self.tokens.len());
        while at < len {
            let token = &self.tokens[at];
            match (token.kind, keyword) {
                (Kind::Punctuation(b'}'), Keyword::Struct) | (Kind::Body, Keyword::Fn) => {
                    return (at + 1, true);
                }
                (Kind::Punctuation(b';'), Keyword::Struct) => {}
                (Kind::Punctuation(b';'), _) => return (at + 1, true),
                (
                    Kind::Punctuation(b'@' | b'}'),
                    Keyword::Alias | Keyword::Const | Keyword::Override | Keyword::Var,
                ) => break,
                (Kind::Word, _)
                    if token.end - token.start <= 8
                        && !self.is(at + 1, b':')
                        && Keyword::of(self.word(at)).is_some() =>
                {
                    break;
                }
                _ => {}
            }
            at += 1;
        }
        (at, false)
    }

    fn name_of(&self, keyword: Keyword, tokens: Range<usize>) -> Option<usize> {
        let mut name = tokens.start + 1;
        if keyword == Keyword::Var && self.is(name, b'<') {
            name = (name..tokens.end).find(|at| self.is(*at, b'>'))? + 1;
        }
        (name < tokens.end && self.is_word(name)).then_some(name)
    }

    pub(crate) fn doubt_within(&self, mut at: usize, end: usize) -> Option<Doubt> {
        while at < end && !self.doubts.is_empty() {
            if let Some(doubt) = self.tokens[at].doubt {
                return Some(self.doubts[doubt].clone());
            }
            at += 1;
        }
        None
    }
}

/// The file, or a WESL block such as `@if(A) { .. }`.
struct Block {
    presence: Truth,
    branches: Branches,
    /// A condition in no syntax that we know, such as `#[cfg(a)]` or `if (a)`, on the next thing.
    stray: Option<Doubt>,
}

impl Block {
    fn new(presence: Truth) -> Self {
        Self { presence, branches: Branches::default(), stray: None }
    }

    fn presence_of(&mut self, file: &File, attributes: &[Attribute], names: &mut Vec<String>) -> Truth {
        let stray = self.stray.take().map(Truth::Unknown);
        match (stray.unwrap_or_else(|| file.presence(attributes, &mut self.branches, names)), &self.presence) {
            (own, Truth::True) | (own @ Truth::False, _) => own,
            (_, outer) => outer.clone(),
        }
    }
}

pub(super) fn find(file: &mut File) {
    let mut block = Block::new(Truth::True);
    let (mut outer_blocks, mut attributes, mut names) = (Vec::new(), Vec::<Attribute>::new(), Vec::new());
    let (mut at, len) = (0, file.tokens.len());
    while at < len {
        if let Some(attribute) = file.attribute_at(at, len) {
            at = attribute.end;
            attributes.push(attribute);
            continue;
        }
        let start = at;
        at += 1;
        match file.tokens[start].kind {
            Kind::Punctuation(b'{') => {
                let presence = block.presence_of(file, &attributes, &mut names);
                outer_blocks.push(std::mem::replace(&mut block, Block::new(presence)));
            }
            Kind::Punctuation(b'}') => block = outer_blocks.pop().unwrap_or(block),
            Kind::Punctuation(b';') => drop(block.presence_of(file, &attributes, &mut names)),
            Kind::Word if file.word(start) == "uniform_buffer_standard_layout" => {
                let presence = block.presence_of(file, &attributes, &mut names);
                file.standard_layout |= presence == Truth::True && file.tokens[start].doubt.is_none();
            }
            Kind::Word if file.word(start) == "import" => {
                let presence = block.presence_of(file, &attributes, &mut names);
                at = file.take_import(start, presence);
                file.has_wesl_imports = true;
            }
            Kind::Word => {
                // Attributes outlast other words, such as WESL's `public`.
                let Some(keyword) = Keyword::of(file.word(start)) else {
                    if let word @ ("if" | "else" | "cfg") = file.word(start) {
                        block.stray = Some(Doubt::Template(word.into()));
                    }
                    continue;
                };
                let closed;
                (at, closed) = file.end_of(keyword, start);
                let doubt = match block.presence_of(file, &attributes, &mut names) {
                    Truth::True => Some(file.doubt_within(attributes.first().map_or(start, |first| first.name), at)),
                    Truth::Unknown(condition) => Some(Some(condition)),
                    Truth::False => None,
                };
                if let (Some(doubt), Some(name)) = (doubt, file.name_of(keyword, start..at)) {
                    let namesake = file.index.insert(file.word(name).into(), file.declarations.len());
                    let (attributes, snippet) = (std::mem::take(&mut attributes), OnceLock::new());
                    file.declarations.push(Declaration {
                        keyword,
                        attributes,
                        tokens: start..at,
                        closed,
                        name,
                        doubt,
                        namesake,
                        snippet,
                    });
                }
            }
            _ => continue,
        }
        attributes.clear();
    }
    file.condition_names.append(&mut names);
}
