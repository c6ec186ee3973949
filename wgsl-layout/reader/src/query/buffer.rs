//! The table for a struct or a variable, if the shader's side of it is sound.

use naga::{ArraySize, TypeInner};
use wgsl_layout_core::table::Header;

use crate::bound::Bound;
use crate::lower::Lowered;
use crate::module::Item;
use crate::scan::Keyword;
use crate::snippet::Snippet;
use crate::table_writer::TableWriter;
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
                return Err(error.not_found());
            }
            bound.holder = bound.ty;
        }
        let (root, stride) = match *lowered.inner(bound.ty) {
            TypeInner::Array { base, size: ArraySize::Dynamic, stride } => (base, stride as usize),
            _ => (bound.ty, 0),
        };

        lowered.check_shareable(bound)?;
        let alignments = lowered.alignments()?;
        let structure = match lowered.inner(root) {
            TypeInner::Struct { .. } if item.keyword() == Keyword::Struct => Some(item),
            TypeInner::Struct { .. } => lowered.item(root),
            _ => None,
        };
        self.check_spaces(&mut lowered, bound, &alignments, item, structure, query)?;
        if let Some(size) = query.size {
            let holder = if stride > 0 { Some(item) } else { structure.and_then(|it| self.holder_of(it.id)) };
            check_oversize(&lowered, Bound { ty: root, ..bound }, size, stride, holder)
                .map_err(|error| error.blame(crate::Culprit::Option("size", None)))?;
        }

        let mut writer = TableWriter::new(&lowered, &alignments);
        let ty = writer.ty(root);
        let type_text = lowered.title(bound).0;
        Ok(writer.finish(item.name(), &type_text, item.place(), ty, Header { stride, ..Header::default() }))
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
