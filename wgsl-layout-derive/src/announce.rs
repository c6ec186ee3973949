//! Telling `cargo wgsl-layout` of each check, if it is that command which runs this build.

use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::sync::LazyLock;

use wgsl_layout_reader::{Key, RECORDING, Request};

use crate::options::Options;

/// `rust` is the type that is checked.
pub fn announce(request: &Request, options: &Options, rust: &dyn Display) {
    static PACKAGE: LazyLock<Option<OsString>> =
        LazyLock::new(|| env::var_os(RECORDING).and_then(|_| env::var_os("CARGO_MANIFEST_DIR")));
    if let Some(package) = &*PACKAGE {
        let file = options.strings(Key::File).first().map_or("", |file| &file.text);
        eprintln!("{}", request.record(package.as_ref(), &rust.to_string(), file));
    }
}
