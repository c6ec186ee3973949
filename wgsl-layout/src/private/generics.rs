//! Generic structs whose arguments are foreign types.
//!
//! Inside `Pair<T>` a probe sees only `T`, and `glam::Vec2` cannot implement `WgslLayout`. So a
//! generic struct exports its arguments, the struct that nests it probes them, and hands back what
//! it found as the environment of [`Instance`].

use crate::described::{LayoutRef, WgslLayout};

/// A derived struct with type parameters.
pub trait Generic {
    /// The first four type arguments, filled up with `()`.
    type Arguments;
}

/// The layout of a generic struct, given an environment that [`Knows`] its arguments.
pub trait Instance<Environment> {
    const LAYOUT: LayoutRef;
}

/// The environment has a type that stands in for `T`, at position `I`.
pub trait Knows<T, const I: usize> {
    type StandIn: WgslLayout;
}

pub trait Nth<const I: usize> {
    type Type;
}

macro_rules! positions {
    ($all:tt $($index:literal $at:ident)+) => {$(
        positions!(@knows $all $index $at);
    )+};
    (@knows ($($name:ident)+) $index:literal $at:ident) => {
        impl<T, $($name: WgslLayout),+> Knows<T, $index> for ($(*const $name,)+) {
            type StandIn = $at;
        }
    };
}

positions!((A) 0 A);
positions!((A B) 0 A 1 B);
positions!((A B C) 0 A 1 B 2 C);
positions!((A B C D) 0 A 1 B 2 C 3 D);

macro_rules! nth {
    ($($index:literal $at:ident)+) => {$(
        impl<A, B, C, D> Nth<$index> for (A, B, C, D) {
            type Type = $at;
        }
    )+};
}

nth!(0 A 1 B 2 C 3 D);
