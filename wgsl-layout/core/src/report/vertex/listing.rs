//! A repaired struct or table, ready to paste.

use crate::layout::{FieldOptions, Kind, Layout};
use crate::names;
use crate::report::spelling::{self, Body};
use crate::slot::Slot;
use crate::text::{self, LINE_WIDTH, Part, Text};
use crate::vertex::repair::{self, Change, Draft, Lanes};
use crate::vertex::{Attributes, Buffer, Locations, MAX_ATTRIBUTES, Origin};

const ITEM: &str = "\n    ";
const INSIDE: &str = "\n        ";

/// Room for the options of one field: a name for every input, of a length that people write.
const OPTIONS_ROOM: usize = MAX_ATTRIBUTES * 128;

impl Part<Lanes> {
    pub const fn write(self, out: &mut Text) {
        let Lanes(scalar, lanes) = self.0;
        if lanes == 1 { say!(out, scalar.rust_path()) } else { say!(out, "[", scalar.rust_path(), "; ", lanes, "]") }
    }
}

/// As in `2..=5` or `[0, 2..=3]`.
impl Part<Locations> {
    const fn write(self, out: &mut Text) {
        let Locations(mut bits) = self.0;
        let is_list = (bits >> bits.trailing_zeros()).trailing_ones() != bits.count_ones();
        say!(out, if is_list { "[" } else { "" });
        while bits != 0 {
            let first = bits.trailing_zeros();
            let last = first + (bits >> first).trailing_ones() - 1;
            say!(out, first as usize);
            if last > first {
                say!(out, "..=", last as usize);
            }
            bits &= !(u32::MAX >> (u32::BITS - 1 - last));
            say!(out, if bits != 0 { ", " } else { "" });
        }
        say!(out, if is_list { "]" } else { "" });
    }
}

/// As between the parentheses of `#[wgsl(..)]`.
impl Part<&FieldOptions<'_>> {
    const fn write(self, out: &mut Text) {
        let (options, start) = (self.0, out.position());
        macro_rules! option {
            ($($part:expr),+) => { say!(out, if out.position() > start { ", " } else { "" }, $($part),+) };
        }
        match options.names {
            [] => {}
            [name] => option!("name = \"", *name, "\""),
            mut names => {
                option!("name = [");
                while let [name, rest @ ..] = names {
                    say!(out, "\"", *name, if rest.is_empty() { "\"]" } else { "\", " });
                    names = rest;
                }
            }
        }
        if let Some(location) = options.location {
            option!("location = ", location);
        }
        if let Some(ty) = options.stand_in {
            option!("as = ");
            write_stand_in(ty, out);
        }
        if let Some(format) = options.format {
            option!("format = \"", format, "\"");
        }
        let mut flags: &[_] = &[
            (options.padded, "padded"),
            (options.bitcast, "bitcast"),
            (options.skip, "skip"),
            (options.flatten, "flatten"),
        ];
        while let [(is_set, flag), rest @ ..] = flags {
            if *is_set {
                option!(*flag);
            }
            flags = rest;
        }
    }
}

const fn write_stand_in(ty: &Layout, out: &mut Text) {
    match ty.kind {
        Kind::Scalar(scalar) => say!(out, scalar.rust_path()),
        Kind::Array { element, .. } if element.size > 0 => {
            say!(out, "[");
            write_stand_in(element, out);
            say!(out, "; ", ty.size / element.size, "]");
        }
        _ => say!(out, ty),
    }
}

/// Whether a slot's options would be written otherwise than they are.
const fn is_changed(buffer: &Buffer, draft: &Draft, slot: usize) -> bool {
    if !matches!(draft.changes[slot], Change::Options(_)) {
        return false;
    }
    let (old, new) = (&mut [0; OPTIONS_ROOM], &mut [0; OPTIONS_ROOM]);
    let (old, new) = (&mut Text::new(old), &mut Text::new(new));
    say!(old, &buffer.slots[slot].field.options);
    say!(new, &draft.slots()[slot].field.options);
    !names::equal(old.since(0).as_bytes(), new.since(0).as_bytes())
}

pub(super) const fn has_new_options(buffer: &Buffer, draft: &Draft) -> bool {
    let mut slot = 0;
    while slot < buffer.slots.len() && !is_changed(buffer, draft, slot) && !needs_flatten(buffer, slot) {
        slot += 1;
    }
    slot < buffer.slots.len()
}

/// Whether a slot is the first of a field that is flattened, but not by its own attribute.
const fn needs_flatten(buffer: &Buffer, slot: usize) -> bool {
    let top = &buffer.slots[slot].top;
    top.options.flatten
        && (slot == 0 || buffer.slots[slot - 1].top.index != top.index)
        && !buffer.layout.fields().get(top.index).options.flatten
}

/// Whether a slot has an item in the check's `fields(..)`, after the repair.
const fn is_in_fields(buffer: &Buffer, draft: &Draft, slot: usize) -> bool {
    let it = &buffer.slots[slot];
    let mut given = buffer.mode.options.fields;
    while let [(name, _), rest @ ..] = given {
        if names::equal(name.as_bytes(), it.name()) {
            return true;
        }
        given = rest;
    }
    (repair::is_overlaid(buffer) || it.is_flattened()) && is_changed(buffer, draft, slot)
}

/// Writes a list, and breaks it after a comma where the line would grow too wide.
const fn write_filled(mut list: &[u8], out: &mut Text) {
    let start = out.position();
    while !list.is_empty() {
        let mut end = 0;
        while !matches!(list.split_at(end).1, [] | [b',', b' ', ..]) {
            end += 1;
        }
        let (item, rest) = list.split_at(if end < list.len() { end + ",".len() } else { end });
        match out.column() + " ".len() + text::width_of(item) {
            _ if out.position() == start => {}
            width if width > LINE_WIDTH => say!(out, INSIDE, "    "),
            _ => say!(out, " "),
        }
        say!(out, item);
        list = rest.trim_ascii_start();
    }
}

