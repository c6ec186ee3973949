//! Buffers that end in a runtime-sized array.

use wgsl_layout::{Tail, TailError, WgslLayout};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

#[derive(Debug, PartialEq, WgslLayout, IntoBytes, FromBytes, KnownLayout, Immutable)]
#[wgsl(describe_only)]
#[repr(C)]
struct Word {
    op: u32,
}

/// Public, with a private element.
#[derive(Debug, PartialEq, WgslLayout, IntoBytes, FromBytes, KnownLayout, Immutable)]
#[wgsl(source = "struct Word { op: u32 } struct Tape { n: vec4u, words: array<Word> }", tail = Word)]
#[repr(C)]
pub struct Tape {
    n: [u32; 4],
}

#[derive(WgslLayout, FromBytes, KnownLayout, Immutable)]
#[wgsl(source = "struct Cloud { count: u32, points: array<vec3f> }")]
#[repr(C)]
struct Cloud {
    count: u32,
    _pad: [u32; 3],
    points: [[f32; 4]],
}

#[derive(WgslLayout)]
#[wgsl(source = "struct Points { count: u32, points: array<vec4f> }")]
#[repr(C)]
struct Points {
    count: u32,
    points: [glam::Vec4],
}

#[test]
fn sizes_are_those_that_devices_use() {
    assert_eq!((Tape::OFFSET, Tape::STRIDE, Tape::MIN_BINDING_SIZE), (16, 4, 32));
    assert_eq!([0, 4, 5].map(Tape::binding_size), [32, 32, 36]);
    assert_eq!([0, 15, 32, 36].map(Tape::array_length), [0, 0, 4, 5]);
    assert_eq!([32, 44, 48].map(Cloud::array_length), [1, 1, 2]);
    assert_eq!((Points::OFFSET, Points::LAYOUT.size()), (16, 16));
}

#[test]
fn a_binding_of_halves_is_a_multiple_of_four_bytes() {
    #[derive(WgslLayout, IntoBytes, Immutable)]
    #[wgsl(source = "struct Halves { n: u32, items: array<f16> }", tail = half::f16)]
    #[repr(C)]
    struct Halves {
        n: u32,
    }
    assert_eq!([0, 2, 3, 4].map(Halves::binding_size), [8, 8, 12, 12]);
    assert_eq!(Halves { n: 3 }.to_binding(&[half::f16::ONE; 3]).unwrap().len(), 12);
}

#[test]
fn sizes_do_not_wrap() {
    assert_eq!(Tape::checked_binding_size(u64::MAX / 4), None);
    assert_eq!(Tape::binding_size(u64::MAX / 2), u64::MAX);
}

#[test]
fn a_binding_is_padded_to_the_minimum_and_splits_as_the_shader_sees_it() {
    let tape = Tape { n: [1, 2, 3, 4] };
    let bytes = tape.to_binding(&[Word { op: 9 }]).unwrap();
    assert_eq!(bytes, [1u32, 2, 3, 4, 9, 0, 0, 0].as_bytes());

    let mut words = [u32::MAX; 9];
    assert_eq!(tape.write_binding(&[Word { op: 9 }], words.as_mut_bytes()), Ok(32));
    assert_eq!(words, [1, 2, 3, 4, 9, 0, 0, 0, u32::MAX]);

    let (header, elements) = Tape::split_binding(&words.as_bytes()[..35]).unwrap();
    assert_eq!((header, elements.len(), &elements[0]), (&tape, 4, &Word { op: 9 }));
    assert_eq!(Cloud::from_binding([7u32; 11].as_bytes()).map(|cloud| (cloud.count, cloud.points.len())), Ok((7, 1)));
}

#[test]
fn bad_bytes_are_errors() {
    let words = [0u32; 12];
    let bytes = words.as_bytes();
    assert_eq!(Tape::split_binding(&bytes[..15]), Err(TailError::TooShort { needed: 16, found: 15 }));
    assert_eq!(Tape::split_binding(&[]), Err(TailError::TooShort { needed: 16, found: 0 }));
    assert_eq!(Tape::split_binding(&bytes[1..]), Err(TailError::Misaligned));
    assert_eq!(Cloud::from_binding(&bytes[2..]).err(), Some(TailError::Misaligned));
    assert_eq!(Cloud::from_binding(&bytes[..8]).err(), Some(TailError::TooShort { needed: 16, found: 8 }));
    assert_eq!(Tape { n: [0; 4] }.write_binding(&[], &mut [0; 31]), Err(TailError::TooShort { needed: 32, found: 31 }));
}
