//! Follows each scalar that a shader reads to the Rust bytes at that place. It lays out both sides
//! itself, and calls nothing of the product's.

use std::collections::BTreeMap;

use wgsl_layout::Scalar;
use wgsl_layout_tests::model::{self, Model};

use crate::program::{Field, Glam, Program, Struct, Type};

/// By offset.
type Scalars = BTreeMap<usize, Scalar>;

/// The size and the alignment.
pub fn measure(program: &Program, ty: &Type) -> (usize, usize) {
    match ty {
        Type::Scalar(scalar) => (scalar.size(), scalar.size()),
        Type::Array(element, len) => {
            let (size, align) = measure(program, element);
            (size * len, align)
        }
        Type::Glam(name) => {
            let glam = Glam::named(name);
            (glam.columns * glam.stored * glam.scalar.size(), glam.align)
        }
        Type::Struct(name) => {
            let placed = place(program, program.get(name));
            let align = placed.iter().map(|(field, _)| measure(program, &field.ty).1).max().unwrap_or(1);
            let end = placed.last().map_or(0, |(field, offset)| offset + measure(program, &field.ty).0);
            (end.next_multiple_of(align), align)
        }
    }
}

/// Each field and its offset, by the rules of `repr(C)`.
pub fn place<'s>(program: &Program, structure: &'s Struct) -> Vec<(&'s Field, usize)> {
    let mut end = 0usize;
    let place = |field: &'s Field| {
        let (size, align) = measure(program, &field.ty);
        end = end.next_multiple_of(align) + size;
        (field, end - size)
    };
    structure.fields.iter().map(place).collect()
}

/// The scalars that hold data, and that no attribute hides from the check.
fn written(program: &Program, ty: &Type, at: usize, scalars: &mut Scalars) {
    match ty {
        Type::Scalar(scalar) => drop(scalars.insert(at, *scalar)),
        Type::Array(element, len) => {
            (0..*len).for_each(|index| written(program, element, at + index * measure(program, element).0, scalars));
        }
        Type::Glam(name) => {
            let Glam { scalar, columns, rows, stored, .. } = Glam::named(name);
            let lanes = (0..columns * stored).filter(|lane| lane % stored < rows);
            scalars.extend(lanes.map(|lane| (at + lane * scalar.size(), scalar)));
        }
        Type::Struct(name) => {
            for (field, offset) in place(program, program.get(name)) {
                let is_padding = field.name.starts_with("_pad") || field.name.starts_with("spare");
                if !is_padding && !field.has("skip") && !field.has("bitcast") {
                    written(program, &field.ty, at + offset, scalars);
                }
            }
        }
    }
}

fn read(model: &Model, ty: &model::Type, at: usize, scalars: &mut Scalars) {
    let mut repeat = |element: &model::Type, count: usize| {
        (0..count).for_each(|index| read(model, element, at + index * model.stride_of(element), scalars));
    };
    match *ty {
        model::Type::Scalar(scalar) | model::Type::Atomic(scalar) => drop(scalars.insert(at, scalar)),
        model::Type::Vector(scalar, lanes) => repeat(&model::Type::Scalar(scalar), lanes),
        model::Type::Matrix { scalar, columns, rows } => repeat(&model::Type::Vector(scalar, rows), columns),
        model::Type::Array(ref element, count) => repeat(element, count),
        model::Type::Struct(index) => {
            for (member, offset) in model.structs[index].members.iter().zip(model.offsets(index)) {
                read(model, &member.ty, at + offset, scalars);
            }
        }
    }
}

/// What is wrong with the bytes of `Root`, if anything is.
pub fn objection(model: &Model, program: &Program) -> Option<String> {
    let (root, wgsl_root) = (Type::Struct("Root".into()), model::Type::Struct(model.root()));
    let (mut rust, mut wgsl) = (Scalars::new(), Scalars::new());
    written(program, &root, 0, &mut rust);
    read(model, &wgsl_root, 0, &mut wgsl);
    let (size, needed) = (measure(program, &root).0, model.size_of(&wgsl_root));
    if size < needed || size != program.size.unwrap_or(needed) {
        return Some(format!("the size is {size}, and not {needed}"));
    }
    let is_packed = |at: usize| (at..at + 4).all(|at| rust.get(&at) == Some(&Scalar::U8));
    let mut wrong = wgsl
        .iter()
        .filter(|(at, scalar)| rust.get(at) != Some(scalar) && !(**scalar == Scalar::U32 && is_packed(**at)));
    wrong.next().map(|(at, scalar)| format!("the shader reads {scalar:?} at {at}, and finds {:?}", rust.get(at)))
}
