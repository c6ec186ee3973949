//! The packages of a workspace, how they depend on each other, and their files.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Dependency, MetadataCommand, TargetKind};

use crate::cli::Selection;

/// A position in [`Workspace::packages`].
pub type PackageId = usize;

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// `[workspace.metadata]`
    pub metadata: serde_json::Value,
    pub packages: Vec<Package>,
    pub shaders: Vec<PathBuf>,
    pub rust_files: Vec<(PathBuf, PackageId)>,
    by_folder: HashMap<PathBuf, PackageId>,
}

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub selected: bool,
    pub holds_shaders: bool,
    /// The members that it depends on, directly or not.
    pub uses: BTreeSet<PackageId>,
    pub cargo: cargo_metadata::Package,
}

impl Workspace {
    pub fn open(selection: &Selection) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = &selection.manifest_path {
            command.manifest_path(path);
        }
        let metadata = match command.no_deps().exec() {
            Err(cargo_metadata::Error::CargoMetadata { stderr }) => {
                bail!("{}", stderr.trim().trim_start_matches("error: "))
            }
            other => other.context("cannot run `cargo metadata`")?,
        };

        let names: Vec<_> = metadata.packages.iter().map(|package| package.name.as_str()).collect();
        if let Some(unknown) = selection.package.iter().chain(&selection.exclude).find(|it| !names.contains(&&***it)) {
            let hint = wgsl_layout_core::names::nearest(unknown, names).map(|name| format!("; did you mean `{name}`?"));
            bail!("the workspace has no package `{unknown}`{}", hint.unwrap_or_default());
        }
        let is_selected = |package: &cargo_metadata::Package| match selection.package.as_slice() {
            _ if selection.workspace => !selection.exclude.contains(&package.name),
            [] => metadata.workspace_default_members.contains(&package.id),
            named => named.contains(&package.name),
        };
        let mut packages = Vec::new();
        for package in &metadata.packages {
            packages.push(Package {
                name: package.name.to_string(),
                folder: dunce::canonicalize(package.manifest_path.with_file_name(""))?,
                selected: is_selected(package),
                holds_shaders: false,
                uses: BTreeSet::new(),
                cargo: package.clone(),
            });
        }

        let mut workspace = Self {
            root: dunce::canonicalize(&metadata.workspace_root)?,
            target_dir: metadata.target_directory.clone().into(),
            metadata: metadata.workspace_metadata.clone(),
            by_folder: packages.iter().enumerate().map(|(id, package)| (package.folder.clone(), id)).collect(),
            packages,
            shaders: Vec::new(),
            rust_files: Vec::new(),
        };
        workspace.link_packages();
        workspace.find_files()?;
        Ok(workspace)
    }

    /// The innermost package whose folder holds this path.
    pub fn package_of(&self, path: &Path) -> Option<PackageId> {
        path.ancestors().find_map(|folder| self.by_folder.get(folder).copied())
    }

    /// The member that a dependency is, if it is one.
    pub fn member(&self, dependency: &Dependency) -> Option<PackageId> {
        self.by_folder.get(&dunce::canonicalize(dependency.path.as_ref()?).ok()?).copied()
    }

    /// The folders that hold the root and all packages, none inside another.
    pub fn folders(&self) -> Vec<&Path> {
        let all: BTreeSet<_> = self.packages.iter().map(|it| it.folder.as_path()).chain([&*self.root]).collect();
        all.iter().copied().filter(|folder| !folder.ancestors().skip(1).any(|outer| all.contains(outer))).collect()
    }

    /// A path as findings show it: from the workspace's root, as in cargo's own messages.
    pub fn show(&self, path: impl AsRef<Path>) -> String {
        relative(path.as_ref(), &self.root)
    }

    fn link_packages(&mut self) {
        let direct: Vec<Vec<_>> = (self.packages.iter())
            .map(|package| package.cargo.dependencies.iter().filter_map(|it| self.member(it)).collect())
            .collect();
        for (package, first) in self.packages.iter_mut().zip(&direct) {
            let mut pending = first.clone();
            while let Some(next) = pending.pop() {
                if package.uses.insert(next) {
                    pending.extend(&direct[next]);
                }
            }
        }
    }

    /// Leaves out what git ignores, build folders, and packages that are not members.
    fn find_files(&mut self) -> Result<()> {
        let (mut shaders, mut rust_files) = (BTreeSet::new(), Vec::new());
        for folder in self.folders() {
            let members: BTreeSet<_> = self.by_folder.keys().cloned().collect();
            let is_ours = move |folder: &Path| {
                let is_foreign = folder.join("Cargo.toml").exists()
                    && !members.range(folder.to_owned()..).next().is_some_and(|member| member.starts_with(folder));
                !is_foreign && !is_build_folder(folder)
            };
            let mut walk = ignore::WalkBuilder::new(folder);
            walk.require_git(false).parents(false).git_global(false).sort_by_file_name(Ord::cmp);
            walk.filter_entry(move |entry| !entry.file_type().is_some_and(|it| it.is_dir()) || is_ours(entry.path()));
            for entry in walk.build() {
                let entry = entry?;
                match entry.path().extension().and_then(|extension| extension.to_str()) {
                    Some("rs") if entry.file_type().is_some_and(|it| it.is_file()) => {
                        rust_files.extend(self.package_of(entry.path()).map(|id| (entry.into_path(), id)));
                    }
                    _ if is_shader(&entry.file_name().to_string_lossy()) && entry.path().is_file() => {
                        shaders.insert(dunce::canonicalize(entry.path())?);
                    }
                    _ => {}
                }
            }
        }
        for shader in &shaders {
            if let Some(package) = self.package_of(shader) {
                self.packages[package].holds_shaders = true;
            }
        }
        (self.shaders, self.rust_files) = (shaders.into_iter().collect(), rust_files);
        Ok(())
    }
}

impl Package {
    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    /// Whether a file belongs to an example, a test or a benchmark, which always have the dev-dependencies.
    pub fn is_for_development(&self, file: &Path) -> bool {
        let home = self.cargo.manifest_path.with_file_name("");
        let targets = self.cargo.targets.iter().filter(|target| !target.is_custom_build()).filter_map(|target| {
            let root = self.folder.join(target.src_path.strip_prefix(&home).ok()?);
            let is_for_development =
                [TargetKind::Example, TargetKind::Test, TargetKind::Bench].iter().any(|it| target.kind.contains(it));
            let folder = root.parent().filter(|folder| file.starts_with(folder))?;
            Some((root == file, folder.components().count(), !is_for_development))
        });
        targets.max().is_some_and(|(_, _, is_product)| !is_product)
    }
}

pub const SHADER_EXTENSIONS: [&str; 2] = [".wgsl", ".wesl"];

pub fn is_shader(name: &str) -> bool {
    SHADER_EXTENSIONS.iter().any(|extension| name.ends_with(extension))
}

/// Cargo tags each target folder that it makes.
pub fn is_build_folder(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists() || folder.join(".rustc_info.json").exists()
}

/// The way from a folder to a path, with the slashes that work everywhere.
pub fn relative(path: &Path, from: &Path) -> String {
    let path = pathdiff::diff_paths(path, from).unwrap_or_else(|| path.to_owned());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
