use alloc::vec::Vec;

use wgsl_layout_core::layout::{FieldOptions, TailType, TypeOptions};
use wgsl_layout_core::vertex::Source;
use wgsl_layout_reader::{Space, Subject};

use crate::described::{WgslLayout, measured};

/// A buffer check with options, for [`Shader::check_with`](crate::Shader::check_with).
///
/// They add to those that the type's own `#[wgsl(..)]` has for that struct.
///
/// ```
/// # use wgsl_layout::{Check, Shader, Space, WgslLayout};
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C, align(256))]
/// struct Entity { color: [f32; 4] }
///
/// let shader = Shader::new("struct Entity { color: vec4f }");
/// shader.check_with::<Entity>(&Check::structure("Entity").space(Space::Uniform).size(256))?;
/// # Ok::<(), wgsl_layout::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) space: Option<Space>,
    size: Option<usize>,
    ignore: &'a [&'a str],
    fields: Vec<(&'a str, FieldOptions<'a>)>,
    tail: Option<TailType<'a>>,
    encase: Option<bool>,
}

impl<'a> Check<'a> {
    fn new(subject: Subject<'a>) -> Self {
        Self { subject, space: None, size: None, ignore: &[], fields: Vec::new(), tail: None, encase: None }
    }

    /// Against a struct, or an alias of one.
    pub fn structure(name: &'a str) -> Self {
        Self::new(Subject::Struct(name))
    }

    /// Against the type of a variable; of its element, if that is a runtime-sized array.
    pub fn var(name: &'a str) -> Self {
        Self::new(Subject::Var(name))
    }

    /// Applies the rules of an address space, where no variable shows them.
    pub fn space(self, space: Space) -> Self {
        Self { space: Some(space), ..self }
    }

    /// The Rust type is this large on purpose, for dynamic offsets.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Rust leaves these members as padding on purpose.
    pub fn ignore(self, members: &'a [&'a str]) -> Self {
        Self { ignore: members, ..self }
    }

    /// The field stands for these consecutive members, as with `#[wgsl(name = ..)]`.
    pub fn name(mut self, field: &'a str, members: &'a [&'a str]) -> Self {
        self.fields.push((field, FieldOptions { names: members, ..FieldOptions::NONE }));
        self
    }

    /// The field has no member, as with `#[wgsl(skip)]`.
    pub fn skip(mut self, field: &'a str) -> Self {
        self.fields.push((field, FieldOptions { skip: true, ..FieldOptions::NONE }));
        self
    }

    /// The struct ends in a runtime-sized array of `E`.
    pub fn tail<E: WgslLayout>(self) -> Self {
        Self { tail: Some(TailType { text: core::any::type_name::<E>(), layout: measured::<E>() }), ..self }
    }

    /// Only the bytes that encase writes are uploaded or, if `false`, only the type's memory is.
    pub fn encase(self, encase: bool) -> Self {
        Self { encase: Some(encase), ..self }
    }

    pub(super) fn options(&self) -> TypeOptions<'_> {
        TypeOptions { size: self.size, ignore: self.ignore, fields: &self.fields, tail: self.tail, encase: self.encase }
    }
}

/// A vertex buffer's type, or a tuple of them, for
/// [`Shader::check_vertex`](crate::Shader::check_vertex).
///
/// ```
/// # use wgsl_layout::{Shader, WgslLayout};
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Vertex { position: [f32; 2] }
///
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Instance { scale: f32 }
///
/// let shader = Shader::new("struct In { @location(0) position: vec2f, @location(1) scale: f32 }");
/// assert!(shader.check_vertex::<(Vertex, Instance)>("In").is_ok());
/// assert!(shader.check_vertex::<Vertex>("In").is_err());
/// ```
pub trait VertexBuffers {
    #[doc(hidden)]
    const SOURCES: &'static [Source<'static>];
}

impl<T: WgslLayout> VertexBuffers for T {
    const SOURCES: &'static [Source<'static>] = &[source::<T>()];
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: WgslLayout, $($rest: WgslLayout),*> VertexBuffers for ($first, $($rest),*) {
            const SOURCES: &'static [Source<'static>] = &[source::<$first>(), $(source::<$rest>()),*];
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H);

const fn source<T: WgslLayout>() -> Source<'static> {
    Source { layout: measured::<T>(), annotations: T::VERTEX }
}
