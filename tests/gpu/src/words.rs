//! Test values, and the words that a [probe](crate::probe) turns them into.

use wgsl_layout::Scalar;
use zerocopy::IntoBytes;

use crate::probe::MARGIN;

/// Fills whatever a shader has yet to write, or must leave alone.
pub const SENTINEL: u32 = 0xDEAD_BEEF;

/// Bytes in which no two aligned pairs are equal, so that a scalar's value tells where it came from.
///
/// Any scalar among them is a normal float of its width. A device may alter NaNs and subnormals.
pub fn distinct_bytes(len: usize) -> Vec<u8> {
    let normal_f16s = 0x0400..0x7C00u16;
    assert!(len <= 2 * normal_f16s.len());
    normal_f16s.flat_map(u16::to_le_bytes).take(len).collect()
}

pub fn sentinel_bytes(len: usize) -> Vec<u8> {
    SENTINEL.as_bytes().iter().copied().cycle().take(len).collect()
}

/// The whole array of words, margins included, for these scalars and their bytes.
pub fn encode<'a>(values: impl IntoIterator<Item = (Scalar, &'a [u8])>) -> Vec<u32> {
    let mut words = vec![SENTINEL; MARGIN];
    for (scalar, bytes) in values {
        match scalar {
            Scalar::F16 => words.push(half::f16::from_le_bytes([bytes[0], bytes[1]]).to_f32().to_bits()),
            _ => words.extend(from_bytes(&bytes[..scalar.size()])),
        }
    }
    words.extend([SENTINEL; MARGIN]);
    words
}

pub fn from_bytes(bytes: &[u8]) -> Vec<u32> {
    let word = |chunk: &[u8]| u32::from_le_bytes(chunk.try_into().unwrap());
    bytes.chunks(4).map(word).collect()
}
