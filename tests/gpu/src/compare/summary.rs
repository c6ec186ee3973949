//! The figures of a comparison.

use std::collections::BTreeMap;

use wgsl_layout_gpu_tests::specimen::{Reading, Specimen, Verdict};
use wgsl_layout_tests::model::{Member, Struct};

pub fn print_contents(specimens: &[Specimen]) {
    let any = |structs: &[Struct], test: fn(&Member) -> bool| structs.iter().flat_map(|each| &each.members).any(test);
    let row = |label: &str, test: &dyn Fn(&Specimen) -> bool| {
        let holders = specimens.iter().filter(|specimen| test(specimen));
        let accepted = holders.clone().filter(|specimen| specimen.verdict == Verdict::Accepted);
        println!("{label:<20}{:>8}{:>10}", holders.count(), accepted.count());
    };
    println!("\n{:<20}{:>8}{:>10}", "with", "structs", "accepted");
    row("anything", &|_| true);
    row("@size", &|each| any(&each.model.structs, |member| member.size.is_some()));
    row("@align", &|each| any(&each.model.structs, |member| member.align.is_some()));
    row("nested @align", &|each| any(&each.model.structs[..each.model.root()], |member| member.align.is_some()));
    row("f16", &|each| each.source.contains("enable f16"));
}

pub fn print_outcomes(results: &[(&Specimen, (&Reading, &Reading))]) {
    let mut counts = BTreeMap::<_, usize>::new();
    for (specimen, (wgpu, dawn)) in results {
        let verdict = match specimen.verdict {
            Verdict::Accepted => "accepted",
            Verdict::Disagreement(_) => "disagreement",
            Verdict::Refused(_) => "other refusal",
        };
        let outcome = |reading: &Reading| match reading {
            _ if specimen.is_right(reading) => "reads right",
            Ok(_) => "reads wrong",
            Err(_) => "refuses",
        };
        let space = format!("{:?}", specimen.space).to_lowercase();
        *counts.entry((space, verdict, outcome(wgpu), outcome(dawn))).or_default() += 1;
    }
    println!("\n{:<10}{:<16}{:<14}{:<14}structs", "space", "verdict", "wgpu", "Dawn");
    for ((space, verdict, wgpu, dawn), count) in counts {
        println!("{space:<10}{verdict:<16}{wgpu:<14}{dawn:<14}{count:>7}");
    }
}