/// The line above the struct, if the check needs options.
const fn write_check(buffer: &Buffer, draft: &Draft, out: &mut Text) {
    let (mut slot, mut has_fields) = (0, false);
    while slot < buffer.slots.len() {
        has_fields |= is_in_fields(buffer, draft, slot) || (repair::is_overlaid(buffer) && needs_flatten(buffer, slot));
        slot += 1;
    }
    if !has_fields && draft.locations.is_none() {
        return;
    }
    let is_attribute = matches!(buffer.mode.origin, Origin::SoleAttribute | Origin::OneOfSeveral);
    say!(out, ITEM, if is_attribute { "#[wgsl(.." } else { "vertex(.." });
    if let Some(locations) = draft.locations {
        say!(out, ", locations = ", locations);
    }
    if has_fields {
        say!(out, ", fields(");
        write_fields_option(buffer, draft, out);
        say!(out, ITEM, ")");
    }
    say!(out, if is_attribute { ")]" } else { ")" });
}

const fn write_fields_option(buffer: &Buffer, draft: &Draft, out: &mut Text) {
    let (bytes, mut slot) = (&mut [0; OPTIONS_ROOM], 0);
    let item = &mut Text::new(bytes);
    while slot < buffer.slots.len() {
        let it = &draft.slots()[slot];
        if repair::is_overlaid(buffer) && needs_flatten(buffer, slot) {
            say!(out, INSIDE, it.top.name, "(flatten),");
        }
        item.clear();
        say!(item, &it.field.options);
        if item.position() > 0 && is_in_fields(buffer, draft, slot) {
            item.clear();
            say!(item, it.field.name, "(", &it.field.options, "),");
            say!(out, INSIDE);
            write_filled(item.since(0).as_bytes(), out);
        }
        slot += 1;
    }
}

pub(super) const fn write_struct(buffer: &Buffer, draft: &Draft, out: &mut Text) {
    let Kind::Struct(structure) = &buffer.layout.kind else { return };
    let (slots, members) = (draft.slots(), buffer.inputs.members());
    let positional = matches!(slots, [first, ..] if first.top.is_positional());
    let (mut body, mut slot) = (Body::new(buffer.layout, positional, false), 0);
    write_check(buffer, draft, out);
    say!(out, ITEM, structure.header, if positional { "(" } else { " {" });
    while slot < slots.len() {
        let it = &slots[slot];
        if slot == 0 || slots[slot - 1].top.index != it.top.index {
            if draft.is_laid_out_anew {
                body.pad_to(it.top.offset, members, out);
            }
            match draft.changes[slot] {
                Change::Retyped(_) | Change::Added(_) => write_field(it, draft.changes[slot], &mut body, out),
                change if is_changed(buffer, draft, slot) && !is_in_fields(buffer, draft, slot) => {
                    write_field(it, change, &mut body, out);
                }
                _ if !repair::is_overlaid(buffer) && needs_flatten(buffer, slot) => {
                    write_field(&Slot::new(it.top), Change::None, &mut body, out);
                }
                _ => body.keep(&it.top, out),
            }
        }
        slot += 1;
    }
    if draft.is_laid_out_anew {
        body.pad_to(draft.stride, members, out);
    }
    say!(out, ITEM, if positional { ");" } else { "}" });
    if draft.is_laid_out_anew && buffer.layout.wrapped().is_some() {
        say!(out, "\nwith `#[repr(C)]` in place of `#[repr(transparent)]`");
    }
}

/// A field with the attribute that its options call for.
const fn write_field(Slot { field, .. }: &Slot, change: Change, body: &mut Body, out: &mut Text) {
    let is_new = matches!(change, Change::Added(_));
    body.start_field(out);
    spelling::write_attributes(if is_new { "" } else { field.written().other_attributes() }, out);
    let bytes = &mut [0; OPTIONS_ROOM];
    let attribute = &mut Text::new(bytes);
    say!(attribute, "#[wgsl(", &field.options, ")]");
    if attribute.position() > "#[wgsl()]".len() {
        write_filled(attribute.since(0).as_bytes(), out);
        say!(out, INSIDE);
    }

    say!(out, if is_new { body.visibility } else { field.written().visibility });
    if is_new && !body.positional {
        spelling::write_field_name(field.name.as_bytes(), out);
        say!(out, if field.options.names.is_empty() { ": " } else { "_input: " });
    } else if !body.positional {
        say!(out, field.name, ": ");
    }
    match change {
        Change::Retyped(lanes) | Change::Added(lanes) => say!(out, lanes),
        _ => say!(out, field.type_name()),
    }
    body.end_field(field.size(), out);
}

/// With wgpu's macro, if the entries lie back to back.
pub(super) const fn write_table(table: &Attributes, out: &mut Text) {
    let (mut rest, is_tight) = (table.as_slice(), table.is_back_to_back());
    say!(out, ITEM, if is_tight { "wgpu::vertex_attr_array![" } else { "[" });
    while let [entry, others @ ..] = rest {
        let format = entry.format.info().variant;
        if is_tight {
            say!(out, INSIDE, entry.location, " => ", format, ",");
        } else {
            say!(
                out,
                INSIDE,
                "wgpu::VertexAttribute { shader_location: ",
                entry.location,
                ", offset: ",
                entry.offset,
                ","
            );
            say!(out, INSIDE, "    format: wgpu::VertexFormat::", format, " },");
        }
        rest = others;
    }
    say!(out, ITEM, "]");
}
