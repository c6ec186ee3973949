//! Finding out how encase writes a type, with no dependency on it.
//!
//! This crate cannot name encase's traits, and the user's crate can. So each derive declares a
//! *bridge* there: a type that implements a trait of ours about `T` wherever `T` implements one of
//! encase's. The probes ask the bridge, and the stand-ins that they find carry the layouts.

mod bridge;
mod probe;
mod stand_ins;

pub use bridge::{Names, Writes, WritesMatrix, WritesStruct, WritesVector, absent};
pub use probe::{Ask, Find as FindEncased, Unanswered, either, probe, probe_type};
pub use stand_ins::{Declared, Found, FromMemory, layout_of, of_generic, types};
pub use wgsl_layout_core::layout::Group;
pub use wgsl_layout_core::layout::encase::{Numbers, alone, beside, named, required, unasked};

pub use crate::__wgsl_encase_bridge as bridge;
use crate::described::WgslLayout;

/// The first answer of two bridges.
pub const fn or<T: Copy>(first: Option<T>, second: Option<T>) -> Option<T> {
    if first.is_some() { first } else { second }
}

#[track_caller]
pub const fn fail_unless_written<T: WgslLayout + ?Sized>(message: &str) {
    assert!(T::LAYOUT.encased().is_some(), "{}", message);
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` needs `#[repr(C)]`",
    label = "it does not derive `ShaderType` either",
    note = "Without it, Rust is free to reorder the fields."
)]
pub trait Derives<B> {}

#[diagnostic::do_not_recommend]
impl<B: WritesStruct<T>, T: ?Sized> Derives<B> for T {}

pub fn needs_repr<B, T: Derives<B> + ?Sized>() {}

/// Whether encase writes each of these fields, by its index, at that offset. It holds of a struct
/// that encase does not write.
pub const fn offsets_are(numbers: Option<&Numbers>, mut offsets: &[(usize, u64)]) -> bool {
    while let (Some(numbers), [(index, offset), rest @ ..]) = (numbers, offsets) {
        if *index >= numbers.offsets.len() || numbers.offsets[*index] != *offset {
            return false;
        }
        offsets = rest;
    }
    true
}
