//! Pairing and agreement, on layouts that are put together by hand.

extern crate std;

use std::boxed::Box;
use std::vec::Vec;
use std::{format, vec};

use wgsl_layout_reader::{Device, Request, ShaderSource, Source, Subject as Asked};

use super::*;
use crate::demands::demands;
use crate::layout::{self, FieldOptions, GROUP, Group, Struct, TypeOptions};
use crate::scalar::Scalar;
use crate::signature::Signature;

type Ty = &'static Layout<'static>;

const F32: Ty = &layout::scalar(Scalar::F32, 4);
const U32: Ty = &layout::scalar(Scalar::U32, 4);
const U8: Ty = &layout::scalar(Scalar::U8, 1);

fn array(element: Ty, len: usize) -> Ty {
    Box::leak(Box::new(layout::array(element, len)))
}

/// The fields lie back to back.
fn structure(fields: &[(&'static str, Ty)], options: &[(usize, FieldOptions<'static>)]) -> Ty {
    let ends = fields.iter().scan(0, |end, (name, ty)| Some((*name, std::mem::replace(end, *end + ty.size))));
    let types: &[_] = fields.iter().map(|(_, ty)| *ty).collect::<Vec<_>>().leak();
    let groups = types.chunks(GROUP).map(|types| Group { source: "", types }).collect::<Vec<_>>().leak();
    let structure = Struct::new(0, "S", "", ends.collect::<Vec<_>>().leak(), groups).options(options.to_vec().leak());
    Box::leak(Box::new(structure.sized(types.iter().map(|ty| ty.size).sum(), 1, &[])))
}

fn floats(names: &'static str) -> Vec<(&'static str, Ty)> {
    names.split(' ').map(|name| (name, F32)).collect()
}

fn named(names: &'static [&'static str]) -> FieldOptions<'static> {
    FieldOptions { names, ..FieldOptions::NONE }
}

fn table(wgsl: &str) -> Table<'static> {
    let texts = vec![Source::Text { name: "source".into(), text: wgsl.into() }];
    let shader = ShaderSource { texts, ..ShaderSource::default() }.load().unwrap();
    Table(Request::new(&shader, Asked::Struct("S"), Device::default()).table().unwrap().leak())
}

fn room() -> Room<'static, 'static> {
    let (slots, owners) = (vec![Slot::EMPTY; 64].leak(), vec![Owner::Missing; 64].leak());
    Room { slots, owners, subjects: vec![None; 64].leak(), steps: usize::MAX }
}

const NO_OPTIONS: Asker = Asker::Outside(&TypeOptions::NONE);

/// For each field, the first member that it pairs with.
fn pairs(layout: Ty, wgsl: &str) -> Vec<Option<usize>> {
    let ((subject, root, rules), room) = (start(layout, table(wgsl), NO_OPTIONS), room());
    let pairing = Pairing::new(root, subject, &rules, room.slots, room.owners, false);
    pairing.slots.iter().map(|slot| slot.covers.map(|covers| covers.first)).collect()
}

fn fault(layout: Ty, wgsl: &str) -> Option<(Cause<'static>, Site<'static>)> {
    compare(layout, table(wgsl), NO_OPTIONS, room()).map(|mismatch| (mismatch.fault.cause, mismatch.site))
}

#[test]
fn an_exact_name_wins_over_a_like_one() {
    let layout = structure(&floats("viewproj view_proj r#in"), &[]);
    assert_eq!(pairs(layout, "struct S { view_proj: f32, viewProj: f32, in: f32 }"), [Some(1), Some(0), Some(2)]);
}

#[test]
fn filler_pairs_only_where_the_shader_reads_it() {
    let layout = structure(&floats("_pad0 a"), &[]);
    assert_eq!(pairs(layout, "struct S { _pad0: f32, a: f32 }"), [None, Some(1)]);
    assert_eq!(
        pairs(layout, "struct S { _pad0: f32, a: f32 } fn f(s: S) -> f32 { return s._pad0; }"),
        [Some(0), Some(1)]
    );
}

#[test]
fn name_joins_fields_and_splits_them() {
    let layout = structure(&floats("x y z"), &[(0, named(&["v"])), (1, named(&["v"])), (2, named(&["a", "b"]))]);
    assert_eq!(pairs(layout, "struct S { v: vec2f, a: f32, b: f32 }"), [Some(0), Some(0), Some(1)]);
    let reversed = fault(layout, "struct S { v: vec2f, b: f32, a: f32 }");
    assert!(matches!(reversed, Some((Cause::NotConsecutive, Site::Field(2)))));
}

