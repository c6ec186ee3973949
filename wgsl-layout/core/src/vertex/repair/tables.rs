//! Repairs where the user has a table: a new one, or attributes under which theirs holds.

use super::draft::Draft;
use super::fit::{Lanes, Trust};
use super::matching::Order;
use crate::layout::{Kind, Layout, Opaque};
use crate::names;
use crate::vertex::attributes::{Attribute, Attributes, MAX_ATTRIBUTES};
use crate::vertex::fault::{Cause, Content, Fault, Misplaced, Pairing};
use crate::vertex::feeding::Buffer;
use crate::vertex::locations::Locations;

/// Whether the offsets still show the order of the inputs, with no sign that some were repeated or swapped.
pub(super) const fn shows_order(buffer: &Buffer, table: &Attributes) -> bool {
    let mut input = 0;
    while input < buffer.inputs.len {
        let Some(entry) = table.at_location(buffer.inputs.all[input].location) else { return false };
        let it = &buffer.inputs.all[input];
        if entry.format.info().components != it.lanes
            || !entry.format.feeds(it.scalar)
            || table.reading(entry.offset, entry.end(), entry.location).is_some()
            || matches!(
                buffer.judge(input),
                Err(Fault { cause: Cause::Entry(_, Misplaced::Follows(_) | Misplaced::OffItsField(_)), .. })
            )
        {
            return false;
        }
        input += 1;
    }
    true
}

/// Whether each entry feeds an input as it should.
pub(super) const fn is_only_short(buffer: &Buffer, table: &Attributes) -> bool {
    let mut rest = table.as_slice();
    while let [entry, others @ ..] = rest {
        if !matches!(buffer.inputs.at(entry.location), Some(input) if buffer.judge(input).is_ok()) {
            return false;
        }
        rest = others;
    }
    true
}

/// Gives a draft the table that was `derived` from it. Entries of the `old` one that the shader
/// does not read stay, where they still fit in.
pub(super) const fn with_table<'a>(
    mut draft: Draft<'a>,
    mut derived: Attributes,
    old: &Attributes,
    buffer: &Buffer<'_, 'a>,
) -> Option<Draft<'a>> {
    let mut rest = if draft.is_laid_out_anew { &[] } else { old.as_slice() };
    while let [entry, others @ ..] = rest {
        let fits_in = buffer.inputs.at(entry.location).is_none()
            && buffer.broken_rule(entry).is_none()
            && derived.at_location(entry.location).is_none()
            && derived.reading(entry.offset, entry.end(), entry.location).is_none();
        if fits_in && derived.as_slice().len() < MAX_ATTRIBUTES {
            derived.insert(*entry);
        }
        rest = others;
    }
    draft.table = Some(derived.as_stated());
    let plainer = draft.without_plain_options(buffer);
    if plainer.compare(buffer, plainer.table.as_ref()).is_ok() {
        Some(plainer)
    } else if draft.compare(buffer, draft.table.as_ref()).is_ok() {
        Some(draft)
    } else {
        None
    }
}

/// The attributes that take the user's table at its word.
pub(super) const fn trusting<'a>(
    buffer: &Buffer<'_, 'a>,
    table: &Attributes,
    order: &'a Order<'a>,
) -> Option<Draft<'a>> {
    let (mut draft, mut fed, mut is_whole, mut place) = (Draft::of(buffer), Locations::NONE, true, 0);
    while place < buffer.inputs.len {
        let input = order.inputs[place];
        match (buffer.judge(input), table.at_location(buffer.inputs.all[input].location)) {
            (Err(Fault { cause: Cause::Pairing(Pairing::Unfed), .. }), _) => is_whole = false,
            (outcome, Some(entry)) => {
                fed = fed.with(entry.location);
                if let Err(fault) = outcome {
                    let name = order.names.split_at(place + 1).0.split_at(place).1;
                    excuse(&mut draft, buffer, entry, fault.cause, name);
                }
            }
            (_, None) => return None,
        }
        place += 1;
    }
    // An entry that nothing reads was probably meant for an input that is unfed.
    if fed.0 == 0 || (!is_whole && fed.0.count_ones() as usize != table.as_slice().len()) {
        return None;
    }
    draft.locations = if is_whole { None } else { Some(fed) };
    let table = table.as_stated();
    if draft.takes_trust() && draft.compare(buffer, Some(&table)).is_ok() { Some(draft) } else { None }
}

/// Marks the fields under an entry, if they are whole ones and an attribute answers the cause.
const fn excuse<'a>(draft: &mut Draft<'a>, buffer: &Buffer, entry: Attribute, cause: Cause, name: &'a [&'a str]) {
    let (Some(mut slot), Some(last)) = (buffer.slot_at(entry.offset), buffer.slot_at(entry.end() - 1)) else {
        return;
    };
    let trust = match cause {
        _ if buffer.slots[slot].field.offset != entry.offset || buffer.slots[last].extent().end() != entry.end() => {
            return;
        }
        Cause::Opaque(Layout { kind: Kind::Opaque(Opaque::Unknown), .. }) if slot == last => {
            Trust::Holds(Lanes::of_format(entry.format))
        }
        Cause::Content(Content::Storage(..)) => Trust::Bitcast,
        Cause::Content(Content::Size(..)) => Trust::Joins,
        _ => return,
    };
    while slot <= last && !buffer.slots[slot].field.options.skip && !names::is_filler(buffer.slots[slot].name()) {
        if let Trust::Joins = trust {
            (draft.options(slot).names, draft.options(slot).location) = (name, None);
        }
        draft.trust(slot, trust);
        slot += 1;
    }
}
