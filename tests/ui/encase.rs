use encase::ShaderType;
use glam::Vec3;
use wgsl_layout::WgslLayout;

mod array_for_a_vector {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Beam { width: f32, towards: vec3f }")]
    struct Beam { width: f32, towards: [f32; 3] }
}

mod padding_moves_a_field {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Glow { gain: f32, hue: vec4f }")]
    #[repr(C)]
    struct Glow { gain: f32, _pad: glam::Vec3, hue: glam::Vec4 }
}

mod only_memory_is_wrong {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Edge { a: vec3f, b: vec3f }")]
    #[repr(C)]
    struct Edge { a: Vec3, b: Vec3 }
}

mod members_left_over {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Haze { steps: u32, near: f32, far: f32 }")]
    pub struct Haze { pub steps: u32, pub range: f32 }
}

mod names_differ {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Haze { near: f32, _pad: f32, far_plane: f32 }")]
    struct Haze { #[shader(size(8))] near: f32, far: f32 }
}

mod vec_for_a_fixed_array {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Trail { points: array<vec3f, 4> }")]
    struct Trail { #[shader(size(runtime))] points: Vec<Vec3> }
}

mod gaps_in_the_shader {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Gaps { a: f32, _pad: vec2f, b: f32, @align(32) c: u32, d: array<vec2u> }")]
    struct Gaps { a: f32, b: f32, c: u32, #[allow(unused)] #[shader(size(runtime))] d: Vec<glam::UVec2> }
}

mod wrong_scalar_in_a_nested_struct {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(describe_only)]
    struct Bulb { watts: f32, at: Vec3 }
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Bulb { watts: u32, at: vec3f } struct Room { bulbs: array<Bulb, 2> }")]
    struct Room { bulbs: [Bulb; 2] }
}

mod nested_struct_reports_its_own {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Bulb { watts: u32 }")]
    struct Bulb { watts: f32 }
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Bulb { watts: u32 } struct Room { bulb: Bulb }")]
    struct Room { bulb: Bulb }
}

mod nested_struct_checks_only_its_memory {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Two { a: f32, b: f32 }", encase = false)]
    #[repr(C)]
    struct Two { a: f32, #[shader(align(16))] b: f32 }
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Two { a: f32, b: f32 } struct Outer { two: Two }")]
    struct Outer { two: Two }
}

mod matrix_of_another_size {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Turn { by: mat3x3f }")]
    struct Turn { by: glam::Mat4 }
}

mod stride_of_a_vec {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Trail { points: array<vec3f> }")]
    struct Trail { #[shader(size(runtime))] points: Vec<[f32; 3]> }
}

mod too_short {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Time { now: f32, _pad: vec3f }")]
    struct Time { now: f32 }
}

mod half_floats {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "enable f16; struct Tone { level: f16 }")]
    struct Tone { level: f32 }
}

mod uniform_rules_hold {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Taps { all: array<f32, 4> } @group(0) @binding(0) var<uniform> taps: Taps;")]
    struct Taps { all: [f32; 4] }
}

mod nested_struct_without_the_derive {
    use super::*;
    #[derive(ShaderType)]
    struct Bulb { watts: f32 }
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct Bulb { watts: f32 } struct Room { bulb: Bulb }")]
    struct Room { bulb: Bulb }
}

mod impl_by_hand {
    use super::*;
    #[derive(WgslLayout)]
    #[wgsl(source = "struct Id { id: u32 }")]
    #[repr(C)]
    struct Id { id: u32 }
    impl ShaderType for Id { type ExtraMetadata = (); const METADATA: encase::private::Metadata<()> = u32::METADATA; }
}

mod neither_repr_nor_shader_type {
    use super::*;
    #[derive(WgslLayout)]
    #[wgsl(source = "struct Loose { a: u32 }")]
    struct Loose { a: f32 }
    #[derive(WgslLayout)]
    #[wgsl(source = "struct Loose { a: u32 } struct Outer { loose: Loose }")]
    #[repr(C)]
    struct Outer { loose: Loose }
}

mod generic_with_neither {
    use super::*;
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    struct Loose<T> { a: T }
}

mod option_without_shader_type {
    use super::*;
    #[derive(WgslLayout)]
    #[wgsl(source = "struct Plain { a: u32 }", encase)]
    #[repr(C)]
    struct Plain { a: f32 }
}

mod option_without_shader_type_in_an_assertion {
    wgsl_layout::assert_wgsl!(source = "var<storage> bytes: u32;", var(bytes, encase) = [u8; 4]);
}

mod option_on_a_vertex_buffer {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct In { @location(0) a: f32 }", vertex = "In", encase)]
    #[repr(C)]
    struct Point { a: f32 }
}

mod no_repr_nested_in_memory {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(describe_only)]
    struct One { a: f32 }
    #[derive(WgslLayout)]
    #[wgsl(source = "struct One { a: f32 } struct Outer { one: One }")]
    #[repr(C)]
    struct Outer { one: One }
}

mod no_repr_as_a_vertex_buffer {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(source = "struct In { @location(0) a: f32 }", vertex = "In")]
    struct Point { a: f32 }
}

mod no_repr_asserted_as_a_vertex_buffer {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(describe_only)]
    struct Point { a: f32 }
    wgsl_layout::assert_wgsl!(source = "struct In { @location(0) a: f32 }", vertex(In) = Point);
}

mod no_repr_asserted_in_memory {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(describe_only)]
    struct One { a: f32 }
    wgsl_layout::assert_wgsl!(source = "struct One { a: f32 }", struct(One, encase = false) = One);
}

mod generic_instance {
    use super::*;
    #[derive(ShaderType, WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Pair<T> { a: T, b: T }
    wgsl_layout::assert_wgsl!(source = "struct Pair { a: array<f32, 3>, b: array<f32, 3> }", struct(Pair) = Pair<Vec3>);
}

mod matrix_either_way {
    wgsl_layout::assert_wgsl!(source = "var<uniform> turn: mat3x3f;", var(turn) = glam::Mat3);
}
