//! A shader with all that it imports, and the declarations in it.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use crate::Error;
use crate::calls::Footprints;
use crate::graph::{Graph, Reach};
use crate::scan::{Declaration, Defs, Dialect, Doubt, Fast, File, Keyword, Place};
use crate::snippet::Snippet;
use crate::usage::{Holders, Usage};

pub struct Module {
    pub(crate) graph: Graph,
    /// The files that the check names, with those that they include.
    pub(crate) files: Vec<Arc<File>>,
    /// Some file has an import or a path. Otherwise all share one set of names.
    pub(crate) is_linked: bool,
    /// The names in the check's own `defs`.
    pub(crate) given_defs: Vec<String>,
    /// What has been worked out so far, for each [`Reach`].
    pub(crate) usage: [OnceLock<Usage>; Reach::ALL.len()],
    pub(crate) holders: [OnceLock<Holders>; Reach::ALL.len()],
    pub(crate) slips: [OnceLock<Vec<Error>>; Reach::ALL.len()],
    read_members: [OnceLock<HashSet<Box<str>, Fast>>; Reach::ALL.len()],
    pub(crate) footprints: Footprints,
}

/// The number of a unit, and the position of a declaration in its file.
pub(crate) type Id = (usize, usize);

/// What stands between a name and the number of its unit, for naga.
const UNIT_MARK: &str = "_wgsl_layout_unit";

/// A name from [`Item::unique_name`] as it was declared.
pub(crate) fn declared_name(unique: &str) -> &str {
    unique.split_once(UNIT_MARK).map_or(unique, |(name, _)| name)
}

/// naga's words, with each name in them as it was declared.
pub(crate) fn with_declared_names(words: &str) -> String {
    let mut parts = words.split(UNIT_MARK);
    parts.next().into_iter().chain(parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()))).collect()
}

/// A declaration in its file.
#[derive(Clone, Copy)]
pub(crate) struct Item<'m> {
    pub id: Id,
    pub file: &'m File,
    pub declaration: &'m Declaration,
    /// An undecided condition on it, or on the way by which it was found.
    pub doubt: Option<&'m Doubt>,
}

impl<'m> Item<'m> {
    pub fn name(self) -> &'m str {
        self.file.word(self.declaration.name)
    }

    /// A name that no declaration of another module has.
    pub fn unique_name(self) -> String {
        format!("{}{UNIT_MARK}{}", self.name(), self.id.0)
    }

    pub fn keyword(self) -> Keyword {
        self.declaration.keyword
    }

    pub fn is_type_or_constant(self) -> bool {
        !matches!(self.keyword(), Keyword::Var | Keyword::Fn)
    }

    pub fn place(self) -> Place<'m> {
        self.file.place(self.declaration.name)
    }

    pub fn snippet(self) -> &'m Snippet {
        self.declaration.snippet.get_or_init(|| Snippet::of(self.file, self.declaration))
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.file.attribute(self.declaration, name).is_some()
    }

    /// Fails if the declaration hangs on a condition that is not decided.
    pub fn decided(self) -> Result<Self, Error> {
        match self.doubt {
            Some(condition) => Err(self.file.undecided(self.declaration.name, condition)),
            None => Ok(self),
        }
    }
}

impl Module {
    pub(crate) fn new(graph: Graph, given_defs: Vec<String>) -> Self {
        let is_linked =
            graph.units(Reach::Direct).any(|(_, unit)| !unit.file.imports().is_empty() || !unit.file.paths.is_empty());
        Self {
            files: graph.listed.units.iter().map(|unit| Arc::clone(&graph.unit(*unit).file)).collect(),
            graph,
            is_linked,
            given_defs,
            usage: Default::default(),
            holders: Default::default(),
            slips: Default::default(),
            read_members: Default::default(),
            footprints: Footprints::default(),
        }
    }

    /// The files of the shader's own package.
    fn near_files(&self) -> impl Iterator<Item = &File> {
        self.graph.units(Reach::Near).map(|(_, unit)| &*unit.file)
    }

    /// The unit of one of this module's files.
    pub(crate) fn unit_of(&self, file: &File) -> usize {
        self.graph.unit_of(file)
    }

    pub(crate) fn is_naga_oil(&self) -> bool {
        self.graph.unit(0).file.reading.dialect == Dialect::NagaOil
    }

    pub(crate) fn defs(&self) -> &Defs {
        &self.graph.defs
    }

