//! The byte map of both sides around a fault.

use crate::buffer::agreement;
use crate::buffer::fault::{Cause, Fault};
use crate::buffer::pairing::Pairing;
use crate::extent::Extent;
use crate::slot::Cover;
use crate::text::{self, Text};

/// Rows shown on each side of the fault.
const CONTEXT: usize = 4;
const EXTENT_WIDTH: usize = 12;

#[derive(Clone, Copy)]
enum Row {
    Slot(usize),
    /// A member that has no field.
    Member(usize),
}

/// The slots in their order, with each member that has no field where it belongs among them.
struct Rows<'p, 'r, 'a> {
    pairing: &'p Pairing<'r, 'a>,
    slot: usize,
    member: usize,
}

impl Rows<'_, '_, '_> {
    const fn advance(&mut self) -> Option<Row> {
        let pairing = self.pairing;
        while self.member < pairing.members.len && pairing.is_paired(self.member) {
            self.member += 1;
        }
        let slots_remain = self.slot < pairing.slots.len();
        if self.member < pairing.members.len {
            let goes_first = !slots_remain
                || match pairing.slots[self.slot].covers {
                    None => pairing.offset_or_end(self.member) < pairing.slots[self.slot].field.offset,
                    Some(covers) => self.member < covers.first,
                };
            if goes_first {
                self.member += 1;
                return Some(Row::Member(self.member - 1));
            }
        }
        self.slot += 1;
        if slots_remain { Some(Row::Slot(self.slot - 1)) } else { None }
    }
}

pub(super) const fn write(pairing: &Pairing, fault: &Fault, out: &mut Text) {
    let is_total = matches!(fault.cause, Cause::Total { .. });
    let (mut rows, mut count, mut marked) = (Rows { pairing, slot: 0, member: 0 }, 0, None);
    while let Some(row) = rows.advance() {
        let at_fault = match (row, fault.slot, fault.member) {
            (Row::Slot(row), Some(at), _) | (Row::Member(row), None, Some(at)) => row == at,
            (Row::Slot(row), None, Some(at)) => matches!(pairing.owner(at), Some(owner) if owner == row),
            _ => false,
        };
        if at_fault {
            marked = Some(count);
        }
        count += 1;
    }
    let centre = if let Some(marked) = marked { marked } else { count };
    let (start, end) = match count <= 2 * CONTEXT + 4 {
        true => (0, count),
        false => (centre.saturating_sub(CONTEXT), if centre + CONTEXT < count { centre + CONTEXT + 1 } else { count }),
    };

    let (mut shown, mut width) = ([Row::Slot(0); 2 * CONTEXT + 4], "(size)".len());
    let (mut rows, mut row) = (Rows { pairing, slot: 0, member: 0 }, 0);
    while let (true, Some(next)) = (row < end, rows.advance()) {
        if row >= start {
            shown[row - start] = next;
            let bytes = &mut [0; 256];
            let name = &mut Text::new(bytes);
            write_name(pairing, next, name);
            let name_width = text::width_of(name.since(0).as_bytes());
            width = if name_width > width { name_width } else { width };
        }
        row += 1;
    }

    let columns = Columns { name: width + 7 };
    say!(out, "\n");
    columns.write_words("field", "Rust", "WGSL", out);
    if start > 0 {
        say!(out, "\n    ... ", start, " more");
    }
    row = start;
    while row < end {
        let this = shown[row - start];
        let line = Columns::start(matches!(marked, Some(marked) if marked == row), out);
        write_name(pairing, this, out);
        out.pad(line, columns.name);
        write_rust(pairing, this, out);
        out.pad(line, columns.name + EXTENT_WIDTH);
        write_wgsl(pairing, this, out);
        row += 1;
    }
    if end < count {
        say!(out, "\n    ... ", count - end, " more");
    }
    let line = Columns::start(is_total, out);
    say!(out, "(size)");
    out.pad(line, columns.name);
    say!(out, pairing.subject.layout.size);
    out.pad(line, columns.name + EXTENT_WIDTH);
    say!(out, agreement::expected_size(pairing));
}

struct Columns {
    name: usize,
}

impl Columns {
    /// Starts a row, and returns the position of its line.
    const fn start(marked: bool, out: &mut Text) -> usize {
        say!(out, "\n");
        let line = out.position();
        say!(out, if marked { "  > " } else { "    " });
        line
    }

    const fn write_words(&self, name: &str, rust: &str, wgsl: &str, out: &mut Text) {
        let line = Self::start(false, out);
        say!(out, name);
        out.pad(line, self.name);
        say!(out, rust);
        out.pad(line, self.name + EXTENT_WIDTH);
        say!(out, wgsl);
    }
}

const fn write_name(pairing: &Pairing, row: Row, out: &mut Text) {
    match row {
        Row::Member(member) => say!(out, pairing.members.name(member)),
        Row::Slot(_) if pairing.whole => say!(out, pairing.members.name(0)),
        Row::Slot(slot) => say!(out, &pairing.slots[slot]),
    }
}

const fn write_rust(pairing: &Pairing, row: Row, out: &mut Text) {
    match row {
        Row::Member(_) => say!(out, "-"),
        Row::Slot(slot) if pairing.slots[slot].is_slice() => say!(out, pairing.slots[slot].field.offset, ".."),
        Row::Slot(slot) => say!(out, pairing.slots[slot].extent()),
    }
}

const fn write_wgsl(pairing: &Pairing, row: Row, out: &mut Text) {
    let Cover { first, last } = match row {
        Row::Member(member) => Cover { first: member, last: member },
        Row::Slot(slot) => match pairing.slots[slot].covers {
            Some(covers) => covers,
            None => return say!(out, if pairing.is_stray(slot) { "-" } else { "(padding)" }),
        },
    };
    let (offset, last) = (pairing.members.offset(first), pairing.members.get(last));
    match last.ty.runtime_sized() {
        Some(_) => say!(out, offset, ".."),
        None => say!(out, Extent { offset, size: last.extent().end() - offset }),
    }
}
