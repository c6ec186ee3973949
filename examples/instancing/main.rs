//! Draws instanced cubes and writes a PNG, to the path given or else to the temporary folder.
//!
//! `interface.rs` holds all that wgsl-layout checks: uniforms, the bind group and vertex buffers.

use std::path::PathBuf;
use std::{env, fs};

use wgsl_layout_examples::{Gpu, Result};

use render::{SIZE, render};
use scene::Scene;

mod interface;
mod render;
mod scene;
#[cfg(test)]
mod tests;

const ASPECT_RATIO: f32 = SIZE[0] as f32 / SIZE[1] as f32;

fn main() -> Result<()> {
    let default = || env::temp_dir().join("wgsl-layout-instancing.png");
    let path = env::args_os().nth(1).map_or_else(default, PathBuf::from);
    let scene = Scene::ripple(ASPECT_RATIO);
    fs::write(&path, to_png(&render(&Gpu::new()?, &scene)?)?)?;
    println!("Drew {} cubes to {}", scene.instances.len(), path.display());
    Ok(())
}

fn to_png(pixels: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIZE[0], SIZE[1]);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}
