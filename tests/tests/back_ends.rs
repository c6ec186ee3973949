//! Buffers that some back end would misread are refused, with a spelling that passes.
//!
//! That the rules are the back ends' own is shown in `tests/gpu`.

use wgsl_layout::{Check, Error, ErrorKind, Scalar, Shader, Space, Target, WgslLayout};
use wgsl_layout_tests::mirror::Mirror;
use wgsl_layout_tests::model::{Features, Model};
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::{scratch, spelling};

/// The rule that the shader breaks where its `S` is checked, or else its variable `v`.
fn broken_rule(source: &str, target: Target, space: Option<Space>) -> Option<Error> {
    let check = if source.contains("struct S") { Check::structure("S") } else { Check::var("v") };
    let check = space.into_iter().fold(check, Check::space);
    // Rules come before the comparison, so any Rust type will do.
    let error = Shader::new(source).target(target).check_with::<[u8; 3]>(&check).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Rule | ErrorKind::Mismatch), "{error}");
    (error.kind() == ErrorKind::Rule).then_some(error)
}

#[test]
fn what_a_back_end_misreads_is_refused_unless_the_target_rules_it_out() {
    let misread = [
        ("struct S { m: mat3x2f } var<uniform> v: S;", "columns 8 bytes apart, but wgpu's GL back end reads them 16"),
        ("var<uniform> v: mat2x2f;", "columns 8 bytes apart, but wgpu's GL"),
        ("alias M = mat4x2f; var<uniform> v: array<M, 1>;", "columns 8 bytes apart, but wgpu's GL"),
        ("struct S { m: mat2x2f } struct O { s: S } var<uniform> v: O;", "columns 8 bytes apart, but wgpu's GL"),
        ("struct I { m: mat2x2f } struct S { i: I, t: vec4f } var<uniform> v: S;", "`m: mat2x2f` has columns"),
        ("struct S { @size(8) a: f32, b: f32 } var<uniform> v: S;", "offset 8, but wgpu's GL back end reads it at 4"),
        ("struct S { a: f32, @align(8) b: f32 } var<storage> v: S;", "offset 8, but wgpu's GL back end reads it at 4"),
        ("struct S { a: f32, @align(8) b: f32 } var<immediate> v: S;", "offset 8, but wgpu's GL"),
        ("struct S { n: u32, @align(16) a: array<u32> } var<storage> v: S;", "offset 16, but wgpu's GL"),
        ("struct S { @size(32) a: f32 } var<uniform> v: array<S, 2>;", "stride of 32 in an array, but wgpu's GL"),
        ("struct S { @size(16) a: f32 } var<storage> v: array<S>;", "reads it with one of 4"),
        ("struct S { @size(16) a: f32 } struct O { s: array<S> } var<storage> v: O;", "reads it with one of 4"),
        ("struct E { @size(16) a: f32 } var<storage> v: array<E>;", "elements 16 bytes apart, but wgpu's GL"),
        ("struct S { w: array<u32, 4> } var<push_constant> v: S;", "elements 4 bytes apart, but wgpu's DX12"),
        ("struct I { a: u32 } struct S { n: u32, i: I } var<immediate> v: S;", "DX12 back end reads it at 16"),
        ("struct S { a: f16, b: vec2h } var<uniform> v: S;", "offset 4, but wgpu's DX12 back end reads it at 2"),
        ("struct S { m: mat4x4h } var<uniform> v: S;", "columns 8 bytes apart, but wgpu's DX12"),
        ("var<uniform> v: mat4x2h;", "columns 4 bytes apart, but wgpu's DX12"),
        ("struct S { @location(0) a: f32, @location(1) b: vec2f } var<uniform> v: S;", "DX12 back end reads it at 4"),
        ("struct S { a: vec3<u64>, b: u64 } var<storage> v: S;", "offset 24, but wgpu's Metal back end reads it at 32"),
    ];
    for (source, cause) in misread {
        let error = broken_rule(source, Target::All, None).unwrap_or_else(|| panic!("accepted: {source}"));
        assert!(error.cause_line().contains(cause), "{source}\n{error}");
        let message = error.to_string();
        assert!(message.contains("becomes") && message.contains("`target = \"webgpu\"`"), "{source}\n{error}");
        assert!(error.place().is_some(), "{source}");
        assert!(broken_rule(source, Target::WebGpu, None).is_none(), "{source}");
    }
}

