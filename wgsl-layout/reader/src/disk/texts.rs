//! Reading each file once for all the checks that need it.
//!
//! Reading a large file again for every struct would be quadratic, so, as in git's index, the read
//! is skipped when the file's times are unchanged and were already old at the last read.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::lock;
use crate::limits;

struct Read {
    stamp: Option<Stamp>,
    /// Any later write changes the stamp.
    settled: bool,
    text: Arc<str>,
}

static READS: Mutex<BTreeMap<OsString, Read>> = Mutex::new(BTreeMap::new());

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

/// A file's text, at the same address for as long as it is the same.
pub(super) fn read(path: &Path) -> io::Result<Arc<str>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(ErrorKind::IsADirectory.into());
    } else if metadata.len() > limits::FILE_SIZE as u64 {
        return Err(ErrorKind::FileTooLarge.into());
    }
    let (stamp, mut reads) = (Stamp::of(&metadata), lock(&READS));
    let known = reads.get(path.as_os_str());
    if let Some(read) = known.filter(|read| read.settled && read.stamp == stamp) {
        return Ok(Arc::clone(&read.text));
    }
    let settled = stamp.is_some_and(Stamp::is_old);
    let text = fs::read_to_string(path)?;
    let text = known.filter(|read| *read.text == text).map_or_else(|| text.into(), |read| Arc::clone(&read.text));
    reads.insert(path.into(), Read { stamp, settled, text: Arc::clone(&text) });
    Ok(text)
}
