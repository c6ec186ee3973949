//! Having naga lay out a slice, and finding the way back from its types to the user's text.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::panic;

use naga::front::wgsl::{self, ParseError};
use naga::proc::Layouter;
use naga::{Expression, Handle, Literal, StructMember, Type, TypeInner};

use crate::module::{self, Item};
use crate::scan::{File, Place};
use crate::slice::{Part, Slice};
use crate::snippet::{self, PROBE};
use crate::{Error, ErrorKind, limits};

/// A missing `enable` line is not ours to report.
const PRELUDE: &str = "enable f16, wgpu_f64, wgpu_int16;\n";
/// Nor is one that only functions and resources need.
const CODE_PRELUDE: &str = "enable wgpu_binding_array, wgpu_cooperative_matrix, wgpu_debug_printf, wgpu_mesh_shader, \
    wgpu_ray_query, wgpu_ray_query_vertex_return, wgpu_ray_tracing_pipeline, wgpu_ray_tracing_invocation_reorder;\n";

pub(crate) struct Lowered<'m> {
    pub slice: Slice<'m>,
    pub module: naga::Module,
    pub layouter: Layouter,
    /// The source of each struct.
    parts: BTreeMap<Handle<Type>, Part<'m>>,
    origins: Vec<Origin>,
}

/// A member as naga laid it out and as the user wrote it.
#[derive(Clone, Copy)]
pub(crate) struct Member<'l> {
    pub owner: Handle<Type>,
    pub index: usize,
    pub laid_out: &'l StructMember,
    pub file: &'l File,
    pub syntax: &'l snippet::Member,
}

impl<'l> Member<'l> {
    pub fn name(&self) -> &'l str {
        self.file.word(self.syntax.name)
    }

    pub fn type_text(&self) -> String {
        self.file.spell(self.syntax.ty.clone())
    }

    pub fn place(&self) -> Place<'l> {
        self.file.place(self.syntax.name)
    }
}

