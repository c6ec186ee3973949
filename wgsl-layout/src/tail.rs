//! Buffers that end in a runtime-sized array.

#[cfg(feature = "zerocopy")]
use {
    alloc::vec::Vec,
    core::fmt,
    zerocopy::{CastError, FromBytes, Immutable, IntoBytes, KnownLayout},
};

/// A checked struct whose WGSL struct ends in `array<T>`.
///
/// The derive implements it for a header with `tail = T`, and for a struct whose last field is `[T]`.
///
/// ```
/// use wgsl_layout::{Tail, WgslLayout};
///
/// #[derive(WgslLayout)]
/// #[wgsl(source = "struct Cloud { count: u32, points: array<vec3f> }", tail = [f32; 4])]
/// #[repr(C)]
/// struct Cloud { count: u32, _pad: [u32; 3] }
///
/// assert_eq!(Cloud::MIN_BINDING_SIZE, 32);
/// assert_eq!(Cloud::binding_size(3), 64);
/// assert_eq!(Cloud::array_length(64), 3);
/// ```
pub trait Tail {
    /// The array's offset, which is the size of the header.
    const OFFSET: u64;

    /// The distance between the array's elements.
    const STRIDE: u64;

    /// The smallest binding that a device accepts: the struct with one element, rounded up to its
    /// alignment.
    const MIN_BINDING_SIZE: u64;

    /// [`binding_size`](Self::binding_size), or `None` if that overflows.
    #[must_use]
    fn checked_binding_size(len: u64) -> Option<u64> {
        len.checked_mul(Self::STRIDE)?
            .checked_add(Self::OFFSET)?
            .max(Self::MIN_BINDING_SIZE)
            .checked_next_multiple_of(4)
    }

    /// The size of a binding with `len` elements: at least the minimum, and a multiple of 4, as
    /// devices demand. If that overflows it is `u64::MAX`, which no device accepts.
    #[must_use]
    fn binding_size(len: u64) -> u64 {
        Self::checked_binding_size(len).unwrap_or(u64::MAX)
    }

    /// What the shader's `arrayLength` returns for a binding of this size; 0 below the offset.
    ///
    /// This can be more than the `len` given to [`binding_size`](Self::binding_size), because of
    /// the rounding. Where that matters, keep a count in the header.
    #[must_use]
    fn array_length(binding_size: u64) -> u64 {
        binding_size.saturating_sub(Self::OFFSET) / Self::STRIDE
    }

    /// The bytes of a binding: this value, then `elements`, then zeros up to the binding size.
    ///
    /// ```
    /// # use wgsl_layout::{Tail, WgslLayout};
    /// # use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};
    /// #[derive(WgslLayout, IntoBytes, FromBytes, KnownLayout, Immutable)]
    /// #[wgsl(source = "struct List { len: u32, items: array<u32> }", tail = u32)]
    /// #[repr(C)]
    /// struct List { len: u32 }
    ///
    /// let bytes = List { len: 2 }.to_binding(&[7, 8])?;
    /// assert_eq!(bytes, [2u32, 7, 8].as_bytes());
    ///
    /// let (header, items) = List::split_binding([2u32, 7, 8].as_bytes())?;
    /// assert_eq!((header.len, items), (2, &[7, 8][..]));
    /// # Ok::<(), wgsl_layout::TailError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TailError::TooLarge`] if the shader could not count the elements, or memory runs out.
    #[cfg(feature = "zerocopy")]
    fn to_binding<E>(&self, elements: &[E]) -> Result<Vec<u8>, TailError>
    where
        Self: EndsIn<E> + IntoBytes + Immutable,
        E: IntoBytes + Immutable,
    {
        let size = size_with(self, elements)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).map_err(|_| TailError::TooLarge)?;
        bytes.extend_from_slice(self.as_bytes());
        bytes.extend_from_slice(elements.as_bytes());
        bytes.resize(size, 0);
        Ok(bytes)
    }

    /// Writes what [`to_binding`](Self::to_binding) returns to the start of `out`, such as a mapped
    /// buffer, and returns its size.
    ///
    /// # Errors
    ///
    /// [`TailError::TooShort`] if it does not fit, and [`TailError::TooLarge`] if the shader could
    /// not count the elements. Nothing is written then.
    #[cfg(feature = "zerocopy")]
    fn write_binding<E>(&self, elements: &[E], out: &mut [u8]) -> Result<usize, TailError>
    where
        Self: EndsIn<E> + IntoBytes + Immutable,
        E: IntoBytes + Immutable,
    {
        let (needed, found) = (size_with(self, elements)?, out.len());
        let out = out.get_mut(..needed).ok_or(TailError::TooShort { needed, found })?;
        let (header, rest) = out.split_at_mut(size_of_val(self));
        let (array, padding) = rest.split_at_mut(size_of_val(elements));
        header.copy_from_slice(self.as_bytes());
        array.copy_from_slice(elements.as_bytes());
        padding.fill(0);
        Ok(needed)
    }

    /// Splits a binding into its header and as many elements as
    /// [`array_length`](Self::array_length) says, without a copy.
    ///
    /// # Errors
    ///
    /// If the bytes are shorter than the header, misaligned for either type, or hold more elements
    /// than the shader could count.
    #[cfg(feature = "zerocopy")]
    fn split_binding<E>(bytes: &[u8]) -> Result<(&Self, &[E]), TailError>
    where
        Self: Sized + EndsIn<E> + FromBytes + KnownLayout + Immutable,
        E: FromBytes + Immutable,
    {
        let len = len_in::<Self>(bytes.len())?;
        let (header, rest) =
            Self::ref_from_prefix(bytes).map_err(|error| cast_error(&error, size_of::<Self>(), bytes))?;
        let elements = <[E]>::ref_from_prefix_with_elems(rest, len);
        Ok((header, elements.map_err(|error| cast_error(&error, bytes.len(), bytes))?.0))
    }

    /// Views a binding as a struct that ends in a slice, with as many elements as
    /// [`array_length`](Self::array_length) says.
    ///
    /// ```
    /// # use wgsl_layout::{Tail, WgslLayout};
    /// # use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};
    /// #[derive(WgslLayout, FromBytes, KnownLayout, Immutable)]
    /// #[wgsl(source = "struct List { len: u32, items: array<u32> }")]
    /// #[repr(C)]
    /// struct List { len: u32, items: [u32] }
    ///
    /// assert_eq!(List::from_binding([2u32, 7, 8].as_bytes())?.items, [7, 8]);
    /// # Ok::<(), wgsl_layout::TailError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`split_binding`](Self::split_binding). The bytes are also too short if they lack the
    /// padding that Rust puts at the end of the struct.
    #[cfg(feature = "zerocopy")]
    fn from_binding(bytes: &[u8]) -> Result<&Self, TailError>
    where
        Self: FromBytes + KnownLayout<PointerMetadata = usize> + Immutable,
    {
        let len = len_in::<Self>(bytes.len())?;
        let needed = Self::size_for_metadata(len).ok_or(TailError::TooLarge)?;
        Ok(Self::ref_from_prefix_with_elems(bytes, len).map_err(|error| cast_error(&error, needed, bytes))?.0)
    }
}

