//! Types from other crates, and types whose traits could mislead a probe.

#![allow(dead_code)]

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use wgsl_layout::{WgslLayout, check};
use zerocopy::{big_endian, little_endian};

/// Whether a struct with one field of this type agrees with one member of that type.
macro_rules! fits {
    ($(#[$attribute:meta])* $rust:ty, $wgsl:literal) => {{
        #[derive(WgslLayout)]
        #[wgsl(describe_only)]
        #[repr(C)]
        struct S {
            $(#[$attribute])*
            a: $rust,
        }
        check::<S>(concat!("struct S { a: ", $wgsl, " }"), "S").is_ok()
    }};
}

#[test]
fn a_little_endian_number_is_its_scalar() {
    assert!(fits!(little_endian::F32, "f32") && fits!(little_endian::U32, "u32") && fits!(little_endian::I64, "i64"));
    assert!(fits!([little_endian::F32; 4], "vec4f") && fits!(zerocopy::U32<zerocopy::LE>, "u32"));
    assert!(fits!([little_endian::U16; 2], "u32"));
    assert!(!fits!(little_endian::F32, "u32") && !fits!(little_endian::I32, "u32"));
}

#[test]
fn another_byte_order_is_refused() {
    type Hidden = big_endian::U32;
    assert!(!fits!(big_endian::U32, "u32") && !fits!(big_endian::F32, "f32") && !fits!(big_endian::F64, "f64"));
    assert!(!fits!([big_endian::U16; 2], "u32") && !fits!(Hidden, "u32"));
}

#[test]
fn a_type_that_only_shares_such_a_name_is_what_it_is() {
    #[derive(WgslLayout)]
    #[repr(transparent)]
    struct U32(f32);
    assert!(fits!(U32, "f32") && !fits!(U32, "u32"));
}

#[test]
fn a_bitflags_type_is_its_integer() {
    bitflags::bitflags! {
        #[derive(Clone, Copy, WgslLayout)]
        #[repr(transparent)]
        struct Flags: u32 { const LIT = 1; }

        #[derive(WgslLayout)]
        #[repr(C)]
        struct Signed: i32 { const LIT = 1; }
    }
    assert!(fits!(Flags, "u32") && fits!([Flags; 2], "vec2u") && fits!(Signed, "i32"));
    assert!(!fits!(Flags, "f32") && !fits!(Signed, "u32"));
}

macro_rules! converts {
    ($name:ident: $($array:ty),+) => {
        #[derive(Clone, Copy)]
        #[repr(C)]
        struct $name([u32; 4]);
        $(impl AsMut<$array> for $name {
            fn as_mut(&mut self) -> &mut $array {
                unreachable!()
            }
        })+
    };
}

#[test]
fn several_conversions_do_not_break_the_derive() {
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Colour([f32; 4]);
    impl<const N: usize> From<[f32; N]> for Colour {
        fn from(lanes: [f32; N]) -> Self {
            Self([lanes[0]; 4])
        }
    }
    impl Index<usize> for Colour {
        type Output = f32;
        fn index(&self, lane: usize) -> &f32 {
            &self.0[lane]
        }
    }
    impl IndexMut<usize> for Colour {
        fn index_mut(&mut self, lane: usize) -> &mut f32 {
            &mut self.0[lane]
        }
    }
    assert!(fits!(Colour, "vec4f") && !fits!(Colour, "vec4u"));

    converts!(Integers: [u32; 4], [i32; 4], [u8; 16]);
    assert!(
        fits!(
            #[wgsl(as = [u32; 4])]
            Integers,
            "vec4u"
        ) && fits!(
            #[wgsl(bitcast)]
            [Integers; 1],
            "vec4i"
        )
    );
}

#[test]
fn traits_in_scope_do_not_break_the_derive() {
    trait Everything {
        const MANTISSA_DIGITS: usize = 11;
        fn from_cols_array(_: &[f32; 4]) {}
    }
    impl<T> Everything for T {}

    #[derive(WgslLayout)]
    #[repr(transparent)]
    struct Meters(f32);
    struct Short(u16);
    assert!(fits!(Meters, "f32") && !fits!(Short, "f16"));
}

#[test]
fn parameters_may_be_unsized() {
    #[derive(WgslLayout)]
    #[repr(transparent)]
    struct Id<T: ?Sized>(u32, PhantomData<T>);

    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Counted<T>
    where
        T: ?Sized,
    {
        len: u32,
        items: T,
    }
    assert!(fits!(Id<str>, "u32") && fits!(Counted<[u32; 1]>, "vec2u") && !fits!(Counted<f32>, "vec2u"));
}

mod other {
    /// It has no `repr(C)`, so rustc may order it as it likes.
    pub struct Sorted {
        pub small: u32,
        pub large: u64,
    }

    #[repr(C)]
    pub struct Corner(pub glam::Vec2, pub [u32; 2]);
}

// Each of these has a failing twin in `ui/assertions.rs`.
wgsl_layout::assert_wgsl!(
    source = "
        struct Dispatch { x: u32, y: atomic<u32>, depth: u32 }
        struct Sorted { large: u64, small: u32 }
        struct Corner { @location(0) at: vec2f, @location(1) cell: vec2u }",
    struct(Dispatch, fields(z(name = "depth"))) = wgpu_types::DispatchIndirectArgs { x, y, z },
    struct(Sorted) = other::Sorted { small, large },
    struct(Corner) = other::Corner { 0, 1 },
    vertex(Corner) = other::Corner { 0, 1 },
);
