//! Opening up the nested structs whose own fields have the names of inputs.

use super::matching::MOST_SLOTS;
use crate::layout::{FieldOptions, TypeOptions};
use crate::rules::{Asker, Rules};
use crate::slot::{self, Slot};
use crate::vertex::feeding::{Buffer, Feed, namesake};

/// The comparison as it would be with `flatten` on those fields, if there are any. It borrows from
/// `marks` and `slots`.
pub(crate) const fn flattened<'a>(
    buffer: &Buffer<'a, 'a>,
    marks: &'a mut [(&'a str, FieldOptions<'a>); MOST_SLOTS],
    options: &'a mut TypeOptions<'a>,
    slots: &'a mut [Slot<'a>; MOST_SLOTS],
) -> Option<Buffer<'a, 'a>> {
    let (mut slot, mut len) = (0, 0);
    while slot < buffer.slots.len() && slot < MOST_SLOTS {
        if holds_a_namesake(buffer, slot) {
            marks[len] = (buffer.slots[slot].field.name, FieldOptions { flatten: true, ..FieldOptions::NONE });
            len += 1;
        }
        slot += 1;
    }
    options.fields = marks.split_at(len).0;
    let mut rules = Rules::add_up(Asker::Annotation(buffer.mode.options), buffer.layout, buffer.table.root().ty);
    // A check's own options leave this layer free.
    rules.layers[1] = options;
    let (1.., Ok(len)) = (len, slot::gather(buffer.layout, &rules, slots)) else { return None };
    let mut flattened = Buffer { slots: slot::range(slots, 0, len), ..*buffer };
    flattened.pair();
    Some(flattened)
}

const fn holds_a_namesake(buffer: &Buffer, slot: usize) -> bool {
    let (it, mut input) = (&buffer.slots[slot], 0);
    let FieldOptions { names: [], location: None, skip: false, padded: false, bitcast: false, format: None, .. } =
        it.field.options
    else {
        return false;
    };
    while input < buffer.inputs.len && !it.is_flattened() {
        let is_free = matches!(buffer.feeds[input], None | Some(Feed { nested: true, .. }));
        if is_free && namesake(it.field.layout(), buffer.inputs.all[input].name).is_some() {
            return true;
        }
        input += 1;
    }
    false
}
