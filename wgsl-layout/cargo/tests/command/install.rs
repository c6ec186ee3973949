//! The dependency that `adopt` writes comes from where the command was installed from.

use std::env::consts::EXE_SUFFIX;

use crate::project::{Project, repository};

#[test]
#[ignore = "it builds the last commit twice, and needs a git checkout; `.ci/run` runs it"]
fn what_an_installed_command_writes_resolves() {
    let (url, folder) = (format!("file://{}", repository().display()), env!("CARGO_MANIFEST_DIR"));
    // In a folder that it has used before, cargo takes the crates of an earlier commit for this one's.
    let target = tempfile::tempdir().unwrap();
    let install =
        ["install", "cargo-wgsl-layout", "--debug", "--root", "..", "--target-dir", target.path().to_str().unwrap()];
    for (key, source) in [("git", ["--git", &url]), ("path", ["--path", folder])] {
        let files = [
            ("a.wgsl", "struct Fog { density: f32 }\nvar<uniform> fog: Fog;"),
            ("src/lib.rs", "#[repr(C)] pub struct Fog { pub density: f32 }"),
        ];
        let project = Project::new(&format!("install-{key}"), "", &files);
        project.spawn(env!("CARGO").as_ref(), &[&install[..], &source[..]].concat()).exits(0);

        let installed = project.root.with_file_name(format!("bin/cargo-wgsl-layout{EXE_SUFFIX}"));
        project.program(&installed, "wgsl-layout adopt --allow-no-vcs").exits(0);
        assert!(project.read("Cargo.toml").contains(&format!(", {key} = ")));
        project.program(&installed, "wgsl-layout coverage").exits(0);
    }
}
