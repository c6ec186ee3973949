//! The fields of a struct's layout, as users and the comparison read them.

use super::{FieldOptions, GROUP, Kind, Layout, Struct};
use crate::declaration::Written;

/// A field of a struct, from [`Layout::fields`] or [`Layout::field`].
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Range { near: f32, far: f32 }
///
/// let far = Range::LAYOUT.field("far").unwrap();
/// assert_eq!((far.offset(), far.size(), far.type_name()), (4, 4, "f32"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(crate) index: usize,
    pub(crate) name: &'a str,
    /// The source of its group.
    source: &'a str,
    pub(crate) offset: usize,
    pub(crate) align: usize,
    /// The field's real type, whatever `as` says.
    pub(crate) own: &'a Layout<'a>,
    pub(crate) options: FieldOptions<'a>,
}

impl<'a> Field<'a> {
    /// The name as written; for a tuple struct, the position.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The type as written.
    pub const fn type_name(&self) -> &'a str {
        if self.source.is_empty() { self.own.name_or("") } else { self.written().ty }
    }

    /// The offset in bytes from the start of the struct.
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// The size in bytes.
    pub const fn size(&self) -> usize {
        self.own.size
    }

    /// The layout of the field's type, or of the type that `#[wgsl(as = ..)]` names.
    pub const fn layout(&self) -> &'a Layout<'a> {
        match self.options.stand_in {
            Some(stand_in) if stand_in.size == self.own.size => stand_in,
            _ => self.own,
        }
    }

    pub(crate) const fn written(&self) -> Written<'a> {
        Written::read(self.source, self.index % GROUP)
    }

    pub(crate) const fn is_positional(&self) -> bool {
        matches!(self.name.as_bytes(), [b'0'..=b'9', ..])
    }

    /// A whole type, seen as the only field of something.
    pub(crate) const fn whole(layout: &'a Layout<'a>) -> Self {
        Self {
            index: 0,
            name: "",
            source: "",
            offset: 0,
            align: layout.align,
            own: layout,
            options: FieldOptions::NONE,
        }
    }
}

/// An iterator over the [`Field`]s of a struct.
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Range { near: f32, far: f32 }
///
/// assert!(Range::LAYOUT.fields().map(|field| field.name()).eq(["near", "far"]));
/// ```
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    structure: Struct<'a>,
    size: usize,
    pub(crate) len: usize,
    next: usize,
}

impl<'a> Fields<'a> {
    pub(super) const fn new(structure: Struct<'a>, size: usize) -> Self {
        Self { structure, size, len: structure.fields.len(), next: 0 }
    }

    /// [`Iterator::next`], for `const`.
    pub const fn advance(&mut self) -> Option<Field<'a>> {
        if self.next == self.len {
            return None;
        }
        self.next += 1;
        Some(self.get(self.next - 1))
    }

    pub(crate) const fn get(&self, index: usize) -> Field<'a> {
        let structure = &self.structure;
        let ((name, offset), group) = (structure.fields[index], &structure.groups[index / GROUP]);
        let own = group.types[index % GROUP];
        let offset = if let Kind::Slice { .. } = own.kind { self.size } else { offset };
        let align = match structure.pack {
            Some(pack) if pack < own.align => pack,
            _ => own.align,
        };
        let mut options = structure.options;
        while let [_, _, ..] = options {
            let (low, high) = options.split_at(options.len() / 2);
            options = if high[0].0 <= index { high } else { low };
        }
        let options = match options {
            [(at, options)] if *at == index => *options,
            _ => FieldOptions::NONE,
        };
        Field { index, name, source: group.source, offset, align, own, options }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        self.advance()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len - self.next, Some(self.len - self.next))
    }
}

impl ExactSizeIterator for Fields<'_> {}
