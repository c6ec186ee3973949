//! The math library that a field's type comes from, so that a fix stays in it.

use super::spelling::write_type;
use crate::layout::Field;
use crate::scalar::Scalar;
use crate::table::{Shape, Type, TypeRecord};
use crate::text::Text;

/// The alignment of glam's `Vec4`, `Vec3A` and matrices of `f32`.
const SIMD: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Library<'a> {
    family: Family,
    /// What the user writes before a type's name, with its `::`.
    path: &'a [u8],
}

#[derive(Clone, Copy)]
enum Family {
    Glam,
    Nalgebra,
    Cgmath,
    Mint,
}

impl<'a> Library<'a> {
    /// By the type as it is written. This only chooses between spellings that all agree.
    pub const fn of(field: &Field<'a>) -> Option<Self> {
        if !matches!(field.own.innermost(), (leaf, 1..) if leaf.scalar().is_some()) {
            return None;
        }
        let mut text = field.type_name().as_bytes();
        while let [b'[', rest @ ..] = text {
            text = rest;
        }
        let (mut at, mut path_end) = (0, 0);
        while at < text.len() && !matches!(text[at], b'<' | b';' | b']') {
            at += 1;
            path_end = if text[at - 1] == b':' { at } else { path_end };
        }
        let (path, name) = text.split_at(at).0.split_at(path_end);
        let family = match (path, name) {
            (b"glam::" | b"::glam::" | b"bevy::math::" | b"bevy_math::", _) => Family::Glam,
            (b"nalgebra::" | b"::nalgebra::" | b"na::", _) => Family::Nalgebra,
            (b"cgmath::" | b"::cgmath::", _) => Family::Cgmath,
            (b"mint::" | b"::mint::", _) => Family::Mint,
            ([], [.., b'V', b'e', b'c', b'2'..=b'4'] | [.., b'M', b'a', b't', b'2'..=b'4'] | b"Vec3A" | b"Mat3A") => {
                Family::Glam
            }
            _ => return None,
        };
        Some(Self { family, path })
    }

    /// Whether its other types can be named without a new `use`.
    pub const fn has_path(self) -> bool {
        !self.path.is_empty()
    }

    /// Writes the type for `ty`, which holds no struct, with an alignment of at most `align`.
    pub const fn write_type(self, ty: Type, in_array: bool, align: usize, out: &mut Text) {
        match ty.shape() {
            Shape::Vector(scalar, lanes) if self.write_vector(scalar, lanes, in_array, align, out) => {}
            Shape::Run(run) => {
                if let (true, Some((scalar, rows))) = (ty.is(TypeRecord::MATRIX), run.element.lanes()) {
                    if self.write_matrix(scalar, run.count, rows, align, out) {
                        return;
                    }
                }
                say!(out, "[");
                self.write_type(run.element, true, align, out);
                if run.count == 0 { say!(out, "]") } else { say!(out, "; ", run.count, "]") }
            }
            _ => write_type(ty, in_array, out),
        }
    }

    /// Returns whether the library has one.
    const fn write_vector(self, scalar: Scalar, lanes: usize, in_array: bool, align: usize, out: &mut Text) -> bool {
        let stored = if in_array { lanes.next_power_of_two() } else { lanes };
        let prefix = match (self.family, scalar) {
            (_, Scalar::F16) => return false,
            (Family::Nalgebra | Family::Cgmath | Family::Mint, _) => {
                say!(out, self.path, "Vector", stored, "<", scalar, ">");
                return true;
            }
            (_, Scalar::F32) if stored == 4 && align < SIMD => return false,
            (_, Scalar::F32) if stored > lanes => {
                say!(out, self.path, "Vec3A");
                return true;
            }
            (_, Scalar::F32) => "",
            (_, Scalar::F64) => "D",
            (_, Scalar::I32) => "I",
            (_, Scalar::U32) => "U",
            _ => return false,
        };
        say!(out, self.path, prefix, "Vec", stored);
        true
    }

    /// Returns whether the library has one with WGSL's columns.
    const fn write_matrix(self, scalar: Scalar, columns: usize, rows: usize, align: usize, out: &mut Text) -> bool {
        let stored = rows.next_power_of_two();
        match (self.family, scalar) {
            (_, Scalar::F16) => return false,
            (Family::Glam, Scalar::F32) if columns == rows && align >= SIMD => {
                say!(out, self.path, "Mat", rows, if stored > rows { "A" } else { "" });
            }
            (Family::Nalgebra, _) if columns != stored => {
                say!(out, self.path, "Matrix", stored, "x", columns, "<", scalar, ">");
            }
            _ if columns != stored || rows != stored => return false,
            (Family::Glam, Scalar::F64) => say!(out, self.path, "DMat", rows),
            (Family::Glam, _) => return false,
            (Family::Mint, _) => say!(out, self.path, "ColumnMatrix", rows, "<", scalar, ">"),
            (Family::Nalgebra | Family::Cgmath, _) => say!(out, self.path, "Matrix", rows, "<", scalar, ">"),
        }
        true
    }
}
