//! What it would take for some fields to feed some inputs.

use crate::extent::Extent;
use crate::format::{Format, MOST_LANES};
use crate::layout::{Kind, Layout, Opaque};
use crate::scalar::Scalar;
use crate::vertex::feeding::{Buffer, Feed, namesake};
use crate::vertex::fitting::PACKED;
use crate::vertex::inputs::Input;

/// An array of a scalar, or one of it.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(pub Scalar, pub usize);

impl Lanes {
    pub const fn of_format(format: Format) -> Self {
        Self(format.info().stored, format.info().count)
    }

    pub(super) const fn of_input(input: &Input) -> Self {
        Self(input.scalar, input.lanes)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// With the attributes that the fields have.
    AsItIs,
    Stated {
        format: Format,
        padded: bool,
    },
    /// With a leap of faith, and perhaps a format.
    Trusting(Trust, Option<Format>),
    /// Only with another type.
    Retyped,
}

/// An attribute that also silences a real mistake. Only the user knows whether it is meant.
#[derive(Clone, Copy)]
pub(crate) enum Trust {
    Bitcast,
    /// `as`
    Holds(Lanes),
    /// A format that leaves components to be filled in.
    Fills,
    /// A format that takes a `u32` apart.
    Unpacks,
    /// One `name` on several fields, of which one had that name alone.
    Joins,
}

impl Buffer<'_, '_> {
    /// `hint` is the format in the user's table. Lanes may only be added or dropped if the names
    /// `are_related`, as nothing else would speak for the pair.
    pub(super) const fn fit(&self, feed: Feed, index: usize, hint: Option<Format>, are_related: bool) -> Option<Fit> {
        let (input, own) = (&self.inputs.all[index], self.slots[feed.slot].field.options.format);
        let hint = if matches!(hint, Some(format) if format.size() == feed.size) { hint } else { None };
        match hint {
            _ if self.derive(feed, index, own).is_ok() => return Some(Fit::AsItIs),
            Some(format) if self.derive(feed, index, hint).is_ok() => {
                return Some(Fit::Stated { format, padded: false });
            }
            _ => {}
        }

        let is_single = feed.end == feed.slot + 1;
        let fit = match (self.lanes_of(feed), self.opaque_at(feed.offset)) {
            (Some((scalar, lanes)), _) if lanes * scalar.size() == feed.size => {
                fit_lanes(Lanes(scalar, lanes), input, are_related)
            }
            (_, Some(Layout { kind: Kind::Opaque(Opaque::Unknown), .. })) if is_single && self.is_all_unknown(feed) => {
                stand_in(feed.size, input, if hint.is_some() { hint } else { own })
            }
            (Some(_), None) if feed.size == input.size() && are_related => Some(Fit::Trusting(Trust::Bitcast, None)),
            _ => None,
        };
        if fit.is_none() && are_related && is_single { Some(Fit::Retyped) } else { fit }
    }

    /// Whether a feed is a whole field of an unknown type, or of arrays of one.
    const fn is_all_unknown(&self, feed: Feed) -> bool {
        let field = &self.slots[feed.slot].field;
        feed.size == field.size() && matches!(field.layout().innermost().0.kind, Kind::Opaque(_))
    }

    /// How many of these inputs, from the first, a field is made of, and with which attributes.
    pub(super) const fn split(&self, slot: usize, inputs: &[usize]) -> Option<(usize, Fit)> {
        let field = &self.slots[slot].field;
        let (mut count, mut at) = (0, 0);
        while count < inputs.len() && at < field.size() {
            let (input, size) = (inputs[count], self.natural_size(slot, inputs[count], at));
            let is_in_place = match namesake(field.layout(), self.inputs.all[input].name) {
                Some(inner) => inner.offset == at,
                None => true,
            };
            let offset = field.offset + at;
            if at + size > field.size()
                || !is_in_place
                || self.derive(Feed::within(slot, offset, size), input, field.options.format).is_err()
                || !self.keeps_borders(Extent { offset, size })
            {
                break;
            }
            (count, at) = (count + 1, at + size);
        }
        if count > 1 && at == field.size() { Some((count, Fit::AsItIs)) } else { self.columns(slot, inputs) }
    }

    /// A matrix whose columns need a format, or have lanes to spare.
    const fn columns(&self, slot: usize, inputs: &[usize]) -> Option<(usize, Fit)> {
        let field = &self.slots[slot].field;
        let (column, count) = match field.layout().elements() {
            Some((column, count)) if column.scalar().is_none() && 1 < count && count <= inputs.len() => (column, count),
            _ => return None,
        };
        let mut index = 1;
        while index < count && self.inputs.all[inputs[index]].has_type_of(&self.inputs.all[inputs[0]]) {
            index += 1;
        }
        match self.fit(Feed::within(slot, field.offset, column.size), inputs[0], None, true) {
            Some(fit @ (Fit::AsItIs | Fit::Stated { .. })) if index == count => Some((count, fit)),
            _ => None,
        }
    }
}

const fn fit_lanes(Lanes(scalar, lanes): Lanes, input: &Input, are_related: bool) -> Option<Fit> {
    let (whole, cut) = (Format::of(scalar, lanes, input.scalar), Format::of(scalar, input.lanes, input.scalar));
    let has_spare = are_related && input.lanes < lanes && lanes <= MOST_LANES;
    let is_packed = are_related && scalar.is(Scalar::U32) && lanes == 1 && input.lanes == PACKED;
    Some(match (whole, cut) {
        (Some(format), _) if lanes == input.lanes => Fit::Stated { format, padded: false },
        (_, Some(format)) if has_spare => Fit::Stated { format, padded: true },
        (Some(format), _) if has_spare => Fit::Stated { format, padded: false },
        _ if is_packed => Fit::Trusting(Trust::Unpacks, Format::of(Scalar::U8, PACKED, input.scalar)),
        (Some(_), _) if are_related && lanes < input.lanes && 2 * lanes >= input.lanes => {
            Fit::Trusting(Trust::Fills, whole)
        }
        // Without a name to go by, only a `u32` is likely to carry another type's bits.
        _ if !are_related && !scalar.is(Scalar::U32) => return None,
        _ if scalar.size() * lanes == input.size() && Format::plain(scalar, 1).is_some() => {
            Fit::Trusting(Trust::Bitcast, None)
        }
        _ => return None,
    })
}

/// What a type of unknown scalars would have to hold.
const fn stand_in(size: usize, input: &Input, stated: Option<Format>) -> Option<Fit> {
    let format = match stated {
        Some(format) if format.size() == size && format.feeds(input.scalar) => stated,
        _ if size == input.size() => return Some(Fit::Trusting(Trust::Holds(Lanes::of_input(input)), None)),
        _ if size == input.lanes => Format::of(Scalar::U8, input.lanes, input.scalar),
        _ => None,
    };
    if let Some(it) = format { Some(Fit::Trusting(Trust::Holds(Lanes::of_format(it)), format)) } else { None }
}
