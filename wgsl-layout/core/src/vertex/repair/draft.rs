//! A changed struct, as the slots that the comparison would see in it.

use super::fit::{Fit, Lanes, Trust};
use super::matching::{MOST_SLOTS, Match, Matching, Role};
use crate::format::{Format, MOST_LANES, STRIDE_ALIGN};
use crate::layout::{self, Field, FieldOptions, Layout};
use crate::names;
use crate::scalar::Scalar;
use crate::slot::{self, Slot};
use crate::vertex::attributes::{Attributes, MAX_ATTRIBUTES};
use crate::vertex::fault::{Cause, Fault, Rule};
use crate::vertex::feeding::{Buffer, Feed};
use crate::vertex::locations::Locations;
use crate::vertex::source::{Mode, Origin};

const ROOM: usize = MOST_SLOTS + MAX_ATTRIBUTES;

static SCALARS: [Layout; Scalar::ALL.len()] = {
    let (mut all, mut index) = ([layout::UNDESCRIBED; Scalar::ALL.len()], 0);
    while index < all.len() {
        (all[index], index) = (layout::scalar(Scalar::ALL[index], Scalar::ALL[index].size()), index + 1);
    }
    all
};

/// By scalar, and by one less than the number of lanes.
static ARRAYS: [[Layout; MOST_LANES]; Scalar::ALL.len()] = {
    let (mut all, mut index) = ([[layout::UNDESCRIBED; MOST_LANES]; Scalar::ALL.len()], 0);
    while index < all.len() * MOST_LANES {
        let (scalar, lanes) = (index / MOST_LANES, index % MOST_LANES + 1);
        (all[scalar][lanes - 1], index) = (layout::array(&SCALARS[scalar], lanes), index + 1);
    }
    all
};

impl Lanes {
    const fn layout(self) -> &'static Layout<'static> {
        if self.1 == 1 { &SCALARS[self.0 as usize] } else { &ARRAYS[self.0 as usize][self.1 - 1] }
    }
}

/// What became of a slot.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    None,
    Options(Option<Trust>),
    Retyped(Lanes),
    /// A field for an input. If that name is taken, it says so with a `name`.
    Added(Lanes),
}

#[derive(Clone, Copy)]
pub(crate) struct Draft<'a> {
    /// The struct's own, and then new ones.
    slots: [Slot<'a>; ROOM],
    pub changes: [Change; ROOM],
    len: usize,
    pub stride: usize,
    /// Fields have other types or offsets, or there are more of them.
    pub is_laid_out_anew: bool,
    pub locations: Option<Locations>,
    /// A table in place of the user's.
    pub table: Option<Attributes>,
    /// Only order and type speak for some pair.
    pub is_guessed: bool,
}

impl<'a> Draft<'a> {
    pub(super) const fn of(buffer: &Buffer<'_, 'a>) -> Self {
        let (mut slots, len) = ([Slot::EMPTY; ROOM], buffer.slots.len());
        slots.split_at_mut(len).0.copy_from_slice(buffer.slots);
        let (changes, stride) = ([Change::None; ROOM], buffer.stride);
        Self { slots, changes, len, stride, is_laid_out_anew: false, locations: None, table: None, is_guessed: false }
    }

    pub const fn slots(&self) -> &[Slot<'a>] {
        slot::range(&self.slots, 0, self.len)
    }

    /// The matching as attributes. The check is limited to the inputs that it feeds.
    pub(super) const fn annotated(buffer: &Buffer<'_, 'a>, matching: &Matching<'_, '_, 'a>) -> Option<Self> {
        let (mut draft, mut slot) = (Self::of(buffer), 0);
        while slot < draft.len {
            match matching.roles[slot] {
                Role::Settled => {}
                Role::Open => draft.unpair(slot, buffer),
                Role::Matched(Match { fit: Fit::Retyped, .. }) => return None,
                Role::Matched(it) => draft.apply(slot, &it, buffer, matching),
            }
            slot += 1;
        }
        let (mut fed, mut is_whole, mut place) = (Locations::NONE, true, 0);
        while place < buffer.inputs.len {
            match matching.is_unfed[place] {
                true => is_whole = false,
                false => fed = fed.with(buffer.inputs.all[matching.order.inputs[place]].location),
            }
            place += 1;
        }
        if !is_whole && !buffer.mode.partial {
            draft.locations = Some(fed);
        }
        Some(draft)
    }

