//! What a name or a path means in the file that holds it.

use std::collections::BTreeSet;

use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use crate::graph::{Link, Reach, Scope};
use crate::module::{Item, Module};
use crate::scan::{self, DEFS_MODULE, Dialect, Doubt, Import, Place};
use crate::{Error, limits};

/// All that a name may mean. It is clear only if that is one thing.
#[derive(Default)]
pub(crate) struct Meanings<'m> {
    pub items: Vec<Item<'m>>,
    /// The value of a def, through `constants::NAME`.
    pub value: Option<&'m str>,
    /// Why the first import that leads nowhere does so.
    pub failure: Option<Error>,
    /// That failure is a module that is nowhere.
    pub is_missing: bool,
    /// Why there may be more meanings than these.
    past_limit: Option<Error>,
}

impl<'m> Meanings<'m> {
    /// The only declaration, if there is any.
    pub fn sole(&self) -> Result<Option<Item<'m>>, Error> {
        if let Some(error) = &self.past_limit {
            return Err(error.clone());
        }
        for item in &self.items {
            item.decided()?;
        }
        match (&self.items[..], &self.failure) {
            ([], Some(failure)) => Err(failure.clone()),
            ([], None) => Ok(None),
            ([item], _) => Ok(Some(*item)),
            ([first, second, ..], _) => {
                let cause = format!("`{}` is declared twice ({} and {})", first.name(), first.place(), second.place());
                Err(Error::new(cause).placed(second.place()).note(
                    "There is no telling which one the shader uses. Remove one, or list or import only one of the files.",
                ))
            }
        }
    }
}

struct Search<'m> {
    module: &'m Module,
    reach: Reach,
    found: Meanings<'m>,
    /// The scopes and names that have been asked for, and those of them that are still being followed.
    asked: BTreeSet<(usize, String)>,
    open: Vec<(usize, String)>,
}

/// A path on its way to a declaration.
#[derive(Clone, Copy)]
struct Step<'m> {
    unit: usize,
    line: usize,
    doubt: Option<&'m Doubt>,
}

impl Module {
    /// What a name or a path means at a line of a unit. No meaning and no failure says that the
    /// name is WGSL's own, or unknown.
    pub(crate) fn meanings(&self, unit: usize, line: usize, path: &str, reach: Reach) -> Meanings<'_> {
        let mut search = self.search(reach);
        if self.is_linked && path.contains("::") {
            search.written_path(Step { unit, line, doubt: None }, path);
        } else {
            search.bare_name(self.graph.unit(unit).scope, path);
        }
        search.found
    }

    /// What a name or a path that a check gives means, as the top file sees it.
    pub(crate) fn meanings_at_top(&self, path: &str) -> Meanings<'_> {
        let mut search = self.search(Reach::Far);
        match self.graph.scope(self.graph.top).units.last() {
            Some(unit) if path.contains("::") => search.written_path(Step { unit: *unit, line: 1, doubt: None }, path),
            _ => search.bare_name(self.graph.top, path),
        }
        search.found
    }

    /// What a name means to the top file, short of dependencies.
    pub(crate) fn near_at_top(&self, name: &str) -> Vec<Item<'_>> {
        let mut search = self.search(Reach::Near);
        search.bare_name(self.graph.top, name);
        search.found.items
    }

    fn search(&self, reach: Reach) -> Search<'_> {
        Search { module: self, reach, found: Meanings::default(), asked: BTreeSet::new(), open: Vec::new() }
    }
}

impl<'m> Search<'m> {
    fn bare_name(&mut self, scope: usize, name: &str) {
        let graph = &self.module.graph;
        self.name_in(scope, name, None);
        let Meanings { items, value, failure, .. } = &self.found;
        let is_unexplained = self.module.is_linked && items.is_empty() && value.is_none() && failure.is_none();
        // Some tools paste an imported file in, and a list of files says that these belong together.
        if is_unexplained && graph.named.len() > 1 && !graph.holders(&graph.listed, name).is_empty() {
            let is_listed = graph.scope(scope).units.iter().take(1).all(|unit| *unit < graph.listed.units.len());
            if is_listed && graph.defs.value(name).is_none() && !BUILTIN_IDENTIFIERS.contains(&name) {
                self.declared_in(&graph.listed, name, None, |_| true);
            }
        }
    }

    /// Follows a name that a scope declares or imports. Returns whether it does either.
    fn name_in(&mut self, scope: usize, name: &str, doubt: Option<&'m Doubt>) -> bool {
        let graph = &self.module.graph;
        let is_declared = self.declared_in(graph.scope(scope), name, doubt, |_| true);
        if !self.module.is_linked {
            return is_declared;
        }
        let mut imports = Vec::new();
        for unit in graph.holders(graph.scope(scope), name) {
            imports.extend(self.imports_of(*unit, name).iter().map(|import| (*unit, import)));
        }
        if imports.is_empty() {
            return is_declared;
        }

        let (key, (unit, first)) = ((scope, name.to_owned()), imports[0]);
        let place = self.place(unit, first.line);
        if self.open.contains(&key) {
            self.fail(|| {
                Error::at(place, format_args!("`{name}` is imported in a circle, and declared nowhere in it"))
            });
        } else if self.open.len() >= limits::IMPORT_DEPTH {
            let cause = format!("`{name}` is passed on by more imports than the limit of {}", limits::IMPORT_DEPTH);
            self.found.past_limit = Some(Error::at(place, cause).note("Import it from the module that declares it."));
        } else if self.asked.insert(key.clone()) {
            self.open.push(key);
            // Without its only import the name would mean nothing, so that import's condition must hold.
            let is_only = imports.len() == 1 && !is_declared && !BUILTIN_IDENTIFIERS.contains(&name);
            for (unit, Import { path, line, doubt: own, .. }) in imports {
                let own = own.as_ref().or(graph.unit(unit).doubt.as_ref());
                let own = own.filter(|doubt| !(is_only && matches!(doubt, Doubt::Def(_))));
                self.full_path(Step { unit, line: *line, doubt: doubt.or(own) }, path);
            }
            self.open.pop();
            // A file that calls itself another module is no stand-in for one that is missing.
            if self.found.is_missing {
                let is_other = |id: usize| id != unit && graph.unit(id).file.directives.import_path.is_some();
                self.found.items.retain(|item| graph.unit(item.id.0).scope != scope || !is_other(item.id.0));
            }
        }
        true
    }

