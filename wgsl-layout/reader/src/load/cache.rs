//! Scanning each shader file once for all the derives that name it.
//!
//! An editor keeps this process alive, so a scan is reused only while the file's content is the
//! same. Reading a large file again for every struct would be quadratic, so, as in git's index, the
//! read is skipped when the file's times are unchanged and were already old at the last read.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::paths;
use crate::{Defs, Error, File, Module};

struct Scan {
    stamp: Option<Stamp>,
    /// Any later write changes the stamp.
    settled: bool,
    file: Arc<File>,
}

/// A file as a check names it: its path, that path as written, and the defs that it is read under.
pub type Key = (String, String, Defs);

static SCANS: Mutex<BTreeMap<Key, Scan>> = Mutex::new(BTreeMap::new());
static MODULES: Mutex<BTreeMap<Vec<Key>, Arc<Module>>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    len: u64,
    /// When the file last changed, since the epoch.
    changed: Duration,
}

impl Stamp {
    /// Unix has a time that no program can set back.
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self {
            len: metadata.len(),
            changed: Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?),
        })
    }

    #[cfg(not(unix))]
    fn of(metadata: &Metadata) -> Option<Self> {
        Some(Self {
            len: metadata.len(),
            changed: metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?,
        })
    }

    /// Whether the file system's clock has ticked since the change.
    fn is_old(self) -> bool {
        let tick = if self.changed.subsec_nanos() == 0 { Duration::from_secs(2) } else { Duration::from_millis(20) };
        SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|now| now > self.changed + tick)
    }
}

pub fn file(package: &Path, key: &Key) -> Result<Arc<File>, Error> {
    let (path, written, defs) = (Path::new(&key.0), &key.1, &key.2);
    let unreadable = |error: io::Error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => paths::missing(package, written, path),
        ErrorKind::InvalidData => {
            Error::new(format!("`{written}` is not UTF-8")).note("WGSL must be. Save the file in that encoding.")
        }
        _ => Error::new(format!("`{written}` cannot be read: {error}")),
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Error::new(format!("`{written}` is not a file"))
            .note("Name each shader file: `file = [\"a.wgsl\", \"b.wgsl\"]`."));
    }
    File::check_size(written, metadata.len())?;

    let (stamp, mut scans) = (Stamp::of(&metadata), lock(&SCANS));
    let known = scans.get(key);
    if let Some(scan) = known.filter(|scan| scan.settled && scan.stamp == stamp) {
        return Ok(Arc::clone(&scan.file));
    }
    let settled = stamp.is_some_and(Stamp::is_old);
    let text = fs::read_to_string(path).map_err(unreadable)?;
    let file = match known {
        Some(scan) if scan.file.text() == text => Arc::clone(&scan.file),
        _ => Arc::new(File::scan(written.clone(), text, defs.clone())?),
    };
    scans.insert(key.clone(), Scan { stamp, settled, file: Arc::clone(&file) });
    Ok(file)
}

/// The module of these very scans, which keeps what it has worked out about them.
pub fn module(keys: Vec<Key>, files: Vec<Arc<File>>) -> Arc<Module> {
    let mut modules = lock(&MODULES);
    match modules.get(&keys) {
        Some(module) if module.files().iter().zip(&files).all(|(a, b)| Arc::ptr_eq(a, b)) => Arc::clone(module),
        _ => {
            let module = Arc::new(Module::new(files));
            modules.insert(keys, Arc::clone(&module));
            module
        }
    }
}
