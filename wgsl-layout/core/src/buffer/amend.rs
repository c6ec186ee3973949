//! Guessing the attributes that a struct lacks.
//!
//! Fields without a member take the members without a field, in order, where their types fit. Names
//! have a veto: a field does not take a member that another field is much more like. The result is
//! a pairing like any other, so the comparison itself says whether the guess is enough.

use super::agreement;
use super::claims;
use super::fault::{Cause, Fault};
use super::pairing::Pairing;
use super::queue::Subject;
use crate::layout::{Kind, Opaque};
use crate::names::{self, Likeness, SIMILAR};
use crate::region::Region;
use crate::scalar::Scalar;
use crate::slot::{self, Added, Cover, Slot};
use crate::table::{MemberRecord, TypeRecord};

/// Which attributes may be added.
#[derive(Clone, Copy)]
pub(crate) enum Trust {
    /// Only those under which all data on both sides is still compared.
    Nothing,
    /// Also those that are right only if the user means them.
    User,
}

/// WebGPU's default alignment of dynamic offsets. A struct is not padded to it by accident.
const DYNAMIC_OFFSET: usize = 256;
/// By how many percent one name must be more like a member than another, to take it away.
const MARGIN: u32 = 15;
/// How many fields or members away a likelier name is looked for, and for how many fields.
const NEIGHBOURS: usize = 6;
const MOST_LOOKS: usize = 32;
const MOST_FAILURES: usize = 48;
/// Each option that is tried compares its group again, so a long group gets only so many.
const MOST_OPTIONS: usize = 16;

/// Adds the attributes that fit. Each is noted in its slot's [`Added`], or is the rules' `size`.
pub(super) const fn amend(pairing: &mut Pairing, trust: Trust) {
    if matches!(pairing.fault, Some(Fault { cause: Cause::Misuse(_), .. })) {
        return;
    }
    if !pairing.whole {
        add_to_fields(pairing, trust);
    } else if let Trust::User = trust {
        add_to_padding(pairing);
    }
    add_size(pairing, trust);
}

const fn add_to_fields(pairing: &mut Pairing, trust: Trust) {
    // One field too many or too few puts all later positions in doubt.
    let (mut slot, len) = (0, pairing.slots.len());
    while slot < len && pairing.fault.is_some() {
        let field = &pairing.slots[slot].field;
        if field.is_positional() && field.options.names.is_empty() && !pairing.slots[slot].is_flattened() {
            pairing.set_group(slot, slot + 1, None);
        }
        slot += 1;
    }

    let mut guess = Guess { pairing, trust, looks: MOST_LOOKS, failures: MOST_FAILURES, unjoined: 0 };
    let (mut slot, mut next) = (0, 0);
    while slot < len && guess.failures > 0 {
        match guess.pairing.slots[slot].covers {
            Some(covers) => guess.complete(slot, covers),
            None if guess.is_free(slot) => guess.place(slot, guess.pairing.next_data(next)),
            None => {}
        }
        if let Some(covers) = guess.pairing.slots[slot].covers {
            next = covers.last + 1;
        }
        slot = guess.pairing.group_end(slot);
    }
    pairing.settle_again();
}

const fn add_size(pairing: &mut Pairing, trust: Trust) {
    let (layout, wgsl) = (pairing.subject.layout, agreement::expected_size(pairing));
    let may_be_larger = pairing.subject.via.is_none()
        && !pairing.root.member.get(0).has(MemberRecord::IS_HELD)
        && agreement::oversize(pairing, layout.size).is_none();
    let is_meant = layout.size.is_multiple_of(DYNAMIC_OFFSET) || matches!(trust, Trust::User);
    if layout.size > wgsl && pairing.rules.size.is_none() && may_be_larger && is_meant && !has_data_from(pairing, wgsl)
    {
        pairing.rules.size = Some(layout.size);
    }
}

