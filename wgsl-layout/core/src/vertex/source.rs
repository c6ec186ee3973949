//! A type's attributes about vertex buffers, as data.

use super::attributes::Attributes;
use crate::layout::{Layout, TypeOptions};
use crate::names;
use crate::table::Table;

/// One `#[wgsl(vertex = ..)]`. It stands apart from the layout, because the user's table may be a
/// constant that is made from the layout.
#[derive(Clone, Copy, Debug)]
pub struct VertexAnnotation<'a> {
    pub table: Table<'a>,
    pub options: TypeOptions<'a>,
    pub attributes: Option<&'a Attributes>,
}

/// A type with all its attributes.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub layout: &'a Layout<'a>,
    pub annotations: &'a [VertexAnnotation<'a>],
}

impl<'a> Source<'a> {
    /// The attribute that gives this type's table for an entry point: that of its name, or else the first.
    pub const fn annotation_for(&self, entry_point: &[u8]) -> Option<&'a VertexAnnotation<'a>> {
        let mut annotations = self.annotations;
        while let [annotation, rest @ ..] = annotations {
            if names::equal(annotation.table.root().name, entry_point) {
                return Some(annotation);
            }
            annotations = rest;
        }
        self.annotations.first()
    }
}

/// How a vertex buffer is compared.
#[derive(Clone, Copy)]
pub(crate) struct Mode<'r, 'a> {
    /// The attribute table that pipelines use. Without one, it follows from the fields.
    pub attributes: Option<&'r Attributes>,
    /// Other buffers may feed some inputs.
    pub partial: bool,
    pub options: &'a TypeOptions<'a>,
    pub origin: Origin,
}

/// Where a check is written, and so where a fix for it can go.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// On the type, which has no other check.
    SoleAttribute,
    /// On the type, beside checks that an attribute on a field could break.
    OneOfSeveral,
    /// In `assert_wgsl!`, with options of its own.
    Assertion,
    /// Outside a type that has no vertex check, and so pairs by its fields.
    Outside,
    /// Outside a type that is held to the table of a check of its own.
    Held,
}

impl<'a> Mode<'_, 'a> {
    pub const PLAIN: Self =
        Self { attributes: None, partial: false, options: &TypeOptions::NONE, origin: Origin::Outside };

    /// `check` is one of the source's, unless that has none.
    pub const fn of(source: Source<'a>, check: &'a VertexAnnotation<'a>) -> Mode<'a, 'a> {
        let origin = match (source.annotations, source.layout.annotations()) {
            ([], _) => Origin::Assertion,
            ([_], []) => Origin::SoleAttribute,
            _ => Origin::OneOfSeveral,
        };
        Mode { attributes: check.attributes, partial: false, options: &check.options, origin }
    }
}
