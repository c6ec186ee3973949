//! Attribute tables, and their conversion from and to those of the user's wgpu.

use crate::format::Format;

/// More than any device offers.
pub const MAX_ATTRIBUTES: usize = 32;

/// The lowest limit on a stride that any target has.
pub const WEBGL2_MAX_STRIDE: usize = 255;

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub format: Format,
    pub offset: usize,
    pub location: usize,
    /// The user chose the format, so its components need not be as many as the input's.
    pub stated: bool,
}

impl Attribute {
    pub(crate) const fn end(&self) -> usize {
        self.offset + self.format.size()
    }
}

/// A table, in the order of its offsets.
#[derive(Clone, Copy, Debug)]
pub struct Attributes {
    pub(super) entries: [Attribute; MAX_ATTRIBUTES],
    pub(super) len: usize,
    /// An entry of the user's table could not be taken over.
    pub(super) unreadable: bool,
    /// The `array_stride` of the `VertexBufferLayout` that the table came from.
    pub(crate) stride: Option<u64>,
}

impl Attributes {
    pub const EMPTY: Self = Self::placeholders(0);

    pub(crate) const fn placeholders(len: usize) -> Self {
        let entry = Attribute { format: Format(0), offset: 0, location: 0, stated: false };
        Self { entries: [entry; MAX_ATTRIBUTES], len, unreadable: false, stride: None }
    }

    pub const fn with_stride(stride: Option<u64>) -> Self {
        Self { stride, ..Self::EMPTY }
    }

    pub const fn as_slice(&self) -> &[Attribute] {
        self.entries.split_at(self.len).0
    }

    /// The entries alone, as they would be read from a user's table.
    pub(super) const fn as_stated(&self) -> Self {
        let (mut stated, mut index) = (Self { stride: None, ..*self }, 0);
        while index < self.len {
            (stated.entries[index].stated, index) = (true, index + 1);
        }
        stated
    }

    pub(super) const fn insert(&mut self, attribute: Attribute) {
        let mut index = self.len;
        while index > 0 && self.entries[index - 1].offset > attribute.offset {
            self.entries[index] = self.entries[index - 1];
            index -= 1;
        }
        self.entries[index] = attribute;
        self.len += 1;
    }

    pub(crate) const fn at_location(&self, location: usize) -> Option<Attribute> {
        let mut rest = self.as_slice();
        while let [entry, others @ ..] = rest {
            if entry.location == location {
                return Some(*entry);
            }
            rest = others;
        }
        None
    }

    /// Whether each entry starts where the last one ends, as in a `vertex_attr_array!`.
    pub(crate) const fn is_back_to_back(&self) -> bool {
        let (mut index, mut end) = (0, 0);
        while index < self.len && self.entries[index].offset == end {
            (index, end) = (index + 1, self.entries[index].end());
        }
        index == self.len
    }

    pub(crate) const fn has_entries_of(&self, other: &Self) -> bool {
        let mut rest = self.as_slice();
        while let [entry, others @ ..] = rest {
            match other.at_location(entry.location) {
                Some(it) if it.offset == entry.offset && it.format.0 == entry.format.0 => rest = others,
                _ => return false,
            }
        }
        self.len == other.len
    }

    /// The first entry that reads some of these bytes, apart from the one for a location.
    pub(super) const fn reading(&self, start: usize, end: usize, except: usize) -> Option<Attribute> {
        let mut rest = self.as_slice();
        while let [entry, others @ ..] = rest {
            if entry.offset >= end {
                break;
            } else if entry.location != except && start < entry.end() {
                return Some(*entry);
            }
            rest = others;
        }
        None
    }

    /// Adds an entry of the user's table.
    pub const fn add_entry(&mut self, discriminants: &Discriminants, format: u32, offset: u64, location: u32) {
        let mut index = 0;
        while index < Format::COUNT && discriminants[index] != format {
            index += 1;
        }
        if index == Format::COUNT || self.len == MAX_ATTRIBUTES || offset > i32::MAX as u64 {
            self.unreadable = true;
        } else {
            self.insert(Attribute {
                format: Format(index),
                offset: offset as usize,
                location: location as usize,
                stated: true,
            });
        }
    }
}

/// The discriminant of each [`Format`] in the user's wgpu. They differ between its versions.
pub type Discriminants = [u32; Format::COUNT];

/// A format which the user's wgpu lacks is given the first format's discriminant.
pub(crate) const fn is_lacking(format: Format, discriminants: &Discriminants) -> bool {
    format.0 != 0 && discriminants[format.0] == discriminants[0]
}
