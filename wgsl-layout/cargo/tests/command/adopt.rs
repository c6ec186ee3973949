use crate::project::{Project, library, package};

const FOG: (&str, &str) = ("fog.wgsl", "struct Fog { density: f32, height: f32 }\nvar<uniform> fog: Fog;");
const FOG_RS: (&str, &str) =
    ("src/lib.rs", "#[repr(C)]\npub struct Fog {\n    pub density: f32,\n    pub height: f32,\n}\n");

/// In `marked`, what `adopt` is to insert stands between `«` and `»`.
fn before_and_after(marked: &str) -> (String, String) {
    (marked.split(['«', '»']).step_by(2).collect(), marked.replace(['«', '»'], ""))
}

#[test]
fn what_it_writes_builds_and_covers_the_project() {
    let (before, after) = before_and_after(
        r#"pub const SOURCE: &str = concat!(include_str!("../shaders/common.wgsl"), include_str!("../shaders/scene.wgsl"));

/// Überall dasselbe.
#[derive(Clone, Copy)]
#[repr(C)]
«#[derive(wgsl_layout::WgslLayout)]
#[wgsl(file = ["shaders/scene.wgsl", "shaders/common.wgsl"], struct = "Scene")]
#[wgsl(file = "shaders/sky.wgsl", struct = "Scene")]
»pub struct SceneUniform {
    pub sun: Sun,
    pub tint: Rgba,
}

#[repr(C)]
«#[derive(wgsl_layout::WgslLayout)]
#[wgsl(file = "shaders/common.wgsl")]
»#[derive(Clone, Copy)]
pub struct Sun {
    pub direction: [f32; 3],
    // In watts.
    «#[wgsl(name = "watts")]
    »pub power: f32,
}

#[derive(Clone, Copy)] #[repr(C)] «#[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)] »pub struct Rgba([f32; 4]);

pub mod mesh {
    #[repr(C)]
    «#[derive(wgsl_layout::WgslLayout)]
    #[wgsl(file = "shaders/scene.wgsl", vertex = "vs_main", locations = 0..=1)]
    »pub struct Vertex {
        «#[wgsl(name = "position")]
        »pub pos: [f32; 3],
        pub uv: [f32; 2],
    }

    #[repr(C)]
    «#[derive(wgsl_layout::WgslLayout)]
    #[wgsl(file = "shaders/scene.wgsl", vertex = "vs_main", locations = 2..=3)]
    »pub struct Instance {
        «#[wgsl(name = ["model_0", "model_1"])]
        »pub model: [[f32; 4]; 2],
    }
}
"#,
    );
    let scene = "struct Scene { sun: Sun, tint: vec4f }\nvar<uniform> scene: Scene;
        @vertex fn vs_main(
            @location(0) position: vec3f, @location(1) uv: vec2f, @location(2) model_0: vec4f, @location(3) model_1: vec4f,
        ) {}";
    let files = [
        ("src/lib.rs", before.as_str()),
        ("shaders/common.wgsl", "struct Sun { direction: vec3f, watts: f32 }"),
        ("shaders/scene.wgsl", scene),
        ("shaders/sky.wgsl", "struct Scene { sun: vec4f, tint: vec4f }\nvar<uniform> sky: Scene;"),
    ];
    let project = Project::new("adopt-scene", "", &files);

    let run = project.json("adopt --allow-no-vcs").exits(0);
    assert_eq!(project.read("src/lib.rs"), after);
    let guesses = run.findings("guess", &["/field/name", "/field/line", "/members/0"]);
    assert_eq!(guesses, ["power 16 watts", "pos 24 position", "model 30 model_0"]);

    let once = project.snapshot();
    assert_eq!(project.json("adopt").exits(0).findings("adopted", &["/files"]), ["0"]);
    assert_eq!(project.snapshot(), once);
    assert_eq!(project.json("coverage").exits(0).coverage().len(), 3);
}

#[test]
fn a_file_keeps_its_mark_and_its_line_ends() {
    let marked = "\u{feff}#!/usr/bin/env cargo\n// é\n#[repr(C)]\n«#[derive(wgsl_layout::WgslLayout)]\n\
        #[wgsl(file = \"fog.wgsl\")]\n»pub struct Fog { density: f32, height: f32 }";
    let (before, after) = before_and_after(&marked.replace('\n', "\r\n"));
    let manifest = (package("adopt-crlf") + "[workspace]\n").replace('\n', "\r\n");
    let shader = format!("\u{feff}{}", FOG.1.replace('\n', "\r\n"));
    let project = Project::with_manifest("adopt-crlf", &manifest, &[(FOG.0, &shader), ("src/lib.rs", &before)]);

    project.run("adopt --allow-no-vcs").exits(0);
    assert_eq!(project.read("src/lib.rs"), after);
    let added = project.read("Cargo.toml").strip_prefix(&manifest).unwrap().to_owned();
    assert!(added.starts_with("\r\n[dependencies]\r\nwgsl-layout = {") && added.ends_with("}\r\n"), "{added:?}");
}

