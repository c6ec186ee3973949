//! Finding the Rust scalar that lies at an offset.

use crate::layout::{Field, Fields, Kind, Layout};
use crate::names;
use crate::scalar::Scalar;
use crate::slot::Slot;

/// Some Rust bytes.
#[derive(Clone, Copy)]
pub(crate) enum Region<'s, 'a> {
    Type(&'a Layout<'a>),
    /// Neighbouring fields. Offsets count from `base` in their struct.
    Slots {
        slots: &'s [Slot<'a>],
        base: usize,
    },
    /// `bitcast`: any scalars will do.
    Any,
    Padding,
}

/// A part of a region, and where in the region it lies.
pub(crate) struct Piece<'s, 'a> {
    pub region: Region<'s, 'a>,
    pub offset: usize,
    pub size: usize,
}

impl<'s, 'a> Region<'s, 'a> {
    pub const fn of_field(field: &Field<'a>) -> Self {
        if field.options.skip {
            Self::Padding
        } else if field.options.bitcast {
            Self::Any
        } else {
            Self::Type(field.layout())
        }
    }

    /// The field or element that holds the byte at `at`.
    pub const fn piece_at(self, at: usize) -> Option<Piece<'s, 'a>> {
        if let Self::Type(Layout { kind: Kind::Array { element, len }, .. }) = self {
            if at >= element.size * *len {
                return None;
            }
            return Some(Piece { region: Self::Type(element), offset: at - at % element.size, size: element.size });
        }
        let Some(field) = self.field_at(at) else { return None };
        let region = match self {
            Self::Type(layout) if is_padding_in(layout, &field) => Self::Padding,
            _ => Self::of_field(&field),
        };
        Some(Piece { region, offset: field.offset, size: field.own.size })
    }

    /// The field that holds the byte at `at`, with its offset in the region.
    pub const fn field_at(self, at: usize) -> Option<Field<'a>> {
        let (found, base) = match self {
            Self::Slots { slots, base } => (Row::Slots(slots).holding(base + at), base),
            Self::Type(layout @ Layout { kind: Kind::Struct(_), .. }) => match layout.wrapped() {
                Some(field) if at < field.size() => (Some((field.index, field)), 0),
                _ => (Row::Fields(&layout.fields()).holding(at), 0),
            },
            _ => return None,
        };
        let Some((_, mut field)) = found else { return None };
        field.offset -= base;
        Some(field)
    }

    /// Whether these bytes take in whole fields or elements, and a part of none. Lanes and padding
    /// may be divided anywhere.
    pub const fn has_whole_pieces(self, at: usize, size: usize) -> bool {
        if let Self::Type(Layout { kind: Kind::Array { element: Layout { kind: Kind::Scalar(_), .. }, .. }, .. }) = self
        {
            return true;
        }
        let starts_inside =
            matches!(self.piece_at(at), Some(Piece { region: Self::Type(_), offset, .. }) if offset < at);
        let ends_inside = match self.piece_at(at + size) {
            Some(Piece { region: Self::Type(_), offset, .. }) if offset < at + size => {
                self.scalar_at(at + size).is_some()
            }
            _ => false,
        };
        !starts_inside && !ends_inside
    }

    /// The innermost thing that holds the byte at `at`, and how far into it that byte is.
    pub const fn leaf_at(mut self, mut at: usize) -> (Self, usize) {
        while let Some(piece) = self.piece_at(at) {
            (self, at) = (piece.region, at - piece.offset);
        }
        (self, at)
    }

    /// The first leaf in these bytes that is not `bitcast`, and how far from `at` it starts.
    pub const fn first_typed(self, at: usize, size: usize) -> (Self, usize) {
        let mut skipped = 0;
        while skipped < size {
            match self.leaf_at(at + skipped) {
                (Self::Any, _) => skipped += 1,
                (leaf, into) => return (leaf, skipped + into),
            }
        }
        (Self::Any, 0)
    }

    /// Whether no data lies from `at` to `end`.
    pub const fn is_padding(self, mut at: usize, end: usize) -> bool {
        while at < end && !matches!(self, Self::Padding) {
            at = match (self.piece_at(at), self.leaf_at(at).0) {
                (Some(Piece { region: Self::Padding, offset, size }), _) => offset + size,
                (_, Self::Any | Self::Type(Layout { kind: Kind::Scalar(_) | Kind::Opaque(_), .. })) => return false,
                _ => at + 1,
            };
        }
        true
    }

    /// The scalar that starts at `at`.
    pub const fn scalar_at(self, at: usize) -> Option<Scalar> {
        match self.leaf_at(at) {
            (Self::Type(layout), 0) => layout.scalar(),
            _ => None,
        }
    }

    /// Whether the four bytes at `at` are `u8`s, `u16`s or `f16`s, all of one kind.
    pub const fn is_packed_at(self, at: usize) -> bool {
        let Some(scalar) = self.scalar_at(at) else {
            return false;
        };
        let mut next = at + scalar.size();
        while next < at + 4 && matches!(self.scalar_at(next), Some(other) if other.is(scalar)) {
            next += scalar.size();
        }
        scalar.packs() && next == at + 4
    }
}

/// Whether a field is padding by its name, where its struct has no members to pair with. If every
/// field starts with `_`, that is meant for rustc's lint. An option on how to compare it makes it data.
pub(crate) const fn is_padding_in(layout: &Layout, field: &Field) -> bool {
    let name = names::bare(field.name);
    let options = &field.options;
    if !names::may_be_left_over(name) || !options.names.is_empty() || options.stand_in.is_some() || options.bitcast {
        return false;
    }
    let (mut fields, mut is_padding) = (layout.fields(), names::says_padding(name));
    while let (false, Some(other)) = (is_padding, fields.advance()) {
        is_padding = other.size() > 0 && !names::may_be_left_over(names::bare(other.name));
    }
    is_padding
}

/// Fields in the order of their offsets.
enum Row<'s, 'a> {
    Slots(&'s [Slot<'a>]),
    Fields(&'s Fields<'a>),
}

impl<'a> Row<'_, 'a> {
    const fn get(&self, index: usize) -> Field<'a> {
        match self {
            Self::Slots(slots) => slots[index].field,
            Self::Fields(fields) => fields.get(index),
        }
    }

    /// The field that holds a byte, and its index.
    const fn holding(&self, at: usize) -> Option<(usize, Field<'a>)> {
        const FEW: usize = 8;
        let (mut low, mut high) = match self {
            Self::Slots(slots) => (0, slots.len()),
            Self::Fields(fields) => (0, fields.len),
        };
        // Fields are often all as large as the first, which saves the search.
        if high > FEW {
            let first = self.get(0);
            if let Some(guess) = at.saturating_sub(first.offset).checked_div(first.own.size) {
                let guess = if guess < high { guess } else { high - 1 };
                let field = self.get(guess);
                if field.offset <= at && at < field.offset + field.own.size {
                    return Some((guess, field));
                }
            }
        }
        while high - low > 1 {
            let middle = (low + high) / 2;
            (low, high) = if self.get(middle).offset <= at { (middle, high) } else { (low, middle) };
        }
        while low > 0 && self.get(low).own.size == 0 {
            low -= 1;
        }
        if low == high {
            return None;
        }
        let field = self.get(low);
        if field.offset <= at && at < field.offset + field.own.size { Some((low, field)) } else { None }
    }
}

/// The slot that holds a byte.
pub(crate) const fn slot_at(slots: &[Slot], at: usize) -> Option<usize> {
    if let Some((index, _)) = Row::Slots(slots).holding(at) { Some(index) } else { None }
}
