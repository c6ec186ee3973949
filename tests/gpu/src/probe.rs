//! Shaders that copy scalars between `data: Root` and a plain array of words.
//!
//! A 64-bit scalar takes two words, and an `f16` travels as the `f32` of the same value.

use std::fmt::Write;

use wgsl_layout::{Scalar, Space};

use crate::leaf::Leaf;

pub const WORDS_BINDING: u32 = 0;
pub const DATA_BINDING: u32 = 1;

/// How many words at each end of the array the shader leaves alone.
pub const MARGIN: usize = 2;

/// Copies each leaf to the words. `declarations` must declare `Root`.
pub fn reader(declarations: &str, leaves: &[Leaf], space: Space) -> String {
    shader(declarations, leaves, space, |leaf, at| {
        let value = match leaf.is_atomic {
            true => format!("atomicLoad(&{})", leaf.wgsl),
            false => leaf.wgsl.clone(),
        };
        match leaf.scalar.size() {
            2 => format!("words[{at}] = bitcast<u32>(f32({value}));"),
            4 => format!("words[{at}] = bitcast<u32>({value});"),
            _ => {
                format!("words[{at}] = u32(bitcast<u64>({value})); words[{at} + 1] = u32(bitcast<u64>({value}) >> 32);")
            }
        }
    })
}

/// Copies the words to each leaf of a storage buffer.
pub fn writer(declarations: &str, leaves: &[Leaf]) -> String {
    shader(declarations, leaves, Space::Storage, |leaf, at| {
        let name = leaf.scalar.name();
        let value = match leaf.scalar.size() {
            2 => format!("f16(bitcast<f32>(words[{at}]))"),
            4 => format!("bitcast<{name}>(words[{at}])"),
            _ => format!("bitcast<{name}>(u64(words[{at}]) | (u64(words[{at} + 1]) << 32))"),
        };
        match leaf.is_atomic {
            true => format!("atomicStore(&{}, {value});", leaf.wgsl),
            false => format!("{} = {value};", leaf.wgsl),
        }
    })
}

fn shader(declarations: &str, leaves: &[Leaf], space: Space, copy: impl Fn(&Leaf, usize) -> String) -> String {
    let mut text = String::new();
    for (scalar, extension) in [(Scalar::F16, "f16"), (Scalar::F64, "wgpu_f64")] {
        if leaves.iter().any(|leaf| leaf.scalar == scalar) {
            writeln!(text, "enable {extension};").unwrap();
        }
    }
    let var = match space {
        Space::Uniform => format!("@group(0) @binding({DATA_BINDING}) var<uniform>"),
        Space::Immediate => "var<immediate>".into(),
        _ => format!("@group(0) @binding({DATA_BINDING}) var<storage, read_write>"),
    };
    writeln!(
        text,
        "{declarations}{var} data: Root;\n\
         @group(0) @binding({WORDS_BINDING}) var<storage, read_write> words: array<u32>;\n\
         @compute @workgroup_size(1) fn main() {{"
    )
    .unwrap();
    let mut at = MARGIN;
    for leaf in leaves {
        writeln!(text, "    {}", copy(leaf, at)).unwrap();
        at += leaf.scalar.size().div_ceil(4);
    }
    text + "}\n"
}
