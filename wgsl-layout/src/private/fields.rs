//! The layouts of types that generated code cannot name.
//!
//! They are read off the return type of a closure that is never called. So they are those of the
//! fields' real types, whatever the names suggest.

use wgsl_layout_core::layout::Group;
use wgsl_layout_core::vertex::Source;

use crate::described::{LayoutRef, WgslLayout, measured};

/// A tuple of pointers to types with layouts.
pub trait Pointers {
    const LAYOUTS: &'static [LayoutRef];
    /// The same for encase's stand-ins, whose own sizes mean nothing.
    const UNMEASURED: &'static [LayoutRef];
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: WgslLayout, $($rest: WgslLayout),*> Pointers for (*const $first, $(*const $rest),*) {
            const LAYOUTS: &'static [LayoutRef] = {
                // Named here, they take one less of rustc's 128 levels for each level of nested structs.
                let _layouts = ($first::LAYOUT, $($rest::LAYOUT),*);
                &[measured::<$first>(), $(measured::<$rest>()),*]
            };
            const UNMEASURED: &'static [LayoutRef] = &[$first::LAYOUT, $($rest::LAYOUT),*];
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L M N O P);

pub const fn group<S: ?Sized, P: Pointers>(source: &'static str, _: fn(&S) -> P) -> Group<'static> {
    Group { source, types: P::LAYOUTS }
}

pub const fn layout_of<T: WgslLayout>(_: fn() -> *const T) -> LayoutRef {
    measured::<T>()
}

pub const fn source_of<T: WgslLayout>(_: fn() -> *const T) -> Source<'static> {
    Source { layout: measured::<T>(), annotations: T::VERTEX }
}
