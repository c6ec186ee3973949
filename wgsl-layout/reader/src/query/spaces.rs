//! The address spaces that a buffer lies in, and their rules.

use naga::TypeInner;

use super::BufferQuery;
use crate::lower::Lowered;
use crate::module::Item;
use crate::scan::Keyword;
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::spaces::{Bound, Rules};
use crate::usage::{How, Use};
use crate::{Error, Module, Space, Target};

impl Module {
    pub(super) fn lower_bound<'m>(
        &'m self,
        item: Item<'m>,
        alias: Option<&'m Snippet>,
    ) -> Result<(Lowered<'m>, Bound), Error> {
        let mut slice = Slice::new(self);
        match alias {
            Some(snippet) => slice.add(item.file, snippet)?,
            None => slice.add_item(item)?,
        }
        let lowered = slice.lower()?;
        let holder = lowered.last_struct()?;
        let ty = match lowered.inner(holder) {
            TypeInner::Struct { members, .. } if item.keyword() != Keyword::Struct => {
                members.first().map_or(holder, |member| member.ty)
            }
            _ => holder,
        };
        Ok((lowered, Bound { holder, ty }))
    }

    /// Applies the rules of each address space that the query names or the files show.
    pub(super) fn check_spaces(
        &self,
        lowered: &mut Lowered,
        bound: Bound,
        item: Item,
        structure: Option<Item>,
        query: &BufferQuery,
    ) -> Result<(), Error> {
        let own = item.as_buffer();
        let uses = match structure {
            _ if item.keyword() == Keyword::Var => own.as_slice(),
            Some(structure) => self.uses_of(structure.id),
            None => &[],
        };
        let rules = |how: How| Rules {
            space: how.space,
            read_only: how.read_only,
            push_constant: how.push_constant,
            whole_binding: how.direct && !how.in_array,
            in_array: how.in_array,
            standard_layout: self.files.iter().any(|file| file.standard_layout),
            target: query.target,
            max_uniform_size: query.max_uniform_size.unwrap_or(if query.target == Target::WebGl2 {
                16_384
            } else {
                65_536
            }),
        };

        // WebGL2 has no other kind of buffer.
        let is_unbound = || uses.is_empty() && structure.is_none_or(|it| self.holder_of(it.id).is_none());
        let assumed = (query.target == Target::WebGl2 && is_unbound()).then_some(Space::Uniform);
        let mut spaces = query.space.into_iter().chain(uses.iter().map(|it| it.how.space));
        if query.target == Target::WebGl2
            && spaces.clone().next().is_some()
            && spaces.all(|space| space == Space::Storage)
        {
            let cause = format!("`{}` is a storage buffer, which WebGL2 does not have ({})", item.name(), item.place());
            return Err(Error::new(cause).note("Bind it as `var<uniform>`, or use a texture."));
        }
        if let Some(space) = query.space.or(assumed) {
            lowered.check_space(
                bound,
                rules(How { space, read_only: false, push_constant: false, direct: true, in_array: false }),
            )?;
        }

        for &Use { var, how, doubtful } in uses {
            let var = self.item(var);
            let blame = |error: Error| {
                let error = error.note(format_args!(
                    "It is bound as `{}` by `{}` ({}).",
                    how.space.name(),
                    var.name(),
                    var.place()
                ));
                if doubtful {
                    error.note("That depends on a condition. If it does not hold here, say so with `defs`.")
                } else {
                    error
                }
            };
            lowered.check_space(bound, rules(how)).map_err(blame)?;
            // What is wrong with an array's length is not ours to report.
            if how.direct && how.in_array && how.space != Space::Storage {
                if let Ok((mut lowered, bound)) = self.lower_bound(var, None) {
                    lowered.check_space(bound, rules(How { in_array: false, ..how })).map_err(blame)?;
                }
            }
        }
        Ok(())
    }
}
