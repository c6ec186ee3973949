//! Stand-ins that carry the layout of a type which cannot implement `WgslLayout` itself.
//!
//! None is ever made. Each has the size of its type, and confirms that the type's size leaves no room for anything but the
//! scalars that its traits promise, and is opaque otherwise.

use core::marker::PhantomData;

use wgsl_layout_core::layout::{self, Layout, Opaque};
use wgsl_layout_core::scalar::Scalar;

use super::generics::Instance;
use crate::described::{LayoutRef, WgslLayout};

/// What a math library's vectors are made of.
pub trait Lane: WgslLayout + Sized {}

macro_rules! lanes {
    ($($ty:ty)+) => {$(impl Lane for $ty {})+};
}

lanes!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);

const fn opaque<T>() -> Layout<'static> {
    layout::opaque(size_of::<T>(), align_of::<T>(), Opaque::Unknown)
}

/// `T` as `len` of `element`, if they fill it.
const fn filled<T>(element: LayoutRef, len: usize) -> Layout<'static> {
    match element.size() * len == size_of::<T>() {
        true => layout::lanes(element, len, size_of::<T>(), align_of::<T>()),
        false => opaque::<T>(),
    }
}

#[repr(transparent)]
pub struct Unknown<T>(T);

impl<T> WgslLayout for Unknown<T> {
    const LAYOUT: LayoutRef = &opaque::<T>();
}

pub fn unknown<T>(field: *const T) -> *const Unknown<T> {
    field.cast()
}

/// A slice, of which a struct's size counts no element.
#[repr(transparent)]
pub struct Slice<T>([T; 0]);

impl<T: WgslLayout> WgslLayout for Slice<T> {
    const LAYOUT: LayoutRef = <[T]>::LAYOUT;
}

/// Turns what was found for a slice's element into that slice.
pub fn slice_of<Found>(element: *const Found) -> *const Slice<Found> {
    element.cast()
}

#[repr(transparent)]
pub struct MaybeRows<T>(T);

impl<T> WgslLayout for MaybeRows<T> {
    const LAYOUT: LayoutRef = &layout::opaque(size_of::<T>(), align_of::<T>(), Opaque::MaybeRows);
}

#[repr(transparent)]
pub struct OtherOrder<T>(T);

impl<T> WgslLayout for OtherOrder<T> {
    const LAYOUT: LayoutRef = &layout::opaque(size_of::<T>(), align_of::<T>(), Opaque::ByteOrder);
}

/// The bytes of `S` in little-endian order, however they are aligned.
#[repr(transparent)]
pub struct Little<T, S>(T, PhantomData<S>);

impl<T, S: Lane> WgslLayout for Little<T, S> {
    const LAYOUT: LayoutRef = &match S::LAYOUT.scalar() {
        Some(scalar) => layout::scalar(scalar, align_of::<T>()),
        None => opaque::<T>(),
    };
}

/// A float with the mantissa of `half::f16`.
#[repr(transparent)]
pub struct Half<T>(T);

impl<T> WgslLayout for Half<T> {
    const LAYOUT: LayoutRef =
        &if size_of::<T>() == 2 { layout::scalar(Scalar::F16, align_of::<T>()) } else { opaque::<T>() };
}

/// `N` of `E` and nothing else.
#[repr(transparent)]
pub struct Dense<T, E, const N: usize>(T, PhantomData<E>);

impl<T, E: WgslLayout, const N: usize> WgslLayout for Dense<T, E, N> {
    const LAYOUT: LayoutRef = &filled::<T>(E::LAYOUT, N);
}

/// Like [`Dense`], but three lanes may sit in a SIMD register of four, as in `glam::Vec3A`.
#[repr(transparent)]
pub struct Simd<T, S, const N: usize>(T, PhantomData<S>);

impl<T, S: Lane, const N: usize> WgslLayout for Simd<T, S, N> {
    const LAYOUT: LayoutRef = &match N == 3 && size_of::<T>() == 4 * size_of::<S>() && align_of::<T>() == size_of::<T>()
    {
        true => layout::lanes(S::LAYOUT, N, size_of::<T>(), align_of::<T>()),
        false => filled::<T>(S::LAYOUT, N),
    };
}

/// A matrix that is made from `N` scalars, column by column, as `glam::Mat3A` is.
#[repr(transparent)]
pub struct Columns<T, S, const N: usize>(T, PhantomData<S>);

impl<T, S: Lane, const N: usize> Columns<T, S, N> {
    const ROWS: usize = match N {
        9 | 12 => 3,
        16 => 4,
        _ => 2,
    };

    const COLUMN: LayoutRef = &match Self::ROWS == 3 && align_of::<T>() == 4 * size_of::<S>() {
        true => layout::lanes(S::LAYOUT, 3, align_of::<T>(), align_of::<T>()),
        false => layout::array(S::LAYOUT, Self::ROWS),
    };
}

impl<T, S: Lane, const N: usize> WgslLayout for Columns<T, S, N> {
    const LAYOUT: LayoutRef = &filled::<T>(Self::COLUMN, N / Self::ROWS);
}

/// A generic struct, with stand-ins for its arguments.
#[repr(transparent)]
pub struct Instantiated<T, Environment>(T, PhantomData<Environment>);

impl<T: Instance<Environment>, Environment> WgslLayout for Instantiated<T, Environment> {
    const LAYOUT: LayoutRef = T::LAYOUT;
}
