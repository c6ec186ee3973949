//! The verdict on a derived type, as its assertion asks for it.

use core::marker::PhantomData;

use wgsl_layout_core::verdict::{self, Verdict};
use wgsl_layout_core::vertex::{Attributes, Source};

use crate::described::WgslLayout;

/// A constant of this crate does not move when the user adds a line, so rustc keeps its value from
/// the last build for as long as the type's description is the same. It only notices that if it has
/// evaluated the description first, so each function that uses this names the description itself.
struct Kept<T: ?Sized>(PhantomData<T>);

impl<T: WgslLayout + ?Sized> Kept<T> {
    const HOLDS: Option<Attributes> = verdict::holds_briefly(source::<T>());
}

const fn source<T: WgslLayout + ?Sized>() -> Source<'static> {
    Source { layout: T::LAYOUT, annotations: T::VERTEX }
}

/// [`agrees`], which need not be asked of a type that has this fingerprint.
pub const fn fits<T: WgslLayout + ?Sized>(digest: u64, forbidden: u128) -> bool {
    T::LAYOUT.has_fingerprint(digest, forbidden) || agrees::<T>()
}

/// Whether all of a type's checks hold.
pub const fn agrees<T: WgslLayout + ?Sized>() -> bool {
    let source = Source { layout: T::LAYOUT, annotations: T::VERTEX };
    Kept::<T>::HOLDS.is_some() || Verdict::of(source).holds()
}

#[track_caller]
pub const fn attributes_of<T: WgslLayout>() -> Attributes {
    match (Source { layout: T::LAYOUT, annotations: T::VERTEX }, Kept::<T>::HOLDS) {
        (source, Some(attributes)) if verdict::has_one_table(source) => attributes,
        (source, _) => verdict::first_attributes(source),
    }
}

pub const fn verdict<T: WgslLayout + ?Sized>() -> Verdict<'static> {
    Verdict::of(source::<T>())
}

pub const fn fails_inside<T: WgslLayout + ?Sized>() -> bool {
    verdict::fails_inside(T::LAYOUT)
}

#[track_caller]
pub const fn fail_unless_reported<T: WgslLayout + ?Sized>(message: &str) {
    assert!(fails_inside::<T>(), "{}", message);
}
