//! Whether paired fields and members have the same offset and size, and the structs the same size.

use super::pairing::Pairing;
use super::scalars::{Region, Walk};
use super::{Cause, Fault, Queue, Via};
use crate::layout::{Kind, Layout};
use crate::slot::{self, NONE, Slot};
use crate::table::Run;
use crate::verdict::TAIL_OPTION;

pub(super) const fn first_fault<'a>(
    pairing: &Pairing<'_, 'a>,
    position: usize,
    queue: &mut Queue<'_, 'a>,
) -> Option<Fault<'a>> {
    let mut start = 0;
    while start < pairing.slots.len() {
        let slot = &pairing.slots[start];
        if slot.first == NONE {
            start += 1;
            continue;
        }
        if slot.field.offset != pairing.members.offset(slot.first) {
            return Some(Fault::new(Cause::Offset, start, slot.first));
        }
        let site = if pairing.whole { NONE } else { slot.top.index };
        let via = via(pairing, position, slot.field.name, site);
        if let Err(fault) = group_agrees(pairing, start, &mut Walk::new(queue, via)) {
            return Some(fault);
        }
        start = pairing.group_end(start);
    }

    if let Some(tail) = pairing.rules.tail {
        let Some((member, run)) = pairing.members.tail() else {
            return Some(Fault::new(Cause::NoRuntimeArray, NONE, NONE));
        };
        let name = if let Ok(name) = str::from_utf8(member.name) { name } else { "" };
        let walk = &mut Walk::new(queue, via(pairing, position, name, TAIL_OPTION));
        if let Err(cause) = element_agrees(tail.layout, run, walk) {
            return Some(Fault::new(cause, NONE, pairing.members.len - 1));
        }
    }

    let (rust, wgsl) = (pairing.subject.layout.size, expected_size(pairing));
    let may_be_larger = matches!(pairing.subject.via, Some(Via { padded: true, .. }));
    if rust < wgsl || (rust > wgsl && !may_be_larger) {
        return Some(Fault::new(Cause::Total { wgsl }, NONE, NONE));
    }
    None
}

const fn via<'a>(pairing: &Pairing, parent: usize, field: &'a str, site: usize) -> Via<'a> {
    let site = if let Some(outer) = pairing.subject.via { outer.site } else { site };
    Via { parent, field, site, arrays: 0, padded: false }
}

/// The size that the Rust type must have.
pub(super) const fn expected_size(pairing: &Pairing) -> usize {
    let (rust, ty) = (pairing.subject.layout.size, pairing.subject.ty);
    if let Some((member, run)) = pairing.members.tail() {
        let held = match pairing.owner(pairing.members.len - 1) {
            NONE => 0,
            _ if pairing.rules.tail.is_some() => 0,
            slot => slot::extent_of(slot::range(pairing.slots, slot, pairing.group_end(slot))).size,
        };
        // A field that holds some elements makes the type a whole binding, which may end in padding.
        let end = member.offset() + held.next_multiple_of(run.stride);
        let rounded = end.next_multiple_of(ty.record.align);
        return if held > 0 && (rust == rounded || end < ty.size()) { rounded } else { end };
    }
    match pairing.rules.size {
        Some(size) => size,
        None if pairing.stride > 0 => pairing.stride,
        None if ty.is_vec3() && rust == ty.record.align => rust,
        None => ty.size(),
    }
}

