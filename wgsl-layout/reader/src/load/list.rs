//! The files that a check names, and which of them an import may mean.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::Files;
use super::{ShaderSource, Source, paths};
use crate::{Culprit, Error, disk, limits};

/// A file that has been read, and is not scanned yet.
#[derive(Clone)]
pub(super) struct Text {
    /// What messages call it.
    pub name: String,
    pub path: PathBuf,
    pub text: Arc<str>,
    /// The same for all paths to it.
    pub identity: OsString,
}

pub(super) fn read(source: &ShaderSource, files: &mut Files) -> Result<Vec<Text>, Vec<Error>> {
    let (mut listed, mut errors) = (Vec::new(), Vec::new());
    for (number, source) in source.texts.iter().enumerate() {
        let file = match source {
            Source::Text { name, text } if text.len() > limits::FILE_SIZE => Err(paths::too_large(name)),
            Source::Text { name, text } => {
                let (path, text) = (disk::tidy(&files.base().join(name)), Arc::from(text.as_str()));
                // Two texts of one name are still two.
                let is_new = files.texts.insert(path.clone(), Arc::clone(&text)).is_none();
                let identity = if is_new { path.clone().into() } else { path.join(number.to_string()).into() };
                Ok(Text { name: name.clone(), path, text, identity })
            }
            Source::File(written) => {
                read_file(written, files).map_err(|error| error.blame(Culprit::Option("file", Some(written.clone()))))
            }
        };
        file.map_or_else(|error| errors.push(error), |file| listed.push(file));
    }
    if errors.is_empty() { Ok(listed) } else { Err(errors) }
}

fn read_file(written: &str, files: &Files) -> Result<Text, Error> {
    if written.ends_with(".rs") {
        return Err(paths::rust_file(written));
    }
    let path = paths::resolve(files.base(), written, &files.watch)?;
    let text = files.watch.read_input(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => paths::missing(files.base(), written, &path),
        _ => paths::unreadable(written, &error),
    })?;
    Ok(Text { name: written.into(), identity: files.identity(&path), path: disk::tidy(&path), text })
}

/// The units of a list, by the names under which they can be imported.
#[derive(Default)]
pub(super) struct Names {
    by_import_path: BTreeMap<String, Vec<usize>>,
    by_stem: BTreeMap<String, Vec<(usize, PathBuf)>>,
}

impl Names {
    pub fn add_claim(&mut self, unit: usize, module: &str) {
        self.by_import_path.entry(module.into()).or_default().push(unit);
    }

    pub fn add_file(&mut self, unit: usize, path: &Path) {
        self.by_stem.entry(stem(&path.to_string_lossy()).into()).or_default().push((unit, path.into()));
    }

    /// Those that say `#define_import_path module`.
    pub fn claiming(&self, module: &str) -> &[usize] {
        self.by_import_path.get(module).map_or(&[], Vec::as_slice)
    }

    /// Those, other than the importer, whose paths end most like a module's.
    pub fn most_like(&self, importer: usize, module: &str) -> Vec<usize> {
        let segments = || module.trim_matches('"').rsplit([':', '/']).filter(|segment| !segment.is_empty()).map(stem);
        let likeness = |path: &Path| {
            let pairs = path.iter().rev().zip(segments());
            pairs.take_while(|(part, segment)| stem(&part.to_string_lossy()) == *segment).count()
        };
        let namesakes = segments().next().and_then(|last| self.by_stem.get(last)).into_iter().flatten();
        let others = namesakes.filter(|(unit, _)| *unit != importer).map(|(unit, path)| (*unit, likeness(path)));
        let most = others.clone().map(|(_, likeness)| likeness).max();
        others.filter(|(_, likeness)| Some(*likeness) == most).map(|(unit, _)| unit).collect()
    }
}

fn stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.split('.').next().unwrap_or(file)
}
