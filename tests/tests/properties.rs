//! Random structs, laid out by an oracle that does not call naga: each right mirror is accepted,
//! each mistake is refused at its field, and each suggested struct builds.

use std::collections::BTreeMap;
use std::fmt::Write;

use wgsl_layout::{Check, Error, Shader};
use wgsl_layout_tests::mirror::{Mirror, Mutant, Mutation};
use wgsl_layout_tests::model::{Features, Model};
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::scratch::{self, Diagnostic, Scratch};

fn at_run_time(file: &str, model: &Model, mirror: &Mirror) -> Result<(), Error> {
    Shader::named(file, &model.wgsl()).check_layout(mirror.layout(), &Check::structure("Root"))
}

fn random(seed: u64) -> (Model, Mirror, Rng) {
    let mut rng = Rng(seed);
    let model = Model::random(&mut rng, Features::PORTABLE);
    let mirror = Mirror::of(&model, &mut rng);
    (model, mirror, rng)
}

#[test]
fn right_mirrors_are_accepted_and_mistakes_are_refused_at_their_member() {
    let mut refused = BTreeMap::<_, usize>::new();
    for seed in 0..1500 {
        let (model, mirror, mut rng) = random(seed);
        at_run_time("source", &model, &mirror).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for mutation in Mutation::ALL {
            let Some(Mutant { mirror, members, .. }) = mirror.mutate(mutation, &mut rng) else { continue };
            let error = at_run_time("source", &model, &mirror).expect_err(&format!("seed {seed}, {mutation:?}"));
            let is_about = |member: &String| {
                error.cause_line().contains(&format!("`{member}: "))
                    && (mutation == Mutation::Dropped || error.path().unwrap().ends_with(member))
            };
            assert!(members.iter().any(is_about), "seed {seed}, {mutation:?} of {members:?}: {error}");
            assert_eq!(
                error.to_string().contains("The order differs"),
                mutation == Mutation::Swapped,
                "seed {seed}: {error}"
            );
            *refused.entry(format!("{mutation:?}")).or_default() += 1;
        }
    }
    assert!(refused.len() == 5 && refused.values().all(|count| *count > 500), "{refused:?}");
}

/// A crate with a module for each case. `declarations` are those of a case's structs.
struct Cases {
    scratch: Scratch,
    root: String,
}

impl Cases {
    fn new(name: &str) -> Self {
        let dependencies = "half = { version = \"2\", features = [\"bytemuck\"] }\nzerocopy = { version = \"0.8\", features = [\"derive\"] }\nbytemuck = { version = \"1\", features = [\"derive\"] }\n";
        Self {
            scratch: Scratch::new(name, &(scratch::library(&[]) + dependencies)),
            root: "#![allow(dead_code)]\n".into(),
        }
    }

    /// With `check_all`, nested structs name the shader too.
    fn add(&mut self, seed: u64, model: &Model, declarations: &[String], derives: &str, check_all: bool) {
        let mut code = String::new();
        for declaration in declarations {
            let is_checked = check_all || declaration.contains("struct Root");
            let check = if is_checked { format!("file = \"{seed}.wgsl\"") } else { "describe_only".into() };
            write!(code, "#[derive(wgsl_layout::WgslLayout{derives})] #[wgsl({check})] #[repr(C)]\n{declaration}\n")
                .unwrap();
        }
        self.scratch.write(&format!("{seed}.wgsl"), model.wgsl());
        self.scratch.write(&format!("src/case{seed}.rs"), code);
        writeln!(self.root, "mod case{seed};").unwrap();
    }

    fn check(self) -> Vec<Diagnostic> {
        self.scratch.write("src/lib.rs", &self.root);
        self.scratch.check()
    }
}

fn declarations(mirror: &Mirror) -> Vec<String> {
    (0..mirror.structs.len()).map(|index| mirror.declaration(index)).collect()
}

#[test]
fn right_mirrors_build_and_rustc_agrees_on_their_offsets() {
    let mut cases = Cases::new("right-mirrors");
    for seed in 0..200 {
        let (model, mirror, _) = random(seed);
        cases.add(seed, &model, &declarations(&mirror), "", seed % 2 == 0);
        for (member, offset) in model.structs[model.root()].members.iter().zip(model.offsets(model.root())) {
            writeln!(
                cases.root,
                "const _: () = assert!(core::mem::offset_of!(case{seed}::Root, {}) == {offset});",
                member.name
            )
            .unwrap();
        }
    }
    let diagnostics = cases.check();
    assert!(diagnostics.is_empty(), "{}", diagnostics[0].rendered);
}

