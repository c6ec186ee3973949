//! Runs random structs on wgpu and on Dawn, and holds the library's verdicts against what they read.
//!
//! `npm --prefix tests/gpu run compare -- [COUNT]` installs Dawn and then runs this.

use std::{env, thread};

use wgsl_layout_examples::{Gpu, Result};
use wgsl_layout_gpu_tests::specimen::Specimen;

use dawn::Dawn;

mod dawn;
mod summary;

const DEFAULT_COUNT: u64 = 2000;

fn main() -> Result<()> {
    let count = match env::args().nth(1) {
        Some(text) => text.parse().map_err(|_| format!("`{text}` is not a number of structs"))?,
        None => DEFAULT_COUNT,
    };
    let gpu = Gpu::on(&Gpu::adapter()?, wgpu::Features::SHADER_F16)?;
    let mut dawn = Dawn::start()?;
    println!("wgpu: {}\nDawn: {}", gpu.describe(), dawn.adapter);

    let with_f16 = dawn.has_f16 && gpu.device.features().contains(wgpu::Features::SHADER_F16);
    let specimens: Vec<_> = (0..count).map(|seed| Specimen::new(seed, with_f16)).collect();
    let (on_wgpu, on_dawn) = thread::scope(|scope| {
        let on_wgpu = scope.spawn(|| specimens.iter().map(|each| each.read_on_wgpu(&gpu)).collect());
        let on_dawn: Result<Vec<_>> = specimens.iter().map(|each| dawn.read(each)).collect();
        (on_wgpu.join().unwrap(), on_dawn)
    });
    let (on_wgpu, on_dawn): (Vec<_>, _) = (on_wgpu, on_dawn?);

    let results: Vec<_> = specimens.iter().zip(on_wgpu.iter().zip(&on_dawn)).collect();
    let (mut contradicted, mut needless) = (0, 0);
    for (specimen, (wgpu, dawn)) in &results {
        if let Some(contradiction) = specimen.contradiction(wgpu, dawn) {
            println!("\n{contradiction}");
            contradicted += 1;
        } else if specimen.is_refused_needlessly(wgpu, dawn) {
            print!("\nrefused, though both read it right: {specimen}");
            needless += 1;
        }
    }
    summary::print_contents(&specimens);
    summary::print_outcomes(&results);
    println!("\ncontradicted verdicts: {contradicted}\nneedless other refusals: {needless}");
    match contradicted {
        0 => Ok(()),
        _ => Err("a device contradicts a verdict: see the structs above".into()),
    }
}