/// Names the element type of a [`Tail`]. An associated type could not be private.
///
/// ```
/// # use wgsl_layout::{EndsIn, WgslLayout};
/// #[derive(WgslLayout)]
/// #[wgsl(source = "struct List { len: u32, items: array<f32> }", tail = f32)]
/// #[repr(C)]
/// struct List { len: u32 }
///
/// fn size_for<H: EndsIn<E>, E>(_header: &H, elements: &[E]) -> u64 {
///     H::binding_size(elements.len() as u64)
/// }
/// assert_eq!(size_for(&List { len: 2 }, &[0.5, 1.5]), 12);
/// ```
pub trait EndsIn<E>: Tail {}

/// Why the bytes of a [`Tail`] could not be written or split.
///
/// ```
/// # use wgsl_layout::{Tail, TailError, WgslLayout};
/// # #[derive(WgslLayout, zerocopy::IntoBytes, zerocopy::Immutable)]
/// # #[wgsl(source = "struct List { len: u32, items: array<u32> }", tail = u32)]
/// # #[repr(C)]
/// # struct List { len: u32 }
/// let written = List { len: 2 }.write_binding(&[7, 8], &mut [0; 8]);
/// assert_eq!(written, Err(TailError::TooShort { needed: 12, found: 8 }));
/// ```
#[cfg(feature = "zerocopy")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TailError {
    /// There are too few bytes.
    TooShort {
        /// How many there must be.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// The bytes are not aligned for the header or its elements.
    Misaligned,
    /// There are more elements than a `u32` can count, or than fit in memory.
    TooLarge,
}

#[cfg(feature = "zerocopy")]
impl fmt::Display for TailError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooShort { needed, found } => {
                write!(f, "the binding needs {needed} bytes, but has {found}")
            }
            Self::Misaligned => f.write_str("the binding's bytes are not aligned for its header or its elements"),
            Self::TooLarge => {
                f.write_str("the binding has more elements than `arrayLength` can count or memory can hold")
            }
        }
    }
}

#[cfg(feature = "zerocopy")]
impl core::error::Error for TailError {}

#[cfg(feature = "zerocopy")]
fn size_with<H: Tail + ?Sized, E>(header: &H, elements: &[E]) -> Result<usize, TailError> {
    let minimum = usize::try_from(H::MIN_BINDING_SIZE).map_err(|_| TailError::TooLarge)?;
    let size = size_of_val(header)
        .checked_add(size_of_val(elements))
        .and_then(|size| size.max(minimum).checked_next_multiple_of(4))
        .ok_or(TailError::TooLarge)?;
    len_in::<H>(size).map(|_| size)
}

#[cfg(feature = "zerocopy")]
fn len_in<H: Tail + ?Sized>(size: usize) -> Result<usize, TailError> {
    u32::try_from(H::array_length(size as u64)).map(|len| len as usize).map_err(|_| TailError::TooLarge)
}

#[cfg(feature = "zerocopy")]
fn cast_error<T: ?Sized>(error: &CastError<&[u8], T>, needed: usize, bytes: &[u8]) -> TailError {
    match error {
        CastError::Alignment(_) if bytes.len() >= needed => TailError::Misaligned,
        _ => TailError::TooShort { needed, found: bytes.len() },
    }
}
