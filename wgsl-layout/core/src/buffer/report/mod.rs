//! The message for a fault: its cause in one line, the rule behind it, a byte map and a fix.

mod map;
mod naming;
mod placement;
mod spelling;
mod suggestion;

use super::pairing::Pairing;
use super::{Cause, Fault, Queue};
use crate::layout::Layout;
use crate::opaque;
use crate::slot::{self, NONE, Slot};
use crate::table::{Member, MemberRecord};
use crate::text::{Extent, Part, Text};
use crate::verdict::Difference;

pub(crate) use spelling::{write_field_name, write_type};

pub(super) struct Report<'p, 'r, 'a> {
    pub pairing: &'p Pairing<'r, 'a>,
    pub queue: &'p Queue<'r, 'a>,
    /// The subject's position in the queue.
    pub index: usize,
    pub fault: Fault<'a>,
}

/// The way from the checked type to a field, such as `Scene::lights[].position`.
#[derive(Clone, Copy)]
struct Path<'p, 'r, 'a> {
    report: &'p Report<'p, 'r, 'a>,
    slot: usize,
}

impl Part<Path<'_, '_, '_>> {
    const fn write(self, out: &mut Text) {
        let Path { report, slot } = self.0;
        out.push(b"`");
        report.write_path(slot, out);
        out.push(b"`");
    }
}

impl<'r, 'a> Report<'_, 'r, 'a> {
    pub const fn write(&self, difference: &mut Difference, out: &mut Text) {
        let (pairing, Fault { cause, slot, member }) = (self.pairing, self.fault);
        self.write_path(slot, out);
        difference.message_at = out.position();
        if slot != NONE {
            difference.rust = Some(self.rust_extent());
        }
        if member != NONE {
            difference.wgsl = Some(pairing.members.get(member).extent());
        }

        match cause {
            Cause::Misuse(misuse) => return misuse.explain(pairing.subject.layout, out),
            Cause::UnknownName(name) | Cause::UnknownIgnore(name) => {
                self.unknown_name(name, out);
                return self.list_other_unknown(name, out);
            }
            Cause::NotConsecutive => return self.not_consecutive(out),
            Cause::ClaimedTwice => return self.claimed_twice(out),
            Cause::Opaque(layout) => return self.opaque(layout, out),
            Cause::TooIntricate => return self.too_intricate(out),
            Cause::NoRuntimeArray => return self.no_runtime_array(out),
            Cause::Unpaired => self.unpaired(out),
            Cause::Offset => self.offset(out),
            Cause::Size { wgsl } => self.size(wgsl, out),
            Cause::Overlap(next) => self.overlap(next, out),
            Cause::Stride { rust, wgsl } => self.stride(rust, wgsl, out),
            Cause::Scalar { rust, wgsl } => self.scalar(rust, wgsl, out),
            Cause::Total { wgsl } => {
                difference.rust = Some(Extent { offset: 0, size: pairing.subject.layout.size });
                difference.wgsl = Some(Extent { offset: 0, size: wgsl });
                self.total(wgsl, out);
            }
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
                if slot != NONE && pairing.subject.layout.is_generic() =>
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

    const fn write_path(&self, slot: usize, out: &mut Text) {
        let mut fields = self.write_way_to(self.index, out);
        if slot != NONE && !self.pairing.whole {
            separate(&mut fields, out);
            say!(out, &self.pairing.slots[slot]);
        } else if slot == NONE && self.fault.member != NONE && !matches!(self.fault.cause, Cause::Unpaired) {
            separate(&mut fields, out);
            say!(out, self.member().name);
        }
    }

    /// Returns how many fields it named.
    const fn write_way_to(&self, index: usize, out: &mut Text) -> usize {
        let subject = self.queue.get(index);
        let Some(via) = subject.via else {
            say!(out, subject.layout);
            return 0;
        };
        let mut fields = self.write_way_to(via.parent, out);
        if !via.field.is_empty() {
            separate(&mut fields, out);
            say!(out, via.field);
        }
        let mut arrays = 0;
        while arrays < via.arrays {
            say!(out, "[]");
            (arrays, fields) = (arrays + 1, fields + 1);
        }
        fields
    }

    const fn path(&self) -> Path<'_, 'r, 'a> {
        Path { report: self, slot: self.fault.slot }
    }

    const fn slot(&self) -> &Slot<'a> {
        &self.pairing.slots[self.fault.slot]
    }

    const fn member(&self) -> Member<'a> {
        self.pairing.members.get(self.fault.member)
    }

    const fn rust_extent(&self) -> Extent {
        let (pairing, slot) = (self.pairing, self.fault.slot);
        match self.slot().first {
            NONE => self.slot().extent(),
            _ => slot::extent_of(slot::range(pairing.slots, slot, pairing.group_end(slot))),
        }
    }

    const fn opaque(&self, layout: &Layout, out: &mut Text) {
        let member = self.member();
        let field = if self.fault.slot == NONE || self.pairing.whole { None } else { Some(&self.slot().field) };
        let written = match (field, self.pairing.rules.tail) {
            (Some(field), _) => field.type_name,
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

const fn separate(fields: &mut usize, out: &mut Text) {
    say!(out, if *fields == 0 { "::" } else { "." });
    *fields += 1;
}
