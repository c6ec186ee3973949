//! Comparing a Rust type with a WGSL type as they lie in a uniform or storage buffer.
//!
//! Each struct is judged in three steps: `pairing` matches names, `agreement` compares each pair
//! and the total size, and `scalars` looks inside a pair. A struct nested in a pair joins a queue
//! instead of being judged at once, so that each pair of struct types is judged once however often
//! it occurs, and depth costs no stack.

mod agreement;
mod cause;
mod map;
mod pairing;
mod scalars;
mod spelling;
mod suggestion;

use crate::layout::{Kind, Layout};
use crate::names;
use crate::options::Rules;
use crate::scalar::Scalar;
use crate::slot::{Misuse, NONE};
use crate::table::{Run, Shape, Type};
use crate::text::Text;
use crate::verdict::{self, Difference, Job, Room};
use pairing::Pairing;

pub(crate) use cause::{BITCAST, explain_opaque};
pub(crate) use scalars::Region;
pub(crate) use spelling::{write_field_name, write_type};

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
        Self {
            cause,
            slot,
            member,
        }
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
        while index > 1 {
            index -= 1;
            if let Some(Subject {
                layout,
                ty,
                via: Some(via),
            }) = &self.subjects[index]
            {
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
        Some(field) => {
            field.layout().name().is_none() || members.find(names::bare(field.name)).is_some()
        }
        None => true,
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

pub(crate) const fn compare<'a>(
    job: &Job<'a>,
    room: Room<'_, 'a>,
    out: &mut Text,
) -> Result<(), Difference> {
    let Room {
        slots,
        owners,
        subjects,
    } = room;
    let mut queue = Queue {
        subjects,
        len: 0,
        overflowed: false,
    };
    let ty = job.table.root().ty;
    queue.add(Subject {
        layout: unwrapped(job.layout, ty),
        ty,
        via: None,
    });

    let (mut found, mut index) = (None, 0);
    while index < queue.len {
        let first_nested = queue.len;
        let subject = queue.get(index);
        let (pairing, mut fault) =
            Pairing::new(job, subject, rules_of(job, &subject), slots, owners);
        if fault.is_none() {
            fault = agreement::first_fault(&pairing, index, &mut queue);
        }
        if queue.overflowed {
            found = Some((0, Fault::new(Cause::Misuse(Misuse::OutOfRoom), NONE, NONE)));
            break;
        }
        // A fault in a struct nested before this one, or in it, is the nearer cause.
        (found, index) = match fault {
            Some(fault) => (Some((index, fault)), first_nested),
            None => (found, index + 1),
        };
    }

    let Some((index, fault)) = found else {
        return Ok(());
    };
    let subject = queue.get(index);
    let (pairing, _) = Pairing::new(job, subject, rules_of(job, &subject), slots, owners);
    let site = match subject.via {
        Some(via) => via.site,
        None => pairing.site(&fault),
    };
    // The fields of a newtype's inside are not the fields that carry spans.
    let site = if queue.get(0).layout.digest == job.layout.digest {
        site
    } else {
        NONE
    };
    let mut difference = Difference::at(site);
    difference.out_of_room = matches!(fault.cause, Cause::Misuse(Misuse::OutOfRoom));
    if !out.is_muted() {
        let report = cause::Report {
            pairing: &pairing,
            queue: &queue,
            index,
            fault,
        };
        report.write(&mut difference, out);
    }
    Err(difference)
}

const fn rules_of<'a>(job: &Job<'a>, subject: &Subject<'a>) -> Rules<'a> {
    match subject.via {
        None => *job.rules,
        Some(_) => Rules {
            size: None,
            tail: None,
            ..verdict::rules_for(subject.layout, subject.ty)
        },
    }
}
