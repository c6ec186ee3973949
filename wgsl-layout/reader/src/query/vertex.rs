//! The table for the `@location` inputs of an entry point or a struct.

use naga::{Binding, ScalarKind, TypeInner};
use wgsl_layout_core::scalar::Scalar;
use wgsl_layout_core::table::{Header, MemberRecord};
use wgsl_layout_core::vertex::{Locations, MAX_ATTRIBUTES, WEBGL2_MAX_STRIDE, list_inputs};

use crate::lower::{Lowered, Member};
use crate::module::Item;
use crate::portability::Alignments;
use crate::scan::Keyword;
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::table_writer::{self, TableWriter};
use crate::{Culprit, Error, ErrorKind, Module, Target};

/// WebGPU's default limits.
const DEFAULT_MAX_ATTRIBUTES: usize = 16;
const MAX_STRIDE: usize = 2048;

#[derive(Clone, Debug)]
pub struct VertexQuery<'q> {
    pub name: &'q str,
    pub locations: Locations,
    pub target: Target,
    pub max_vertex_attributes: Option<usize>,
}

impl Module {
    pub fn vertex(&self, query: &VertexQuery) -> Result<Vec<u8>, Error> {
        let item = self.find(query.name, "vertex entry point or input struct", |item| match item.keyword() {
            Keyword::Fn => item.has_attribute("vertex"),
            keyword => matches!(keyword, Keyword::Struct | Keyword::Alias),
        })?;
        let holding = Snippet::holding(item.file, item.declaration.name);
        let mut slice = Slice::new(self);
        slice.add(item.file, if item.keyword() == Keyword::Fn { item.snippet() } else { &holding })?;
        let lowered = slice.lower()?;

        let limit = query.max_vertex_attributes.unwrap_or(DEFAULT_MAX_ATTRIBUTES).min(MAX_ATTRIBUTES);
        let members = inputs_of(&lowered)?;
        let are_numbered = members.iter().any(|member| location_of(member).is_some());
        if !are_numbered && !members.is_empty() {
            self.check_unnumbered(item, query.locations)?;
        }
        let mut inputs = numbered(&lowered, members, are_numbered, limit)?;
        let all: Vec<_> = inputs.iter().map(|(location, _)| location.to_string()).collect();
        inputs.retain(|(location, _)| query.locations.contains(*location as usize));
        if inputs.is_empty() {
            let (name, place) = (item.name(), item.place());
            let error = match all.is_empty() {
                true => Error::new(format!("`{name}` has no `@location` inputs for a vertex buffer to feed ({place})")),
                false => Error::new(format!("`{name}` has no input within these `locations` ({place})"))
                    .note(format_args!("Its locations are {}.", all.join(", "))),
            };
            return Err(error.not_found());
        }

        if query.target == Target::WebGl2 {
            inputs.iter().try_for_each(|(_, input)| check_on_webgl2(&lowered, input))?;
        }

        let alignments = Alignments::new();
        let mut writer = TableWriter::new(&lowered, &alignments);
        let entries: Vec<_> = inputs.iter().map(|(location, member)| writer.entry(member, *location)).collect();
        let ty = writer.structure(item.name(), 0, &entries);
        let root = writer.lone(item.name(), "", item.place(), ty, MemberRecord::default());
        let header = Header {
            webgl2: usize::from(query.target == Target::WebGl2),
            max_vertex_stride: if query.target == Target::WebGl2 { WEBGL2_MAX_STRIDE } else { MAX_STRIDE },
            max_vertex_attributes: limit,
            locations: query.locations.0 as usize,
            ..Header::default()
        };
        let mut table = writer.finish(Header { root, ..header });
        let listed = inputs.iter().filter_map(|(location, member)| {
            lanes_of(&lowered, member).map(|(scalar, lanes)| (*location, scalar, lanes, member.name()))
        });
        list_inputs(listed, are_numbered, &mut table);
        Ok(table)
    }

