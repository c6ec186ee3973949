//! Where the crates of this build have their sources.
//!
//! Inside rustc, its arguments name the crates that were built, and the `.d` file of each names its
//! sources. That holds for every kind of dependency and patch, offline, and in a crate that is itself
//! a dependency. `cargo metadata` does not: it wants packages that a plain build never fetches.
//! An editor's macro server has no such arguments, but has fetched them all, so there Cargo is asked.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use super::{Package, folder_above};
use crate::disk::{self, Cache, Watch};

/// A `.d` file names the crate's root first, and a crate's metadata starts with the crates that it uses.
const HEAD_OF_DEP_INFO: u64 = 8 << 10;
const HEAD_OF_METADATA: u64 = 128 << 10;

#[derive(Default)]
pub(crate) struct Build {
    /// The `.d` file of each direct dependency, by the name that this crate gives it.
    externs: BTreeMap<String, PathBuf>,
    /// By the crates' own names. Earlier builds may have left some.
    crates: BTreeMap<String, Vec<Crate>>,
}

enum Crate {
    DepInfo(PathBuf),
    Root(PathBuf),
}

static GIVEN: OnceLock<Arc<Build>> = OnceLock::new();

/// Names all crates that imports can reach from now on, each with its root file. This is for a tool
/// that must not change a project: asking Cargo may write its lock file.
pub fn limit_crates_to(roots: impl IntoIterator<Item = (String, PathBuf)>) {
    let crates = roots.into_iter().map(|(name, root)| (name, vec![Crate::Root(root)])).collect();
    GIVEN.get_or_init(|| Arc::new(Build { crates, ..Build::default() }));
}

impl Build {
    pub fn of(package: &Path, user: &Watch) -> Arc<Self> {
        static BUILDS: Cache<PathBuf, Arc<Build>> = Cache::new();
        if let Some(given) = GIVEN.get() {
            return Arc::clone(given);
        }
        BUILDS.get_for(user, &package.into(), |watch| {
            let arguments = arguments();
            if arguments.iter().any(|argument| argument.starts_with("--extern")) {
                return Arc::new(Self::from_rustc(&arguments));
            }
            // Cargo is asked again once the manifest has changed.
            Package::watched(package, watch);
            Arc::new(Self::from_cargo(package).unwrap_or_default())
        })
    }

    fn from_rustc(arguments: &[String]) -> Self {
        let mut build = Self::default();
        for (name, library) in externs_in(arguments) {
            let stem = library.file_stem().unwrap_or_default().to_string_lossy();
            let dep_info = library.with_file_name(format!("{}.d", stem.strip_prefix("lib").unwrap_or(&stem)));
            build.externs.insert(name.into(), dep_info);
        }
        let folders = values(arguments, "-L")
            .filter(|(kind, _)| *kind == "dependency")
            .filter_map(|(_, folder)| fs::read_dir(folder).ok());
        for entry in folders.flatten().flatten() {
            if let Some((name, _hash)) =
                entry.file_name().to_str().and_then(|file| file.strip_suffix(".d")?.rsplit_once('-'))
            {
                build.crates.entry(name.into()).or_default().push(Crate::DepInfo(entry.path()));
            }
        }
        build
    }

