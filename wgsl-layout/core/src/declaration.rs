//! How the fields of a struct were written, for messages to quote.
//!
//! The derive puts many fields into one string, because that costs rustc far less than three
//! strings for each field. Only this module knows the format: a line for each field, with tabs
//! between its parts.

use core::fmt::{self, Display};

const BETWEEN_PARTS: u8 = b'\t';
const BETWEEN_FIELDS: u8 = b'\n';

/// The source of a field, apart from its name. It displays as its line of the string.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    /// Its attributes but for documentation, each with a space after it. `#[wgsl]` comes last.
    pub attributes: &'a str,
    /// Its visibility, with a space after it.
    pub visibility: &'a str,
    pub ty: &'a str,
}

impl Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (tab, end) = (BETWEEN_PARTS as char, BETWEEN_FIELDS as char);
        write!(f, "{}{tab}{}{tab}{}{end}", self.attributes, self.visibility, self.ty)
    }
}

impl<'a> Written<'a> {
    /// The attributes that are not `#[wgsl]`.
    pub(crate) const fn other_attributes(&self) -> &'a str {
        let mut rest = self.attributes.as_bytes();
        while let [_, after @ ..] = rest {
            if let [b'#', b'[', b'w', b'g', b's', b'l', b'(', ..] = rest {
                break;
            }
            rest = after;
        }
        self.attributes.split_at(self.attributes.len() - rest.len()).0
    }

    /// The field at this position among the `lines`.
    pub(crate) const fn read(mut lines: &'a str, mut position: usize) -> Self {
        let mut bytes = lines.as_bytes();
        while let (1.., [byte, rest @ ..]) = (position, bytes) {
            (bytes, position) = (rest, position - (*byte == BETWEEN_FIELDS) as usize);
        }
        lines = lines.split_at(lines.len() - bytes.len()).1;
        let (attributes, rest) = split(lines, BETWEEN_PARTS);
        let (visibility, rest) = split(rest, BETWEEN_PARTS);
        Self { attributes, visibility, ty: split(rest, BETWEEN_FIELDS).0 }
    }
}

/// The text before and after the first `separator`.
const fn split(text: &str, separator: u8) -> (&str, &str) {
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        if *byte == separator {
            return (text.split_at(text.len() - bytes.len()).0, text.split_at(text.len() - rest.len()).1);
        }
        bytes = rest;
    }
    (text, "")
}
