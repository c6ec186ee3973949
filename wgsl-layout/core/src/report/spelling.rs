//! Rust source text for WGSL types and members, and for the padding between them.

use crate::buffer::pairing::Pairing;
use crate::layout::{self, Field, Layout};
use crate::names;
use crate::slot::{Added, Cover};
use crate::table::{Members, Shape, Type, TypeRecord};
use crate::text::{LINE_WIDTH, Text};

/// In a struct with more members than this, runs of unchanged fields are left out.
pub(super) const MAX_SHOWN: usize = 40;

/// Writes the plain Rust type for `ty`. In an array a `vec3` takes four lanes.
pub(super) const fn write_type(ty: Type, in_array: bool, out: &mut Text) {
    write_type_as(ty, in_array, ty.innermost().0.name(), out);
}

/// [`write_type`], with another name for the struct inside.
pub(super) const fn write_type_as(ty: Type, in_array: bool, structure: &[u8], out: &mut Text) {
    match ty.shape() {
        Shape::Scalar(scalar) => say!(out, scalar.rust_path()),
        Shape::Vector(scalar, lanes) => {
            say!(out, "[", scalar.rust_path(), "; ", if in_array { lanes.next_power_of_two() } else { lanes }, "]");
        }
        Shape::Struct(_) => say!(out, structure),
        Shape::Run(run) => {
            say!(out, "[");
            write_type_as(run.element, true, structure, out);
            if run.count == 0 { say!(out, "]") } else { say!(out, "; ", run.count, "]") }
        }
    }
}

/// Writes a member's name as a Rust field's: in snake case, and raw if it is a keyword.
pub(super) const fn write_field_name(name: &[u8], out: &mut Text) {
    // The other keywords of Rust are reserved in WGSL too.
    if let b"in" | b"box" | b"dyn" | b"gen" = name {
        say!(out, "r#");
    }
    let mut at = 0;
    while at < name.len() {
        if at > 0 && name[at].is_ascii_uppercase() && name[at - 1].is_ascii_lowercase() {
            say!(out, "_");
        }
        out.push(&[name[at].to_ascii_lowercase()]);
        at += 1;
    }
}

/// Writes the options that a guess gave a slot, as they stand in `#[wgsl(..)]`.
pub(super) const fn write_added(pairing: &Pairing, slot: usize, out: &mut Text) {
    let (slot, start) = (&pairing.slots[slot], out.position());
    let Added { name, flatten, skip, padded, bitcast, stand_in, .. } = slot.added;
    if let (true, Some(Cover { first, last })) = (name, slot.covers) {
        say!(out, if first == last { "name = " } else { "name = [" });
        let mut member = first;
        while member <= last {
            let name = pairing.members.name(member);
            if member > first {
                separate(name.len() + "\"\"])]".len(), out);
            }
            say!(out, "\"", name, "\"");
            member = if member == last { member + 1 } else { next_paired(pairing, member + 1) };
        }
        say!(out, if first == last { "" } else { "]" });
    }
    let mut flags: &[_] =
        &[(flatten, "flatten"), (skip, "skip"), (padded, "padded"), (bitcast, "bitcast"), (stand_in, "as = ")];
    while let [(is_added, word), rest @ ..] = flags {
        if *is_added {
            if out.position() > start {
                separate("as = [[f32; 4]; 4])]".len(), out);
            }
            say!(out, *word);
        }
        flags = rest;
    }
    if let (true, Some(covers)) = (stand_in, slot.covers) {
        let ty = pairing.members.get(covers.first).ty;
        write_type(ty, slot.field.size() > ty.size(), out);
    }
}

const fn next_paired(pairing: &Pairing, mut member: usize) -> usize {
    while !pairing.is_paired(member) {
        member += 1;
    }
    member
}

/// A comma, and a new line if `width` more columns do not fit.
const fn separate(width: usize, out: &mut Text) {
    if out.column() + ", ".len() + width > LINE_WIDTH { say!(out, ",", NEW_LINE, "    ") } else { say!(out, ", ") }
}

