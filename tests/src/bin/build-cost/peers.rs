//! wgsl-layout beside const_shader_layout, encase and wgsl_to_wgpu.

use std::time::Instant;

use wgsl_layout_tests::scratch::{self, Scratch};

use wgsl_layout_tests::workload::{ARRAYS, GLAM, OURS, median, rust_structs, shader};

use crate::timing::{Edit, Subject, medians};

const ROUNDS: usize = 15;

/// A tool's crate, and the same crate without the derive. It must refuse a broken last struct.
fn with_and_without(name: &str, manifest: &str, derive: &str, structs: usize, column: usize) -> [Subject; 2] {
    let subject = |suffix: &str, derive| {
        Subject::new(&format!("{name}{suffix}"), manifest, rust_structs(structs, derive, column), &shader(structs))
    };
    let with = subject("", derive);
    let (head, tail) = with.code.rsplit_once("flags: u32").unwrap();
    with.write_code(&format!("{head}flags: bool{tail}"), 0, 0);
    with.time(false);
    [with, subject("-without", "")]
}

pub fn edit() {
    let tools = [
        ("ours", scratch::library(&[]) + "glam = \"0.34\"\n", OURS),
        (
            "csl",
            "const_shader_layout = { version = \"0.5\", features = [\"glam_034\"] }\nglam = \"0.34\"\n".into(),
            "#[derive(const_shader_layout::ShaderLayout)]",
        ),
        (
            "encase",
            "encase = \"0.13\"\nglam = { version = \"0.34\", features = [\"encase-013\"] }\n".into(),
            "#[derive(encase::ShaderType)]",
        ),
    ];
    println!("\nMilliseconds added to `cargo check` after an edit\n");
    println!(
        "| edit | structs | fields | wgsl-layout | const_shader_layout | encase | ratio to const_shader_layout | ratio to encase |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    let constant: (&str, Edit, usize) = ("a constant", Subject::edit_constant, ROUNDS);
    let line: (&str, Edit, usize) = ("a line above", Subject::add_line, 5);
    for (label, edit, rounds) in [constant, line] {
        for (structs, fields, column) in
            [(20, "arrays", ARRAYS), (20, "glam", GLAM), (200, "arrays", ARRAYS), (200, "glam", GLAM)]
        {
            let subjects: Vec<_> = tools
                .iter()
                .flat_map(|(name, manifest, derive)| with_and_without(name, manifest, derive, structs, column))
                .collect();
            let times = medians(&subjects.iter().map(|subject| (subject, true)).collect::<Vec<_>>(), edit, rounds);
            let [ours, csl, encase] = [0, 2, 4].map(|with| times[with] - times[with + 1]);
            println!(
                "| {label} | {structs} | {fields} | {ours:.0} | {csl:.0} | {encase:.0} | {:.2} | {:.3} |",
                ours / csl,
                ours / encase
            );
        }
    }
}

const GENERATOR: &str = r#"fn main() {
    println!("cargo::rerun-if-changed=shader.wgsl");
    let options = wgsl_to_wgpu::WriteOptions { derive_bytemuck_host_shareable: true, ..Default::default() };
    let source = std::fs::read_to_string("shader.wgsl").unwrap();
    let code = wgsl_to_wgpu::create_shader_modules(&source, options, wgsl_to_wgpu::demangle_identity).unwrap();
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/shader.rs", code).unwrap();
}"#;

pub fn shader_edit() {
    let manifest = "bytemuck = { version = \"1\", features = [\"derive\"] }
wgpu = { version = \"30\", default-features = false, features = [\"std\", \"wgsl\"] }
[build-dependencies]
wgsl_to_wgpu = \"0.19\"\n";
    println!("\nMilliseconds of `cargo check` after a shader edit\n");
    println!("| edit | structs | wgsl-layout | wgsl_to_wgpu | ratio | no check at all | its ratio |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let edits: [(&str, Edit); 2] =
        [("a function", Subject::edit_shader_function), ("a line above", Subject::add_shader_line)];
    for (label, edit) in edits {
        for structs in [20, 200] {
            let [ours, mut bare] = with_and_without("ours", &scratch::library(&[]), OURS, structs, ARRAYS);
            let code = "include!(concat!(env!(\"OUT_DIR\"), \"/shader.rs\"));";
            let generated = Subject::new("generated", manifest, code.into(), &shader(structs));
            generated.scratch.write("build.rs", GENERATOR);
            bare.code += "pub const SHADER: &str = include_str!(\"../shader.wgsl\");";
            ours.edit_constant(0);
            bare.edit_constant(0);
            let times = medians(&[(&ours, true), (&generated, true), (&bare, true)], edit, ROUNDS);
            let [ours, generated, bare] = [0, 1, 2].map(|index| times[index]);
            println!(
                "| {label} | {structs} | {ours:.0} | {generated:.0} | {:.2} | {bare:.0} | {:.2} |",
                ours / generated,
                bare / generated
            );
        }
    }
}

const BARE_MACRO: &str = "#[proc_macro_derive(Bare)]
pub fn bare(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let name = syn::parse::<syn::DeriveInput>(input).unwrap().ident;
    let types = naga::front::wgsl::parse_str(&format!(\"struct {name} {{ a: f32 }}\")).unwrap().types.len();
    quote::quote!(const _: usize = #types;).into()
}";

pub fn clean_build() {
    let ours = Subject::new("clean-ours", &scratch::library(&[]), rust_structs(1, OURS, ARRAYS), &shader(1));
    let bare = Subject::new(
        "clean-bare",
        "bare = { path = \"bare\" }\n",
        rust_structs(1, "#[derive(bare::Bare)]", ARRAYS),
        "",
    );
    bare.scratch.write("bare/src/lib.rs", BARE_MACRO);
    bare.scratch.write(
        "bare/Cargo.toml",
        "[package]\nname = \"bare\"\nedition = \"2024\"\n[lib]\nproc-macro = true\n[dependencies]
naga = { version = \"31\", default-features = false, features = [\"wgsl-in\"] }\nquote = \"1\"\nsyn = \"3\"\n",
    );
    let time = |scratch: &Scratch| {
        let target = scratch.root.join("target");
        let _ = std::fs::remove_dir_all(&target);
        scratch.run(&["fetch"]);
        let start = Instant::now();
        // Cargo builds a path dependency incrementally, which it never does for a published one.
        let output =
            scratch.command(&["build"]).env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        start.elapsed().as_secs_f64()
    };
    let (ours, bare): (Vec<_>, Vec<_>) = (0..5).map(|_| (time(&ours.scratch), time(&bare.scratch))).unzip();
    let (ours, bare) = (median(ours), median(bare));
    println!("\nSeconds of a clean `cargo build`\n");
    println!("| wgsl-layout | a macro on naga, syn and quote | ratio |\n| --- | --- | --- |");
    println!("| {ours:.1} | {bare:.1} | {:.2} |", ours / bare);
}
