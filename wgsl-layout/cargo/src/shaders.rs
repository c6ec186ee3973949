//! The shaders of a workspace: what they declare, and which Rust files load them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use wgsl_layout_reader::inventory::{Declared, Inventory, Record, Survey, Value};
use wgsl_layout_reader::{Error, ShaderSource, Source};

use crate::report::{Fault, Location, Named};
use crate::rust::{FileId, Sources};
use crate::workspace::{PackageId, Workspace, relative};

/// A position in [`Shaders::files`].
pub type ShaderId = usize;

pub struct Shader {
    pub path: PathBuf,
    /// The Rust files that name it.
    pub loaders: BTreeSet<FileId>,
    /// The package that holds it, and those of its loaders.
    pub packages: BTreeSet<PackageId>,
    /// The first of those, under whose settings it is read.
    pub home: Option<PackageId>,
    /// One of those packages is selected.
    pub selected: bool,
    pub inventory: Inventory,
}

pub struct Shaders<'w> {
    workspace: &'w Workspace,
    pub files: Vec<Shader>,
    /// The selected files that were passed over.
    pub unreadable: Vec<Fault>,
    by_path: HashMap<PathBuf, ShaderId>,
    /// For each Rust file, the shaders that it names.
    loaded_by: HashMap<FileId, Vec<ShaderId>>,
    /// The files that declare each name, and its positions among their structs and then their others.
    declarers: HashMap<String, BTreeMap<ShaderId, Vec<usize>>>,
    /// Where each struct is in its inventory.
    structs: BTreeMap<Declared, (ShaderId, usize)>,
}

/// The inputs of an entry point that stand together: in one struct, or as its own parameters.
pub struct Inputs<'s> {
    pub holder: &'s Record,
    pub values: Vec<&'s Value>,
}

impl<'w> Shaders<'w> {
    pub fn read(sources: &Sources<'w>) -> Self {
        let workspace = sources.workspace;
        let targets = workspace.packages.iter().flat_map(|package| &package.cargo.targets);
        let libraries = targets.filter(|target| target.is_lib() || target.is_rlib());
        wgsl_layout_reader::limit_crates_to(libraries.map(|it| (it.name.clone(), it.src_path.clone().into())));
        let mut shaders = Self {
            workspace,
            files: Vec::new(),
            unreadable: Vec::new(),
            by_path: HashMap::new(),
            loaded_by: HashMap::new(),
            declarers: HashMap::new(),
            structs: BTreeMap::new(),
        };
        for path in &workspace.shaders {
            shaders.add(path.clone());
        }
        shaders.find_loaders(sources);
        (0..shaders.files.len()).for_each(|id| shaders.take_inventory(id));
        shaders
    }

    pub fn selected(&self) -> impl Iterator<Item = (ShaderId, &Shader)> {
        self.files.iter().enumerate().filter(|(_, shader)| shader.selected)
    }

    pub fn at(&self, path: &Path) -> Option<ShaderId> {
        self.by_path.get(path).or_else(|| self.by_path.get(&dunce::canonicalize(path).ok()?)).copied()
    }

    pub fn loaded_by(&self, file: FileId) -> &[ShaderId] {
        self.loaded_by.get(&file).map_or(&[], Vec::as_slice)
    }

    pub fn named(&self, Declared { file, line, name }: &Declared) -> Named {
        let location = Location { file: self.workspace.show(dunce::simplified(file)), line: *line };
        Named { name: name.clone(), location }
    }

    /// A struct, alias or constant of one file.
    pub fn declaration(&self, id: ShaderId, name: &str) -> Option<&Record> {
        let (inventory, index) = (&self.files[id].inventory, *self.declarers.get(name)?.get(&id)?.first()?);
        inventory.structs.get(index).or_else(|| inventory.others.get(index - inventory.structs.len()))
    }

    /// Opens some files as a check in this package would, and asks about them.
    pub fn survey<T>(
        &self,
        files: &[ShaderId],
        defs: Option<&[String]>,
        package: Option<PackageId>,
        ask: impl FnOnce(Survey) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let folder = package.map_or(&self.workspace.root, |package| &self.workspace.packages[package].folder);
        let shader = ShaderSource {
            texts: files.iter().map(|id| Source::File(relative(&self.files[*id].path, folder))).collect(),
            defs: defs.map(|defs| defs.iter().map(|name| (name.clone(), "true".into())).collect()),
            package: Some(folder.clone()),
            ..ShaderSource::default()
        };
        ask(Survey::new(&shader.load().map_err(|mut errors| errors.swap_remove(0))?, folder))
    }

    /// The structs that a value's type is or is an array of. There are several where conditions
    /// choose among them, or where a fragment does not show which files it is joined to.
    pub fn structs_of(&self, from: ShaderId, value: &Value) -> Vec<(ShaderId, &Record)> {
        let imported = value.structs.iter().filter_map(|declared| self.structs.get(declared));
        let mut structs: Vec<_> = imported.map(|&(id, index)| (id, &self.files[id].inventory.structs[index])).collect();
        for name in &value.unknown {
            for id in self.declarers_of(from, name) {
                let declared =
                    self.declarers[name][&id].iter().filter_map(|it| self.files[id].inventory.structs.get(*it));
                structs.extend(declared.map(|record| (id, record)));
            }
        }
        structs
    }

