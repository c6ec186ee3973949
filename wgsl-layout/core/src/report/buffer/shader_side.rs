//! The WGSL struct with the members that only Rust has, since the shader may be the stale side.

use super::rows::{Row, Rows};
use crate::buffer::pairing::Pairing;
use crate::layout::Layout;
use crate::report::spelling::{MAX_SHOWN, NEW_LINE};
use crate::scalar::Scalar;
use crate::table::MemberRecord;
use crate::text::Text;

/// Writes nothing unless there are such fields, and WGSL has a type for each.
pub(super) const fn write(pairing: &Pairing, out: &mut Text) {
    let (start, is_long) = (out.position(), pairing.members.len > MAX_SHOWN);
    say!(out, "\n\nor, if the shader is the one to change:\n    struct ", pairing.subject.ty, " {");
    let (mut rows, mut added, mut is_elided) = (Rows::of(pairing), 0, false);
    while let Some(row) = rows.advance() {
        let (first, last) = match row {
            Row::Slot(slot) if pairing.is_stray(slot) => {
                let slot = &pairing.slots[slot];
                say!(out, NEW_LINE, slot.name(), ": ");
                if slot.field.is_positional()
                    || slot.is_flattened()
                    || !write_type(slot.field.layout(), out)
                    || added == MAX_SHOWN
                {
                    return out.truncate(start);
                }
                say!(out, ",");
                (added, is_elided) = (added + 1, false);
                continue;
            }
            Row::Slot(slot) => match pairing.slots[slot].covers {
                Some(covers) if matches!(pairing.owner(covers.first), Some(owner) if owner == slot) => {
                    (covers.first, covers.last)
                }
                _ => continue,
            },
            Row::Member(member) if is_replaced(pairing, member) => continue,
            Row::Member(member) => (member, member),
        };
        let mut member = first;
        while member <= last && !is_long {
            if pairing.members.get(member).has(MemberRecord::HAS_LOCATION) {
                return out.truncate(start);
            } else if first == last || pairing.is_paired(member) {
                write_member(pairing, member, out);
            }
            member += 1;
        }
        if is_long && !is_elided {
            say!(out, NEW_LINE, "// ... unchanged ...");
            is_elided = true;
        }
    }
    if added == 0 { out.truncate(start) } else { say!(out, "\n    }") }
}

/// Whether a new member takes the place of this padding.
const fn is_replaced(pairing: &Pairing, member: usize) -> bool {
    pairing.members.get(member).may_be_left_over()
        && matches!(pairing.padding_over(member), Some(slot) if pairing.is_stray(slot))
}

const fn write_member(pairing: &Pairing, index: usize, out: &mut Text) {
    let member = pairing.members.get(index);
    say!(out, NEW_LINE);
    if member.has(MemberRecord::HAS_ALIGN) {
        say!(out, "@align(", member.record.align, ") ");
    }
    if member.has(MemberRecord::HAS_SIZE) {
        say!(out, "@size(", pairing.offset_or_end(index + 1) - member.offset(), ") ");
    }
    say!(out, member.name, ": ", member.type_text(), ",");
}

/// Returns whether WGSL has a type with these scalars.
const fn write_type(layout: &Layout, out: &mut Text) -> bool {
    const MAT4: usize = 16;
    let Some((element, len)) = layout.elements() else {
        match layout.scalar() {
            Some(scalar) if is_in_wgsl(scalar) => say!(out, scalar),
            _ => return false,
        }
        return true;
    };
    match (element.scalar(), element.elements(), len) {
        (Some(Scalar::U8), _, 4) | (Some(Scalar::U16), _, 2) => say!(out, "u32"),
        (Some(scalar), _, 2..=4) if is_in_wgsl(scalar) => say!(out, "vec", len, "<", scalar, ">"),
        (Some(Scalar::F32), _, MAT4) => say!(out, "mat4x4<f32>"),
        (_, Some((lane, rows @ (2 | 4))), 2..=4) if matches!(lane.scalar(), Some(Scalar::F32)) => {
            say!(out, "mat", len, "x", rows, "<f32>");
        }
        _ => {
            say!(out, "array<");
            if !write_type(element, out) {
                return false;
            }
            if len == 0 { say!(out, ">") } else { say!(out, ", ", len, ">") }
        }
    }
    true
}

const fn is_in_wgsl(scalar: Scalar) -> bool {
    use Scalar::*;
    matches!(scalar, F16 | F32 | F64 | U32 | I32 | U64 | I64)
}
