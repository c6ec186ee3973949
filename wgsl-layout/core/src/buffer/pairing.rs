//! Which field stands for which member, and what is padding.

use super::fault::{Cause, Fault};
use super::queue::Subject;
use super::shapes::{Root, pair_by_name};
use crate::layout::Field;
use crate::rules::{Asker, Rules};
use crate::slot::{self, Cover, Misuse, Site, Slot};
use crate::table::{Member, MemberRecord, Members, Shape};
use crate::{names, region};

/// What a member has on the Rust side.
#[derive(Clone, Copy)]
pub enum Owner {
    /// It needs a field and has none.
    Missing,
    /// It needs no field and has none.
    Padding,
    /// The first slot that pairs with it.
    Slot(usize),
}

pub(crate) struct Pairing<'r, 'a> {
    pub root: Root<'a>,
    pub subject: Subject<'a>,
    pub rules: Rules<'a>,
    /// One side is no struct: the whole Rust type is the only slot, and the root the only member.
    pub whole: bool,
    pub slots: &'r mut [Slot<'a>],
    pub members: Members<'a>,
    owners: &'r mut [Owner],
    /// If the subject is an element of a variable's runtime-sized array, its stride.
    pub stride: Option<usize>,
    pub fault: Option<Fault<'a>>,
}

