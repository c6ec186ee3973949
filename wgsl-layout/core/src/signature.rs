//! One word that sums up a type made of one kind of scalar.
//!
//! Most fields are the plain spelling of their member. rustc's evaluator is slow, so the comparison
//! sees that from the two signatures, and looks inside only the other fields.

use crate::scalar::Scalar;

/// From the top: the size, the size of a column, and the scalar. Other types have [`Self::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub u32);

const COLUMN_SHIFT: u32 = 4;
const SIZE_SHIFT: u32 = 10;
const SCALAR_BITS: u32 = (1 << COLUMN_SHIFT) - 1;
const COLUMN_BITS: u32 = (1 << SIZE_SHIFT) - 1 - SCALAR_BITS;

impl Signature {
    pub const NONE: Self = Self(0);

    /// `size` bytes of a scalar, with no padding.
    pub const fn flat(scalar: Scalar, size: usize) -> Self {
        Self(scalar as u32).resized(size)
    }

    /// The same scalar, `size` bytes of it.
    pub const fn resized(self, size: usize) -> Self {
        if size >> (u32::BITS - SIZE_SHIFT) == 0 && size > 0 {
            Self((size as u32) << SIZE_SHIFT | self.0 & (COLUMN_BITS | SCALAR_BITS))
        } else {
            Self::NONE
        }
    }

    /// `size` bytes in columns like this one, which lie `stride` apart.
    pub const fn columns(self, stride: usize, size: usize) -> Self {
        if self.0 == 0 || self.0 & COLUMN_BITS != 0 || stride >> (SIZE_SHIFT - COLUMN_SHIFT) != 0 {
            return Self::NONE;
        }
        Self(self.0 | (stride as u32) << COLUMN_SHIFT).resized(size)
    }

    /// Whether a Rust type with this signature is a member's plain spelling, in columns or flat.
    pub(crate) const fn spells(self, member: Self) -> bool {
        self.0 != 0 && (self.0 == member.0 || self.0 == member.0 & !COLUMN_BITS)
    }
}
