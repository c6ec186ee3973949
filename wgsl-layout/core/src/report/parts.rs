//! How the things that messages name are written.

use crate::extent::Extent;
use crate::format::Format;
use crate::layout::{Kind, Layout};
use crate::scalar::Scalar;
use crate::slot::Slot;
use crate::table::{Member, Place, Run, Shape, Type, TypeRecord};
use crate::text::{NamedPlace, Part, Text};

impl Part<Scalar> {
    pub const fn write(self, out: &mut Text) {
        say!(out, self.0.name());
    }
}

/// As in `16..28`.
impl Part<Extent> {
    pub const fn write(self, out: &mut Text) {
        say!(out, self.0.offset, "..", self.0.end());
    }
}

impl Part<Format> {
    pub const fn write(self, out: &mut Text) {
        say!(out, self.0.info().name);
    }
}

impl Part<Type<'_>> {
    pub const fn write(self, out: &mut Text) {
        match self.0.shape() {
            Shape::Scalar(scalar) => say!(out, scalar),
            Shape::Vector(scalar, lanes) => say!(out, "vec", lanes, "<", scalar, ">"),
            Shape::Struct(_) => say!(out, self.0.name()),
            Shape::Run(Run { element, count, .. }) => match element.lanes() {
                Some((scalar, rows)) if self.0.is(TypeRecord::MATRIX) => {
                    say!(out, "mat", count, "x", rows, "<", scalar, ">");
                }
                _ if count == 0 => say!(out, "array<", element, ">"),
                _ => say!(out, "array<", element, ", ", count, ">"),
            },
        }
    }
}

impl Part<Member<'_>> {
    pub const fn write(self, out: &mut Text) {
        say!(out, "`", self.0.name, ": ", self.0.type_text(), "`");
    }
}

/// As in ` (shader.wgsl:3)`.
impl Part<Place<'_>> {
    pub const fn write(self, out: &mut Text) {
        let Place { file, line } = self.0;
        say!(out, " (");
        let start = out.position();
        say!(out, file);
        if out.place.is_none() {
            out.place = Some(NamedPlace { start, end: out.position(), line });
        }
        say!(out, ":", line, ")");
    }
}

/// A type spelt from its layout alone.
impl Part<&Layout<'_>> {
    pub const fn write(self, out: &mut Text) {
        match &self.0.kind {
            Kind::Scalar(scalar) => say!(out, *scalar),
            Kind::Array { element, len } => say!(out, "[", *element, "; ", *len, "]"),
            Kind::Slice { element } => say!(out, "[", *element, "]"),
            Kind::Struct(structure) => say!(out, structure.name),
            Kind::Opaque(_) => say!(out, if let Some(encased) = self.0.encased { encased.name_or("_") } else { "_" }),
        }
    }
}

/// The field's name, behind the field that it was flattened from.
impl Part<&Slot<'_>> {
    pub const fn write(self, out: &mut Text) {
        if self.0.is_flattened() {
            say!(out, self.0.top.name, ".");
        }
        say!(out, self.0.field.name);
    }
}