impl<'r, 'a> Pairing<'r, 'a> {
    /// Pairs all that can be paired, even after a fault, because a suggestion needs the rest.
    /// `rules` are those of the checked type itself. With `may_flatten`, it guesses at `flatten`.
    pub const fn new(
        root: Root<'a>,
        subject: Subject<'a>,
        rules: &Rules<'a>,
        slots: &'r mut [Slot<'a>],
        owners: &'r mut [Owner],
        may_flatten: bool,
    ) -> Self {
        let (rules, stride) = match subject.via {
            None => (*rules, root.stride),
            Some(_) => (Rules::add_up(Asker::Holder, subject.layout, subject.ty), None),
        };
        let whole = !pair_by_name(subject.layout, subject.ty);
        let members = match subject.ty.shape() {
            Shape::Struct(members) if !whole => members,
            _ => root.member,
        };
        let gathered = if whole {
            slots[0] = Slot::new(Field::whole(subject.layout));
            Ok(1)
        } else if members.len > owners.len() {
            Err(Misuse::OutOfRoom)
        } else {
            slot::gather_flattening(subject.layout, &rules, if may_flatten { Some(members) } else { None }, slots)
        };
        let slots = slots.split_at_mut(if let Ok(len) = gathered { len } else { 0 }).0;

        let mut pairing = Self { root, subject, rules, whole, slots, members, owners, stride, fault: None };
        let mut member = 0;
        while member < members.len && member < pairing.owners.len() {
            pairing.owners[member] = Owner::Missing;
            member += 1;
        }
        match gathered {
            Err(misuse) => pairing.note(Cause::Misuse(misuse), None, None),
            Ok(_) if whole => pairing.join(0, 0),
            Ok(_) => pairing.pair_fields(),
        }
        pairing
    }

    const fn pair_fields(&mut self) {
        // The type's other options may be meant for a shader that has more members.
        let [check, own, described] = self.rules.layers;
        self.ignore(check.ignore, true);
        self.ignore(own.ignore, false);
        self.ignore(described.ignore, false);

        let (mut slot, len) = (0, self.slots.len());
        while slot < len {
            if let [_, ..] = self.slots[slot].field.options.names {
                self.pair_by_attribute(slot);
            }
            slot += 1;
        }
        if self.pair_by_name(true) {
            self.pair_by_name(false);
            self.pair_by_position();
        }
        self.settle_leftovers();
    }

    const fn ignore(&mut self, mut names: &'a [&'a str], must_exist: bool) {
        while let [name, rest @ ..] = names {
            match self.members.find(name.as_bytes()) {
                Some(member) if self.members.get(member).has(MemberRecord::READ_FROM_HOST) => {}
                Some(member) => self.owners[member] = Owner::Padding,
                None if must_exist => self.note(Cause::UnknownIgnore(name), None, None),
                None => {}
            }
            names = rest;
        }
    }

    const fn note(&mut self, cause: Cause<'a>, slot: Option<usize>, member: Option<usize>) {
        if self.fault.is_none() {
            self.fault = Some(Fault { cause, slot, member });
        }
    }

    const fn join(&mut self, slot: usize, member: usize) {
        let first = if let Some(covers) = self.slots[slot].covers { covers.first } else { member };
        self.slots[slot].covers = Some(Cover { first, last: member });
        self.owners[member] = Owner::Slot(slot);
    }

    /// Pairs a run of slots with the data among these members, in place of those that it had.
    pub(super) const fn set_group(&mut self, start: usize, end: usize, covers: Option<Cover>) {
        if let Some(Cover { first: mut member, last }) = self.slots[start].covers {
            while member <= last {
                if self.is_paired(member) {
                    self.owners[member] = Owner::Missing;
                }
                member += 1;
            }
        }
        if let Some(Cover { first, last }) = covers {
            let mut member = first;
            while member <= last {
                (self.owners[member], member) = (Owner::Slot(start), self.next_data(member + 1));
            }
        }
        let mut slot = start;
        while slot < end {
            (self.slots[slot].covers, slot) = (covers, slot + 1);
        }
    }

    /// Looks again for what is left over, after [`Self::set_group`].
    pub(super) const fn settle_again(&mut self) {
        if let Some(Fault { cause: Cause::Unpaired | Cause::IgnoredButRead(_), .. }) = self.fault {
            self.fault = None;
        }
        self.settle_leftovers();
    }

    const fn pair_by_attribute(&mut self, slot: usize) {
        let all = self.slots[slot].field.options.names;
        let mut names = all;
        while let [name, rest @ ..] = names {
            names = rest;
            let Some(member) = self.members.find(name.as_bytes()) else {
                return self.note(Cause::UnknownName(name), Some(slot), None);
            };
            if matches!(self.slots[slot].covers, Some(covers) if !self.only_padding_between(covers.last, member)) {
                return self.note(Cause::NotConsecutive, Some(slot), Some(member));
            }
            match self.owner(member) {
                None => self.join(slot, member),
                Some(other) => match self.slots[slot - 1].covers {
                    Some(Cover { first, last }) if all.len() == 1 && first == member && last == member => {
                        self.slots[slot].covers = Some(Cover { first, last });
                    }
                    _ => return self.note(Cause::ClaimedTwice(other), Some(slot), Some(member)),
                },
            }
        }
    }

    const fn only_padding_between(&self, first: usize, last: usize) -> bool {
        let mut member = first + 1;
        while member < last && (self.is_padding(member) || self.members.get(member).may_be_left_over()) {
            member += 1;
        }
        member == last
    }

    /// Whether a slot is still to be paired without the help of an attribute.
    pub(super) const fn is_open(&self, slot: usize) -> bool {
        let slot = &self.slots[slot];
        matches!((slot.covers, slot.field.options.skip, slot.field.options.names), (None, false, []))
    }

    /// Returns whether some slot is still open.
    const fn pair_by_name(&mut self, exactly: bool) -> bool {
        let (mut slot, len, mut next, mut any_open) = (0, self.slots.len(), 0, false);
        while slot < len {
            if self.is_open(slot) {
                match self.namesake(self.slots[slot].name(), exactly, next) {
                    Some(member) => {
                        self.join(slot, member);
                        next = member + 1;
                    }
                    None => any_open = true,
                }
            }
            slot += 1;
        }
        any_open
    }

    /// The member for a field of this name. It is usually the `next` one, which saves a search.
    const fn namesake(&self, name: &'a [u8], exactly: bool, next: usize) -> Option<usize> {
        if exactly && next < self.members.len && names::equal(name, self.members.name(next)) {
            return if !self.is_paired(next) && self.is_data(name, name, next) { Some(next) } else { None };
        }
        let mut alike = self.members.alike(name);
        while let Some((member, exact)) = alike.advance() {
            // An ignored member still pairs with a field of its very name.
            let free = self.is_missing(member) || (exact && self.is_padding(member));
            if exact == exactly && free && self.is_data(name, self.members.name(member), member) {
                return Some(member);
            }
        }
        None
    }

    /// Whether a field and a member whose names are alike carry data.
    const fn is_data(&self, field: &[u8], name: &[u8], member: usize) -> bool {
        !(names::is_filler(field) || names::is_filler(name))
            || self.members.get(member).has(MemberRecord::READ)
            || (names::equal(field, b"padding") && names::equal(name, b"padding"))
            || matches!(
                (names::first_of_series(field), names::first_of_series(name)),
                (Some(first), Some(_)) if !self.has_name(first)
            )
    }

    /// Whether either side has a name like this one.
    const fn has_name(&self, name: &'a [u8]) -> bool {
        let mut slot = 0;
        while slot < self.slots.len() && !names::alike(self.slots[slot].name(), name) {
            slot += 1;
        }
        slot < self.slots.len() || self.members.find(name).is_some()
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
                    && (!self.is_missing(member) || self.members.get(member).may_be_left_over())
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
        let (mut slot, len) = (0, self.slots.len());
        while slot < len {
            if self.is_stray(slot) {
                self.note(Cause::Unpaired, Some(slot), None);
            }
            slot += 1;
        }
        let mut index = 0;
        while index < self.members.len {
            if let Owner::Missing = self.owners[index] {
                let member = self.members.get(index);
                if member.ty.runtime_sized().is_some() || member.may_be_left_over() {
                    self.owners[index] = Owner::Padding;
                } else if let Some(name) = self.ignoring(index) {
                    self.note(Cause::IgnoredButRead(name), None, Some(index));
                } else {
                    self.note(Cause::Unpaired, None, Some(index));
                }
            }
            index += 1;
        }
    }

    /// The name by which some `ignore` gives this member.
    const fn ignoring(&self, member: usize) -> Option<&'a str> {
        let mut layers: &[_] = &self.rules.layers;
        while let [layer, others @ ..] = layers {
            let mut names = layer.ignore;
            while let [name, rest @ ..] = names {
                if matches!(self.members.find(name.as_bytes()), Some(found) if found == member) {
                    return Some(name);
                }
                names = rest;
            }
            layers = others;
        }
        None
    }

    /// Whether a slot has no member, and is no padding either.
    pub const fn is_stray(&self, slot: usize) -> bool {
        matches!(&self.slots[slot], slot @ Slot { covers: None, .. } if !slot.may_be_left_over())
    }

    pub const fn is_missing(&self, member: usize) -> bool {
        matches!(self.owners[member], Owner::Missing)
    }

    pub const fn is_paired(&self, member: usize) -> bool {
        matches!(self.owners[member], Owner::Slot(_))
    }

    pub const fn is_padding(&self, member: usize) -> bool {
        matches!(self.owners[member], Owner::Padding)
    }

    /// The first slot that pairs with a member.
    pub const fn owner(&self, member: usize) -> Option<usize> {
        if let Owner::Slot(slot) = self.owners[member] { Some(slot) } else { None }
    }

    /// The end of the run of slots that together make the member of `slot`.
    pub const fn group_end(&self, slot: usize) -> usize {
        let (mut end, len) = (slot + 1, self.slots.len());
        while end < len
            && matches!((self.slots[slot].covers, self.slots[end].covers), (Some(a), Some(b)) if a.first == b.first)
        {
            end += 1;
        }
        end
    }

    /// The padding field that lies where a member should be.
    pub const fn padding_over(&self, member: usize) -> Option<usize> {
        match region::slot_at(self.slots, self.members.offset(member)) {
            Some(slot) if self.slots[slot].covers.is_none() => Some(slot),
            _ => None,
        }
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

    pub const fn site(&self, fault: &Fault<'a>) -> Site<'a> {
        let slot = match (fault.cause, fault.slot, fault.member) {
            (Cause::Misuse(misuse), ..) => return misuse.site(),
            (Cause::UnknownName(name), Some(slot), _) if !self.slots[slot].is_flattened() => return Site::Name(name),
            (Cause::UnknownIgnore(name) | Cause::IgnoredButRead(name), ..) => return Site::Name(name),
            (cause, None, _) if cause.is_of_a_type() || matches!(cause, Cause::NoRuntimeArray) => return Site::Tail,
            _ if self.whole => None,
            (Cause::Unpaired, None, Some(member)) => self.padding_over(member),
            (_, slot, _) => slot,
        };
        if let Some(slot) = slot { self.slots[slot].site() } else { Site::Type }
    }
}
