//! The sessions that the manual shows are real.

use std::fs;

use crate::project::{Project, repository};

const SHADER: &str = "struct Camera { view_proj: mat4x4f }
struct Light {
    color: vec3f,
    direction: vec3f,
    watts: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(2) var<storage, read_write> hits: array<u32>;
";

const RUST: &str = r#"pub const SHADER: &str = include_str!("scene.wgsl");

#[repr(C)]
pub struct CameraUniform {
    pub view_proj: [[f32; 4]; 4],
}

#[repr(C)]
pub struct Light {
    pub color: [f32; 3],
    pub direction: [f32; 3],
    pub power: f32,
}
"#;

/// Each `console` block of a page is one command and its output, on the project as the ones before left it.
fn replay(page: &str) {
    let path = repository().join(page);
    let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let name = format!("manual-{}", path.file_stem().unwrap().to_string_lossy().to_lowercase());
    let project = Project::new(&name, "", &[("src/scene.wgsl", SHADER), ("src/lib.rs", RUST)]);

    const PROMPT: &str = "console\n$ cargo wgsl-layout ";
    let blocks = text.split("```").map(|block| {
        let Some((arguments, _)) = block.strip_prefix(PROMPT).and_then(|session| session.split_once('\n')) else {
            return block.to_owned();
        };
        if arguments == "coverage" {
            project.write("src/lib.rs", &project.read("src/lib.rs").replace("color: [f32; 3]", "color: [f32; 4]"));
        }
        let flag = if arguments == "adopt" { " --allow-no-vcs" } else { "" };
        format!("{PROMPT}{arguments}\n{}", project.run(&format!("{arguments}{flag}")).stdout)
    });
    let actual = blocks.collect::<Vec<_>>().join("```");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, &actual).unwrap();
    } else {
        assert!(actual == text, "{page} is out of date; run the tests with BLESS=1");
    }
    assert!(actual.contains(PROMPT));
}

#[test]
fn the_commands_page() {
    replay("docs/command.md");
}

#[test]
fn the_readme() {
    replay("README.md");
}
