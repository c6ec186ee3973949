//! Plots what `shaders/wave.wgsl`, or the file given, computes, and again after each edit. An edit
//! that does not suit the Rust side is reported, and the last good pipeline stays.

use std::convert::Infallible;
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wgsl_layout_examples::{Gpu, Result};

use sampler::{SAMPLES, Sampler, Wave};
use watch::WatchedFile;

mod sampler;
#[cfg(test)]
mod tests;
mod watch;

const WAVE: Wave = Wave { amplitude: 0.9, frequency: 0.25 };

/// The outcome of loading one version of the shader.
struct Frame {
    /// Why that version was refused, in which case the samples are the old pipeline's.
    refusal: Option<String>,
    samples: [f32; SAMPLES],
}

fn main() -> ExitCode {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders/wave.wgsl");
    let path = env::args_os().nth(1).map_or_else(default, PathBuf::from);
    println!("Watching {}. Press Ctrl-C to stop.", path.display());
    let Err(error) = Gpu::new().and_then(|gpu| run(&gpu, &path, print));
    eprintln!("{error}");
    ExitCode::FAILURE
}

/// Shows a frame at the start and after each edit, until something other than an edit fails.
fn run(gpu: &Gpu, path: &Path, mut show: impl FnMut(Frame)) -> Result<Infallible> {
    let name = path.display().to_string();
    let mut file = WatchedFile::open(path)?;
    let mut sampler = Sampler::new(gpu, &name, file.text())?;
    let mut refusal = None;
    loop {
        show(Frame { refusal, samples: sampler.sample(&WAVE)? });
        file.wait_for_edit()?;
        refusal = sampler.reload(&name, file.text()).err().map(|error| error.to_string());
    }
}

fn print(frame: Frame) {
    match frame.refusal {
        Some(message) => println!("\n{}\n\nKept the old pipeline:", message.trim()),
        None => println!("\nLoaded:"),
    }
    println!("{}", plot(&frame.samples));
}

/// A bar for each sample, from -1 to 1.
fn plot(samples: &[f32]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bar = |sample: &f32| BARS[((sample + 1.0) * 4.0).clamp(0.0, 7.0) as usize];
    samples.iter().map(bar).collect()
}
