//! From the path in `file = ".."` to a file, or to the one that was meant.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{env, fs};

use wgsl_layout_core::names;

use crate::Error;

/// How many directory entries are searched for a file that was meant.
const SEARCHED: usize = 20_000;

/// The path to open, and the environment variable that it starts with.
pub fn resolve<'w>(package: &Path, written: &'w str) -> Result<(PathBuf, Option<&'w str>), Error> {
    let Some(rest) = written.strip_prefix('$') else {
        return Ok((package.join(written), None));
    };
    let (variable, rest) = rest.split_once(['/', '\\']).unwrap_or((rest, ""));
    let variable = variable.trim_start_matches('{').trim_end_matches('}');
    let is_name = !variable.is_empty() && variable.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match is_name.then(|| env::var(variable).ok()).flatten() {
        Some(value) if rest.is_empty() => Ok((package.join(value), Some(variable))),
        Some(value) => Ok((package.join(value).join(rest), Some(variable))),
        None => Err(Error::new(format!("the environment variable `{variable}` is not set")).note(match variable {
            "OUT_DIR" => "Cargo sets it only for a crate that has a build script.",
            _ => "Set it under `[env]` in `.cargo/config.toml`, or from a build script.",
        })),
    }
}

pub fn missing(package: &Path, written: &str, path: &Path) -> Error {
    let error = Error::new(format!("there is no file `{written}`"));
    match most_like(package, written, path) {
        Some(found) => error.note(format_args!("Did you mean `{found}`? Paths start at the crate's `Cargo.toml`.")),
        None => error.note(format_args!("Paths start at the crate's `Cargo.toml`, so this is `{}`.", path.display())),
    }
}

/// A file with a like name: beside the missing one, or else anywhere in the crate.
fn most_like(package: &Path, written: &str, path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?;
    let files = files_under(package);
    let name_of = |file: &'_ str| file.rsplit('/').next().unwrap_or("").to_owned();
    let shared_end = |file: &&String| file.bytes().rev().zip(written.bytes().rev()).take_while(|(a, b)| a == b).count();
    let same_name =
        |name: &str| files.iter().rev().filter(|file| name_of(file) == name).max_by_key(shared_end).cloned();

    let siblings: Vec<_> = path
        .parent()
        .and_then(|folder| fs::read_dir(folder).ok())
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    let beside = || Some(format!("{}{}", written.strip_suffix(wanted)?, nearest_file(wanted, &siblings)?));
    same_name(wanted)
        .or_else(beside)
        .or_else(|| same_name(nearest_file(wanted, &files.iter().map(|file| name_of(file)).collect::<Vec<_>>())?))
}

/// Stems are compared, because a shared extension would make any two short names alike.
fn nearest_file<'n>(wanted: &str, names: &'n [String]) -> Option<&'n str> {
    let stem = |name: &'n str| name.split('.').next().unwrap_or(name);
    let extension = |name: &str| name.rsplit('.').next().map(str::to_owned);
    let shaders = || names.iter().filter(|name| name.ends_with("sl") || extension(name) == extension(wanted));
    let nearest = names::nearest(wanted.split('.').next()?, shaders().map(|name| stem(name)))?;
    shaders().map(String::as_str).find(|name| stem(name) == nearest)
}

/// Paths from `root`, the shallow ones first.
fn files_under(root: &Path) -> Vec<String> {
    let (mut files, mut folders, mut budget) = (Vec::new(), VecDeque::from([String::new()]), SEARCHED);
    while let Some(folder) = folders.pop_front() {
        let mut entries: Vec<_> =
            fs::read_dir(root.join(&folder)).into_iter().flatten().flatten().take(budget).collect();
        budget -= entries.len();
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push(format!("{folder}{name}"));
            } else if !name.starts_with('.') && name != "target" && name != "node_modules" {
                folders.push_back(format!("{folder}{name}/"));
            }
        }
    }
    files
}
