//! The figures of a comparison.

use std::collections::BTreeMap;

use wgsl_layout_gpu_tests::specimen::{Reading, Readings, Specimen, Verdict};
use wgsl_layout_tests::model::{Member, Struct, Type};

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
    row("a two-row matrix", &|each| any(&each.model.structs, |member| has_two_rows(&member.ty)));
    row("f16", &Specimen::has_f16);
}

fn has_two_rows(ty: &Type) -> bool {
    match ty {
        Type::Array(element, _) => has_two_rows(element),
        _ => matches!(ty, Type::Matrix { rows: 2, .. }),
    }
}

pub fn print_outcomes(title: &str, specimens: &[Specimen], readings: &[Readings]) {
    let mut counts = BTreeMap::<_, usize>::new();
    for (specimen, Readings { native, gl, browser }) in specimens.iter().zip(readings) {
        let outcome = |reading: &Reading| match reading {
            _ if specimen.is_right(reading) => "reads right",
            Ok(_) => "reads wrong",
            Err(_) => "refuses",
        };
        *counts.entry((specimen.verdict, specimen.space.name(), [native, gl, browser].map(outcome))).or_default() += 1;
    }
    println!("\n{title}\n{:<14}{:<10}{:<14}{:<14}{:<14}structs", "verdict", "space", "wgpu", "GL", "Dawn");
    for ((verdict, space, [native, gl, dawn]), count) in counts {
        println!("{:<14}{space:<10}{native:<14}{gl:<14}{dawn:<14}{count:>7}", format!("{verdict:?}"));
    }
}
