//! What generated code calls. Nothing here is stable.

#![allow(missing_docs)]

pub mod binding;
mod constant;
pub mod encase;
mod fields;
mod foreign;
mod generics;
mod hints;
mod probe;
mod verdict;

pub use ::core;
pub use core::option::Option::{None, Some};

pub use constant::{Sizes, number, value};
pub use fields::{group, layout_of, source_of};
pub use foreign::{slice_of, unknown};
pub use generics::{Generic, Instance, Knows};
pub use hints::{Alias, Aliased, NoHints};
pub use probe::{ColumnMajor, Find, probe, probe_type};
pub use verdict::{agrees, attributes_of, fail_unless_reported, fails_inside, fits, verdict};
pub use wgsl_layout_core::format::Format;
pub use wgsl_layout_core::layout::{Annotation, FieldOptions, Layout, Struct, TailType, TypeOptions, UNDESCRIBED};
pub use wgsl_layout_core::options::Named;
pub use wgsl_layout_core::table::Table;
pub use wgsl_layout_core::value::{Value, Width};
pub use wgsl_layout_core::verdict::{assert_buffer, assert_equal, assert_together, assert_vertex, attribute_in};
pub use wgsl_layout_core::vertex::{Attributes, Discriminants, VertexAnnotation};
pub use wgsl_layout_core::{with_binding_names, with_formats};

pub use crate::described::{LayoutRef, VertexAnnotations};
