//! Random structs that can be written both in WGSL and for encase, and slips in the Rust half.

use wgsl_layout_tests::rng::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    F32,
    U32,
    I32,
}

const SCALARS: [Scalar; 3] = [Scalar::F32, Scalar::U32, Scalar::I32];

#[derive(Clone, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, usize),
    Matrix(usize),
    Array(Box<Type>, usize),
    RuntimeSized(Box<Type>),
    /// By its position in the model.
    Struct(usize),
}

#[derive(Clone, PartialEq)]
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub align: Option<usize>,
    pub size: Option<usize>,
}

/// Each struct nests only earlier ones, and the last is the one in the buffer.
#[derive(Clone, PartialEq)]
pub struct Model(pub Vec<Vec<Member>>);

/// Enough for a `size` on any type that is no array or struct, and a multiple of every alignment.
const ROOMY: usize = 80;

impl Type {
    fn random(rng: &mut Rng, structs: usize) -> Self {
        match rng.below(10) {
            0..=2 => Self::Scalar(rng.pick(&SCALARS)),
            3..=5 => Self::Vector(rng.pick(&SCALARS), rng.between(2, 4)),
            6 => Self::Matrix(rng.between(2, 4)),
            7 | 8 if structs > 0 => Self::Struct(rng.below(structs)),
            _ => Self::Array(Self::random(rng, structs).into(), rng.between(1, 3)),
        }
    }

    /// A type that someone might take for this one.
    fn mistaken(&self, rng: &mut Rng) -> Self {
        let other = |scalar: &Scalar| SCALARS[(*scalar as usize + 1) % SCALARS.len()];
        let array = |element, len| Self::Array(Box::new(element), len);
        match (self, rng.below(3)) {
            (Self::Scalar(scalar), _) => Self::Scalar(other(scalar)),
            (Self::Vector(scalar, len), 0) => Self::Vector(other(scalar), *len),
            (Self::Vector(scalar, len), 1) => Self::Vector(*scalar, if *len == 3 { 4 } else { 3 }),
            (Self::Vector(scalar, len), _) => array(Self::Scalar(*scalar), *len),
            (Self::Matrix(len), 0) => array(Self::Vector(Scalar::F32, *len), *len),
            (Self::Matrix(len), _) => array(array(Self::Scalar(Scalar::F32), *len), *len),
            (Self::Array(element, len), 0) => Self::Array(element.clone(), len + 1),
            (Self::Array(element, len), _) => array(element.mistaken(rng), *len),
            (Self::RuntimeSized(element), _) => Self::RuntimeSized(element.mistaken(rng).into()),
            (Self::Struct(_), _) => Self::Vector(Scalar::F32, 4),
        }
    }

    fn takes_size(&self) -> bool {
        matches!(self, Self::Scalar(_) | Self::Vector(..) | Self::Matrix(_))
    }
}

impl Model {
    pub fn random(rng: &mut Rng) -> Self {
        let len = rng.between(1, 3);
        let structure = |position: usize| {
            // naga and the specification disagree on a nested struct whose alignment is raised.
            let is_root = position + 1 == len;
            let member = |index| {
                let ty = Type::random(rng, position);
                let size = (ty.takes_size() && rng.one_in(8)).then_some(ROOMY);
                let align = (is_root && rng.one_in(6)).then(|| rng.pick(&[16, 32]));
                Member { name: format!("m{index}"), ty, align, size }
            };
            let mut members: Vec<_> = (0..position + 3).map(member).collect();
            if is_root && rng.one_in(3) {
                let ty = Type::RuntimeSized(Type::random(rng, position).into());
                members.push(Member { name: "tail".into(), ty, align: None, size: None });
            }
            members
        };
        Self((0..len).map(structure).collect())
    }

    pub fn root(&self) -> Type {
        Type::Struct(self.0.len() - 1)
    }

    pub fn has_tail(&self) -> bool {
        self.0.iter().flatten().any(|member| matches!(member.ty, Type::RuntimeSized(_)))
    }

    /// The model with one slip, which may or may not change the bytes.
    pub fn mutated(&self, rng: &mut Rng) -> Self {
        let mut mutant = self.clone();
        let members = &mut mutant.0[rng.below(self.0.len())];
        let fixed = members.iter().filter(|member| !matches!(member.ty, Type::RuntimeSized(_))).count();
        let index = rng.below(fixed);
        match rng.below(8) {
            0 => members.swap(index, (index + 1) % fixed),
            1 => drop(members.remove(index)),
            2 => {
                let ty = Type::Vector(Scalar::F32, rng.between(2, 3));
                members.insert(index, Member { name: "_pad".into(), ty, align: None, size: None });
            }
            3 => members[index].align = members[index].align.xor(Some(16)),
            4 if members[index].ty.takes_size() => members[index].size = members[index].size.xor(Some(ROOMY)),
            _ => {
                let index = rng.below(members.len());
                members[index].ty = members[index].ty.mistaken(rng);
            }
        }
        mutant
    }
}
