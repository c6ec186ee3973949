//! `assert_wgsl!`.

mod constant {
    const MAX: usize = 24;
    wgsl_layout::assert_wgsl!(
        source = "const MAX = 32;",
        const(MAX) = MAX
    );
}

mod constant_truncated {
    wgsl_layout::assert_wgsl!(
        source = "const MAX = 1u;",
        const(MAX) = 4294967297
    );
}

mod float {
    wgsl_layout::assert_wgsl!(
        source = "const GAMMA: f32 = 2.2;",
        const(GAMMA) = 2.4
    );
}

mod float_for_an_integer {
    wgsl_layout::assert_wgsl!(
        source = "const N = 8;",
        const(N) = 8.5
    );
}

mod boolean {
    wgsl_layout::assert_wgsl!(
        source = "const ON = true;",
        const(ON) = 1
    );
}

mod boolean_for_an_integer {
    wgsl_layout::assert_wgsl!(
        source = "const N = 1;",
        const(N) = true
    );
}

mod vector_constant {
    wgsl_layout::assert_wgsl!(
        source = "const UP = vec3(0, 1, 0);",
        const(UP) = 1
    );
}

mod an_override {
    wgsl_layout::assert_wgsl!(
        source = "override N = 1u;",
        const(N) = 1
    );
}

mod misspelt_constant {
    wgsl_layout::assert_wgsl!(
        source = "const TILE = 8;",
        const(TIEL) = 8
    );
}

mod binding {
    wgsl_layout::assert_wgsl!(
        source = "@group(0) @binding(7) var<uniform> time: f32;",
        binding(time) = (0, 5)
    );
}

mod binding_from_a_constant {
    const TIME: (u32, u32) = (0, 7);
    wgsl_layout::assert_wgsl!(
        source = "@group(1) @binding(7) var<uniform> time: f32;",
        binding(time) = TIME
    );
}

mod binding_alone {
    wgsl_layout::assert_wgsl!(
        source = "@group(0) @binding(7) var<uniform> time: f32;",
        binding(time) = 7
    );
}

mod not_bound {
    wgsl_layout::assert_wgsl!(
        source = "var<private> time: f32;",
        binding(time) = (0, 0)
    );
}

mod workgroup {
    wgsl_layout::assert_wgsl!(
        source = "@compute @workgroup_size(8, 8) fn main() {}",
        workgroup_size(main) = [8]
    );
}

mod workgroup_of_an_override {
    wgsl_layout::assert_wgsl!(
        source = "override N = 8u; @compute @workgroup_size(N) fn main() {}",
        workgroup_size(main) = [8, 1, 1]
    );
}

mod structure {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct S { a: u32 }
    wgsl_layout::assert_wgsl!(
        source = "struct S { a: f32 }",
        struct(S) = S
    );
}

mod variable {
    wgsl_layout::assert_wgsl!(
        source = "@group(0) @binding(0) var<uniform> tint: vec3f;",
        var(tint) = glam::Vec2
    );
}

mod fed_by_none {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct A { a: f32 }
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct C { c: f32 }
    wgsl_layout::assert_wgsl!(
        source = "@vertex fn vs(@location(0) a: f32, @location(1) b: f32) {}",
        vertex(vs) = (A, C)
    );
}

mod fed_by_two {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct A { a: f32 }
    #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct B { a: f32, b: f32 }
    wgsl_layout::assert_wgsl!(
        source = "@vertex fn vs(@location(0) a: f32, @location(1) b: f32) {}",
        vertex(vs) = (A, B)
    );
}

mod table_made_for_other_locations {
    use wgsl_layout::WgslLayout;
    #[derive(WgslLayout)] #[repr(C)]
    #[wgsl(source = "struct V { @location(1) a: f32, @location(0) b: f32 }", vertex = "V")]
    struct A { a: f32, b: f32 }
    wgsl_layout::assert_wgsl!(
        source = "@vertex fn vs(@location(0) a: f32, @location(1) b: f32) {}",
        vertex(vs) = A
    );
}

mod unknown_assertion {
    wgsl_layout::assert_wgsl!(
        source = "const N = 1;",
        cosnt(N) = 1
    );
}

mod nothing {
    wgsl_layout::assert_wgsl!(source = "");
}

mod listed_field_of_another_type {
    wgsl_layout::assert_wgsl!(source = "struct S { x: u32, y: i32, z: u32 }", struct(S) = wgpu::DispatchIndirectArgs { x, y, z });
}

mod listed_fields_in_another_order {
    wgsl_layout::assert_wgsl!(source = "struct S { y: u32, x: u32, z: u32 }", struct(S) = wgpu::DispatchIndirectArgs { y, x, z });
}

mod listed_field_that_does_not_exist_2 {
    wgsl_layout::assert_wgsl!(source = "struct S { x: u32, y: u32, w: u32 }", struct(S) = wgpu::DispatchIndirectArgs { x, y, w });
}

mod listed_field_left_out {
    wgsl_layout::assert_wgsl!(source = "struct S { x: u32, y: u32 }", struct(S) = wgpu::DispatchIndirectArgs { x, y });
}

mod ignored_but_read {
    #[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    struct S { a: f32, _pad: f32 }
    wgsl_layout::assert_wgsl!(source = "struct S { a: f32, b: f32 } var<immediate> s: S; fn f() -> f32 { return s.b; }", struct(S, ignore = ["b"]) = S);
}
