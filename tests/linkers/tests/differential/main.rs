//! For each random tree that a real linker takes, a Rust mirror is made of the linked type. The
//! check must accept that mirror or refuse the shader, and may refuse no ordinary one.
//!
//! `WGSL_LAYOUT_TREES=2000 cargo test -p wgsl-layout-linker-tests -- --nocapture` runs more, and prints the counts.

mod real;
mod tree;

use std::path::Path;
use std::{env, fs};

use naga::{ArraySize, Handle, ScalarKind, TypeInner};
use naga_oil::compose::Composer;
use wgsl_layout::{Check, ErrorKind, Scalar, Shader, Target};
use wgsl_layout_tests::mirror::{Field, Mirror, Struct, Type};
use wgsl_layout_tests::rng::Rng;

use crate::tree::{DEPENDENCY, Linker, Tree, VARIABLE};

#[derive(Debug, Default)]
struct Tally {
    ordinary_equal: usize,
    odd_equal: usize,
    odd_refused: usize,
    /// By the real linker.
    not_linked: usize,
}

#[test]
fn wesl_agrees() {
    compare(Linker::Wesl);
}

#[test]
fn naga_oil_agrees() {
    compare(Linker::NagaOil);
}

fn compare(linker: Linker) {
    let wanted = env::var("WGSL_LAYOUT_TREES").map_or(100, |count| count.parse().unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("trees-{linker:?}"));
    let (mut tally, mut composer, mut seed) = (Tally::default(), Composer::default(), 0);
    while seed - tally.not_linked < wanted {
        let tree = Tree::random(linker, &mut Rng(seed as u64));
        write(&tree, &folder);
        match real::link(&tree, &folder, &mut composer) {
            Ok(linked) => {
                let mirror = mirror(&linked);
                let [from_files, from_texts] =
                    shaders(&tree, &folder).map(|shader| shader.check_layout(mirror.layout(), &Check::var(VARIABLE)));
                let context = || format!("seed {seed}, in {}, with {:?}", folder.display(), tree.defs);
                assert_eq!(from_files.is_ok(), from_texts.is_ok(), "{}: {from_files:?} {from_texts:?}", context());
                match from_files {
                    Ok(()) if tree.is_ordinary => tally.ordinary_equal += 1,
                    Ok(()) => tally.odd_equal += 1,
                    Err(error) if tree.is_ordinary || error.kind() == ErrorKind::Mismatch => {
                        panic!("{}: {error}", context())
                    }
                    Err(_) => tally.odd_refused += 1,
                }
            }
            Err(error) => {
                tally.not_linked += 1;
                assert!(tally.not_linked < wanted, "{linker:?} takes too few trees: {error}");
            }
        }
        seed += 1;
    }
    println!("{linker:?}: {tally:?}");
    assert!(tally.ordinary_equal > wanted / 2 && tally.odd_refused > 0, "{tally:?}");
}

fn write(tree: &Tree, folder: &Path) {
    let _ = fs::remove_dir_all(folder);
    for module in &tree.modules {
        let path = folder.join(&module.file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &module.text).unwrap();
    }
}

/// The tree as files, and as texts.
fn shaders<'t>(tree: &'t Tree, folder: &Path) -> [Shader<'t>; 2] {
    let (top, modules) = tree.modules.split_last().unwrap();
    let files = Shader::from_file(folder.join(&top.file))
        .root(folder.join("game"))
        .package(DEPENDENCY, folder.join(DEPENDENCY));
    let texts = Shader::named(&top.file, &top.text).root("game").package(DEPENDENCY, DEPENDENCY);
    let texts = modules.iter().fold(texts, |shader, module| shader.module(&module.file, &module.text));
    let defs: Vec<_> = tree.defs.iter().map(|(name, value)| (*name, value.as_str())).collect();
    [files, texts].map(|shader| shader.defs(&defs).target(Target::WebGpu))
}

/// The variable's type with the linked module's offsets, and all padding spelt out.
fn mirror(linked: &naga::Module) -> Mirror {
    let is_subject = |variable: &&naga::GlobalVariable| variable.name.as_deref() == Some(VARIABLE);
    let variable = linked.global_variables.iter().map(|(_, variable)| variable).find(is_subject).unwrap();
    let mut mirror = Mirror { structs: Vec::new() };
    mirror_type(linked, variable.ty, false, &mut mirror);
    mirror
}

fn mirror_type(linked: &naga::Module, ty: Handle<naga::Type>, in_array: bool, mirror: &mut Mirror) -> Type {
    let scalar = |scalar: naga::Scalar| match scalar.kind {
        ScalarKind::Float => Type::Scalar(Scalar::F32),
        ScalarKind::Uint => Type::Scalar(Scalar::U32),
        _ => Type::Scalar(Scalar::I32),
    };
    match &linked.types[ty].inner {
        TypeInner::Scalar(it) => scalar(*it),
        TypeInner::Vector { size, scalar: it } => Type::Array(
            scalar(*it).into(),
            if in_array { (*size as usize).next_power_of_two() } else { *size as usize },
        ),
        TypeInner::Array { base, size: ArraySize::Constant(len), .. } => {
            Type::Array(mirror_type(linked, *base, true, mirror).into(), len.get() as usize)
        }
        TypeInner::Struct { members, span } => {
            let mut fields = Vec::new();
            let ends = members.iter().skip(1).map(|next| next.offset).chain([*span]);
            for (member, end) in members.iter().zip(ends) {
                let gap = end - member.offset - linked.types[member.ty].inner.size(linked.to_ctx());
                fields.push(Field {
                    name: member.name.clone().unwrap(),
                    ty: mirror_type(linked, member.ty, false, mirror),
                });
                fields.extend((gap > 0).then(|| Field::padding(format!("_pad{end}"), gap as usize)));
            }
            mirror.structs.push(Struct { name: format!("S{}", mirror.structs.len()), fields });
            Type::Struct(mirror.structs.len() - 1)
        }
        other => panic!("no tree has {other:?}"),
    }
}
