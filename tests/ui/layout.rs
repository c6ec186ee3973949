//! Offsets, sizes and scalars.

mod packed_matrix {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { mat: mat3x3f, size: vec2u, z: f32 }")]
    struct S { pub mat: [[f32; 3]; 3], pub(crate) size: [u32; 2], z: f32 }
}

mod transposed_matrix {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pose: mat3x4f }")]
    struct S { pose: [[f32; 3]; 4] }
}

mod too_few_columns {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pose: mat4x4f }")]
    struct S { pose: [[f32; 4]; 3] }
}

mod array_of_vec3 {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { colors: array<vec3f, 4> }")]
    struct S { colors: [[f32; 3]; 4], _pad: [f32; 4] }
}

mod array_length {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { cells: array<u32, 8> }")]
    struct S { cells: [u32; 6] }
}

mod inner_stride_at_the_right_size {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { cells: array<f32, 8> }")]
    struct S { cells: [[f32; 4]; 2] }
}

mod short_vector {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec4f, size: vec2f }")]
    struct S { color: [f32; 4], size: f32, _pad: [u32; 3] }
}

mod wide_field {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { id: u32, color: vec4f }")]
    struct S { id: [u32; 4], color: [f32; 4] }
}

mod four_lanes_over_a_member {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec3f, power: f32 }")]
    struct S { color: [f32; 4], power: f32 }
}

mod padded_over_a_member {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, b: f32 }")]
    struct S { #[wgsl(padded)] a: [f32; 2], b: f32 }
}

mod vector_after_scalar {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { time: f32, size: vec2f }")]
    struct S { time: f32, size: [f32; 2], _pad: f32 }
}

mod padded_too_eagerly {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { center: vec3f, radius: f32 }")]
    struct S { center: [f32; 3], _pad0: f32, radius: f32 }
}

mod after_explicit_size {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { @size(16) a: u32, b: u32 }")]
    struct S { a: u32, b: u32 }
}

mod explicit_align {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: u32, @align(16) b: u32 }")]
    struct S { a: u32, b: u32 }
}

mod rust_aligns_more {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { id: f32, rows: array<f32, 4> }")]
    struct S { id: f32, rows: glam::Vec4 }
}

mod swapped {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { near: f32, far: f32 }")]
    struct S { far: f32, near: f32 }
}

mod scalar_kind {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { flags: u32 }")]
    struct S { flags: f32 }
}

mod scalar_width {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { position: vec2f }")]
    struct S { position: [f64; 2] }
}

mod rust_bool {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { on: u32 }")]
    struct S { on: bool }
}

mod rust_usize {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { len: u64 }")]
    struct S { len: usize }
}

mod bytes_for_a_vector {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { words: vec2u }")]
    struct S { words: [u8; 8] }
}

mod short_of_end_padding {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec4f, size: f32 }")]
    struct S { color: [f32; 4], size: f32 }
}

mod too_large {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec4f }")]
    struct S { color: [f32; 4], _pad: [u8; 240] }
}

mod too_aligned {
    use wgsl_layout::WgslLayout;
    #[repr(align(16))]
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { id: u32 }")]
    struct S { id: u32 }
}

mod not_the_stated_size {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec4f }", size = 256)]
    struct S { color: [f32; 4], _pad: [u8; 16] }
}

mod filler_that_is_aligned {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { strength: f32, _pad: vec3f }")]
    struct S { strength: f32, _pad: [f32; 3] }
}

mod no_fields {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { position: vec3f } struct S { viewProj: mat4x4f, in: u32, lights: array<Light, 2> }")]
    struct S {}
}

mod tuple {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, b: vec2f }")]
    struct S(f32, pub [f32; 2]);
}