#[test]
fn tests_only_writes_the_dev_dependency_form() {
    let example = "#[repr(C)]\npub struct Wind { pub speed: f32, pub angle: f32 }\nfn main() {}";
    let wind = ("examples/wind.wgsl", "struct Wind { speed: f32, angle: f32 }\nvar<uniform> wind: Wind;");
    let project = Project::new("adopt-tests", "", &[FOG, FOG_RS, wind, ("examples/wind.rs", example)]);
    project.run("adopt --tests-only --allow-no-vcs").exits(0);

    assert!(project.read("Cargo.toml").contains("[dependencies]\n\n[dev-dependencies]\nwgsl-layout = "));
    assert!(project.read("src/lib.rs").contains("#[cfg_attr(test, wgsl(file = \"fog.wgsl\"))]"));
    assert_eq!(project.json("coverage").exits(0).coverage(), ["wind covered Wind", "fog covered Fog"]);

    // The package keeps that form.
    project.write("copy.wgsl", FOG.1);
    project.run("adopt --allow-no-vcs").exits(0);
    assert!(project.read("src/lib.rs").contains("#[cfg_attr(test, wgsl(file = \"copy.wgsl\"))]"));
    assert_eq!(project.read("Cargo.toml").matches("wgsl-layout =").count(), 1);
}

#[test]
fn members_inherit_the_dependency_and_reach_each_others_shaders() {
    let root = "[workspace]\nmembers = ['types', 'gpu']\nresolver = '3'\n\n[workspace.dependencies]\nadopt-types.path = 'types'\n";
    let gpu = package("adopt-gpu") + "\n[dependencies]\nadopt-types.workspace = true\n";
    let files = [
        ("types/Cargo.toml", &*package("adopt-types")),
        ("types/src/lib.rs", FOG_RS.1),
        ("gpu/Cargo.toml", &gpu),
        ("gpu/src/lib.rs", "#[repr(C)]\npub struct Sky { pub fog: adopt_types::Fog, pub stars: u32 }"),
        ("gpu/shaders/types.wesl", "struct Fog { density: f32, height: f32 }"),
        (
            "gpu/shaders/sky.wesl",
            "import package::types::Fog;\nstruct Sky { fog: Fog, stars: u32 }\nvar<storage> sky: Sky;",
        ),
    ];
    let project = Project::with_manifest("adopt-members", root, &files);

    let hidden = project.json("adopt --tests-only --dry-run").exits(0);
    assert!(hidden.findings("undecided", &["/why"])[0].starts_with("It nests `Fog`"));

    project.run("adopt --allow-no-vcs").exits(0);
    assert!(project.read("Cargo.toml").starts_with(&format!("{root}wgsl-layout = {{ version")));
    assert_eq!(project.read("gpu/Cargo.toml"), gpu + "wgsl-layout.workspace = true\n");
    assert!(project.read("types/src/lib.rs").contains(r#"file = "../gpu/shaders/types.wesl""#));
    assert_eq!(project.json("coverage").exits(0).coverage(), ["sky covered Sky"]);
}

#[test]
fn the_library_comes_from_where_another_member_has_it() {
    let first =
        package("adopt-first") + "[dev-dependencies]\nwgsl-layout = { path = '../../lib', features = ['runtime'] }";
    let files = [
        ("../lib/Cargo.toml", &*package("wgsl-layout")),
        ("first/Cargo.toml", &first),
        ("first/src/lib.rs", ""),
        FOG,
        FOG_RS,
    ];
    let manifest = package("adopt-second") + "[workspace]\nmembers = ['first']\n";
    let project = Project::with_manifest("adopt-origin", &manifest, &files);
    project.write("../lib/src/lib.rs", "");
    project.run("adopt --allow-no-vcs").exits(0);
    assert_eq!(project.read("Cargo.toml"), manifest + "\n[dependencies]\nwgsl-layout = { path = \"../lib\" }\n");
}

#[test]
fn a_renamed_dependency_is_used_by_its_name() {
    let renamed = library().replace("wgsl-layout = {", "gpu-check = { package = 'wgsl-layout',");
    let project = Project::new("adopt-renamed", &renamed, &[FOG, FOG_RS]);
    let manifest = project.read("Cargo.toml");
    project.run("adopt --allow-no-vcs").exits(0);
    assert_eq!(project.read("Cargo.toml"), manifest);
    assert_eq!(project.json("coverage").exits(0).coverage(), ["fog covered Fog"]);
}

#[test]
fn edits_must_be_possible_to_undo() {
    let project = Project::new("adopt-git", "", &[FOG, FOG_RS]);
    let untouched = project.snapshot();
    assert!(project.run("adopt").exits(2).stderr.contains("--allow-no-vcs"));
    let diff = project.run("adopt --dry-run").exits(0).stdout;
    assert_eq!(project.snapshot(), untouched);

    project.program("git", "init").exits(0);
    assert!(project.run("adopt --allow-no-vcs").exits(2).stderr.contains("--allow-dirty"));
    project.program("git", "add .").exits(0);
    project.program("git", "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -m a").exits(0);
    project.run("adopt").exits(0);

    // The dry run's diff is that very change.
    project.write("../change.diff", &diff);
    project.program("git", "apply --reverse ../change.diff").exits(0);
    assert_eq!(project.program("git", "status --porcelain").stdout, "");

    project.write("notes.txt", "");
    project.run("adopt --allow-dirty").exits(0);
    assert!(project.read("src/lib.rs").contains("WgslLayout"));
}

#[test]
fn a_file_that_cannot_be_parsed_is_passed_over() {
    let broken = "#[repr(C)]\nstruct Fog { density f32 }";
    let project = Project::new("adopt-broken", "", &[FOG, FOG_RS, ("src/draft.rs", broken)]);
    std::fs::write(project.root.join("latin.wgsl"), b"// \xe9").unwrap();

    let run = project.json("adopt --allow-no-vcs").exits(0);
    assert_eq!(run.findings("unreadable", &["/file", "/line"]), ["src/draft.rs 2", "latin.wgsl 1"]);
    assert_eq!(project.read("src/draft.rs"), broken);
    assert!(project.read("src/lib.rs").contains("WgslLayout"));
}
