//! How a module uses its structs: in which address spaces, and inside what.

use std::collections::{BTreeMap, BTreeSet};

use crate::graph::Reach;
use crate::module::{Id, Item};
use crate::scan::Keyword;
use crate::{Module, Space};

/// A buffer variable whose type holds a struct.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub var: Id,
    pub how: How,
    /// Something on the way from the variable hangs on an undecided condition.
    pub doubtful: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct How {
    pub space: Space,
    pub read_only: bool,
    /// It is `var<push_constant>`, as immediates were called up to wgpu 27.
    pub push_constant: bool,
    /// No other struct lies between the variable and this one.
    pub direct: bool,
    pub in_array: bool,
}

/// For each struct and alias, one variable for each way in which it is used.
pub(crate) struct Usage(BTreeMap<Id, Vec<Use>>);

/// For each struct and alias, the structs that nest it and the variables that make an array of it.
pub(crate) struct Holders(BTreeMap<Id, BTreeSet<Id>>);

impl Item<'_> {
    /// How a variable uses its own type, if it is a buffer.
    pub fn as_buffer(self) -> Option<Use> {
        let (file, start) = (self.file, self.declaration.tokens.start);
        if self.keyword() != Keyword::Var || !file.is(start + 1, b'<') {
            return None;
        }
        let has_access = file.is(start + 3, b',') && file.is_word(start + 4);
        let keyword = file.word(start + 2);
        let (space, read_only) = match keyword {
            "uniform" => (Space::Uniform, false),
            "storage" => (Space::Storage, !has_access || file.word(start + 4) == "read"),
            "immediate" | "push_constant" => (Space::Immediate, false),
            _ => return None,
        };
        let how = How { space, read_only, push_constant: keyword == "push_constant", direct: true, in_array: false };
        Some(Use { var: self.id, how, doubtful: self.doubt.is_some() })
    }
}

impl Module {
    pub(crate) fn uses_of(&self, id: Id) -> &[Use] {
        let reach = self.graph.users_of(id.0);
        self.usage[reach as usize].get_or_init(|| self.find_usage(reach)).0.get(&id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn holder_of(&self, id: Id) -> Option<Item<'_>> {
        self.holders_of(id).first().copied()
    }

    pub(crate) fn holders_of(&self, id: Id) -> Vec<Item<'_>> {
        let reach = self.graph.users_of(id.0);
        let holders = self.holders[reach as usize].get_or_init(|| self.find_holders(reach));
        holders.0.get(&id).into_iter().flatten().map(|holder| self.item(*holder)).collect()
    }

    /// The structs and aliases that a declaration names, and whether as an array's element.
    pub(crate) fn types_in(&self, item: Item, reach: Reach) -> Vec<(Item<'_>, bool)> {
        let (snippet, mut types) = (item.snippet(), Vec::new());
        for reference in &snippet.references {
            for candidate in self.meanings(item.id.0, item.place().line, snippet.name(reference), reach).items {
                if matches!(candidate.keyword(), Keyword::Struct | Keyword::Alias) {
                    types.push((candidate, reference.in_array));
                }
            }
        }
        types
    }

    fn find_usage(&self, reach: Reach) -> Usage {
        let mut uses = BTreeMap::<Id, Vec<Use>>::new();
        let mut pending: Vec<_> = self.all_items(reach).filter_map(|var| Some((var, var.as_buffer()?))).collect();
        pending.reverse();
        while let Some((item, outer)) = pending.pop() {
            for (ty, in_array) in self.types_in(item, reach) {
                let is_struct = item.keyword() == Keyword::Struct;
                let how = How {
                    direct: outer.how.direct && !is_struct,
                    in_array: in_array || (outer.how.in_array && !is_struct),
                    ..outer.how
                };
                let inner = Use { how, doubtful: outer.doubtful || item.doubt.is_some(), ..outer };
                let known = uses.entry(ty.id).or_default();
                // Arrays of a struct may differ in length, and so in whether they are too large.
                let is_own_array =
                    how.direct && how.in_array && known.len() < 64 && known.iter().all(|it| it.var != inner.var);
                if is_own_array || !known.iter().any(|it| it.how == how && it.doubtful <= inner.doubtful) {
                    known.push(inner);
                    pending.push((ty, inner));
                }
            }
        }
        Usage(uses)
    }

    fn find_holders(&self, reach: Reach) -> Holders {
        let mut holders = BTreeMap::<Id, BTreeSet<Id>>::new();
        let roots =
            self.all_items(reach).filter(|item| item.keyword() == Keyword::Struct || item.as_buffer().is_some());
        let mut pending: Vec<_> = roots.map(|root| (root, root.id, root.keyword() == Keyword::Struct)).collect();
        let mut seen = BTreeSet::new();
        while let Some((item, root, held)) = pending.pop() {
            for (ty, in_array) in self.types_in(item, reach) {
                let held = held || in_array;
                if held {
                    holders.entry(ty.id).or_default().insert(root);
                }
                if ty.keyword() == Keyword::Alias && seen.insert((ty.id, root, held)) {
                    pending.push((ty, root, held));
                }
            }
        }
        Holders(holders)
    }
}
