//! Running a comparison, and failing the build on its outcome.

use crate::buffer::{self, Subject};
use crate::layout::{Kind, Layout, Struct};
use crate::names;
use crate::options::Rules;
use crate::slot::{NONE, Slot};
use crate::table::{Shape, Table, Type};
use crate::text::{CAPACITY, Extent, Text};
use crate::vertex::{self, Attributes};

/// The most fields or members that one struct may have: the limit of Chrome's WGSL compiler.
pub const MAX_FIELDS: usize = 16_383;

/// The sizes of [`Room`] to try in turn.
pub const ROOM_SIZES: [usize; 3] = [32, 1024, MAX_FIELDS];

/// Working memory for a comparison, since a `const fn` cannot allocate.
pub struct Room<'r, 'a> {
    pub slots: &'r mut [Slot<'a>],
    pub owners: &'r mut [usize],
    pub subjects: &'r mut [Option<Subject<'a>>],
}

/// One comparison of a Rust type with a table.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub layout: &'a Layout<'a>,
    pub table: Table<'a>,
    pub rules: &'a Rules<'a>,
    /// Compare as a vertex buffer, not as a uniform or storage buffer.
    pub vertex: Option<vertex::Mode<'a>>,
}

/// Where the two sides differ. The text holds the field's path and then the message.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    /// The index of the checked struct's field at fault; or [`WHOLE_TYPE`], [`TAIL_OPTION`] or a
    /// [`site_of_name`].
    pub site: usize,
    /// The position in the text at which the path ends and the message starts.
    pub message_at: usize,
    pub rust: Option<Extent>,
    pub wgsl: Option<Extent>,
    /// Not a real difference unless the room was the largest.
    pub out_of_room: bool,
}

impl Difference {
    pub(crate) const fn at(site: usize) -> Self {
        Self { site, message_at: 0, rust: None, wgsl: None, out_of_room: false }
    }
}

impl<'a> Job<'a> {
    /// Compares, and writes about a difference to `out`. A vertex buffer yields its attributes.
    pub const fn run(&self, room: Room<'_, 'a>, out: &mut Text) -> Result<Attributes, Difference> {
        match self.vertex {
            Some(mode) => vertex::compare(self, mode, room.slots, out),
            None => {
                attempt!(buffer::compare(self, room, out));
                Ok(Attributes::EMPTY)
            }
        }
    }

    /// [`Self::run`] for rustc's evaluator, whose stack has no limit on size.
    pub(crate) const fn evaluate(&self, out: &mut Text) -> Result<Attributes, Difference> {
        let mut outcome = self.run_within::<{ ROOM_SIZES[0] }>(out);
        if let Err(Difference { out_of_room: true, .. }) = outcome {
            outcome = self.run_within::<{ ROOM_SIZES[1] }>(out);
        }
        if let Err(Difference { out_of_room: true, .. }) = outcome {
            outcome = self.run_within::<{ ROOM_SIZES[2] }>(out);
        }
        outcome
    }

    const fn run_within<const N: usize>(&self, out: &mut Text) -> Result<Attributes, Difference> {
        let (slots, owners, subjects) = (&mut [Slot::EMPTY; N], &mut [0; N], &mut [None; N]);
        out.clear();
        self.run(Room { slots, owners, subjects }, out)
    }

    /// Fails the build if the two sides differ.
    #[track_caller]
    pub(crate) const fn enforce(&self) -> Attributes {
        let bytes = &mut [0; CAPACITY];
        let out = &mut Text::new(bytes);
        match self.evaluate(out) {
            Ok(attributes) => attributes,
            Err(difference) => panic!("{}", out.since(difference.message_at)),
        }
    }
}

/// One `#[wgsl(..)]` on a type.
#[derive(Clone, Copy, Debug)]
pub struct Check<'a> {
    pub(crate) rules: &'a Rules<'a>,
    pub(crate) action: Action<'a>,
}

/// A digest that no layout has: every digest is odd.
pub const NO_DIGEST: u128 = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action<'a> {
    Describe,
    Compare { table: Table<'a>, agreeing: u128, vertex: Option<vertex::Mode<'a>> },
    Fail { differing: u128, site: usize, message: &'a str },
}

impl<'a> Check<'a> {
    /// `describe_only`: nothing to compare, but there may be rules.
    pub const DESCRIBE: Self = Self { rules: &Rules::NONE, action: Action::Describe };

    /// Compares as a buffer. The macro has already run this comparison on the layout that it
    /// expects the type to have; if that agreed, `agreeing` is its digest, and a type that really
    /// has that layout is not compared again.
    pub const fn buffer(table: &'a [u8], agreeing: u128) -> Self {
        Self { action: Action::Compare { table: Table(table), agreeing, vertex: None }, ..Self::DESCRIBE }
    }

    /// Compares as a vertex buffer, against the user's own attribute table if there is one.
    pub const fn vertex(table: &'a [u8], attributes: Option<&'a Attributes>) -> Self {
        let vertex = Some(vertex::Mode { attributes, partial: false });
        Self { action: Action::Compare { table: Table(table), agreeing: NO_DIGEST, vertex }, ..Self::DESCRIBE }
    }