    /// The matching with nothing taken on trust: a field gets its input's type, and an input a field.
    pub(super) const fn corrected(buffer: &Buffer<'_, 'a>, matching: &Matching<'_, '_, 'a>) -> Self {
        let (mut draft, mut is_unfed, mut slot) = (Self::of(buffer), matching.is_unfed, 0);
        while slot < buffer.slots.len() {
            match matching.roles[slot] {
                Role::Settled => {}
                Role::Open => draft.unpair(slot, buffer),
                Role::Matched(it @ Match { fit: Fit::AsItIs | Fit::Stated { .. }, .. }) => {
                    draft.apply(slot, &it, buffer, matching);
                }
                Role::Matched(it) if it.slots == 1 && it.kinship > 0 && !buffer.slots[slot].is_flattened() => {
                    draft.retype(slot, &it, buffer, matching);
                }
                Role::Matched(it) => {
                    draft.unpair(slot, buffer);
                    is_unfed[it.place] = true;
                }
            }
            slot += 1;
        }
        let mut place = 0;
        while place < buffer.inputs.len {
            if is_unfed[place] && !(buffer.mode.partial && matching.is_unfed[place]) {
                draft.add(place, buffer, matching);
            }
            place += 1;
        }
        draft.is_laid_out_anew = true;
        draft
    }

