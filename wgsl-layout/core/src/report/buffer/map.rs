//! The byte map of both sides around a fault.

use super::rows::{Judge, Row, Rows};
use crate::buffer::agreement;
use crate::buffer::fault::{Cause, Fault};
use crate::buffer::pairing::Pairing;
use crate::extent::Extent;
use crate::slot::Cover;
use crate::text::{self, Text};

/// Rows shown on each side of the fault.
const CONTEXT: usize = 4;
/// A struct with no more rows than this is shown whole.
const SHORT: usize = 2 * CONTEXT + 4;
/// The most faulty rows that are shown apart from those.
const MAX_FAULTY: usize = 32;
const EXTENT_WIDTH: usize = 12;

#[derive(Clone, Copy)]
struct Shown {
    row: Row,
    position: usize,
    is_marked: bool,
}

pub(super) const fn write(pairing: &Pairing, fault: &Fault, out: &mut Text) {
    let (mut rows, mut count, mut reported) = (Rows::of(pairing), 0, None);
    while let Some(row) = rows.advance() {
        let at_fault = match (row, fault.slot, fault.member) {
            (Row::Slot(row), Some(at), _) | (Row::Member(row), None, Some(at)) => row == at,
            (Row::Slot(row), None, Some(at)) => matches!(pairing.owner(at), Some(owner) if owner == row),
            _ => false,
        };
        if at_fault {
            reported = Some(count);
        }
        count += 1;
    }
    let centre = if let Some(reported) = reported { reported } else { count };

    let (mut shown, mut len, mut far) = ([None; SHORT + MAX_FAULTY], 0, 0);
    let (mut rows, mut judge, mut position, mut width) = (Rows::of(pairing), Judge::START, 0, "(size)".len());
    while let Some(row) = rows.advance() {
        let is_near = count <= SHORT || usize::abs_diff(position, centre) <= CONTEXT;
        let is_faulty = (is_near || far < MAX_FAULTY) && judge.is_faulty(pairing, row);
        // Among fields that make one member, the fault has already picked one.
        let is_told =
            matches!((row, fault.slot), (Row::Slot(row), Some(at)) if row < at && at < pairing.group_end(row));
        let is_marked = (is_faulty && !is_told) || position == centre;
        if is_near || is_marked {
            (shown[len], len, far) = (Some(Shown { row, position, is_marked }), len + 1, far + !is_near as usize);
            let start = out.position();
            write_name(pairing, row, out);
            let name_width = text::width_of(out.since(start).as_bytes());
            out.truncate(start);
            width = if name_width > width { name_width } else { width };
        }
        position += 1;
    }

    let columns = Columns { name: width + 7 };
    say!(out, "\n");
    columns.write_words("field", "Rust", "WGSL", out);
    let (mut rest, mut next): (&[_], _) = (&shown, 0);
    while let [Some(Shown { row, position, is_marked }), later @ ..] = rest {
        write_gap(*position - next, out);
        let line = Columns::start(*is_marked, out);
        write_name(pairing, *row, out);
        out.pad(line, columns.name);
        write_rust(pairing, *row, out);
        out.pad(line, columns.name + EXTENT_WIDTH);
        write_wgsl(pairing, *row, out);
        (rest, next) = (later, *position + 1);
    }
    write_gap(count - next, out);
    let (rust, wgsl) = (pairing.subject.layout.size, agreement::expected_size(pairing));
    let line = Columns::start(matches!(fault.cause, Cause::Total { .. }) || (rust != wgsl && judge.is_in_step()), out);
    say!(out, "(size)");
    out.pad(line, columns.name);
    say!(out, rust);
    out.pad(line, columns.name + EXTENT_WIDTH);
    say!(out, wgsl);
}

const fn write_gap(rows: usize, out: &mut Text) {
    if rows > 0 {
        say!(out, "\n    ... ", rows, " more");
    }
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
