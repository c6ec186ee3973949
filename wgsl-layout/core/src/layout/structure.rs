//! How the derive builds the layout of a struct.

use super::{Annotation, FieldOptions, GROUP, Kind, Layout, mix, new, slice};
use crate::fingerprint::{Fingerprint, role};

/// A struct, as the derive describes it.
#[derive(Clone, Copy, Debug)]
pub struct Struct<'a> {
    /// A hash of the declaration and its attributes.
    pub(super) id: u64,
    pub(crate) name: &'a str,
    /// The declaration up to its fields, such as `pub struct Pair<T>`.
    pub(crate) header: &'a str,
    /// Each field's name, and its `offset_of!`.
    pub(crate) fields: &'a [(&'a str, usize)],
    pub(crate) groups: &'a [Group<'a>],
    pub(crate) options: &'a [(usize, FieldOptions<'a>)],
    pub(super) annotations: &'a [Annotation<'a>],
    pub(super) naming: Option<Naming<'a>>,
    pub(super) pack: Option<usize>,
    pub(super) transparent: bool,
    pub(super) generic: bool,
    pub(super) conditional: bool,
    /// Its offsets and its fields' types are those of what encase writes.
    pub(super) by_encase: bool,
}

/// What the derive has worked out for a struct's [`Fingerprint`]: the hash of the members that its
/// fields name, and the [`role`] of each field.
pub(super) type Naming<'a> = (u64, &'a [u8]);

/// Up to [`GROUP`] fields.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    /// The lines of their [`Written`]s.
    pub source: &'a str,
    pub types: &'a [&'a Layout<'a>],
}

impl<'a> Struct<'a> {
    pub(super) const EMPTY: Self = Self::new(0, "", "", &[], &[]);

    pub const fn new(
        id: u64,
        name: &'a str,
        header: &'a str,
        fields: &'a [(&'a str, usize)],
        groups: &'a [Group<'a>],
    ) -> Self {
        Self {
            id,
            name,
            header,
            fields,
            groups,
            options: &[],
            annotations: &[],
            naming: None,
            pack: None,
            transparent: false,
            generic: false,
            conditional: false,
            by_encase: false,
        }
    }

    pub const fn named(self, names: u64, roles: &'a [u8]) -> Self {
        Self { naming: Some((names, roles)), ..self }
    }

    pub const fn packed(self, pack: usize) -> Self {
        Self { pack: Some(pack), ..self }
    }

    pub const fn transparent(self) -> Self {
        Self { transparent: true, ..self }
    }

    pub const fn generic(self) -> Self {
        Self { generic: true, ..self }
    }

    /// Its source has a `#[cfg]`, so another build may give it other fields or attributes.
    pub const fn conditional(self) -> Self {
        Self { conditional: true, ..self }
    }

    /// The attributes of the fields that have some, by index, in order.
    pub const fn options(self, options: &'a [(usize, FieldOptions<'a>)]) -> Self {
        Self { options, ..self }
    }

    /// The layout of `T`, which has these attributes.
    pub const fn of<T>(self, annotations: &'a [Annotation<'a>]) -> Layout<'a> {
        self.sized(size_of::<T>(), align_of::<T>(), annotations)
    }

    /// The layout of a struct whose last field is a slice. `offset_of!` refuses that field, so it
    /// alone is placed by the definition of `repr(C)`.
    pub const fn ending_in_slice(self, annotations: &'a [Annotation<'a>]) -> Layout<'a> {
        let mut fields = new(0, 1, Kind::Struct(self), 0).fields();
        let (mut end, mut align, mut slice_align) = (0, 1, 1);
        while let Some(field) = fields.advance() {
            end = if field.offset + field.size() > end { field.offset + field.size() } else { end };
            (align, slice_align) = (if field.align > align { field.align } else { align }, field.align);
        }
        self.sized(end.next_multiple_of(slice_align), align, annotations)
    }

    pub const fn sized(self, size: usize, align: usize, annotations: &'a [Annotation<'a>]) -> Layout<'a> {
        let (mut digest, mut index, len) = (self.id as u128, 0, self.fields.len());
        while index < len {
            digest = mix(digest, self.groups[index / GROUP].types[index % GROUP].digest ^ self.fields[index].1 as u128);
            index += 1;
        }
        let mut options = self.options;
        while let [(_, FieldOptions { stand_in, .. }), rest @ ..] = options {
            if let Some(ty) = stand_in {
                digest = mix(digest, ty.digest);
            }
            options = rest;
        }
        let layout = new(size, align, Kind::Struct(Self { annotations, ..self }), digest);
        Layout { fingerprint: self.fingerprint(&layout), ..layout }
    }

    const fn fingerprint(&self, layout: &Layout<'a>) -> Fingerprint {
        let Some((names, mut roles)) = self.naming else { return Fingerprint::UNMATCHED };
        if self.transparent {
            return match (layout.wrapped(), roles) {
                (Some(field), [role::DATA, ..]) if field.index == 0 && field.is_positional() => field.own.fingerprint,
                _ => Fingerprint::UNMATCHED,
            };
        }
        let (mut whole, mut index) = (Fingerprint::structure(names, layout.size), 0);
        while let [role, rest @ ..] = roles {
            let own = self.groups[index / GROUP].types[index % GROUP];
            let offset = if let Kind::Slice { .. } = own.kind { layout.size } else { self.fields[index].1 };
            match *role {
                role::DATA => whole.add(offset, &own.fingerprint),
                role::STAND_IN => whole.add(offset, &layout.fields().get(index).layout().fingerprint),
                role::BITCAST => whole.add(offset, &Fingerprint::bitcast(own.size)),
                _ => {}
            }
            (roles, index) = (rest, index + 1);
        }
        let mut annotations = layout.annotations();
        while let [annotation, rest @ ..] = annotations {
            if let Some(tail) = annotation.options.tail {
                whole.add(layout.size, &slice(tail.layout).fingerprint);
            }
            annotations = rest;
        }
        whole
    }
}
