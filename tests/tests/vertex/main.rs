//! Vertex buffers: examples, and seeded properties. `WGSL_LAYOUT_FUZZ_ROUNDS=100000` runs those for longer.

mod examples;
mod obeying;
mod oracle;
mod program;
mod random;
mod tables;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("WGSL_LAYOUT_FUZZ_ROUNDS").map_or(1000, |count| count.parse().unwrap())
}
