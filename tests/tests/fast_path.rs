//! The fingerprint spares rustc the comparison. It must do so for every ordinary struct, and never
//! for one that the comparison would refuse.

use wgsl_layout::{Check, Layout, Scalar, Shader, WgslLayout};
use wgsl_layout_core::fingerprint::{self, role};
use wgsl_layout_core::layout::{self, Group, Struct};
use wgsl_layout_core::table::Table;
use wgsl_layout_reader::{Device, Request, ShaderSource, Source, Subject};
use wgsl_layout_tests::scratch::{self, Scratch};
use wgsl_layout_tests::shapes::{self, SHAPES};

/// Stands in for the library, with a failure in place of each way into the comparison.
const WITHOUT_COMPARISON: &str = r#"#![allow(dead_code)]
extern crate self as wgsl_layout;
pub use real::*;
pub mod __private {
    pub use real::__private::*;
    pub const fn fits<T: real::WgslLayout + ?Sized>(digest: u64, forbidden: u128) -> bool {
        T::LAYOUT.has_fingerprint(digest, forbidden) || agrees::<T>()
    }
    pub const fn agrees<T: ?Sized>() -> bool { panic!("compared") }
    pub const fn assert_buffer(_: &Layout, _: Table, _: &TypeOptions) { panic!("compared") }
}
mod unusual {
    #[derive(real::WgslLayout)] #[wgsl(source = "struct S { a: f32, _b: f32 }")] #[repr(C)]
    struct S { #[wgsl(padded)] a: [f32; 2] }
}
"#;

#[test]
fn no_ordinary_buffer_needs_the_comparison() {
    let library = scratch::library(&[]).replace("wgsl-layout = {", "real = { package = \"wgsl-layout\",");
    let (scratch, mut root) =
        (Scratch::new("fast-path", &(library + shapes::DEPENDENCIES)), WITHOUT_COMPARISON.to_owned());
    scratch.write(shapes::COMMON.0, shapes::COMMON.1);
    for (index, shape) in SHAPES.iter().enumerate().filter(|(_, shape)| shape.is_plain) {
        scratch.write(&format!("{index}.wgsl"), shape.wgsl(1));
        scratch.write(
            &format!("src/shape{index}.rs"),
            shape.rust(1, true).replace("shader.wgsl", &format!("{index}.wgsl")),
        );
        root += &format!("mod shape{index};\n");
    }
    scratch.write("src/lib.rs", root);
    let errors: Vec<_> = scratch.check().into_iter().filter(|diagnostic| diagnostic.is_error).collect();
    let rendered: String = errors.iter().map(|error| error.rendered.as_str()).collect();
    // The unusual struct shows that a comparison would be noticed.
    assert!(matches!(&errors[..], [only] if only.file == "src/lib.rs" && only.message == "compared"), "{rendered}");
}

type Ty = &'static Layout<'static>;

fn leaked(layout: Layout<'static>) -> Ty {
    Box::leak(Box::new(layout))
}

fn structure(fields: [(&'static str, usize); 2], types: [Ty; 2], size: usize) -> Ty {
    let groups = vec![Group { source: "", types: types.to_vec().leak() }].leak();
    let (names, id) = (fingerprint::names(fields.map(|(name, _)| name.as_bytes())), fields[0].0.as_bytes()[0]);
    let structure = Struct::new(id.into(), "S", "", fields.to_vec().leak(), groups).named(names, &[role::DATA; 2]);
    leaked(structure.sized(size, 1, &[]))
}

/// Scalars, vectors with and without a spare lane, and up to two more levels of arrays.
fn rust_types() -> Vec<Ty> {
    let half = leaked(layout::scalar(Scalar::F16, 2));
    let mut types = vec![f32::LAYOUT, u32::LAYOUT, u8::LAYOUT, half, leaked(layout::lanes(f32::LAYOUT, 3, 16, 16))];
    let mut start = 0;
    for lengths in [&[1, 2, 3, 4, 6, 8, 9, 12, 16][..], &[1, 2, 3, 4, 8], &[2]] {
        let elements = types[start..].to_vec();
        start = types.len();
        types.extend(elements.iter().flat_map(|ty| lengths.iter().map(|len| leaked(layout::array(ty, *len)))));
    }
    types
}

/// Each with its size.
const MEMBERS: &str = "f32=4|atomic<u32>=4|f16=2|vec2f=8|vec3f=12|vec4f=16|vec2u=8|vec3u=12|vec2h=4|vec3h=6|vec4h=8|\
    mat2x2f=16|mat3x2f=24|mat4x2f=32|mat2x3f=32|mat2x4f=32|mat3x3f=48|mat3x4f=48|mat4x4f=64|mat2x2h=8|mat3x3h=24|\
    array<f32, 1>=4|array<f32, 2>=8|array<f32, 3>=12|array<f32, 4>=16|array<f32, 8>=32|array<u32, 2>=8|\
    array<vec3f, 1>=16|array<vec3f, 2>=32|array<vec4f, 1>=16|array<vec2f, 4>=32|array<array<f32, 2>, 2>=16|\
    array<array<f32, 3>, 4>=48|array<array<f32, 4>, 2>=32|array<mat2x2f, 2>=32|array<mat3x3f, 2>=96";

#[test]
fn a_matching_fingerprint_is_accepted_by_the_comparison() {
    let (types, mut matches) = (rust_types(), 0);
    for (member, size) in MEMBERS.split('|').filter_map(|member| member.rsplit_once('=')) {
        for (next, next_type, align) in [("f32", f32::LAYOUT, 4), ("vec3f", <[f32; 3]>::LAYOUT, 16)] {
            let wgsl = format!("struct I {{ a: {member}, b: {next} }} struct S {{ x: vec4f, y: array<I, 2> }}");
            let texts = vec![Source::Text { name: "source".into(), text: wgsl.clone() }];
            let loaded = ShaderSource { texts, ..ShaderSource::default() }.load().unwrap();
            let table = |name| Request::new(&loaded, Subject::Struct(name), Device::default()).table().unwrap();
            let plain = wgsl_layout_core::demands::plain_struct(Table(&table("S"))).unwrap();
            let (offset, size) =
                (size.parse::<usize>().unwrap().next_multiple_of(align), Table(&table("I")).root().ty.record.size);

            let before = matches;
            for ty in types.iter().filter(|ty| ty.size() <= offset) {
                let inner = structure([("a", 0), ("b", offset)], [ty, next_type], size);
                let types = [<[f32; 4]>::LAYOUT, leaked(layout::array(inner, 2))];
                let outer = structure([("x", 0), ("y", 16)], types, (16 + 2 * size).next_multiple_of(16));
                if outer.has_fingerprint(plain.digest, plain.spelling) {
                    let verdict = Shader::new(&wgsl).check_layout(outer, &Check::structure("S"));
                    assert!(verdict.is_ok(), "{ty} matches {member}, but: {}", verdict.unwrap_err());
                    matches += 1;
                }
            }
            assert!(matches > before, "no type matches {member}");
        }
    }
    assert!(matches > 120, "{matches}");
}
