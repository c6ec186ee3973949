//! A struct that went through the derive, and its trips to and from a device.

use wgpu::Features;
use wgsl_layout::{Layout, Scalar, Space};
use wgsl_layout_examples::Gpu;
use wgsl_layout_gpu_tests::dispatch::Dispatch;
use wgsl_layout_gpu_tests::words;
use zerocopy::IntoBytes;

use crate::contents::Contents;

pub struct Case {
    pub name: &'static str,
    pub layout: &'static Layout<'static>,
    /// In the order in which the shaders copy them.
    pub scalars: &'static [Scalar],
    pub readers: &'static [(Space, &'static str)],
    /// The address spaces in which the check accepts it without a `target`.
    pub on_all_back_ends: &'static [Space],
    pub writer: &'static str,
    pub contents: &'static dyn Contents,
}

pub struct Outcome<T> {
    pub found: Vec<T>,
    pub expected: Vec<T>,
}

impl Case {
    pub fn features(&self, space: Space) -> Features {
        let for_scalar = |scalar: &Scalar| match scalar {
            Scalar::F16 => Features::SHADER_F16,
            Scalar::U64 | Scalar::I64 => Features::SHADER_INT64,
            // The probes take an `f64` apart as a `u64`.
            Scalar::F64 => Features::SHADER_F64 | Features::SHADER_INT64,
            _ => Features::empty(),
        };
        let for_space = (space == Space::Immediate).then_some(Features::IMMEDIATES);
        self.scalars.iter().map(for_scalar).chain(for_space).fold(Features::empty(), Features::union)
    }

    /// Rust fills the fields and the shader reads the members. The outcome is the output's words.
    pub fn shader_reads(&self, gpu: &Gpu, (space, source): (Space, &str)) -> Outcome<u32> {
        let values = self.distinct_values();
        let data = &self.contents.to_buffer(&values);
        let length = self.contents.array_length(data);
        let length = length.as_ref().map(|length| (Scalar::U32, length.as_bytes()));
        let expected = words::encode(self.each(&values).chain(length));
        let found = Dispatch { source, space, data, copy_binding: None }.read(gpu, expected.len());
        Outcome { found: found.unwrap_or_else(|error| panic!("{error}\n{source}")), expected }
    }

    /// The shader writes the members and Rust reads the fields. The outcomes are the fields' values
    /// and the whole buffer, whose padding must be as it was.
    pub fn shader_writes(&self, gpu: &Gpu) -> [Outcome<u8>; 2] {
        let values = self.distinct_values();
        let data = &self.contents.to_buffer(&words::sentinel_bytes(values.len()));
        let source = self.writer;
        let buffer = Dispatch { source, space: Space::Storage, data, copy_binding: None }
            .write(gpu, &words::encode(self.each(&values)))
            .unwrap_or_else(|error| panic!("{error}\n{source}"));
        [
            Outcome { found: self.contents.to_values(&buffer), expected: values.clone() },
            Outcome { found: buffer[..data.len()].into(), expected: self.contents.to_buffer(&values) },
        ]
    }

    fn distinct_values(&self) -> Vec<u8> {
        words::distinct_bytes(self.scalars.iter().map(|scalar| scalar.size()).sum())
    }

    fn each<'v>(&self, mut values: &'v [u8]) -> impl Iterator<Item = (Scalar, &'v [u8])> {
        self.scalars.iter().map(move |&scalar| (scalar, values.split_off(..scalar.size()).unwrap()))
    }
}
