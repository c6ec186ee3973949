//! Vertex buffers.

mod integers_for_floats {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) color: vec4f }", vertex = "V")]
    struct S { color: [u8; 4] }
}

mod packed_color {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) color: vec4f }", vertex = "V")]
    struct S { color: u32 }
}

mod alias_that_is_wrong {
    use wgsl_layout::WgslLayout;
    type Uv = [u32; 2];
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) uv: vec2f }", vertex = "V")]
    struct S { uv: Uv }
}

mod components {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec4f }", vertex = "V")]
    struct S { position: [f32; 3] }
}

mod signedness {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) layer: i32 }", vertex = "V")]
    struct S { layer: u32 }
}

mod no_such_format {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) rgb: vec3u }", vertex = "V")]
    struct S { rgb: [u8; 3], _pad: u8 }
}

mod matrix_for_one_input {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) model: vec4f }", vertex = "V")]
    struct S { model: [[f32; 4]; 4] }
}

mod format_of_another_kind {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) color: vec4f }", vertex = "V")]
    struct S { #[wgsl(format = "uint8x4")] color: [u8; 4] }
}

mod format_on_other_scalars {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) color: vec4f }", vertex = "V")]
    struct S { #[wgsl(format = "unorm8x4")] color: [f32; 4] }
}

mod format_too_long {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec4f }", vertex = "V")]
    struct S { #[wgsl(format = "float32x4")] a: [f32; 3], b: f32 }
}

mod unknown_type {
    use wgsl_layout::WgslLayout;
    #[repr(C)] struct Meters(f32);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V")]
    struct S { a: Meters }
}

mod unfed {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec2f, @location(1) texCoords: vec2f }", vertex = "V")]
    struct S { position: [f32; 2], uv: [f32; 2] }
    const _: [wgpu::VertexAttribute; 2] = wgsl_layout::vertex_attributes!(S);
}

mod flat_matrix_that_may_be_padded {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec3f, @location(1) b: vec3f, @location(2) c: vec3f }", vertex = "V")]
    struct S { #[wgsl(location = 0)] m: [f32; 12] }
}

mod flat_list_that_is_padded {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec3f, @location(1) b: vec3f, @location(2) c: vec3f }", vertex = "V")]
    struct S { #[wgsl(name = ["a", "b", "c"], padded)] m: [f32; 12] }
}

mod misspelt_entry_point {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "@vertex fn vs_main(@location(0) a: f32) {}", vertex = "vs_mian")]
    struct S { a: f32 }
    const _: [wgpu::VertexAttribute; 1] = wgsl_layout::vertex_attributes!(S);
}

mod fed_twice {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V")]
    struct S { #[wgsl(location = 0)] x: f32, #[wgsl(location = 0)] y: f32 }
}

mod indivisible {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec2f, @location(1) b: vec2f, @location(2) c: vec2f }", vertex = "V")]
    struct S { #[wgsl(name = ["a", "b", "c"])] abc: [f32; 4] }
}

mod misaligned {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec4u }", vertex = "V")]
    struct S { id: u8, a: [u8; 4], _pad: [u8; 3] }
}

mod odd_stride {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec2u }", vertex = "V")]
    struct S { a: [u8; 2] }
}

mod webgl2_stride {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V", target = "webgl2")]
    struct S { a: f32, rest: [f32; 63] }
}

mod table_skips_a_field {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x4, 0), (1, wgpu::VertexFormat::Uint32, 16)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) bounds: vec4f, @location(1) snap: u32 }", vertex = "V", attributes = TABLE)]
    struct S { bounds: [f32; 4], shadow: [f32; 3], snap: u32 }
}

mod table_swaps_nested_fields {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32, 0), (1, wgpu::VertexFormat::Float32, 4)]);
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Inner { b: f32, a: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32, @location(1) b: f32 }", vertex = "V", attributes = TABLE)]
    struct S { inner: Inner }
}

mod table_on_other_scalars {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Uint32, 0)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) id: u32 }", vertex = "V", attributes = TABLE)]
    struct S { depth: f32, index: u32 }
}

mod table_on_padding {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Uint32, 0)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) id: u32 }", vertex = "V", attributes = TABLE)]
    struct S { _pad: u32, index: u32 }
}

mod table_drops_a_lane {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Float32x2, 0)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: vec3f }", vertex = "V", attributes = TABLE)]
    struct S { a: [f32; 3] }
}

mod table_lacks_an_entry {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Float32, 0)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32, @location(1) b: f32 }", vertex = "V", attributes = TABLE)]
    struct S { a: f32, b: f32 }
}

mod table_repeats_a_location {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32, 0), (0, wgpu::VertexFormat::Float32, 4)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V", attributes = TABLE)]
    struct S { a: f32, b: f32 }
}

mod table_past_the_stride {
    use wgsl_layout::WgslLayout;
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32, 0), (1, wgpu::VertexFormat::Float32x2, 4)]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V", attributes = TABLE)]
    struct S { a: f32, b: f32 }
}

mod location_too_high {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(16) a: f32 }", vertex = "V")]
    struct S { a: f32 }
}

mod location_repeated {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32, @location(0) b: f32 }", vertex = "V")]
    struct S { a: f32 }
}

mod matrix_input {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: mat2x2f }", vertex = "V")]
    struct S { a: f32 }
}

mod no_location {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { a: f32 }", vertex = "V")]
    struct S { a: f32 }
}

mod no_inputs_in_range {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V", locations = 5..=8)]
    struct S { a: f32 }
}

mod no_entry_point {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "@fragment fn V(@location(0) a: f32) {}", vertex = "V")]
    struct S { a: f32 }
}

mod table_without_a_check {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct S { a: f32 }
    const _: &[wgpu::VertexAttribute] = &wgsl_layout::vertex_attributes!(S);
}

mod format_that_this_wgpu_lacks {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: u32 }", vertex = "V")]
    struct S { a: u8, _pad: [u8; 3] }
    const _: &[wgpu_old::VertexAttribute] = &wgsl_layout::vertex_attributes!(S, wgpu = wgpu_old);
}
