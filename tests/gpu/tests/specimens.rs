//! A quick share of the comparison with Dawn, in which the specification's layout stands in for it.

use wgsl_layout_examples::testing;
use wgsl_layout_gpu_tests::specimen::{Specimen, Verdict};

#[test]
fn verdicts_on_nested_align_match_what_wgpu_reads() {
    let Some(gpu) = testing::gpu() else { return };
    let with_f16 = gpu.device.features().contains(wgpu::Features::SHADER_F16);
    let specimens: Vec<_> = (0..100).map(|seed| Specimen::new(seed, with_f16)).collect();
    for specimen in &specimens {
        let (wgpu, specified) = (&specimen.read_on_wgpu(gpu), &Ok(specimen.expected.clone()));
        if let Some(contradiction) = specimen.contradiction(wgpu, specified) {
            panic!("{contradiction}");
        }
        assert!(!specimen.is_refused_needlessly(wgpu, specified), "{specimen}");
    }
    let any = |test: fn(&Verdict) -> bool| specimens.iter().any(|specimen| test(&specimen.verdict));
    assert!(any(|verdict| matches!(verdict, Verdict::Accepted)));
    assert!(any(|verdict| matches!(verdict, Verdict::Disagreement(_))));
    assert!(any(|verdict| matches!(verdict, Verdict::Refused(_))));
}
