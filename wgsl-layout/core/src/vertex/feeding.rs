//! Which bytes of which field feed each input.

use super::attributes::{Attributes, MAX_ATTRIBUTES};
use super::fault::{Cause, Fault, Pairing};
use super::inputs::{Inputs, initial};
use super::source::Mode;
use crate::extent::Extent;
use crate::layout::{FieldOptions, Layout};
use crate::names;
use crate::region::Region;
use crate::slot::{self, Site, Slot};
use crate::table::{Header, Table};

/// A comparison under way.
#[derive(Clone, Copy)]
pub(crate) struct Buffer<'r, 'a> {
    pub layout: &'a Layout<'a>,
    pub table: Table<'a>,
    pub header: Header,
    pub mode: Mode<'r, 'a>,
    pub slots: &'r [Slot<'a>],
    pub stride: usize,
    pub inputs: Inputs<'a>,
    /// For each input, the field that was paired with it.
    pub feeds: [Option<Feed>; MAX_ATTRIBUTES],
    /// The first slot that does not divide among the inputs in its `name`.
    pub(super) indivisible: Option<usize>,
}

/// Some bytes of the slots `slot..end`. Several slots together make one input when they all name it.
#[derive(Clone, Copy)]
pub(crate) struct Feed {
    pub slot: usize,
    pub end: usize,
    pub offset: usize,
    pub size: usize,
    /// The bytes are a field inside the slot, which has the input's name.
    pub nested: bool,
    /// An earlier slot that claims the input too.
    rival: Option<usize>,
}

impl Feed {
    pub(super) const fn within(slot: usize, offset: usize, size: usize) -> Self {
        Self { slot, end: slot + 1, offset, size, nested: false, rival: None }
    }

    pub(super) const fn whole(slots: &[Slot], slot: usize, end: usize) -> Self {
        let Extent { offset, size } = slot::extent_of(slot::range(slots, slot, end));
        Self { slot, end, offset, size, nested: false, rival: None }
    }
}

/// A struct's own field whose name is like this one.
pub(super) const fn namesake(layout: &Layout, name: &[u8]) -> Option<Extent> {
    let mut fields = layout.fields();
    while let Some(field) = fields.advance() {
        if names::alike(names::bare(field.name), name) {
            return Some(Extent { offset: field.offset, size: field.size() });
        }
    }
    None
}

