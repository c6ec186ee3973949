//! What can be wrong with a type as a vertex buffer.

use super::attributes::Attribute;
use crate::format::Format;
use crate::layout::Layout;
use crate::scalar::Scalar;
use crate::slot::Misuse;

/// A cause, with the slot and the input at fault.
#[derive(Clone, Copy)]
pub(crate) struct Fault<'a> {
    pub cause: Cause<'a>,
    pub slot: Option<usize>,
    pub input: Option<usize>,
}

impl<'a> Fault<'a> {
    pub const fn of_type(cause: Cause<'a>) -> Self {
        Self { cause, slot: None, input: None }
    }

    pub const fn is_out_of_room(&self) -> bool {
        matches!(self.cause, Cause::Misuse(Misuse::OutOfRoom))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Cause<'a> {
    Misuse(Misuse<'a>),
    Unfed,
    /// The slot with this index feeds the input too.
    FedTwice(usize),
    /// A field does not divide among this many inputs.
    Indivisible(usize),
    Opaque(&'a Layout<'a>),
    /// A field's scalars make no format, or not one that suits the input.
    NoFormat(Option<(Scalar, usize)>),
    Kind(Format),
    /// A format is too long or too short for its field.
    Size(Format),
    /// The Rust scalar at this offset is not what the attribute's format is stored in.
    Storage(Attribute, usize),
    /// A table's entry does not start at the field of its input's name.
    Misplaced(Attribute),
    Misaligned(Attribute),
    PastStride(Attribute),
    Location(usize),
    RepeatedEntry(usize),
    /// A table has too many entries, or a format that is newer than this crate.
    Unreadable,
    Stride,
    /// The `array_stride` of the user's layout is not the type's size.
    StaleStride(u64),
}
