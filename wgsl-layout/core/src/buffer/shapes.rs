//! Which Rust type stands against which WGSL type, before any field is looked at.

use crate::layout::{Kind, Layout};
use crate::names;
use crate::rules::Rules;
use crate::table::{Members, Shape, Table, Type};

/// What the checked type is compared with.
#[derive(Clone, Copy)]
pub(crate) struct Root<'a> {
    pub table: Table<'a>,
    /// The struct or the variable, as the only member of something.
    pub member: Members<'a>,
    /// If it is the element of a variable's runtime-sized array, that array's stride.
    pub stride: Option<usize>,
}

impl<'a> Root<'a> {
    /// A variable whose struct holds only a runtime-sized array means that array's element, unless
    /// the Rust type mirrors the struct.
    pub const fn of(table: Table<'a>, layout: &Layout, rules: &Rules) -> Self {
        let header = table.header();
        if header.element != 0 {
            if let Shape::Struct(members) = table.root().ty.shape() {
                if let (Some((array, run)), false) = (members.tail(), rules.tail.is_some()) {
                    if !wraps(layout, array.name) {
                        return Self { table, member: Members::only(table, header.element), stride: Some(run.stride) };
                    }
                }
            }
        }
        let stride = if header.stride > 0 { Some(header.stride) } else { None };
        Self { table, member: Members::only(table, header.root), stride }
    }
}

/// Whether a struct has no fields, or just one that stands for the array of this name.
const fn wraps(layout: &Layout, array: &[u8]) -> bool {
    let fields = layout.fields();
    if layout.name().is_none() || fields.len != 1 {
        return layout.name().is_some() && fields.len == 0;
    }
    let field = fields.get(0);
    field.is_positional()
        || !field.options.names.is_empty()
        || matches!(field.own.kind, Kind::Slice { .. })
        || names::alike(names::bare(field.name), array)
}

/// Whether the two are compared field by member, and not by their scalars alone.
pub(crate) const fn pair_by_name(layout: &Layout, ty: Type) -> bool {
    let (Kind::Struct(_), Shape::Struct(members)) = (&layout.kind, ty.shape()) else {
        return false;
    };
    match layout.wrapped() {
        Some(field) if field.is_positional() => false,
        Some(field) => field.layout().name().is_none() || members.find(names::bare(field.name)).is_some(),
        None => true,
    }
}

pub(crate) const fn is_tuple(layout: &Layout) -> bool {
    matches!(layout.fields().advance(), Some(field) if field.is_positional())
}

/// What a newtype around a struct stands for.
pub(crate) const fn unwrapped<'a>(mut layout: &'a Layout<'a>, ty: Type) -> &'a Layout<'a> {
    while let (false, Some(field)) = (pair_by_name(layout, ty), layout.wrapped()) {
        if field.layout().name().is_none() || field.options.bitcast {
            break;
        }
        layout = field.layout();
    }
    layout
}
