//! wgpu's rules for a layout and for a pipeline, apart from a device's features and limits.

use super::description::{Group, Sampling, Table, Use};
use super::entry::{
    BindGroupLayoutEntry as Entry, BindingType as Type, BufferBindingType, SamplerBindingType, ShaderStages,
    StorageTextureAccess, TextureSampleType as Sample, TextureViewDimension as Dimension,
};

#[derive(Clone, Copy, Debug)]
pub enum Fault<'a> {
    /// The table has no entry for a variable.
    Missing(&'a Use<'a>),
    /// An entry does not serve its variable.
    Unserved(&'a Use<'a>, &'a Entry, Clash),
    /// A sampler that filters meets a texture that is not filterable.
    Filters(&'a Sampling<'a>),
    /// A texture is not filterable, and its sampler's table is not given.
    UnseenSampler(&'a Sampling<'a>),
    /// wgpu creates no layout with this entry, whatever the shader.
    Refused(&'a Entry, Flaw),
}

/// The first respect in which an entry fails a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// The kind of resource, or its access, dimension, sample type or format.
    Type,
    Size {
        given: u64,
        needed: u64,
    },
    FiltersIntegers,
    Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Repeated,
    MultisampledFilterable,
    MultisampledNot2d,
    CubeStorage,
    ExternalArray,
    UniformBesideArray { array: u32 },
    DynamicBesideArray { array: u32 },
}

/// Whether `tables[own]` serves the group. The other tables are asked only about samplers.
pub const fn compare<'a>(group: &Group<'a>, tables: &[Table<'a>], own: usize) -> Result<(), Fault<'a>> {
    let table = &tables[own];
    attempt!(no_binding_repeats(table.entries));
    attempt!(serves_each(group.uses, table.entries));
    attempt!(can_be_created(table));
    filters_only_what_it_may(group.samplings, table, tables)
}

const fn no_binding_repeats(mut entries: &[Entry]) -> Result<(), Fault<'_>> {
    while let [entry, rest @ ..] = entries {
        if matches!(rest, [next, ..] if next.binding == entry.binding) {
            return Err(Fault::Refused(entry, Flaw::Repeated));
        }
        entries = rest;
    }
    Ok(())
}

const fn serves_each<'a>(mut uses: &'a [Use], mut entries: &'a [Entry]) -> Result<(), Fault<'a>> {
    while let [used, later_uses @ ..] = uses {
        match entries {
            [entry, later @ ..] if entry.binding < used.needs.binding => entries = later,
            [entry, ..] if entry.binding == used.needs.binding => match clash(entry, &used.needs) {
                Some(clash) => return Err(Fault::Unserved(used, entry, clash)),
                None => uses = later_uses,
            },
            _ => return Err(Fault::Missing(used)),
        }
    }
    Ok(())
}

const fn clash(entry: &Entry, needs: &Entry) -> Option<Clash> {
    match type_clash(&entry.ty, &needs.ty) {
        None if !entry.visibility.contains(needs.visibility) => Some(Clash::Visibility),
        clash => clash,
    }
}

const fn type_clash(given: &Type, needed: &Type) -> Option<Clash> {
    use BufferBindingType::{Storage, Uniform};
    use SamplerBindingType::{Comparison, Filtering, NonFiltering};
    use StorageTextureAccess::{ReadWrite, WriteOnly};

    let fits = match (*given, *needed) {
        (Type::Buffer { ty, min_binding_size, .. }, Type::Buffer { ty: its_ty, min_binding_size: its_size, .. }) => {
            let same_space = match (ty, its_ty) {
                (Uniform, Uniform) => true,
                (Storage { read_only }, Storage { read_only: its_read_only }) => read_only == its_read_only,
                _ => false,
            };
            match (min_binding_size, its_size) {
                (Some(given), Some(needed)) if same_space && given.get() < needed.get() => {
                    return Some(Clash::Size { given: given.get(), needed: needed.get() });
                }
                _ => same_space,
            }
        }
        (Type::Sampler(Filtering), Type::Sampler(NonFiltering)) => return Some(Clash::FiltersIntegers),
        (Type::Sampler(kind), Type::Sampler(its_kind)) => matches!(kind, Comparison) == matches!(its_kind, Comparison),
        (
            Type::Texture { sample_type, view_dimension, multisampled },
            Type::Texture { sample_type: its_type, view_dimension: its_dimension, multisampled: its_multisampled },
        ) => {
            let same_kind = matches!(
                (sample_type, its_type),
                (Sample::Float { .. }, Sample::Float { .. })
                    | (Sample::Depth, Sample::Depth)
                    | (Sample::Sint, Sample::Sint)
                    | (Sample::Uint, Sample::Uint)
            );
            same_kind && view_dimension.is(its_dimension) && multisampled == its_multisampled
        }
        (
            Type::StorageTexture { access, format, view_dimension },
            Type::StorageTexture { access: its_access, format: its_format, view_dimension: its_dimension },
        ) => {
            let allowed = access.is(its_access) || matches!((access, its_access), (ReadWrite, WriteOnly));
            allowed && format.is(its_format) && view_dimension.is(its_dimension)
        }
        (Type::AccelerationStructure { vertex_return }, Type::AccelerationStructure { vertex_return: its_return }) => {
            vertex_return == its_return
        }
        (Type::ExternalTexture, Type::ExternalTexture) => true,
        _ => false,
    };
    if fits { None } else { Some(Clash::Type) }
}

