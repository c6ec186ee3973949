//! A row for each input: where it is read from, and the field that lies there.

use crate::text::{self, Text};
use crate::vertex::Buffer;

/// Marks every faulty row. `blamed` is the input of the first fault.
pub(super) const fn write(buffer: &Buffer, blamed: Option<usize>, out: &mut Text) {
    const INPUT: usize = "    location  ".len();
    let (inputs, mut width, mut index) = (&buffer.inputs, "input".len(), 0);
    while index < inputs.len {
        let name = text::width_of(inputs.all[index].name);
        (width, index) = (if name > width { name } else { width }, index + 1);
    }
    let bytes = INPUT + width + "  ".len();
    say!(out, "\n\n");
    let line = out.position();
    say!(out, "    location  input");
    out.pad(line, bytes);
    say!(out, "bytes     field");

    index = 0;
    while index < inputs.len {
        say!(out, "\n");
        let line = out.position();
        let is_marked = matches!(blamed, Some(at) if at == index) || buffer.is_faulty(index);
        say!(out, if is_marked { "  > " } else { "    " });
        if inputs.are_numbered {
            say!(out, inputs.all[index].location)
        } else {
            say!(out, "-")
        }
        out.pad(line, INPUT);
        say!(out, inputs.all[index].name);
        out.pad(line, bytes);
        if let Some(read) = buffer.bytes_for(index) {
            say!(out, read);
            out.pad(line, bytes + "bytes     ".len());
            match buffer.slot_at(read.offset) {
                None => say!(out, "-"),
                Some(slot) => say!(out, &buffer.slots[slot]),
            }
        } else {
            say!(out, "-");
        }
        index += 1;
    }
}
