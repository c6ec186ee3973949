//! A corrected Rust struct, ready to paste.
//!
//! It keeps the user's fields wherever they were right, and spells out all padding, so that
//! zerocopy's `IntoBytes` and bytemuck's `Pod` accept it.

use super::attributes::{Additions, write_size};
use super::mends::Mends;
use crate::buffer::amend::Trust;
use crate::buffer::claims::{self, Claim};
use crate::buffer::fault::{Cause, Fault};
use crate::buffer::pairing::Pairing;
use crate::buffer::queue::{Subject, Via};
use crate::buffer::shapes::is_tuple;
use crate::buffer::{Bench, agreement};
use crate::layout::{Field, Kind, Layout};
use crate::report::library::Library;
use crate::report::spelling::{Body, MAX_SHOWN, NEW_LINE, Nested, write_attributes, write_type, write_type_as};
use crate::slot::Cover;
use crate::table::{Shape, Type, TypeRecord};
use crate::text::Text;

/// How many of the fields that a fix drops are named.
const MAX_DROPPED: usize = 6;

/// All the structs of one fix.
struct Fix<'a> {
    mends: Mends<'a>,
    nested: Nested<'a>,
    additions: Additions,
    /// How many declarations have been written.
    written: usize,
    /// Whether a field with data was dropped.
    drops_data: bool,
}

/// Writes each struct that must change, from the checked type on. Returns whether that drops a
/// field with data.
pub(super) const fn write<'a>(
    bench: &mut Bench<'_, 'a>,
    root: Subject<'a>,
    faulty: Subject<'a>,
    out: &mut Text,
) -> bool {
    let (start, has_size) = (out.position(), bench.rules.size.is_some());
    let fix = &mut Fix {
        mends: Mends::NONE,
        nested: Nested::NONE,
        additions: Additions::NONE,
        written: 0,
        drops_data: false,
    };
    say!(out, "\n\nthis layout agrees:");
    let pairing = &bench.amended(root, Trust::Nothing);
    let header = match &root.layout.kind {
        Kind::Struct(structure) if structure.header.is_empty() => {
            // A struct from another crate is not the user's to rewrite.
            out.truncate(start);
            return pairing.fault.is_some();
        }
        Kind::Struct(structure) => {
            fix.write_struct(pairing, usize::MAX, if has_size { None } else { pairing.rules.size }, out);
            structure.header
        }
        _ => {
            fix.write_unnamed(pairing, out);
            ""
        }
    };
    if faulty.via.is_some() && fix.written == 0 {
        fix.mends.add(pairing, faulty.layout, faulty.ty, usize::MAX);
    }

    let mut index = 0;
    while let Some(mend) = fix.mends.get(index) {
        let pairing =
            &bench.amended(Subject { layout: mend.layout, ty: mend.ty, via: Some(Via::ANYWHERE) }, Trust::Nothing);
        if !matches!(pairing.fault, Some(Fault { cause: Cause::Misuse(_), .. })) {
            fix.write_struct(pairing, mend.align, None, out);
        }
        index += 1;
    }
    fix.write_new_types(visibility_in(header), out);
    if fix.written == 0 {
        out.truncate(start);
    }
    fix.additions.explain(out);
    fix.drops_data
}

impl<'a> Fix<'a> {
    /// For a checked type that is no struct.
    const fn write_unnamed(&mut self, pairing: &Pairing<'_, 'a>, out: &mut Text) {
        let Subject { layout, ty, .. } = pairing.subject;
        if !(has_shape_of(layout, ty) && self.mends.add(pairing, layout, ty, usize::MAX)) {
            say!(out, "\n    ");
            self.write_type_like(pairing, ty, pairing.stride.is_some(), Some((layout, "")), usize::MAX, out);
            self.written += 1;
        }
    }

