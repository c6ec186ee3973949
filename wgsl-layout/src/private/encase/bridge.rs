//! What a bridge tells of encase, and the macro that builds one.

use wgsl_layout_core::layout::encase::Numbers;

/// `T` implements `ShaderType`.
pub trait Writes<T: ?Sized> {
    const SIZE: u64;
}

/// `T` derives `ShaderType`.
pub trait WritesStruct<T: ?Sized> {
    const NUMBERS: &'static Numbers<'static>;
}

/// encase writes `T` as `N` of `S`.
pub trait WritesVector<T: ?Sized, S, const N: usize> {}

/// encase writes `T` as `C` columns with `R` of `S` in each.
pub trait WritesMatrix<T: ?Sized, S, const C: usize, const R: usize> {}

/// Two types whose impls are written by hand, so that only their identity shows their scalars.
pub trait Names {
    /// encase's `ArrayLength`.
    type Length;
    /// Bevy's `LinearRgba`.
    type Color;
}

/// Makes a type the bridge to the encase at a path. `METADATA` is hidden from encase's manual, but
/// its derive's output rests on it, and it is alike in 0.10 to 0.13. All of Bevy's modules may be in scope
/// here, so the impls name nothing by a relative path, not even an attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! __wgsl_encase_bridge {
    ($bridge:ident, [$($encase:tt)+], $color:ty) => {
        impl<T: ?::core::marker::Sized + $($encase)+::ShaderType> $crate::__private::encase::Writes<T> for $bridge {
            const SIZE: ::core::primitive::u64 = T::METADATA.min_size().get();
        }

        impl<T, const __N: ::core::primitive::usize> $crate::__private::encase::WritesStruct<T> for $bridge
        where
            T: ?::core::marker::Sized + $($encase)+::ShaderType<ExtraMetadata = $($encase)+::private::StructMetadata<__N>>,
        {
            const NUMBERS: &'static $crate::__private::encase::Numbers<'static> = &$crate::__private::encase::Numbers {
                offsets: &T::METADATA.extra.offsets,
                paddings: &T::METADATA.extra.paddings,
                size: T::METADATA.min_size().get(),
                align: T::METADATA.alignment().get(),
            };
        }

        impl<T, S, const __N: ::core::primitive::usize> $crate::__private::encase::WritesVector<T, S, __N> for $bridge
        where
            T: $($encase)+::vector::AsRefVectorParts<S, __N>,
            S: $($encase)+::vector::VectorScalar,
        {
        }

        impl<T, S, const __C: ::core::primitive::usize, const __R: ::core::primitive::usize>
            $crate::__private::encase::WritesMatrix<T, S, __C, __R> for $bridge
        where
            T: $($encase)+::matrix::AsRefMatrixParts<S, __C, __R>,
            S: $($encase)+::matrix::MatrixScalar,
        {
        }

        impl $crate::__private::encase::Names for $bridge {
            type Length = $($encase)+::ArrayLength;
            type Color = $color;
        }
    };
}

/// What a bridge finds in place of the modules that Bevy's features leave out. It imports all of this,
/// and then all of `bevy` in an inner block, so rustc settles which is there. Nothing implements these traits.
pub mod absent {
    pub mod color {
        pub enum LinearRgba {}
    }

    pub mod render {
        pub mod render_resource {
            pub use super::super::shader_type as encase;
        }
    }

    pub mod shader_type {
        use core::num::NonZeroU64;

        pub use self::{private as matrix, private as vector};

        pub enum ArrayLength {}

        pub trait ShaderType {
            type ExtraMetadata: Copy;
            const METADATA: Metadata<Self::ExtraMetadata>;
        }

        pub struct Metadata<E: Copy> {
            pub extra: E,
        }

        impl<E: Copy> Metadata<E> {
            pub const fn min_size(self) -> NonZeroU64 {
                NonZeroU64::MIN
            }

            pub const fn alignment(self) -> NonZeroU64 {
                NonZeroU64::MIN
            }
        }

        pub mod private {
            pub trait VectorScalar {}
            pub trait MatrixScalar {}
            pub trait AsRefVectorParts<S, const N: usize> {}
            pub trait AsRefMatrixParts<S, const C: usize, const R: usize> {}

            #[derive(Clone, Copy)]
            pub struct StructMetadata<const N: usize> {
                pub offsets: [u64; N],
                pub paddings: [u64; N],
            }
        }
    }
}
