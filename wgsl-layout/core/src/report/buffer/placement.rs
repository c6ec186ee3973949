//! The words for faults in offsets, sizes and scalars, and for the WGSL rules behind them.

use super::context::Report;
use crate::buffer::fault::Oversize;
use crate::layout::Layout;
use crate::scalar::Scalar;
use crate::table::{MemberRecord, Run, Shape, Type, TypeRecord};
use crate::text::{Bytes, Text};

impl Report<'_, '_, '_> {
    /// A member that lies on one side of the one at fault, while its field lies on the other.
    const fn out_of_order(&self) -> Option<usize> {
        let mut member = 0;
        while member < self.pairing.members.len {
            let (is_before, slot) = (member < self.member_index(), self.slot_index());
            if matches!(self.pairing.owner(member), Some(owner) if owner != slot && is_before != (owner < slot)) {
                return Some(member);
            }
            member += 1;
        }
        None
    }

    pub(super) const fn offset(&self, out: &mut Text) {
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

        if let Some(other) = self.out_of_order() {
            let (first, second) =
                if other < self.member_index() { (other, self.member_index()) } else { (self.member_index(), other) };
            let (first, second) = (pairing.members.name(first), pairing.members.name(second));
            return note!(out, "The order differs: the shader has `", first, "` before `", second, "`.");
        }
        let before = pairing.members.get(self.member_index().saturating_sub(1));
        if field.offset < member.offset() {
            if before.has(MemberRecord::HAS_SIZE) && before.extent().end() <= field.offset {
                note!(out, "The `@size` on `", before.name, "` leaves room before it.");
            } else if field.offset < before.extent().end() {
                note!(out, "The shader has ", before, " before it, at ", before.extent(), ".");
            } else if member.has(MemberRecord::HAS_ALIGN) {
                note!(out, "Its `@align` puts it at a multiple of ", Bytes(member.record.align), ".");
            } else {
                note!(
                    out,
                    "WGSL aligns `",
                    member.ty,
                    "` to ",
                    Bytes(member.record.align),
                    "; Rust aligns `",
                    field.type_name(),
                    "` to ",
                    field.align,
                    "."
                );
            }
        } else if member.offset() % field.align != 0 {
            note!(
                out,
                "Rust aligns `",
                field.type_name(),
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

    pub(super) const fn size(&self, wgsl: usize, out: &mut Text) {
        let (slot, member, rust) = (self.slot(), self.member(), self.rust_extent().size);
        let covers = self.covers();
        say!(out, self.path());
        let group_end = self.pairing.group_end(self.slot_index());
        if group_end > self.slot_index() + 1 {
            say!(out, " through `", &self.pairing.slots[group_end - 1], "`");
        }
        let is_element = self.pairing.whole && self.pairing.stride.is_some();
        say!(out, " is ", Bytes(rust), if is_element { ", but an element of " } else { ", but " }, member);
        if covers.last != covers.first {
            say!(out, " through ", self.pairing.members.get(covers.last));
        }
        say!(out, " is ", wgsl, member.place());
        if covers.last == covers.first && group_end == self.slot_index() + 1 {
            explain_size(slot.field.layout(), member.ty, out);
        }
    }

    pub(super) const fn overlap(&self, next: usize, out: &mut Text) {
        let (member, next, rust) = (self.member(), self.pairing.members.get(next), self.rust_extent());
        say!(out, self.path(), " ends at ", rust.end(), ", but ", next, " starts at ", next.offset(), next.place());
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

    pub(super) const fn stride(&self, rust: usize, run: Run, out: &mut Text) {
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

    pub(super) const fn scalar(&self, rust: Option<Scalar>, wgsl: Scalar, out: &mut Text) {
        let member = self.member();
        match rust {
            Some(rust) => say!(out, self.path(), " holds `", rust, "`"),
            None => say!(out, self.path(), " holds padding"),
        }
        say!(out, " where ", member, " reads `", wgsl, "`", member.place());
        match rust {
            Some(rust) if rust.is(wgsl) => note!(out, "The two do not start at the same byte."),
            Some(rust @ (Scalar::Bool | Scalar::Usize | Scalar::Isize)) => explain_scalars(rust, wgsl, out),
            Some(_) => note!(out, "The shader takes the bytes as they are; nothing is converted."),
            None if self.fault.slot.is_some() && self.slot().field.layout().innermost().0.name().is_some() => note!(
                out,
                "Padding may only lie on bytes that the shader does not read. A field with a name like `_pad` is padding."
            ),
            None => note!(out, "Padding may only lie on bytes that the shader does not read."),
        }
    }

    pub(super) const fn straddles(&self, part: Type, out: &mut Text) {
        let member = self.member();
        say!(out, self.path(), " is divided in the middle of a `", part, "` of ", member, member.place());
        note!(out, "Each vector, column or element must lie in one Rust field or element, or take in whole ones.");
        if let Shape::Run(run) = member.ty.shape() {
            explain_stride(member.ty, run, out);
        }
    }

    pub(super) const fn total(&self, wgsl: usize, out: &mut Text) {
        let (pairing, ty) = (self.pairing, self.pairing.subject.ty);
        let (rust, last) = (pairing.subject.layout.size, pairing.members.get(pairing.members.len - 1));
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
        if pairing.whole && pairing.stride.is_some() {
            say!(out, "the elements of `", last.name, "` lie ", wgsl, " apart", last.place());
        } else {
            say!(out, "WGSL's `", ty, "` is ", wgsl, last.place());
        }
        if rust > wgsl {
            note!(out, "In an array, or with anything after it, the shader would read from the wrong place.");
        } else if last.has(MemberRecord::HAS_SIZE) {
            note!(out, "The `@size` on `", last.name, "` counts towards the size.");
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
            note!(out, "WGSL rounds the size up to a multiple of the alignment, which is ", ty.record.align, " here.");
        }
    }

    pub(super) const fn oversize(&self, size: usize, why: Oversize, out: &mut Text) {
        let (pairing, ty) = (self.pairing, self.pairing.subject.ty);
        let first = pairing.members.get(0);
        match why {
            Oversize::Header => {
                say!(out, "`size` does not apply to `", ty, "`, which ends in a runtime-sized array", first.place());
                note!(out, "A header must end where that array starts. Remove `size`.");
            }
            Oversize::TooSmall(span) => {
                say!(out, "`size` is ", size, ", but `", ty, "` takes ", Bytes(span), first.place());
                note!(out, "`size` is for a Rust type that is larger than the shader's, for dynamic offsets.");
            }
            Oversize::Held(room) => {
                let holder = match (pairing.stride, pairing.root.table.holder()) {
                    (None, Some(holder)) => holder,
                    _ => pairing.root.member.get(0),
                };
                let how = if holder.has(MemberRecord::NESTS) { "` nests it" } else { "` is an array" };
                say!(
                    out,
                    "`size` is ",
                    size,
                    ", but `",
                    holder.name,
                    how,
                    " and gives each ",
                    Bytes(room),
                    holder.place()
                );
                note!(
                    out,
                    "A larger Rust type suits only dynamic offsets; here the shader would read from the wrong place. Make the Rust type ",
                    Bytes(room),
                    ", or make the shader's struct ",
                    size,
                    " with padding members at its end."
                );
            }
        }
    }
}

/// Says at which level two types of different sizes part ways.
const fn explain_size(mut layout: &Layout, mut ty: Type, out: &mut Text) {
    let (rust, wgsl) = (layout.innermost().0.scalar(), ty.innermost().0.lanes());
    if let (Some(rust), Some((wgsl, _))) = (rust, wgsl) {
        if rust.size() != wgsl.size() && !(rust.packs() && wgsl.is(Scalar::U32) && layout.size >= 4) {
            return explain_scalars(rust, wgsl, out);
        }
    }
    loop {
        match (layout.elements(), ty.shape()) {
            (Some((element, len)), Shape::Run(run)) if element.size == run.stride => {
                return note!(
                    out,
                    "`",
                    ty,
                    "` has ",
                    run.count,
                    if ty.is(TypeRecord::MATRIX) { " columns" } else { " elements" },
                    ", and the Rust type has ",
                    len,
                    "."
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
                return note!(out, "The size of `", ty, "` includes the padding at its end.");
            }
        }
    }
}

const fn explain_scalars(rust: Scalar, wgsl: Scalar, out: &mut Text) {
    match rust {
        Scalar::Bool => note!(out, "A `bool` cannot be shared with a shader. Store it as `", wgsl, "`."),
        Scalar::Usize | Scalar::Isize => {
            note!(out, "The width of `", rust, "` depends on the target. Store it as `", wgsl, "`.")
        }
        _ => note!(out, "It holds `", rust, "` where the shader reads `", wgsl, "`."),
    }
}

const fn explain_stride(mut outer: Type, run: Run, out: &mut Text) {
    while let Shape::Run(level) = outer.shape() {
        if level.element.at == run.element.at {
            break;
        }
        outer = level.element;
    }
    let (padded, columns) = (run.stride > run.element.size(), outer.is(TypeRecord::MATRIX));
    if columns && padded {
        note!(out, "WGSL pads each column of `", outer, "` to ", Bytes(run.stride), ".");
    } else if columns {
        note!(out, "`", outer, "` is ", run.count, " columns of ", Bytes(run.stride), ", stored one after another.");
    } else if padded {
        note!(out, "In an array, WGSL pads each `", run.element, "` to ", Bytes(run.stride), ".");
    } else {
        note!(out, "Each `", run.element, "` in the array takes ", Bytes(run.stride), ".");
    }
}
