//! The descriptions that a generated bind group check is written in, and the call that it makes.

use core::num::NonZeroU32;

pub use wgsl_layout_core::binding::entry::*;
pub use wgsl_layout_core::binding::{Group, Sampling, Table, Use, Variable};
use wgsl_layout_core::report::binding as report;
use wgsl_layout_core::text::Text;

/// Room for a constant table: more than wgpu's default limit of bindings in a group. To size it by
/// the table would take two more items for each check.
#[allow(clippy::large_const_arrays, reason = "each table needs a copy of its own")]
pub const ROOM: [BindGroupLayoutEntry; 1024] = [BindGroupLayoutEntry::BLANK; 1024];

/// A table while its entries are being taken over.
pub struct Filling<'a> {
    room: &'a mut [BindGroupLayoutEntry],
    len: usize,
}

impl<'a> Filling<'a> {
    pub const fn new(room: &'a mut [BindGroupLayoutEntry]) -> Self {
        Self { room, len: 0 }
    }

    #[track_caller]
    pub const fn push(&mut self, binding: u32, visibility: ShaderStages, ty: BindingType, count: Option<NonZeroU32>) {
        assert!(self.len < self.room.len(), "a constant table may have at most 1024 entries; check it at run time");
        self.room[self.len] = BindGroupLayoutEntry { binding, visibility, ty, count };
        self.len += 1;
    }

    pub const fn finish(self, name: &'a str, arrays_apart: bool) -> Table<'a> {
        Table::new(name, self.room.split_at_mut(self.len).0, arrays_apart)
    }
}

/// Fails the build unless `tables[own]` serves the group.
#[track_caller]
pub const fn assert_group(group: &Group, tables: &[Table], own: usize) {
    if let Err(fault) = wgsl_layout_core::binding::compare(group, tables, own) {
        let bytes = &mut [0; report::CAPACITY];
        let out = &mut Text::new(bytes);
        report::explain(fault, group, tables, own, out);
        panic!("{}", out.since(0));
    }
}

/// The length that the user gave a binding array. With none, the entry would be no array.
#[track_caller]
pub const fn array_length(count: u32) -> u32 {
    assert!(count > 0, "a binding array's `count` must be at least 1");
    count
}
