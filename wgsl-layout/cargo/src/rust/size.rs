//! How many bytes a type is likely to have, judged by its spelling.
//!
//! No verdict rests on this. It guides guesses, which the derive then checks with rustc's numbers.

use super::syntax::{Kind, Type};
use super::{DEEPEST, FileId, Meaning, Sources, TypeId};

impl Sources<'_> {
    pub fn likely_size(&self, from: FileId, ty: &Type) -> Option<usize> {
        self.size(from, ty, &mut Budget::default())
    }

    pub fn likely_size_of(&self, id: TypeId) -> Option<usize> {
        self.size_of(id, &mut Budget::default())
    }

    fn size(&self, from: FileId, ty: &Type, budget: &mut Budget) -> Option<usize> {
        match ty {
            Type::Array(element, length) => self.size(from, element, budget)?.checked_mul((*length)?),
            Type::Path(path, argument) => match self.meaning(from, path) {
                Meaning::Type(id) => self.size_of(id, budget),
                Meaning::Alias(alias) => budget.deeper(|budget| self.size(from, alias, budget)),
                Meaning::Unknown => {
                    let lane = argument.as_ref().and_then(|argument| self.size(from, argument, budget));
                    by_name(path.last()?, lane)
                }
            },
            Type::Other => None,
        }
    }

    fn size_of(&self, id: TypeId, budget: &mut Budget) -> Option<usize> {
        let definition = &self[id];
        if let Kind::Enum(integer) = &definition.kind {
            return by_name(integer, None);
        }
        budget.deeper(|budget| {
            let mut fields = definition.fields.iter();
            let sum = fields.try_fold(0usize, |sum, field| sum.checked_add(self.size(id.file, &field.ty, budget)?))?;
            sum.checked_next_multiple_of(definition.align.unwrap_or(1))
        })
    }
}

/// Bounds the work on a type that holds itself, or holds each of its parts many times.
#[derive(Default)]
struct Budget {
    depth: usize,
    visited: usize,
}

impl Budget {
    fn deeper(&mut self, measure: impl FnOnce(&mut Self) -> Option<usize>) -> Option<usize> {
        const MOST_VISITED: usize = 256;
        (self.depth, self.visited) = (self.depth + 1, self.visited + 1);
        let size = (self.depth <= DEEPEST && self.visited <= MOST_VISITED).then(|| measure(self));
        self.depth -= 1;
        size?
    }
}

/// The size of `u32`, or of a name such as `UVec2`, `Mat4` or `Vector3`, whose lanes take `lane` bytes.
fn by_name(name: &str, lane: Option<usize>) -> Option<usize> {
    if let Some(bits) = name.strip_prefix(['f', 'u', 'i']).and_then(|bits| bits.parse::<usize>().ok()) {
        return Some(bits / 8);
    }
    let lane = lane.unwrap_or(size_of::<f32>());
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let lanes = match (stem, name[stem.len()..].parse::<usize>()) {
        ("bool", _) => return Some(size_of::<bool>()),
        ("Quat" | "Quaternion", _) => 4,
        ("Vec" | "UVec" | "IVec" | "Vector" | "Point", Ok(lanes)) => lanes,
        ("Mat" | "Matrix", Ok(side)) => side.checked_mul(side)?,
        _ => return None,
    };
    lane.checked_mul(lanes)
}
