//! Structs that the derive accepted arrive intact, in both directions.

use wgpu::Features;
use wgsl_layout::Space;
use wgsl_layout_examples::{Gpu, testing};
use wgsl_layout_gpu_tests::gl;

use crate::case::{Case, Outcome};
use crate::generated::{IMMEDIATE, SHAPES, STORAGE, TAILS, UNIFORM};

/// Runs `test` on the cases for which the device has the features, and reports the others. Then
/// runs it on GL, on those that need no `target` and no feature that GL lacks.
fn for_each_supported(cases: &[Case], space: Space, test: impl Fn(&Gpu, &Case)) {
    let Some(gpu) = testing::gpu() else { return };
    let missing = |case: &Case| case.features(space) - gpu.device.features();
    let (supported, skipped): (Vec<_>, Vec<_>) = cases.iter().partition(|case| missing(case).is_empty());
    if !skipped.is_empty() {
        let features = cases.iter().map(missing).fold(Features::empty(), Features::union);
        let (skipped, all) = (skipped.len(), cases.len());
        testing::report_skipped(format!("{skipped} of {all} structs: the device lacks {features}"));
    }
    supported.into_iter().for_each(|case| test(gpu, case));

    let Some(gl) = gl::for_tests() else { return };
    let is_for_gl =
        |case: &&Case| case.on_all_back_ends.contains(&space) && gl.device.features().contains(case.features(space));
    let count = cases.iter().filter(is_for_gl).inspect(|case| test(&gl, case)).count();
    println!("{count} of {} structs ran on GL too", cases.len());
    assert!(count > 0);
}

fn assert_read(cases: &[Case], space: Space) {
    for_each_supported(cases, space, |gpu, case| {
        let reader = case.readers.iter().find(|reader| reader.0 == space).unwrap();
        let Outcome { found, expected } = case.shader_reads(gpu, *reader);
        assert!(found == expected, "{}: {found:x?}\nis not {expected:x?}\n{}", case.name, reader.1);
    });
}

fn assert_written(cases: &[Case]) {
    for_each_supported(cases, Space::Storage, |gpu, case| {
        for Outcome { found, expected } in case.shader_writes(gpu) {
            assert!(found == expected, "{}: {found:x?}\nis not {expected:x?}\n{}", case.name, case.writer);
        }
    });
}

#[test]
fn every_shape_is_read_from_uniform() {
    assert_read(SHAPES, Space::Uniform);
}

#[test]
fn every_shape_is_read_from_storage() {
    assert_read(SHAPES, Space::Storage);
}

#[test]
fn every_shape_is_read_from_immediate() {
    assert_read(SHAPES, Space::Immediate);
}

#[test]
fn every_shape_is_written() {
    assert_written(SHAPES);
}

#[test]
fn random_structs_are_read_from_uniform() {
    assert_read(UNIFORM, Space::Uniform);
}

#[test]
fn random_structs_are_read_from_storage() {
    assert_read(STORAGE, Space::Storage);
}

#[test]
fn random_structs_are_read_from_immediate() {
    assert_read(IMMEDIATE, Space::Immediate);
}

#[test]
fn random_structs_are_written() {
    for cases in [UNIFORM, STORAGE, IMMEDIATE] {
        assert_written(cases);
    }
}

#[test]
fn tails_are_read_with_their_length() {
    assert_read(TAILS, Space::Storage);
}

#[test]
fn tails_are_written() {
    assert_written(TAILS);
}
