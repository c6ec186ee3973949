//! The files that a shader can reach: the texts that it was given, and the disk.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{ShaderSource, Source, paths};
use crate::disk::{self, Cache, Watch};
use crate::scan::{self, File, Includer, Reading};
use crate::{Error, cargo, limits};

/// Walking a crate's folders may take long, so their listing is trusted for this long.
const PAUSE: Duration = Duration::from_millis(500);

/// For each of naga_oil's module names, the files that claim it, with their texts.
type Claims = BTreeMap<String, Vec<(PathBuf, Arc<str>)>>;

#[derive(Default)]
pub(super) struct Files {
    pub watch: Arc<Watch>,
    /// The folder at which paths start, if this is a build.
    pub package: Option<PathBuf>,
    /// By their names, taken as paths.
    pub texts: BTreeMap<PathBuf, Arc<str>>,
    /// Those of them that name themselves for naga_oil, and the packages that the program names.
    pub claiming_texts: BTreeMap<String, Vec<PathBuf>>,
    pub packages: BTreeMap<String, PathBuf>,
    /// A running program that gave only texts reads no file.
    pub has_disk: bool,
    claims: BTreeMap<PathBuf, Arc<Claims>>,
}

impl Files {
    pub fn new(source: &ShaderSource, watch: &Arc<Watch>) -> Self {
        let names_a_path = source.root.is_some()
            || !source.packages.is_empty()
            || source.texts.iter().any(|it| matches!(it, Source::File(_)));
        let mut files = Self {
            watch: Arc::clone(watch),
            package: source.package.clone(),
            packages: source
                .packages
                .iter()
                .map(|(name, folder)| (name.replace('-', "_"), disk::tidy(folder)))
                .collect(),
            has_disk: source.package.is_some() || names_a_path,
            ..Self::default()
        };
        files.texts =
            source.modules.iter().map(|(name, text)| (disk::tidy(name.as_ref()), text.as_str().into())).collect();
        for (path, text) in &files.texts {
            if let Some(module) = scan::import_path(text) {
                files.claiming_texts.entry(module.into()).or_default().push(path.clone());
            }
        }
        files
    }

    /// Enough to name files, after loading is done.
    pub fn for_messages(&self) -> Self {
        Self { package: self.package.clone(), has_disk: self.has_disk, ..Self::default() }
    }

    pub fn base(&self) -> &Path {
        self.package.as_deref().unwrap_or(Path::new(""))
    }

    /// What messages call a file or a folder.
    pub fn name(&self, path: &Path) -> String {
        Some(disk::relative(path, self.base())).filter(|name| !name.is_empty()).unwrap_or(".".into())
    }

    pub fn has(&self, path: &Path) -> bool {
        self.texts.contains_key(path) || self.has_disk && self.watch.is_file(path)
    }

    pub fn read(&self, path: &Path) -> Result<Arc<str>, Error> {
        match self.texts.get(path) {
            Some(text) if text.len() > limits::FILE_SIZE => Err(paths::too_large(&self.name(path))),
            Some(text) => Ok(Arc::clone(text)),
            None => self.watch.read_input(path).map_err(|error| paths::unreadable(&self.name(path), &error)),
        }
    }

    /// The same for all paths to one file.
    pub fn identity(&self, path: &Path) -> OsString {
        let canonical =
            (self.has_disk && !self.texts.contains_key(path)).then(|| fs::canonicalize(path).ok()).flatten();
        canonical.as_deref().unwrap_or(path).into()
    }

    /// The folder of the package that a file lies in.
    pub fn home<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        self.has_disk.then(|| cargo::folder_above(file, &self.watch)).flatten()
    }

    /// The files under a folder that say `#define_import_path module`. Copies count once.
    pub fn claiming(&mut self, folder: &Path, module: &str) -> Vec<PathBuf> {
        static CLAIMS: Cache<PathBuf, Arc<Claims>> = Cache::new();
        let claims = self.claims.entry(folder.into()).or_insert_with(|| match self.package {
            Some(_) => CLAIMS.get_for(&self.watch, &folder.into(), |watch| find_claims(folder, watch)),
            None => find_claims(folder, &Watch::default()),
        });
        let mut found: Vec<_> = claims.get(module).into_iter().flatten().collect();
        found.dedup_by(|a, b| a.1 == b.1);
        found.into_iter().map(|(path, _)| path.clone()).collect()
    }

    /// The modules that have been seen so far.
    pub fn all_claims(&self) -> Vec<Arc<Claims>> {
        self.claims.values().cloned().collect()
    }

    /// Scans a text, or finds that done for another check. `key` is the file's path, if it may be shared.
    pub fn scan(key: Option<&Path>, name: String, text: Arc<str>, reading: Reading, include: Includer) -> Arc<File> {
        static SCANS: Mutex<BTreeMap<(OsString, String, Reading), Arc<File>>> = Mutex::new(BTreeMap::new());
        let key = key.map(|path| (path.into(), name.clone(), reading.clone()));
        let known = key.as_ref().and_then(|key| disk::lock(&SCANS).get(key).cloned());
        known.filter(|file| Arc::ptr_eq(&file.text, &text)).unwrap_or_else(|| {
            let file = Arc::new(File::scan(name, text, reading, include));
            // A scan with includes depends on other files.
            if let Some(key) = key.filter(|_| file.defs_after_includes.is_empty()) {
                disk::lock(&SCANS).insert(key, Arc::clone(&file));
            }
            file
        })
    }
}

fn find_claims(folder: &Path, watch: &Watch) -> Arc<Claims> {
    watch.pause_for(PAUSE);
    let mut claims = Claims::new();
    for file in watch.files_under(folder, |name| name.ends_with(".wgsl") || name.ends_with(".wesl")) {
        let path = folder.join(file);
        if let Ok(text) = watch.read(&path) {
            if let Some(module) = scan::import_path(&text) {
                claims.entry(module.into()).or_default().push((path, Arc::clone(&text)));
            }
        }
    }
    Arc::new(claims)
}
