//! Whether several buffers together feed each input once.

use super::attributes::{Attribute, Attributes, MAX_ATTRIBUTES};
use super::feeding::{input_at, inputs_of};
use crate::layout::Layout;
use crate::table::{Member, Members, Table};

pub(crate) struct Union<'a> {
    inputs: Members<'a>,
    fed_by: [Option<&'a Layout<'a>>; MAX_ATTRIBUTES],
}

pub(crate) enum UnionFault<'a> {
    FedTwice { location: usize, by: [&'a Layout<'a>; 2], input: Option<Member<'a>> },
    Unfed(Member<'a>),
}

impl<'a> Union<'a> {
    pub const fn new(table: Table<'a>) -> Self {
        Self { inputs: inputs_of(table), fed_by: [None; MAX_ATTRIBUTES] }
    }

    pub const fn add(&mut self, layout: &'a Layout<'a>, attributes: &Attributes) -> Option<UnionFault<'a>> {
        let mut rest = attributes.as_slice();
        while let [Attribute { location, .. }, others @ ..] = rest {
            if let Some(other) = self.fed_by[*location].replace(layout) {
                let input = match input_at(self.inputs, *location) {
                    Some(input) => Some(self.inputs.get(input)),
                    None => None,
                };
                return Some(UnionFault::FedTwice { location: *location, by: [other, layout], input });
            }
            rest = others;
        }
        None
    }

    pub const fn unfed(&self) -> Option<UnionFault<'a>> {
        let mut index = 0;
        while index < self.inputs.len {
            let input = self.inputs.get(index);
            if self.fed_by[input.location()].is_none() {
                return Some(UnionFault::Unfed(input));
            }
            index += 1;
        }
        None
    }
}
