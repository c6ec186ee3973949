//! The user's structs with the attributes that they lack, if that is all that they lack.

use crate::buffer::amend::Trust;
use crate::buffer::pairing::Pairing;
use crate::buffer::queue::Queue;
use crate::buffer::shapes::is_tuple;
use crate::buffer::{Bench, agreement};
use crate::layout::{Kind, Layout};
use crate::options::Named;
use crate::region;
use crate::report::opaque;
use crate::report::spelling::{Body, MAX_SHOWN, NEW_LINE, write_added};
use crate::slot::Added;
use crate::text::Text;

/// A struct with more fields gets no second offer, which would double the time that rustc takes.
const MOST_TRUSTED: usize = 64;

/// What an offer adds to the user's structs, and so must account for.
#[derive(Clone, Copy)]
pub(super) struct Additions {
    pub options: Added,
    pub size: bool,
    /// How many fields and types get an attribute.
    pub count: usize,
    /// Some struct in it has a `#[cfg]`.
    pub is_conditional: bool,
}

impl Additions {
    pub const NONE: Self = Self { options: Added::NOTHING, size: false, count: 0, is_conditional: false };

    /// The notes that follow an offer.
    pub const fn explain(&self, out: &mut Text) {
        if self.options.name {
            note!(out, "Each new `name` is a guess, by order and type. Check that the two mean the same thing.");
        }
        if self.is_conditional {
            note!(
                out,
                "It is shown as in this build: keep its `#[cfg]` and `#[cfg_attr]` attributes, and the fields that they turn off."
            );
        }
    }

    const fn explain_trust(&self, out: &mut Text) {
        let Added { padded, bitcast, stand_in, padding_as_data, .. } = self.options;
        if bitcast {
            note!(out, "`bitcast` leaves the field's scalars unchecked. The shader gets its bits, and not its value.");
        }
        if stand_in {
            note!(out, "`as` leaves the type unchecked: other scalars, or a matrix stored by rows, would pass.");
        }
        if padding_as_data {
            note!(out, "`name` makes that padding data. The shader can read it, and nothing checks that it does not.");
        }
        if padded {
            note!(out, "`padded` says that the shader reads only the start of the field.");
        }
        if self.size {
            note!(out, "`size` is for dynamic offsets. In an array the shader would read from the wrong place.");
        }
    }
}

/// Compares anew, from the checked type on, with guessed attributes. If all then agrees, writes
/// the structs that got some and returns what they got.
pub(super) const fn write<'a>(
    bench: &mut Bench<'_, 'a>,
    queue: &mut Queue<'_, 'a>,
    trust: Trust,
    out: &mut Text,
) -> Option<Additions> {
    let is_large = queue.get(0).layout.fields().len > MOST_TRUSTED;
    if !bench.may_be_amended(trust) || (is_large && matches!(trust, Trust::User)) {
        return None;
    }
    let (start, has_size, mut additions) = (out.position(), bench.rules.size.is_some(), Additions::NONE);
    let heading = match trust {
        Trust::Nothing => "\n\nthese attributes make it agree:",
        Trust::User => "\n\nOnly if the fields are meant as they are,\nthese attributes make it agree:",
    };
    say!(out, heading);
    queue.restart();
    let (mut index, mut is_nested_amended) = (0, false);
    while index < queue.len {
        let pairing = &bench.amended(queue.get(index), trust);
        let size = if has_size { None } else { pairing.rules.size };
        if agreement::first_fault(pairing, index, queue).is_some() || queue.exhausted {
            break;
        }
        let Some(own) = additions_to(pairing, size.is_some()) else { break };
        is_nested_amended |= index > 0 && own.count > 0;
        match earlier_use(queue, index) {
            // One type's attributes cannot name the members of two structs.
            Some(other) if is_nested_amended && queue.get(other).ty.at != pairing.subject.ty.at => break,
            None if own.count > 0 => {
                say!(out, if additions.count > 0 { "\n" } else { "" });
                write_struct(pairing, size, out);
                additions = Additions {
                    options: additions.options.and(own.options),
                    size: additions.size || own.size,
                    count: additions.count + own.count,
                    is_conditional: additions.is_conditional || own.is_conditional,
                };
            }
            _ => {}
        }
        index += 1;
    }
    if index < queue.len || additions.count == 0 {
        out.truncate(start);
        return None;
    }
    additions.explain(out);
    if let Trust::User = trust {
        additions.explain_trust(out);
    }
    Some(additions)
}

