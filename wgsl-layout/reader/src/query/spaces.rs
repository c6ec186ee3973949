//! The address spaces that a buffer lies in, and their rules.

use naga::TypeInner;

use super::BufferQuery;
use crate::bound::Bound;
use crate::lower::Lowered;
use crate::module::Item;
use crate::portability::Alignments;
use crate::rules::Rules;
use crate::scan::Keyword;
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::spelling::Needs;
use crate::usage::{How, Use};
use crate::{Error, ErrorKind, Module, Space, Target};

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

    /// Applies the rules of each address space that the query names or the files show, and those
    /// under which browsers and wgpu's back ends read the same bytes.
    pub(super) fn check_spaces(
        &self,
        lowered: &mut Lowered,
        bound: Bound,
        alignments: &Alignments,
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

        // WebGL2 has no other kind of buffer.
        let is_unbound = || uses.is_empty() && structure.is_none_or(|it| self.holder_of(it.id).is_none());
        let assumed = (query.target == Target::WebGl2 && is_unbound()).then_some(Space::Uniform);
        let mut spaces = query.space.into_iter().chain(uses.iter().map(|it| it.how.space));
        if query.target == Target::WebGl2
            && spaces.clone().next().is_some()
            && spaces.all(|space| space == Space::Storage)
        {
            let cause = format!("`{}` is a storage buffer, which WebGL2 does not have", item.name());
            return Err(Error::at(item.place(), cause)
                .of_kind(ErrorKind::Rule)
                .note("Bind it as `var<uniform>`, or use a texture."));
        }

        let stated = query.space.or(assumed).map(|space| How {
            space,
            read_only: false,
            push_constant: false,
            direct: true,
            in_array: false,
        });
        let standard_layout = self.files.iter().any(|file| file.standard_layout);
        let BufferQuery { target, max_uniform_size, .. } = *query;
        let rules = |how, needs| Rules { how, target, standard_layout, max_uniform_size, needs };
        let hows = stated.into_iter().chain(uses.iter().map(|it| it.how));
        let needs = hows.fold(Needs::default(), |needs, how| rules(how, needs).needs_with_own());

        lowered.check_portable(bound, alignments, needs)?;
        if let Some(how) = stated {
            lowered.check_space(bound, rules(how, needs))?;
        }
        for &Use { var, how, doubtful } in uses {
            let var = self.item(var);
            let blame = |error: Error| {
                let error = error.note(format_args!(
                    "It is bound as `{}` by `{}` ({}).",
                    if how.push_constant { "push_constant" } else { how.space.name() },
                    var.name(),
                    var.place()
                ));
                if doubtful {
                    error.note("That depends on a condition. If it does not hold here, say so with `defs`.")
                } else {
                    error
                }
            };
            lowered.check_space(bound, rules(how, needs)).map_err(blame)?;
            // What is wrong with an array's length is not ours to report.
            if how.direct && how.in_array && how.space != Space::Storage {
                if let Ok((mut lowered, bound)) = self.lower_bound(var, None) {
                    lowered.check_space(bound, rules(How { in_array: false, ..how }, needs)).map_err(blame)?;
                }
            }
        }
        Ok(())
    }
}
