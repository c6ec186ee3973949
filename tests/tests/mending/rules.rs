//! Which names are data, and which members may be ignored.

#![allow(dead_code)]

use wgsl_layout::{Check, Shader, Space, WgslLayout, assert_wgsl};

use crate::program::{Field, Program, Struct, Type};

/// Whether fields of these names, all `u32`, agree with such members.
fn names_agree(fields: &str, members: &str) -> bool {
    let fields = fields.split(' ').map(|name| Field::new(name, Type::parse("u32"))).collect();
    let members: Vec<_> = members.split(' ').map(|name| format!("{name}: u32")).collect();
    let program = Program { structs: vec![Struct { name: "Root".into(), is_tuple: false, fields }], size: None };
    program.check(&format!("struct Root {{ {} }}", members.join(", "))).is_ok()
}

#[test]
fn a_filler_word_with_a_letter_is_data_on_both_sides_unless_it_is_one_of_a_series() {
    assert!(!names_agree("pad_w pad_h", "pad_h pad_w"));
    assert!(!names_agree("padding_y padding_x", "paddingX paddingY"));
    assert!(names_agree("pad_h pad_w", "pad_h pad_w"));
    assert!(names_agree("pad_w pad_h", "_pad0 _pad1"));
    assert!(names_agree("pad_b pad_a", "pad_a pad_b"));
    assert!(names_agree("pad_b pad_c _pad", "pad_a pad_b pad_c"));
    assert!(!names_agree("pad_w pad_h unused_a", "pad_h pad_w unused_a"));
}

macro_rules! described {
    ($($item:item)+) => {$( #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)] $item )+};
}

described! {
    struct Padded { x: f32, y: f32, _pad: [f32; 2] }
    struct Hidden { x: f32, y: f32, _rest: [f32; 2] }
    struct Named { x: f32, y: f32, #[wgsl(name = "v")] _pad: [f32; 2] }
    struct Unread { _xy: [f32; 2], _zw: [f32; 2], unit: std::marker::PhantomData<u8> }
    struct Half { a: f32, _pad: f32 }
}

#[test]
fn padding_is_no_lane_unless_it_is_given_a_name() {
    let shader = Shader::new("var<uniform> v: vec4f;");
    assert!(shader.check_var::<Padded>("v").is_err() && shader.check_var::<Hidden>("v").is_err());
    assert!(shader.check_var::<Named>("v").is_ok() && shader.check_var::<Unread>("v").is_ok());
}

#[test]
fn a_member_may_be_ignored_unless_the_shader_reads_what_only_the_host_writes() {
    let may_ignore = |variable: &str, body: &str, check: Check| {
        let wgsl =
            format!("struct Half {{ a: f32, b: f32 }} struct Outer {{ half: Half }} {variable} fn f() {{ {body} }}");
        let verdict = Shader::new(&wgsl).check_with::<Half>(&check.ignore(&["b"]));
        verdict.inspect_err(|error| assert!(error.cause_line().contains("ignores `b: f32`"), "{error}")).is_ok()
    };
    let half = || Check::structure("Half");
    assert!(!may_ignore("var<uniform> v: Half;", "g(v.b);", half()));
    assert!(!may_ignore("var<immediate> v: Half;", "let copy = v; g(copy.b);", Check::var("v")));
    assert!(!may_ignore("var<uniform> v: Outer;", "g(v.half.b);", half()));
    assert!(!may_ignore("", "g(imported.b);", half().space(Space::Uniform)));
    assert!(may_ignore("var<uniform> v: Half;", "g(v.a);", half()));
    assert!(may_ignore("var<storage, read_write> v: Half;", "g(v.b);", half()));
    assert!(may_ignore("var<uniform> v: Half; var<storage, read_write> w: Half;", "g(w.b);", half()));
}

assert_wgsl!(
    source = "struct Half { a: f32, b: f32 } var<storage, read_write> v: Half; fn f() -> f32 { return v.b; }",
    struct(Half, ignore = ["b"]) = Half,
);
