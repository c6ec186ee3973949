//! A short way to the table of an ordinary vertex struct.
//!
//! rustc evaluates the comparison again at most edits, and each call in it costs as much as a line
//! of the user's code. So the usual case is recognised in one pass, by patterns. This never decides
//! anything that the comparison would decide otherwise, and it finds no faults.

use super::attributes::{Attribute, Attributes, WEBGL2_MAX_STRIDE};
use super::inputs::{self, END_OF_NAME};
use super::source::VertexAnnotation;
use crate::format::{Format, STRIDE_ALIGN};
use crate::layout::{FieldOptions, GROUP, Kind, Layout, Struct};
use crate::scalar::Scalar;

/// The table, if each input in turn has a field of its very name and its number of lanes, no field
/// has an attribute but `format` or one `name`, and a table of the user's has just those entries.
#[expect(clippy::redundant_pattern_matching, reason = "a pattern is not a call")]
pub const fn plain_attributes(layout: &Layout, check: &VertexAnnotation) -> Option<Attributes> {
    let (Kind::Struct(Struct { fields, groups, options, .. }), [], []) =
        (&layout.kind, layout.annotations(), check.options.fields)
    else {
        return None;
    };
    let (are_numbered, mut list) = inputs::list_of(check.table);
    let mut table = match check.attributes {
        Some(Attributes { stride: Some(stride), .. }) if *stride != layout.size as u64 => return None,
        Some(table) if table.unreadable || !are_numbered => return None,
        Some(table) => *table,
        None => Attributes::EMPTY,
    };

    let (mut fields, mut options, mut index, mut found) = (*fields, *options, 0, 0);
    while let [(name, offset), later @ ..] = fields {
        let (mut stated, mut given) = (None, None);
        if let [(at, it), rest @ ..] = options {
            let FieldOptions { names: names @ ([] | [_]), location: None, stand_in: None, format, .. } = it else {
                return None;
            };
            if it.skip || it.flatten || it.bitcast {
                return None;
            } else if *at == index {
                (stated, given, options) = (*format, if let [name] = names { Some(name) } else { None }, rest);
            }
        }
        if let [location, wanted, lanes, names @ ..] = list {
            let (mut own, mut other) = (if let Some(given) = given { given } else { name }.as_bytes(), names);
            while let ([a, own_rest @ ..], [b, other_rest @ ..]) = (own, other) {
                if *a != *b {
                    break;
                }
                (own, other) = (own_rest, other_rest);
            }
            if let ([], [END_OF_NAME, rest @ ..]) = (own, other) {
                let (scalar, count) = match groups[index / GROUP].types[index % GROUP].kind {
                    Kind::Scalar(scalar) => (scalar, 1),
                    Kind::Array { element: Layout { kind: Kind::Scalar(scalar), .. }, len } => (*scalar, len),
                    _ => return None,
                };
                let (offset, location) = (*offset, *location as usize);
                let format = match (check.attributes, stated) {
                    (Some(_), _) if table.entries[found].offset != offset => return None,
                    (Some(_), _) if table.entries[found].location != location => return None,
                    (Some(_), _) => Some(table.entries[found].format),
                    (None, None) if count == *lanes as usize => Format::plain(scalar, count),
                    (None, _) => stated,
                };
                let Some(format) = format else { return None };
                if offset % STRIDE_ALIGN != 0
                    || count != *lanes as usize
                    || !format.carries(scalar, count, Scalar::ALL[*wanted as usize])
                {
                    return None;
                } else if let None = check.attributes {
                    table.entries[found] = Attribute { format, offset, location, stated: matches!(stated, Some(_)) };
                    table.len += 1;
                }
                (list, found, given) = (rest, found + 1, None);
            }
        }
        if let Some(_) = given {
            return None;
        }
        (fields, index) = (later, index + 1);
    }
    let has_stride = layout.size.is_multiple_of(STRIDE_ALIGN) && layout.size <= WEBGL2_MAX_STRIDE;
    if matches!(list, []) && found == table.len && has_stride { Some(table) } else { None }
}
