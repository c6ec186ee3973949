//! The words for what encase writes: where it is not known, and the types that it knows.

use super::spelling::write_type;
use crate::layout::{Field, Kind, Layout, Opaque};
use crate::scalar::Scalar;
use crate::table::{Member, Shape, Type, TypeRecord};
use crate::text::Text;
use crate::upload::Unknown;

/// The whole message for a checked type of which encase's bytes are not known.
pub(crate) const fn write_unknown(layout: &Layout, unknown: Unknown, root: Member, out: &mut Text) {
    let Unknown::Opaque(why) = unknown else {
        say!(out, "`encase` says that encase writes `", layout, "`, which does not implement `ShaderType`");
        return note!(out, "Derive `ShaderType`, or remove the option.");
    };
    say!(out, "what encase writes for `", layout, "` cannot be compared with `", root.ty, "`", root.place());
    match why {
        Opaque::EncasedByHand => note!(out, "Its impl of `ShaderType` is not derived, so it may write anything."),
        Opaque::EncaseUnasked => note!(
            out,
            "It is generic and has a `repr`, so only `assert_wgsl!`, in a crate that has encase, can tell whether it implements `ShaderType`. Check the instance there."
        ),
        _ => note!(out, "Put `#[derive(WgslLayout)]` on the struct, beside `ShaderType`."),
    }
    if !matches!(layout.innermost().0.kind, Kind::Opaque(_)) {
        note!(out, "If only its memory is uploaded, write `encase = false`.");
    }
}

/// Says why a field's type cannot be compared with `ty`, where that has to do with encase.
pub(super) const fn explain_opaque(why: Opaque, written: &str, field: Option<&Field>, ty: Type, out: &mut Text) {
    if let Opaque::Unordered = why {
        return note!(
            out,
            "Here its memory counts, and without `#[repr(C)]` Rust is free to reorder its fields. Give it `#[repr(C)]`, or have encase write all of the buffer."
        );
    }
    note!(out, "The scalars that encase writes for `", written, "` are not known.");
    note!(out, "If it derives `ShaderType`, derive `WgslLayout` too, with `#[wgsl(describe_only)]`.");
    if let (Some(field), None, Some(_)) = (field, ty.runtime_sized(), ty.innermost().0.lanes()) {
        say!(out, "\nIf its impl writes just what the shader reads, give the field\n`#[wgsl(as = ");
        write_type(ty, field.size() > ty.size(), out);
        say!(out, ")]`, which is taken on trust.");
    }
}

/// Ends the message for a struct that may be uploaded in either way, and that encase writes wrongly.
pub(crate) const fn offer_memory_only(layout: &Layout, out: &mut Text) {
    say!(out, "\n");
    note!(
        out,
        "`",
        layout,
        "` implements `ShaderType`, so it is checked as encase writes it, as well as in memory. If encase never writes it, add the option `encase = false`."
    );
}

/// Ends the message for such a struct whose memory is wrong.
pub(crate) const fn offer_encase_only(out: &mut Text) {
    say!(out, "\n");
    note!(
        out,
        "This is about its memory. What encase writes agrees: if nothing else is uploaded, change no type, and add the option `encase`. If both are, any padding must be `u32` fields, since encase knows no bytes."
    );
}

/// The whole message for a vertex buffer that has no `repr`.
pub(crate) const fn write_unordered(layout: &Layout, out: &mut Text) {
    say!(out, "`", layout, "` needs `#[repr(C)]`");
    note!(out, "A vertex buffer is its memory, and without that Rust is free to reorder the fields.");
}

/// Whether encase has a type for this one.
pub(super) const fn is_writable(ty: Type) -> bool {
    match ty.innermost().0.lanes() {
        Some((scalar, _)) => matches!(scalar, Scalar::F32 | Scalar::U32 | Scalar::I32),
        None => true,
    }
}

/// Writes the type that encase lays out as `ty`, in the names of glam, which are Bevy's too.
/// `math` goes before those.
pub(super) const fn write_shader_type(ty: Type, math: &str, structure: &[u8], out: &mut Text) {
    match ty.shape() {
        Shape::Scalar(scalar) => say!(out, scalar),
        Shape::Vector(Scalar::U32, lanes) => say!(out, math, "UVec", lanes),
        Shape::Vector(Scalar::I32, lanes) => say!(out, math, "IVec", lanes),
        Shape::Vector(_, lanes) => say!(out, math, "Vec", lanes),
        Shape::Struct(_) => say!(out, structure),
        Shape::Run(run) if ty.is(TypeRecord::MATRIX) && run.count == run.element.record.count => {
            say!(out, math, "Mat", run.count);
        }
        Shape::Run(run) => {
            say!(out, if run.count == 0 { "Vec<" } else { "[" });
            write_shader_type(run.element, math, structure, out);
            if run.count == 0 { say!(out, ">") } else { say!(out, "; ", run.count, "]") }
        }
    }
}
