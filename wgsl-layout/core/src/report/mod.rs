//! The words for each kind of fault. Nothing here decides whether two sides agree.

pub mod binding;
pub(crate) mod buffer;
pub(crate) mod encase;
pub(crate) mod value;
pub(crate) mod vertex;

mod byte_map;
mod library;
mod misuse;
mod opaque;
mod parts;
mod spelling;

use crate::extent::Extent;

/// What a program may want to know of a message, which follows the path of the field at fault.
pub(crate) struct Summary {
    /// The position in the text at which the path ends.
    pub message_at: usize,
    pub rust: Option<Extent>,
    pub wgsl: Option<Extent>,
}

impl Summary {
    pub const NONE: Self = Self { message_at: 0, rust: None, wgsl: None };
}
