//! A spelling of a type that every back end reads alike, for a message to offer.
//!
//! It has padding members in place of `@size` and `@align`, which GL and naga_oil drop. It mends
//! the whole type for all of its uses at once, so that no second error follows.

mod offer;
mod padding;

use std::collections::{BTreeMap, BTreeSet};

use naga::{Handle, Scalar, Type, TypeInner, VectorSize};

use crate::bound::{self, Bound};
use crate::lower::{Lowered, Member};
use padding::Gap;

const ROW: u64 = bound::ROW as u64;

/// What the uses of a type ask of its layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// Nested structs, arrays and their elements start on a row.
    pub rows: bool,
    /// Nested structs take up whole rows, since not even padding may follow one within its row.
    pub structs_in_rows: bool,
    /// The type itself takes up whole rows.
    pub whole_rows: bool,
    /// It is a uniform buffer on GL or DX12, where each column of a matrix takes up a row.
    pub native_uniform: bool,
    pub no_arrays: bool,
    /// Back ends that depart from the specification count too.
    pub all_back_ends: bool,
}

/// What to write in place of one member.
struct Edit<'l> {
    member: Member<'l>,
    before: Option<Gap>,
    form: Form,
    after: Option<Gap>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Its type stays.
    Same,
    /// A member for each column of a matrix, or each lane of a vector.
    Split { count: u32, rows: Option<VectorSize>, scalar: Scalar },
    /// The same bytes, as 16-byte vectors.
    Packed { rows: u64, scalar: Scalar },
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    align: u64,
}

struct Spelling<'l> {
    lowered: &'l Lowered<'l>,
    bound: Bound,
    needs: Needs,
    /// The structs that are spelt so far.
    structs: BTreeMap<Handle<Type>, Extent>,
    edits: Vec<Edit<'l>>,
    /// Some offset, stride or size could not stay as it was.
    moves: bool,
}

impl<'l> Spelling<'l> {
    fn new(lowered: &'l Lowered<'l>, bound: Bound, needs: Needs) -> Self {
        let mut spelling = Self { lowered, bound, needs, structs: BTreeMap::new(), edits: Vec::new(), moves: false };
        let (mut structs, mut in_whole_rows) = (BTreeSet::new(), BTreeSet::new());
        in_whole_rows.extend(needs.whole_rows.then_some(bound.ty));
        for visit in lowered.visits(bound) {
            let ty = visit.member.laid_out.ty;
            structs.insert(visit.member.owner);
            let element = lowered.innermost(ty);
            let is_nested = ty != bound.ty;
            if (needs.rows && element != ty) || (needs.structs_in_rows && is_nested) {
                in_whole_rows.insert(element);
            }
        }
        // In the order of their handles, each struct comes after those that it holds.
        for ty in structs {
            spelling.add_struct(ty, if in_whole_rows.contains(&ty) { ROW } else { 1 });
        }
        spelling
    }

    /// Whether this is no struct of the shader's, and only holds a variable's type.
    fn is_probe(&self, ty: Handle<Type>) -> bool {
        ty == self.bound.holder && ty != self.bound.ty
    }

