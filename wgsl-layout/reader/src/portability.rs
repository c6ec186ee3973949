//! Where naga and the WGSL specification lay a struct out differently.
//!
//! naga applies `@align` inside the struct that holds it, but aligns that struct, where it is
//! nested, by its members' types alone. Browsers follow the specification. Repeating the alignment
//! on each member that holds such a struct makes naga do the same, so the two layouts are naga's
//! for the source as it is and naga's for the source with those attributes.

use std::collections::BTreeMap;

use naga::{ArraySize, Handle, Literal, Type, TypeInner};

use crate::Error;
use crate::lower::{Insertion, Lowered};
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::spaces::Bound;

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
    pub fn check_portable(&self, bound: Bound, alignments: &Alignments) -> Result<(), Error> {
        if alignments.is_empty() {
            return Ok(());
        }
        let visits = self.visits(bound);
        let visit_of: BTreeMap<_, _> =
            visits.iter().map(|visit| ((visit.member.owner, visit.member.index), visit)).collect();
        let (mut specified, mut insertions, mut fixes) = (BTreeMap::new(), Vec::new(), Vec::new());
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
                let fix = || member.with_attribute("align", required);
                match stated {
                    Some(stated) if stated < required => {
                        let error = visit.error(format_args!(
                            "has `@align({stated})`, but the specification aligns its type to {required}"
                        ));
                        return Err(error.note("naga accepts that, and browsers refuse it. Write:").code(fix()));
                    }
                    None if natural < required => {
                        insertions.push(Insertion {
                            member: &part.snippet.members[member.index],
                            text: format!(" @align({required}) "),
                        });
                        fixes.push(fix());
                    }
                    _ => {}
                }
            }
            specified.insert(handle, widest);
        }
        if insertions.is_empty() {
            return Ok(());
        }

        let browser = self.slice.clone().lower_with(&insertions)?;
        let Some(error) = self.first_difference(&browser, bound) else {
            return Ok(());
        };
        let error = error.note(
            "naga, and so native wgpu, forgets an `@align` inside a struct where that struct is nested. The specification, and so a browser, does not. Both agree on this spelling:",
        );
        Err(fixes.iter().take(16).fold(error, Error::code))
    }

    /// The same declarations in the same order give the same handles in both modules.
    fn first_difference(&self, browser: &Lowered, bound: Bound) -> Option<Error> {
        for visit in self.visits(bound) {
            let member = visit.member;
            let TypeInner::Struct { members, .. } = browser.inner(member.owner) else {
                continue;
            };
            let (native, other) = (member.laid_out, &members[member.index]);
            if native.offset != other.offset {
                return Some(visit.error(format_args!(
                    "is at offset {} in naga, but at {} in a browser",
                    native.offset, other.offset
                )));
            }
            let (mut native, mut other) = (native.ty, other.ty);
            while let (
                TypeInner::Array { base, size, stride },
                TypeInner::Array { base: other_base, stride: other_stride, .. },
            ) = (self.inner(native), browser.inner(other))
            {
                let is_single = matches!(size, ArraySize::Constant(count) if count.get() == 1);
                if stride != other_stride && !is_single {
                    return Some(
                        visit.error(format_args!(
                            "has a stride of {stride} in naga, but of {other_stride} in a browser"
                        )),
                    );
                }
                (native, other) = (*base, *other_base);
            }
        }
        let (native, other) = (self.size(bound.ty), browser.size(bound.ty));
        let (name, place) = self.title(bound);
        (native != other)
            .then(|| Error::new(format!("`{name}` is {native} bytes in naga, but {other} in a browser ({place})")))
    }
}
