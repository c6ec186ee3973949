//! What can be wrong with a type as a buffer.

use crate::layout::Layout;
use crate::scalar::Scalar;
use crate::slot::Misuse;
use crate::table::{Run, Type};

/// The first thing that is wrong with a subject, and the slot and the member at fault.
#[derive(Clone, Copy)]
pub(crate) struct Fault<'a> {
    pub cause: Cause<'a>,
    pub slot: Option<usize>,
    pub member: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Cause<'a> {
    Misuse(Misuse<'a>),
    /// `name` gives a member that does not exist.
    UnknownName(&'a str),
    UnknownIgnore(&'a str),
    /// `ignore` gives a member that the shader reads, from a buffer that only the host writes.
    IgnoredButRead(&'a str),
    /// A list in `name` is not the shader's order.
    NotConsecutive,
    /// The slot with this index has the member already.
    ClaimedTwice(usize),
    /// A field or a member is left over.
    Unpaired,
    Offset,
    Size {
        wgsl: usize,
    },
    /// A wide field runs into the member with this index.
    Overlap(usize),
    Stride {
        rust: usize,
        wgsl: Run<'a>,
    },
    /// A scalar that the shader reads is not there.
    Scalar {
        rust: Option<Scalar>,
        wgsl: Scalar,
    },
    /// This vector, column or element lies partly in one field or element, and partly in another.
    Straddles(Type<'a>),
    /// Where only scalars are compared, a field with the name of one member lies on another.
    Crossed {
        field: &'a str,
        member: &'a [u8],
    },
    Opaque(&'a Layout<'a>),
    TooIntricate,
    /// Rust has a tail, and the shader has none.
    NoRuntimeArray,
    /// The option `size`, with this value, cannot be right.
    Oversize(usize, Oversize),
    Total {
        wgsl: usize,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Oversize {
    /// The struct ends in a runtime-sized array.
    Header,
    /// The shader's type takes this many bytes.
    TooSmall(usize),
    /// A struct or an array holds the type, and leaves it this many bytes.
    Held(usize),
}

impl Cause<'_> {
    /// Whether both sides are known and the options make sense, and yet the bytes differ.
    pub const fn is_of_bytes(&self) -> bool {
        match self {
            Self::Opaque(_) => false,
            Self::Unpaired | Self::IgnoredButRead(_) | Self::Offset | Self::Overlap(_) => true,
            Self::Size { .. } | Self::Total { .. } => true,
            _ => self.is_of_a_type(),
        }
    }

    /// Whether it lies inside the type of a field, or of a tail's element.
    pub const fn is_of_a_type(&self) -> bool {
        matches!(
            self,
            Self::Stride { .. } | Self::Scalar { .. } | Self::Straddles(_) | Self::Crossed { .. } | Self::Opaque(_)
        )
    }
}

impl<'a> Fault<'a> {
    pub const fn of_pair(cause: Cause<'a>, slot: usize, member: usize) -> Self {
        Self { cause, slot: Some(slot), member: Some(member) }
    }

    pub const fn of_type(cause: Cause<'a>) -> Self {
        Self { cause, slot: None, member: None }
    }

    pub const fn is_out_of_room(&self) -> bool {
        matches!(self.cause, Cause::Misuse(Misuse::OutOfRoom))
    }
}
