//! How the compilers behind wgpu lay out the declarations that naga writes for them.

use naga::{ArraySize, Handle, StructMember, Type, TypeInner, VectorSize};

use crate::bound::{self, Bound};
use crate::lower::Lowered;
use crate::placement::{Placed, Placement};

const ROW: u64 = bound::ROW as u64;

/// naga fills the gaps of an HLSL struct with `int`s.
const INT: u64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    /// GLSL's, for uniform buffers. naga writes the members and nothing else.
    Std140,
    /// GLSL's, for storage buffers. wgpu cuts immediates into plain uniforms by the same rules.
    Std430,
    /// HLSL's, for uniform buffers and, up to wgpu 30, immediates.
    ConstantBuffer,
    /// That of C++, with every gap spelt out.
    Metal,
}

impl Packing {
    pub fn place(self, lowered: &Lowered, bound: Bound) -> Placement {
        let mut placement = Placement(Vec::new());
        for (ty, _) in lowered.module.types.iter() {
            let placed = match (self, lowered.inner(ty)) {
                // What holds a variable's type here is no struct in the shader.
                (_, TypeInner::Struct { .. }) if ty == bound.holder && ty != bound.ty => {
                    Placed { offsets: vec![0], ..Placed::default() }
                }
                (Self::Std140 | Self::Std430, TypeInner::Struct { members, .. }) => {
                    self.glsl_struct(members, &placement)
                }
                (Self::ConstantBuffer, TypeInner::Struct { members, span }) => {
                    hlsl_struct(lowered, members, *span, &placement)
                }
                (Self::Metal, TypeInner::Struct { members, span }) => metal_struct(lowered, members, *span),
                (_, &TypeInner::Array { base, size, .. }) => {
                    let count = if let ArraySize::Constant(count) = size { count.get() } else { 1 };
                    self.sequence(&placement[base], count)
                }
                (_, &TypeInner::Matrix { columns, rows, scalar }) => {
                    let size = u64::from(scalar.width) * rows as u64;
                    let column = Placed { size, align: lowered.align(ty).into(), ..Placed::default() };
                    match (self, rows, scalar.width) {
                        // naga makes a struct of its columns. For `f16`, it does so only from wgpu 30.
                        (Self::ConstantBuffer, VectorSize::Bi, 4) => {
                            Placed { align: ROW, ..Self::Std430.sequence(&column, columns as u32) }
                        }
                        _ => self.sequence(&column, columns as u32),
                    }
                }
                (_, inner) => {
                    let align = match inner.scalar() {
                        Some(scalar) if self == Self::ConstantBuffer => scalar.width.into(),
                        _ => lowered.align(ty).into(),
                    };
                    Placed { size: lowered.size(ty).into(), align, ..Placed::default() }
                }
            };
            placement.0.push(placed);
        }
        placement
    }

    /// The least alignment of a struct, an array or a matrix.
    fn least_alignment(self) -> u64 {
        match self {
            Self::Std140 | Self::ConstantBuffer => ROW,
            Self::Std430 | Self::Metal => 1,
        }
    }

    pub fn stride(self, element: &Placed) -> u64 {
        element.size.next_multiple_of(element.align.max(self.least_alignment()))
    }

    /// An array of elements, or a matrix of columns.
    fn sequence(self, element: &Placed, count: u32) -> Placed {
        let (stride, align) = (self.stride(element), element.align.max(self.least_alignment()));
        // HLSL packs what follows into the rest of the last row.
        let last = if self == Self::ConstantBuffer { element.size } else { stride };
        Placed { size: stride * u64::from(count - 1) + last, align, stride: Some(stride), ..Placed::default() }
    }

    fn glsl_struct(self, members: &[StructMember], placement: &Placement) -> Placed {
        let mut placed = Placed { align: self.least_alignment(), ..Placed::default() };
        for member in members {
            let Placed { size, align, .. } = placement[member.ty];
            placed.push(placed.size.next_multiple_of(align), size);
            placed.align = placed.align.max(align);
        }
        Placed { size: placed.size.next_multiple_of(placed.align), ..placed }
    }
}

impl Placed {
    fn push(&mut self, offset: u64, size: u64) {
        self.offsets.push(offset);
        self.size = offset + size;
    }

    /// Adds the `int`s that fit into a gap. The inputs and outputs of a stage get none.
    fn pad_with_ints(&mut self, beside: &StructMember, gap: u32) {
        let ints = u64::from(gap) / INT;
        if ints > 0 && beside.binding.is_none() {
            self.size = self.size.next_multiple_of(INT) + ints * INT;
        }
    }
}

fn hlsl_struct(lowered: &Lowered, members: &[StructMember], span: u32, placement: &Placement) -> Placed {
    let (mut placed, mut assumed_end) = (Placed { align: ROW, ..Placed::default() }, 0);
    for (index, member) in members.iter().enumerate() {
        placed.pad_with_ints(member, member.offset - assumed_end);
        assumed_end = member.offset + size_without_last_gap(lowered, member.ty);
        let Placed { size, align, .. } = placement[member.ty];
        match *lowered.inner(member.ty) {
            TypeInner::Matrix { columns, rows: VectorSize::Bi, scalar } => {
                // naga declares a vector for each column, except in a stage's input or output.
                let column = 2 * u64::from(scalar.width);
                let (stride, align) = if member.binding.is_none() { (column, column / 2) } else { (ROW, ROW) };
                placed.column_strides.insert(index, stride);
                placed.push(within_a_row(placed.size, column, align), stride * (columns as u64 - 1) + column);
            }
            _ => placed.push(within_a_row(placed.size, size, align), size),
        }
    }
    if let Some(last) = members.last() {
        placed.pad_with_ints(last, span - assumed_end);
    }
    placed
}

/// The first aligned offset from `end` on at which these bytes cross into no further row than they must.
fn within_a_row(end: u64, size: u64, align: u64) -> u64 {
    let offset = end.next_multiple_of(align);
    if offset % ROW + size > ROW { offset.next_multiple_of(ROW) } else { offset }
}

/// The size that naga expects a type to have in HLSL.
fn size_without_last_gap(lowered: &Lowered, ty: Handle<Type>) -> u32 {
    match *lowered.inner(ty) {
        TypeInner::Array { base, stride, .. } => lowered.size(ty) - stride + size_without_last_gap(lowered, base),
        TypeInner::Matrix { rows: VectorSize::Tri, scalar, .. } => lowered.size(ty) - u32::from(scalar.width),
        _ => lowered.size(ty),
    }
}

/// Metal's three-lane vectors take up four lanes. naga uses the packed kind only for lanes of up to
/// 32 bits, and only where the next member follows at once.
fn metal_struct(lowered: &Lowered, members: &[StructMember], span: u32) -> Placed {
    let mut placed = Placed { align: 1, ..Placed::default() };
    for (index, member) in members.iter().enumerate() {
        let size = lowered.size(member.ty);
        let is_tight = members.get(index + 1).is_some_and(|next| next.offset == member.offset + size);
        let unused_lane = match *lowered.inner(member.ty) {
            TypeInner::Vector { size: VectorSize::Tri, scalar } if scalar.width == 8 || !is_tight => {
                scalar.width.into()
            }
            _ => 0,
        };
        placed.push(placed.size.max(member.offset.into()), (size + unused_lane).into());
    }
    Placed { size: placed.size.max(span.into()), ..placed }
}
