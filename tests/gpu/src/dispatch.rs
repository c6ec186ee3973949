//! Runs a [probe](crate::probe) on wgpu.

use wgpu::BufferUsages;
use wgsl_layout::Space;
use wgsl_layout_examples::{Gpu, Readback, Result};
use zerocopy::IntoBytes;

use crate::probe::{DATA_BINDING, WORDS_BINDING};
use crate::words::{self, SENTINEL};

pub struct Dispatch<'a> {
    pub source: &'a str,
    pub space: Space,
    pub data: &'a [u8],
    /// The binding of a storage buffer with a second copy of `data`, if the shader has one.
    pub copy_binding: Option<u32>,
}

impl Dispatch<'_> {
    /// What a reader leaves in `len` words that were all sentinels.
    pub fn read(&self, gpu: &Gpu, len: usize) -> Result<Vec<u32>> {
        let (_, words) = self.run(gpu, &vec![SENTINEL; len])?;
        Ok(words::from_bytes(&gpu.read(&words)?))
    }

    /// What a writer leaves in the data.
    pub fn write(&self, gpu: &Gpu, words: &[u32]) -> Result<Readback> {
        let (data, _) = self.run(gpu, words)?;
        gpu.read(&data)
    }

    fn run(&self, gpu: &Gpu, words: &[u32]) -> Result<(wgpu::Buffer, wgpu::Buffer)> {
        let module = gpu.compile(self.source)?;
        let upload = |bytes| gpu.upload(bytes, BufferUsages::STORAGE | BufferUsages::UNIFORM);
        let (data, words) = (upload(self.data), upload(words.as_bytes()));
        let copy = self.copy_binding.map(|binding| (binding, upload(self.data)));

        let is_immediate = self.space == Space::Immediate;
        let mut buffers = vec![(WORDS_BINDING, &words)];
        buffers.extend((!is_immediate).then_some((DATA_BINDING, &data)));
        buffers.extend(copy.iter().map(|(binding, buffer)| (*binding, buffer)));
        gpu.validated(|| {
            let pipeline = gpu.compute_pipeline(&module, None);
            let bindings = gpu.bind(&pipeline.get_bind_group_layout(0), &buffers);
            gpu.submit(|encoder| {
                let mut pass = encoder.begin_compute_pass(&Default::default());
                pass.set_pipeline(&pipeline);
                pass.set_bind_group(0, &bindings, &[]);
                if is_immediate {
                    pass.set_immediates(0, self.data);
                }
                pass.dispatch_workgroups(1, 1, 1);
            });
        })?;
        Ok((data, words))
    }
}
