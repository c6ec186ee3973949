//! Structs that the check refuses arrive wrong if uploaded anyway, so the readback tests can fail.

use wgsl_layout::{Check, Shader, Target};
use wgsl_layout_examples::testing;

use crate::generated::MISTAKEN;

#[test]
fn refused_structs_are_read_wrong() {
    let Some(gpu) = testing::gpu() else { return };
    for case in MISTAKEN {
        let reader = case.readers[0];
        let checked = Shader::new(reader.1).target(Target::WebGpu).check_layout(case.layout, &Check::structure("Root"));
        assert!(checked.is_err_and(|error| error.path().is_some()), "{}", case.name);
        let words = case.shader_reads(gpu, reader);
        assert_ne!(words.found, words.expected, "{}", case.name);
    }
}

#[test]
fn refused_structs_are_written_wrong() {
    let Some(gpu) = testing::gpu() else { return };
    for case in MISTAKEN {
        for bytes in case.shader_writes(gpu) {
            assert_ne!(bytes.found, bytes.expected, "{}", case.name);
        }
    }
}
