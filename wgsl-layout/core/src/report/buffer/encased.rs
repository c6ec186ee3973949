//! The message for a struct that encase writes otherwise than the shader reads it.
//!
//! encase places fields by WGSL's rules, so the fix is never padding: it is the type that encase lays
//! out as the member, and `#[shader(..)]` where the shader leaves a gap.

use super::attributes::Additions;
use super::context::Report;
use super::map;
use crate::buffer::fault::Cause;
use crate::buffer::pairing::Pairing;
use crate::layout::{Field, Kind, Layout};
use crate::report::encase::{is_writable, write_shader_type};
use crate::report::spelling::write_field_name;
use crate::slot::Slot;
use crate::table::{Member, MemberRecord, Shape, Type};
use crate::text::{Bytes, Text};

const NEW_LINE: &str = "\n        ";

impl Report<'_, '_, '_> {
    /// Returns whether the fault is one of those that have words of their own for encase.
    pub(super) const fn write_encased(&self, out: &mut Text) -> bool {
        match self.fault.cause {
            Cause::Unpaired => self.unpaired(out),
            Cause::Offset => self.encased_offset(out),
            Cause::Size { wgsl } => {
                say!(out, "encase writes ", Bytes(self.rust_extent().size), " for ", self.path());
                say!(out, ", but ", self.member(), " is ", wgsl, self.member().place());
            }
            Cause::Stride { rust, wgsl } => {
                say!(out, "encase writes ", self.path(), " with a stride of ", Bytes(rust));
                say!(out, ", but ", self.member(), " has one of ", wgsl.stride, self.member().place());
            }
            Cause::Scalar { rust, wgsl } => {
                match rust {
                    Some(rust) => say!(out, "encase writes `", rust, "` for ", self.path()),
                    None => say!(out, "encase leaves a gap in ", self.path()),
                }
                say!(out, " where ", self.member(), " reads `", wgsl, "`", self.member().place());
            }
            Cause::NoRuntimeArray if self.fault.slot.is_none() => return false,
            Cause::NoRuntimeArray => {
                say!(out, "encase writes any number of elements for ", self.path());
                say!(out, ", but ", self.member(), " has a fixed size", self.member().place());
            }
            Cause::Crossed { field, member } => self.crossed(field, member, out),
            Cause::Total { wgsl } => self.encased_total(wgsl, out),
            Cause::Oversize(..) | Cause::Opaque(_) | Cause::Misuse(_) | Cause::TooIntricate => return false,
            Cause::IgnoredButRead(_) => return false,
            Cause::UnknownName(_) | Cause::UnknownIgnore(_) | Cause::NotConsecutive | Cause::ClaimedTwice(_) => {
                return false;
            }
            Cause::Overlap(_) | Cause::Straddles(_) => say!(
                out,
                "encase writes ",
                self.path(),
                " otherwise than ",
                self.member(),
                " lies",
                self.member().place()
            ),
        }
        map::write(self.pairing, &self.fault, out);
        true
    }

    const fn encased_offset(&self, out: &mut Text) {
        let (member, field) = (self.member(), &self.slot().field);
        say!(out, "encase writes ", self.path(), " at offset ", field.offset);
        say!(out, ", but ", member, " is at ", member.offset(), member.place());
        let before = if self.slot_index() > 0 { Some(&self.pairing.slots[self.slot_index() - 1]) } else { None };
        match (before, member.ty.shape()) {
            (_, Shape::Vector(..)) if field.own.align < member.ty.record.align => note!(
                out,
                "To encase, `",
                field.type_name(),
                "` is no vector. It aligns it to ",
                Bytes(field.own.align),
                ", and WGSL aligns `",
                member.ty,
                "` to ",
                member.ty.record.align,
                "."
            ),
            (Some(before @ Slot { covers: None, .. }), _) if field.offset > member.offset() => {
                note!(out, "encase aligns each field by itself, and writes `", before, "` like any other.");
            }
            _ => {}
        }
    }

    const fn encased_total(&self, wgsl: usize, out: &mut Text) {
        let (subject, members) = (self.pairing.subject, self.pairing.members);
        say!(out, "encase writes ", Bytes(subject.layout.size), " for ", self.path());
        if self.pairing.rules.size.is_some() {
            say!(out, ", but its `size` option says ", wgsl, members.get(members.len - 1).place());
            note!(out, "encase's dynamic buffers space their values themselves, and need no `size`.");
        } else {
            say!(out, ", but WGSL's `", subject.ty, "` is ", wgsl, members.get(members.len - 1).place());
        }
    }
}

/// The struct with a field for each member that holds data.
pub(super) const fn offer(pairing: &Pairing, out: &mut Text) {
    let (Kind::Struct(structure), false) = (&pairing.subject.layout.kind, pairing.whole) else {
        say!(out, "\n\nencase writes this type alike:\n    ");
        return write_shader_type(pairing.subject.ty, "", pairing.subject.ty.innermost().0.name(), out);
    };
    let mut index = 0;
    while index < pairing.members.len {
        let member = pairing.members.get(index);
        if needs_field(pairing, index) && !is_writable(member.ty) {
            say!(out, "\n");
            return note!(out, "encase has only scalars of 32 bits, so it cannot write ", member, ".");
        }
        index += 1;
    }
    let is_generic = pairing.subject.layout.is_generic();
    say!(out, "\n\n", if is_generic { "for this instance, " } else { "" }, "encase writes this layout alike:");
    say!(out, "\n    ", structure.header, " {");
    let (mut index, mut widest) = (0, 1);
    while index < pairing.members.len {
        let (member, mut next) = (pairing.members.get(index), index + 1);
        while next < pairing.members.len && !needs_field(pairing, next) {
            next += 1;
        }
        widest = if member.record.align > widest { member.record.align } else { widest };
        let next_align = if next < pairing.members.len { pairing.members.get(next).record.align } else { widest };
        let end = pairing.offset_or_end(next);
        let room =
            if member.extent().end().next_multiple_of(next_align) < end { Some(end - member.offset()) } else { None };
        write_field(pairing, index, room, out);
        index = next;
    }
    say!(out, "\n    }");
    Additions { is_conditional: pairing.subject.layout.is_conditional(), ..Additions::NONE }.explain(out);
}

