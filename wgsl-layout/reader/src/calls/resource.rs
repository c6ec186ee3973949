//! From a variable in naga's terms to the entry that it needs.

use std::num::NonZeroU32;

use naga::{AddressSpace, ArraySize, GlobalVariable, ImageClass, ImageDimension, ScalarKind, StorageAccess, TypeInner};
use wgsl_layout_core::binding::entry::{
    BindGroupLayoutEntry as Entry, BindingType, BufferBindingType, BufferSize, SamplerBindingType, ShaderStages,
    StorageTextureAccess, TextureFormat, TextureSampleType, TextureViewDimension,
};
use wgsl_layout_core::with_binding_names;

use crate::Error;
use crate::module::{Id, Item};

/// A variable that a bind group supplies.
#[derive(Clone, Copy)]
pub(crate) struct Resource {
    pub id: Id,
    pub group: u32,
    /// Visible to no stage yet.
    pub entry: Entry,
    /// It is a binding array whose length the shader leaves to the layout.
    pub open_array: bool,
}

impl Resource {
    pub(super) fn of(item: Item, variable: &GlobalVariable, module: &naga::Module) -> Result<Self, Error> {
        let Some(numbers) = &variable.binding else {
            let cause = format!("`{}` has no `@group` and `@binding`", item.name());
            return Err(Error::at(item.place(), cause).note("Without them, it is not known which entry is its own."));
        };
        let (element, length) = match &module.types[variable.ty].inner {
            TypeInner::BindingArray { base, size } => (&module.types[*base].inner, Some(*size)),
            other => (other, None),
        };
        let count: Option<NonZeroU32> = match length {
            Some(ArraySize::Constant(count)) => Some(count),
            _ => None,
        };
        let ty = match *element {
            TypeInner::Image { dim, arrayed, class } => texture(dimension(dim, arrayed), class),
            TypeInner::Sampler { comparison: true } => BindingType::Sampler(SamplerBindingType::Comparison),
            TypeInner::Sampler { comparison: false } => BindingType::Sampler(SamplerBindingType::Filtering),
            TypeInner::AccelerationStructure { vertex_return } => BindingType::AccelerationStructure { vertex_return },
            _ => buffer(variable.space, element.size(module.to_ctx())),
        };
        let entry = Entry { binding: numbers.binding, visibility: ShaderStages::NONE, ty, count };
        Ok(Self { id: item.id, group: numbers.group, entry, open_array: length.is_some() && count.is_none() })
    }
}

fn buffer(space: AddressSpace, size: u32) -> BindingType {
    let ty = match space {
        AddressSpace::Storage { access } => {
            BufferBindingType::Storage { read_only: !access.contains(StorageAccess::STORE) }
        }
        _ => BufferBindingType::Uniform,
    };
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: BufferSize::new(size.into()) }
}

fn dimension(dimension: ImageDimension, arrayed: bool) -> TextureViewDimension {
    match (dimension, arrayed) {
        (ImageDimension::D1, _) => TextureViewDimension::D1,
        (ImageDimension::D2, false) => TextureViewDimension::D2,
        (ImageDimension::D2, true) => TextureViewDimension::D2Array,
        (ImageDimension::D3, _) => TextureViewDimension::D3,
        (ImageDimension::Cube, false) => TextureViewDimension::Cube,
        (ImageDimension::Cube, true) => TextureViewDimension::CubeArray,
    }
}

fn texture(view_dimension: TextureViewDimension, class: ImageClass) -> BindingType {
    let (sample_type, multisampled) = match class {
        ImageClass::Sampled { kind: ScalarKind::Sint, multi } => (TextureSampleType::Sint, multi),
        ImageClass::Sampled { kind: ScalarKind::Uint, multi } => (TextureSampleType::Uint, multi),
        ImageClass::Sampled { multi, .. } => (TextureSampleType::Float { filterable: !multi }, multi),
        ImageClass::Depth { multi } => (TextureSampleType::Depth, multi),
        ImageClass::External => return BindingType::ExternalTexture,
        ImageClass::Storage { format, access } => {
            let access = match access {
                StorageAccess::LOAD => StorageTextureAccess::ReadOnly,
                StorageAccess::STORE => StorageTextureAccess::WriteOnly,
                _ if access.contains(StorageAccess::ATOMIC) => StorageTextureAccess::Atomic,
                _ => StorageTextureAccess::ReadWrite,
            };
            return BindingType::StorageTexture { access, format: texture_format(format), view_dimension };
        }
    };
    BindingType::Texture { sample_type, view_dimension, multisampled }
}

macro_rules! define_texture_format {
    (() $stages:tt [$($format:ident)+]) => {
        fn texture_format(format: naga::StorageFormat) -> TextureFormat {
            match format {
                $(naga::StorageFormat::$format => TextureFormat::$format),+
            }
        }
    };
}

with_binding_names!(define_texture_format!());
