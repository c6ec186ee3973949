//! Rust constants of any number type, as values that the core can compare.

use wgsl_layout_core::value::{Value, Width};

/// What `assert_wgsl!` can compare with a constant.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared with a shader's constant",
    note = "the value must be a primitive integer, a float or a `bool`; convert it, as in `Mode::Fill as u32`"
)]
pub trait Constant: Copy {
    /// A value of the right variant and width; for an integer, the least.
    const KIND: Value;
    /// A type with the same values that can be cast to a float.
    type Number;
    const ONE: Self;
}

macro_rules! constants {
    ($($ty:ty)+) => {$(
        impl Constant for $ty {
            const KIND: Value = Value::Int(<$ty>::MIN as i128);
            type Number = Self;
 const ONE: Self = 1;
        }
    )+};
}

constants!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize isize);

impl Constant for bool {
    const KIND: Value = Value::Bool(false);
    type Number = u8;
    const ONE: Self = true;
}

impl Constant for f32 {
    const KIND: Value = Value::Float(0.0, Width::F32);
    type Number = Self;
    const ONE: Self = 1.0;
}

impl Constant for f64 {
    const KIND: Value = Value::Float(0.0, Width::F64);
    type Number = Self;
    const ONE: Self = 1.0;
}

/// Gives a cast its target type.
pub const fn number<T: Constant>(_: T, number: T::Number) -> T::Number {
    number
}

/// A value, from its type and its two casts. A `const fn` cannot cast a generic type itself.
pub const fn value<T: Constant>(_: T, int: i128, float: f64) -> Value {
    match T::KIND {
        Value::Bool(_) => Value::Bool(int != 0),
        // A `u128` that wrapped in the cast.
        Value::Int(least) if int < least => Value::Int(i128::MAX),
        Value::Int(_) => Value::Int(int),
        Value::Float(_, width) => Value::Float(float, width),
    }
}

/// A workgroup size: one number, or a list. Dimensions that it lacks are 1.
pub struct Sizes<T>(pub T);

impl<T: Constant> Sizes<T> {
    pub const fn along(&self, axis: usize) -> T {
        if axis == 0 { self.0 } else { T::ONE }
    }
}

impl<T: Constant> Sizes<&[T]> {
    pub const fn along(&self, axis: usize) -> T {
        if axis < self.0.len() { self.0[axis] } else { T::ONE }
    }
}

impl<T: Constant, const N: usize> Sizes<[T; N]> {
    pub const fn along(&self, axis: usize) -> T {
        Sizes::<&[T]>(&self.0).along(axis)
    }
}

impl<T: Constant, const N: usize> Sizes<&[T; N]> {
    pub const fn along(&self, axis: usize) -> T {
        Sizes::<&[T]>(self.0).along(axis)
    }
}
