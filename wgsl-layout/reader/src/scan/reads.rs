//! The members that a file's functions read, as far as names can tell.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::{Fast, File, Keyword};

/// Bytes between a member and its `=`. Past them the member counts as read, which keeps the search linear.
const LONGEST_TARGET: usize = 256;

/// How many dots are looked at for a read of the struct in question. Past them there counts to be one.
const MOST_DOTS: usize = 4096;

impl File {
    /// The names that a function has after a dot, other than on the left of an `=`, each with the
    /// index of its first such dot.
    pub(crate) fn read_members(&self) -> &HashMap<Box<str>, usize, Fast> {
        self.read_members.get_or_init(|| self.find_reads())
    }

    fn find_reads(&self) -> HashMap<Box<str>, usize, Fast> {
        let (mut names, mut cursor) = (HashMap::<Box<str>, usize, Fast>::default(), Cursor::new(&self.text));
        for (index, dot) in self.dots.iter().enumerate() {
            cursor.at = dot + 1;
            let name = cursor.next_word();
            if !names.contains_key(name) && !is_assigned_to(&mut cursor) {
                names.insert(name.into(), index);
            }
        }
        names
    }

    /// Whether some read of this name may be of a member of `owner` that came from a uniform or an
    /// immediate. In doubt it is.
    pub(crate) fn may_read_from_host(&self, owner: &str, member: &str) -> bool {
        let Some(&first) = self.read_members().get(member) else { return false };
        let mut cursor = Cursor::new(&self.text);
        self.dots[first..].iter().enumerate().any(|(looked_at, &dot)| {
            cursor.at = dot + 1;
            looked_at == MOST_DOTS
                || (cursor.next_word() == member && !is_assigned_to(&mut cursor) && !self.is_surely_other(dot, owner))
        })
    }

    /// Whether what stands before a dot is a storage variable or a part of one, or a variable or
    /// parameter that is declared as another struct.
    fn is_surely_other(&self, dot: usize, owner: &str) -> bool {
        let (root, is_direct) = root_before(&self.text, dot);
        let declaration = |name: &str| self.index.get(name).map(|index| &self.declarations[*index]);
        let is_other_struct = |name: usize| {
            let is_typed =
                is_direct && self.is(name + 1, b':') && self.is_word(name + 2) && self.word(name + 2) != owner;
            is_typed && declaration(self.word(name + 2)).is_some_and(|it| it.keyword == Keyword::Struct)
        };
        let before = self.declarations.partition_point(|it| self.tokens[it.tokens.start].start < dot);
        let mut signature = before.checked_sub(1).map_or(0..0, |function| self.declarations[function].tokens.clone());
        match (signature.find(|&at| self.is(at + 1, b':') && self.word(at) == root), declaration(root)) {
            (Some(parameter), _) => is_other_struct(parameter),
            (None, Some(var)) if var.keyword == Keyword::Var && var.namesake.is_none() => {
                let space = var.tokens.start + 2;
                (self.is_word(space) && self.word(space) == "storage") || is_other_struct(var.name)
            }
            _ => false,
        }
    }
}

/// The name with which a chain of members and indices starts, and whether the dot follows just that
/// name. The name is empty if the chain starts with anything else.
fn root_before(text: &str, dot: usize) -> (&str, bool) {
    let bytes = text.as_bytes();
    let (mut at, mut end, mut open) = (dot, dot, 0usize);
    while at > 0 && dot - at < LONGEST_TARGET {
        match bytes[at - 1] {
            b']' => open += 1,
            b'[' if open > 0 => (open, end) = (open - 1, at - 1),
            _ if open > 0 => {}
            b'.' => end = at - 1,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => {}
            b':' | 0x80.. => break,
            _ if text[..at].trim_end().ends_with('.') => break,
            _ => return (&text[at..end], end == dot),
        }
        at -= 1;
    }
    ("", false)
}

/// After a member's name: whether only indices and further members lie before a plain `=`.
fn is_assigned_to(cursor: &mut Cursor) -> bool {
    let (limit, mut open) = (cursor.at + LONGEST_TARGET, 0usize);
    loop {
        cursor.skip_blanks();
        match cursor.peek(0) {
            _ if cursor.at >= limit => return false,
            0 => return false,
            b'[' => open += 1,
            b']' if open > 0 => open -= 1,
            _ if open > 0 => {}
            b'.' => {
                cursor.at += 1;
                cursor.next_word();
                continue;
            }
            byte => return byte == b'=' && cursor.peek(1) != b'=',
        }
        cursor.skip_char();
    }
}

#[cfg(test)]
mod tests {
    use crate::scan::{File, Reading};

    fn reads(body: &str) -> bool {
        File::scan("a".into(), format!("fn f() {{ {body} }}").into(), Reading::default(), &mut |it| it.defs)
            .read_members()
            .contains_key("gap")
    }

    #[test]
    fn a_read_is_from_the_host_unless_it_is_surely_of_something_else() {
        let declarations = "struct S { gap: f32 } struct Other { gap: f32, s: S } var<uniform> s: S; \
            var<uniform> other: Other; var<storage> all: array<S>;";
        let may_read = |body: &str| {
            let text = format!("{declarations} fn f(o: Other, p: S) {{ {body} }}");
            File::scan("a".into(), text.into(), Reading::default(), &mut |it| it.defs).may_read_from_host("S", "gap")
        };
        for read in ["s.gap", "p.gap", "other.s.gap", "o.s.gap", "g().gap", "local.gap", "o.gap + s.gap", "x. o.gap"] {
            assert!(may_read(&format!("g({read});")), "{read}");
        }
        for other in ["g(o.gap);", "g(other.gap);", "g(all[s.n].gap);", "p.gap = 1;"] {
            assert!(!may_read(other), "{other}");
        }
    }

    #[test]
    fn only_the_target_of_a_plain_assignment_is_not_read() {
        for written in ["o.gap = 0;", "o.gap[i + a[0]].x=0;", "(*p) . gap /* é */ = 1;", "// o.gap\n", "o.gaps + gap"]
        {
            assert!(!reads(written), "{written}");
        }
        for read in ["x = o.gap;", "o.gap += 1;", "if o.gap == 1 {}", "a[o.gap] = 1;", "o.gap = 1; f(o. gap[é]);"] {
            assert!(reads(read), "{read}");
        }
    }
}