#[test]
fn what_no_back_end_misreads_is_accepted() {
    let read_alike = [
        "struct S { m: mat2x2f, t: vec4f }",
        "struct S { m: mat3x2f, t: f32 } var<storage> v: S;",
        "struct S { m: mat3x2f, t: f32 } var<immediate> v: S;",
        "struct S { @size(256) a: f32 } var<uniform> v: S;",
        "struct S { @size(16) a: f32, @align(16) b: vec4f } var<storage> v: S;",
        "struct S { @size(16) a: f32 } var<uniform> v: array<S, 4>;",
        "struct I { a: f32 } struct S { n: f32, @align(16) i: I, @align(16) t: f32 } var<uniform> v: S;",
        "struct E { @size(16) a: f32 } struct S { e: array<E, 1> } var<storage> v: S;",
        "struct I { a: u32 } struct S { i: I, n: u32 } var<immediate> v: S;",
        "struct S { w: array<vec4u, 4> } var<push_constant> v: S;",
        "struct S { @location(0) a: vec3f, @location(1) b: vec3f } var<uniform> v: S;",
        // The back ends that would misread these refuse to run them.
        "struct S { m: mat2x2h, @align(16) a: f32 } var<uniform> v: S;",
        "struct S { m: mat2x2<f64>, a: vec3<f64>, b: f64 } var<uniform> v: S;",
        "struct S { a: atomic<u64>, @align(16) b: u32 } var<storage, read_write> v: S;",
        "struct I { a: f16 } struct S { n: u32, i: I } var<immediate> v: S;",
        "var<push_constant> v: array<u32, 4>;",
        "requires uniform_buffer_standard_layout; struct S { m: mat2x2f, a: array<f32, 2> } var<uniform> v: S;",
    ];
    for source in read_alike {
        assert_eq!(broken_rule(source, Target::All, None).map(|error| error.to_string()), None, "{source}");
    }
}

/// Uniform buffers under this line are spared the rules of wgpu's back ends for that reason alone.
#[test]
fn naga_refuses_the_standard_uniform_layout() {
    assert!(naga::front::wgsl::parse_str("requires uniform_buffer_standard_layout;").is_err());
}

#[test]
fn space_and_webgl2_show_a_buffer_as_a_variable_does() {
    let source = "struct S { m: mat2x2f }";
    assert!(broken_rule(source, Target::All, Some(Space::Uniform)).is_some());
    assert!(broken_rule(source, Target::All, Some(Space::Storage)).is_none());
    let message = broken_rule(source, Target::WebGl2, None).unwrap().to_string();
    assert!(message.contains("GL back end") && !message.contains("webgpu"), "{message}");
}

#[test]
fn the_way_out_names_each_back_end_that_would_misread() {
    let source = "struct I { a: u32 } struct S { @size(8) n: u32, i: I } var<immediate> v: S;";
    let message = broken_rule(source, Target::All, None).unwrap().to_string();
    assert!(message.contains("never runs on GL or DX12"), "{message}");
}

#[test]
fn the_manual_shows_the_real_message() {
    let page = std::fs::read_to_string(scratch::repository().join("docs/back-ends.md")).unwrap().replace("\r\n", "\n");
    let block = |language| page.split("```").find_map(|block| block.strip_prefix(language)).unwrap().trim();
    let error = Shader::named("shader.wgsl", block("wgsl\n")).check::<[f32; 8]>("Fog").unwrap_err();
    assert_eq!(error.to_string(), block("text\n"));
}

#[test]
fn immediates_and_push_constants_have_their_own_limits() {
    let cause = |source, target| broken_rule(source, target, None).map(|error| error.cause_line().to_owned());
    for target in [Target::All, Target::WebGpu] {
        assert!(cause("struct S { a: vec2<i16> } var<immediate> v: S;", target).unwrap().contains("16-bit integers"));
        assert!(cause("struct S { a: vec2h } var<push_constant> v: S;", target).unwrap().contains("push constant"));
        assert!(cause("struct S { a: atomic<u32> } var<push_constant> v: S;", target).unwrap().contains("atomic"));
        assert!(cause("struct S { a: array<vec4u> } var<push_constant> v: S;", target).unwrap().contains("runtime"));
        assert_eq!(cause("struct S { a: vec2h } var<immediate> v: S;", target), None);
    }
    assert_eq!(cause("struct S { a: f32 } var<push_constant> v: S;", Target::WebGl2), None);
}

#[test]
fn webgl2_has_no_64_bit_vertex_formats() {
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Vertex {
        at: [f64; 2],
    }
    let shader = || Shader::new("struct In { @location(0) at: vec2<f64> }");
    shader().check_vertex::<Vertex>("In").unwrap();
    let error = shader().target(Target::WebGl2).check_vertex::<Vertex>("In").unwrap_err();
    assert!(error.cause_line().contains("WebGL2"), "{error}");
}

/// Checks `T` against `S` or `v`, once `old` has given way to the code that the refusal offers.
fn passes_as_offered<T: WgslLayout>(source: &str, old: &str, check: Check) -> String {
    let message = Shader::new(source).check_with::<T>(&check).unwrap_err().to_string();
    let code = message.lines().filter(|line| line.starts_with("    ") && !line.contains("//"));
    let code = code.map(str::trim).collect::<Vec<_>>().join(" ");
    let mended = source.replace(old, code.trim_end_matches(','));
    Shader::new(&mended).check_with::<T>(&check).unwrap_or_else(|error| panic!("{mended}\n{error}"));
    code
}

