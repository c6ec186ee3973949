//! What an edit to Rust code costs for each way of writing a struct, beside const_shader_layout and encase.

use wgsl_layout_tests::scratch;
use wgsl_layout_tests::shapes::{self, SHAPES, Shape};
use wgsl_layout_tests::workload::{ARRAYS, GLAM};

use crate::timing::{Edit, Subject, medians, with_and_without};

const STRUCTS: usize = 60;
const EDITS: [(Edit, usize); 2] = [(Subject::edit_constant, 7), (Subject::add_line, 5)];

/// A name, dependencies and a derive.
const PEERS: [[&str; 3]; 2] = [
    [
        "const_shader_layout",
        "const_shader_layout = { version = \"0.5\", features = [\"glam_034\"] }\nglam = \"0.34\"\n",
        "#[derive(const_shader_layout::ShaderLayout)]",
    ],
    [
        "encase",
        "encase = \"0.13\"\nglam = { version = \"0.34\", features = [\"encase-013\"] }\n",
        "#[derive(encase::ShaderType)]",
    ],
];

/// A shape's crate, and the same crate without the check. It must refuse a changed last struct.
fn subjects(index: usize, shape: &Shape) -> [Subject; 2] {
    let (copies, manifest) =
        (STRUCTS / shape.structs, scratch::library(&[]) + shapes::DEPENDENCIES + shape.dependencies);
    let wgsl = shape.wgsl(copies);
    let [with, without] = [true, false].map(|is_checked| {
        let subject =
            Subject::new(&format!("shape{index}-{is_checked}"), &manifest, shape.rust(copies, is_checked), &wgsl);
        subject.scratch.write(shapes::COMMON.0, shapes::COMMON.1);
        subject
    });
    with.scratch.write("shader.wgsl", shape.faulty_wgsl(copies));
    with.time(false);
    with.scratch.write("shader.wgsl", wgsl);
    [with, without]
}

pub fn run() {
    // The peers take few of these shapes. Each counts with the plain struct that it is cheaper on.
    let peers = PEERS.iter().flat_map(|[name, manifest, derive]| {
        [ARRAYS, GLAM].map(|types| with_and_without(&format!("{name}{types}"), manifest, derive, STRUCTS, types))
    });
    let ours = SHAPES.iter().enumerate().map(|(index, shape)| subjects(index, shape));
    let all: Vec<_> = peers.chain(ours).flatten().collect();
    let all: Vec<_> = all.iter().map(|subject| (subject, true)).collect();
    let [constant, line] = EDITS
        .map(|(edit, rounds)| medians(&all, edit, rounds).chunks(2).map(|pair| pair[0] - pair[1]).collect::<Vec<_>>());
    let [of_constant, of_line] = [&constant, &line].map(|added| [added[0].min(added[1]), added[2].min(added[3])]);

    println!("\nMilliseconds added to `cargo check` for {STRUCTS} structs, and the ratio to each peer\n");
    println!(
        "| the struct | a constant edited | const_shader_layout | encase | a line added above | const_shader_layout | encase |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let cells = |added: f64, [cheapest, encase]: [f64; 2]| {
        format!("{added:.0} | {:.2} | {:.3}", added / cheapest, added / encase)
    };
    for (index, shape) in SHAPES.iter().enumerate() {
        let row = 2 * PEERS.len() + index;
        println!("| {} | {} | {} |", shape.name, cells(constant[row], of_constant), cells(line[row], of_line));
    }
    for (index, [name, ..]) in PEERS.iter().enumerate() {
        println!("| *{name}* | {:.0} | | | {:.0} | | |", of_constant[index], of_line[index]);
    }
}
