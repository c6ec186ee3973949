//! The rules for names: which ones match, which are filler, and which look like a slip.

/// Byte equality, for `const`.
pub const fn equal(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let mut at = a.len();
    while at > 0 {
        at -= 1;
        if a[at] != b[at] {
            return false;
        }
    }
    true
}

/// A Rust identifier without its `r#`.
pub const fn bare(name: &str) -> &[u8] {
    match name.as_bytes() {
        [b'r', b'#', rest @ ..] => rest,
        name => name,
    }
}

/// Equality that ignores underscores and the case of ASCII letters.
pub const fn alike(mut a: &[u8], mut b: &[u8]) -> bool {
    loop {
        match (a, b) {
            ([b'_', rest @ ..], _) => a = rest,
            (_, [b'_', rest @ ..]) => b = rest,
            ([x, xs @ ..], [y, ys @ ..]) if x.eq_ignore_ascii_case(y) => (a, b) = (xs, ys),
            _ => return a.is_empty() && b.is_empty(),
        }
    }
}

/// A hash that is the same for names that are [`alike`].
pub const fn key(mut name: &[u8]) -> usize {
    let mut hash = 0;
    while let [byte, rest @ ..] = name {
        if *byte != b'_' {
            hash = (hash + (*byte | 0x20) as usize) * 2039 % 1_000_003;
        }
        name = rest;
    }
    hash
}

/// Whether a name says that it only fills space: `_pad0`, `_row_padding`, `pad_a`, `unused`.
pub const fn is_filler(name: &[u8]) -> bool {
    if let [b'_', ..] = name {
        let mut at = 1;
        while at < name.len() {
            let starts_word = !name[at - 1].is_ascii_alphabetic()
                || (name[at - 1].is_ascii_lowercase() && name[at].is_ascii_uppercase());
            if starts_word && after_filler_word(name.split_at(at).1).is_some() {
                return true;
            }
            at += 1;
        }
        return false;
    }
    let Some(mut rest) = after_filler_word(name) else {
        return false;
    };
    while let [b'_', inner @ ..] | [inner @ .., b'_'] = rest {
        rest = inner;
    }
    if let [b'a'..=b'z' | b'A'..=b'Z'] = rest {
        return true;
    }
    while let [b'0'..=b'9', inner @ ..] = rest {
        rest = inner;
    }
    rest.is_empty()
}

/// What follows the filler word that `name` starts with, if it is a whole word there.
const fn after_filler_word(name: &[u8]) -> Option<&[u8]> {
    let word: &[u8] = match name {
        [b'p' | b'P', _, _, b'd' | b'D', b'i' | b'I', ..] => b"padding",
        [b'p' | b'P', ..] => b"pad",
        [b'u' | b'U', ..] => b"unused",
        [b'r' | b'R', ..] => b"reserved",
        _ => return None,
    };
    let Some((head, rest)) = name.split_at_checked(word.len()) else {
        return None;
    };
    let word_goes_on = matches!((head, rest), (_, [b'a'..=b'z' | 0x80.., ..]) | ([.., b'A'..=b'Z'], [b'A'..=b'Z', ..]));
    if alike(head, word) && !word_goes_on { Some(rest) } else { None }
}

/// Whether a field of this name is padding when no member pairs with it.
pub const fn may_be_left_over(name: &[u8]) -> bool {
    matches!(name, [b'_', ..] | [.., b'_', b'p', b'a', b'd'] | [.., b'_', b'p', b'a', b'd', b'd', b'i', b'n', b'g'])
        || is_filler(name)
}

/// Keeps, of the names offered, the one that `wanted` is most likely a slip for.
pub struct Nearest<'a> {
    wanted: &'a [u8],
    /// Offers must be closer than this.
    distance: usize,
}

impl<'a> Nearest<'a> {
    pub const fn to(wanted: &'a [u8]) -> Self {
        Self { wanted, distance: wanted.len().div_ceil(3) + 1 }
    }

    /// Whether `name` is close, and closer than every earlier offer.
    pub const fn offer(&mut self, name: &[u8]) -> bool {
        if name.len().abs_diff(self.wanted.len()) >= self.distance {
            return false;
        }
        let distance = edit_distance(self.wanted, name);
        // Replacing every letter is no slip.
        let closer = distance < self.distance && distance < self.wanted.len();
        if closer {
            self.distance = distance;
        }
        closer
    }
}

/// The candidate that `wanted` is most likely a slip for.
pub fn nearest<'c>(wanted: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let mut nearest = Nearest::to(wanted.as_bytes());
    candidates.into_iter().fold(None, |best, name| if nearest.offer(name.as_bytes()) { Some(name) } else { best })
}

/// Insertions, deletions, replacements and swaps, ignoring case. Very long names are far apart.
const fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    const LONGEST: usize = 128;
    if a.len() >= LONGEST || b.len() >= LONGEST {
        return usize::MAX;
    }
    let mut rows = [[0; LONGEST]; 3];
    let mut i = 0;
    while i <= a.len() {
        let (row, above, two_above) = (i % 3, (i + 2) % 3, (i + 1) % 3);
        let mut j = 0;
        while j <= b.len() {
            rows[row][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let (x, y) = (a[i - 1] | 0x20, b[j - 1] | 0x20);
                let mut best = rows[above][j - 1] + (x != y) as usize;
                if rows[above][j] < best {
                    best = rows[above][j] + 1;
                }
                if rows[row][j - 1] < best {
                    best = rows[row][j - 1] + 1;
                }
                let swapped = i > 1 && j > 1 && x == b[j - 2] | 0x20 && y == a[i - 2] | 0x20;
                if swapped && rows[two_above][j - 2] < best {
                    best = rows[two_above][j - 2] + 1;
                }
                best
            };
            j += 1;
        }
        i += 1;
    }
    rows[a.len() % 3][b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filler_is_a_whole_word() {
        let filler = "_pad0 _row_padding _endPad __reserved pad pad0_ pad_a padA padding_1 unused PAD2";
        for name in filler.split(' ') {
            assert!(is_filler(name.as_bytes()), "{name}");
        }
        let data = "paddle pads _paddle _keypad grid_padding padding_left pad_xy _pos pad1x p _";
        for name in data.split(' ') {
            assert!(!is_filler(name.as_bytes()), "{name}");
        }
    }

    #[test]
    fn alike_names_share_a_key() {
        assert!(alike(b"_view_proj", b"viewProj"));
        assert_eq!(key(b"_view_proj"), key(b"viewProj"));
        assert!(!alike(b"view", b"view_proj"));
    }

    #[test]
    fn the_nearest_name_is_a_plausible_slip() {
        assert_eq!(nearest("Materail", ["Mesh", "Material", "Materials"]), Some("Material"));
        assert_eq!(nearest("flie", ["size", "file"]), Some("file"));
        assert_eq!(nearest("Camera", ["Light"]), None);
        assert_eq!(nearest("x", ["y"]), None);
    }
}
