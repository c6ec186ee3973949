//! Comparing a Rust type with a WGSL type as they lie in a uniform or storage buffer.
//!
//! Each struct is judged in three steps: `pairing` matches names, `agreement` compares each pair
//! and the total size, and `scalars` looks inside a pair. A struct nested in a pair joins a queue
//! instead of being judged at once, so that each pair of struct types is judged once however often
//! it occurs, and depth costs no stack.

mod agreement;
mod pairing;
mod report;
mod scalars;

use crate::layout::{Kind, Layout};
use crate::names;
use crate::options::Rules;
use crate::scalar::Scalar;
use crate::slot::{Misuse, NONE, Slot};
use crate::table::{Run, Shape, Table, Type};
use crate::text::Text;
use crate::verdict::{self, Difference, Job, Room};
use pairing::Pairing;

pub(crate) use report::{write_field_name, write_type};
pub(crate) use scalars::Region;

/// A Rust type and the WGSL type that it must agree with.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    layout: &'a Layout<'a>,
    ty: Type<'a>,
    /// How it was reached; nothing for the checked type itself.
    via: Option<Via<'a>>,
}

#[derive(Clone, Copy)]
struct Via<'a> {
    /// The position in the queue of the subject that holds this one.
    parent: usize,
    field: &'a str,
    /// The index of the checked struct's field that all this lies in.
    site: usize,
    /// How many levels of arrays lie between the field and the struct.
    arrays: usize,
    /// The field is `padded`, so the Rust struct may be the larger one.
    padded: bool,
}

/// The first thing that is wrong with a subject.
#[derive(Clone, Copy)]
struct Fault<'a> {
    cause: Cause<'a>,
    /// The slot and the member at fault, or [`NONE`].
    slot: usize,
    member: usize,
}

#[derive(Clone, Copy)]
enum Cause<'a> {
    Misuse(Misuse<'a>),
    /// `name` gives a member that does not exist.
    UnknownName(&'a str),
    UnknownIgnore(&'a str),
    /// A list in `name` is not the shader's order.
    NotConsecutive,
    ClaimedTwice,
    /// A field or a member is left over.
    Unpaired,
    Offset,
    Size {
        wgsl: usize,
    },
    /// A wide field runs into the member with this index.
    Overlap(usize),
    Stride {
        rust: usize,
        wgsl: Run<'a>,
    },
    /// A scalar that the shader reads is not there.
    Scalar {
        rust: Option<Scalar>,
        wgsl: Scalar,
    },
    Opaque(&'a Layout<'a>),
    TooIntricate,
    /// Rust has a tail, and the shader has none.
    NoRuntimeArray,
    Total {
        wgsl: usize,
    },
}

impl<'a> Fault<'a> {
    const fn new(cause: Cause<'a>, slot: usize, member: usize) -> Self {
        Self { cause, slot, member }
    }

    const fn is_out_of_room(&self) -> bool {
        matches!(self.cause, Cause::Misuse(Misuse::OutOfRoom))
    }
}

/// The subjects met so far.
struct Queue<'r, 'a> {
    subjects: &'r mut [Option<Subject<'a>>],
    len: usize,
    overflowed: bool,
}

impl<'a> Queue<'_, 'a> {
    const fn get(&self, index: usize) -> Subject<'a> {
        self.subjects[index].expect("the queue is filled from its start")
    }

    const fn add(&mut self, subject: Subject<'a>) {
        let mut index = self.len;
        while index > 0 {
            index -= 1;
            if let Some(Subject { layout, ty, via: Some(via) }) = &self.subjects[index] {
                if ty.at == subject.ty.at && layout.digest == subject.layout.digest && !via.padded {
                    return;
                }
            }
        }
        if self.len == self.subjects.len() {
            self.overflowed = true;
        } else {
            self.subjects[self.len] = Some(subject);
            self.len += 1;
        }
    }
}

