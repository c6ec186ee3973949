//! Random entries that a device has the features for, and the WGSL that goes with each.

use std::num::NonZeroU32;

use wgpu::{
    BindGroupLayoutEntry as Entry, BindingType as Type, BufferBindingType, Features, SamplerBindingType, ShaderStages,
    StorageTextureAccess as Access, TextureFormat, TextureFormatFeatureFlags, TextureSampleType as Sample,
    TextureViewDimension as Dimension,
};
use wgsl_layout_tests::rng::Rng;

pub const DIMENSIONS: [Dimension; 6] =
    [Dimension::D1, Dimension::D2, Dimension::D2Array, Dimension::Cube, Dimension::CubeArray, Dimension::D3];
pub const SAMPLES: [Sample; 5] = [
    Sample::Float { filterable: true },
    Sample::Float { filterable: false },
    Sample::Depth,
    Sample::Sint,
    Sample::Uint,
];
pub const SAMPLERS: [SamplerBindingType; 3] =
    [SamplerBindingType::Filtering, SamplerBindingType::NonFiltering, SamplerBindingType::Comparison];
pub const SPACES: [BufferBindingType; 3] = [
    BufferBindingType::Uniform,
    BufferBindingType::Storage { read_only: true },
    BufferBindingType::Storage { read_only: false },
];
pub const ACCESSES: [Access; 4] = [Access::WriteOnly, Access::ReadOnly, Access::ReadWrite, Access::Atomic];
pub const FORMATS: [TextureFormat; 10] = {
    use TextureFormat::*;
    [R32Float, R32Uint, R32Sint, Rg32Float, Rgba8Unorm, Rgba8Snorm, Rgba8Uint, Rgba16Float, Rgba16Sint, Rgba32Float]
};

/// The structs that [`BUFFERS`] names.
pub const STRUCTS: &str = "\
struct Light { color: vec3f, range: f32, to_world: mat3x3f }
struct Scene { count: u32, lights: array<Light, LIGHTS> }
struct List { count: vec4u, items: array<u32> }
const LIGHTS = 2;
";

/// A type, the way to a number in it, its least binding size, and whether it has a fixed size.
const BUFFERS: [(&str, &str, u64, bool); 7] = [
    ("f32", "", 4, true),
    ("vec3f", ".y", 12, true),
    ("mat4x4f", "[1].x", 64, true),
    ("Light", ".range", 64, true),
    ("Scene", ".lights[1].range", 144, true),
    ("List", ".items[0]", 32, false),
    ("array<vec3f>", "[0].x", 16, false),
];

/// What a device allows.
pub struct Abilities {
    features: Features,
    formats: [TextureFormatFeatureFlags; FORMATS.len()],
}

impl Abilities {
    pub fn of(adapter: &wgpu::Adapter, device: &wgpu::Device) -> Self {
        let formats = FORMATS.map(|format| adapter.get_texture_format_features(format).flags);
        Self { features: device.features(), formats }
    }

    pub fn allow(&self, entry: &Entry) -> bool {
        let (storage, texture) = (Features::STORAGE_RESOURCE_BINDING_ARRAY, Features::TEXTURE_BINDING_ARRAY);
        let (for_arrays, writes) = match entry.ty {
            Type::Buffer { ty: BufferBindingType::Storage { read_only }, .. } => {
                (Features::BUFFER_BINDING_ARRAY | storage, !read_only)
            }
            Type::Buffer { .. } => (Features::BUFFER_BINDING_ARRAY, false),
            Type::StorageTexture { access, format, .. } => {
                let (flag, feature) = match access {
                    Access::WriteOnly => (TextureFormatFeatureFlags::STORAGE_WRITE_ONLY, Features::empty()),
                    Access::ReadOnly => (TextureFormatFeatureFlags::STORAGE_READ_ONLY, Features::empty()),
                    Access::ReadWrite => (TextureFormatFeatureFlags::STORAGE_READ_WRITE, Features::empty()),
                    Access::Atomic => (TextureFormatFeatureFlags::STORAGE_ATOMIC, Features::TEXTURE_ATOMIC),
                };
                let index = FORMATS.iter().position(|known| *known == format).unwrap();
                if !self.formats[index].contains(flag) || !self.features.contains(feature) {
                    return false;
                }
                (texture | storage, access != Access::ReadOnly)
            }
            _ => (texture, false),
        };
        let vertex_writes = writes && entry.visibility.contains(ShaderStages::VERTEX);
        (entry.count.is_none() || self.features.contains(for_arrays))
            && (!vertex_writes || self.features.contains(Features::VERTEX_WRITABLE_STORAGE))
    }
}