impl<'r, 'a> Buffer<'r, 'a> {
    pub const fn new(layout: &'a Layout<'a>, table: Table<'a>, mode: Mode<'r, 'a>, slots: &'r [Slot<'a>]) -> Self {
        let (header, inputs, feeds) = (table.header(), Inputs::of(table), [None; MAX_ATTRIBUTES]);
        Self { layout, table, header, mode, slots, stride: layout.size, inputs, feeds, indivisible: None }
    }

    pub const fn site(&self, fault: &Fault<'a>) -> Site<'a> {
        match (fault.cause, fault.slot) {
            (Cause::Misuse(misuse), _) => misuse.site(),
            (_, Some(slot)) => self.slots[slot].site(),
            (_, None) => Site::Type,
        }
    }

    /// An attribute that names an input which this shader lacks leaves its field unread.
    pub(super) const fn pair(&mut self) {
        (self.feeds, self.indivisible) = ([None; MAX_ATTRIBUTES], None);
        let mut slot = 0;
        while slot < self.slots.len() {
            let options = &self.slots[slot].field.options;
            let mut end = slot + 1;
            match (options.location, options.names) {
                (Some(location), _) if self.inputs.are_numbered => self.pair_from_location(slot, location),
                (_, []) => {}
                (_, [name]) => {
                    while end < self.slots.len()
                        && matches!(self.slots[end].field.options.names, [next] if names::equal(next.as_bytes(), name.as_bytes()))
                    {
                        end += 1;
                    }
                    self.feed(self.inputs.named(name.as_bytes()), Feed::whole(self.slots, slot, end));
                }
                _ => self.pair_with_list(slot),
            }
            slot = end;
        }
        self.pair_unmarked(Match::Exact);
        self.pair_unmarked(Match::Alike);
        // With a table, the order of a tuple's fields says nothing.
        match self.mode.attributes {
            Some(table) => self.pair_nested(table),
            None if self.inputs.are_numbered => self.pair_unmarked(Match::Position),
            None => {}
        }
    }

    /// An entry that lies in a nested struct must lie on its field of the input's name, if it has one.
    const fn pair_nested(&mut self, table: &Attributes) {
        let mut index = 0;
        while index < self.inputs.len {
            let input = self.inputs.all[index];
            if let (None, Some(entry)) = (self.feeds[index], table.at_location(input.location)) {
                if let Some(slot) = self.slot_at(entry.offset) {
                    let outer = &self.slots[slot].field;
                    if let ([], Some(Extent { offset, size })) =
                        (outer.options.names, namesake(outer.layout(), input.name))
                    {
                        self.feeds[index] =
                            Some(Feed { nested: true, ..Feed::within(slot, outer.offset + offset, size) });
                    }
                }
            }
            index += 1;
        }
    }

    /// Whether the attributes that pair an input contradict each other, or the names.
    pub(super) const fn check_feed(&self, feed: Feed, input: usize) -> Result<(), Pairing> {
        if let Some(rival) = feed.rival {
            return Err(Pairing::FedTwice(rival));
        }
        let slot = &self.slots[feed.slot];
        if slot.field.options.location.is_none() || feed.offset != slot.field.offset {
            return Ok(());
        }
        match self.inputs.named(slot.name()) {
            Some(own) if own != input && self.has_other_namesake(feed.slot, input) => Err(Pairing::Crossed(own)),
            _ => Ok(()),
        }
    }

    const fn has_other_namesake(&self, except: usize, input: usize) -> bool {
        let mut slot = 0;
        while slot < self.slots.len() {
            if slot != except && names::alike(self.slots[slot].name(), self.inputs.all[input].name) {
                return true;
            }
            slot += 1;
        }
        false
    }

    /// The bytes that an input is read from: by the table, or else by its field.
    pub const fn bytes_for(&self, input: usize) -> Option<Extent> {
        match (self.mode.attributes, self.feeds[input]) {
            (Some(table), _) => match table.at_location(self.inputs.all[input].location) {
                Some(entry) => Some(Extent { offset: entry.offset, size: entry.format.size() }),
                None => None,
            },
            (None, Some(Feed { offset, size, .. })) => Some(Extent { offset, size }),
            (None, None) => None,
        }
    }

    const fn feed(&mut self, input: Option<usize>, feed: Feed) {
        if let Some(input) = input {
            let rival = if let Some(other) = self.feeds[input] { Some(other.slot) } else { None };
            self.feeds[input] = Some(Feed { rival, ..feed });
        }
    }

    /// A field that is too long for one input is a matrix, and takes a location for each column.
    const fn pair_from_location(&mut self, slot: usize, location: usize) {
        let field = &self.slots[slot].field;
        let column = match (field.layout().elements(), self.inputs.at(location)) {
            (Some((element, _)), _) if element.scalar().is_none() && element.size > 4 => element.size,
            _ if field.options.padded => field.size(),
            (_, Some(input)) => self.flat_column(slot, input),
            _ => field.size(),
        };
        let columns = if column == 0 || !field.size().is_multiple_of(column) { 1 } else { field.size() / column };
        let (mut index, size) = (0, field.size() / columns);
        while index < columns && index < MAX_ATTRIBUTES {
            let input = if index == 0 { self.inputs.at(location) } else { self.unclaimed_input_at(location + index) };
            self.feed(input, Feed::within(slot, field.offset + index * size, size));
            index += 1;
        }
    }

    /// A flat array does not show its columns: twelve floats may be four of three, or three that are
    /// padded. So it is split only if a like input waits for each part.
    const fn flat_column(&self, slot: usize, first: usize) -> usize {
        let (size, column, first) =
            (self.slots[slot].field.size(), self.natural_size(slot, first, 0), &self.inputs.all[first]);
        let mut index = 1;
        while index * column < size {
            match self.unclaimed_input_at(first.location + index) {
                Some(next) if self.inputs.all[next].has_type_of(first) => index += 1,
                _ => return size,
            }
        }
        column
    }

    /// The input at a location, unless some field is named for it.
    const fn unclaimed_input_at(&self, location: usize) -> Option<usize> {
        let Some(input) = self.inputs.at(location) else { return None };
        let mut slot = 0;
        while slot < self.slots.len() {
            let it = &self.slots[slot];
            let is_unmarked =
                it.field.options.location.is_none() && it.field.options.names.is_empty() && !it.field.options.skip;
            if is_unmarked && names::alike(it.name(), self.inputs.all[input].name) {
                return None;
            }
            slot += 1;
        }
        Some(input)
    }

    /// The inputs of a `name` list share the field: back to back if that fills it, or else evenly.
    const fn pair_with_list(&mut self, slot: usize) {
        let field = &self.slots[slot].field;
        let list = field.options.names;
        let (mut index, mut total, mut found) = (0, 0, 0);
        while index < list.len() {
            if let Some(input) = self.inputs.named(list[index].as_bytes()) {
                (total, found) = (total + self.natural_size(slot, input, total), found + 1);
            }
            index += 1;
        }
        let is_columns = matches!(field.layout().elements(), Some((_, len)) if len == list.len());
        let (all_fit, is_even) = (!is_columns && found == list.len(), field.size().is_multiple_of(list.len()));
        let has_padding = all_fit && total < field.size() && field.options.padded;
        let back_to_back = has_padding || (all_fit && total == field.size());
        // The padding could follow each input, or the last.
        if (has_padding && is_even) || (found > 0 && !back_to_back && !is_even) {
            if self.indivisible.is_none() {
                self.indivisible = Some(slot);
            }
            return;
        }

        let (mut index, mut at) = (0, 0);
        while index < list.len() {
            let input = self.inputs.named(list[index].as_bytes());
            let size = match input {
                Some(input) if back_to_back => self.natural_size(slot, input, at),
                _ => field.size() / list.len(),
            };
            self.feed(input, Feed::within(slot, field.offset + at, size));
            (index, at) = (index + 1, at + size);
        }
    }

    /// How many bytes an input takes, `at` bytes into a field.
    pub(super) const fn natural_size(&self, slot: usize, input: usize, at: usize) -> usize {
        let (field, input) = (&self.slots[slot].field, &self.inputs.all[input]);
        match (field.options.format, Region::of_field(field).scalar_at(at)) {
            (Some(format), _) => format.size(),
            (None, Some(scalar)) => scalar.size() * input.lanes,
            (None, None) => input.size(),
        }
    }

    /// Gives each free field without a pairing attribute the first unfed input that matches.
    const fn pair_unmarked(&mut self, how: Match) {
        let mut first = 0;
        while first < self.inputs.len && matches!(self.feeds[first], Some(Feed { .. })) {
            first += 1;
        }
        let (mut slot, slots) = (0, self.slots.len());
        while slot < slots && first < self.inputs.len {
            let it = &self.slots[slot];
            if let FieldOptions { names: [], location: None, skip: false, .. } = it.field.options {
                let (name, mut input) = (it.name(), first);
                let initial = initial(name);
                while input < self.inputs.len {
                    let other = &self.inputs.all[input];
                    let matches = match (how, &self.feeds[input]) {
                        (_, Some(_)) => false,
                        (Match::Exact, _) => initial == other.initial && names::equal(name, other.name),
                        (Match::Alike, _) => initial == other.initial && names::alike(name, other.name),
                        (Match::Position, _) => it.field.is_positional(),
                    };
                    if matches && it.field.own.size > 0 && !self.feeds_any(slot) {
                        self.feeds[input] = Some(Feed::within(slot, it.field.offset, it.field.own.size));
                        break;
                    }
                    input += 1;
                }
            }
            slot += 1;
        }
    }

    /// The slot that holds a byte. Vertices have few, so rustc takes less time to scan than to bisect.
    pub const fn slot_at(&self, at: usize) -> Option<usize> {
        let (mut rest, mut index) = (self.slots, 0);
        while let [Slot { field, .. }, others @ ..] = rest {
            if at < field.offset + field.own.size {
                return if field.offset <= at { Some(index) } else { None };
            }
            (rest, index) = (others, index + 1);
        }
        None
    }

    pub const fn feeds_any(&self, slot: usize) -> bool {
        let mut input = 0;
        while input < self.inputs.len {
            if matches!(self.feeds[input], Some(feed) if feed.slot <= slot && slot < feed.end) {
                return true;
            }
            input += 1;
        }
        false
    }
}

#[derive(Clone, Copy)]
enum Match {
    Exact,
    Alike,
    Position,
}
