//! The members that a file's functions read, as far as names can tell.

use std::collections::HashSet;

use super::cursor::Cursor;
use super::{Fast, File};

/// Bytes between a member and its `=`. Past them the member counts as read, which keeps the search linear.
const LONGEST_TARGET: usize = 256;

impl File {
    /// The names that a function has after a dot, other than on the left of an `=`.
    pub(crate) fn read_members(&self) -> &HashSet<Box<str>, Fast> {
        self.read_members.get_or_init(|| self.find_reads())
    }

    fn find_reads(&self) -> HashSet<Box<str>, Fast> {
        let (mut names, mut cursor) = (HashSet::<Box<str>, Fast>::default(), Cursor::new(&self.text));
        for dot in &self.dots {
            cursor.at = dot + 1;
            let name = cursor.next_word();
            if !names.contains(name) && !is_assigned_to(&mut cursor) {
                names.insert(name.into());
            }
        }
        names
    }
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
            .contains("gap")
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
