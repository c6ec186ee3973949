//! Which pairs are found, and which are not. None of this needs a build.

use crate::project::{Project, Run};

fn dry_run(name: &str, files: &[(&str, &str)]) -> Run {
    Project::new(name, "", files).json("adopt --dry-run").exits(0)
}

fn pairs(run: &Run) -> Vec<String> {
    run.findings("pair", &["/rust/file", "/rust/name", "/shader/file", "/shader/name"])
}

fn added(run: &Run) -> Vec<String> {
    let diffs = run.findings("diff", &["/diff"]).concat();
    diffs
        .lines()
        .filter_map(|line| line.strip_prefix('+'))
        .filter(|it| it.contains("#[wgsl("))
        .map(Into::into)
        .collect()
}

const PARAMS: &str = "struct Params { scale: f32, bias: f32 }\nvar<uniform> params: Params;";
const PARAMS_RS: &str = "#[repr(C)]\nstruct Params { scale: f32, bias: f32 }\n";

#[test]
fn of_two_twins_that_are_as_likely_neither_is_written() {
    let run = dry_run("twins-tie", &[("a.wgsl", PARAMS), ("src/lib.rs", PARAMS_RS), ("src/other.rs", PARAMS_RS)]);
    assert_eq!(run.findings("undecided", &["/twins/0/file", "/twins/1/file"]), ["src/lib.rs src/other.rs"]);
    assert_eq!(run.findings("adopted", &["/files"]), ["0"]);
}

#[test]
fn the_file_that_loads_a_shader_holds_its_twin() {
    let loader = |path: &str| format!("{PARAMS_RS}fn load() {{ wgpu::include_wgsl!({path:?}); }}");
    let files = [
        ("src/lib.rs", &*format!("{PARAMS_RS}const PATH: &str = \"shaders/main.wgsl\";")),
        ("assets/shaders/main.wgsl", PARAMS),
        ("src/blur/mod.rs", &loader("shader.wgsl")),
        ("src/blur/shader.wgsl", PARAMS),
        ("src/glow.rs", &loader("blur/shader.wgsl")),
    ];
    assert_eq!(
        pairs(&dry_run("twins-loader", &files)),
        [
            "src/lib.rs Params assets/shaders/main.wgsl Params",
            "src/blur/mod.rs Params src/blur/shader.wgsl Params",
            "src/glow.rs Params src/blur/shader.wgsl Params",
        ]
    );
}

#[test]
fn a_likeness_of_shape_or_of_a_common_name_is_not_enough() {
    let shader = "struct Counters { hits: f32, misses: f32 }\nvar<storage> counters: Counters;
        var<uniform> tint: vec2f;
        struct Ray { origin: vec3f }";
    let rust =
        format!("{PARAMS_RS}#[repr(C)] struct Ray {{ origin: [f32; 3] }}\nconst A: &str = include_str!(\"a.wgsl\");");
    let other = "struct Params { width: u32, height: u32, depth: u32 }\nvar<uniform> params: Params;";
    let files = [("src/a.wgsl", &*format!("{PARAMS}\n{shader}")), ("src/b.wgsl", other), ("src/lib.rs", &rust)];
    assert_eq!(pairs(&dry_run("twins-unlike", &files)), ["src/lib.rs Params src/a.wgsl Params"]);
}

#[test]
fn encase_structs_and_plain_variables_have_twins() {
    let shader =
        "struct Glow { color: vec3f, radius: f32 }\nvar<uniform> glow: Glow;\nvar<storage> hit_boxes: array<vec4f>;";
    let rust = "#[derive(encase::ShaderType)]\nstruct GpuGlow { color: Vec3, radius: f32 }
        struct Glow { color: Vec3, radius: f32 }\n#[repr(C)]\nstruct HitBox { min: Vec2, max: Vec2 }";
    assert_eq!(
        added(&dry_run("twins-kinds", &[("a.wgsl", shader), ("src/lib.rs", rust)])),
        [r#"#[wgsl(file = "a.wgsl", struct = "Glow")]"#, r#"#[wgsl(file = "a.wgsl", var = "hit_boxes")]"#]
    );
}

#[test]
fn defs_are_written_only_where_they_choose_no_members() {
    let shader = "#ifdef FOG\nstruct Fog { density: f32, height: f32 }\nvar<uniform> fog: Fog;\n#endif
        struct Params { scale: f32,\n#ifdef BIAS\nbias: f32\n#endif\n}\nvar<uniform> params: Params;";
    let rust = format!("{PARAMS_RS}#[repr(C)]\nstruct Fog {{ density: f32, height: f32 }}");
    let run = dry_run("twins-defs", &[("a.wgsl", shader), ("src/lib.rs", &rust)]);
    assert_eq!(added(&run), [r#"#[wgsl(file = "a.wgsl", defs(FOG))]"#]);
    assert!(run.findings("undecided", &["/why"])[0].contains("`defs(BIAS)`"));
}

#[test]
fn nothing_is_taken_on_trust() {
    let rust = "#[repr(C)]\nstruct Params { scale: u32, end_padding: f32, _pad: [u32; 62] }";
    let run = dry_run("twins-trust", &[("a.wgsl", PARAMS), ("src/lib.rs", rust)]);
    assert_eq!(added(&run), [r#"#[wgsl(file = "a.wgsl")]"#]);
}

#[test]
fn a_named_attribute_table_is_part_of_the_check() {
    let rust = "#[repr(C)]\nstruct Vertex { pos: [f32; 2] }
        impl Vertex {
            fn layout() -> gpu::VertexBufferLayout<'static> {
                gpu::VertexBufferLayout { array_stride: size_of::<Self>() as _, attributes: &Self::TABLE, step_mode }
            }
        }";
    let run =
        dry_run("twins-table", &[("a.wgsl", "@vertex fn main(@location(0) pos: vec2f) {}"), ("src/lib.rs", rust)]);
    assert_eq!(added(&run), [r#"#[wgsl(file = "a.wgsl", vertex = "main", attributes = Vertex::TABLE, wgpu = gpu)]"#]);
}
