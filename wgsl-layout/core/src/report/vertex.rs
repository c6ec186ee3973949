//! The words for a fault in a vertex buffer.

use super::{Summary, misuse, opaque, spelling};
use crate::format::Format;
use crate::layout::Layout;
use crate::names::{self, Nearest};
use crate::region::slot_at;
use crate::scalar::Scalar;
use crate::slot::Slot;
use crate::table::{Member, Place};
use crate::text::{self, Bytes, Part, Text};
use crate::vertex::fault::{Cause, Fault};
use crate::vertex::{Attribute, Buffer, MAX_ATTRIBUTES, UnionFault};

struct Report<'b, 'r, 'a> {
    buffer: &'b Buffer<'r, 'a>,
    fault: Fault<'a>,
}

/// The field at fault, or the type.
impl Part<&Report<'_, '_, '_>> {
    const fn write(self, out: &mut Text) {
        out.push(b"`");
        self.0.write_path(out);
        out.push(b"`");
    }
}

pub(crate) const fn write<'a>(buffer: &Buffer<'_, 'a>, fault: Fault<'a>, out: &mut Text) -> Summary {
    if out.is_muted() {
        return Summary::NONE;
    }
    let report = Report { buffer, fault };
    report.write_path(out);
    let message_at = out.position();
    report.write(out);
    let rust = if let Some(slot) = report.slot() { Some(slot.extent()) } else { None };
    Summary { message_at, rust, wgsl: None }
}

pub(crate) const fn write_union(fault: &UnionFault, out: &mut Text) {
    match *fault {
        UnionFault::FedTwice { location, by: [first, second], input } => {
            let (first, second) = (first.name_or("a buffer"), second.name_or("a buffer"));
            say!(out, "`", first, "` and `", second, "` both feed location ", location);
            if let Some(input) = input {
                say!(out, ", ", input, input.place());
            }
            note!(
                out,
                "Each location must come from one buffer. Limit each type's check to its own inputs, as in `locations = 5..=8`."
            );
        }
        UnionFault::Unfed(input) => {
            say!(out, "no buffer feeds ", input, " at location ", input.location(), input.place());
            note!(
                out,
                "Add the type that holds it to the list, or give one of the types a field for it and widen that type's `locations`."
            );
        }
    }
}

pub(crate) const fn write_no_check(layout: &Layout, out: &mut Text) {
    say!(out, "`", layout, "` has no vertex check to take attributes from");
    note!(out, "Name the entry point on it, as in `#[wgsl(file = \"..\", vertex = \"vs_main\")]`.");
}

pub(crate) const fn write_lacking_format(Attribute { location, format, .. }: Attribute, out: &mut Text) {
    say!(out, "location ", location, " needs the format `", format, "`, which this version of wgpu lacks");
}

impl<'a> Report<'_, '_, 'a> {
    const fn write_path(&self, out: &mut Text) {
        say!(out, self.buffer.layout);
        if let Some(slot) = self.slot() {
            say!(out, "::", slot);
        }
    }

