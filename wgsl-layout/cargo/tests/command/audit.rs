use crate::project::{Project, library, package};

#[test]
fn it_reports_past_a_crate_that_fails_and_touches_nothing() {
    let gpu =
        package("audit-gpu") + "[dependencies]\naudit-types.path = '../types'\naudit-outside.path = '../../outside'";
    let shader = "struct Fog { density: f32, height: f32 }\nvar<uniform> fog: Fog;
        struct Sky { fog: Fog, stars: u32 }\nvar<storage> sky: Sky;
        struct Tile { layer: i32, shade: f32 }\nvar<uniform> tile: Tile;
        struct Wind { speed: f32, angle: f32 }\nvar<uniform> wind: Wind;
        var<uniform> zoom: vec4f;
        var<storage> scratch: array<u32>;";
    let rust = "pub use audit_outside::*;
        #[repr(C)] pub struct Sky { pub fog: audit_types::Fog, pub stars: u32 }
        #[repr(C, align(256))] pub struct Tile { pub layer: u32, pub shade: f32 }
        #[repr(C)] pub struct Wind { pub speed: f32, pub angle: f32 }
        #[repr(C)] pub struct Zoom { pub x: f32, pub y: f32, pub _padding: [f32; 2] }";
    let files = [
        ("../outside/Cargo.toml", &*(package("audit-outside") + "[workspace]")),
        ("../outside/src/lib.rs", ""),
        ("types/Cargo.toml", &package("audit-types")),
        ("types/src/lib.rs", "#[repr(C)]\npub struct Fog {\n    pub height: f32,\n    pub density: f32,\n}"),
        ("gpu/Cargo.toml", &gpu),
        ("gpu/src/lib.rs", rust),
        ("gpu/main.wgsl", shader),
        ("gpu/old.wgsl", "struct Wind { speed: f32, gusts: u32, angle: f32 }\nvar<uniform> old_wind: Wind;"),
    ];
    let project =
        Project::with_manifest("audit-members", "[workspace]\nmembers = ['types', 'gpu']\nresolver = '3'", &files);
    let untouched = project.snapshot();

    let run = project.json("audit").exits(1);
    assert_eq!(project.snapshot(), untouched);
    let mismatches = run.findings("mismatch", &["/file", "/line", "/message"]);
    assert!(mismatches[0].starts_with("gpu/src/lib.rs 4 ") && mismatches[0].contains("(old.wgsl:1)"), "{mismatches:?}");
    assert!(mismatches[1].starts_with("types/src/lib.rs ") && mismatches.len() == 2, "{mismatches:?}");
    assert_eq!(run.findings("needs-trust", &["/file", "/line"]), ["gpu/src/lib.rs 3", "gpu/src/lib.rs 5"]);
    assert!(run.findings("refused", &["/message"])[0].starts_with("`Sky` nests `Fog`"));
    assert_eq!(run.coverage(), ["scratch gap"]);
}

#[test]
fn it_checks_an_attribute_table_where_it_stands() {
    let rust = "mod wgpu { pub use wgpu_types::*; pub struct VertexBufferLayout<'a> { pub array_stride: u64, pub attributes: &'a [VertexAttribute] } }
        #[repr(C)] pub struct Vertex { pub pos: [f32; 2], pub tint: [f32; 2] }
        impl Vertex {
            pub fn layout(shift: u64) -> usize {
                use wgpu::{VertexAttribute as At, VertexFormat::Float32x2};
                let layout = wgpu::VertexBufferLayout {
                    array_stride: size_of::<Self>() as u64,
                    attributes: &[
                        At { format: Float32x2, offset: 0, shader_location: 0 }, // where
                        At { format: Float32x2, offset: OFFSET, shader_location: 1 },
                    ],
                };
                layout.attributes.len() + shift as usize
            }
        }";
    let shader = "@vertex fn main(@location(0) pos: vec2f, @location(1) tint: vec2f) {}";
    let project =
        Project::new("audit-table", "wgpu-types = { version = '31', default-features = false }", &[("a.wgsl", shader)]);
    let audit = |offset: &str| {
        project.write("src/lib.rs", &rust.replace("OFFSET", offset));
        project.json("audit")
    };

    assert_eq!(audit("size_of::<Self>() as u64 / 2").exits(0).findings("summary", &["/covered"]), ["1"]);
    assert_eq!(audit("4").exits(1).findings("mismatch", &["/line"]), ["8"]);
    assert_eq!(audit("shift").exits(0).findings("unchecked-table", &["/line"]), ["8"]);
}

#[test]
fn the_projects_own_errors_are_told_apart() {
    let checked =
        r#"#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = "a.wgsl")] #[repr(C)] pub struct Fog { density: f64 }"#;
    let files = [("a.wgsl", "struct Fog { density: f32 }\nvar<uniform> fog: Fog;"), ("src/lib.rs", checked)];
    let project = Project::new("audit-own", &library(), &files);
    assert_eq!(project.json("audit").exits(1).findings("mismatch", &["/file"]), ["src/lib.rs"]);

    project.write("src/lib.rs", "pub const A: u32 = missing;");
    assert!(project.run("audit").exits(2).stderr.contains("cannot find value `missing`"));
}
