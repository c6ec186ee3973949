//! What some entry points need of a bind group.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wgsl_layout_core::binding::entry::{
    BindGroupLayoutEntry as Entry, BindingType, STAGES, SamplerBindingType, ShaderStages, TextureSampleType,
};
use wgsl_layout_core::binding::{self, Group, Sampling, Use, Variable};

use crate::calls::{Footprint, Resource};
use crate::module::{Id, Item};
use crate::scan::Keyword;
use crate::{Culprit, Error, Module};

/// A bind group, as some entry points see it.
#[derive(Clone, Debug)]
pub struct GroupQuery {
    pub number: u32,
    /// `None` for all.
    pub entry_points: Option<Vec<String>>,
}

/// The parts of a [`Group`].
pub struct Needs<'m> {
    pub number: u32,
    pub uses: Vec<Use<'m>>,
    pub samplings: Vec<Sampling<'m>>,
}

impl Needs<'_> {
    pub fn group(&self) -> Group<'_> {
        Group { number: self.number, uses: &self.uses, samplings: &self.samplings }
    }
}

pub(super) struct EntryPoint<'m> {
    item: Item<'m>,
    stage: ShaderStages,
    pub footprint: Arc<Footprint>,
}

impl Module {
    /// The needs of groups whose tables are checked together. An error comes with its query's index.
    pub fn groups(&self, queries: &[GroupQuery]) -> Result<Vec<Needs<'_>>, (usize, Error)> {
        let each = queries.iter().enumerate();
        let entry_points: Vec<_> = each
            .map(|(index, query)| self.entry_points(query).map_err(|error| (index, error)))
            .collect::<Result<_, _>>()?;
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for (index, query) in queries.iter().enumerate() {
            for entry_point in &entry_points[index] {
                tables.entry((query.number, entry_point.item.id)).or_default().push(index);
            }
        }
        let needs = |(index, query): (usize, &GroupQuery)| {
            let uses = self.uses(query.number, &entry_points[index]).map_err(|error| (index, error))?;
            // Any table serves a group that the shader lacks. That is as it should be for a layout
            // which several shaders share, but if a group is left unchecked, the number may be a slip.
            let is_unchecked = |resource: &Resource| queries.iter().all(|query| query.number != resource.group);
            if uses.is_empty() && resources(&entry_points[index]).any(is_unchecked) {
                self.is_declared(query.number, &entry_points[index]).map_err(|error| (index, error))?;
            }
            let samplings = self.samplings(query.number, &entry_points[index], index, &tables);
            Ok(Needs { number: query.number, uses, samplings })
        };
        queries.iter().enumerate().map(needs).collect()
    }

    pub(super) fn entry_points(&self, query: &GroupQuery) -> Result<Vec<EntryPoint<'_>>, Error> {
        let items: Vec<_> = match &query.entry_points {
            None => {
                let mut units = self.graph.scope(self.graph.top).units.iter().map(|unit| self.graph.unit(*unit));
                if let Some(lost) = units.find_map(|unit| unit.lost_include.clone()) {
                    return Err(lost.note("It may hold entry points. If it does not, name them all: `entry = [..]`."));
                }
                self.items().filter(|item| stage_of(*item).is_some()).collect()
            }
            Some(names) => {
                let find = |name: &String| {
                    let found = self.find(name, "entry point", |item| stage_of(item).is_some());
                    found.map_err(|error| match error.culprit {
                        Culprit::Subject => error.blame(Culprit::Option("entry", Some(name.clone()))),
                        _ => error,
                    })
                };
                names.iter().map(find).collect::<Result<_, _>>()?
            }
        };
        if items.is_empty() {
            let error = Error::new(format!("there is no entry point in {}", self.graph.named.join(", "))).not_found();
            return Err(error.note(
                "Which stages use a variable follows from the entry points. Name the shader that the pipeline is made from.",
            ));
        }
        let footprints = self.footprints(&items)?;
        let pairs = items.into_iter().zip(footprints);
        Ok(pairs.filter_map(|(item, footprint)| Some(EntryPoint { item, stage: stage_of(item)?, footprint })).collect())
    }

    /// Each stage's use of each variable of a group, in order of binding.
    pub(super) fn uses<'m>(&'m self, number: u32, entry_points: &[EntryPoint<'m>]) -> Result<Vec<Use<'m>>, Error> {
        let mut uses = BTreeMap::new();
        for EntryPoint { item, stage, footprint } in entry_points {
            let of_integers = footprint.samplings.iter().filter(|(texture, _)| holds_integers(texture));
            let must_not_filter: BTreeSet<Id> = of_integers.map(|(_, sampler)| sampler.id).collect();
            for resource in footprint.resources.iter().filter(|resource| resource.group == number) {
                let used = Use {
                    variable: self.variable(resource),
                    entry_point: item.name(),
                    needs: Entry { visibility: *stage, ..resource.entry },
                    open_array: resource.open_array,
                };
                let known = uses.entry((resource.entry.binding, *stage, resource.id)).or_insert(used);
                if must_not_filter.contains(&resource.id) {
                    *known = used;
                    known.needs.ty = BindingType::Sampler(SamplerBindingType::NonFiltering);
                }
            }
        }
        let uses: Vec<_> = uses.into_values().collect();
        match uses.chunk_by(|a, b| a.needs.binding == b.needs.binding).find_map(binding::conflict) {
            Some((a, b)) => Err(no_entry_serves_both(a, b)),
            None => Ok(uses),
        }
    }

    /// `tables` says which queries are about a group as an entry point sees it.
    fn samplings(
        &self,
        number: u32,
        entry_points: &[EntryPoint],
        own: usize,
        tables: &BTreeMap<(u32, Id), Vec<usize>>,
    ) -> Vec<Sampling<'_>> {
        let mut samplings = BTreeSet::new();
        for EntryPoint { item, footprint, .. } in entry_points {
            for (texture, sampler) in
                footprint.samplings.iter().filter(|pair| pair.0.group == number && may_filter(pair))
            {
                let sampler_tables = match tables.get(&(sampler.group, item.id)) {
                    _ if sampler.group == number => vec![Some(own)],
                    Some(indices) => indices.iter().copied().map(Some).collect(),
                    None => vec![None],
                };
                samplings.extend(sampler_tables.into_iter().map(|sampler_table| Sampling {
                    texture: self.variable(texture),
                    texture_binding: texture.entry.binding,
                    sampler: self.variable(sampler),
                    sampler_group: sampler.group,
                    sampler_binding: sampler.entry.binding,
                    sampler_table,
                }));
            }
        }
        samplings.into_iter().collect()
    }

    /// The variables that the shader declares and these entry points do not use.
    pub(super) fn unused(&self, entry_points: &[EntryPoint]) -> Result<Vec<Resource>, Error> {
        let used: BTreeSet<Id> = resources(entry_points).map(|resource| resource.id).collect();
        let items: Vec<_> = self.items().filter(|item| item.may_be_resource() && !used.contains(&item.id)).collect();
        Ok(self.footprints(&items)?.iter().flat_map(|footprint| footprint.resources.iter().copied()).collect())
    }

    /// Refuses a group that the shader has no variable in.
    pub(super) fn is_declared(&self, number: u32, entry_points: &[EntryPoint]) -> Result<(), Error> {
        // A variable that cannot be read may well be in the group.
        let Ok(unused) = self.unused(entry_points) else {
            return Ok(());
        };
        let groups: BTreeSet<u32> = resources(entry_points).chain(&unused).map(|resource| resource.group).collect();
        if groups.contains(&number) {
            return Ok(());
        }
        let error =
            Error::new(format!("there is no `@group({number})` in {}", self.graph.named.join(", "))).not_found();
        let groups: Vec<_> = groups.iter().map(u32::to_string).collect();
        Err(match &groups[..] {
            [] => error.note("The shader binds nothing."),
            [only] => error.note(format_args!("Its only group is {only}.")),
            _ => error.note(format_args!("Its groups are {}.", groups.join(", "))),
        })
    }

    pub(super) fn variable(&self, resource: &Resource) -> Variable<'_> {
        let item = self.item(resource.id);
        Variable { name: item.name(), file: item.place().file, line: item.place().line }
    }
}

