//! The format of each attribute, and whether it suits the Rust bytes, the input and WebGPU's rules.

use super::attributes::{Attribute, Attributes};
use super::fault::{Cause, Fault};
use super::feeding::{Buffer, Feed, input_at};
use crate::format::Format;
use crate::layout::{Kind, Layout};
use crate::names;
use crate::region::{Region, slot_at};
use crate::scalar::Scalar;

impl<'r, 'a> Buffer<'r, 'a> {
    pub(super) const fn attributes(&mut self) -> Result<Attributes, Fault<'a>> {
        attempt!(self.pair());
        if let Some(Attributes { unreadable: true, .. }) = self.mode.attributes {
            return Err(Fault::of_type(Cause::Unreadable));
        }

        let (mut found, mut input) = (Attributes::EMPTY, 0);
        while input < self.inputs.len {
            let entry = match self.mode.attributes {
                Some(table) => table.at_location(self.inputs.get(input).location()),
                None => None,
            };
            let (outcome, slot) = match (entry, self.feeds[input]) {
                (Some(entry), Some(feed)) => (self.check_entry(entry, input), Some(feed.slot)),
                (Some(entry), None) => (self.check_entry(entry, input), slot_at(self.slots, entry.offset)),
                (None, Some(feed)) if self.mode.attributes.is_none() => (self.derive(feed, input), Some(feed.slot)),
                _ if self.mode.partial => {
                    input += 1;
                    continue;
                }
                (None, _) => (Err(Cause::Unfed), None),
            };
            match outcome {
                Ok(attribute) => found.insert(attribute),
                Err(cause) => return Err(Fault { cause, slot, input: Some(input) }),
            }
            input += 1;
        }

