//! Where a table's entries may lie, when no name says which field an entry is for.
//!
//! A stale offset nearly always lands on scalars of the right kind, so the scalars alone prove
//! little. The borders of fields and columns, and the other entries, are what gives it away.

use super::attributes::{Attribute, Attributes};
use super::fault::{Cause, Content, Misplaced};
use super::feeding::Buffer;
use crate::extent::Extent;
use crate::format::Format;
use crate::layout::{Kind, Layout};
use crate::names;
use crate::region::{Piece, Region};
use crate::scalar::Scalar;

/// Whether the two are of one type, as the lanes of a vector or the columns of a matrix are.
const fn are_alike(a: &Piece, b: &Piece) -> bool {
    matches!((a.region, b.region), (Region::Type(a), Region::Type(b)) if a.digest == b.digest)
}

impl<'a> Buffer<'_, 'a> {
    pub const fn is_filler_at(&self, at: usize) -> bool {
        matches!(self.slot_at(at), Some(slot) if names::is_filler(self.slots[slot].name()))
    }

    /// Whether these bytes lie within one field or column, or are several whole ones.
    pub(super) const fn keeps_borders(&self, bytes: Extent) -> bool {
        let (mut region, mut base) = (self.region(), 0);
        while let Some(first) = region.piece_at(bytes.offset - base) {
            if bytes.end() > base + first.offset + first.size {
                let is_whole = matches!(
                    region.piece_at(bytes.end() - 1 - base),
                    Some(last) if base + last.offset + last.size == bytes.end()
                );
                return is_whole && base + first.offset == bytes.offset;
            }
            (region, base) = (first.region, base + first.offset);
        }
        true
    }

    /// Checks an entry whose input has no field by name.
    pub(super) const fn check_tiling(
        &self,
        entry: Attribute,
        table: &Attributes,
        input: usize,
    ) -> Result<(), Cause<'a>> {
        let (info, lanes) = (entry.format.info(), self.inputs.all[input].lanes);
        // The components that the shader takes must be data.
        let read = if lanes < info.count { lanes } else { info.count };
        let (bytes, mut at) = (Extent { offset: entry.offset, size: entry.format.size() }, entry.offset);
        let mut is_whole_field = false;
        while let (true, Some(slot)) = (at < entry.offset + read * info.stored.size(), self.slot_at(at)) {
            let it = &self.slots[slot];
            if names::is_filler(it.name()) {
                return Err(Cause::Content(Content::Storage(entry.format, at)));
            }
            at = it.field.offset + it.field.own.size;
            is_whole_field = it.field.offset == bytes.offset && it.field.own.size == bytes.size;
        }
        if !is_whole_field && !self.keeps_borders(bytes) {
            return Err(Cause::Entry(entry, Misplaced::Straddles));
        }
        attempt!(self.check_overlap(entry, table, input));
        if let Some(slot) = self.missed_matrix(entry, table, input) {
            return Err(Cause::Entry(entry, Misplaced::OutsideMatrix(slot)));
        } else if let Some(other) = self.exchanged_with(entry, table, input) {
            return Err(Cause::Entry(entry, Misplaced::Exchanged(other)));
        } else if is_whole_field {
            return Ok(());
        }

        let field = match self.follow(entry, table, input) {
            Ok(field) => field,
            Err(misplaced) => return Err(Cause::Entry(entry, misplaced)),
        };
        let end = entry.end();
        let drops_lanes = info.components < lanes
            && end < field.end()
            && self.has_data_at(end)
            && table.reading(end, end + 1, entry.location).is_none()
            && !matches!(self.slot_at(end), Some(slot) if self.slots[slot].field.options.padded);
        if drops_lanes { Err(Cause::Content(Content::Size(entry.format, field.end() - entry.offset))) } else { Ok(()) }
    }

    /// Follows an entry down into the field that holds it, where each element before its own must
    /// have an entry too. Returns that field, of which a nested struct's scalars are only lanes.
    const fn follow(&self, entry: Attribute, table: &Attributes, input: usize) -> Result<Extent, Misplaced> {
        let (mut region, mut base) = (self.region(), 0);
        let mut field = Extent { offset: entry.offset, size: entry.format.size() };
        while let Some(piece) = region.piece_at(entry.offset - base) {
            let (start, is_top) = (base + piece.offset, matches!(region, Region::Slots { .. }));
            let is_array = matches!(region, Region::Type(Layout { kind: Kind::Array { .. }, .. }));
            match if is_top || piece.offset == 0 { None } else { region.piece_at(piece.offset - 1) } {
                Some(previous) if are_alike(&previous, &piece) => {
                    match table.reading(base + previous.offset, start, entry.location) {
                        None => return Err(Misplaced::LeavesGap),
                        Some(other) if is_array && self.comes_later(other, input) => {
                            return Err(Misplaced::Follows(other));
                        }
                        Some(_) => {}
                    }
                }
                _ => {}
            }
            if entry.end() > start + piece.size {
                return Ok(field);
            }
            let is_lane = matches!(piece.region, Region::Type(Layout { kind: Kind::Scalar(_), .. }));
            if is_top || !(is_array || is_lane) {
                field = Extent { offset: start, size: piece.size };
            }
            (region, base) = (piece.region, start);
        }
        // A `bitcast` field shows no elements, so it is tiled byte by byte.
        let leaves_gap = matches!(region, Region::Any)
            && entry.offset > base
            && table.reading(entry.offset - 1, entry.offset, entry.location).is_none();
        if leaves_gap { Err(Misplaced::LeavesGap) } else { Ok(field) }
    }

    /// A new field of a column's size moves a matrix by one column, and all borders still hold. Then
    /// `model_0` lies before `model`, of which the end is left unread.
    const fn missed_matrix(&self, entry: Attribute, table: &Attributes, input: usize) -> Option<usize> {
        let name @ [.., b'0'..=b'9'] = self.inputs.all[input].name else { return None };
        let Some(own) = self.slot_at(entry.offset) else { return None };
        let mut slot = own;
        while slot < self.slots.len() {
            let (it, end) = (&self.slots[slot], self.slots[slot].extent().end());
            if matches!(name.split_at_checked(it.name().len()), Some((stem, _)) if names::equal(stem, it.name())) {
                let is_matrix = it.field.size() >= 2 * entry.format.size();
                if slot == own {
                    break;
                } else if is_matrix && table.reading(end - entry.format.size(), end, entry.location).is_none() {
                    return Some(slot);
                }
            }
            slot += 1;
        }
        None
    }

    /// WebGPU fills in and drops components, so it takes two entries whose locations were swapped.
    const fn exchanged_with(&self, entry: Attribute, table: &Attributes, input: usize) -> Option<Attribute> {
        let (components, own, mut index) = (entry.format.info().components, &self.inputs.all[input], 0);
        while components != own.lanes && index < self.inputs.len {
            let other = &self.inputs.all[index];
            if let (None, Some(its)) = (self.feeds[index], table.at_location(other.location)) {
                if other.lanes == components
                    && its.format.info().components == own.lanes
                    && entry.format.feeds(other.scalar)
                {
                    return Some(its);
                }
            }
            index += 1;
        }
        None
    }

    /// Whether an entry feeds an input of this one's type that is both numbered and declared after it.
    const fn comes_later(&self, entry: Attribute, input: usize) -> bool {
        let (own, all) = (&self.inputs.all[input], &self.inputs.all);
        entry.location > own.location
            && matches!(self.inputs.at(entry.location), Some(other) if other > input && all[other].has_type_of(own))
    }

    /// A format may pack small scalars into a `u32`, or unpack one. It is a slip if the lanes were
    /// already those of the input.
    pub(super) const fn check_packing(
        &self,
        entry: Attribute,
        table: &Attributes,
        index: usize,
    ) -> Result<(), Cause<'a>> {
        let (input, format) = (&self.inputs.all[index], entry.format);
        let scalar = match self.region().scalar_at(entry.offset) {
            Some(scalar) if entry.stated && !scalar.is(format.info().stored) => scalar,
            _ => return Ok(()),
        };
        let (mut region, mut at) = (self.region(), entry.offset);
        let mut vector = Extent { offset: entry.offset, size: format.size() };
        while let Some(piece) = region.piece_at(at) {
            if let Region::Type(Layout { kind: Kind::Array { element, len }, .. }) = region {
                vector = Extent { offset: entry.offset - at, size: element.size * *len };
            }
            (region, at) = (piece.region, at - piece.offset);
        }
        let (wanted, held) =
            (input.lanes * scalar.size(), if let Some(feed) = self.feeds[index] { feed.size } else { vector.size });
        let has_lanes = (wanted == held || (wanted < held && scalar.is(Scalar::U32)))
            && table.reading(vector.offset, vector.end(), entry.location).is_none();
        if (has_lanes || wanted == format.size()) && Format::of(scalar, input.lanes, input.scalar).is_some() {
            return Err(Cause::Content(Content::Storage(format, entry.offset)));
        }
        Ok(())
    }

    /// Of two entries that overlap, one that a name vouches for is not at fault if the other is read.
    pub(super) const fn check_overlap(
        &self,
        entry: Attribute,
        table: &Attributes,
        input: usize,
    ) -> Result<(), Cause<'a>> {
        match table.reading(entry.offset, entry.end(), entry.location) {
            Some(other) if self.feeds[input].is_none() || self.inputs.at(other.location).is_none() => {
                Err(Cause::Entry(entry, Misplaced::Overlaps(other)))
            }
            _ => Ok(()),
        }
    }
}