    pub(super) const fn options(&mut self, slot: usize) -> &mut FieldOptions<'a> {
        &mut self.slots[slot].field.options
    }

    /// Has a slot that is left over feed nothing, and take no part of a tuple's turn.
    const fn unpair(&mut self, slot: usize, buffer: &Buffer) {
        let field = &mut self.slots[slot].field;
        let is_marked = field.options.location.is_some() || !field.options.names.is_empty();
        if is_marked || field.is_positional() {
            let skip = field.is_positional() || is_overlaid(buffer);
            field.options = FieldOptions { skip, ..FieldOptions::NONE };
            self.changes[slot] = Change::Options(None);
        }
    }

    const fn apply(&mut self, slot: usize, it: &Match, buffer: &Buffer, matching: &Matching<'_, '_, 'a>) {
        let (mut trust, is_first) = (None, slot == it.slot);
        self.name(slot, it, buffer, matching);
        match it.fit {
            Fit::AsItIs | Fit::Retyped => {}
            Fit::Stated { format, padded } if is_first => {
                let (info, lanes) = (format.info(), buffer.inputs.all[matching.order.inputs[it.place]].lanes);
                let options = self.options(slot);
                options.padded |= padded;
                let is_plain = info.components == lanes
                    && matches!(Format::plain(info.stored, info.count), Some(plain) if plain.0 == format.0)
                    && matches!(buffer.lanes_of(Feed::whole(buffer.slots, slot, slot + it.slots)), Some((scalar, _)) if scalar.is(info.stored))
                    && !options.bitcast
                    && !(options.format.is_some() && is_overlaid(buffer));
                options.format = if is_plain { None } else { Some(format) };
            }
            Fit::Stated { .. } => {}
            Fit::Trusting(leap, format) => {
                self.options(slot).format = if is_first { format } else { None };
                trust = Some(leap);
            }
        }
        self.changes[slot] = Change::Options(None);
        if let Some(trust) = trust {
            self.trust(slot, trust);
        }
        self.is_guessed |= matching.is_guess(it);
    }

    pub(super) const fn trust(&mut self, slot: usize, trust: Trust) {
        let options = self.options(slot);
        match trust {
            Trust::Bitcast => (options.bitcast, options.stand_in) = (true, None),
            Trust::Holds(lanes) => options.stand_in = Some(lanes.layout()),
            Trust::Fills | Trust::Unpacks | Trust::Joins => {}
        }
        self.changes[slot] = Change::Options(Some(trust));
    }

    /// Gives a slot the `name` of its match, unless its own name or its attribute will do.
    const fn name(&mut self, slot: usize, it: &Match, buffer: &Buffer, matching: &Matching<'_, '_, 'a>) {
        let names = matching.order.names.split_at(it.place + it.inputs).0.split_at(it.place).1;
        let own = self.slots[slot].name();
        let options = self.options(slot);
        let is_marked = options.location.is_some() || !options.names.is_empty();
        let is_namesake = it.slots == 1 && matches!(names, [name] if names::alike(own, name.as_bytes()));
        options.location = None;
        options.names = if is_namesake && !(is_marked && is_overlaid(buffer)) { &[] } else { names };
    }

    const fn retype(&mut self, slot: usize, it: &Match, buffer: &Buffer, matching: &Matching<'_, '_, 'a>) {
        let input = &buffer.inputs.all[matching.order.inputs[it.place]];
        let (lanes, format) = match it.fit {
            Fit::Trusting(Trust::Holds(lanes), format) => (lanes, format),
            _ => (Lanes::of_input(input), None),
        };
        self.name(slot, it, buffer, matching);
        let field = &mut self.slots[slot].field;
        (field.own, field.align) = (lanes.layout(), lanes.0.size());
        field.options = FieldOptions { names: field.options.names, format, ..FieldOptions::NONE };
        self.slots[slot].top = self.slots[slot].field;
        self.changes[slot] = Change::Retyped(lanes);
    }

    const fn add(&mut self, place: usize, buffer: &Buffer, matching: &Matching<'_, '_, 'a>) {
        let lanes = Lanes::of_input(&buffer.inputs.all[matching.order.inputs[place]]);
        let names = matching.order.names.split_at(place + 1).0.split_at(place).1;
        let (mut field, mut slot) = (Field::whole(lanes.layout()), 0);
        (field.name, field.index) = (names[0], buffer.layout.fields().len + self.len);
        while slot < self.len {
            let (other, name) = (&self.slots[slot], names[0].as_bytes());
            if other.top.is_positional()
                || names::alike(other.name(), name)
                || names::alike(names::bare(other.top.name), name)
            {
                field.options.names = names;
            }
            slot += 1;
        }
        (self.slots[self.len], self.changes[self.len]) = (Slot::new(field), Change::Added(lanes));
        self.len += 1;
    }

    /// Puts the fields one after another, with padding where WebGPU wants it, and compares.
    pub(super) const fn lay_out(&mut self, buffer: &Buffer<'_, 'a>) -> Option<Attributes> {
        let mut must_align = [false; ROOM];
        loop {
            let (mut slot, mut end, mut offset, mut align) = (0, 0usize, 0, STRIDE_ALIGN);
            while slot < self.len {
                let top = self.slots[slot].top;
                if slot == 0 || self.slots[slot - 1].top.index != top.index {
                    offset = end.next_multiple_of(if must_align[slot] && top.align < STRIDE_ALIGN {
                        STRIDE_ALIGN
                    } else {
                        top.align
                    });
                    (end, align) = (offset + top.size(), if top.align > align { top.align } else { align });
                }
                let it = &mut self.slots[slot];
                (it.field.offset, it.top.offset) = (it.field.offset - top.offset + offset, offset);
                slot += 1;
            }
            self.stride = end.next_multiple_of(if buffer.layout.align > align { buffer.layout.align } else { align });
            match self.compare(buffer, None) {
                Ok(attributes) => return Some(attributes),
                Err(Fault { cause: Cause::Rule(Rule::Misaligned(_)), slot: Some(slot), .. }) if !must_align[slot] => {
                    must_align[slot] = true;
                }
                Err(_) => return None,
            }
        }
    }

    /// The verdict that the changed struct would get.
    pub(super) const fn compare(
        &self,
        buffer: &Buffer<'_, 'a>,
        table: Option<&Attributes>,
    ) -> Result<Attributes, Fault<'a>> {
        let inputs = if let Some(locations) = self.locations { buffer.inputs.within(locations) } else { buffer.inputs };
        let mode = Mode { attributes: table, ..buffer.mode };
        Buffer { slots: self.slots(), stride: self.stride, inputs, mode, ..*buffer }.attributes()
    }

    /// Without the attributes that ask for no trust, which a table makes needless.
    pub(super) const fn without_plain_options(mut self, buffer: &Buffer<'_, 'a>) -> Self {
        let mut slot = 0;
        while slot < buffer.slots.len() {
            if let Change::Options(None) = self.changes[slot] {
                (*self.options(slot), self.changes[slot]) = (buffer.slots[slot].field.options, Change::None);
            }
            slot += 1;
        }
        self
    }

    pub const fn takes_trust(&self) -> bool {
        let mut slot = 0;
        while slot < self.len && !matches!(self.changes[slot], Change::Options(Some(_))) {
            slot += 1;
        }
        slot < self.len || self.locations.is_some()
    }
}

/// Whether new options must go into the check's `fields(..)`, where they can replace but not remove.
pub(crate) const fn is_overlaid(buffer: &Buffer) -> bool {
    matches!(buffer.mode.origin, Origin::OneOfSeveral | Origin::Assertion) || !buffer.mode.options.fields.is_empty()
}
