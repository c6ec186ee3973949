//! A type as a buffer holds it, and the walk over its members that all rules share.

use std::collections::BTreeSet;
use std::fmt::Display;

use naga::{ArraySize, Handle, Type, TypeInner};

use crate::lower::{Lowered, Member};
use crate::scan::Place;
use crate::{Culprit, Error, ErrorKind};

/// The size of a `vec4<f32>`. Uniform buffers are laid out in rows of it.
pub(crate) const ROW: u32 = 16;

/// A type as it is bound: a struct, or the only member of a probe struct.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    /// The struct to walk.
    pub holder: Handle<Type>,
    pub ty: Handle<Type>,
}

/// A member somewhere in a bound type.
pub(crate) struct Visit<'l> {
    pub member: Member<'l>,
    /// The member of the bound struct that it lies in.
    top: Option<&'l str>,
}

impl Visit<'_> {
    /// An error about the member: its declaration, `what` is wrong with it, and its place.
    pub fn error(&self, what: impl Display) -> Error {
        let error = Error::at(self.member.place(), format_args!("{} {what}", self.member)).of_kind(ErrorKind::Rule);
        error.blame(self.top.map_or(Culprit::Shader, |top| Culprit::Member(top.into())))
    }
}

impl Lowered<'_> {
    /// The members of every struct in a bound type, each struct once, outermost first.
    pub fn visits(&self, bound: Bound) -> Vec<Visit<'_>> {
        let (mut visits, mut seen) = (Vec::new(), BTreeSet::new());
        let (mut pending, mut next) = (vec![(bound.holder, None)], 0);
        while let Some(&(owner, outer_top)) = pending.get(next) {
            for member in self.members(owner) {
                let top = outer_top.or((owner == self.innermost(bound.ty)).then(|| member.name()));
                let inner = self.innermost(member.laid_out.ty);
                if matches!(self.inner(inner), TypeInner::Struct { .. }) && seen.insert(inner) {
                    pending.push((inner, top));
                }
                visits.push(Visit { member, top });
            }
            next += 1;
        }
        visits
    }

    pub fn is_runtime_sized(&self, ty: Handle<Type>) -> bool {
        matches!(self.inner(ty), TypeInner::Array { size: ArraySize::Dynamic, .. })
    }

    /// The name of a bound type, and a place for it.
    pub fn title(&self, bound: Bound) -> (String, Place<'_>) {
        let first = self.members(bound.holder)[0];
        let name = if bound.holder == bound.ty { self.name(bound.ty).into() } else { first.type_text() };
        (name, first.place())
    }

    /// An error about a bound type as a whole: its name, `what` is wrong with it, and its place.
    pub fn error_about(&self, bound: Bound, what: impl Display) -> Error {
        let (name, place) = self.title(bound);
        Error::at(place, format_args!("`{name}` {what}")).of_kind(ErrorKind::Rule)
    }

    /// A type and, if it is an array, its element at each level.
    pub fn levels(&self, ty: Handle<Type>) -> impl Iterator<Item = Handle<Type>> {
        std::iter::successors(Some(ty), |ty| match self.inner(*ty) {
            TypeInner::Array { base, .. } => Some(*base),
            _ => None,
        })
    }

    /// The distance between an array's elements or a matrix's columns.
    pub fn stride(&self, ty: Handle<Type>) -> Option<u32> {
        match *self.inner(ty) {
            TypeInner::Array { stride, .. } => Some(stride),
            TypeInner::Matrix { columns, .. } => Some(self.size(ty) / columns as u32),
            _ => None,
        }
    }
}
