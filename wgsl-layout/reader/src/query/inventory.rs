//! What a shader declares for the host to fill, and which of that a check covers.
//!
//! Only [`Survey::measure`] asks naga, and can fail. Elsewhere all the branches of an undecided
//! condition are listed, and there are no sizes.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use naga::{ArraySize, Binding, Handle, TypeInner};

use crate::graph::Reach;
use crate::lower::Lowered;
use crate::module::Item;
use crate::scan::{File, Keyword};
use crate::slice::Slice;
use crate::{Error, Loaded, Module, Space, limits, snippet};

/// A name, at the line that declares it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declared {
    /// Canonical, so that it is the same for all shaders that reach it.
    pub file: PathBuf,
    pub line: usize,
    pub name: String,
}

/// What the files of a shader declare themselves.
#[derive(Debug, Default)]
pub struct Inventory {
    pub variables: Vec<Variable>,
    /// Vertex entry points, with their parameters as members.
    pub entry_points: Vec<Record>,
    pub structs: Vec<Record>,
    /// Aliases and constants, without members.
    pub others: Vec<Record>,
    /// The names that conditions ask about.
    pub conditions: BTreeSet<String>,
}

/// A uniform, storage or immediate variable.
#[derive(Clone, Debug)]
pub struct Variable {
    pub space: Space,
    /// It lies under a condition that is not decided.
    pub conditional: bool,
    pub value: Value,
}

/// A declaration and its members. `@builtin` members are left out.
#[derive(Clone, Debug)]
pub struct Record {
    pub at: Declared,
    pub members: Vec<Value>,
    /// The names of the types and constants that it uses, WGSL's own among them.
    pub needs: Vec<String>,
    /// Those of them that the shader neither declares nor imports.
    pub unknown: Vec<String>,
    /// In bytes.
    pub size: Option<usize>,
}

/// A variable, member or parameter.
#[derive(Clone, Debug)]
pub struct Value {
    pub at: Declared,
    pub type_text: String,
    /// The struct that its type is, or is an array of: one for each branch of a condition.
    pub structs: Vec<Declared>,
    /// The names in its type that the shader neither declares nor imports, WGSL's own among them.
    pub unknown: Vec<String>,
    pub is_array: bool,
    pub is_runtime_sized: bool,
    /// In bytes; for a runtime-sized array, the size of an element.
    pub size: Option<usize>,
    pub location: Option<u32>,
}

pub struct Survey<'m> {
    module: &'m Module,
    package: &'m Path,
    /// By the names that messages give the files.
    paths: RefCell<BTreeMap<String, PathBuf>>,
}

impl<'m> Survey<'m> {
    /// `package` is the folder from which the shader was loaded.
    pub fn new(shader: &'m Loaded, package: &'m Path) -> Self {
        Self { module: &shader.module, package, paths: RefCell::default() }
    }

