//! Finding the layout of any type, with no dependency on the crate that it comes from.
//!
//! Each [`Probe`] level dereferences to the next, and has the method only if the type meets that
//! level's bounds, so method resolution stops at the first level that fits. This happens in a
//! closure that is never called: only its return type is used.

use core::fmt::Display;
use core::iter::Sum;
use core::marker::PhantomData;
use core::ops::{Add, Deref, IndexMut, Mul};
use core::ptr::null;

use super::foreign::{Columns, Dense, Half, Instantiated, Lane, Little, MaybeRows, OtherOrder, Simd, Unknown};
use super::generics::{Generic, Instance, Knows, Nth};
use super::hints::{F16_DIGITS, Hints, Order};
use crate::described::WgslLayout;

/// Looks at `T`, which lies inside the arrays `W`. `E` is what the derive knows from the source,
/// and `A` what was found for the type arguments of `T`.
pub struct Probe<const LEVEL: usize, T, W = Bare, E = (), A = ()>(PhantomData<fn(T, W, E, A)>);

pub fn probe<T>(_: *const T) -> Probe<0, T> {
    probe_type()
}

pub fn probe_type<T>() -> Probe<0, T> {
    Probe(PhantomData)
}

macro_rules! levels {
    ($last:literal) => {};
    ($level:literal $next:literal $($rest:literal)*) => {
        impl<T, W, E, A> Deref for Probe<$level, T, W, E, A> {
            type Target = Probe<$next, T, W, E, A>;

            fn deref(&self) -> &Self::Target {
                &Probe(PhantomData)
            }
        }
        levels!($next $($rest)*);
    };
}

levels!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22);

/// Levels of arrays around a type.
pub trait Arrays {
    type Around<T: WgslLayout>: WgslLayout;
}

pub struct Bare;

impl Arrays for Bare {
    type Around<T: WgslLayout> = T;
}

/// An array of `N`, inside the arrays `W`.
pub struct In<W, const N: usize>(W);

impl<W: Arrays, const N: usize> Arrays for In<W, N> {
    type Around<T: WgslLayout> = W::Around<[T; N]>;
}

/// Defines `wgsl_peel`, which steps inside all arrays, at one level.
macro_rules! peel {
    ($level:literal, [$($n:ident)*], $array:ty, $around:ty) => {
        impl<T, W, E, $(const $n: usize),*> Probe<$level, $array, W, E> {
            pub fn wgsl_peel(&self) -> Probe<0, T, $around, E> {
                Probe(PhantomData)
            }
        }
    };
}

peel!(0, [K L M N], [[[[T; N]; M]; L]; K], In<In<In<In<W, K>, L>, M>, N>);
peel!(1, [L M N], [[[T; N]; M]; L], In<In<In<W, L>, M>, N>);
peel!(2, [M N], [[T; N]; M], In<In<W, M>, N>);
peel!(3, [N], [T; N], In<W, N>);
peel!(4, [], T, W);

/// The type is written as one of mint's column matrices, which only the name tells from its rows.
pub struct ColumnMajor;

impl<T, W, E> Probe<0, T, W, E> {
    pub fn wgsl_within<Environment>(&self) -> Probe<0, T, W, Environment> {
        Probe(PhantomData)
    }

    pub fn wgsl_hints<H, const DIGITS: u32, F>(&self, _: F) -> Probe<0, T, W, Hints<H, DIGITS, F>> {
        Probe(PhantomData)
    }

    pub fn wgsl_order<S, const IS_LITTLE: bool>(&self) -> Probe<0, T, W, Order<S, IS_LITTLE>> {
        Probe(PhantomData)
    }

    /// Looks no further than the arrays.
    pub fn wgsl_unknown(&self) -> *const W::Around<Unknown<T>>
    where
        W: Arrays,
    {
        null()
    }

    pub fn wgsl_given<A>(&self, _: A) -> Probe<0, T, W, E, A> {
        Probe(PhantomData)
    }
}

impl<T: Generic, W, E> Probe<0, T, W, E> {
    pub fn wgsl_argument<const I: usize>(&self) -> Probe<0, <T::Arguments as Nth<I>>::Type, Bare, E>
    where
        T::Arguments: Nth<I>,
    {
        Probe(PhantomData)
    }
}

impl<T, W, E> Probe<1, T, W, E> {
    pub fn wgsl_argument<const I: usize>(&self) -> Probe<0, ()> {
        Probe(PhantomData)
    }
}

/// Each impl is one way to recognise a type. `Inferred` holds what its bounds leave to inference.
pub trait Find<Inferred> {
    type Found;

    fn wgsl_find(&self) -> *const Self::Found {
        null()
    }
}

