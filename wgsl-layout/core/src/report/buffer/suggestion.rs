//! A corrected Rust struct, ready to paste.
//!
//! It keeps the user's fields wherever they were right, and spells out all padding, so that
//! zerocopy's `IntoBytes` and bytemuck's `Pod` accept it.

use crate::buffer::pairing::{Owner, Pairing};
use crate::buffer::queue::{Queue, Via};
use crate::buffer::scalars::Walk;
use crate::buffer::{agreement, find_fault};
use crate::layout::{Field, Kind, Layout};
use crate::region::Region;
use crate::report::spelling::{Body, Nested, write_type, write_type_as};
use crate::slot::{Cover, Site, Slot};
use crate::table::{Run, Shape, Type, TypeRecord};
use crate::text::Text;

/// In a struct with more members than this, runs of unchanged fields are left out.
const MAX_SHOWN: usize = 40;

pub(super) const fn write(pairing: &Pairing, out: &mut Text) {
    let layout = pairing.subject.layout;
    let mut nested = Nested::NONE;
    say!(out, "\n\nthis layout agrees:");
    let Kind::Struct(structure) = &layout.kind else {
        say!(out, "\n    ");
        write_type(pairing.subject.ty, pairing.stride.is_some(), out);
        nested.add(pairing.subject.ty);
        return nested.write(out);
    };

    let positional = match layout.fields().advance() {
        Some(field) => field.is_positional() && !pairing.whole,
        None => false,
    };
    let size = agreement::expected_size(pairing);
    let elide = pairing.members.len > MAX_SHOWN;
    let body = Body::new(layout, positional, elide);
    let mut writer = Writer { pairing, size, body, nested, next_slot: 0 };
    say!(out, "\n    ", structure.header, if positional { "(" } else { " {" });
    match pairing.subject.ty.shape() {
        Shape::Struct(members) if pairing.whole => writer.body.write_all(members, size, &mut writer.nested, out),
        _ => writer.write_fields(out),
    }
    say!(out, if positional { "\n    );" } else { "\n    }" });

    if let (Some(tail), Some((_, run))) = (pairing.rules.tail, pairing.members.tail()) {
        if !is_right(pairing, Claim::Element(tail.layout, run)) {
            say!(out, "\nwith `tail = ");
            writer.write_type_like(run.element, true, Some((tail.layout, tail.text)), out);
            say!(out, "` in its `#[wgsl(..)]`");
        }
    }
    if !size.is_multiple_of(layout.align) && layout.align > widest_field_align(layout) {
        say!(out, "\nwithout `align(", layout.align, ")` in its `#[repr(..)]`");
    }
    if layout.wrapped().is_some() {
        say!(out, "\nwith `#[repr(C)]` in place of `#[repr(transparent)]`");
    }
    writer.nested.write(out);
}

const fn widest_field_align(layout: &Layout) -> usize {
    let (mut fields, mut align) = (layout.fields(), 1);
    while let Some(field) = fields.advance() {
        align = if field.align > align { field.align } else { align };
    }
    align
}

enum Claim<'a> {
    /// The slots that start with this one agree with their members.
    Group(usize, Cover),
    Element(&'a Layout<'a>, Run<'a>),
    Value(&'a Layout<'a>, Type<'a>),
}

/// Whether a field has the right type, down to the structs inside it.
const fn is_right<'a>(pairing: &Pairing<'_, 'a>, claim: Claim<'a>) -> bool {
    /// A nested struct with more fields than this is taken on trust, and gets its own message.
    const ROOM: usize = 48;
    let subjects = &mut [None; ROOM];
    let queue = &mut Queue::new(subjects, usize::MAX);
    let walk = &mut Walk::new(queue, Via { parent: 0, field: "", site: Site::Type, arrays: 0, padded: false });
    let holds = match claim {
        Claim::Group(start, covers) => agreement::group_agrees(pairing, start, covers, walk).is_ok(),
        Claim::Element(layout, run) => agreement::element_agrees(layout, run, walk).is_ok(),
        Claim::Value(layout, ty) => layout.size == ty.size() && walk.agrees(Region::Type(layout), ty, 0).is_ok(),
    };
    if !holds || queue.len == 0 {
        return holds;
    }
    match find_fault(queue, pairing.root, &pairing.rules, &mut [Slot::EMPTY; ROOM], &mut [Owner::Missing; ROOM]) {
        Some((_, fault)) => fault.is_out_of_room(),
        None => true,
    }
}

