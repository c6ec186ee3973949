//! The vertex formats of WebGPU, and wgpu's 64-bit ones.

use crate::names;
use crate::scalar::Scalar;

/// WebGPU wants a stride to be a multiple of this, and no attribute aligned to more.
pub(crate) const STRIDE_ALIGN: usize = 4;

/// The most components that an attribute has.
pub(crate) const MOST_LANES: usize = 4;

/// Passes every format to a macro: wgpu's name for it, WebGPU's, the Rust scalar that it is stored
/// in, how many of those, its components, and the kind of input that it feeds. The formats in the
/// second list are missing from some versions of wgpu.
#[doc(hidden)]
#[macro_export]
macro_rules! with_formats {
    ($($callback:ident)::+!($($argument:tt)*)) => {
        $($callback)::+! {
            ($($argument)*)
            [
                Uint32 "uint32" U32 1 1 Uint,
                Uint32x2 "uint32x2" U32 2 2 Uint,
                Uint32x3 "uint32x3" U32 3 3 Uint,
                Uint32x4 "uint32x4" U32 4 4 Uint,
                Sint32 "sint32" I32 1 1 Sint,
                Sint32x2 "sint32x2" I32 2 2 Sint,
                Sint32x3 "sint32x3" I32 3 3 Sint,
                Sint32x4 "sint32x4" I32 4 4 Sint,
                Float32 "float32" F32 1 1 Float,
                Float32x2 "float32x2" F32 2 2 Float,
                Float32x3 "float32x3" F32 3 3 Float,
                Float32x4 "float32x4" F32 4 4 Float,
                Float16x2 "float16x2" F16 2 2 Float,
                Float16x4 "float16x4" F16 4 4 Float,
                Uint8x2 "uint8x2" U8 2 2 Uint,
                Uint8x4 "uint8x4" U8 4 4 Uint,
                Sint8x2 "sint8x2" I8 2 2 Sint,
                Sint8x4 "sint8x4" I8 4 4 Sint,
                Unorm8x2 "unorm8x2" U8 2 2 Float,
                Unorm8x4 "unorm8x4" U8 4 4 Float,
                Snorm8x2 "snorm8x2" I8 2 2 Float,
                Snorm8x4 "snorm8x4" I8 4 4 Float,
                Uint16x2 "uint16x2" U16 2 2 Uint,
                Uint16x4 "uint16x4" U16 4 4 Uint,
                Sint16x2 "sint16x2" I16 2 2 Sint,
                Sint16x4 "sint16x4" I16 4 4 Sint,
                Unorm16x2 "unorm16x2" U16 2 2 Float,
                Unorm16x4 "unorm16x4" U16 4 4 Float,
                Snorm16x2 "snorm16x2" I16 2 2 Float,
                Snorm16x4 "snorm16x4" I16 4 4 Float,
            ]
            [
                Uint8 "uint8" U8 1 1 Uint,
                Sint8 "sint8" I8 1 1 Sint,
                Unorm8 "unorm8" U8 1 1 Float,
                Snorm8 "snorm8" I8 1 1 Float,
                Uint16 "uint16" U16 1 1 Uint,
                Sint16 "sint16" I16 1 1 Sint,
                Unorm16 "unorm16" U16 1 1 Float,
                Snorm16 "snorm16" I16 1 1 Float,
                Float16 "float16" F16 1 1 Float,
                Unorm10_10_10_2 "unorm10-10-10-2" U32 1 4 Float,
                Snorm10_10_10_2 "snorm10-10-10-2" U32 1 4 Float,
                Unorm8x4Bgra "unorm8x4-bgra" U8 4 4 Float,
                Float64 "float64" F64 1 1 Double,
                Float64x2 "float64x2" F64 2 2 Double,
                Float64x3 "float64x3" F64 3 3 Double,
                Float64x4 "float64x4" F64 4 4 Double,
            ]
        }
    };
}

macro_rules! define_formats {
    (() $([$($variant:ident $name:literal $stored:ident $count:literal $components:literal $feeds:ident,)+])+) => {
        const FORMATS: &[Info] = &[$($(
            Info { name: $name, variant: stringify!($variant), stored: Scalar::$stored, count: $count, size: Scalar::$stored.size() * $count, components: $components, feeds: Feeds::$feeds },
        )+)+];
    };
}

with_formats!(define_formats!());

#[derive(Clone, Copy)]
pub(crate) struct Info {
    pub name: &'static str,
    /// wgpu's name for it.
    pub variant: &'static str,
    pub stored: Scalar,
    pub count: usize,
    size: usize,
    pub components: usize,
    feeds: Feeds,
}

#[derive(Clone, Copy)]
enum Feeds {
    Uint,
    Sint,
    Float,
    Double,
}

/// A vertex format, by its position in [`with_formats`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(pub usize);

impl Format {
    pub const COUNT: usize = FORMATS.len();

    /// WebGPU's names, in order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|format| format.name)
    }

    pub(crate) const fn info(self) -> &'static Info {
        &FORMATS[self.0]
    }

    pub(crate) const fn size(self) -> usize {
        FORMATS[self.0].size
    }

    /// WebGPU wants an attribute's offset to be a multiple of this.
    pub(crate) const fn align(self) -> usize {
        if self.size() < STRIDE_ALIGN { self.size() } else { STRIDE_ALIGN }
    }

    /// Whether it may feed an input made of this scalar.
    pub(crate) const fn feeds(self, input: Scalar) -> bool {
        matches!(
            (FORMATS[self.0].feeds, input),
            (Feeds::Uint, Scalar::U32 | Scalar::U16)
                | (Feeds::Sint, Scalar::I32 | Scalar::I16)
                | (Feeds::Float, Scalar::F32 | Scalar::F16)
                | (Feeds::Double, Scalar::F64)
        )
    }

    /// Whether the two differ at most in how many components they have.
    pub(crate) const fn converts_like(self, other: Self) -> bool {
        names::equal(self.family(), other.family())
    }

    /// The name without a count at its end.
    const fn family(self) -> &'static [u8] {
        match self.info().name.as_bytes() {
            [family @ .., b'x', _] | family => family,
        }
    }

    /// Whether it is stored in just these lanes, and gives them to an input made of that scalar.
    pub(crate) const fn carries(self, scalar: Scalar, lanes: usize, input: Scalar) -> bool {
        let info = &FORMATS[self.0];
        info.stored as u8 == scalar as u8 && info.count == lanes && info.components == lanes && self.feeds(input)
    }

    /// The format that gives these lanes as they are, without normalising them.
    pub(crate) const fn plain(stored: Scalar, lanes: usize) -> Option<Self> {
        const PLAIN: &[[Option<Format>; MOST_LANES + 1]; Scalar::ALL.len()] = &{
            let (mut all, mut index) = ([[None; MOST_LANES + 1]; Scalar::ALL.len()], FORMATS.len());
            // Backwards, since the plain format comes before those that normalise.
            while index > 0 {
                index -= 1;
                let Info { stored, count, components, .. } = FORMATS[index];
                if count == components {
                    all[stored as usize][count] = Some(Format(index));
                }
            }
            all
        };
        if lanes <= MOST_LANES { PLAIN[stored as usize][lanes] } else { None }
    }

    /// The first format for `count` of this scalar that feeds `input`.
    pub(crate) const fn of(stored: Scalar, count: usize, input: Scalar) -> Option<Self> {
        let mut format = Self(0);
        while format.0 < Self::COUNT && !format.carries(stored, count, input) {
            format.0 += 1;
        }
        if format.0 < Self::COUNT { Some(format) } else { None }
    }
}