    /// Inputs without `@location` look like any struct, which must not pass as a packed one.
    fn check_unnumbered(&self, item: Item, locations: Locations) -> Result<(), Error> {
        let (name, place) = (item.name(), item.place());
        if let Some(var) = self.uses_of(item.id).first().map(|it| self.item(it.var).name()) {
            let cause = format!("`{name}` has no `@location`, and is the type of the buffer `{var}`");
            return Err(Error::at(place, cause).note(
                "To check that buffer, write `struct` in place of `vertex`. If the struct is a vertex input too, name its entry point.",
            ));
        } else if locations != Locations::ALL {
            return Err(Error::at(
                place,
                format_args!("the inputs of `{name}` have no `@location` for `locations` to pick"),
            )
            .note("To check one of several buffers, name its struct in `vertex`.")
            .blame(Culprit::Option("locations", None)));
        }
        Ok(())
    }
}

/// The parameters, with the members of a struct in its place, and without built-ins.
fn inputs_of<'l>(lowered: &'l Lowered) -> Result<Vec<Member<'l>>, Error> {
    let expand = |parameter: Member<'l>| match lowered.members(parameter.laid_out.ty) {
        members if members.is_empty() || parameter.syntax.has_location => vec![parameter],
        members => members,
    };
    let all = lowered.members(lowered.last_struct()?).into_iter().flat_map(expand);
    Ok(all.filter(|member| !member.syntax.is_builtin).collect())
}

fn location_of(member: &Member) -> Option<u32> {
    if let Some(Binding::Location { location, .. }) = member.laid_out.binding { Some(location) } else { None }
}

/// The scalar and the lanes, if the member is a number or a vector of numbers.
fn lanes_of(lowered: &Lowered, member: &Member) -> Option<(Scalar, usize)> {
    let (scalar, lanes) = match *lowered.inner(member.laid_out.ty) {
        TypeInner::Scalar(scalar) => (scalar, 1),
        TypeInner::Vector { scalar, size } => (scalar, size as usize),
        _ => return None,
    };
    (scalar.kind != ScalarKind::Bool).then(|| (table_writer::scalar(scalar), lanes))
}

/// Each input with its location. If none has one, an engine will number them, and positions stand in.
fn numbered<'l>(
    lowered: &Lowered,
    members: Vec<Member<'l>>,
    are_numbered: bool,
    limit: usize,
) -> Result<Vec<(u32, Member<'l>)>, Error> {
    let mut inputs = Vec::new();
    for (position, member) in (0..).zip(members) {
        let refuse = |what: &str| Error::new(format!("{member} {what} ({})", member.place()));
        let Some(location) = location_of(&member).or((!are_numbered).then_some(position)) else {
            return Err(refuse("has no `@location`, but other inputs have").note("Give it one too."));
        };
        if lanes_of(lowered, &member).is_none() {
            return Err(refuse("cannot be a vertex input").note(
                "An input is a number or a vector of numbers. Give each column of a matrix its own location, and use `u32` for `bool`.",
            ));
        } else if let Some((_, other)) = inputs.iter().find(|(taken, _)| *taken == location) {
            return Err(Error::new(format!(
                "{other} and {member} both have `@location({location})` ({})",
                member.place()
            )));
        } else if location as usize >= limit {
            return Err(refuse(&format!("is at location {location}, but locations must be below {limit}")).note(format_args!(
                "If the program asks the device for more, say so with `max_vertex_attributes`, up to {MAX_ATTRIBUTES}."
            )));
        }
        inputs.push((location, member));
    }
    Ok(inputs)
}

fn check_on_webgl2(lowered: &Lowered, input: &Member) -> Result<(), Error> {
    match lowered.inner(input.laid_out.ty).scalar_width() {
        Some(width @ (2 | 8)) => {
            let cause = format!("{input} has {}-bit scalars, but WebGL2 has only 32-bit ones", width * 8);
            Err(Error::at(input.place(), cause).of_kind(ErrorKind::Rule).note("Use `f32`, `u32` or `i32`."))
        }
        _ => Ok(()),
    }
}