const fn can_be_created<'a>(table: &Table<'a>) -> Result<(), Fault<'a>> {
    let (mut entries, mut array) = (table.entries, None);
    while let [entry, rest @ ..] = entries {
        if let Some(flaw) = flaw(entry) {
            return Err(Fault::Refused(entry, flaw));
        } else if entry.count.is_some() {
            array = Some(entry.binding);
        }
        entries = rest;
    }
    match array {
        Some(array) if table.arrays_apart => may_stand_beside(array, table.entries),
        _ => Ok(()),
    }
}

const fn flaw(entry: &Entry) -> Option<Flaw> {
    match entry.ty {
        Type::Texture { multisampled: true, sample_type: Sample::Float { filterable: true }, .. } => {
            Some(Flaw::MultisampledFilterable)
        }
        Type::Texture { multisampled: true, view_dimension, .. } if !view_dimension.is(Dimension::D2) => {
            Some(Flaw::MultisampledNot2d)
        }
        Type::StorageTexture { view_dimension: Dimension::Cube | Dimension::CubeArray, .. } => Some(Flaw::CubeStorage),
        Type::ExternalTexture if entry.count.is_some() => Some(Flaw::ExternalArray),
        _ => None,
    }
}

const fn may_stand_beside(array: u32, mut entries: &[Entry]) -> Result<(), Fault<'_>> {
    while let [entry, rest @ ..] = entries {
        // wgpu counts uniform buffers stage by stage, but not in these two. An external texture has one.
        let is_counted = entry.visibility.without(ShaderStages::TASK.union(ShaderStages::MESH)).first().is_some();
        match entry.ty {
            _ if entry.count.is_some() => {}
            Type::Buffer { ty: BufferBindingType::Uniform, .. } | Type::ExternalTexture if is_counted => {
                return Err(Fault::Refused(entry, Flaw::UniformBesideArray { array }));
            }
            Type::Buffer { has_dynamic_offset: true, .. } => {
                return Err(Fault::Refused(entry, Flaw::DynamicBesideArray { array }));
            }
            _ => {}
        }
        entries = rest;
    }
    Ok(())
}

const fn filters_only_what_it_may<'a>(
    mut samplings: &'a [Sampling],
    table: &Table,
    tables: &[Table],
) -> Result<(), Fault<'a>> {
    while let [sampling, rest @ ..] = samplings {
        if let Some(Entry { ty: Type::Texture { sample_type: Sample::Float { filterable: false }, .. }, .. }) =
            table.entry(sampling.texture_binding)
        {
            let Some(sampler_table) = sampling.sampler_table else {
                return Err(Fault::UnseenSampler(sampling));
            };
            if let Some(Entry { ty: Type::Sampler(SamplerBindingType::Filtering), .. }) =
                tables[sampler_table].entry(sampling.sampler_binding)
            {
                return Err(Fault::Filters(sampling));
            }
        }
        samplings = rest;
    }
    Ok(())
}

/// The entry nearest to `entry` that serves each use of its binding. What the shader leaves open,
/// such as a dynamic offset or a stage that another shader needs, stays as it is.
pub const fn mended(mut entry: Entry, mut uses: &[Use]) -> Entry {
    while let [Use { needs, .. }, rest @ ..] = uses {
        if needs.binding == entry.binding {
            entry.visibility = entry.visibility.union(needs.visibility);
            if type_clash(&entry.ty, &needs.ty).is_some() || flaw(&entry).is_some() {
                entry.ty = with_choices_of(entry.ty, needs.ty);
            }
            if entry.count.is_none() {
                entry.count = needs.count;
            }
        }
        uses = rest;
    }
    entry
}

const fn with_choices_of(given: Type, mut needed: Type) -> Type {
    match (given, &mut needed) {
        (Type::Buffer { has_dynamic_offset: chosen, .. }, Type::Buffer { has_dynamic_offset, .. }) => {
            *has_dynamic_offset = chosen;
        }
        (
            Type::Texture { sample_type: Sample::Float { filterable: false }, .. },
            Type::Texture { sample_type: Sample::Float { filterable }, .. },
        ) => *filterable = false,
        _ => {}
    }
    needed
}

/// Two of the uses of one binding that no entry serves together, if there are such.
pub fn conflict<'a>(uses: &'a [Use<'a>]) -> Option<(&'a Use<'a>, &'a Use<'a>)> {
    let entry = mended(uses.first()?.needs, uses);
    let unserved = uses.iter().find(|used| clash(&entry, &used.needs).is_some())?;
    let served = uses.iter().rfind(|used| clash(&entry, &used.needs).is_none())?;
    Some((unserved, served))
}