#[test]
fn rust_structs_stay_as_they_are_where_nothing_moves() {
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Sprite {
        #[wgsl(name = ["turn_0", "turn_1"])]
        turn: glam::Mat2,
    }
    let source = "struct S { turn: mat2x2f } var<uniform> v: S;";
    passes_as_offered::<Sprite>(source, "turn: mat2x2f", Check::structure("S"));
    passes_as_offered::<[[f32; 2]; 2]>("var<uniform> v: mat2x2f;", "v: mat2x2f", Check::var("v"));

    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C, align(32))]
    struct Light {
        color: [f32; 4],
    }
    let source = "struct S { @size(32) color: vec3f } var<storage> v: array<S>;";
    passes_as_offered::<Light>(source, "@size(32) color: vec3f", Check::structure("S"));
}

#[test]
fn padding_takes_no_name_that_the_shader_uses() {
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct S {
        _gap: [u32; 2],
        a: f32,
    }
    let source = "struct S { _pad0: u32, @align(8) a: f32 } var<storage> v: S; fn f() { x = o._pad1; }";
    let message = Shader::new(source).check::<S>("S").unwrap_err().to_string();
    assert!(message.contains("\n    _pad2: u32,\n    a: f32,\n"), "{message}");
}

#[test]
fn padding_is_under_the_condition_of_its_member() {
    let source = "struct S { a: f32, @if(WIDE) @align(8) b: f32 } var<storage> v: S;";
    let message = Shader::new(source).defs(&[("WIDE", "true")]).check::<[f32; 4]>("S").unwrap_err().to_string();
    assert!(message.contains("\n    @if(WIDE) _pad0: u32,\n    @if(WIDE) b: f32,\n"), "{message}");
}

#[test]
fn a_huge_gap_gets_a_short_message() {
    for space in ["storage", "immediate"] {
        let source = format!("struct S {{ @size(1000000000) a: f32, b: f32 }} var<{space}> v: S;");
        assert!(broken_rule(&source, Target::All, None).unwrap().to_string().len() < 4000);
    }
}

#[test]
fn each_offered_spelling_passes() {
    const BINDINGS: [&str; 9] = [
        "",
        "var<uniform> u: Root;",
        "var<uniform> u: array<Root, 2>;",
        "var<storage> s: Root;",
        "var<storage> s: array<Root>;",
        "var<immediate> i: Root;",
        "var<push_constant> i: Root;",
        "var<uniform> u: Root; var<storage> s: array<Root>;",
        "var<uniform> u: Root; var<immediate> i: Root;",
    ];
    let seeds = std::env::var("WGSL_LAYOUT_FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let (mut mended, mut unmoved) = (0, 0);
    for seed in 0..seeds {
        let rng = &mut Rng(seed);
        let bindings = rng.pick(&BINDINGS);
        let target = rng.pick(&[Target::All, Target::All, Target::All, Target::WebGpu, Target::WebGl2]);
        let has_only_words = target == Target::WebGl2 || bindings.contains("push_constant") || rng.one_in(2);
        let features = Features {
            scalars: if has_only_words { &[Scalar::F32, Scalar::U32] } else { Features::PORTABLE.scalars },
            atomics: false,
            arrays: !bindings.contains("immediate"),
            nested_align: true,
            ..Features::PORTABLE
        };
        let model = Model::random(rng, features);
        let check = |model: &Model, mirrored: &Model| {
            let (source, layout) = (model.wgsl() + bindings, Mirror::of(mirrored, &mut Rng(seed)).layout());
            let shader = Shader::new(&source).target(target).max_uniform_size(u64::MAX);
            shader.check_layout(layout, &Check::structure("Root")).map_err(|error| error.to_string())
        };
        let Err(message) = check(&model, &model) else { continue };
        let Some(obeyed) = spelling::obey(&model, &message) else { continue };
        let passes = |mirrored| match check(&obeyed, mirrored) {
            // WebGL2 has no storage buffers, however they are spelt.
            Err(error) if !error.contains("is a storage buffer") => {
                panic!("seed {seed}\n{}{bindings}\n{message}\n\n{error}", model.wgsl())
            }
            _ => {}
        };
        passes(&obeyed);
        assert!(!obeyed.wgsl().contains('@'), "seed {seed}: {}", obeyed.wgsl());
        mended += 1;

        let words = message.split_whitespace().collect::<Vec<_>>().join(" ");
        // The mirror has the specification's size for a nested struct, where naga may have another.
        let was_right = Shader::new(&model.wgsl())
            .check_layout(Mirror::of(&model, rng).layout(), &Check::structure("Root"))
            .err()
            .is_none_or(|error| error.kind() != ErrorKind::Mismatch);
        if was_right && words.contains("which moves nothing") && !words.contains("in Rust") {
            passes(&model);
            unmoved += 1;
        }
    }
    println!("{mended} spellings passed, {unmoved} of them with the Rust side as it was");
    assert!(mended > seeds / 4 && unmoved > seeds / 10, "{mended}, {unmoved}");
}
