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

mod buffer_as_a_vertex {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { a: f32 } @group(0) @binding(0) var<uniform> v: V;", vertex = "V")]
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

mod one_location_is_missing {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32, b: f32 }", vertex = "V")]
    struct S { a: f32, b: f32 }
}

mod unnumbered_and_renamed {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { position: vec2f }", vertex = "V")]
    struct S { pos: [f32; 2] }
}

mod unnumbered_with_locations {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { a: f32 }", vertex = "V", locations = 0)]
    struct S { a: f32 }
}

mod unnumbered_with_a_table {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { a: f32 }", vertex = "V", attributes = TABLE)]
    struct S { a: f32 }
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Float32, 0)]);
}

mod unnumbered_and_asked_for_a_table {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { a: f32 }", vertex = "V")]
    struct S { a: f32 }
    const _: &[wgpu::VertexAttribute] = &wgsl_layout::vertex_attributes!(S);
}

mod table_repeats_an_offset {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) c0: vec2f, @location(1) c1: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { turn: [[f32; 2]; 2] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x2, 0), (1, wgpu::VertexFormat::Float32x2, 0)]);
}

mod table_swaps_columns {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) c0: vec2f, @location(1) c1: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { turn: [[f32; 2]; 2] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x2, 8), (1, wgpu::VertexFormat::Float32x2, 0)]);
}

mod table_skips_a_column {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) c0: vec2f, @location(1) c1: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { turn: [[f32; 2]; 3] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x2, 8), (1, wgpu::VertexFormat::Float32x2, 16)]);
}

mod table_from_before_a_new_field {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) c0: vec2f, @location(1) c1: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { age: f32, turn: [[f32; 2]; 2] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x2, 0), (1, wgpu::VertexFormat::Float32x2, 8)]);
}

mod table_drops_a_lane_of_another_name {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec3f }", vertex = "V", attributes = TABLE)]
    struct S { at: [f32; 3] }
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Float32x2, 0)]);
}

mod table_starts_at_zero {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(1) c0: vec2f, @location(2) c1: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { turn: [[f32; 2]; 2] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x2, 0), (1, wgpu::VertexFormat::Float32x2, 8)]);
}

mod table_of_one_of_two_buffers {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec2f, @location(1) offset: vec2f, @location(2) uv: vec2f, @location(3) size: f32 }", vertex = "V", attributes = TABLE)]
    struct S { at: [f32; 2], size: f32 }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(1, wgpu::VertexFormat::Float32x2, 0), (3, wgpu::VertexFormat::Float32, 8)]);
}

mod stale_stride {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V", attributes = &LAYOUT)]
    struct S { a: f32, age: f32 }
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Float32, 0)]);
    struct VertexBufferLayout { array_stride: u64, attributes: &'static [wgpu::VertexAttribute] }
    const LAYOUT: VertexBufferLayout = VertexBufferLayout { array_stride: 4, attributes: &TABLE };
}

mod locations_crossed {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) near: f32, @location(1) far: f32 }", vertex = "V")]
    struct S { #[wgsl(location = 1)] near: f32, #[wgsl(location = 0)] far: f32 }
}

mod two_checks_need_other_offsets {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32, @location(1) b: f32 }", vertex = "V")]
    #[wgsl(source = "struct W { @location(0) b: f32 }", vertex = "W")]
    struct S { a: f32, b: f32 }
    const _: &[wgpu::VertexAttribute] = &wgsl_layout::vertex_attributes!(S);
}

mod second_check_reads_more {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32 }", vertex = "V")]
    #[wgsl(source = "struct W { @location(0) a: f32, @location(1) b: f32 }", vertex = "W")]
    struct S { a: f32, b: f32 }
    const _: &[wgpu::VertexAttribute] = &wgsl_layout::vertex_attributes!(S);
}

mod renamed_in_one_of_two_checks {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) a: f32, @location(1) depth: f32 }", vertex = "V")]
    #[wgsl(source = "struct W { @location(0) a: f32, @location(1) b: f32 }", vertex = "W")]
    struct S { a: f32, b: f32 }
}

mod all_attributes_at_once {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) in_position: vec3f, @location(1) in_color: vec4f, @location(2) model_matrix_0: vec4f, @location(3) model_matrix_1: vec4f, @location(4) model_matrix_2: vec4f, @location(5) model_matrix_3: vec4f, @location(6) cell: vec2i, @location(7) tint: vec3f }", vertex = "V")]
    struct S { pos: glam::Vec3, color: [u8; 4], model: glam::Mat4, x: i32, y: i32, _pad: [u8; 8], tint: [f32; 4] }
}

mod one_of_two_buffers {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) i_pos_scale: vec4f, @location(3) i_color: vec4f }", vertex = "V")]
    struct S { position: [f32; 3], scale: f32, color: [f32; 4] }
}

mod unknown_type_under_a_format {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) color: vec4f }", vertex = "V")]
    struct S { #[wgsl(format = "unorm8x4")] color: Rgba }
    #[repr(C)] struct Rgba(u8, u8, u8, u8);
}

mod address {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) id: vec2u }", vertex = "V")]
    struct S { id: &'static u8 }
}

mod inputs_in_a_nested_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Quad { size: [f32; 2], shadow: f32, pos: [f32; 2] }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec2f, @location(1) size: vec2f, @location(2) id: u32 }", vertex = "V")]
    struct S { id: u32, quad: Quad }
}

mod table_swaps_locations_of_other_names {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) position: vec3f, @location(1) tex_coords: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { at: [f32; 3], uv: [f32; 2] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(1, wgpu::VertexFormat::Float32x3, 0), (0, wgpu::VertexFormat::Float32x2, 12)]);
}

mod table_is_one_column_early {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) turn_0: vec2f, @location(1) turn_1: vec2f }", vertex = "V", attributes = TABLE)]
    struct S { size: [f32; 2], turn: [[f32; 2]; 2] }
    const TABLE: [wgpu::VertexAttribute; 2] = crate::table([(0, wgpu::VertexFormat::Float32x2, 0), (1, wgpu::VertexFormat::Float32x2, 8)]);
}

mod table_unpacks_lanes_that_fit {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) cell: vec2u }", vertex = "V", attributes = TABLE)]
    struct S { cell: [u32; 2] }
    const TABLE: [wgpu::VertexAttribute; 1] = crate::table([(0, wgpu::VertexFormat::Uint16x2, 0)]);
}

mod matrix_in_a_tuple {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(0) c0: vec2f, @location(1) c1: vec2f, @location(2) size: vec2f }", vertex = "V")]
    struct S([[f32; 2]; 2], [f32; 2]);
}
