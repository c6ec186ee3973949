//! The packages whose shaders an import can name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml_span::Value;

use super::files::Files;
use crate::cargo::{self, Build, Package};
use crate::{Error, disk};

/// Where a package keeps its modules, by its `wesl.toml`, if that names no folder.
const WESL_ROOT: &str = "shaders";

/// What a `wesl.toml` says of another package.
pub(super) enum WeslDependency {
    Package(String),
    Folder(PathBuf),
}

/// Where a naga_oil module may be. Its name need not be its crate's: `bevy_ui::..` is in `bevy_ui_render`.
#[derive(Clone, Copy)]
pub(super) enum Crates {
    /// The crate that its first segment names.
    Named,
    /// Those whose names start with that segment.
    Prefixed,
    Direct,
    BehindDirect,
}

impl Crates {
    pub const LIKELIEST_FIRST: [Self; 4] = [Self::Named, Self::Prefixed, Self::Direct, Self::BehindDirect];
}

impl Files {
    /// Asks a folder's `wesl.toml`, if it has one.
    fn wesl_toml<T>(&self, folder: &Path, ask: impl FnOnce(&Value) -> Option<T>) -> Result<Option<T>, Error> {
        let path = folder.join("wesl.toml");
        if !self.has(&path) {
            return Ok(None);
        }
        Ok(ask(&cargo::parse(&self.name(&path), &self.read(&path)?)?))
    }

    pub fn wesl_root(&self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        self.wesl_toml(folder, |toml| {
            let root = toml.pointer("/package/root").or(toml.pointer("/root")).and_then(Value::as_str);
            Some(disk::tidy(&folder.join(root.unwrap_or(WESL_ROOT))))
        })
    }

    pub fn wesl_dependency(&self, folder: &Path, name: &str) -> Result<Option<WeslDependency>, Error> {
        self.wesl_toml(folder, |toml| {
            let entry = toml.pointer("/dependencies")?.as_table()?.get(name)?;
            let text = |key| entry.pointer(key).and_then(Value::as_str);
            let by_path = text("/path").map(|path| WeslDependency::Folder(disk::tidy(&folder.join(path))));
            by_path.or(text("/package").map(|package| WeslDependency::Package(package.replace('-', "_"))))
        })
    }

    /// Where the package in a folder keeps its modules.
    pub fn root_of(&self, folder: &Path) -> Result<PathBuf, Error> {
        let is_crate = self.has(&folder.join("Cargo.toml"));
        Ok(self.wesl_root(folder)?.unwrap_or_else(|| if is_crate { folder.join("src") } else { folder.into() }))
    }

    /// The folder of the crate of this name, if that is the package in `home` or the one being built.
    pub fn own_package(&self, home: Option<&Path>, name: &str) -> Option<PathBuf> {
        let mut folders = home.into_iter().chain(self.package.as_deref());
        folders.find(|folder| self.manifest(folder).name() == name).map(Into::into)
    }

    /// The folders that may hold the crate which the package in `home` knows by this name.
    pub fn dependency(&self, home: Option<&Path>, name: &str) -> BTreeSet<PathBuf> {
        if let Some(folder) = self.packages.get(name) {
            return [folder.clone()].into();
        }
        let manifest = home.or(self.package.as_deref()).map(|folder| self.manifest(folder));
        let entry = manifest.as_ref().and_then(|it| it.dependencies().iter().find(|entry| entry.name == name));
        if let Some(folder) = entry.and_then(|entry| entry.folder.clone()) {
            return [folder].into();
        }
        let Some(package) = &self.package else {
            return BTreeSet::new();
        };
        let build = Build::of(package, &self.watch);
        match build.direct(name).filter(|_| home.is_none_or(|home| home == package)) {
            Some(folder) => [folder].into(),
            None => build.folders(entry.map_or(name, |entry| &entry.package)),
        }
    }

    /// The folders of some crates, for a module whose name starts with `first`.
    pub fn crates(&self, home: Option<&Path>, first: &str, which: Crates) -> BTreeSet<PathBuf> {
        let all_of = |folder: &Path| -> Vec<PathBuf> {
            let manifest = self.manifest(folder);
            manifest.dependencies().iter().flat_map(|entry| self.dependency(Some(folder), &entry.name)).collect()
        };
        let own = || self.package.as_deref().or(home).map(all_of).unwrap_or_default();
        match which {
            Crates::Named => self.dependency(home, first),
            Crates::Prefixed => self.package.as_ref().map_or_else(BTreeSet::new, |package| {
                let (build, prefix) = (Build::of(package, &self.watch), format!("{first}_"));
                build
                    .names()
                    .filter(|name| name.starts_with(&prefix))
                    .flat_map(|name| self.dependency(home, name))
                    .collect()
            }),
            Crates::Direct => own().into_iter().chain(self.packages.values().cloned()).collect(),
            Crates::BehindDirect => own().iter().flat_map(|facade| all_of(facade)).collect(),
        }
    }

    /// Whether a file belongs to a crate that is not the one being built, and that `root` is not about.
    pub fn is_in_another_package(&self, file: &Path, root: &Path) -> bool {
        let home = self.home(file).filter(|home| self.package.as_ref().is_some_and(|own| own != home));
        home.is_some_and(|home| {
            !root.starts_with(home) && !file.starts_with(root) && !self.manifest(home).name().is_empty()
        })
    }

    /// Whether the crate's shaders go through naga_oil, whatever they look like.
    pub fn uses_naga_oil(&self) -> bool {
        const USERS: [&str; 7] =
            ["naga_oil", "bevy", "bevy_render", "bevy_shader", "bevy_pbr", "include_wgsl_oil", "wgsl_bindgen"];
        self.package.as_ref().is_some_and(|package| {
            let manifest = self.manifest(package);
            USERS.iter().any(|user| manifest.dependencies_on(user).next().is_some())
        })
    }

    pub fn manifest(&self, folder: &Path) -> Arc<Package> {
        Package::watched(folder, &self.watch)
    }
}
