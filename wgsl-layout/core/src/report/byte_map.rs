//! Displaying a [`Layout`] as a byte map.

use core::fmt::{Display, Formatter, Result};

use crate::layout::{Kind, Layout};
use crate::text::Text;

impl Display for Layout<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if let (Kind::Opaque(_), Some(encased)) = (&self.kind, self.encased) {
            return encased.fmt(f);
        }
        let bytes = &mut [0; 512];
        let name = &mut Text::new(bytes);
        say!(name, self);
        write!(f, "{}: size {}, align {}", name.since(0), self.size, self.align)?;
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
            write!(f, "  {}: {}", field.name, field.type_name())?;
        }
        if self.name().is_some() { gap(f, end, self.size) } else { Ok(()) }
    }
}
