//! A struct's fields as a check sees them: `flatten` expanded and `fields(..)` applied.

use crate::extent::Extent;
use crate::layout::{self, Field, Kind, Layout};
use crate::names;
use crate::rules::Rules;
use crate::table::Members;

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
    pub(crate) added: Added,
}

/// The options that a field does not have, and that a guess has given it.
#[derive(Clone, Copy)]
pub(crate) struct Added {
    /// The names are those of the members that the slot covers.
    pub name: bool,
    pub flatten: bool,
    pub skip: bool,
    pub padded: bool,
    pub bitcast: bool,
    /// The type is the plain one for the slot's member.
    pub stand_in: bool,
    /// The slot is a whole struct, whose padding fields get the name of its member.
    pub padding_as_data: bool,
}

impl Added {
    pub const NOTHING: Self = Self {
        name: false,
        flatten: false,
        skip: false,
        padded: false,
        bitcast: false,
        stand_in: false,
        padding_as_data: false,
    };

    pub const fn is_some(self) -> bool {
        self.name | self.flatten | self.skip | self.padded | self.bitcast | self.stand_in | self.padding_as_data
    }

    pub const fn and(self, other: Self) -> Self {
        Self {
            name: self.name | other.name,
            flatten: self.flatten | other.flatten,
            skip: self.skip | other.skip,
            padded: self.padded | other.padded,
            bitcast: self.bitcast | other.bitcast,
            stand_in: self.stand_in | other.stand_in,
            padding_as_data: self.padding_as_data | other.padding_as_data,
        }
    }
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
        Self { field, top: field, covers: None, added: Added::NOTHING }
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
    gather_flattening(layout, rules, None, slots)
}

/// [`gather`], which also flattens each field whose own fields have the names of `members`.
pub(crate) const fn gather_flattening<'a>(
    layout: &Layout<'a>,
    rules: &Rules<'a>,
    members: Option<Members<'a>>,
    slots: &mut [Slot<'a>],
) -> Result<usize, Misuse<'a>> {
    let len = attempt!(gather_into(layout, None, rules, members, slots, 0));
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
    holder: Option<&Slot<'a>>,
    rules: &Rules<'a>,
    members: Option<Members<'a>>,
    slots: &mut [Slot<'a>],
    mut len: usize,
) -> Result<usize, Misuse<'a>> {
    let (mut fields, room) = (layout.fields(), slots.len());
    while let Some(mut field) = fields.advance() {
        field.options = rules.options_of(field.name, field.options);
        let mut added = Added::NOTHING;
        if matches!(members, Some(members) if holds_members(layout, &field, members)) {
            (field.options.flatten, added.flatten) = (true, true);
        }
        let slot = match holder {
            Some(holder) => {
                field.offset += holder.field.offset;
                Slot { field, ..*holder }
            }
            None => Slot { field, top: field, covers: None, added },
        };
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
            len = attempt!(gather_into(field.layout(), Some(&slot), rules, None, slots, len));
        } else if len == room {
            return Err(Misuse::OutOfRoom);
        } else {
            slots[len] = slot;
            len += 1;
        }
    }
    Ok(len)
}

/// Whether a field of `holder` has neither a member nor options, and its own fields have the names,
/// the offsets and the sizes of members that `holder` has no field for.
const fn holds_members<'a>(holder: &Layout, field: &Field<'a>, members: Members<'a>) -> bool {
    let (name, options, mut fields) = (names::bare(field.name), &field.options, field.layout().fields());
    let has_options = !options.names.is_empty() || options.skip || options.flatten || options.padded || options.bitcast;
    if fields.len == 0
        || has_options
        || field.is_positional()
        || names::says_padding(name)
        || members.find(name).is_some()
    {
        return false;
    }
    let mut has_member = false;
    while let Some(inner) = fields.advance() {
        let name = if let [first, ..] = inner.options.names { first.as_bytes() } else { names::bare(inner.name) };
        let member = match members.find(name) {
            Some(member) if !inner.options.skip && !names::says_padding(name) => members.get(member),
            _ if inner.options.skip || names::may_be_left_over(name) => continue,
            _ => return false,
        };
        let is_twin = names::alike(member.ty.name(), field.layout().name_or("").as_bytes());
        if member.offset() != field.offset + inner.offset
            || (inner.size() != member.ty.size() && !member.ty.is_vec3())
            || is_twin
            || holder.field(inner.name).is_some()
        {
            return false;
        }
        has_member = true;
    }
    has_member
}
