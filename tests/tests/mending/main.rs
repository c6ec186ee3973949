//! Structs that are written otherwise than their shaders: which are accepted, and where the
//! messages lead. `WGSL_LAYOUT_SEEDS=100000` tries that many in each test.

mod flat;
mod habits;
mod obedience;
mod oracle;
mod program;
mod rules;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WGSL_LAYOUT_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
