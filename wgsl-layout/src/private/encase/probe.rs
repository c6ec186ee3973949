//! Asking rustc how encase writes a type. As with the probes for memory, each level dereferences to
//! the next, and method resolution stops at the first whose bounds hold.

use core::borrow::Borrow;
use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Deref;
use core::ptr::null;

use wgsl_layout_core::layout::Layout;
use wgsl_layout_core::layout::encase::{Numbers, UNPROVED};

use super::bridge::{Names, Writes, WritesMatrix, WritesStruct, WritesVector};
use super::stand_ins::{Array, Declared, Described, Either, RuntimeSized, Unproved, Vector, Written};
use crate::__private::generics::{Generic, Knows, Nth};
use crate::__private::probe::Len;
use crate::described::{LayoutRef, WgslLayout};

/// Looks through the bridge `B` at `T`, which lies inside the arrays `W`. `E` knows the type
/// parameters in scope, and `A` is what was found for the type arguments of `T`.
pub struct Probe<const LEVEL: usize, B, T: ?Sized, E, W = Bare, A = NoArguments>(PhantomData<(B, E, W, A, T)>);

pub struct NoArguments;

pub fn probe<B, T: ?Sized, E>(_: *const T) -> Probe<0, B, T, E> {
    probe_type()
}

pub fn probe_type<B, T: ?Sized, E>() -> Probe<0, B, T, E> {
    Probe(PhantomData)
}

pub fn either<A, B>(_: *const A, _: *const B) -> *const Either<A, B> {
    null()
}

macro_rules! levels {
    ($last:literal) => {};
    ($level:literal $next:literal $($rest:literal)*) => {
        impl<B, T: ?Sized, E, W, A> Deref for Probe<$level, B, T, E, W, A> {
            type Target = Probe<$next, B, T, E, W, A>;

            fn deref(&self) -> &Self::Target {
                &Probe(PhantomData)
            }
        }
        levels!($next $($rest)*);
    };
}

levels!(0 1 2 3 4 5 6 7);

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
    type Around<T: WgslLayout> = W::Around<Array<T, N>>;
}

/// A runtime-sized array, inside the arrays `W`.
pub struct InTail<W>(W);

impl<W: Arrays> Arrays for InTail<W> {
    type Around<T: WgslLayout> = W::Around<RuntimeSized<T>>;
}

/// Defines `wgsl_peel`, which steps into one array, collection or pointer, at one level.
macro_rules! peel {
    ($level:literal [$($parameters:tt)*] $outer:ty => $inner:ty, $arrays:ty) => {
        impl<B, E, W, $($parameters)*> Probe<$level, B, $outer, E, W> {
            pub fn wgsl_peel(&self) -> Probe<0, B, $inner, E, $arrays> {
                Probe(PhantomData)
            }
        }
    };
}

// Each has a level of its own, so that a type which rustc cannot resolve is not also ambiguous.
peel!(0 [T, const N: usize] [T; N] => T, In<W, N>);
peel!(1 [T: WgslLayout] T => T, W);
peel!(2 [T] [T] => T, InTail<W>);
peel!(3 [T] Cell<T> => T, W);
peel!(4 [T: IntoIterator + Extend<<T as IntoIterator>::Item>] T => T::Item, InTail<W>);
// Vectors dereference to their lanes too, but only a pointer lends its target as itself.
peel!(5 [T: Deref + Borrow<<T as Deref>::Target>] T => T::Target, W);
peel!(6 [T: ?Sized] T => T, W);

impl<B, T: ?Sized, E, W> Probe<0, B, T, E, W> {
    pub fn wgsl_given<A>(&self, _: A) -> Probe<0, B, T, E, W, A> {
        Probe(PhantomData)
    }
}

impl<B, T: Generic, E, W> Probe<0, B, T, E, W> {
    pub fn wgsl_argument<const I: usize>(&self) -> Probe<0, B, <T::Arguments as Nth<I>>::Type, E>
    where
        T::Arguments: Nth<I>,
    {
        Probe(PhantomData)
    }
}

impl<B, T: ?Sized, E, W> Probe<1, B, T, E, W> {
    pub fn wgsl_argument<const I: usize>(&self) -> Probe<0, B, (), E> {
        Probe(PhantomData)
    }
}

/// Each impl is one way to recognise a type. `Inferred` holds what its bounds leave to inference.
pub trait Find<Inferred> {
    type Found;

    fn wgsl_encased(&self) -> *const Self::Found {
        null()
    }
}

/// Each line makes one impl of [`Find`], and reads: at this level, with these type and length
/// parameters, `T` is found to be this stand-in `where` these bounds hold.
macro_rules! ways {
    ($($level:literal: <$($param:ident),*; $($n:ident),*> => $found:ty where { $($bounds:tt)* })+) => {$(
        impl<B, T: ?Sized, E, W: Arrays, A, $($param,)* $(const $n: usize,)*> Find<($($param,)* $(Len<$n>,)*)>
            for Probe<$level, B, T, E, W, A>
        where $($bounds)*
        {
            type Found = W::Around<$found>;
        }
    )+};
}

ways! {
    0: <S; N> => Vector<S, N> where { B: WritesVector<T, S, N>, S: WgslLayout }
    1: <S; C, R> => Array<Vector<S, R>, C> where { B: WritesMatrix<T, S, C, R>, S: WgslLayout }
    2: <; I> => E::StandIn where { T: Sized, E: Knows<T, I> }
    3: <; N> => Written<B, T, A, N> where { T: Declared<A, Fields = [(); N]>, B: WritesStruct<T> }
    4: <;> => Described<T> where { T: WgslLayout }
    5: <;> => u32 where { T: Sized, B: Names<Length = T> }
    6: <;> => Vector<f32, 4> where { T: Sized, B: Names<Color = T> }
    7: <;> => Unproved where {}
}

/// Answers about `T` as constants. Where an impl's bounds do not hold, those of [`Unanswered`] apply.
pub struct Ask<B, T: ?Sized>(PhantomData<(B, T)>);

impl<B: Writes<T>, T: ?Sized> Ask<B, T> {
    pub const WGSL_SIZE: Option<usize> = Some(B::SIZE as usize);
}

impl<B, T: ?Sized, const N: usize> Ask<B, T>
where
    B: WritesStruct<T>,
    T: Declared<(), Fields = [(); N]>,
{
    pub const WGSL_STRUCT: Option<Layout<'static>> = Some(Written::<B, T, (), N>::STRUCT);
    pub const WGSL_NUMBERS: Option<&'static Numbers<'static>> = Some(B::NUMBERS);
}

impl<B, T: WgslLayout + ?Sized> Ask<B, T> {
    pub const WGSL_MEMORY: LayoutRef = T::LAYOUT;
}

pub trait Unanswered {
    const WGSL_SIZE: Option<usize> = None;
    const WGSL_STRUCT: Option<Layout<'static>> = None;
    const WGSL_NUMBERS: Option<&'static Numbers<'static>> = None;
    const WGSL_MEMORY: LayoutRef = &UNPROVED;
}

impl<B, T: ?Sized> Unanswered for Ask<B, T> {}
