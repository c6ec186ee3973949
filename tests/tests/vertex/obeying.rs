//! A user who pastes what each message offers ends with bytes that agree, and nothing unchecked.

use wgsl_layout_tests::rng::Rng;

use crate::oracle::{self, Input};
use crate::program::{Entry, Field, Program, Type};
use crate::random::{Names, Sample, field};
use crate::tables::{self, MISTAKES};

const ATTRIBUTES: &str = "these attributes make it agree:\n";

/// The indented lines after a heading, as one line.
fn block(message: &str, heading: &str) -> Option<String> {
    let lines = message.split_once(heading)?.1.lines().take_while(|line| line.starts_with("    "));
    Some(lines.map(str::trim).collect::<Vec<_>>().join(" "))
}

fn paste_struct(text: &str, program: &mut Program) {
    let (check, body) = text.split_once("struct V { ").unwrap();
    if let Some(list) = check.strip_prefix("#[wgsl(.., locations = ") {
        let range = |item: &str| {
            let (first, last) = item.split_once("..=").unwrap_or((item, item));
            first.parse().unwrap()..=last.parse().unwrap()
        };
        program.locations = Some(list.trim_matches(['[', ']', ')', ' ']).split(", ").flat_map(range).collect());
    }
    program.fields.clear();
    let mut rest = body;
    while rest != "}" {
        let (options, after) = rest.strip_prefix("#[wgsl(").map_or(("", rest), |it| it.split_once(")] ").unwrap());
        let (name, after) = after.split_once(": ").unwrap();
        let (ty, after) = after.split_once(", ").unwrap();
        assert!(program.fields.iter().all(|field| field.name != name), "two fields are called `{name}`");
        program.fields.push(Field { name: name.into(), ty: Type::parse(ty), options: options.into() });
        rest = after;
    }
}

fn paste_table(text: &str) -> Vec<Entry> {
    let words: Vec<_> = text.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
    let (mut table, mut end) = (Vec::new(), 0);
    for at in 0..words.len() {
        let (location, offset, format) = match words[at..] {
            [location, "=>", format, ..] => (location, end, format),
            ["shader_location", location, _, offset, _, _, _, format, ..] => {
                (location, offset.parse().unwrap(), format)
            }
            _ => continue,
        };
        end = offset + oracle::size(&format.to_lowercase());
        table.push(Entry { location: location.parse().unwrap(), format: format.to_lowercase(), offset });
    }
    table
}

/// Takes the first offer. Someone whose pipeline has a second buffer takes the one that asks for that.
fn obey(message: &str, has_second_buffer: bool, program: &mut Program) {
    let question = message.find("\nOr, if ").or(message.find("\nIf another")).unwrap_or(message.len());
    let (sure, conditional) = message.split_at(question);
    let offer = if has_second_buffer { conditional } else { sure };
    let layout = block(offer, ATTRIBUTES).or(block(offer, "this layout agrees:\n"));
    let table = block(offer, "this table agrees:\n").or(block(offer, "with this table:\n"));
    assert!(layout.is_some() || table.is_some(), "nothing is offered:\n{message}");
    layout.inspect(|text| paste_struct(text, program));
    program.table = table.map(|text| paste_table(&text)).or(program.table.take());
}

/// The program after at most two messages, with its table and the messages.
fn settle(mut program: Program, inputs: &[Input], seed: u64) -> (Program, Vec<Entry>, String) {
    let (foreign, own): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| input.meant.is_empty());
    let mut story = format!("seed {seed}\n{program:?}\n");
    for _ in 0..=2 {
        match program.build() {
            Ok(table) => {
                let checked =
                    |input: &&Input| program.locations.as_ref().is_none_or(|it| it.contains(&(input.location as u32)));
                assert!(own.iter().all(checked) && !foreign.iter().any(checked), "{story}");
                assert!(program.fields.iter().all(|field| !field.options.contains("bitcast")), "{story}");
                return (program, table, story);
            }
            Err(message) => {
                assert!(message.lines().skip(1).all(|line| line.len() <= 66), "too wide:\n{message}");
                story += &message;
                obey(&message, !foreign.is_empty(), &mut program);
            }
        }
    }
    panic!("it does not build: {story}");
}

#[test]
fn a_right_struct_gets_its_attributes_and_keeps_its_fields() {
    for seed in crate::seeds() {
        let rng = &mut Rng(seed);
        let sample = Sample::new(rng, seed % 3 == 0);
        let table = rng.one_in(4).then(|| sample.table());
        let (program, table, story) = settle(sample.program(table), &sample.inputs, seed);
        assert!(oracle::agrees(&program.fields, &table, &sample.inputs), "{story}");
        assert!(
            program.fields.iter().map(|it| (&it.name, it.ty)).eq(sample.fields.iter().map(|it| (&it.name, it.ty))),
            "{story}"
        );
    }
}

#[test]
fn a_wrong_table_is_corrected() {
    for seed in crate::seeds() {
        let rng = &mut Rng(seed);
        let (mut sample, mistake) = (Sample::new(rng, false), rng.pick(&MISTAKES));
        let table = tables::make(mistake, &mut sample, rng);
        let program = sample.program(Some(table));
        // Without any name to go by, a new field is as good a candidate as the old ones.
        let is_decidable = sample.names != Names::Unlike || !matches!(mistake, tables::Mistake::Stale);
        if program.build().is_err() && is_decidable {
            let (program, table, story) = settle(program, &sample.inputs, seed);
            assert!(oracle::agrees(&program.fields, &table, &sample.inputs), "{mistake:?}, {story}");
        }
    }
}

#[test]
fn a_wrong_struct_is_corrected() {
    let mut corrected = 0;
    for seed in crate::seeds() {
        let rng = &mut Rng(seed);
        let mut sample = Sample::new(rng, false);
        let Input { meant, lanes, location, .. } = sample.inputs[rng.below(sample.inputs.len())].clone();
        let at = sample.fields.iter().position(|field| field.name == meant[0].0).unwrap();
        let ty = sample.fields[at].ty;
        if sample.names == Names::Unlike || (ty.lanes, ty.columns) != (lanes, 1) {
            continue;
        }
        // A spare field or lane would be taken for the one that is missing, as the message warns.
        let has_spare_lane = |field: &Field| {
            field.ty.lanes == 4 && sample.inputs.iter().all(|it| !it.meant.contains(&(field.name.clone(), 3)))
        };
        if sample.fields.iter().any(|field| has_spare_lane(field) && !field.name.starts_with("extra")) {
            continue;
        }
        sample.fields.retain(|field| !field.name.starts_with("extra"));
        let at = sample.fields.iter().position(|field| field.name == meant[0].0).unwrap();
        match rng.below(4) {
            0 => sample.fields[at].ty.scalar = if ty.scalar == "f32" { "i32" } else { "f64" },
            1 if lanes > 1 => sample.fields[at].ty.lanes -= 1,
            2 if sample.fields.len() > 1 => {
                sample.fields.remove(at);
                let Input { name, meant, .. } = &mut sample.inputs[location];
                meant.iter_mut().for_each(|lane| lane.0.clone_from(name));
            }
            _ => sample.fields.insert(at, field("is_visible", "u8", 1, 1)),
        }
        let (program, table, story) = settle(sample.program(None), &sample.inputs, seed);
        assert!(oracle::agrees(&program.fields, &table, &sample.inputs), "{story}");
        corrected += usize::from(story.contains("this layout agrees:"));
    }
    assert!(corrected > crate::seeds().count() / 8, "{corrected}");
}
