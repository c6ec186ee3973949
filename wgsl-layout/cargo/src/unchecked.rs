//! The setting `unchecked`, which lists what only the GPU touches.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::report::Finding;
use crate::shaders::Shader;
use crate::workspace::{PackageId, Workspace, is_shader};

pub struct Unchecked(Vec<Entry>);

/// `name`, `file.wgsl:name`, `file.wgsl` or `folder/`.
struct Entry {
    written: String,
    manifest: String,
    /// The package whose setting it is, if it is not the workspace's.
    package: Option<PackageId>,
    path: Option<PathBuf>,
    name: Option<String>,
    used: Cell<bool>,
}

impl Unchecked {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let packages = workspace.packages.iter().enumerate();
        let tables = packages.map(|(id, package)| (Some(id), &package.folder, &package.cargo.metadata));
        let mut entries = Vec::new();
        for (package, folder, metadata) in tables.chain([(None, &workspace.root, &workspace.metadata)]) {
            let manifest = workspace.show(folder.join("Cargo.toml"));
            let list =
                Option::<Vec<String>>::deserialize(&metadata["wgsl-layout"]["unchecked"]).with_context(|| {
                    format!("`unchecked` must be a list, such as [\"shaders/sort.wgsl:counts\"] ({manifest})")
                })?;
            for written in list.into_iter().flatten() {
                let (path, name) = match written.rsplit_once(':') {
                    _ if is_shader(&written) || written.ends_with('/') => (Some(written.as_str()), None),
                    Some((path, name)) => (Some(path.trim_end_matches(':')), Some(name.to_owned())),
                    None => (None, Some(written.clone())),
                };
                let path = path.map(|path| folder.join(path)).map(|path| dunce::canonicalize(&path).unwrap_or(path));
                entries.push(Entry {
                    written,
                    manifest: manifest.clone(),
                    package,
                    path,
                    name,
                    used: Cell::new(false),
                });
            }
        }
        Ok(Self(entries))
    }

    /// Whether the setting lists a variable or an entry point of this shader.
    pub fn lists(&self, shader: &Shader, name: &str) -> bool {
        let entries = self.0.iter().filter(|entry| entry.name.as_ref().is_none_or(|listed| listed == name));
        let applies = |path: Option<&Path>, package: Option<PackageId>| match path {
            Some(path) => shader.path.starts_with(path),
            None => package.is_none_or(|package| shader.packages.contains(&package)),
        };
        let mut listed = false;
        for entry in entries.filter(|entry| applies(entry.path.as_deref(), entry.package)) {
            entry.used.set(true);
            listed = true;
        }
        listed
    }

    /// The entries that nothing has matched, although all that they could match was asked about.
    pub fn unused(&self, workspace: &Workspace) -> impl Iterator<Item = Finding> {
        let was_asked = |entry: &Entry| match entry.package {
            Some(package) => workspace.packages[package].selected,
            None => workspace.packages.iter().all(|package| package.selected),
        };
        let unused = self.0.iter().filter(move |entry| !entry.used.get() && was_asked(entry));
        unused.map(|entry| Finding::UnusedSetting { file: entry.manifest.clone(), entry: entry.written.clone() })
    }
}
