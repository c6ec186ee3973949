//! The members that a file's functions read, as far as names can tell.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::cursor::Cursor;
use super::{Fast, File, Keyword};

/// Bytes between a member and its `=`. Past them the member counts as read, which keeps the search linear.
const LONGEST_TARGET: usize = 256;

/// Tokens in a function's signature. Past them its reads may be of any struct, for the same reason.
const LONGEST_SIGNATURE: usize = 1024;

/// The uses of one name after a dot, from its first read on.
pub(crate) struct Reads {
    dots: Vec<usize>,
    /// The structs that it is read of, storage aside. `None` if that is in doubt for some read.
    owners: OnceLock<Option<HashSet<Box<str>, Fast>>>,
}

/// What stands before a dot.
enum Owner<'f> {
    /// A storage variable, or a part of one.
    Storage,
    /// A variable or a parameter that is declared as this struct.
    Struct(&'f str),
}

impl File {
    /// The names that a function has after a dot, other than on the left of an `=`.
    pub(crate) fn read_members(&self) -> &HashMap<Box<str>, Reads, Fast> {
        self.read_members.get_or_init(|| self.find_reads())
    }

    fn find_reads(&self) -> HashMap<Box<str>, Reads, Fast> {
        let (mut names, mut cursor) = (HashMap::<Box<str>, Reads, Fast>::default(), Cursor::new(&self.text));
        for &dot in &self.dots {
            cursor.at = dot + 1;
            let name = cursor.next_word();
            if let Some(reads) = names.get_mut(name) {
                reads.dots.push(dot);
            } else if !is_assigned_to(&mut cursor) {
                names.insert(name.into(), Reads { dots: vec![dot], owners: OnceLock::new() });
            }
        }
        names
    }

    /// Whether some read of this name may be of a member of `owner` that came from a uniform or an
    /// immediate. In doubt it is.
    pub(crate) fn may_read_from_host(&self, owner: &str, member: &str) -> bool {
        self.read_members().get(member).is_some_and(|reads| {
            reads.owners.get_or_init(|| self.owners(&reads.dots)).as_ref().is_none_or(|owners| owners.contains(owner))
        })
    }

    fn owners(&self, dots: &[usize]) -> Option<HashSet<Box<str>, Fast>> {
        let (mut owners, mut cursor) = (HashSet::default(), Cursor::new(&self.text));
        for &dot in dots {
            cursor.at = dot + 1;
            cursor.next_word();
            if !is_assigned_to(&mut cursor) {
                if let Owner::Struct(name) = self.owner(dot)? {
                    owners.insert(name.into());
                }
            }
        }
        Some(owners)
    }

    fn owner(&self, dot: usize) -> Option<Owner<'_>> {
        let (root, is_direct) = root_before(&self.text, dot);
        let declaration = |name: &str| self.index.get(name).map(|index| &self.declarations[*index]);
        let declared_type = |name: usize| {
            let ty = (is_direct && self.is(name + 1, b':') && self.is_word(name + 2)).then(|| self.word(name + 2))?;
            (declaration(ty)?.keyword == Keyword::Struct).then_some(Owner::Struct(ty))
        };
        let before = self.declarations.partition_point(|it| self.tokens[it.tokens.start].start < dot);
        let mut signature = before.checked_sub(1).map_or(0..0, |function| self.declarations[function].tokens.clone());
        if signature.len() > LONGEST_SIGNATURE {
            return None;
        }
        match (signature.find(|&at| self.is(at + 1, b':') && self.word(at) == root), declaration(root)) {
            (Some(parameter), _) => declared_type(parameter),
            (None, Some(var)) if var.keyword == Keyword::Var && var.namesake.is_none() => {
                let space = var.tokens.start + 2;
                let is_storage = self.is_word(space) && self.word(space) == "storage";
                if is_storage { Some(Owner::Storage) } else { declared_type(var.name) }
            }
            _ => None,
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
