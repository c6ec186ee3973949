//! The Rust side: what a type is made of. Every offset and size in it is rustc's, or [`encase`]'s.

pub mod encase;

use crate::declaration::Written;
use crate::fingerprint::{Fingerprint, role};
use crate::scalar::Scalar;
use crate::signature::Signature;
use crate::{names, options};

pub type Annotation<'a> = options::Annotation<'a, Layout<'a>>;
pub type FieldOptions<'a> = options::FieldOptions<'a, Layout<'a>>;
pub type TailType<'a> = options::TailType<'a, Layout<'a>>;
pub type TypeOptions<'a> = options::TypeOptions<'a, Layout<'a>>;

/// Field types come in groups of this many, because each group is read off one tuple.
pub const GROUP: usize = 16;

/// How a Rust type lies in memory. It displays as a byte map.
///
/// ```
/// use wgsl_layout::{Scalar, WgslLayout};
///
/// let layout = <[f32; 3]>::LAYOUT;
/// let (element, len) = layout.elements().unwrap();
/// assert_eq!((layout.size(), len, element.scalar()), (12, 3, Some(Scalar::F32)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub(crate) size: usize,
    pub(crate) align: usize,
    pub(crate) kind: Kind<'a>,
    /// Stands in for the address, which a `const fn` cannot see, in telling layouts apart.
    pub(crate) digest: u128,
    pub(crate) signature: Signature,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) encased: Option<&'a Layout<'a>>,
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
    /// A number with a byte order of its own, which is big-endian or hidden by an alias.
    ByteOrder,
    /// Its impl of `WgslLayout` describes a type of another size.
    Misdescribed,
    /// The derive on it ended in an error.
    Undescribed,
    /// The memory of a struct that has no `repr(C)`.
    Unordered,
    /// Nothing shows what encase writes for it.
    NotProvedToEncase,
    /// A struct whose impl of `ShaderType` is not derived.
    EncasedByHand,
    /// A generic struct, of which it is not known whether it implements `ShaderType`.
    EncaseUnasked,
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
            Kind::Struct(structure) => Some(structure.name),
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
        let structure = if let Kind::Struct(structure) = self.kind { structure } else { Struct::EMPTY };
        Fields { structure, size: self.size, len: structure.fields.len(), next: 0 }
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

    /// Whether all the bytes that may be uploaded for the type have this fingerprint.
    #[doc(hidden)]
    pub const fn has_fingerprint(&self, digest: u64, forbidden: u128) -> bool {
        match self.encased {
            None => self.fingerprint.matches(digest, forbidden),
            Some(encased) => {
                encased.fingerprint.matches(digest, forbidden)
                    && (self.is_unordered() || self.fingerprint.matches(digest, forbidden))
            }
        }
    }

    /// Whether the derive on the type ended in an error.
    #[doc(hidden)]
    pub const fn is_undescribed(&self) -> bool {
        matches!(self.kind, Kind::Opaque(Opaque::Undescribed))
    }

    /// Whether some attribute of the type has the option `size`.
    #[doc(hidden)]
    pub fn is_oversize_somewhere(&self) -> bool {
        self.annotations().iter().any(|annotation| annotation.options.size.is_some())
    }

    pub(crate) const fn name_or(&self, otherwise: &'a str) -> &'a str {
        match self.name() {
            Some(name) => name,
            None => otherwise,
        }
    }

    pub(crate) const fn is_generic(&self) -> bool {
        matches!(self.kind, Kind::Struct(Struct { generic: true, .. }))
    }

    pub(crate) const fn naming(&self) -> Option<Naming<'a>> {
        if let Kind::Struct(structure) = &self.kind { structure.naming } else { None }
    }

    pub(crate) const fn is_conditional(&self) -> bool {
        matches!(self.kind, Kind::Struct(Struct { conditional: true, .. }))
    }

    pub(crate) const fn annotations(&self) -> &'a [Annotation<'a>] {
        match (&self.kind, self.encased) {
            (Kind::Struct(structure), _) | (_, Some(Layout { kind: Kind::Struct(structure), .. })) => {
                structure.annotations
            }
            _ => &[],
        }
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

/// One round of a multiplicative hash. The factor is any odd number with well-spread bits.
const fn mix(digest: u128, word: u128) -> u128 {
    let product = (digest ^ word).wrapping_mul(0x2d35_8dcc_aa6c_78a5_8bb8_4b93_962e_acc9);
    product ^ (product >> 67)
}

const fn new(size: usize, align: usize, kind: Kind<'_>, contents: u128) -> Layout<'_> {
    let digest = mix(mix(contents, 1), (size as u128) << 64 | align as u128);
    Layout { size, align, kind, digest, signature: Signature::NONE, fingerprint: Fingerprint::UNMATCHED, encased: None }
}

pub const fn scalar(scalar: Scalar, align: usize) -> Layout<'static> {
    let size = scalar.size();
    let (signature, fingerprint) = (Signature::flat(scalar, size), Fingerprint::scalar(scalar));
    Layout { signature, fingerprint, ..new(size, align, Kind::Scalar(scalar), (scalar as u128) << 8) }
}

pub const fn array<'a>(element: &'a Layout<'a>, len: usize) -> Layout<'a> {
    lanes(element, len, element.size * len, element.align)
}

/// An array with a size and an alignment of its own: a math library's vector or matrix.
pub const fn lanes<'a>(element: &'a Layout<'a>, len: usize, size: usize, align: usize) -> Layout<'a> {
    let signature = match element.kind {
        _ if size != element.size * len => Signature::NONE,
        Kind::Scalar(_) => element.signature.resized(size),
        _ => element.signature.columns(element.size, size),
    };
    let fingerprint = element.fingerprint.array(element.size, len, size);
    Layout {
        signature,
        fingerprint,
        ..new(size, align, Kind::Array { element, len }, mix(element.digest, len as u128 + 1))
    }
}

pub const fn slice<'a>(element: &'a Layout<'a>) -> Layout<'a> {
    let fingerprint = element.fingerprint.array(element.size, 0, 0);
    Layout { fingerprint, ..new(0, element.align, Kind::Slice { element }, mix(element.digest, 0)) }
}

pub const fn opaque(size: usize, align: usize, why: Opaque) -> Layout<'static> {
    new(size, align, Kind::Opaque(why), why as u128 + 2)
}

