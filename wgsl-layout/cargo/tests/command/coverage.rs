use crate::project::{BINARY, Project, library, package};

const DERIVE: &str = "#[derive(wgsl_layout::WgslLayout)] #[repr(C)]";
const FOG: &str = "struct Fog { density: f32 }\n@group(0) @binding(0) var<uniform> fog: Fog;";

#[test]
fn only_the_checks_that_ran_count() {
    let shader = "struct A { x: f32 }\nstruct B { x: f32 }\nstruct C { x: f32 }\nstruct D { x: f32 }
        alias Many = array<D>;
        var<uniform> by_macro: A;
        var<storage> in_tests: B;
        var<immediate> by_feature: C;
        var<storage> asserted: Many;
        var<storage> plain: array<u32>;
        var<private> not_a_buffer: A;";
    let rust = format!(
        r#"macro_rules! twin {{ ($name:ident) => {{ {DERIVE} #[wgsl(file = "s.wgsl")] pub struct $name {{ x: f32 }} }} }}
        twin!(A);
        #[cfg_attr(test, derive(wgsl_layout::WgslLayout), wgsl(file = "s.wgsl"))] #[repr(C)] pub struct B {{ x: f32 }}
        #[cfg(feature = "c")] {DERIVE} #[wgsl(file = "s.wgsl")] pub struct C {{ x: f32 }}
        {DERIVE} #[wgsl(describe_only)] pub struct D {{ x: f32 }}
        wgsl_layout::assert_wgsl!(file = "s.wgsl", struct(D) = D, var(plain) = u32);"#
    );
    let manifest = library() + "[features]\nc = []";
    let project = Project::new("cover-ran", &manifest, &[("s.wgsl", shader), ("src/lib.rs", &rust)]);

    let run = project.json("coverage").exits(1);
    assert_eq!(
        run.coverage(),
        ["by_macro covered A", "in_tests covered B", "by_feature gap", "asserted covered D", "plain covered u32"]
    );
    assert_eq!(
        run.findings("coverage", &["/file", "/line", "/checks/0/file", "/checks/0/line"])[1],
        "s.wgsl 7 src/lib.rs 3"
    );
    assert_eq!(run.findings("not-run", &["/subject", "/line"]), ["C 4"]);
    project.json("coverage --features c").exits(0);
}

