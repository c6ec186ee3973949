//! The words for a fault: its cause in one line, and the rule behind it.

use super::pairing::Pairing;
use super::{Cause, Fault, Queue, map, suggestion};
use crate::layout::{Kind, Layout, Opaque};
use crate::names::Nearest;
use crate::scalar::Scalar;
use crate::slot::{self, NONE, Slot};
use crate::table::{Member, MemberRecord, Run, Shape, Type, TypeRecord};
use crate::text::{Bytes, Extent, Part, Text};
use crate::verdict::Difference;

/// How many further unpaired names one message lists.
const MAX_LISTED: usize = 6;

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
        let (
            pairing,
            Fault {
                cause,
                slot,
                member,
            },
        ) = (self.pairing, self.fault);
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
            Cause::UnknownName(name) => return self.unknown_name(name, "name", out),
            Cause::UnknownIgnore(name) => return self.unknown_name(name, "ignore", out),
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
                difference.rust = Some(Extent {
                    offset: 0,
                    size: pairing.subject.layout.size,
                });
                difference.wgsl = Some(Extent {
                    offset: 0,
                    size: wgsl,
                });
                self.total(wgsl, out);
            }
        }
        if pairing.subject.via.is_none()
            && pairing
                .members
                .get(pairing.members.len - 1)
                .has(MemberRecord::HAS_LOCATION)
        {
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
        suggestion::write(pairing, out);
    }

    const fn write_path(&self, slot: usize, out: &mut Text) {
        let mut fields = self.write_way_to(self.index, out);
        if slot != NONE && !self.pairing.whole {
            separate(&mut fields, out);
            say!(out, &self.pairing.slots[slot]);
        } else if slot == NONE
            && self.fault.member != NONE
            && !matches!(self.fault.cause, Cause::Unpaired)
        {
            separate(&mut fields, out);
            say!(out, self.member().name);
        }
    }

    /// Returns how many fields it named.
    const fn write_way_to(&self, index: usize, out: &mut Text) -> usize {
        let subject = self.queue.get(index);
        let Some(via) = subject.via else {
            say!(out, subject.layout.name_or("the Rust type"));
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
        Path {
            report: self,
            slot: self.fault.slot,
        }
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

    /// Names the WGSL struct, with the place of its first member.
    const fn write_struct(&self, out: &mut Text) {
        say!(
            out,
            "WGSL's `",
            self.pairing.subject.ty,
            "`",
            self.pairing.members.get(0).place()
        );
    }

    const fn nearest_member(&self, name: &[u8], only_missing: bool) -> Option<usize> {
        let (mut nearest, mut best, mut index) = (Nearest::to(name), None, 0);
        while index < self.pairing.members.len {
            if (!only_missing || self.pairing.is_missing(index))
                && nearest.offer(self.pairing.members.name(index))
            {
                best = Some(index);
            }
            index += 1;
        }
        best
    }

    const fn unknown_name(&self, name: &str, option: &str, out: &mut Text) {
        say!(
            out,
            "`",
            option,
            "` on ",
            self.path(),
            " gives `",
            name,
            "`, which is no member of "
        );
        self.write_struct(out);
        if let Some(member) = self.nearest_member(name.as_bytes(), false) {
            return note!(
                out,
                "Did you mean `",
                self.pairing.members.name(member),
                "`?"
            );
        }
        say!(out, "\n");
        let (start, mut index) = (out.position(), 0);
        while index < self.pairing.members.len && index < 2 * MAX_LISTED {
            say!(
                out,
                if index == 0 {
                    "Its members are `"
                } else {
                    ", `"
                },
                self.pairing.members.name(index),
                "`"
            );
            index += 1;
        }
        say!(
            out,
            if index < self.pairing.members.len {
                " and more."
            } else {
                "."
            }
        );
        out.wrap_from(start);
    }

    const fn not_consecutive(&self, out: &mut Text) {
        let before = self.pairing.members.get(self.slot().last);
        say!(
            out,
            self.path(),
            " cannot cover ",
            self.member(),
            self.member().place(),
            ": it does not follow ",
            before
        );
        note!(
            out,
            "The list in `name` must give consecutive members, in the shader's order."
        );
    }

    const fn claimed_twice(&self, out: &mut Text) {
        let other = &self.pairing.slots[self.pairing.owner(self.fault.member)];
        say!(
            out,
            self.path(),
            " and `",
            other,
            "` both name ",
            self.member(),
            self.member().place()
        );
        note!(
            out,
            "Fields that make one member together must follow each other, and name that member alone."
        );
    }

    const fn opaque(&self, layout: &Layout, out: &mut Text) {
        let member = self.member();
        let written = match (self.fault.slot, self.pairing.rules.tail) {
            (NONE, Some(tail)) => tail.text,
            _ => self.slot().field.type_name,
        };
        say!(
            out,
            self.path(),
            " cannot be compared with ",
            member,
            member.place(),
            ": "
        );
        explain_opaque(layout, written, out);
        if self.fault.slot != NONE && !self.pairing.whole {
            say!(out, "\n  - write `#[wgsl(as = ");
            super::write_type(member.ty, self.slot().field.size() > member.ty.size(), out);
            say!(out, ")]` on the field, if it holds that\n", BITCAST);
        }
    }

    const fn too_intricate(&self, out: &mut Text) {
        say!(
            out,
            self.path(),
            " is too unlike ",
            self.member(),
            self.member().place(),
            " to be compared"
        );
        note!(
            out,
            "One side is a deep tree of structs, and the other is flat. Give both the same structs, or write `#[wgsl(bitcast)]` on the field to compare only its offset and size."
        );
    }

    const fn no_runtime_array(&self, out: &mut Text) {
        let last = self.pairing.members.get(self.pairing.members.len - 1);
        say!(
            out,
            self.path(),
            " has a tail, but the shader's struct ends in ",
            last,
            last.place()
        );
        note!(
            out,
            "`tail = T` and a last field `[T]` stand for a runtime-sized `array<T>`. Remove the tail, or leave the length out in the shader."
        );
    }

    const fn unpaired(&self, out: &mut Text) {
        let (pairing, Fault { slot, member, .. }) = (self.pairing, self.fault);
        let mut explained = member;
        if slot == NONE {
            say!(
                out,
                self.path(),
                " has no field for ",
                self.member(),
                self.member().place()
            );
            if !pairing.slots.is_empty() {
                let name = self.member().name;
                let (taken_by, read) = (
                    slot::at_offset(pairing.slots, self.member().offset()),
                    self.member().has(MemberRecord::READ),
                );
                if taken_by != NONE && pairing.slots[taken_by].first == NONE {
                    note!(
                        out,
                        "In its place lies `",
                        &pairing.slots[taken_by],
                        "`, which counts as padding",
                        if read {
                            ", but the shader reads `"
                        } else {
                            ". If that holds `"
                        },
                        name,
                        if read {
                            "`."
                        } else {
                            "`, rename it or give it a `#[wgsl(name = ..)]`."
                        }
                    );
                }
                note!(
                    out,
                    "Each member needs a field of its name. To leave it out on purpose, write `ignore = [\"",
                    name,
                    "\"]` in `#[wgsl(..)]`."
                );
            }
        } else {
            say!(out, self.path(), " has no member in ");
            self.write_struct(out);
            match self.likely_member(slot) {
                Some(likely) => {
                    let (member, name) =
                        (pairing.members.get(likely), pairing.members.name(likely));
                    note!(
                        out,
                        "Did you mean ",
                        member,
                        member.place(),
                        "? Rename the field, or write `#[wgsl(name = \"",
                        name,
                        "\")]` on it."
                    );
                    explained = likely;
                }
                None => note!(
                    out,
                    "Fields pair with members by ",
                    if self.slot().field.is_positional() {
                        "position"
                    } else {
                        "name"
                    },
                    ". If the shader should read it, add the member there. If it is padding, write `#[wgsl(skip)]` on it, or start its name with `_`."
                ),
            }
        }
        self.list_other_unpaired(explained, out);
    }

    /// The missing member that a stray field was probably meant for.
    const fn likely_member(&self, slot: usize) -> Option<usize> {
        let field = &self.pairing.slots[slot];
        match (
            self.nearest_member(field.name(), true),
            self.pairing.member_at(field.field.offset),
        ) {
            (Some(member), _) => Some(member),
            (None, Some((member, _))) if self.pairing.is_missing(member) => Some(member),
            _ => None,
        }
    }

    /// Faults in names do not cause one another, so one build shows them all.
    const fn list_other_unpaired(&self, explained: usize, out: &mut Text) {
        let pairing = self.pairing;
        let (mut listed, mut slot, mut member) = (0, 0, 0);
        let mut mentioned = [explained; MAX_LISTED];
        while slot < pairing.slots.len() && listed < MAX_LISTED {
            if slot != self.fault.slot && pairing.is_stray(slot) {
                match self.likely_member(slot) {
                    Some(likely) if likely != explained => {
                        note!(
                            out,
                            "`",
                            &pairing.slots[slot],
                            "` has no member either. Did you mean `",
                            pairing.members.name(likely),
                            "`?"
                        );
                        mentioned[listed] = likely;
                    }
                    _ => note!(out, "`", &pairing.slots[slot], "` has no member either."),
                }
                listed += 1;
            }
            slot += 1;
        }
        while member < pairing.members.len && listed < MAX_LISTED && !pairing.slots.is_empty() {
            let mut index = 0;
            while index < MAX_LISTED && mentioned[index] != member {
                index += 1;
            }
            if index == MAX_LISTED && pairing.is_missing(member) {
                note!(
                    out,
                    "There is also no field for ",
                    pairing.members.get(member),
                    "."
                );
                listed += 1;
            }
            member += 1;
        }
    }

    const fn offset(&self, out: &mut Text) {
        let (pairing, member, field) = (self.pairing, self.member(), &self.slot().field);
        say!(
            out,
            self.path(),
            " is at offset ",
            field.offset,
            ", but ",
            member,
            " is at ",
            member.offset(),
            member.place()
        );

        let mut earlier = 0;
        while earlier < self.fault.member
            && (!pairing.is_paired(earlier) || pairing.owner(earlier) < self.fault.slot)
        {
            earlier += 1;
        }
        if earlier < self.fault.member {
            return note!(
                out,
                "The order differs: the shader has `",
                pairing.members.name(earlier),
                "` before `",
                member.name,
                "`."
            );
        }
        let before = pairing.members.get(self.fault.member.saturating_sub(1));
        if field.offset < member.offset() {
            if before.has(MemberRecord::HAS_SIZE) && before.extent().end() <= field.offset {
                note!(
                    out,
                    "The `@size` on `",
                    before.name,
                    "` leaves room before it."
                );
            } else if field.offset < before.extent().end() {
                note!(
                    out,
                    "The shader has ",
                    before,
                    " before it, at ",
                    before.extent(),
                    "."
                );
            } else if member.has(MemberRecord::HAS_ALIGN) {
                note!(
                    out,
                    "Its `@align` puts it at a multiple of ",
                    Bytes(member.record.align),
                    "."
                );
            } else {
                note!(
                    out,
                    "WGSL aligns `",
                    member.ty,
                    "` to ",
                    Bytes(member.record.align),
                    "; Rust aligns `",
                    field.type_name,
                    "` to ",
                    field.align,
                    "."
                );
            }
        } else if member.offset() % field.align != 0 {
            note!(
                out,
                "Rust aligns `",
                field.type_name,
                "` to ",
                Bytes(field.align),
                ", so it cannot lie at ",
                member.offset(),
                "."
            );
        } else if before.ty.is_vec3() && before.extent().end() == member.offset() {
            note!(
                out,
                "`",
                before.ty,
                "` is aligned to ",
                Bytes(before.ty.record.align),
                " but only ",
                before.ty.size(),
                " long, so `",
                member.name,
                "` follows it with no padding."
            );
        } else {
            note!(
                out,
                "There is too much padding before it: WGSL aligns `",
                member.ty,
                "` to only ",
                Bytes(member.record.align),
                "."
            );
        }
    }

    const fn size(&self, wgsl: usize, out: &mut Text) {
        let (slot, member, rust) = (self.slot(), self.member(), self.rust_extent().size);
        say!(out, self.path());
        let group_end = self.pairing.group_end(self.fault.slot);
        if group_end > self.fault.slot + 1 {
            say!(out, " through `", &self.pairing.slots[group_end - 1], "`");
        }
        say!(out, " is ", Bytes(rust), ", but ", member);
        if slot.last != slot.first {
            say!(out, " through ", self.pairing.members.get(slot.last));
        }
        say!(out, " is ", wgsl, member.place());
        if slot.last == slot.first && group_end == self.fault.slot + 1 {
            explain_size(slot.field.layout(), member.ty, out);
        }
        if rust > wgsl && self.pairing.whole {
            self.offer_size(rust, out);
        } else if rust > wgsl
            && member.offset() + rust
                <= self
                    .pairing
                    .offset_or_end(self.pairing.next_data(slot.last + 1))
        {
            note!(
                out,
                "If its other bytes are padding, write `#[wgsl(padded)]` on it."
            );
        }
    }

    const fn overlap(&self, next: usize, out: &mut Text) {
        let (member, next, rust) = (
            self.member(),
            self.pairing.members.get(next),
            self.rust_extent(),
        );
        say!(
            out,
            self.path(),
            " ends at ",
            rust.end(),
            ", but ",
            next,
            " starts at ",
            next.offset(),
            next.place()
        );
        note!(
            out,
            member,
            " is only ",
            Bytes(member.ty.size()),
            " long, and `",
            next.name,
            "` follows it. A field may be wider than its member only over padding."
        );
    }

    const fn stride(&self, rust: usize, run: Run, out: &mut Text) {
        let member = self.member();
        say!(
            out,
            self.path(),
            " has a stride of ",
            Bytes(rust),
            ", but ",
            member,
            " has one of ",
            run.stride,
            member.place()
        );
        explain_stride(member.ty, run, out);
    }

    const fn scalar(&self, rust: Option<Scalar>, wgsl: Scalar, out: &mut Text) {
        let member = self.member();
        match rust {
            Some(rust) => say!(out, self.path(), " holds `", rust, "`"),
            None => say!(out, self.path(), " holds padding"),
        }
        say!(
            out,
            " where ",
            member,
            " reads `",
            wgsl,
            "`",
            member.place()
        );
        match rust {
            Some(rust) if rust.is(wgsl) => note!(out, "The two do not start at the same byte."),
            Some(rust @ (Scalar::Bool | Scalar::Usize | Scalar::Isize)) => {
                explain_scalars(rust, wgsl, out)
            }
            Some(_) if self.fault.slot == NONE || self.pairing.whole => note!(
                out,
                "The shader takes the bytes as they are; nothing is converted."
            ),
            Some(_) => note!(
                out,
                "The shader takes the bytes as they are; nothing is converted. If that is meant, write `#[wgsl(bitcast)]` on the field."
            ),
            None => note!(
                out,
                "Padding may only lie on bytes that the shader does not read."
            ),
        }
    }

    const fn total(&self, wgsl: usize, out: &mut Text) {
        let (pairing, ty) = (self.pairing, self.pairing.subject.ty);
        let (rust, last) = (
            pairing.subject.layout.size,
            pairing.members.get(pairing.members.len - 1),
        );
        say!(out, self.path(), " is ", Bytes(rust), ", but ");
        if pairing.members.tail().is_some() && wgsl == last.offset() {
            say!(out, last, " starts at ", wgsl, last.place());
            return note!(
                out,
                "A header must end where the runtime-sized array starts. WGSL aligns that array to ",
                Bytes(last.record.align),
                "."
            );
        }
        if pairing.rules.size.is_some() {
            return say!(out, "its `size` option says ", wgsl, last.place());
        }
        if pairing.whole && pairing.stride > 0 {
            say!(
                out,
                "the elements of `",
                last.name,
                "` lie ",
                wgsl,
                " apart",
                last.place()
            );
        } else {
            say!(out, "WGSL's `", ty, "` is ", wgsl, last.place());
        }
        if rust > wgsl {
            note!(
                out,
                "In an array, or with anything after it, the shader would read from the wrong place."
            );
            self.offer_size(rust, out);
        } else if last.has(MemberRecord::HAS_SIZE) {
            note!(
                out,
                "The `@size` on `",
                last.name,
                "` counts towards the size."
            );
        } else if pairing.is_padding(pairing.members.len - 1) {
            note!(
                out,
                "The shader's ",
                last,
                " lies at ",
                last.extent(),
                ", because WGSL aligns it to ",
                Bytes(last.record.align),
                "."
            );
        } else {
            note!(
                out,
                "WGSL rounds the size up to a multiple of the alignment, which is ",
                ty.record.align,
                " here."
            );
        }
    }

    const fn offer_size(&self, rust: usize, out: &mut Text) {
        if self.pairing.subject.via.is_none()
            && self.pairing.stride == 0
            && self.pairing.members.tail().is_none()
        {
            note!(
                out,
                "If it is this large on purpose, for dynamic offsets, write `size = ",
                rust,
                "` in `#[wgsl(..)]`."
            );
        }
    }
}

const fn separate(fields: &mut usize, out: &mut Text) {
    say!(out, if *fields == 0 { "::" } else { "." });
    *fields += 1;
}

pub(crate) const BITCAST: &str = "  - write `#[wgsl(bitcast)]` on it, to compare only its size";

/// Ends the first line, and starts the list of ways out.
pub(crate) const fn explain_opaque(layout: &Layout, written: &str, out: &mut Text) {
    if let Kind::Opaque(Opaque::MaybeRows) = layout.kind {
        say!(out, "`", written, "` may be stored row by row");
        say!(
            out,
            "\nWGSL stores a matrix column by column. Do one of these:\n  - write the type as one of mint's `ColumnMatrix` types"
        );
    } else {
        say!(out, "the scalars in `", written, "` are not known");
        say!(
            out,
            "\nDo one of these:\n  - put `#[derive(WgslLayout)]` on that type, with\n    `#[wgsl(describe_only)]` if it is a `repr(C)` struct"
        );
    }
}

/// Says at which level two types of different sizes part ways.
const fn explain_size(mut layout: &Layout, mut ty: Type, out: &mut Text) {
    let (rust, wgsl) = (layout.innermost().0.scalar(), ty.innermost().0.lanes());
    if let (Some(rust), Some((wgsl, _))) = (rust, wgsl) {
        if rust.size() != wgsl.size() && !(rust.packs() && wgsl.is(Scalar::U32) && layout.size >= 4)
        {
            return explain_scalars(rust, wgsl, out);
        }
    }
    loop {
        match (layout.elements(), ty.shape()) {
            (Some((element, len)), Shape::Run(run)) if element.size == run.stride => {
                return note!(
                    out,
                    "It has ",
                    len,
                    " where `",
                    ty,
                    "` has ",
                    run.count,
                    if ty.is(TypeRecord::MATRIX) {
                        " columns."
                    } else {
                        " elements."
                    }
                );
            }
            (Some((element, _)), Shape::Run(run)) if element.scalar().is_none() => {
                if let Shape::Run(_) = run.element.shape() {
                    (layout, ty) = (element, run.element);
                    continue;
                }
                explain_stride(ty, run, out);
                return note!(out, "In Rust they lie ", Bytes(element.size), " apart.");
            }
            (_, Shape::Run(run)) => return explain_stride(ty, run, out),
            (_, Shape::Vector(scalar, lanes)) => {
                return note!(out, "`", ty, "` is ", lanes, " lanes of `", scalar, "`.");
            }
            (_, Shape::Scalar(scalar)) => {
                return note!(out, "The shader reads one `", scalar, "` there.");
            }
            (_, Shape::Struct(_)) => {
                return note!(
                    out,
                    "The size of `",
                    ty,
                    "` includes the padding at its end."
                );
            }
        }
    }
}

const fn explain_scalars(rust: Scalar, wgsl: Scalar, out: &mut Text) {
    match rust {
        Scalar::Bool => note!(
            out,
            "A `bool` cannot be shared with a shader. Store it as `",
            wgsl,
            "`."
        ),
        Scalar::Usize | Scalar::Isize => note!(
            out,
            "The width of `",
            rust,
            "` depends on the target. Store it as `",
            wgsl,
            "`."
        ),
        _ => note!(
            out,
            "It holds `",
            rust,
            "` where the shader reads `",
            wgsl,
            "`."
        ),
    }
}

const fn explain_stride(mut outer: Type, run: Run, out: &mut Text) {
    while let Shape::Run(level) = outer.shape() {
        if level.element.at == run.element.at {
            break;
        }
        outer = level.element;
    }
    let (padded, columns) = (
        run.stride > run.element.size(),
        outer.is(TypeRecord::MATRIX),
    );
    if columns && padded {
        note!(
            out,
            "WGSL pads each column of `",
            outer,
            "` to ",
            Bytes(run.stride),
            "."
        );
    } else if columns {
        note!(
            out,
            "`",
            outer,
            "` is ",
            run.count,
            " columns of ",
            Bytes(run.stride),
            ", stored one after another."
        );
    } else if padded {
        note!(
            out,
            "In an array, WGSL pads each `",
            run.element,
            "` to ",
            Bytes(run.stride),
            "."
        );
    } else {
        note!(
            out,
            "Each `",
            run.element,
            "` in the array takes ",
            Bytes(run.stride),
            "."
        );
    }
}
