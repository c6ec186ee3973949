//! Structs that encase writes, in users' crates with each way to depend on it.

use wgsl_layout_tests::scratch::{self, Scratch};

const ENCASE: &str = "encase = \"0.13\"\n";
const GLAM: &str = "glam = { version = \"0.34\", features = [\"encase-013\"] }\n";

/// Its memory agrees, and encase, if it writes it, puts `b` at 16.
const MOVED: &str =
    "#[derive(wgsl_layout::WgslLayout)] #[wgsl(source = \"struct Moved { a: f32, b: f32 }\")] #[repr(C)]";
const UNORDERED: &str = "#[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)] pub struct Unordered { pub a: f32 }";

/// The first line of each error, and the token that it marks.
fn errors(scratch: &Scratch) -> Vec<String> {
    scratch.check().iter().map(|it| format!("{}: {}", it.marked, it.message.lines().next().unwrap())).collect()
}

const IS_MOVED: &str = "b: encase writes `Moved::b` at offset 16, but `b: f32` is at 4 (source:1)";
const NEEDS_REPR: &str = "Unordered: `Unordered` needs `#[repr(C)]`";

#[test]
fn every_kind_of_field_is_accepted_by_each_front_end() {
    let scratch = Scratch::new("encase-accepted", &(scratch::library(&["runtime"]) + ENCASE + GLAM));
    scratch.write("src/main.rs", include_str!("../encase/accepted.rs"));
    scratch.write("bulbs.wgsl", include_str!("../encase/bulbs.wgsl"));
    scratch.run(&["run"]);
}

