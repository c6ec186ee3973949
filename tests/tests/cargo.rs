//! The derive in users' crates: rebuilding, linking, hygiene, and ways to depend on it.

use std::fs;
use std::path::Path;
use std::process::Command;

use wgsl_layout_tests::scratch::{self, Scratch};

const FADE: &str = "#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = \"my shaders/{0}.wgsl\")] #[repr(C)] pub struct Fade { pub size: f32 }";
const SHADER: &str = "my shaders/{0}.wgsl";

/// The crate builds, and fails once only its shader is edited.
fn assert_checks_the_shader(scratch: &Scratch, shader: &str) {
    scratch.write(shader, "struct Fade { size: f32 }");
    scratch.assert_clean("check");
    scratch.write(shader, "struct Fade { size: u32 }");
    let [error] = &scratch.check()[..] else { panic!("expected one error") };
    assert_eq!(error.marked, "size");
    scratch.write(shader, "struct Fade { size: f32 }");
}

#[test]
fn a_shader_edit_runs_the_check_again_and_no_edit_builds_nothing() {
    let scratch = Scratch::new("rebuild", &scratch::library(&[]));
    scratch.write(
        "src/lib.rs",
        format!(
            "#![no_std]\n{FADE}\npub mod again {{ {} }}",
            FADE.replace("{ pub size: f32 }", "(#[wgsl(bitcast)] pub f32);")
        ),
    );
    assert_checks_the_shader(&scratch, SHADER);
    scratch.assert_clean("check");
    let log = String::from_utf8(scratch.cargo(&["check"]).stderr).unwrap();
    assert!(log.contains("Finished") && !log.contains("Checking") && !log.contains("Compiling"), "{log}");
}

#[test]
fn naga_is_not_among_the_programs_dependencies() {
    for (features, links_naga) in [(&["zerocopy"], false), (&["runtime"], true)] {
        let scratch = Scratch::with_edition("linking", "2018", &scratch::library(features));
        scratch.write("src/lib.rs", "");
        assert_eq!(scratch.run(&["tree", "--edges", "normal,no-proc-macro"]).contains("naga"), links_naga);
    }
}

