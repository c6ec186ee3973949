//! The alignment and the size of a uniform buffer.

use naga::valid::{Capabilities, Disalignment, GlobalVariableError, ValidationError, ValidationFlags, Validator};
use naga::{AddressSpace, GlobalVariable, Span, TypeInner};

use crate::bound::{Bound, ROW};
use crate::lower::Lowered;
use crate::rules::Rules;
use crate::{Error, Target};

const MAX_SIZE: u64 = 65_536;
const MAX_SIZE_ON_WEBGL2: u64 = 16_384;

impl Lowered<'_> {
    pub(super) fn check_uniform(&mut self, bound: Bound, rules: Rules) -> Result<(), Error> {
        let size = self.size(bound.ty);
        if rules.has_uniform_rows() {
            // Nothing else can be misaligned, and the validator is slow to start.
            let has_composites = self.module.types.iter().any(|(handle, ty)| match ty.inner {
                TypeInner::Struct { .. } => handle != bound.holder && handle != bound.ty,
                TypeInner::Array { .. } => true,
                _ => false,
            });
            if has_composites {
                self.check_uniform_alignment(bound, rules.target)
                    .map_err(|error| self.offer_spelling(error, bound, rules.needs))?;
            }
            if rules.how.in_array && !size.is_multiple_of(ROW) {
                let what = format!(
                    "is {size} bytes and is an array's element, but a uniform buffer needs a stride that is a multiple of 16"
                );
                return Err(self.offer_spelling(self.error_about(bound, what), bound, rules.needs));
            }
        }

        let (usual_limit, device, way_out) = match rules.target {
            Target::WebGl2 => (MAX_SIZE_ON_WEBGL2, " on WebGL2", "Make it smaller, or use a texture"),
            _ => (MAX_SIZE, "", "Bind it as `var<storage>`, or make it smaller"),
        };
        let limit = rules.max_uniform_size.unwrap_or(usual_limit);
        if u64::from(size) > limit {
            let what = format!("is {size} bytes, but a uniform binding{device} holds at most {limit}");
            return Err(self.error_about(bound, what).note(format_args!(
                "{way_out}. If the program asks the device for a higher limit, say so with `max_uniform_size = {size}`."
            )));
        }
        if rules.is_webgl2_binding() && !size.is_multiple_of(ROW) {
            let what =
                format!("is {size} bytes and is a uniform buffer, but WebGL2 needs a size that is a multiple of 16");
            return Err(self.offer_spelling(self.error_about(bound, what), bound, rules.needs));
        }
        Ok(())
    }

    /// Asks naga's validator, and puts its verdict into our words.
    fn check_uniform_alignment(&mut self, bound: Bound, target: Target) -> Result<(), Error> {
        let variable = GlobalVariable {
            name: None,
            space: AddressSpace::Uniform,
            binding: None,
            ty: bound.ty,
            init: None,
            memory_decorations: Default::default(),
        };
        self.module.global_variables.clear();
        self.module.global_variables.append(variable, Span::UNDEFINED);
        let Err(error) = Validator::new(ValidationFlags::STRUCT_LAYOUTS, Capabilities::all()).validate(&self.module)
        else {
            return Ok(());
        };

        let visits = self.visits(bound);
        let member_of = |owner, index: u32| {
            visits.iter().find(|visit| visit.member.owner == owner && visit.member.index == index as usize)
        };
        let worded = match error.as_inner() {
            ValidationError::GlobalVariable { source: GlobalVariableError::Alignment(_, ty, cause), .. } => {
                match *cause {
                    Disalignment::ArrayStride { stride, .. } => {
                        let holder = visits.iter().find(|it| self.levels(it.member.laid_out.ty).any(|it| it == *ty));
                        holder.map(|visit| {
                            let error = visit.error(format_args!(
                                "has a stride of {stride}, but a uniform buffer needs a multiple of 16"
                            ));
                            if target == Target::WebGl2 {
                                error
                            } else {
                                error.note("A `var<storage>` has no such rule.")
                            }
                        })
                    }
                    Disalignment::MemberOffset { index, offset, .. } => member_of(*ty, index).map(|visit| {
                        visit
                            .error(format_args!("is at offset {offset}, but a uniform buffer needs a multiple of 16"))
                            .note("There, a nested struct or an array is aligned to 16 bytes.")
                    }),
                    Disalignment::MemberOffsetAfterStruct { index, offset, expected } => {
                        member_of(*ty, index).map(|visit| {
                            visit
                                .error(format_args!(
                                    "is at offset {offset}, but a uniform buffer needs {expected} or more"
                                ))
                                .note("There, a nested struct takes up a multiple of 16 bytes.")
                        })
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        Err(worded.unwrap_or_else(|| {
            visits[0].error(format_args!("is in a type that naga refuses as a uniform buffer: {}", error.as_inner()))
        }))
    }
}
