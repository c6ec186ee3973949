//! The members that fill a gap in a struct.

use std::ops::Range;

use super::ROW;

pub(super) const WORD: u64 = 4;

/// A longer gap is worth whole rows, even if they raise its struct's alignment.
const MOST_IN_WORDS: u64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Gap {
    start: u64,
    end: u64,
    in_rows: bool,
}

impl Gap {
    pub fn new(Range { start, end }: Range<u64>, align_of_struct: u64) -> Self {
        Self { start, end, in_rows: align_of_struct >= ROW || end - start > MOST_IN_WORDS }
    }

    /// The type of each member, and the alignment that it has. `half` is a 16-bit scalar.
    fn members(self, half: &str, no_arrays: bool) -> impl Iterator<Item = (String, u64)> {
        let mut at = self.start;
        std::iter::from_fn(move || {
            let left = self.end - at;
            let rows = if self.in_rows && at.is_multiple_of(ROW) { left / ROW } else { 0 };
            let (ty, size, align) = match rows {
                _ if left == 0 => return None,
                0 if !at.is_multiple_of(WORD) || left < WORD => (half.into(), WORD / 2, WORD / 2),
                0 => ("u32".into(), WORD, WORD),
                2.. if !no_arrays => (format!("array<vec4<u32>, {rows}>"), rows * ROW, ROW),
                _ => ("vec4<u32>".into(), ROW, ROW),
            };
            at += size;
            Some((ty, align))
        })
    }

    pub fn types(self, half: &str, no_arrays: bool) -> impl Iterator<Item = String> {
        self.members(half, no_arrays).map(|(ty, _)| ty)
    }

    /// The alignment that its members give their struct.
    pub fn align(self) -> u64 {
        self.members("", false).map(|(_, align)| align).max().unwrap_or(1)
    }
}
