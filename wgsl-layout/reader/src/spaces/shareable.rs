//! What a type must be like to lie in a buffer at all.

use naga::{ScalarKind, TypeInner};

use crate::Error;
use crate::bound::Bound;
use crate::lower::{Lowered, Member};

impl Lowered<'_> {
    /// The rules of every buffer. naga's parser lets all of these through.
    pub fn check_shareable(&self, bound: Bound) -> Result<(), Error> {
        if self.members(bound.holder).is_empty() {
            let name = self.name(bound.holder);
            return Err(self.slice.at_last_part(format_args!("`{name}` has no members, which WGSL does not allow")));
        }
        for visit in self.visits(bound) {
            let Member { owner, index, laid_out, .. } = visit.member;
            let leaf = self.innermost(laid_out.ty);
            match self.inner(leaf) {
                TypeInner::Struct { members, .. } if members.is_empty() => {
                    return Err(visit.error("is a struct without members, which WGSL does not allow"));
                }
                TypeInner::Scalar(scalar) | TypeInner::Vector { scalar, .. } if scalar.kind == ScalarKind::Bool => {
                    let name = visit.member.name();
                    return Err(visit
                        .error("cannot lie in a buffer, because `bool` is not host-shareable")
                        .note(format_args!("Use `u32` on both sides, and test `{name} != 0u` in the shader:"))
                        .code(format_args!("{name}: {},", with_u32(&visit.member.type_text()))));
                }
                TypeInner::Scalar(_)
                | TypeInner::Vector { .. }
                | TypeInner::Matrix { .. }
                | TypeInner::Atomic(_)
                | TypeInner::Struct { .. } => {}
                _ => {
                    return Err(visit
                        .error("has no bytes that Rust could share")
                        .note("A buffer holds scalars, vectors, matrices, atomics, arrays and structs."));
                }
            }
            let is_last = matches!(self.inner(owner), TypeInner::Struct { members, .. } if index + 1 == members.len());
            let may_be_unsized = is_last && (owner == bound.holder || owner == bound.ty);
            if self.levels(laid_out.ty).skip(usize::from(may_be_unsized)).any(|ty| self.is_runtime_sized(ty)) {
                return Err(visit
                    .error("is runtime-sized, but does not end its buffer")
                    .note("Only the last member of a struct that is not itself nested, or in an array, may be `array<T>`. Move it there, or give it a length."));
            }
        }
        Ok(())
    }
}

/// A type with `u32` for its `bool`; plain `u32` if an alias hides that.
fn with_u32(ty: &str) -> String {
    if ty.contains("bool") { ty.replace("bool", "u32") } else { "u32".into() }
}
