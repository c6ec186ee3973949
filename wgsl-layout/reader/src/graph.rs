//! A shader's files as the loader leaves them: which share their names, and where their imports lead.

use std::collections::{BTreeMap, HashMap};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, LazyLock, OnceLock};

use crate::scan::{Defs, Doubt, Fast, File};
use crate::{Error, Place};

/// Files are loaded in three layers, each when a name first leads there. Most checks need only the
/// first, and finding a dependency is slow.
pub(crate) struct Graph {
    pub direct: Layer,
    pub near: LaterLayer,
    pub far: LaterLayer,
    /// The scope in which a check's subject is looked up.
    pub top: usize,
    /// All files of a `file` list, where a name is sought that nothing else explains. They are the first units.
    pub listed: Scope,
    /// The files that the check names.
    pub named: Vec<String>,
    /// The defs as the listed files leave them.
    pub defs: Defs,
}

pub(crate) type LaterLayer = LazyLock<Layer, Box<dyn FnOnce() -> Layer + Send + UnwindSafe>>;

#[derive(Default)]
pub(crate) struct Layer {
    /// Units and scopes are numbered on from the layer before.
    pub first_unit: usize,
    pub first_scope: usize,
    /// Why it is not complete.
    pub past_limit: Option<Error>,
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
    /// A later layer has the answer.
    Later,
    /// No file is that module.
    Missing(Explanation),
    /// Several files are, or the one cannot be read.
    Broken(Explanation),
}

/// Makes the error for an import at some place. Most are never needed, and a suggestion is costly.
pub(crate) type Explanation = Box<dyn Fn(Place) -> Error + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// A layer, and so how far a search goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// The listed files, and the modules that they name themselves.
    Direct,
    /// All that can be reached without entering a dependency.
    Near,
    /// Dependencies too.
    Far,
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::Direct, Self::Near, Self::Far];
}

impl Layer {
    pub fn add(&mut self, unit: Unit) {
        let number = self.first_unit + self.units.len();
        self.numbers.insert(Arc::as_ptr(&unit.file).addr(), number);
        self.scopes[unit.scope - self.first_scope].units.push(number);
        self.units.push(unit);
    }

    pub fn unit_mut(&mut self, unit: usize) -> Option<&mut Unit> {
        self.units.get_mut(unit.checked_sub(self.first_unit)?)
    }
}

impl Graph {
    /// Each layer is loaded as the iterator comes to it, and so after the one before.
    fn layers(&self, reach: Reach) -> impl Iterator<Item = &Layer> {
        Reach::ALL[..=reach as usize].iter().map(|reach| match reach {
            Reach::Direct => &self.direct,
            Reach::Near => &*self.near,
            Reach::Far => &*self.far,
        })
    }

    /// The first layer that has the answer.
    fn first<'g, T>(&'g self, ask: impl FnMut(&'g Layer) -> Option<T>) -> T {
        self.layers(Reach::Far).find_map(ask).expect("a part of this graph")
    }

    pub fn unit(&self, unit: usize) -> &Unit {
        // Iterators are slow in an unoptimised macro, and this is the usual case.
        if unit < self.direct.units.len() {
            return &self.direct.units[unit];
        }
        self.first(|layer| layer.units.get(unit - layer.first_unit))
    }

    pub fn scope(&self, scope: usize) -> &Scope {
        if scope < self.direct.scopes.len() {
            return &self.direct.scopes[scope];
        }
        self.first(|layer| layer.scopes.get(scope - layer.first_scope))
    }

    pub fn unit_of(&self, file: &File) -> usize {
        self.first(|layer| layer.numbers.get(&std::ptr::from_ref(file).addr()).copied())
    }

    pub fn units(&self, reach: Reach) -> impl Iterator<Item = (usize, &Unit)> {
        self.layers(reach).flat_map(|layer| &layer.units).enumerate()
    }

    pub fn layer_of(&self, unit: usize) -> Reach {
        match unit {
            _ if unit < self.direct.units.len() => Reach::Direct,
            _ if unit < self.near.first_unit + self.near.units.len() => Reach::Near,
            _ => Reach::Far,
        }
    }

    /// The reach that takes in all that may use a unit's declarations. A dependency knows nothing
    /// of its users, nor a distant module of the top file.
    pub fn users_of(&self, unit: usize) -> Reach {
        if unit < self.listed.units.len() { Reach::Direct } else { self.layer_of(unit).max(Reach::Near) }
    }

    /// Fails if files within this reach were left out.
    pub fn check_limits(&self, reach: Reach) -> Result<(), Error> {
        self.layers(reach).find_map(|layer| layer.past_limit.clone()).map_or(Ok(()), Err)
    }

    /// Where a unit's import of a module leads, if that is known within this reach.
    pub fn link(&self, unit: usize, module: &str, reach: Reach) -> Option<&Link> {
        let key = (unit, module.to_owned());
        self.layers(reach).filter_map(|layer| layer.links.get(&key)).find(|link| !matches!(link, Link::Later))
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
