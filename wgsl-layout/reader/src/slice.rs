//! The declarations that one question needs, each after those that it uses.

use std::collections::BTreeMap;

use crate::module::{self, Id, Item};
use crate::scan::{File, Keyword};
use crate::snippet::{Reference, Snippet};
use crate::{Error, Module, limits};

/// A snippet with the file that its tokens are in.
#[derive(Clone, Copy)]
pub(crate) struct Part<'m> {
    pub file: &'m File,
    pub snippet: &'m Snippet,
}

#[derive(Clone)]
pub(crate) struct Slice<'m> {
    pub module: &'m Module,
    pub parts: Vec<Part<'m>>,
    /// Constants that only `defs` has, by name.
    pub supplied: BTreeMap<&'m str, &'m str>,
    /// Whether `defs` may give an `override` its value. No buffer's layout may depend on one.
    overrides: bool,
    /// `None` while a declaration's own references are being followed.
    seen: BTreeMap<Id, Option<Weight>>,
    size: usize,
    copied_tokens: usize,
}

#[derive(Clone, Copy, Default)]
struct Weight {
    /// The length of the longest chain of declarations below.
    height: usize,
    /// The tokens that an array or struct constant takes when written out in full; otherwise 0.
    tokens: usize,
}

impl<'m> Slice<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            parts: Vec::new(),
            supplied: BTreeMap::new(),
            overrides: false,
            seen: BTreeMap::new(),
            size: 0,
            copied_tokens: 0,
        }
    }

    pub fn with_overrides(self) -> Self {
        Self { overrides: true, ..self }
    }

    pub fn add_item(&mut self, item: Item<'m>) -> Result<(), Error> {
        self.visit(item, 0).map(drop)
    }

    pub fn add(&mut self, file: &'m File, snippet: &'m Snippet) -> Result<(), Error> {
        self.follow(Part { file, snippet }, 0).map(drop)
    }

    fn visit(&mut self, item: Item<'m>, depth: usize) -> Result<Weight, Error> {
        let too = |cause: String| Error::at(item.place(), format_args!("{cause}, at `{}`", item.name()));
        let too_long = || too(format!("a chain of declarations is longer than the limit of {}", limits::CHAIN));
        match self.seen.get(&item.id) {
            Some(Some(weight)) => return Ok(*weight),
            Some(None) => {
                let cause = format!("`{}` is defined in terms of itself", item.name());
                return Err(Error::at(item.place(), cause)
                    .note("WGSL has no recursive types or constants. To link values, store an index."));
            }
            None if depth >= limits::CHAIN => return Err(too_long()),
            None if self.seen.len() >= limits::DECLARATIONS => {
                return Err(too(format!(
                    "the check needs more than the limit of {} declarations",
                    limits::DECLARATIONS
                )));
            }
            None => self.seen.insert(item.id, None),
        };

        let snippet = item.snippet();
        let mut weight = self.follow(Part { file: item.file, snippet }, depth + 1)?;
        weight.tokens = match item.keyword() {
            Keyword::Const if weight.tokens > 0 => weight.tokens + item.declaration.tokens.len(),
            // Calling a type makes a value of it.
            Keyword::Struct | Keyword::Alias => 1,
            _ => 0,
        };
        weight.height += 1;
        if weight.height > limits::CHAIN {
            return Err(too_long());
        } else if self.size > limits::SLICE_SIZE {
            return Err(too(format!(
                "the check needs more than the limit of {} MiB of declarations",
                limits::SLICE_SIZE >> 20
            )));
        }
        self.seen.insert(item.id, Some(weight));
        Ok(weight)
    }

    /// Adds what a snippet uses, and then the snippet.
    fn follow(&mut self, part: Part<'m>, depth: usize) -> Result<Weight, Error> {
        let Part { file, snippet } = part;
        if let Some(problem) = &snippet.problem {
            return Err(problem.clone());
        }
        let mut total = Weight::default();
        for reference in &snippet.references {
            let weight = match self.resolve(part, reference)? {
                Some(item) => self.visit(item, depth)?,
                None => Weight { height: 0, tokens: usize::from(snippet.name(reference) == "array") },
            };
            total = Weight { height: total.height.max(weight.height), tokens: total.tokens + weight.tokens };
            self.copied_tokens += weight.tokens.saturating_sub(1);
            if self.copied_tokens > limits::CONSTANT_TOKENS {
                let cause =
                    format!("array constants expand to more than the limit of {} tokens", limits::CONSTANT_TOKENS);
                return Err(file
                    .error_at(reference.token, cause)
                    .note("Write the number itself where a length depends on them."));
            }
        }
        // A zero value of a huge array costs nothing until an operation spells it out.
        if let Some(call) = snippet.empty_call.filter(|call| total.tokens > 0 && self.makes_composite(file, *call)) {
            let error = file.error_at(call, "a layout cannot be computed from the zero value of an array or struct");
            return Err(error.note("Write the number itself."));
        }
        self.size += snippet.text.len();
        self.parts.push(part);
        Ok(total)
    }

    fn makes_composite(&self, file: &File, call: usize) -> bool {
        let is_vector = call >= 4 && file.word(call - 4).starts_with("vec");
        (file.is(call - 1, b'>') && !is_vector) || !self.module.named(file.word(call - 1)).is_empty()
    }

    /// The declaration that a name means. Without one, the name is WGSL's own, or `defs` supplies it,
    /// or naga will report it.
    fn resolve(
        &mut self,
        Part { file, snippet }: Part<'m>,
        reference: &'m Reference,
    ) -> Result<Option<Item<'m>>, Error> {
        let name = snippet.name(reference);
        let candidates = self.module.candidates(file, snippet, reference);
        let item = if candidates.is_empty() { None } else { module::sole(&candidates)? };
        match (item, self.module.defs().value(name)) {
            (Some(item), _) if item.keyword() != Keyword::Override => return Ok(Some(item)),
            (Some(_), _) if !self.overrides => {
                let cause = format!("`{name}` is an `override`, on which the layout of a buffer cannot depend");
                return Err(file
                    .error_at(reference.token, cause)
                    .note("Declare it with `const`, or make the array runtime-sized."));
            }
            (Some(_), None) => {
                let error = file.error_at(
                    reference.token,
                    format_args!("`{name}` is an `override`, whose value the pipeline sets"),
                );
                return Err(error.note(format_args!("Give the value that the pipeline gets: `defs({name} = ..)`.")));
            }
            (_, Some(value)) => drop(self.supplied.insert(name, value)),
            (None, None) if reference.qualifier.is_some() => {
                return Err(self.undeclared(file, reference.token, name));
            }
            (None, None) => {}
        }
        Ok(None)
    }

    pub fn undeclared(&self, file: &File, token: usize, name: &str) -> Error {
        const COMMON_TYPES: &str = "f32 u32 i32 f16 array atomic vec2 vec3 vec4 vec2f vec3f vec4f vec2u vec3u vec4u \
            vec2i vec3i vec4i mat2x2f mat3x3f mat4x4f mat2x2 mat3x3 mat4x4";
        let other = if token >= 2 && file.is_path_separator(token - 2) { "other " } else { "" };
        let mut error = file.error_at(token, format_args!("no {other}listed file declares `{name}`"));
        let declared = self.module.items().filter(|item| item.is_type_or_constant()).map(Item::name);
        let known = declared.chain(COMMON_TYPES.split(' ')).filter(|known| *known != name);
        if self.module.may_be_excluded(name) {
            error = error.note("It may lie under a condition that these `defs` turn off.");
        } else if let Some(nearest) = wgsl_layout_core::names::nearest(name, known) {
            error = error.note(format_args!("Did you mean `{nearest}`?"));
        }
        let error = error.note(
            "Imports are not followed. If another file declares it, list both: `file = [\"a.wgsl\", \"b.wgsl\"]`.",
        );
        let before = token.saturating_sub(1);
        let is_type = file.is(before, b'<') || (file.is(before, b':') && other.is_empty());
        if is_type {
            return error;
        }
        error.note(format_args!(
            "If it is a constant that the program adds, give the value that the program gives it: `defs({name} = ..)`."
        ))
    }
}
