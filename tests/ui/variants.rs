//! Enums against constants.

mod variant_inserted {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;
            const LIGHT_AREA = 2u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point, Area, Spot }
}

mod constant_without_a_variant {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point }
}

mod variant_without_a_constant {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point, Spot, Area }
}

mod variant_renamed {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point, Cone }
}

mod constant_named_twice {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point, #[wgsl(name = "LIGHT_POINT")] Spot }
}

mod ignores_no_constant {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*", ignore = ["LIGHT_SPOTS"]
    )]
    #[repr(u32)]
    enum Light { Point }
}

mod nothing_fits {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LAMP_*"
    )]
    #[repr(u32)]
    enum Light { Point }
}

mod no_star {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_"
    )]
    #[repr(u32)]
    enum Light { Point }
}

mod undecided {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;
            @if(AREAS) const LIGHT_AREA = 2u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point, Spot }
}

mod option_of_a_field {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*"
    )]
    #[repr(u32)]
    enum Light { Point, #[wgsl(bitcast)] Spot }
}

mod option_of_a_struct {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(
        source = "const LIGHT_POINT = 0u;
            const LIGHT_SPOT = 1u;",
        consts = "LIGHT_*", size = 4
    )]
    #[repr(u32)]
    enum Light { Point, Spot }
}

mod on_a_struct {
    #[derive(wgsl_layout::WgslLayout)]
    #[wgsl(source = "const A_B = 1;", consts = "A_*")]
    #[repr(C)]
    struct Light { a: u32 }
}
