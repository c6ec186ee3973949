//! What `#[wgsl(..)]` attributes say about a comparison.

use crate::layout::Layout;
use crate::names;
use crate::vertex::Format;

/// The attributes of one field.
#[derive(Clone, Copy, Debug)]
pub struct FieldOptions<'a> {
    pub names: &'a [&'a str],
    pub location: Option<usize>,
    pub skip: bool,
    pub flatten: bool,
    pub padded: bool,
    pub bitcast: bool,
    pub stand_in: Option<&'a Layout<'a>>,
    pub format: Option<Format>,
}

impl FieldOptions<'_> {
    pub const NONE: Self = Self {
        names: &[],
        location: None,
        skip: false,
        flatten: false,
        padded: false,
        bitcast: false,
        stand_in: None,
        format: None,
    };

    /// These options laid over `base`. The ways to pair a field exclude each other, so one of
    /// them here replaces all of them there.
    const fn over(self, base: Self) -> Self {
        let pairs = !self.names.is_empty() || self.location.is_some() || self.skip || self.flatten;
        Self {
            padded: self.padded || base.padded,
            bitcast: self.bitcast || base.bitcast,
            stand_in: if self.stand_in.is_some() { self.stand_in } else { base.stand_in },
            format: if self.format.is_some() { self.format } else { base.format },
            ..if pairs { self } else { base }
        }
    }
}

/// The element type of a runtime-sized array, from `tail = T`.
#[derive(Clone, Copy, Debug)]
pub struct TailType<'a> {
    pub text: &'a str,
    pub layout: &'a Layout<'a>,
}

/// The attributes of one check that bear on the Rust side.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    pub size: Option<usize>,
    pub ignore: &'a [&'a str],
    pub fields: &'a [(&'a str, FieldOptions<'a>)],
    pub tail: Option<TailType<'a>>,
}

impl<'a> Rules<'a> {
    pub const NONE: Self = Self { size: None, ignore: &[], fields: &[], tail: None };

    /// A field's own options, with those that `fields(..)` gives it.
    pub(crate) const fn options_of(&self, field: &str, own: FieldOptions<'a>) -> FieldOptions<'a> {
        let mut rest = self.fields;
        while let [(name, options), others @ ..] = rest {
            if names::equal(name.as_bytes(), names::bare(field)) {
                return options.over(own);
            }
            rest = others;
        }
        own
    }
}
