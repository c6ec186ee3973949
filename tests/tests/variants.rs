//! Enums against constants. The mistakes are in `ui/variants.rs`.

use wgsl_layout::{Scalar, WgslLayout};

#[derive(WgslLayout)]
#[wgsl(
    source = "const LIGHT_POINT = 0u; const LIGHT_SPOT_CONE = LIGHT_POINT + 1; const LIGHT_2D = 7;
        const LIGHT_COUNT = vec2(1, 2); const LIGHTNING = 9; fn LIGHT_FN() {}",
    consts = "LIGHT_*",
    ignore = ["LIGHT_COUNT"]
)]
#[repr(u32)]
#[allow(dead_code)]
enum Light {
    Point,
    SpotCone,
    #[wgsl(name = "LIGHT_2D")]
    Flat = 7,
    #[wgsl(skip)]
    Off,
    #[cfg(any())]
    Absent,
}

#[derive(WgslLayout)]
#[wgsl(source = "const kBackSide = -1; const kFrontSide = 1;", consts = "k*Side")]
#[wgsl(source = "#ifdef BOTH\nconst FRONT = 1; const BACK = -FRONT;\n#endif", defs(BOTH), consts = "*")]
#[repr(i32)]
#[allow(dead_code)]
enum Side {
    Back = -1,
    #[deprecated]
    Front = -(Self::Back as i32),
}

#[test]
fn a_checked_enum_is_still_its_integer() {
    assert_eq!((Light::LAYOUT.scalar(), Side::LAYOUT.scalar()), (Some(Scalar::U32), Some(Scalar::I32)));
}