pub struct Len<const N: usize>;

/// Each line makes one impl of [`Find`], and reads: at this level, with these type and length
/// parameters, `in` this environment, `T` is found to be this stand-in `where` these bounds hold.
macro_rules! ways {
    ($($level:literal: <$($param:ident),*; $($n:ident),*> in $environment:ty => $found:ty where { $($bounds:tt)* })+) => {$(
        impl<T, W: Arrays, A, $($param,)* $(const $n: usize,)*> Find<($($param,)* $(Len<$n>,)*)> for Probe<$level, T, W, $environment, A>
        where $($bounds)*
        {
            type Found = W::Around<$found>;
        }
    )+};
}

// A `Copy` type that lends its scalars mutably must own them, which `&Vec2` does not. Quaternions
// and SIMD vectors show by their arithmetic that they are values.
ways! {
    0: <E;> in E => T where { T: WgslLayout }
    // glam's types, which most fields have, before the longer search for any other.
    1: <E, S; N> in E => Simd<T, S, N> where { T: Copy + AsRef<[S; N]> + Mul<Output = T> + Mul<S, Output = T> + Display + for<'a> Sum<&'a T>, S: Lane }
    2: <E; I> in E => E::StandIn where { E: Knows<T, I> }
    3: <E;> in E => Instantiated<T, A> where { T: Instance<A> }
    // The matrices of nalgebra and cgmath, and then of mint.
    4: <E, S; R, C> in E => Dense<T, [S; R], C> where { T: Copy + AsMut<[[S; R]; C]> + Add<Output = T>, S: Lane }
    5: <S; R, C> in ColumnMajor => Dense<T, [S; R], C> where { T: Copy + AsMut<[[S; R]; C]>, S: Lane }
    6: <E, S; R, C> in E => MaybeRows<T> where { T: Copy + AsMut<[[S; R]; C]>, S: Lane }
    // Vectors of `f32`. A type may convert to arrays of several lengths, so wherever that is likely
    // the lengths are tried one by one, the longest first, and not left to inference.
    7: <E;> in E => Simd<T, f32, 4> where { T: Copy + AsMut<[f32; 4]> }
    8: <E;> in E => Simd<T, f32, 3> where { T: Copy + AsMut<[f32; 3]> }
    9: <E;> in E => Simd<T, f32, 2> where { T: Copy + AsMut<[f32; 2]> }
    // Other SIMD vectors and quaternions.
    10: <E, S; N> in E => Simd<T, S, N> where { T: Copy + AsRef<[S; N]> + Mul<Output = T> + Mul<S, Output = T>, S: Lane }
    // Numbers with a byte order lend their bytes too, but are no vectors of them.
    11: <S;> in Order<S, true> => Little<T, S> where { S: Lane }
    12: <E; N> in E => OtherOrder<T> where { T: Copy + PartialEq<[u8; N]> + AsMut<[u8; N]> }
    // The other libraries' vectors.
    13: <E, S; N> in E => Dense<T, S, N> where { T: Copy + AsMut<[S; N]>, S: Lane }
    14: <H, F; N> in Hints<H, F16_DIGITS, F> => Dense<T, Half<H>, N> where { T: Copy + AsMut<[H; N]> }
    // nalgebra's points and quaternions.
    15: <E;> in E => Dense<T, T::Lane, 4> where { T: Indexed<4> }
    16: <E;> in E => Dense<T, T::Lane, 3> where { T: Indexed<3> }
    17: <E;> in E => Dense<T, T::Lane, 2> where { T: Indexed<2> }
    18: <F, S; N> in Hints<T, 0, F> => Columns<T, S, N> where { T: Copy + Mul<Output = T>, F: Fn(&[S; N]) -> T, S: Lane }
    // nalgebra's unit vectors and quaternions.
    19: <E, U;> in E => Dense<T, U::Lane, 4> where { T: Copy + Deref<Target = U> + AsRef<U> + PartialEq, U: Indexed<4> }
    20: <E, U;> in E => Dense<T, U::Lane, 3> where { T: Copy + Deref<Target = U> + AsRef<U> + PartialEq, U: Indexed<3> }
    21: <E, U;> in E => Dense<T, U::Lane, 2> where { T: Copy + Deref<Target = U> + AsRef<U> + PartialEq, U: Indexed<2> }
    22: <E;> in E => Unknown<T> where {}
}

/// A value that is made from `N` scalars, and lends them one by one.
pub trait Indexed<const N: usize> {
    type Lane: Lane;
}

impl<T: Copy + IndexMut<usize, Output = S> + From<[S; N]>, S: Lane, const N: usize> Indexed<N> for T {
    type Lane = S;
}