    /// Adds the declarations of a name in those units of a scope that `fits`. Returns whether there is one.
    fn declared_in(
        &mut self,
        scope: &Scope,
        name: &str,
        doubt: Option<&'m Doubt>,
        fits: impl Fn(usize) -> bool,
    ) -> bool {
        /// Two are already an error.
        const KEPT: usize = 8;
        let (module, mut is_declared) = (self.module, false);
        for &unit in module.graph.holders(scope, name) {
            let (start, items) = (self.found.items.len(), &mut self.found.items);
            let mut next = if fits(unit) { module.graph.unit(unit).file.index.get(name).copied() } else { None };
            is_declared |= next.is_some();
            while let (Some(index), true) = (next, items.len() < KEPT) {
                let mut item = module.item((unit, index));
                next = item.declaration.namesake;
                item.doubt = item.doubt.or(doubt);
                match items.iter_mut().find(|known| known.id == item.id) {
                    Some(known) => known.doubt = known.doubt.and(item.doubt),
                    None => items.insert(start, item),
                }
            }
        }
        is_declared
    }

    /// A path in a declaration, whose first segment may be an import's name.
    fn written_path(&mut self, step: Step<'m>, path: &str) {
        let (first, rest) = scan::split_first(path);
        let imports = self.imports_of(step.unit, first);
        if imports.is_empty() {
            return self.full_path(step, path);
        }
        for import in imports {
            let doubt = import.doubt.as_ref().filter(|_| imports.len() > 1);
            self.full_path(Step { doubt, ..step }, &format!("{}{rest}", import.path));
        }
    }

    fn full_path(&mut self, step: Step<'m>, path: &str) {
        let (graph, place) = (&self.module.graph, self.place(step.unit, step.line));
        // `#import a` names a module, which is nothing that a declaration could mean.
        let Some((module, name)) = scan::split_last(path) else {
            return;
        };
        let file = &graph.unit(step.unit).file;
        let is_def = module == DEFS_MODULE && file.reading.dialect != Dialect::NagaOil;
        if let Some(value) = file.defs.value(name).filter(|_| is_def) {
            return match step.doubt {
                Some(doubt) => self.fail(|| file.in_doubt(place, name, doubt)),
                None => self.found.value = Some(value),
            };
        }

        match graph.link(step.unit, module, self.reach) {
            Some(Link::Unit(unit)) => {
                let scope = graph.unit(*unit).scope;
                if !self.name_in(scope, name, step.doubt) {
                    let searched = self.module;
                    self.fail(|| searched.lacks(*unit, name, place));
                }
            }
            Some(Link::Later) | None if self.reach != Reach::Far => {}
            None if graph.check_limits(self.reach).is_err() => {
                self.found.past_limit = graph.check_limits(self.reach).err()
            }
            Some(Link::Broken(explain)) => self.fail(|| explain(place.into())),
            link => {
                // A list stands in for modules that only the program can name. A file that is known
                // as another module is not this one.
                let is_nameless = |unit: usize| {
                    let other = graph.unit(unit);
                    unit != step.unit && other.scope == graph.top && other.file.directives.import_path.is_none()
                };
                if self.declared_in(&graph.listed, name, step.doubt, is_nameless) {
                    return;
                }
                self.found.is_missing |= self.found.failure.is_none();
                self.fail(|| match link {
                    _ if is_def => Error::at(place, format_args!("`{path}` has no value"))
                        .note(format_args!("Give it the number that the program passes: `defs({name} = ..)`.")),
                    Some(Link::Missing(explain)) => explain(place.into()),
                    _ => Error::at(place, format_args!("the shader takes nothing from `{module}`")),
                });
            }
        }
    }

    fn imports_of(&mut self, unit: usize, name: &str) -> &'m [Import] {
        let imports = self.module.graph.unit(unit).file.imports_of(name);
        if let Some(beyond) = imports.get(limits::NAMESAKES) {
            let cause = format!("`{name}` is imported more often than the limit of {} times", limits::NAMESAKES);
            self.found.past_limit = Some(Error::at(self.place(unit, beyond.line), cause));
        }
        &imports[..imports.len().min(limits::NAMESAKES)]
    }

    fn place(&self, unit: usize, line: usize) -> Place<'m> {
        Place { file: &self.module.graph.unit(unit).file.name, line }
    }

    /// A search that stays near only gathers what it can, so it words no failure.
    fn fail(&mut self, error: impl FnOnce() -> Error) {
        if self.reach == Reach::Far && self.found.failure.is_none() {
            self.found.failure = Some(error());
        }
    }
}
