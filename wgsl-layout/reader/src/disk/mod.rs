//! The file system, and remembering what was made of it for as long as that holds.

mod paths;
mod texts;
mod watch;

pub(crate) use paths::{files_under, relative, tidy};
pub use watch::Input;
pub(crate) use watch::{Cache, Watch};

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