struct Writer<'p, 'r, 'a> {
    pairing: &'p Pairing<'r, 'a>,
    /// The size that the struct must have.
    size: usize,
    body: Body<'a>,
    nested: Nested<'a>,
    /// The slot after the last one that was used: the user's padding there may serve again.
    next_slot: usize,
}

impl<'a> Writer<'_, '_, 'a> {
    const fn write_fields(&mut self, out: &mut Text) {
        let pairing = self.pairing;
        let mut index = 0;
        while index < pairing.members.len {
            if pairing.is_padding(index) {
                index += 1;
            } else if let Some((start, end, last)) = self.keepable(index) {
                self.keep(start, end, pairing.offset_or_end(index), out);
                index = last + 1;
            } else {
                self.rewrite(index, out);
                index += 1;
            }
        }
        self.pad_to(self.size, out);
        self.body.flush(out);
    }

    /// The run of slots that starts with this member's and can stay as it is, and its last member.
    /// The run takes in all of a flattened field, and all of a member that several fields make.
    const fn keepable(&self, member: usize) -> Option<(usize, usize, usize)> {
        let (pairing, slots) = (self.pairing, &*self.pairing.slots);
        let Some(owner) = pairing.owner(member) else { return None };
        if pairing.whole || !matches!(slots[owner].covers, Some(covers) if covers.first == member) {
            return None;
        }
        let mut start = owner;
        while start > 0 && slots[start - 1].top.index == slots[owner].top.index {
            start -= 1;
        }
        let (base, target) = (slots[start].top.offset, pairing.offset_or_end(member));
        if slots[owner].field.offset != base {
            return None;
        }

        let (mut end, mut expected) = (start, member);
        while end == start || (end < slots.len() && slots[end].top.index == slots[end - 1].top.index) {
            let slot = &slots[end];
            let Some(covers) = slot.covers else {
                if pairing.is_stray(end) {
                    return None;
                }
                end += 1;
                continue;
            };
            let in_place =
                covers.first == expected && slot.field.offset - base + target == pairing.offset_or_end(covers.first);
            let names_resolve = slot.field.options.names.len() <= covers.last - covers.first + 1;
            if !in_place || !names_resolve || !is_right(pairing, Claim::Group(end, covers)) {
                return None;
            }
            (expected, end) = (pairing.next_data(covers.last + 1), pairing.group_end(end));
        }

        let mut index = start;
        while index < end {
            if !self.may_lie_at(&slots[index].top, slots[index].top.offset - base + target) {
                return None;
            }
            index += 1;
        }
        let limit = if expected < pairing.members.len { pairing.offset_or_end(expected) } else { self.size };
        let top = &slots[end - 1].top;
        if top.offset + top.size() - base + target > limit { None } else { Some((start, end, expected - 1)) }
    }

    const fn may_lie_at(&self, field: &Field, offset: usize) -> bool {
        offset.is_multiple_of(field.align) && self.size.is_multiple_of(field.align)
    }

    const fn keep(&mut self, start: usize, end: usize, target: usize, out: &mut Text) {
        let slots = &*self.pairing.slots;
        let mut index = start;
        while index < end {
            let top = &slots[index].top;
            if index == start || top.index != slots[index - 1].top.index {
                self.pad_to(top.offset - slots[start].top.offset + target, out);
                self.body.keep(top, out);
            }
            index += 1;
        }
        self.next_slot = end;
    }

    /// Fills up to `offset`, with the user's own padding fields as far as they fit.
    const fn pad_to(&mut self, offset: usize, out: &mut Text) {
        let pairing = self.pairing;
        while self.next_slot < pairing.slots.len() {
            let slot = &pairing.slots[self.next_slot];
            let is_padding = slot.covers.is_none() && !pairing.is_stray(self.next_slot) && !slot.is_flattened();
            let is_marked = !self.body.positional || slot.top.options.skip || slot.field.size() == 0;
            if !is_padding || !slot.field.options.names.is_empty() {
                break;
            }
            if is_marked
                && !self.is_needed_name(slot.name())
                && self.body.end + slot.field.size() <= offset
                && self.may_lie_at(&slot.field, self.body.end)
            {
                self.body.keep(&slot.field, out);
            }
            self.next_slot += 1;
        }
        self.body.pad_to(offset, pairing.members, out);
    }

