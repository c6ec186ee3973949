//! The messages that the manual shows are the ones that the build gives.

use std::fs;

use wgsl_layout_tests::scratch::{self, Scratch};

/// The contents of a page's code blocks in one language.
fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn message(name: &str, shader_path: &str, wgsl: &str, rust: &str) -> String {
    let scratch = Scratch::new(name, &scratch::library(&[]));
    scratch.write(shader_path, wgsl);
    scratch.write("src/lib.rs", format!("#![allow(dead_code)]\n{rust}"));
    let [error] = &scratch.check()[..] else { panic!("expected one error from:\n{rust}") };
    error.message.clone()
}

fn read(path: &str) -> String {
    fs::read_to_string(scratch::repository().join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn common_mistakes() {
    let page = read("docs/mistakes.md");
    let sections = page.split_inclusive("\n## ").map(|section| {
        let ([wgsl], [rust], [shown]) =
            (&blocks(section, "wgsl")[..], &blocks(section, "rust")[..], &blocks(section, "text")[..])
        else {
            return section.to_owned();
        };
        let real = message(
            "mistakes-page",
            "shader.wgsl",
            wgsl,
            &format!("#[derive(wgsl_layout::WgslLayout)] #[repr(C)]\n{rust}"),
        );
        section.replace(&format!("```text\n{shown}```"), &format!("```text\n{real}\n```"))
    });
    let actual: String = sections.collect();
    if std::env::var_os("BLESS").is_some() {
        fs::write(scratch::repository().join("docs/mistakes.md"), &actual).unwrap();
    }
    assert!(blocks(&actual, "text").len() > 10);
    assert!(actual == read("docs/mistakes.md"), "the page is out of date; run the tests with BLESS=1");
}

#[test]
fn readme() {
    let page = read("README.md");
    let real = message("readme", "shaders/config.wgsl", blocks(&page, "wgsl")[0], blocks(&page, "rust")[0]);
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(blocks(&page, "text")[0]).contains(&words(&real)), "{real}");
}

#[test]
fn the_guide_builds_and_its_checks_notice_a_changed_shader() {
    const DEPENDENCIES: &str = r#"
bytemuck = { version = "1", features = ["derive"] }
glam = "0.34"
wgpu-types = { version = "31", default-features = false }
"#;
    const WGPU: &str = "mod wgpu { pub use wgpu_types::*; pub use wgpu_types as util; }";
    let (page, scratch) = (read("docs/guide.md"), Scratch::new("guide", &(scratch::library(&[]) + DEPENDENCIES)));
    let wgsl = blocks(&page, "wgsl").concat();
    scratch.write("src/lib.rs", format!("#![allow(dead_code)]\n{WGPU}\n{}", blocks(&page, "rust").concat()));
    scratch.write("shaders/mesh.wgsl", &wgsl);
    scratch.assert_clean("check");

    let changes = [("position: vec3f }", "position: vec3u }"), ("SPOT = 1u", "SPOT = 2u"), ("size(64)", "size(32)")];
    scratch.write("shaders/mesh.wgsl", changes.iter().fold(wgsl, |wgsl, (from, to)| wgsl.replace(from, to)));
    assert_eq!(scratch.check().len(), changes.len());
}
