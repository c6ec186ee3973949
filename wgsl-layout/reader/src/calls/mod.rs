//! Which resources each entry point uses, by naga's analysis of its calls: the same analysis that
//! wgpu checks a layout against.
//!
//! `code` makes plain WGSL of one function, `reach` gathers what naga needs, and `resource` says
//! which entry a variable asks for. A module remembers the answers, so no entry point is analysed twice.

mod code;
mod reach;
mod resource;

use std::collections::{BTreeMap, HashMap};
use std::error::Error as _;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, GlobalVariable, Handle};
use reach::Reached;
pub(crate) use resource::Resource;

use crate::lower::Lowered;
use crate::module::{Id, Item, with_declared_names};
use crate::scan::Fast;
use crate::{Error, Module};

/// What an entry point uses. A variable's own has only that variable.
#[derive(Default)]
pub(crate) struct Footprint {
    pub resources: Vec<Resource>,
    /// Each texture with each sampler that it is sampled with.
    pub samplings: Vec<(Resource, Resource)>,
}

#[derive(Default)]
pub(crate) struct Footprints(Mutex<BTreeMap<Id, Arc<Footprint>>>);

impl Module {
    /// The footprints of some entry points or variables, in their order.
    pub(crate) fn footprints(&self, roots: &[Item]) -> Result<Vec<Arc<Footprint>>, Error> {
        let mut known = self.footprints.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = roots.iter().filter(|root| !known.contains_key(&root.id)).copied().collect();
        if !new.is_empty() {
            known.extend(new.iter().map(|root| root.id).zip(self.analyse(&new)?.into_iter().map(Arc::new)));
        }
        Ok(roots.iter().map(|root| Arc::clone(&known[&root.id])).collect())
    }

    fn analyse(&self, roots: &[Item]) -> Result<Vec<Footprint>, Error> {
        let reached = Reached::of(self, roots)?;
        let lowered = reached.slice(roots)?.lower()?;
        let (module, info) = (&lowered.module, validate(&lowered)?);

        let name = |item: Item| if self.is_linked { item.unique_name() } else { item.name().into() };
        let items: HashMap<_, _, Fast> = reached.variables().map(|item| (name(item), item)).collect();
        let variables = module.global_variables.iter().filter(|(_, variable)| {
            matches!(variable.space, AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Handle)
        });
        let variables: BTreeMap<_, _> = variables
            .filter_map(|(handle, variable)| {
                let item = *items.get(variable.name.as_ref()?)?;
                Some((handle, (item.id, Resource::of(item, variable, module))))
            })
            .collect();
        let functions: HashMap<_, _, Fast> =
            module.functions.iter().map(|(handle, function)| (function.name.as_ref(), &info[handle])).collect();

        let by_id: BTreeMap<_, _> = variables.values().map(|(id, resource)| (*id, resource)).collect();
        let footprint = |root: &Item| match (functions.get(&Some(&name(*root))), by_id.get(&root.id)) {
            (Some(function), _) => footprint_of(function, &variables),
            (_, Some(&resource)) => Ok(Footprint { resources: vec![resource.clone()?], samplings: Vec::new() }),
            (None, None) => Ok(Footprint::default()),
        };
        roots.iter().map(footprint).collect()
    }
}

type Variables = BTreeMap<Handle<GlobalVariable>, (Id, Result<Resource, Error>)>;

fn footprint_of(function: &FunctionInfo, variables: &Variables) -> Result<Footprint, Error> {
    let used = variables.iter().filter(|(handle, _)| !function[**handle].is_empty());
    let resources = used.map(|(_, (_, resource))| resource.clone()).collect::<Result<_, _>>()?;
    let resource = |handle| variables.get(&handle)?.1.clone().ok();
    let samplings = function.sampling_set.iter().filter_map(|key| resource(key.image).zip(resource(key.sampler)));
    Ok(Footprint { resources, samplings: samplings.collect() })
}

/// Runs naga's analysis, with none of its checks that can be left out: those are not ours to make.
fn validate(lowered: &Lowered) -> Result<ModuleInfo, Error> {
    let mut validator = Validator::new(ValidationFlags::empty(), Capabilities::all());
    let error = match panic::catch_unwind(AssertUnwindSafe(|| validator.validate(&lowered.module))) {
        Ok(Ok(info)) => return Ok(info),
        Ok(Err(error)) => error,
        Err(_) => return Err(lowered.slice.at_last_part("naga could not analyse this declaration, or one near it")),
    };
    let causes = std::iter::successors(error.as_inner().source(), |cause| (*cause).source());
    let span = error.spans().last().map_or(naga::Span::UNDEFINED, |(span, _)| *span);
    let explained = lowered.error_at(span, "naga cannot tell which variables this code uses");
    Err(causes.last().map(|cause| with_declared_names(&cause.to_string())).into_iter().fold(explained, Error::note))
}