#[test]
fn the_answer_is_never_stale_and_other_builds_stay_fresh() {
    let checked = format!(r#"{DERIVE} #[wgsl(file = "s.wgsl")] pub struct Fog {{ pub density: f32 }}"#);
    let project = Project::new("cover-cache", &library(), &[("s.wgsl", FOG), ("src/lib.rs", &checked)]);
    let is_fresh = |stderr: &str| !stderr.contains("Checking cover-cache");

    project.cargo("check --all-targets").exits(0);
    assert_eq!(project.json("coverage").exits(0).coverage(), ["fog covered Fog"]);
    let cached = project.json("coverage").exits(0);
    assert!(is_fresh(&cached.stderr), "{}", cached.stderr);
    assert_eq!(cached.coverage(), ["fog covered Fog"]);

    let own = project.cargo("check --all-targets").exits(0);
    assert!(is_fresh(&own.stderr) && !own.stderr.contains("covers"), "{}", own.stderr);

    project.write("src/lib.rs", "");
    assert_eq!(project.json("coverage").exits(1).coverage(), ["fog gap"]);

    project.write("src/lib.rs", &checked.replace("f32", "u32"));
    let failed = project.run("coverage").exits(2);
    assert!(failed.stderr.contains("src/lib.rs:1") && failed.stdout.is_empty(), "{}", failed.stderr);
}

#[test]
fn a_check_covers_declarations_and_not_names() {
    let rust = format!(
        r#"{DERIVE} #[wgsl(file = "shaders/types.wesl")] pub struct Fog {{ density: f32 }}
        {DERIVE} #[wgsl(file = "shaders/part_a.wgsl")] pub struct Sun {{ angle: f32 }}
        {DERIVE} #[wgsl(file = "shaders/part_a.wgsl")] pub struct Job {{ id: u32 }}
        {DERIVE} #[wgsl(file = "shaders/when.wgsl", defs(WIDE))] pub struct Key {{ k: [u32; 2] }}"#
    );
    let when = "#ifdef WIDE\nstruct Key { k: vec2u }\n#else\nstruct Key { k: u32 }\n#endif\nvar<storage> key: Key;";
    let files = [
        ("src/lib.rs", rust.as_str()),
        ("shaders/types.wesl", "struct Fog { density: f32 }"),
        ("shaders/import.wesl", "import package::types::Fog as Haze;\nvar<uniform> imported: Haze;"),
        ("shaders/copy.wgsl", "struct Fog { density: f32 }\nvar<uniform> copied: Fog;"),
        ("shaders/part_a.wgsl", "struct Sun { angle: f32 }\nstruct Job { id: u32 }\nstruct Jobs { all: array<Job> }"),
        ("shaders/part_b.wgsl", "var<uniform> joined: Sun;\nvar<storage> wrapped: Jobs;\nvar<uniform> either: Fog;"),
        ("shaders/when.wgsl", when),
    ];
    assert_eq!(
        Project::new("cover-names", &library(), &files).json("coverage").exits(1).coverage(),
        ["copied gap", "imported covered Fog", "joined covered Sun", "wrapped covered Job", "either gap", "key gap"]
    );
}

#[test]
fn an_entry_point_is_covered_when_each_input_is() {
    let shader = "struct Mesh { @location(0) at: vec2f }
        @vertex fn plain(mesh: Mesh, @builtin(vertex_index) i: u32) {}
        @vertex fn instanced(mesh: Mesh, @location(1) shift: vec2f, @location(2) tint: vec4f) {}
        @vertex fn pulled(@builtin(vertex_index) i: u32) {}
        @vertex fn unnumbered(at: vec2f) {}";
    let rust = format!(
        r#"{DERIVE} #[wgsl(file = "s.wgsl", vertex = "plain")] pub struct Mesh {{ at: [f32; 2] }}
        {DERIVE} #[wgsl(file = "s.wgsl", vertex = "instanced", locations = 1..=1)] pub struct Shift {{ shift: [f32; 2] }}
        wgsl_layout::assert_wgsl!(file = "s.wgsl", vertex(unnumbered) = Mesh);"#
    );
    let run = Project::new("cover-vertex", &library(), &[("s.wgsl", shader), ("src/lib.rs", &rust)]).json("coverage");
    assert_eq!(
        run.exits(1).findings("coverage", &["/name", "/status", "/missing"]),
        ["plain covered []", r#"instanced gap ["tint"]"#, "pulled no-inputs []", "unnumbered covered []"]
    );
}

#[test]
fn packages_are_selected_and_settings_excuse_buffers() {
    let root =
        "[workspace]\nmembers = ['a', 'b']\nresolver = '3'\n[workspace.metadata.wgsl-layout]\nunchecked = ['gpu/']";
    let a = package("cover-a") + "[package.metadata.wgsl-layout]\nunchecked = ['scratch', 'a.wgsl:counts', 'gone']";
    let files = [
        ("a/Cargo.toml", a.as_str()),
        ("a/src/lib.rs", ""),
        ("a/a.wgsl", "var<storage> scratch: u32;\nvar<storage> counts: u32;"),
        ("b/Cargo.toml", &package("cover-b")),
        ("b/src/lib.rs", ""),
        ("b/b.wgsl", "var<storage> scratch: u32;"),
        ("b/vendored/Cargo.toml", &package("other")),
        ("b/vendored/other.wgsl", FOG),
        ("gpu/sort.wgsl", "var<storage> keys: u32;"),
        (".gitignore", "/out"),
        ("out/generated.wgsl", FOG),
    ];
    let project = Project::with_manifest("cover-select", root, &files);

    let one = project.json("coverage --package cover-a").exits(0);
    assert_eq!(one.coverage(), ["scratch unchecked", "counts unchecked"]);
    assert_eq!(one.findings("unused-setting", &["/entry", "/file"]), ["gone a/Cargo.toml"]);
    assert_eq!(project.json("coverage --manifest-path b/Cargo.toml").exits(1).coverage(), ["scratch gap"]);
    assert_eq!(project.json("coverage --workspace").exits(1).coverage()[2..], ["scratch gap", "keys unchecked"]);
    assert!(project.program(BINARY, "coverage -p cover-b --color always").stdout.contains("\x1b["));
    assert!(project.run("coverage -p cover-c").exits(2).stderr.contains("no package `cover-c`; did you mean"));

    project.write("a/Cargo.toml", &(package("cover-a") + "[package.metadata.wgsl-layout]\nunchecked = 'scratch'"));
    assert!(project.run("coverage").exits(2).stderr.contains("`unchecked` must be a list"));
}
