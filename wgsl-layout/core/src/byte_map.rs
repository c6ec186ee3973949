//! Displaying a [`Layout`] as a byte map.

use core::fmt::{Display, Formatter, Result};

use crate::layout::{Kind, Layout};

impl Display for Layout<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}: size {}, align {}", Contents(self), self.size, self.align)?;
        let digits = self.size.checked_ilog10().unwrap_or(0) as usize + 1;
        let gap = |f: &mut Formatter, start: usize, end: usize| match start < end {
            true => write!(f, "\n  {start:>digits$}..{end:<digits$}  (padding)"),
            false => Ok(()),
        };

        let mut end = 0;
        for field in self.fields() {
            let start = field.offset;
            gap(f, end, start)?;
            end = start + field.size();
            match field.own.kind {
                Kind::Slice { .. } => write!(f, "\n  {start:>digits$}..{:digits$}", "")?,
                _ => write!(f, "\n  {start:>digits$}..{end:<digits$}")?,
            }
            write!(f, "  {}: {}", field.name, field.type_name)?;
        }
        if self.name().is_some() { gap(f, end, self.size) } else { Ok(()) }
    }
}

/// A type spelt from its layout alone.
struct Contents<'a>(&'a Layout<'a>);

impl Display for Contents<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.0.kind {
            Kind::Scalar(scalar) => f.write_str(scalar.name()),
            Kind::Array { element, len } => write!(f, "[{}; {len}]", Contents(element)),
            Kind::Slice { element } => write!(f, "[{}]", Contents(element)),
            Kind::Struct(structure) => f.write_str(structure.name()),
            Kind::Opaque(_) => f.write_str("_"),
        }
    }
}
