//! The words for an attribute that cannot apply to its field.

use crate::layout::Layout;
use crate::names::{self, Nearest};
use crate::slot::{MAX_FIELDS, Misuse};
use crate::text::{Bytes, Text};

pub(super) const fn explain(misuse: &Misuse, layout: &Layout, out: &mut Text) {
    match misuse {
        Misuse::OutOfRoom => {
            say!(out, "`", layout, "` has more than ", MAX_FIELDS, " fields or nested types");
            note!(out, "That is the most that can be checked. Group fields into arrays.");
        }
        Misuse::FlattenOfNoStruct(field) => {
            say!(
                out,
                "`",
                layout,
                "::",
                field.name,
                "` cannot be flattened: `",
                field.type_name,
                "` has no known fields"
            );
            note!(
                out,
                "`flatten` needs a struct that derives `WgslLayout`. To let one field cover several members, write `#[wgsl(name = [\"a\", \"b\"])]`."
            );
        }
        Misuse::StandInSize(field, size, stated) => {
            say!(out, "`", layout, "::", field.name, "` is ", Bytes(*size), ", but the type in its `as` is ", *stated);
            note!(out, "`as` must name a type with the same size and scalars as `", field.type_name, "`.");
        }
        Misuse::UnknownField(wanted) => {
            say!(out, "`fields(..)` names `", *wanted, "`, but `", layout, "` has no such field");
            let (mut nearest, mut best) = (Nearest::to(wanted.as_bytes()), None);
            let mut fields = layout.fields();
            while let Some(field) = fields.advance() {
                if nearest.offer(names::bare(field.name)) {
                    best = Some(field.name);
                }
            }
            if let Some(best) = best {
                note!(out, "Did you mean `", best, "`?");
            }
        }
    }
}
