//! A package's `Cargo.toml`, with its workspace's. Neither is parsed until it has something to say.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use toml_span::Value;

use super::settings::Settings;
use crate::disk::{self, Cache, Watch};
use crate::{Error, ErrorKind, Place};

/// Longer than a crate takes to expand, and shorter than someone takes to save a file and look.
const PAUSE: Duration = Duration::from_millis(500);

pub struct Package {
    own: Option<Manifest>,
    /// The same as `own` for a package at the root of its workspace.
    workspace: Option<Manifest>,
    pub(crate) settings: Result<Settings, Error>,
    contents: OnceLock<Contents>,
}

#[derive(Clone)]
pub(super) struct Manifest {
    pub folder: PathBuf,
    /// What messages call it.
    pub name: String,
    pub text: Arc<str>,
}

#[derive(Default)]
struct Contents {
    name: String,
    dependencies: Vec<Dependency>,
}

/// An entry of a manifest's dependencies, with what it inherits from the workspace's.
#[derive(Clone, Debug)]
pub struct Dependency {
    /// As Rust code names it: with `_` for `-`, and renamed if it is.
    pub name: String,
    /// The package's own name, with `_` for `-`.
    pub package: String,
    pub kind: DependencyKind,
    pub is_optional: bool,
    /// It stands under `[target.'cfg(..)']`.
    pub is_for_some_targets: bool,
    pub has_default_features: bool,
    pub features: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DependencyKind {
    Normal,
    Dev,
    Build,
}

impl Package {
    /// The package in a folder, or an empty one.
    pub fn at(folder: &Path) -> Arc<Self> {
        Self::watched(folder, &Watch::default())
    }

    pub(crate) fn watched(folder: &Path, user: &Watch) -> Arc<Self> {
        static PACKAGES: Cache<PathBuf, Arc<Package>> = Cache::new();
        PACKAGES.get_for(user, &folder.into(), |watch| {
            watch.pause_for(PAUSE);
            let own = Manifest::read(folder, folder, watch);
            let workspace = own.as_ref().and_then(|own| own.workspace(watch));
            let settings = Settings::read(own.as_ref(), workspace.as_ref());
            Arc::new(Self { own, workspace, settings, contents: OnceLock::new() })
        })
    }

    /// The entries that name a package, whether as `a-b` or `a_b`. There may be one of each kind and target.
    pub fn dependencies_on(&self, package: &str) -> impl Iterator<Item = &Dependency> {
        let (kebab, snake) = (package.replace('_', "-"), package.replace('-', "_"));
        let is_named = |manifest: &Manifest| manifest.text.contains(&kebab) || manifest.text.contains(&snake);
        let all = if self.own.iter().chain(&self.workspace).any(is_named) { self.dependencies() } else { &[] };
        all.iter().filter(move |dependency| dependency.package == snake)
    }

    pub fn dependencies(&self) -> &[Dependency] {
        &self.contents().dependencies
    }

    /// With `_` for `-`.
    pub(crate) fn name(&self) -> &str {
        &self.contents().name
    }

    fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| self.own.as_ref().and_then(|own| self.find_contents(own)).unwrap_or_default())
    }

    fn find_contents(&self, own: &Manifest) -> Option<Contents> {
        const TABLES: [(&str, DependencyKind); 3] = [
            ("dependencies", DependencyKind::Normal),
            ("dev-dependencies", DependencyKind::Dev),
            ("build-dependencies", DependencyKind::Build),
        ];
        let (manifest, workspace) = (own.parse().ok()?, OnceLock::new());
        let inherited = |key: &str| {
            let (root, parsed) =
                (self.workspace.as_ref()?, workspace.get_or_init(|| self.workspace.as_ref()?.parse().ok()));
            Some((root, parsed.as_ref()?.pointer("/workspace/dependencies")?.as_table()?.get(key)?))
        };
        let targets = entries(manifest.pointer("/target")).map(|(_, target)| (target, true));
        let mut dependencies = Vec::new();
        for (tables, is_for_some_targets) in [(&manifest, false)].into_iter().chain(targets) {
            for (table, kind) in TABLES {
                for (key, entry) in entries(tables.pointer(&format!("/{table}"))) {
                    let (home, base) = entry.pointer("/workspace").and_then(|_| inherited(key)).unwrap_or((own, entry));
                    let features = |entry: &Value| -> Vec<String> {
                        let list = entry.pointer("/features").and_then(Value::as_array).into_iter().flatten();
                        list.filter_map(|feature| Some(feature.as_str()?.into())).collect()
                    };
                    let flag = |entry: &Value, key| entry.pointer(key).and_then(Value::as_bool);
                    let mut features = [features(base), features(entry)].concat();
                    features.sort();
                    features.dedup();
                    dependencies.push(Dependency {
                        name: key.replace('-', "_"),
                        package: base.pointer("/package").and_then(Value::as_str).unwrap_or(key).replace('-', "_"),
                        kind,
                        is_optional: flag(entry, "/optional") == Some(true),
                        is_for_some_targets,
                        has_default_features: flag(base, "/default-features") != Some(false)
                            || flag(entry, "/default-features") == Some(true),
                        features,
                        folder: base
                            .pointer("/path")
                            .and_then(Value::as_str)
                            .map(|path| disk::tidy(&home.folder.join(path))),
                    });
                }
            }
        }
        let name = manifest.pointer("/lib/name").or(manifest.pointer("/package/name")).and_then(Value::as_str);
        Some(Contents { name: name.unwrap_or("").replace('-', "_"), dependencies })
    }
}