/// Whether the two are compared field by member, and not by their scalars alone.
const fn pair_by_name(layout: &Layout, ty: Type) -> bool {
    let (Kind::Struct(_), Shape::Struct(members)) = (&layout.kind, ty.shape()) else {
        return false;
    };
    match layout.wrapped() {
        Some(field) if field.is_positional() => false,
        Some(field) => field.layout().name().is_none() || members.find(names::bare(field.name)).is_some(),
        None => true,
    }
}

/// Writes the plain Rust type for the member of a table's struct that has this name, if there is one.
pub const fn write_plain_type(table: Table, name: &str, out: &mut Text) {
    if let Shape::Struct(members) = table.root().ty.shape() {
        if let Some(member) = members.find(name.as_bytes()) {
            write_type(members.get(member).ty, false, out);
        }
    }
}

/// What a newtype around a struct stands for.
const fn unwrapped<'a>(mut layout: &'a Layout<'a>, ty: Type) -> &'a Layout<'a> {
    while let (false, Some(field)) = (pair_by_name(layout, ty), layout.wrapped()) {
        if field.layout().name().is_none() || field.options.bitcast {
            break;
        }
        layout = field.layout();
    }
    layout
}

impl<'a> Queue<'_, 'a> {
    /// Pairs the subject at this position. `rules` are those of the checked type itself.
    const fn pairing<'p>(
        &self,
        index: usize,
        table: Table<'a>,
        rules: &Rules<'a>,
        slots: &'p mut [Slot<'a>],
        owners: &'p mut [usize],
    ) -> (Pairing<'p, 'a>, Option<Fault<'a>>) {
        let subject = self.get(index);
        let rules = match subject.via {
            None => *rules,
            Some(_) => Rules { size: None, tail: None, ..verdict::rules_for(subject.layout, subject.ty) },
        };
        Pairing::new(table, subject, rules, slots, owners)
    }

    /// Judges the queued subjects, and those that they lead to. Returns a fault with the position of
    /// its subject.
    const fn find_fault(
        &mut self,
        table: Table<'a>,
        rules: &Rules<'a>,
        slots: &mut [Slot<'a>],
        owners: &mut [usize],
    ) -> Option<(usize, Fault<'a>)> {
        let (mut found, mut index) = (None, 0);
        while index < self.len {
            let first_nested = self.len;
            let (pairing, mut fault) = self.pairing(index, table, rules, slots, owners);
            if fault.is_none() {
                fault = agreement::first_fault(&pairing, index, self);
            }
            if self.overflowed {
                return Some((0, Fault::new(Cause::Misuse(Misuse::OutOfRoom), NONE, NONE)));
            }
            // A fault in a struct nested before this one, or in it, is the nearer cause.
            (found, index) = match fault {
                Some(fault) => (Some((index, fault)), first_nested),
                None => (found, index + 1),
            };
        }
        found
    }
}

pub(crate) const fn compare<'a>(job: &Job<'a>, room: Room<'_, 'a>, out: &mut Text) -> Result<(), Difference> {
    let Room { slots, owners, subjects } = room;
    let mut queue = Queue { subjects, len: 0, overflowed: false };
    let ty = job.table.root().ty;
    let layout = unwrapped(job.layout, ty);
    queue.add(Subject { layout, ty, via: None });
    let Some((index, fault)) = queue.find_fault(job.table, job.rules, slots, owners) else { return Ok(()) };

    let (pairing, _) = queue.pairing(index, job.table, job.rules, slots, owners);
    let mut difference = Difference::at(match pairing.subject.via {
        // The fields inside a newtype are not the fields that carry spans.
        _ if layout.digest != job.layout.digest => NONE,
        Some(via) => via.site,
        None => pairing.site(&fault),
    });
    difference.out_of_room = fault.is_out_of_room();
    if !out.is_muted() {
        report::Report { pairing: &pairing, queue: &queue, index, fault }.write(&mut difference, out);
    }
    Err(difference)
}
