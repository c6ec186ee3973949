//! Whether several buffers together feed each input once.

use super::attributes::{Attribute, Attributes, MAX_ATTRIBUTES};
use super::inputs::Inputs;
use crate::layout::Layout;
use crate::table::{Member, Table};

pub(crate) struct Union<'a> {
    inputs: Inputs<'a>,
    fed_by: [Option<&'a Layout<'a>>; MAX_ATTRIBUTES],
}

pub(crate) enum UnionFault<'a> {
    FedTwice { location: usize, by: [&'a Layout<'a>; 2], input: Option<Member<'a>> },
    Unfed(Member<'a>),
}

impl<'a> Union<'a> {
    pub const fn new(table: Table<'a>) -> Self {
        Self { inputs: Inputs::of(table), fed_by: [None; MAX_ATTRIBUTES] }
    }

    pub const fn add(&mut self, layout: &'a Layout<'a>, attributes: &Attributes) -> Option<UnionFault<'a>> {
        let mut rest = attributes.as_slice();
        while let [Attribute { location, .. }, others @ ..] = rest {
            if let Some(other) = self.fed_by[*location].replace(layout) {
                let input = match self.inputs.at(*location) {
                    Some(input) => Some(self.inputs.member(input)),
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
            if self.fed_by[self.inputs.all[index].location].is_none() {
                return Some(UnionFault::Unfed(self.inputs.member(index)));
            }
            index += 1;
        }
        None
    }
}
