//! From the path in `file = ".."` to a file, or to the one that was meant.

use std::path::{Path, PathBuf};
use std::{fs, io};

use wgsl_layout_core::names;

use crate::disk::{self, Watch};
use crate::{Error, ErrorKind, limits};

/// The path to open. It may start with an environment variable.
pub fn resolve(package: &Path, written: &str, watch: &Watch) -> Result<PathBuf, Error> {
    let Some(rest) = written.strip_prefix('$') else {
        return Ok(package.join(written));
    };
    let (variable, rest) = rest.split_once(['/', '\\']).unwrap_or((rest, ""));
    let variable = variable.trim_start_matches('{').trim_end_matches('}');
    let is_name = !variable.is_empty() && variable.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match is_name.then(|| watch.variable(variable)).flatten() {
        Some(value) if rest.is_empty() => Ok(package.join(value)),
        Some(value) => Ok(package.join(value).join(rest)),
        None => Err(Error::new(format!("the environment variable `{variable}` is not set"))
            .of_kind(ErrorKind::Io)
            .note(match variable {
                "OUT_DIR" => "Cargo sets it only for a crate that has a build script.",
                _ => "Set it under `[env]` in `.cargo/config.toml`, or from a build script.",
            })),
    }
}

pub fn missing(package: &Path, written: &str, path: &Path) -> Error {
    let error = Error::new(format!("there is no file `{written}`")).of_kind(ErrorKind::Io);
    match most_like(package, written, path) {
        // A program that is running has no crate.
        found if package.as_os_str().is_empty() => {
            found.iter().fold(error, |error, it| error.note(format_args!("Did you mean `{it}`?")))
        }
        Some(found) => error.note(format_args!("Did you mean `{found}`? Paths start at the crate's `Cargo.toml`.")),
        None => error.note(format_args!("Paths start at the crate's `Cargo.toml`, so this is `{}`.", path.display())),
    }
}

/// A file with a like name: beside the missing one, or else anywhere in the crate.
pub fn most_like(package: &Path, written: &str, path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?;
    let files = disk::files_under(package, |_| true);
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

pub fn unreadable(name: &str, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidData => {
            Error::new(format!("`{name}` is not UTF-8")).note("WGSL must be. Save the file in that encoding.")
        }
        io::ErrorKind::IsADirectory => Error::new(format!("`{name}` is not a file"))
            .note("Name the shader that the program loads, or list several: `file = [\"a.wgsl\", \"b.wgsl\"]`."),
        io::ErrorKind::FileTooLarge => too_large(name),
        _ => Error::new(format!("`{name}` cannot be read: {error}")),
    }
    .of_kind(ErrorKind::Io)
}

pub fn too_large(name: &str) -> Error {
    Error::new(format!("`{name}` is larger than the limit of {} MiB", limits::FILE_SIZE >> 20))
        .note("Move the structs into a file of their own.")
}

pub fn rust_file(name: &str) -> Error {
    Error::shader_in_rust(format!("`{name}` is a Rust file, and no shader"))
}
