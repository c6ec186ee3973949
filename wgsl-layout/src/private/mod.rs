//! What generated code calls. Nothing here is stable.

#![allow(missing_docs)]

mod foreign;
mod generics;
mod probe;

pub use core::option::Option::{None, Some};

pub use generics::{Generic, Instance, Knows};
pub use probe::{Alias, Aliased, ColumnMajor, Find, NoHints, probe, probe_type, slice_of};
pub use wgsl_layout_core::layout::{REPORTED, Struct};
pub use wgsl_layout_core::options::{FieldOptions, Rules, TailType};
pub use wgsl_layout_core::value::{Value, Width, assert_equal};
pub use wgsl_layout_core::verdict::{Check, Verdict, assert_buffer};
pub use wgsl_layout_core::vertex::{Attribute, Attributes, Checks as VertexChecks, Format, assert_buffers};
pub use wgsl_layout_core::with_formats;

use crate::{Layout, WgslLayout};

pub type LayoutRef = &'static Layout<'static>;
pub type Discriminants = [u32; Format::COUNT];

/// A tuple of pointers to types with layouts.
pub trait Group {
    const LAYOUTS: &'static [LayoutRef];
}

macro_rules! groups {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: WgslLayout + ?Sized, $($rest: WgslLayout + ?Sized),*> Group for (*const $first, $(*const $rest),*) {
            const LAYOUTS: &'static [LayoutRef] = &[$first::LAYOUT, $($rest::LAYOUT),*];
        }
        groups!($($rest)*);
    };
}

groups!(A B C D E F G H I J K L M N O P);

/// The layouts of some fields, read off the return type of a closure that is never called. So they
/// are those of the fields' real types, and generated code need not repeat a type.
pub const fn group<S: ?Sized, G: Group>(_: fn(&S) -> G) -> &'static [LayoutRef] {
    G::LAYOUTS
}

/// The layout of what a probe found, likewise.
pub const fn layout_of<T: WgslLayout>(_: fn() -> *const T) -> LayoutRef {
    T::LAYOUT
}

pub const fn source_of<T: WgslLayout>(_: fn() -> *const T) -> (LayoutRef, &'static VertexChecks<'static>) {
    (T::LAYOUT, T::VERTEX)
}

pub const fn verdict<T: WgslLayout + ?Sized>() -> Verdict {
    Verdict::new(T::LAYOUT, T::VERTEX)
}

#[track_caller]
pub const fn attributes_of<T: WgslLayout>() -> Attributes {
    T::VERTEX.first_attributes(T::LAYOUT)
}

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
}

macro_rules! constants {
    ($($ty:ty)+) => {$(
        impl Constant for $ty {
            const KIND: Value = Value::Int(<$ty>::MIN as i128);
            type Number = Self;
        }
    )+};
}

constants!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize isize);

impl Constant for bool {
    const KIND: Value = Value::Bool(false);
    type Number = u8;
}

impl Constant for f32 {
    const KIND: Value = Value::Float(0.0, Width::F32);
    type Number = Self;
}

impl Constant for f64 {
    const KIND: Value = Value::Float(0.0, Width::F64);
    type Number = Self;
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
