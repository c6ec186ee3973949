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
    Pairing(Pairing),
    /// The scalars under an attribute are not known.
    Opaque(&'a Layout<'a>),
    Content(Content),
    /// A table's entry lies in the wrong place.
    Entry(Attribute, Misplaced),
    Rule(Rule),
    /// A table has too many entries, or a format that is newer than this crate.
    Unreadable,
    /// A table pairs by location, and the inputs have none.
    Unnumbered,
}

/// The fields do not feed each input once.
#[derive(Clone, Copy)]
pub(crate) enum Pairing {
    Unfed,
    /// The slot with this index feeds the input too.
    FedTwice(usize),
    /// A field does not divide among this many inputs.
    Indivisible(usize),
    /// A field has the name of the input with this index, and the `location` of another field's.
    Crossed(usize),
}

/// The format does not suit the Rust bytes or the input.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    /// A field's scalars make no format, or not one that suits the input.
    NoFormat(Option<(Scalar, usize)>),
    Kind(Format),
    /// A format is too long or too short for a field of this size.
    Size(Format, usize),
    /// The Rust scalar at this offset is not what the format is stored in.
    Storage(Format, usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Misplaced {
    /// The field of its input's name is at this offset.
    OffItsField(usize),
    /// It takes part of a field or a column, and goes on into the next.
    Straddles,
    Overlaps(Attribute),
    /// No entry reads the part of the field that comes before it.
    LeavesGap,
    /// It is read from before this one, in one array, though its input comes later.
    Follows(Attribute),
    /// Its input is named as a column of the slot with this index, whose last column is not read.
    OutsideMatrix(usize),
    /// It has the components of this one's input, and this one has those of its own.
    Exchanged(Attribute),
}

/// What WebGPU or the stride forbids.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Misaligned(Attribute),
    PastStride(Attribute),
    Location(usize),
    RepeatedEntry(usize),
    Stride,
    /// The `array_stride` of the user's layout is not the type's size.
    StaleStride(u64),
}
