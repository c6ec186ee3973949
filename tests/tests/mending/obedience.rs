//! A user who pastes whatever a message offers first.

use std::collections::BTreeMap;

use wgsl_layout_tests::mirror::{Mirror, Mutation};
use wgsl_layout_tests::model::{Features, Model};
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::scratch::{self, Scratch};

use crate::habits::{self, Habit};
use crate::program::{Field, Program, Struct, Type};
use crate::{oracle, seeds};

struct Case {
    model: Model,
    wgsl: String,
    program: Program,
    habits: Vec<Habit>,
}

/// Structs with some mistakes, and then with habits that leave the bytes as they were.
fn random(seed: u64, mistakes: usize) -> Case {
    let rng = &mut Rng(seed);
    let model = Model::random(rng, Features::PORTABLE);
    let mut mirror = Mirror::of(&model, rng);
    for _ in 0..mistakes {
        let has_data = mirror.structs.iter().all(|it| it.fields.iter().any(|field| !field.is_padding()));
        let has_extra = mirror.structs.iter().flat_map(|it| &it.fields).any(|field| field.name == "_pad_extra");
        let mutation = Some(rng.pick(&Mutation::ALL)).filter(|it| has_data && !(has_extra && *it == Mutation::Shifted));
        mirror = mutation.and_then(|it| mirror.mutate(it, rng)).map_or(mirror, |mutant| mutant.mirror);
    }
    let (mut program, mut adopted) = (habits::program_of(&mirror), Vec::new());
    for _ in 0..rng.between(1, 8) {
        let habit = rng.pick(&Habit::ALL);
        let Some(changed) = habits::adopt(&program, mirror.structs.len(), habit, rng) else { continue };
        if mistakes > 0 || oracle::objection(&model, &with_own_size(&changed)).is_none() {
            program = changed;
            adopted.push(habit);
        }
    }
    Case { wgsl: habits::with_words(&model.wgsl()), model, program, habits: adopted }
}

fn with_own_size(program: &Program) -> Program {
    let is_oversize = program
        .get("Root")
        .fields
        .last()
        .is_some_and(|it| it.name.contains("_pad_end") || it.name.starts_with("spare"));
    let size = oracle::measure(program, &Type::Struct("Root".into())).0;
    Program { size: (is_oversize && size.is_multiple_of(256)).then_some(size), ..program.clone() }
}

/// Obeys until the check passes, and returns the messages.
fn obey(seed: u64, program: &mut Program, wgsl: &str) -> Vec<String> {
    let (start, mut messages) = (program.to_string(), Vec::new());
    while let Err(error) = program.check(wgsl) {
        let before = program.clone();
        messages.push(error.to_string());
        let is_pasted = messages.len() <= 2 && program.paste(&error.to_string());
        let is_new = program.size != before.size || program.structs.iter().any(|it| !before.structs.contains(it));
        assert!(is_pasted && is_new, "seed {seed}\n{wgsl}{start}\n{}", messages.join("\n\n=====\n"));
    }
    messages
}

#[test]
fn right_structs_get_all_their_attributes_from_one_message_and_keep_their_fields() {
    let mut needed = BTreeMap::<Habit, usize>::new();
    for seed in seeds(1200) {
        let Case { model, wgsl, mut program, habits } = random(seed, 0);
        let before = habits::offsets(&program);
        let messages = obey(seed, &mut program, &wgsl);
        let story = || format!("seed {seed}, {habits:?}\n{wgsl}{program}\n{}", messages.join("\n"));
        assert_eq!(oracle::objection(&model, &program), None, "{}", story());
        assert!(messages.iter().all(|it| it.contains("\n\nthese attributes make it agree:")), "{}", story());
        assert!(messages.len() <= 1 && habits::offsets(&program) == before, "{}", story());
        habits.iter().for_each(|habit| *needed.entry(*habit).or_default() += messages.len());
    }
    assert!(needed.len() == Habit::ALL.len() && needed.values().all(|count| *count > 15), "{needed:?}");
}

#[test]
fn wrong_structs_end_in_right_bytes_within_two_rounds() {
    let mut rounds = [0; 3];
    for seed in seeds(1200) {
        let Case { model, wgsl, mut program, habits } = random(seed, 1 + seed as usize % 3);
        let start = program.to_string();
        let messages = obey(seed, &mut program, &wgsl);
        let story = || format!("seed {seed}, {habits:?}\n{wgsl}{start}\n{}\n{program}", messages.join("\n"));
        assert_eq!(oracle::objection(&model, &program), None, "{}", story());
        // A field whose name tells what it is never stands for another member, even if that fits.
        for field in program.structs.iter().flat_map(|it| &it.fields) {
            if let Some(meant) = field.name.strip_prefix("my_").and_then(|it| it.strip_suffix('s')) {
                let meant = format!("\"{meant}\"");
                assert!(field.attributes.iter().all(|it| !it.contains('"') || it.contains(&meant)), "{}", story());
            }
        }
        rounds[messages.len()] += 1;
    }
    println!("rounds: {rounds:?}");
    assert!(rounds[1] > 10 * (rounds[0] + rounds[2]) / 3, "{rounds:?}");
}