    /// The files that may supply a name which a fragment lacks: those that are loaded beside it if
    /// there are any, or else those of its packages, or else all.
    pub fn declarers_of(&self, from: ShaderId, name: &str) -> Vec<ShaderId> {
        let Some(all) = self.declarers.get(name) else { return Vec::new() };
        let fragment = &self.files[from];
        let beside = fragment.loaders.iter().flat_map(|loader| self.loaded_by(*loader));
        let mut found: BTreeSet<_> = beside.filter(|id| all.contains_key(id)).collect();
        if found.is_empty() {
            found = all.keys().filter(|id| !self.files[**id].packages.is_disjoint(&fragment.packages)).collect();
        }
        if found.is_empty() { all.keys().copied().collect() } else { found.into_iter().copied().collect() }
    }

    pub fn inputs_of<'s>(&'s self, from: ShaderId, entry_point: &'s Record) -> Vec<(ShaderId, Inputs<'s>)> {
        let (mut groups, mut own) = (Vec::new(), Vec::new());
        for parameter in &entry_point.members {
            let structs = self.structs_of(from, parameter);
            if structs.is_empty() {
                own.push(parameter);
            }
            let inputs = |holder: &'s Record| Inputs { holder, values: holder.members.iter().collect() };
            groups.extend(structs.into_iter().map(|(id, holder)| (id, inputs(holder))));
        }
        groups.push((from, Inputs { holder: entry_point, values: own }));
        groups.retain(|(_, inputs)| !inputs.values.is_empty());
        groups
    }

    fn add(&mut self, path: PathBuf) -> ShaderId {
        *self.by_path.entry(path.clone()).or_insert_with(|| {
            let home = self.workspace.package_of(&path);
            let (loaders, inventory) = Default::default();
            self.files.push(Shader {
                path,
                loaders,
                packages: home.into_iter().collect(),
                home,
                selected: false,
                inventory,
            });
            self.files.len() - 1
        })
    }

    /// A path in a string may start at the Rust file, the package, the workspace or an asset folder.
    fn find_loaders(&mut self, sources: &Sources) {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (id, path) in self.workspace.shaders.iter().enumerate() {
            by_name.entry(path.file_name()).or_default().push(id);
        }
        for (loader, file) in sources.files.iter().enumerate() {
            let package = &self.workspace.packages[file.package];
            for written in &file.syntax.shader_paths {
                let written = Path::new(written.trim_start_matches('/'));
                let starts = file.path.parent().into_iter().chain([&*package.folder, &self.workspace.root]);
                let found =
                    starts.filter_map(|start| dunce::canonicalize(start.join(written)).ok()).find(|it| it.is_file());
                let id = found.map(|path| self.add(path)).or_else(|| {
                    let namesakes = by_name.get(&written.file_name())?.iter().copied();
                    let (own, others): (Vec<_>, _) = namesakes
                        .filter(|id| self.files[*id].path.ends_with(written))
                        .partition(|id| self.files[*id].path.starts_with(&package.folder));
                    match (own.as_slice(), others.as_slice()) {
                        ([id], _) | ([], [id]) => Some(*id),
                        _ => None,
                    }
                });
                if let Some(id) = id.filter(|id| self.files[*id].loaders.insert(loader)) {
                    self.files[id].packages.insert(file.package);
                    self.files[id].home.get_or_insert(file.package);
                    self.loaded_by.entry(loader).or_default().push(id);
                }
            }
        }
    }

    fn take_inventory(&mut self, id: ShaderId) {
        let (packages, shader) = (&self.workspace.packages, &self.files[id]);
        let selected = match shader.packages.is_empty() {
            true => packages.iter().all(|package| package.selected),
            false => shader.packages.iter().any(|package| packages[*package].selected),
        };
        let mut inventory = match self.survey(&[id], None, shader.home, |survey| Ok(survey.inventory())) {
            Ok(inventory) => inventory,
            Err(error) => {
                let location = Location { file: self.workspace.show(&shader.path), line: 1 };
                self.unreadable.extend(selected.then(|| Fault { location, message: error.message.clone() }));
                Inventory::default()
            }
        };
        // What the file includes is listed with the file that holds it.
        let is_own = |declared: &Declared| dunce::simplified(&declared.file) == self.files[id].path;
        inventory.variables.retain(|variable| is_own(&variable.value.at));
        for records in [&mut inventory.entry_points, &mut inventory.structs, &mut inventory.others] {
            records.retain(|record| is_own(&record.at));
        }
        for (index, record) in inventory.structs.iter().chain(&inventory.others).enumerate() {
            self.declarers.entry(record.at.name.clone()).or_default().entry(id).or_default().push(index);
        }
        self.structs.extend(inventory.structs.iter().enumerate().map(|(index, it)| (it.at.clone(), (id, index))));
        (self.files[id].inventory, self.files[id].selected) = (inventory, selected);
    }
}

/// The array that is all of a struct. A check of its element covers the struct.
pub fn sole_array(record: &Record) -> Option<&Value> {
    record.members.first().filter(|member| record.members.len() == 1 && member.is_array)
}
