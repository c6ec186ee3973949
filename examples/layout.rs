//! Checks a struct against its shader, turns it into bytes and prints where they lie. Needs no GPU.
//!
//! To see the build fail, make `mat` a `[[f32; 3]; 3]`, or add a member in `shaders/config.wgsl`.

use wgsl_layout::WgslLayout;
use zerocopy::{Immutable, IntoBytes};

#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/config.wgsl")]
#[repr(C)]
struct Config {
    /// WGSL pads each column of a `mat3x3f` to 16 bytes.
    mat: [[f32; 4]; 3],
    image_size: [u32; 2],
    z: f32,
    /// WGSL rounds the size up to the struct's alignment, and zerocopy wants that spelt out.
    _pad: u32,
}

fn main() {
    let config = Config {
        mat: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]],
        image_size: [1920, 1080],
        z: 0.5,
        _pad: 0,
    };
    println!("{}\n", Config::LAYOUT);

    // These go to `Queue::write_buffer` as they are.
    let bytes = config.as_bytes();
    for (row, chunk) in bytes.chunks(16).enumerate() {
        let hex: Vec<_> = chunk.iter().map(|byte| format!("{byte:02x}")).collect();
        println!("{:>2}: {}", row * 16, hex.join(" "));
    }
}
