//! The comparison behind [`wgsl-layout`](https://docs.rs/wgsl-layout), which is the crate to use.
//! Nothing here is stable unless that crate documents it.
//!
//! A [`layout::Layout`] describes the Rust side and a [`table::Table`] the WGSL side. Whatever
//! compares them or words a difference is a `const fn`, so that rustc's evaluator, the macro and
//! the run-time check all run the same code. That is why there are no iterators, closures or
//! allocations here.

#![no_std]

/// The `?` operator, for `const`.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

#[macro_use]
pub mod text;

pub mod buffer;
pub mod layout;
pub mod names;
pub mod options;
pub mod scalar;
pub mod slot;
pub mod table;
pub mod value;
pub mod verdict;
pub mod vertex;

mod byte_map;
mod opaque;