        let all = if let Some(table) = self.mode.attributes { *table } else { found };
        attempt!(self.check_rules(&all));
        Ok(all)
    }

    /// The whole vertex.
    pub const fn region(&self) -> Region<'r, 'a> {
        Region::Slots { slots: self.slots, base: 0 }
    }

    /// The scalar that a feed starts with, and how many of it follow one another.
    const fn lanes_of(&self, feed: Feed) -> Option<(Scalar, usize)> {
        let Some(scalar) = self.region().scalar_at(feed.offset) else {
            return None;
        };
        let mut lanes = 1;
        while lanes <= 16 && (lanes + 1) * scalar.size() <= feed.size {
            if !matches!(self.region().scalar_at(feed.offset + lanes * scalar.size()), Some(next) if next.is(scalar)) {
                break;
            }
            lanes += 1;
        }
        Some((scalar, lanes))
    }

    const fn is_bitcast(&self, feed: Feed) -> bool {
        let mut slot = feed.slot;
        while slot < feed.end && !self.slots[slot].field.options.bitcast {
            slot += 1;
        }
        slot < feed.end
    }

    /// The attribute for a field that was paired with an input.
    const fn derive(&self, feed: Feed, index: usize) -> Result<Attribute, Cause<'a>> {
        let input = self.inputs.get(index);
        let Some((wanted, components)) = input.ty.lanes() else {
            return Err(Cause::NoFormat(None));
        };
        let options = &self.slots[feed.slot].field.options;
        if let (Region::Type(layout @ Layout { kind: Kind::Opaque(_), .. }), _) = self.region().leaf_at(feed.offset) {
            return Err(Cause::Opaque(layout));
        }

        let lanes = self.lanes_of(feed);
        let format = match (options.format, lanes) {
            (Some(format), _) => Some(format),
            _ if self.is_bitcast(feed) => Format::of(wanted, components, None),
            (None, Some((scalar, lanes))) if lanes == components || (lanes > components && options.padded) => {
                Format::of(scalar, components, None)
            }
            (None, Some((scalar, lanes))) if scalar.packs() && lanes * scalar.size() == 4 && components == 1 => {
                Format::of(Scalar::U32, 1, Some(wanted))
            }
            _ => None,
        };
        let Some(format) = format else {
            return Err(Cause::NoFormat(lanes));
        };
        let stated = options.format.is_some();
        if !format.feeds(wanted) {
            return Err(if stated { Cause::Kind(format) } else { Cause::NoFormat(lanes) });
        }
        let attribute = Attribute { format, offset: feed.offset, location: input.location(), stated };
        attempt!(self.check_storage(attribute));
        attempt!(self.check_size(attribute, feed, components));
        Ok(attribute)
    }

    /// A format must lie within its field, and leave out no data that the input could take.
    const fn check_size(&self, attribute: Attribute, feed: Feed, components: usize) -> Result<(), Cause<'a>> {
        let format = attribute.format;
        let has_more = format.size() < feed.size
            && matches!(
                self.region().leaf_at(attribute.end()).0,
                Region::Any | Region::Type(Layout { kind: Kind::Scalar(_) | Kind::Opaque(_), .. })
            );
        let may_have_more =
            self.slots[feed.slot].field.options.padded || (attribute.stated && format.info().components >= components);
        if format.size() > feed.size || (has_more && !may_have_more) { Err(Cause::Size(format)) } else { Ok(()) }
    }

    /// Whether the Rust scalars under an attribute are those that its format is stored in.
    const fn check_storage(&self, attribute: Attribute) -> Result<(), Cause<'a>> {
        let stored = attribute.format.info().stored;
        let mut at = attribute.offset;
        while at < attribute.end() {
            at += match self.region().first_typed(at, stored.size()) {
                (Region::Any, _) => stored.size(),
                (Region::Type(layout @ Layout { kind: Kind::Opaque(_), .. }), _) => return Err(Cause::Opaque(layout)),
                (Region::Type(Layout { kind: Kind::Scalar(scalar), .. }), 0) if scalar.is(stored) => stored.size(),
                // Small components may be packed into a `u32`, and a `u32` be made of small scalars.
                (Region::Type(Layout { kind: Kind::Scalar(Scalar::U32), .. }), 0)
                    if stored.size() < 4 && at + 4 <= attribute.end() =>
                {
                    4
                }
                (Region::Type(_), 0) if stored.is(Scalar::U32) && self.region().is_packed_at(at) => 4,
                _ => return Err(Cause::Storage(attribute, at)),
            };
        }
        Ok(())
    }

    /// Checks a table's entry against its input and the fields.
    const fn check_entry(&self, entry: Attribute, index: usize) -> Result<Attribute, Cause<'a>> {
        let Some((wanted, components)) = self.inputs.get(index).ty.lanes() else {
            return Err(Cause::NoFormat(None));
        };
        if matches!(self.feeds[index], Some(feed) if feed.offset != entry.offset) {
            return Err(Cause::Misplaced(entry));
        }
        if !entry.format.feeds(wanted) || (!entry.stated && entry.format.info().components != components) {
            return Err(Cause::Kind(entry.format));
        }
        if entry.end() > self.layout.size {
            return Err(Cause::PastStride(entry));
        }
        if let Some(feed) = self.feeds[index] {
            attempt!(self.check_size(entry, feed, components));
        } else {
            // The components that the shader takes must be data.
            let info = entry.format.info();
            let read = if components < info.count { components } else { info.count };
            let mut at = entry.offset;
            while at < entry.offset + read * info.stored.size() {
                if matches!(slot_at(self.slots, at), Some(slot) if names::is_filler(self.slots[slot].name())) {
                    return Err(Cause::Storage(entry, at));
                }
                at += info.stored.size();
            }
        }
        attempt!(self.check_storage(entry));
        Ok(entry)
    }

    /// WebGPU refuses a pipeline that breaks these, even in an entry that the shader does not read.
    const fn check_rules(&self, attributes: &Attributes) -> Result<(), Fault<'a>> {
        let (mut rest, mut taken) = (attributes.as_slice(), 0u64);
        while let [entry, others @ ..] = rest {
            let size = entry.format.size();
            let cause = if entry.location >= self.header.max_vertex_attributes {
                Cause::Location(entry.location)
            } else if taken & 1 << entry.location != 0 {
                Cause::RepeatedEntry(entry.location)
            } else if entry.offset % if size < 4 { size } else { 4 } != 0 {
                Cause::Misaligned(*entry)
            } else if entry.end() > self.layout.size {
                Cause::PastStride(*entry)
            } else {
                (rest, taken) = (others, taken | 1 << entry.location);
                continue;
            };
            let input = input_at(self.inputs, entry.location);
            return Err(Fault { cause, slot: slot_at(self.slots, entry.offset), input });
        }
        match attributes.stride {
            Some(stride) if stride != self.layout.size as u64 => {
                return Err(Fault::of_type(Cause::StaleStride(stride)));
            }
            _ => {}
        }
        if !self.layout.size.is_multiple_of(4) || self.layout.size > self.header.max_vertex_stride {
            return Err(Fault::of_type(Cause::Stride));
        }
        Ok(())
    }
}
