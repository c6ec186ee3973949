//! What a type must be like to lie in a buffer at all, and in each address space.

use std::collections::BTreeSet;

use naga::valid::{Capabilities, Disalignment, GlobalVariableError, ValidationError, ValidationFlags, Validator};
use naga::{AddressSpace, ArraySize, GlobalVariable, Handle, ScalarKind, Span, Type, TypeInner};

use crate::lower::{Lowered, Member};

use crate::{Culprit, Error, ErrorKind, Space, Target};

/// A type as it is bound: a struct, or the only member of a probe struct.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    /// The struct to walk.
    pub holder: Handle<Type>,
    pub ty: Handle<Type>,
}

/// The rules of one address space, on one device.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub space: Space,
    pub read_only: bool,
    pub push_constant: bool,
    /// The type is all that a variable holds.
    pub whole_binding: bool,
    /// The type is the element of an array.
    pub in_array: bool,
    pub standard_layout: bool,
    pub target: Target,
    pub max_uniform_size: u64,
}

/// A member somewhere in a bound type.
pub(crate) struct Visit<'l> {
    pub member: Member<'l>,
    /// The member of the bound struct that it lies in.
    top: Option<&'l str>,
}

impl Visit<'_> {
    /// An error about the member: its declaration, `what` is wrong with it, and its place.
    pub fn error(&self, what: impl std::fmt::Display) -> Error {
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

    /// Whether a runtime-sized array is the element of an array, at any level of this type.
    fn has_runtime_sized_element(&self, mut ty: Handle<Type>) -> bool {
        while let TypeInner::Array { base, .. } = self.inner(ty) {
            ty = *base;
            if self.is_runtime_sized(ty) {
                return true;
            }
        }
        false
    }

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
            if (self.is_runtime_sized(laid_out.ty) && !may_be_unsized) || self.has_runtime_sized_element(laid_out.ty) {
                return Err(visit
                    .error("is runtime-sized, but does not end its buffer")
                    .note("Only the last member of a struct that is not itself nested, or in an array, may be `array<T>`. Move it there, or give it a length."));
            }
        }
        Ok(())
    }

    pub fn check_space(&mut self, bound: Bound, rules: Rules) -> Result<(), Error> {
        let mut has_composites = false;
        for visit in self.visits(bound) {
            self.check_member(&visit, rules)?;
            has_composites |=
                matches!(self.inner(visit.member.laid_out.ty), TypeInner::Array { .. } | TypeInner::Struct { .. });
        }
        if rules.space != Space::Uniform {
            return Ok(());
        }
        if !rules.standard_layout || rules.target == Target::WebGl2 {
            // Nothing else can be misaligned, and the validator is slow to start.
            if has_composites {
                self.check_uniform_alignment(bound)?;
            }
            if rules.in_array && !self.size(bound.ty).is_multiple_of(16) {
                let what = "is an array's element, but a uniform buffer needs a stride that is";
                return Err(self.short_of_16(bound, what));
            }
        }
        self.check_uniform_size(bound, rules)
    }

    fn check_member(&self, visit: &Visit, rules: Rules) -> Result<(), Error> {
        let ty = visit.member.laid_out.ty;
        let leaf = self.inner(self.innermost(ty));
        let space = rules.space.name();
        if matches!(leaf, TypeInner::Atomic(_)) && (rules.space != Space::Storage || rules.read_only) {
            let space = if rules.read_only { "read-only storage" } else { space };
            return Err(visit
                .error(format_args!("is atomic, which {space} data cannot be"))
                .note("Bind it as `var<storage, read_write>`, or use a plain integer."));
        }
        if rules.space == Space::Uniform && self.is_runtime_sized(ty) {
            return Err(visit
                .error("is runtime-sized, which a uniform buffer cannot be")
                .note("Bind it as `var<storage>`, or give the array a length."));
        }
        if rules.space == Space::Immediate && !rules.push_constant && matches!(self.inner(ty), TypeInner::Array { .. })
        {
            return Err(visit
                .error("is an array, which immediate data cannot hold")
                .note("Use a vector, a matrix or a member for each element, or bind it as a uniform buffer."));
        }
        match leaf.scalar() {
            Some(scalar) if rules.target == Target::WebGl2 && scalar.width != 4 => Err(visit
                .error(format_args!("has {}-bit scalars, but WebGL2 has only 32-bit ones", scalar.width * 8))
                .note("Use `f32`, `u32` or `i32`.")),
            _ => Ok(()),
        }
    }

    /// Asks naga's validator, and puts its verdict into our words.
    fn check_uniform_alignment(&mut self, bound: Bound) -> Result<(), Error> {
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
                    Disalignment::ArrayStride { stride, .. } => visits
                        .iter()
                        .find(|visit| self.holds_array(visit.member.laid_out.ty, *ty))
                        .map(|visit| self.uniform_stride(visit, *ty, stride)),
                    Disalignment::MemberOffset { index, offset, .. } => member_of(*ty, index).map(|visit| {
                        let error = visit
                            .error(format_args!("is at offset {offset}, but a uniform buffer needs a multiple of 16"));
                        align_fix(error.note("There, a nested struct or an array is aligned to 16 bytes."), visit)
                    }),
                    Disalignment::MemberOffsetAfterStruct { index, offset, expected } => {
                        member_of(*ty, index).map(|visit| {
                            let error = visit.error(format_args!(
                                "is at offset {offset}, but a uniform buffer needs {expected} or more"
                            ));
                            align_fix(error.note("There, a nested struct takes up a multiple of 16 bytes."), visit)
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

    fn holds_array(&self, mut ty: Handle<Type>, array: Handle<Type>) -> bool {
        while let (true, TypeInner::Array { base, .. }) = (ty != array, self.inner(ty)) {
            ty = *base;
        }
        ty == array
    }

    fn uniform_stride(&self, visit: &Visit, array: Handle<Type>, stride: u32) -> Error {
        let error = visit.error(format_args!("has a stride of {stride}, but a uniform buffer needs a multiple of 16"));
        let TypeInner::Array { base, size: ArraySize::Constant(count), .. } = *self.inner(array) else {
            return error;
        };
        match (self.inner(base), self.members(base).last()) {
            (_, Some(last)) => self.size_fix(error.note("Bind it as `var<storage>`, or pad the element on both sides:"), base, last),
            (TypeInner::Scalar(scalar) | TypeInner::Vector { scalar, .. }, _) if scalar.width == 4 && array == visit.member.laid_out.ty => {
                let scalar = crate::table_writer::scalar(*scalar).name();
                error
                    .note(format_args!("Bind it as `var<storage>`, or pack the elements into vectors, {} in each:", 16 / stride))
                    .code(format_args!("{}: array<vec4<{scalar}>, {}>,", visit.member.name(), (count.get() * stride).div_ceil(16)))
            }
            _ => error.note("Bind it as `var<storage>`, or wrap the element in a struct whose member has a `@size` that is a multiple of 16."),
        }
    }

    /// Offers a `@size` for a struct's last member that brings the struct to a multiple of 16.
    fn size_fix(&self, error: Error, ty: Handle<Type>, last: &Member) -> Error {
        let size = self.size(ty).next_multiple_of(16) - last.laid_out.offset;
        error.code(last.with_attribute("size", size))
    }

    fn short_of_16(&self, bound: Bound, what: &str) -> Error {
        let (name, place) = self.title(bound);
        let error =
            Error::new(format!("`{name}` is {} bytes and {what} a multiple of 16 ({place})", self.size(bound.ty)));
        match self.members(bound.ty).last() {
            Some(last) => self.size_fix(error.note("Pad it on both sides. In the shader:"), bound.ty, last),
            None => error.note("Make it a `vec4`, or put it in a struct with padding."),
        }
    }

    /// The name of a bound type, and a place for it.
    pub fn title(&self, bound: Bound) -> (String, String) {
        let first = self.members(bound.holder)[0];
        let name = if bound.holder == bound.ty { self.name(bound.ty).into() } else { first.type_text() };
        (name, first.place().to_string())
    }

    fn check_uniform_size(&self, bound: Bound, rules: Rules) -> Result<(), Error> {
        let (size, limit) = (self.size(bound.ty), rules.max_uniform_size);
        if u64::from(size) > limit {
            let (name, place) = self.title(bound);
            let (device, way_out) = match rules.target {
                Target::WebGl2 => (" on WebGL2", "Make it smaller, or use a texture"),
                Target::WebGpu => ("", "Bind it as `var<storage>`, or make it smaller"),
            };
            return Err(Error::new(format!(
                "`{name}` is {size} bytes, but a uniform binding{device} holds at most {limit} ({place})"
            ))
            .note(format_args!(
                "{way_out}. If the program asks the device for a higher limit, say so with `max_uniform_size = {size}`."
            )));
        }
        if rules.target == Target::WebGl2 && rules.whole_binding && size % 16 != 0 {
            return Err(self.short_of_16(bound, "is a uniform buffer, but WebGL2 needs a size that is"));
        }
        Ok(())
    }
}

fn align_fix(error: Error, visit: &Visit) -> Error {
    error
        .note("Align it in the shader, and pad the Rust struct to match:")
        .code(visit.member.with_attribute("align", 16))
}

/// A type with `u32` for its `bool`; plain `u32` if an alias hides that.
fn with_u32(ty: &str) -> String {
    if ty.contains("bool") { ty.replace("bool", "u32") } else { "u32".into() }
}
