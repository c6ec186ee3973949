//! Which of the user's nested structs a fix corrects, rather than putting a new type in their place.

use crate::buffer::pairing::Pairing;
use crate::buffer::shapes::{pair_by_name, unwrapped};
use crate::layout::{Kind, Layout};
use crate::names;
use crate::table::{Shape, Type};

#[derive(Clone, Copy)]
pub(super) struct Mend<'a> {
    pub layout: &'a Layout<'a>,
    pub ty: Type<'a>,
    /// The greatest alignment with which it still lies where the shader has it.
    pub align: usize,
}

pub(super) struct Mends<'a> {
    list: [Option<Mend<'a>>; 32],
    len: usize,
}

impl<'a> Mends<'a> {
    pub const NONE: Self = Self { list: [None; 32], len: 0 };

    pub const fn get(&self, index: usize) -> Option<Mend<'a>> {
        if index < self.len { self.list[index] } else { None }
    }

    /// Takes on the struct inside a type of `holder`, if it is meant for the one inside `ty`.
    /// Returns whether it will agree.
    pub const fn add(&mut self, holder: &Pairing, layout: &'a Layout<'a>, ty: Type<'a>, align: usize) -> bool {
        let ty = ty.innermost().0;
        let (layout, mut index) = (unwrapped(layout.innermost().0, ty), 0);
        while let Some(known) = self.get(index) {
            if known.layout.digest == layout.digest {
                return known.ty.at == ty.at;
            }
            index += 1;
        }
        let is_editable = matches!(&layout.kind, Kind::Struct(structure) if !structure.header.is_empty());
        if !is_editable || !pair_by_name(layout, ty) || !mirrors(holder, layout, ty) || index == self.list.len() {
            return false;
        }
        let align = if align < ty.record.align { align } else { ty.record.align };
        (self.list[index], self.len) = (Some(Mend { layout, ty, align }), index + 1);
        true
    }

    /// Whether a corrected struct has the name of this WGSL struct, and agrees with it.
    pub const fn declares(&self, ty: Type) -> bool {
        let mut index = 0;
        while let Some(known) = self.get(index) {
            if known.ty.at == ty.at && names::equal(known.layout.name_or("").as_bytes(), ty.name()) {
                return true;
            }
            index += 1;
        }
        false
    }
}

/// Whether a Rust struct is the twin of a WGSL one, and not some other type in its place.
pub(super) const fn mirrors(holder: &Pairing, layout: &Layout, ty: Type) -> bool {
    let name = layout.name_or("").as_bytes();
    if names::alike(name, ty.name()) {
        return true;
    }
    let mut slot = 0;
    while slot < holder.slots.len() {
        if let Some(covers) = holder.slots[slot].covers {
            let other = holder.members.get(covers.first).ty.innermost().0;
            let is_used_there = holder.slots[slot].field.own.innermost().0.digest == layout.digest;
            if other.at != ty.at && (is_used_there || names::alike(name, other.name())) {
                return false;
            }
        }
        slot += 1;
    }
    let (mut fields, Shape::Struct(members)) = (layout.fields(), ty.shape()) else { return false };
    while let Some(field) = fields.advance() {
        if members.find(names::bare(field.name)).is_some() || !field.options.names.is_empty() {
            return true;
        }
    }
    layout.size == ty.size()
}
