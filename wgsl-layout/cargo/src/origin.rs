//! Where the library that `adopt` adds comes from.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{Document, InlineTable, Item, Value};

use crate::dependency::LIBRARY;
use crate::workspace::{Workspace, relative};

/// The keys of a dependency that say which crate it is.
const SOURCE_KEYS: [&str; 7] = ["version", "registry", "git", "branch", "tag", "rev", "path"];

pub struct Origin {
    keys: Vec<(&'static str, String)>,
    /// The folder at which a relative `path` starts.
    folder: PathBuf,
}

impl Origin {
    /// That of a member which has the library already, since one build must not have two of it.
    /// Otherwise that of this command.
    pub fn of(workspace: &Workspace) -> Self {
        let users = workspace.packages.iter().filter(|it| it.cargo.dependencies.iter().any(|it| it.name == LIBRARY));
        let declared = users.filter_map(|package| Self::declared_in(&package.folder)).next();
        declared.unwrap_or_else(|| Self { keys: own_keys(), folder: PathBuf::new() })
    }

    /// The dependency as the manifest in this folder must write it.
    pub fn written_in(&self, folder: &Path) -> InlineTable {
        let rebased = |(key, value): &(&'static str, String)| match *key {
            "path" if Path::new(value).is_relative() => (*key, {
                let library = self.folder.join(value);
                relative(&dunce::canonicalize(&library).unwrap_or(library), folder)
            }),
            _ => (*key, value.clone()),
        };
        self.keys.iter().map(rebased).collect()
    }

    fn declared_in(folder: &Path) -> Option<Self> {
        let manifest = Document::parse(fs::read_to_string(folder.join("Cargo.toml")).ok()?).ok()?;
        let entry = ["dependencies", "dev-dependencies"].iter().find_map(|table| manifest.get(table)?.get(LIBRARY))?;
        let keys: Vec<_> = match entry {
            Item::Value(Value::String(version)) => vec![("version", version.value().clone())],
            _ => SOURCE_KEYS.iter().filter_map(|key| Some((*key, entry.get(key)?.as_str()?.to_owned()))).collect(),
        };
        (!keys.is_empty()).then(|| Self { keys, folder: folder.to_owned() })
    }
}

fn own_keys() -> Vec<(&'static str, String)> {
    let mut keys = vec![("version", env!("CARGO_PKG_VERSION").to_owned())];
    match installed_from().as_deref().and_then(|source| source.strip_prefix("git+")?.rsplit_once('#')) {
        Some((address, commit)) => {
            let url = address.split_once('?').map_or(address, |(url, _branch)| url);
            keys.extend([("git", url.to_owned()), ("rev", commit.to_owned())]);
        }
        None => {
            // A registry's copy of this crate has no library around it.
            let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|it| it.join("reader").exists());
            keys.extend(checkout.map(|folder| ("path", folder.to_string_lossy().into_owned())));
        }
    }
    keys
}

/// The source that `cargo install` recorded beside the `bin` folder, as in `git+https://host/name#commit`.
fn installed_from() -> Option<String> {
    let record = dunce::canonicalize(std::env::current_exe().ok()?).ok()?.parent()?.with_file_name(".crates.toml");
    let record = Document::parse(fs::read_to_string(record).ok()?).ok()?;
    let mut packages = record.get("v1")?.as_table()?.iter().map(|(package, _)| package);
    let package = packages.find(|package| package.split(' ').next() == Some(env!("CARGO_PKG_NAME")))?;
    Some(package.split_once('(')?.1.strip_suffix(')')?.to_owned())
}
