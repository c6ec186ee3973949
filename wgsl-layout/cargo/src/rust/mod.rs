//! The Rust side of a workspace: its files, their types, and what a type's name is likely to mean.

mod attributes;
mod parse;
mod size;
pub mod syntax;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Target;
use rayon::prelude::*;

use crate::report::{Fault, Location, Named};
use crate::workspace::{PackageId, SHADER_EXTENSIONS, Workspace};
use syntax::{Definition, Syntax, Type, WrittenCheck};

/// A position in [`Sources::files`].
pub type FileId = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId {
    pub file: FileId,
    index: usize,
}

pub struct File {
    pub path: PathBuf,
    pub package: PackageId,
    pub text: String,
    pub syntax: Syntax,
}

pub struct Sources<'w> {
    pub workspace: &'w Workspace,
    /// Those that may bear on a shader.
    pub files: Vec<File>,
    /// The files that were passed over, with their packages.
    pub unreadable: Vec<(PackageId, Fault)>,
    /// For each name, the types of each package.
    by_name: HashMap<String, HashMap<PackageId, Vec<TypeId>>>,
    in_file: HashMap<(FileId, String), TypeId>,
}

/// What a path in a type names.
pub enum Meaning<'s> {
    Type(TypeId),
    Alias(&'s Type),
    /// Rust's own, or another crate's.
    Unknown,
}

impl<'w> Sources<'w> {
    pub fn read(workspace: &'w Workspace) -> Result<Self> {
        // syn recurses, and this is the stack that rustc has for the same file.
        const STACK: usize = 16 << 20;
        let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK).build()?;
        let outcomes: Vec<_> = threads.install(|| {
            let files = workspace.rust_files.par_iter();
            files.map(|(path, package)| read(workspace, path, *package).map_err(|it| (*package, it))).collect()
        });

