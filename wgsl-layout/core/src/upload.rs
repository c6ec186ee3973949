//! Which bytes of a type may reach a buffer: those that encase writes, its memory, or either.

use crate::layout::{Kind, Layout, Opaque, TypeOptions};
use crate::rules::{Asker, Rules};
use crate::table::Table;

/// What must agree with the shader.
pub(crate) struct Uploads<'a> {
    pub encased: Option<&'a Layout<'a>>,
    pub memory: bool,
}

/// Why the bytes that encase writes cannot be compared.
#[derive(Clone, Copy)]
pub(crate) enum Unknown {
    /// The option `encase` is given for a type that encase does not write.
    NoShaderType,
    Opaque(Opaque),
}

pub(crate) const fn of<'a>(layout: &'a Layout<'a>, table: Table<'a>, asker: Asker<'a>) -> Result<Uploads<'a>, Unknown> {
    const MEMORY: Uploads = Uploads { encased: None, memory: true };
    let Some(encased) = layout.encased else {
        let is_demanded = matches!(asker, Asker::Outside(TypeOptions { encase: Some(true), .. }));
        return if is_demanded && !layout.is_encased() { Err(Unknown::NoShaderType) } else { Ok(MEMORY) };
    };
    // In an array, the options are those of the struct inside.
    let ((written, _), (stored, _)) = (encased.innermost(), layout.innermost());
    match (option(if written.is_encased() { written } else { stored }, table, asker), &written.kind) {
        (Some(false), _) => Ok(MEMORY),
        (_, Kind::Opaque(why)) => Err(Unknown::Opaque(*why)),
        (option, _) => {
            Ok(Uploads { encased: Some(encased), memory: option.is_none() && !matches!(stored.kind, Kind::Opaque(_)) })
        }
    }
}

/// The option `encase` of the check, or else of the type.
pub(crate) const fn option<'a>(layout: &Layout<'a>, table: Table<'a>, asker: Asker<'a>) -> Option<bool> {
    let [check, own, described] = Rules::add_up(asker, layout, table.root().ty).layers;
    match (check.encase, own.encase, described.encase) {
        (Some(given), ..) | (_, Some(given), _) | (.., Some(given)) => Some(given),
        _ => None,
    }
}
