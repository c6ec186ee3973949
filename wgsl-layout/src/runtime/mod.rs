//! The build's check, on shader text that exists only at run time.

mod check;
mod error;
mod group;
mod shader;

pub use check::{Check, VertexBuffers};
pub use error::Error;
pub use group::BindGroup;
pub use shader::Shader;
pub use wgsl_layout_reader::{ErrorKind, Place, Space, Target};

use crate::described::WgslLayout;

/// Compares `T` with the struct `name` in `source`, as the derive would.
///
/// This is the short form of a [`Shader`], which has the derive's other options and is scanned once
/// for any number of checks.
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Config { tint: [f32; 3], gain: f32 }
///
/// assert!(wgsl_layout::check::<Config>("struct Config { tint: vec3f, gain: f32 }", "Config").is_ok());
/// assert!(wgsl_layout::check::<Config>("struct Config { tint: vec3f, gain: u32 }", "Config").is_err());
/// ```
///
/// # Errors
///
/// If the two differ, or the struct cannot be read. No text makes it panic.
pub fn check<T: WgslLayout + ?Sized>(source: &str, name: &str) -> Result<(), Error> {
    Shader::new(source).check::<T>(name)
}
