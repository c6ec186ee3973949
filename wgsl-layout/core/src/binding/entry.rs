//! An entry of a bind group layout.
//!
//! These types copy wgpu's, name for name. So one spelling of an entry serves as the fix in a
//! message, as a table in the user's wgpu, and as the data of a generated check.

use core::num::{NonZeroU32, NonZeroU64};

pub type BufferSize = NonZeroU64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BindGroupLayoutEntry {
    pub binding: u32,
    pub visibility: ShaderStages,
    pub ty: BindingType,
    pub count: Option<NonZeroU32>,
}

impl BindGroupLayoutEntry {
    /// What fills an array until its entries are known.
    pub const BLANK: Self =
        Self { binding: 0, visibility: ShaderStages::NONE, ty: BindingType::ExternalTexture, count: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingType {
    Buffer { ty: BufferBindingType, has_dynamic_offset: bool, min_binding_size: Option<BufferSize> },
    Sampler(SamplerBindingType),
    Texture { sample_type: TextureSampleType, view_dimension: TextureViewDimension, multisampled: bool },
    StorageTexture { access: StorageTextureAccess, format: TextureFormat, view_dimension: TextureViewDimension },
    AccelerationStructure { vertex_return: bool },
    ExternalTexture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferBindingType {
    Uniform,
    Storage { read_only: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureSampleType {
    Float { filterable: bool },
    Depth,
    Sint,
    Uint,
}

/// Declares enums without fields whose variants know their names.
macro_rules! named_enums {
    ($($(#[$attribute:meta])* $name:ident { $($variant:ident),+ })+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant)),+
                }
            }

            /// `==`, for `const`.
            pub const fn is(self, other: Self) -> bool {
                self as u8 == other as u8
            }
        }
    )+};
}

named_enums! {
    SamplerBindingType { Filtering, NonFiltering, Comparison }
    TextureViewDimension { D1, D2, D2Array, Cube, CubeArray, D3 }
    StorageTextureAccess { WriteOnly, ReadOnly, ReadWrite, Atomic }
}

/// Passes the stages and the formats of storage textures to a macro, by wgpu's names. Each stage
/// has the attribute of its entry points. naga has the same names for the formats.
#[doc(hidden)]
#[macro_export]
macro_rules! with_binding_names {
    ($($callback:ident)::+!($($argument:tt)*)) => {
        $($callback)::+! {
            ($($argument)*)
            [
                VERTEX "vertex" FRAGMENT "fragment" COMPUTE "compute" TASK "task" MESH "mesh"
                RAY_GENERATION "ray_generation" ANY_HIT "any_hit" CLOSEST_HIT "closest_hit" MISS "miss"
            ]
            [
                R8Unorm R8Snorm R8Uint R8Sint Rg8Unorm Rg8Snorm Rg8Uint Rg8Sint
                Rgba8Unorm Rgba8Snorm Rgba8Uint Rgba8Sint Bgra8Unorm
                R16Unorm R16Snorm R16Uint R16Sint R16Float Rg16Unorm Rg16Snorm Rg16Uint Rg16Sint Rg16Float
                Rgba16Unorm Rgba16Snorm Rgba16Uint Rgba16Sint Rgba16Float
                R32Uint R32Sint R32Float Rg32Uint Rg32Sint Rg32Float Rgba32Uint Rgba32Sint Rgba32Float
                Rgb10a2Uint Rgb10a2Unorm Rg11b10Ufloat R64Uint
            ]
        }
    };
}

macro_rules! define_names {
    (() [$($stage:ident $attribute:literal)+] [$($format:ident)+]) => {
        named_enums! {
            /// `Other` is any format that the shader does not name.
            TextureFormat { $($format,)+ Other }
        }

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum StageBit {
            $($stage),+
        }

        impl ShaderStages {
            $(pub const $stage: Self = Self(1 << StageBit::$stage as u16);)+
        }

        pub const STAGES: &[Stage] =
            &[$(Stage { flag: ShaderStages::$stage, name: stringify!($stage), attribute: $attribute }),+];
    };
}

with_binding_names!(define_names!());

pub struct Stage {
    pub flag: ShaderStages,
    /// The flag's name in wgpu.
    pub name: &'static str,
    /// What marks an entry point of this stage.
    pub attribute: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShaderStages(u16);

impl ShaderStages {
    pub const NONE: Self = Self(0);
    pub const VERTEX_FRAGMENT: Self = Self::VERTEX.union(Self::FRAGMENT);

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn with(self, other: Self, wanted: bool) -> Self {
        if wanted { Self(self.0 | other.0) } else { self }
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub const fn first(self) -> Option<&'static Stage> {
        if self.0 == 0 { None } else { Some(&STAGES[self.0.trailing_zeros() as usize]) }
    }
}
