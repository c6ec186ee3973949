//! An edit to the shader beside wgsl_to_wgpu, and a clean build beside a bare macro.

use std::time::Instant;

use wgsl_layout_tests::scratch::{self, Scratch};

use wgsl_layout_tests::workload::{ARRAYS, OURS, median, rust_structs, shader};

use crate::timing::{Edit, Subject, medians, with_and_without};

const ROUNDS: usize = 15;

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