/// Writes attributes that have a space after them, and starts the next line.
pub(super) const fn write_attributes(attributes: &str, out: &mut Text) {
    if !attributes.is_empty() {
        say!(out, attributes.trim_ascii_end(), NEW_LINE);
    }
}

/// The lines between a struct's braces.
pub(super) struct Body<'a> {
    pub positional: bool,
    /// That of the first field, for new fields.
    pub visibility: &'a str,
    /// The offset after the last field.
    pub end: usize,
    /// How many of the user's fields were kept, as long as nothing else has been written.
    pub kept_in_order: Option<usize>,
    next_pad: usize,
    /// Whether to leave out runs of unchanged fields.
    elide: bool,
    /// How many unchanged fields are held back, and the last of them.
    unchanged: Option<(usize, Field<'a>)>,
}

impl<'a> Body<'a> {
    /// New padding fields are numbered after those that `existing` has.
    pub const fn new(existing: &Layout<'a>, positional: bool, elide: bool) -> Self {
        let (mut fields, mut next_pad) = (existing.fields(), 0);
        while let Some(field) = fields.advance() {
            if let [b'_', b'p', b'a', b'd', digits @ ..] = field.name.as_bytes() {
                if let Ok(digits) = str::from_utf8(digits) {
                    match u16::from_str_radix(digits, 10) {
                        Ok(number) if number as usize >= next_pad => next_pad = number as usize + 1,
                        _ => {}
                    }
                }
            }
        }
        let visibility = if let Some(first) = existing.fields().advance() { first.written().visibility } else { "" };
        Self { positional, visibility, end: 0, kept_in_order: Some(0), next_pad, elide, unchanged: None }
    }

    /// Adds one of the user's fields as it is.
    pub const fn keep(&mut self, field: &Field<'a>, out: &mut Text) {
        let held = if let Some((held, _)) = self.unchanged { held } else { 0 };
        self.unchanged = Some((held + 1, *field));
        self.end += field.size();
        self.kept_in_order = match self.kept_in_order {
            Some(kept) if kept == field.index => Some(kept + 1),
            _ => None,
        };
        if !self.elide {
            self.flush(out);
        }
    }

    /// Adds the field that a slot is part of, with the options that a guess gave it.
    pub const fn keep_slot(&mut self, pairing: &Pairing<'_, 'a>, slot: usize, out: &mut Text) {
        let field = &pairing.slots[slot].top;
        if !pairing.slots[slot].added.is_some() {
            return self.keep(field, out);
        }
        self.start_field(out);
        say!(out, "#[wgsl(");
        write_added(pairing, slot, out);
        say!(out, ")]", NEW_LINE);
        self.write_field(field, out);
        self.end += field.size();
    }

    /// Adds one of the user's fields, with a `name`.
    pub const fn keep_named(&mut self, field: &Field<'a>, member: &[u8], out: &mut Text) {
        self.start_field(out);
        say!(out, "#[wgsl(name = \"", member, "\")]", NEW_LINE);
        self.write_field(field, out);
        self.end += field.size();
    }

    /// Writes the fields that were held back: a count, and the last one as a landmark.
    pub const fn flush(&mut self, out: &mut Text) {
        let Some((held, field)) = self.unchanged.take() else {
            return;
        };
        if held > 1 {
            say!(out, NEW_LINE, "// ... ", held - 1, " unchanged ...");
        }
        say!(out, NEW_LINE);
        self.write_field(&field, out);
    }

    const fn write_field(&self, field: &Field, out: &mut Text) {
        let written = field.written();
        write_attributes(written.attributes, out);
        say!(out, written.visibility);
        if !self.positional {
            say!(out, field.name, ": ");
        }
        say!(out, written.ty, ",");
    }

    pub const fn start_field(&mut self, out: &mut Text) {
        self.flush(out);
        self.kept_in_order = None;
        say!(out, NEW_LINE);
    }

    pub const fn write_name(&self, name: &'a [u8], members: Members<'a>, out: &mut Text) {
        if self.positional {
            return;
        }
        // Two members that differ only in case need their very names.
        let mut alike = members.alike(name);
        if alike.advance().is_some() && alike.advance().is_some() {
            say!(out, name);
        } else {
            write_field_name(name, out);
        }
        say!(out, ": ");
    }

