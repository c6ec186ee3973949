//! The message for a fault: its cause in one line, the rule behind it, a byte map and a fix.

mod context;
mod map;
mod naming;
mod placement;
mod suggestion;

use super::spelling::write_type;
use super::{Summary, misuse, opaque};
use crate::buffer::Mismatch;
use crate::buffer::fault::{Cause, Fault};
use crate::extent::Extent;
use crate::layout::Layout;
use crate::table::MemberRecord;
use crate::text::Text;
use context::Report;

pub(crate) const fn write(mismatch: &Mismatch, out: &mut Text) -> Summary {
    if out.is_muted() {
        return Summary::NONE;
    }
    let Mismatch { fault, ref pairing, ref queue, index, .. } = *mismatch;
    let report = Report { pairing, queue, index, fault };
    report.write_path(out);
    let message_at = out.position();
    report.write(out);

    let (rust, wgsl) = match fault {
        Fault { cause: Cause::Total { wgsl }, .. } => {
            (Some(Extent { offset: 0, size: pairing.subject.layout.size }), Some(Extent { offset: 0, size: wgsl }))
        }
        Fault { slot, member, .. } => (
            if slot.is_some() { Some(report.rust_extent()) } else { None },
            if member.is_some() { Some(report.member().extent()) } else { None },
        ),
    };
    Summary { message_at, rust, wgsl }
}

impl Report<'_, '_, '_> {
    const fn write(&self, out: &mut Text) {
        let (pairing, Fault { cause, slot, .. }) = (self.pairing, self.fault);
        match cause {
            Cause::Misuse(misuse) => return misuse::explain(&misuse, pairing.subject.layout, out),
            Cause::UnknownName(name) | Cause::UnknownIgnore(name) => {
                self.unknown_name(name, out);
                return self.list_other_unknown(name, out);
            }
            Cause::NotConsecutive => return self.not_consecutive(out),
            Cause::ClaimedTwice(other) => return self.claimed_twice(other, out),
            Cause::Oversize(size, why) => return self.oversize(size, why, out),
            Cause::Opaque(layout) => return self.opaque(layout, out),
            Cause::TooIntricate => return self.too_intricate(out),
            Cause::NoRuntimeArray => return self.no_runtime_array(out),
            Cause::Unpaired => self.unpaired(out),
            Cause::Offset => self.offset(out),
            Cause::Size { wgsl } => self.size(wgsl, out),
            Cause::Overlap(next) => self.overlap(next, out),
            Cause::Stride { rust, wgsl } => self.stride(rust, wgsl, out),
            Cause::Scalar { rust, wgsl } => self.scalar(rust, wgsl, out),
            Cause::Total { wgsl } => self.total(wgsl, out),
        }
        if pairing.subject.via.is_none() && self.has_locations() {
            let name = pairing.subject.ty.name();
            note!(
                out,
                "`",
                name,
                "` has `@location` members. If this is a vertex buffer, these rules do not apply: write `vertex = \"",
                name,
                "\"` in `#[wgsl(..)]`."
            );
        }
        map::write(pairing, &self.fault, out);
        match cause {
            Cause::Size { .. } | Cause::Stride { .. } | Cause::Scalar { .. }
                if slot.is_some() && pairing.subject.layout.is_generic() =>
            {
                self.offer_argument(out)
            }
            _ => suggestion::write(pairing, out),
        }
    }

    /// Other instances of a generic struct may be right, so it is not rewritten.
    const fn offer_argument(&self, out: &mut Text) {
        say!(out, "\n");
        note!(
            out,
            "`",
            self.pairing.subject.layout,
            "` is generic. Change its arguments, or its field, so that `",
            self.slot(),
            "` has a type like:"
        );
        say!(out, "\n    ");
        write_type(self.member().ty, false, out);
    }

    const fn has_locations(&self) -> bool {
        let (members, mut index) = (self.pairing.members, 0);
        while index < members.len && !members.get(index).has(MemberRecord::HAS_LOCATION) {
            index += 1;
        }
        index < members.len
    }

    const fn opaque(&self, layout: &Layout, out: &mut Text) {
        let member = self.member();
        let field = if self.fault.slot.is_none() || self.pairing.whole { None } else { Some(&self.slot().field) };
        let written = match (field, self.pairing.rules.tail) {
            (Some(field), _) => field.type_name(),
            (None, Some(tail)) => tail.text,
            (None, None) => self.pairing.subject.layout.name_or("_"),
        };
        say!(out, self.path(), " cannot be compared with ", member, member.place());
        opaque::explain(layout, written, field, member.ty, out);
    }

    const fn too_intricate(&self, out: &mut Text) {
        say!(out, self.path(), " is too unlike ", self.member(), self.member().place(), " to be compared");
        note!(
            out,
            "One side is a deep tree of structs, and the other is flat. Give both the same structs, or write `#[wgsl(bitcast)]` on the field to compare only its offset and size."
        );
    }

    const fn no_runtime_array(&self, out: &mut Text) {
        let last = self.pairing.members.get(self.pairing.members.len - 1);
        say!(out, self.path(), " has a tail, but the shader's struct ends in ", last, last.place());
        note!(
            out,
            "`tail = T` and a last field `[T]` stand for a runtime-sized `array<T>`. Remove the tail, or leave the length out in the shader."
        );
    }
}
