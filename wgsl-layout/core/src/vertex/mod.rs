//! Comparing a Rust type, as a vertex buffer, with the `@location` inputs of a shader.
//!
//! The table's root is a struct whose members are the inputs. `feeding` finds the bytes that feed
//! each input, and `fitting` decides their format and applies WebGPU's rules to it.

mod attributes;
mod feeding;
mod fitting;
mod format;
mod report;

use crate::layout::Layout;
use crate::names;
use crate::options::Rules;
use crate::scalar::Scalar;
use crate::slot::{self, Misuse, NONE, Slot};
use crate::table::{Header, Members, Shape, Table};
use crate::text::{CAPACITY, Text};
use crate::verdict::{self, Action, Check, Difference, Failure, Job};
use feeding::Feed;

pub use attributes::{Attribute, Attributes, MAX_ATTRIBUTES};
pub use format::Format;

/// How a vertex buffer is compared.
#[derive(Clone, Copy, Debug)]
pub struct Mode<'a> {
    /// The attribute table that pipelines use. Without one, it follows from the fields.
    pub attributes: Option<&'a Attributes>,
    /// Other buffers may feed some inputs.
    pub partial: bool,
}

/// A comparison under way.
struct Buffer<'r, 'a> {
    layout: &'a Layout<'a>,
    table: Table<'a>,
    header: Header,
    mode: Mode<'a>,
    slots: &'r [Slot<'a>],
    inputs: Members<'a>,
    /// For each input, the field that was paired with it.
    feeds: [Option<Feed>; MAX_ATTRIBUTES],
}

#[derive(Clone, Copy)]
struct Fault<'a> {
    cause: Cause<'a>,
    /// The slot and the input at fault, or [`NONE`].
    slot: usize,
    input: usize,
}

#[derive(Clone, Copy)]
enum Cause<'a> {
    Misuse(Misuse<'a>),
    Unfed,
    /// The slot with this index feeds the input too.
    FedTwice(usize),
    /// A field does not divide among this many inputs.
    Indivisible(usize),
    Opaque(&'a Layout<'a>),
    /// A field's scalars make no format, or not one that suits the input.
    NoFormat(Option<(Scalar, usize)>),
    Kind(Format),
    /// A format is too long or too short for its field.
    Size(Format),
    /// The Rust scalar at this offset is not what the attribute's format is stored in.
    Storage(Attribute, usize),
    /// A table's entry does not start at the field of its input's name.
    Misplaced(Attribute),
    Misaligned(Attribute),
    PastStride(Attribute),
    Location(usize),
    RepeatedEntry(usize),
    /// A table has too many entries, or a format that is newer than this crate.
    Unreadable,
    Stride,
}

const fn inputs_of(table: Table<'_>) -> Members<'_> {
    match table.root().ty.shape() {
        Shape::Struct(inputs) => inputs,
        _ => Members::root_of(table),
    }
}

pub(crate) const fn compare<'a>(
    job: &Job<'a>,
    mode: Mode<'a>,
    slots: &mut [Slot<'a>],
    out: &mut Text,
) -> Result<Attributes, Difference> {
    let gathered = slot::gather(job.layout, job.rules, slots);
    let mut buffer = Buffer {
        layout: job.layout,
        table: job.table,
        header: job.table.header(),
        mode,
        slots: slot::range(slots, 0, if let Ok(len) = gathered { len } else { 0 }),
        inputs: inputs_of(job.table),
        feeds: [None; MAX_ATTRIBUTES],
    };
    let outcome = match gathered {
        Ok(_) => buffer.attributes(),
        Err(misuse) => Err(Fault { cause: Cause::Misuse(misuse), slot: NONE, input: NONE }),
    };
    match outcome {
        Ok(attributes) => Ok(attributes),
        Err(fault) => Err(report::write(&buffer, fault, out)),
    }
}

/// A type's vertex checks, and their outcome.
#[derive(Clone, Copy)]
pub struct Checks<'a> {
    checks: &'a [Check<'a>],
    pub(crate) failure: Option<Failure<'a>>,
    /// The table of the first check.
    first: Attributes,
}

impl<'a> Checks<'a> {
    pub const NONE: Self = Self { checks: &[], failure: None, first: Attributes::EMPTY };

