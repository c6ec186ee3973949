//! Structs as projects write them. That this file builds is half of each test; the other half is
//! that the description is right, or that a changed shader is refused.

#![allow(dead_code, non_snake_case)]

use std::marker::PhantomData;
use std::mem::offset_of;
use std::num::{NonZeroU32, Wrapping};
use std::sync::atomic::AtomicU32;

use wgsl_layout::{Layout, Scalar, WgslLayout, assert_wgsl};

/// Derives against `source`, which must still agree at run time, and no longer after the edit.
macro_rules! agrees {
    ($test:ident, $source:literal, $from:literal => $to:literal, $(($($option:tt)*))? $(#[$meta:meta])* struct $name:ident $($body:tt)+) => {
        #[test]
        fn $test() {
            #[derive(WgslLayout)]
            #[wgsl(source = $source, $($($option)*)?)]
            #[repr(C)]
            $(#[$meta])*
            struct $name $($body)+

            wgsl_layout::check::<$name>($source, stringify!($name)).unwrap();
            assert!($source.contains($from));
            assert!(wgsl_layout::check::<$name>(&$source.replacen($from, $to, 1), stringify!($name)).is_err());
        }
    };
}

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Light {
    position: [f32; 3],
    range: f32,
}

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Pair<T> {
    a: T,
    b: [T; 2],
}

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Keyed<'a, K: Copy, V, const N: usize>
where
    V: Copy,
{
    key: K,
    values: [Pair<V>; N],
    marker: PhantomData<&'a ()>,
}

#[derive(WgslLayout)]
#[repr(transparent)]
struct Id<T>(u32, PhantomData<T>);

#[derive(WgslLayout)]
#[repr(transparent)]
struct Sun(Light);

#[derive(WgslLayout)]
#[repr(u32)]
enum Mode {
    Fill = 1 << 2,
    Line,
}

#[derive(WgslLayout)]
#[wgsl(source = "struct Span { lo: f32, scratch: u32 }", ignore = ["scratch"], fields(start(name = "lo")))]
#[repr(C)]
struct Span {
    start: f32,
    _pad: u32,
}

struct Foreign([f32; 4]);
type Bones = [[glam::Mat4; 2]; 2];
type Half = half::f16;
type Uv = [half::f16; 2];
type Normals = [glam::Mat3A; 2];
type Corners = Pair<glam::Vec2>;
const COUNT: usize = 2;

agrees!(scalars, "struct S { a: u32, b: u32, c: atomic<u32>, d: f32, e: u32, f: u32, g: i64, h: f16, i: vec2h }", "d: f32" => "d: u32",
    struct S { a: NonZeroU32, b: Option<NonZeroU32>, c: AtomicU32, d: Wrapping<f32>, e: Id<String>, f: Mode, g: i64, h: Half, _pad: u16, i: [half::f16; 2] });
agrees!(types_behind_aliases_and_wrappers, "struct P { a: mat3x3f, b: array<mat3x3f, 2> } struct S { a: array<mat3x3f, 2>, p: P, q: vec4f, b: vec2h }", "vec2h" => "i32",
    struct S { a: Normals, p: Pair<glam::Mat3A>, q: nalgebra::UnitQuaternion<f32>, b: Uv });
agrees!(packed_words, "struct S { a: u32, b: u32, c: u32, d: array<u32, 2> }", "a: u32" => "a: f32",
    struct S { a: [u8; 4], b: [u16; 2], c: [half::f16; 2], d: [[u8; 4]; 2] });
agrees!(glam_types, "struct S { a: mat4x4f, b: mat3x3f, c: vec3f, d: vec4f, e: mat2x2f, f: mat4x3f, g: vec3u, h: u32, i: array<array<mat4x4f, 2>, 2>, j: array<vec3f, 2>, k: vec2<f64> }", "vec3u" => "vec3i",
    struct S { a: glam::Mat4, b: glam::Mat3A, c: glam::Vec3A, d: glam::Quat, e: glam::Mat2, f: glam::Affine3A, g: glam::UVec3, h: u32, i: Bones, j: [glam::Vec3A; COUNT], k: glam::DVec2 });
agrees!(old_glam_types, "struct S { a: mat4x4f, b: mat3x3f, c: vec3f, d: vec4f, e: vec4i }", "vec4i" => "vec4u",
    struct S { a: glam_old::Mat4, b: glam_old::Mat3A, c: glam_old::Vec3A, d: glam_old::Quat, e: glam_old::IVec4 });
agrees!(nalgebra_types, "struct S { a: mat3x4f, b: vec3f, c: u32, d: vec4f, e: vec2u, f: vec2f, g: mat2x2f }", "mat3x4f" => "array<vec2f, 6>",
    struct S { a: nalgebra::Matrix4x3<f32>, b: nalgebra::Point3<f32>, c: u32, d: nalgebra::Quaternion<f32>, e: nalgebra::Vector2<u32>, f: nalgebra::SVector<f32, COUNT>, g: nalgebra::Matrix2<f32> });
agrees!(cgmath_types, "struct S { a: mat4x4f, b: vec3f, c: u32, d: vec4f, e: vec4i }", "vec4i" => "vec4f",
    struct S { a: cgmath::Matrix4<f32>, b: cgmath::Point3<f32>, c: u32, d: cgmath::Quaternion<f32>, e: cgmath::Vector4<i32> });
agrees!(mint_types, "struct S { a: mat3x4f, b: vec3f, c: vec2h, d: vec4f }", "vec2h" => "f32",
    struct S { a: mint::ColumnMatrix4x3<f32>, b: mint::Point3<f32>, c: mint::Vector2<half::f16>, d: mint::Quaternion<f32> });
agrees!(flat_arrays, "struct S { a: mat3x3f, b: array<vec3f, 2>, c: array<mat4x4f, 2>, d: array<mat2x2f, 2> }", "array<vec3f" => "array<vec3u",
    struct S { a: [f32; 12], b: [f32; 8], c: [[f32; 4]; 8], d: [[f32; 4]; 2] });
agrees!(one_side_is_no_struct, "struct L { p: vec3f, r: f32 } struct S { a: vec4f, b: L, c: array<L, 2>, d: array<vec4f, 2> }", "r: f32" => "r: u32",
    struct S { a: Light, b: [f32; 4], c: [f32; 8], d: [Light; 2] });
agrees!(nested_and_wrapped, "struct L { position: vec3f, range: f32 } struct S { a: L, b: array<array<L, 2>, 1>, sun: L }", "range" => "reach",
    struct S { a: Light, b: [[Light; 2]; 1], sun: Sun });
agrees!(nested_with_its_own_options, "struct Span { lo: f32, scratch: u32 } struct S { span: Span }", "lo: f32" => "lo: u32",
    struct S { span: Span });
agrees!(generic_instances, "struct P { a: vec2f, b: array<vec2f, 2> } struct Q { a: f32, b: array<f32, 2> } struct K { key: vec2u, values: array<P, 2> } struct PP { a: P, b: array<P, 2> }
    struct S { p: P, alias_: P, k: K, pp: PP, q: Q }", "key: vec2u" => "key: vec2i",
    struct S { p: Pair<glam::Vec2>, alias: Corners, k: Keyed<'static, glam::UVec2, mint::Vector2<f32>, COUNT>, pp: Pair<Pair<glam::Vec2>>, q: Pair<f32>, _pad: u32 });
agrees!(names_that_differ, "struct S { viewSize: vec2f, clip: vec2f, lo: f32, hi: f32, in: u32, seed: u32 }", "hi: f32" => "hi: i32",
    struct S { view_size: [f32; 2], #[wgsl(name = "clip")] near: f32, #[wgsl(name = "clip")] far: f32, #[wgsl(name = ["lo", "hi"])] range: [f32; 2], r#in: u32, _seed: u32 });
agrees!(padding_under_many_names, "struct S { sun: vec3f, _pad: f32, tint: vec2f, glow: vec4f, stars: u32, pad0: u32 }", "_pad" => "moon",
    struct S { sun: [f32; 4], #[wgsl(padded)] tint: [f32; 4], glow: [f32; 4], stars: u32, unused: [bool; 4], #[wgsl(skip)] generation: u32, end_padding: char });
agrees!(flatten_as_and_bitcast, "struct S { position: vec3f, range: f32, glow: vec4f, extent: vec4f }", "glow: vec4f" => "glow: vec4u",
    struct S { #[wgsl(flatten)] light: Light, #[wgsl(as = glam::Vec4)] glow: Foreign, #[wgsl(name = "extent")] half: [f32; 3], #[wgsl(name = "extent", bitcast)] child: u32 });
agrees!(tuples, "struct S { a: f32, _pad: f32, b: vec2u, c: f32, _end: u32 }", "vec2u" => "vec2f",
    struct S(f32, u32, pub [u32; 2], f32, #[wgsl(skip)] u32););
agrees!(sizes_and_alignments, "const N = 2 * 2; alias W = array<vec4f, N>; struct S { @size(16) count: u32, w: W, @align(N * 8) bias: f32 }", "N * 8" => "16",
    struct S { count: u32, _pad0: [u32; 3], w: [[f32; 4]; 4], _pad1: [u32; 4], bias: f32, _pad2: [u32; 7] });
agrees!(align_on_which_all_agree, "struct L { @align(16) position: vec3f, range: f32 } struct I { @align(16) a: u32 } struct S { lead: vec4u, i: I, l: L }", "lead: vec4u" => "lead: u32",
    struct S { lead: [u32; 4], #[wgsl(bitcast)] i: [u32; 4], l: Light });
agrees!(implicit_padding, "struct S { color: vec4f, density: f32 }", "f32" => "vec2f", #[repr(align(16))] struct S { color: [f32; 4], density: f32 });
agrees!(packed, "struct S { a: f16, @align(2) b: array<f16, 1>, c: f32 }", "c: f32" => "c: u32", #[repr(packed)] struct S { a: Half, b: [Half; 1], c: f32 });
agrees!(oversize, "struct S { color: vec4f } @group(0) @binding(0) var<uniform> s: S;", "s: S" => "s: array<S, 2>", (size = 256) #[repr(align(256))] struct S { color: [f32; 4] });
agrees!(million_elements, "struct S { cells: array<vec4f, 1000000> }", "vec4f" => "vec4u", struct S { cells: [glam::Vec4; 1_000_000] });
agrees!(fixed_array_for_a_runtime_one, "struct S { n: vec3u, items: array<f32> }", "<f32>" => "<u32>", struct S { n: [u32; 3], items: [f32; 5] });
agrees!(standard_layout, "requires uniform_buffer_standard_layout; struct S { a: array<f32, 2> } var<uniform> s: S;", "requires uniform_buffer_standard_layout;" => "", struct S { a: [f32; 2] });
agrees!(fragment, "#import a::{b,\n c}\nstruct S { a: f32 } fn f() { return {{ x }} + missing(; } struct Broken { ?? }", "a: f32" => "a: u32", struct S { a: f32 });
agrees!(beside_other_derives, "struct S { a: f32 }", "f32" => "i32",
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, zerocopy::IntoBytes, zerocopy::KnownLayout)] #[rustfmt::skip] struct S { a: f32 });
agrees!(more_fields_than_a_group, "struct S { a: u32, b: u32, c: u32, d: u32, e: u32, f: u32, g: u32, h: u32, i: u32, j: u32, k: u32, l: u32, m: u32, n: u32, o: u32, p: u32, q: f32 }", "f32" => "i32",
    struct S { a: u32, b: u32, c: u32, d: u32, e: u32, f: u32, g: u32, h: u32, i: u32, j: u32, k: u32, l: u32, m: u32, n: u32, o: u32, p: u32, q: f32 });

fn offsets(layout: &Layout) -> Vec<usize> {
    layout.fields().map(|field| field.offset()).collect()
}

#[test]
fn offsets_are_those_of_offset_of_under_every_repr() {
    macro_rules! same_offsets {
        ($($repr:tt)+) => {{
            #[derive(WgslLayout)]
            #[wgsl(describe_only)]
            #[repr($($repr)+)]
            struct S { a: u8, b: u64, c: [u16; 3], d: u128, e: (), f: Option<Box<u8>>, g: u8 }
            let expected = [offset_of!(S, a), offset_of!(S, b), offset_of!(S, c), offset_of!(S, d), offset_of!(S, e), offset_of!(S, f), offset_of!(S, g)];
            assert_eq!((offsets(S::LAYOUT), S::LAYOUT.size()), (expected.to_vec(), size_of::<S>()));
        }};
    }
    same_offsets!(C);
    same_offsets!(C, packed);
    same_offsets!(C, packed(4));
    same_offsets!(align(64), C);
}

#[test]
fn a_layout_displays_as_a_byte_map() {
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Fog {
        density: f32,
        color: glam::Vec4,
        r#type: u16,
    }
    let expected = "Fog: size 48, align 16\n   0..4   density: f32\n   4..16  (padding)\n  16..32  color: glam::Vec4\n  32..34  r#type: u16\n  34..48  (padding)";
    assert_eq!(Fog::LAYOUT.to_string(), expected);
    const COLOR: Option<(&Layout, usize)> = Fog::LAYOUT.field("color").unwrap().layout().elements();
    assert_eq!(COLOR.map(|(lane, lanes)| (lane.scalar(), lanes)), Some((Some(Scalar::F32), 4)));
    assert_eq!(offsets(<Pair<u16>>::LAYOUT), [0, 2]);
}

#[test]
fn variables_that_are_no_structs() {
    #[derive(WgslLayout)]
    #[wgsl(source = "var<uniform> tint: vec3f;", var = "tint")]
    #[wgsl(source = "var<storage> points: array<vec3f>;", var = "points")]
    #[repr(C)]
    struct Point(f32, f32, f32, u32);

    let shader = wgsl_layout::Shader::new("var<uniform> a: vec3f; var<uniform> b: vec4f; var<storage> c: array<f32>;");
    assert!(shader.check_var::<Point>("a").is_ok());
    assert!(shader.check_var::<Point>("b").is_err());
    assert!(shader.check_var::<f32>("c").is_ok());
    assert!(shader.check_var::<[f32; 2]>("c").is_err());
}

const SIZE: [u32; 2] = [8, 4];
const SLOT: (u32, usize) = (1, 3);

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct List {
    len: u32,
    items: [f32],
}

// Each of these has a failing twin in `ui/assertions.rs`.
assert_wgsl!(
    source = "
        const TILE = 4 * 2; const BIG = 1 << 40; const NEG: i32 = -3; const MASK = 0xFFFFFFFFu; const ZERO = u32();
        const GAMMA = 2.2; const NARROW: f32 = 2.2; const HALF = 0.1h; const ON = TILE > 2; const SAME = NEG;
        override DEPTH: u32;
        struct Light { position: vec3f, range: f32 }
        struct Corners { a: vec2f, b: array<vec2f, 2> }
        struct List { len: u32, items: array<f32> }
        @group(#{GROUP}) @binding(TILE - 5) var<storage> lights: array<Light>;
        @group(0) @binding(2) var image: texture_2d<f32>;
        @group(0) @binding(0) var<uniform> view: mat4x4f;
        @compute @workgroup_size(TILE, 4u,) fn main() { missing(); }
        @compute @workgroup_size(2, 2, DEPTH) fn cube() {}
    ",
    defs(GROUP = 1, DEPTH = 2),
    const(TILE) = size_of::<Result<u32, u32>>(),
    const(BIG) = 1_099_511_627_776,
    const(NEG) = -3,
    const(SAME) = -3i8,
    const(MASK) = u32::MAX,
    const(ZERO) = 0,
    const(GAMMA) = 2.2f32,
    const(NARROW) = 2.2f64,
    const(HALF) = 0.1,
    const(ON) = 1 < 2,
    binding(lights) = SLOT,
    binding(image) = (0, 1 + 1),
    workgroup_size(main) = SIZE,
    workgroup_size(main) = [SIZE[0], 4],
    workgroup_size(cube) = [2; 3],
    struct(Light) = Light,
    struct(Light, space = "uniform") = Sun,
    struct(Corners) = Pair<glam::Vec2>,
    struct(List) = List,
    var(lights) = Light,
    var(view) = glam::Mat4,
);
