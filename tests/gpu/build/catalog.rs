//! Which structs the readback tests use.

use wgsl_layout::{Check, ErrorKind, Scalar, Shader, Space, Target};
use wgsl_layout_tests::mirror::{Mirror, Mutation};
use wgsl_layout_tests::model::{Features, Member, Model, Struct, Type};
use wgsl_layout_tests::rng::Rng;

use crate::leaf::Leaf;
use crate::probe;

/// The least that Vulkan allows.
const MAX_IMMEDIATE_SIZE: usize = 128;

/// Keeps the build and the shader compilers quick.
const MAX_LEAVES: usize = 100;

/// What every device has.
const CORE: Features = Features { scalars: &[Scalar::F32, Scalar::U32, Scalar::I32], ..Features::PORTABLE };

pub struct Entry {
    pub name: String,
    pub model: Model,
    pub mirror: Mirror,
    pub spaces: &'static [Space],
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Checked,
    /// The root's last member is an array, which the shader declares without its length.
    Tail,
    /// The mirror has a mistake, so the derive is not told about the shader.
    Mistaken,
}

impl Entry {
    fn new(name: String, model: Model, spaces: &'static [Space], rng: &mut Rng) -> Self {
        let mirror = Mirror::of(&model, rng);
        Self { name, model, mirror, spaces, kind: Kind::Checked }
    }

    pub fn leaves(&self) -> Vec<Leaf> {
        Leaf::all(&self.model, self.mirror.layout())
    }

    /// Whether these declarations of the entry's structs may lie in an address space.
    pub fn obeys_rules(&self, declarations: &str, space: Space, target: Target) -> bool {
        let source = probe::reader(declarations, &self.leaves(), space);
        let checked = Shader::new(&source).target(target).check_layout(self.mirror.layout(), &Check::structure("Root"));
        !checked.is_err_and(|error| error.kind() == ErrorKind::Rule)
    }

    fn size(&self) -> usize {
        self.mirror.layout().size()
    }
}

pub fn groups() -> [(&'static str, Vec<Entry>); 6] {
    use Space::*;
    let plain = |features| Features { atomics: false, ..features };
    let flat = |features| Features { arrays: false, ..plain(features) };
    [
        ("SHAPES", shapes()),
        ("STORAGE", draw("storage", 24, &[Storage], |features| features, Some)),
        ("UNIFORM", draw("uniform", 16, &[Uniform], plain, if_accepted)),
        ("IMMEDIATE", draw("immediate", 16, &[Immediate], flat, if_small)),
        ("TAILS", draw("tail", 20, &[Storage], |features| features, with_tail)),
        ("MISTAKEN", draw("mistaken", 12, &[Storage], |_| CORE, with_mistake)),
    ]
}

/// Each scalar, vector and matrix, between two words that show its alignment and its size.
fn shapes() -> Vec<Entry> {
    use Scalar::*;
    let mut types = Vec::new();
    for scalar in [F32, U32, I32, F16, F64, U64, I64] {
        types.push(Type::Scalar(scalar));
        for rows in 2..=4 {
            types.push(Type::Vector(scalar, rows));
            if matches!(scalar, F16 | F32 | F64) {
                types.extend((2..=4).map(|columns| Type::Matrix { scalar, columns, rows }));
            }
        }
    }
    let model = |types: &[&Type]| {
        let member = |(ty, letter): (&&Type, char)| Member {
            name: format!("m_{letter}"),
            ty: (*ty).clone(),
            size: None,
            align: None,
        };
        let members = types.iter().zip('a'..).map(member).collect();
        Model { structs: vec![Struct { name: "Root".into(), members }] }
    };
    let (word, rng) = (&Type::Scalar(U32), &mut Rng(0));
    let entry = |ty| {
        // The largest matrices leave no room for the words in immediate data.
        let fitting = [model(&[word, ty, word]), model(&[ty])]
            .into_iter()
            .find(|model| model.size_of(&Type::Struct(0)) <= MAX_IMMEDIATE_SIZE)
            .unwrap();
        let name = fitting.spell(ty).replace('<', "_").replace('>', "");
        let spaces = &[Space::Uniform, Space::Storage, Space::Immediate];
        Entry::new(format!("shape_{name}"), fitting, spaces, rng)
    };
    types.iter().map(entry).collect()
}

/// Random structs that `adapt` keeps. Half need no optional scalar, and half nest other structs.
fn draw(
    prefix: &str,
    count: usize,
    spaces: &'static [Space],
    narrow: impl Fn(Features) -> Features,
    adapt: impl Fn(Entry) -> Option<Entry>,
) -> Vec<Entry> {
    let rng = &mut Rng(prefix.bytes().map(u64::from).sum());
    let entry = |index: usize| {
        let features = narrow([CORE, Features::PORTABLE][index % 2]);
        let candidate = |_| {
            let entry = Entry::new(format!("{prefix}_{index}"), Model::random(rng, features), spaces, rng);
            let is_nested_if_due = index >= count / 2 || entry.model.structs.len() > 1;
            adapt(entry).filter(|entry| is_nested_if_due && entry.leaves().len() <= MAX_LEAVES)
        };
        (0..1000).find_map(candidate).unwrap_or_else(|| panic!("no `{prefix}` struct is fit"))
    };
    (0..count).map(entry).collect()
}

/// Many random structs break the rules of `uniform`.
fn if_accepted(entry: Entry) -> Option<Entry> {
    entry.obeys_rules(&entry.model.wgsl(), Space::Uniform, Target::WebGpu).then_some(entry)
}

/// Immediate data is set in whole words.
fn if_small(entry: Entry) -> Option<Entry> {
    (entry.size() <= MAX_IMMEDIATE_SIZE && entry.size().is_multiple_of(4)).then_some(entry)
}

fn with_tail(Entry { name, mut model, spaces, .. }: Entry) -> Option<Entry> {
    let rng = &mut Rng(model.wgsl().len() as u64);
    let root = model.root();
    let last = model.structs[root].members.last_mut()?;
    last.ty = Type::Array(Box::new(last.ty.clone()), rng.between(1, 5));
    last.size = None;
    let name_of_tail = last.name.clone();

    let entry = Entry { kind: Kind::Tail, ..Entry::new(name, model, spaces, rng) };
    let layout = entry.mirror.layout();
    let offset = layout.field(&name_of_tail)?.offset();
    // Rust would pad a header that ends at less than its alignment, and so overlap the array.
    let is_header = offset > 0 && offset.is_multiple_of(layout.align());
    is_header.then_some(entry)
}

/// Only mistakes that move bytes. A wrong kind of scalar gives the shader the same bits.
fn with_mistake(entry: Entry) -> Option<Entry> {
    let rng = &mut Rng(entry.model.wgsl().len() as u64);
    let mutation = rng.pick(&[Mutation::Shifted, Mutation::Swapped]);
    let mirror = entry.mirror.mutate(mutation, rng)?.mirror;
    Some(Entry { mirror, kind: Kind::Mistaken, ..entry })
}
