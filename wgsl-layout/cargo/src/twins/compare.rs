//! The evidence that one Rust struct is the twin of one subject.

use std::path::Path;

use wgsl_layout_core::names;
use wgsl_layout_reader::inventory::Value;

use super::candidates::Nearness;
use super::fields::{self, Basis, Link, Part};
use super::subjects::{Kind, Reading, Subject};
use super::words::Name;
use crate::rust::syntax::Type;
use crate::rust::{Meaning, Sources, TypeId};

/// A field, by its type and its position there.
pub type FieldId = (TypeId, usize);

#[derive(Clone)]
pub struct Comparison<'s> {
    pub rust: TypeId,
    pub nearness: Nearness,
    pub reading: &'s Reading,
    /// The fields that may be data, with those of a flattened struct in its place.
    pub fields: Vec<FieldId>,
    pub flattened: Vec<FieldId>,
    /// The members that may be data.
    pub members: Vec<&'s Value>,
    pub links: Vec<Link>,
    /// How alike the names of the two types are, and how alike their parts are, each from 0 to 1.
    pub names: f32,
    pub parts: f32,
}

/// The score from which a pair is likely. Equal names and a shared field in a file that loads the
/// shader reach it, and so do equal fields in the same package.
pub const LIKELY: f32 = 0.95;
/// Names and parts that are at least this alike are evidence of their own.
pub const ALIKE: f32 = 0.5;

impl<'s> Comparison<'s> {
    pub fn new(sources: &Sources, rust: TypeId, nearness: Nearness, subject: &Subject, reading: &'s Reading) -> Self {
        let member_names: Vec<_> = reading.members.iter().map(|member| Name::of_field(&member.at.name)).collect();
        let (fields, flattened) = data_fields(sources, rust, subject.kind, &member_names);
        let field_parts: Vec<_> = fields.iter().map(|field| part_of(sources, *field)).collect();

        let is_data = |(member, name): &(&Value, Name)| {
            let is_optional = member.is_runtime_sized || names::may_be_left_over(name.text.as_bytes());
            subject.kind == Kind::Var || !is_optional || field_parts.iter().any(|field| field.name.pairs_with(name))
        };
        let members = reading.members.iter().zip(member_names).filter(is_data);
        let (members, member_parts): (Vec<_>, Vec<_>) =
            members.map(|(member, name)| (member, Part { name, size: member.size })).unzip();

        let links = fields::link(&field_parts, &member_parts);
        let parts = fields::likeness(&links, fields.len(), members.len());
        let names = names_likeness(sources, rust, subject);
        Self { rust, nearness, reading, fields, flattened, members, links, names, parts }
    }

    pub fn score(&self) -> f32 {
        let nearness = match self.nearness {
            Nearness::Loader => 0.45,
            Nearness::Named => 0.4,
            Nearness::Package => 0.15,
            Nearness::Related | Nearness::Elsewhere => 0.0,
        };
        self.parts + self.names / 2.0 + nearness
    }

    /// The links that the derive must be told of.
    pub fn guesses(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| link.basis != Basis::Name)
    }

    pub fn without(&self, basis: Basis) -> Self {
        Self { links: self.links.iter().filter(|link| link.basis != basis).cloned().collect(), ..self.clone() }
    }

    pub fn linked_fields(&self) -> impl Iterator<Item = usize> {
        self.links.iter().flat_map(|link| link.fields.clone())
    }

    pub fn linked_members(&self) -> impl Iterator<Item = usize> {
        self.links.iter().flat_map(|link| link.members.clone())
    }
}

/// The name of a variable stands for that of its type, and the name of a file for what has no name
/// of its own in it, but less surely.
fn names_likeness(sources: &Sources, rust: TypeId, subject: &Subject) -> f32 {
    const BORROWED: f32 = 0.8;
    let stem = |path: &Path| Name::of_type(&path.file_stem().unwrap_or_default().to_string_lossy());
    let (own, theirs) = (Name::of_type(&sources[rust].name), Name::of_type(&subject.at.name));
    let mut borrowed: Vec<_> = subject.users.iter().map(|(_, name)| own.likeness(&Name::of_type(name))).collect();
    if subject.kind == Kind::Vertex {
        borrowed.extend([Name::of_type("vertex"), stem(&subject.at.file)].map(|it| own.likeness(&it)));
    }
    if own.words().is_empty() {
        borrowed.push(stem(&sources.files[rust.file].path).likeness(&theirs));
    }
    borrowed.into_iter().map(|likeness| BORROWED * likeness).fold(own.likeness(&theirs), f32::max)
}

fn part_of(sources: &Sources, (id, index): FieldId) -> Part {
    let field = &sources[id].fields[index];
    Part { name: Name::of_field(&field.name), size: sources.likely_size(id.file, &field.ty) }
}

/// The fields that may be data, and the nested structs whose own fields stand for them.
fn data_fields(sources: &Sources, rust: TypeId, kind: Kind, members: &[Name]) -> (Vec<FieldId>, Vec<FieldId>) {
    let has_member = |name: &Name| members.iter().any(|member| member.pairs_with(name));
    let data_of = |id: TypeId| {
        let names = sources[id].fields.iter().map(|field| Name::of_field(&field.name)).enumerate();
        names.filter(|(_, name)| !name.is_padding() || (!name.is_filler() && has_member(name)))
    };
    let (mut fields, mut flattened) = (Vec::new(), Vec::new());
    for (index, name) in data_of(rust) {
        let field = &sources[rust].fields[index];
        let nested = match &field.ty {
            Type::Path(path, None) if kind != Kind::Var => match sources.meaning(rust.file, path) {
                Meaning::Type(nested) if nested != rust && !has_member(&name) => Some(nested),
                _ => None,
            },
            _ => None,
        };
        match nested.filter(|nested| data_of(*nested).any(|(_, name)| has_member(&name))) {
            Some(nested) => {
                flattened.push((rust, index));
                fields.extend(data_of(nested).map(|(index, _)| (nested, index)));
            }
            None => fields.push((rust, index)),
        }
    }
    (fields, flattened)
}
