use std::io::Cursor;

use glam::Vec3;
use wgsl_layout_examples::testing;

use super::*;
use crate::interface::Instance;

/// The colour where the camera sees this point.
fn color_at(pixels: &[u8], scene: &Scene, point: Vec3) -> Vec3 {
    let clip = scene.camera.view_projection.project_point3(point);
    let x = ((1.0 + clip.x) / 2.0 * SIZE[0] as f32) as usize;
    let y = ((1.0 - clip.y) / 2.0 * SIZE[1] as f32) as usize;
    let pixel = &pixels[4 * (y * SIZE[0] as usize + x)..];
    Vec3::from_array([0, 1, 2].map(|channel| linear(pixel[channel])))
}

fn linear(srgb: u8) -> f32 {
    match f32::from(srgb) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    }
}

#[test]
fn each_instance_has_its_own_place_size_and_color() -> Result<()> {
    let Some(gpu) = testing::gpu() else {
        return Ok(());
    };
    let cubes = [(-7.0, 2.0, [255, 0, 0, 255]), (0.0, 6.0, [0, 255, 0, 255]), (7.0, 4.0, [40, 90, 255, 255])];
    let instance =
        |(x, height, color)| Instance { offset: Vec3::new(x, 0.0, 0.0), scale: Vec3::new(2.0, height, 2.0), color };
    let scene = Scene { instances: cubes.map(instance).into(), ..Scene::ripple(ASPECT_RATIO) };
    let (pixels, Scene { camera, sky, .. }) = (render(gpu, &scene)?, &scene);

    let light_from_above = sky.ambient + (1.0 - sky.ambient) * sky.to_sun.y;
    for (x, height, [r, g, b, _]) in cubes {
        let top = Vec3::new(x, height / 2.0, 0.0);
        let lit = Vec3::from_array([r, g, b].map(f32::from)) / 255.0 * light_from_above;
        let clarity = (-camera.fog_density * top.distance(camera.eye)).exp();
        let (found, expected) = (color_at(&pixels, &scene, top), sky.color.lerp(lit, clarity));
        assert!(found.abs_diff_eq(expected, 0.01), "{found} at {top}, not {expected}");

        let above = color_at(&pixels, &scene, top + 2.0 * Vec3::Y);
        assert!(above.abs_diff_eq(sky.color, 0.01), "{above} above {top}");
    }
    Ok(())
}

#[test]
fn the_png_shows_the_ripple() -> Result<()> {
    let Some(gpu) = testing::gpu() else {
        return Ok(());
    };
    let file = to_png(&render(gpu, &Scene::ripple(ASPECT_RATIO))?)?;
    let mut pixels = vec![0; (4 * SIZE[0] * SIZE[1]) as usize];
    let frame = png::Decoder::new(Cursor::new(file)).read_info()?.next_frame(&mut pixels)?;
    assert_eq!([frame.width, frame.height], SIZE);

    let sky = &pixels[..4];
    let covered = pixels.chunks(4).filter(|pixel| pixel != &sky).count();
    let percent = 100 * covered / (pixels.len() / 4);
    assert!((25..60).contains(&percent), "cubes cover {percent}% of the picture");
    Ok(())
}
