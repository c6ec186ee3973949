//! A summary of a whole type, which both sides can compute.
//!
//! rustc's evaluator takes longer over a comparison than rustc does over all the rest of a derive.
//! So the macro works out the fingerprint of the types that are plainly right, and the comparison
//! runs only for a type that has another. Fingerprints that match never decide anything that the
//! comparison would decide otherwise.

use crate::scalar::Scalar;

#[derive(Clone, Copy, Debug)]
pub struct Fingerprint {
    /// A hash of names, offsets and scalars. It is the same for the usual spellings of a vector or a
    /// matrix: with three lanes or four, and flat or in columns.
    pub digest: u64,
    /// Four bits for each vector or matrix in turn. On the Rust side they say how it is spelt, and on
    /// the WGSL side how it must not be. After 32 they wrap round, which can only spoil a match.
    pub spelling: u128,
    /// How many of those there are.
    vectors: u32,
    /// The scalar and the lanes, if this is one scalar or a flat array of them.
    flat: Option<(Scalar, usize)>,
}

const SPELLING_BITS: u32 = 4;
const THREE_LANES: u128 = 1;
/// It takes up the bytes of four lanes.
const FOUR_LANES: u128 = 2;
const COLUMNS_OF_TWO: u128 = 4;
const COLUMNS_OF_FOUR: u128 = 8;

/// What a field counts as. The derive lists one for each.
pub mod role {
    pub const DATA: u8 = b'd';
    /// Data, with a type in `as`.
    pub const STAND_IN: u8 = b'a';
    pub const BITCAST: u8 = b'b';
    pub const PADDING: u8 = b'p';
}

/// Keeps the kinds of digests apart.
enum Tag {
    Unmatched = 1,
    Flat,
    Array,
    Bitcast,
    Struct,
}

/// One round of a multiplicative hash. The factor is any odd number with well-spread bits.
const fn mix(digest: u64, word: u64) -> u64 {
    let product = (digest ^ word) as u128 * 0x9E37_79B9_7F4A_7C15;
    (product ^ (product >> 64)) as u64
}

impl Fingerprint {
    /// That of a Rust type which only the comparison can judge.
    pub const UNMATCHED: Self = Self::new(Tag::Unmatched, 0, 0);

    const fn new(tag: Tag, first: u64, second: usize) -> Self {
        Self { digest: mix(mix(mix(0, tag as u64), first), second as u64), spelling: 0, vectors: 0, flat: None }
    }

    pub const fn scalar(scalar: Scalar) -> Self {
        Self { flat: Some((scalar, 1)), ..Self::new(Tag::Flat, scalar as u64, 1) }
    }

    /// `len` of `self`, `stride` apart, in `size` bytes. A runtime-sized array has the length 0.
    pub const fn array(self, stride: usize, len: usize, size: usize) -> Self {
        let is_dense = size == stride * len;
        match self.flat {
            // Four bytes make a `u32`, and WGSL has no other use for them.
            Some((Scalar::U8, 1)) if len == 4 && is_dense => Self::scalar(Scalar::U32),
            Some((scalar, 1)) if len > 1 && (is_dense || (len == 3 && size == 4 * stride)) => {
                let spelling = if len == 3 { THREE_LANES } else { 0 } | if size == 4 * stride { FOUR_LANES } else { 0 };
                let lanes = if len == 3 { 4 } else { len };
                Self {
                    spelling,
                    vectors: (len > 2) as u32,
                    flat: Some((scalar, len)),
                    ..Self::new(Tag::Flat, scalar as u64, lanes)
                }
            }
            Some((scalar, 2..=4)) if len > 1 && is_dense && matches!(stride / scalar.size(), 2 | 4) => {
                let rows = stride / scalar.size();
                let spelling = (self.spelling & THREE_LANES) | if rows == 2 { COLUMNS_OF_TWO } else { COLUMNS_OF_FOUR };
                Self { spelling, vectors: 1, ..Self::new(Tag::Flat, scalar as u64, rows * len) }
            }
            _ if is_dense => {
                Self { digest: Self::new(Tag::Array, mix(self.digest, stride as u64), len).digest, flat: None, ..self }
            }
            _ => Self::UNMATCHED,
        }
    }

    pub const fn bitcast(size: usize) -> Self {
        Self::new(Tag::Bitcast, 0, size)
    }

    /// A struct, before its fields are added. `names` is from [`names`].
    pub const fn structure(names: u64, size: usize) -> Self {
        Self::new(Tag::Struct, names, size)
    }

    pub const fn add(&mut self, offset: usize, field: &Self) {
        self.digest = mix(mix(self.digest, offset as u64), field.digest);
        if field.vectors > 0 {
            self.spelling |= field.spelling.rotate_left(self.vectors * SPELLING_BITS);
            self.vectors = (self.vectors + field.vectors) % (u128::BITS / SPELLING_BITS) + u128::BITS / SPELLING_BITS;
        }
    }

    /// `forbidden` is the spelling of the WGSL side's fingerprint.
    pub const fn matches(&self, digest: u64, forbidden: u128) -> bool {
        self.digest == digest && self.spelling & forbidden == 0
    }

    /// For a WGSL vector or matrix, which may also be spelt as four flat lanes if it takes up no more.
    pub(crate) fn or_four_lanes(self) -> Self {
        Self { spelling: self.spelling | FOUR_LANES, ..self }
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.flat.is_some()
    }

    /// From the spellings that a WGSL type without structs allows, to those that it forbids.
    pub(crate) fn forbidding_others(self) -> Self {
        Self { spelling: !self.spelling & ((1 << (self.vectors * SPELLING_BITS)) - 1), ..self }
    }
}

/// A hash of some names in order, which ignores what pairing ignores.
pub fn names<'n>(all: impl IntoIterator<Item = &'n [u8]>) -> u64 {
    let mut digest = 1;
    for mut name in all {
        while let [byte, rest @ ..] = name {
            if *byte != b'_' {
                digest = mix(digest, byte.to_ascii_lowercase() as u64);
            }
            name = rest;
        }
        digest = mix(digest, b',' as u64);
    }
    digest
}
