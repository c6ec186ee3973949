//! What to write: first a repair that leaves every input checked, then one that takes something on
//! trust, behind a sentence that says what.

use super::listing;
use crate::layout::{FieldOptions, TypeOptions};
use crate::report::opaque;
use crate::slot::Slot;
use crate::text::Text;
use crate::vertex::fault::{Cause, Fault, Rule};
use crate::vertex::repair::{self, Change, Draft, MOST_SLOTS, Repairs, Trust};
use crate::vertex::{Attributes, Buffer};

pub(super) const fn write(buffer: &Buffer, fault: &Fault, out: &mut Text) {
    if let Cause::Rule(Rule::StaleStride(_)) = fault.cause {
        return;
    }
    let order = &repair::order(buffer);
    let repairs = &repair::find(buffer, order);
    if !repairs.keeps_layout() {
        let (marks, options) = (&mut [("", FieldOptions::NONE); MOST_SLOTS], &mut { TypeOptions::NONE });
        if let Some(flattened) = &repair::flattened(buffer, marks, options, &mut [Slot::EMPTY; MOST_SLOTS]) {
            return write_repairs(flattened, &repair::find(flattened, order), out);
        }
    }
    write_repairs(buffer, repairs, out);
}

const fn write_repairs(buffer: &Buffer, Repairs { sure, trusting }: &Repairs, out: &mut Text) {
    if let Some(draft) = sure {
        write_sure(buffer, draft, out);
    }
    match trusting {
        Some(draft) if may_be_trusted(draft) => {
            say!(out, "\n\n");
            let start = out.position();
            say!(out, if sure.is_some() { "Or, if " } else { "If " });
            write_conditions(buffer, draft, out);
            out.wrap_from(start);
            say!(out, "\nthese attributes make it agree:");
            listing::write_struct(buffer, draft, out);
        }
        _ => {}
    }
    if buffer.layout.is_conditional() && (sure.is_some() || trusting.is_some()) {
        note!(
            out,
            "It is shown as in this build: keep its `#[cfg]` and `#[cfg_attr]` attributes, and the fields that they turn off."
        );
    }
}

const fn write_sure(buffer: &Buffer, draft: &Draft, out: &mut Text) {
    if draft.is_guessed {
        say!(out, "\n");
        note!(out, "Where the names differ, what follows pairs by order and type. Check that each pair is meant.");
    }
    if draft.is_laid_out_anew {
        say!(out, "\n\nthis layout agrees:");
        listing::write_struct(buffer, draft, out);
    } else if listing::has_new_options(buffer, draft) {
        say!(out, "\n\nthese attributes make it agree:");
        listing::write_struct(buffer, draft, out);
    }
    if let (Some(new), Some(old)) = (&draft.table, buffer.mode.attributes) {
        if !new.has_entries_of(old) {
            let stands_alone = !draft.is_laid_out_anew && !listing::has_new_options(buffer, draft);
            say!(out, if stands_alone { "\n\nthis table agrees:" } else { "\nwith this table:" });
            listing::write_table(new, out);
        }
        if matches!(old, Attributes { stride: Some(stride), .. } if *stride == buffer.stride as u64 && draft.stride != buffer.stride)
        {
            note!(out, "with `array_stride: size_of::<", buffer.layout, ">() as u64`");
        }
    }
}

/// No attribute makes an address into data.
const fn may_be_trusted(draft: &Draft) -> bool {
    let mut slot = 0;
    while slot < draft.slots().len() {
        let field = &draft.slots()[slot].field;
        if matches!(draft.changes[slot], Change::Options(Some(Trust::Holds(_))))
            && !opaque::may_be_trusted(field.own, field.type_name())
        {
            return false;
        }
        slot += 1;
    }
    true
}

const fn write_conditions(buffer: &Buffer, draft: &Draft, out: &mut Text) {
    let (mut slot, mut joint) = (0, "");
    while slot < draft.slots().len() {
        if let (Change::Options(Some(trust)), it) = (draft.changes[slot], &draft.slots()[slot]) {
            say!(out, joint);
            match trust {
                Trust::Bitcast => say!(
                    out,
                    "the shader should get the bits of `",
                    it,
                    "` as they are, which leaves its scalars unchecked"
                ),
                Trust::Holds(lanes) => {
                    say!(out, "`", it.field.type_name(), "` holds just `", lanes, "`, which stays unchecked")
                }
                Trust::Fills => say!(out, "the components that `", it, "` lacks should be those of `(0, 0, 0, 1)`"),
                Trust::Unpacks => say!(out, "the bytes of `", it, "` are the components"),
                Trust::Joins => say!(out, "`", it, "` is a part of `", it.field.options.names[0], "`"),
            }
            joint = ", and if ";
        }
        slot += 1;
    }
    if let Some(locations) = draft.locations {
        say!(out, joint, "another buffer feeds ");
        let mut input = 0;
        while input < buffer.inputs.len {
            if !locations.contains(buffer.inputs.all[input].location) {
                say!(out, "`", buffer.inputs.all[input].name, "`, ");
            }
            input += 1;
        }
        say!(out, "which this check then leaves unchecked");
    }
    say!(out, ",");
}
