//! The byte map of both sides around a fault.

use crate::buffer::pairing::Pairing;
use crate::buffer::{Cause, Fault, agreement};
use crate::slot::NONE;
use crate::text::{self, Extent, Text};

/// Rows shown on each side of the fault.
const CONTEXT: usize = 4;
const EXTENT_WIDTH: usize = 12;

/// The slots in their order, with each member that has no field where it belongs among them.
struct Rows<'p, 'r, 'a> {
    pairing: &'p Pairing<'r, 'a>,
    slot: usize,
    member: usize,
}

impl Rows<'_, '_, '_> {
    /// The next slot and member; one of them may be [`NONE`].
    const fn advance(&mut self) -> Option<(usize, usize)> {
        let pairing = self.pairing;
        while self.member < pairing.members.len && pairing.is_paired(self.member) {
            self.member += 1;
        }
        let slots_remain = self.slot < pairing.slots.len();
        if self.member < pairing.members.len {
            let goes_first = !slots_remain
                || match pairing.slots[self.slot].first {
                    NONE => pairing.offset_or_end(self.member) < pairing.slots[self.slot].field.offset,
                    paired => self.member < paired,
                };
            if goes_first {
                self.member += 1;
                return Some((NONE, self.member - 1));
            }
        }
        self.slot += 1;
        if slots_remain { Some((self.slot - 1, pairing.slots[self.slot - 1].first)) } else { None }
    }
}

pub(super) const fn write(pairing: &Pairing, fault: &Fault, out: &mut Text) {
    let is_total = matches!(fault.cause, Cause::Total { .. });
    let (mut rows, mut count, mut marked) = (Rows { pairing, slot: 0, member: 0 }, 0, NONE);
    while let Some((slot, member)) = rows.advance() {
        let at_fault = if fault.slot == NONE { member == fault.member && !is_total } else { slot == fault.slot };
        if at_fault {
            marked = count;
        }
        count += 1;
    }
    let centre = if marked == NONE { count } else { marked };
    let (start, end) = match count <= 2 * CONTEXT + 4 {
        true => (0, count),
        false => (centre.saturating_sub(CONTEXT), if centre + CONTEXT < count { centre + CONTEXT + 1 } else { count }),
    };

    let (mut shown, mut width) = ([(NONE, NONE); 2 * CONTEXT + 4], "(size)".len());
    let (mut rows, mut row) = (Rows { pairing, slot: 0, member: 0 }, 0);
    while let (true, Some((slot, member))) = (row < end, rows.advance()) {
        if row >= start {
            shown[row - start] = (slot, member);
            let bytes = &mut [0; 256];
            let name = &mut Text::new(bytes);
            write_name(pairing, slot, member, name);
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
        let (slot, member) = shown[row - start];
        let line = Columns::start(row == marked, out);
        write_name(pairing, slot, member, out);
        out.pad(line, columns.name);
        write_rust(pairing, slot, out);
        out.pad(line, columns.name + EXTENT_WIDTH);
        write_wgsl(pairing, slot, member, out);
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

const fn write_name(pairing: &Pairing, slot: usize, member: usize, out: &mut Text) {
    if slot == NONE || pairing.whole {
        say!(out, pairing.members.name(member));
    } else {
        say!(out, &pairing.slots[slot]);
    }
}

const fn write_rust(pairing: &Pairing, slot: usize, out: &mut Text) {
    match slot {
        NONE => say!(out, "-"),
        _ if pairing.slots[slot].is_slice() => say!(out, pairing.slots[slot].field.offset, ".."),
        _ => say!(out, pairing.slots[slot].extent()),
    }
}

const fn write_wgsl(pairing: &Pairing, slot: usize, first: usize, out: &mut Text) {
    if first == NONE {
        return say!(out, if pairing.is_stray(slot) { "-" } else { "(padding)" });
    }
    let last = if slot == NONE { first } else { pairing.slots[slot].last };
    let (offset, last) = (pairing.members.get(first).offset(), pairing.members.get(last));
    match last.ty.runtime_sized() {
        Some(_) => say!(out, offset, ".."),
        None => say!(out, Extent { offset, size: last.extent().end() - offset }),
    }
}
