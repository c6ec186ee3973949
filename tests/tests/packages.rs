//! Imports and settings in users' crates: the manifest, dependencies, and rebuilding.

use std::process::Command;

use wgsl_layout_tests::scratch::{self, Scratch};

const WAVES: &str = "#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = \"water.wgsl\")] #[repr(C)] pub struct Water { pub waves: [f32; 2] }";
const WATER: &str = "struct Water { waves: array<f32, N> }";

#[track_caller]
fn assert_fails(scratch: &Scratch, words: &str) {
    let errors = scratch.check();
    assert!(matches!(&errors[..], [error] if error.message.contains(words)), "{errors:#?}");
}

fn write_crate(scratch: &Scratch, folder: &str, name: &str, dependencies: &str) {
    let package = format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2021\"\n");
    scratch.write(&format!("{folder}/Cargo.toml"), format!("{package}[dependencies]\n{dependencies}"));
    scratch.write(&format!("{folder}/src/lib.rs"), "");
}

#[test]
fn settings_are_inherited_overridden_and_watched() {
    let scratch = Scratch::new("settings", "");
    let workspace = |settings: &str| {
        scratch.write("Cargo.toml", format!("[workspace]\nresolver = \"3\"\nmembers = [\"app\"]\n{settings}"));
    };
    let package = |settings: &str| {
        let head = "[package]\nname = \"settings\"\nversion = \"0.0.0\"\nedition = \"2024\"\n[dependencies]\n";
        scratch.write(
            "app/Cargo.toml",
            format!("{head}{}[package.metadata.wgsl-layout]\n{settings}", scratch::library(&[])),
        );
    };
    workspace("[workspace.metadata.wgsl-layout]\nroot = \"lib\"\ndefs = { LEN = 2, FOAM = true }");
    package("unchecked = [\"scratch\"]");
    scratch.write("lib/n.wesl", "@if(FOAM) const N = constants::LEN;");
    scratch.write("app/water.wgsl", format!("import package::n::N; {WATER}"));
    scratch.write("app/src/lib.rs", WAVES);
    scratch.assert_clean("check");

    scratch.write("lib/n.wesl", "@if(FOAM && !CALM) const N = constants::LEN;");
    assert_fails(&scratch, "depends on `CALM`");
    let tie = "wgsl_layout::assert_wgsl!(file = \"water.wgsl\", defs(LEN = 4), const(LEN) = 4u32);";
    scratch.write("app/src/lib.rs", WAVES.replace("\")]", "\", defs())]") + tie);
    scratch.assert_clean("check");
    workspace("[workspace.metadata.wgsl-layout]\nroot = \"lib\"\ndefs = { LEN = 3, FOAM = true }");
    assert_fails(&scratch, "`Water::waves` is 8 bytes");
    package("defs.LEN = 2");
    scratch.assert_clean("check");
    package("defs.LEN = 2\ntarget = \"webgl2\"");
    assert_fails(&scratch, "16");
    scratch.write(
        "app/src/lib.rs",
        WAVES.replace("\")]", "\", defs(), target = \"webgpu\")]") + &tie.replace("4u32", "5u32"),
    );
    assert_fails(&scratch, "`LEN`");

    scratch.write("app/src/lib.rs", [WAVES, &WAVES.replace("struct Water", "struct Sea")].concat());
    for (setting, words) in [
        ("taget = \"webgl2\"", "there is no setting `taget` (Cargo.toml:8)\nDid you mean `target`?"),
        ("target = \"webgl\"", "Did you mean `webgl2`?"),
        ("defs = [\"FOAM\"]", "`defs` must be a table"),
        ("max_uniform_size = -1", "must be a whole number"),
        ("root = \"gone\"", "is no folder"),
    ] {
        package(setting);
        assert_fails(&scratch, words);
    }
}