pub(super) fn resources<'e>(entry_points: &'e [EntryPoint]) -> impl Iterator<Item = &'e Resource> {
    entry_points.iter().flat_map(|entry_point| &entry_point.footprint.resources)
}

fn stage_of(item: Item) -> Option<ShaderStages> {
    if item.keyword() != Keyword::Fn || item.declaration.attributes.is_empty() {
        return None;
    }
    STAGES.iter().find(|stage| item.has_attribute(stage.attribute)).map(|stage| stage.flag)
}

fn holds_integers(texture: &Resource) -> bool {
    matches!(
        texture.entry.ty,
        BindingType::Texture { sample_type: TextureSampleType::Sint | TextureSampleType::Uint, .. }
    )
}

/// Whether it is up to the layouts if this sampler may sample this texture.
fn may_filter((texture, sampler): &(Resource, Resource)) -> bool {
    matches!(texture.entry.ty, BindingType::Texture { sample_type: TextureSampleType::Float { .. }, .. })
        && sampler.entry.ty == BindingType::Sampler(SamplerBindingType::Filtering)
}

fn no_entry_serves_both(a: &Use, b: &Use) -> Error {
    let (Variable { name, file, line }, other) = (a.variable, b.variable);
    let cause = format!("no entry at binding {} serves both `{name}` and `{}`", a.needs.binding, other.name);
    Error::at(crate::scan::Place { file, line }, cause).blame(Culprit::Subject).note(format_args!(
        "`{}` uses the first and `{}` the second ({}:{}), so they need layouts of their own. Say which entry points this one is for, with `entry = [..]`.",
        a.entry_point, b.entry_point, other.file, other.line
    ))
}
