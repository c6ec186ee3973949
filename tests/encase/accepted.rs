//! A user's program, in which every check holds.

#![deny(warnings)]
#![allow(dead_code)]

use std::collections::VecDeque;
use std::num::{NonZeroU32, Wrapping};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use encase::{ArrayLength, ShaderSize, ShaderType};
use glam::{IVec3, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use wgsl_layout::{Check, Shader, WgslLayout, assert_wgsl, check};

type Normals = [Vec3; 2];

#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Math { a: f32, b: vec3f, c: mat3x3f, d: vec2u, e: mat2x2f, f: vec3i, g: mat4x4f,
    h: array<vec3f, 2>, i: array<array<mat3x3f, 2>, 3>, j: mat4x3f, k: array<f32, 3> }")]
struct Math {
    a: f32,
    b: Vec3,
    c: Mat3,
    d: UVec2,
    e: Mat2,
    f: IVec3,
    g: Mat4,
    h: Normals,
    i: [[Mat3; 2]; 3],
    j: [Vec3; 4],
    k: [f32; 3],
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Scalars { a: u32, b: i32, c: atomic<u32> }")]
struct Scalars {
    a: Option<NonZeroU32>,
    b: Wrapping<i32>,
    c: AtomicU32,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Spaced { @size(12) a: f32, @align(32) b: f32, _pad: vec4f, c: f32 }")]
struct Spaced {
    #[shader(size(12))]
    a: f32,
    #[shader(align(32), size(32))]
    b: f32,
    #[wgsl(name = "c")]
    last: f32,
}

#[derive(Clone, Copy, ShaderType, WgslLayout)]
#[wgsl(describe_only)]
struct Bulb {
    watts: f32,
    at: Vec3,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(file = "bulbs.wgsl")]
struct Bulbs {
    len: ArrayLength,
    main: Bulb,
    #[shader(size(runtime))]
    rest: Vec<Bulb>,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(file = "bulbs.wgsl", struct = "Bulbs")]
struct Borrowed<'a> {
    len: Box<u32>,
    main: &'a Bulb,
    #[shader(size(runtime))]
    rest: &'a [Bulb],
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Trail { scale: vec2f, points: array<vec3f> }")]
struct Trail {
    scale: Arc<Vec2>,
    #[shader(size(runtime))]
    points: VecDeque<Vec3>,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(describe_only)]
struct Span<T> {
    start: T,
    to: T,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(describe_only)]
struct Track<T: ShaderType + ShaderSize, const N: usize> {
    time: f32,
    spans: [Span<T>; N],
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(describe_only)]
struct List<T: ShaderType + ShaderSize> {
    #[shader(size(runtime))]
    items: Vec<T>,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(describe_only)]
struct Row<const N: usize> {
    items: [Vec3; N],
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Span { start: vec3f, to: vec3f } struct Move { id: u32, way: Span }")]
struct Move {
    id: u32,
    way: Span<Vec3>,
}

/// Both its memory and what encase writes agree.
#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Both { color: vec3f, alpha: f32 }")]
#[repr(C)]
struct Both {
    color: Vec3,
    alpha: f32,
}

/// Each check says which bytes it is about, and a vertex buffer is its memory.
#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Edge { a: vec3f, b: vec3f }", encase)]
#[wgsl(source = "struct Edge { a: array<f32, 3>, b: array<f32, 3> }", encase = false)]
#[wgsl(source = "struct In { @location(0) a: vec3f, @location(1) b: vec3f }", vertex = "In")]
#[repr(C)]
struct Edge {
    a: Vec3,
    b: Vec3,
}

/// encase does not write it, so only its memory counts, and that of what it nests.
#[derive(WgslLayout)]
#[wgsl(source = "struct Edge { a: array<f32, 3>, b: array<f32, 3> } struct Plain { edge: Edge, bytes: u32 }")]
#[repr(C)]
struct Plain {
    edge: Edge,
    bytes: [u8; 4],
}

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct NeverUploaded {
    name: &'static str,
    children: Vec<Box<NeverUploaded>>,
    callback: Box<dyn Fn()>,
    tail: [u32],
}

/// A vector of the user's own, and a type whose impl is written by hand.
#[derive(Clone, Copy)]
struct Rgb([f32; 3]);

impl AsRef<[f32; 3]> for Rgb {
    fn as_ref(&self) -> &[f32; 3] {
        &self.0
    }
}

impl AsMut<[f32; 3]> for Rgb {
    fn as_mut(&mut self) -> &mut [f32; 3] {
        &mut self.0
    }
}

impl From<[f32; 3]> for Rgb {
    fn from(lanes: [f32; 3]) -> Self {
        Self(lanes)
    }
}

encase::impl_vector!(3, Rgb, f32; using AsRef AsMut From);

struct Flags(u8);

impl ShaderType for Flags {
    type ExtraMetadata = ();
    const METADATA: encase::private::Metadata<()> = u32::METADATA;
}

impl ShaderSize for Flags {}

#[derive(ShaderType, WgslLayout)]
#[wgsl(source = "struct Paint { flags: u32, color: vec3f }")]
struct Paint {
    #[wgsl(as = u32)]
    flags: Flags,
    color: Rgb,
}

#[derive(ShaderType, WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Stored<T: ShaderSize> {
    id: u32,
    value: T,
}

assert_wgsl!(
    file = "bulbs.wgsl",
    struct(Bulb) = Bulb,
    struct(Bulbs) = Bulbs,
    struct(Bulbs) = Borrowed<'static>,
    var(pair) = [Bulb; 2],
    var(spare) = Bulb,
    var(turn, encase) = Mat3,
    var(tint) = Vec4,
    struct(Track) = Track<Vec3, 2>,
    struct(List) = List<Mat3>,
    struct(Row) = Row<3>,
    struct(Stored, encase) = Stored<Vec3>,
    struct(Mixed) = Stored<f32>,
);

fn main() {
    let shader = Shader::new(include_str!("../bulbs.wgsl"));
    shader.check::<Bulbs>("Bulbs").unwrap();
    shader.check_var::<[Bulb; 2]>("pair").unwrap();
    assert!(shader.check_var::<[Bulb; 3]>("pair").is_err());
    assert!(shader.check_vertex::<Bulb>("In").is_err());
    assert!(shader.check_with::<Bulb>(&Check::structure("Bulb").encase(false)).is_err());

    let error = check::<Bulb>("struct Bulb { watts: f32, at: vec3u }", "Bulb").unwrap_err().to_string();
    assert!(error.starts_with("encase writes `f32` for `Bulb::at`"), "{error}");
    check::<Span<f32>>("struct Span { start: f32, to: f32 }", "Span").unwrap();
    assert!(check::<Span<f32>>("struct Span { start: f32, to: u32 }", "Span").is_err());
    shader.check::<Row<3>>("Row").unwrap();

    // In memory, two edges lie 24 bytes apart.
    let flat = Shader::new("struct E { a: array<f32, 3>, b: array<f32, 3> } var<storage> all: array<E, 2>;");
    assert!(flat.check_var::<[Edge; 2]>("all").is_err());
    flat.check_with::<[Edge; 2]>(&Check::var("all").encase(false)).unwrap();

    let stored = Shader::new("struct Stored { id: u32, value: f32 }");
    assert!(stored.check::<Stored<f32>>("Stored").unwrap_err().to_string().contains("`encase = false`"));
    stored.check_with::<Stored<f32>>(&Check::structure("Stored").encase(false)).unwrap();

    assert_eq!(Bulb::LAYOUT.to_string().lines().last(), Some("  28..32  (padding)"));
    assert!(Plain::LAYOUT.encased().is_none());
}
