//! Pairing fields with members.

mod member_without_field {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { gamma: f32, exposure: f32 }")]
    struct S { gamma: f32, _pad: f32 }
}

mod field_without_member {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { direction: vec3f }")]
    struct S { direction: [f32; 3], intensity: f32 }
}

mod two_misspelt {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { color: vec2f, range: f32, power: f32 }")]
    struct S { colour: glam::Vec2, rnage: f32, power: f32 }
}

mod renamed {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { position: vec2f }")]
    struct S { xy: [f32; 2] }
}

mod filler_that_is_read {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, _pad: f32 } fn f(s: S) -> f32 { return s . _pad; }")]
    struct S { a: f32, _unused: f32 }
}

mod filler_names_swapped {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pad_x: f32, pad_y: f32 } fn f(s: S) -> f32 { return s.pad_x + s.pad_y; }")]
    struct S { pad_y: f32, pad_x: f32 }
}

mod padding_on_both_sides_is_data {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { padding: f32 }")]
    struct S { padding: u32 }
}

mod skipped_over_data {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S { #[wgsl(skip)] a: f32 }
}

mod unknown_name {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { power: f32 }")]
    struct S { #[wgsl(name = "powr")] watts: f32 }
}

mod unknown_name_far_off {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { power: f32, range: f32 }")]
    struct S { #[wgsl(name = "intensity")] watts: f32, range: f32 }
}

mod unknown_ignore {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, scratch: u32 }", ignore = ["scrach"])]
    struct S { a: f32, _pad: u32 }
}

mod unknown_field {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { lo: f32 }", fields(strat(name = "lo")))]
    struct S { start: f32 }
}

mod not_consecutive {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, b: f32, c: f32 }")]
    struct S { #[wgsl(name = ["a", "c"])] ac: [f32; 2], b: f32 }
}

mod claimed_twice {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, b: f32 }")]
    struct S { #[wgsl(name = "a")] x: f32, b: f32, #[wgsl(name = "a")] y: f32 }
}

mod slips_in_three_places {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { power: f32, range: f32, color: f32 }")]
    struct S { #[wgsl(name = "powr")] a: f32, #[wgsl(name = "rnage")] b: f32, colour: f32 }
}

mod nested_namesake_of_another_kind {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Lanes { x: f32, y: f32, z: f32, w: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Plane { normal: vec3f, d: f32 } struct S { p: Plane }")]
    struct S { p: Lanes }
}

mod two_faults_and_one_suggestion {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct Lanes { x: f32, y: f32, z: f32, w: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Plane { normal: vec3f, d: f32 } struct S { p: Plane, extra: vec4f }")]
    struct S { p: Lanes }
}

mod tuple_too_long {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    struct S(f32, f32);
}

mod filler_word_with_an_axis {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { pad_h: u32, pad_w: u32 }")]
    struct S { pad_w: u32, pad_h: u32 }
}

mod ignored_but_read {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32, b: f32 } var<uniform> s: S; fn f() -> f32 { return s.b; }", ignore = ["b"])]
    struct S { a: f32, _pad: f32 }
}

mod ignored_but_read_in_a_nested_type {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only, ignore = ["b"])]
    struct I { a: [f32; 3], _pad: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct I { a: vec3f, b: f32 } struct S { i: I } var<uniform> s: S; fn f() -> f32 { return s.i.b; }")]
    struct S { i: I }
}

mod one_field_for_many_members {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { left_column_0: vec4f, left_column_1: vec4f, left_column_2: vec4f, left_column_3: vec4f }")]
    struct S { left: glam::Mat4 }
}

mod every_attribute_at_once {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only)]
    struct Clip { near: f32, far: f32 }
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only)]
    struct Bounds { min: [f32; 2], max: [f32; 2] }
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only)]
    struct Row { value: u32, _pad: [u32; 3] }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct Box { lo: vec2f, hi: vec2f } struct S { at: vec2f, near: f32, far: f32, bounds: Box, mode: u32 }")]
    struct S { x: f32, y: f32, clip: Clip, bounds: Bounds, mode: Row, spare: [u32; 52] }
}

mod respelt_and_swapped {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { light_color: vec4f, light_direction: vec4f }")]
    struct S { light_dir: [f32; 4], light_colour: [f32; 4] }
}

mod covering_struct_in_another_order {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)] #[wgsl(describe_only)]
    struct Range { hi: f32, lo: f32 }
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { lo: f32, hi: f32 }")]
    struct S { #[wgsl(name = ["lo", "hi"])] range: Range }
}

mod renamed_for_one_of_two_shaders {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { a: f32 }")]
    #[wgsl(source = "struct S { b: f32 }")]
    struct S { a: f32 }
}

mod gained_in_rust {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct S { tint: vec4f, _pad: vec2u, flags: u32 }")]
    struct S { tint: [f32; 4], uv: glam::Vec2, flags: u32, label: u32 }
}
