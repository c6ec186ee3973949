//! Whether one part of a struct agrees, whatever is wrong with the rest. Messages ask this to mark
//! rows, and to keep what was right.

use super::fault::Fault;
use super::pairing::{Owner, Pairing};
use super::queue::{Queue, Via};
use super::scalars::Walk;
use super::{agreement, find_fault};
use crate::layout::Layout;
use crate::region::Region;
use crate::slot::{Cover, Slot};
use crate::table::{Run, Type};

/// A nested struct with more fields than this is taken on trust, and gets its own message.
const ROOM: usize = 48;

pub(crate) enum Claim<'a> {
    /// The slots that start with this one agree with their members, wherever they lie.
    Group(usize, Cover),
    Element(&'a Layout<'a>, Run<'a>),
    Value(&'a Layout<'a>, Type<'a>),
}

/// Whether a claim holds, down to the structs inside.
pub(crate) const fn holds<'a>(pairing: &Pairing<'_, 'a>, claim: Claim<'a>) -> bool {
    if matches!(claim, Claim::Group(start, covers) if is_plain(pairing, start, covers)) {
        return true;
    }
    let subjects = &mut [None; ROOM];
    let queue = &mut Queue::new(subjects, usize::MAX);
    let walk = &mut Walk::new(queue, Via::ANYWHERE);
    let holds = match claim {
        Claim::Group(start, covers) => agreement::group_agrees(pairing, start, covers, walk).is_ok(),
        Claim::Element(layout, run) => agreement::element_agrees(layout, run, walk).is_ok(),
        Claim::Value(layout, ty) => layout.size == ty.size() && walk.agrees(Region::Type(layout), ty, 0).is_ok(),
    };
    if !holds || queue.len == 0 {
        return holds;
    }
    match find_fault(queue, pairing.root, &pairing.rules, &mut [Slot::EMPTY; ROOM], &mut [Owner::Missing; ROOM]) {
        Some(found) => found.fault.is_out_of_room(),
        None => true,
    }
}

/// What is wrong with a group itself, leaving aside the structs inside it.
pub(super) const fn own_fault<'a>(pairing: &Pairing<'_, 'a>, start: usize, covers: Cover) -> Option<Fault<'a>> {
    if is_plain(pairing, start, covers) {
        return None;
    }
    let subjects = &mut [None; ROOM];
    let queue = &mut Queue::new(subjects, usize::MAX);
    match agreement::group_agrees(pairing, start, covers, &mut Walk::new(queue, Via::ANYWHERE)) {
        Ok(()) => None,
        Err(fault) => Some(fault),
    }
}

/// Whether these fields, with their padding as data, have the scalars of a vector.
pub(super) const fn make_up<'a>(slots: &[Slot<'a>], vector: Type<'a>) -> bool {
    let queue = &mut Queue::new(&mut [], usize::MAX);
    Walk::new(queue, Via::ANYWHERE).agrees(Region::Slots { slots, base: 0 }, vector, 0).is_ok()
}

pub(super) const fn is_plain(pairing: &Pairing, start: usize, Cover { first, last }: Cover) -> bool {
    first == last
        && pairing.slots[start].field.layout().signature.spells(pairing.members.signature(first))
        && pairing.group_end(start) == start + 1
}
