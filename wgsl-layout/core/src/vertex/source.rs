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
}

impl<'a> Mode<'_, 'a> {
    pub const PLAIN: Self = Self { attributes: None, partial: false, options: &TypeOptions::NONE };

    pub const fn of(annotation: &'a VertexAnnotation<'a>) -> Mode<'a, 'a> {
        Mode { attributes: annotation.attributes, partial: false, options: &annotation.options }
    }
}
