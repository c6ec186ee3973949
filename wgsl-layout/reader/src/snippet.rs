//! Plain WGSL for one declaration: conditions applied and placeholders filled in.

use std::ops::Range;

use wgsl_layout_core::slot::MAX_FIELDS;

use crate::scan::{Attribute, Branches, Declaration, File, Keyword, Kind, Truth};
use crate::{Error, limits};

/// The name of the struct or constant through which naga is asked a question.
pub(crate) const PROBE: &str = "wgsl_layout_probe";

#[derive(Default)]
pub(crate) struct Snippet {
    pub text: String,
    /// Positions in `text`, each with the token that was written there.
    origins: Vec<(usize, usize)>,
    /// Where the name that it declares is in `text`.
    pub declared: Option<Range<usize>>,
    pub references: Vec<Reference>,
    /// If this is a struct, its members.
    pub members: Vec<Member>,
    /// It calls something with no arguments, which makes a zero value.
    pub empty_call: Option<usize>,
    /// Why it cannot go to naga. Its references are still as complete as they can be.
    pub problem: Option<Error>,
}

/// A name or a path that may be that of another declaration.
pub(crate) struct Reference {
    /// Where it is in the snippet's text.
    pub name: Range<usize>,
    /// Its last token.
    pub token: usize,
    /// It is the element type of an array.
    pub in_array: bool,
}

/// A struct's member or a function's parameter, by the indices of its tokens.
#[derive(Clone, Default)]
pub(crate) struct Member {
    pub name: usize,
    pub ty: Range<usize>,
    pub attributes: Vec<Attribute>,
    pub align: Option<Range<usize>>,
    pub has_size: bool,
    pub has_location: bool,
    pub is_builtin: bool,
    /// Where it starts in the snippet's text.
    pub text_at: usize,
}

impl Snippet {
    /// A struct, alias or constant as it is. A variable's type or a function's parameters become
    /// the members of the struct [`PROBE`].
    pub fn of(file: &File, declaration: &Declaration) -> Self {
        let Declaration { keyword, name, ref tokens, .. } = *declaration;
        let mut snippet = Self { text: String::with_capacity(256), ..Self::default() };
        if let Some(condition) = &declaration.doubt {
            snippet.fail(file.undecided(name, condition));
        } else if !declaration.closed {
            let missing = match keyword {
                Keyword::Struct => "its closing `}`",
                Keyword::Fn => "a body",
                _ => "its `;`",
            };
            snippet.fail(file.error_at(name, format_args!("`{}` lacks {missing}", file.word(name))));
        }

        let end = (tokens.end - usize::from(declaration.closed)).max(name + 1);
        match keyword {
            Keyword::Struct if file.is(name + 1, b'{') && name + 2 <= end => {
                snippet.push_name(file, tokens.start, name);
                snippet.push_plain(file, name + 1..name + 2);
                snippet.push_members(file, name + 2..end);
                snippet.push_plain(file, end..tokens.end);
            }
            Keyword::Struct | Keyword::Alias | Keyword::Const | Keyword::Override => {
                snippet.push_name(file, tokens.start, name);
                snippet.push(file, name + 1..tokens.end);
            }
            Keyword::Var => {
                let end = (name..end).find(|at| file.is(*at, b'=')).unwrap_or(end);
                if !file.is(name + 1, b':') {
                    snippet.fail(
                        file.error_at(name, format_args!("`{}` has no written type to compare with", file.word(name))),
                    );
                }
                snippet.push_probe(file, name..end);
            }
            Keyword::Fn => {
                let mut open = 0;
                let close = (name + 1..end).find(|at| {
                    open += i32::from(file.is(*at, b'(')) - i32::from(file.is(*at, b')'));
                    open <= 0
                });
                let close = close.unwrap_or(end);
                snippet.push_probe(file, (name + 2).min(close)..close);
            }
        }
        snippet
    }

    /// The struct [`PROBE`], with one member of the type that this token names.
    pub fn holding(file: &File, name: usize) -> Self {
        let mut snippet = Self { text: format!("struct {PROBE} {{ value: "), ..Self::default() };
        snippet.members.push(Member { name, ty: name..name + 1, ..Member::default() });
        snippet.push(file, name..name + 1);
        snippet.text.push('}');
        snippet
    }

