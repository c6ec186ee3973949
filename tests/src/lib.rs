//! What the tests and benchmarks share: random shaders with their mirrors, and scratch crates.

pub mod mirror;
pub mod model;
pub mod rng;
pub mod scratch;
