//! Where a back end of wgpu 26 to 31 silently reads other bytes than WGSL says.
//!
//! Only for Vulkan does naga state offsets. For the other back ends it writes declarations, which
//! the driver's compiler lays out by its own language's rules. A type that a back end refuses
//! aloud, such as any with `f16` on GL, is not misread there and so is no concern of this module.

mod packing;

use naga::{Scalar, TypeInner, VectorSize};

use crate::bound::Bound;
use crate::lower::Lowered;
use crate::placement::{Difference, Measure};
use crate::rules::Rules;
use crate::usage::How;
use crate::{Error, Space, Target};
use packing::Packing;

#[derive(Clone, Copy)]
enum BackEnd {
    Gl,
    Dx12,
    Metal,
}

/// What a back end gets wrong.
enum Misreading<'l> {
    Member(Difference<'l>),
    /// The stride that it gives an array of the bound type.
    Stride(u64),
}

impl Lowered<'_> {
    pub fn check_back_ends(&self, bound: Bound, rules: Rules) -> Result<(), Error> {
        if !rules.has_all_back_ends() || self.is_plain(rules.how.space) {
            return Ok(());
        }
        let visits = self.visits(bound);
        let scalars: Vec<_> = visits
            .iter()
            .filter_map(|visit| match self.inner(self.innermost(visit.member.laid_out.ty)) {
                TypeInner::Atomic(scalar) => Some(*scalar),
                leaf => leaf.scalar(),
            })
            .collect();
        let is_struct = matches!(self.inner(bound.ty), TypeInner::Struct { .. });
        let misreadings = [BackEnd::Gl, BackEnd::Dx12, BackEnd::Metal].into_iter().filter_map(|back_end| {
            let packing = back_end.packing(rules.how, &scalars, is_struct)?;
            Some((back_end, self.misreading(bound, packing, rules.how)?))
        });
        let misreadings: Vec<_> = misreadings.collect();
        let Some((back_end, misreading)) = misreadings.first() else {
            return Ok(());
        };

        let error = self.describe(bound, *back_end, misreading).note(back_end.reason(misreading, rules.how.space));
        let error = self.offer_spelling(error, bound, rules.needs);
        if rules.target == Target::WebGl2 {
            return Err(error);
        }
        let names: Vec<_> = misreadings.iter().map(|(back_end, _)| back_end.name()).collect();
        Err(error.note(format_args!(
            "If the program never runs on {}, say so with `target = \"webgpu\"`.",
            names.join(" or ")
        )))
    }

    /// Whether nothing here could be misread, as in most structs. This spares them the real work.
    fn is_plain(&self, space: Space) -> bool {
        let is_suspect = |inner: &TypeInner| match *inner {
            TypeInner::Vector { size: VectorSize::Tri, scalar: Scalar { width: 8, .. } } => true,
            TypeInner::Matrix { rows: VectorSize::Bi, .. } => space == Space::Uniform,
            _ => space == Space::Uniform && inner.scalar_width() == Some(2),
        };
        space != Space::Immediate
            && !self.module.types.iter().any(|(_, ty)| is_suspect(&ty.inner))
            && self.structs().all(|(_, part)| part.snippet.members.iter().all(|member| member.attributes.is_empty()))
    }

    fn misreading(&self, bound: Bound, packing: Packing, how: How) -> Option<Misreading<'_>> {
        let placement = packing.place(self, bound);
        self.first_difference(bound, &placement).map(Misreading::Member).or_else(|| {
            let stride = how.in_array.then(|| packing.stride(&placement[bound.ty]))?;
            (stride != u64::from(self.size(bound.ty))).then_some(Misreading::Stride(stride))
        })
    }

    fn describe(&self, bound: Bound, back_end: BackEnd, misreading: &Misreading) -> Error {
        let but = format!("but wgpu's {} back end reads", back_end.name());
        match misreading {
            Misreading::Member(Difference { visit, measure, in_naga, elsewhere }) => visit.error(match measure {
                Measure::Offset => format!("is at offset {in_naga}, {but} it at {elsewhere}"),
                Measure::ElementStride => format!("has elements {in_naga} bytes apart, {but} them {elsewhere} apart"),
                Measure::ColumnStride => format!("has columns {in_naga} bytes apart, {but} them {elsewhere} apart"),
            }),
            Misreading::Stride(stride) => {
                let size = self.size(bound.ty);
                self.error_about(
                    bound,
                    format_args!("has a stride of {size} in an array, {but} it with one of {stride}"),
                )
            }
        }
    }
}

impl BackEnd {
    fn name(self) -> &'static str {
        match self {
            Self::Gl => "GL",
            Self::Dx12 => "DX12",
            Self::Metal => "Metal",
        }
    }

    /// How it lays out a type of these scalars, unless it refuses the type or states its offsets.
    fn packing(self, how: How, scalars: &[Scalar], is_struct: bool) -> Option<Packing> {
        let has_width = |width| scalars.iter().any(|scalar| scalar.width == width);
        match (self, how.space) {
            // Only Vulkan has `f64`.
            _ if scalars.contains(&Scalar::F64) => None,
            (Self::Gl, _) if has_width(2) || has_width(8) => None,
            (Self::Gl, Space::Uniform) => Some(Packing::Std140),
            (Self::Gl, _) => Some(Packing::Std430),
            (Self::Dx12, Space::Uniform) => Some(Packing::ConstantBuffer),
            // The versions that misread immediates take only structs, and no 16-bit scalars.
            (Self::Dx12, Space::Immediate) if is_struct && !(how.direct && how.in_array) && !has_width(2) => {
                Some(Packing::ConstantBuffer)
            }
            (Self::Dx12, _) => None,
            (Self::Metal, _) => Some(Packing::Metal),
        }
    }

    fn reason(self, misreading: &Misreading, space: Space) -> &'static str {
        let (is_column, is_stage_io) = match misreading {
            Misreading::Member(Difference { visit, measure, .. }) => {
                (*measure == Measure::ColumnStride, visit.member.laid_out.binding.is_some())
            }
            Misreading::Stride(_) => (false, false),
        };
        match self {
            Self::Gl | Self::Dx12 if is_column => "There, each column of such a matrix takes up 16 bytes.",
            Self::Gl => "GL lays a struct out as if it had no `@size` and no `@align`.",
            Self::Dx12 if is_stage_io => "There, no gap is left before a member with `@location` or `@builtin`.",
            Self::Dx12 if space == Space::Immediate => {
                "Up to wgpu 30, each nested struct and each element of an array starts at a multiple of 16 bytes there."
            }
            Self::Dx12 => "There, a gap between members counts only in steps of 4 bytes.",
            Self::Metal => "There, the three-lane vector before it takes up four lanes.",
        }
    }
}