    /// A constant [`PROBE`] with a number after it, written as `lead`, the tokens and `)`.
    pub fn constant(file: &File, number: usize, lead: &str, tokens: Range<usize>) -> Self {
        let mut snippet = Self { text: format!("const {PROBE}{number}{lead}"), ..Self::default() };
        snippet.push(file, tokens);
        snippet.text.push_str(");");
        snippet
    }

    /// The token that was written at this position, or else before it.
    pub fn origin(&self, position: usize) -> Option<usize> {
        let after = self.origins.partition_point(|(start, _)| *start <= position);
        self.origins.get(after.saturating_sub(1)).map(|(_, token)| *token)
    }

    pub fn name(&self, reference: &Reference) -> &str {
        &self.text[reference.name.start..reference.name.end]
    }

    fn fail(&mut self, problem: Error) {
        self.problem.get_or_insert(problem);
    }

    fn push_probe(&mut self, file: &File, members: Range<usize>) {
        self.text.extend(["struct ", PROBE, " {"]);
        self.push_members(file, members);
        self.text.push('}');
    }

    fn push_members(&mut self, file: &File, tokens: Range<usize>) {
        let (mut at, mut branches) = (tokens.start, Branches::default());
        while at < tokens.end {
            let mut attributes = Vec::new();
            while let Some(attribute) = file.attribute_at(at, tokens.end) {
                at = attribute.end;
                attributes.push(attribute);
            }
            let name = at.min(tokens.end - 1);
            at = member_end(file, name, tokens.end);
            match file.presence(&attributes, &mut branches, &mut Vec::new()) {
                Truth::False => continue,
                Truth::Unknown(condition) if self.problem.is_none() => self.fail(file.undecided(name, &condition)),
                _ => {}
            }
            if self.members.len() == MAX_FIELDS {
                return self.fail(file.error_at(name, format_args!("a struct may have at most {MAX_FIELDS} members")));
            }
            self.push_member(file, attributes, name..at);
        }
    }

    fn push_member(&mut self, file: &File, attributes: Vec<Attribute>, tokens: Range<usize>) {
        let type_end = tokens.end - usize::from(file.is(tokens.end - 1, b','));
        let ty = (tokens.start + 2).min(type_end)..type_end;
        let mut member = Member { name: tokens.start, ty, text_at: self.text.len(), ..Member::default() };
        for attribute in &attributes {
            let Attribute { name, ref arguments, end } = *attribute;
            let argument =
                arguments.start..arguments.end - usize::from(!arguments.is_empty() && file.is(arguments.end - 1, b','));
            match file.word(name) {
                "if" | "elif" | "else" | "interpolate" | "invariant" | "blend_src" | "per_primitive" => continue,
                "builtin" => {
                    member.is_builtin = true;
                    continue;
                }
                // naga adds up sizes without looking for overflow.
                "size" if !argument.is_empty() => {
                    member.has_size = true;
                    self.push_plain(file, name - 1..name + 2);
                    self.text.push_str("min(");
                    self.push(file, argument);
                    self.text.push_str(&format!(", {})) ", limits::TYPE_SIZE));
                    continue;
                }
                "align" => member.align = Some(argument),
                "location" => member.has_location = true,
                _ => {}
            }
            self.push(file, name - 1..end);
            self.text.push(' ');
        }
        self.members.push(Member { attributes, ..member });
        self.push(file, tokens);
    }

    pub fn push_name(&mut self, file: &File, keyword: usize, name: usize) {
        self.push_plain(file, keyword..name + 1);
        self.declared = Some(self.text.len() - file.word(name).len()..self.text.len());
    }

    /// Writes tokens as they are.
    pub fn push_plain(&mut self, file: &File, tokens: Range<usize>) {
        for at in tokens {
            self.start_token(file, at);
            self.text.push_str(file.word(at));
        }
    }

    fn start_token(&mut self, file: &File, at: usize) {
        if file.is_spaced(at) {
            self.text.push(' ');
        }
        self.origins.push((self.text.len(), at));
    }