pub(super) fn entries<'v>(table: Option<&'v Value<'v>>) -> impl Iterator<Item = (&'v str, &'v Value<'v>)> {
    table.and_then(Value::as_table).into_iter().flatten().map(|(key, value)| (&*key.name, value))
}

impl Manifest {
    /// Cargo does not rebuild for a change of metadata, so each manifest is an input.
    fn read(folder: &Path, package: &Path, watch: &Watch) -> Option<Self> {
        let path = folder.join("Cargo.toml");
        Some(Self { text: watch.read_input(&path).ok()?, name: disk::relative(&path, package), folder: folder.into() })
    }

    pub fn parse(&self) -> Result<Value<'_>, Error> {
        parse(&self.name, &self.text)
    }

    pub fn place(&self, value: &Value) -> Place {
        place(&self.name, &self.text, value.span.start)
    }

    /// The manifest of the workspace that this package belongs to.
    fn workspace(&self, watch: &Watch) -> Option<Self> {
        let is_root = |manifest: &Self| manifest.workspace_keys().any(|rest| rest.starts_with([']', '.']));
        if is_root(self) {
            return Some(self.clone());
        } else if self.workspace_keys().any(|rest| rest.trim_start_matches(['=', ' ']).starts_with(['"', '\''])) {
            if let Some(root) = self.parse().ok()?.pointer("/package/workspace").and_then(Value::as_str) {
                return Self::read(&disk::tidy(&self.folder.join(root)), &self.folder, watch);
            }
        }
        // A package that cargo has packed belongs to no workspace, wherever it is unpacked.
        if watch.is_file(&self.folder.join("Cargo.toml.orig")) {
            return None;
        }
        let above = self.folder.ancestors().skip(1).filter_map(|folder| Self::read(folder, &self.folder, watch));
        above.filter(is_root).find(|root| !root.excludes(&self.folder))
    }

    /// What follows each `workspace` that starts a line or a table's name.
    fn workspace_keys(&self) -> impl Iterator<Item = &str> {
        let lines = self.text.split('\n').map(|line| line.trim_start_matches(['[', ' ', '\t', '"', '\u{FEFF}']));
        lines.filter_map(|line| Some(line.strip_prefix("workspace")?.trim_start_matches([' ', '"'])))
    }

    fn excludes(&self, folder: &Path) -> bool {
        let holds = |manifest: &Value, list| {
            let mut paths =
                manifest.pointer(list).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
            paths.any(|path| folder.starts_with(disk::tidy(&self.folder.join(path))))
        };
        // Only settings can tell a member from a package that is none.
        Settings::may_be_in(&self.text)
            && self.parse().is_ok_and(|root| holds(&root, "/workspace/exclude") && !holds(&root, "/workspace/members"))
    }
}

pub(crate) fn parse<'t>(name: &str, text: &'t str) -> Result<Value<'t>, Error> {
    toml_span::parse(text).map_err(|error| {
        Error::at(place(name, text, error.span.start), format_args!("the TOML cannot be read: {error}"))
            .of_kind(ErrorKind::Option)
    })
}

fn place(name: &str, text: &str, position: usize) -> Place {
    Place { file: name.into(), line: 1 + text.bytes().take(position).filter(|byte| *byte == b'\n').count() }
}

/// The nearest folder above a file that has a manifest.
pub(crate) fn folder_above<'p>(file: &'p Path, watch: &Watch) -> Option<&'p Path> {
    file.ancestors().skip(1).find(|folder| watch.is_file(&folder.join("Cargo.toml")))
}