    fn from_cargo(package: &Path) -> Option<Self> {
        let cargo = |arguments: &[&str]| {
            let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            String::from_utf8(cargo.args(arguments).current_dir(package).output().ok()?.stdout).ok()
        };
        // Packages for other platforms are not fetched.
        let version = cargo(&["-vV"])?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: "))?;
        let metadata = cargo(&["metadata", "--offline", "--format-version=1", "--filter-platform", host])?;
        // Each target has its name just before its root, which spares every user's build a JSON parser.
        let mut build = Self::default();
        for target in metadata.split(r#""crate_types":["#).skip(1) {
            let value = |key: &str| {
                Some(target.split_once(&format!(r#""{key}":""#))?.1.split_once('"')?.0.replace(r"\\", r"\"))
            };
            if !target.starts_with(r#""bin""#) {
                build
                    .crates
                    .entry(value("name")?.replace('-', "_"))
                    .or_default()
                    .push(Crate::Root(value("src_path")?.into()));
            }
        }
        Some(build)
    }

    /// The folder of a direct dependency, by the name that this crate gives it.
    pub fn direct(&self, name: &str) -> Option<PathBuf> {
        folder_of(&Crate::DepInfo(self.externs.get(name)?.clone()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.crates.keys().map(String::as_str)
    }

    /// The folders of the crates of this name. There are several if nothing tells which is meant.
    pub fn folders(&self, name: &str) -> BTreeSet<PathBuf> {
        let crates = || self.crates.get(name).into_iter().flatten();
        let all: BTreeSet<_> = crates().filter_map(folder_of).collect();
        if all.len() < 2 {
            return all;
        }
        let used: BTreeSet<_> = crates().filter(|it| self.uses(it)).filter_map(folder_of).collect();
        if used.is_empty() { all } else { used }
    }

    /// Whether this is a direct dependency, or its hash is in the metadata of one.
    fn uses(&self, candidate: &Crate) -> bool {
        let Crate::DepInfo(dep_info) = candidate else {
            return false;
        };
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let hash = stem(dep_info).rsplit('-').next().unwrap_or_default().to_owned();
        self.externs.values().any(|direct| {
            let metadata = direct.with_file_name(format!("lib{}.rmeta", stem(direct)));
            direct == dep_info || head(&metadata, HEAD_OF_METADATA).is_some_and(|head| head.contains(&hash))
        })
    }
}

/// The names by which rustc knows this crate's direct dependencies. There are none outside rustc.
pub(super) fn externs() -> Vec<String> {
    externs_in(&arguments()).map(|(name, _)| name.into()).collect()
}

fn externs_in(arguments: &[String]) -> impl Iterator<Item = (&str, &Path)> {
    values(arguments, "--extern").map(|(name, library)| (name.rsplit(':').next().unwrap_or(name), Path::new(library)))
}

/// Each `key=value` that follows a flag.
fn values<'a>(arguments: &'a [String], flag: &'static str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let apart = arguments.windows(2).filter(move |pair| pair[0] == flag).map(|pair| pair[1].as_str());
    let joined = arguments.iter().filter_map(move |it| Some(it.strip_prefix(flag)?.trim_start_matches('=')));
    apart.chain(joined).filter_map(|value| value.split_once('='))
}

/// This process's arguments, with those of each `@file`.
fn arguments() -> Vec<String> {
    let expand = |argument: String| match argument.strip_prefix('@').and_then(|file| fs::read_to_string(file).ok()) {
        Some(text) => text.lines().map(Into::into).collect(),
        None => vec![argument],
    };
    env::args_os().filter_map(|argument| argument.into_string().ok()).flat_map(expand).collect()
}

fn folder_of(it: &Crate) -> Option<PathBuf> {
    let root = match it {
        Crate::Root(root) => root.clone(),
        // A relative path starts at the workspace's root, where cargo runs rustc.
        Crate::DepInfo(dep_info) => std::path::absolute(first_source(&head(dep_info, HEAD_OF_DEP_INFO)?)?).ok()?,
    };
    folder_above(&disk::tidy(&root), &Watch::default()).filter(|_| root.is_file()).map(Into::into)
}

/// The first prerequisite of a makefile's first rule.
fn first_source(dep_info: &str) -> Option<String> {
    let sources = dep_info.lines().next()?.split_once(": ")?.1;
    let mut spaces = sources.match_indices(' ').map(|(at, _)| at);
    let end = spaces.find(|at| !sources[..*at].ends_with('\\')).unwrap_or(sources.len());
    Some(sources[..end].replace("\\ ", " "))
}

fn head(path: &Path, len: u64) -> Option<String> {
    let mut bytes = Vec::new();
    fs::File::open(path).ok()?.take(len).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_may_have_spaces_and_a_drive() {
        let dep_info = "C:\\my target\\a-1.d: C:\\my\\ crates\\a\\lib.rs b.rs\n\nb.rs:";
        assert_eq!(first_source(dep_info).unwrap(), r"C:\my crates\a\lib.rs");
    }

    #[test]
    fn outside_rustc_cargo_knows_the_folders() {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let build = Build::from_cargo(here).unwrap();
        assert_eq!(build.folders("wgsl_layout_core"), [here.with_file_name("core")].into());
        assert!(build.folders("toml_span").first().unwrap().join("src/lib.rs").is_file());
    }
}
