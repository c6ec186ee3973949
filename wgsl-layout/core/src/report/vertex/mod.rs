//! The words for a fault in a vertex buffer: its `cause`, a `map` of the inputs, and what to write.

mod cause;
mod listing;
mod map;
mod offers;
mod several;

use super::{Summary, misuse};
use crate::slot::Slot;
use crate::table::{Member, Place};
use crate::text::{Part, Text};
use crate::vertex::Buffer;
use crate::vertex::fault::{Cause, Fault};

pub(crate) use several::{write_lacking_format, write_union, write_unserved};

struct Report<'b, 'r, 'a> {
    buffer: &'b Buffer<'r, 'a>,
    fault: Fault<'a>,
}

/// The field at fault, or the type.
impl Part<&Report<'_, '_, '_>> {
    const fn write(self, out: &mut Text) {
        out.push(b"`");
        self.0.write_path(out);
        out.push(b"`");
    }
}

pub(crate) const fn write<'a>(buffer: &Buffer<'_, 'a>, fault: Fault<'a>, out: &mut Text) -> Summary {
    if out.is_muted() {
        return Summary::NONE;
    }
    let report = Report { buffer, fault };
    report.write_path(out);
    let message_at = out.position();
    match fault.cause {
        Cause::Misuse(misuse) => misuse::explain(&misuse, buffer.layout, out),
        Cause::Unreadable => report.unreadable(out),
        Cause::Unnumbered => several::write_unnumbered(buffer.table, out),
        Cause::Opaque(layout) => report.opaque(layout, out),
        Cause::Pairing(pairing) => report.pairing(pairing, out),
        Cause::Content(content) => report.content(content, out),
        Cause::Entry(entry, misplaced) => report.entry(entry, misplaced, out),
        Cause::Rule(rule) => report.rule(rule, out),
    }
    if report.is_about_bytes() {
        report.note_stride(out);
        map::write(buffer, fault.input, out);
        offers::write(buffer, &fault, out);
    }
    let rust = if let Some(slot) = report.slot() { Some(slot.extent()) } else { None };
    Summary { message_at, rust, wgsl: None }
}

impl<'a> Report<'_, '_, 'a> {
    const fn is_about_bytes(&self) -> bool {
        !matches!(self.fault.cause, Cause::Misuse(_) | Cause::Unreadable | Cause::Unnumbered)
    }

    const fn write_path(&self, out: &mut Text) {
        say!(out, self.buffer.layout);
        if let Some(slot) = self.slot() {
            say!(out, "::", slot);
        }
    }

    const fn slot(&self) -> Option<&Slot<'a>> {
        if let Some(slot) = self.fault.slot { Some(&self.buffer.slots[slot]) } else { None }
    }

    const fn input_index(&self) -> usize {
        self.fault.input.expect("this cause lies at an input")
    }

    const fn input(&self) -> Member<'a> {
        self.buffer.inputs.member(self.input_index())
    }

    /// The input's place, or else the entry point's.
    const fn place(&self) -> Place<'a> {
        if self.fault.input.is_none() { self.buffer.table.root().place() } else { self.input().place() }
    }
}
