//! Whether paired fields and members have the same offset and size, and the structs the same size.

use super::fault::{Cause, Fault, Oversize};
use super::pairing::Pairing;
use super::queue::{Queue, Via};
use super::scalars::{Walk, is_not_crossed};
use super::shapes::{pair_by_name, unwrapped};
use crate::layout::{Kind, Layout};
use crate::region::Region;
use crate::slot::{self, Cover, Site, Slot};
use crate::table::Run;

/// `position` is that of the pairing's subject in the queue.
pub(crate) const fn first_fault<'a>(
    pairing: &Pairing<'_, 'a>,
    position: usize,
    queue: &mut Queue<'_, 'a>,
) -> Option<Fault<'a>> {
    if let Some(size) = pairing.rules.size {
        if let Some(why) = oversize(pairing, size) {
            return Some(Fault::of_type(Cause::Oversize(size, why)));
        }
    }
    if pairing.fault.is_some() {
        return pairing.fault;
    }

    let (mut start, len) = (0, pairing.slots.len());
    while start < len {
        let (slot, end) = (&pairing.slots[start], pairing.group_end(start));
        if let Some(covers @ Cover { first, last }) = slot.covers {
            if slot.field.offset != pairing.members.offset(first) {
                return Some(Fault::of_pair(Cause::Offset, start, first));
            }
            let is_alone = end == start + 1 && first == last;
            if !(is_alone && slot.field.layout().signature.spells(pairing.members.signature(first))) {
                let via = via(pairing, position, slot.field.name, if pairing.whole { Site::Type } else { slot.site() });
                if let Err(fault) = group_agrees(pairing, start, covers, &mut Walk::new(queue, via)) {
                    return Some(fault);
                }
            }
        }
        start = end;
    }

    if let Some(tail) = pairing.rules.tail {
        let Some((member, run)) = pairing.members.tail() else {
            return Some(Fault::of_type(Cause::NoRuntimeArray));
        };
        let name = if let Ok(name) = str::from_utf8(member.name) { name } else { "" };
        let walk = &mut Walk::new(queue, via(pairing, position, name, Site::Tail));
        if let Err(cause) = element_agrees(tail.layout, run, walk) {
            return Some(Fault { cause, slot: None, member: Some(pairing.members.len - 1) });
        }
    }

    let (rust, wgsl) = (pairing.subject.layout.size, expected_size(pairing));
    let may_be_larger = matches!(pairing.subject.via, Some(Via { padded: true, .. }));
    if rust < wgsl || (rust > wgsl && !may_be_larger) {
        return Some(Fault::of_type(Cause::Total { wgsl }));
    }
    None
}

const fn via<'a>(pairing: &Pairing<'_, 'a>, parent: usize, field: &'a str, site: Site<'a>) -> Via<'a> {
    let site = if let Some(outer) = pairing.subject.via { outer.site } else { site };
    Via { parent, field, site, arrays: 0, padded: false }
}

/// `size = N` is for dynamic offsets, where the host alone decides how far apart values lie.
pub(crate) const fn oversize(pairing: &Pairing, size: usize) -> Option<Oversize> {
    let span = if let Some(stride) = pairing.stride { stride } else { pairing.subject.ty.size() };
    match (pairing.stride, pairing.root.table.holder()) {
        _ if pairing.subject.ty.tail().is_some() => Some(Oversize::Header),
        _ if size < span => Some(Oversize::TooSmall(span)),
        (Some(stride), _) if size > stride => Some(Oversize::Held(stride)),
        (None, Some(holder)) if size > holder.offset() => Some(Oversize::Held(holder.offset())),
        _ => None,
    }
}