    pub const fn new(layout: &'a Layout<'a>, checks: &'a [Check<'a>]) -> Self {
        let (mut first, mut undecided) = (Attributes::EMPTY, checks);
        if let [check, others @ ..] = checks {
            if let Some(job) = check.job(layout) {
                match job.evaluate(&mut Text::new(&mut [])) {
                    Ok(attributes) => (first, undecided) = (attributes, others),
                    // The check reports this. A table of the right length keeps further errors away.
                    Err(_) => first = Attributes::placeholders(inputs_of(job.table).len),
                }
            }
        }
        Self { checks, failure: verdict::first_failure(layout, undecided), first }
    }

    /// [`Self::new`], where the macro has found that the first check holds for the layout with the
    /// digest `agreeing`, and gives these attributes.
    pub const fn predicted(
        layout: &'a Layout<'a>,
        checks: &'a [Check<'a>],
        agreeing: u128,
        mut attributes: &[Attribute],
    ) -> Self {
        let (true, [_, others @ ..]) = (layout.digest == agreeing, checks) else { return Self::new(layout, checks) };
        let mut first = Attributes::EMPTY;
        while let [attribute, rest @ ..] = attributes {
            first.insert(*attribute);
            attributes = rest;
        }
        Self { checks, failure: verdict::first_failure(layout, others), first }
    }

    /// The table of the first check, for `vertex_attributes!`.
    #[track_caller]
    pub const fn first_attributes(&self, layout: &'a Layout<'a>) -> Attributes {
        if self.checks.is_empty() && !layout.faulty {
            let bytes = &mut [0; 1024];
            let out = &mut Text::new(bytes);
            say!(out, "`", layout, "` has no vertex check to take attributes from");
            note!(out, "Name the entry point on it, as in `#[wgsl(file = \"..\", vertex = \"vs_main\")]`.");
            panic!("{}", out.since(0));
        }
        self.first
    }

    /// The comparison that gives this type's attribute table for an entry point: its check of that
    /// name, or else its first.
    pub const fn job_for(&self, layout: &'a Layout<'a>, entry_point: &[u8]) -> Option<Job<'a>> {
        let (mut checks, mut found) = (self.checks, None);
        while let [check, rest @ ..] = checks {
            if let Action::Compare { table, .. } = check.action {
                if names::equal(table.root().name, entry_point) {
                    return check.job(layout);
                } else if found.is_none() {
                    found = check.job(layout);
                }
            }
            checks = rest;
        }
        found
    }
}

/// One of the buffers that feed an entry point.
pub type Source<'a> = (&'a Layout<'a>, &'a Checks<'a>);

/// The comparison of a buffer with inputs other than those of its own check, given the attributes
/// and the rules of that check.
pub const fn job_with<'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    own: Option<(&'a Attributes, &'a Rules<'a>)>,
    partial: bool,
) -> Job<'a> {
    let (attributes, rules) = match own {
        Some((attributes, rules)) => (Some(attributes), rules),
        None => (None, &Rules::NONE),
    };
    Job { layout, table, rules, vertex: Some(Mode { attributes, partial }) }
}

/// `assert_wgsl!(vertex(..) = (A, B))`: together the buffers feed each input once.
#[track_caller]
pub const fn assert_buffers(sources: &[Source], table: &[u8]) {
    let table = Table(table);
    let mut union = Union::new(table);
    let bytes = &mut [0; CAPACITY];
    let out = &mut Text::new(bytes);
    let mut rest = sources;
    while let [(layout, checks), others @ ..] = rest {
        if layout.faulty || checks.failure.is_some() {
            return;
        }
        let attributes = match checks.job_for(layout, table.root().name) {
            Some(own) => job_with(layout, table, Some((&own.enforce(), own.rules)), sources.len() > 1).enforce(),
            None => job_with(layout, table, None, sources.len() > 1).enforce(),
        };
        if !union.add(layout, &attributes, out) {
            panic!("{}", out.since(0));
        }
        rest = others;
    }
    if !union.is_complete(out) {
        panic!("{}", out.since(0));
    }
}

/// Which of several buffers feeds each location.
pub struct Union<'a> {
    table: Table<'a>,
    fed_by: [Option<&'a str>; MAX_ATTRIBUTES],
}

impl<'a> Union<'a> {
    pub const fn new(table: Table<'a>) -> Self {
        Self { table, fed_by: [None; MAX_ATTRIBUTES] }
    }

    /// Returns false, and says why, if the buffer takes a location that is taken.
    pub const fn add(&mut self, layout: &Layout<'a>, attributes: &Attributes, out: &mut Text) -> bool {
        let (name, mut rest) = (layout.name_or("a buffer"), attributes.as_slice());
        while let [Attribute { location, .. }, others @ ..] = rest {
            if let Some(other) = self.fed_by[*location].replace(name) {
                say!(out, "`", other, "` and `", name, "` both feed location ", *location);
                let inputs = inputs_of(self.table);
                if let Some(input) = feeding::input_at(inputs, *location) {
                    say!(out, ", ", inputs.get(input), inputs.get(input).place());
                }
                note!(
                    out,
                    "Each location must come from one buffer. Limit each type's check to its own inputs, as in `locations = 5..=8`."
                );
                return false;
            }
            rest = others;
        }
        true
    }

    /// Returns false, and says why, if an input is left without a buffer.
    pub const fn is_complete(&self, out: &mut Text) -> bool {
        let (inputs, mut index) = (inputs_of(self.table), 0);
        while index < inputs.len {
            let input = inputs.get(index);
            if self.fed_by[input.location()].is_none() {
                say!(out, "no buffer feeds ", input, " at location ", input.location(), input.place());
                note!(
                    out,
                    "Add the type that holds it to the list, or give one of the types a field for it and widen that type's `locations`."
                );
                return false;
            }
            index += 1;
        }
        true
    }
}
