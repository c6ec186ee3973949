//! Paths as text, and the files below a folder.

use std::collections::VecDeque;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::limits;

/// A path without `.`, and with `..` only at its start.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            component => tidy.push(component),
        }
    }
    tidy
}

/// How a message names a tidy path: from `base`, if the two share a folder.
pub(crate) fn relative(path: &Path, base: &Path) -> String {
    let shared =
        base.ancestors().enumerate().find_map(|(ups, above)| Some((ups, above, path.strip_prefix(above).ok()?)));
    match shared {
        Some((ups, above, rest)) if above.file_name().is_some() => {
            "../".repeat(ups) + &rest.to_string_lossy().replace('\\', "/")
        }
        _ => path.to_string_lossy().into(),
    }
}

/// The paths from `root` of the files that `wanted` takes, the shallow ones first. Hidden folders,
/// build output and other crates are left out.
pub(crate) fn files_under(root: &Path, wanted: fn(&str) -> bool) -> Vec<String> {
    let (mut files, mut folders, mut budget) = (Vec::new(), VecDeque::from([String::new()]), limits::SEARCHED);
    while let Some(folder) = folders.pop_front() {
        let entries = fs::read_dir(root.join(".").join(&folder)).into_iter().flatten().flatten().take(budget);
        let mut entries: Vec<_> =
            entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry))).collect();
        budget -= entries.len();
        if !folder.is_empty() && entries.iter().any(|(name, _)| matches!(name.as_str(), "Cargo.toml" | "CACHEDIR.TAG"))
        {
            continue;
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        for (name, entry) in entries.into_iter().filter(|(name, _)| !name.starts_with('.')) {
            // Links are followed only at the top, as to a shared `assets`, so none can lead in a circle.
            let is_folder = entry
                .file_type()
                .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && folder.is_empty() && entry.path().is_dir());
            if !is_folder && wanted(&name) {
                files.push(format!("{folder}{name}"));
            } else if is_folder && name != "target" && name != "node_modules" {
                folders.push_back(format!("{folder}{name}/"));
            }
        }
    }
    files
}
