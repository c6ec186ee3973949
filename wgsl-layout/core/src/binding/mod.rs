//! Bind group layouts: what a shader needs of one, what a table of entries gives, and wgpu's rules
//! for whether that is enough.

mod compare;
mod description;
pub mod entry;

pub use compare::{Clash, Fault, Flaw, compare, conflict, mended};
pub use description::{Group, Sampling, Table, Use, Variable};
