//! What the tests and benchmarks share: random shaders with their mirrors, and scratch crates.

pub mod fuzz;
pub mod hostile;
pub mod mirror;
pub mod model;
pub mod rng;
pub mod scratch;
pub mod shapes;
pub mod slices;
pub mod spelling;
pub mod workload;
