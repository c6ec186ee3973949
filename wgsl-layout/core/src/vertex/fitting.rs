//! The format of each attribute, and whether it suits the Rust bytes and the input.

use super::attributes::Attribute;
use super::fault::{Cause, Content};
use super::feeding::{Buffer, Feed};
use crate::format::Format;
use crate::layout::{Kind, Layout};
use crate::region::Region;
use crate::scalar::Scalar;

/// The size of a `u32` that smaller scalars are packed into.
pub(super) const PACKED: usize = Scalar::U32.size();

/// Lanes are counted up to those of the largest matrix, and one more.
const MOST_COUNTED: usize = 17;

impl<'r, 'a> Buffer<'r, 'a> {
    /// The whole vertex.
    pub const fn region(&self) -> Region<'r, 'a> {
        Region::Slots { slots: self.slots, base: 0 }
    }

    /// The scalar at these bytes, if they are lanes of a slot that holds nothing else. Most are, and
    /// this spares rustc a walk down the type for each lane.
    const fn plain_scalar(&self, slot: usize, offset: usize, size: usize) -> Option<Scalar> {
        let field = &self.slots[slot].field;
        let mut layout = field.layout();
        while let Kind::Array { element, len } = layout.kind {
            if element.size * len != layout.size {
                return None;
            }
            layout = element;
        }
        let is_inside = offset + size <= field.offset + field.own.size && !field.options.skip && !field.options.bitcast;
        match layout.kind {
            Kind::Scalar(scalar) if is_inside && (offset - field.offset).is_multiple_of(layout.size) => Some(scalar),
            _ => None,
        }
    }

    /// The scalar that a feed starts with, and how many of it follow one another.
    pub(super) const fn lanes_of(&self, feed: Feed) -> Option<(Scalar, usize)> {
        if let Some(scalar) = self.plain_scalar(feed.slot, feed.offset, feed.size) {
            return Some((scalar, feed.size / scalar.size()));
        }
        let Some(scalar) = self.region().scalar_at(feed.offset) else {
            return None;
        };
        let mut lanes = 1;
        while lanes < MOST_COUNTED && (lanes + 1) * scalar.size() <= feed.size {
            if !matches!(self.region().scalar_at(feed.offset + lanes * scalar.size()), Some(next) if next.is(scalar)) {
                break;
            }
            lanes += 1;
        }
        Some((scalar, lanes))
    }

    pub const fn opaque_at(&self, at: usize) -> Option<&'a Layout<'a>> {
        match self.region().leaf_at(at).0 {
            Region::Type(layout @ Layout { kind: Kind::Opaque(_), .. }) => Some(layout),
            _ => None,
        }
    }

    pub(super) const fn has_data_at(&self, at: usize) -> bool {
        matches!(
            self.region().leaf_at(at).0,
            Region::Any | Region::Type(Layout { kind: Kind::Scalar(_) | Kind::Opaque(_), .. })
        )
    }

    const fn is_bitcast(&self, feed: Feed) -> bool {
        let mut slot = feed.slot;
        while slot < feed.end && !self.slots[slot].field.options.bitcast {
            slot += 1;
        }
        slot < feed.end
    }

    /// The attribute for a field that was paired with an input.
    pub(super) const fn derive(
        &self,
        feed: Feed,
        index: usize,
        stated: Option<Format>,
    ) -> Result<Attribute, Cause<'a>> {
        let (input, lanes) = (&self.inputs.all[index], self.lanes_of(feed));
        if lanes.is_none() {
            if let Some(layout) = self.opaque_at(feed.offset) {
                return Err(Cause::Opaque(layout));
            }
        }
        let is_padded = self.slots[feed.slot].field.options.padded;
        let format = match (stated, lanes) {
            (Some(format), _) => Some(format),
            _ if self.is_bitcast(feed) => Format::plain(input.scalar, input.lanes),
            (None, Some((scalar, lanes))) if lanes == input.lanes || (lanes > input.lanes && is_padded) => {
                Format::plain(scalar, input.lanes)
            }
            (None, Some((scalar, lanes))) if scalar.packs() && lanes * scalar.size() == PACKED && input.lanes == 1 => {
                Format::of(Scalar::U32, 1, input.scalar)
            }
            _ => None,
        };
        let format = match (format, stated) {
            (Some(format), _) if format.feeds(input.scalar) => format,
            (_, Some(format)) => return Err(Cause::Content(Content::Kind(format))),
            (_, None) => return Err(Cause::Content(Content::NoFormat(lanes))),
        };
        let attribute = Attribute { format, offset: feed.offset, location: input.location, stated: stated.is_some() };
        if !self.is_plainly_stored(attribute, feed.slot) {
            attempt!(self.check_storage(attribute));
        }
        attempt!(self.check_size(attribute, feed, input.lanes));
        Ok(attribute)
    }

    /// A format must lie within its field, and leave out no data that the input could take.
    pub(super) const fn check_size(&self, attribute: Attribute, feed: Feed, lanes: usize) -> Result<(), Cause<'a>> {
        let (format, size) = (attribute.format, attribute.format.size());
        let may_have_more =
            self.slots[feed.slot].field.options.padded || (attribute.stated && format.info().components >= lanes);
        if size > feed.size || (size < feed.size && !may_have_more && self.has_data_at(attribute.end())) {
            return Err(Cause::Content(Content::Size(format, feed.size)));
        }
        Ok(())
    }

    /// Whether an attribute lies in a slot that holds only the scalar of its format.
    pub(super) const fn is_plainly_stored(&self, attribute: Attribute, slot: usize) -> bool {
        let format = attribute.format;
        matches!(self.plain_scalar(slot, attribute.offset, format.size()), Some(scalar) if scalar.is(format.info().stored))
    }

    /// Whether the Rust scalars under an attribute are those that its format is stored in.
    pub(super) const fn check_storage(&self, attribute: Attribute) -> Result<(), Cause<'a>> {
        let (format, mut at, end) = (attribute.format, attribute.offset, attribute.end());
        let stored = format.info().stored;
        while at < end {
            at += match self.region().first_typed(at, stored.size()) {
                (Region::Any, _) => stored.size(),
                (Region::Type(layout @ Layout { kind: Kind::Opaque(_), .. }), _) => {
                    return Err(Cause::Opaque(layout));
                }
                (Region::Type(Layout { kind: Kind::Scalar(scalar), .. }), 0) if scalar.is(stored) => stored.size(),
                // Small components may be packed into a `u32`, and a `u32` be made of small scalars.
                (Region::Type(Layout { kind: Kind::Scalar(Scalar::U32), .. }), 0)
                    if stored.size() < PACKED && at + PACKED <= end =>
                {
                    PACKED
                }
                (Region::Type(_), 0) if stored.is(Scalar::U32) && self.region().is_packed_at(at) => PACKED,
                _ => return Err(Cause::Content(Content::Storage(format, at))),
            };
        }
        Ok(())
    }
}