/// No attribute makes room before the first field.
const fn needs_field(pairing: &Pairing, member: usize) -> bool {
    member == 0 || !pairing.is_padding(member) || pairing.members.get(member).ty.runtime_sized().is_some()
}

/// `room` is given if the member takes more than encase would leave it.
const fn write_field(pairing: &Pairing, index: usize, room: Option<usize>, out: &mut Text) {
    let (member, math) = (pairing.members.get(index), math_path(pairing.subject.layout));
    if member.has(MemberRecord::HAS_ALIGN) && member.record.align > member.ty.record.align {
        say!(out, NEW_LINE, "#[shader(align(", member.record.align, "))]");
    }
    match (member.ty.runtime_sized(), room) {
        (Some(_), _) => say!(out, NEW_LINE, "#[shader(size(runtime))]"),
        (None, Some(room)) => say!(out, NEW_LINE, "#[shader(size(", room, "))]"),
        (None, None) => {}
    }

    let Some(field) = sole_field(pairing, index) else {
        let first = pairing.subject.layout.fields().get(0);
        say!(out, NEW_LINE, first.written().visibility);
        write_field_name(member.name, out);
        say!(out, ": ");
        write_shader_type(member.ty, math, member.ty.innermost().0.name(), out);
        return say!(out, ",");
    };
    let written = field.written();
    if is_laid_out_as(field.layout(), member.ty) && field.options.stand_in.is_none() {
        keep_attributes(written.attributes, out);
        return say!(out, NEW_LINE, written.visibility, field.name, ": ", written.ty, ",");
    }
    keep_attributes(written.other_attributes(), out);
    if !field.options.names.is_empty() {
        say!(out, NEW_LINE, "#[wgsl(name = \"", member.name, "\")]");
    }
    say!(out, NEW_LINE, written.visibility, field.name, ": ");
    write_shader_type(member.ty, math, structure_for(&field, member), out);
    say!(out, ",");
}

/// Writes a field's attributes, but for encase's own, which the offer replaces.
const fn keep_attributes(attributes: &str, out: &mut Text) {
    let mut rest = attributes.as_bytes();
    while !rest.is_empty() {
        let mut end = 1;
        while !matches!(rest.split_at(end).1, [] | [b' ', b'#', b'[', ..]) {
            end += 1;
        }
        let (attribute, others) = rest.split_at(end);
        match attribute {
            [b'#', b'[', b's', b'h', b'a', b'd', b'e', b'r', b'(', ..]
            | [b'#', b'[', b's', b'i', b'z', b'e', b'(', ..]
            | [b'#', b'[', b'a', b'l', b'i', b'g', b'n', b'(', ..] => {}
            _ => say!(out, NEW_LINE, attribute.trim_ascii_end()),
        }
        rest = others.trim_ascii_start();
    }
}

/// The field that stands for this member and for no other.
const fn sole_field<'a>(pairing: &Pairing<'_, 'a>, member: usize) -> Option<Field<'a>> {
    let Some(index) = pairing.owner(member) else { return None };
    let slot = &pairing.slots[index];
    let is_sole = matches!(slot.covers, Some(covers) if covers.first == covers.last)
        && pairing.group_end(index) == index + 1
        && !slot.is_flattened();
    if is_sole { Some(slot.field) } else { None }
}

/// What a struct's fields write before the names of glam's types.
const fn math_path(layout: &Layout) -> &'static str {
    let mut fields = layout.fields();
    while let Some(field) = fields.advance() {
        if let [b'g', b'l', b'a', b'm', b':', ..] = field.type_name().as_bytes() {
            return "glam::";
        }
    }
    ""
}

/// The user's name for the struct inside a member, if the field has one there.
const fn structure_for<'a>(field: &Field<'a>, member: Member<'a>) -> &'a [u8] {
    match field.layout().innermost().0.name() {
        Some(name) => name.as_bytes(),
        None => member.ty.innermost().0.name(),
    }
}

/// Whether encase aligns and fills a type as WGSL does `ty`. A nested struct gets its own message.
const fn is_laid_out_as(layout: &Layout, ty: Type) -> bool {
    match (ty.shape(), layout.elements()) {
        (Shape::Struct(_), _) => layout.name().is_some(),
        (Shape::Scalar(wgsl), _) => matches!(layout.scalar(), Some(rust) if rust.is(wgsl)),
        (Shape::Vector(wgsl, lanes), Some((lane, len))) => {
            len == lanes && layout.align == ty.record.align && matches!(lane.scalar(), Some(rust) if rust.is(wgsl))
        }
        (Shape::Run(run), Some((element, len))) => {
            len == run.count && layout.align == element.align && is_laid_out_as(element, run.element)
        }
        (_, None) => false,
    }
}