    /// Writes one of the user's structs, unless only the structs inside it change. It may be aligned
    /// to at most `align`, and `new_size` is a `size` option that it lacks.
    const fn write_struct(&mut self, pairing: &Pairing<'_, 'a>, align: usize, new_size: Option<usize>, out: &mut Text) {
        let (layout, start) = (pairing.subject.layout, out.position());
        let Kind::Struct(structure) = &layout.kind else { return };
        let (positional, size) = (is_tuple(layout) && !pairing.whole, agreement::expected_size(pairing));
        let body = Body::new(layout, positional, pairing.members.len > MAX_SHOWN);
        let mut writer = Writer { pairing, fix: self, size, align: align_at(size, align), body, next_slot: 0 };

        say!(out, if writer.fix.written > 0 { "\n" } else { "" });
        write_size(new_size, out);
        say!(out, "\n    ", structure.header, if positional { "(" } else { " {" });
        match pairing.subject.ty.shape() {
            Shape::Struct(members) if pairing.whole => {
                writer.body.write_all(members, size, &mut writer.fix.nested, out)
            }
            _ => writer.write_fields(out),
        }
        say!(out, if positional { "\n    );" } else { "\n    }" });

        let (Writer { align, body, .. }, fields_end) = (writer, out.position());
        if let (Some(tail), Some((_, run))) = (pairing.rules.tail, pairing.members.tail()) {
            let is_right = claims::holds(pairing, Claim::Element(tail.layout, run))
                || (has_shape_of(tail.layout, run.element)
                    && self.mends.add(pairing, tail.layout, run.element, usize::MAX));
            if !is_right {
                say!(out, "\nwith `tail = ");
                self.write_type_like(pairing, run.element, true, Some((tail.layout, tail.text)), usize::MAX, out);
                say!(out, "` in its `#[wgsl(..)]`");
            }
        }
        if layout.align > align && layout.align > widest_field_align(layout) {
            say!(out, "\nwithout `align(", layout.align, ")` in its `#[repr(..)]`");
        }
        let has_same_fields = matches!(body.kept_in_order, Some(kept) if kept == layout.fields().len);
        if has_same_fields && new_size.is_none() && out.position() == fields_end {
            return out.truncate(start);
        }
        if layout.wrapped().is_some() {
            say!(out, "\nwith `#[repr(C)]` in place of `#[repr(transparent)]`");
        }
        self.list_dropped(pairing, out);
        self.additions.is_conditional |= layout.is_conditional();
        self.written += 1;
    }

    const fn list_dropped(&mut self, pairing: &Pairing, out: &mut Text) {
        let (start, mut slot, mut listed) = (out.position(), 0, 0);
        while slot < pairing.slots.len() && listed <= MAX_DROPPED {
            if pairing.is_stray(slot) {
                match listed {
                    0 => say!(out, "\nThat leaves out `", &pairing.slots[slot], "`"),
                    MAX_DROPPED => say!(out, " and more"),
                    _ => say!(out, ", `", &pairing.slots[slot], "`"),
                }
                listed += 1;
            }
            slot += 1;
        }
        if listed > 0 {
            say!(out, ".");
            out.wrap_from(start);
            self.drops_data = true;
        }
    }

    const fn write_new_types(&mut self, visibility: &'a str, out: &mut Text) {
        let (mut index, before) = (0, self.written);
        while let Some(ty) = self.nested.get(index) {
            if !self.mends.declares(ty) {
                say!(out, if self.written == before { "\n\nwith these types:" } else { "\n" });
                self.nested.write_struct(ty, visibility, out);
                self.written += 1;
            }
            index += 1;
        }
        // A derive is not shown the other derives in its list.
        if self.written > before {
            note!(out, "Add to them the derives of the struct that holds them, such as bytemuck's or zerocopy's.");
        }
    }

    /// Writes the Rust type for `ty`. A struct in it is the user's, if `like` or another field has one.
    const fn write_type_like(
        &mut self,
        pairing: &Pairing<'_, 'a>,
        ty: Type<'a>,
        in_array: bool,
        like: Option<(&'a Layout<'a>, &'a str)>,
        align: usize,
        out: &mut Text,
    ) {
        let inner = ty.innermost().0;
        if inner.is(TypeRecord::STRUCT) {
            let like = match like {
                Some((layout, _)) if layout.innermost().0.name().is_some() => like,
                _ => twin_among_fields(pairing, inner),
            };
            if let Some((layout, written)) = like {
                let (layout, depth) = layout.innermost();
                let is_right = layout.align <= align && claims::holds(pairing, Claim::Value(layout, inner));
                if is_right || self.mends.add(pairing, layout, inner, align) {
                    return write_type_as(ty, in_array, element_text(written, depth, layout.name_or("")), out);
                }
            }
        }
        self.nested.add(ty);
        write_type(ty, in_array, out);
    }
}

/// The type of a field whose member holds this struct, and how it is written.
const fn twin_among_fields<'a>(pairing: &Pairing<'_, 'a>, ty: Type) -> Option<(&'a Layout<'a>, &'a str)> {
    let mut index = 0;
    while index < pairing.slots.len() && index < MAX_SHOWN && !pairing.whole {
        let slot = &pairing.slots[index];
        let holds_it = matches!(slot.covers, Some(it) if pairing.members.get(it.first).ty.innermost().0.at == ty.at);
        if holds_it && !slot.is_flattened() && slot.field.own.innermost().0.name().is_some() {
            return Some((slot.field.own, slot.field.type_name()));
        }
        index += 1;
    }
    None
}