impl Display for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}: {}`", self.name(), self.type_text())
    }
}

/// An attribute to put before a member that has none of that kind.
pub(crate) struct Insertion<'m> {
    pub member: &'m snippet::Member,
    pub text: String,
}

/// The start of a stretch of the text that naga reads, and its place in a part's snippet.
pub(crate) struct Origin {
    position: usize,
    part: usize,
    in_snippet: usize,
}

impl<'m> Slice<'m> {
    pub fn lower(self) -> Result<Lowered<'m>, Error> {
        self.lower_with(&[])
    }

    /// `insertions` must be in the order of the slice.
    pub fn lower_with(self, insertions: &[Insertion]) -> Result<Lowered<'m>, Error> {
        let mut source = [PRELUDE, if self.has_code { CODE_PRELUDE } else { "" }].concat();
        for (name, value) in &self.supplied {
            source.extend(["const ", name, " = ", value, ";\n"]);
        }
        let origins = self.write_parts(&mut source, insertions);
        let part_at = |position: usize| self.part_at(&origins, position);

        let module = match panic::catch_unwind(|| wgsl::parse_str(&source)) {
            Ok(Ok(module)) => module,
            Ok(Err(error)) => return Err(self.translate(&error, &source, part_at)),
            Err(_) => {
                return Err(self.at_last_part("naga could not read this declaration, or one that it uses"));
            }
        };
        let mut layouter = Layouter::default();
        if layouter.update(module.to_ctx()).is_err() {
            return Err(self.at_last_part(TOO_LARGE));
        }

        let (mut parts, mut depths) = (BTreeMap::new(), Vec::with_capacity(module.types.len()));
        for (handle, ty) in module.types.iter() {
            let depth = match &ty.inner {
                TypeInner::Array { base, .. } => depths[base.index()] + 1,
                TypeInner::Struct { members, .. } => {
                    let span = module.types.get_span(handle).to_range();
                    // naga's own structs, such as the result of `modf`, have no span.
                    if let Some((part, _)) = span.and_then(|span| part_at(span.start)) {
                        if part.snippet.members.len() != members.len() {
                            return Err(self.at_last_part("the members of a struct cannot be told apart"));
                        }
                        parts.insert(handle, part);
                    }
                    members.iter().map(|member| depths[member.ty.index()]).max().unwrap_or(0) + 1
                }
                _ => 0usize,
            };
            if depth > limits::TYPE_DEPTH + usize::from(ty.name.as_deref() == Some(PROBE)) {
                return Err(
                    self.at_last_part(format_args!("types are nested deeper than the limit of {}", limits::TYPE_DEPTH))
                );
            } else if layouter[handle].size > limits::TYPE_SIZE {
                return Err(self.at_last_part(TOO_LARGE));
            }
            depths.push(depth);
        }
        let lowered = Lowered { slice: self, module, layouter, parts, origins };
        if lowered.slice.module.is_naga_oil() && insertions.is_empty() {
            lowered.check_attributes_survive()?;
        }
        Ok(lowered)
    }

    /// The part at a position in the text that naga reads, and the position in its snippet.
    fn part_at(&self, origins: &[Origin], position: usize) -> Option<(Part<'m>, usize)> {
        let origin = &origins[origins.partition_point(|origin| origin.position <= position).checked_sub(1)?];
        Some((self.parts[origin.part], origin.in_snippet + position - origin.position))
    }

    /// Writes the parts with their edits and the insertions, and returns where each stretch came from.
    pub fn write_parts(&self, source: &mut String, insertions: &[Insertion]) -> Vec<Origin> {
        let (mut origins, mut insertions) = (Vec::new(), insertions.iter().peekable());
        for (part, (Part { snippet, .. }, edits)) in self.parts.iter().zip(&self.edits).enumerate() {
            let mut edits: Vec<_> = edits.iter().map(|(range, text)| (range.start, range.end, text)).collect();
            if insertions.peek().is_some() {
                for member in &snippet.members {
                    let insertion = insertions.next_if(|insertion| std::ptr::eq(insertion.member, member));
                    edits.extend(insertion.map(|insertion| (member.text_at, member.text_at, &insertion.text)));
                }
                edits.sort();
            }
            let mut done = 0;
            for (start, end, text) in edits {
                origins.push(Origin { position: source.len(), part, in_snippet: done });
                source.extend([&snippet.text[done..start], text]);
                done = end;
            }
            origins.push(Origin { position: source.len(), part, in_snippet: done });
            source.push_str(&snippet.text[done..]);
            source.push('\n');
        }
        origins
    }

    /// An error that has no better place than the declaration that was asked about.
    pub fn at_last_part(&self, cause: impl Display) -> Error {
        match self.parts.last().and_then(|part| Some((part.file, part.snippet.origin(0)?))) {
            Some((file, token)) => file.error_at(token, cause),
            None => Error::new(cause.to_string()),
        }
    }

    fn translate(
        &self,
        error: &ParseError,
        source: &str,
        part_at: impl Fn(usize) -> Option<(Part<'m>, usize)>,
    ) -> Error {
        let (span, label) = error.labels().next().map_or((None, ""), |(span, label)| (span.to_range(), label));
        let cause = module::with_declared_names(error.message()).replace(PROBE, "the declaration");
        let origin = span.clone().and_then(|span| part_at(span.start));
        let Some((part, token)) = origin.and_then(|(part, position)| Some((part, part.snippet.origin(position)?)))
        else {
            return self.at_last_part(cause).note(match span {
                Some(_) => "If a value in `defs` is at fault: each must be a number or a boolean.",
                None => "naga gives no place. The fault may be in anything that this declaration uses.",
            });
        };
        let file = part.file;
        if cause.starts_with("no definition in scope") || cause.starts_with("unknown type") {
            return self.undeclared(part, token, span.and_then(|span| source.get(span)).unwrap_or(file.word(token)));
        }
        let is_new = |note: &String| !cause.contains(note) && !note.contains(PROBE);
        let notes = [label].into_iter().chain(error.notes()).map(module::with_declared_names).filter(is_new);
        notes.fold(file.error_at(token, &cause), Error::note)
    }
}

const TOO_LARGE: &str = "a type is larger than the limit of 2 GiB";

impl<'m> Lowered<'m> {
    /// An error at the token that a span of naga's starts with, if it has one.
    pub fn error_at(&self, span: naga::Span, cause: impl Display) -> Error {
        let origin = span.to_range().and_then(|span| self.slice.part_at(&self.origins, span.start));
        match origin.and_then(|(part, position)| Some((part.file, part.snippet.origin(position)?))) {
            Some((file, token)) => file.error_at(token, cause),
            None => self.slice.at_last_part(cause),
        }
    }

    pub fn inner(&self, ty: Handle<Type>) -> &TypeInner {
        &self.module.types[ty].inner
    }

    pub fn size(&self, ty: Handle<Type>) -> u32 {
        self.layouter[ty].size
    }

    pub fn align(&self, ty: Handle<Type>) -> u32 {
        self.layouter[ty].alignment * 1
    }

    pub fn name(&self, ty: Handle<Type>) -> &str {
        let name = self.module.types[ty].name.as_deref().unwrap_or("");
        if self.slice.module.is_linked { module::declared_name(name) } else { name }
    }

    /// The declaration of a struct.
    pub fn item(&self, ty: Handle<Type>) -> Option<Item<'m>> {
        Some(self.slice.module.item(self.parts.get(&ty)?.item?))
    }

    /// naga_oil hands a struct to its importers without `@size` and `@align`, so these must move nothing.
    fn check_attributes_survive(&self) -> Result<(), Error> {
        for (ty, part) in self.structs() {
            if !part.item.is_some_and(|(unit, _)| self.slice.module.graph.unit(unit).loses_attributes) {
                continue;
            }
            let (members, mut end, mut align) = (self.members(ty), 0u32, 1);
            let moved = members.iter().position(|Member { laid_out, .. }| {
                let is_moved = laid_out.offset != end.next_multiple_of(self.align(laid_out.ty));
                (end, align) = (laid_out.offset + self.size(laid_out.ty), align.max(self.align(laid_out.ty)));
                is_moved
            });
            if moved.is_none() && self.size(ty) == end.next_multiple_of(align) {
                continue;
            }
            let mut suspects = members.iter().take(moved.map_or(members.len(), |moved| moved + 1)).rev();
            if let Some(member) = suspects.find(|member| member.syntax.has_size || member.syntax.align.is_some()) {
                let attribute = if member.syntax.has_size { "@size" } else { "@align" };
                let cause =
                    format!("naga_oil drops the `{attribute}` of {member} where `{}` is imported", self.name(ty));
                return Err(Error::at(member.place(), cause).of_kind(ErrorKind::Rule).note(
                    "Importers would read other bytes than this text says. Fill the gap with padding members, such as `pad_a: u32`, and remove the attribute.",
                ));
            }
        }
        Ok(())
    }

    /// The struct that the slice ends with.
    pub fn last_struct(&self) -> Result<Handle<Type>, Error> {
        let last = self.slice.parts.last().map(|part| part.snippet);
        let found = self.parts.iter().rev().find(|(_, part)| last.is_some_and(|last| std::ptr::eq(part.snippet, last)));
        found.map(|(handle, _)| *handle).ok_or_else(|| self.slice.at_last_part("expected a struct"))
    }

    /// The structs that the user declared, each after those that it holds.
    pub fn structs(&self) -> impl Iterator<Item = (Handle<Type>, Part<'m>)> {
        self.parts.iter().map(|(handle, part)| (*handle, *part))
    }

    /// A struct's members; none for another type.
    pub fn members(&self, owner: Handle<Type>) -> Vec<Member<'_>> {
        let (TypeInner::Struct { members, .. }, Some(part)) = (self.inner(owner), self.parts.get(&owner)) else {
            return Vec::new();
        };
        let mut all = Vec::with_capacity(members.len());
        while all.len() < members.len() {
            let index = all.len();
            all.push(Member {
                owner,
                index,
                laid_out: &members[index],
                file: part.file,
                syntax: &part.snippet.members[index],
            });
        }
        all
    }

    /// What is inside all levels of arrays.
    pub fn innermost(&self, mut ty: Handle<Type>) -> Handle<Type> {
        while let TypeInner::Array { base, .. } = self.inner(ty) {
            ty = *base;
        }
        ty
    }

    /// The values of the numbered [`PROBE`] constants that are scalars of a concrete type.
    pub fn probed(&self) -> BTreeMap<usize, Literal> {
        let constants = self.module.constants.iter().filter_map(|(_, constant)| {
            let number = constant.name.as_deref()?.strip_prefix(PROBE)?.parse().ok()?;
            let mut expression = &self.module.global_expressions[constant.init];
            while let Expression::Constant(other) = expression {
                expression = &self.module.global_expressions[self.module.constants[*other].init];
            }
            match (expression, self.inner(constant.ty)) {
                (Expression::Literal(literal), _) => Some((number, *literal)),
                (Expression::ZeroValue(_), TypeInner::Scalar(scalar)) => Some((number, Literal::zero(*scalar)?)),
                _ => None,
            }
        });
        constants.collect()
    }
}
