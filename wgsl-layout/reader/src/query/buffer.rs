//! The table for a struct or a variable, if the shader's side of it is sound.

use naga::{ArraySize, TypeInner};
use wgsl_layout_core::table::Header;

use crate::lower::Lowered;
use crate::module::Item;
use crate::scan::Keyword;
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::spaces::{Bound, Rules};
use crate::table_writer::TableWriter;
use crate::usage::{How, Use};
use crate::{Error, Module, Space, Target};

#[derive(Clone, Copy, Debug)]
pub enum Subject<'q> {
    Struct(&'q str),
    Var(&'q str),
}

#[derive(Clone, Copy, Debug)]
pub struct BufferQuery<'q> {
    pub subject: Subject<'q>,
    pub space: Option<Space>,
    pub target: Target,
    pub max_uniform_size: Option<u64>,
    /// The size that the Rust type has on purpose.
    pub size: Option<usize>,
}

impl Module {
    pub fn buffer(&self, query: &BufferQuery) -> Result<Vec<u8>, Error> {
        let item = match query.subject {
            Subject::Struct(name) => {
                self.find(name, "struct", |item| matches!(item.keyword(), Keyword::Struct | Keyword::Alias))?
            }
            Subject::Var(name) => self.find(name, "variable", |item| item.keyword() == Keyword::Var)?,
        };
        let alias = (item.keyword() == Keyword::Alias).then(|| Snippet::holding(item.file, item.declaration.name));
        let (mut lowered, mut bound) = self.lower_bound(item, alias.as_ref())?;
        if alias.is_some() {
            if !matches!(lowered.inner(bound.ty), TypeInner::Struct { .. }) {
                let cause = format!("`{}` is an alias of a type that is no struct ({})", item.name(), item.place());
                let error =
                    Error::new(cause).note("To check against such a type, name a variable of it: `var = \"..\"`.");
                return Err(Error { not_found: true, ..error });
            }
            bound.holder = bound.ty;
        }
        let (root, stride) = match *lowered.inner(bound.ty) {
            TypeInner::Array { base, size: ArraySize::Dynamic, stride } => (base, stride as usize),
            _ => (bound.ty, 0),
        };

        lowered.check_shareable(bound)?;
        let alignments = lowered.alignments()?;
        lowered.check_portable(bound, &alignments)?;
        let structure = match lowered.inner(root) {
            TypeInner::Struct { .. } if item.keyword() == Keyword::Struct => Some(item),
            TypeInner::Struct { .. } => self.named(lowered.name(root)).first().copied(),
            _ => None,
        };
        self.check_spaces(&mut lowered, bound, item, structure, query)?;
        if let Some(size) = query.size {
            let holder = if stride > 0 { Some(item) } else { structure.and_then(|it| self.holder_of(it.id)) };
            check_oversize(&lowered, Bound { ty: root, ..bound }, size, stride, holder)?;
        }

        let mut writer = TableWriter::new(&lowered, &alignments);
        let ty = writer.ty(root);
        let type_text = lowered.title(bound).0;
        Ok(writer.finish(item.name(), &type_text, item.place(), ty, Header { stride, ..Header::default() }))
    }

    fn lower_bound<'m>(&'m self, item: Item<'m>, alias: Option<&'m Snippet>) -> Result<(Lowered<'m>, Bound), Error> {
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
    fn check_spaces(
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
            lowered.check_space(bound, rules(How { space, read_only: false, direct: true, in_array: false }))?;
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

/// `size = N` is for dynamic offsets, where the host alone decides how far apart values lie.
fn check_oversize(
    lowered: &Lowered,
    bound: Bound,
    size: usize,
    stride: usize,
    holder: Option<Item>,
) -> Result<(), Error> {
    let (span, (name, place)) = (stride.max(lowered.size(bound.ty) as usize), lowered.title(bound));
    let has_tail = lowered.members(bound.ty).last().is_some_and(|last| lowered.is_runtime_sized(last.laid_out.ty));
    match holder {
        _ if has_tail => {
            Err(Error::new(format!("`size` does not apply to `{name}`, which ends in a runtime-sized array ({place})"))
                .note("A header must end where that array starts. Remove `size`."))
        }
        _ if size < span => Err(Error::new(format!("`size` is {size}, but `{name}` takes {span} bytes ({place})"))
            .note("`size` is for a Rust type that is larger than the shader's, for dynamic offsets.")),
        Some(holder) if size > span => {
            let how = if holder.keyword() == Keyword::Struct { "nests it" } else { "is an array" };
            Err(Error::new(format!("`size` is {size}, but `{}` {how} and gives each {span} bytes ({})", holder.name(), holder.place()))
                .note(format_args!(
                    "A larger Rust type suits only dynamic offsets; here the shader would read from the wrong place. Make the Rust type {span} bytes, or make the shader's struct {size} with a `@size` on its last member."
                )))
        }
        _ => Ok(()),
    }
}