#[test]
fn a_crate_that_depends_on_naga_oil_has_its_conditions() {
    let scratch =
        Scratch::new("oil-user", &(scratch::library(&[]) + "oil = { package = \"naga_oil\", path = \"oil\" }"));
    write_crate(&scratch, "oil", "naga_oil", "");
    scratch.write("water.wgsl", format!("#ifndef LEN\n#define LEN 3\n#endif\nconst N = #{{LEN}};\n{WATER}"));
    scratch.write("src/lib.rs", WAVES.replace("\")]", "\", defs(LEN = 2))]"));
    assert_fails(&scratch, "has 3 elements");
}

#[test]
fn dependencies_are_found_by_path_git_and_registry_and_through_a_facade() {
    const REGISTRY: &str = "[registries.own]\nindex = \"file:///unused\"\n\
        [source.own]\nregistry = \"file:///unused\"\nreplace-with = \"vendored\"\n[source.vendored]\ndirectory = \"vendor\"\n";
    let repository = Scratch::new("git-engine", "");
    repository.write("src/lib.rs", "");
    repository.write("wesl.toml", "root = \"wesl\"");
    repository.write("wesl/package.wesl", "const G = 1;");
    for arguments in
        ["init -q", "add .", "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm a"]
    {
        // The same commit each time leaves one checkout in cargo's home.
        let dates = ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2020-01-01T00:00:00Z"));
        std::fs::remove_file(repository.root.join("Cargo.lock")).ok();
        assert!(
            Command::new("git")
                .args(arguments.split(' '))
                .envs(dates)
                .current_dir(&repository.root)
                .status()
                .unwrap()
                .success()
        );
    }

    let dependencies = format!(
        "near = {{ package = \"near-engine\", path = \"my crates/near\" }}\n\
         renamed = {{ package = \"git-engine\", git = {:?} }}\n\
         sea = {{ version = \"1\", registry = \"own\" }}\n",
        format!("file://{}", repository.root.display())
    );
    let scratch = Scratch::new("dependent", &(scratch::library(&[]) + &dependencies));
    scratch.write(".cargo/config.toml", REGISTRY);
    write_crate(&scratch, "my crates/near", "near-engine", "");
    write_crate(&scratch, "vendor/sea", "sea", "sea_render = { version = \"1\", registry = \"own\" }");
    scratch.write("vendor/sea/src/lib.rs", "pub use sea_render as render;");
    write_crate(&scratch, "vendor/sea_render", "sea_render", "");
    for name in ["sea", "sea_render"] {
        scratch.write(&format!("vendor/{name}/.cargo-checksum.json"), "{\"files\":{}}");
    }
    scratch.write("my crates/near/src/a/p.wesl", "const P = 0;");
    scratch.write("vendor/sea_render/src/r.wesl", "const R = package::inner::R;");
    scratch.write("vendor/sea_render/src/inner.wgsl", "#define_import_path sea::limits\nconst R: u32 = 1u;");
    scratch.write("src/lib.rs", WAVES);
    scratch.write("water.wgsl", format!("import near::a::p::P; const N = P + renamed::G + sea_render::r::R; {WATER}"));
    scratch.assert_clean("check");
    scratch.write("my crates/near/src/a/p.wesl", "const P = 1;");
    assert_fails(&scratch, "has 3 elements");

    scratch.write("water.wgsl", format!("#import sea::limits::R\nconst N = R + 1;\n{WATER}"));
    scratch.assert_clean("check");

    // The old version's sources and artifacts stay behind, as they do after `cargo update`.
    write_crate(&scratch, "newer", "sea_render", "");
    scratch.write("newer/src/inner.wgsl", "#define_import_path sea::limits\nconst R: u32 = 4u;");
    scratch.write(".cargo/config.toml", format!("{REGISTRY}[patch.own]\nsea_render = {{ path = \"newer\" }}"));
    assert_fails(&scratch, "has 5 elements");
    scratch.write(".cargo/config.toml", REGISTRY);

    scratch.write("water.wgsl", format!("#import sea::limit::R\nconst N = R + 1;\n{WATER}"));
    assert_fails(&scratch, "there is no module `sea::limit` (water.wgsl:1)\nDid you mean `sea::limits`?");
}