mod nested_in_an_array {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Light { position: [u32; 3], range: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { position: vec3f, range: f32 } struct S { lights: array<Light, 4> }")]
    struct S { lights: [Light; 4] }
}

mod nested_and_short {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Light { position: [f32; 3] }
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Rig { key: Light }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { position: vec3f } struct Rig { key: Light } struct S { rig: Rig }")]
    struct S { rig: Rig }
}

mod nested_array_length {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Lamp { range: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { range: f32 } struct S { lights: array<Light, 4> }")]
    struct S { lights: [Lamp; 3] }
}

mod nested_and_checked {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { range: f32 } struct S { key: Light, fill: Light }")]
    struct Light { range: u32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { range: f32 } struct S { key: Light, fill: Light }")]
    struct S { key: Light, fill: Light }
}

mod joined_fields {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { clip: vec3f, id: u32 }")]
    struct S { #[wgsl(name = "clip")] near: f32, #[wgsl(name = "clip")] far: f32, id: u32 }
}

mod second_of_joined_fields {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { v: vec2f }")]
    struct S { #[wgsl(name = "v")] a: f32, #[wgsl(name = "v")] b: u32 }
}

mod half_bitcast {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { v: u32 }")]
    struct S { #[wgsl(name = "v", bitcast)] a: u8, #[wgsl(name = "v")] b: i8, #[wgsl(name = "v", bitcast)] c: u16 }
}

mod tail_element_that_is_checked {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct W { a: u32 } struct S { n: u32, t: array<W> }")]
    struct W { a: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct W { a: u32 } struct S { n: u32, t: array<W> }", tail = W)]
    struct S { n: u32 }
}

mod covering_field {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { lo: f32, hi: u32 }")]
    struct S { #[wgsl(name = ["lo", "hi"])] range: [f32; 2] }
}

mod flattened {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Extent { width: u32, height: u32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { id: u32, width: u32, height: f32 }")]
    struct S { id: u32, #[wgsl(flatten)] extent: Extent }
}

mod variable {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "@group(0) @binding(0) var<uniform> tint: vec4f;", var = "tint")]
    struct S { r: f32, g: f32, b: f32, a: u32 }
}

mod variable_element {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "@group(0) @binding(0) var<storage> points: array<vec3f>;", var = "points")]
    struct S { x: f32, y: f32, z: f32 }
}

mod header {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { count: u32, items: array<vec4f> }")]
    struct S { count: u32 }
}

mod tail_stride {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { count: u32, points: array<vec3f> }", tail = [f32; 3])]
    struct S { count: u32, _pad: [u32; 3] }
    const _: u64 = <S as wgsl_layout::Tail>::MIN_BINDING_SIZE;
}

mod slice_scalar {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { count: u32, items: array<f32> }")]
    struct S { count: u32, items: [u32] }
}

mod tail_without_an_array {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { count: u32 }", tail = u32)]
    struct S { count: u32 }
}

mod vertex_as_a_buffer {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { @location(0) position: vec3f, @location(1) normal: vec3f }")]
    struct S { position: [f32; 3], normal: [f32; 3] }
}

mod shadowed_primitive {
    use wgsl_layout::WgslLayout;
    #[allow(non_camel_case_types)] type f32 = u32;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { size: f32 }")]
    struct S { size: f32 }
}

mod constant_length {
    use wgsl_layout::WgslLayout;
    const N: usize = 6;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { cells: array<u32, 8> }")]
    struct S { cells: [u32; N] }
}

mod alias_that_is_wrong {
    use wgsl_layout::WgslLayout;
    type Size = [u16; 2];
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { id: u32, size: vec2h }")]
    struct S { id: u32, size: Size }
}

mod namesake_of_a_right_type {
    use wgsl_layout::WgslLayout;
    mod wrong { #[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)] #[repr(C)] pub struct L { b: f32 } }
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct L { a: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct L { a: f32 } struct S { l: L }")]
    struct S { l: wrong::L }
}

mod shadowed_math_type {
    use wgsl_layout::WgslLayout;
    use glam::UVec2 as Vec2;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { size: vec2f }")]
    struct S { size: Vec2 }
}

mod two_faults_in_the_map {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: i32, b: f32, c: u32 }")]
    struct S { a: u32, b: f32, c: i32 }
}

mod padding_for_a_column {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only)]
    struct M { m: glam::Mat3, _pad: [f32; 3] }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { m: mat3x3f }")]
    struct S { m: M }
}

mod column_across_two_fields {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { m: mat2x4f }")]
    struct S { #[wgsl(name = "m")] a: [f32; 6], #[wgsl(name = "m")] b: [f32; 2] }
}

mod one_element_for_an_array {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: vec4f } var<uniform> all: array<S, 2>;", var = "all")]
    struct S { a: [f32; 4], _pad: [f32; 4] }
}

mod too_aligned_inside {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only)]
    struct I { m: glam::Mat2 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct I { m: mat2x2f } struct S { a: vec2f, i: I }")]
    struct S { a: [f32; 2], i: I }
}

mod too_large_for_its_array {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 } var<storage> all: array<S>;")]
    struct S { a: f32, _pad: [u32; 63] }
}

mod with_cfg_and_other_attributes {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, b: vec2f }")]
    struct S { #[allow(unused)] a: f32, #[cfg(any())] _pad: u32, #[cfg(all())] b: [f32; 3] }
}

mod padding_in_the_lanes_of_a_variable {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "var<uniform> zoom: vec4f;", var = "zoom")]
    struct S { x: f32, y: f32, _pad: [f32; 2] }
}

mod matrix_for_a_vector {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { view: vec4f }")]
    struct S { view: glam::Mat4 }
}
