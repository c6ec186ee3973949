//! Where a table's entries may lie, when no name says which field an entry is for.
//!
//! A stale offset nearly always lands on scalars of the right kind, so the scalars alone prove
//! little. The borders of fields and columns, and the other entries, are what gives it away.

use super::attributes::{Attribute, Attributes};
use super::fault::{Cause, Content, Misplaced};
use super::feeding::Buffer;
use crate::extent::Extent;
use crate::layout::{Field, Kind, Layout};
use crate::names;
use crate::region::{Piece, Region, slot_at};

/// Whether the two are of one type, as the lanes of a vector or the columns of a matrix are.
const fn are_alike(a: &Piece, b: &Piece) -> bool {
    matches!((a.region, b.region), (Region::Type(a), Region::Type(b)) if a.digest == b.digest)
}

/// Whether the byte this far into a field is filler by the field's name, or by that of one inside it.
const fn is_filler(field: &Field, at: usize) -> bool {
    if names::is_filler(names::bare(field.name)) {
        return true;
    }
    let layout = field.layout().innermost().0;
    let mut fields = layout.fields();
    while let Some(inner) = fields.advance() {
        if matches!((at % layout.size).checked_sub(inner.offset), Some(at) if at < inner.size()) {
            return is_filler(&inner, at % layout.size - inner.offset);
        }
    }
    false
}

impl<'a> Buffer<'_, 'a> {
    pub const fn is_filler_at(&self, at: usize) -> bool {
        let Some(slot) = slot_at(self.slots, at) else { return false };
        let field = &self.slots[slot].field;
        is_filler(field, at - field.offset)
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
        let (mut at, read) =
            (entry.offset, if lanes < info.components && lanes < info.count { lanes } else { info.count });
        while at < entry.offset + read * info.stored.size() {
            if self.is_filler_at(at) {
                return Err(Cause::Content(Content::Storage(entry.format, at)));
            }
            at += info.stored.size();
        }
        if !self.keeps_borders(Extent { offset: entry.offset, size: entry.format.size() }) {
            return Err(Cause::Entry(entry, Misplaced::Straddles));
        }
        attempt!(self.check_overlap(entry, table, input));

        let field = match self.follow(entry, table, input) {
            Ok(field) => field,
            Err(misplaced) => return Err(Cause::Entry(entry, misplaced)),
        };
        let end = entry.end();
        let drops_lanes = info.components < lanes
            && end < field.end()
            && self.has_data_at(end)
            && !self.is_filler_at(end)
            && table.reading(end, end + 1, entry.location).is_none()
            && !matches!(slot_at(self.slots, end), Some(slot) if self.slots[slot].field.options.padded);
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
                Some(previous) if are_alike(&previous, &piece) && !self.is_filler_at(start - 1) => {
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

    /// Whether an entry feeds an input of this one's type that is both numbered and declared after it.
    const fn comes_later(&self, entry: Attribute, input: usize) -> bool {
        let (own, all) = (&self.inputs.all[input], &self.inputs.all);
        entry.location > own.location
            && matches!(self.inputs.at(entry.location), Some(other) if other > input && all[other].has_type_of(own))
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
