//! The table for a struct or a variable, if the shader's side of it is sound.

use naga::{ArraySize, TypeInner};
use wgsl_layout_core::table::{Header, MemberRecord};

use super::room::Holder;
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
    pub may_be_oversize: bool,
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

        let mut writer = TableWriter::new(&lowered, &alignments);
        let (own, uses) = (item.as_buffer(), structure.map_or(&[][..], |it| self.uses_of(it.id)));
        let bound_by = if item.keyword() == Keyword::Var { own.as_slice() } else { uses };
        writer.is_from_host =
            query.space.into_iter().chain(bound_by.iter().map(|it| it.how.space)).any(|it| it != Space::Storage);
        let (ty, plain) = (writer.ty(root), MemberRecord::default());
        let flags = uses.iter().any(|it| !it.how.direct || it.how.in_array) as usize * MemberRecord::IS_HELD;
        let mut header = Header { stride, ..Header::default() };
        header.root =
            writer.lone(item.name(), &lowered.title(bound).0, item.place(), ty, MemberRecord { flags, ..plain });
        if let ([array], Keyword::Var, 0) = (&lowered.members(root)[..], item.keyword(), stride) {
            if let TypeInner::Array { base, size: ArraySize::Dynamic, .. } = *lowered.inner(array.laid_out.ty) {
                let element = writer.ty(base);
                header.element = writer.lone(array.name(), &array.type_text(), array.place(), element, plain);
            }
        }
        let structure = structure.filter(|_| query.may_be_oversize);
        let holder = structure.and_then(|it| self.tightest_holder(it, lowered.name(root), lowered.size(root) as usize));
        if let Some(Holder { item, room }) = holder {
            let flags = if item.keyword() == Keyword::Struct { MemberRecord::NESTS } else { 0 };
            header.holder =
                writer.lone(item.name(), "", item.place(), ty, MemberRecord { offset: room, flags, ..plain });
        }
        Ok(writer.finish(header))
    }
}
