//! Plain WGSL for a function, a variable or an `override`, with the module's names that it mentions.
//!
//! Only what a function uses is asked of it, so its text is simplified in two ways. Attributes go,
//! which makes an entry point an ordinary function. And each `else` goes, because naga recurses
//! once for every link of an `else if` chain.

use std::collections::HashMap;
use std::ops::Range;

use crate::module::Item;
use crate::scan::{Attribute, Branches, Doubt, Fast, File, Keyword, Kind, Truth};
use crate::snippet::{Reference, Snippet, member_end};
use crate::{Error, limits};

pub(super) struct Code<'m> {
    /// The scan that the snippets' tokens are in.
    pub file: &'m File,
    pub whole: Snippet,
    /// A function with nothing in its body.
    pub stub: Option<Snippet>,
    /// Why it is not known which statements the body has. `whole` then has all that it may have.
    pub doubt: Option<Error>,
    /// If so, the names that may be the module's although a local has them too.
    pub maybe_local: Vec<Reference>,
}

impl<'m> Code<'m> {
    pub fn of(item: Item<'m>) -> Result<Self, Error> {
        let (file, declaration) = (item.decided()?.file, item.declaration);
        if let Some(problem) = (!declaration.closed).then(|| item.snippet().problem.clone()).flatten() {
            return Err(problem);
        }
        let whole = match item.keyword() {
            Keyword::Fn => return Body::read(item),
            Keyword::Var => variable(item),
            _ => {
                let mut snippet = Snippet::default();
                snippet.push_name(file, declaration.tokens.start, declaration.name);
                snippet.push(file, declaration.name + 1..declaration.tokens.end);
                snippet
            }
        };
        Ok(Self { file, whole, stub: None, doubt: None, maybe_local: Vec::new() })
    }
}

fn variable(Item { file, declaration, .. }: Item) -> Snippet {
    let (mut snippet, Range { start, end }) = (Snippet::default(), declaration.tokens.clone());
    for attribute in ["group", "binding"].into_iter().filter_map(|name| file.attribute(declaration, name)) {
        snippet.push(file, attribute.name - 1..attribute.end);
    }
    // naga no longer reads `push_constant`, nor an array in one. Neither is in a group.
    if file.is(start + 1, b'<') && matches!(file.word(start + 2), "push_constant" | "immediate") {
        snippet.text.push_str("var<private> ");
    } else {
        snippet.text.push(' ');
        snippet.push(file, start..declaration.name);
    }
    snippet.push_name(file, declaration.name, declaration.name);
    snippet.push(file, declaration.name + 1..end);
    snippet
}

/// A function, while it is being read.
struct Body<'m> {
    file: &'m File,
    end: usize,
    snippet: Snippet,
    doubt: Option<Doubt>,
    references: Vec<Reference>,
    /// The references that a local name seems to hide.
    hidden: Vec<Reference>,
    /// For each local name, its declarations that are in scope. For a `const`, that is the number
    /// of its tokens when written out in full.
    locals: HashMap<&'m str, Vec<Option<usize>>, Fast>,
    blocks: Vec<Block<'m>>,
}

#[derive(Default)]
struct Block<'m> {
    kind: BlockKind,
    names: Vec<&'m str>,
    branches: Branches,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum BlockKind {
    #[default]
    Braces,
    /// `@if(..) { .. }`, whose statements WESL moves into the block around it.
    Flattened,
    /// What a `for` declares. It ends with the loop's body.
    For,
}

