//! The Rust side: what a type is made of.

use crate::names;
use crate::options::FieldOptions;
use crate::scalar::Scalar;
use crate::verdict::{self, Check, Failure};

/// Field types come in groups of this many, because each group is read off one tuple.
pub const GROUP: usize = 16;

/// How a Rust type lies in memory. It displays as a byte map.
///
/// ```
/// # use wgsl_layout_core::{layout::{self, Layout}, scalar::Scalar};
/// # const F32: Layout = layout::scalar(Scalar::F32, 4);
/// # let layout = layout::array(&F32, 3);
/// // Given the layout of `[f32; 3]`:
/// let (element, len) = layout.elements().unwrap();
/// assert_eq!((layout.size(), len, element.scalar()), (12, 3, Some(Scalar::F32)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub(crate) size: usize,
    pub(crate) align: usize,
    pub(crate) kind: Kind<'a>,
    /// Equal for two layouts when every comparison treats them alike.
    pub(crate) digest: u128,
    /// This type, or one inside it, already fails the build with an error of its own.
    pub(crate) faulty: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'a> {
    Scalar(Scalar),
    /// The type may be larger than its elements, as `glam::Vec3A` is.
    Array {
        element: &'a Layout<'a>,
        len: usize,
    },
    Slice {
        element: &'a Layout<'a>,
    },
    Struct(Struct<'a>),
    Opaque(Opaque),
}

/// Why a type's scalars are not known.
#[derive(Clone, Copy, Debug)]
pub enum Opaque {
    Unknown,
    /// A matrix that may be stored row by row.
    MaybeRows,
}

impl<'a> Layout<'a> {
    /// The size in bytes. For a struct that ends in a slice, the slice's offset.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The alignment in bytes.
    pub const fn align(&self) -> usize {
        self.align
    }

    /// The name, if this is a struct.
    pub const fn name(&self) -> Option<&'a str> {
        match &self.kind {
            Kind::Struct(structure) => Some(structure.name()),
            _ => None,
        }
    }

    /// The scalar, if this is one.
    pub const fn scalar(&self) -> Option<Scalar> {
        match self.kind {
            Kind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// The element and the length, if this is an array, a vector or a matrix. A slice has length 0.
    pub const fn elements(&self) -> Option<(&'a Layout<'a>, usize)> {
        match self.kind {
            Kind::Array { element, len } => Some((element, len)),
            Kind::Slice { element } => Some((element, 0)),
            _ => None,
        }
    }

    /// The fields in the order of their declaration; none unless this is a struct.
    pub const fn fields(&self) -> Fields<'a> {
        let structure = match self.kind {
            Kind::Struct(structure) => structure,
            _ => Struct::new(0, "\n", &[]),
        };
        Fields { structure, lines: split(structure.declaration, b'\n').1, index: 0, end: 0 }
    }

    /// The field of this name, written without `r#`.
    pub const fn field(&self, name: &str) -> Option<Field<'a>> {
        let mut fields = self.fields();
        while let Some(field) = fields.advance() {
            if names::equal(names::bare(field.name), name.as_bytes()) {
                return Some(field);
            }
        }
        None
    }

    pub(crate) const fn name_or(&self, otherwise: &'a str) -> &'a str {
        match self.name() {
            Some(name) => name,
            None => otherwise,
        }
    }

    pub(crate) const fn is_generic(&self) -> bool {
        matches!(&self.kind, Kind::Struct(structure) if !split(structure.header(), b'<').1.is_empty())
    }

    /// What is inside all levels of arrays, and how many levels there are.
    pub(crate) const fn innermost(&'a self) -> (&'a Self, usize) {
        let (mut layout, mut depth) = (self, 0);
        while let Some((element, _)) = layout.elements() {
            (layout, depth) = (element, depth + 1);
        }
        (layout, depth)
    }

    /// The field that a `repr(transparent)` struct wraps.
    pub(crate) const fn wrapped(&self) -> Option<Field<'a>> {
        let Kind::Struct(Struct { transparent: true, .. }) = self.kind else {
            return None;
        };
        let mut fields = self.fields();
        while let Some(field) = fields.advance() {
            if field.size() > 0 {
                return Some(field);
            }
        }
        None
    }
}

const fn mix(digest: u128, word: u128) -> u128 {
    let product = (digest ^ word).wrapping_mul(0x2d35_8dcc_aa6c_78a5_8bb8_4b93_962e_acc9);
    (product ^ (product >> 67)) | 1
}

const fn new(size: usize, align: usize, kind: Kind<'_>, contents: u128) -> Layout<'_> {
    let digest = mix(mix(contents, 0), (size as u128) << 64 | (align as u128) << 1);
    Layout { size, align, kind, digest, faulty: false }
}

pub const fn digest(layout: &Layout) -> u128 {
    layout.digest
}

pub const fn scalar(scalar: Scalar, align: usize) -> Layout<'static> {
    new(scalar.size(), align, Kind::Scalar(scalar), scalar as u128 + 16)
}

