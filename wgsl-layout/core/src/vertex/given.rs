//! Telling apart what `attributes = ..` may name: an array, a slice, or a `VertexBufferLayout`.
//!
//! A constant cannot call a trait's method, and some versions of `wgpu-types` have no
//! `VertexBufferLayout` to name. So method resolution picks a *form* in a closure that is never
//! called, and the form's own `const fn`s show the value as something with that struct's fields.

use core::marker::PhantomData;
use core::ops::Deref;

use super::attributes::Attributes;

pub trait Form {
    const VALUE: Self;
}

pub struct Array;
pub struct Slice;
/// Anything else, which must have the fields of a `VertexBufferLayout`.
pub struct Whole;

impl Form for Array {
    const VALUE: Self = Self;
}

impl Form for Slice {
    const VALUE: Self = Self;
}

impl Form for Whole {
    const VALUE: Self = Self;
}

/// An array or a slice, behind any references.
pub trait List {
    type Form: Form;
}

impl<A, const N: usize> List for [A; N] {
    type Form = Array;
}

impl<A> List for [A] {
    type Form = Slice;
}

impl<T: List + ?Sized> List for &T {
    type Form = T::Form;
}

pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: List + ?Sized> Probe<T> {
    pub fn form(&self) -> T::Form {
        T::Form::VALUE
    }
}

impl<T: ?Sized> Deref for Probe<T> {
    type Target = Whole;

    fn deref(&self) -> &Whole {
        &Whole
    }
}

/// A list, seen as a layout without a stride.
pub struct Bare<'a, A> {
    pub attributes: &'a [A],
    pub array_stride: (),
}

impl Array {
    pub const fn view<'a, A, const N: usize>(&self, attributes: &'a [A; N]) -> Bare<'a, A> {
        Slice.view(attributes)
    }

    pub const fn stride(&self, (): ()) -> Option<u64> {
        None
    }
}

impl Slice {
    pub const fn view<'a, A>(&self, attributes: &'a [A]) -> Bare<'a, A> {
        Bare { attributes, array_stride: () }
    }

    pub const fn stride(&self, (): ()) -> Option<u64> {
        None
    }
}

impl Whole {
    pub fn form(&self) -> Self {
        Self
    }

    pub const fn view<'a, L>(&self, layout: &'a L) -> &'a L {
        layout
    }

    pub const fn stride(&self, stride: u64) -> Option<u64> {
        Some(stride)
    }
}

impl Attributes {
    /// The form of a value. The closure is `|probe| probe.form()`.
    pub const fn form_of<T: ?Sized, F: Form>(_: &T, _: fn(Probe<T>) -> F) -> F {
        F::VALUE
    }
}
