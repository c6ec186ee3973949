//! Looking for a change under which a vertex buffer agrees. It runs only after a fault.
//!
//! `matching` guesses which fields are meant for which inputs, by `kinship` of names and `fit` of
//! types, and `draft` makes the changed struct. Nothing is offered before the comparison has passed it.

mod draft;
mod fit;
mod flattening;
mod kinship;
mod matching;
mod tables;

use super::attributes::Attributes;
use super::feeding::Buffer;
use super::source::{Mode, Origin};
use matching::Matching;

pub(crate) use draft::{Change, Draft, is_overlaid};
pub(crate) use fit::{Lanes, Trust};
pub(crate) use flattening::flattened;
pub(crate) use matching::{MOST_SLOTS, Order};

pub(crate) struct Repairs<'a> {
    /// Every input stays checked.
    pub sure: Option<Draft<'a>>,
    /// Attributes alone, but with a [`Trust`] or a narrower `locations`.
    pub trusting: Option<Draft<'a>>,
}

impl Repairs<'_> {
    /// Whether the struct agrees as it is laid out, with nothing taken on trust.
    pub const fn keeps_layout(&self) -> bool {
        matches!(&self.sure, Some(draft) if !draft.is_laid_out_anew)
    }
}

/// The order of the locations, unless that of the table's offsets suits the fields better. The
/// drafts borrow their lists of names from this.
pub(crate) const fn order<'a>(buffer: &Buffer<'a, 'a>) -> Order<'a> {
    let by_location = Order::of(buffer, None);
    match buffer.mode.attributes {
        Some(table) if tables::shows_order(buffer, table) && matching::is_within_limits(buffer) => {
            let (by_offset, plain) = (Order::of(buffer, Some(table)), &without_table(buffer));
            // Entries that lie back to back were put in that order on purpose, so they win a tie.
            let is_better = !by_offset.is(&by_location)
                && Matching::merit(plain, table, &by_offset) + table.is_back_to_back() as usize
                    > Matching::merit(plain, table, &by_location);
            if is_better { by_offset } else { by_location }
        }
        Some(table) if tables::is_only_short(buffer, table) => Order { sound_table: Some(table), ..by_location },
        _ => by_location,
    }
}

const fn without_table<'r, 'a>(buffer: &Buffer<'r, 'a>) -> Buffer<'r, 'a> {
    let mut plain = Buffer { mode: Mode { attributes: None, ..buffer.mode }, ..*buffer };
    plain.pair();
    plain
}

pub(crate) const fn find<'a>(buffer: &Buffer<'_, 'a>, order: &'a Order<'a>) -> Repairs<'a> {
    let can_change = buffer.layout.name().is_some() && !matches!(buffer.mode.origin, Origin::Held);
    if !can_change || !matching::is_within_limits(buffer) {
        return Repairs { sure: None, trusting: None };
    }
    let table = buffer.mode.attributes;
    let plain = &without_table(buffer);
    let matching = &Matching::faithful(plain, table, order);

    let mut annotated = passed(Draft::annotated(plain, matching), plain, table);
    if matches!(&annotated, Some(draft) if !draft.takes_trust()) {
        return Repairs { sure: annotated, trusting: None };
    }
    if let Some(table) = table {
        annotated = tables::trusting(buffer, table, order);
    } else if matching.leaves_inputs() && (matching.leaves_fields() || !matching.is_plain()) {
        let afresh = &Matching::afresh(plain, order);
        match passed(Draft::annotated(plain, afresh), plain, None) {
            Some(draft) if afresh.is_plain() && !afresh.leaves_fields() && afresh.undoes_a_pair() => {
                annotated = Some(draft)
            }
            _ => {}
        }
    }

    let mut corrected = Draft::corrected(plain, matching);
    let sure = match (corrected.lay_out(plain), table) {
        (Some(derived), Some(table)) => tables::with_table(corrected, derived, table, plain),
        (Some(_), None) => Some(corrected),
        (None, _) => None,
    };
    Repairs { sure, trusting: annotated }
}

/// The draft, if it agrees, with a new table if the user has one.
const fn passed<'a>(draft: Option<Draft<'a>>, plain: &Buffer<'_, 'a>, table: Option<&Attributes>) -> Option<Draft<'a>> {
    let Some(draft) = draft else { return None };
    match (draft.locations, draft.compare(plain, None), table) {
        (Some(locations), ..) if locations.0 == 0 || !plain.inputs.are_numbered => None,
        (_, Ok(derived), Some(table)) => tables::with_table(draft, derived, table, plain),
        (_, Ok(_), None) => Some(draft),
        (_, Err(_), _) => None,
    }
}
