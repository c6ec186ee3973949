//! Each vertex format, in a struct of its own.

use std::array;
use std::collections::HashSet;

use half::f16;
use wgsl_layout::{WgslLayout, vertex_attributes};
use wgsl_layout_examples::Result;
use wgsl_layout_gpu_tests::words::SENTINEL;
use zerocopy::{Immutable, IntoBytes};

use super::draw::{self, Draw};

// The first of each has its top bit set, to tell signed formats from unsigned ones.
const U8: [u8; 4] = [201, 12, 133, 74];
const I8: [i8; 4] = [-101, 12, -33, 74];
const U16: [u16; 4] = [60_001, 1002, 33_003, 7004];
const I16: [i16; 4] = [-30_001, 1002, -3003, 27_004];
const U32: [u32; 4] = [4_000_000_001, 70_002, 3_000_000_003, 4];
const I32: [i32; 4] = [-2_000_000_001, 70_002, -3, 1_000_000_004];
const F32: [f32; 4] = [-1.5, 0.25, 300.0, -42.0];

/// Two vertices' words before and after the value. The second vertex shows the stride.
const NEIGHBOURS: [[u32; 2]; 2] = [[11, 12], [21, 22]];

struct Sample {
    name: &'static str,
    entry_point: &'static str,
    attributes: [wgpu::VertexAttribute; 3],
    vertices: Vec<u8>,
    /// As many of these as the format has components should arrive.
    expected: [f64; 4],
}

macro_rules! samples {
    ($($name:tt $entry_point:tt [$scalar:ty; $len:tt] = $stored:expr => $expected:expr,)+) => {
        vec![$({
            #[derive(WgslLayout, IntoBytes, Immutable)]
            #[wgsl(file = "shaders/formats.wgsl", vertex = $entry_point)]
            #[repr(C)]
            struct Vertex {
                before: u32,
                #[wgsl(format = $name)]
                value: [$scalar; $len],
                _pad: [u8; 8 - size_of::<[$scalar; $len]>() % 4],
                after: u32,
            }
            let vertices = NEIGHBOURS.map(|[before, after]| Vertex {
                before,
                value: array::from_fn(|index| $stored[index]),
                _pad: array::from_fn(|index| SENTINEL.as_bytes()[index % 4]),
                after,
            });
            Sample {
                name: $name,
                entry_point: $entry_point,
                attributes: vertex_attributes!(Vertex),
                vertices: vertices.as_bytes().into(),
                expected: $expected,
            }
        }),+]
    };
}

