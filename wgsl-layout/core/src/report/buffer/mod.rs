//! The message for a fault: its cause in one line, the rule behind it, a byte map and a fix.

mod attributes;
mod context;
mod encased;
mod map;
mod mends;
mod naming;
mod placement;
mod rows;
mod shader_side;
mod suggestion;

use super::spelling::write_type;
use super::{Summary, misuse, opaque};
use crate::buffer::amend::Trust;
use crate::buffer::fault::{Cause, Fault};
use crate::buffer::queue::{Queue, Subject};
use crate::buffer::shapes::pair_by_name;
use crate::buffer::{Bench, Mismatch};
use crate::extent::Extent;
use crate::layout::Layout;
use crate::table::{MemberRecord, TypeRecord};
use crate::text::Text;
use context::Report;

pub(crate) const fn write(mismatch: Mismatch, out: &mut Text) -> Summary {
    if out.is_muted() {
        return Summary::NONE;
    }
    let Mismatch { fault, mut bench, mut queue, index, .. } = mismatch;
    let pairing = &bench.paired(queue.get(index));
    let report = Report { pairing, queue: &queue, index, fault };
    report.write_path(out);
    let message_at = out.position();
    let fix = match pairing.subject.layout.is_encased() && report.write_encased(out) {
        true => Fix::Encased,
        false => report.write(out),
    };

    let (rust, wgsl) = match fault {
        Fault { cause: Cause::Total { wgsl }, .. } => {
            (Some(Extent { offset: 0, size: pairing.subject.layout.size }), Some(Extent { offset: 0, size: wgsl }))
        }
        Fault { slot, member, .. } => (
            if slot.is_some() { Some(report.rust_extent()) } else { None },
            if member.is_some() { Some(report.member().extent()) } else { None },
        ),
    };
    offer(fix, &mut bench, &mut queue, index, out);
    Summary { message_at, rust, wgsl }
}

/// What is left to offer after the words for a fault.
#[derive(Clone, Copy)]
enum Fix {
    /// Those words hold the fix.
    Given,
    /// They name an attribute, but the struct may need more.
    MoreAttributes,
    Struct,
    /// A struct for encase to write.
    Encased,
}

/// The safest fix comes first. `index` is the position of the struct with the fault.
const fn offer<'a>(fix: Fix, bench: &mut Bench<'_, 'a>, queue: &mut Queue<'_, 'a>, index: usize, out: &mut Text) {
    let (root, faulty, start) = (queue.get(0), queue.get(index), out.position());
    match fix {
        Fix::Given => {}
        Fix::MoreAttributes => {
            if matches!(attributes::write(bench, queue, Trust::User, out), Some(added) if added.count == 1) {
                out.truncate(start);
            }
        }
        Fix::Struct | Fix::Encased if attributes::write(bench, queue, Trust::Nothing, out).is_some() => {}
        Fix::Encased => encased::offer(&bench.paired(faulty), out),
        Fix::Struct => {
            if suggestion::write(bench, root, faulty, out) {
                shader_side::write(&bench.amended(faulty, Trust::Nothing), out);
            }
            attributes::write(bench, queue, Trust::User, out);
        }
    }
}

impl Report<'_, '_, '_> {
    const fn write(&self, out: &mut Text) -> Fix {
        let (pairing, Fault { cause, slot, .. }) = (self.pairing, self.fault);
        if !self.write_cause(out) {
            return if let Cause::Opaque(_) = cause { Fix::MoreAttributes } else { Fix::Given };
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
        let is_of_an_argument = (cause.is_of_a_type() || matches!(cause, Cause::Size { .. }))
            && slot.is_some()
            && pairing.subject.layout.is_generic();
        if is_of_an_argument {
            self.offer_argument(out);
        } else if self.is_one_element() {
            self.offer_element(out);
        } else {
            return Fix::Struct;
        }
        Fix::Given
    }

    /// Returns whether the fault is one of bytes, which a map can show.
    const fn write_cause(&self, out: &mut Text) -> bool {
        match self.fault.cause {
            Cause::Misuse(misuse) => misuse::explain(&misuse, self.pairing.subject.layout, out),
            Cause::UnknownName(name) | Cause::UnknownIgnore(name) => {
                self.unknown_name(name, out);
                self.list_other_unknown(name, out);
            }
            Cause::NotConsecutive => self.not_consecutive(out),
            Cause::ClaimedTwice(other) => self.claimed_twice(other, out),
            Cause::Oversize(size, why) => self.oversize(size, why, out),
            Cause::Opaque(layout) => self.opaque(layout, out),
            Cause::TooIntricate => self.too_intricate(out),
            Cause::NoRuntimeArray => self.no_runtime_array(out),
            Cause::Unpaired => self.unpaired(out),
            Cause::IgnoredButRead(_) => self.ignored_but_read(out),
            Cause::Straddles(ty) => self.straddles(ty, out),
            Cause::Crossed { field, member } => self.crossed(field, member, out),
            Cause::Offset => self.offset(out),
            Cause::Size { wgsl } => self.size(wgsl, out),
            Cause::Overlap(next) => self.overlap(next, out),
            Cause::Stride { rust, wgsl } => self.stride(rust, wgsl, out),
            Cause::Scalar { rust, wgsl } => self.scalar(rust, wgsl, out),
            Cause::Total { wgsl } => self.total(wgsl, out),
        }
        self.fault.cause.is_of_bytes()
    }

    /// Whether the checked struct is the twin of the elements of the variable that it stands against.
    const fn is_one_element(&self) -> bool {
        let Subject { layout, ty, .. } = self.pairing.subject;
        let (element, arrays) = ty.innermost();
        self.pairing.whole
            && arrays > 0
            && pair_by_name(layout, element)
            && mends::mirrors(self.pairing, layout, element)
    }

    const fn offer_element(&self, out: &mut Text) {
        let Subject { layout, ty, .. } = self.pairing.subject;
        say!(out, "\n");
        note!(
            out,
            "`",
            self.member().name,
            "` is a whole array. If `",
            layout,
            "` is one element of it, check that against the struct: write `struct = \"",
            ty.innermost().0,
            "\"` in place of `var`."
        );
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
            "` has the bytes of ",
            self.member(),
            "."
        );
        if !self.member().ty.innermost().0.is(TypeRecord::STRUCT) {
            say!(out, "\nThis type has them:\n    ");
            write_type(self.member().ty, false, out);
        }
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
            "One side is a deep tree of structs, and the other is flat. Give both the same structs, or write `#[wgsl(bitcast)]` on the field, which leaves all but its offset and size unchecked."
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
