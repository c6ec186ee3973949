//! The inputs of an entry point, read from the table once: each word of it costs rustc time.

use super::attributes::MAX_ATTRIBUTES;
use super::locations::Locations;
use crate::names;
use crate::scalar::Scalar;
use crate::table::{Member, MemberRecord, Members, Shape, Table};

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub name: &'a [u8],
    /// Its position, if the inputs are not numbered.
    pub location: usize,
    pub scalar: Scalar,
    pub lanes: usize,
    member: usize,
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
    members: Members<'a>,
}

impl<'a> Inputs<'a> {
    pub const fn of(table: Table<'a>) -> Self {
        let Shape::Struct(members) = table.root().ty.shape() else { panic!("a vertex table's root is a struct") };
        let blank = Input { name: b"", location: 0, scalar: Scalar::F32, lanes: 0, member: 0 };
        let (mut all, mut member) = ([blank; MAX_ATTRIBUTES], 0);
        while member < members.len {
            let (scalar, size) = members.signature(member).contents().expect("an input is a scalar or a vector");
            let (name, location) = (members.name(member), members.offset(member));
            all[member] = Input { name, location, scalar, lanes: size / scalar.size(), member };
            member += 1;
        }
        Self { all, len: members.len, are_numbered: members.get(0).has(MemberRecord::HAS_LOCATION), members }
    }

    /// The input's whole record, for messages.
    pub const fn member(&self, index: usize) -> Member<'a> {
        self.members.get(self.all[index].member)
    }

    pub const fn members(&self) -> Members<'a> {
        self.members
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