pub const fn array<'a>(element: &'a Layout<'a>, len: usize) -> Layout<'a> {
    lanes(element, len, element.size * len, element.align)
}

/// An array with a size and an alignment of its own: a math library's vector or matrix.
pub const fn lanes<'a>(element: &'a Layout<'a>, len: usize, size: usize, align: usize) -> Layout<'a> {
    let contents = mix(element.digest, (len as u128 + 1) << 1);
    Layout { faulty: element.faulty, ..new(size, align, Kind::Array { element, len }, contents) }
}

pub const fn slice<'a>(element: &'a Layout<'a>) -> Layout<'a> {
    let contents = mix(element.digest, 0);
    Layout { faulty: element.faulty, ..new(0, element.align, Kind::Slice { element }, contents) }
}

pub const fn opaque(size: usize, align: usize, why: Opaque) -> Layout<'static> {
    new(size, align, Kind::Opaque(why), why as u128 + 1)
}

/// Stands for a type on which the derive reported an error, so that its uses add none.
pub const REPORTED: Layout<'static> = Layout { faulty: true, ..opaque(0, 1, Opaque::Unknown) };

/// A struct, as the derive describes it.
#[derive(Clone, Copy, Debug)]
pub struct Struct<'a> {
    /// A hash of the declaration and its attributes.
    id: u64,
    /// A line `name \t header`, and a line `name \t attributes and visibility \t type` for each
    /// field. One literal costs rustc far less than three for each field.
    declaration: &'a str,
    types: &'a [&'a [&'a Layout<'a>]],
    /// From `offset_of!`. Without them, the offsets are those that `repr(C)` defines.
    offsets: &'a [usize],
    pack: usize,
    transparent: bool,
    options: &'a [(usize, FieldOptions<'a>)],
    pub(crate) checks: &'a [Check<'a>],
    pub(crate) failure: Option<Failure<'a>>,
}

impl<'a> Struct<'a> {
    pub const fn new(id: u64, declaration: &'a str, types: &'a [&'a [&'a Layout<'a>]]) -> Self {
        Self {
            id,
            declaration,
            types,
            offsets: &[],
            pack: usize::MAX,
            transparent: false,
            options: &[],
            checks: &[],
            failure: None,
        }
    }

    pub const fn offsets(self, offsets: &'a [usize]) -> Self {
        Self { offsets, ..self }
    }

    pub const fn packed(self, pack: usize) -> Self {
        Self { pack, ..self }
    }

    pub const fn transparent(self) -> Self {
        Self { transparent: true, ..self }
    }

    /// The attributes of the fields that have some, by index, in order.
    pub const fn options(self, options: &'a [(usize, FieldOptions<'a>)]) -> Self {
        Self { options, ..self }
    }

    /// The layout of `T`, with the outcome of its checks.
    pub const fn of<T>(self, checks: &'a [Check<'a>]) -> Layout<'a> {
        self.finish(size_of::<T>(), align_of::<T>(), checks)
    }

    /// The layout of a struct that rustc cannot be asked about: it ends in a slice, or the macro
    /// is predicting it.
    pub const fn measured(self, mut align: usize, checks: &'a [Check<'a>]) -> Layout<'a> {
        let (mut end, mut ends_in_slice) = (0, false);
        let mut fields = new(0, 1, Kind::Struct(self), 0).fields();
        while let Some(field) = fields.advance() {
            end = field.offset + field.size();
            align = if field.align > align { field.align } else { align };
            ends_in_slice = matches!(field.own.kind, Kind::Slice { .. });
        }
        self.finish(if ends_in_slice { end } else { end.next_multiple_of(align) }, align, checks)
    }

    const fn finish(mut self, size: usize, align: usize, checks: &'a [Check<'a>]) -> Layout<'a> {
        let (mut digest, mut faulty) = (self.id as u128, false);
        let mut groups = self.types;
        while let [group, later @ ..] = groups {
            let mut types = *group;
            while let [ty, rest @ ..] = types {
                (digest, faulty) = (mix(digest, ty.digest), faulty | ty.faulty);
                types = rest;
            }
            groups = later;
        }
        let mut offsets = self.offsets;
        while let [offset, rest @ ..] = offsets {
            (digest, offsets) = (mix(digest, (*offset as u128) << 1), rest);
        }
        let mut options = self.options;
        while let [(_, FieldOptions { stand_in, .. }), rest @ ..] = options {
            if let Some(ty) = stand_in {
                (digest, faulty) = (mix(digest, ty.digest), faulty | ty.faulty);
            }
            options = rest;
        }

        let mut rest = checks;
        while let [check, others @ ..] = rest {
            (faulty, rest) = (faulty | matches!(check.rules.tail, Some(tail) if tail.layout.faulty), others);
        }

        self.checks = checks;
        let mut layout = Layout { faulty, ..new(size, align, Kind::Struct(self), digest) };
        if let Some(failure) = verdict::first_failure(&layout, checks) {
            self.failure = Some(failure);
            (layout.kind, layout.faulty) = (Kind::Struct(self), true);
        }
        layout
    }

    pub(crate) const fn name(&self) -> &'a str {
        split(self.declaration, b'\t').0
    }

    /// The declaration up to its fields, such as `pub struct Pair<T>`.
    pub(crate) const fn header(&self) -> &'a str {
        split(split(self.declaration, b'\n').0, b'\t').1
    }
}