    pub(crate) fn item(&self, id: Id) -> Item<'_> {
        let unit = self.graph.unit(id.0);
        let declaration = &unit.file.declarations[id.1];
        Item { id, file: &unit.file, declaration, doubt: declaration.doubt.as_ref().or(unit.doubt.as_ref()) }
    }

    /// The declarations of a unit.
    pub(crate) fn items_in(&self, unit: usize) -> impl Iterator<Item = Item<'_>> {
        (0..self.graph.unit(unit).file.declarations.len()).map(move |index| self.item((unit, index)))
    }

    /// The declarations of the top file, with those that it includes or is listed with.
    pub(crate) fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.graph.scope(self.graph.top).units.iter().flat_map(|unit| self.items_in(*unit))
    }

    pub(crate) fn all_items(&self, reach: Reach) -> impl Iterator<Item = Item<'_>> {
        self.graph.units(reach).flat_map(|(unit, _)| self.items_in(unit))
    }

    /// The one declaration that a check asks for. `kind` says what `fits` accepts.
    pub(crate) fn find(&self, name: &str, kind: &str, fits: impl Fn(Item) -> bool) -> Result<Item<'_>, Error> {
        let mut meanings = self.meanings_at_top(name);
        let other = meanings.items.first().copied();
        meanings.items.retain(|item| fits(*item));
        if let Some(item) = meanings.sole()? {
            self.graph.check_limits(self.graph.users_of(item.id.0))?;
            return Ok(item);
        }

        let files: Vec<_> = self.graph.named.iter().map(String::as_str).collect();
        let error = Error::new(format!("there is no {kind} `{name}` in {}", files.join(", "))).not_found();
        let unseen = self.all_items(Reach::Near).find(|item| item.name() == name && fits(*item));
        Err(match (other, unseen) {
            (Some(other), _) => error.note(format_args!("`{name}` ({}) is {}.", other.place(), describe(other))),
            (None, Some(unseen)) => error.note(format_args!(
                "A module that it imports has one ({}). To check that, name its file.",
                unseen.place()
            )),
            _ if self.may_be_excluded(name) => error.note("It may lie under a condition that these `defs` turn off."),
            _ => {
                let imported = self
                    .graph
                    .scope(self.graph.top)
                    .units
                    .iter()
                    .flat_map(|unit| self.graph.unit(*unit).file.imports());
                let is_fitting = |name: &&str| self.near_at_top(name).iter().any(|item| fits(*item));
                let own = self.items().filter(|item| fits(*item)).map(Item::name);
                let seen = own.chain(imported.map(|import| import.name.as_str()).filter(is_fitting));
                self.with_lost_include(error.offer(name, &format!("{kind}s"), seen))
            }
        })
    }

    /// The error for an import of a name that a unit does not have.
    pub(crate) fn lacks(&self, unit: usize, name: &str, place: Place) -> Error {
        let file = &self.graph.unit(unit).file;
        let error = Error::at(place, format_args!("`{}` does not declare `{name}`", file.name));
        match file.may_exclude(name) {
            true => error.note("It may lie under a condition that these `defs` turn off."),
            false => error.offer(name, "declarations", self.items_in(unit).map(Item::name)),
        }
    }

    /// Adds the likely cause of an unknown name, if an `#include` could not be followed.
    pub(crate) fn with_lost_include(&self, error: Error) -> Error {
        match self.graph.units(Reach::Near).find_map(|(_, unit)| unit.lost_include.as_ref()) {
            Some(lost) => {
                error.note(format_args!("It may be that {}", lost.message.replacen('\n', ". ", 1).replace('\n', " ")))
            }
            None => error,
        }
    }

    pub(crate) fn may_be_excluded(&self, name: &str) -> bool {
        self.near_files().any(|file| file.may_exclude(name))
    }

    /// Whether a listed file's function has this member's name after a dot, other than on the left of an `=`.
    pub(crate) fn reads(&self, member: &str) -> bool {
        self.reads_within(Reach::Direct, member)
    }

    /// The same for a member that `file` declares, in all files that may use it.
    pub(crate) fn reads_member_of(&self, file: &File, member: &str) -> bool {
        self.reads_within(self.users_of(file), member)
    }

    /// Whether one of those reads may be of the struct `owner`, from a uniform or an immediate.
    pub(crate) fn may_read_from_host(&self, file: &File, owner: &str, member: &str) -> bool {
        self.graph.units(self.users_of(file)).any(|(_, unit)| unit.file.may_read_from_host(owner, member))
    }

    fn users_of(&self, file: &File) -> Reach {
        if self.is_linked { self.graph.users_of(self.unit_of(file)) } else { Reach::Direct }
    }

    fn reads_within(&self, reach: Reach, member: &str) -> bool {
        if let ([only], Reach::Direct) = (&self.files[..], reach) {
            return only.read_members().contains_key(member);
        }
        let gather =
            || self.graph.units(reach).flat_map(|(_, unit)| unit.file.read_members().keys()).cloned().collect();
        self.read_members[reach as usize].get_or_init(gather).contains(member)
    }
}

impl File {
    /// Whether a declaration of a name seems to lie where a condition is off.
    fn may_exclude(&self, name: &str) -> bool {
        let is_declared = |at: usize| {
            ["struct", "alias", "const", "var", "fn", ">"].iter().any(|lead| self.text[..at].trim_end().ends_with(lead))
        };
        let ends_word =
            |at: usize| !self.text[at + name.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_');
        !self.condition_names.is_empty()
            && !self.index.contains_key(name)
            && self.text.match_indices(name).any(|(at, _)| is_declared(at) && ends_word(at))
    }
}

fn describe(item: Item) -> String {
    let name = item.name();
    match item.keyword() {
        Keyword::Struct => format!("a struct; `struct = \"{name}\"` checks that"),
        Keyword::Alias => "an alias".into(),
        Keyword::Const => "a constant".into(),
        Keyword::Override => "an `override`, whose value the pipeline sets".into(),
        Keyword::Var => format!("a variable; `var = \"{name}\"` checks its type"),
        Keyword::Fn if item.has_attribute("vertex") => {
            format!("an entry point; `vertex = \"{name}\"` checks its inputs")
        }
        Keyword::Fn => "a function without the attribute for that".into(),
    }
}
