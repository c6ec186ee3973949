//! Fail the build when a `#[repr(C)]` struct and its WGSL struct differ.
//!
//! ```
//! use wgsl_layout::WgslLayout;
//!
//! #[derive(WgslLayout)]
//! #[wgsl(source = "struct Config { mat: mat3x3f, image_size: vec2u, z: f32 }")]
//! #[repr(C)]
//! struct Config {
//!     mat: [[f32; 4]; 3],
//!     image_size: [u32; 2],
//!     z: f32,
//!     _pad: u32,
//! }
//! ```
//!
//! Most programs write `file = "shaders/config.wgsl"` in place of `source`. WGSL pads each column
//! of a `mat3x3f` to 16 bytes, so with `[[f32; 3]; 3]` this does not build, and the message shows
//! the struct that does:
//!
//! ```compile_fail,E0080
//! # use wgsl_layout::WgslLayout;
//! #[derive(WgslLayout)]
//! #[wgsl(source = "struct Config { mat: mat3x3f, image_size: vec2u, z: f32 }")]
//! #[repr(C)]
//! struct Config {
//!     mat: [[f32; 3]; 3],
//!     image_size: [u32; 2],
//!     z: f32,
//! }
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | check a uniform, storage, immediate or vertex buffer | [`derive(WgslLayout)`](macro@WgslLayout) |
//! | check constants, bindings and workgroup sizes | [`assert_wgsl!`] |
//! | get a vertex buffer's attribute table | [`vertex_attributes!`] |
//! | size, write and split a buffer with a runtime-sized array | [`Tail`] |
//! | see where a type's bytes lie | [`WgslLayout::LAYOUT`] |
//! | check a shader that exists only at run time | `check` and `Shader`, with the feature `runtime` |
//!
//! # Features
//!
//! - `runtime`: the same check on shader text at run time. It links naga and `std` into the
//!   program; without it the crate is `no_std` and adds no code.
//! - `zerocopy`: the methods of [`Tail`] that write and split bytes. It needs `alloc`.

#![no_std]
#![warn(missing_docs)]

#[cfg(any(feature = "runtime", feature = "zerocopy"))]
extern crate alloc;
#[cfg(feature = "runtime")]
extern crate std;

mod described;
#[cfg(feature = "runtime")]
mod runtime;
mod tail;
mod vertex;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

pub use described::WgslLayout;
#[cfg(feature = "runtime")]
pub use runtime::{Check, Error, ErrorKind, Place, Shader, Space, Target, VertexBuffers, check};
#[cfg(feature = "zerocopy")]
pub use tail::TailError;
pub use tail::{EndsIn, Tail};
pub use wgsl_layout_core::layout::{Field, Fields, Layout};
pub use wgsl_layout_core::scalar::Scalar;

#[doc = include_str!("derive.md")]
pub use wgsl_layout_derive::WgslLayout;

/// Fails the build unless other things that are written in both languages agree.
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// const TILE: u32 = 8;
///
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Job { id: u32 }
///
/// wgsl_layout::assert_wgsl!(
///     source = "
///         const TILE = 4 * 2;
///         struct Job { id: u32 }
///         @group(1) @binding(3) var<storage> jobs: array<Job>;
///         @compute @workgroup_size(TILE, TILE) fn main() {}
///     ",
///     const(TILE) = TILE,
///     binding(jobs) = (1, 3),
///     workgroup_size(main) = [TILE, TILE, 1],
///     struct(Job) = Job,
/// );
/// ```
///
/// | Assertion | Holds when |
/// | --- | --- |
/// | `const(NAME) = value` | an integer, float or `bool` has the same value. Floats compare at the narrower width. |
/// | `binding(var) = (group, binding)` | the variable has those numbers |
/// | `workgroup_size(entry) = [x, y, z]` | the entry point has that size. Missing dimensions are 1. |
/// | `struct(Name) = Type`, `var(name) = Type` | the type agrees, as with the derive |
/// | `vertex(entry) = (A, B)` | together the buffers feed each input once |
///
/// The shader is named as for the [derive](macro@WgslLayout), with `file` or `source`, and `defs`,
/// `target`, the limits and `crate` apply to all assertions. A check's other options go in its
/// parentheses: `struct(Light, size = 256)`.
pub use wgsl_layout_derive::assert_wgsl;
