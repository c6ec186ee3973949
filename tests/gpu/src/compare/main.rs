//! Runs random structs on wgpu, on its GL back end and on Dawn, and holds the library's verdicts
//! against what they read. So it does with each spelling that a refusal offers.
//!
//! `npm --prefix tests/gpu run compare -- [COUNT]` installs Dawn and then runs this.

use std::{env, thread};

use wgsl_layout_examples::{Gpu, Result};
use wgsl_layout_gpu_tests::gl;
use wgsl_layout_gpu_tests::specimen::{Readings, Specimen, Verdict};

use dawn::Dawn;

mod dawn;
mod summary;

const DEFAULT_COUNT: u64 = 3000;

fn main() -> Result<()> {
    let count = match env::args().nth(1) {
        Some(text) => text.parse().map_err(|_| format!("`{text}` is not a number of structs"))?,
        None => DEFAULT_COUNT,
    };
    let (native, gl) = (Gpu::on(&Gpu::adapter()?, wgpu::Features::SHADER_F16)?, gl::open()?);
    let mut dawn = Dawn::start()?;
    println!("wgpu: {}\nGL: {}\nDawn: {}", native.describe(), gl.describe(), dawn.adapter);

    let with_f16 = dawn.has_f16 && native.device.features().contains(wgpu::Features::SHADER_F16);
    let drawn: Vec<_> = (0..count).map(|seed| Specimen::buffer(seed, with_f16)).collect();
    let respelt: Vec<_> = drawn.iter().filter_map(Specimen::respelt).collect();
    let mut faults = 0;
    for specimen in respelt.iter().filter(|specimen| specimen.verdict != Verdict::Accepted) {
        println!("\nan offered spelling is refused: {specimen}");
        faults += 1;
    }
    summary::print_contents(&drawn);
    for (title, specimens) in [("as drawn", drawn), ("in the offered spelling", respelt)] {
        let readings = read(&specimens, &native, &gl, &mut dawn)?;
        for contradiction in specimens.iter().zip(&readings).filter_map(|(each, read)| each.contradiction(read)) {
            println!("\n{contradiction}");
            faults += 1;
        }
        summary::print_outcomes(title, &specimens, &readings);
    }
    println!("\ncontradicted verdicts: {faults}");
    match faults {
        0 => Ok(()),
        _ => Err("a device contradicts a verdict: see the structs above".into()),
    }
}

fn read(specimens: &[Specimen], native: &Gpu, gl: &Gpu, dawn: &mut Dawn) -> Result<Vec<Readings>> {
    let read_one = |specimen: &Specimen| {
        thread::scope(|scope| {
            let browser = scope.spawn(|| dawn.read(specimen).map_err(|error| error.to_string()));
            let (native, gl) = (specimen.read_on_wgpu(native), specimen.read_on_wgpu(gl));
            Ok(Readings { native, gl, browser: browser.join().unwrap()? })
        })
    };
    specimens.iter().map(read_one).collect()
}
