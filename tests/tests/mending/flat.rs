//! A struct on one side against flat data on the other. Both sides take up the same words, and the
//! Rust side divides them rightly or with a slip. The verdict must be that of the bytes.

use std::collections::BTreeMap;
use std::ops::Range;

use wgsl_layout::Scalar;
use wgsl_layout_tests::rng::Rng;

use crate::program::{Field, Program, Struct, Type};
use crate::seeds;

/// Some 32-bit words of one kind: a scalar, a vector or a column; or a Rust field or row.
#[derive(Clone, Debug)]
struct Part {
    name: String,
    words: Range<usize>,
    scalar: Scalar,
}

impl Part {
    fn is_padding(&self) -> bool {
        self.name.starts_with("_pad")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// A nested struct for a vector, a matrix or an array.
    Nested,
    /// Several fields with one `name`.
    Joined,
    /// A nested struct with `name = [..]`.
    Covering,
    /// An array of rows for a struct.
    Rows,
}

fn spell(scalar: Scalar, lanes: usize) -> String {
    if lanes == 1 { scalar.name().into() } else { format!("vec{lanes}<{}>", scalar.name()) }
}

/// The members' text, the parts that the shader reads, and the size in words.
fn shader(form: Form, rng: &mut Rng) -> (String, Vec<Part>, usize) {
    if let Form::Nested | Form::Joined = form {
        let (count, lanes) = (rng.between(2, 4), rng.between(2, 4));
        let (stride, scalar) = (lanes.next_power_of_two(), Scalar::F32);
        let ty = if rng.one_in(2) { format!("mat{count}x{lanes}f") } else { format!("array<vec{lanes}f, {count}>") };
        let part = |nth: usize| Part { name: format!("c{nth}"), words: nth * stride..nth * stride + lanes, scalar };
        return (format!("data: {ty}"), (0..count).map(part).collect(), count * stride);
    }
    let (mut parts, mut end) = (Vec::new(), 0usize);
    // It ends on a row, so that no padding follows.
    while parts.len() < 2 || end % 4 != 0 {
        let (lanes, scalar) = (rng.between(1, 4), rng.pick(&[Scalar::F32, Scalar::F32, Scalar::F32, Scalar::U32]));
        let start = end.next_multiple_of(lanes.next_power_of_two());
        end = start + lanes;
        parts.push(Part { name: format!("c{}", parts.len()), words: start..end, scalar });
    }
    let members = parts.iter().map(|it| format!("{}: {}", it.name, spell(it.scalar, it.words.len())));
    (members.collect::<Vec<_>>().join(", "), parts, end)
}

/// A right division of the words into fields, with the members' names or with others.
fn mirror(parts: &[Part], size: usize, rng: &mut Rng) -> Vec<Part> {
    let (mut fields, mut end, is_like) = (Vec::new(), 0, rng.one_in(2));
    for part in parts.iter().map(Some).chain([None]) {
        let start = part.map_or(size, |it| it.words.start);
        fields.extend((end < start).then(|| Part {
            name: format!("_pad{end}"),
            words: end..start,
            scalar: Scalar::F32,
        }));
        let Some(part) = part else { break };
        let cut = if rng.one_in(3) { rng.between(start + 1, part.words.end) } else { part.words.end };
        let name = if is_like { part.name.clone() } else { format!("f{start}") };
        fields.push(Part { name, words: start..cut, ..*part });
        end = part.words.end;
        fields.extend((cut < end).then(|| Part { name: format!("f{cut}"), words: cut..end, ..*part }));
    }
    fields
}

fn slip(fields: &mut Vec<Part>, rng: &mut Rng) {
    if fields.len() < 2 {
        return;
    }
    let index = rng.below(fields.len() - 1);
    let (first, second) = (fields[index].clone(), fields[index + 1].clone());
    match rng.below(5) {
        0 => fields[index].scalar = Scalar::I32,
        1 => fields[index].name = format!("_pad_{}", first.name),
        2 => (fields[index].name, fields[index + 1].name) = (second.name, first.name),
        3 => fields[index].words.end = fields.remove(index + 1).words.end,
        _ => {
            let cut = rng.between(first.words.start + 1, second.words.end - 1);
            (fields[index].words.end, fields[index + 1].words.start) = (cut, cut);
        }
    }
}

/// Each word is data of its kind, no part takes half a field, and no field has another's name.
fn agree(parts: &[Part], fields: &[Part], has_names: bool) -> bool {
    let holder = |word: usize| fields.iter().find(|field| field.words.contains(&word)).unwrap();
    parts.iter().all(|part| {
        let (first, last) = (holder(part.words.start), holder(part.words.end - 1));
        let is_data = part.words.clone().map(holder).all(|it| !it.is_padding() && it.scalar == part.scalar);
        let is_whole = first.words == last.words || (first.words.start..last.words.end) == part.words;
        let namesake = parts.iter().find(|other| has_names && other.name == first.name);
        let is_crossed =
            first.words.start == part.words.start && namesake.is_some_and(|it| !first.words.contains(&it.words.start));
        is_data && is_whole && !is_crossed
    })
}

#[test]
fn the_verdict_is_that_of_the_bytes() {
    let mut verdicts = BTreeMap::<_, usize>::new();
    for seed in seeds(4000) {
        let rng = &mut Rng(seed);
        let form = rng.pick(&[Form::Nested, Form::Joined, Form::Covering, Form::Rows]);
        let (members, parts, size) = shader(form, rng);
        let mut fields = mirror(&parts, size, rng);
        (0..rng.below(3)).for_each(|_| slip(&mut fields, rng));

        let declared = fields.iter().map(|it| Field::new(&it.name, Type::array(it.scalar, it.words.len())));
        let inner = Struct { name: "Inner".into(), is_tuple: false, fields: declared.collect() };
        let (nesting, mut wgsl) = (Field::new("data", Type::parse("Inner")), format!("struct Root {{ {members} }}"));
        let root = match form {
            Form::Nested => vec![nesting],
            Form::Covering => {
                let names: Vec<_> = parts.iter().map(|it| &it.name).collect();
                vec![Field { attributes: vec![format!("name = {names:?}")], ..nesting }]
            }
            Form::Joined => {
                // `name` says that a field is data, whatever it is called.
                fields.iter_mut().for_each(|it| it.name.insert(0, 'n'));
                inner
                    .fields
                    .iter()
                    .map(|it| Field { attributes: vec!["name = \"data\"".into()], ..it.clone() })
                    .collect()
            }
            Form::Rows => {
                let row = rng.pick(&[1, 2, 3, 4, 6, size]);
                let (row, scalar) = (if size % row == 0 { row } else { 4 }, parts[0].scalar);
                fields = (0..size)
                    .step_by(row)
                    .map(|at| Part { name: String::new(), words: at..at + row, scalar })
                    .collect();
                wgsl = format!("struct Data {{ {members} }} struct Root {{ data: Data }}");
                vec![Field::new("data", Type::Array(Box::new(Type::array(scalar, row)), size / row))]
            }
        };
        let root = Struct { name: "Root".into(), is_tuple: false, fields: root };
        let program = Program { structs: vec![inner, root], size: None };

        let (expected, verdict) = (agree(&parts, &fields, form == Form::Covering), program.check(&wgsl));
        assert_eq!(verdict.is_ok(), expected, "seed {seed}\n{wgsl}\n{program}{verdict:?}");
        *verdicts.entry((form, expected)).or_default() += 1;
    }
    println!("{verdicts:?}");
    assert!(verdicts.len() == 8 && verdicts.values().all(|count| *count > 100), "{verdicts:?}");
}
