//! Types that carry the layout of what encase writes. None is ever made, and their own sizes mean nothing.

use core::marker::PhantomData;

use wgsl_layout_core::layout::encase::{self, Placed};
use wgsl_layout_core::layout::{self, Group, Layout};

use super::bridge::WritesStruct;
use crate::__private::Knows;
use crate::__private::fields::Pointers;
use crate::described::{LayoutRef, WgslLayout};

/// A derived struct in a crate that has encase. `Environment` knows its type arguments.
pub trait Declared<Environment> {
    /// An array with an element for each field.
    type Fields;
    /// Its names and attributes.
    const DECLARED: LayoutRef;
    const FOUND: Found;
}

/// What the probes found for each group of a struct's fields.
pub type Found = &'static [&'static [LayoutRef]];

pub const fn types<S: ?Sized, P: Pointers>(_: fn(&S) -> P) -> &'static [LayoutRef] {
    P::UNMEASURED
}

pub const fn layout_of<T: WgslLayout>(_: fn() -> *const T) -> LayoutRef {
    T::LAYOUT
}

/// A struct as the encase behind the bridge `B` writes it. Each constant borrows the one before it.
pub struct Written<B, T: ?Sized, Environment, const N: usize>(PhantomData<(B, Environment, T)>);

impl<B: WritesStruct<T>, T: Declared<E> + ?Sized, E, const N: usize> Written<B, T, E, N> {
    const PLACED: &'static Placed<'static, N> = &Placed::new(T::DECLARED, T::FOUND, B::NUMBERS);
    const TYPES: &'static [LayoutRef; N] = &Self::PLACED.types();
    const GROUPS: &'static [Group<'static>; N] = &Placed::groups(T::DECLARED, Self::TYPES);
    pub const STRUCT: Layout<'static> = Self::PLACED.layout(T::DECLARED, Self::GROUPS, B::NUMBERS);
}

impl<B: WritesStruct<T>, T: Declared<E> + ?Sized, E, const N: usize> WgslLayout for Written<B, T, E, N> {
    const LAYOUT: LayoutRef = &Self::STRUCT;
}

pub const fn of_generic<B: WritesStruct<T>, T: Declared<E>, E, const N: usize>() -> Option<LayoutRef> {
    Some(Written::<B, T, E, N>::LAYOUT)
}

/// A scalar, or a derived struct, which has a description for encase beside that of its memory.
pub struct Described<T: ?Sized>(PhantomData<T>);

impl<T: WgslLayout + ?Sized> WgslLayout for Described<T> {
    const LAYOUT: LayoutRef = encase::of(T::LAYOUT);
}

/// Knows of a generic struct's arguments what an environment for memory does.
pub struct FromMemory<Environment>(Environment);

impl<T, Environment: Knows<T, I>, const I: usize> Knows<T, I> for FromMemory<Environment> {
    type StandIn = Described<Environment::StandIn>;
}

pub struct Vector<S, const N: usize>(S);

impl<S: WgslLayout, const N: usize> WgslLayout for Vector<S, N> {
    const LAYOUT: LayoutRef = &encase::vector(S::LAYOUT, N);
}

pub struct Element<T>(T);

impl<T: WgslLayout> WgslLayout for Element<T> {
    const LAYOUT: LayoutRef = &encase::element(T::LAYOUT);
}

/// An array, or the columns of a matrix.
pub struct Array<T, const N: usize>(T);

impl<T: WgslLayout, const N: usize> WgslLayout for Array<T, N> {
    const LAYOUT: LayoutRef = &layout::array(Element::<T>::LAYOUT, N);
}

pub struct RuntimeSized<T>(T);

impl<T: WgslLayout> WgslLayout for RuntimeSized<T> {
    const LAYOUT: LayoutRef = &layout::slice(Element::<T>::LAYOUT);
}

pub struct Unproved;

impl WgslLayout for Unproved {
    const LAYOUT: LayoutRef = &encase::UNPROVED;
}

/// What two versions of encase found.
pub struct Either<A, B>(A, B);

impl<A: WgslLayout, B: WgslLayout> WgslLayout for Either<A, B> {
    const LAYOUT: LayoutRef = if encase::is_proved(A::LAYOUT) { A::LAYOUT } else { B::LAYOUT };
}
