//! Comparing a Rust type with a WGSL type as they lie in a uniform or storage buffer.
//!
//! Each struct is judged in three steps: `pairing` matches names, `agreement` compares each pair
//! and the total size, and `scalars` looks inside a pair. A struct nested in a pair joins a queue
//! instead of being judged at once, so that each pair of struct types is judged once however often
//! it occurs, and depth costs no stack.

pub(crate) mod agreement;
pub(crate) mod amend;
pub(crate) mod claims;
pub(crate) mod fault;
pub(crate) mod pairing;
pub(crate) mod queue;
pub(crate) mod scalars;
pub(crate) mod shapes;

#[cfg(test)]
mod tests;

use crate::layout::Layout;
use crate::rules::{Asker, Rules};
use crate::slot::{Misuse, Site, Slot};
use crate::table::Table;
use amend::Trust;
use fault::{Cause, Fault};
use pairing::Pairing;
use queue::Queue;
use shapes::Root;

pub use pairing::Owner;
pub use queue::Subject;

/// Working memory for a comparison, since a `const fn` cannot allocate.
pub struct Room<'r, 'a> {
    pub slots: &'r mut [Slot<'a>],
    pub owners: &'r mut [Owner],
    pub subjects: &'r mut [Option<Subject<'a>>],
    /// How many values it may look into.
    pub steps: usize,
}

/// A fault, the way to the struct that it lies in, and the means to look at it again.
pub(crate) struct Mismatch<'r, 'a> {
    pub fault: Fault<'a>,
    pub site: Site<'a>,
    pub bench: Bench<'r, 'a>,
    pub queue: Queue<'r, 'a>,
    /// The struct's position in the queue.
    pub index: usize,
}

/// The room and the rules of a comparison, in which one struct after another can be paired.
pub(crate) struct Bench<'r, 'a> {
    root: Root<'a>,
    /// Those of the checked type itself.
    pub rules: Rules<'a>,
    /// What the comparison found.
    cause: Cause<'a>,
    slots: &'r mut [Slot<'a>],
    owners: &'r mut [Owner],
}

impl<'a> Bench<'_, 'a> {
    pub const fn paired(&mut self, subject: Subject<'a>) -> Pairing<'_, 'a> {
        Pairing::new(self.root, subject, &self.rules, self.slots, self.owners, false)
    }

    /// Whether attributes could be a cure for what was found, which saves trying.
    pub const fn may_be_amended(&self, trust: Trust) -> bool {
        match self.cause {
            Cause::Offset | Cause::Stride { .. } | Cause::Straddles(_) | Cause::Crossed { .. } => false,
            Cause::Scalar { .. } | Cause::Opaque(_) => matches!(trust, Trust::User),
            _ => true,
        }
    }

    /// With the attributes that the struct seems to lack.
    pub const fn amended(&mut self, subject: Subject<'a>, trust: Trust) -> Pairing<'_, 'a> {
        let mut pairing = Pairing::new(self.root, subject, &self.rules, self.slots, self.owners, true);
        amend::amend(&mut pairing, trust);
        pairing
    }
}

/// The checked type, what it stands against, and the options for that.
pub(crate) const fn start<'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    asker: Asker<'a>,
) -> (Subject<'a>, Root<'a>, Rules<'a>) {
    let mut ty = table.root().ty;
    let mut rules = Rules::add_up(asker, layout, ty);
    let root = Root::of(table, layout, &rules);
    if root.stride.is_some() {
        ty = root.member.get(0).ty;
        rules = Rules::add_up(asker, layout, ty);
    }
    (Subject { layout: shapes::unwrapped(layout, ty), ty, via: None }, root, rules)
}

pub(crate) const fn compare<'r, 'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    asker: Asker<'a>,
    Room { slots, owners, subjects, steps }: Room<'r, 'a>,
) -> Option<Mismatch<'r, 'a>> {
    let (subject, root, rules) = start(layout, table, asker);
    let mut queue = Queue::new(subjects, steps);
    queue.add(subject);
    let Some(Found { index, fault, site }) = find_fault(&mut queue, root, &rules, slots, owners) else { return None };

    let site = match (queue.get(index).via, fault.cause) {
        (_, Cause::Oversize(..)) => Site::Size,
        // The fields inside a newtype are not the fields that carry spans.
        _ if subject.layout.digest != layout.digest => Site::Type,
        (Some(via), _) => via.site,
        (None, _) => site,
    };
    let bench = Bench { root, rules, cause: fault.cause, slots, owners };
    Some(Mismatch { fault, site, bench, queue, index })
}

pub(crate) struct Found<'a> {
    /// The position of its subject in the queue.
    index: usize,
    pub fault: Fault<'a>,
    /// Where it lies in that subject.
    site: Site<'a>,
}

/// Judges the queued subjects, and those that they lead to. `rules` are those of the checked type itself.
pub(crate) const fn find_fault<'a>(
    queue: &mut Queue<'_, 'a>,
    root: Root<'a>,
    rules: &Rules<'a>,
    slots: &mut [Slot<'a>],
    owners: &mut [Owner],
) -> Option<Found<'a>> {
    let (mut found, mut index) = (None, 0);
    while index < queue.len {
        let first_nested = queue.len;
        let pairing = Pairing::new(root, queue.get(index), rules, slots, owners, false);
        let fault = agreement::first_fault(&pairing, index, queue);
        if queue.exhausted {
            return Some(Found { index: 0, fault: Fault::of_type(Cause::Misuse(Misuse::OutOfRoom)), site: Site::Type });
        }
        // A fault in a struct nested before this one, or in it, is the nearer cause.
        (found, index) = match fault {
            Some(fault) => (Some(Found { index, fault, site: pairing.site(&fault) }), first_nested),
            None => (found, index + 1),
        };
    }
    found
}
