use std::sync::mpsc;
use std::time::Duration;
use std::{fs, process, thread};

use wgsl_layout_examples::testing;

use super::*;

/// Not `wave.wgsl`, which users are asked to edit.
const SHADER: &str = "
struct Wave { amplitude: f32, frequency: f32 }
@group(0) @binding(0) var<uniform> wave: Wave;
@group(0) @binding(1) var<storage, read_write> samples: array<f32>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
    samples[id.x] = wave.amplitude;
}";

/// Only keeps a lost edit from hanging the test.
const GIVE_UP: Duration = Duration::from_secs(120);

#[test]
fn only_good_edits_swap_the_pipeline() -> Result<()> {
    let Some(gpu) = testing::gpu() else {
        return Ok(());
    };
    let folder = env::temp_dir().join(format!("wgsl-layout-hot-reload-{}", process::id()));
    let (path, draft) = (folder.join("wave.wgsl"), folder.join("draft"));
    fs::create_dir_all(&folder)?;
    fs::write(&path, SHADER)?;

    let (sender, frames) = mpsc::channel();
    let watched = path.clone();
    thread::spawn(move || run(gpu, &watched, |frame| sender.send(frame).unwrap()).unwrap());
    assert_eq!(frames.recv_timeout(GIVE_UP)?.samples, [WAVE.amplitude; SAMPLES]);

    // By renaming, so that the loop never sees half of an edit.
    let save = |source: &str| -> Result<Frame> {
        fs::write(&draft, source)?;
        fs::rename(&draft, &path)?;
        Ok(frames.recv_timeout(GIVE_UP)?)
    };
    let frame = save(&SHADER.replace("wave.amplitude", "wave.frequency"))?;
    assert_eq!((frame.refusal, frame.samples), (None, [WAVE.frequency; SAMPLES]));

    let swapped = "frequency: f32, amplitude: f32";
    for (source, words) in [
        (SHADER.replace("amplitude: f32, frequency: f32", swapped), "wave.wgsl:2"),
        (SHADER.replace("frequency: f32", "frequency: u32"), "`Wave::frequency`"),
        (SHADER.replace("array<f32>", "array<vec2f>"), "wave.wgsl:4"),
        (SHADER.replace("wave.amplitude;", "wave.amplitude +;"), "expected expression"),
        (SHADER.replace("@binding(1)", "@binding(2)"), "binding: 2"),
        (String::new(), "`wave`"),
    ] {
        let frame = save(&source)?;
        let message = frame.refusal.unwrap_or_else(|| panic!("accepted: {source}"));
        assert!(message.contains(words), "no {words:?} in: {message}");
        assert_eq!(frame.samples, [WAVE.frequency; SAMPLES], "after: {message}");
    }

    let frame = save(&SHADER.replace("wave.amplitude", "-wave.amplitude"))?;
    assert_eq!((frame.refusal, frame.samples), (None, [-WAVE.amplitude; SAMPLES]));
    Ok(fs::remove_dir_all(folder)?)
}

#[test]
fn the_example_shader_loads() -> Result<()> {
    let Some(gpu) = testing::gpu() else {
        return Ok(());
    };
    let sampler = Sampler::new(gpu, "wave.wgsl", include_str!("../shaders/wave.wgsl"))?;
    let bars = plot(&sampler.sample(&WAVE)?);
    assert!(bars.contains('▁') && bars.contains('█'), "{bars}");
    Ok(())
}
