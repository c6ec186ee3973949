//! Running the core's comparison natively, with its working memory on the heap.

use wgsl_layout_core::slot::Slot;
use wgsl_layout_core::text::{CAPACITY, Text};
use wgsl_layout_core::verdict::{Difference, Job, ROOM_SIZES, Room};
use wgsl_layout_core::vertex::Attributes;

/// A difference, with its words.
pub struct Report {
    pub difference: Difference,
    pub path: String,
    pub message: String,
}

pub fn run(job: &Job) -> Result<Attributes, Report> {
    let attempt = |size: usize, out: &mut Text| {
        let (slots, owners, subjects) = (&mut vec![Slot::EMPTY; size], &mut vec![0; size], &mut vec![None; size]);
        job.run(Room { slots, owners, subjects }, out)
    };
    let mut size = 0;
    for next in ROOM_SIZES {
        size = next;
        match attempt(size, &mut Text::new(&mut [])) {
            Ok(attributes) => return Ok(attributes),
            Err(difference) if difference.out_of_room => {}
            Err(_) => break,
        }
    }

    let bytes = &mut vec![0; CAPACITY];
    let out = &mut Text::new(bytes);
    attempt(size, out).map_err(|difference| {
        let (path, message) = out.since(0).split_at(difference.message_at);
        Report { difference, path: path.into(), message: message.into() }
    })
}
