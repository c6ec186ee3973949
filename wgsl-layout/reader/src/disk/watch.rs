//! What a result rests on. An editor keeps this process alive, so nothing is kept past a change.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, io};

use super::{lock, paths, texts};

/// A few facts are looked at again for every check. To do so for many would take time quadratic in
/// the size of a project, so each further one buys a pause, of several times what it costs to look.
const ALWAYS_LOOKED_AT: usize = 16;
const PAUSE_PER_FACT: Duration = Duration::from_micros(100);

/// What a build must watch, because a check has read it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    File(String),
    Variable(String),
}

/// The way to the file system, which notes each answer.
#[derive(Default)]
pub(crate) struct Watch(Mutex<State>);

#[derive(Default)]
struct State {
    texts: BTreeMap<OsString, Option<Arc<str>>>,
    are_files: BTreeMap<OsString, bool>,
    listings: Vec<Listing>,
    variables: Vec<(String, Option<String>)>,
    others: Vec<Arc<Watch>>,
    inputs: BTreeSet<Input>,
    least_pause: Duration,
    paused_until: Option<Instant>,
    is_stale: bool,
}

struct Listing {
    folder: PathBuf,
    wanted: fn(&str) -> bool,
    files: Vec<String>,
}

impl Watch {
    pub fn read(&self, path: &Path) -> io::Result<Arc<str>> {
        let text = texts::read(path);
        lock(&self.0).texts.insert(path.into(), text.as_ref().ok().cloned());
        text
    }

    /// Reads a file, and has the build watch it.
    pub fn read_input(&self, path: &Path) -> io::Result<Arc<str>> {
        let text = self.read(path)?;
        let name = path.to_str().ok_or_else(|| io::Error::other("its path is not UTF-8, so cargo cannot track it"))?;
        lock(&self.0).inputs.insert(Input::File(name.into()));
        Ok(text)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        *lock(&self.0).are_files.entry(path.into()).or_insert_with(|| path.is_file())
    }

    pub fn files_under(&self, folder: &Path, wanted: fn(&str) -> bool) -> Vec<String> {
        let files = paths::files_under(folder, wanted);
        lock(&self.0).listings.push(Listing { folder: folder.into(), wanted, files: files.clone() });
        files
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        let (value, mut state) = (env::var(name).ok(), lock(&self.0));
        state.variables.push((name.into(), value.clone()));
        state.inputs.insert(Input::Variable(name.into()));
        value
    }

    /// Leaves at least this long between looks.
    pub fn pause_for(&self, pause: Duration) {
        lock(&self.0).least_pause = pause;
    }

    pub fn inputs(&self) -> Vec<Input> {
        lock(&self.0).inputs.iter().cloned().collect()
    }

    fn rest_on(&self, other: &Arc<Self>) {
        let mut state = lock(&self.0);
        if !state.others.iter().any(|known| Arc::ptr_eq(known, other)) {
            state.inputs.extend(other.inputs());
            state.others.push(Arc::clone(other));
        }
    }

    /// Whether all answers would be the same now.
    fn holds(&self) -> bool {
        let state = &mut *lock(&self.0);
        if !state.is_stale && state.paused_until.is_none_or(|end| Instant::now() >= end) {
            let is_same = |(path, text): (&OsString, &Option<Arc<str>>)| {
                texts::read(path.as_ref()).ok().as_ref().map(Arc::as_ptr) == text.as_ref().map(Arc::as_ptr)
            };
            state.is_stale = !(state.texts.iter().all(is_same)
                && state.are_files.iter().all(|(path, is_file)| Path::new(path).is_file() == *is_file)
                && state.listings.iter().all(|it| paths::files_under(&it.folder, it.wanted) == it.files)
                && state.variables.iter().all(|(name, value)| env::var(name).ok() == *value)
                && state.others.iter().all(|other| other.holds()));
            state.pause();
        }
        !state.is_stale
    }
}

impl State {
    fn pause(&mut self) {
        let further = (self.texts.len() + self.are_files.len()).saturating_sub(ALWAYS_LOOKED_AT);
        let pause = self.least_pause + PAUSE_PER_FACT * further as u32;
        self.paused_until = (!pause.is_zero()).then(|| Instant::now() + pause);
    }
}

/// Values that were made through a [`Watch`].
pub(crate) struct Cache<K, V>(Mutex<BTreeMap<K, (V, Arc<Watch>)>>);

impl<K: Ord + Clone, V: Clone> Cache<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The value for a key, with what it rests on.
    pub fn get(&self, key: &K, make: impl FnOnce(&Arc<Watch>) -> V) -> (V, Arc<Watch>) {
        let known = lock(&self.0).get(key).cloned();
        known.filter(|(_, watch)| watch.holds()).unwrap_or_else(|| {
            let watch = Arc::default();
            let entry = (make(&watch), watch);
            lock(&entry.1.0).pause();
            lock(&self.0).insert(key.clone(), entry.clone());
            entry
        })
    }

    /// The value for a key. What `user` watches then rests on all that the value does.
    pub fn get_for(&self, user: &Watch, key: &K, make: impl FnOnce(&Arc<Watch>) -> V) -> V {
        let (value, watch) = self.get(key, make);
        user.rest_on(&watch);
        value
    }
}
