//! Which fields are likely to mean which members.
//!
//! Names come before positions, so that two fields in the wrong order stay a mismatch.

use std::collections::HashMap;
use std::ops::Range;

use super::words::Name;

/// A field or a member.
#[derive(Clone)]
pub struct Part {
    pub name: Name,
    pub size: Option<usize>,
}

/// Consecutive fields and the consecutive members that they mean. One side has only one.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub fields: Range<usize>,
    pub members: Range<usize>,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// The derive pairs them without being told.
    Name,
    /// They have words in common.
    Words,
    /// They lie between the same neighbours, and take as many bytes.
    Position,
}

impl Basis {
    fn weight(self) -> f32 {
        match self {
            Self::Name => 1.0,
            Self::Words => 0.75,
            Self::Position => 0.3,
        }
    }
}

/// Names that share at least this much may be one name.
const ALIKE: f32 = 0.5;
/// With more parts left over than this, two structs are not worth comparing word by word.
const MOST_LEFT_OVER: usize = 32;

/// The links, in the order of the fields. Neither side has filler.
pub fn link(fields: &[Part], members: &[Part]) -> Vec<Link> {
    let mut linker = Linker {
        fields,
        members,
        links: Vec::new(),
        free_fields: vec![true; fields.len()],
        free_members: vec![true; members.len()],
    };
    linker.by_name();
    linker.by_words();
    linker.by_position();
    linker.links.sort_by_key(|link| link.fields.start);
    linker.links
}

/// How much of two structs the links explain, from 0 to 1. One short struct is like many others.
pub fn likeness(links: &[Link], fields: usize, members: usize) -> f32 {
    let explained: f32 = links.iter().map(|it| it.basis.weight() * (it.fields.len() + it.members.len()) as f32).sum();
    explained / (fields + members + 1) as f32
}

struct Linker<'p> {
    fields: &'p [Part],
    members: &'p [Part],
    links: Vec<Link>,
    free_fields: Vec<bool>,
    free_members: Vec<bool>,
}

impl Linker<'_> {
    fn add(&mut self, fields: Range<usize>, members: Range<usize>, basis: Basis) {
        self.free_fields[fields.clone()].fill(false);
        self.free_members[members.clone()].fill(false);
        self.links.push(Link { fields, members, basis });
    }

    fn by_name(&mut self) {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for (index, member) in self.members.iter().enumerate() {
            by_key.entry(wgsl_layout_core::names::key(member.name.text.as_bytes())).or_default().push(index);
        }
        for (index, field) in self.fields.iter().enumerate() {
            let alike = by_key.get(&wgsl_layout_core::names::key(field.name.text.as_bytes())).into_iter().flatten();
            let mut free = alike.copied().filter(|member| self.free_members[*member]);
            if let Some(member) = free.find(|member| field.name.pairs_with(&self.members[*member].name)) {
                self.add(index..index + 1, member..member + 1, Basis::Name);
            }
        }
    }

    /// Links a field to the run of like members that fills it, as `model` to `model_0` and `model_1`;
    /// or else to a member that fits it, if each is more like the other than like anything else.
    fn by_words(&mut self) {
        let free = |flags: &[bool]| (0..flags.len()).filter(|index| flags[*index]).collect::<Vec<_>>();
        let (fields, members) = (free(&self.free_fields), free(&self.free_members));
        if fields.len().max(members.len()) > MOST_LEFT_OVER {
            return;
        }
        let (all_fields, all_members) = (self.fields, self.members);
        let likeness = |field: usize, member: usize| all_fields[field].name.likeness(&all_members[member].name);
        for &field in &fields {
            let is_alike = |member: &usize| self.free_members[*member] && likeness(field, *member) >= ALIKE;
            let columns = members.iter().copied().find(is_alike).and_then(|first| {
                Some(first..first + count_that_fills(&all_members[first..], all_fields[field].size?)?)
            });
            if let Some(columns) = columns.filter(|it| it.len() > 1 && it.clone().all(|member| is_alike(&member))) {
                self.add(field..field + 1, columns, Basis::Words);
                continue;
            }
            let Some(member) = clear_best(&members, |member| likeness(field, member)) else { continue };
            let sizes = all_fields[field].size.zip(all_members[member].size);
            // A vertex format may widen a field.
            let fits = sizes.is_none_or(|(a, b)| a == b || (a < b && likeness(field, member) == 1.0));
            if fits && self.free_members[member] && clear_best(&fields, |it| likeness(it, member)) == Some(field) {
                self.add(field..field + 1, member..member + 1, Basis::Words);
            }
        }
    }

    /// Walks on from the start, and from each link, while both sides have something free there.
    fn by_position(&mut self) {
        let starts: Vec<_> = self.links.iter().map(|link| (link.fields.end, link.members.end)).collect();
        for (mut field, mut member) in starts.into_iter().chain([(0, 0)]) {
            let run = |free: &[bool], start: usize| start + free[start..].iter().take_while(|free| **free).count();
            let ends = (run(&self.free_fields, field), run(&self.free_members, member));
            while let Some((fields, members)) = step(&self.fields[field..ends.0], &self.members[member..ends.1]) {
                let (fields, members) = (field..field + fields, member..member + members);
                (field, member) = (fields.end, members.end);
                let is_like =
                    |it: &Part| self.members[members.clone()].iter().any(|m| m.name.likeness(&it.name) >= ALIKE);
                let basis =
                    if self.fields[fields.clone()].iter().any(is_like) { Basis::Words } else { Basis::Position };
                self.add(fields, members, basis);
            }
        }
    }
}

