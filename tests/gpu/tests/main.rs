//! Tests that "it builds" means "the GPU reads it right". They share their devices.

mod bindings;
mod case;
mod contents;
mod encase;
mod packing;
mod readback;
mod refused;
mod specimens;
mod vertex;

/// The structs that the build script generates.
mod generated {
    use wgsl_layout::{Scalar, Space, WgslLayout};
    use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

    use crate::case::Case;
    use crate::contents::Visitor;

    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}
