//! The table of entries that serves a bind group.

use std::collections::{BTreeMap, BTreeSet};

use wgsl_layout_core::binding::entry::{
    BindGroupLayoutEntry as Entry, BindingType, SamplerBindingType, TextureSampleType,
};
use wgsl_layout_core::binding::{self, Variable};

use super::groups::{self, GroupQuery};
use crate::calls::Resource;
use crate::scan::Place;
use crate::{Culprit, Error, ErrorKind, Module};

/// What the program says of a variable, where the shader cannot.
#[derive(Clone, Debug)]
pub struct Choice {
    pub variable: String,
    pub dynamic_offset: bool,
    pub unfilterable: bool,
    /// The program gives the length of this binding array.
    pub counted: bool,
}

pub struct Written {
    pub entry: Entry,
    /// The choice, by index, that has this entry's count.
    pub counted_by: Option<usize>,
}

impl Module {
    /// The entries, in order of binding. If the query is for all entry points, a variable that none
    /// of them uses has an entry that no stage sees, so that taking a line out of a function does
    /// not change what the program must bind.
    pub fn entries(&self, query: &GroupQuery, choices: &[Choice]) -> Result<Vec<Written>, Error> {
        let entry_points = self.entry_points(query)?;
        let uses = self.uses(query.number, &entry_points)?;
        let mut table = BTreeMap::new();
        for uses in uses.chunk_by(|a, b| a.needs.binding == b.needs.binding) {
            let entry = binding::mended(uses[0].needs, uses);
            table.insert(entry.binding, Written { entry, counted_by: None });
        }
        let is_own = |resource: &Resource| resource.group == query.number;
        let mut resources: Vec<_> = groups::resources(&entry_points).copied().filter(is_own).collect();
        if query.entry_points.is_none() {
            for resource in self.unused(&entry_points)?.into_iter().filter(is_own) {
                if let std::collections::btree_map::Entry::Vacant(free) = table.entry(resource.entry.binding) {
                    free.insert(Written { entry: resource.entry, counted_by: None });
                    resources.push(resource);
                }
            }
        }
        if table.is_empty() {
            self.is_declared(query.number, &entry_points)?;
        }

        let by_name: BTreeMap<_, _> =
            resources.iter().map(|resource| (self.variable(resource).name, resource)).collect();
        for (index, choice) in choices.iter().enumerate() {
            let resource = by_name.get(choice.variable.as_str());
            let Some((resource, written)) = resource.and_then(|it| Some((it, table.get_mut(&it.entry.binding)?)))
            else {
                let cause = format!("group {} has no entry for a variable `{}`", query.number, choice.variable);
                let error = Error::new(cause).offer(&choice.variable, "variables", by_name.keys().copied());
                return Err(blame(error.not_found(), choice));
            };
            choose(choice, resource, &mut written.entry).map_err(|cause| {
                let error = Error::at(place(self.variable(resource)), format_args!("`{}` {cause}", choice.variable));
                blame(error.note("Remove the option.").of_kind(ErrorKind::Option), choice)
            })?;
            written.counted_by = choice.counted.then_some(index).or(written.counted_by);
        }

        let is_uncounted = |written: &Written| written.entry.count.is_none() && written.counted_by.is_none();
        if let Some(array) = resources.iter().find(|it| it.open_array && is_uncounted(&table[&it.entry.binding])) {
            let variable = self.variable(array);
            let error =
                Error::at(place(variable), format_args!("`{}` is a binding array of no stated length", variable.name));
            return Err(error.blame(Culprit::Subject).note(format_args!(
                "Give the number of resources that the program binds: `{}(count = ..)`.",
                variable.name
            )));
        }

        let samplings = entry_points.iter().flat_map(|entry_point| &entry_point.footprint.samplings);
        let must_not_filter: BTreeSet<u32> = samplings
            .filter(|(texture, sampler)| is_own(texture) && is_own(sampler))
            .filter(|(texture, _)| is_unfilterable(&table[&texture.entry.binding].entry))
            .map(|(_, sampler)| sampler.entry.binding)
            .collect();
        let mut table: Vec<_> = table.into_values().collect();
        for Written { entry, .. } in table.iter_mut().filter(|it| must_not_filter.contains(&it.entry.binding)) {
            entry.ty = BindingType::Sampler(SamplerBindingType::NonFiltering);
        }
        Ok(table)
    }
}

/// Applies a choice, or says what the variable is not.
fn choose(choice: &Choice, resource: &Resource, entry: &mut Entry) -> Result<(), &'static str> {
    match &mut entry.ty {
        _ if !choice.dynamic_offset => {}
        BindingType::Buffer { has_dynamic_offset, .. } => *has_dynamic_offset = true,
        _ => return Err("is no buffer, so it cannot have a `dynamic_offset`"),
    }
    match &mut entry.ty {
        _ if !choice.unfilterable => {}
        BindingType::Texture { sample_type: TextureSampleType::Float { filterable }, .. } => *filterable = false,
        BindingType::Sampler(kind) if *kind != SamplerBindingType::Comparison => {
            *kind = SamplerBindingType::NonFiltering
        }
        _ => return Err("is neither a texture of `f32` nor a `sampler`, so `unfilterable` means nothing for it"),
    }
    match (choice.counted, resource.open_array, resource.entry.count) {
        (true, false, Some(_)) => Err("has its length in the shader, so it takes no `count`"),
        (true, false, None) => Err("is no binding array, so it takes no `count`"),
        _ => Ok(()),
    }
}

fn is_unfilterable(entry: &Entry) -> bool {
    matches!(entry.ty, BindingType::Texture { sample_type: TextureSampleType::Float { filterable: false }, .. })
}

fn blame(error: Error, choice: &Choice) -> Error {
    error.blame(Culprit::Member(choice.variable.clone()))
}

fn place(Variable { file, line, .. }: Variable) -> Place {
    Place { file, line }
}