    /// Whether a new field will take this name.
    const fn is_needed_name(&self, name: &[u8]) -> bool {
        matches!(self.pairing.members.find(name), Some(member) if self.pairing.is_missing(member))
    }

    /// Writes a field for one member, with as much of the user's field as was right.
    const fn rewrite(&mut self, index: usize, out: &mut Text) {
        let (pairing, member) = (self.pairing, self.pairing.members.get(index));
        self.pad_to(member.offset(), out);
        self.body.start_field(out);

        let owner = if pairing.whole { None } else { pairing.owner(index) };
        // A stray field in the place of a missing member is probably that member, misnamed.
        let model = match owner {
            None if self.next_slot < pairing.slots.len() && pairing.is_stray(self.next_slot) => Some(self.next_slot),
            _ => owner,
        };
        let Some(model) = model else {
            say!(out, self.body.visibility);
            self.body.write_name(member.name, pairing.members, out);
            self.write_type_like(member.ty, false, None, out);
            return self.body.end_field(member.ty.size(), out);
        };

        let slot = &pairing.slots[model];
        self.next_slot = pairing.group_end(model);
        let is_sole_pair =
            matches!(slot.covers, Some(Cover { first, last }) if first == last) && self.next_slot == model + 1;
        if is_sole_pair && !slot.is_flattened() && !self.body.positional {
            if !slot.field.options.names.is_empty() {
                say!(out, "#[wgsl(name = \"", member.name, "\")] ");
            }
            say!(out, slot.top.written().visibility, slot.field.name, ": ");
        } else {
            say!(out, slot.top.written().visibility);
            self.body.write_name(member.name, pairing.members, out);
        }

        let field = &slot.field;
        let like = Some((field.own, field.type_name()));
        let mut size = member.ty.size();
        if let Some(run) = member.ty.runtime_sized() {
            let room = (self.size - member.offset()) / run.stride;
            size = room * run.stride;
            say!(out, "[");
            self.write_type_like(run.element, true, like, out);
            if slot.is_slice() { say!(out, "]") } else { say!(out, "; ", room, "]") }
        } else if !slot.is_flattened()
            && self.may_lie_at(field, member.offset())
            && is_right(pairing, Claim::Value(field.own, member.ty))
        {
            say!(out, field.type_name());
        } else {
            self.write_type_like(member.ty, false, like, out);
        }
        self.body.end_field(size, out);
    }

    /// Writes the Rust type for `ty`. A struct in it gets the name of the one in the user's type.
    const fn write_type_like(
        &mut self,
        ty: Type<'a>,
        in_array: bool,
        like: Option<(&'a Layout<'a>, &str)>,
        out: &mut Text,
    ) {
        let inner = ty.innermost().0;
        if let Some((layout, written)) = like {
            let (layout, depth) = layout.innermost();
            if layout.name().is_some()
                && inner.is(TypeRecord::STRUCT)
                && is_right(self.pairing, Claim::Value(layout, inner))
            {
                return write_type_as(ty, in_array, element_text(written, depth, layout.name_or("")), out);
            }
        }
        self.nested.add(ty);
        write_type(ty, in_array, out);
    }
}

/// The element of a written array type, unless an alias hides some of its `depth` levels.
const fn element_text<'t>(written: &'t str, depth: usize, otherwise: &'t str) -> &'t [u8] {
    let (mut text, mut level) = (written.as_bytes(), 0);
    while level < depth {
        let [b'[', rest @ ..] = text else {
            return otherwise.as_bytes();
        };
        (text, level) = (rest, level + 1);
    }
    let mut end = 0;
    while end < text.len() && (depth == 0 || !matches!(text[end], b';' | b']')) {
        end += 1;
    }
    text.split_at(end).0
}
