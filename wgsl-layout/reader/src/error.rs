//! What can be wrong with a shader, in the words that the user reads.

use std::fmt::{Display, Write};

use wgsl_layout_core::{names, text};

#[derive(Clone, Debug)]
pub struct Error {
    /// The cause in one line, and then any notes.
    pub message: String,
    /// The fault lies in the name that was asked for, and not in the shader.
    pub not_found: bool,
    /// The member of the checked struct that the fault lies in.
    pub member: Option<String>,
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { message: cause.into(), not_found: false, member: None }
    }

    /// Adds a paragraph.
    pub fn note(mut self, prose: impl Display) -> Self {
        let mut prose = prose.to_string().into_bytes();
        text::wrap(&mut prose);
        self.message.push('\n');
        self.message.push_str(&String::from_utf8_lossy(&prose));
        self
    }

    /// Adds a line of source text.
    pub(crate) fn code(mut self, line: impl Display) -> Self {
        let _ = write!(self.message, "\n    {line}");
        self
    }

    /// Adds the candidate nearest to `wanted` or, if none is near, the first few of them.
    pub fn offer<'c>(self, wanted: &str, plural: &str, candidates: impl IntoIterator<Item = &'c str>) -> Self {
        const LISTED: usize = 20;
        let mut candidates: Vec<_> = candidates.into_iter().collect();
        candidates.dedup();
        if let Some(nearest) = names::nearest(wanted, candidates.iter().copied()) {
            return self.note(format_args!("Did you mean `{nearest}`?"));
        }
        let more = if candidates.len() > LISTED { " and more" } else { "" };
        candidates.truncate(LISTED);
        match candidates.is_empty() {
            true => self.note(format_args!("It has no {plural}.")),
            false => self.note(format_args!("The {plural} are `{}`{more}.", candidates.join("`, `"))),
        }
    }
}
