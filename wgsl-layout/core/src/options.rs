//! A type's `#[wgsl(..)]` attributes, as data.
//!
//! Some of them name types, and a type has attributes. So these are generic over `L`, which is
//! always a [`Layout`](crate::layout::Layout).

use crate::format::Format;
use crate::table::Table;

/// The attributes of one field.
#[derive(Clone, Copy, Debug)]
pub struct FieldOptions<'a, L> {
    pub names: &'a [&'a str],
    pub location: Option<usize>,
    pub skip: bool,
    pub flatten: bool,
    pub padded: bool,
    pub bitcast: bool,
    pub stand_in: Option<&'a L>,
    pub format: Option<Format>,
}

impl<L> FieldOptions<'_, L> {
    pub const NONE: Self = Self {
        names: &[],
        location: None,
        skip: false,
        flatten: false,
        padded: false,
        bitcast: false,
        stand_in: None,
        format: None,
    };
}

/// The element type of a runtime-sized array, from `tail = T`.
#[derive(Clone, Copy, Debug)]
pub struct TailType<'a, L> {
    pub text: &'a str,
    pub layout: &'a L,
}

/// The options of one check that bear on the Rust side.
#[derive(Clone, Copy, Debug)]
pub struct TypeOptions<'a, L> {
    pub size: Option<usize>,
    pub ignore: &'a [&'a str],
    pub fields: &'a [(&'a str, FieldOptions<'a, L>)],
    pub tail: Option<TailType<'a, L>>,
    /// Only the bytes that encase writes are uploaded, or only the memory is.
    pub encase: Option<bool>,
}

impl<L> TypeOptions<'_, L> {
    pub const NONE: Self = Self { size: None, ignore: &[], fields: &[], tail: None, encase: None };
}

/// One `#[wgsl(..)]` on a type, unless it is about a vertex buffer.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a, L> {
    pub shader: Named<'a>,
    pub options: TypeOptions<'a, L>,
}

/// What an [`Annotation`] names.
#[derive(Clone, Copy, Debug)]
pub enum Named<'a> {
    /// `describe_only`
    Nothing,
    Table(Table<'a>),
    /// A shader of which no table could be made.
    Unreadable,
}