/// Whether two types have the same levels and lengths of arrays.
const fn has_shape_of(layout: &Layout, ty: Type) -> bool {
    match (layout.elements(), ty.shape()) {
        (Some((element, len)), Shape::Run(run)) => len == run.count && has_shape_of(element, run.element),
        (elements, shape) => elements.is_none() && !matches!(shape, Shape::Run(_)),
    }
}

/// The greatest alignment, up to `most`, that an offset or a size allows.
const fn align_at(offset: usize, most: usize) -> usize {
    if offset > 0 && 1 << offset.trailing_zeros() < most { 1 << offset.trailing_zeros() } else { most }
}

/// What stands before `struct`.
const fn visibility_in(header: &str) -> &str {
    let mut rest = header.as_bytes();
    while let [_, after @ ..] = rest {
        if let [b's', b't', b'r', b'u', b'c', b't', b' ', ..] = rest {
            break;
        }
        rest = after;
    }
    header.split_at(header.len() - rest.len()).0
}

const fn widest_field_align(layout: &Layout) -> usize {
    let (mut fields, mut align) = (layout.fields(), 1);
    while let Some(field) = fields.advance() {
        align = if field.align > align { field.align } else { align };
    }
    align
}

struct Writer<'p, 'r, 'a> {
    pairing: &'p Pairing<'r, 'a>,
    fix: &'p mut Fix<'a>,
    /// The size that the struct must have, and the greatest alignment that it may.
    size: usize,
    align: usize,
    body: Body<'a>,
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
            if !in_place || !names_resolve || !claims::holds(pairing, Claim::Group(end, covers)) {
                return None;
            }
            (expected, end) = (pairing.next_data(covers.last + 1), pairing.group_end(end));
        }

        let mut index = start;
        while index < end {
            // Padding that is spelt out would part the fields that make one member.
            let (top, before) = (&slots[index].top, &slots[if index > start { index - 1 } else { index }].top);
            if top.offset > before.offset + before.size() || !self.may_lie_at(top, top.offset - base + target) {
                return None;
            }
            index += 1;
        }
        let limit = if expected < pairing.members.len { pairing.offset_or_end(expected) } else { self.size };
        let top = &slots[end - 1].top;
        if top.offset + top.size() - base + target > limit { None } else { Some((start, end, expected - 1)) }
    }

    const fn may_lie_at(&self, field: &Field, offset: usize) -> bool {
        field.align <= align_at(offset, self.align)
    }

    const fn keep(&mut self, start: usize, end: usize, target: usize, out: &mut Text) {
        let slots = &*self.pairing.slots;
        let mut index = start;
        while index < end {
            let top = &slots[index].top;
            if index == start || top.index != slots[index - 1].top.index {
                self.pad_to(top.offset - slots[start].top.offset + target, out);
                self.keep_slot(index, out);
            }
            index += 1;
        }
        self.next_slot = end;
    }

    const fn keep_slot(&mut self, slot: usize, out: &mut Text) {
        self.fix.additions.options.name |= self.pairing.slots[slot].added.name;
        self.body.keep_slot(self.pairing, slot, out);
    }

    /// Fills up to `offset`, with the user's own padding fields as far as they fit.
    const fn pad_to(&mut self, offset: usize, out: &mut Text) {
        let pairing = self.pairing;
        while self.next_slot < pairing.slots.len() {
            let slot = &pairing.slots[self.next_slot];
            let is_padding = slot.covers.is_none() && !pairing.is_stray(self.next_slot) && !slot.is_flattened();
            let is_marked = !self.body.positional || slot.top.options.skip || slot.added.skip || slot.field.size() == 0;
            if !is_padding || !slot.field.options.names.is_empty() {
                break;
            }
            if is_marked
                && !self.is_needed_name(slot.name())
                && self.body.end + slot.field.size() <= offset
                && self.may_lie_at(&slot.field, self.body.end)
            {
                self.keep_slot(self.next_slot, out);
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
        let align = align_at(member.offset(), self.align);
        let Some(owner) = (if pairing.whole { None } else { pairing.owner(index) }) else {
            self.body.start_field(out);
            say!(out, self.body.visibility);
            self.body.write_name(member.name, pairing.members, out);
            return self.write_type(member.ty, None, align, out);
        };

        let (slot, field) = (&pairing.slots[owner], &pairing.slots[owner].field);
        self.next_slot = pairing.group_end(owner);
        let is_sole_pair = matches!(slot.covers, Some(Cover { first, last }) if first == last)
            && self.next_slot == owner + 1
            && !slot.is_flattened();
        let is_plain = !field.options.bitcast && field.options.stand_in.is_none();
        if is_sole_pair
            && is_plain
            && has_shape_of(field.own, member.ty)
            && self.fix.mends.add(pairing, field.own, member.ty, align)
        {
            self.keep_slot(owner, out);
            self.body.end = if slot.is_slice() { member.offset() } else { member.extent().end() };
            return;
        }

        self.body.start_field(out);
        if is_sole_pair {
            write_attributes(field.written().other_attributes(), out);
        }
        if is_sole_pair && !self.body.positional {
            if !field.options.names.is_empty() || slot.added.name {
                self.fix.additions.options.name |= slot.added.name;
                say!(out, "#[wgsl(name = \"", member.name, "\")]", NEW_LINE);
            }
            say!(out, field.written().visibility, field.name, ": ");
        } else {
            say!(out, slot.top.written().visibility);
            self.body.write_name(member.name, pairing.members, out);
        }

        if let Some(run) = member.ty.runtime_sized() {
            let room = (self.size - member.offset()) / run.stride;
            say!(out, "[");
            self.fix.write_type_like(pairing, run.element, true, Some((field.own, field.type_name())), align, out);
            if slot.is_slice() {
                say!(out, "]")
            } else {
                say!(out, "; ", room, "]")
            }
            self.body.end_field(room * run.stride, out);
        } else if !slot.is_flattened()
            && field.align <= align
            && claims::holds(pairing, Claim::Value(field.own, member.ty))
        {
            say!(out, field.type_name());
            self.body.end_field(member.ty.size(), out);
        } else {
            self.write_type(member.ty, if slot.is_flattened() { None } else { Some(field) }, align, out);
        }
    }

    /// Ends a field with a new type, from the math library of the one that it had, or of the struct.
    const fn write_type(&mut self, ty: Type<'a>, old: Option<&Field<'a>>, align: usize, out: &mut Text) {
        let library = match old {
            _ if ty.innermost().0.is(TypeRecord::STRUCT) || ty.is(TypeRecord::SCALAR) => None,
            Some(field) => Library::of(field),
            None => library_of(self.pairing.subject.layout),
        };
        match (library, old) {
            (Some(library), _) if library.has_path() => library.write_type(ty, false, align, out),
            (_, Some(old)) => {
                self.fix.write_type_like(self.pairing, ty, false, Some((old.own, old.type_name())), align, out)
            }
            (_, None) => self.fix.write_type_like(self.pairing, ty, false, None, align, out),
        }
        self.body.end_field(ty.size(), out);
        // Only a new `use` would bring that name into scope.
        if let (Some(library), Some(_)) = (library, old) {
            if !library.has_path() {
                say!(out, " // or ");
                library.write_type(ty, false, align, out);
            }
        }
    }
}

const fn library_of<'a>(layout: &Layout<'a>) -> Option<Library<'a>> {
    let (mut fields, mut looked_at) = (layout.fields(), 0);
    while let (true, Some(field)) = (looked_at < MAX_SHOWN, fields.advance()) {
        match Library::of(&field) {
            Some(library) if library.has_path() => return Some(library),
            _ => looked_at += 1,
        }
    }
    None
}

/// The element of a written array type, unless an alias hides some of its `depth` levels.
const fn element_text<'t>(written: &'t str, depth: usize, otherwise: &'t str) -> &'t [u8] {
    let (mut text, mut level) = (if written.is_empty() { otherwise } else { written }.as_bytes(), 0);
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
