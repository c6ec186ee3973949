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
    match after_filler_word(name) {
        Some(rest) => is_one_letter(rest) || without_number(trimmed(rest)).is_empty(),
        None => false,
    }
}

const fn without_number(mut name: &[u8]) -> &[u8] {
    while let [rest @ .., b'0'..=b'9'] = name {
        name = rest;
    }
    name
}

/// If a name is a filler word and one letter, as `pad_h` is: that word with the letter `a`. Without
/// that name beside it, the letter is more likely an axis than a count.
pub const fn first_of_series(name: &[u8]) -> Option<&'static [u8]> {
    match (after_filler_word(name), name) {
        (Some(rest), _) if !is_one_letter(rest) => None,
        (None, _) => None,
        (Some(rest), [b'p' | b'P', ..]) if name.len() - rest.len() == "pad".len() => Some(b"pad_a"),
        (_, [b'p' | b'P', ..]) => Some(b"padding_a"),
        (_, [b'u' | b'U', ..]) => Some(b"unused_a"),
        _ => Some(b"reserved_a"),
    }
}

const fn trimmed(mut name: &[u8]) -> &[u8] {
    while let [b'_', inner @ ..] | [inner @ .., b'_'] = name {
        name = inner;
    }
    name
}

const fn is_one_letter(name: &[u8]) -> bool {
    matches!(trimmed(name), [b'a'..=b'z' | b'A'..=b'Z'])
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
    matches!(name, [b'_', ..]) || says_padding(name)
}

/// Whether a name says so in a word. A leading `_` alone may only be meant for rustc's lint.
pub const fn says_padding(name: &[u8]) -> bool {
    matches!(name, [.., b'_', b'p', b'a', b'd'] | [.., b'_', b'p', b'a', b'd', b'd', b'i', b'n', b'g'])
        || is_filler(name)
}

/// Whether a reader would take a name for padding, where the rules do not. It only decides what a
/// message offers.
pub const fn hints_at_padding(name: &[u8]) -> bool {
    let word = trimmed(without_number(name));
    matches!(
        word,
        b"dummy" | b"filler" | b"gap" | b"spare" | b"align" | b"alignment" | b"pads" | b"pad_end" | b"padding_end"
    ) || says_padding(word)
        || says_padding(name)
}

/// The pairs of neighbouring letters in a name, hashed into a set. Two names are compared by it in
/// a few steps, which an edit distance is not.
#[derive(Clone, Copy)]
pub struct Likeness(u128);

/// From this [`Likeness::percent`] on, two names probably mean the same thing.
pub const SIMILAR: u32 = 45;

impl Likeness {
    pub const fn of(mut name: &[u8]) -> Self {
        /// The low bits are for the letters that start a word, one each.
        const INITIALS: u32 = 32;
        /// More than there are letters and digits.
        const SPREAD: u32 = 37;
        let (mut pairs, mut previous) = (0, b'_');
        while let [byte, rest @ ..] = name {
            let letter = (*byte | 0x20) as u32;
            pairs |= match (previous, *byte) {
                (_, b'_') => 0,
                (b'_', _) => 1 << (letter % INITIALS),
                _ => 1 << (INITIALS + ((previous | 0x20) as u32 * SPREAD + letter) % (u128::BITS - INITIALS)),
            };
            (name, previous) = (rest, *byte);
        }
        Self(pairs)
    }

    /// How many of their pairs two names share. A few are chance, unless one name has no more.
    pub const fn percent(self, other: Self) -> u32 {
        const CHANCE: u32 = 2;
        let shared = self.0 & other.0;
        if shared == 0 || (shared.count_ones() <= CHANCE && shared != self.0 && shared != other.0) {
            return 0;
        }
        200 * shared.count_ones() / (self.0.count_ones() + other.0.count_ones())
    }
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
    fn whatever_is_padding_hints_at_it() {
        assert!(["_pad_extra", "end_pad1", "spare2", "_gap"].iter().all(|name| hints_at_padding(name.as_bytes())));
        assert!(!["_pos", "gaps", "padding_left"].iter().any(|name| hints_at_padding(name.as_bytes())));
    }

    #[test]
    fn a_series_starts_with_its_own_word() {
        let first = |name: &str| first_of_series(name.as_bytes()).map(|first| str::from_utf8(first).unwrap());
        assert_eq!(["pad_h", "paddingX", "unused_b_"].map(first), ["pad_a", "padding_a", "unused_a"].map(Some));
        assert_eq!(["pad", "pad_1", "_pad_h", "pad_xy", "h"].map(first), [None; 5]);
    }

    #[test]
    fn names_for_one_thing_are_similar() {
        let percent = |a: &str, b: &str| Likeness::of(a.as_bytes()).percent(Likeness::of(b.as_bytes()));
        for (a, b) in [("colour", "color"), ("_pos", "position"), ("view_matrix", "view"), ("light_dir", "direction")] {
            assert!(percent(a, b) > percent(a, "time") + 20, "{a}");
        }
        assert!(percent("colour", "color") >= SIMILAR && percent("seconds", "time") < SIMILAR);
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
