//! Both sides of a struct in one list, and which of its rows are at fault.

use crate::buffer::claims::{self, Claim};
use crate::buffer::pairing::Pairing;
use crate::slot;

#[derive(Clone, Copy)]
pub(super) enum Row {
    Slot(usize),
    /// A member that has no field.
    Member(usize),
}

/// The slots in their order, with each member that has no field where it belongs among them.
pub(super) struct Rows<'p, 'r, 'a> {
    pairing: &'p Pairing<'r, 'a>,
    slot: usize,
    member: usize,
}

impl<'p, 'r, 'a> Rows<'p, 'r, 'a> {
    pub const fn of(pairing: &'p Pairing<'r, 'a>) -> Self {
        Self { pairing, slot: 0, member: 0 }
    }

    pub const fn advance(&mut self) -> Option<Row> {
        let pairing = self.pairing;
        while self.member < pairing.members.len && pairing.is_paired(self.member) {
            self.member += 1;
        }
        let slots_remain = self.slot < pairing.slots.len();
        if self.member < pairing.members.len {
            let goes_first = !slots_remain
                || match pairing.slots[self.slot].covers {
                    None => pairing.offset_or_end(self.member) < pairing.slots[self.slot].field.offset,
                    Some(covers) => self.member < covers.first,
                };
            if goes_first {
                self.member += 1;
                return Some(Row::Member(self.member - 1));
            }
        }
        self.slot += 1;
        if slots_remain { Some(Row::Slot(self.slot - 1)) } else { None }
    }
}

/// Follows the rows in turn. A row that is only pushed along by an earlier fault has none itself.
pub(super) struct Judge {
    /// How far Rust was ahead of WGSL at the start and at the end of the last pair. Nothing after a
    /// row that has only one side.
    drift: Option<(usize, usize)>,
}

impl Judge {
    pub const START: Self = Self { drift: Some((0, 0)) };

    pub const fn is_faulty(&mut self, pairing: &Pairing, row: Row) -> bool {
        let (slot, covers) = match row {
            Row::Member(member) => return self.is_lone(pairing.is_missing(member)),
            Row::Slot(slot) => match pairing.slots[slot].covers {
                None => return self.is_lone(pairing.is_stray(slot)),
                Some(covers) if matches!(pairing.owner(covers.first), Some(owner) if owner == slot) => (slot, covers),
                Some(_) => return false,
            },
        };
        let start = pairing.slots[slot].field.offset.wrapping_sub(pairing.members.offset(covers.first));
        let has_moved = matches!(self.drift, Some((before, after)) if start != 0 && start != before && start != after);
        let is_right = claims::holds(pairing, Claim::Group(slot, covers));
        let mut end = start;
        if !is_right {
            let rust = slot::extent_of(slot::range(pairing.slots, slot, pairing.group_end(slot)));
            end = rust.end().wrapping_sub(pairing.members.get(covers.last).extent().end());
        }
        self.drift = Some((start, end));
        has_moved || !is_right
    }

    const fn is_lone(&mut self, is_lone: bool) -> bool {
        if is_lone {
            self.drift = None;
        }
        is_lone
    }

    /// Whether the two sides are in step after the rows so far.
    pub const fn is_in_step(&self) -> bool {
        matches!(self.drift, Some((_, 0)))
    }
}