/// The text before and after the first `separator`.
const fn split(text: &str, separator: u8) -> (&str, &str) {
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        if *byte == separator {
            return (text.split_at(text.len() - bytes.len()).0, text.split_at(text.len() - rest.len()).1);
        }
        bytes = rest;
    }
    (text, "")
}

/// A field of a struct, from [`Layout::fields`] or [`Layout::field`].
///
/// ```
/// # use wgsl_layout_core::{layout::{self, Layout, Struct}, scalar::Scalar};
/// # const F32: &Layout = &layout::scalar(Scalar::F32, 4);
/// # let layout = Struct::new(0, "Range\tstruct Range\nnear\t\tf32\nfar\t\tf32\n", &[&[F32, F32]]).measured(1, &[]);
/// // Given the layout of `struct Range { near: f32, far: f32 }`:
/// let far = layout.field("far").unwrap();
/// assert_eq!((far.offset(), far.size(), far.type_name()), (4, 4, "f32"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(crate) index: usize,
    pub(crate) name: &'a str,
    /// The field's `#[wgsl]` attributes and its visibility, as written.
    pub(crate) prefix: &'a str,
    pub(crate) type_name: &'a str,
    pub(crate) offset: usize,
    pub(crate) align: usize,
    /// The field's real type, whatever `as` says.
    pub(crate) own: &'a Layout<'a>,
    pub(crate) options: FieldOptions<'a>,
}

impl<'a> Field<'a> {
    /// The name as written; for a tuple struct, the position.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The type as written.
    pub const fn type_name(&self) -> &'a str {
        self.type_name
    }

    /// The offset in bytes from the start of the struct.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// The size in bytes.
    pub const fn size(&self) -> usize {
        self.own.size
    }

    /// The layout of the field's type, or of the type that `#[wgsl(as = ..)]` names.
    pub const fn layout(&self) -> &'a Layout<'a> {
        match self.options.stand_in {
            Some(stand_in) if stand_in.size == self.own.size => stand_in,
            _ => self.own,
        }
    }

    pub(crate) const fn is_positional(&self) -> bool {
        matches!(self.name.as_bytes(), [b'0'..=b'9', ..])
    }

    /// A whole type, seen as the only field of something.
    pub(crate) const fn whole(layout: &'a Layout<'a>, type_name: &'a str) -> Self {
        let (align, options) = (layout.align, FieldOptions::NONE);
        Self { index: 0, name: "", prefix: "", type_name, offset: 0, align, own: layout, options }
    }
}

/// An iterator over the [`Field`]s of a struct.
///
/// ```
/// # use wgsl_layout_core::{layout::{self, Layout, Struct}, scalar::Scalar};
/// # const F32: &Layout = &layout::scalar(Scalar::F32, 4);
/// # let layout = Struct::new(0, "Range\tstruct Range\nnear\t\tf32\nfar\t\tf32\n", &[&[F32, F32]]).measured(1, &[]);
/// // Given the layout of `struct Range { near: f32, far: f32 }`:
/// assert!(layout.fields().map(|field| field.name()).eq(["near", "far"]));
/// ```
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    structure: Struct<'a>,
    lines: &'a str,
    index: usize,
    end: usize,
}

impl<'a> Fields<'a> {
    /// [`Iterator::next`], for `const`.
    pub const fn advance(&mut self) -> Option<Field<'a>> {
        if self.lines.is_empty() {
            return None;
        }
        let (name, rest) = split(self.lines, b'\t');
        let (prefix, rest) = split(rest, b'\t');
        let (type_name, lines) = split(rest, b'\n');

        let (index, structure) = (self.index, &mut self.structure);
        let own = structure.types[index / GROUP][index % GROUP];
        let align = if own.align < structure.pack { own.align } else { structure.pack };
        let offset =
            if index < structure.offsets.len() { structure.offsets[index] } else { self.end.next_multiple_of(align) };
        let options = match structure.options {
            [(at, options), rest @ ..] if *at == index => {
                structure.options = rest;
                *options
            }
            _ => FieldOptions::NONE,
        };
        (self.lines, self.index, self.end) = (lines, index + 1, offset + own.size);
        Some(Field { index, name, prefix, type_name, offset, align, own, options })
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        self.advance()
    }
}
