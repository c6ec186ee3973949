//! The verdict on each input, and then WebGPU's rules for the table as a whole.

use super::attributes::{Attribute, Attributes};
use super::fault::{Cause, Content, Fault, Misplaced, Pairing, Rule};
use super::feeding::Buffer;
use super::locations::Locations;
use crate::format::STRIDE_ALIGN;

impl<'a> Buffer<'_, 'a> {
    /// The table, or the first fault.
    pub(super) const fn attributes(&mut self) -> Result<Attributes, Fault<'a>> {
        match self.mode.attributes {
            Some(Attributes { unreadable: true, .. }) => return Err(Fault::of_type(Cause::Unreadable)),
            Some(_) if !self.inputs.are_numbered => return Err(Fault::of_type(Cause::Unnumbered)),
            _ => self.pair(),
        }
        if let Some(slot) = self.indivisible {
            let cause = Cause::Pairing(Pairing::Indivisible(self.slots[slot].field.options.names.len()));
            return Err(Fault { cause, slot: Some(slot), input: None });
        }

        let (mut found, mut input) = (Attributes::EMPTY, 0);
        while input < self.inputs.len {
            if let Some(attribute) = attempt!(self.judge(input)) {
                found.insert(attribute);
            }
            input += 1;
        }
        let all = if let Some(table) = self.mode.attributes { *table } else { found };
        attempt!(self.check_rules(&all));
        Ok(all)
    }

    /// An input's attribute; none if another buffer may feed it.
    pub(super) const fn judge(&self, input: usize) -> Result<Option<Attribute>, Fault<'a>> {
        let (feed, table) = (self.feeds[input], self.mode.attributes);
        let entry = if let Some(table) = table { table.at_location(self.inputs.all[input].location) } else { None };
        let contradiction = if let Some(feed) = feed { self.check_feed(feed, input) } else { Ok(()) };
        let outcome = match (contradiction, table, entry, feed) {
            (Err(pairing), ..) => Err(Cause::Pairing(pairing)),
            (_, Some(table), Some(entry), _) => self.check_entry(entry, table, input),
            (_, None, _, Some(feed)) => self.derive(feed, input, self.slots[feed.slot].field.options.format),
            _ if self.mode.partial => return Ok(None),
            _ => return Err(Fault { cause: Cause::Pairing(Pairing::Unfed), slot: None, input: Some(input) }),
        };
        match (outcome, feed, entry) {
            (Ok(attribute), ..) => Ok(Some(attribute)),
            (Err(cause), Some(feed), _) => Err(Fault { cause, slot: Some(feed.slot), input: Some(input) }),
            (Err(cause), None, entry) => {
                let slot = if let Some(entry) = entry { self.slot_at(entry.offset) } else { None };
                Err(Fault { cause, slot, input: Some(input) })
            }
        }
    }

    /// Whether something is wrong with this input, be it the first fault or not.
    pub const fn is_faulty(&self, input: usize) -> bool {
        match self.judge(input) {
            Ok(Some(attribute)) => self.broken_rule(&attribute).is_some(),
            outcome => outcome.is_err(),
        }
    }

    /// Checks a table's entry against its input, the fields and the other entries.
    const fn check_entry(&self, entry: Attribute, table: &Attributes, index: usize) -> Result<Attribute, Cause<'a>> {
        let (input, format) = (&self.inputs.all[index], entry.format);
        match self.feeds[index] {
            Some(feed) if feed.offset != entry.offset => {
                return Err(Cause::Entry(entry, Misplaced::OffItsField(feed.offset)));
            }
            _ if !format.feeds(input.scalar) || (!entry.stated && format.info().components != input.lanes) => {
                return Err(Cause::Content(Content::Kind(format)));
            }
            _ if entry.end() > self.stride => return Err(Cause::Rule(Rule::PastStride(entry))),
            Some(feed) => {
                attempt!(self.check_size(entry, feed, input.lanes));
                attempt!(self.check_overlap(entry, table, index));
            }
            None => attempt!(self.check_tiling(entry, table, index)),
        }
        if !matches!(self.slot_at(entry.offset), Some(slot) if self.is_plainly_stored(entry, slot)) {
            attempt!(self.check_storage(entry));
            attempt!(self.check_packing(entry, table, index));
        }
        Ok(entry)
    }

    pub(super) const fn broken_rule(&self, entry: &Attribute) -> Option<Rule> {
        if entry.location >= self.header.max_vertex_attributes {
            Some(Rule::Location(entry.location))
        } else if !entry.offset.is_multiple_of(entry.format.align()) {
            Some(Rule::Misaligned(*entry))
        } else if entry.end() > self.stride {
            Some(Rule::PastStride(*entry))
        } else {
            None
        }
    }

    /// WebGPU refuses a pipeline that breaks these, even in an entry that the shader does not read.
    const fn check_rules(&self, attributes: &Attributes) -> Result<(), Fault<'a>> {
        let (mut rest, mut taken) = (attributes.as_slice(), Locations::NONE);
        while let [entry, others @ ..] = rest {
            let rule = match self.broken_rule(entry) {
                Some(rule) => rule,
                None if taken.contains(entry.location) => Rule::RepeatedEntry(entry.location),
                None => {
                    (rest, taken) = (others, taken.with(entry.location));
                    continue;
                }
            };
            let (slot, input) = (self.slot_at(entry.offset), self.inputs.at(entry.location));
            return Err(Fault { cause: Cause::Rule(rule), slot, input });
        }
        let rule = match attributes.stride {
            _ if !self.stride.is_multiple_of(STRIDE_ALIGN) || self.stride > self.header.max_vertex_stride => {
                Rule::Stride
            }
            Some(stated) if stated != self.stride as u64 => Rule::StaleStride(stated),
            _ => return Ok(()),
        };
        Err(Fault::of_type(Cause::Rule(rule)))
    }
}
