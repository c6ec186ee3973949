//! Longer runs of the reader than the test suite makes.
//!
//! - `stress fuzz SECONDS [FIRST_SEED]` fuzzes it.
//! - `stress slices FILE..` compares its sliced reading with naga's reading of each whole file.
//! - `stress limits` prints the time and memory of each hostile shader.

use std::time::{Duration, Instant};

use wgsl_layout_tests::slices::Tally;
use wgsl_layout_tests::{fuzz, hostile};

fn time_hostile_shaders() {
    println!("| shader | KB | outcome | ms | peak MB |\n| --- | --- | --- | --- | --- |");
    for (name, source, refusal) in hostile::cases() {
        // On Linux, this resets the peak that is read below.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let (before, start) = (kilobytes("VmRSS:"), Instant::now());
        let agrees = wgsl_layout::check::<hostile::S>(&source, "S").is_ok();
        let (elapsed, peak) = (start.elapsed().as_millis(), kilobytes("VmHWM:"));
        assert_eq!(agrees, refusal.is_none(), "{name}");
        let peak =
            peak.zip(before).map_or("?".into(), |(peak, before)| (peak.saturating_sub(before) / 1024).to_string());
        println!(
            "| {name} | {} | {} | {elapsed} | {peak} |",
            source.len() / 1000,
            if agrees { "agrees" } else { "refused" }
        );
    }
}

fn kilobytes(key: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix(key)?.trim_end_matches("kB").trim().parse().ok())
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let number = |index: usize| arguments.get(index).and_then(|number| number.parse::<u64>().ok());
    let mut tally = Tally::default();
    match (arguments.first().map(String::as_str), number(1)) {
        (Some("fuzz"), Some(seconds)) => {
            let (deadline, first) = (Instant::now() + Duration::from_secs(seconds), number(2).unwrap_or(0));
            let seeds = (first..).take_while(|_| Instant::now() < deadline);
            let rounds = seeds.map(|seed| {
                if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| fuzz::round(seed, &mut tally))).is_err() {
                    eprintln!("seed {seed}: {:?}", fuzz::text(&mut wgsl_layout_tests::rng::Rng(seed)));
                    std::process::exit(1);
                }
            });
            println!("{} texts, no finding", rounds.count());
        }
        (Some("slices"), _) => {
            for path in &arguments[1..] {
                tally.add(path, &std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}")));
            }
            tally.refused.iter().chain(&tally.differed).for_each(|line| println!("{line}"));
        }
        (Some("limits"), _) => return time_hostile_shaders(),
        _ => {
            eprintln!("usage: stress fuzz SECONDS [FIRST_SEED] | stress slices FILE.. | stress limits");
            std::process::exit(2);
        }
    }
    let Tally { shaders, agreed, refused, differed } = tally;
    println!(
        "{shaders} shaders that naga accepts: {agreed} structs agree, {} break a rule, {} differ",
        refused.len(),
        differed.len()
    );
    std::process::exit(i32::from(!differed.is_empty()));
}
