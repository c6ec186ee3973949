//! The comparison with Dawn, in which the specification's layout stands in for it.

use std::collections::BTreeSet;

use wgsl_layout::Space;
use wgsl_layout_examples::testing;
use wgsl_layout_gpu_tests::gl;
use wgsl_layout_gpu_tests::specimen::{Readings, Specimen, Verdict};

/// How many of the first specimens also run in the spelling on offer. The command runs all.
const RESPELT: u64 = 200;

fn count() -> u64 {
    std::env::var("WGSL_LAYOUT_SPECIMENS").map_or(100, |count| count.parse().unwrap())
}

/// Holds each specimen, and the spelling that its refusal offers, against what the devices read.
fn verdicts_hold(specimens: impl Iterator<Item = Specimen>) -> Option<BTreeSet<Verdict>> {
    let gpu = testing::gpu()?;
    let hold = |specimen: &Specimen| {
        let (native, gl) = (specimen.read_on_wgpu(gpu), specimen.read_on_wgpu(&*gl::for_tests()?));
        let contradiction = specimen.contradiction(&Readings { native, gl, browser: Ok(specimen.expected.clone()) });
        assert!(contradiction.is_none(), "{}", contradiction.unwrap());
        Some(specimen.verdict)
    };
    let verdicts = specimens.map(|specimen| {
        if let Some(respelt) = specimen.respelt().filter(|_| specimen.seed < RESPELT) {
            assert_eq!(hold(&respelt)?, Verdict::Accepted, "{respelt}");
        }
        hold(&specimen)
    });
    verdicts.collect()
}

#[test]
fn verdicts_on_buffers_match_what_wgpu_reads() {
    let with_f16 = testing::gpu().is_some_and(|gpu| gpu.device.features().contains(wgpu::Features::SHADER_F16));
    let Some(verdicts) = verdicts_hold((0..count()).map(|seed| Specimen::buffer(seed, with_f16))) else { return };
    let due = BTreeSet::from([Verdict::Accepted, Verdict::Gl, Verdict::Disagreement, Verdict::Refused]);
    assert!(verdicts.is_superset(&due), "{verdicts:?}");
}

#[test]
fn verdicts_on_immediates_match_what_wgpu_reads() {
    let specimens = (0..(count() / 10).max(25)).map(|seed| Specimen::random(seed, Space::Immediate, false));
    let Some(verdicts) = verdicts_hold(specimens) else { return };
    assert!(verdicts.is_superset(&BTreeSet::from([Verdict::Accepted, Verdict::Gl])), "{verdicts:?}");
}
