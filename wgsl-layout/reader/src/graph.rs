//! A shader's files as the loader leaves them: which share their names, and where their imports lead.

use std::collections::{BTreeMap, HashMap};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, LazyLock, OnceLock};

use crate::scan::{Defs, Doubt, Fast, File};
use crate::{Error, Place};

/// Finding a dependency is slow, so the files of other packages are loaded when a name first leads there.
pub(crate) struct Graph {
    /// The listed files, and all that they reach without entering a dependency.
    pub near: Layer,
    /// The rest, numbered on from `near`.
    pub far: LazyLock<Layer, Box<dyn FnOnce() -> Layer + Send + UnwindSafe>>,
    /// The scope in which a check's subject is looked up.
    pub top: usize,
    /// All files of a `file` list, where a name is sought that nothing else explains. They are the first units.
    pub listed: Scope,
    /// The files that the check names.
    pub named: Vec<String>,
    /// The defs as the listed files leave them.
    pub defs: Defs,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// The number of its first unit.
    pub first_unit: usize,
    pub units: Vec<Unit>,
    pub scopes: Vec<Scope>,
    /// The number of each unit, by the address of its file.
    pub numbers: BTreeMap<usize, usize>,
    /// For a unit and the path of a module that it names.
    pub links: BTreeMap<(usize, String), Link>,
}

/// A file in its place in one shader.
pub(crate) struct Unit {
    pub file: Arc<File>,
    pub scope: usize,
    /// The undecided condition of the `#include` that brought it.
    pub doubt: Option<Doubt>,
    /// naga_oil imports it, and so passes on its structs without `@size` and `@align`.
    pub loses_attributes: bool,
    /// The first of its `#include` lines that could not be followed.
    pub lost_include: Option<Error>,
}

/// Files that share their names: one, with those that it includes or is listed with.
#[derive(Default)]
pub(crate) struct Scope {
    pub units: Vec<usize>,
    /// If there are several, those that declare or import each name.
    pub index: OnceLock<HashMap<Box<str>, Vec<usize>, Fast>>,
}

pub(crate) enum Link {
    Unit(usize),
    /// The far layer has the answer.
    Far,
    /// No file is that module.
    Missing(Explanation),
    /// Several files are, or the one cannot be read.
    Broken(Explanation),
}

/// Makes the error for an import at some place. Most are never needed, and a suggestion is costly.
pub(crate) type Explanation = Box<dyn Fn(Place) -> Error + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Near,
    /// Into dependencies too.
    Far,
}

impl Layer {
    pub fn add(&mut self, unit: Unit) {
        self.numbers.insert(Arc::as_ptr(&unit.file).addr(), self.first_unit + self.units.len());
        self.units.push(unit);
    }

    pub fn unit_mut(&mut self, unit: usize) -> Option<&mut Unit> {
        self.units.get_mut(unit.checked_sub(self.first_unit)?)
    }

    pub fn unit_of(&self, file: &File) -> Option<usize> {
        self.numbers.get(&std::ptr::from_ref(file).addr()).copied()
    }
}

impl Graph {
    pub fn unit(&self, unit: usize) -> &Unit {
        let near = self.near.units.len();
        if unit < near { &self.near.units[unit] } else { &self.far.units[unit - near] }
    }

    pub fn scope(&self, scope: usize) -> &Scope {
        let near = self.near.scopes.len();
        if scope < near { &self.near.scopes[scope] } else { &self.far.scopes[scope - near] }
    }

    pub fn units(&self, reach: Reach) -> impl Iterator<Item = (usize, &Unit)> {
        let far = if reach == Reach::Far { &self.far.units[..] } else { &[] };
        self.near.units.iter().chain(far).enumerate()
    }

    /// The reach that takes in all that may use a unit. A dependency knows nothing of its users.
    pub fn reach_of(&self, unit: usize) -> Reach {
        if unit < self.near.units.len() { Reach::Near } else { Reach::Far }
    }

    pub fn link(&self, unit: usize, module: &str, reach: Reach) -> Option<&Link> {
        let key = (unit, module.to_owned());
        match self.near.links.get(&key) {
            Some(Link::Far) if reach == Reach::Far => self.far.links.get(&key),
            None if self.reach_of(unit) == Reach::Far => self.far.links.get(&key),
            link => link,
        }
    }

    /// The units of a scope that may declare or import a name.
    pub fn holders<'s>(&self, scope: &'s Scope, name: &str) -> &'s [usize] {
        if scope.units.len() <= 1 {
            return &scope.units;
        }
        let index = scope.index.get_or_init(|| {
            let mut index = HashMap::<Box<str>, Vec<usize>, Fast>::default();
            for unit in &scope.units {
                let file = &self.unit(*unit).file;
                for name in file.index.keys().map(|name| &**name).chain(file.imports().iter().map(|it| &*it.name)) {
                    let units = index.entry(name.into()).or_default();
                    if units.last() != Some(unit) {
                        units.push(*unit);
                    }
                }
            }
            index
        });
        index.get(name).map_or(&[], Vec::as_slice)
    }
}
