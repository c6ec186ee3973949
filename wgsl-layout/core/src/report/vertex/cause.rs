//! A message's first line, and the sentences that explain it.

use super::Report;
use crate::format::{Format, MOST_LANES, STRIDE_ALIGN};
use crate::layout::Layout;
use crate::report::opaque;
use crate::scalar::Scalar;
use crate::text::{Bytes, Text};
use crate::vertex::fault::{Cause, Content, Misplaced, Pairing, Rule};
use crate::vertex::{Attribute, Attributes, MAX_ATTRIBUTES, Origin};

impl Report<'_, '_, '_> {
    pub(super) const fn unreadable(&self, out: &mut Text) {
        say!(out, "the attribute table of ", self, " cannot be read");
        note!(
            out,
            "It has more than ",
            MAX_ATTRIBUTES,
            " entries, an offset of gigabytes, or a format that is newer than this version of wgsl-layout."
        );
    }

    pub(super) const fn opaque(&self, layout: &Layout, out: &mut Text) {
        let written = if let Some(slot) = self.slot() { slot.field.type_name() } else { "_" };
        say!(out, self, " cannot be compared with ", self.input(), self.place());
        if opaque::may_be_trusted(layout, written) {
            note!(
                out,
                "The scalars in `",
                written,
                "` are not known. If the type is yours, put `#[derive(WgslLayout)]` on it, with `#[wgsl(describe_only)]` if it is a `repr(C)` struct."
            );
        } else {
            opaque::explain(layout, written, None, self.input().ty, out);
        }
    }

    pub(super) const fn pairing(&self, pairing: Pairing, out: &mut Text) {
        let buffer = self.buffer;
        match pairing {
            Pairing::Unfed => {
                match buffer.mode.attributes {
                    Some(_) => say!(out, "the attributes of ", self, " have no entry for ", self.input()),
                    None => say!(out, self, " has no field for ", self.input()),
                }
                if buffer.inputs.are_numbered {
                    say!(out, " at location ", self.input().location());
                }
                say!(out, self.place());
                self.note_unknown_fields(out);
            }
            Pairing::FedTwice(other) => {
                say!(out, self, " and `", &buffer.slots[other], "` both feed ", self.input(), self.place());
                note!(out, "Each input takes one field, or neighbours with the same `name`.");
            }
            Pairing::Indivisible(inputs) => {
                let size = Bytes(self.slot().expect("this cause lies at a field").field.size());
                say!(
                    out,
                    self,
                    " is ",
                    size,
                    ", which does not divide among the ",
                    inputs,
                    " inputs in its `name`",
                    self.place()
                );
                note!(
                    out,
                    "The inputs must fill the field back to back, or be the elements of an array, as the columns of a matrix are."
                );
            }
            Pairing::Crossed(own) => {
                let (input, own) = (self.input(), buffer.inputs.member(own));
                say!(out, self, " has `location = ", input.location(), "`, which is that of ", input, self.place());
                note!(
                    out,
                    "Another field has that name, and ",
                    own,
                    " is at location ",
                    own.location(),
                    ". To cross them on purpose, pair them with `name`."
                );
            }
        }
        self.note_held(out);
    }

    /// A field that is not read may be meant for an unfed input, which its type hides.
    const fn note_unknown_fields(&self, out: &mut Text) {
        let (buffer, mut slot) = (self.buffer, 0);
        while slot < buffer.slots.len() {
            let it = &buffer.slots[slot];
            if buffer.mode.attributes.is_none()
                && it.field.size() > 0
                && buffer.opaque_at(it.field.offset).is_some()
                && !buffer.feeds_any(slot)
            {
                return note!(
                    out,
                    "The scalars in `",
                    it,
                    ": ",
                    it.field.type_name(),
                    "` are not known. If it is meant for an input, derive `WgslLayout` on its type, or describe it with `as`."
                );
            }
            slot += 1;
        }
    }

    const fn note_held(&self, out: &mut Text) {
        if let Origin::Held = self.buffer.mode.origin {
            note!(
                out,
                "The table is that of the vertex check on `",
                self.buffer.layout,
                "`, which its pipelines use. Make this shader's inputs fit it, or give the type a check for this entry point."
            );
        }
    }

    pub(super) const fn content(&self, content: Content, out: &mut Text) {
        let input = self.input();
        match content {
            Content::NoFormat(None) => say!(out, self, " holds no scalars that could feed ", input, self.place()),
            Content::NoFormat(Some((scalar, count))) => self.no_format(scalar, count, out),
            Content::Kind(format) => {
                say!(out, self, " has the format `", format, "`, which does not suit ", input, self.place());
                note!(
                    out,
                    "Float, unorm and snorm formats feed `f32`; uint formats feed `u32`; sint formats feed `i32`. A format that is not stated must have as many components as its input."
                );
            }
            Content::Size(format, size) => {
                say!(
                    out,
                    self,
                    " is ",
                    Bytes(size),
                    ", but the `",
                    format,
                    "` for ",
                    input,
                    " is ",
                    format.size(),
                    self.place()
                );
                match size > format.size() {
                    true => note!(out, "The rest of the field would not reach the shader."),
                    false => note!(out, "The attribute would run into what follows the field."),
                }
            }
            Content::Storage(format, at) => self.storage(format, at, out),
        }
        self.note_held(out);
    }

    const fn no_format(&self, scalar: Scalar, count: usize, out: &mut Text) {
        let input = &self.buffer.inputs.all[self.input_index()];
        say!(out, self, " holds ", count, " of `", scalar, "`, but ", self.input());
        say!(out, " takes ", input.lanes, " of `", input.scalar, "`", self.place());
        match (Format::plain(scalar, count), Format::of(scalar, count, input.scalar)) {
            _ if count > MOST_LANES => note!(
                out,
                "An attribute has at most four components. A matrix takes a location for each column, so give it a type that shows its columns."
            ),
            (None, _) => note!(out, "No vertex format holds ", count, " of `", scalar, "`."),
            (_, None) => note!(out, "No format converts one into the other."),
            _ if count == input.lanes => {
                note!(out, "Integers reach a float input only through a format that scales them.")
            }
            _ => {}
        }
    }

    const fn storage(&self, format: Format, at: usize, out: &mut Text) {
        let buffer = self.buffer;
        say!(out, "the `", format, "` for ", self.input(), " reads `", format.info().stored, "` at offset ", at);
        say!(out, ", but `", buffer.layout);
        if let Some(slot) = buffer.slot_at(at) {
            say!(out, "::", &buffer.slots[slot]);
        }
        match buffer.region().scalar_at(at) {
            Some(scalar) if !buffer.is_filler_at(at) => say!(out, "` holds `", scalar, "` there", self.place()),
            _ => say!(out, "` has no data that starts there", self.place()),
        }
    }

    pub(super) const fn entry(&self, entry: Attribute, misplaced: Misplaced, out: &mut Text) {
        let (buffer, input) = (self.buffer, self.input());
        if let Misplaced::OffItsField(offset) = misplaced {
            say!(out, "`");
            self.write_path(out);
            if matches!(buffer.feeds[self.input_index()], Some(feed) if feed.nested) {
                say!(out, ".", input.name);
            }
            say!(out, "` is at offset ", offset, ", but the table reads ", input, " from ", entry.offset, self.place());
        } else {
            say!(out, "the table reads ", input, " from bytes ", entry.offset, "..", entry.end());
        }
        match misplaced {
            Misplaced::OffItsField(_) => match (buffer.slot_at(entry.offset), self.fault.slot) {
                (Some(slot), Some(own)) if slot != own => {
                    note!(out, "Offset ", entry.offset, " lies in `", &buffer.slots[slot], "`.")
                }
                _ => {}
            },
            Misplaced::Straddles => {
                say!(out, ", which start in ", self, " and cross a border", self.place());
                note!(out, "An entry lies within one field or column, or covers whole ones.");
            }
            Misplaced::Overlaps(other) => {
                say!(
                    out,
                    " of ",
                    self,
                    ", and location ",
                    other.location,
                    " from ",
                    other.offset,
                    "..",
                    other.end(),
                    self.place()
                );
                note!(out, "No two entries read the same bytes.");
            }
            Misplaced::Exchanged(other) => {
                say!(out, " of ", self, ", whose components are those of location ", other.location, self.place());
                note!(
                    out,
                    "The entry there has as many as this input, so their locations seem swapped. If they are not, pair the fields with `name`."
                );
            }
            Misplaced::OutsideMatrix(slot) => {
                let matrix = &buffer.slots[slot];
                say!(out, " of ", self, ", but `", matrix, "` starts at ", matrix.field.offset, self.place());
                note!(
                    out,
                    "The input is named like a column of that field, whose end no entry reads. If it is none, pair it with `name`."
                );
            }
            Misplaced::LeavesGap => {
                say!(out, ", but not the part of ", self, " before them", self.place());
                note!(out, "The entries in a field follow one another from its start.");
            }
            Misplaced::Follows(other) => {
                say!(out, " of ", self, ", and the later location ", other.location, " from before them", self.place());
                note!(
                    out,
                    "The columns of a field go to their inputs in order, unless its `name` lists them in another."
                );
            }
        }
        self.note_held(out);
    }

    pub(super) const fn rule(&self, rule: Rule, out: &mut Text) {
        let (buffer, stride, place) = (self.buffer, self.buffer.stride, self.place());
        match rule {
            Rule::Misaligned(Attribute { location, offset, format, .. }) => {
                say!(out, self, " feeds location ", location, " from offset ", offset);
                say!(out, ", which is no multiple of ", format.align(), place);
                note!(out, "WebGPU aligns `", format, "` to ", Bytes(format.align()), ".");
            }
            Rule::PastStride(entry) => {
                say!(out, "location ", entry.location, " of `", buffer.layout, "` ends at ", entry.end());
                say!(out, ", but a vertex is only ", Bytes(stride), place);
                note!(out, "An attribute must lie within the stride.");
            }
            Rule::Location(location) => {
                say!(out, "the table of `", buffer.layout, "` has location ", location);
                say!(out, ", but locations must be below ", buffer.header.max_vertex_attributes, place);
                note!(out, "If the program asks the device for more, say so with `max_vertex_attributes`.");
            }
            Rule::RepeatedEntry(location) => {
                say!(out, "the table of `", buffer.layout, "` has two entries for location ", location, place);
                note!(out, "Each location takes one attribute.");
            }
            Rule::Stride if stride <= buffer.header.max_vertex_stride => {
                say!(
                    out,
                    self,
                    " is ",
                    Bytes(stride),
                    ", but a vertex stride must be a multiple of ",
                    STRIDE_ALIGN,
                    place
                );
            }
            Rule::Stride => {
                let api = if buffer.header.webgl2 == 1 { "WebGL2" } else { "WebGPU" };
                say!(
                    out,
                    self,
                    " is ",
                    Bytes(stride),
                    ", but ",
                    api,
                    " allows a vertex stride of ",
                    buffer.header.max_vertex_stride,
                    place
                );
                note!(out, "Split it into two vertex buffers, or use smaller formats.");
            }
            Rule::StaleStride(stated) => {
                say!(out, self, " is ", Bytes(stride), ", but its layout has an `array_stride` of ");
                out.push_number(stated as u128);
                say!(out, place);
            }
        }
    }

    /// A stale stride comes with stale offsets, and is mended in the same step.
    pub(super) const fn note_stride(&self, out: &mut Text) {
        let buffer = self.buffer;
        match buffer.mode.attributes {
            Some(Attributes { stride: Some(stated), .. }) if *stated != buffer.stride as u64 => {
                let is_cause = matches!(self.fault.cause, Cause::Rule(Rule::StaleStride(_)));
                let lead =
                    if is_cause { "Write" } else { "The layout's stride is not the struct's size either: write" };
                note!(out, lead, " `array_stride: size_of::<", buffer.layout, ">() as u64`.");
            }
            _ => {}
        }
    }
}
