//! Where naga and the WGSL specification lay a struct out differently.
//!
//! naga applies `@align` inside the struct that holds it, but aligns that struct, where it is
//! nested, by its members' types alone. Browsers follow the specification. Repeating the alignment
//! on each member that holds such a struct makes naga do the same, so the two layouts are naga's
//! for the source as it is and naga's for the source with those attributes.

use std::collections::BTreeMap;

use naga::{Handle, Literal, Type};

use crate::Error;
use crate::bound::Bound;
use crate::lower::{Insertion, Lowered};
use crate::placement::{Difference, Measure, Placement};
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::spelling::Needs;

/// The value of each `@align`, by struct and member.
pub(crate) type Alignments = BTreeMap<(Handle<Type>, usize), u32>;

impl Lowered<'_> {
    /// naga does not keep `@align`, so each argument is evaluated again as a constant.
    pub fn alignments(&self) -> Result<Alignments, Error> {
        let mut probes = Vec::new();
        for (handle, part) in self.structs() {
            for (index, member) in part.snippet.members.iter().enumerate() {
                if let Some(tokens) = &member.align {
                    probes.push((
                        (handle, index),
                        part.file,
                        Snippet::constant(part.file, probes.len(), " = u32(", tokens.clone()),
                    ));
                }
            }
        }
        if probes.is_empty() {
            return Ok(Alignments::new());
        }
        let mut slice = Slice::new(self.slice.module);
        for (_, file, snippet) in &probes {
            slice.add(file, snippet)?;
        }
        let values = slice.lower()?.probed();
        let aligned = probes.iter().enumerate().map(|(number, (key, ..))| match values.get(&number) {
            Some(Literal::U32(align)) => Ok((*key, *align)),
            _ => Err(Error::new(format!("an `@align` in `{}` cannot be evaluated", self.name(key.0)))),
        });
        aligned.collect()
    }

    /// Fails if a browser would read the type otherwise than native wgpu does.
    pub fn check_portable(&self, bound: Bound, alignments: &Alignments, needs: Needs) -> Result<(), Error> {
        if alignments.is_empty() {
            return Ok(());
        }
        let visits = self.visits(bound);
        let visit_of: BTreeMap<_, _> =
            visits.iter().map(|visit| ((visit.member.owner, visit.member.index), visit)).collect();
        let (mut specified, mut insertions) = (BTreeMap::new(), Vec::new());
        for (handle, part) in self.structs() {
            let mut widest = 1;
            for member in self.members(handle) {
                let natural = self.align(member.laid_out.ty);
                let required = specified.get(&self.innermost(member.laid_out.ty)).copied().unwrap_or(natural);
                let stated = alignments.get(&(handle, member.index)).copied();
                widest = widest.max(stated.unwrap_or(required));
                let Some(visit) =
                    visit_of.get(&(handle, member.index)).filter(|_| handle != bound.holder || handle == bound.ty)
                else {
                    continue;
                };
                match stated {
                    Some(stated) if stated < required => {
                        let error = visit.error(format_args!(
                            "has `@align({stated})`, but the specification aligns its type to {required}"
                        ));
                        return Err(self.offer_spelling(
                            error.note("naga accepts that, and browsers refuse it."),
                            bound,
                            needs,
                        ));
                    }
                    None if natural < required => insertions.push(Insertion {
                        member: &part.snippet.members[member.index],
                        text: format!(" @align({required}) "),
                    }),
                    _ => {}
                }
            }
            specified.insert(handle, widest);
        }
        if insertions.is_empty() {
            return Ok(());
        }

        // The same declarations in the same order give the same handles in both modules.
        let browser = self.slice.clone().lower_with(&insertions)?;
        let (native_size, browser_size) = (self.size(bound.ty), browser.size(bound.ty));
        let error = match self.first_difference(bound, &Placement::of(&browser)) {
            Some(Difference { visit, measure: Measure::Offset, in_naga, elsewhere }) => {
                visit.error(format_args!("is at offset {in_naga} in naga, but at {elsewhere} in a browser"))
            }
            Some(Difference { visit, in_naga, elsewhere, .. }) => {
                visit.error(format_args!("has a stride of {in_naga} in naga, but of {elsewhere} in a browser"))
            }
            None if native_size == browser_size => return Ok(()),
            None => {
                self.error_about(bound, format_args!("is {native_size} bytes in naga, but {browser_size} in a browser"))
            }
        };
        let error = error.note(
            "naga, and so native wgpu, forgets an `@align` inside a struct where that struct is nested. The specification, and so a browser, does not. The browser's layout is taken to be the one that was meant.",
        );
        Err(browser.offer_spelling(error, bound, needs))
    }
}
