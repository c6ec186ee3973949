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
//! | check a bind group layout, or get its entries | [`assert_wgsl!`], [`bind_group_entries!`] |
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

mod binding;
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
pub use runtime::{BindGroup, Check, Error, ErrorKind, Place, Shader, Space, Target, VertexBuffers, check};
#[cfg(feature = "zerocopy")]
pub use tail::TailError;
pub use tail::{EndsIn, Tail};
pub use wgsl_layout_core::layout::{Field, Fields, Layout};
pub use wgsl_layout_core::scalar::Scalar;
#[cfg(feature = "runtime")]
pub use wgsl_layout_core::vertex::Locations;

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
/// | `workgroup_size(entry) = [x, y, z]` | the entry point has that size. Missing dimensions are 1, and one number will do. |
/// | `struct(Name) = Type`, `var(name) = Type` | the type agrees, as with the derive |
/// | `struct(Name) = other::Type { a, b }` | a struct from another crate, which has these public fields, agrees. Their options go in `fields(..)`. |
/// | `group(1) = ENTRIES` | a constant array or slice of `wgpu::BindGroupLayoutEntry` serves all entry points, by wgpu's rules. `group(1, entry = ["vs", "fs"])` is for some of them. |
/// | `vertex(entry) = (A, B)` | together the buffers feed each input once |
///
/// The shader is named as for the [derive](macro@WgslLayout), with `file` or `source`, and `defs`,
/// `target`, the limits and `crate` apply to all assertions. A check's other options go in its
/// parentheses: `struct(Light, size = 256)`.
pub use wgsl_layout_derive::assert_wgsl;

/// The entries of a bind group's layout: a constant `[wgpu::BindGroupLayoutEntry; N]`, in order of
/// binding, with the stages that use each variable and each buffer's `min_binding_size`.
///
/// ```
/// # use wgpu_types as wgpu;
/// const ENTRIES: &[wgpu::BindGroupLayoutEntry] = &wgsl_layout::bind_group_entries!(
///     source = "
///         @group(1) @binding(0) var<uniform> tint: vec4f;
///         @fragment fn fs() -> @location(0) vec4f { return tint; }
///     ",
///     group = 1,
///     tint(dynamic_offset),
/// );
/// assert_eq!(ENTRIES[0].visibility, wgpu::ShaderStages::FRAGMENT);
/// assert!(ENTRIES[0].ty.has_dynamic_offset());
/// ```
///
/// | Option | Says |
/// | --- | --- |
/// | `file`, `source`, `root`, `defs`, `crate` | the same as for the [derive](macro@WgslLayout) |
/// | `group = 1` | which group |
/// | `entry = ["vs", "fs"]` | that the table has only what these entry points use. Otherwise it serves all, and a variable that none uses is visible to no stage. |
/// | `name(dynamic_offset)` | that this buffer has a dynamic offset |
/// | `name(unfilterable)` | that this float texture or sampler does not filter. Nor do the group's samplers that sample such a texture. |
/// | `name(count = N)` | the length of a `binding_array` that has none in the shader |
/// | `wgpu = iced::wgpu` | where wgpu's items are, if not in `wgpu` |
pub use wgsl_layout_derive::bind_group_entries;
