//! Bind groups.

use wgpu::{BindGroupLayoutEntry as Entry, BindingType as Type, BufferBindingType, ShaderStages as Stages};

const UNIFORM: BufferBindingType = BufferBindingType::Uniform;
const FILTERING: Type = Type::Sampler(wgpu::SamplerBindingType::Filtering);

const fn entry(binding: u32, ty: Type) -> Entry {
    Entry { binding, visibility: Stages::FRAGMENT, ty, count: None }
}

const fn buffer(ty: BufferBindingType, size: u64) -> Type {
    Type::Buffer { ty, has_dynamic_offset: true, min_binding_size: wgpu::BufferSize::new(size) }
}

const fn texture(filterable: bool, multisampled: bool) -> Type {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    Type::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled }
}

mod stage_left_out {
    use super::*;
    const ENTRIES: &[Entry] = &[Entry { visibility: Stages::FRAGMENT.union(Stages::COMPUTE), ..entry(0, buffer(UNIFORM, 0)) }];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            fn tinted() -> vec4f { return tint; }
            @vertex fn vs() -> @builtin(position) vec4f { return tinted(); }",
        group(1) = ENTRIES
    );
}

mod stale_size {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, buffer(UNIFORM, 12))];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(1) = ENTRIES
    );
}

mod entry_missing {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, texture(true, false))];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var image: texture_2d<f32>;
            @group(1) @binding(1) var linear: sampler;
            @fragment fn fs() { _ = textureSample(image, linear, vec2f()); }",
        group(1) = ENTRIES
    );
}

mod array_missing {
    use super::*;
    const ENTRIES: &[Entry] = &[];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var it: binding_array<texture_cube<u32>>;
            @fragment fn fs() { _ = it; }",
        group(1) = ENTRIES
    );
}

mod wrong_access {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, buffer(BufferBindingType::Storage { read_only: false }, 0))];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<storage> it: array<u32>;
            @fragment fn fs() { _ = it; }",
        group(1) = ENTRIES
    );
}

mod wrong_kind {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, texture(true, false))];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var it: texture_depth_2d_array;
            @fragment fn fs() { _ = it; }",
        group(1) = ENTRIES
    );
}

mod wrong_sampler {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, FILTERING)];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var it: sampler_comparison;
            @fragment fn fs() { _ = it; }",
        group(1) = ENTRIES
    );
}

mod wrong_format {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, Type::StorageTexture {
        access: wgpu::StorageTextureAccess::ReadWrite,
        format: wgpu::TextureFormat::Rgba8Unorm,
        view_dimension: wgpu::TextureViewDimension::D2,
    })];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var it: texture_storage_2d<r32float, read_write>;
            @fragment fn fs() { _ = it; }",
        group(1) = ENTRIES
    );
}

mod filters_the_unfilterable {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, texture(false, false)), entry(1, FILTERING)];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var image: texture_2d<f32>;
            @group(1) @binding(1) var linear: sampler;
            @fragment fn fs() { _ = textureSample(image, linear, vec2f()); }",
        group(1) = ENTRIES
    );
}

mod sampler_in_a_group_not_given {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, texture(false, false))];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var image: texture_2d<f32>;
            @group(0) @binding(1) var linear: sampler;
            @fragment fn fs() { _ = textureSample(image, linear, vec2f()); }",
        group(1) = ENTRIES
    );
}

mod binding_repeated {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, buffer(UNIFORM, 0)), entry(0, FILTERING)];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(1) = ENTRIES
    );
}

mod multisampled_and_filterable {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, texture(true, true))];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var it: texture_multisampled_2d<f32>;
            @fragment fn fs() { _ = it; }",
        group(1) = ENTRIES
    );
}

mod uniform_beside_an_array {
    use super::*;
    const ENTRIES: &[Entry] = &[entry(0, buffer(UNIFORM, 0)), Entry { count: core::num::NonZero::new(4), ..entry(1, FILTERING) }];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(1) = ENTRIES
    );
}

mod pipelines_differ {
    use super::*;
    const ENTRIES: &[Entry] = &[];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }
            @group(1) @binding(0) var<storage> list: array<u32>;
            @compute @workgroup_size(1) fn cs() { _ = list[0]; }",
        group(1) = ENTRIES
    );
}

mod undecided {
    use super::*;
    const ENTRIES: &[Entry] = &[];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { @if(TINTED) _ = tint; }",
        group(1) = ENTRIES
    );
}

mod mistake_in_a_function {
    use super::*;
    const ENTRIES: &[Entry] = &[];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint.q; }",
        group(1) = ENTRIES
    );
}

mod no_entry_point {
    use super::*;
    const ENTRIES: &[Entry] = &[];
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;",
        group(1) = ENTRIES
    );
}

mod no_such_group {
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(0) = []
    );
}

mod no_such_entry_point {
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(1, entry = ["fs", "sf"]) = []
    );
}

mod group_is_no_number {
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(material) = []
    );
}

mod unknown_option {
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(1, entry_point = "fs") = []
    );
}

mod table_of_another_type {
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group(1) = [1u32]
    );
}

mod written_without_a_group {
    const ENTRIES: &[super::Entry] = &wgsl_layout::bind_group_entries!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
    );
}

mod written_for_no_such_variable {
    const ENTRIES: &[super::Entry] = &wgsl_layout::bind_group_entries!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group = 1, tin(dynamic_offset)
    );
}

mod written_with_an_unknown_choice {
    const ENTRIES: &[super::Entry] = &wgsl_layout::bind_group_entries!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group = 1, tint(dynamic)
    );
}

mod written_with_an_unfit_choice {
    const ENTRIES: &[super::Entry] = &wgsl_layout::bind_group_entries!(
        source = "@group(1) @binding(0) var<uniform> tint: vec4f;
            @fragment fn fs() { _ = tint; }",
        group = 1, tint(unfilterable)
    );
}

mod written_without_a_count {
    const ENTRIES: &[super::Entry] = &wgsl_layout::bind_group_entries!(
        source = "@group(1) @binding(0) var it: binding_array<sampler>;
            @fragment fn fs() { _ = it; }",
        group = 1
    );
}

mod written_with_a_uniform_beside_an_array {
    const ENTRIES: &[super::Entry] = &wgsl_layout::bind_group_entries!(
        source = "@group(1) @binding(0) var it: binding_array<sampler>;
            @group(1) @binding(1) var<uniform> index: u32;
            @fragment fn fs() { _ = it[index]; }",
        group = 1, it(count = 4)
    );
}

mod entry_points_may_be_elsewhere {
    wgsl_layout::assert_wgsl!(
        source = "#include \"passes.wgsl\"
            @group(1) @binding(0) var<uniform> tint: vec4f;
            @vertex fn vs() {}",
        group(1) = []
    );
}

mod table_too_long {
    const ENTRIES: [super::Entry; 1025] = [super::entry(0, super::FILTERING); 1025];
    wgsl_layout::assert_wgsl!(
        source = "@fragment fn fs() {}",
        group(1) = ENTRIES
    );
}
