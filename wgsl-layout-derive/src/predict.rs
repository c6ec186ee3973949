//! Running the comparison ahead of rustc.
//!
//! rustc's evaluator is a hundred times slower than the macro. Where every field's type looks
//! familiar, the macro builds the layout that it expects and compares that natively. The prediction
//! is never trusted: its verdict applies only if the digest of the real layout is the same, and any
//! other type, such as a shadowed `f32`, is compared by rustc.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wgsl_layout_core::layout::{self, GROUP, Layout, Struct};
use wgsl_layout_core::options::Rules;
use wgsl_layout_core::scalar::Scalar;
use wgsl_layout_core::table::Table;
use wgsl_layout_core::verdict::Job;
use wgsl_layout_reader::Report;

use crate::ast::Input;

pub struct Prediction {
    pub digest: u128,
    pub difference: Option<Report>,
}

pub fn predict(input: &Input, id: u64, declaration: &str, table: &[u8]) -> Option<Prediction> {
    if input.attributes.unknown || input.repr.pack.is_some() || input.repr.transparent {
        return None;
    }
    let mut types = Vec::with_capacity(input.fields().len());
    for field in input.fields() {
        types.push(expected_layout(&field.ty.text).filter(|_| field.attributes.wgsl.is_empty())?);
    }
    let groups: Vec<_> = types.chunks(GROUP).collect();
    let layout = Struct::new(id, declaration, &groups).measured(input.repr.align.unwrap_or(1), &[]);
    let job = Job { layout: &layout, table: Table(table), rules: &Rules::NONE, vertex: None };
    Some(Prediction { digest: layout::digest(&layout), difference: wgsl_layout_reader::run(&job).err() })
}

type Leaked = &'static Layout<'static>;

thread_local! {
    /// Layouts refer to one another, so each is leaked: once for each way to write a type.
    static EXPECTED: RefCell<BTreeMap<String, Option<Leaked>>> = const { RefCell::new(BTreeMap::new()) };
}

fn expected_layout(text: &str) -> Option<Leaked> {
    if let Some(known) = EXPECTED.with_borrow(|expected| expected.get(text).copied()) {
        return known;
    }
    let layout = build(text).map(|layout| &*Box::leak(Box::new(layout)));
    EXPECTED.with_borrow_mut(|expected| expected.insert(text.into(), layout));
    layout
}

fn build(text: &str) -> Option<Layout<'static>> {
    if let Some(inner) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
        let (element, len) = inner.rsplit_once("; ")?;
        let (element, len) = (expected_layout(element)?, len.replace('_', "").parse::<usize>().ok()?);
        return element
            .size()
            .checked_mul(len)
            .filter(|size| *size <= i32::MAX as usize)
            .map(|_| layout::array(element, len));
    }
    if let Some(scalar) = primitive(text) {
        return Some(layout::scalar(scalar, scalar.size()));
    }
    let (scalar, lanes, is_simd) = math_type(text)?;
    let size = scalar.size() * lanes;
    let (size, align) = if is_simd { (size.next_multiple_of(16), 16) } else { (size, scalar.size()) };
    Some(layout::lanes(expected_layout(scalar.name())?, lanes, size, align))
}

pub fn primitive(name: &str) -> Option<Scalar> {
    Some(match name.as_bytes() {
        b"f32" => Scalar::F32,
        b"u32" => Scalar::U32,
        b"i32" => Scalar::I32,
        b"u8" => Scalar::U8,
        b"i8" => Scalar::I8,
        b"u16" => Scalar::U16,
        b"i16" => Scalar::I16,
        b"u64" => Scalar::U64,
        b"i64" => Scalar::I64,
        b"f64" => Scalar::F64,
        _ => return None,
    })
}

/// The scalar and the lanes that a path ending in one of glam's names has there, and whether it is
/// aligned for SIMD.
pub fn math_type(path: &str) -> Option<(Scalar, usize, bool)> {
    let mut name = path.as_bytes();
    let mut rest = name;
    while let [first, others @ ..] = rest {
        match first {
            b':' => name = others,
            b'<' | b'&' | b'*' | b'(' | b' ' => return None,
            _ => {}
        }
        rest = others;
    }
    Some(match name {
        b"Vec3A" => (Scalar::F32, 3, true),
        b"Vec4" | b"Quat" | b"Mat2" => (Scalar::F32, 4, true),
        b"Mat3" => (Scalar::F32, 9, false),
        b"Mat4" => (Scalar::F32, 16, true),
        [prefix @ .., b'V', b'e', b'c', lanes @ b'2'..=b'4'] => {
            let scalar = match prefix {
                b"" => Scalar::F32,
                b"U" => Scalar::U32,
                b"I" => Scalar::I32,
                _ => return None,
            };
            (scalar, usize::from(lanes - b'0'), false)
        }
        _ => return None,
    })
}
