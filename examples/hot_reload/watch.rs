//! The text of a file, each time it changes.

use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, io};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use wgsl_layout_examples::Result;

/// An editor saves in several steps. The file is read once it has been quiet for this long.
const SETTLE: Duration = Duration::from_millis(30);

pub struct WatchedFile {
    path: PathBuf,
    text: String,
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl WatchedFile {
    pub fn open(path: &Path) -> Result<Self> {
        let path = path::absolute(path)?;
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading the file is an event too, and must not cause another read.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        })?;
        // The folder, because many editors replace the file, which would end a watch on it.
        watcher.watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive)?;
        let text = fs::read_to_string(&path)?;
        Ok(Self { path, text, changes, _watcher: watcher })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Blocks until the file holds other text than before.
    pub fn wait_for_edit(&mut self) -> Result<()> {
        loop {
            self.changes.recv()?;
            while self.changes.recv_timeout(SETTLE).is_ok() {}
            match fs::read_to_string(&self.path) {
                Ok(text) if text != self.text => {
                    self.text = text;
                    return Ok(());
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
                _ => {}
            }
        }
    }
}
