//! The inputs of an entry point.
//!
//! Each word of a record costs rustc time. So a vertex table ends with a list that needs only
//! patterns to read: for each input a byte each for its location, scalar and lanes, and its name.
//! Then come a byte that says whether they are numbered, and a word with the length of the list.

use super::attributes::MAX_ATTRIBUTES;
use super::locations::Locations;
use crate::names;
use crate::scalar::Scalar;
use crate::table::{Member, Members, Shape, Table};

pub(super) const END_OF_NAME: u8 = 0;

/// Ends a table with the list of its inputs: the location, scalar, lanes and name of each.
pub fn list_inputs<'n>(
    inputs: impl Iterator<Item = (u32, Scalar, usize, &'n str)>,
    are_numbered: bool,
    table: &mut impl Extend<u8>,
) {
    let mut len = 0;
    for (location, scalar, lanes, name) in inputs {
        let bytes = [location as u8, scalar as u8, lanes as u8].into_iter().chain(name.bytes()).chain([END_OF_NAME]);
        table.extend(bytes.inspect(|_| len += 1));
    }
    table.extend([u8::from(are_numbered)].into_iter().chain(u32::to_le_bytes(len)));
}

/// Whether the inputs are numbered, and their list.
pub(super) const fn list_of(table: Table<'_>) -> (bool, &[u8]) {
    let [rest @ .., are_numbered, a, b, c, d] = table.0 else { panic!("a table ends early") };
    (*are_numbered == 1, rest.split_at(rest.len() - u32::from_le_bytes([*a, *b, *c, *d]) as usize).1)
}

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub name: &'a [u8],
    /// See [`initial`].
    pub initial: u8,
    /// Its position, if the inputs are not numbered.
    pub location: usize,
    pub scalar: Scalar,
    pub lanes: usize,
    member: usize,
}

/// A byte that alike names share, which spares rustc most comparisons of names.
pub(super) const fn initial(mut name: &[u8]) -> u8 {
    const LOWER_CASE: u8 = b'a' - b'A';
    while let [b'_', rest @ ..] = name {
        name = rest;
    }
    if let [first, ..] = name { *first | LOWER_CASE } else { 0 }
}

impl Input<'_> {
    pub const fn size(&self) -> usize {
        self.scalar.size() * self.lanes
    }

    pub const fn has_type_of(&self, other: &Self) -> bool {
        self.scalar.is(other.scalar) && self.lanes == other.lanes
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub all: [Input<'a>; MAX_ATTRIBUTES],
    pub len: usize,
    /// They have `@location`s. Some engines add those themselves, and then only names can pair.
    pub are_numbered: bool,
    table: Table<'a>,
}

impl<'a> Inputs<'a> {
    pub const fn of(table: Table<'a>) -> Self {
        let (are_numbered, mut list) = list_of(table);
        let blank = Input { name: b"", initial: 0, location: 0, scalar: Scalar::F32, lanes: 0, member: 0 };
        let (mut all, mut member) = ([blank; MAX_ATTRIBUTES], 0);
        while let [location, scalar, lanes, rest @ ..] = list {
            let mut len = 0;
            while rest[len] != END_OF_NAME {
                len += 1;
            }
            let (name, [_, after @ ..]) = rest.split_at(len) else { unreachable!() };
            let (location, scalar, lanes) = (*location as usize, Scalar::ALL[*scalar as usize], *lanes as usize);
            all[member] = Input { name, initial: initial(name), location, scalar, lanes, member };
            (list, member) = (after, member + 1);
        }
        Self { all, len: member, are_numbered, table }
    }

    /// The input's whole record, for messages.
    pub const fn member(&self, index: usize) -> Member<'a> {
        self.members().get(self.all[index].member)
    }

    pub const fn members(&self) -> Members<'a> {
        let Shape::Struct(members) = self.table.root().ty.shape() else { panic!("a vertex table's root is a struct") };
        members
    }

    pub const fn within(&self, locations: Locations) -> Self {
        let (mut kept, mut index) = (Self { len: 0, ..*self }, 0);
        while index < self.len {
            if locations.contains(self.all[index].location) {
                kept.all[kept.len] = self.all[index];
                kept.len += 1;
            }
            index += 1;
        }
        kept
    }

    pub const fn at(&self, location: usize) -> Option<usize> {
        let mut index = 0;
        while index < self.len {
            if self.all[index].location == location {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The input of this name or, failing that, the first of a like one.
    pub const fn named(&self, name: &[u8]) -> Option<usize> {
        let mut index = 0;
        while index < self.len && !names::equal(self.all[index].name, name) {
            index += 1;
        }
        if index == self.len {
            index = 0;
            while index < self.len && !names::alike(self.all[index].name, name) {
                index += 1;
            }
        }
        if index < self.len { Some(index) } else { None }
    }
}
