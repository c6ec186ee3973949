//! Shaders that cannot be read, or that break a rule.

mod misspelt_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Material { a: f32 }", struct = "Materail")]
    struct S { a: f32 }
}

mod default_name {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { a: f32 } struct Fog { a: f32 }")]
    struct S { a: f32 }
}

mod variable_for_a_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "@group(0) @binding(0) var<uniform> tint: vec4f;", struct = "tint")]
    struct S { a: f32 }
}

mod variable_without_a_type {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "var<private> x = 1;", var = "x")]
    struct S { a: f32 }
}

mod alias_of_no_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "alias S = vec4f;")]
    struct S { a: f32 }
}

mod misspelt_type {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f33 }")]
    struct S { a: f32 }
}

mod type_from_another_file {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: Light }")]
    struct S { a: f32 }
}

mod path_to_another_file {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { a: f32 } struct S { a: other::Light }")]
    struct S { a: f32 }
}

mod constant_from_the_program {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32, COUNT> }")]
    struct S { a: f32 }
}

mod missing_comma {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 b: f32 }")]
    struct S { a: f32 }
}

mod not_closed {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, fn f() {}")]
    struct S { a: f32 }
}

mod holds_itself {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: S }")]
    struct S { a: f32 }
}

mod declared_twice {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }\nstruct S { a: u32 }")]
    struct S { a: f32 }
}

mod error_in_a_nested_checked_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { a: f33 } struct S { a: Light }")]
    struct Light { a: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Light { a: f33 } struct S { a: Light }")]
    struct S { a: Light }
}

mod condition {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32,\n#ifdef FOAM\nb: f32\n#endif\n}")]
    struct S { a: f32 }
}

mod wesl_condition {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, @if(FOAM) b: f32 }")]
    struct S { a: f32 }
}

mod comparison_without_a_value {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "#if LAYERS > 2\nstruct S { a: f32 }\n#endif", defs())]
    struct S { a: f32 }
}

mod excluded {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "#ifdef FOAM\nstruct S { a: f32 }\n#endif", defs())]
    struct S { a: f32 }
}

mod misspelt_def {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, @if(FOAM) b: f32 }", defs(FAOM))]
    struct S { a: f32 }
}

mod placeholder {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32, #{COUNT}> }")]
    struct S { a: f32 }
}

mod directive_inside {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32,\n#include fields\n}")]
    struct S { a: f32 }
}

mod override_length {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "override N = 1u; struct S { a: array<f32, N> }")]
    struct S { a: f32 }
}

mod bool_member {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: bool }")]
    struct S { a: u32 }
}

mod texture_member {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: texture_2d<f32> }")]
    struct S { a: f32 }
}

mod empty {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S {}")]
    struct S {}
}

mod runtime_array_not_last {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32>, b: f32 }")]
    struct S { a: f32 }
}

mod uniform_stride {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32, 8> } @group(0) @binding(0) var<uniform> s: S;")]
    struct S { a: [f32; 8] }
}

mod uniform_element {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 } @group(0) @binding(0) var<uniform> s: array<S, 4>;")]
    struct S { a: f32 }
}

mod uniform_nested_offset {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct R { lo: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct R { lo: f32 } struct S { a: f32, r: R }", space = "uniform")]
    struct S { a: f32, r: R }
}

mod uniform_after_a_struct {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct R { lo: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct R { lo: f32 } struct S { r: R, a: f32 }", space = "uniform")]
    struct S { r: R, a: f32 }
}

mod uniform_through_nesting {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: atomic<u32> } struct Outer { s: S } @group(0) @binding(0) var<uniform> o: Outer;")]
    struct S { a: u32 }
}

mod uniform_runtime_array {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: vec4f, rest: array<vec4f> } @group(0) @binding(0) var<uniform> s: S;")]
    struct S { a: [f32; 4] }
}

mod uniform_too_large {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: vec4f } @group(0) @binding(0) var<uniform> s: array<S, 4097>;")]
    struct S { a: [f32; 4] }
}

mod uniform_under_a_condition {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32, 2> } @if(SMALL) @group(0) @binding(0) var<uniform> s: S;")]
    struct S { a: [f32; 2] }
}

mod atomic_in_read_only_storage {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: atomic<u32> } @group(0) @binding(0) var<storage> s: S;")]
    struct S { a: u32 }
}

mod immediate_array {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32, 2> } var<immediate> s: S;")]
    struct S { a: [f32; 2] }
}

mod webgl2_size {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 } @group(0) @binding(0) var<uniform> s: S;", target = "webgl2")]
    struct S { a: f32 }
}

mod webgl2_storage {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 } @group(0) @binding(0) var<storage> s: S;", target = "webgl2")]
    struct S { a: f32 }
}

mod webgl2_f16 {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: vec4h }", target = "webgl2")]
    struct S { a: [half::f16; 4] }
}

mod oversize_element {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 } @group(0) @binding(0) var<storage> s: array<S>;", size = 256)]
    struct S { a: f32, _pad: [u8; 252] }
}

mod oversize_nested {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 } alias T = S; struct Outer { t: T }", size = 256)]
    struct S { a: f32, _pad: [u8; 252] }
}

mod undersize {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: vec4f }", size = 4)]
    struct S { a: f32 }
}

mod browsers_differ_in_offset {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct I { a: u32, _pad: [u32; 3] }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct I { @align(16) a: u32 } struct S { lead: u32, inner: I }")]
    struct S { lead: u32, inner: I }
}

mod browsers_differ_in_size {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct I { a: u32, _pad: [u32; 3] }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct I { @align(4 * 4) a: u32 } struct S { inner: I, t: u32 }")]
    struct S { inner: I, t: u32 }
}

mod browsers_refuse {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct I { a: u32, _pad: [u32; 3] }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct I { @align(16) a: u32 } struct S { @align(4) inner: I }")]
    struct S { inner: I }
}

mod huge_size {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: u32, @size(4294967292u) b: u32, c: u32 }")]
    struct S { a: f32 }
}

mod template_block {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "{% if legacy %} struct S { a: f32 } {% endif %}")]
    struct S { a: f32 }
}

mod rust_file {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(file = "src/cases.rs")]
    struct S { a: f32 }
}
