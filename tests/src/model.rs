//! Random WGSL structs, and an oracle for their layout. The oracle follows the formulas in the
//! specification's section "Memory Layout", and does not call naga.

use std::fmt::Write;

use wgsl_layout::Scalar;

use crate::rng::Rng;

#[derive(Clone, Debug)]
pub enum Type {
    Scalar(Scalar),
    Atomic(Scalar),
    Vector(Scalar, usize),
    Matrix {
        scalar: Scalar,
        columns: usize,
        rows: usize,
    },
    Array(Box<Type>, usize),
    /// An index into [`Model::structs`].
    Struct(usize),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub size: Option<usize>,
    pub align: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: String,
    pub members: Vec<Member>,
}

/// Each struct uses only those before it. The last one is the root, and is named `Root`.
#[derive(Clone, Debug)]
pub struct Model {
    pub structs: Vec<Struct>,
}

/// What a random model may hold.
#[derive(Clone, Copy)]
pub struct Features {
    pub scalars: &'static [Scalar],
    pub atomics: bool,
    pub arrays: bool,
    pub size: bool,
    pub align: bool,
    /// `@align` in structs other than the root, on which naga and the specification may differ.
    pub nested_align: bool,
}

impl Features {
    /// Everything on which naga and the specification agree.
    pub const PORTABLE: Self = Self {
        scalars: &[
            Scalar::F32,
            Scalar::F32,
            Scalar::U32,
            Scalar::I32,
            Scalar::F16,
            Scalar::F64,
            Scalar::U64,
            Scalar::I64,
        ],
        atomics: true,
        arrays: true,
        size: true,
        align: true,
        nested_align: false,
    };
}

impl Model {
    pub fn random(rng: &mut Rng, features: Features) -> Self {
        let mut model = Self { structs: Vec::new() };
        model.add_struct(rng, features, 0);
        model
    }

    fn add_struct(&mut self, rng: &mut Rng, features: Features, depth: usize) -> usize {
        let mut members = Vec::new();
        for letter in ('a'..='z').take(rng.between(1, if depth == 0 { 7 } else { 4 })) {
            let ty = self.random_type(rng, features, depth, 0);
            let (size, align) = (self.size_of(&ty), self.align_of(&ty));
            let may_align = features.align && (depth == 0 || features.nested_align);
            members.push(Member {
                name: format!("m_{letter}"),
                size: (features.size && rng.one_in(8)).then(|| size + 4 * rng.between(0, 5)),
                align: (may_align && rng.one_in(6)).then(|| align << rng.between(0, 2)),
                ty,
            });
        }
        let name = if depth == 0 { "Root".into() } else { format!("Inner{}", self.structs.len()) };
        self.structs.push(Struct { name, members });
        self.structs.len() - 1
    }

    fn random_type(&mut self, rng: &mut Rng, features: Features, depth: usize, arrays: usize) -> Type {
        let scalar = rng.pick(features.scalars);
        match rng.below(12) {
            0 if features.atomics => Type::Atomic(rng.pick(&[Scalar::U32, Scalar::I32])),
            1 | 2 if depth < 2 => Type::Struct(self.add_struct(rng, features, depth + 1)),
            3 | 4 if features.arrays && arrays < 2 => {
                Type::Array(Box::new(self.random_type(rng, features, depth, arrays + 1)), rng.between(1, 4))
            }
            5 | 6 if matches!(scalar, Scalar::F16 | Scalar::F32 | Scalar::F64) => {
                Type::Matrix { scalar, columns: rng.between(2, 4), rows: rng.between(2, 4) }
            }
            5..=8 => Type::Vector(scalar, rng.between(2, 4)),
            _ => Type::Scalar(scalar),
        }
    }

    pub fn root(&self) -> usize {
        self.structs.len() - 1
    }

    pub fn align_of(&self, ty: &Type) -> usize {
        match ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => scalar.size(),
            Type::Vector(scalar, lanes) | Type::Matrix { scalar, rows: lanes, .. } => {
                scalar.size() * if *lanes == 2 { 2 } else { 4 }
            }
            Type::Array(element, _) => self.align_of(element),
            Type::Struct(index) => {
                self.structs[*index].members.iter().map(|member| self.align_of_member(member)).max().unwrap()
            }
        }
    }

    pub fn size_of(&self, ty: &Type) -> usize {
        match ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => scalar.size(),
            Type::Vector(scalar, lanes) => scalar.size() * lanes,
            Type::Matrix { scalar, columns, rows } => columns * self.stride_of(&Type::Vector(*scalar, *rows)),
            Type::Array(element, count) => count * self.stride_of(element),
            Type::Struct(index) => {
                let (last, offset) =
                    (self.structs[*index].members.last().unwrap(), self.offsets(*index).pop().unwrap());
                (offset + self.size_of_member(last)).next_multiple_of(self.align_of(ty))
            }
        }
    }

    pub fn stride_of(&self, element: &Type) -> usize {
        self.size_of(element).next_multiple_of(self.align_of(element))
    }

    fn align_of_member(&self, member: &Member) -> usize {
        member.align.unwrap_or_else(|| self.align_of(&member.ty))
    }

    fn size_of_member(&self, member: &Member) -> usize {
        member.size.unwrap_or_else(|| self.size_of(&member.ty))
    }

    /// The offsets of a struct's members.
    pub fn offsets(&self, index: usize) -> Vec<usize> {
        let mut end = 0usize;
        let place = |member| {
            let offset = end.next_multiple_of(self.align_of_member(member));
            end = offset + self.size_of_member(member);
            offset
        };
        self.structs[index].members.iter().map(place).collect()
    }

    pub fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Atomic(scalar) => format!("atomic<{}>", scalar.name()),
            Type::Vector(scalar, lanes) => format!("vec{lanes}<{}>", scalar.name()),
            Type::Matrix { scalar, columns, rows } => format!("mat{columns}x{rows}<{}>", scalar.name()),
            Type::Array(element, count) => format!("array<{}, {count}>", self.spell(element)),
            Type::Struct(index) => self.structs[*index].name.clone(),
        }
    }

    /// The struct declarations, without `enable` lines.
    pub fn wgsl(&self) -> String {
        let mut text = String::new();
        for Struct { name, members } in &self.structs {
            writeln!(text, "struct {name} {{").unwrap();
            for member in members {
                let size = member.size.map(|size| format!("@size({size}) ")).unwrap_or_default();
                let align = member.align.map(|align| format!("@align({align}) ")).unwrap_or_default();
                writeln!(text, "    {size}{align}{}: {},", member.name, self.spell(&member.ty)).unwrap();
            }
            text.push_str("}\n");
        }
        text
    }
}
