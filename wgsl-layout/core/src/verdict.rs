//! Whether a type's checks hold, and failing the build once, at the right token, if one does not.

use crate::job::Job;
use crate::layout::{Annotation, Layout, TypeOptions};
use crate::options::Named;
use crate::rules::Asker;
use crate::slot::Site;
use crate::table::Table;
use crate::text::{CAPACITY, Text};
use crate::value::Value;
use crate::vertex::serving::{self, Unserved};
use crate::vertex::{self, Attributes, Inputs, Source, VertexAnnotation};
use crate::{names, report, upload};

/// A type's checks in turn: those of buffers, and then those of vertex buffers.
struct Jobs<'a> {
    source: Source<'a>,
    buffer: &'a [Annotation<'a>],
    vertex: &'a [VertexAnnotation<'a>],
}

impl<'a> Jobs<'a> {
    const fn of(source: Source<'a>) -> Self {
        Self { source, buffer: source.layout.annotations(), vertex: source.annotations }
    }

    const fn advance(&mut self) -> Option<Job<'a>> {
        while let [Annotation { shader, options }, rest @ ..] = self.buffer {
            self.buffer = rest;
            if let Named::Table(table) = shader {
                let (layout, asker) = (self.source.layout, Asker::Annotation(options));
                // What encase writes for a nested struct is no concern of a check of its memory alone.
                if !(layout.is_encased() && matches!(upload::option(layout, *table, asker), Some(false))) {
                    return Some(Job::Buffer(layout, *table, asker));
                }
            }
        }
        let [annotation, rest @ ..] = self.vertex else { return None };
        self.vertex = rest;
        Some(Job::Vertex(self.source, annotation))
    }
}

/// If little work shows that all of a type's checks hold: the table of its first vertex check.
pub const fn holds_briefly(source: Source) -> Option<Attributes> {
    let (mut jobs, mut first) = (Jobs::of(source), None);
    while let Some(job) = jobs.advance() {
        match (job.evaluate_briefly(&mut Text::new(&mut [])), job, &first) {
            (Err(_), ..) => return None,
            (Ok(attributes), Job::Vertex(..), None) => first = Some(attributes),
            _ => {}
        }
    }
    if first.is_some() { first } else { Some(Attributes::EMPTY) }
}

/// A type's first failing check, if it has one. Generated code calls a method for each token that
/// could be at fault, with that token's span, and rustc marks the call that panics.
#[derive(Clone, Copy)]
pub struct Verdict<'a>(Option<(Job<'a>, Site<'a>)>);

impl<'a> Verdict<'a> {
    pub const fn of(source: Source<'a>) -> Self {
        let mut jobs = Jobs::of(source);
        while let Some(job) = jobs.advance() {
            if let Err(difference) = job.evaluate(&mut Text::new(&mut [])) {
                return Self(Some((job, difference.site)));
            }
        }
        Self(None)
    }

    pub const fn holds(&self) -> bool {
        self.0.is_none()
    }

    #[track_caller]
    pub const fn field(self, index: usize) {
        self.fail_if(matches!(self.0, Some((_, Site::Field(site))) if site == index));
    }

    #[track_caller]
    pub const fn name(self, name: &str) {
        self.fail_if(matches!(self.0, Some((_, Site::Name(site))) if names::equal(site.as_bytes(), name.as_bytes())));
    }

    #[track_caller]
    pub const fn tail(self) {
        self.fail_if(matches!(self.0, Some((_, Site::Tail))));
    }

    #[track_caller]
    pub const fn size(self) {
        self.fail_if(matches!(self.0, Some((_, Site::Size))));
    }

    /// Fails for any other fault. If the comparison finds none, an `offset_of!` has contradicted the
    /// description, and these are the words for that.
    #[track_caller]
    pub const fn anywhere(self) -> &'static str {
        self.fail_if(true);
        "a field is not at the offset of the member of its name\nPair it with `#[wgsl(name = \"..\")]`, or mark it `#[wgsl(skip)]`."
    }

    #[track_caller]
    const fn fail_if(self, is_here: bool) {
        if let (Some((job, _)), true) = (self.0, is_here) {
            enforce(job);
        }
    }
}

#[track_caller]
const fn enforce(job: Job) {
    let bytes = &mut [0; CAPACITY];
    let out = &mut Text::new(bytes);
    if let Err(difference) = job.evaluate(out) {
        panic!("{}", out.since(difference.message_at));
    }
}

/// Whether a type has an error of its own, apart from its vertex checks.
const fn has_error(layout: &Layout) -> bool {
    let mut annotations = layout.annotations();
    while let [annotation, rest @ ..] = annotations {
        if let Named::Unreadable = annotation.shader {
            return true;
        }
        annotations = rest;
    }
    layout.is_undescribed() || !Verdict::of(Source { layout, annotations: &[] }).holds()
}

/// Whether a type inside this one already fails the build. One mistake gives one error, so this one
/// then stays silent.
pub const fn fails_inside<'a>(layout: &'a Layout<'a>) -> bool {
    nests_error(layout) || matches!(layout.encased, Some(encased) if nests_error(encased))
}

