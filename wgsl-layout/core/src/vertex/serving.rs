//! Whether the one table that `vertex_attributes!` writes serves all of a type's checks.

use super::attributes::{Attribute, Attributes};
use super::inputs::{self, Inputs};
use crate::format::Format;
use crate::table::Table;

pub(crate) enum Unserved<'a> {
    NoCheck,
    Unnumbered(Table<'a>),
    /// The check `second` needs an entry, and the table of `first` has another or none.
    Differs {
        first: Table<'a>,
        second: Table<'a>,

        needed: Attribute,
        given: Option<Attribute>,
    },
}

pub(crate) const fn check_numbered(table: Table<'_>) -> Result<(), Unserved<'_>> {
    if inputs::list_of(table).0 { Ok(()) } else { Err(Unserved::Unnumbered(table)) }
}

/// Checks the entries that are `given` for the first check against those `needed` by the second.
pub(crate) const fn check<'a>(
    given: &Attributes,
    first: Table<'a>,
    needed: &Attributes,
    second: Table<'a>,
) -> Result<(), Unserved<'a>> {
    attempt!(check_numbered(second));
    let (inputs, mut index) = (Inputs::of(second), 0);
    while index < inputs.len {
        let input = &inputs.all[index];
        let needed = needed.at_location(input.location).expect("a check that holds feeds each input");
        match given.at_location(input.location) {
            Some(entry) if entry.offset == needed.offset && serves(entry.format, needed.format, input.lanes) => {}
            given => return Err(Unserved::Differs { first, second, needed, given }),
        }
        index += 1;
    }
    Ok(())
}

/// Whether an input of this many lanes gets the same values from both formats.
const fn serves(given: Format, needed: Format, lanes: usize) -> bool {
    given.0 == needed.0
        || (given.info().components >= lanes && needed.info().components >= lanes && given.converts_like(needed))
}
