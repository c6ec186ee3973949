//! A struct's fields as a check sees them: `flatten` expanded and `fields(..)` applied.

use crate::extent::Extent;
use crate::layout::{self, Field, Kind, Layout};
use crate::names;
use crate::rules::Rules;

/// The most fields or members that one struct may have: the limit of Chrome's WGSL compiler.
pub const MAX_FIELDS: usize = 16_383;

/// The token of the checked type at which a fault is shown.
#[derive(Clone, Copy, Debug)]
pub enum Site<'a> {
    Type,
    /// The field with this index.
    Field(usize),
    /// A name that an attribute gives.
    Name(&'a str),
    /// The option `tail`.
    Tail,
    /// The option `size`.
    Size,
}

#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// Its offset counts from the start of the checked struct, even if it was flattened.
    pub(crate) field: Field<'a>,
    /// The struct's own field that this is, or is part of.
    pub(crate) top: Field<'a>,
    pub(crate) covers: Option<Cover>,
}

/// The first and the last member that a slot pairs with.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub first: usize,
    pub last: usize,
}

impl<'a> Slot<'a> {
    pub const EMPTY: Self = Self::new(Field::whole(&layout::UNDESCRIBED));

    pub(crate) const fn new(field: Field<'a>) -> Self {
        Self { field, top: field, covers: None }
    }

    pub(crate) const fn name(&self) -> &'a [u8] {
        names::bare(self.field.name)
    }

    pub(crate) const fn extent(&self) -> Extent {
        Extent { offset: self.field.offset, size: self.field.own.size }
    }

    pub(crate) const fn site(&self) -> Site<'a> {
        Site::Field(self.top.index)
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

/// The bytes from the first of these slots to the last.
pub(crate) const fn extent_of(slots: &[Slot]) -> Extent {
    let offset = slots[0].field.offset;
    Extent { offset, size: slots[slots.len() - 1].extent().end().saturating_sub(offset) }
}

pub(crate) const fn range<'s, 'a>(slots: &'s [Slot<'a>], start: usize, end: usize) -> &'s [Slot<'a>] {
    slots.split_at(end).0.split_at(start).1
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
    top: usize,
    pub name: &'a str,
    pub type_name: &'a str,
}

impl<'a> Misused<'a> {
    const fn of(slot: &Slot<'a>) -> Self {
        Self { top: slot.top.index, name: slot.field.name, type_name: slot.field.type_name() }
    }
}

impl<'a> Misuse<'a> {
    pub const fn site(&self) -> Site<'a> {
        match *self {
            Self::FlattenOfNoStruct(field) | Self::StandInSize(field, ..) => Site::Field(field.top),
            Self::UnknownField(name) => Site::Name(name),
            Self::OutOfRoom => Site::Type,
        }
    }
}

/// Fills `slots`, and returns how many it used.
pub(crate) const fn gather<'a>(
    layout: &Layout<'a>,
    rules: &Rules<'a>,
    slots: &mut [Slot<'a>],
) -> Result<usize, Misuse<'a>> {
    let len = attempt!(gather_into(layout, None, 0, rules, slots, 0));
    let mut layers: &[_] = &rules.layers;
    while let [layer, others @ ..] = layers {
        let mut named = layer.fields;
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
        layers = others;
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
    let (mut fields, room) = (layout.fields(), slots.len());
    while let Some(mut field) = fields.advance() {
        field.offset += base;
        field.options = rules.options_of(field.name, field.options);
        let slot = Slot { field, top: if let Some(top) = top { top } else { field }, covers: None };
        match field.options.stand_in {
            Some(ty) if ty.size != field.size() => {
                return Err(Misuse::StandInSize(Misused::of(&slot), field.size(), ty.size));
            }
            _ => {}
        }
        if field.options.flatten {
            let Kind::Struct(_) = field.layout().kind else {
                return Err(Misuse::FlattenOfNoStruct(Misused::of(&slot)));
            };
            len = attempt!(gather_into(field.layout(), Some(slot.top), field.offset, rules, slots, len));
        } else if len == room {
            return Err(Misuse::OutOfRoom);
        } else {
            slots[len] = slot;
            len += 1;
        }
    }
    Ok(len)
}