pub const UNDESCRIBED: Layout<'static> = opaque(0, 1, Opaque::Undescribed);

/// A struct, as the derive describes it.
#[derive(Clone, Copy, Debug)]
pub struct Struct<'a> {
    /// A hash of the declaration and its attributes.
    id: u64,
    pub(crate) name: &'a str,
    /// The declaration up to its fields, such as `pub struct Pair<T>`.
    pub(crate) header: &'a str,
    /// Each field's name, and its `offset_of!`.
    pub(crate) fields: &'a [(&'a str, usize)],
    pub(crate) groups: &'a [Group<'a>],
    pub(crate) options: &'a [(usize, FieldOptions<'a>)],
    annotations: &'a [Annotation<'a>],
    naming: Option<Naming<'a>>,
    pack: Option<usize>,
    transparent: bool,
    generic: bool,
    conditional: bool,
    /// Its offsets and its fields' types are those of what encase writes.
    by_encase: bool,
}

/// What the derive has worked out for a struct's [`Fingerprint`]: the hash of the members that its
/// fields name, and the [`role`] of each field.
type Naming<'a> = (u64, &'a [u8]);

/// Up to [`GROUP`] fields.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    /// The lines of their [`Written`]s.
    pub source: &'a str,
    pub types: &'a [&'a Layout<'a>],
}

impl<'a> Struct<'a> {
    const EMPTY: Self = Self::new(0, "", "", &[], &[]);

