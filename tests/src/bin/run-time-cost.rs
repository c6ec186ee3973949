//! The run-time check beside naga's parse of the same shader.
//!
//! Usage: `cargo run --release -p wgsl-layout-tests --bin run-time-cost`

use std::hint::black_box;
use std::time::Instant;

use wgsl_layout::{Shader, WgslLayout};
use wgsl_layout_tests::workload::{self, median};

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Params {
    transform: [[f32; 4]; 4],
    color: [f32; 4],
    position: [f32; 3],
    scale: f32,
    size: [u32; 2],
    offset: [f32; 2],
    cell: [u32; 3],
    flags: u32,
}

fn main() {
    println!(
        "| lines | naga's parse, µs | `check`, µs | ratio | a further check, µs |\n| --- | --- | --- | --- | --- |"
    );
    for structs in [5, 44, 440] {
        let source = workload::shader(structs);
        let (shader, name) = (Shader::new(&source), format!("Params{}", structs / 2));
        let jobs: [&dyn Fn(); 3] = [
            &|| drop(black_box(naga::front::wgsl::parse_str(&source).unwrap())),
            &|| wgsl_layout::check::<Params>(&source, &name).unwrap(),
            &|| shader.check::<Params>(&name).unwrap(),
        ];
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..101 {
            for (job, times) in jobs.iter().zip(&mut times) {
                let start = Instant::now();
                job();
                times.push(start.elapsed().as_secs_f64() * 1e6);
            }
        }
        let [naga, first, further] = times.map(median);
        println!("| {} | {naga:.0} | {first:.0} | {:.2} | {further:.0} |", source.lines().count(), first / naga);
    }
}
