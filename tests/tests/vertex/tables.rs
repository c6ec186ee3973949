//! One mistake in a right table never builds, unless it makes another table that could be meant.

use wgsl_layout_tests::rng::Rng;

use crate::oracle;
use crate::program::Entry;
use crate::random::{Names, Sample, field};

#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    Shifted,
    Repeated,
    /// The struct has gained a field since the table was written.
    Stale,
    Format,
    Swapped,
}

pub const MISTAKES: [Mistake; 5] =
    [Mistake::Shifted, Mistake::Repeated, Mistake::Stale, Mistake::Format, Mistake::Swapped];

pub fn make(mistake: Mistake, sample: &mut Sample, rng: &mut Rng) -> Vec<Entry> {
    let mut table = sample.table();
    let (one, other) = (rng.below(table.len()), rng.below(table.len()));
    match mistake {
        Mistake::Shifted => {
            table[one].offset = table[one].offset.saturating_add_signed(rng.pick(&[-16, -8, -4, 2, 4, 8, 12]))
        }
        Mistake::Repeated => table[one].offset = table[other].offset,
        Mistake::Stale => {
            let before = &sample.inputs[table[one].location].meant[0].0;
            let at = sample.fields.iter().position(|field| field.name == *before).unwrap();
            sample.fields.insert(at, field("newcomer", "f32", rng.between(1, 4), 1));
        }
        Mistake::Format => {
            let wide =
                rng.pick(&["float32", "float32", "uint32", "sint32"]).to_owned() + rng.pick(&["", "x2", "x3", "x4"]);
            let small = rng.pick(&["uint8", "unorm8", "snorm8", "uint16", "snorm16", "float16"]).to_owned()
                + rng.pick(&["x2", "x4"]);
            table[one].format = if rng.one_in(2) { wide } else { small };
        }
        Mistake::Swapped => (table[one].location, table[other].location) = (table[other].location, table[one].location),
    }
    table
}

/// Whether every input gets all its lanes, from whole fields or from the parts into which the right
/// table divides one, and no scalar goes to two. Without names, nothing tells that from the truth.
fn could_be_meant(sample: &Sample, table: &[Entry]) -> bool {
    let starts = |lane: &oracle::Lane| lane.1 == 0 || sample.inputs.iter().any(|input| input.meant[0] == *lane);
    let mut taken = Vec::new();
    sample.inputs.iter().all(|input| {
        let Some(lanes) = oracle::fetch(&sample.fields, table, input) else { return is_unpacked(sample, table, input) };
        let is_named = sample.fields.iter().any(|field| field.name == input.name);
        let (last, at) = lanes.last().unwrap();
        let ty = sample.fields.iter().find(|field| field.name == *last).unwrap().ty;
        let is_whole = lanes.len() == input.lanes || (at + 1) % ty.lanes == 0;
        let is_data = lanes.iter().all(|lane| !lane.0.starts_with("_pad") && !taken.contains(lane));
        let is_aligned = starts(&lanes[0]) || taken.contains(&(lanes[0].0.clone(), lanes[0].1 - 1));
        taken.extend(lanes.iter().cloned());
        is_whole && is_data && is_aligned && (!is_named || lanes == input.meant)
    })
}

/// Whether an input without a field of its name gets the bytes of one `u32` field as its lanes.
fn is_unpacked(sample: &Sample, table: &[Entry], input: &oracle::Input) -> bool {
    let entry = table.iter().find(|entry| entry.location == input.location).unwrap();
    let (scalars, _) = oracle::place(&sample.fields);
    let Some((.., (name, _))) = scalars.iter().find(|(at, scalar, _)| (*at, *scalar) == (entry.offset, "u32")) else {
        return false;
    };
    let is_single = scalars.iter().filter(|(.., lane)| lane.0 == *name).count() == 1;
    is_single && *name != input.name && input.lanes > 1 && oracle::size(&entry.format) == 4
}

#[test]
fn a_right_table_builds_and_a_wrong_one_does_not() {
    for mistake in MISTAKES {
        let (mut wrong, mut undecidable) = ([0; 2], [0; 2]);
        for seed in crate::seeds() {
            let rng = &mut Rng(seed);
            let mut sample = Sample::new(rng, false);
            if let Mistake::Shifted = mistake {
                assert!(oracle::agrees(&sample.fields, &sample.table(), &sample.inputs));
                let right = sample.program(Some(sample.table()));
                right.build().unwrap_or_else(|message| panic!("seed {seed}\n{right:#?}\n{message}"));
            }

            let table = make(mistake, &mut sample, rng);
            if !oracle::agrees(&sample.fields, &table, &sample.inputs) {
                let (names, program) = (usize::from(sample.names != Names::Same), sample.program(Some(table.clone())));
                wrong[names] += 1;
                if program.build().is_ok() {
                    assert!(could_be_meant(&sample, &table), "{mistake:?}, seed {seed}: this builds: {program:?}");
                    undecidable[names] += 1;
                }
            }
        }
        println!("{mistake:?}: {wrong:?} wrong with like and unlike names, of which {undecidable:?} could be meant");
        let (wrong, undecidable) = (wrong[0] + wrong[1], undecidable[0] + undecidable[1]);
        assert!(wrong > crate::seeds().count() / 3 && undecidable < wrong / 4);
    }
}
