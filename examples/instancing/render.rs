//! Draws all of a scene's instances in one call.

use wgpu::BufferUsages;
use wgsl_layout_examples::{Gpu, Result};
use zerocopy::IntoBytes;

use crate::interface::{ENTRIES, SOURCE, VERTEX_BUFFERS, binding};
use crate::scene::{Scene, cube};

/// The width is a multiple of 64, so that rows need no padding when they are copied to a buffer.
pub const SIZE: [u32; 2] = [768, 512];

const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The picture as rows of sRGB pixels with alpha, from the top.
pub fn render(gpu: &Gpu, scene: &Scene) -> Result<Vec<u8>> {
    let (pipeline_layout, group_layout) = gpu.layouts(ENTRIES);
    let pipeline = pipeline(gpu, &pipeline_layout)?;
    let camera = gpu.upload(scene.camera.as_bytes(), BufferUsages::UNIFORM);
    let sky = gpu.upload(scene.sky.as_bytes(), BufferUsages::UNIFORM);
    let bindings = gpu.bind(&group_layout, &[(binding::CAMERA, &camera), (binding::SKY, &sky)]);
    let mesh = cube();
    let vertices = gpu.upload(mesh.as_bytes(), BufferUsages::VERTEX);
    let instances = gpu.upload(scene.instances.as_bytes(), BufferUsages::VERTEX);

    let (color, depth) = (gpu.target(SIZE, COLOR), gpu.target(SIZE, DEPTH));
    let [r, g, b] = scene.sky.color.to_array().map(f64::from);
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: cleared_to(wgpu::Color { r, g, b, a: 1.0 }),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.create_view(&Default::default()),
                depth_ops: Some(cleared_to(1.0)),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(binding::GROUP, &bindings, &[]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(..));
        pass.draw(0..mesh.len() as u32, 0..scene.instances.len() as u32);
    });
    pixels(gpu, &color)
}

fn pipeline(gpu: &Gpu, layout: &wgpu::PipelineLayout) -> Result<wgpu::RenderPipeline> {
    let module = &gpu.compile(SOURCE)?;
    Ok(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vs_main"),
            compilation_options: Default::default(),
            buffers: VERTEX_BUFFERS,
        },
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("fs_main"),
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        multiview_mask: None,
        cache: None,
    }))
}

fn cleared_to<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}

fn pixels(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>> {
    let row = 4 * texture.width();
    let buffer = &gpu.upload(&vec![0; (row * texture.height()) as usize], BufferUsages::COPY_DST);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
    gpu.submit(|encoder| {
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    });
    Ok(gpu.read(buffer)?.to_vec())
}
