//! Comparing a Rust type, as a vertex buffer, with the `@location` inputs of a shader.
//!
//! The table's root is a struct whose members are the inputs. `feeding` finds the bytes that feed
//! each input, `fitting` decides their format, `tiling` holds the entries of a user's table to the
//! fields, and `judging` runs those and WebGPU's rules. After a fault, `repair` looks for a change
//! under which all of that finds none.

mod attributes;
pub(crate) mod fault;
mod feeding;
mod fitting;
mod given;
mod inputs;
mod judging;
mod locations;
mod plain;
pub(crate) mod repair;
pub(crate) mod serving;
mod source;
mod tiling;
mod union;

use crate::layout::Layout;
use crate::rules::{Asker, Rules};
use crate::slot::{self, Slot};
use crate::table::Table;
use fault::{Cause, Fault};

pub use attributes::{Attribute, Attributes, Discriminants, MAX_ATTRIBUTES, WEBGL2_MAX_STRIDE};
pub use inputs::list_inputs;
pub use locations::Locations;
pub use plain::plain_attributes;
pub use source::{Source, VertexAnnotation};

pub(crate) use attributes::is_lacking;
pub(crate) use feeding::Buffer;
pub(crate) use inputs::Inputs;
pub(crate) use source::{Mode, Origin};
pub(crate) use union::{Union, UnionFault};

/// Also returns the comparison's state, from which a fault is worded.
pub(crate) const fn compare<'r, 'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    mode: Mode<'r, 'a>,
    slots: &'r mut [Slot<'a>],
) -> (Buffer<'r, 'a>, Result<Attributes, Fault<'a>>) {
    let rules = Rules::add_up(Asker::Annotation(mode.options), layout, table.root().ty);
    let gathered = slot::gather(layout, &rules, slots);
    let slots = slot::range(slots, 0, if let Ok(len) = gathered { len } else { 0 });
    let mut buffer = Buffer::new(layout, table, mode, slots);
    let outcome = match gathered {
        Ok(_) => buffer.attributes(),
        Err(misuse) => Err(Fault::of_type(Cause::Misuse(misuse))),
    };
    (buffer, outcome)
}