fn samples() -> Vec<Sample> {
    samples! {
        "uint8" "uints" [u8; 1] = U8 => U8.map(f64::from),
        "uint8x2" "uints" [u8; 2] = U8 => U8.map(f64::from),
        "uint8x4" "uints" [u8; 4] = U8 => U8.map(f64::from),
        "sint8" "sints" [i8; 1] = I8 => I8.map(f64::from),
        "sint8x2" "sints" [i8; 2] = I8 => I8.map(f64::from),
        "sint8x4" "sints" [i8; 4] = I8 => I8.map(f64::from),
        "unorm8" "floats" [u8; 1] = U8 => normalized(U8, u8::MAX),
        "unorm8x2" "floats" [u8; 2] = U8 => normalized(U8, u8::MAX),
        "unorm8x4" "floats" [u8; 4] = U8 => normalized(U8, u8::MAX),
        "snorm8" "floats" [i8; 1] = I8 => normalized(I8, i8::MAX),
        "snorm8x2" "floats" [i8; 2] = I8 => normalized(I8, i8::MAX),
        "snorm8x4" "floats" [i8; 4] = I8 => normalized(I8, i8::MAX),
        "uint16" "uints" [u16; 1] = U16 => U16.map(f64::from),
        "uint16x2" "uints" [u16; 2] = U16 => U16.map(f64::from),
        "uint16x4" "uints" [u16; 4] = U16 => U16.map(f64::from),
        "sint16" "sints" [i16; 1] = I16 => I16.map(f64::from),
        "sint16x2" "sints" [i16; 2] = I16 => I16.map(f64::from),
        "sint16x4" "sints" [i16; 4] = I16 => I16.map(f64::from),
        "unorm16" "floats" [u16; 1] = U16 => normalized(U16, u16::MAX),
        "unorm16x2" "floats" [u16; 2] = U16 => normalized(U16, u16::MAX),
        "unorm16x4" "floats" [u16; 4] = U16 => normalized(U16, u16::MAX),
        "snorm16" "floats" [i16; 1] = I16 => normalized(I16, i16::MAX),
        "snorm16x2" "floats" [i16; 2] = I16 => normalized(I16, i16::MAX),
        "snorm16x4" "floats" [i16; 4] = I16 => normalized(I16, i16::MAX),
        "uint32" "uints" [u32; 1] = U32 => U32.map(f64::from),
        "uint32x2" "uints" [u32; 2] = U32 => U32.map(f64::from),
        "uint32x3" "uints" [u32; 3] = U32 => U32.map(f64::from),
        "uint32x4" "uints" [u32; 4] = U32 => U32.map(f64::from),
        "sint32" "sints" [i32; 1] = I32 => I32.map(f64::from),
        "sint32x2" "sints" [i32; 2] = I32 => I32.map(f64::from),
        "sint32x3" "sints" [i32; 3] = I32 => I32.map(f64::from),
        "sint32x4" "sints" [i32; 4] = I32 => I32.map(f64::from),
        "float16" "floats" [f16; 1] = F32.map(f16::from_f32) => F32.map(f64::from),
        "float16x2" "floats" [f16; 2] = F32.map(f16::from_f32) => F32.map(f64::from),
        "float16x4" "floats" [f16; 4] = F32.map(f16::from_f32) => F32.map(f64::from),
        "float32" "floats" [f32; 1] = F32 => F32.map(f64::from),
        "float32x2" "floats" [f32; 2] = F32 => F32.map(f64::from),
        "float32x3" "floats" [f32; 3] = F32 => F32.map(f64::from),
        "float32x4" "floats" [f32; 4] = F32 => F32.map(f64::from),
        "unorm8x4-bgra" "floats" [u8; 4] = U8 => normalized([U8[2], U8[1], U8[0], U8[3]], u8::MAX),
        "unorm10-10-10-2" "floats" [u32; 1] = [packed([1000, 20, 300, 2])] => [1000.0 / 1023.0, 20.0 / 1023.0, 300.0 / 1023.0, 2.0 / 3.0],
        "snorm10-10-10-2" "floats" [u32; 1] = [packed([-500, 20, 300, -1])] => [-500.0 / 511.0, 20.0 / 511.0, 300.0 / 511.0, -1.0],
    }
}

fn normalized<T: Into<f64> + Copy>(values: [T; 4], max: T) -> [f64; 4] {
    values.map(|value| value.into() / max.into())
}

fn packed([x, y, z, w]: [i32; 4]) -> u32 {
    ((x & 0x3FF) | (y & 0x3FF) << 10 | (z & 0x3FF) << 20 | w << 30) as u32
}

impl Sample {
    /// WebGPU fills the components that a format lacks with those of (0, 0, 0, 1).
    fn expected_input(&self) -> [f64; 4] {
        let components = match self.name.split_once('x') {
            Some((_, rest)) => rest[..1].parse().unwrap(),
            None if self.name.ends_with("10-10-10-2") => 4,
            None => 1,
        };
        let mut input = [0.0, 0.0, 0.0, 1.0];
        input[..components].copy_from_slice(&self.expected[..components]);
        input
    }

    fn decode(&self, word: u32) -> f64 {
        match self.entry_point {
            "uints" => word.into(),
            "sints" => (word as i32).into(),
            _ => f32::from_bits(word).into(),
        }
    }
}

#[test]
fn every_format_arrives() -> Result<()> {
    // Less than the step between two 16-bit normalised values.
    const TOLERANCE: f64 = 1e-5;
    let Some(gpu) = draw::gpu() else {
        return Ok(());
    };
    let module = &gpu.compile(include_str!("../../shaders/formats.wgsl"))?;
    let mut formats = HashSet::new();
    for sample in samples() {
        let Sample { name, entry_point, attributes, vertices, .. } = &sample;
        let layout = wgpu::VertexBufferLayout {
            array_stride: (vertices.len() / NEIGHBOURS.len()) as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes,
        };
        let buffers = &[(layout, &vertices[..])];
        let draw = Draw { module, entry_point, buffers, vertices: 2, instances: 1 };
        let received = draw.received(gpu, 8).map_err(|error| format!("{name}: {error}"))?;
        for (words, neighbours) in received.chunks(8).zip(NEIGHBOURS) {
            let found: [f64; 4] = array::from_fn(|index| sample.decode(words[index]));
            let expected = sample.expected_input();
            let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < TOLERANCE);
            assert!(is_close, "{name}: {found:?} is not {expected:?}");
            assert_eq!(words[4..6], neighbours, "{name}");
        }
        formats.insert(attributes[1].format);
    }
    assert_eq!(formats.len(), 42, "no back end has the other four, the 64-bit ones");
    Ok(())
}