    pub const fn new(
        id: u64,
        name: &'a str,
        header: &'a str,
        fields: &'a [(&'a str, usize)],
        groups: &'a [Group<'a>],
    ) -> Self {
        Self {
            id,
            name,
            header,
            fields,
            groups,
            options: &[],
            annotations: &[],
            naming: None,
            pack: None,
            transparent: false,
            generic: false,
            conditional: false,
            by_encase: false,
        }
    }

    pub const fn named(self, names: u64, roles: &'a [u8]) -> Self {
        Self { naming: Some((names, roles)), ..self }
    }

    pub const fn packed(self, pack: usize) -> Self {
        Self { pack: Some(pack), ..self }
    }

    pub const fn transparent(self) -> Self {
        Self { transparent: true, ..self }
    }

    pub const fn generic(self) -> Self {
        Self { generic: true, ..self }
    }

    /// Its source has a `#[cfg]`, so another build may give it other fields or attributes.
    pub const fn conditional(self) -> Self {
        Self { conditional: true, ..self }
    }

    /// The attributes of the fields that have some, by index, in order.
    pub const fn options(self, options: &'a [(usize, FieldOptions<'a>)]) -> Self {
        Self { options, ..self }
    }

    /// The layout of `T`, which has these attributes.
    pub const fn of<T>(self, annotations: &'a [Annotation<'a>]) -> Layout<'a> {
        self.sized(size_of::<T>(), align_of::<T>(), annotations)
    }

    /// The layout of a struct whose last field is a slice. `offset_of!` refuses that field, so it
    /// alone is placed by the definition of `repr(C)`.
    pub const fn ending_in_slice(self, annotations: &'a [Annotation<'a>]) -> Layout<'a> {
        let mut fields = new(0, 1, Kind::Struct(self), 0).fields();
        let (mut end, mut align, mut slice_align) = (0, 1, 1);
        while let Some(field) = fields.advance() {
            end = if field.offset + field.size() > end { field.offset + field.size() } else { end };
            (align, slice_align) = (if field.align > align { field.align } else { align }, field.align);
        }
        self.sized(end.next_multiple_of(slice_align), align, annotations)
    }

    pub const fn sized(self, size: usize, align: usize, annotations: &'a [Annotation<'a>]) -> Layout<'a> {
        let (mut digest, mut index, len) = (self.id as u128, 0, self.fields.len());
        while index < len {
            digest = mix(digest, self.groups[index / GROUP].types[index % GROUP].digest ^ self.fields[index].1 as u128);
            index += 1;
        }
        let mut options = self.options;
        while let [(_, FieldOptions { stand_in, .. }), rest @ ..] = options {
            if let Some(ty) = stand_in {
                digest = mix(digest, ty.digest);
            }
            options = rest;
        }
        let layout = new(size, align, Kind::Struct(Self { annotations, ..self }), digest);
        Layout { fingerprint: self.fingerprint(&layout), ..layout }
    }

    const fn fingerprint(&self, layout: &Layout<'a>) -> Fingerprint {
        let Some((names, mut roles)) = self.naming else { return Fingerprint::UNMATCHED };
        if self.transparent {
            return match (layout.wrapped(), roles) {
                (Some(field), [role::DATA, ..]) if field.index == 0 && field.is_positional() => field.own.fingerprint,
                _ => Fingerprint::UNMATCHED,
            };
        }
        let (mut whole, mut index) = (Fingerprint::structure(names, layout.size), 0);
        while let [role, rest @ ..] = roles {
            let own = self.groups[index / GROUP].types[index % GROUP];
            let offset = if let Kind::Slice { .. } = own.kind { layout.size } else { self.fields[index].1 };
            match *role {
                role::DATA => whole.add(offset, &own.fingerprint),
                role::STAND_IN => whole.add(offset, &layout.fields().get(index).layout().fingerprint),
                role::BITCAST => whole.add(offset, &Fingerprint::bitcast(own.size)),
                _ => {}
            }
            (roles, index) = (rest, index + 1);
        }
        let mut annotations = layout.annotations();
        while let [annotation, rest @ ..] = annotations {
            if let Some(tail) = annotation.options.tail {
                whole.add(layout.size, &slice(tail.layout).fingerprint);
            }
            annotations = rest;
        }
        whole
    }
}

/// A field of a struct, from [`Layout::fields`] or [`Layout::field`].
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Range { near: f32, far: f32 }
///
/// let far = Range::LAYOUT.field("far").unwrap();
/// assert_eq!((far.offset(), far.size(), far.type_name()), (4, 4, "f32"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(crate) index: usize,
    pub(crate) name: &'a str,
    /// The source of its group.
    source: &'a str,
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
        if self.source.is_empty() { self.own.name_or("") } else { self.written().ty }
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

    pub(crate) const fn written(&self) -> Written<'a> {
        Written::read(self.source, self.index % GROUP)
    }

    pub(crate) const fn is_positional(&self) -> bool {
        matches!(self.name.as_bytes(), [b'0'..=b'9', ..])
    }

    /// A whole type, seen as the only field of something.
    pub(crate) const fn whole(layout: &'a Layout<'a>) -> Self {
        Self {
            index: 0,
            name: "",
            source: "",
            offset: 0,
            align: layout.align,
            own: layout,
            options: FieldOptions::NONE,
        }
    }
}

/// An iterator over the [`Field`]s of a struct.
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Range { near: f32, far: f32 }
///
/// assert!(Range::LAYOUT.fields().map(|field| field.name()).eq(["near", "far"]));
/// ```
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    structure: Struct<'a>,
    size: usize,
    pub(crate) len: usize,
    next: usize,
}

impl<'a> Fields<'a> {
    /// [`Iterator::next`], for `const`.
    pub const fn advance(&mut self) -> Option<Field<'a>> {
        if self.next == self.len {
            return None;
        }
        self.next += 1;
        Some(self.get(self.next - 1))
    }

    pub(crate) const fn get(&self, index: usize) -> Field<'a> {
        let structure = &self.structure;
        let ((name, offset), group) = (structure.fields[index], &structure.groups[index / GROUP]);
        let own = group.types[index % GROUP];
        let offset = if let Kind::Slice { .. } = own.kind { self.size } else { offset };
        let align = match structure.pack {
            Some(pack) if pack < own.align => pack,
            _ => own.align,
        };
        let mut options = structure.options;
        while let [_, _, ..] = options {
            let (low, high) = options.split_at(options.len() / 2);
            options = if high[0].0 <= index { high } else { low };
        }
        let options = match options {
            [(at, options)] if *at == index => *options,
            _ => FieldOptions::NONE,
        };
        Field { index, name, source: group.source, offset, align, own, options }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        self.advance()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len - self.next, Some(self.len - self.next))
    }
}

impl ExactSizeIterator for Fields<'_> {}
