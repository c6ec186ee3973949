//! A compute pipeline that is replaced only by a shader which suits the program.

use wgpu::{BufferBindingType, BufferUsages};
use wgsl_layout::{Shader, WgslLayout};
use wgsl_layout_examples::{Gpu, Result};
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub const SAMPLES: usize = 64;

/// `describe_only`, because the shader is checked each time it is loaded, and not by the build.
#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(describe_only)]
#[repr(C)]
pub struct Wave {
    pub amplitude: f32,
    pub frequency: f32,
}

pub struct Sampler<'g> {
    gpu: &'g Gpu,
    pipeline: wgpu::ComputePipeline,
}

impl<'g> Sampler<'g> {
    /// `name` is what messages call the shader.
    pub fn new(gpu: &'g Gpu, name: &str, source: &str) -> Result<Self> {
        // wgpu would take a `Wave` with its members swapped, and compute nonsense.
        let shader = Shader::named(name, source);
        shader.check_var::<Wave>("wave")?;
        shader.check_var::<f32>("samples")?;

        // The rest is for wgpu to judge: the functions, and that the bindings are still the same.
        let module = gpu.compile(source)?;
        let pipeline = gpu.validated(|| gpu.compute_pipeline(&module, Some(&layout(gpu))))?;
        Ok(Self { gpu, pipeline })
    }

    /// On an error the old pipeline stays.
    pub fn reload(&mut self, name: &str, source: &str) -> Result<()> {
        *self = Self::new(self.gpu, name, source)?;
        Ok(())
    }

    pub fn sample(&self, wave: &Wave) -> Result<[f32; SAMPLES]> {
        let Self { gpu, pipeline } = self;
        let wave = gpu.upload(wave.as_bytes(), BufferUsages::UNIFORM);
        let samples = gpu.upload([0f32; SAMPLES].as_bytes(), BufferUsages::STORAGE);
        let bindings = gpu.bind(&pipeline.get_bind_group_layout(0), &[(0, &wave), (1, &samples)]);
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(SAMPLES as u32, 1, 1);
        });
        let bytes = gpu.read(&samples)?;
        Ok(FromBytes::read_from_bytes(&bytes).expect("the buffer keeps its size"))
    }
}

fn layout(gpu: &Gpu) -> wgpu::PipelineLayout {
    let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let group = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[entry(0, BufferBindingType::Uniform), entry(1, BufferBindingType::Storage { read_only: false })],
    });
    gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &[Some(&group)],
        immediate_size: 0,
    })
}
