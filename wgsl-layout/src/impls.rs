//! Layouts of the standard library's types.

use core::marker::PhantomData;
use core::num::{NonZero, Saturating, Wrapping};

use wgsl_layout_core::layout::{self, Layout, Opaque};

use crate::{Scalar, WgslLayout};

macro_rules! scalars {
    ($($ty:ty => $scalar:ident),+) => {$(
        impl WgslLayout for $ty {
            const LAYOUT: &'static Layout<'static> = &layout::scalar(Scalar::$scalar, align_of::<Self>());
        }
    )+};
}

macro_rules! integers {
    ($($ty:ty => $scalar:ident $(, $atomic:ident if $width:literal)?;)+) => {$(
        scalars!($ty => $scalar, NonZero<$ty> => $scalar, Option<NonZero<$ty>> => $scalar);
        $(
            #[cfg(target_has_atomic = $width)]
            scalars!(core::sync::atomic::$atomic => $scalar);
        )?
    )+};
}

integers! {
    u8 => U8;
    i8 => I8;
    u16 => U16;
    i16 => I16;
    u32 => U32, AtomicU32 if "32";
    i32 => I32, AtomicI32 if "32";
    u64 => U64, AtomicU64 if "64";
    i64 => I64, AtomicI64 if "64";
}

// The last three agree with nothing, but a message can say why.
scalars!(f32 => F32, f64 => F64, bool => Bool, usize => Usize, isize => Isize);

impl<T: WgslLayout> WgslLayout for Wrapping<T> {
    const LAYOUT: &'static Layout<'static> = T::LAYOUT;
}

impl<T: WgslLayout> WgslLayout for Saturating<T> {
    const LAYOUT: &'static Layout<'static> = T::LAYOUT;
}

impl<T: WgslLayout, const N: usize> WgslLayout for [T; N] {
    const LAYOUT: &'static Layout<'static> = &layout::array(T::LAYOUT, N);
}

impl<T: WgslLayout> WgslLayout for [T] {
    const LAYOUT: &'static Layout<'static> = &layout::slice(T::LAYOUT);
}

impl WgslLayout for () {
    const LAYOUT: &'static Layout<'static> = &layout::opaque(0, 1, Opaque::Unknown);
}

impl<T: ?Sized> WgslLayout for PhantomData<T> {
    const LAYOUT: &'static Layout<'static> = <()>::LAYOUT;
}