/// How many of the first fields and members belong together.
fn step(fields: &[Part], members: &[Part]) -> Option<(usize, usize)> {
    let (field, member) = (fields.first()?, members.first()?);
    let spanned = member.size.and_then(|size| count_that_fills(fields, size)).map(|count| (count, 1));
    let spanned = spanned.or_else(|| Some((1, count_that_fills(members, field.size?)?)));
    let is_all_that_is_left = fields.len() == 1 && members.len() == 1;
    let may_be_one = field.size.is_none() || member.size.is_none() || field.name.likeness(&member.name) >= ALIKE;
    spanned.or((is_all_that_is_left && may_be_one).then_some((1, 1)))
}

fn count_that_fills(parts: &[Part], size: usize) -> Option<usize> {
    let mut left = size;
    for (index, part) in parts.iter().enumerate() {
        left = left.checked_sub(part.size?)?;
        if left == 0 {
            return Some(index + 1);
        }
    }
    None
}

/// The one candidate that is alike, and more so than all others.
fn clear_best(candidates: &[usize], likeness: impl Fn(usize) -> f32) -> Option<usize> {
    let mut ranked: Vec<_> = candidates.iter().map(|it| (likeness(*it), *it)).filter(|it| it.0 >= ALIKE).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (best, candidate) = *ranked.first()?;
    ranked.get(1).is_none_or(|(next, _)| *next < best).then_some(candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Links `name:size` lists, and shows each link as `fields=members`.
    fn links(fields: &str, members: &str) -> String {
        let parts = |list: &str| -> Vec<Part> {
            let parts = list.split(' ').filter_map(|part| part.split_once(':'));
            parts.map(|(name, size)| Part { name: Name::of_field(name), size: size.parse().ok() }).collect()
        };
        let names = |parts: &[Part]| parts.iter().map(|part| part.name.text.as_str()).collect::<Vec<_>>().join("+");
        let (fields, members) = (parts(fields), parts(members));
        let links = link(&fields, &members).into_iter();
        let links = links.map(|link| format!("{}={}", names(&fields[link.fields]), names(&members[link.members])));
        links.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_swap_is_not_explained_away() {
        assert_eq!(links("near:4 far:4", "far:4 near:4"), "near=near far=far");
        assert_eq!(links("near_z:4 far_z:4", "far_plane:4 near_plane:4"), "near_z=near_plane far_z=far_plane");
    }

    #[test]
    fn what_lies_between_the_same_neighbours_is_linked_by_size() {
        assert_eq!(links("a:4 power:4 b:4", "a:4 watts:4 b:4"), "a=a power=watts b=b");
        assert_eq!(links("x:4 y:4 m:32", "at:8 c0:16 c1:16"), "x+y=at m=c0+c1");
    }

    #[test]
    fn a_run_of_like_members_is_found_anywhere() {
        assert_eq!(links("model:32", "uv:8 model_0:16 model_1:16 tint:16"), "model=model_0+model_1");
    }

    #[test]
    fn a_part_with_no_counterpart_stays_free() {
        assert_eq!(links("a:4 extra:4 b:4", "a:4 b:4 other:4"), "a=a b=b");
        assert_eq!(links("a:4 wide:16", "a:4 narrow:12"), "a=a");
    }
}
