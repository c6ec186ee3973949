//! Running the core's comparison outside rustc's evaluator, with its working memory on the heap.

use wgsl_layout_core::buffer::{Owner, Room};
use wgsl_layout_core::demands;
use wgsl_layout_core::fingerprint::Fingerprint;
use wgsl_layout_core::job::{Difference, EFFORTS, Effort, Job};
use wgsl_layout_core::layout::Layout;
use wgsl_layout_core::rules::Asker;
use wgsl_layout_core::slot::Slot;
use wgsl_layout_core::table::Table;
use wgsl_layout_core::text::{CAPACITY, NamedPlace, Text};

use crate::{Error, ErrorKind, Place};

fn with_room<'a, T>(Effort { fields, steps }: Effort, work: impl FnOnce(Room<'_, 'a>) -> T) -> T {
    let (slots, owners) = (&mut vec![Slot::EMPTY; fields], &mut vec![Owner::Missing; fields]);
    work(Room { slots, owners, subjects: &mut vec![None; fields], steps })
}

pub fn compare(job: Job) -> Result<(), Error> {
    let run = |effort: Effort, out: &mut Text| with_room(effort, |room| job.run(room, out));
    let mut needed = EFFORTS[0];
    for effort in EFFORTS {
        needed = effort;
        match run(effort, &mut Text::new(&mut [])) {
            Ok(_) => return Ok(()),
            Err(difference) if difference.out_of_room => {}
            Err(_) => break,
        }
    }

    let bytes = &mut vec![0; CAPACITY];
    let out = &mut Text::new(bytes);
    run(needed, out).map(drop).map_err(|Difference { message_at, rust, wgsl, .. }| {
        let (path, message) = out.since(0).split_at(message_at);
        let mut error = Error::new(message).of_kind(ErrorKind::Mismatch);
        (error.path, error.place) = ((!path.is_empty()).then(|| path.into()), place_in(out));
        (error.rust, error.wgsl) = (rust, wgsl);
        error
    })
}

/// The first line of a shader that a message names.
pub(super) fn place_in(message: &Text) -> Option<Place> {
    message.place.map(|NamedPlace { start, end, line }| Place { file: message.since(0)[start..end].into(), line })
}

/// The numbers that a struct must have, by the names of its fields.
pub struct Demands {
    /// Each field that starts a member, by its index, and that member's offset.
    pub offsets: Vec<(usize, usize)>,
    pub size: Option<usize>,
    /// A struct with this fingerprint agrees.
    pub plain: Option<Fingerprint>,
}

/// The types in `layout` need only be stand-ins.
pub fn demands<'a>(layout: &'a Layout<'a>, table: Table<'a>, asker: Asker<'a>) -> Demands {
    let effort = Effort { fields: table.most_members().max(layout.fields().len()), steps: 0 };
    let mut offsets = Vec::new();
    let demands::Demands { size, plain } =
        with_room(effort, |room| demands::demands(layout, table, asker, room, |field, at| offsets.push((field, at))));
    Demands { offsets, size, plain }
}