        let (mut files, mut unreadable) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(file) => files.extend(file),
                Err(finding) => unreadable.push(finding),
            }
        }
        let mut sources = Self { workspace, files, unreadable, by_name: HashMap::new(), in_file: HashMap::new() };
        for id in sources.types().collect::<Vec<_>>() {
            let (name, package) = (sources[id].name.clone(), sources.package_of(id));
            sources.in_file.entry((id.file, name.clone())).or_insert(id);
            sources.by_name.entry(name).or_default().entry(package).or_default().push(id);
        }
        Ok(sources)
    }

    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        (0..self.files.len()).flat_map(|file| self.types_in(file))
    }

    pub fn types_in(&self, file: FileId) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.files[file].syntax.types.len()).map(move |index| TypeId { file, index })
    }

    /// The checks that a file shows, each with the type that it stands on if it is no `assert_wgsl!`.
    pub fn checks_in(&self, file: FileId) -> impl Iterator<Item = (Option<TypeId>, &WrittenCheck)> {
        let on_types = self.types_in(file).flat_map(|id| self[id].checks.iter().map(move |check| (Some(id), check)));
        on_types.chain(self.files[file].syntax.assertions.iter().map(|check| (None, check)))
    }

    pub fn package_of(&self, id: TypeId) -> PackageId {
        self.files[id.file].package
    }

    pub fn location(&self, file: FileId, line: usize) -> Location {
        Location { file: self.workspace.show(&self.files[file].path), line }
    }

    pub fn named(&self, id: TypeId) -> Named {
        Named { name: self[id].name.clone(), location: self.location(id.file, self[id].line) }
    }

    /// A guess, from the file's `use` lines and the names of files. It only decides which types get the derive.
    pub fn meaning(&self, from: FileId, written: &[String]) -> Meaning<'_> {
        let file = &self.files[from];
        if let [name] = written {
            if let Some(id) = self.in_file.get(&(from, name.clone())) {
                return Meaning::Type(*id);
            } else if let Some(alias) = file.syntax.aliases.get(name) {
                return Meaning::Alias(alias);
            }
        }
        let path = match written.first().and_then(|first| file.syntax.imports.get(first)) {
            Some(import) => [import, &written[1..]].concat(),
            None => written.to_vec(),
        };
        let Some((name, modules)) = path.split_last() else { return Meaning::Unknown };
        let Some(namesakes) = self.by_name.get(name) else { return Meaning::Unknown };

        let dependencies = &self.workspace.packages[file.package].cargo.dependencies;
        let dependency = dependencies.iter().find(|dependency| {
            modules.first() == Some(&dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_"))
        });
        let Some(home) = dependency.map_or(Some(file.package), |it| self.workspace.member(it)) else {
            return Meaning::Unknown;
        };
        let packages = self.workspace.packages[home].uses.iter().chain([&home]);
        let fit = |id: TypeId| {
            let steps = self.files[id.file].path.with_extension("");
            let shared = modules.iter().filter(|module| steps.iter().any(|step| step == module.as_str())).count();
            (shared, self.package_of(id) == home)
        };
        let candidates = packages.filter_map(|package| namesakes.get(package)).flatten();
        let mut ranked: Vec<_> = candidates.map(|id| (fit(*id), *id)).collect();
        ranked.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
        match ranked.as_slice() {
            [(best, a), (next, b), ..] if best == next && a.file != b.file => Meaning::Unknown,
            [(_, id), ..] => Meaning::Type(*id),
            [] => Meaning::Unknown,
        }
    }

    /// The types inside one, as far as `is_followed` holds for them. A field with options is left alone.
    pub fn nested(&self, outer: TypeId, is_followed: impl Fn(&Definition) -> bool) -> BTreeSet<TypeId> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![outer]);
        while let Some(id) = pending.pop() {
            let fields = self[id].fields.iter().filter(|field| !field.has_options);
            let inner = fields.flat_map(|field| self.types_within(id.file, &field.ty));
            pending.extend(inner.filter(|inner| is_followed(&self[*inner]) && found.insert(*inner)));
        }
        found
    }

    /// The types of the workspace that a field's type is, holds an array of or takes as an argument.
    fn types_within<'s>(&'s self, from: FileId, ty: &'s Type) -> Vec<TypeId> {
        let (mut found, mut next) = (Vec::new(), Some(ty));
        // An alias may name itself.
        for _ in 0..DEEPEST {
            next = match next {
                Some(Type::Array(element, _)) => Some(element),
                Some(Type::Path(path, argument)) => match self.meaning(from, path) {
                    Meaning::Alias(alias) => Some(alias),
                    Meaning::Type(id) => {
                        found.push(id);
                        argument.as_deref()
                    }
                    Meaning::Unknown => argument.as_deref(),
                },
                Some(Type::Other) | None => break,
            };
        }
        found
    }
}

/// How far types are followed into one another.
const DEEPEST: usize = 16;

impl std::ops::Index<TypeId> for Sources<'_> {
    type Output = Definition;

    fn index(&self, id: TypeId) -> &Definition {
        &self.files[id.file].syntax.types[id.index]
    }
}

fn read(workspace: &Workspace, path: &Path, package: PackageId) -> Result<Option<File>, Fault> {
    let unreadable = |line, message: String| Fault { location: Location { file: workspace.show(path), line }, message };
    let text = fs::read_to_string(path).map_err(|error| unreadable(1, error.to_string()))?;
    let is_build_script = |target: &Target| target.is_custom_build() && target.src_path == path;
    // Parsing takes most of the command's time. Short files cost little, and a broken one is worth a word.
    const SHORT: usize = 2048;
    if !(has_signs_of_shaders(&text) || (text.len() < SHORT && workspace.packages[package].holds_shaders)) {
        return Ok(None);
    }
    let syntax = Syntax::parse(&text).map_err(|error| unreadable(error.span().start().line, error.to_string()));
    // Each thread keeps all the text that it has parsed until told otherwise.
    proc_macro2::extra::invalidate_current_thread_spans();
    let mut syntax = syntax?;
    // A build script does not have the package's dependencies.
    if workspace.packages[package].cargo.targets.iter().any(is_build_script) {
        syntax.types.clear();
    }
    Ok(Some(File { path: path.to_owned(), package, syntax, text }))
}

fn has_signs_of_shaders(text: &str) -> bool {
    let has_repr = text.split("repr").skip(1).any(|after| after.trim_start().starts_with('('));
    has_repr || ["ShaderType", "VertexBufferLayout"].iter().chain(&SHADER_EXTENSIONS).any(|word| text.contains(word))
}