/// The declarations in a message's suggestion, by name.
fn suggested(message: &str) -> BTreeMap<String, String> {
    let (_, suggestion) =
        message.split_once("this layout agrees:\n").unwrap_or_else(|| panic!("no suggestion in: {message}"));
    let declarations = suggestion
        .split("\n\nOnly if")
        .next()
        .unwrap()
        .split("    pub struct ")
        .skip(1)
        .map(|rest| format!("pub struct {}}}", rest.split_once("\n    }").unwrap().0));
    declarations.map(|declaration| (declaration.split(' ').nth(2).unwrap().into(), declaration)).collect()
}

#[test]
fn each_mistake_gives_one_error_in_the_words_of_the_run_time_check_and_its_suggestion_builds() {
    let (mut broken, mut mutants) = (Cases::new("mistakes"), Vec::new());
    for seed in 0..360 {
        let (model, mirror, mut rng) = random(seed);
        let mutation = Mutation::ALL[seed as usize % 5];
        let Some(mutant) = mirror.mutate(mutation, &mut rng) else { continue };
        broken.add(seed, &model, &declarations(&mutant.mirror), "", seed % 2 == 0);
        mutants.push((seed, mutation, model, mutant));
    }
    let diagnostics = broken.check();
    assert!(mutants.len() >= 300);
    assert_eq!(diagnostics.len(), mutants.len());

    let mut mended = Cases::new("suggestions");
    for (seed, mutation, model, Mutant { mirror, within, members }) in mutants {
        let error = diagnostics.iter().find(|diagnostic| diagnostic.file == format!("src/case{seed}.rs")).unwrap();
        let is_in_root = within == model.root();
        if mutation != Mutation::Dropped && (is_in_root || seed % 2 == 0) {
            assert!(members.contains(&error.marked), "{}", error.rendered);
        }
        if is_in_root || seed % 2 == 1 {
            assert_eq!(error.message, at_run_time(&format!("{seed}.wgsl"), &model, &mirror).unwrap_err().to_string());
        }

        let mut all: BTreeMap<_, _> =
            mirror.structs.iter().map(|it| it.name.clone()).zip(declarations(&mirror)).collect();
        all.extend(suggested(&error.message));
        mended.add(seed, &model, &all.into_values().collect::<Vec<_>>(), ", zerocopy::IntoBytes", false);
    }
    let diagnostics = mended.check();
    assert!(diagnostics.is_empty(), "{}", diagnostics[0].rendered);
}

#[test]
fn a_struct_with_no_fields_is_given_a_body_that_is_pod() {
    let mut cases = Cases::new("whole-bodies");
    for seed in 0..100 {
        let (model, mut mirror, _) = random(seed);
        mirror.structs.last_mut().unwrap().fields.clear();
        let message = at_run_time("source", &model, &mirror).unwrap_err().to_string();
        let declarations: Vec<_> = suggested(&message).into_values().collect();
        cases.add(
            seed,
            &model,
            &declarations,
            ", Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, zerocopy::IntoBytes",
            false,
        );
    }
    let diagnostics = cases.check();
    assert!(diagnostics.is_empty(), "{}", diagnostics[0].rendered);
}

#[test]
fn the_message_for_a_struct_of_500_members_is_short() {
    let members = (0..500).map(|index| format!("m{index}: f32,\n")).collect::<String>();
    let scratch = Scratch::new("wide", &scratch::library(&[]));
    scratch.write("wide.wgsl", format!("struct Wide {{\n{members}}}"));
    let fields = members.replace("f32", "Meters").replace("m250: Meters", "m250: Count");
    scratch.write("src/lib.rs", format!("type Meters = f32; type Count = u32;\n#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = \"wide.wgsl\")] #[repr(C)]\npub struct Wide {{\n{fields}}}"));
    let [error] = &scratch.check()[..] else { panic!("expected one error") };
    assert_eq!(error.marked, "m250");
    assert!(
        error.message.contains("wide.wgsl:252") && error.message.contains("        m250: f32,\n"),
        "{}",
        error.message
    );
    assert!(error.message.lines().count() < 32, "{}", error.message);
}