/// The size that the Rust type must have, unless it has a choice.
pub(crate) const fn fixed_size(pairing: &Pairing) -> Option<usize> {
    match (pairing.members.tail(), pairing.rules.size, pairing.stride) {
        (Some(_), ..) if pairing.is_paired(pairing.members.len - 1) && pairing.rules.tail.is_none() => None,
        (Some((array, _)), ..) => Some(array.offset()),
        (None, Some(size), _) | (None, None, Some(size)) => Some(size),
        _ if pairing.subject.ty.is_vec3() => None,
        _ => Some(pairing.subject.ty.size()),
    }
}

/// The size that the Rust type must have, given the choices that it has made.
pub(crate) const fn expected_size(pairing: &Pairing) -> usize {
    if let Some(size) = fixed_size(pairing) {
        return size;
    }
    let (rust, ty) = (pairing.subject.layout.size, pairing.subject.ty);
    let (Some((member, run)), Some(slot)) = (pairing.members.tail(), pairing.owner(pairing.members.len - 1)) else {
        // A `vec3` may have a fourth lane.
        return if rust == ty.record.align { rust } else { ty.size() };
    };
    // A field that holds some elements makes the type a whole binding, which may end in padding.
    let held = slot::extent_of(slot::range(pairing.slots, slot, pairing.group_end(slot))).size;
    let end = member.offset() + held.next_multiple_of(run.stride);
    let rounded = end.next_multiple_of(ty.record.align);
    if held > 0 && (rust == rounded || end < ty.size()) { rounded } else { end }
}

/// Compares the slots that start at `start` with their members, wherever in the struct they lie.
#[allow(clippy::result_large_err, reason = "a `const fn` cannot box it")]
pub(crate) const fn group_agrees<'a>(
    pairing: &Pairing<'_, 'a>,
    start: usize,
    Cover { first, last }: Cover,
    walk: &mut Walk<'_, '_, 'a>,
) -> Result<(), Fault<'a>> {
    let group = slot::range(pairing.slots, start, pairing.group_end(start));
    let field = &group[0].field;
    let head = pairing.members.get(first);
    let foot = if last == first { head } else { pairing.members.get(last) };
    let alone = group.len() == 1 && first == last && !field.options.bitcast;

    if let (true, Kind::Opaque(_)) = (alone, &field.layout().innermost().0.kind) {
        return Err(Fault::of_pair(Cause::Opaque(field.layout().innermost().0), start, first));
    }
    let rust = slot::extent_of(group).size;
    let runtime_sized = foot.ty.runtime_sized();
    match (runtime_sized, field.layout().elements()) {
        (None, _) if group[group.len() - 1].is_slice() => {
            return Err(Fault::of_pair(Cause::NoRuntimeArray, start, first));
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
                Err(cause) => Err(Fault::of_pair(cause, start, first)),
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
        return Err(Fault::of_pair(Cause::Size { wgsl }, start, first));
    }
    if rust > wgsl {
        let next = pairing.next_data(last + 1);
        if next < pairing.members.len && head.offset() + rust > pairing.offset_or_end(next) {
            return Err(Fault::of_pair(Cause::Overlap(next), start, first));
        }
    }
    if alone && pair_by_name(unwrapped(field.layout(), head.ty), head.ty) {
        return Ok(());
    }

    let region =
        if let [_] = group { Region::of_field(field) } else { Region::Slots { slots: group, base: field.offset } };
    let mut index = first;
    while index <= last {
        let member = if index == first { head } else { pairing.members.get(index) };
        let at = member.offset() - head.offset();
        let outcome = match member.ty.runtime_sized() {
            _ if !pairing.is_paired(index) => Ok(()),
            Some(run) => walk.run(region, Run { count: (rust - at) / run.stride, ..run }, at, 1),
            None if first == last => walk.agrees(region, member.ty, at),
            None => match is_not_crossed(region, at, pairing.members, index, Cover { first, last }) {
                Ok(()) => walk.agrees(region, member.ty, at),
                crossed => crossed,
            },
        };
        if let Err(cause) = outcome {
            return Err(Fault::of_pair(cause, start + culprit(group, &cause), index));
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
pub(crate) const fn element_agrees<'a>(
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