    /// Keeps each member at its offset, or else at the next one that the needs allow.
    fn add_struct(&mut self, ty: Handle<Type>, size_step: u64) {
        let members = self.lowered.members(ty).into_iter();
        let members: Vec<_> = members.map(|member| (member, self.form_of(&member))).collect();
        let own_align = members.iter().map(|(_, (_, extent))| extent.align).max().unwrap_or(1);
        let (mut end, mut align, mut edits) = (0u64, own_align, Vec::new());
        for (member, (form, extent)) in members {
            let (old, inner) = (u64::from(member.laid_out.offset), self.lowered.inner(member.laid_out.ty));
            let is_on_a_row = self.needs.rows && matches!(inner, TypeInner::Struct { .. } | TypeInner::Array { .. });
            let offset = old.max(end).next_multiple_of(extent.align.max(if is_on_a_row { ROW } else { 1 }));
            // A wider scalar is aligned to a word in HLSL too.
            let is_lost = self.loses(offset - end) && inner.scalar_width() == Some(2);
            let is_implied = offset == end.next_multiple_of(extent.align) && !is_lost;
            let before = (!is_implied).then(|| Gap::new(end..offset, own_align));
            align = align.max(before.map_or(1, Gap::align));
            self.moves |= offset != old || matches!(form, Form::Packed { .. });
            edits.push(Edit { member, before, form, after: None });
            end = offset + extent.size;
        }

        let old = u64::from(self.lowered.size(ty));
        let mut size = old.max(end).next_multiple_of(align.max(size_step));
        let last = edits.last_mut().filter(|last| !self.lowered.is_runtime_sized(last.member.laid_out.ty));
        if let Some(last) = last.filter(|_| !self.is_probe(ty)) {
            if size != end.next_multiple_of(align) || (ty != self.bound.ty && self.loses(size - end)) {
                align = align.max(Gap::new(end..size, own_align).align());
                size = size.next_multiple_of(align);
                last.after = Some(Gap::new(end..size, own_align));
            }
            self.moves |= size != old;
        }
        self.structs.insert(ty, Extent { size, align });
        self.edits.extend(edits.into_iter().filter(Edit::is_a_change));
    }

    /// Whether DX12 would leave out part of a gap, since naga fills it only with whole words.
    fn loses(&self, gap: u64) -> bool {
        self.needs.native_uniform && !gap.is_multiple_of(padding::WORD)
    }

    fn form_of(&self, member: &Member) -> (Form, Extent) {
        let (lowered, needs, ty) = (self.lowered, self.needs, member.laid_out.ty);
        let same = (Form::Same, self.extent_of(ty));
        let Some(scalar) = lowered.inner(lowered.innermost(ty)).scalar() else {
            return same;
        };
        let is_variable = self.is_probe(member.owner);
        let is_off_rows = |ty| {
            let applies =
                if matches!(lowered.inner(ty), TypeInner::Array { .. }) { needs.rows } else { needs.native_uniform };
            applies && lowered.stride(ty).is_some_and(|stride| stride % bound::ROW != 0)
        };
        let needs_rows = lowered.levels(ty).any(is_off_rows)
            || (is_variable && needs.whole_rows && !same.1.size.is_multiple_of(ROW));
        match *lowered.inner(ty) {
            TypeInner::Matrix { columns, rows, .. } if needs_rows && !is_variable => {
                // A fourth lane leaves no gap between the columns.
                let rows = if rows == VectorSize::Tri { VectorSize::Quad } else { rows };
                (Form::Split { count: columns as u32, rows: Some(rows), scalar }, same.1)
            }
            // Metal would misplace whatever lies in its fourth lane, padding included.
            TypeInner::Vector { size: VectorSize::Tri, .. }
                if needs.all_back_ends && scalar.width == 8 && !is_variable =>
            {
                (Form::Split { count: 3, rows: None, scalar }, Extent { align: scalar.width.into(), ..same.1 })
            }
            _ if needs_rows => {
                let rows = same.1.size.div_ceil(ROW);
                (Form::Packed { rows, scalar }, Extent { size: rows * ROW, align: ROW })
            }
            _ => same,
        }
    }

    fn extent_of(&self, ty: Handle<Type>) -> Extent {
        let (size, element) = (u64::from(self.lowered.size(ty)), self.lowered.innermost(ty));
        match self.structs.get(&element) {
            Some(new) => Extent { size: size / u64::from(self.lowered.size(element)) * new.size, ..*new },
            None => Extent { size, align: self.lowered.align(ty).into() },
        }
    }
}

impl Edit<'_> {
    fn is_a_change(&self) -> bool {
        let has_attribute = self.member.syntax.has_size || self.member.syntax.align.is_some() || self.is_stage_io();
        has_attribute || self.form != Form::Same || self.before.is_some() || self.after.is_some()
    }

    fn is_stage_io(&self) -> bool {
        self.member.laid_out.binding.is_some()
    }
}