    /// Fails with words that the macro has ready: for the layout with this digest, or for any if
    /// it is [`NO_DIGEST`].
    pub const fn failing(differing: u128, site: usize, message: &'a str) -> Self {
        Self { action: Action::Fail { differing, site, message }, ..Self::DESCRIBE }
    }

    pub const fn with(self, rules: &'a Rules<'a>) -> Self {
        Self { rules, ..self }
    }

    pub(crate) const fn job(&self, layout: &'a Layout<'a>) -> Option<Job<'a>> {
        match self.action {
            Action::Compare { table, vertex, .. } => Some(Job { layout, table, rules: self.rules, vertex }),
            _ => None,
        }
    }
}

/// A check that does not hold, and the field at which to report it.
#[derive(Clone, Copy, Debug)]
pub struct Failure<'a> {
    check: &'a Check<'a>,
    site: usize,
}

/// One mistake gives one error: only the first failing check counts, and none while a nested type
/// has an error of its own.
pub(crate) const fn first_failure<'a>(layout: &Layout, mut checks: &'a [Check<'a>]) -> Option<Failure<'a>> {
    if layout.faulty {
        return None;
    }
    while let [check, rest @ ..] = checks {
        match check.action {
            Action::Fail { differing, site, .. } if differing == NO_DIGEST || differing == layout.digest => {
                return Some(Failure { check, site });
            }
            Action::Compare { table, agreeing, vertex } if agreeing != layout.digest => {
                let job = Job { layout, table, rules: check.rules, vertex };
                if let Err(Difference { site, .. }) = job.evaluate(&mut Text::new(&mut [])) {
                    return Some(Failure { check, site });
                }
            }
            _ => {}
        }
        checks = rest;
    }
    None
}

/// The outcome of a type's checks. Generated code asks it once for each field, with that field's
/// span, and rustc marks the call that panics.
#[derive(Clone, Copy)]
pub struct Verdict {
    layout: &'static Layout<'static>,
    failure: Option<Failure<'static>>,
}

impl Verdict {
    pub const fn new(layout: &'static Layout<'static>, vertex: &vertex::Checks<'static>) -> Self {
        let failure = match &layout.kind {
            Kind::Struct(Struct { failure: Some(failure), .. }) => Some(*failure),
            _ => vertex.failure,
        };
        Self { layout, failure }
    }

    /// Fails the build if the fault lies at this field.
    #[track_caller]
    pub const fn at(self, field: usize) {
        if matches!(self.failure, Some(Failure { site, .. }) if site == field) {
            self.anywhere();
        }
    }

    /// Fails the build if there is a fault.
    #[track_caller]
    pub const fn anywhere(self) {
        let Some(Failure { check, .. }) = self.failure else {
            return;
        };
        if let Action::Fail { message, .. } = check.action {
            panic!("{}", message);
        }
        if let Some(job) = check.job(self.layout) {
            job.enforce();
        }
    }
}

/// `assert_wgsl!(struct(..) = T)`. Without rules of its own it uses the type's.
#[track_caller]
pub const fn assert_buffer(layout: &Layout, table: &[u8], rules: Option<&Rules>) {
    let table = Table(table);
    let own = rules_for(layout, table.root().ty);
    let rules = match rules {
        Some(rules) => rules,
        None => &own,
    };
    if !layout.faulty {
        Job { layout, table, rules, vertex: None }.enforce();
    }
}

/// The attributes that a type carries for this WGSL struct. They hold wherever the two meet without
/// attributes of their own: nested, in `assert_wgsl!`, and at run time.
pub const fn rules_for<'a>(layout: &Layout<'a>, ty: Type) -> Rules<'a> {
    let Kind::Struct(Struct { mut checks, .. }) = layout.kind else {
        return Rules::NONE;
    };
    let (mut found, mut tail) = (None, None);
    while let [Check { rules, action }, rest @ ..] = checks {
        let applies = match action {
            Action::Describe => true,
            Action::Compare { table, .. } => {
                let checked = table.root().ty;
                let same_name = !ty.name().is_empty() && names::equal(checked.name(), ty.name());
                if same_name && names::equal(file_of(checked), file_of(ty)) {
                    return **rules;
                }
                same_name
            }
            Action::Fail { .. } => false,
        };
        if applies && found.is_none() {
            found = Some(**rules);
        }
        // The `Tail` impl belongs to the type, whatever the struct is called.
        if tail.is_none() {
            tail = rules.tail;
        }
        checks = rest;
    }
    match found {
        Some(rules) => rules,
        None => Rules { tail, ..Rules::NONE },
    }
}

const fn file_of(ty: Type<'_>) -> &[u8] {
    match ty.shape() {
        Shape::Struct(members) => members.get(0).file(),
        _ => b"",
    }
}

/// The site of a fault that lies at no field.
pub const WHOLE_TYPE: usize = NONE;

/// The site of a fault in the type that `tail = ..` names.
pub const TAIL_OPTION: usize = MAX_FIELDS + 1;

/// The site of a fault in a name that an attribute gives.
pub const fn site_of_name(name: &str) -> usize {
    TAIL_OPTION + 1 + names::key(name.as_bytes())
}
