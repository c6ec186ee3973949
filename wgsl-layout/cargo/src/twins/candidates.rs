//! The Rust structs that are worth comparing with a subject, and how near each is to its shader.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::subjects::Subject;
use super::words::Name;
use crate::rust::syntax::{Kind, Table};
use crate::rust::{FileId, Meaning, Sources, TypeId};
use crate::shaders::Shaders;
use crate::workspace::PackageId;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    /// Its file loads other shaders, and no code loads this one, which lies in another package.
    Elsewhere,
    /// Its package uses the shader's, or is used by it or together with it.
    Related,
    Package,
    /// A file that loads the shader uses its name.
    Named,
    /// Its own file loads the shader.
    Loader,
}

/// More structs than this under one name or in one file say nothing about any of them. Leaving
/// them out keeps the search linear.
const CROWD: usize = 48;

pub struct Index<'s> {
    sources: &'s Sources<'s>,
    shaders: &'s Shaders<'s>,
    /// For a word of a struct's name, its whole name or the name of a field, the structs of each package.
    by_key: HashMap<String, HashMap<PackageId, Vec<TypeId>>>,
    /// The types that each file with a shader uses.
    named_in: HashMap<FileId, BTreeSet<TypeId>>,
    tables: BTreeMap<TypeId, Vec<(FileId, &'s Table)>>,
    related: Vec<BTreeSet<PackageId>>,
}

impl<'s> Index<'s> {
    pub fn new(sources: &'s Sources, shaders: &'s Shaders) -> Self {
        let (by_key, named_in, tables) = Default::default();
        let mut index = Self { sources, shaders, by_key, named_in, tables, related: related(sources) };
        for id in sources.types() {
            let fields = sources[id].fields.iter().map(|field| field.name.as_str());
            for key in keys([sources[id].name.as_str()].into_iter(), fields) {
                index.by_key.entry(key).or_default().entry(sources.package_of(id)).or_default().push(id);
            }
        }
        for (from, file) in sources.files.iter().enumerate() {
            let meaning = |path: &[String]| match sources.meaning(from, path) {
                Meaning::Type(id) => Some(id),
                _ => None,
            };
            if !shaders.loaded_by(from).is_empty() {
                let named = file.syntax.type_names.iter().filter_map(|name| meaning(std::slice::from_ref(name)));
                index.named_in.insert(from, named.collect());
            }
            for table in &file.syntax.tables {
                if let Some(id) = meaning(&table.vertex) {
                    index.tables.entry(id).or_default().push((from, table));
                }
            }
        }
        index
    }

    pub fn candidates(&self, subject: &Subject) -> Vec<(TypeId, Nearness)> {
        let (loaders, packages) = (self.loaders(subject), self.packages(subject));
        let related: BTreeSet<_> = packages.iter().flat_map(|package| &self.related[*package]).collect();
        let mut found = BTreeSet::new();
        for loader in &loaders {
            let own = &self.sources.files[*loader].syntax.types;
            found.extend((own.len() <= CROWD).then(|| self.sources.types_in(*loader)).into_iter().flatten());
            found.extend(Some(&self.named_in[loader]).filter(|named| named.len() <= CROWD).into_iter().flatten());
        }
        let names = subject.users.iter().map(|(_, name)| name.as_str()).chain([subject.at.name.as_str()]);
        let members = subject.readings.iter().flat_map(|it| &it.members).map(|member| member.at.name.as_str());
        for by_package in keys(names, members).iter().filter_map(|key| self.by_key.get(key)) {
            let lists = related.iter().filter_map(|package| by_package.get(package));
            found.extend(lists.filter(|list| list.len() <= CROWD).flatten());
        }

        let nearness = |id: TypeId| match () {
            () if loaders.contains(&id.file) => Nearness::Loader,
            () if loaders.iter().any(|loader| self.named_in[loader].contains(&id)) => Nearness::Named,
            // A struct beside other shaders is most likely theirs.
            () if !loaders.is_empty() && !self.shaders.loaded_by(id.file).is_empty() => Nearness::Related,
            () if packages.contains(&self.sources.package_of(id)) => Nearness::Package,
            () if loaders.is_empty() && !self.shaders.loaded_by(id.file).is_empty() => Nearness::Elsewhere,
            () => Nearness::Related,
        };
        let is_struct = |id: &TypeId| !matches!(self.sources[*id].kind, Kind::Enum(_));
        found.into_iter().filter(is_struct).map(|id| (id, nearness(id))).collect()
    }

    /// The one attribute table that feeds this subject from this type, if the code shows it.
    pub fn table(&self, id: TypeId, subject: &Subject) -> Option<(FileId, &'s Table)> {
        let (tables, loaders) = (self.tables.get(&id)?, self.loaders(subject));
        let (beside, elsewhere): (Vec<_>, Vec<_>) = tables.iter().partition(|(file, _)| loaders.contains(file));
        let tables = if beside.is_empty() { elsewhere } else { beside };
        let first: (FileId, &Table) = *tables.first()?;
        // A table in a file that loads only other shaders is for those.
        let may_be_ours =
            loaders.contains(&first.0) || first.0 == id.file || self.shaders.loaded_by(first.0).is_empty();
        (may_be_ours && tables.iter().all(|(_, other)| other.expression == first.1.expression)).then_some(first)
    }

    pub fn is_vertex(&self, id: TypeId) -> bool {
        self.tables.contains_key(&id)
    }

    fn loaders(&self, subject: &Subject) -> BTreeSet<FileId> {
        subject.shaders().flat_map(|shader| &self.shaders.files[shader].loaders).copied().collect()
    }

    fn packages(&self, subject: &Subject) -> BTreeSet<PackageId> {
        let own: BTreeSet<_> = subject.shaders().flat_map(|it| &self.shaders.files[it].packages).copied().collect();
        if own.is_empty() { (0..self.related.len()).collect() } else { own }
    }
}

fn keys<'n>(types: impl Iterator<Item = &'n str>, fields: impl Iterator<Item = &'n str>) -> BTreeSet<String> {
    let types = types.map(Name::of_type).flat_map(|name| [name.words(), &[name.key()]].concat());
    types.chain(fields.map(|name| format!(".{}", Name::of_field(name).key()))).collect()
}

/// For each package, those with which it can end up in one program.
fn related(sources: &Sources) -> Vec<BTreeSet<PackageId>> {
    let packages = &sources.workspace.packages;
    let mut related = vec![BTreeSet::new(); packages.len()];
    for (id, package) in packages.iter().enumerate() {
        // A larger program holds all of this one.
        if packages.iter().any(|other| other.uses.len() > package.uses.len() && other.uses.contains(&id)) {
            continue;
        }
        let program = || package.uses.iter().copied().chain([id]);
        program().for_each(|member| related[member].extend(program()));
    }
    related
}
