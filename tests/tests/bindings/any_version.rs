// What must hold whichever version of wgpu is in scope as `wgpu`.

use std::num::NonZeroU32;

use wgpu::{
    BindGroupLayoutEntry as Entry, BindingType as Type, BufferBindingType, BufferSize, SamplerBindingType, ShaderStages,
    TextureSampleType as Sample, TextureViewDimension as Dimension,
};
use wgsl_layout::{Shader, assert_wgsl, bind_group, bind_group_entries};

const PAGES: u32 = 20;

const MIXED: [Entry; 9] = bind_group_entries!(
    file = "tests/bindings/every_kind.wgsl",
    group = 0,
    model(dynamic_offset),
    heights(unfilterable),
);
const ARRAYS: &[Entry] = &bind_group_entries!(file = "tests/bindings/every_kind.wgsl", group = 1, pages(count = PAGES));

assert_wgsl!(file = "tests/bindings/every_kind.wgsl", group(0) = MIXED, group(1, entry = "cs") = ARRAYS);

fn entry(binding: u32, visibility: ShaderStages, ty: Type) -> Entry {
    Entry { binding, visibility, ty, count: None }
}

fn texture(sample_type: Sample, view_dimension: Dimension, multisampled: bool) -> Type {
    Type::Texture { sample_type, view_dimension, multisampled }
}

#[test]
fn entries_are_written() {
    let buffer = |ty, has_dynamic_offset, size| Type::Buffer { ty, has_dynamic_offset, min_binding_size: BufferSize::new(size) };
    let (vertex, fragment, compute) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT, ShaderStages::COMPUTE);
    let output = Type::StorageTexture {
        access: wgpu::StorageTextureAccess::WriteOnly,
        format: wgpu::TextureFormat::Rgba16Float,
        view_dimension: Dimension::D3,
    };
    let mixed = [
        entry(0, vertex | fragment, buffer(BufferBindingType::Uniform, true, 80)),
        entry(1, vertex | compute, buffer(BufferBindingType::Storage { read_only: true }, false, 32)),
        entry(2, fragment, texture(Sample::Float { filterable: true }, Dimension::D2, false)),
        entry(3, fragment, Type::Sampler(SamplerBindingType::Filtering)),
        entry(4, fragment, texture(Sample::Depth, Dimension::CubeArray, false)),
        entry(5, fragment, Type::Sampler(SamplerBindingType::Comparison)),
        entry(7, vertex, texture(Sample::Float { filterable: false }, Dimension::D2Array, false)),
        entry(8, vertex, Type::Sampler(SamplerBindingType::NonFiltering)),
        entry(9, compute, output),
    ];
    assert_eq!(MIXED, mixed);
    let arrays = [
        Entry { count: NonZeroU32::new(3), ..entry(0, compute, texture(Sample::Sint, Dimension::D2, true)) },
        Entry { count: NonZeroU32::new(PAGES), ..entry(1, compute, texture(Sample::Uint, Dimension::D1, false)) },
    ];
    assert_eq!(ARRAYS, arrays);
}

#[test]
fn no_entry_passes_for_another() {
    let shader = Shader::new(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bindings/every_kind.wgsl")));
    shader.check_groups(&[bind_group!(0, MIXED), bind_group!(1, ARRAYS)]).unwrap();
    for (index, other) in (0..MIXED.len()).flat_map(|index| MIXED.map(|other| (index, other))) {
        let (own, mut changed) = (MIXED[index], MIXED);
        changed[index].ty = other.ty;
        // `linear` need not filter.
        let is_right = other.ty == own.ty || (own.binding, other.binding) == (3, 8);
        assert_eq!(shader.check_groups(&[bind_group!(0, changed)]).is_ok(), is_right, "{own:?} as {other:?}");

        changed[index] = Entry { visibility: other.visibility, ..own };
        assert_eq!(shader.check_groups(&[bind_group!(0, changed)]).is_ok(), other.visibility.contains(own.visibility));
    }
}

#[test]
fn arrays_keep_apart_from_uniform_buffers_once_wgpu_wants_it() {
    let shader = Shader::new("@group(1) @binding(0) var<uniform> unused: f32; @compute @workgroup_size(1) fn main() {}");
    let wants_it = format!("{:?}", wgpu::Limits::default()).contains("max_binding_array_elements");
    assert_eq!(shader.check_groups(&[bind_group!(1, [MIXED[0], ARRAYS[1]])]).is_err(), wants_it);
}
