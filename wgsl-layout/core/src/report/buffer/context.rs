//! A fault in its surroundings, as every part of a message refers to it.

use crate::buffer::fault::Fault;
use crate::buffer::pairing::Pairing;
use crate::buffer::queue::Queue;
use crate::extent::Extent;
use crate::slot::{self, Cover, Slot};
use crate::table::Member;
use crate::text::{Part, Text};

pub(super) struct Report<'p, 'r, 'a> {
    pub pairing: &'p Pairing<'r, 'a>,
    pub queue: &'p Queue<'r, 'a>,
    /// The subject's position in the queue.
    pub index: usize,
    pub fault: Fault<'a>,
}

/// The way from the checked type to the field at fault, such as `Scene::lights[].position`.
pub(super) struct Path<'p, 'r, 'a>(&'p Report<'p, 'r, 'a>);

impl Part<Path<'_, '_, '_>> {
    pub(super) const fn write(self, out: &mut Text) {
        out.push(b"`");
        self.0.0.write_path(out);
        out.push(b"`");
    }
}

impl<'r, 'a> Report<'_, 'r, 'a> {
    pub const fn write_path(&self, out: &mut Text) {
        let mut fields = self.write_way_to(self.index, out);
        match self.fault {
            Fault { slot: Some(_), .. } if !self.pairing.whole => {
                separate(&mut fields, out);
                say!(out, self.slot());
            }
            Fault { slot: None, member: Some(_), cause } if cause.is_of_a_type() => {
                separate(&mut fields, out);
                say!(out, self.member().name);
            }
            _ => {}
        }
    }

    /// Returns how many fields it named.
    const fn write_way_to(&self, index: usize, out: &mut Text) -> usize {
        let subject = self.queue.get(index);
        let Some(via) = subject.via else {
            say!(out, subject.layout);
            return 0;
        };
        let mut fields = self.write_way_to(via.parent, out);
        if !via.field.is_empty() {
            separate(&mut fields, out);
            say!(out, via.field);
        }
        let mut arrays = 0;
        while arrays < via.arrays {
            say!(out, "[]");
            (arrays, fields) = (arrays + 1, fields + 1);
        }
        fields
    }

    pub const fn path(&self) -> Path<'_, 'r, 'a> {
        Path(self)
    }

    pub const fn slot_index(&self) -> usize {
        self.fault.slot.expect("this cause lies at a field")
    }

    pub const fn slot(&self) -> &Slot<'a> {
        &self.pairing.slots[self.slot_index()]
    }

    pub const fn covers(&self) -> Cover {
        self.slot().covers.expect("this cause lies at a pair")
    }

    pub const fn member_index(&self) -> usize {
        self.fault.member.expect("this cause lies at a member")
    }

    pub const fn member(&self) -> Member<'a> {
        self.pairing.members.get(self.member_index())
    }

    pub const fn rust_extent(&self) -> Extent {
        let (pairing, slot) = (self.pairing, self.slot_index());
        slot::extent_of(slot::range(pairing.slots, slot, pairing.group_end(slot)))
    }
}

const fn separate(fields: &mut usize, out: &mut Text) {
    say!(out, if *fields == 0 { "::" } else { "." });
    *fields += 1;
}
