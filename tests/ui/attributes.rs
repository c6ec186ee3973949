//! Slips in `#[wgsl(..)]`.

mod no_attribute {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    struct S { a: f32 }
    const _: usize = S::LAYOUT.size();
}

mod no_shader {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(struct = "S")]
    struct S { a: f32 }
}

mod no_parentheses {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl = "a.wgsl"]
    struct S { a: f32 }
}

mod misspelt_option {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct T { a: f32 }", strcut = "T")]
    struct S { a: f32 }
}

mod unknown_option {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", frobnicate)]
    struct S { a: f32 }
}

mod option_of_another_derive {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(rename = "a")] b: f32 }
}

mod field_option_on_the_type {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", name = "S")]
    struct S { a: f32 }
}

mod type_option_on_a_field {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(size = 4)] a: f32 }
}

mod given_twice {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", struct = "S", struct = "S")]
    struct S { a: f32 }
}

mod missing_comma {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", struct = "S" size = 4)]
    struct S { a: f32 }
}

mod missing_value {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", size =)]
    struct S { a: f32 }
}

mod constant_for_a_shader {
    use wgsl_layout::WgslLayout;
    const SHADER: &str = "struct S { a: f32 }";
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = SHADER)]
    struct S { a: f32 }
}

mod missing_quotes {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", struct = S)]
    struct S { a: f32 }
}

mod macro_for_a_string {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = include_str!("a.wgsl"))]
    struct S { a: f32 }
}

mod not_a_number {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", size = "256")]
    struct S { a: f32 }
}

mod flag_with_a_value {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(bitcast = true)] a: f32 }
}

mod unknown_space {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", space = "unifrom")]
    struct S { a: f32 }
}

mod unknown_format {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(format = "Unorm8x4")] a: f32 }
}

mod two_subjects {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", struct = "S", var = "s")]
    struct S { a: f32 }
}

mod described_and_checked {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", describe_only)]
    struct S { a: f32 }
}

mod locations_without_vertex {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", locations = 0..2)]
    struct S { a: f32 }
}

mod empty_range {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", vertex = "S", locations = 2..2)]
    struct S { a: f32 }
}

mod skipped_and_named {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(skip, name = "a")] a: f32 }
}

mod def_without_a_literal {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }", defs(MAX = LIMIT))]
    struct S { a: f32 }
}

mod tail_and_slice {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: array<f32> }", tail = f32)]
    struct S { a: [f32] }
}

mod independent_slips_3 {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct T { a: f32, b: f32 }", struct = "TT", traget = "webgl2")]
    struct S { a: f32, #[wgsl(bitcats)] b: f32 }
}

mod missing_file {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(file = "light.wgsl")]
    struct S { a: f32 }
}

mod misspelt_file {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(file = "shaders/ligth.wgsl")]
    struct S { a: f32 }
}

mod folder {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(file = "shaders")]
    struct S { a: f32 }
}

mod not_utf8 {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(file = "latin1.wgsl")]
    struct S { a: f32 }
}

mod no_build_script {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(file = "$WGSL_LAYOUT_UNSET/a.wgsl")]
    struct S { a: f32 }
}
