//! Writes shaders and Rust structs for the readback tests, so that these pass through the derive
//! and rustc as a user's would.

use std::path::PathBuf;
use std::{env, fs, io};

mod catalog;
mod emit;
#[expect(dead_code, reason = "generated code reaches fields by name, not by offset")]
#[path = "../src/leaf.rs"]
mod leaf;
#[path = "../src/probe.rs"]
mod probe;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let mut rust = String::new();
    for (group, entries) in catalog::groups() {
        for entry in &entries {
            for (file, source) in emit::shaders(entry) {
                fs::write(out.join(file), source)?;
            }
            rust += &emit::module(entry);
        }
        rust += &emit::list(group, &entries);
    }
    fs::write(out.join("cases.rs"), rust)
}
