//! Everything that is written both here and in `cubes.wgsl`. If the two drift, this does not build.

use glam::{Mat4, Vec3};
use wgsl_layout::{WgslLayout, assert_wgsl, vertex_attributes};
use zerocopy::{Immutable, IntoBytes};

pub const SOURCE: &str = include_str!("../shaders/cubes.wgsl");

/// The one place that holds group and binding numbers.
pub mod binding {
    pub const GROUP: u32 = 0;
    pub const CAMERA: u32 = 0;
    pub const SKY: u32 = 1;
}

assert_wgsl!(
    file = "shaders/cubes.wgsl",
    binding(camera) = (binding::GROUP, binding::CAMERA),
    binding(sky) = (binding::GROUP, binding::SKY),
    vertex(vs_main) = (Vertex, Instance),
);

#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/cubes.wgsl")]
#[repr(C)]
pub struct Camera {
    pub view_projection: Mat4,
    pub eye: Vec3,
    pub fog_density: f32,
}

#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/cubes.wgsl")]
#[repr(C)]
pub struct Sky {
    pub to_sun: Vec3,
    pub ambient: f32,
    pub color: Vec3,
    pub _pad: u32,
}

/// Needs no padding: a vertex buffer's offsets are the Rust struct's own.
#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/cubes.wgsl", vertex = "vs_main", locations = 0..=1)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/cubes.wgsl", vertex = "vs_main", locations = 2..=4)]
#[repr(C)]
pub struct Instance {
    pub offset: Vec3,
    pub scale: Vec3,
    #[wgsl(format = "unorm8x4")]
    pub color: [u8; 4],
}

pub const VERTEX_BUFFERS: &[Option<wgpu::VertexBufferLayout>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &vertex_attributes!(Vertex),
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &vertex_attributes!(Instance),
    }),
];