    /// Writes a type or an expression, and notes the names in it.
    pub fn push(&mut self, file: &File, tokens: Range<usize>) {
        // Nothing shorter can be too deep.
        if tokens.end - tokens.start > limits::BRACKETS && self.problem.is_none() {
            if let Err(problem) = check_depth(file, tokens.clone()) {
                self.fail(problem);
            }
        }
        let mut at = tokens.start;
        while at < tokens.end {
            self.start_token(file, at);
            let (first, start) = (at, self.text.len());
            let mut text = file.word(at);
            let is_name = match file.tokens[at].kind {
                Kind::Word | Kind::Quoted => {
                    at = file.path_end(at, tokens.end);
                    if at > first {
                        self.text.push_str(&file.path(first, at - 1));
                        text = file.word(at);
                    }
                    let is_member = at + 1 < tokens.end && file.is(at + 1, b':');
                    !(is_member || first > 0 && matches!(file.tokens[first - 1].kind, Kind::Punctuation(b'.' | b'@')))
                }
                Kind::Placeholder => {
                    let name = text.trim_matches(['#', '$', '{', '}', ' ']);
                    match file.defs.value(name) {
                        Some(value) => text = value,
                        None => self.fail(no_value(file, at, name)),
                    }
                    text.starts_with(char::is_alphabetic)
                }
                Kind::Directive => {
                    if self.problem.is_none() {
                        let error = file.error_at(at, "a directive inside a declaration cannot be followed");
                        self.fail(
                            error.note("Write out what it stands for, or check the file that the preprocessor makes."),
                        );
                    }
                    false
                }
                Kind::Punctuation(b'(') if file.is(at + 1, b')') => {
                    self.empty_call = Some(at);
                    false
                }
                _ => false,
            };
            self.text.push_str(text);
            if is_name {
                let in_array = first >= 2 && file.is(first - 1, b'<') && file.word(first - 2) == "array";
                self.references.push(Reference { name: start..self.text.len(), token: at, in_array });
            }
            at += 1;
        }
    }
}

/// A member ends at a comma that an attribute, a `name:` or nothing follows. Other commas are those
/// of a type or a call.
pub(crate) fn member_end(file: &File, mut at: usize, limit: usize) -> usize {
    while at < limit {
        let is_comma = matches!(file.tokens[at].kind, Kind::Punctuation(b','));
        at += 1;
        if is_comma && (file.is(at, b'@') || (file.is(at + 1, b':') && !file.is_path_separator(at + 1))) {
            break;
        }
    }
    at
}

/// Refuses what would overflow the stack in naga, which recurses once for each bracket and operator.
fn check_depth(file: &File, tokens: Range<usize>) -> Result<(), Error> {
    #[derive(Default)]
    struct Level {
        operators: usize,
        /// The depth of the deepest bracket inside the current argument.
        inner: usize,
        deepest: usize,
    }
    let (mut level, mut outer, mut templates) = (Level::default(), Vec::new(), 0usize);
    for at in tokens {
        match file.tokens[at].kind {
            Kind::Punctuation(bracket @ (b'(' | b'[')) => {
                level.operators += usize::from(bracket == b'[');
                outer.push(std::mem::take(&mut level));
            }
            Kind::Punctuation(b')' | b']') => {
                let depth = level.deepest;
                level = outer.pop().unwrap_or(level);
                level.inner = level.inner.max(depth);
            }
            Kind::Punctuation(b',') => (level.operators, level.inner) = (0, 0),
            Kind::Punctuation(b'.') if !file.is_word(at + 1) => {}
            Kind::Punctuation(symbol) => {
                level.operators += 1;
                if symbol == b'<' && at > 0 && file.is_word(at - 1) && !file.is(at + 1, b'<') && !file.is(at + 1, b'=')
                {
                    templates += 1;
                } else if symbol == b'>' {
                    templates = templates.saturating_sub(1);
                }
            }
            Kind::Placeholder => level.operators += 1,
            _ => {}
        }
        level.deepest = level.deepest.max(level.operators + level.inner);
        let cause = if outer.len() + templates > limits::BRACKETS {
            format!("brackets are nested deeper than the limit of {}", limits::BRACKETS)
        } else if level.deepest > limits::OPERATORS {
            format!("an expression is longer than the limit of {} operators", limits::OPERATORS)
        } else {
            continue;
        };
        return Err(file.error_at(at, cause).note("Give its parts names, with `const` or `alias`."));
    }
    Ok(())
}

fn no_value(file: &File, token: usize, name: &str) -> Error {
    Error::at(file.place(token), format_args!("`{}` has no value", file.word(token)))
        .note(format_args!("Give it the word or number that the program passes: `defs({name} = ..)`."))
}