/// Structs that are wrong in many ways at once, with every kind of attribute.
#[test]
fn whatever_the_struct_its_offer_agrees() {
    const NAMES: [&str; 9] = ["a", "b", "viewProj", "_c", "_pad0", "padding", "x", "y", "last"];
    const WGSL: [&str; 9] = ["f32", "f32", "u32", "vec2f", "vec3f", "vec4f", "mat3x3f", "Point", "array<Point, 2>"];
    let rust = "f32|f32|u32|u8|[f32; 2]|[f32; 3]|[f32; 4]|glam::Vec4|glam::Mat3|[f32; 12]|Point|[Point; 2]";
    let attributes = r#"skip|padded|bitcast|flatten|name = "a"|name = "b"|name = ["a", "b"]"#;
    let (rust, attributes): (Vec<_>, Vec<_>) = (rust.split('|').collect(), attributes.split('|').collect());
    let (mut mended, seeds) = (0, seeds(2500));
    for seed in seeds.clone() {
        let rng = &mut Rng(seed);
        let mut members = String::new();
        for name in &NAMES[..8] {
            members.extend(rng.one_in(2).then(|| format!("{name}: {}, ", rng.pick(&WGSL))));
        }
        let last = rng.pick(&["f32", "f32", "array<vec3f>"]);
        let wgsl = format!("struct Point {{ x: f32, y: f32 }} struct Root {{ {members}last: {last} }}");

        let (is_tuple, mut fields) = (rng.one_in(4), Vec::new());
        for name in NAMES {
            let name = if is_tuple { fields.len().to_string() } else { name.into() };
            let mut field = Field::new(name, Type::parse(rng.pick(&rust)));
            field.attributes.extend(rng.one_in(4).then(|| rng.pick(&attributes).into()));
            fields.extend((!rng.one_in(3)).then_some(field));
        }
        let lanes = ["x", "y"].map(|name| Field::new(name, Type::parse("f32"))).into();
        let point = Struct { name: "Point".into(), is_tuple: false, fields: lanes };
        let mut program =
            Program { structs: vec![point, Struct { name: "Root".into(), is_tuple, fields }], size: None };

        let (start, Err(error)) = (program.to_string(), program.check(&wgsl)) else { continue };
        if program.paste(&error.to_string()) {
            program.check(&wgsl).unwrap_or_else(|again| panic!("seed {seed}\n{wgsl}\n{start}{error}\n\n{again}"));
            mended += 1;
        }
    }
    assert!(mended > seeds.count() / 4, "{mended}");
}

/// rustc's message is the native one, and what it offers builds beside bytemuck's and zerocopy's derives.
#[test]
fn a_sample_through_rustc() {
    let dependencies = "half = { version = \"2\", features = [\"bytemuck\"] }\n\
        glam = { version = \"0.34\", features = [\"bytemuck\", \"zerocopy-08\"] }\n\
        zerocopy = { version = \"0.8\", features = [\"derive\"] }\n\
        bytemuck = { version = \"1\", features = [\"derive\", \"min_const_generics\"] }\n";
    let scratch = Scratch::new("obedience", &(scratch::library(&[]) + dependencies));
    let mut cases: Vec<_> = (0..60).map(|seed| random(seed, seed as usize % 3)).collect();
    let modules: String = (0..cases.len()).map(|seed| format!("mod case{seed};\n")).collect();
    scratch.write("src/lib.rs", format!("#![allow(dead_code)]\n{modules}"));
    let write = |seed: usize, Case { program, wgsl, .. }: &Case, derives: &str| {
        let size = program.size.map(|size| format!(", size = {size}")).unwrap_or_default();
        let declare = |it: &Struct| {
            let check = if it.name == "Root" { format!("source = {wgsl:?}{size}") } else { "describe_only".into() };
            format!("#[derive(wgsl_layout::WgslLayout{derives})] #[wgsl({check})] #[repr(C)]\n{it}")
        };
        scratch.write(&format!("src/case{seed}.rs"), program.structs.iter().map(declare).collect::<String>());
    };

    cases.iter().enumerate().for_each(|(seed, case)| write(seed, case, ""));
    let (errors, mut dense) = (scratch.check(), 0);
    assert!(errors.len() > cases.len() / 2);
    for (seed, case) in cases.iter_mut().enumerate() {
        let own = errors.iter().filter(|it| it.file == format!("src/case{seed}.rs")).map(|it| &it.message);
        let messages = obey(seed as u64, &mut case.program, &case.wgsl);
        assert_eq!(Vec::from_iter(own), Vec::from_iter(messages.first()), "seed {seed}");
        // A struct that had gaps, and needed no change, still has them.
        let is_dense = case.program.structs.iter().all(|it| {
            let sizes = it.fields.iter().map(|field| oracle::measure(&case.program, &field.ty).0);
            sizes.sum::<usize>() == oracle::measure(&case.program, &Type::Struct(it.name.clone())).0
        });
        let derives = ", Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, zerocopy::IntoBytes";
        write(seed, case, if is_dense { derives } else { "" });
        dense += usize::from(is_dense);
    }
    assert!(dense > cases.len() * 3 / 4, "{dense}");
    scratch.assert_clean("check");
}