    pub const fn end_field(&mut self, size: usize, out: &mut Text) {
        say!(out, ",");
        self.end += size;
    }

    /// Adds padding fields up to `offset`.
    pub const fn pad_to(&mut self, offset: usize, members: Members, out: &mut Text) {
        /// By default bytemuck takes arrays of any length up to this, and of some powers of two.
        const LONGEST: usize = 32;
        const SHORT_ROW: usize = 16;
        const LONG_ROW: usize = 512;
        while self.end < offset {
            let gap = offset - self.end;
            self.start_field(out);
            if self.positional {
                say!(out, "#[wgsl(skip)] ", self.visibility);
            } else {
                say!(out, self.visibility);
                self.write_pad_name(members, out);
            }
            // The shortest row of which `LONGEST` make up the gap. What is left over comes next.
            let row = match gap {
                _ if gap <= LONGEST => 1,
                _ if gap / SHORT_ROW <= LONGEST => SHORT_ROW,
                _ if gap / LONG_ROW <= LONGEST => LONG_ROW,
                _ => 1,
            };
            if row == 1 {
                say!(out, "[u8; ", gap, "]")
            } else {
                say!(out, "[[u8; ", row, "]; ", gap / row, "]")
            }
            self.end_field(gap - gap % row, out);
        }
    }

    const fn write_pad_name(&mut self, members: Members, out: &mut Text) {
        loop {
            let bytes = &mut [0; 32];
            let name = &mut Text::new(bytes);
            say!(name, "_pad", self.next_pad);
            self.next_pad += 1;
            let name = name.since(0).as_bytes();
            // A member that the shader reads is data, whatever it is called.
            if !matches!(members.find(name), Some(member) if !members.get(member).may_be_left_over()) {
                return say!(out, name, ": ");
            }
        }
    }

    /// Writes new fields for all members.
    pub const fn write_all(&mut self, members: Members<'a>, size: usize, nested: &mut Nested<'a>, out: &mut Text) {
        let mut index = 0;
        while index < members.len {
            let member = members.get(index);
            if !member.may_be_left_over() && member.ty.runtime_sized().is_none() {
                self.pad_to(member.offset(), members, out);
                self.start_field(out);
                say!(out, self.visibility);
                self.write_name(member.name, members, out);
                write_type(member.ty, false, out);
                self.end_field(member.ty.size(), out);
                nested.add(member.ty);
            }
            index += 1;
        }
        self.pad_to(size, members, out);
    }
}

pub(super) const NEW_LINE: &str = "\n        ";

/// The WGSL structs that a suggestion mentions, and for which it found no fitting Rust type.
pub(super) struct Nested<'a> {
    types: [Option<Type<'a>>; 32],
    len: usize,
}

impl<'a> Nested<'a> {
    pub const NONE: Self = Self { types: [None; 32], len: 0 };

    pub const fn add(&mut self, ty: Type<'a>) {
        let (ty, mut index) = (ty.innermost().0, 0);
        while index < self.len && !matches!(self.types[index], Some(known) if names::equal(known.name(), ty.name())) {
            index += 1;
        }
        if ty.is(TypeRecord::STRUCT) && index == self.len && index < self.types.len() {
            self.types[index] = Some(ty);
            self.len += 1;
        }
    }

    pub const fn get(&self, index: usize) -> Option<Type<'a>> {
        if index < self.len { self.types[index] } else { None }
    }

    /// Writes a new struct for one of them, and adds those that it mentions in turn.
    pub const fn write_struct(&mut self, ty: Type<'a>, visibility: &'a str, out: &mut Text) {
        let Shape::Struct(members) = ty.shape() else { return };
        say!(out, "\n    #[derive(Clone, Copy, wgsl_layout::WgslLayout)]\n    #[wgsl(describe_only)]\n    #[repr(C)]");
        say!(out, "\n    ", visibility, "struct ", ty.name(), " {");
        let mut body = Body { visibility, ..Body::new(&layout::UNDESCRIBED, false, false) };
        body.write_all(members, ty.size(), self, out);
        say!(out, "\n    }");
    }
}