    pub fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::default();
        for item in self.module.items() {
            match item.keyword() {
                Keyword::Var => inventory.variables.extend(self.variable(item)),
                Keyword::Fn if item.has_attribute("vertex") => inventory.entry_points.push(self.record(item)),
                Keyword::Fn | Keyword::Override => {}
                Keyword::Struct => inventory.structs.push(self.record(item)),
                Keyword::Alias | Keyword::Const => inventory.others.push(self.record(item)),
            }
        }
        let files = self.module.graph.units(Reach::Near).map(|(_, unit)| &unit.file);
        inventory.conditions = files.flat_map(|file| file.asked_names()).map(str::to_owned).collect();
        inventory
    }

    /// A struct's members, an entry point's parameters or a variable, with the sizes that naga gives.
    pub fn measure(&self, name: &str) -> Result<Record, Error> {
        self.measure_item(self.module.find(name, "declaration", |_| true)?)
    }

    /// What a check of this struct or variable covers: the declaration, and the struct behind it.
    pub(crate) fn covered_buffers(&self, name: &str) -> Vec<Declared> {
        let mut covered = self.module.meanings_at_top(name).items;
        for item in covered.clone().into_iter().filter(|item| item.keyword() != Keyword::Struct) {
            covered.extend(self.structs_in(item));
        }
        // A struct of another crate is in no inventory, so its variables are named too.
        let imported: Vec<_> = covered.iter().filter(|item| !self.is_own(item.file)).map(|item| item.id).collect();
        if !imported.is_empty() {
            let buffers = self.module.all_items(Reach::Near).filter(|item| item.as_buffer().is_some());
            covered.extend(buffers.filter(|it| self.structs_in(*it).iter().any(|ty| imported.contains(&ty.id))));
        }
        covered.into_iter().map(|item| self.declared(item.file, item.declaration.name)).collect()
    }

    /// The inputs that a check of this entry point or struct covers. A parameter that is a struct is
    /// covered if all its members are.
    pub(crate) fn covered_inputs(&self, name: &str, is_checked: impl Fn(u32) -> bool) -> Vec<Declared> {
        let mut covered = Vec::new();
        let mut cover = |item: Item<'m>| {
            let members = self.measure_item(item).map_or(Vec::new(), |record| record.members);
            // An input without a location is paired by its name.
            let is_covered = |member: &Value| member.location.map_or(member.structs.is_empty(), &is_checked);
            let (checked, others): (Vec<_>, Vec<_>) = members.into_iter().partition(is_covered);
            covered.extend(checked.into_iter().map(|member| member.at));
            others
        };
        let mut whole = Vec::new();
        for item in self.module.meanings_at_top(name).items {
            let others = cover(item);
            let structs = self.structs_in(item).into_iter().filter(|it| cover(*it).is_empty());
            let structs: Vec<_> = structs.map(|it| self.declared(it.file, it.declaration.name)).collect();
            whole.extend(others.into_iter().filter(|it| it.structs.iter().any(|ty| structs.contains(ty))));
        }
        covered.extend(whole.into_iter().map(|parameter| parameter.at));
        covered
    }

    fn measure_item(&self, item: Item<'m>) -> Result<Record, Error> {
        let mut slice = Slice::new(self.module);
        slice.add_item(item)?;
        let lowered = slice.lower()?;
        let whole = lowered.last_struct()?;
        let members = lowered.members(whole);
        let mut record = Record { size: Some(lowered.size(whole) as usize), ..self.record(item) };
        for (value, member) in record.members.iter_mut().zip(members.iter().filter(|it| !it.syntax.is_builtin)) {
            value.size = Some(element_size(&lowered, member.laid_out.ty));
            if let Some(Binding::Location { location, .. }) = member.laid_out.binding {
                value.location = Some(location);
            }
        }
        Ok(record)
    }

    fn variable(&self, item: Item<'m>) -> Option<Variable> {
        let space = item.as_buffer()?.how.space;
        let value = self.value(item, item.snippet().members.first()?);
        Some(Variable { space, conditional: item.doubt.is_some(), value })
    }

    fn record(&self, item: Item<'m>) -> Record {
        let snippet = item.snippet();
        Record {
            at: self.declared(item.file, item.declaration.name),
            members: snippet.members.iter().filter(|it| !it.is_builtin).map(|it| self.value(item, it)).collect(),
            needs: snippet.references.iter().map(|reference| snippet.name(reference).to_owned()).collect(),
            unknown: self.behind(item, item.declaration.tokens.clone()).1,
            size: None,
        }
    }

    fn value(&self, item: Item<'m>, member: &snippet::Member) -> Value {
        let (file, (structs, unknown)) = (item.file, self.behind(item, member.ty.clone()));
        let is_array = !member.ty.is_empty() && file.word(member.ty.start) == "array";
        let mut depth = 0;
        let has_count = member.ty.clone().any(|at| {
            depth += i32::from(file.is(at, b'<')) - i32::from(file.is(at, b'>'));
            depth == 1 && file.is(at, b',') && !file.is(at + 1, b'>')
        });
        Value {
            at: self.declared(file, member.name),
            type_text: file.spell(member.ty.clone()),
            structs: structs.into_iter().map(|it| self.declared(it.file, it.declaration.name)).collect(),
            unknown,
            is_array,
            is_runtime_sized: is_array && !has_count,
            size: None,
            location: None,
        }
    }

    fn structs_in(&self, item: Item<'m>) -> Vec<Item<'m>> {
        self.behind(item, item.declaration.tokens.clone()).0
    }

    /// The structs that some tokens of a declaration name, through aliases, and the names that are unknown.
    fn behind(&self, item: Item<'m>, tokens: Range<usize>) -> (Vec<Item<'m>>, Vec<String>) {
        let (mut structs, mut unknown, mut aliases) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut pending = vec![(item, tokens)];
        while let Some((item, tokens)) = pending.pop() {
            let snippet = item.snippet();
            let first = snippet.references.partition_point(|reference| reference.token < tokens.start);
            for reference in snippet.references[first..].iter().take_while(|it| it.token < tokens.end) {
                let name = snippet.name(reference);
                let meanings = self.module.meanings(item.id.0, item.place().line, name, Reach::Far);
                if meanings.items.is_empty() && meanings.failure.is_none() {
                    unknown.push(name.to_owned());
                }
                for meant in meanings.items {
                    match meant.keyword() {
                        Keyword::Struct => structs.push(meant),
                        Keyword::Alias if aliases.len() < limits::CHAIN && aliases.insert(meant.id) => {
                            pending.push((meant, meant.declaration.tokens.clone()));
                        }
                        _ => {}
                    }
                }
            }
        }
        (structs, unknown)
    }

    fn is_own(&self, file: &File) -> bool {
        self.module.files.iter().any(|own| std::ptr::eq(&**own, file))
    }

    fn declared(&self, file: &File, token: usize) -> Declared {
        let mut paths = self.paths.borrow_mut();
        let path = paths.entry(file.name.clone()).or_insert_with(|| {
            let path = self.package.join(&file.name);
            fs::canonicalize(&path).unwrap_or(path)
        });
        Declared { file: path.clone(), line: file.place(token).line, name: file.word(token).into() }
    }
}

fn element_size(lowered: &Lowered, ty: Handle<naga::Type>) -> usize {
    match *lowered.inner(ty) {
        TypeInner::Array { base, size: ArraySize::Dynamic, .. } => lowered.size(base) as usize,
        _ => lowered.size(ty) as usize,
    }
}
