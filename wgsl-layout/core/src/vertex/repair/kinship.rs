//! How many words two names have in common.

/// A word counts by its first letters, so that `pos` is `position` and `colour` is `color`.
const STEM_LETTERS: usize = 3;
const MOST_WORDS: usize = 6;

/// The stems of a name's words. Digits and lone letters say nothing.
#[derive(Clone, Copy)]
pub(super) struct Stems {
    stems: [u32; MOST_WORDS],
    len: usize,
}

impl Stems {
    pub const fn of(mut name: &[u8]) -> Self {
        let mut all = Self { stems: [0; MOST_WORDS], len: 0 };
        let (mut stem, mut letters) = (0, 0);
        while let [byte, rest @ ..] = name {
            if byte.is_ascii_alphabetic() {
                if letters < STEM_LETTERS {
                    stem = stem << u8::BITS | byte.to_ascii_lowercase() as u32;
                }
                letters += 1;
            }
            if matches!(name, [_] | [b'a'..=b'z', b'A'..=b'Z', ..]) || !byte.is_ascii_alphabetic() {
                if letters > 1 && all.len < MOST_WORDS && !all.has(stem) {
                    (all.stems[all.len], all.len) = (stem, all.len + 1);
                }
                (stem, letters) = (0, 0);
            }
            name = rest;
        }
        all
    }

    const fn has(&self, stem: u32) -> bool {
        let mut index = 0;
        while index < self.len && self.stems[index] != stem {
            index += 1;
        }
        index < self.len
    }

    pub const fn shared(&self, other: &Self) -> usize {
        let (mut index, mut shared) = (0, 0);
        while index < self.len {
            (index, shared) = (index + 1, shared + other.has(self.stems[index]) as usize);
        }
        shared
    }
}

#[cfg(test)]
mod tests {
    use super::Stems;

    #[test]
    fn words_are_shared_by_their_stems() {
        let shared = |a: &str, b: &str| Stems::of(a.as_bytes()).shared(&Stems::of(b.as_bytes()));
        assert_eq!(shared("_pos", "a_position"), 1);
        assert_eq!(shared("texCoord", "tex_coords0"), 2);
        assert_eq!(shared("a_uv", "a_color"), 0);
        assert_eq!(shared("x0", "x1"), 0);
    }
}