const fn nests_error<'a>(layout: &'a Layout<'a>) -> bool {
    let mut types = Nested { found: [layout; Nested::MOST], len: 1 };
    let mut index = 0;
    while index < types.len {
        let layout = types.found[index];
        if index > 0 && has_error(layout) {
            return true;
        }
        let (mut fields, mut annotations) = (layout.fields(), layout.annotations());
        while let Some(field) = fields.advance() {
            types.add(field.own);
            types.add(field.layout());
        }
        while let [annotation, rest @ ..] = annotations {
            if let Some(tail) = annotation.options.tail {
                types.add(tail.layout);
            }
            annotations = rest;
        }
        if layout.elements().is_some() {
            types.add(layout);
        }
        index += 1;
    }
    false
}

/// The derived types inside a type, each once.
struct Nested<'a> {
    found: [&'a Layout<'a>; Nested::MOST],
    len: usize,
}

impl<'a> Nested<'a> {
    /// A fault in any further type is merely reported twice.
    const MOST: usize = 256;

    const fn add(&mut self, layout: &'a Layout<'a>) {
        let (layout, mut index) = (layout.innermost().0, 0);
        if layout.name().is_some() || layout.is_undescribed() {
            while index < self.len && self.found[index].digest != layout.digest {
                index += 1;
            }
            if index == self.len && index < Self::MOST {
                (self.found[index], self.len) = (layout, index + 1);
            }
        }
    }
}

/// Whether a type that an assertion names, or one inside it, already fails the build.
const fn is_reported(source: Source) -> bool {
    has_error(source.layout) || !Verdict::of(source).holds() || fails_inside(source.layout)
}

const fn holds(job: Job) -> bool {
    job.evaluate(&mut Text::new(&mut [])).is_ok()
}

/// `assert_wgsl!(struct(..) = T)` and `var(..)`.
#[track_caller]
pub const fn assert_buffer<'a>(layout: &'a Layout<'a>, table: Table<'a>, options: &'a TypeOptions<'a>) {
    let job = Job::Buffer(layout, table, Asker::Outside(options));
    if !holds(job) && !is_reported(Source { layout, annotations: &[] }) {
        enforce(job);
    }
}

/// `assert_wgsl!(vertex(..) = T)`, with options that describe the buffer.
#[track_caller]
pub const fn assert_vertex<'a>(layout: &'a Layout<'a>, annotation: &'a VertexAnnotation<'a>) {
    let job = Job::Vertex(Source { layout, annotations: &[] }, annotation);
    if !holds(job) && !is_reported(Source { layout, annotations: &[] }) {
        enforce(job);
    }
}

/// `assert_wgsl!(vertex(..) = (A, B))`.
#[track_caller]
pub const fn assert_together<'a>(sources: &'a [Source<'a>], table: Table<'a>) {
    let (job, mut rest) = (Job::Together(sources, table), sources);
    if holds(job) {
        return;
    }
    while let [source, others @ ..] = rest {
        if is_reported(*source) {
            return;
        }
        rest = others;
    }
    enforce(job);
}

/// `assert_wgsl!` on a constant, a binding number or a workgroup size.
#[track_caller]
pub const fn assert_equal(rust: Value, wgsl: Value, what: &str, place: &str, written: &str) {
    if !rust.equals(wgsl) {
        let bytes = &mut [0; CAPACITY];
        let out = &mut Text::new(bytes);
        report::value::write(rust, wgsl, what, place, written, out);
        panic!("{}", out.since(0));
    }
}

/// The table of a type's first vertex check, for `vertex_attributes!`. It must serve the others too.
#[track_caller]
pub const fn first_attributes(source: Source) -> Attributes {
    match table_for_all(source) {
        Ok(attributes) => attributes,
        Err(_) if is_reported(source) => Attributes::EMPTY,
        Err(fault) => {
            let bytes = &mut [0; CAPACITY];
            let out = &mut Text::new(bytes);
            report::vertex::write_unserved(source.layout, &fault, out);
            panic!("{}", out.since(0));
        }
    }
}

const fn table_for_all(source: Source) -> Result<Attributes, Unserved> {
    let [first, others @ ..] = source.annotations else { return Err(Unserved::NoCheck) };
    let inputs = Inputs::of(first.table);
    // A check reports its own fault. A table of the right length keeps further errors away.
    let Ok(attributes) = Job::Vertex(source, first).evaluate(&mut Text::new(&mut [])) else {
        return Ok(Attributes::placeholders(inputs.len));
    };
    attempt!(serving::check_numbered(first.table));
    let mut others = others;
    while let [other, rest @ ..] = others {
        if let (None, Ok(needed)) = (other.attributes, Job::Vertex(source, other).evaluate(&mut Text::new(&mut []))) {
            attempt!(serving::check(&attributes, first.table, &needed, other.table));
        }
        others = rest;
    }
    Ok(attributes)
}

/// Whether `vertex_attributes!` has no more to check than the one vertex check does.
pub const fn has_one_table(source: Source) -> bool {
    matches!(source.annotations, [only] if serving::check_numbered(only.table).is_ok())
}

/// An entry of that table, in the user's wgpu.
#[track_caller]
pub const fn attribute_in(
    attributes: &Attributes,
    discriminants: &vertex::Discriminants,
    index: usize,
) -> vertex::Attribute {
    let entry = attributes.as_slice()[index];
    if vertex::is_lacking(entry.format, discriminants) {
        let bytes = &mut [0; CAPACITY];
        let out = &mut Text::new(bytes);
        report::vertex::write_lacking_format(entry, out);
        panic!("{}", out.since(0));
    }
    entry
}
