//! The table for the `@location` inputs of an entry point or a struct.

use std::ops::RangeInclusive;

use naga::{Binding, ScalarKind, TypeInner};
use wgsl_layout_core::table::{Header, MemberRecord};
use wgsl_layout_core::vertex::MAX_ATTRIBUTES;

use crate::lower::{Lowered, Member};
use crate::portability::Alignments;
use crate::scan::Keyword;
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::table_writer::TableWriter;
use crate::{Error, ErrorKind, Module, Target};

#[derive(Clone, Debug)]
pub struct VertexQuery<'q> {
    pub name: &'q str,
    pub locations: Option<RangeInclusive<u32>>,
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

        let limit = query.max_vertex_attributes.unwrap_or(16).min(MAX_ATTRIBUTES);
        let mut inputs = Vec::new();
        for parameter in lowered.members(lowered.last_struct()?) {
            let members = lowered.members(parameter.laid_out.ty);
            let members = if members.is_empty() || parameter.syntax.has_location { vec![parameter] } else { members };
            for member in members.into_iter().filter(|member| !member.syntax.is_builtin) {
                let location = location_of(&lowered, &member)?;
                if let Some((_, other)) = inputs.iter().find(|(taken, _)| *taken == location) {
                    return Err(Error::new(format!(
                        "{other} and {member} both have `@location({location})` ({})",
                        member.place()
                    )));
                }
                if location as usize >= limit {
                    return Err(Error::new(format!("{member} is at location {location}, but locations must be below {limit} ({})", member.place()))
                        .note(format_args!("If the program asks the device for more, say so with `max_vertex_attributes`, up to {MAX_ATTRIBUTES}.")));
                }
                inputs.push((location, member));
            }
        }

        let all: Vec<_> = inputs.iter().map(|(location, _)| location.to_string()).collect();
        let range = query.locations.clone().unwrap_or(0..=u32::MAX);
        inputs.retain(|(location, _)| range.contains(location));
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
            max_vertex_stride: if query.target == Target::WebGl2 { 255 } else { 2048 },
            max_vertex_attributes: limit,
            first_location: *range.start() as usize,
            last_location: *range.end() as usize,
            ..Header::default()
        };
        Ok(writer.finish(Header { root, ..header }))
    }
}

fn location_of(lowered: &Lowered, member: &Member) -> Result<u32, Error> {
    let Some(Binding::Location { location, .. }) = member.laid_out.binding else {
        return Err(Error::new(format!(
            "{member} has no `@location`, so no vertex buffer can feed it ({})",
            member.place()
        ))
        .note("If this is a uniform or storage buffer, write `struct` in place of `vertex`."));
    };
    match lowered.inner(member.laid_out.ty) {
        TypeInner::Scalar(scalar) | TypeInner::Vector { scalar, .. } if scalar.kind != ScalarKind::Bool => Ok(location),
        _ => Err(Error::new(format!("{member} cannot be a vertex input ({})", member.place()))
            .note("An input is a number or a vector of numbers. Give each column of a matrix its own location, and use `u32` for `bool`.")),
    }
}

fn check_on_webgl2(lowered: &Lowered, input: &Member) -> Result<(), Error> {
    match lowered.inner(input.laid_out.ty).scalar_width() {
        Some(width @ (2 | 8)) => {
            let cause = format_args!("{input} has {}-bit scalars, but WebGL2 has only 32-bit ones", width * 8);
            Err(Error::at(input.place(), cause).of_kind(ErrorKind::Rule).note("Use `f32`, `u32` or `i32`."))
        }
        _ => Ok(()),
    }
}