    const fn slot(&self) -> Option<&Slot<'a>> {
        if let Some(slot) = self.fault.slot { Some(&self.buffer.slots[slot]) } else { None }
    }

    const fn input_index(&self) -> usize {
        self.fault.input.expect("this cause lies at an input")
    }

    const fn input(&self) -> Member<'a> {
        self.buffer.inputs.get(self.input_index())
    }

    const fn write(&self, out: &mut Text) {
        let (buffer, stride) = (self.buffer, self.buffer.layout.size);
        match self.fault.cause {
            Cause::Misuse(misuse) => return misuse::explain(&misuse, buffer.layout, out),
            Cause::Opaque(layout) => {
                let field = if let Some(slot) = self.slot() { Some(&slot.field) } else { None };
                let written = if let Some(field) = field { field.type_name() } else { "_" };
                say!(out, self, " cannot be compared with ", self.input(), self.input().place());
                return opaque::explain(layout, written, field, self.input().ty, out);
            }
            Cause::Unreadable => {
                say!(out, "the attribute table of ", self, " cannot be read");
                return note!(
                    out,
                    "It has more than ",
                    MAX_ATTRIBUTES,
                    " entries, an offset of gigabytes, or a format that is newer than this version of wgsl-layout."
                );
            }
            Cause::Unfed => return self.unfed(out),
            Cause::FedTwice(other) => {
                say!(out, self, " and `", &buffer.slots[other], "` both feed ", self.input(), self.input().place());
                note!(out, "Each input takes one field. Change the `name` or `location` of one of them.");
            }
            Cause::Indivisible(inputs) => {
                say!(
                    out,
                    self,
                    " is ",
                    Bytes(self.slot().expect("this cause lies at a field").field.size()),
                    ", which does not divide among the ",
                    inputs,
                    " inputs in its `name`",
                    self.place()
                );
                note!(
                    out,
                    "The inputs must fill the field back to back, or be the elements of an array, as the columns of `[[f32; 4]; 3]` are."
                );
            }
            Cause::NoFormat(lanes) => self.no_format(lanes, out),
            Cause::Kind(format) => {
                say!(
                    out,
                    self,
                    " has the format `",
                    format,
                    "`, which does not suit ",
                    self.input(),
                    self.input().place()
                );
                note!(
                    out,
                    "Float, unorm and snorm formats feed `f32`; uint formats feed `u32`; sint formats feed `i32`. A format that is not stated must have as many components as its input."
                );
                if let Some((wanted, components)) = self.input().ty.lanes() {
                    if let Some(better) = Format::of(format.info().stored, components, Some(wanted)) {
                        note!(out, "`", better, "` would suit it.");
                    }
                }
            }
            Cause::Size(format) => {
                let size = if let Some(feed) = buffer.feeds[self.input_index()] { feed.size } else { 0 };
                say!(
                    out,
                    self,
                    " is ",
                    Bytes(size),
                    ", but the `",
                    format,
                    "` for ",
                    self.input(),
                    " is ",
                    format.size(),
                    self.input().place()
                );
                match size > format.size() {
                    true => note!(
                        out,
                        "The rest of the field would not reach the shader. If that is meant, write `#[wgsl(padded)]` on it."
                    ),
                    false => note!(
                        out,
                        "The attribute would run into what follows the field. Shorten the format or widen the field."
                    ),
                }
            }
            Cause::Storage(attribute, at) => self.storage(attribute, at, out),
            Cause::Misplaced(entry) => {
                let offset = if let Some(feed) = buffer.feeds[self.input_index()] { feed.offset } else { 0 };
                say!(out, "`");
                self.write_path(out);
                if matches!(buffer.feeds[self.input_index()], Some(feed) if feed.nested) {
                    say!(out, ".", self.input().name);
                }
                say!(
                    out,
                    "` is at offset ",
                    offset,
                    ", but the table reads ",
                    self.input(),
                    " from ",
                    entry.offset,
                    self.input().place()
                );
                match slot_at(buffer.slots, entry.offset) {
                    Some(slot) if !matches!(self.fault.slot, Some(own) if own == slot) => {
                        note!(out, "Offset ", entry.offset, " lies in `", &buffer.slots[slot], "`.")
                    }
                    _ => {}
                }
                note!(
                    out,
                    "Give location ",
                    entry.location,
                    " the offset ",
                    offset,
                    ", or let `vertex_attributes!` write the table."
                );
            }
            Cause::Misaligned(attribute) => {
                let align = if attribute.format.size() < 4 { attribute.format.size() } else { 4 };
                say!(
                    out,
                    self,
                    " feeds location ",
                    attribute.location,
                    " from offset ",
                    attribute.offset,
                    ", which is no multiple of ",
                    align,
                    self.place()
                );
                note!(
                    out,
                    "WebGPU aligns `",
                    attribute.format,
                    "` to ",
                    Bytes(align),
                    ". Put `_pad: [u8; ",
                    align - attribute.offset % align,
                    "]` before it."
                );
            }
            Cause::PastStride(entry) => {
                say!(
                    out,
                    "location ",
                    entry.location,
                    " of `",
                    buffer.layout,
                    "` ends at ",
                    entry.end(),
                    ", but a vertex is only ",
                    Bytes(stride),
                    self.place()
                );
                note!(out, "An attribute must lie within the stride. Correct the entry's offset or format.");
            }
            Cause::Location(location) => {
                say!(
                    out,
                    "the table of `",
                    buffer.layout,
                    "` has location ",
                    location,
                    ", but locations must be below ",
                    buffer.header.max_vertex_attributes,
                    self.place()
                );
                note!(out, "If the program asks the device for more, say so with `max_vertex_attributes`.");
            }
            Cause::RepeatedEntry(location) => {
                say!(out, "the table of `", buffer.layout, "` has two entries for location ", location, self.place());
                note!(out, "Each location takes one attribute.");
            }
            Cause::StaleStride(stated) => {
                say!(out, self, " is ", Bytes(stride), ", but its layout has an `array_stride` of ");
                out.push_number(stated as u128);
                say!(out, self.place());
                note!(out, "Write `array_stride: size_of::<", buffer.layout, ">() as u64`.");
            }
            Cause::Stride if stride % 4 != 0 => {
                say!(out, self, " is ", Bytes(stride), ", but a vertex stride must be a multiple of 4", self.place());
                note!(
                    out,
                    "End the struct with `_pad: [u8; ",
                    4 - stride % 4,
                    "]`, which makes it ",
                    stride.next_multiple_of(4),
                    "."
                );
            }
            Cause::Stride => {
                let limit = buffer.header.max_vertex_stride;
                say!(
                    out,
                    self,
                    " is ",
                    Bytes(stride),
                    ", but ",
                    if buffer.header.webgl2 == 1 { "WebGL2" } else { "WebGPU" },
                    " allows a vertex stride of ",
                    limit,
                    self.place()
                );
                note!(out, "Split it into two vertex buffers, or use smaller formats.");
            }
        }
        self.write_map(out);
    }

    /// The input's place, or else the entry point's.
    const fn place(&self) -> Place<'a> {
        if self.fault.input.is_none() { self.buffer.table.root().place() } else { self.input().place() }
    }

    const fn unfed(&self, out: &mut Text) {
        let (buffer, input) = (self.buffer, self.input());
        if buffer.mode.attributes.is_some() {
            say!(
                out,
                "the attributes of ",
                self,
                " have no entry for ",
                input,
                " at location ",
                input.location(),
                input.place()
            );
        } else {
            say!(out, self, " has no field for ", input, " at location ", input.location(), input.place());
            self.offer_field(out);
        }
        self.offer_locations(out);
        self.write_map(out);
        if buffer.mode.attributes.is_some() {
            return;
        }
        say!(out, "\n\nthese fields would feed what is missing:");
        let mut index = 0;
        while index < buffer.inputs.len {
            if buffer.feeds[index].is_none() {
                say!(out, "\n    ");
                spelling::write_field_name(buffer.inputs.name(index), out);
                say!(out, ": ");
                spelling::write_type(buffer.inputs.get(index).ty, false, out);
                say!(out, ",");
            }
            index += 1;
        }
    }

    /// Offers the range of the inputs that are fed, if the unfed one lies outside it.
    const fn offer_locations(&self, out: &mut Text) {
        let (buffer, mut index, mut first, mut last) = (self.buffer, 0, usize::MAX, 0);
        while index < buffer.inputs.len {
            let location = buffer.inputs.get(index).location();
            if buffer.bytes_for(index).is_some() {
                first = if location < first { location } else { first };
                last = if location > last { location } else { last };
            }
            index += 1;
        }
        let unfed = self.input().location();
        if first <= last && (unfed < first || last < unfed) {
            note!(
                out,
                "If another buffer feeds it, limit this check to its own inputs: `locations = ",
                first,
                "..=",
                last,
                "`."
            );
        }
    }

    /// Points to an unread field that may have been meant for the input.
    const fn offer_field(&self, out: &mut Text) {
        let (buffer, input) = (self.buffer, self.input());
        let (mut nearest, mut best, mut index) = (Nearest::to(input.name), None, 0);
        while index < buffer.slots.len() {
            let slot = &buffer.slots[index];
            if !buffer.feeds_any(index) && !slot.field.options.skip && !names::is_filler(slot.name()) {
                let name = if let [name, ..] = slot.field.options.names { name.as_bytes() } else { slot.name() };
                if nearest.offer(name) || (best.is_none() && slot.field.size() % input.ty.size() == 0) {
                    best = Some(index);
                }
            }
            index += 1;
        }
        if let Some(best) = best {
            let slot = &buffer.slots[best];
            let is_matrix = slot.field.size() > 16;
            note!(
                out,
                "If `",
                slot,
                "` is meant for it, write `#[wgsl(location = ",
                input.location(),
                ")]` on that field",
                if is_matrix { ": a matrix takes a location for each column." } else { "." }
            );
        }
    }

    const fn no_format(&self, lanes: Option<(Scalar, usize)>, out: &mut Text) {
        let input = self.input();
        let (Some((scalar, count)), Some((wanted, components))) = (lanes, input.ty.lanes()) else {
            say!(out, self, " holds no scalars that could feed ", input, input.place());
            return self.offer_type(out);
        };
        say!(
            out,
            self,
            " holds ",
            count,
            " of `",
            scalar,
            "`, but ",
            input,
            " takes ",
            components,
            " of `",
            wanted,
            "`",
            input.place()
        );
        let packed = if scalar.is(Scalar::U32) && count == 1 && components > 1 {
            Format::of(Scalar::U8, components, Some(wanted))
        } else {
            None
        };
        match (packed, Format::of(scalar, count, Some(wanted))) {
            (Some(format), _) => {
                note!(out, "If its bytes are the components, write `#[wgsl(format = \"", format, "\")]` on it.")
            }
            (_, Some(format)) if count == components => {
                note!(
                    out,
                    "Integers reach a float input only through a format that scales them: write `#[wgsl(format = \"",
                    format,
                    "\")]` on the field."
                );
            }
            (_, Some(format)) => {
                note!(
                    out,
                    "WebGPU drops extra components, and fills missing ones with 0, 0, 0, 1. If that is meant, write `#[wgsl(format = \"",
                    format,
                    "\")]` on the field."
                );
            }
            _ if count > 4 => note!(
                out,
                "An attribute has at most four components. A matrix takes a location for each column: give it a type that shows them, such as `[[f32; 4]; 3]`, and `#[wgsl(location = ",
                input.location(),
                ")]`."
            ),
            _ if Format::of(scalar, count, None).is_none() => {
                note!(out, "No vertex format holds ", count, " of `", scalar, "`.")
            }
            _ if scalar.size() * count == input.ty.size() => {
                note!(
                    out,
                    "No format converts one into the other. To pass the bytes as they are, write `#[wgsl(bitcast)]` on the field."
                );
            }
            _ => note!(out, "No format converts one into the other."),
        }
        self.offer_type(out);
    }

    const fn offer_type(&self, out: &mut Text) {
        say!(out, "\nA field of type `");
        spelling::write_type(self.input().ty, false, out);
        say!(out, "` needs no attribute.");
    }

    const fn storage(&self, attribute: Attribute, at: usize, out: &mut Text) {
        let (buffer, format, input) = (self.buffer, attribute.format, self.input());
        say!(
            out,
            "the `",
            format,
            "` for ",
            input,
            " reads `",
            format.info().stored,
            "` at offset ",
            at,
            ", but `",
            buffer.layout
        );
        let slot = slot_at(buffer.slots, at);
        if let Some(slot) = slot {
            say!(out, "::", &buffer.slots[slot]);
        }
        match (slot, buffer.region().scalar_at(at)) {
            (Some(slot), Some(scalar)) if !names::is_filler(buffer.slots[slot].name()) => {
                say!(out, "` holds `", scalar, "` there", input.place())
            }
            _ => say!(out, "` has no data that starts there", input.place()),
        }
        note!(
            out,
            "Correct the format or the offset. To pass a field's bytes as they are, write `#[wgsl(bitcast)]` on it."
        );
    }

    /// A row for each input: where it is read from, and the field that lies there.
    const fn write_map(&self, out: &mut Text) {
        let buffer = self.buffer;
        let (mut width, mut index) = ("input".len(), 0);
        while index < buffer.inputs.len {
            let name = text::width_of(buffer.inputs.name(index));
            (width, index) = (if name > width { name } else { width }, index + 1);
        }
        say!(out, "\n\n");
        let line = out.position();
        say!(out, "    location  input");
        out.pad(line, width + 16);
        say!(out, "bytes     field");

        index = 0;
        while index < buffer.inputs.len {
            let input = buffer.inputs.get(index);
            say!(out, "\n");
            let line = out.position();
            say!(
                out,
                if matches!(self.fault.input, Some(at) if at == index) { "  > " } else { "    " },
                input.location()
            );
            out.pad(line, 14);
            say!(out, input.name);
            out.pad(line, width + 16);
            if let Some(read) = buffer.bytes_for(index) {
                say!(out, read);
                out.pad(line, width + 26);
                match slot_at(buffer.slots, read.offset) {
                    None => say!(out, "-"),
                    Some(slot) => say!(out, &buffer.slots[slot]),
                }
            } else {
                say!(out, "-");
            }
            index += 1;
        }
    }
}
