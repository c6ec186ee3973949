//! Runs shaders that copy a struct's scalars by name, to see which bytes a device takes them from.

pub mod dispatch;
pub mod gl;
pub mod leaf;
pub mod probe;
pub mod specimen;
pub mod words;
