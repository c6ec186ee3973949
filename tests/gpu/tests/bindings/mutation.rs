//! Small changes to a right layout. Some leave it right.

use std::num::NonZeroU32;

use wgpu::{
    BindGroupLayoutEntry as Entry, BindingType as Type, BufferSize, SamplerBindingType, ShaderStages, TextureSampleType,
};
use wgsl_layout_tests::rng::Rng;

use crate::bindings::resource::{self, ACCESSES, Abilities, DIMENSIONS, FORMATS, SAMPLERS, SAMPLES, SPACES};

const STAGES: [ShaderStages; 3] = [ShaderStages::VERTEX, ShaderStages::FRAGMENT, ShaderStages::COMPUTE];

/// Another layout that the device has the features for.
pub fn mutated(tables: &[Vec<Entry>], rng: &mut Rng, abilities: &Abilities) -> Vec<Vec<Entry>> {
    loop {
        let mut changed = tables.to_vec();
        for _ in 0..rng.pick(&[1, 1, 1, 2]) {
            mutate(&mut changed[rng.below(tables.len())], rng);
        }
        if changed != tables && changed.iter().flatten().all(|entry| abilities.allow(entry)) {
            return changed;
        }
    }
}

fn mutate(table: &mut Vec<Entry>, rng: &mut Rng) {
    if table.is_empty() || rng.one_in(10) {
        let (binding, visibility) = (rng.below(12) as u32, rng.pick(&STAGES));
        return table.push(Entry { binding, visibility, ty: resource::any_type(rng), count: None });
    }
    if rng.one_in(6) {
        return table.iter_mut().for_each(|entry| filter_wrongly(&mut entry.ty));
    }
    let index = rng.below(table.len());
    let entry = &mut table[index];
    match rng.below(16) {
        0 => drop(table.swap_remove(index)),
        1 => table.reverse(),
        2 => entry.binding += 1,
        3 => entry.ty = resource::any_type(rng),
        4 => entry.count = NonZeroU32::new(entry.count.map_or(1, |count| count.get() + 1)),
        5..8 => entry.visibility ^= rng.pick(&STAGES),
        _ => change_a_field(&mut entry.ty, rng),
    }
}

fn filter_wrongly(ty: &mut Type) {
    match ty {
        Type::Sampler(kind @ SamplerBindingType::NonFiltering) => *kind = SamplerBindingType::Filtering,
        Type::Texture { sample_type: TextureSampleType::Float { filterable }, .. } => *filterable = false,
        _ => {}
    }
}

fn change_a_field(ty: &mut Type, rng: &mut Rng) {
    match (ty, rng.below(4)) {
        (Type::Buffer { ty, .. }, 0) => *ty = rng.pick(&SPACES),
        (Type::Buffer { has_dynamic_offset, .. }, 1) => *has_dynamic_offset ^= true,
        (Type::Buffer { min_binding_size, .. }, _) => {
            let size = min_binding_size.map_or(4, BufferSize::get);
            *min_binding_size = BufferSize::new(rng.pick(&[0, size - 1, size / 2, size + 1, size * 2]));
        }
        (Type::Sampler(kind), _) => *kind = rng.pick(&SAMPLERS),
        (Type::Texture { view_dimension, .. } | Type::StorageTexture { view_dimension, .. }, 0) => {
            *view_dimension = rng.pick(&DIMENSIONS);
        }
        (Type::Texture { multisampled, .. }, 1) => *multisampled ^= true,
        (Type::Texture { sample_type, .. }, _) => *sample_type = rng.pick(&SAMPLES),
        (Type::StorageTexture { format, .. }, 1) => *format = rng.pick(&FORMATS),
        (Type::StorageTexture { access, .. }, _) => *access = rng.pick(&ACCESSES),
        _ => {}
    }
}
