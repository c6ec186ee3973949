//! A draw whose vertex shader writes its inputs to a storage buffer.

use wgpu::{BufferUsages, Features};
use wgsl_layout_examples::{Gpu, Result, testing};
use wgsl_layout_gpu_tests::words;

pub struct Draw<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub entry_point: &'a str,
    pub buffers: &'a [(wgpu::VertexBufferLayout<'a>, &'a [u8])],
    pub vertices: u32,
    pub instances: u32,
}

/// The shared device, if its vertex shaders can write.
pub fn gpu() -> Option<&'static Gpu> {
    let gpu = testing::gpu()?;
    let can_write = gpu.device.features().contains(Features::VERTEX_WRITABLE_STORAGE);
    if !can_write {
        testing::report_skipped("the device lacks VERTEX_WRITABLE_STORAGE");
    }
    can_write.then_some(gpu)
}

impl Draw<'_> {
    /// The words that the shader recorded, given how many there are for each vertex.
    pub fn received(&self, gpu: &Gpu, words_each: usize) -> Result<Vec<u32>> {
        let size = 4 * words_each * (self.vertices * self.instances) as usize;
        let received = gpu.upload(&words::sentinel_bytes(size), BufferUsages::STORAGE);
        // A pass needs an attachment, and one for depth needs no fragment shader.
        let depth = gpu.target([1, 1], wgpu::TextureFormat::Depth32Float);
        let pipeline = gpu.validated(|| self.pipeline(gpu, depth.format()))?;
        let bindings = gpu.bind(&pipeline.get_bind_group_layout(0), &[(0, &received)]);
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depth.create_view(&Default::default()),
                    depth_ops: Some(Default::default()),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            for (slot, (_, bytes)) in (0..).zip(self.buffers) {
                pass.set_vertex_buffer(slot, gpu.upload(bytes, BufferUsages::VERTEX).slice(..));
            }
            pass.draw(0..self.vertices, 0..self.instances);
        });
        Ok(words::from_bytes(&gpu.read(&received)?))
    }

    fn pipeline(&self, gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let buffers: Vec<_> = self.buffers.iter().map(|(layout, _)| Some(layout.clone())).collect();
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.entry_point),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::PointList, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        })
    }
}
