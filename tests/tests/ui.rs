//! A snapshot of each kind of error. Each module in `ui/*.rs` makes one mistake, and must give one
//! error, or as many as its name ends with. `BLESS=1` rewrites the snapshots.

use std::fmt::Write;
use std::fs;

use wgsl_layout_tests::scratch::{self, Scratch};

const DEPENDENCIES: &str = r#"
glam = "0.34"
half = "2"
mint = "0.5"
nalgebra = { version = "0.33", default-features = false, features = ["std"] }
wgpu = { package = "wgpu-types", version = "31", default-features = false }
wgpu_old = { package = "wgpu-types", version = "22" }
zerocopy = "0.8"
"#;

/// Only one topic has encase, since the macros emit more in a crate that has it.
const WITH_ENCASE: &str = r#"
encase = "0.13"
glam = { version = "0.34", features = ["encase-013"] }
wgpu = { package = "wgpu-types", version = "31", default-features = false }
"#;

const ROOT: &str = "#![allow(dead_code)]
mod cases;
const fn table<const N: usize>(entries: [(u32, wgpu::VertexFormat, u64); N]) -> [wgpu::VertexAttribute; N] {
    let mut table = [wgpu::VertexAttribute { format: wgpu::VertexFormat::Uint32, offset: 0, shader_location: 0 }; N];
    let mut index = 0;
    while index < N {
        (table[index].shader_location, table[index].format, table[index].offset) = entries[index];
        index += 1;
    }
    table
}";

fn snapshot(topic: &str) {
    let path = scratch::repository().join(format!("tests/ui/{topic}.rs"));
    let code = fs::read_to_string(&path).unwrap();
    let dependencies = if topic == "encase" { WITH_ENCASE } else { DEPENDENCIES };
    let scratch = Scratch::new(&format!("ui-{topic}"), &(scratch::library(&[]) + dependencies));
    scratch.write("src/lib.rs", ROOT);
    scratch.write("src/cases.rs", &code);
    scratch.write("shaders/light.wgsl", "struct Light { a: f32 }");
    scratch.write("latin1.wgsl", b"// Gr\xF6\xDFe\nstruct S { a: f32 }");
    let mut diagnostics = scratch.check();
    // rustc adds this note wherever a constant uses one that failed.
    diagnostics
        .retain(|it| !(it.message == "erroneous constant encountered" && it.marked.contains("vertex_attributes")));
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);

    let modules: Vec<_> = (1..)
        .zip(code.lines())
        .filter_map(|(line, text)| Some((line, text.strip_prefix("mod ")?.strip_suffix(" {")?)))
        .collect();
    let (mut actual, mut miscounted) = (String::new(), String::new());
    for (index, (start, name)) in modules.iter().enumerate() {
        let lines = *start..modules.get(index + 1).map_or(usize::MAX, |next| next.0);
        let own: Vec<_> = diagnostics.iter().filter(|diagnostic| lines.contains(&diagnostic.line)).collect();
        if own.len() != name.rsplit('_').next().unwrap().parse().unwrap_or(1) {
            writeln!(miscounted, "{name} gave {} errors", own.len()).unwrap();
        }
        for diagnostic in own {
            assert!(diagnostic.is_error && diagnostic.file == "src/cases.rs", "{}", diagnostic.rendered);
            assert!(!diagnostic.rendered.contains("inside `"), "an evaluation trace shows:\n{}", diagnostic.rendered);
            for line in diagnostic.message.lines().skip(1) {
                assert!(line.chars().count() <= 66, "too wide for 80 columns: {line}");
            }
            writeln!(actual, "== {name}, at {}\n{}\n", diagnostic.marked, diagnostic.message).unwrap();
        }
    }

    let snapshot = path.with_extension("txt");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&snapshot, &actual).unwrap();
    }
    assert!(miscounted.is_empty(), "{miscounted}");
    let expected = fs::read_to_string(&snapshot).unwrap().replace("\r\n", "\n");
    for (actual, expected) in actual.split("== ").zip(expected.split("== ")) {
        assert!(actual == expected, "expected:\n{expected}\nbut got:\n{actual}");
    }
    assert_eq!(actual.len(), expected.len());
}

macro_rules! topics {
    ($($topic:ident)+) => {$(
        #[test]
        fn $topic() {
            snapshot(stringify!($topic));
        }
    )+};
}

topics!(assertions attributes bindings encase layout names shaders types variants vertex);