#[test]
fn a_tuple_may_spell_out_padding_or_not() {
    let wgsl = "struct S { a: f32, _gap: f32, b: f32 }";
    assert_eq!(pairs(structure(&floats("0 1 2"), &[]), wgsl), [Some(0), None, Some(2)]);
    assert_eq!(pairs(structure(&[("0", array(F32, 2)), ("1", F32)], &[]), wgsl), [Some(0), Some(2)]);
}

#[test]
fn leftovers_are_faults_unless_they_are_padding() {
    let wgsl = "struct S { a: f32, b: f32 }";
    assert!(matches!(fault(structure(&floats("a b c"), &[]), wgsl), Some((Cause::Unpaired, Site::Field(2)))));
    assert!(matches!(fault(structure(&floats("a _pad"), &[]), wgsl), Some((Cause::Unpaired, Site::Field(1)))));
    assert!(fault(structure(&floats("a _pad"), &[]), "struct S { a: f32, _b: u32 }").is_none());
}

#[test]
fn each_kind_of_disagreement_has_its_cause_and_its_field() {
    let with = |second: Ty, wgsl: &str| fault(structure(&[("a", F32), ("b", second)], &[]), wgsl).unwrap();
    assert!(matches!(with(array(F32, 2), "struct S { a: f32, b: vec2f }"), (Cause::Offset, Site::Field(1))));
    assert!(matches!(with(array(F32, 2), "struct S { a: f32, b: f32 }"), (Cause::Size { wgsl: 4 }, Site::Field(1))));
    assert!(matches!(
        with(U32, "struct S { a: f32, b: f32 }"),
        (Cause::Scalar { wgsl: Scalar::F32, .. }, Site::Field(1))
    ));
    assert!(matches!(with(F32, "struct S { a: f32, @size(8) b: f32 }"), (Cause::Total { wgsl: 12 }, Site::Type)));
    let rows = array(array(F32, 2), 2);
    assert!(matches!(
        with(rows, "struct S { a: f32, b: array<f32, 4> }"),
        (Cause::Stride { rust: 8, .. }, Site::Field(1))
    ));
}

#[test]
fn a_fault_in_a_nested_struct_is_shown_at_the_field_that_holds_it() {
    let layout = structure(&[("a", F32), ("inner", structure(&[("n", U32)], &[]))], &[]);
    let found = fault(layout, "struct I { n: f32 } struct S { a: f32, inner: I }");
    assert!(matches!(found, Some((Cause::Scalar { .. }, Site::Field(1)))));
}

#[test]
fn demands_need_no_types() {
    let (layout, mut offsets) = (structure(&[("a", U8), ("_pad", U8), ("b", U8)], &[]), Vec::new());
    let wgsl = table("struct S { a: f32, b: vec3f }");
    let size = demands(layout, wgsl, NO_OPTIONS, room(), |field, offset| offsets.push((field, offset))).size;
    assert_eq!((offsets, size), (vec![(0, 0), (2, 16)], Some(32)));
}

/// The shortcut may save time, but must never change a verdict.
#[test]
fn signatures_accept_only_what_looking_inside_accepts() {
    let mut types = vec![F32, U32, array(U8, 4)];
    for len in 1..=16 {
        types.extend([array(F32, len), array(U32, len)]);
        types.extend((1..=4).map(|rows| array(array(F32, rows), len)));
    }
    let members = "f32|atomic<u32>|vec2f|vec3f|vec4u|mat2x2f|mat4x2f|mat2x4f|mat3x3f|mat4x4f|array<f32, 1>|array<f32, 8>|\
        array<vec3f, 2>|array<vec2f, 4>|array<array<f32, 3>, 4>|array<mat2x2f, 2>|array<f32>";
    let mut shortcuts = 0;
    for member in members.split('|') {
        let wgsl = format!("struct S {{ a: {member} }}");
        let crate::table::Shape::Struct(members) = table(&wgsl).root().ty.shape() else { unreachable!() };
        for ty in types.iter().filter(|ty| ty.signature.spells(members.signature(0))) {
            let unsigned = Box::leak(Box::new(Layout { signature: Signature::NONE, ..**ty }));
            let found = fault(structure(&[("a", unsigned)], &[]), &wgsl);
            assert!(matches!(found, None | Some((Cause::Total { .. }, _))), "{ty:?} against {member}");
            shortcuts += 1;
        }
    }
    assert!(shortcuts >= 24, "{shortcuts}");
}
