//! Ways in which users write a struct otherwise than its shader does, without moving a byte.

use std::collections::BTreeMap;

use wgsl_layout::Scalar;
use wgsl_layout_tests::mirror::Mirror;
use wgsl_layout_tests::rng::Rng;

use crate::oracle;
use crate::program::{Field, Program, Struct, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// A name that is much like the member's.
    Respelt,
    Renamed,
    /// A field for each lane or column.
    Split,
    /// One struct or array for two members.
    Joined,
    Oversize,
    /// Padding under an ordinary name, or inside the field before it.
    Interleaved,
    Glam,
}

impl Habit {
    pub const ALL: [Self; 7] =
        [Self::Respelt, Self::Renamed, Self::Split, Self::Joined, Self::Oversize, Self::Interleaved, Self::Glam];
}

const WORDS: [&str; 7] = ["albedo", "velocity", "shift", "gamma", "count", "journey", "width"];

/// The model's names differ in one letter. These are as unlike as those of a real struct.
pub fn with_words(text: &str) -> String {
    ('a'..)
        .zip(WORDS)
        .fold(text.into(), |text, (letter, word)| text.replace(&format!("m_{letter}:"), &format!("{word}:")))
}

pub fn program_of(mirror: &Mirror) -> Program {
    let structs = mirror.structs.iter().map(|it| {
        let field = |field: &wgsl_layout_tests::mirror::Field| {
            let name = with_words(&format!("{}:", field.name));
            Field::new(name.trim_end_matches(':'), Type::parse(&mirror.spell(&field.ty)))
        };
        Struct { name: it.name.clone(), is_tuple: false, fields: it.fields.iter().map(field).collect() }
    });
    Program { structs: structs.collect(), size: None }
}

/// The offset of each field, by its struct's name and its own.
pub fn offsets(program: &Program) -> BTreeMap<(String, String), usize> {
    let placed = program.structs.iter().flat_map(|it| {
        oracle::place(program, it).into_iter().map(|(field, at)| ((it.name.clone(), field.name.clone()), at))
    });
    placed.collect()
}

/// Applies a habit to a random field of the first `mirrors` structs, if that field allows it.
pub fn adopt(program: &Program, mirrors: usize, habit: Habit, rng: &mut Rng) -> Option<Program> {
    let (mut changed, within) =
        (program.clone(), if habit == Habit::Oversize { mirrors - 1 } else { rng.below(mirrors) });
    let (helper, number) = (format!("Helper{}", program.structs.len()), rng.below(1000));
    let fields = &mut changed.structs[within].fields;
    let index = (!fields.is_empty()).then(|| rng.below(fields.len()))?;
    let is_member = |field: &Field| WORDS.contains(&field.name.as_str());
    let is_padding = |field: &Field| field.name.starts_with("_pad");
    let (field, next) = (fields[index].clone(), fields.get(index + 1).cloned());
    let mut wrapped = None;
    match (habit, &field.ty, next) {
        (Habit::Oversize, ..) if fields.last()?.name != "_pad_end" => {
            let size = oracle::measure(program, &Type::Struct("Root".into())).0;
            fields.push(Field::new("_pad_end", Type::array(Scalar::U8, (size + 1).next_multiple_of(256) - size)));
        }
        (Habit::Interleaved, ..) if is_padding(&field) => fields[index].name = format!("spare{number}"),
        _ if !is_member(&field) => return None,
        (Habit::Respelt, ..) => fields[index].name = format!("my_{}s", field.name),
        (Habit::Renamed, ..) => fields[index].name = format!("q{number}"),
        (Habit::Split, Type::Array(part, len @ 2..=4), _) => {
            let parts = (0..*len).map(|nth| Field::new(format!("{}_{nth}", field.name), (**part).clone()));
            fields.splice(index..=index, parts);
        }
        (Habit::Joined, Type::Scalar(scalar), Some(next)) if is_member(&next) && next.ty == field.ty => {
            fields.splice(index..=index + 1, [Field::new(format!("both{number}"), Type::array(*scalar, 2))]);
        }
        (Habit::Joined, _, Some(next)) if is_member(&next) => wrapped = Some((format!("both{number}"), next)),
        (Habit::Interleaved, Type::Scalar(_), Some(next)) if is_padding(&next) && next.name != "_pad_end" => {
            wrapped = Some((field.name.clone(), next));
        }
        (Habit::Glam, Type::Array(lane, lanes @ 2..=4), _) if **lane == Type::Scalar(Scalar::F32) => {
            fields[index].ty = Type::Glam(format!("Vec{lanes}"));
        }
        _ => return None,
    }
    if let Some((name, next)) = wrapped {
        fields.splice(index..=index + 1, [Field::new(name, Type::Struct(helper.clone()))]);
        let mut fields = vec![field, next];
        if rng.one_in(2) {
            fields.iter_mut().filter(|it| is_member(it)).zip(["x", "z"]).for_each(|(it, name)| it.name = name.into());
        }
        changed.structs.push(Struct { name: helper, is_tuple: false, fields });
    }
    Some(changed)
}