/// Any type, including those that no layout may have.
pub fn any_type(rng: &mut Rng) -> Type {
    match rng.below(9) {
        0..3 => Type::Buffer { ty: rng.pick(&SPACES), has_dynamic_offset: rng.one_in(6), min_binding_size: None },
        3..5 => Type::Sampler(rng.pick(&SAMPLERS)),
        5..8 => Type::Texture {
            sample_type: rng.pick(&SAMPLES),
            view_dimension: if rng.one_in(2) { Dimension::D2 } else { rng.pick(&DIMENSIONS) },
            multisampled: rng.one_in(6),
        },
        _ => Type::StorageTexture {
            access: rng.pick(&ACCESSES),
            format: rng.pick(&FORMATS),
            view_dimension: rng.pick(&DIMENSIONS),
        },
    }
}

/// A variable of the shader, with the entry that is right for it if every stage uses it.
pub struct Resource {
    pub name: String,
    pub group: u32,
    pub entry: Entry,
    /// The shader does not state this binding array's length.
    pub open_array: bool,
    /// Its type, or its element's.
    pub ty: String,
    path: &'static str,
}

impl Resource {
    /// wgpu wants no binding array in a group with a uniform buffer or a dynamic offset.
    pub fn random(rng: &mut Rng, abilities: &Abilities, group: u32, binding: u32, arrays: bool) -> Self {
        loop {
            let count = NonZeroU32::new(rng.between(1, 3) as u32).filter(|_| arrays && rng.one_in(2));
            let mut entry = Entry { binding, visibility: ShaderStages::VERTEX, ty: any_type(rng), count };
            let Some((ty, path)) = declarable(&mut entry, rng, arrays).filter(|_| abilities.allow(&entry)) else {
                continue;
            };
            let open_array = count.is_some() && rng.one_in(2);
            return Self { name: format!("r{group}_{binding}"), group, entry, open_array, ty, path };
        }
    }

    pub fn declaration(&self, group: &str) -> String {
        let space = match self.entry.ty {
            Type::Buffer { ty: BufferBindingType::Uniform, .. } => "<uniform>",
            Type::Buffer { ty: BufferBindingType::Storage { read_only: true }, .. } => "<storage>",
            Type::Buffer { .. } => "<storage, read_write>",
            _ => "",
        };
        let ty = match self.entry.count {
            Some(_) if self.open_array => format!("binding_array<{}>", self.ty),
            Some(count) => format!("binding_array<{}, {count}>", self.ty),
            None => self.ty.clone(),
        };
        format!("@group({group}) @binding({}) var{space} {}: {ty};\n", self.entry.binding, self.name)
    }

    /// The variable, or its first element.
    pub fn value(&self) -> String {
        format!("{}{}", self.name, if self.entry.count.is_some() { "[0]" } else { "" })
    }

    /// A statement that uses it alone.
    pub fn touch(&self, rng: &mut Rng) -> String {
        let (value, path) = (self.value(), self.path);
        match self.entry.ty {
            Type::Buffer { .. } if rng.one_in(4) => {
                format!("{{ let pointer = &{value}{}; }}", path.trim_end_matches(['.', 'x', 'y']))
            }
            Type::Buffer { .. } => format!("sum += f32({value}{path});"),
            Type::Sampler(_) => format!("_ = {value};"),
            Type::Texture { view_dimension: Dimension::D1, .. }
            | Type::StorageTexture { view_dimension: Dimension::D1, .. } => {
                format!("sum += f32(textureDimensions({value}));")
            }
            _ => format!("sum += f32(textureDimensions({value}).x);"),
        }
    }

