//! Field types that do not agree, or cannot be compared.

mod unknown {
    use wgsl_layout::WgslLayout;
    #[repr(transparent)] struct Bits(u32);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { flags: u32 }")]
    struct S { flags: Bits }
}

mod reference {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { size: vec2f }")]
    struct S { size: &'static glam::Vec2 }
}

mod boxed {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { size: vec2f }")]
    struct S { size: Box<[f32; 2]> }
}

mod lends_from_elsewhere {
    use wgsl_layout::WgslLayout;
    #[derive(Clone, Copy)] struct Handle(&'static [f32; 2]);
    impl AsRef<[f32; 2]> for Handle { fn as_ref(&self) -> &[f32; 2] { self.0 } }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { size: vec2f }")]
    struct S { size: Handle }
}

mod bf16 {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { uv: vec2h }")]
    struct S { uv: [half::bf16; 2] }
}

mod bf16_behind_an_alias {
    use wgsl_layout::WgslLayout;
    type Uv = [half::bf16; 2];
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { uv: vec2h }")]
    struct S { uv: Uv }
}

mod row_matrix {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pose: mat4x4f }")]
    struct S { pose: mint::RowMatrix4<f32> }
}

mod row_matrix_behind_an_alias {
    use wgsl_layout::WgslLayout;
    type Pose = mint::RowMatrix4<f32>;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pose: mat4x4f }")]
    struct S { pose: Pose }
}

mod packed_math_matrix {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { normal: mat3x3f }")]
    struct S { normal: glam::Mat3, _pad: [f32; 3] }
}

mod padding_lane_as_data {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec4f }")]
    struct S { color: glam::Vec3A }
}

mod padding_row_as_data {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pose: mat3x4f }")]
    struct S { pose: glam::Mat3A }
}

mod transposed_math_matrix {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pose: mat3x4f }")]
    struct S { pose: nalgebra::Matrix3x4<f32> }
}

mod generic_argument {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Pair<T> { a: T, b: T }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Pair { a: vec2f, b: vec2f } struct S { pair: Pair }")]
    struct S { pair: Pair<glam::IVec2> }
}

mod enum_kind {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(i32)] enum Mode { Fill }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { mode: u32 }")]
    struct S { mode: Mode }
}

mod stand_in_size {
    use wgsl_layout::WgslLayout;
    #[repr(C)] struct Glow([f32; 3]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { glow: vec4f }")]
    struct S { #[wgsl(as = [f32; 4])] glow: Glow }
}

mod flatten_of_no_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(flatten)] a: f32 }
}

mod no_repr {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)]
    struct S { a: f32 }
}

mod enum_without_repr {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    enum Mode { Fill }
}

mod enum_with_fields {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(u32)]
    enum Mode { Fill, Line(f32) }
}

mod a_union {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    union Bits { a: u32, b: f32 }
}

mod generic_with_a_shader {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S<T> { a: T }
}

mod holds_a_type_with_an_error {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)]
    struct Light { a: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { a: f32 } struct S { light: Light }")]
    struct S { light: Light }
}

mod unknown_for_a_struct {
    use wgsl_layout::WgslLayout;
    struct Bounds { lo: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Box { lo: f32 } struct S { bounds: Box }")]
    struct S { bounds: Bounds }
}

mod unknown_among_other_needs {
    use wgsl_layout::WgslLayout;
    struct Rgba([f32; 4]);
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { tint: vec4f, glow: f32 }")]
    struct S { tint: Rgba, bloom: f32, _pad: [u32; 59] }
}

mod fix_in_other_libraries {
    use wgsl_layout::WgslLayout;
    use glam::Mat3;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: mat3x3f, b: vec4f, c: mat3x3f }")]
    struct S { a: nalgebra::Matrix3<f32>, b: mint::Vector3<f32>, c: Mat3 }
}

mod big_endian {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { n: u32 }")]
    struct S { n: zerocopy::big_endian::U32 }
}