impl<'m> Body<'m> {
    fn read(item: Item<'m>) -> Result<Code<'m>, Error> {
        let (file, tokens) = item.file.with_bodies(item.declaration.tokens.clone());
        let open = tokens.start + item.declaration.tokens.len() - 1;
        let mut body = Self {
            file,
            end: tokens.end,
            snippet: Snippet::default(),
            doubt: None,
            references: Vec::new(),
            hidden: Vec::new(),
            locals: HashMap::default(),
            blocks: vec![Block::default()],
        };
        let mut stub = Snippet::default();
        header(file, tokens.start..open, &mut stub)?;
        stub.text.push_str("{}");
        for parameter in header(file, tokens.start..open, &mut body.snippet)? {
            body.declare(file.word(parameter), None);
        }
        body.references = std::mem::take(&mut body.snippet.references);
        body.statements(open)?;

        let doubt = body.doubt.take().map(|doubt| file.undecided(tokens.start + 1, &doubt));
        let mut whole = body.snippet;
        // Under a condition, a local may be missing, or a block may be opened twice.
        let (references, maybe_local) = (body.references, if doubt.is_some() { body.hidden } else { Vec::new() });
        whole.references = references;
        Ok(Code { file, whole, stub: Some(stub), doubt, maybe_local })
    }

    fn statements(&mut self, mut at: usize) -> Result<(), Error> {
        let file = self.file;
        while at < self.end {
            let (attributes, start) = attributes_at(file, at, self.end);
            let is_conditional = attributes.iter().any(|it| matches!(file.word(it.name), "if" | "elif" | "else"));
            let presence = match self.blocks.last_mut() {
                Some(block) if is_conditional => file.presence(&attributes, &mut block.branches, &mut Vec::new()),
                _ => Truth::True,
            };
            let next = match presence {
                _ if start == self.end => self.end,
                Truth::False => statement_end(file, start, self.end),
                Truth::True => self.piece(start, is_conditional)?,
                Truth::Unknown(doubt) => {
                    self.doubt.get_or_insert(doubt);
                    self.piece(start, is_conditional)?
                }
            };
            if self.doubt.is_none() {
                self.doubt = file.doubt_within(at, next);
            }
            at = next;
        }
        Ok(())
    }

    /// Writes a brace, or what lies before the next brace or `;`. Returns where that ends.
    fn piece(&mut self, start: usize, is_conditional: bool) -> Result<usize, Error> {
        let file = self.file;
        match file.kind(start) {
            Kind::Punctuation(b'{') if is_conditional => self.open(BlockKind::Flattened, start)?,
            Kind::Punctuation(b'{') => {
                self.snippet.push_plain(file, start..start + 1);
                self.open(BlockKind::Braces, start)?;
            }
            Kind::Punctuation(b'}') => {
                if self.close() != Some(BlockKind::Flattened) {
                    self.snippet.push_plain(file, start..start + 1);
                }
                if self.blocks.last().is_some_and(|block| block.kind == BlockKind::For) {
                    self.close();
                }
            }
            Kind::Word if file.word(start) == "else" => {}
            Kind::Word if file.word(start) == "for" && file.is(start + 1, b'(') => {
                self.open(BlockKind::For, start)?;
                self.snippet.push_plain(file, start..start + 2);
                return Ok(start + 2);
            }
            _ => return self.simple(start),
        }
        Ok(start + 1)
    }

    fn simple(&mut self, start: usize) -> Result<usize, Error> {
        let (file, mut end) = (self.file, start + 1);
        while end < self.end
            && !file.is(end - 1, b';')
            && !matches!(file.kind(end), Kind::Punctuation(b'{' | b'}' | b'@'))
        {
            end += 1;
        }
        let keyword = file.word(start);
        let name = match keyword {
            "var" if file.is(start + 1, b'<') => (start..end).find(|at| file.is(*at, b'>')).map(|close| close + 1),
            "let" | "var" | "const" => Some(start + 1),
            _ => None,
        };
        let name = name.filter(|name| *name < end);
        self.snippet.text.push(' ');
        let rest = name.map_or(start, |name| name + 1);
        self.snippet.push_plain(file, start..rest);
        // The `:` after a `case` may be left out, and would make the name before it look like a member's.
        self.snippet.push(file, rest..end - usize::from(end > rest && file.is(end - 1, b':')));

        let mut weight = end - start;
        for reference in std::mem::take(&mut self.snippet.references) {
            match self.locals.get(self.snippet.name(&reference)).and_then(|declarations| declarations.last()) {
                Some(constant) => {
                    weight += constant.unwrap_or(0);
                    self.hidden.push(reference);
                }
                None => self.references.push(reference),
            }
        }
        if keyword == "const" && weight > limits::CONSTANT_TOKENS {
            let cause = format!("a constant expands to more than the limit of {} tokens", limits::CONSTANT_TOKENS);
            return Err(file.error_at(start, cause).note("Declare its parts with `let`."));
        } else if let Some(name) = name {
            self.declare(file.word(name), (keyword == "const").then_some(weight));
        }
        Ok(end)
    }

    fn declare(&mut self, name: &'m str, constant: Option<usize>) {
        if let Some(block) = self.blocks.iter_mut().rfind(|block| block.kind != BlockKind::Flattened) {
            block.names.push(name);
            self.locals.entry(name).or_default().push(constant);
        }
    }

    fn open(&mut self, kind: BlockKind, token: usize) -> Result<(), Error> {
        if self.blocks.len() > limits::BLOCKS {
            let cause = format!("blocks are nested deeper than the limit of {}", limits::BLOCKS);
            return Err(self.file.error_at(token, cause).note("Move the inner ones into a function."));
        }
        self.blocks.push(Block { kind, ..Block::default() });
        Ok(())
    }

    fn close(&mut self) -> Option<BlockKind> {
        let block = self.blocks.pop()?;
        for name in block.names {
            self.locals.get_mut(name).and_then(Vec::pop);
        }
        Some(block.kind)
    }
}

/// Writes what lies between `fn` and the body, and returns the parameters' names.
fn header(file: &File, tokens: Range<usize>, snippet: &mut Snippet) -> Result<Vec<usize>, Error> {
    let (name, mut depth) = (tokens.start + 1, 0);
    let close = (name + 1..tokens.end).find(|at| {
        depth += i32::from(file.is(*at, b'(')) - i32::from(file.is(*at, b')'));
        depth <= 0
    });
    let Some(close) = close.filter(|close| file.is(*close, b')') && file.is(name + 1, b'(')) else {
        return Err(file.error_at(name, format_args!("`{}` lacks its parameters' parentheses", file.word(name))));
    };
    snippet.push_name(file, tokens.start, name);
    snippet.push_plain(file, name + 1..name + 2);

    let (mut at, mut branches, mut parameters) = (name + 2, Branches::default(), Vec::new());
    while at < close {
        let (attributes, start) = attributes_at(file, at, close);
        at = member_end(file, start, close);
        match file.presence(&attributes, &mut branches, &mut Vec::new()) {
            Truth::False => {}
            Truth::Unknown(doubt) => return Err(file.undecided(name, &doubt)),
            Truth::True => {
                parameters.push(start);
                snippet.push(file, start..at);
            }
        }
    }
    let arrow_end = tokens.end.min(close + ")->".len());
    snippet.push_plain(file, close..arrow_end);
    snippet.push(file, attributes_at(file, arrow_end, tokens.end).1..tokens.end);
    Ok(parameters)
}

/// The attributes that start at this token, and the token after them.
fn attributes_at(file: &File, mut at: usize, limit: usize) -> (Vec<Attribute>, usize) {
    let mut attributes = Vec::new();
    while let Some(attribute) = file.attribute_at(at, limit) {
        at = attribute.end;
        attributes.push(attribute);
    }
    (attributes, at)
}

/// A statement ends at its `;`, or at a `}` that no `else` follows.
fn statement_end(file: &File, start: usize, limit: usize) -> usize {
    let mut depth = 0usize;
    for at in start..limit {
        match file.kind(at) {
            Kind::Punctuation(b'{' | b'(') => depth += 1,
            Kind::Punctuation(b')') => depth = depth.saturating_sub(1),
            Kind::Punctuation(b';') if depth == 0 => return at + 1,
            Kind::Punctuation(b'}') if depth == 0 => return at,
            Kind::Punctuation(b'}') => {
                depth -= 1;
                if depth == 0 && !(at + 1 < limit && file.word(at + 1) == "else") {
                    return at + 1;
                }
            }
            _ => {}
        }
    }
    limit
}
