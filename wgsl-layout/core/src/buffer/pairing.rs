//! Which field stands for which member, and what is padding.

use super::{Cause, Fault, Subject, pair_by_name};
use crate::layout::Field;
use crate::names;
use crate::options::Rules;
use crate::slot::{self, Misuse, NONE, Slot};
use crate::table::{Member, MemberRecord, Members, Shape, Table};
use crate::verdict::{TAIL_OPTION, site_of_name};

/// The owner of a member that needs no field and has none.
const PADDING: usize = NONE - 1;

pub(super) struct Pairing<'r, 'a> {
    pub table: Table<'a>,
    pub subject: Subject<'a>,
    pub rules: Rules<'a>,
    /// One side is no struct: the whole Rust type is the only slot, and the root the only member.
    pub whole: bool,
    pub slots: &'r mut [Slot<'a>],
    pub members: Members<'a>,
    /// For each member, the first slot that pairs with it, [`PADDING`] or [`NONE`].
    owners: &'r mut [usize],
    /// If the subject is an element of a variable's runtime-sized array, its stride; otherwise 0.
    pub stride: usize,
    fault: Option<Fault<'a>>,
}

impl<'r, 'a> Pairing<'r, 'a> {
    /// Pairs all that can be paired, even after a fault, because a suggestion needs the rest.
    pub const fn new(
        table: Table<'a>,
        subject: Subject<'a>,
        rules: Rules<'a>,
        slots: &'r mut [Slot<'a>],
        owners: &'r mut [usize],
    ) -> (Self, Option<Fault<'a>>) {
        let whole = !pair_by_name(subject.layout, subject.ty);
        let members = match subject.ty.shape() {
            Shape::Struct(members) if !whole => members,
            _ => Members::root_of(table),
        };
        let gathered = if whole {
            slots[0] = Slot::new(Field::whole(subject.layout, subject.layout.name_or("")));
            Ok(1)
        } else if members.len > owners.len() {
            Err(Misuse::OutOfRoom)
        } else {
            slot::gather(subject.layout, &rules, slots)
        };
        let slots = slots.split_at_mut(if let Ok(len) = gathered { len } else { 0 }).0;
        let stride = if subject.via.is_none() { table.header().stride } else { 0 };

        let mut pairing = Self { table, subject, rules, whole, slots, members, owners, stride, fault: None };
        match gathered {
            Err(misuse) => pairing.note(Cause::Misuse(misuse), NONE, NONE),
            Ok(_) if whole => pairing.join(0, 0),
            Ok(_) => pairing.pair_fields(),
        }
        let fault = pairing.fault;
        (pairing, fault)
    }

    const fn pair_fields(&mut self) {
        let mut member = 0;
        while member < self.members.len {
            self.owners[member] = NONE;
            member += 1;
        }
        let mut ignored = self.rules.ignore;
        while let [name, rest @ ..] = ignored {
            match self.members.find(name.as_bytes()) {
                Some(member) => self.owners[member] = PADDING,
                None => self.note(Cause::UnknownIgnore(name), NONE, NONE),
            }
            ignored = rest;
        }

        let mut slot = 0;
        while slot < self.slots.len() {
            self.pair_by_attribute(slot);
            slot += 1;
        }
        self.pair_by_name(true);
        self.pair_by_name(false);
        self.pair_by_position();
        self.settle_leftovers();
    }

    const fn note(&mut self, cause: Cause<'a>, slot: usize, member: usize) {
        if self.fault.is_none() {
            self.fault = Some(Fault::new(cause, slot, member));
        }
    }

    const fn join(&mut self, slot: usize, member: usize) {
        if self.slots[slot].first == NONE {
            self.slots[slot].first = member;
        }
        self.slots[slot].last = member;
        self.owners[member] = slot;
    }

    const fn pair_by_attribute(&mut self, slot: usize) {
        let all = self.slots[slot].field.options.names;
        let mut names = all;
        while let [name, rest @ ..] = names {
            names = rest;
            let Some(member) = self.members.find(name.as_bytes()) else {
                return self.note(Cause::UnknownName(name), slot, NONE);
            };
            let last = self.slots[slot].last;
            if last != NONE && !self.only_padding_between(last, member) {
                return self.note(Cause::NotConsecutive, slot, member);
            }
            if !self.is_paired(member) {
                self.join(slot, member);
            } else if all.len() == 1 && self.slots[slot - 1].first == member && self.slots[slot - 1].last == member {
                (self.slots[slot].first, self.slots[slot].last) = (member, member);
            } else {
                return self.note(Cause::ClaimedTwice, slot, member);
            }
        }
    }

    const fn only_padding_between(&self, first: usize, last: usize) -> bool {
        let mut member = first + 1;
        while member < last && (self.owners[member] == PADDING || self.members.get(member).may_be_left_over()) {
            member += 1;
        }
        member == last
    }

    /// Whether a slot is still to be paired without the help of an attribute.
    const fn is_open(&self, slot: usize) -> bool {
        let slot = &self.slots[slot];
        slot.first == NONE && !slot.field.options.skip && slot.field.options.names.is_empty()
    }

    const fn pair_by_name(&mut self, exactly: bool) {
        let mut slot = 0;
        while slot < self.slots.len() {
            if self.is_open(slot) {
                let name = self.slots[slot].name();
                let mut alike = self.members.alike(name);
                while let Some((member, exact)) = alike.advance() {
                    // An ignored member still pairs with a field of its very name.
                    let free = self.owners[member] == NONE || (exact && self.owners[member] == PADDING);
                    if exact == exactly && free && self.is_data(name, member) {
                        self.join(slot, member);
                        break;
                    }
                }
            }
            slot += 1;
        }
    }

    /// Whether a field and a member whose names are alike carry data.
    const fn is_data(&self, field: &[u8], member: usize) -> bool {
        let name = self.members.name(member);
        !(names::is_filler(field) || names::is_filler(name))
            || self.members.get(member).has(MemberRecord::READ)
            || (names::equal(field, b"padding") && names::equal(name, b"padding"))
    }

    const fn is_open_position(&self, slot: usize) -> bool {
        let it = &self.slots[slot];
        it.field.is_positional() && self.is_open(slot) && (it.field.size() > 0 || it.is_slice())
    }

    /// A tuple struct may or may not spell out the shader's padding members: a field stands for one
    /// when it ends before the next member with data starts.
    const fn pair_by_position(&mut self) {
        let (mut slot, mut member) = (0, 0);
        while slot < self.slots.len() {
            if self.is_open_position(slot) {
                let mut passed_padding = false;
                while member < self.members.len
                    && (self.owners[member] != NONE || self.members.get(member).may_be_left_over())
                {
                    passed_padding |= !self.is_paired(member);
                    member += 1;
                }
                let end = self.slots[slot].extent().end();
                if passed_padding && end <= self.offset_or_end(member) {
                    self.slots[slot].field.options.skip = true;
                    member -= 1;
                } else if member < self.members.len {
                    self.join(slot, member);
                }
            }
            slot += 1;
        }
    }

    const fn settle_leftovers(&mut self) {
        let mut slot = 0;
        while slot < self.slots.len() {
            if self.is_stray(slot) {
                self.note(Cause::Unpaired, slot, NONE);
            }
            slot += 1;
        }
        let mut index = 0;
        while index < self.members.len {
            if self.owners[index] == NONE {
                let member = self.members.get(index);
                if member.ty.runtime_sized().is_some() || member.may_be_left_over() {
                    self.owners[index] = PADDING;
                } else {
                    self.note(Cause::Unpaired, NONE, index);
                }
            }
            index += 1;
        }
    }

    /// Whether a slot has no member, and is no padding either.
    pub const fn is_stray(&self, slot: usize) -> bool {
        self.slots[slot].first == NONE && !self.slots[slot].may_be_left_over()
    }

    /// Whether a member needs a field and has none.
    pub const fn is_missing(&self, member: usize) -> bool {
        self.owners[member] == NONE
    }

    pub const fn is_paired(&self, member: usize) -> bool {
        self.owners[member] < PADDING
    }

    pub const fn is_padding(&self, member: usize) -> bool {
        self.owners[member] == PADDING
    }

    /// The first slot that pairs with a member, or [`NONE`].
    pub const fn owner(&self, member: usize) -> usize {
        if self.is_paired(member) { self.owners[member] } else { NONE }
    }

    /// The end of the run of slots that together make the member of `slot`.
    pub const fn group_end(&self, slot: usize) -> usize {
        let mut end = slot + 1;
        while end < self.slots.len() && self.slots[end].first == self.slots[slot].first {
            end += 1;
        }
        end
    }

    /// The first member from this one on that holds data, or the number of members.
    pub const fn next_data(&self, mut member: usize) -> usize {
        while member < self.members.len
            && self.is_padding(member)
            && self.members.get(member).ty.runtime_sized().is_none()
        {
            member += 1;
        }
        member
    }

    /// A member's offset or, one past the last member, the size of the struct.
    pub const fn offset_or_end(&self, member: usize) -> usize {
        if member < self.members.len { self.members.offset(member) } else { self.subject.ty.size() }
    }

    /// The member that holds this byte.
    pub const fn member_at(&self, offset: usize) -> Option<(usize, Member<'a>)> {
        let (mut low, mut high) = (0, self.members.len);
        while high - low > 1 {
            let middle = (low + high) / 2;
            (low, high) = if self.members.offset(middle) <= offset { (middle, high) } else { (low, middle) };
        }
        let member = self.members.get(low);
        if offset < member.extent().end() { Some((low, member)) } else { None }
    }

    /// The index of the struct's own field to mark for a fault.
    pub const fn site(&self, fault: &Fault) -> usize {
        let slot = match fault.cause {
            Cause::Misuse(misuse) => return misuse.site(),
            Cause::UnknownName(name) if !self.slots[fault.slot].is_flattened() => return site_of_name(name),
            Cause::UnknownIgnore(name) => return site_of_name(name),
            Cause::NoRuntimeArray | Cause::Stride { .. } | Cause::Scalar { .. } | Cause::Opaque(_)
                if fault.slot == NONE =>
            {
                return TAIL_OPTION;
            }
            _ if self.whole => NONE,
            // A missing member is reported on the padding that took its place.
            Cause::Unpaired if fault.slot == NONE => {
                match slot::at_offset(self.slots, self.members.get(fault.member).offset()) {
                    slot if slot != NONE && self.slots[slot].first == NONE => slot,
                    _ => NONE,
                }
            }
            _ => fault.slot,
        };
        if slot == NONE { NONE } else { self.slots[slot].top.index }
    }
}
