//! A device without a window.

use std::ops::Deref;
use std::sync::mpsc;

use wgpu::util::DeviceExt;

use crate::Result;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// A mapped copy of a buffer. Unlike a `Vec<u8>`, it is aligned for any scalar.
pub struct Readback(wgpu::BufferView);

impl Deref for Readback {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Gpu {
    pub fn new() -> Result<Self> {
        Self::on(&Self::adapter()?, wgpu::Features::empty())
    }

    /// The fastest adapter, among the back ends that `WGPU_BACKEND` allows.
    pub fn adapter() -> Result<wgpu::Adapter> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        Ok(pollster::block_on(instance.request_adapter(&options))?)
    }

    /// A device with the adapter's limits, and those of the `wanted` features that it has.
    pub fn on(adapter: &wgpu::Adapter, wanted: wgpu::Features) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: wanted & adapter.features(),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self { device, queue })
    }

    pub fn describe(&self) -> String {
        let info = self.device.adapter_info();
        format!("{}, {}, {}", info.name, info.backend, info.driver_info)
    }

    /// Makes wgpu's validation errors, which would panic, the result of `work`.
    pub fn validated<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let value = work();
        match pollster::block_on(scope.pop()) {
            None => Ok(value),
            Some(error) => Err(error.to_string().into()),
        }
    }

    pub fn compile(&self, source: &str) -> Result<wgpu::ShaderModule> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let Some(error) = pollster::block_on(scope.pop()) else {
            return Ok(module);
        };
        // The error itself only says where to look for the compiler's message.
        let info = pollster::block_on(module.get_compilation_info());
        let first = info.messages.into_iter().next();
        Err(first.map_or_else(|| error.to_string(), |first| first.message).into())
    }

    /// The layout of a pipeline with one bind group, and that group's own.
    pub fn layouts(&self, entries: &[wgpu::BindGroupLayoutEntry]) -> (wgpu::PipelineLayout, wgpu::BindGroupLayout) {
        let group = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let descriptor = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&group)], ..Default::default() };
        (self.device.create_pipeline_layout(&descriptor), group)
    }

    /// The pipeline of a module's only compute entry point. Without a layout, wgpu infers one.
    pub fn compute_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        layout: Option<&wgpu::PipelineLayout>,
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout,
            module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }

    /// A buffer that holds `contents` and can be [read](Self::read).
    pub fn upload(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage: usage | wgpu::BufferUsages::COPY_SRC,
        })
    }

    /// Binds whole buffers, each at its binding number.
    pub fn bind(&self, layout: &wgpu::BindGroupLayout, buffers: &[(u32, &wgpu::Buffer)]) -> wgpu::BindGroup {
        let entries: Vec<_> = buffers
            .iter()
            .map(|&(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// A two-dimensional texture to draw to.
    pub fn target(&self, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for the work submitted so far, and returns what the buffer then holds.
    pub fn read(&self, buffer: &wgpu::Buffer) -> Result<Readback> {
        let copy = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: buffer.size(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, buffer.size()));
        let (sender, mapped) = mpsc::channel();
        copy.map_async(wgpu::MapMode::Read, .., move |result| {
            let _ = sender.send(result);
        });
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        mapped.recv()??;
        Ok(Readback(copy.get_mapped_range(..)?))
    }
}
