//! The declarations that one question needs, each after those that it uses.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::graph::Reach;
use crate::module::{Id, Item};
use crate::scan::{File, Keyword};
use crate::snippet::{Reference, Snippet};
use crate::{Error, Module, limits};

/// A snippet with the file that its tokens are in.
#[derive(Clone, Copy)]
pub(crate) struct Part<'m> {
    pub file: &'m File,
    pub snippet: &'m Snippet,
    /// The declaration, unless the snippet is a probe of ours.
    pub item: Option<Id>,
}

/// Text that takes the place of some of a snippet's.
pub(crate) type Edit = (Range<usize>, String);

/// What a reference stands for.
enum Target<'m> {
    Item(Item<'m>),
    /// Text to write in its place.
    Text(&'m str),
    /// It is WGSL's own, or `defs` supplies it, or naga will report it.
    Itself,
}

#[derive(Clone)]
pub(crate) struct Slice<'m> {
    pub module: &'m Module,
    pub parts: Vec<Part<'m>>,
    /// For each part, the edits that tell apart the names of different modules, in order.
    pub edits: Vec<Vec<Edit>>,
    /// Constants that only `defs` has, by name.
    pub supplied: BTreeMap<&'m str, &'m str>,
    pub has_code: bool,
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
            edits: Vec::new(),
            supplied: BTreeMap::new(),
            has_code: false,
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
        self.follow(Part { file, snippet, item: None }, 0).map(drop)
    }

    /// Adds a function, a variable or an `override` as code. Its snippet no longer lists the references
    /// to such declarations, and `edits` has their names.
    pub fn add_code(&mut self, part: Part<'m>, edits: &[Edit]) -> Result<(), Error> {
        self.has_code = true;
        self.follow(part, 0)?;
        if let Some(own) = self.edits.last_mut().filter(|_| !edits.is_empty()) {
            own.extend_from_slice(edits);
            own.sort_by_key(|(range, _)| range.start);
        }
        if self.size > limits::SLICE_SIZE {
            let cause =
                format!("the check needs more than the limit of {} MiB of declarations", limits::SLICE_SIZE >> 20);
            return Err(self.at_last_part(cause));
        }
        Ok(())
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
        let mut weight = self.follow(Part { file: item.file, snippet, item: Some(item.id) }, depth + 1)?;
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
        let Part { file, snippet, item } = part;
        if let Some(problem) = &snippet.problem {
            return Err(problem.clone());
        }
        let (module, mut total, mut edits) = (self.module, Weight::default(), Vec::new());
        let unit = self.unit_of(part);
        if let [slip, ..] = module.misspelt_defs(module.graph.layer_of(unit)) {
            return Err(slip.clone());
        }
        if let (Some(item), Some(name), true) = (item, &snippet.declared, module.is_linked) {
            edits.push((name.clone(), module.item(item).unique_name()));
        }
        for reference in &snippet.references {
            let weight = match self.resolve(unit, part, reference)? {
                Target::Item(item) => {
                    if module.is_linked {
                        edits.push((reference.name.clone(), item.unique_name()));
                    }
                    self.visit(item, depth)?
                }
                Target::Text(text) => {
                    edits.push((reference.name.clone(), text.into()));
                    Weight::default()
                }
                Target::Itself => Weight { height: 0, tokens: usize::from(snippet.name(reference) == "array") },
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
        if let Some(call) =
            snippet.empty_call.filter(|call| total.tokens > 0 && self.makes_composite(unit, part, *call))
        {
            let error = file.error_at(call, "a layout cannot be computed from the zero value of an array or struct");
            return Err(error.note("Write the number itself."));
        }
        self.size += snippet.text.len();
        self.parts.push(part);
        self.edits.push(edits);
        Ok(total)
    }

    fn makes_composite(&self, unit: usize, Part { file, snippet, .. }: Part, call: usize) -> bool {
        let is_vector = call >= 4 && file.word(call - 4).starts_with("vec");
        let callee = snippet.references.iter().find(|reference| reference.token == call - 1);
        let is_declared = |callee| !self.module.meanings(unit, 1, snippet.name(callee), Reach::Far).items.is_empty();
        (file.is(call - 1, b'>') && !is_vector) || callee.is_some_and(is_declared)
    }

    fn resolve(
        &mut self,
        unit: usize,
        Part { file, snippet, .. }: Part<'m>,
        reference: &'m Reference,
    ) -> Result<Target<'m>, Error> {
        let written = snippet.name(reference);
        let mut meanings = self.module.meanings(unit, file.tokens[reference.token].line, written, Reach::Far);
        if !meanings.items.is_empty() {
            meanings.items.retain(|item| item.is_type_or_constant());
        }
        let item = match (meanings.value, meanings.sole()) {
            (Some(value), Ok(None)) => return Ok(Target::Text(value)),
            // The program may add a module that is no file.
            (_, Err(error)) if meanings.items.is_empty() && meanings.is_missing => {
                return self.module.defs().value(file.word(reference.token)).map(Target::Text).ok_or(error);
            }
            (_, item) => item?,
        };
        let name = item.map_or(written, Item::name);
        match (item, self.module.defs().value(name)) {
            (Some(item), _) if item.keyword() != Keyword::Override => return Ok(Target::Item(item)),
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
            (None, None) if self.module.is_linked && name.contains("::") => {
                return Err(file.error_at(reference.token, format_args!("`{name}` is no type or constant")));
            }
            (None, None) => {}
        }
        Ok(if item.is_some() { Target::Text(name) } else { Target::Itself })
    }

    fn unit_of(&self, part: Part) -> usize {
        part.item.map_or_else(|| self.module.unit_of(part.file), |item| item.0)
    }

    pub fn undeclared(&self, part: Part, token: usize, name: &str) -> Error {
        const COMMON_TYPES: &str = "f32 u32 i32 f16 array atomic vec2 vec3 vec4 vec2f vec3f vec4f vec2u vec3u vec4u \
            vec2i vec3i vec4i mat2x2f mat3x3f mat4x4f mat2x2 mat3x3 mat4x4";
        let (module, unit) = (self.module, self.module.graph.unit(self.unit_of(part)));
        let (file, in_function) = (part.file, part.item.is_some_and(|id| module.item(id).keyword() == Keyword::Fn));
        let may_be_meant = |item: &Item| in_function || item.is_type_or_constant();
        let mut error = file.error_at(token, format_args!("`{name}` is not declared or imported"));
        let scope = module.graph.scope(unit.scope);
        let declared = scope.units.iter().flat_map(|unit| module.items_in(*unit)).filter(may_be_meant);
        let imported = unit.file.imports().iter().map(|import| import.name.as_str());
        let known =
            declared.map(Item::name).chain(imported).chain(COMMON_TYPES.split(' ')).filter(|known| *known != name);
        if let Some(unseen) = module.all_items(Reach::Near).find(|item| item.name() == name && may_be_meant(item)) {
            return error.note(format_args!("Another module declares it ({}). Import it from there.", unseen.place()));
        } else if module.may_be_excluded(name) {
            error = error.note("It may lie under a condition that these `defs` turn off.");
        } else if let Some(nearest) = wgsl_layout_core::names::nearest(name, known) {
            error = error.note(format_args!("Did you mean `{nearest}`?"));
        }
        let error = module.with_lost_include(error).note(
            "If the program joins this file to one that declares it, list both: `file = [\"a.wgsl\", \"b.wgsl\"]`.",
        );
        let before = token.saturating_sub(1);
        if file.is(before, b'<') || file.is(before, b':') || file.is(token + 1, b'(') {
            return error;
        }
        error.note(format_args!(
            "If it is a constant that the program adds, give the value that the program gives it: `defs({name} = ..)`."
        ))
    }
}
