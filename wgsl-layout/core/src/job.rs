//! One comparison, with its words. All front ends run it through here.

use crate::buffer::{self, Owner, Room};
use crate::extent::Extent;
use crate::layout::Layout;
use crate::report;
use crate::rules::Asker;
use crate::slot::{MAX_FIELDS, Site, Slot};
use crate::table::Table;
use crate::text::Text;
use crate::upload::{self, Uploads};
use crate::vertex::{self, Attributes, Inputs, Mode, Origin, Source, Union, VertexAnnotation};

#[derive(Clone, Copy)]
pub enum Job<'a> {
    /// As a uniform, storage or immediate buffer.
    Buffer(&'a Layout<'a>, Table<'a>, Asker<'a>),
    /// One of a type's vertex checks, or an assertion about a type that is given without them.
    Vertex(Source<'a>, &'a VertexAnnotation<'a>),
    /// Together these vertex buffers feed each input once.
    Together(&'a [Source<'a>], Table<'a>),
}

/// Where the two sides differ. The text holds the field's path and then the message.
#[derive(Clone, Copy, Debug)]
pub struct Difference<'a> {
    pub site: Site<'a>,
    /// The position in the text at which the path ends and the message starts.
    pub message_at: usize,
    pub rust: Option<Extent>,
    pub wgsl: Option<Extent>,
    /// Not a real difference unless the effort was the greatest.
    pub out_of_room: bool,
}

/// The size of a [`Room`].
#[derive(Clone, Copy)]
pub struct Effort {
    pub fields: usize,
    pub steps: usize,
}

/// To be tried in turn. The first serves nearly every struct, and ends well before rustc takes a
/// constant for an endless loop.
pub const EFFORTS: [Effort; 3] = [
    Effort { fields: 64, steps: 2048 },
    Effort { fields: 1024, steps: usize::MAX },
    Effort { fields: MAX_FIELDS, steps: usize::MAX },
];

/// A vertex buffer yields its attributes.
pub type Outcome<'a> = Result<Attributes, Difference<'a>>;

impl<'a> Job<'a> {
    /// Compares, and writes about a difference to `out`, unless that is muted.
    pub const fn run(self, room: Room<'_, 'a>, out: &mut Text) -> Outcome<'a> {
        out.clear();
        match self {
            Self::Buffer(layout, table, asker) => upload(layout, table, asker, room, out),
            Self::Vertex(source, own) => feed(source.layout, own.table, Mode::of(source, own), room.slots, out),
            Self::Together(sources, table) => feed_together(sources, table, room.slots, out),
        }
    }

    /// [`Self::run`] for rustc's evaluator, whose stack has no limit on size.
    pub(crate) const fn evaluate(self, out: &mut Text) -> Outcome<'a> {
        let mut outcome = self.evaluate_briefly(out);
        if let Err(Difference { out_of_room: true, .. }) = outcome {
            outcome = self.run_within::<{ EFFORTS[1].fields }>(EFFORTS[1].steps, out);
        }
        if let Err(Difference { out_of_room: true, .. }) = outcome {
            outcome = self.run_within::<{ EFFORTS[2].fields }>(EFFORTS[2].steps, out);
        }
        outcome
    }

    pub(crate) const fn evaluate_briefly(self, out: &mut Text) -> Outcome<'a> {
        if let Self::Vertex(source, check) = self {
            if let Some(attributes) = vertex::plain_attributes(source.layout, check) {
                return Ok(attributes);
            }
        }
        self.run_within::<{ EFFORTS[0].fields }>(EFFORTS[0].steps, out)
    }

    const fn run_within<const N: usize>(self, steps: usize, out: &mut Text) -> Outcome<'a> {
        let (slots, owners, subjects) = (&mut [Slot::EMPTY; N], &mut [Owner::Missing; N], &mut [None; N]);
        self.run(Room { slots, owners, subjects, steps }, out)
    }
}