#[test]
fn a_dev_dependency_checks_under_cfg_test_and_costs_other_builds_nothing() {
    let scratch = Scratch::new("dev-only", &format!("[dev-dependencies]\n{}", scratch::library(&[])));
    scratch.write("shader.wgsl", "struct Fade { width: u32 }");
    scratch.write(
        "src/lib.rs",
        "#[cfg_attr(test, derive(wgsl_layout::WgslLayout), wgsl(file = \"shader.wgsl\"))] #[repr(C)]
        pub struct Fade { #[cfg_attr(test, wgsl(name = \"width\"))] pub size: f32, #[cfg(any())] pub absent: u8 }",
    );
    assert!(!scratch.run(&["check", "--message-format=json"]).contains("wgsl_layout"));
    assert!(
        String::from_utf8(scratch.cargo(&["check", "--tests"]).stderr).unwrap().contains("`Fade::size` holds `f32`")
    );
}

#[test]
fn a_generated_shader_is_found_through_out_dir() {
    let scratch = Scratch::new("out-dir", &scratch::library(&[]));
    scratch.write(
        "build.rs",
        r#"fn main() { std::fs::copy("fade.in", std::env::var("OUT_DIR").unwrap() + "/fade.wgsl").unwrap(); }"#,
    );
    scratch.write("src/lib.rs", FADE.replace(SHADER, "$OUT_DIR/fade.wgsl"));
    assert_checks_the_shader(&scratch, "fade.in");
}

#[test]
fn an_attribute_macro_that_reorders_the_fields_afterwards_is_seen() {
    let scratch = Scratch::new("reordered", &(scratch::library(&[]) + "swap = { path = \"swap\" }"));
    scratch.write("swap/Cargo.toml", "[package]\nname = \"swap\"\nedition = \"2024\"\n[lib]\nproc-macro = true");
    scratch.write(
        "swap/src/lib.rs",
        r##"use proc_macro::TokenStream;
        #[proc_macro_attribute]
        pub fn swap(_: TokenStream, _: TokenStream) -> TokenStream { "#[repr(C)] pub struct Range { far: f32, near: f32 }".parse().unwrap() }"##,
    );
    scratch.write(
        "src/lib.rs",
        "#[derive(wgsl_layout::WgslLayout)] #[swap::swap] #[wgsl(source = \"struct Range { near: f32, far: f32 }\")] #[repr(C)] pub struct Range { near: f32, far: f32 }",
    );
    assert!(scratch.check().iter().any(|error| error.message.starts_with("`Range::near` is at offset 4")));
}

#[test]
fn generated_code_is_hygienic_and_silent_in_every_edition() {
    let manifest = scratch::library(&[]).replace("wgsl-layout = {", "layouts = { package = \"wgsl-layout\",")
        + "glam = \"0.34\"\nhalf = \"2\"\ngpu = { package = \"wgpu-types\", version = \"31\", default-features = false }";
    for edition in ["2018", "2021", "2024"] {
        let scratch = Scratch::with_edition("hygiene", edition, &manifest);
        scratch.write("src/lib.rs", include_str!("../ui/hygiene.rs"));
        scratch.write("shader.wgsl", include_str!("../ui/hygiene.wgsl"));
        scratch.assert_clean("clippy");
    }
}

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

const CRATES: [&str; 4] = ["wgsl-layout", "wgsl-layout-core", "wgsl-layout-derive", "wgsl-layout-reader"];

#[test]
fn the_packaged_crates_work_in_a_workspace_member_that_can_itself_be_packaged() {
    let (version, scratch) = (library_version(), Scratch::new("packaged", ""));
    let mut package = scratch.command(&["package", "--no-verify", "--allow-dirty"]);
    run(package.args(CRATES.map(|name| format!("--package={name}"))).current_dir(scratch::repository()));

    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in CRATES {
        let archive = scratch.target.join(format!("package/{name}-{version}.crate"));
        run(Command::new("tar").arg("-xzmf").arg(archive).current_dir(&scratch.root));
        let folder = scratch.root.join(format!("{name}-{version}"));
        assert!(
            folder.join("LICENSE-MIT").exists() && folder.join("LICENSE-APACHE").exists(),
            "{name} lacks a licence"
        );
        patches += &format!("{name} = {{ path = {folder:?} }}\n");
    }
    scratch.write(".cargo/config.toml", patches);
    let excluded = CRATES.map(|name| format!("{name}-{version}"));
    scratch.write(
        "Cargo.toml",
        format!("[workspace]\nresolver = \"3\"\nmembers = [\"member\"]\nexclude = {excluded:?}\n"),
    );
    scratch.write("member/Cargo.toml", format!("[package]\nname = \"member\"\nversion = \"0.1.0\"\nedition = \"2024\"\ninclude = [\"src\", \"my shaders\"]\n[dependencies]\nwgsl-layout = \"{version}\""));
    scratch.write("member/src/lib.rs", FADE);
    assert_checks_the_shader(&scratch, &format!("member/{SHADER}"));
    scratch.run(&["package", "--allow-dirty", "--exclude-lockfile"]);
}

fn library_version() -> String {
    let manifest = fs::read_to_string(scratch::repository().join("Cargo.toml")).unwrap();
    manifest.lines().find_map(|line| line.strip_prefix("version = ")).unwrap().trim_matches('"').into()
}

#[test]
#[ignore = "it tests the last commit, and needs a git checkout; `.ci/run` runs it"]
fn it_works_from_a_git_url() {
    let url = format!("file://{}", Path::new(scratch::repository()).display());
    let scratch = Scratch::new("from-git", &format!("wgsl-layout = {{ git = {url:?} }}"));
    scratch.write("src/lib.rs", FADE);
    assert_checks_the_shader(&scratch, SHADER);
}
