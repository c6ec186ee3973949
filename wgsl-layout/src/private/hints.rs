//! What only a type's associated items reveal, and no trait bound can.
//!
//! Generated code names such an item on whatever type was written. So that this compiles for any
//! type, and whatever traits are in scope, a type that is no candidate is first replaced by
//! [`Unhinted`], which has all the items itself.

use core::fmt::Display;
use core::ops::Mul;

use super::foreign::Half;
use super::generics::Knows;

/// The `MANTISSA_DIGITS` of `H`, which tell `f16` from `bf16`, and its `from_cols_array`.
pub struct Hints<H, const DIGITS: u32, F>(H, F);

pub const F16_DIGITS: u32 = 11;

impl<H, F> Knows<H, 0> for Hints<H, F16_DIGITS, F> {
    type StandIn = Half<H>;
}

/// Whether a type is the number `S`, stored little-endian.
pub struct Order<S, const IS_LITTLE: bool>(S);

/// What half's floats and glam's matrices have in common.
pub trait Candidate {}

impl<T: Copy + Default + Display + Mul<Output = T>> Candidate for T {}

/// zerocopy's numbers with a byte order: the value `S`, stored as the bytes `B`. Those that compare
/// with `S` also have `const` methods.
pub trait Ordered<S, B> {}

impl<T: Copy + From<S> + PartialEq<S> + From<B> + PartialEq<B> + AsMut<B>, S, B> Ordered<S, B> for T {}

/// Chooses the type to ask. `CHOICE` is the sum of some of the constants of `Alias<T>`.
pub struct Alias<T, const CHOICE: u8 = NONE>(T);

const NONE: u8 = 0;
const ITSELF: u8 = 1;
const ELEMENT: u8 = 2;
const FIRST: u8 = 3;

impl<T: Candidate> Alias<T> {
    pub const WGSL_ITSELF: u8 = ITSELF;
}

impl<T: Candidate, const N: usize> Alias<[T; N]> {
    pub const WGSL_ELEMENT: u8 = ELEMENT;
}

impl<T: Ordered<S, B>, S, B> Alias<(T, S, B)> {
    pub const WGSL_ORDERED: u8 = FIRST;
}

/// Supplies the items to types that lack them.
pub trait NoHints {
    const WGSL_ITSELF: u8 = NONE;
    const WGSL_ELEMENT: u8 = NONE;
    const WGSL_ORDERED: u8 = NONE;
    const MANTISSA_DIGITS: u32 = 0;

    fn from_cols_array() {}
}

impl<T: ?Sized> NoHints for T {}

pub trait Aliased {
    type Type;
}

impl<T> Aliased for Alias<T, NONE> {
    type Type = Unhinted;
}

impl<T> Aliased for Alias<T, ITSELF> {
    type Type = T;
}

impl<T, const N: usize> Aliased for Alias<[T; N], ELEMENT> {
    type Type = T;
}

impl<T, S, B> Aliased for Alias<(T, S, B), FIRST> {
    type Type = T;
}

pub struct Unhinted;

impl Unhinted {
    pub const MANTISSA_DIGITS: u32 = 0;

    pub fn from_cols_array() {}

    pub const fn new(_: u8) -> Self {
        Self
    }

    /// No number 1 starts with this byte.
    pub const fn to_bytes(&self) -> [u8; 1] {
        [u8::MAX]
    }
}
