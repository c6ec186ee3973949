//! Rust structs that mirror a [`Model`] by its oracle, and single mistakes to make in them.

use std::fmt::Write;

use wgsl_layout::{Layout, Scalar};
use wgsl_layout_core::declaration::Written;
use wgsl_layout_core::layout::{self, GROUP, Group};

use crate::model::{self, Model};
use crate::rng::Rng;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    Array(Box<Type>, usize),
    /// An index into [`Mirror::structs`], and into the model's.
    Struct(usize),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
}

/// All padding is spelt out, in fields named `_pad..`.
#[derive(Clone, Debug)]
pub struct Mirror {
    pub structs: Vec<Struct>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mutation {
    ScalarKind,
    Shifted,
    Swapped,
    Resized,
    Dropped,
}

impl Mutation {
    pub const ALL: [Self; 5] = [Self::ScalarKind, Self::Shifted, Self::Swapped, Self::Resized, Self::Dropped];
}

/// A mirror with one mistake.
pub struct Mutant {
    pub mirror: Mirror,
    /// The index of the struct that has the mistake.
    pub within: usize,
    /// The members that the error may be about: one, or the two that were swapped.
    pub members: Vec<String>,
}

impl Field {
    pub fn is_padding(&self) -> bool {
        self.name.starts_with("_pad")
    }

    pub fn padding(name: String, size: usize) -> Self {
        Self { name, ty: array(Type::Scalar(Scalar::U8), size) }
    }
}

fn array(element: Type, len: usize) -> Type {
    Type::Array(Box::new(element), len)
}

impl Type {
    fn of(ty: &model::Type, in_array: bool, rng: &mut Rng) -> Self {
        let padded = |lanes: usize| if lanes == 3 { 4 } else { lanes };
        match *ty {
            model::Type::Scalar(scalar) | model::Type::Atomic(scalar) => Self::Scalar(scalar),
            model::Type::Vector(scalar, lanes) => {
                array(Self::Scalar(scalar), if in_array { padded(lanes) } else { lanes })
            }
            model::Type::Matrix { scalar, columns, rows } if rng.one_in(3) => {
                array(Self::Scalar(scalar), columns * padded(rows))
            }
            model::Type::Matrix { scalar, columns, rows } => array(array(Self::Scalar(scalar), padded(rows)), columns),
            model::Type::Array(ref element, count) => array(Self::of(element, true, rng), count),
            model::Type::Struct(index) => Self::Struct(index),
        }
    }

    fn leaf(&mut self) -> &mut Self {
        match self {
            Self::Array(element, _) => element.leaf(),
            leaf => leaf,
        }
    }
}

impl Mirror {
    pub fn of(model: &Model, rng: &mut Rng) -> Self {
        let structs = model.structs.iter().enumerate().map(|(index, source)| {
            let (mut fields, mut end) = (Vec::new(), 0);
            let pad = |fields: &mut Vec<Field>, size| {
                fields.extend((size > 0).then(|| Field::padding(format!("_pad{}", fields.len()), size)))
            };
            for (member, offset) in source.members.iter().zip(model.offsets(index)) {
                pad(&mut fields, offset - end);
                fields.push(Field { name: member.name.clone(), ty: Type::of(&member.ty, false, rng) });
                end = offset + model.size_of(&member.ty);
            }
            pad(&mut fields, model.size_of(&model::Type::Struct(index)) - end);
            Struct { name: source.name.clone(), fields }
        });
        Self { structs: structs.collect() }
    }

    /// Makes one mistake in a random field, if that field allows this kind.
    pub fn mutate(&self, mutation: Mutation, rng: &mut Rng) -> Option<Mutant> {
        let (mut mirror, within) = (self.clone(), rng.below(self.structs.len()));
        let fields = &mut mirror.structs[within].fields;
        let data: Vec<_> = (0..fields.len()).filter(|index| !fields[*index].is_padding()).collect();
        let nth = rng.below(data.len());
        let index = data[nth];
        match mutation {
            Mutation::ScalarKind => {
                let Type::Scalar(scalar) = fields[index].ty.leaf() else {
                    return None;
                };
                *scalar = match scalar {
                    Scalar::F16 => Scalar::I16,
                    Scalar::F32 => Scalar::U32,
                    Scalar::U32 => Scalar::I32,
                    Scalar::I32 => Scalar::F32,
                    Scalar::F64 => Scalar::U64,
                    _ => Scalar::F64,
                };
            }
            Mutation::Shifted => fields.insert(index, Field::padding("_pad_extra".into(), 4)),
            Mutation::Swapped => fields.swap(index, *data.get(nth + 1)?),
            // Two more, because a fourth lane may rightly lie on padding.
            Mutation::Resized => match &mut fields[index].ty {
                Type::Array(_, len) => *len = if *len > 1 && rng.one_in(2) { *len - 1 } else { *len + 2 },
                scalar @ Type::Scalar(_) => *scalar = array(scalar.clone(), 2),
                Type::Struct(_) => return None,
            },
            Mutation::Dropped => drop(fields.remove(index)),
        }
        let blamed = &data[nth..=nth + usize::from(mutation == Mutation::Swapped)];
        let members = blamed.iter().map(|index| self.structs[within].fields[*index].name.clone()).collect();
        Some(Mutant { mirror, within, members })
    }

    pub fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Scalar(Scalar::F16) => "half::f16".into(),
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Array(element, len) => format!("[{}; {len}]", self.spell(element)),
            Type::Struct(index) => self.structs[*index].name.clone(),
        }
    }

    /// One struct's declaration, without attributes, with a line for each field.
    pub fn declaration(&self, index: usize) -> String {
        let mut text = format!("pub struct {} {{\n", self.structs[index].name);
        for field in &self.structs[index].fields {
            writeln!(text, "    pub {}: {},", field.name, self.spell(&field.ty)).unwrap();
        }
        text + "}\n"
    }

    /// The root's layout, as the derive would describe it. This needs no rustc, and leaks.
    pub fn layout(&self) -> &'static Layout<'static> {
        self.layout_of(&Type::Struct(self.structs.len() - 1))
    }

    fn layout_of(&self, ty: &Type) -> &'static Layout<'static> {
        Box::leak(Box::new(match ty {
            Type::Scalar(scalar) => layout::scalar(*scalar, scalar.size()),
            Type::Array(element, len) => layout::array(self.layout_of(element), *len),
            Type::Struct(index) => {
                let Struct { name, fields } = &self.structs[*index];
                let types: &[_] = fields.iter().map(|field| self.layout_of(&field.ty)).collect::<Vec<_>>().leak();
                let groups = fields.chunks(GROUP).zip(types.chunks(GROUP)).map(|(fields, types)| {
                    let line = |field: &Field| {
                        Written { attributes: "", visibility: "pub ", ty: &self.spell(&field.ty) }.to_string()
                    };
                    Group { source: fields.iter().map(line).collect::<String>().leak(), types }
                });
                let (mut end, align) = (0usize, types.iter().map(|ty| ty.align()).max().unwrap_or(1));
                let places = fields.iter().zip(types).map(|(field, ty)| {
                    end = end.next_multiple_of(ty.align()) + ty.size();
                    (&*field.name.clone().leak(), end - ty.size())
                });
                let (places, groups) = (places.collect::<Vec<_>>().leak(), groups.collect::<Vec<_>>().leak());
                let (name, header) = (name.clone().leak(), format!("pub struct {name}").leak());
                layout::Struct::new(*index as u64, name, header, places, groups).sized(
                    end.next_multiple_of(align),
                    align,
                    &[],
                )
            }
        }))
    }
}
