//! Past a limit comes a clear refusal, and below it the stack and the evaluator hold out.

use std::fmt::Write;

use wgsl_layout_tests::hostile::{self, S};
use wgsl_layout_tests::scratch::{self, Scratch};

#[test]
fn hostile_shaders_are_refused_on_a_small_stack() {
    let run = || {
        for (name, source, refusal) in hostile::cases() {
            match (wgsl_layout::check::<S>(&source, "S"), refusal) {
                (Ok(()), None) => {}
                (Err(error), Some(words)) if error.to_string().contains(words) => {
                    assert!(error.to_string().len() < 8000, "{name}")
                }
                (outcome, _) => panic!("{name}: {outcome:?}"),
            }
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn hostile_shaders_give_one_error_each_in_a_build() {
    let (scratch, cases, mut code) = (Scratch::new("hostile", &scratch::library(&[])), hostile::cases(), String::new());
    for (index, (_, source, _)) in cases.iter().enumerate() {
        scratch.write(&format!("{index}.wgsl"), source);
        writeln!(code, "#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = \"{index}.wgsl\", struct = \"S\")] #[repr(C)] pub struct S{index} {{ a: [u32; 1] }}").unwrap();
    }
    scratch.write("src/lib.rs", code);
    let diagnostics = scratch.check();
    for (line, (name, _, refusal)) in (1..).zip(cases) {
        let own: Vec<_> = diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.line == line)
            .map(|diagnostic| &diagnostic.message)
            .collect();
        assert_eq!(own.len(), usize::from(refusal.is_some()), "{name}: {own:?}");
        assert!(refusal.is_none_or(|words| own[0].contains(words)), "{name}: {own:?}");
    }
}

#[test]
fn rustc_compares_deep_and_wide_structs() {
    let derive = "#[derive(wgsl_layout::WgslLayout)] #[repr(C)]";
    let described = format!("{derive} #[wgsl(describe_only)] pub struct");
    let checked = format!("{derive} #[wgsl(file = \"shader.wgsl\")] pub struct");
    let mut wgsl = "struct Deep0 { a: u32 } struct Tree0 { a: u32 }\n".to_owned();
    let mut code = format!("type Word = [u8; 4]; {described} Deep0 {{ a: f32 }} {described} Tree0 {{ a: u32 }}\n");
    let mut add = |name: String, lead: &str, members: String| {
        writeln!(wgsl, "struct {name} {{ {members} }}").unwrap();
        writeln!(code, "{lead} {name} {{ {} }}", members.replace("u32", "Word")).unwrap();
    };
    (1..40).for_each(|n| {
        add(format!("Deep{n}"), if n == 39 { &checked } else { &described }, format!("a: Deep{}", n - 1))
    });
    (1..25).for_each(|n| {
        add(format!("Tree{n}"), if n == 24 { &checked } else { &described }, format!("a: Tree{}, b: Tree{0}", n - 1))
    });
    add("Wide".into(), &checked, (0..2000).map(|n| format!("a_rather_long_member_name_{n}: u32,")).collect());

    let scratch = Scratch::new("deep-and-wide", &scratch::library(&[]));
    scratch.write("shader.wgsl", wgsl);
    scratch.write("src/lib.rs", code);
    let diagnostics = scratch.check();
    let [error] = &diagnostics[..] else { panic!("{diagnostics:#?}") };
    assert!(error.message.starts_with(&format!("`Deep39::a{}` holds `f32`", ".a".repeat(39))), "{}", error.rendered);
}
