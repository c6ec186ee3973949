//! wgpu's verdict on a layout.

use std::sync::mpsc;

use wgpu::{BindGroupLayoutEntry as Entry, Features};
use wgsl_layout_examples::{Gpu, Result};

use crate::bindings::resource::Abilities;

const FEATURES: Features = Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES
    .union(Features::TEXTURE_BINDING_ARRAY)
    .union(Features::BUFFER_BINDING_ARRAY)
    .union(Features::STORAGE_RESOURCE_BINDING_ARRAY)
    .union(Features::TEXTURE_ATOMIC)
    .union(Features::VERTEX_WRITABLE_STORAGE);

pub struct Device {
    pub gpu: Gpu,
    pub abilities: Abilities,
    lost: mpsc::Receiver<()>,
}

impl Device {
    pub fn new() -> Self {
        let adapter = Gpu::adapter().unwrap();
        let gpu = Gpu::on(&adapter, FEATURES).unwrap();
        let (lose, lost) = mpsc::channel();
        gpu.device.set_device_lost_callback(move |_, _| lose.send(()).unwrap_or(()));
        Self { abilities: Abilities::of(&adapter, &gpu.device), gpu, lost }
    }

    /// Whether wgpu makes a pipeline. `None` if the driver failed, as lavapipe does on some binding
    /// arrays. A lost device reports no errors, so it is replaced.
    pub fn verdict(&mut self, source: &str, entry_points: &[&str], tables: &[Vec<Entry>]) -> Option<Result<()>> {
        let module = self.gpu.compile(source).unwrap_or_else(|error| panic!("{error}\n{source}"));
        let created = create_pipeline(&self.gpu, &module, entry_points, tables);
        if self.lost.try_recv().is_err() {
            return Some(created);
        }
        *self = Self::new();
        None
    }
}

fn create_pipeline(gpu: &Gpu, module: &wgpu::ShaderModule, entry_points: &[&str], tables: &[Vec<Entry>]) -> Result<()> {
    let device = &gpu.device;
    let group = |entries| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let groups: Vec<_> = gpu.validated(|| tables.iter().map(|table| group(table)).collect())?;
    let groups: Vec<_> = groups.iter().map(Some).collect();
    let descriptor = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
    let layout = gpu.validated(|| device.create_pipeline_layout(&descriptor)).expect("the device's limits are too low");
    let &[vertex, fragment] = entry_points else {
        return gpu.validated(|| drop(gpu.compute_pipeline(module, Some(&layout))));
    };
    let (compilation_options, targets) =
        (wgpu::PipelineCompilationOptions::default, [Some(wgpu::TextureFormat::Rgba8Unorm.into())]);
    let descriptor = wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: compilation_options(),
            targets: &targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    };
    gpu.validated(|| drop(device.create_render_pipeline(&descriptor)))
}
