//! Where something other than naga puts a type's parts, and the first place at which that differs.

use std::collections::BTreeMap;

use naga::{ArraySize, Handle, Type, TypeInner};

use crate::bound::{Bound, Visit};
use crate::lower::Lowered;

/// The layout of each type of a module, in the order of their handles.
pub(crate) struct Placement(pub Vec<Placed>);

#[derive(Default)]
pub(crate) struct Placed {
    pub size: u64,
    pub align: u64,
    /// The distance between an array's elements or a matrix's columns.
    pub stride: Option<u64>,
    /// Those of a struct's members.
    pub offsets: Vec<u64>,
    /// By member, the stride of each matrix that is declared otherwise than its type is elsewhere.
    pub column_strides: BTreeMap<usize, u64>,
}

/// A member, or a part of one, that is not where naga puts it.
pub(crate) struct Difference<'l> {
    pub visit: Visit<'l>,
    pub measure: Measure,
    pub in_naga: u64,
    pub elsewhere: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Offset,
    ElementStride,
    ColumnStride,
}

impl Placement {
    /// naga's own.
    pub fn of(lowered: &Lowered) -> Self {
        let placed = lowered.module.types.iter().map(|(ty, _)| Placed {
            size: lowered.size(ty).into(),
            align: lowered.align(ty).into(),
            stride: lowered.stride(ty).map(u64::from),
            offsets: lowered.members(ty).iter().map(|member| member.laid_out.offset.into()).collect(),
            column_strides: BTreeMap::new(),
        });
        Self(placed.collect())
    }
}

impl std::ops::Index<Handle<Type>> for Placement {
    type Output = Placed;

    fn index(&self, ty: Handle<Type>) -> &Placed {
        &self.0[ty.index()]
    }
}

impl Lowered<'_> {
    /// A nested struct comes before those that hold it, since what it moves there is only an effect.
    pub fn first_difference(&self, bound: Bound, other: &Placement) -> Option<Difference<'_>> {
        let mut visits = self.visits(bound);
        visits.sort_by_key(|visit| visit.member.owner);
        visits.into_iter().find_map(|visit| {
            let member = visit.member;
            let offset = (Measure::Offset, member.laid_out.offset.into(), other[member.owner].offsets[member.index]);
            let strides = self.levels(member.laid_out.ty).filter_map(|ty| {
                let measure = match self.inner(ty) {
                    TypeInner::Array { size: ArraySize::Constant(count), .. } if count.get() == 1 => return None,
                    TypeInner::Array { .. } => Measure::ElementStride,
                    _ => Measure::ColumnStride,
                };
                let own = other[member.owner].column_strides.get(&member.index).copied();
                Some((measure, self.stride(ty)?.into(), own.or(other[ty].stride)?))
            });
            let differs = |(_, in_naga, elsewhere): &(Measure, u64, u64)| in_naga != elsewhere;
            // Of the strides, too, the innermost is the cause.
            let (measure, in_naga, elsewhere) = strides.filter(differs).last().or(Some(offset).filter(differs))?;
            Some(Difference { visit, measure, in_naga, elsewhere })
        })
    }
}