/// Nothing if one of them is known to let wrong bytes pass, or cannot be written.
const fn additions_to(pairing: &Pairing, size: bool) -> Option<Additions> {
    let is_conditional = pairing.subject.layout.is_conditional();
    let (mut additions, mut index) = (Additions { size, count: size as usize, is_conditional, ..Additions::NONE }, 0);
    while index < pairing.slots.len() {
        let slot = &pairing.slots[index];
        let is_suspect =
            slot.added.stand_in && !opaque::may_be_trusted(slot.field.own.innermost().0, slot.field.type_name());
        if is_suspect || (slot.added.padding_as_data && header_of(pairing.subject.layout).is_empty()) {
            return None;
        } else if slot.added.is_some() {
            (additions.options, additions.count) = (additions.options.and(slot.added), additions.count + 1);
        }
        index += 1;
    }
    Some(additions)
}

const fn earlier_use(queue: &Queue, index: usize) -> Option<usize> {
    let (digest, mut other) = (queue.get(index).layout.digest, 0);
    while other < index && queue.get(other).layout.digest != digest {
        other += 1;
    }
    if other < index { Some(other) } else { None }
}

const fn write_struct(pairing: &Pairing, size: Option<usize>, out: &mut Text) {
    let layout = pairing.subject.layout;
    let header = header_of(layout);
    let positional = is_tuple(layout);
    let has_other_checks = pairing.subject.via.is_none() && checks_of(layout) > 1;
    if header.is_empty() || (has_other_checks && !positional && !pairing.whole) {
        return write_as_options(pairing, size, header, out);
    }
    write_size(size, out);
    say!(out, "\n    ", header, if positional { "(" } else { " {" });
    let mut body = Body::new(layout, positional, pairing.slots.len() > MAX_SHOWN);
    let (mut fields, mut slot) = (layout.fields(), 0);
    while let Some(field) = fields.advance() {
        while slot < pairing.slots.len() && pairing.slots[slot].top.index < field.index {
            slot += 1;
        }
        if !pairing.whole && slot < pairing.slots.len() && pairing.slots[slot].top.index == field.index {
            body.keep_slot(pairing, slot, out);
        } else if pairing.whole && pairing.slots[0].added.padding_as_data && region::is_padding_in(layout, &field) {
            body.keep_named(&field, pairing.members.name(0), out);
        } else {
            body.keep(&field, out);
        }
    }
    body.flush(out);
    say!(out, if positional { "\n    );" } else { "\n    }" });
}

pub(super) const fn write_size(size: Option<usize>, out: &mut Text) {
    if let Some(size) = size {
        say!(out, "\n    #[wgsl(.., size = ", size, ")]");
    }
}

/// For a type that the user cannot edit, and for one whose other checks may pair it otherwise.
const fn write_as_options(pairing: &Pairing, size: Option<usize>, header: &str, out: &mut Text) {
    say!(out, if header.is_empty() { "\n    (.." } else { "\n    #[wgsl(.." });
    if let Some(size) = size {
        say!(out, ", size = ", size);
    }
    let (mut index, mut is_open) = (0, false);
    while index < pairing.slots.len() {
        let slot = &pairing.slots[index];
        if slot.added.is_some() && (index == 0 || pairing.slots[index - 1].top.index != slot.top.index) {
            say!(out, if is_open { "" } else { ", fields(" }, NEW_LINE, slot.top.name, "(");
            write_added(pairing, index, out);
            say!(out, "),");
            is_open = true;
        }
        index += 1;
    }
    say!(out, if is_open { "\n    ))" } else { ")" });
    if header.is_empty() {
        note!(out, "They go in the parentheses of the assertion.");
    } else {
        say!(out, "]\n    ", header, " { .. }");
        note!(out, "They go in the attribute that names `", pairing.members.get(0).file(), "`.");
    }
}

/// Empty unless the type is a struct that the user can edit.
const fn header_of<'a>(layout: &Layout<'a>) -> &'a str {
    if let Kind::Struct(structure) = &layout.kind { structure.header } else { "" }
}

const fn checks_of(layout: &Layout) -> usize {
    let (mut annotations, mut count) = (layout.annotations(), 0);
    while let [annotation, rest @ ..] = annotations {
        (annotations, count) = (rest, count + matches!(annotation.shader, Named::Table(_)) as usize);
    }
    count
}
