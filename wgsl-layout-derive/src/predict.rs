//! Running the comparison ahead of rustc.
//!
//! rustc's evaluator is a hundred times slower than the macro. So the macro builds the layout that
//! it expects from the names of the field types, and compares that natively. The prediction is never
//! trusted: its verdict applies only if the digest of the real layout is the same, and any other
//! type, such as one with a shadowed `f32`, is compared by rustc.

use std::cell::RefCell;
use std::collections::BTreeMap;

use syn::LitStr;
use wgsl_layout_core::buffer;
use wgsl_layout_core::layout::{self, GROUP, Layout, Struct};
use wgsl_layout_core::options::{self, Rules};
use wgsl_layout_core::scalar::Scalar;
use wgsl_layout_core::table::Table;
use wgsl_layout_core::text::Text;
use wgsl_layout_core::verdict::Job;
use wgsl_layout_core::vertex::{self, Attributes};
use wgsl_layout_reader::Report;

use crate::ast::{Body, Input};
use crate::attr::{Check, FieldOptions};

pub struct Prediction {
    pub digest: u128,
    pub difference: Option<Report>,
}

/// Layouts refer to one another, so they are leaked: once for each distinct one.
pub type Expected = &'static Layout<'static>;

#[derive(Default)]
struct Memory {
    by_digest: BTreeMap<u128, Expected>,
    /// Structs, by their id and the digests of the types in them.
    structs: BTreeMap<(u64, Vec<u128>), Expected>,
    /// Types that no derive can change, by how they are written.
    builtin: BTreeMap<String, Expected>,
    /// The last type that was derived under each name.
    derived: BTreeMap<String, Expected>,
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

/// What the macro knows of a type.
pub struct Known<'k> {
    pub input: &'k Input,
    pub id: u64,
    pub declaration: &'k str,
    pub options: &'k [FieldOptions],
    /// A table that it is checked against. A field of an unfamiliar type, such as an alias, is
    /// expected to be what its member asks for.
    pub table: Option<&'k [u8]>,
    pub has_rules: bool,
}

/// The layout that a type is expected to have. Unless it `has_rules`, which a nesting struct would
/// need too, it is remembered for the structs that come after it.
pub fn layout(known: &Known) -> Option<Expected> {
    let Known { input, has_rules, .. } = *known;
    MEMORY.with_borrow_mut(|memory| {
        let expected = match input.body {
            Body::Enum(_) => memory.ty(&input.repr.integer.as_ref()?.to_string()),
            _ => memory.structure(known),
        };
        match expected.filter(|_| !has_rules) {
            Some(expected) => memory.derived.insert(input.name(), expected),
            None => memory.derived.remove(&input.name()),
        };
        expected
    })
}

/// The outcome of a buffer check, unless its options name types, which no digest covers.
pub fn outcome(layout: Expected, check: &Check, table: &[u8]) -> Option<Prediction> {
    if check.tail.is_some() || !check.fields.is_empty() {
        return None;
    }
    let ignore: Vec<_> = check.ignore.iter().map(LitStr::value).collect();
    let ignore: Vec<_> = ignore.iter().map(String::as_str).collect();
    let rules = &Rules { size: check.size.map(|size| size as usize), ignore: &ignore, ..Rules::NONE };
    let difference = wgsl_layout_reader::run(&Job { layout, table: Table(table), rules, vertex: None }).err();
    Some(Prediction { digest: layout::digest(layout), difference })
}

/// The digest and the attributes, if a vertex check with no options on the Rust side holds.
pub fn attributes(layout: Expected, check: &Check, table: &[u8]) -> Option<(u128, Attributes)> {
    if check.has_rules() || check.attributes.is_some() {
        return None;
    }
    let attributes = wgsl_layout_reader::run(&vertex::job_with(layout, Table(table), None, false)).ok()?;
    Some((layout::digest(layout), attributes))
}

impl Memory {
    fn structure(&mut self, known: &Known) -> Option<Expected> {
        let Known { input, id, declaration, options, table, .. } = *known;
        if input.attributes.unknown || !input.generics.params.is_empty() {
            return None;
        }
        let (mut types, mut digests, mut stand_ins) = (Vec::new(), Vec::new(), Vec::new());
        for field in input.fields() {
            let ty = self.ty(&field.ty.text).or_else(|| {
                let bytes = &mut [0; 256];
                let text = &mut Text::new(bytes);
                buffer::write_plain_type(Table(table?), field.bare_name(), text);
                self.ty(text.since(0))
            })?;
            types.push(ty);
            digests.push(layout::digest(ty));
        }
        for (index, options) in options.iter().enumerate() {
            if !options.given.is_empty() {
                let stand_in = options.stand_in.as_ref().map_or(Some(None), |ty| self.ty(&ty.text).map(Some))?;
                digests.extend(stand_in.map(layout::digest));
                stand_ins.push((index, stand_in));
            }
        }

        Some(*self.structs.entry((id, digests)).or_insert_with(|| {
            let groups = types.leak().chunks(GROUP).collect::<Vec<_>>().leak();
            let options = stand_ins.into_iter().map(|(index, stand_in)| (index, leaked(&options[index], stand_in)));
            let structure =
                Struct::new(id, declaration.to_owned().leak(), groups).options(options.collect::<Vec<_>>().leak());
            let structure = input.repr.pack.map_or(structure, |pack| structure.packed(pack));
            let structure = if input.repr.transparent { structure.transparent() } else { structure };
            Box::leak(Box::new(structure.measured(input.repr.align.unwrap_or(1), &[])))
        }))
    }

    fn ty(&mut self, text: &str) -> Option<Expected> {
        if let Some(builtin) = self.builtin.get(text) {
            return Some(builtin);
        }
        let (layout, is_builtin) = if let Some(inner) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            let (element_text, len) = inner.rsplit_once("; ")?;
            let (element, len) = (self.ty(element_text)?, len.replace('_', "").parse::<usize>().ok()?);
            element.size().checked_mul(len).filter(|size| *size <= i32::MAX as usize)?;
            (layout::array(element, len), self.builtin.contains_key(element_text))
        } else if let Some(scalar) = primitive(text).or((text == "half::f16").then_some(Scalar::F16)) {
            (layout::scalar(scalar, scalar.size()), true)
        } else if let Some(derived) = self.derived.get(text.rsplit(':').next()?) {
            return Some(derived);
        } else {
            let (scalar, lanes, is_simd) = math_type(text)?;
            let size = scalar.size() * lanes;
            let (size, align) = if is_simd { (size.next_multiple_of(16), 16) } else { (size, scalar.size()) };
            (layout::lanes(self.ty(scalar.name())?, lanes, size, align), true)
        };
        let expected = *self.by_digest.entry(layout::digest(&layout)).or_insert_with(|| Box::leak(Box::new(layout)));
        if is_builtin {
            self.builtin.insert(text.into(), expected);
        }
        Some(expected)
    }
}

fn leaked(options: &FieldOptions, stand_in: Option<Expected>) -> options::FieldOptions<'static> {
    let FieldOptions { padded, flatten, bitcast, skip, format, .. } = *options;
    let names = options.names.iter().map(|name| &*name.value().leak()).collect::<Vec<_>>().leak();
    options::FieldOptions {
        names,
        location: options.location.map(usize::from),
        skip,
        flatten,
        padded,
        bitcast,
        stand_in,
        format,
    }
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