#[test]
fn each_version_is_found_under_any_name() {
    for (version, align, runtime) in [
        ("0.10", "align(16)", "size(runtime)"),
        ("0.11", "align(16)", "size(runtime)"),
        ("0.12", "shader(align(16))", "shader(size(runtime))"),
    ] {
        let renamed = format!("writer = {{ package = \"encase\", version = \"{version}\" }}\n");
        // Another version stands beside it, which writes none of these types.
        let other = "newest = { package = \"encase\", version = \"0.13\" }\n";
        let scratch = Scratch::new("encase-versions", &(scratch::library(&[]) + &renamed + other));
        let code = format!(
            "extern crate writer as encase;
            pub struct Pair([f32; 2]);
            impl AsRef<[f32; 2]> for Pair {{ fn as_ref(&self) -> &[f32; 2] {{ &self.0 }} }}
            impl AsMut<[f32; 2]> for Pair {{ fn as_mut(&mut self) -> &mut [f32; 2] {{ &mut self.0 }} }}
            impl From<[f32; 2]> for Pair {{ fn from(lanes: [f32; 2]) -> Self {{ Self(lanes) }} }}
            encase::impl_vector!(2, Pair, f32; using AsRef AsMut From);
            #[derive(encase::ShaderType, wgsl_layout::WgslLayout)]
            #[wgsl(source = \"struct Path {{ len: u32, points: array<vec2f> }}\")]
            pub struct Path {{ pub len: encase::ArrayLength, #[{runtime}] pub points: Vec<Pair> }}
            #[derive(encase::ShaderType)] {MOVED} pub struct Moved {{ pub a: f32, #[{align}] pub b: f32 }}"
        );
        scratch.write("src/lib.rs", format!("#![allow(dead_code)]\n{code}"));
        assert_eq!(errors(&scratch), [IS_MOVED], "{version}");
    }
}

#[test]
fn an_optional_encase_counts_only_where_it_is_built() {
    let code = format!(
        "#[cfg_attr(any(test, feature = \"encase\"), derive(encase::ShaderType))] {MOVED}
        pub struct Moved {{ pub a: f32, #[cfg_attr(any(test, feature = \"encase\"), shader(align(16)))] pub b: f32 }}"
    );
    let manifest = format!("encase = {{ version = \"0.13\", optional = true }}\n[dev-dependencies]\n{ENCASE}");
    let scratch = Scratch::new("encase-optional", &(scratch::library(&[]) + &manifest));
    scratch.write("src/lib.rs", &code);
    scratch.assert_clean("check");
    for arguments in [&["check", "--features", "encase"][..], &["check", "--tests"]] {
        assert!(String::from_utf8(scratch.cargo(arguments).stderr).unwrap().contains("encase writes `Moved::b`"));
    }
    scratch.write("src/lib.rs", UNORDERED);
    assert_eq!(errors(&scratch), [NEEDS_REPR]);
}

/// A crate with the paths that Bevy has, and like Bevy only with a feature.
fn with_engine(name: &str, dependency: &str) -> Scratch {
    let scratch = Scratch::new(name, &(scratch::library(&[]) + dependency));
    let package = if dependency.contains("bevy") { "bevy" } else { "engine" };
    let manifest =
        format!("[package]\nname = \"{package}\"\nedition = \"2024\"\n[features]\nrender = []\n[dependencies]\n");
    scratch.write("engine/Cargo.toml", manifest + ENCASE);
    scratch.write(
        "engine/src/lib.rs",
        "pub mod math {} pub mod diagnostic {}
        #[cfg(feature = \"render\")] pub use encase::*;
        #[cfg(feature = \"render\")] pub mod render { pub mod render_resource { pub use encase; } }
        #[cfg(feature = \"render\")] pub mod color {
            pub struct LinearRgba;
            impl encase::ShaderSize for LinearRgba {}
            impl encase::ShaderType for LinearRgba {
                type ExtraMetadata = ();
                const METADATA: encase::private::Metadata<()> = encase::private::Metadata::from_alignment_and_size(16, 16);
            }
        }",
    );
    scratch
}

#[test]
fn bevy_leads_to_encase_if_its_features_do() {
    let moved = "pub struct Moved { pub a: f32, #[shader(align(16))] pub b: f32 }";
    let scratch = with_engine("encase-bevy", "bevy = { path = \"engine\", features = [\"render\"] }");
    let code = format!(
        "extern crate bevy as encase;
        pub mod math {{ pub type Gloss = f32; }}
        #[derive(encase::ShaderType, wgsl_layout::WgslLayout)] #[wgsl(source = \"struct Paint {{ gloss: f32, tint: vec4f }}\")]
        pub struct Paint {{ pub gloss: math::Gloss, pub tint: bevy::color::LinearRgba }}
        #[derive(encase::ShaderType)] {MOVED} {moved}"
    );
    scratch.write("src/lib.rs", code);
    assert_eq!(errors(&scratch), [IS_MOVED]);

    let scratch = with_engine("encase-headless", "bevy = { path = \"engine\" }");
    scratch.write("src/lib.rs", format!("{MOVED} pub struct Moved {{ pub a: f32, pub b: f32 }} {UNORDERED}"));
    assert_eq!(errors(&scratch), [NEEDS_REPR]);

    let scratch = with_engine("encase-path", "engine = { path = \"engine\", features = [\"render\"] }");
    let path = "#[wgsl(encase = engine::render::render_resource::encase)]";
    scratch.write(
        "src/lib.rs",
        format!("extern crate engine as encase; #[derive(encase::ShaderType)] {MOVED} {path} {moved}"),
    );
    assert_eq!(errors(&scratch), [IS_MOVED]);
}

#[test]
fn a_misspelt_field_type_causes_no_other_error() {
    let scratch = Scratch::new("encase-misspelt", &(scratch::library(&[]) + ENCASE));
    scratch.write("src/lib.rs", format!("{MOVED} pub struct Moved {{ pub a: f32, pub b: Flaot }}"));
    let errors = errors(&scratch);
    assert!(
        errors.iter().all(|error| error.starts_with("Flaot: cannot find type")) && !errors.is_empty(),
        "{errors:?}"
    );
}

#[test]
fn the_manual_shows_the_real_message() {
    let page = include_str!("../../docs/encase.md").replace("\r\n", "\n");
    let first = |language| page.split_once(&format!("```{language}\n")).unwrap().1.split_once("\n```").unwrap().0;
    let scratch = Scratch::new("encase-page", &(scratch::library(&[]) + ENCASE));
    scratch.write("shaders/beam.wgsl", first("wgsl"));
    scratch.write("src/lib.rs", format!("#![allow(dead_code)]\n{}", first("rust")));
    let [error] = &scratch.check()[..] else { panic!("expected one error") };
    assert_eq!(error.message, first("text"));
}
