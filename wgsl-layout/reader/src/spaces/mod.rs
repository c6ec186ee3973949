//! What a type must be like to lie in a buffer at all, and in each address space.

mod shareable;
mod uniform;

use naga::{Scalar, ScalarKind, TypeInner};

use crate::bound::{Bound, Visit};
use crate::lower::Lowered;
use crate::rules::Rules;
use crate::{Error, Space, Target};

impl Lowered<'_> {
    pub fn check_space(&mut self, bound: Bound, rules: Rules) -> Result<(), Error> {
        for visit in self.visits(bound) {
            self.check_member(&visit, rules)?;
        }
        if rules.how.space == Space::Uniform {
            self.check_uniform(bound, rules)?;
        }
        self.check_back_ends(bound, rules)
    }

    fn check_member(&self, visit: &Visit, Rules { how, target, .. }: Rules) -> Result<(), Error> {
        let ty = visit.member.laid_out.ty;
        let leaf = self.inner(self.innermost(ty));
        if matches!(leaf, TypeInner::Atomic(_)) && (how.space != Space::Storage || how.read_only) {
            let space = if how.read_only { "read-only storage" } else { how.space.name() };
            return Err(visit
                .error(format_args!("is atomic, which {space} data cannot be"))
                .note("Bind it as `var<storage, read_write>`, or use a plain integer."));
        }
        if how.space != Space::Storage && self.is_runtime_sized(ty) {
            let data = if how.space == Space::Uniform { "a uniform buffer" } else { "immediate data" };
            return Err(visit
                .error(format_args!("is runtime-sized, which {data} cannot be"))
                .note("Bind it as `var<storage>`, or give the array a length."));
        }
        if how.space == Space::Immediate && !how.push_constant && matches!(self.inner(ty), TypeInner::Array { .. }) {
            return Err(visit
                .error("is an array, which immediate data cannot hold")
                .note("Use a vector, a matrix or a member for each element, or bind it as a uniform buffer."));
        }
        let Some(Scalar { kind, width }) = leaf.scalar() else {
            return Ok(());
        };
        let what = match width {
            2 | 8 if target == Target::WebGl2 => {
                format!("has {}-bit scalars, but WebGL2 has only 32-bit ones", width * 8)
            }
            2 if how.push_constant => "has 16-bit scalars, which a push constant cannot hold".into(),
            2 if how.space == Space::Immediate && kind != ScalarKind::Float => {
                "has 16-bit integers, which immediate data cannot hold".into()
            }
            _ => return Ok(()),
        };
        Err(visit.error(what).note("Use `f32`, `u32` or `i32`."))
    }
}
