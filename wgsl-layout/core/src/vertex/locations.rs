//! Sets of `@location` numbers.

use core::ops::{Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

/// Some `@location` numbers: one, a range, or an array or slice of either.
///
/// ```
/// # use wgsl_layout_core::vertex::Locations;
/// assert_eq!(Locations::from([0, 2, 3]), Locations::from([0..=0, 2..=3]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locations(
    /// A bit for each. No input can have a greater number than these stand for.
    #[doc(hidden)]
    pub u32,
);

impl Locations {
    /// Every location.
    pub const ALL: Self = Self(u32::MAX);
    pub(crate) const NONE: Self = Self(0);

    /// Whether this number is among them.
    pub const fn contains(self, location: usize) -> bool {
        location < u32::BITS as usize && self.0 >> location & 1 == 1
    }

    pub(crate) const fn with(self, location: usize) -> Self {
        Self(self.0 | 1 << location)
    }

    fn within(range: &impl RangeBounds<u32>) -> Self {
        (0..u32::BITS).filter(|location| range.contains(location)).fold(Self::NONE, |all, it| all.with(it as usize))
    }
}

impl From<u32> for Locations {
    fn from(only: u32) -> Self {
        Self::within(&(only..=only))
    }
}

macro_rules! from_ranges {
    ($($range:ty),+) => {$(
        impl From<$range> for Locations {
            fn from(range: $range) -> Self {
                Self::within(&range)
            }
        }
    )+};
}

from_ranges!(Range<u32>, RangeInclusive<u32>, RangeFrom<u32>, RangeTo<u32>, RangeToInclusive<u32>, RangeFull);

impl<T: Into<Self> + Clone> From<&[T]> for Locations {
    fn from(parts: &[T]) -> Self {
        Self(parts.iter().fold(0, |all, part| all | part.clone().into().0))
    }
}

impl<T: Into<Self> + Clone, const N: usize> From<[T; N]> for Locations {
    fn from(parts: [T; N]) -> Self {
        Self::from(&parts[..])
    }
}
