//! The words for a field whose scalars are not known, in a buffer of either kind.

use super::spelling::write_type;
use crate::layout::{Field, Kind, Layout, Opaque};
use crate::table::Type;
use crate::text::{Bytes, Text};

/// Says why the type `written` cannot be compared with `ty`, and names the ways out. They are
/// withheld where taking one would upload the wrong bytes.
pub(crate) const fn explain(layout: &Layout, written: &str, field: Option<&Field>, ty: Type, out: &mut Text) {
    let mut leaf = written.as_bytes();
    while let [b'[', rest @ ..] = leaf {
        leaf = rest;
    }
    if let [b'&' | b'*', ..] | [b'B', b'o', b'x', b'<', ..] | [b'V', b'e', b'c', b'<', ..] = leaf {
        note!(out, "`", written, "` holds an address, which means nothing to a shader. Store the value itself:");
        say!(out, "\n    ");
        return write_type(ty, false, out);
    }
    if let [b'b', b'f', b'1', b'6', ..] | [b'h', b'a', b'l', b'f', b':', b':', b'b', b'f', b'1', b'6', ..] = leaf {
        return note!(out, "`bf16` divides its bits otherwise than WGSL's `f16` does. Use `half::f16`.");
    }

    if let Kind::Opaque(Opaque::Misdescribed) = layout.kind {
        return note!(
            out,
            "The `WgslLayout` impl for `",
            written,
            "` describes a type that is not ",
            Bytes(layout.size),
            " long. Derive the trait, or correct the impl."
        );
    }
    if let Kind::Opaque(Opaque::MaybeRows) = layout.kind {
        return note!(
            out,
            "WGSL stores a matrix column by column, and `",
            written,
            "` may hold rows. Write the type as one of mint's `ColumnMatrix` types, and not through an alias."
        );
    }
    note!(out, "The scalars in `", written, "` are not known. Do one of these:");
    say!(
        out,
        "\n  - put `#[derive(WgslLayout)]` on that type, with\n    `#[wgsl(describe_only)]` if it is a `repr(C)` struct"
    );
    if let Some(field) = field {
        say!(out, "\n  - if it holds just that, write on the field\n    `#[wgsl(as = ");
        write_type(ty, field.size() > ty.size(), out);
        say!(out, ")]`\n  - write `#[wgsl(bitcast)]` on it, to compare only its size");
    }
}
