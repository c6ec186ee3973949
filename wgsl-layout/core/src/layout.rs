//! The Rust side: what a type is made of. Every offset and size in it is rustc's, or [`encase`]'s.

pub mod encase;
mod field;
mod structure;

pub use field::{Field, Fields};
pub use structure::{Group, Struct};

use self::structure::Naming;
use crate::fingerprint::Fingerprint;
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
        Fields::new(structure, self.size)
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
