//! Random shaders and layouts, right and mutated: a check must pass exactly those of which wgpu makes
//! a pipeline. `SHADERS=2000` runs more of them, and `SEED` other ones.

mod device;
mod mutation;
mod program;
mod resource;
mod shader;

use std::collections::BTreeMap;

use device::Device;
use shader::{DEFS, Shader};
use wgpu::BindGroupLayoutEntry as Entry;
use wgsl_layout::{ErrorKind, bind_group};
use wgsl_layout_examples::testing;
use wgsl_layout_tests::rng::Rng;

const MUTANTS: usize = 4;

struct Trial {
    seed: u64,
    shader: Shader,
    /// The right one is first.
    layouts: Vec<Layout>,
}

struct Layout {
    tables: Vec<Vec<Entry>>,
    /// Why wgpu makes no pipeline with it.
    refusal: Option<String>,
}

#[test]
fn verdicts_are_those_of_wgpu() {
    if testing::gpu().is_none() {
        return;
    }
    let number = |name: &str, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (device, first, count) = (&mut Device::new(), number("SEED", 0), number("SHADERS", 60));
    let trials: Vec<_> = (first..first + count).filter_map(|seed| Trial::on(device, seed)).collect();

    let mut verdicts = BTreeMap::<_, usize>::new();
    for Layout { refusal, .. } in trials.iter().flat_map(|trial| &trial.layouts) {
        *verdicts.entry(refusal.as_deref().map_or("created".into(), gist)).or_default() += 1;
    }
    println!("{}, with {:?}", device.gpu.describe(), device.gpu.device.features());
    println!("the driver took {} of {count} shaders: {verdicts:#?}", trials.len());
    assert!(trials.len() as u64 > count / 2, "the driver fails too often to show anything");

    trials.iter().for_each(Trial::assert_run_time_agrees);
    program::assert_macros_agree(&trials);
}

impl Trial {
    fn on(device: &mut Device, seed: u64) -> Option<Self> {
        let rng = &mut Rng(seed);
        let shader = Shader::random(rng, &device.abilities);
        let right: Vec<Vec<_>> = shader.tables().iter().map(|table| table.iter().map(|row| row.1).collect()).collect();
        let mutants: Vec<_> = (0..MUTANTS).map(|_| mutation::mutated(&right, rng, &device.abilities)).collect();
        let layouts = [right].into_iter().chain(mutants).map(|tables| {
            let verdict = device.verdict(&shader.text.plain, shader.entry_points, &tables)?;
            Some(Layout { tables, refusal: verdict.err().map(|error| error.to_string()) })
        });
        let layouts: Vec<_> = layouts.collect::<Option<_>>()?;
        assert_eq!(layouts[0].refusal, None, "seed {seed}\n{}", shader.text.plain);
        Some(Self { seed, shader, layouts })
    }

    fn assert_run_time_agrees(&self) {
        let Self { seed, shader: Shader { text, entry_points, .. }, layouts } = self;
        let shader = wgsl_layout::Shader::new(&text.written).defs(&DEFS);
        for Layout { tables, refusal } in layouts {
            let groups = (0..).zip(tables).map(|(number, table)| bind_group!(number, table).entry_points(entry_points));
            let checked = shader.check_groups(&groups.collect::<Vec<_>>());
            assert_eq!(
                checked.as_ref().err().map(wgsl_layout::Error::kind),
                refusal.as_ref().map(|_| ErrorKind::Mismatch),
                "seed {seed}\n{}\n{tables:?}\nwe: {checked:?}\nwgpu: {refusal:?}",
                text.written
            );
        }
    }
}

/// The first words of the innermost cause.
fn gist(error: &str) -> String {
    let words = error.trim_end().lines().last().unwrap_or("").split_whitespace();
    words.filter(|word| word.chars().all(char::is_alphabetic)).take(3).collect::<Vec<_>>().join(" ")
}
