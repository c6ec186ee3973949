//! The trait, and its impls for the standard library's types.

use core::marker::PhantomData;
use core::num::{NonZero, Saturating, Wrapping};

use wgsl_layout_core::layout::{self, Layout, Opaque};
use wgsl_layout_core::scalar::Scalar;
use wgsl_layout_core::vertex::VertexAnnotation;

#[doc(hidden)]
pub type LayoutRef = &'static Layout<'static>;
#[doc(hidden)]
pub type VertexAnnotations = &'static [VertexAnnotation<'static>];

/// A type whose bytes can be compared with a shader's. [Derive](macro@crate::WgslLayout) it.
///
/// ```
/// use wgsl_layout::{Scalar, WgslLayout};
///
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Fog { color: [f32; 3], density: f32 }
///
/// let density = Fog::LAYOUT.field("density").unwrap();
/// assert_eq!(density.offset(), 12);
/// assert_eq!(density.layout().scalar(), Some(Scalar::F32));
/// println!("{}", Fog::LAYOUT);
/// ```
#[diagnostic::on_unimplemented(
    message = "the scalars in `{Self}` are not known",
    note = "put `#[derive(WgslLayout)]` on it, with `#[wgsl(describe_only)]` if it is a `repr(C)` struct"
)]
pub trait WgslLayout {
    /// The type's fields, offsets, sizes and scalars. It displays as a byte map.
    ///
    /// zerocopy's `KnownLayout` has a constant of this name too. Where both traits are in scope,
    /// write `<T as WgslLayout>::LAYOUT`.
    const LAYOUT: &'static Layout<'static>;

    #[doc(hidden)]
    const VERTEX: VertexAnnotations = &[];
}

/// The layout of `T`, unless its impl contradicts rustc on its size.
pub(crate) const fn measured<T: WgslLayout>() -> LayoutRef {
    if T::LAYOUT.size() == size_of::<T>() || T::LAYOUT.is_undescribed() {
        T::LAYOUT
    } else {
        const { &layout::opaque(size_of::<T>(), align_of::<T>(), Opaque::Misdescribed) }
    }
}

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
    const LAYOUT: &'static Layout<'static> = &layout::array(measured::<T>(), N);
}

impl<T: WgslLayout> WgslLayout for [T] {
    const LAYOUT: &'static Layout<'static> = &layout::slice(measured::<T>());
}

impl WgslLayout for () {
    const LAYOUT: &'static Layout<'static> = &layout::opaque(0, 1, Opaque::Unknown);
}

impl<T: ?Sized> WgslLayout for PhantomData<T> {
    const LAYOUT: &'static Layout<'static> = <()>::LAYOUT;
}