impl<'a> Difference<'a> {
    const fn new(
        site: Site<'a>,
        out_of_room: bool,
        report::Summary { message_at, rust, wgsl }: report::Summary,
    ) -> Self {
        Self { site, message_at, rust, wgsl, out_of_room }
    }
}

/// Compares each description whose bytes may be uploaded.
const fn upload<'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    asker: Asker<'a>,
    room: Room<'_, 'a>,
    out: &mut Text,
) -> Outcome<'a> {
    let (encased, memory) = match upload::of(layout, table, asker) {
        Ok(Uploads { encased: None, .. }) => return read(layout, table, asker, room, out),
        Ok(Uploads { encased: Some(encased), memory }) => (encased, memory),
        Err(unknown) => {
            report::encase::write_unknown(layout, unknown, table.root(), out);
            return Err(Difference::new(Site::Type, false, report::Summary::NONE));
        }
    };
    let Room { slots, owners, subjects, steps } = room;
    let outcome = read(encased, table, asker, Room { slots, owners, subjects, steps }, out);
    if !(memory && outcome.is_ok()) {
        if memory {
            report::encase::offer_memory_only(layout, out);
        }
        return outcome;
    }
    let outcome = read(layout, table, asker, Room { slots, owners, subjects, steps }, out);
    if outcome.is_err() {
        report::encase::offer_encase_only(out);
    }
    outcome
}

const fn read<'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    asker: Asker<'a>,
    room: Room<'_, 'a>,
    out: &mut Text,
) -> Outcome<'a> {
    let Some(mismatch) = buffer::compare(layout, table, asker, room) else { return Ok(Attributes::EMPTY) };
    let (site, out_of_room) = (mismatch.site, mismatch.fault.is_out_of_room());
    Err(Difference::new(site, out_of_room, report::buffer::write(mismatch, out)))
}

const fn feed<'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    mode: Mode<'_, 'a>,
    slots: &mut [Slot<'a>],
    out: &mut Text,
) -> Outcome<'a> {
    if layout.is_unordered() {
        report::encase::write_unordered(layout, out);
        return Err(Difference::new(Site::Type, false, report::Summary::NONE));
    }
    match vertex::compare(layout, table, mode, slots) {
        (_, Ok(attributes)) => Ok(attributes),
        (buffer, Err(fault)) => {
            let summary = report::vertex::write(&buffer, fault, out);
            Err(Difference::new(buffer.site(&fault), fault.is_out_of_room(), summary))
        }
    }
}

/// A type with a vertex check of its own is held to the table that this check gives, since that is
/// what its pipeline uses. Any other type pairs by its fields, as all do without `@location`s.
const fn feed_together<'a>(
    sources: &'a [Source<'a>],
    table: Table<'a>,
    slots: &mut [Slot<'a>],
    out: &mut Text,
) -> Outcome<'a> {
    let (mut union, mut rest, partial) = (Union::new(table), sources, sources.len() > 1);
    let are_numbered = Inputs::of(table).are_numbered;
    let fault = loop {
        let [source, others @ ..] = rest else { break union.unfed() };
        let attributes = attempt!(match source.annotation_for(table.root().name) {
            Some(own) if are_numbered && Inputs::of(own.table).are_numbered => {
                let built = attempt!(feed(source.layout, own.table, Mode::of(*source, own), slots, out));
                let mode = Mode { attributes: Some(&built), partial, options: &own.options, origin: Origin::Held };
                feed(source.layout, table, mode, slots, out)
            }
            Some(own) => feed(source.layout, table, Mode { partial, options: &own.options, ..Mode::PLAIN }, slots, out),
            None => feed(source.layout, table, Mode { partial, ..Mode::PLAIN }, slots, out),
        });
        if let Some(fault) = union.add(source.layout, &attributes) {
            break Some(fault);
        }
        rest = others;
    };
    let Some(fault) = fault else { return Ok(Attributes::EMPTY) };
    report::vertex::write_union(&fault, out);
    Err(Difference::new(Site::Type, false, report::Summary::NONE))
}
