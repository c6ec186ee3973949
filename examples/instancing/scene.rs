//! What is drawn: columns that rise and fall like a ripple.

use glam::Vec3;
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};

use crate::interface::{Camera, Instance, Sky, Vertex};

pub struct Scene {
    pub camera: Camera,
    pub sky: Sky,
    pub instances: Vec<Instance>,
}

impl Scene {
    pub fn ripple(aspect_ratio: f32) -> Self {
        let eye = Vec3::new(16.0, 17.0, 22.0);
        let view = look_at_mat4(eye, Vec3::new(0.0, -1.5, 0.0), Vec3::Y);
        let cells = (-10..=10).flat_map(|x| (-10..=10).map(move |z| (x as f32, z as f32)));
        Self {
            camera: Camera {
                view_projection: perspective(0.7, aspect_ratio, 1.0, 100.0) * view,
                eye,
                fog_density: 0.008,
            },
            sky: Sky {
                to_sun: Vec3::new(0.2, 0.8, 0.5).normalize(),
                ambient: 0.12,
                color: Vec3::new(0.02, 0.03, 0.06),
                _pad: 0,
            },
            instances: cells.map(|(x, z)| column(x, z)).collect(),
        }
    }
}

fn column(x: f32, z: f32) -> Instance {
    let radius = x.hypot(z);
    let crest = 0.5 + 0.5 * (0.8 * radius).cos();
    let height = 0.5 + 6.0 * crest / (1.0 + 0.2 * radius);
    let color = Vec3::new(10.0, 90.0, 230.0).lerp(Vec3::new(255.0, 110.0, 20.0), crest);
    Instance {
        offset: Vec3::new(x, height / 2.0, z),
        scale: Vec3::new(0.85, height, 0.85),
        color: [color.x as u8, color.y as u8, color.z as u8, 255],
    }
}

/// The triangles of a unit cube around the origin.
pub fn cube() -> Vec<Vertex> {
    const CORNERS: [(f32, f32); 6] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let face = |normal: Vec3| {
        let right = Vec3::new(normal.y, normal.z, normal.x);
        let up = normal.cross(right);
        CORNERS.map(|(x, y)| Vertex { position: (normal + x * right + y * up) / 2.0, normal })
    };
    let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    normals.flat_map(face).collect()
}
