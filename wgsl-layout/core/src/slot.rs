//! A struct's fields as a check sees them: `flatten` expanded and `fields(..)` applied.

use crate::layout::{self, Field, Kind, Layout};
use crate::names::{self, Nearest};
use crate::options::Rules;
use crate::text::{Bytes, Extent, Part, Text};
use crate::verdict;

/// Marks an index that refers to nothing.
pub const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// Its offset counts from the start of the checked struct, even if it was flattened.
    pub(crate) field: Field<'a>,
    /// The struct's own field that this is, or is part of.
    pub(crate) top: Field<'a>,
    /// The first and last member that it pairs with.
    pub(crate) first: usize,
    pub(crate) last: usize,
}

impl<'a> Slot<'a> {
    pub const EMPTY: Self = Self::new(Field::whole(&layout::REPORTED, ""));

    pub(crate) const fn new(field: Field<'a>) -> Self {
        Self { field, top: field, first: NONE, last: NONE }
    }

    pub(crate) const fn name(&self) -> &'a [u8] {
        names::bare(self.field.name)
    }

    pub(crate) const fn extent(&self) -> Extent {
        Extent { offset: self.field.offset, size: self.field.own.size }
    }

    pub(crate) const fn is_flattened(&self) -> bool {
        self.top.options.flatten
    }

    pub(crate) const fn is_slice(&self) -> bool {
        matches!(self.field.own.kind, Kind::Slice { .. })
    }

    /// Whether the field needs no member.
    pub(crate) const fn may_be_left_over(&self) -> bool {
        self.field.options.skip
            || (!self.is_slice() && (self.field.own.size == 0 || names::may_be_left_over(self.name())))
    }
}

/// The field's name, behind the field that it was flattened from.
impl Part<&Slot<'_>> {
    pub const fn write(self, out: &mut Text) {
        if self.0.is_flattened() {
            say!(out, self.0.top.name, ".");
        }
        say!(out, self.0.field.name);
    }
}

/// The bytes from the first of these slots to the last.
pub(crate) const fn extent_of(slots: &[Slot]) -> Extent {
    let offset = slots[0].field.offset;
    Extent { offset, size: slots[slots.len() - 1].extent().end().saturating_sub(offset) }
}

pub(crate) const fn range<'s, 'a>(slots: &'s [Slot<'a>], start: usize, end: usize) -> &'s [Slot<'a>] {
    slots.split_at(end).0.split_at(start).1
}

/// The slot that holds this byte.
pub(crate) const fn at_offset(slots: &[Slot], offset: usize) -> usize {
    let mut index = 0;
    while index < slots.len() {
        let extent = slots[index].extent();
        if extent.offset <= offset && offset < extent.end() {
            return index;
        }
        index += 1;
    }
    NONE
}

/// An attribute that cannot apply to its field.
#[derive(Clone, Copy)]
pub(crate) enum Misuse<'a> {
    /// There are more fields than slots. A caller with more room tries again.
    OutOfRoom,
    FlattenOfNoStruct(Misused<'a>),
    /// With the sizes of the field and of its `as`.
    StandInSize(Misused<'a>, usize, usize),
    UnknownField(&'a str),
}

#[derive(Clone, Copy)]
pub(crate) struct Misused<'a> {
    site: usize,
    name: &'a str,
    type_name: &'a str,
}

/// Fills `slots`, and returns how many it used.
pub(crate) const fn gather<'a>(
    layout: &Layout<'a>,
    rules: &Rules<'a>,
    slots: &mut [Slot<'a>],
) -> Result<usize, Misuse<'a>> {
    let len = attempt!(gather_into(layout, None, 0, rules, slots, 0));
    let mut named = rules.fields;
    while let [(name, _), rest @ ..] = named {
        let mut index = 0;
        while index < len && !names::equal(slots[index].name(), name.as_bytes()) {
            index += 1;
        }
        if index == len && layout.field(name).is_none() {
            return Err(Misuse::UnknownField(name));
        }
        named = rest;
    }
    Ok(len)
}

const fn gather_into<'a>(
    layout: &Layout<'a>,
    top: Option<Field<'a>>,
    base: usize,
    rules: &Rules<'a>,
    slots: &mut [Slot<'a>],
    mut len: usize,
) -> Result<usize, Misuse<'a>> {
    let mut fields = layout.fields();
    while let Some(mut field) = fields.advance() {
        field.offset += base;
        field.options = rules.options_of(field.name, field.options);
        let mut slot = Slot::new(field);
        if let Some(top) = top {
            slot.top = top;
        }
        let misused = Misused { site: slot.top.index, name: field.name, type_name: field.type_name };
        match field.options.stand_in {
            Some(ty) if ty.size != field.size() => return Err(Misuse::StandInSize(misused, field.size(), ty.size)),
            _ => {}
        }
        if field.options.flatten {
            let Kind::Struct(_) = field.layout().kind else {
                return Err(Misuse::FlattenOfNoStruct(misused));
            };
            len = attempt!(gather_into(field.layout(), Some(slot.top), field.offset, rules, slots, len));
        } else if len == slots.len() {
            return Err(Misuse::OutOfRoom);
        } else {
            slots[len] = slot;
            len += 1;
        }
    }
    Ok(len)
}

impl Misuse<'_> {
    /// The index of the struct's own field at fault.
    pub const fn site(&self) -> usize {
        match self {
            Self::FlattenOfNoStruct(field) | Self::StandInSize(field, ..) => field.site,
            Self::UnknownField(name) => verdict::site_of_name(name),
            Self::OutOfRoom => NONE,
        }
    }

    pub const fn explain(&self, layout: &Layout, out: &mut Text) {
        match self {
            Self::OutOfRoom => {
                say!(out, "`", layout, "` has more than ", verdict::MAX_FIELDS, " fields or nested types");
                note!(out, "That is the most that can be checked. Group fields into arrays.");
            }
            Self::FlattenOfNoStruct(field) => {
                say!(
                    out,
                    "`",
                    layout,
                    "::",
                    field.name,
                    "` cannot be flattened: `",
                    field.type_name,
                    "` has no known fields"
                );
                note!(
                    out,
                    "`flatten` needs a struct that derives `WgslLayout`. To let one field cover several members, write `#[wgsl(name = [\"a\", \"b\"])]`."
                );
            }
            Self::StandInSize(field, size, stated) => {
                say!(
                    out,
                    "`",
                    layout,
                    "::",
                    field.name,
                    "` is ",
                    Bytes(*size),
                    ", but the type in its `as` is ",
                    *stated
                );
                note!(out, "`as` must name a type with the same size and scalars as `", field.type_name, "`.");
            }
            Self::UnknownField(wanted) => {
                say!(out, "`fields(..)` names `", *wanted, "`, but `", layout, "` has no such field");
                let (mut nearest, mut best) = (Nearest::to(wanted.as_bytes()), None);
                let mut fields = layout.fields();
                while let Some(field) = fields.advance() {
                    if nearest.offer(names::bare(field.name)) {
                        best = Some(field.name);
                    }
                }
                if let Some(best) = best {
                    note!(out, "Did you mean `", best, "`?");
                }
            }
        }
    }
}
