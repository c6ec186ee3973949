//! Several groups and entry points, the ways to write a table, and what only a new wgpu has.

use wgpu::{BindGroupLayoutEntry as Entry, BindingType as Type, SamplerBindingType, ShaderStages};
use wgpu_types as wgpu;
use wgsl_layout::{ErrorKind, Shader, assert_wgsl, bind_group, bind_group_entries};

/// Passes one shader to a macro, or makes a `Shader` of it.
macro_rules! shader {
    ($name:ident, $source:literal) => {
        macro_rules! $name {
            () => {
                Shader::new($source)
            };
            ($macro:ident $arguments:tt) => {
                with_source! { $macro, $source, $arguments }
            };
        }
    };
}

macro_rules! with_source {
    ($macro:ident, $source:literal, ($($arguments:tt)*)) => { $macro! { source = $source, $($arguments)* } };
}

shader!(
    passes,
    "@group(0) @binding(0) var<storage> few: vec2f;
    @group(0) @binding(0) var<storage> many: array<vec4f, 4>;
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var<uniform> spare: f32;
    @compute @workgroup_size(1) fn first() { _ = few; }
    @compute @workgroup_size(1) fn second() { _ = many; }
    @fragment fn show() { _ = image; }"
);

shader!(
    split,
    "@group(0) @binding(0) var shared_sampler: sampler;
    @group(1) @binding(0) var image: texture_2d<f32>;
    @group(1) @binding(5) var<uniform> spare: f32;
    @fragment fn fs() { _ = textureSample(image, shared_sampler, vec2f()); }"
);

shader!(
    modern,
    "@group(0) @binding(0) var scene: acceleration_structure<vertex_return>;
    @group(0) @binding(1) var video: texture_external;
    @group(0) @binding(2) var counts: texture_storage_2d<r64uint, atomic>;
    @task @payload(payload) @workgroup_size(1) fn ts() { _ = scene; }
    @mesh(out) @workgroup_size(1) fn ms() { _ = scene; _ = video; }
    @miss @incoming_payload(ray) fn missed() { _ = counts; }"
);

const FILTERING: [Entry; 1] = split!(bind_group_entries(group = 0));
const NEAREST: [Entry; 1] = split!(bind_group_entries(group = 0, shared_sampler(unfilterable)));
const SMOOTH: [Entry; 2] = split!(bind_group_entries(group = 1));
static COARSE: [Entry; 2] = split!(bind_group_entries(group = 1, image(unfilterable)));

#[test]
fn variables_that_share_a_binding_share_an_entry() {
    let [both] = passes!(bind_group_entries(group = 0, entry = ["first", "second"]));
    assert!(matches!(both.ty, Type::Buffer { min_binding_size: Some(size), .. } if size.get() == 64));

    let shader = passes!();
    shader.check_groups(&[bind_group!(0, [both]).entry_points(&["first"])]).unwrap();
    let error = shader.check_groups(&[bind_group!(0, [both])]).unwrap_err();
    assert!(error.cause_line().starts_with("no entry at binding 0 serves both"), "{error}");
}

#[test]
fn an_unused_variable_has_an_entry_unless_entry_points_are_named() {
    assert_eq!((SMOOTH[1].binding, SMOOTH[1].visibility), (5, ShaderStages::NONE));
    assert_eq!(split!(bind_group_entries(group = 1, entry = "fs")), SMOOTH[..1]);
}

#[test]
fn a_sampler_in_another_group_is_followed() {
    split!(assert_wgsl(group(0) = NEAREST, group(1) = COARSE));
    assert_eq!(NEAREST[0].ty, Type::Sampler(SamplerBindingType::NonFiltering));

    let shader = split!();
    shader.check_groups(&[bind_group!(1, SMOOTH)]).unwrap();
    shader.check_groups(&[bind_group!(1, COARSE), bind_group!(0, NEAREST)]).unwrap();
    let error = shader.check_groups(&[bind_group!(1, COARSE), bind_group!(0, FILTERING)]).unwrap_err();
    assert!(error.cause_line().starts_with("`shared_sampler` filters `image`"), "{error}");
    assert_eq!(error.place().map(|place| place.line), Some(2));
    assert!(shader.check_groups(&[bind_group!(1, COARSE)]).unwrap_err().cause_line().contains("is not known"));
}

#[test]
fn a_check_that_could_not_fail_is_refused() {
    for (shader, group) in [
        (split!(), bind_group!(2, SMOOTH)),
        (split!(), bind_group!(1, SMOOTH).entry_points(&[])),
        (split!(), bind_group!(1, SMOOTH).entry_points(&["image"])),
        (Shader::new("@group(1) @binding(0) var<uniform> alone: f32;"), bind_group!(1, SMOOTH)),
    ] {
        assert_eq!(shader.check_groups(&[group]).unwrap_err().kind(), ErrorKind::NotFound);
    }
}

#[test]
fn newer_stages_and_resources() {
    const ENTRIES: [Entry; 3] = modern!(bind_group_entries(group = 0));
    modern!(assert_wgsl(group(0) = ENTRIES));
    let stages = [ShaderStages::TASK | ShaderStages::MESH, ShaderStages::MESH, ShaderStages::MISS];
    assert_eq!(ENTRIES.map(|entry| entry.visibility), stages);
    assert_eq!(
        (ENTRIES[0].ty, ENTRIES[1].ty),
        (Type::AccelerationStructure { vertex_return: true }, Type::ExternalTexture)
    );

    let (shader, mut entries) = (modern!(), ENTRIES);
    shader.check_groups(&[bind_group!(0, entries)]).unwrap();
    entries[0].ty = Type::AccelerationStructure { vertex_return: false };
    assert!(shader.check_groups(&[bind_group!(0, entries)]).is_err());
}

/// This module only has to build.
#[allow(dead_code, non_upper_case_globals)]
mod spellings {
    use super::{Entry, SMOOTH, Shader};

    mod engine {
        pub use wgpu_types as gpu;
    }
    mod core {}
    struct None;
    struct Material<const N: usize>;
    struct Descriptor {
        entries: &'static [Entry],
    }

    impl<const N: usize> Material<N> {
        const ARRAY: &'static [Entry; 2] = &SMOOTH;
    }

    const LAYOUT: Descriptor = Descriptor { entries: &SMOOTH };
    const fn reversed() -> [Entry; 2] {
        [SMOOTH[1], SMOOTH[0]]
    }

    use wgsl_layout::{assert_wgsl, bind_group_entries};
    split!(assert_wgsl(
        wgpu = engine::gpu,
        group(1) = Material::<2>::ARRAY,
        group(1) = LAYOUT.entries,
        group(1) = reversed(),
        group(1, entry = "fs") = &[SMOOTH[0]],
        group(1) = split!(bind_group_entries(group = 1, wgpu = engine::gpu)),
    ));

    fn at_run_time(shader: &Shader, entries: Vec<Entry>) -> bool {
        shader.check_groups(&[wgsl_layout::bind_group!(1, entries, wgpu = engine::gpu)]).is_ok()
    }
}
