//! The comparison behind [`wgsl-layout`](https://docs.rs/wgsl-layout), which is the crate to use.
//! Nothing here is stable unless that crate documents it.
//!
//! Data goes one way, through the groups of modules below. Whatever compares the two sides or words
//! a difference is a `const fn`, so that rustc's evaluator, the macro and the run-time check all run
//! the same code. That is why there are no iterators, closures or allocations here.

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

// Descriptions: a `Layout` of the Rust side, and a `Table` of the WGSL side.
pub mod declaration;
pub mod extent;
pub mod fingerprint;
pub mod format;
pub mod layout;
pub mod names;
pub mod options;
pub mod scalar;
pub mod signature;
pub mod table;

// Comparisons, which return a fault as data.
pub mod binding;
pub mod buffer;
pub mod demands;
pub mod region;
pub mod rules;
pub mod slot;
mod upload;
pub mod value;
pub mod vertex;

// The words for a fault.
#[macro_use]
pub mod text;
pub mod report;

// Running a comparison, and failing the build in its words.
pub mod job;
pub mod verdict;