    /// An expression in which `t`, this texture, is sampled with `s`, if the two go together.
    pub fn sampled_with(&self, sampler: &Self) -> Option<String> {
        let (Type::Texture { sample_type, view_dimension, multisampled: false }, Type::Sampler(kind)) =
            (self.entry.ty, sampler.entry.ty)
        else {
            return None;
        };
        let at = match view_dimension {
            Dimension::D1 => return None,
            Dimension::D2 => "vec2f()",
            Dimension::D2Array => "vec2f(), 0",
            Dimension::Cube | Dimension::D3 => "vec3f(1)",
            Dimension::CubeArray => "vec3f(1), 0",
        };
        Some(match (sample_type, kind == SamplerBindingType::Comparison) {
            (Sample::Depth, true) => format!("textureSampleCompareLevel(t, s, {at}, 0.5)"),
            (Sample::Depth, false) => format!("textureSampleLevel(t, s, {at}, 0)"),
            (Sample::Float { .. }, false) => format!("textureSampleLevel(t, s, {at}, 0.0).x"),
            (_, false) if view_dimension != Dimension::D3 => format!("f32(textureGather(0, t, s, {at}).x)"),
            _ => return None,
        })
    }
}

/// The WGSL type for an entry, if there is one, and the way to a number in it.
fn declarable(entry: &mut Entry, rng: &mut Rng, arrays: bool) -> Option<(String, &'static str)> {
    let suffix = |dimension| {
        ["1d", "2d", "2d_array", "cube", "cube_array", "3d"][DIMENSIONS.iter().position(|it| *it == dimension).unwrap()]
    };
    let ty = match &mut entry.ty {
        Type::Buffer { ty, has_dynamic_offset, min_binding_size } => {
            let (name, path, size, is_fixed) = rng.pick(&BUFFERS);
            let is_uniform = *ty == BufferBindingType::Uniform;
            let is_struct = name.starts_with(char::is_uppercase);
            *min_binding_size = wgpu::BufferSize::new(size);
            let fits_group = !(arrays && (is_uniform || *has_dynamic_offset));
            let fits_type = (is_fixed || !is_uniform) && (entry.count.is_none() || is_struct);
            return (fits_group && fits_type).then(|| (name.into(), path));
        }
        Type::Sampler(SamplerBindingType::Comparison) => "sampler_comparison".into(),
        Type::Sampler(_) => "sampler".into(),
        Type::Texture { sample_type, view_dimension, multisampled } => {
            let shape = match (*multisampled, *view_dimension) {
                (true, _) if *sample_type == (Sample::Float { filterable: true }) => return None,
                (true, Dimension::D2) => "multisampled_2d",
                (true, _) => return None,
                (false, dimension) => suffix(dimension),
            };
            match sample_type {
                Sample::Depth if matches!(view_dimension, Dimension::D1 | Dimension::D3) => return None,
                Sample::Depth => format!("texture_depth_{shape}"),
                Sample::Float { .. } => format!("texture_{shape}<f32>"),
                Sample::Sint => format!("texture_{shape}<i32>"),
                Sample::Uint => format!("texture_{shape}<u32>"),
            }
        }
        Type::StorageTexture { view_dimension: Dimension::Cube | Dimension::CubeArray, .. } => return None,
        Type::StorageTexture { access, format, view_dimension } => {
            let access =
                ["write", "read", "read_write", "atomic"][ACCESSES.iter().position(|it| it == access).unwrap()];
            format!("texture_storage_{}<{}, {access}>", suffix(*view_dimension), format!("{format:?}").to_lowercase())
        }
        _ => return None,
    };
    Some((ty, ""))
}
