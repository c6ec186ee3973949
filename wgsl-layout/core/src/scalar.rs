//! The scalars of both languages.

/// A number type, by its Rust name. WGSL's scalars have the same names.
///
/// ```
/// # use wgsl_layout_core::scalar::Scalar;
/// assert_eq!((Scalar::F16.name(), Scalar::F16.size()), ("f16", 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scalar {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F16,
    F32,
    F64,
    /// Agrees with nothing: WGSL's `bool` is not host-shareable.
    Bool,
    /// Agrees with nothing: its width depends on the target.
    Usize,
    /// Agrees with nothing: its width depends on the target.
    Isize,
}

impl Scalar {
    /// In the order of their discriminants.
    #[doc(hidden)]
    pub const ALL: [Self; 14] = {
        use Scalar::*;
        [U8, I8, U16, I16, U32, I32, U64, I64, F16, F32, F64, Bool, Usize, Isize]
    };

    /// The type's name, such as `"f32"`.
    pub const fn name(self) -> &'static str {
        ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f16", "f32", "f64", "bool", "usize", "isize"]
            [self as usize]
    }

    /// The type's size in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 | Self::Bool => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
            Self::Usize | Self::Isize => size_of::<usize>(),
        }
    }

    pub(crate) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    /// Whether four bytes of this make up a packed `u32`.
    pub(crate) const fn packs(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::F16)
    }

    /// The name to write in Rust source.
    pub(crate) const fn rust_path(self) -> &'static str {
        if self.is(Self::F16) { "half::f16" } else { self.name() }
    }
}
