//! The derive's verdict on random structs, against what real encase writes and a device reads.
//!
//! `WGSL_LAYOUT_ENCASED=200` tries that many structs, each with its mutants.

mod model;
mod source;

use wgsl_layout::Space;
use wgsl_layout_examples::testing;
use wgsl_layout_gpu_tests::dispatch::Dispatch;
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::scratch::{self, Scratch};

use model::Model;

const STRUCTS: usize = 10;
const MUTANTS: usize = 3;
/// A buffer that encase makes too short is filled up with zeros, since wgpu would not bind it.
const BUFFER_SIZE: usize = 1 << 16;

const MANIFEST: &str = r#"
encase = "0.13"
glam = { version = "0.34", features = ["encase-013"] }
[features]
checked = []
"#;

const MAIN: &str = "
fn written<T: encase::ShaderType + encase::internal::WriteInto>(value: &T) -> Vec<u8> {
    let mut buffer = encase::StorageBuffer::new(Vec::new());
    buffer.write(value).unwrap();
    buffer.into_inner()
}";

#[test]
fn what_is_accepted_is_read_right() {
    let Some(gpu) = testing::gpu() else { return };
    let count = std::env::var("WGSL_LAYOUT_ENCASED").map_or(STRUCTS, |count| count.parse().unwrap());
    let (rng, scratch) = (&mut Rng(16), Scratch::new("encase-readback", &(scratch::library(&[]) + MANIFEST)));

    let (mut specimens, mut modules, mut prints) = (Vec::new(), String::new(), String::new());
    for index in 0..count {
        let (model, path) = (Model::random(rng), format!("{index}.wgsl"));
        let (shader, numbers) = source::shader(&model);
        scratch.write(&path, &shader);
        for mutant in 0..=MUTANTS {
            let (module, is_mutant) = (format!("m{index}_{mutant}"), mutant > 0);
            let rust = source::rust(&if is_mutant { model.mutated(rng) } else { model.clone() }, &path);
            scratch.write(&format!("src/{module}.rs"), &rust);
            modules += &format!("mod {module};\n");
            prints += &format!("println!(\"{{:?}}\", {module}::bytes());\n");
            specimens.push((format!("src/{module}.rs"), is_mutant, rust, shader.clone(), numbers.clone()));
        }
    }
    scratch.write("src/main.rs", format!("#![allow(dead_code)]\n{modules}{MAIN}\nfn main() {{\n{prints}}}"));
    let printed = scratch.run(&["run"]);
    let manifest = std::fs::read_to_string(scratch.root.join("Cargo.toml")).unwrap();
    scratch.write("Cargo.toml", manifest + "default = [\"checked\"]");
    let errors = scratch.check();

    assert_eq!(printed.lines().count(), specimens.len());
    let (mut wrong, mut harmless, mut refused_anyway) = (0, 0, 0);
    for ((file, is_mutant, rust, source, numbers), bytes) in specimens.iter().zip(printed.lines()) {
        let mut data: Vec<u8> = serde_json::from_str(bytes).unwrap();
        data.resize(data.len().max(BUFFER_SIZE), 0);
        let dispatch = Dispatch { source, space: Space::Storage, data: &data, copy_binding: None };
        let is_read_right = dispatch.read(gpu, numbers.len()).unwrap() == *numbers;
        let errors: Vec<_> = errors.iter().filter(|error| error.file == *file).collect();
        match (is_mutant, is_read_right, errors.len()) {
            (false, true, 0) => {}
            (true, false, 1) => wrong += 1,
            (true, true, 0) => harmless += 1,
            // Such as a field that is wider than its member, over bytes that nothing reads.
            (true, true, 1) => refused_anyway += 1,
            _ => panic!("read right: {is_read_right}\n{rust}\n{source}\n{errors:#?}"),
        }
    }
    println!(
        "{count} structs were accepted and read right. Of their mutants, {wrong} were read wrongly and refused, \
         {harmless} read right and accepted, and {refused_anyway} read right and refused."
    );
    assert!(wrong > count);
}
