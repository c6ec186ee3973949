//! The table of entries that serves a bind group.

use std::collections::BTreeMap;

use wgsl_layout_core::binding;
use wgsl_layout_core::binding::entry::{
    BindGroupLayoutEntry as Entry, BindingType, SamplerBindingType, TextureSampleType,
};

use super::groups::{self, EntryPoint, GroupQuery};
use crate::calls::Resource;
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

impl Written {
    pub fn is_array(&self) -> bool {
        self.entry.count.is_some() || self.counted_by.is_some()
    }
}

impl Module {
    /// The entries, in order of binding.
    pub fn entries(&self, query: &GroupQuery, choices: &[Choice]) -> Result<Vec<Written>, Error> {
        let entry_points = self.entry_points(query)?;
        let mut draft = Draft::new(self, query, &entry_points)?;
        for (index, choice) in choices.iter().enumerate() {
            draft.apply(choice, index).map_err(|error| error.blame(Culprit::Member(choice.variable.clone())))?;
        }
        draft.arrays_have_lengths()?;
        draft.stop_filtering_what_cannot_be(&entry_points);
        Ok(draft.table.into_values().collect())
    }
}

struct Draft<'m> {
    module: &'m Module,
    group: u32,
    table: BTreeMap<u32, Written>,
    /// The variables that have an entry, by name. Two modules may use one name.
    variables: BTreeMap<&'m str, Vec<Resource>>,
}

impl<'m> Draft<'m> {
    /// If the query is for all entry points, a variable that none of them uses has an entry that no
    /// stage sees, so that taking a line out of a function does not change what the program must bind.
    fn new(module: &'m Module, query: &GroupQuery, entry_points: &[EntryPoint<'m>]) -> Result<Self, Error> {
        let mut draft = Self { module, group: query.number, table: BTreeMap::new(), variables: BTreeMap::new() };
        for uses in module.uses(query.number, entry_points)?.chunk_by(|a, b| a.needs.binding == b.needs.binding) {
            let entry = binding::mended(uses[0].needs, uses);
            draft.table.insert(entry.binding, Written { entry, counted_by: None });
        }
        groups::resources(entry_points).filter(|it| it.group == query.number).for_each(|used| draft.add(*used));
        if query.entry_points.is_none() {
            for unused in module.unused(entry_points)? {
                if unused.group == query.number && !draft.table.contains_key(&unused.entry.binding) {
                    draft.add(unused);
                }
            }
        }
        if draft.table.is_empty() {
            module.is_declared(query.number, entry_points)?;
        }
        Ok(draft)
    }

    fn add(&mut self, resource: Resource) {
        self.table.entry(resource.entry.binding).or_insert(Written { entry: resource.entry, counted_by: None });
        self.variables.entry(self.module.variable(&resource).name).or_default().push(resource);
    }

    fn apply(&mut self, choice: &Choice, index: usize) -> Result<(), Error> {
        let name = choice.variable.as_str();
        let Some(resources) = self.variables.get(name) else {
            let error = Error::new(format!("group {} has no entry for a variable `{name}`", self.group));
            return Err(error.offer(name, "variables", self.variables.keys().copied()).not_found());
        };
        for resource in resources {
            let Some(written) = self.table.get_mut(&resource.entry.binding) else { continue };
            choose(choice, resource, &mut written.entry).map_err(|cause| {
                let error = Error::at(self.module.item(resource.id).place(), format_args!("`{name}` {cause}"));
                error.note("Remove the option.").of_kind(ErrorKind::Option)
            })?;
            written.counted_by = choice.counted.then_some(index).or(written.counted_by);
        }
        Ok(())
    }

    fn arrays_have_lengths(&self) -> Result<(), Error> {
        let mut open = self.variables.values().flatten().filter(|resource| resource.open_array);
        let Some(array) = open.find(|array| !self.table[&array.entry.binding].is_array()) else {
            return Ok(());
        };
        let item = self.module.item(array.id);
        let error = Error::at(item.place(), format_args!("`{}` is a binding array of no stated length", item.name()));
        let fix = format!("Give the number of resources that the program binds: `{}(count = ..)`.", item.name());
        Err(error.note(fix).blame(Culprit::Subject))
    }

    fn stop_filtering_what_cannot_be(&mut self, entry_points: &[EntryPoint]) {
        for (texture, sampler) in entry_points.iter().flat_map(|entry_point| &entry_point.footprint.samplings) {
            let is_own = texture.group == self.group && sampler.group == self.group;
            if is_own && is_unfilterable(&self.table[&texture.entry.binding].entry) {
                let ty = BindingType::Sampler(SamplerBindingType::NonFiltering);
                self.table.entry(sampler.entry.binding).and_modify(|written| written.entry.ty = ty);
            }
        }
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
