//! The two sides of a bind group check.

use super::entry::BindGroupLayoutEntry as Entry;

/// What some entry points need of one group.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    pub number: u32,
    /// In order of binding.
    pub uses: &'a [Use<'a>],
    pub samplings: &'a [Sampling<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub file: &'a str,
    pub line: usize,
}

/// One stage's use of a variable.
#[derive(Clone, Copy, Debug)]
pub struct Use<'a> {
    pub variable: Variable<'a>,
    /// The first entry point of that stage that uses it.
    pub entry_point: &'a str,
    /// The entry that serves just this use, and filters if it may.
    pub needs: Entry,
    /// It is a binding array whose length the shader leaves to the layout.
    pub open_array: bool,
}

/// A float texture of the group, and a sampler that it is sampled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sampling<'a> {
    pub texture: Variable<'a>,
    pub texture_binding: u32,
    pub sampler: Variable<'a>,
    pub sampler_group: u32,
    pub sampler_binding: u32,
    /// Which of the tables that are checked together has the sampler, if any does.
    pub sampler_table: Option<usize>,
}

/// The entries of a layout.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// In order of binding.
    pub entries: &'a [Entry],
    /// Its wgpu is 25 or later, which keeps binding arrays apart from some buffers.
    pub arrays_apart: bool,
}

impl<'a> Table<'a> {
    pub const fn new(name: &'a str, entries: &'a mut [Entry], arrays_apart: bool) -> Self {
        sort(entries);
        Self { name, entries, arrays_apart }
    }

    pub const fn entry(&self, binding: u32) -> Option<&'a Entry> {
        let mut entries = self.entries;
        while let (before, [middle, after @ ..]) = entries.split_at(entries.len() / 2) {
            if middle.binding == binding {
                return Some(middle);
            }
            entries = if binding < middle.binding { before } else { after };
        }
        None
    }
}

/// Shell's sort, which for a short table that is in order already is one pass.
const fn sort(entries: &mut [Entry]) {
    let (len, mut gap) = (entries.len(), 1);
    while gap < len / 9 {
        gap = gap * 3 + 1;
    }
    while gap > 0 {
        let mut next = gap;
        while next < len {
            let mut at = next;
            while at >= gap && entries[at - gap].binding > entries[at].binding {
                entries.swap(at - gap, at);
                at -= gap;
            }
            next += 1;
        }
        gap /= 3;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_of_a_shuffled_table_is_found() {
        const LEN: usize = 101;
        let mut entries: [Entry; LEN] =
            core::array::from_fn(|index| Entry { binding: (index * 37 % LEN) as u32 * 2, ..Entry::BLANK });
        let table = Table::new("", &mut entries, true);
        for binding in 0..=2 * LEN as u32 {
            let expected = (binding % 2 == 0 && binding < 2 * LEN as u32).then_some(binding);
            assert_eq!(table.entry(binding).map(|entry| entry.binding), expected);
        }
    }
}
