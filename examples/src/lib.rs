//! What the examples and the GPU tests share: a headless device, and reading buffers back.

mod gpu;
pub mod testing;

pub use gpu::{Gpu, Readback};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
