//! What can be wrong with a type as a buffer.

use crate::layout::Layout;
use crate::scalar::Scalar;
use crate::slot::Misuse;
use crate::table::Run;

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