/// Compares the slots that start at `start` with their members, wherever in the struct they lie.
#[allow(clippy::result_large_err, reason = "a `const fn` cannot box it")]
pub(super) const fn group_agrees<'a>(
    pairing: &Pairing<'_, 'a>,
    start: usize,
    walk: &mut Walk<'_, '_, 'a>,
) -> Result<(), Fault<'a>> {
    let group = slot::range(pairing.slots, start, pairing.group_end(start));
    let Slot { first, last, field, .. } = &group[0];
    let head = pairing.members.get(*first);
    let foot = if *last == *first { head } else { pairing.members.get(*last) };
    let alone = group.len() == 1 && *first == *last && !field.options.bitcast;

    if let (true, Kind::Opaque(_)) = (alone, &field.layout().innermost().0.kind) {
        return Err(Fault::new(Cause::Opaque(field.layout().innermost().0), start, *first));
    }
    let rust = slot::extent_of(group).size;
    let runtime_sized = foot.ty.runtime_sized();
    match (runtime_sized, field.layout().elements()) {
        (None, _) if group[group.len() - 1].is_slice() => {
            return Err(Fault::new(Cause::NoRuntimeArray, start, *first));
        }
        (Some(run), Some((element, len)))
            if len == 0 || (alone && is_composite(element) && element.size != run.stride) =>
        {
            let outcome = match field.options.bitcast && element.size == run.stride {
                true => Ok(()),
                false => element_agrees(element, run, walk),
            };
            return match outcome {
                Ok(()) => Ok(()),
                Err(cause) => Err(Fault::new(cause, start, *first)),
            };
        }
        _ => {}
    }

    let lead = foot.offset() - head.offset();
    let wgsl = lead
        + match runtime_sized {
            Some(run) if rust > lead => (rust - lead).next_multiple_of(run.stride),
            _ => foot.ty.size(),
        };
    let padded = group[group.len() - 1].field.options.padded || field.options.padded;
    let may_be_wider = runtime_sized.is_none()
        && (padded
            || (foot.ty.is_vec3() && rust == wgsl + foot.ty.record.width)
            || (pairing.whole && rust == expected_size(pairing)));
    if alone {
        walk.meet_structs(field.layout(), head.ty, may_be_wider);
    }
    if rust < wgsl || (rust > wgsl && !may_be_wider) {
        return Err(Fault::new(Cause::Size { wgsl }, start, *first));
    }
    if rust > wgsl {
        let next = pairing.next_data(*last + 1);
        if next < pairing.members.len && head.offset() + rust > pairing.offset_or_end(next) {
            return Err(Fault::new(Cause::Overlap(next), start, *first));
        }
    }
    if alone && super::pair_by_name(super::unwrapped(field.layout(), head.ty), head.ty) {
        return Ok(());
    }

    let region =
        if let [_] = group { Region::of_field(field) } else { Region::Slots { slots: group, base: field.offset } };
    let mut index = *first;
    while index <= *last {
        let member = if index == *first { head } else { pairing.members.get(index) };
        let at = member.offset() - head.offset();
        let outcome = match member.ty.runtime_sized() {
            _ if !pairing.is_paired(index) => Ok(()),
            Some(run) => walk.run(region, Run { count: (rust - at) / run.stride, ..run }, at, 1),
            None => walk.agrees(region, member.ty, at),
        };
        if let Err(cause) = outcome {
            return Err(Fault::new(cause, start + culprit(group, &cause), index));
        }
        index += 1;
    }
    Ok(())
}

/// Among fields that make one member together, the first that holds what the fault is about.
const fn culprit(group: &[Slot], cause: &Cause) -> usize {
    let mut index = 0;
    while index < group.len() {
        let field = &group[index].field;
        let holds_it = match (cause, &field.layout().innermost().0.kind) {
            (Cause::Scalar { rust: Some(found), .. }, Kind::Scalar(scalar)) => scalar.is(*found),
            (Cause::Opaque(_), Kind::Opaque(_)) => true,
            _ => false,
        };
        if holds_it && !field.options.bitcast {
            return index;
        }
        index += 1;
    }
    0
}

const fn is_composite(layout: &Layout) -> bool {
    layout.size > 4 && layout.scalar().is_none()
}

/// Compares one element of a runtime-sized array.
pub(super) const fn element_agrees<'a>(
    element: &'a Layout<'a>,
    run: Run<'a>,
    walk: &mut Walk<'_, '_, 'a>,
) -> Result<(), Cause<'a>> {
    walk.via.arrays += 1;
    walk.meet_structs(element, run.element, false);
    if element.size != run.stride {
        return Err(Cause::Stride { rust: element.size, wgsl: run });
    }
    walk.agrees(Region::Type(element), run.element, 0)
}
