// Edit this file while the `hot_reload` example runs.
//
// Replace `sin` with `cos`, and the plot changes. Swap the members of `Wave`, or drop a semicolon,
// and the program says what is wrong and keeps the pipeline that it has.

struct Wave {
    amplitude: f32,
    frequency: f32,
}

@group(0) @binding(0) var<uniform> wave: Wave;
@group(0) @binding(1) var<storage, read_write> samples: array<f32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
    samples[id.x] = wave.amplitude * sin(wave.frequency * f32(id.x));
}
