//! The words for a field whose scalars are not known, in a buffer of either kind.

use super::spelling::write_type;
use crate::layout::{Field, Kind, Layout, Opaque};
use crate::table::{Type, TypeRecord};
use crate::text::{Bytes, Text};

/// A reason to think that a type's bytes are wrong, whatever the user says of them.
enum Suspicion {
    Address,
    BrainFloat,
    Misdescribed,
    MaybeRows,
    ByteOrder,
    /// It has no `repr`, or only encase knows what it writes for it.
    Encase(Opaque),
}

const fn suspicion(layout: &Layout, written: &str) -> Option<Suspicion> {
    let mut leaf = written.as_bytes();
    while let [b'[', rest @ ..] = leaf {
        leaf = rest;
    }
    match (leaf, layout.kind) {
        (
            _,
            Kind::Opaque(
                why @ (Opaque::Unordered | Opaque::NotProvedToEncase | Opaque::EncasedByHand | Opaque::EncaseUnasked),
            ),
        ) => Some(Suspicion::Encase(why)),
        ([b'&' | b'*', ..] | [b'B', b'o', b'x', b'<', ..] | [b'V', b'e', b'c', b'<', ..], _) => {
            Some(Suspicion::Address)
        }
        ([b'b', b'f', b'1', b'6', ..] | [b'h', b'a', b'l', b'f', b':', b':', b'b', b'f', b'1', b'6', ..], _) => {
            Some(Suspicion::BrainFloat)
        }
        (_, Kind::Opaque(Opaque::Misdescribed)) => Some(Suspicion::Misdescribed),
        (_, Kind::Opaque(Opaque::MaybeRows)) => Some(Suspicion::MaybeRows),
        (_, Kind::Opaque(Opaque::ByteOrder)) => Some(Suspicion::ByteOrder),
        _ => None,
    }
}

/// Whether `as` may be offered for the type `written`, of which `layout` is the unknown part.
pub(super) const fn may_be_trusted(layout: &Layout, written: &str) -> bool {
    suspicion(layout, written).is_none()
}

/// Says why the type `written` cannot be compared with `ty`, and names the ways out. They are
/// withheld where taking one would upload the wrong bytes.
pub(crate) const fn explain(layout: &Layout, written: &str, field: Option<&Field>, ty: Type, out: &mut Text) {
    let has_plain_type = !ty.innermost().0.is(TypeRecord::STRUCT) && ty.runtime_sized().is_none();
    match suspicion(layout, written) {
        Some(Suspicion::Address) => {
            note!(out, "`", written, "` holds an address, which means nothing to a shader. Store the value itself");
            say!(out, if has_plain_type { ":\n    " } else { "." });
            if has_plain_type {
                write_type(ty, false, out);
            }
        }
        Some(Suspicion::Encase(why)) => super::encase::explain_opaque(why, written, field, ty, out),
        Some(Suspicion::BrainFloat) => {
            note!(out, "`bf16` divides its bits otherwise than WGSL's `f16` does. Use `half::f16`.");
        }
        Some(Suspicion::Misdescribed) => note!(
            out,
            "The `WgslLayout` impl for `",
            written,
            "` describes a type that is not ",
            Bytes(layout.size),
            " long. Derive the trait, or correct the impl."
        ),
        Some(Suspicion::MaybeRows) => note!(
            out,
            "WGSL stores a matrix column by column, and `",
            written,
            "` may hold rows. Write the type as one of mint's `ColumnMatrix` types, and not through an alias."
        ),
        Some(Suspicion::ByteOrder) => note!(
            out,
            "A shader reads little-endian numbers, and `",
            written,
            "` may be big-endian. Use a type of `zerocopy::little_endian` by its own name, and not through an alias."
        ),
        None => {
            note!(
                out,
                "The scalars in `",
                written,
                "` are not known. If the type is yours, give it `#[derive(WgslLayout)]`, with `#[wgsl(describe_only)]` if it is a `repr(C)` struct."
            );
            match field {
                Some(field) if has_plain_type => offer_stand_in(field, ty, out),
                _ => note!(out, "Otherwise copy its values into a type that is."),
            }
        }
    }
}

const fn offer_stand_in(field: &Field, ty: Type, out: &mut Text) {
    let has_fourth_lane = ty.is_vec3() && field.size() == ty.record.align;
    if field.size() != ty.size() && !has_fourth_lane {
        say!(out, "\nIts size differs too. This type agrees:\n    ");
        return write_type(ty, false, out);
    }
    say!(out, "\nOtherwise write on the field\n    #[wgsl(as = ");
    write_type(ty, has_fourth_lane, out);
    say!(out, ")]");
    let rows = if ty.innermost().1 > 0 { ", or a matrix stored by rows," } else { "" };
    note!(
        out,
        "which leaves the type unchecked: other scalars",
        rows,
        " would pass. `bitcast` leaves it unchecked too."
    );
}