/// A struct for a vector may call the lanes that it does not use padding.
const fn add_to_padding(pairing: &mut Pairing) {
    const LANES: usize = 4;
    let (Subject { layout, ty, .. }, mut lanes) = (pairing.subject, [Slot::EMPTY; LANES]);
    let (true, Ok(len)) = (ty.is(TypeRecord::VECTOR), slot::gather(layout, &pairing.rules, &mut lanes)) else { return };
    let has_fault = claims::own_fault(pairing, 0, Cover { first: 0, last: 0 }).is_some();
    if has_fault && len > 0 && claims::make_up(slot::range(&lanes, 0, len), ty) {
        let slot = &mut pairing.slots[0];
        (slot.field.options.bitcast, slot.added.padding_as_data) = (true, true);
    }
}

const fn has_data_from(pairing: &Pairing, offset: usize) -> bool {
    let mut index = 0;
    while index < pairing.slots.len() {
        let Slot { field, covers, .. } = &pairing.slots[index];
        let is_data = covers.is_some() || pairing.is_stray(index);
        if is_data && !Region::of_field(field).is_padding(offset.saturating_sub(field.offset), field.size()) {
            return true;
        }
        index += 1;
    }
    false
}

struct Guess<'p, 'r, 'a> {
    pairing: &'p mut Pairing<'r, 'a>,
    trust: Trust,
    /// For how many more fields names are compared.
    looks: usize,
    /// How many more guesses may fail. Then the struct is too unlike the shader's to go on guessing.
    failures: usize,
    /// The end of a long row of fields that did not make a member. No part of it is tried again.
    unjoined: usize,
}

