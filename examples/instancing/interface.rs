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
    group(0) = ENTRIES,
    vertex(vs_main) = (Vertex, Instance),
);

/// Written by hand, and checked. The `compute` example has its entries written for it.
pub const ENTRIES: &[wgpu::BindGroupLayoutEntry] = &[uniform::<Camera>(binding::CAMERA), uniform::<Sky>(binding::SKY)];

const fn uniform<T>(binding: u32) -> wgpu::BindGroupLayoutEntry {
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(size_of::<T>() as u64),
    };
    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ty, count: None }
}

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
#[wgsl(file = "shaders/cubes.wgsl", vertex = "vs_main", locations = 0..=1, attributes = VERTEX_LAYOUT)]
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

/// Written by hand. The stride and each attribute are checked against `Vertex` and the shader.
const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 24,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
};

pub const VERTEX_BUFFERS: &[Option<wgpu::VertexBufferLayout>] = &[
    Some(VERTEX_LAYOUT),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &vertex_attributes!(Instance),
    }),
];
