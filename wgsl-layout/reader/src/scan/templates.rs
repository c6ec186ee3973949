//! The tags of template languages. None is evaluated: what lies between an opening tag and its
//! closing one is in doubt.

use super::cursor::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Opens,
    Closes,
    /// Such as an `else`, an inclusion or a comment.
    Other,
}

/// The words that start a block, in Jinja and its kin, Go's templates, ERB and line-based preprocessors.
const BLOCKS: [&str; 20] = [
    "if", "ifdef", "ifndef", "unless", "for", "foreach", "each", "while", "range", "with", "match", "case", "switch",
    "block", "macro", "define", "call", "filter", "capture", "comment",
];

/// Delimiters that cannot stand in WGSL.
const DELIMITERS: [(&str, &str); 6] =
    [("{%", "%}"), ("<%", "%>"), ("[%", "%]"), ("<?", "?>"), ("{# ", "#}"), ("{{!--", "--}}")];

impl Cursor<'_> {
    /// Passes the tag that starts here, if one does.
    pub(super) fn template_tag(&mut self) -> Option<Tag> {
        let (len, tag) = match (self.peek(0), self.peek(1)) {
            (b'{', b'{') => self.delimited().or_else(|| self.mustache())?,
            (b'$', b'{') => self.interpolation()?,
            (b'{' | b'<' | b'[', b'%' | b'?' | b'#') => self.delimited()?,
            (b'#' | b'%' | b'$' | b'!', _) if self.starts_line() => self.line_statement()?,
            _ => return None,
        };
        self.step_to(self.at + len);
        Some(tag)
    }

    /// `{% if a %}`, `<% } %>`
    fn delimited(&self) -> Option<(usize, Tag)> {
        let rest = &self.text[self.at..];
        let (open, close) = DELIMITERS.into_iter().find(|(open, _)| rest.starts_with(open))?;
        let rest = &rest[open.len()..];
        // Stopping at the next tag keeps a file of unclosed ones linear.
        let rest = &rest[..rest.find(open).unwrap_or(rest.len())];
        let inner = &rest[..rest.find(close)?];
        let code = inner.trim_start_matches("php").trim_matches(is_trim_mark);
        let tag = match (code.starts_with('}'), code.ends_with('{')) {
            _ if open.contains(['#', '!']) => Tag::Other,
            (true, true) => Tag::Other,
            (true, false) => Tag::Closes,
            (false, true) => Tag::Opens,
            // Jinja's `set` is a block unless it has a value.
            _ if code.starts_with("set ") && !code.contains('=') => Tag::Opens,
            _ if code == "endset" => Tag::Closes,
            _ => role_of(code),
        };
        Some((open.len() + inner.len() + close.len(), tag))
    }

    /// `{{#if a}}`, `{{/if}}`, `{{ if .A }}`, `{{ end }}`. Two of WGSL's own blocks may start so too.
    fn mustache(&self) -> Option<(usize, Tag)> {
        let rest = &self.text[self.at + 2..];
        let inner = &rest[..rest.find(['{', '}', ';', '\n', '\r'])?];
        let code = inner.trim_matches(is_trim_mark);
        let tag = match code.as_bytes() {
            _ if !rest[inner.len()..].starts_with("}}") => return None,
            [b'#' | b'^', _, ..] => Tag::Opens,
            [b'/', b'/' | b'*', ..] => return None,
            [b'/', ..] | b"end" => Tag::Closes,
            // A lone word is a placeholder.
            _ if code.contains([' ', '(']) && role_of(code) == Tag::Opens => Tag::Opens,
            _ => return None,
        };
        Some((inner.len() + "{{}}".len(), tag))
    }

    /// `${a ? "const N = 1;" : ""}`, which hides what it holds.
    fn interpolation(&self) -> Option<(usize, Tag)> {
        let rest = &self.text[self.at + 2..];
        rest[..rest.find(['}', '$'])?].contains(['"', '\'', '`']).then_some(())?;
        let mut open = 1;
        let end = rest.bytes().position(|byte| {
            open += i32::from(byte == b'{') - i32::from(byte == b'}');
            open == 0
        });
        Some((end.map_or(self.bytes.len() - self.at, |end| end + "${}".len()), Tag::Other))
    }

    /// `% if a:`, `$endif`, `#for x in xs`. In a body, `%` and `!` may also be operators before a name.
    fn line_statement(&self) -> Option<(usize, Tag)> {
        let mut line = self.clone();
        line.skip_line();
        let text = &self.text[self.at..line.at];
        let code = text.trim_start_matches(['#', '%', '$', '!', ' ']).to_ascii_lowercase();
        let tag = match first_word(&code) {
            "if" | "ifdef" | "ifndef" | "unless" | "for" | "foreach" => Tag::Opens,
            "endif" | "endunless" | "endfor" | "endforeach" => Tag::Closes,
            "end" if code.trim_end() == "end" => Tag::Closes,
            _ => return None,
        };
        // Only the first word is passed, since code may follow on the line.
        Some((text.len() - code.len() + first_word(&code).len(), tag))
    }
}

fn role_of(code: &str) -> Tag {
    let word = first_word(code).to_ascii_lowercase();
    match word.strip_prefix("end") {
        Some(block) if block.is_empty() || BLOCKS.contains(&block) => Tag::Closes,
        // Ruby's blocks are `list.each do |x|`.
        _ if BLOCKS.contains(&word.as_str()) || code.ends_with(" do") || code.ends_with('|') => Tag::Opens,
        _ => Tag::Other,
    }
}

fn first_word(code: &str) -> &str {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

/// Space, and the marks with which a tag asks for space to be trimmed.
fn is_trim_mark(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '+' | '~' | '_')
}
