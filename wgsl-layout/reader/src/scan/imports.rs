//! The imports of WESL and naga_oil, and the paths that need no import.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cursor::Cursor;
use super::{Doubt, File, Kind};
use crate::limits;

/// Bevy's module of the defs that are numbers.
pub(crate) const DEFS_MODULE: &str = "constants";

/// A name that an import gives to an item or a module.
pub(crate) struct Import {
    pub name: String,
    /// With `::` between its segments. The first may be a file's path, in quotes.
    pub path: String,
    pub line: usize,
    pub doubt: Option<Doubt>,
}

/// A path's module, and the name in it.
pub(crate) fn split_last(path: &str) -> Option<(&str, &str)> {
    path.rsplit_once("::").filter(|(_, name)| !name.ends_with('"'))
}

/// A path's first segment, and the rest with its `::`.
pub(crate) fn split_first(path: &str) -> (&str, &str) {
    let quoted = path.strip_prefix('"').and_then(|rest| rest.find('"')).unwrap_or(0);
    path.split_at(path[quoted..].find("::").map_or(path.len(), |end| quoted + end))
}

/// The imports in what follows `import` or `#import`, up to `end`. Both have one grammar:
/// `a::{b, c::d as e}`, but for naga_oil's quotes and its older `a::b X, Y`.
pub(super) fn parse(cursor: &mut Cursor, end: usize, doubt: Option<&Doubt>) -> Vec<Import> {
    let (mut imports, mut path, mut alias, mut line) = (Vec::new(), String::new(), None, cursor.line);
    // The length of `path` at each open brace.
    let mut prefixes = Vec::new();
    loop {
        cursor.skip_blanks();
        let (start, prefix) = (cursor.at, prefixes.last().copied().unwrap_or(0));
        let is_whole = path.len() > prefix && !path.ends_with("::");
        match if start < end { cursor.peek(0) } else { b';' } {
            b':' if cursor.peek(1) == b':' => {
                path.push_str("::");
                cursor.at += 2;
            }
            b'{' => {
                prefixes.push(path.len());
                cursor.at += 1;
            }
            mark @ (b',' | b'}' | b';') => {
                if is_whole {
                    let name = alias.unwrap_or(split_last(&path).map_or(path.as_str(), |(_, name)| name));
                    imports.push(Import { name: name.into(), path: path.clone(), line, doubt: doubt.cloned() });
                    alias = None;
                }
                if mark == b';' {
                    return imports;
                }
                if mark == b'}' {
                    prefixes.pop();
                }
                path.truncate(prefixes.last().copied().unwrap_or(0));
                cursor.at += 1;
            }
            b'"' if cursor.skip_quoted() => (path, line) = (path + &cursor.text[start..cursor.at], cursor.line),
            _ => match cursor.word() {
                "" => return imports,
                "as" if is_whole => alias = Some(cursor.next_word()),
                word => {
                    if is_whole {
                        path.push_str("::");
                        prefixes.push(path.len());
                    }
                    (path, line) = (path + word, cursor.line);
                }
            },
        }
        // Each name in a list repeats the path before it, so a long one would cost quadratic time.
        if path.len() > limits::PATH_SIZE {
            return imports;
        }
    }
}

impl Cursor<'_> {
    /// At a `::` in a function's body: passes the rest of the path, and returns all of it.
    pub(super) fn path_around(&mut self) -> Range<usize> {
        let before = &self.text[..self.at];
        let start = match before.strip_suffix('"') {
            Some(quoted) => quoted.rfind(['"', '\n']).unwrap_or(0),
            None => before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len(),
        };
        while self.peek(0) == b':' && self.peek(1) == b':' {
            self.at = self.word_end(self.at + 2);
        }
        start..self.at
    }
}

impl File {
    /// The last token of the path that starts at `first`, which may be one name.
    pub(crate) fn path_end(&self, first: usize, limit: usize) -> usize {
        let mut last = first;
        while last + 3 < limit && self.is_path_separator(last + 1) && self.is_word(last + 3) {
            last += 3;
        }
        last
    }

    /// A path as text, without any space or comment in it.
    pub(crate) fn path(&self, first: usize, last: usize) -> String {
        (first..=last).map(|token| self.word(token)).collect()
    }

    /// The paths that stand in declarations, outside bodies.
    pub(super) fn declared_paths(&self) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        for declaration in &self.declarations {
            let mut at = declaration.attributes.first().map_or(declaration.tokens.start, |first| first.name);
            while at < declaration.tokens.end {
                let last = self.path_end(at, declaration.tokens.end);
                if last > at && matches!(self.kind(at), Kind::Word | Kind::Quoted) {
                    paths.insert(self.path(at, last));
                }
                at = last + 1;
            }
        }
        paths
    }
}

/// The name that a text gives itself with `#define_import_path`, without a scan.
pub(crate) fn import_path(text: &str) -> Option<&str> {
    const DIRECTIVE: &str = "define_import_path";
    let last = text.match_indices('#').rev().find(|(at, _)| text[at + 1..].trim_start().starts_with(DIRECTIVE))?.0;
    let mut cursor = Cursor::new(text);
    while cursor.at <= last {
        if cursor.find_word()? == DIRECTIVE {
            return Some(cursor.import_path());
        }
    }
    None
}

impl<'t> Cursor<'t> {
    /// Passes the name after `#define_import_path`.
    pub(super) fn import_path(&mut self) -> &'t str {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t']);
        let path = &rest[..rest.find(|c: char| c.is_whitespace() || c == '/' || c == '#').unwrap_or(rest.len())];
        self.at = self.text.len() - rest.len() + path.len();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> String {
        let imports = parse(&mut Cursor::new(text), text.len(), None);
        imports.iter().map(|import| format!("{}={}", import.name, import.path)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn lists_nest_and_rename() {
        assert_eq!(parsed("a::{b, c::{d as e, f,}, /* x */ g}"), "b=a::b e=a::c::d f=a::c::f g=a::g");
        assert_eq!(parsed("{a::b, c}; d"), "b=a::b c=c");
        assert_eq!(parsed("a::{b}, c::d"), "b=a::b d=c::d");
        assert_eq!(parsed("a::b X, Y as Z"), "X=a::b::X Z=a::b::Y");
        assert_eq!(parsed(r#""a//b.wgsl"::{X}, "c.wgsl" as c"#), r#"X="a//b.wgsl"::X c="c.wgsl""#);
    }
}