impl Guess<'_, '_, '_> {
    /// Whether a slot has no member, and could be given one by an attribute of its own.
    const fn is_free(&self, slot: usize) -> bool {
        slot < self.pairing.slots.len() && self.pairing.is_open(slot) && {
            let slot = &self.pairing.slots[slot];
            !slot.is_flattened() && (slot.field.size() > 0 || slot.is_slice())
        }
    }

    const fn is_wanted(&self, member: usize) -> bool {
        let pairing = &*self.pairing;
        member < pairing.members.len
            && (pairing.is_missing(member)
                || (pairing.is_padding(member) && pairing.members.get(member).ty.runtime_sized().is_some()))
    }

    /// A slot that has members may need more of them, more fields, or options.
    const fn complete(&mut self, slot: usize, covers: Cover) {
        if claims::is_plain(self.pairing, slot, covers) || self.pairing.slots[slot].is_flattened() {
            return;
        }
        if self.pairing.slots[slot].field.options.names.is_empty() && self.try_widened(slot, covers.first) {
            return;
        }
        self.try_options(slot, self.pairing.group_end(slot), covers);
    }

    /// Finds members for a slot that has none. `in_turn` is the first after those of earlier slots.
    const fn place(&mut self, slot: usize, in_turn: usize) {
        if self.is_padding(slot, in_turn) {
            if self.pairing.is_stray(slot) {
                let slot = &mut self.pairing.slots[slot];
                (slot.field.options.skip, slot.added.skip) = (true, true);
            }
            return;
        }
        let Some((member, is_similar)) = self.choose(slot, in_turn) else { return };
        let (field, alone) = (self.pairing.slots[slot].field, Cover { first: member, last: member });
        if (self.pairing.slots[slot].may_be_left_over() && !is_similar) || self.try_widened(slot, member) {
            return;
        }
        self.pairing.set_group(slot, slot + 1, Some(alone));
        if self.try_options(slot, slot + 1, alone) || is_similar || field.is_positional() {
            self.pairing.slots[slot].added.name = !field.is_positional();
        } else {
            self.pairing.set_group(slot, slot + 1, None);
        }
    }

    /// A field is padding if its name says so. In a tuple, bytes on which no member lies are.
    const fn is_padding(&self, slot: usize, in_turn: usize) -> bool {
        let slot = &self.pairing.slots[slot];
        if !slot.field.is_positional() {
            return names::hints_at_padding(slot.name());
        }
        matches!(slot.field.layout().innermost().0.scalar(), Some(Scalar::U8))
            && slot.extent().end() <= self.pairing.offset_or_end(in_turn)
    }

    /// The member for a slot, and whether their names are similar.
    const fn choose(&mut self, slot: usize, in_turn: usize) -> Option<(usize, bool)> {
        let (mut best, mut member, may_look) = (None, in_turn.saturating_sub(NEIGHBOURS), self.looks > 0);
        self.looks = self.looks.saturating_sub(1);
        if !may_look {
            return if self.is_wanted(in_turn) { Some((in_turn, false)) } else { None };
        } else if self.is_wanted(in_turn) {
            let percent = self.likeness(slot, in_turn);
            if !self.has_likelier_field(self.widened(slot, in_turn).0, in_turn, percent + MARGIN) {
                best = Some((in_turn, percent));
            }
        }
        let mut needed = if let Some((_, percent)) = best { percent + MARGIN } else { 0 };
        while member <= in_turn + NEIGHBOURS {
            if member != in_turn && self.is_wanted(member) {
                let percent = self.likeness(slot, member);
                if percent >= SIMILAR && percent > needed && !self.has_likelier_field(slot + 1, member, percent) {
                    (best, needed) = (Some((member, percent)), percent);
                }
            }
            member += 1;
        }
        if let Some((member, percent)) = best { Some((member, percent >= SIMILAR)) } else { None }
    }

    /// That of their names, in percent. Structs of one name add enough to make the two similar.
    const fn likeness(&self, slot: usize, member: usize) -> u32 {
        let (slot, members) = (&self.pairing.slots[slot], self.pairing.members);
        if names::hints_at_padding(slot.name()) {
            return 0;
        }
        let have_one_struct = match slot.field.own.innermost().0.name() {
            Some(name) => names::alike(name.as_bytes(), members.get(member).ty.innermost().0.name()),
            None => false,
        };
        Likeness::of(slot.name()).percent(Likeness::of(members.name(member)))
            + if have_one_struct { SIMILAR } else { 0 }
    }

    const fn prefers(&self, slot: usize, member: usize, over: usize) -> bool {
        let percent = if self.looks > 0 { self.likeness(slot, member) } else { 0 };
        percent >= SIMILAR && percent > self.likeness(slot, over) + MARGIN
    }

    /// Whether a free slot, from `start` on, is more than `percent` like a member.
    const fn has_likelier_field(&self, start: usize, member: usize, percent: u32) -> bool {
        let mut slot = start;
        while slot < start + NEIGHBOURS {
            if self.is_free(slot) {
                let its = self.likeness(slot, member);
                if its >= SIMILAR && its > percent {
                    return true;
                }
            }
            slot += 1;
        }
        false
    }

    /// The end of the slots that fit into a member, and the members that fit into a slot.
    const fn widened(&self, slot: usize, member: usize) -> (usize, Cover) {
        let pairing = &*self.pairing;
        let (rust, wgsl) = (pairing.slots[slot].extent(), pairing.members.get(member).extent());
        let (mut end, mut last, mut next) = (slot + 1, member, pairing.next_data(member + 1));
        while slot >= self.unjoined
            && self.is_free(end)
            && pairing.slots[end].field.offset < rust.offset + wgsl.size
            && !(self.is_wanted(next) && self.prefers(end, next, member))
        {
            end += 1;
        }
        while self.is_wanted(next)
            && pairing.is_missing(next)
            && pairing.members.get(next).extent().end() <= wgsl.offset + rust.size
            && !(self.is_free(end)
                && self.prefers(end, next, member)
                && self.likeness(end, next) > self.likeness(slot, next))
        {
            (last, next) = (next, pairing.next_data(next + 1));
        }
        // The field that follows would be left with nothing, so it is the one that is meant.
        if self.is_free(end) && !self.is_wanted(next) && pairing.is_stray(end) && !self.is_padding(end, next) {
            last = member;
        }
        (end, Cover { first: member, last })
    }

    /// Tries several fields for the member, or several members for the field.
    const fn try_widened(&mut self, start: usize, member: usize) -> bool {
        let ((end, covers), before) = (self.widened(start, member), self.pairing.slots[start].covers);
        if end == start + 1 && covers.last == member {
            return false;
        }
        self.pairing.set_group(start, end, Some(covers));
        // Padding may join in, but not as data, unless it only fills up a word.
        let (mut slot, word) = (start, self.pairing.members.get(member).ty.record.width);
        while slot < end {
            let it = &mut self.pairing.slots[slot];
            it.field.options.skip = it.field.size() >= word && names::hints_at_padding(it.name());
            it.added.name = true;
            slot += 1;
        }
        let fits = self.try_options(start, end, covers);
        if !fits {
            self.unjoined = if end - start > MOST_OPTIONS { end } else { self.unjoined };
            self.pairing.set_group(start, end, None);
            self.pairing.set_group(start, start + 1, before);
        }
        fits
    }

    /// Adds options to a group until it agrees. If it never does, it is left without any.
    const fn try_options(&mut self, start: usize, end: usize, covers: Cover) -> bool {
        let mut tried = 0;
        while let Some(fault) = claims::own_fault(self.pairing, start, covers) {
            tried += 1;
            if tried > MOST_OPTIONS || !self.add_option(start, end, fault) {
                self.failures = self.failures.saturating_sub(1);
                let mut slot = start;
                while slot < end {
                    let it = &mut self.pairing.slots[slot];
                    (it.field.options, it.added) = (it.top.options, Added::NOTHING);
                    slot += 1;
                }
                return false;
            }
        }
        true
    }

    /// Returns whether there is an option for the fault.
    const fn add_option(&mut self, start: usize, end: usize, fault: Fault) -> bool {
        let (Some(mut at), Some(member)) = (fault.slot, fault.member) else { return false };
        let (ty, trusts) = (self.pairing.members.get(member).ty, matches!(self.trust, Trust::User));
        let rust = slot::extent_of(slot::range(self.pairing.slots, start, end)).size;
        while at + 1 < end && self.pairing.slots[at].field.options.bitcast {
            at += 1;
        }
        let (slot, is_alone) = (&mut self.pairing.slots[at], end == start + 1);
        let (layout, options) = (slot.field.layout(), &mut slot.field.options);
        let is_typed = !options.bitcast && options.stand_in.is_none() && !slot.top.options.flatten;
        match fault.cause {
            Cause::Size { wgsl } if rust > wgsl && is_alone && !options.padded && !slot.added.stand_in => {
                // More elements or columns are a mistake, even where there is room for them.
                let is_run = ty.is(TypeRecord::ARRAY) || ty.is(TypeRecord::MATRIX);
                let fits = Region::Type(layout).is_padding(wgsl, rust) || (trusts && !is_run);
                (options.padded, slot.added.padded) = (fits, fits);
                fits
            }
            Cause::Scalar { rust: Some(Scalar::Bool | Scalar::Usize | Scalar::Isize), .. } => false,
            Cause::Scalar { rust: Some(rust), wgsl } if trusts && is_typed => {
                (options.bitcast, slot.added.bitcast) = (true, true);
                !slot.added.padded || rust.size() == wgsl.size()
            }
            // The type in `as` would be the member's own, so only the size is left to compare.
            Cause::Opaque(leaf) if trusts && is_typed && is_alone && !options.padded => {
                (options.bitcast, slot.added.stand_in) = (true, true);
                matches!((leaf.kind, slot.covers), (Kind::Opaque(Opaque::Unknown), Some(it)) if it.first == it.last)
                    && !ty.innermost().0.is(TypeRecord::STRUCT)
                    && ty.runtime_sized().is_none()
            }
            _ => false,
        }
    }
}
