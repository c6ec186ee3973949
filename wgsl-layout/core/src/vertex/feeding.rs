//! Which bytes of which field feed each input.

use super::attributes::{Attributes, MAX_ATTRIBUTES};
use super::fault::{Cause, Fault};
use super::source::Mode;
use crate::extent::Extent;
use crate::layout::Layout;
use crate::names;
use crate::region::{Region, slot_at};
use crate::slot::{self, Site, Slot};
use crate::table::{Header, Members, Shape, Table};

/// A comparison under way.
pub(crate) struct Buffer<'r, 'a> {
    pub layout: &'a Layout<'a>,
    pub table: Table<'a>,
    pub header: Header,
    pub mode: Mode<'r, 'a>,
    pub slots: &'r [Slot<'a>],
    pub inputs: Members<'a>,
    /// For each input, the field that was paired with it.
    pub feeds: [Option<Feed>; MAX_ATTRIBUTES],
}

pub(crate) const fn inputs_of(table: Table<'_>) -> Members<'_> {
    match table.root().ty.shape() {
        Shape::Struct(inputs) => inputs,
        _ => Members::only(table, table.header().root),
    }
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
}

pub(super) const fn input_at(inputs: Members, location: usize) -> Option<usize> {
    let mut index = 0;
    while index < inputs.len {
        if inputs.get(index).location() == location {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// A struct's own field whose name is like this one.
const fn namesake(layout: &Layout, name: &[u8]) -> Option<Extent> {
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
        Self {
            layout,
            table,
            header: table.header(),
            mode,
            slots,
            inputs: inputs_of(table),
            feeds: [None; MAX_ATTRIBUTES],
        }
    }

    pub const fn site(&self, fault: &Fault<'a>) -> Site<'a> {
        match (fault.cause, fault.slot) {
            (Cause::Misuse(misuse), _) => misuse.site(),
            (_, Some(slot)) => self.slots[slot].site(),
            (_, None) => Site::Type,
        }
    }

    /// An attribute that names an input which this shader lacks leaves its field unread.
    pub(super) const fn pair(&mut self) -> Result<(), Fault<'a>> {
        let mut slot = 0;
        while slot < self.slots.len() {
            let options = &self.slots[slot].field.options;
            let mut end = slot + 1;
            if let Some(location) = options.location {
                attempt!(self.pair_from_location(slot, location));
            } else if let [name] = options.names {
                while end < self.slots.len()
                    && matches!(self.slots[end].field.options.names, [next] if names::equal(next.as_bytes(), name.as_bytes()))
                {
                    end += 1;
                }
                let extent = slot::extent_of(slot::range(self.slots, slot, end));
                attempt!(self.feed(
                    self.inputs.find(name.as_bytes()),
                    Feed { slot, end, offset: extent.offset, size: extent.size, nested: false }
                ));
            } else if !options.names.is_empty() {
                attempt!(self.pair_with_list(slot));
            }
            slot = end;
        }
        self.pair_unmarked(Match::Exact);
        self.pair_unmarked(Match::Alike);
        // With a table, the order of a tuple's fields says nothing.
        match self.mode.attributes {
            Some(table) => self.pair_nested(table),
            None => self.pair_unmarked(Match::Position),
        }
        Ok(())
    }

    /// An entry that lies in a nested struct must lie on its field of the input's name, if it has one.
    const fn pair_nested(&mut self, table: &Attributes) {
        let mut input = 0;
        while input < self.inputs.len {
            if let (None, Some(entry)) = (self.feeds[input], table.at_location(self.inputs.get(input).location())) {
                if let Some(slot) = slot_at(self.slots, entry.offset) {
                    let outer = &self.slots[slot].field;
                    if let ([], Some(Extent { offset, size })) =
                        (outer.options.names, namesake(outer.layout(), self.inputs.name(input)))
                    {
                        self.feeds[input] =
                            Some(Feed { slot, end: slot + 1, offset: outer.offset + offset, size, nested: true });
                    }
                }
            }
            input += 1;
        }
    }

    /// The bytes that an input is read from: by the table, or else by its field.
    pub const fn bytes_for(&self, input: usize) -> Option<Extent> {
        match (self.mode.attributes, self.feeds[input]) {
            (Some(table), _) => match table.at_location(self.inputs.get(input).location()) {
                Some(entry) => Some(Extent { offset: entry.offset, size: entry.format.size() }),
                None => None,
            },
            (None, Some(Feed { offset, size, .. })) => Some(Extent { offset, size }),
            (None, None) => None,
        }
    }

    const fn feed(&mut self, input: Option<usize>, feed: Feed) -> Result<(), Fault<'a>> {
        let Some(input) = input else { return Ok(()) };
        match self.feeds[input].replace(feed) {
            Some(other) => Err(Fault { cause: Cause::FedTwice(other.slot), slot: Some(feed.slot), input: Some(input) }),
            None => Ok(()),
        }
    }

    /// A field that is too long for one input is a matrix, and takes a location for each column.
    const fn pair_from_location(&mut self, slot: usize, location: usize) -> Result<(), Fault<'a>> {
        let field = &self.slots[slot].field;
        let column = match (field.layout().elements(), input_at(self.inputs, location)) {
            (Some((element, _)), _) if element.scalar().is_none() && element.size > 4 => element.size,
            _ if field.options.padded => field.size(),
            (_, Some(input)) => self.flat_column(slot, input),
            _ => field.size(),
        };
        let columns = if column == 0 || !field.size().is_multiple_of(column) { 1 } else { field.size() / column };
        let (mut index, size) = (0, field.size() / columns);
        while index < columns && index < MAX_ATTRIBUTES {
            let input =
                if index == 0 { input_at(self.inputs, location) } else { self.unclaimed_input_at(location + index) };
            attempt!(
                self.feed(
                    input,
                    Feed { slot, end: slot + 1, offset: field.offset + index * size, size, nested: false }
                )
            );
            index += 1;
        }
        Ok(())
    }

    /// A flat array does not show its columns: twelve floats may be four of three, or three that are
    /// padded. So it is split only if a like input waits for each part.
    const fn flat_column(&self, slot: usize, first: usize) -> usize {
        let (size, column, first) =
            (self.slots[slot].field.size(), self.natural_size(slot, first, 0), self.inputs.get(first));
        let mut index = 1;
        while index * column < size {
            match self.unclaimed_input_at(first.location() + index) {
                Some(next) if self.inputs.get(next).ty.at == first.ty.at => index += 1,
                _ => return size,
            }
        }
        column
    }

    /// The input at a location, unless some field is named for it.
    const fn unclaimed_input_at(&self, location: usize) -> Option<usize> {
        let Some(input) = input_at(self.inputs, location) else { return None };
        let mut slot = 0;
        while slot < self.slots.len() {
            let it = &self.slots[slot];
            let is_unmarked =
                it.field.options.location.is_none() && it.field.options.names.is_empty() && !it.field.options.skip;
            if is_unmarked && names::alike(it.name(), self.inputs.name(input)) {
                return None;
            }
            slot += 1;
        }
        Some(input)
    }

    /// The inputs of a `name` list share the field: back to back if that fills it, or else evenly.
    const fn pair_with_list(&mut self, slot: usize) -> Result<(), Fault<'a>> {
        let field = &self.slots[slot].field;
        let list = field.options.names;
        let (mut index, mut total, mut found) = (0, 0, 0);
        while index < list.len() {
            if let Some(input) = self.inputs.find(list[index].as_bytes()) {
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
            return Err(Fault { cause: Cause::Indivisible(list.len()), slot: Some(slot), input: None });
        }

        let (mut index, mut at) = (0, 0);
        while index < list.len() {
            let input = self.inputs.find(list[index].as_bytes());
            let size = match input {
                Some(input) if back_to_back => self.natural_size(slot, input, at),
                _ => field.size() / list.len(),
            };
            attempt!(self.feed(input, Feed { slot, end: slot + 1, offset: field.offset + at, size, nested: false }));
            (index, at) = (index + 1, at + size);
        }
        Ok(())
    }

    /// How many bytes an input takes, `at` bytes into a field.
    const fn natural_size(&self, slot: usize, input: usize, at: usize) -> usize {
        let (field, ty) = (&self.slots[slot].field, self.inputs.get(input).ty);
        match (field.options.format, Region::of_field(field).scalar_at(at), ty.lanes()) {
            (Some(format), ..) => format.size(),
            (None, Some(scalar), Some((_, lanes))) => scalar.size() * lanes,
            _ => ty.size(),
        }
    }

    const fn pair_unmarked(&mut self, how: Match) {
        let mut slot = 0;
        while slot < self.slots.len() {
            let it = &self.slots[slot];
            let options = &it.field.options;
            let is_open =
                options.names.is_empty() && options.location.is_none() && !options.skip && it.field.size() > 0;
            let mut input = if is_open && !self.feeds_any(slot) { 0 } else { self.inputs.len };
            while input < self.inputs.len {
                let matches = match how {
                    Match::Exact => names::equal(it.name(), self.inputs.name(input)),
                    Match::Alike => names::alike(it.name(), self.inputs.name(input)),
                    Match::Position => it.field.is_positional(),
                };
                if matches && self.feeds[input].is_none() {
                    self.feeds[input] = Some(Feed {
                        slot,
                        end: slot + 1,
                        offset: it.field.offset,
                        size: it.field.size(),
                        nested: false,
                    });
                    break;
                }
                input += 1;
            }
            slot += 1;
        }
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
