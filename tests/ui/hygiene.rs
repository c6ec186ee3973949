//! Must build, and give no warning, with the library renamed and every name that it could want taken.

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::pedantic, clippy::nursery, rust_2018_idioms, unused_qualifications, unused_results, trivial_casts, trivial_numeric_casts)]

pub use layouts as reexported;

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
pub mod bare {
    mod core {}
    mod std {}
    mod wgpu {}
    struct Some;
    struct None;
    struct Option;
    struct Layout;
    struct usize;
    struct u64;
    struct u8;
    struct str;
    struct i128;
    struct f64;
    const index: () = ();
    const table: () = ();
    const entry: () = ();
    const attributes: () = ();
    const blank: () = ();
    macro_rules! assert { () => {}; }
    macro_rules! include_bytes { () => {}; }

    #[derive(::layouts::WgslLayout)]
    #[wgsl(crate = ::layouts, describe_only)]
    #[repr(C)]
    struct Pair<T> { a: T, b: T }

    #[derive(::layouts::WgslLayout)]
    #[wgsl(crate = ::layouts)]
    #[repr(u32)]
    enum Mode { Fill }

    #[derive(::layouts::WgslLayout)]
    #[wgsl(crate = crate::reexported)]
    #[wgsl(file = "shader.wgsl", ignore = ["scratch"], tail = Mode, fields(kind(name = "mode")))]
    #[repr(C)]
    pub struct Scene {
        pair: Pair<::glam::Vec2>,
        kind: Mode,
        uv: [::half::f16; 2],
        #[wgsl(as = [f32; 4])]
        r#in: ::glam::Vec4,
        #[deprecated]
        _pad: [u32; 4],
    }

    #[derive(::layouts::WgslLayout)]
    #[wgsl(crate = ::layouts, file = "shader.wgsl")]
    #[repr(C)]
    pub struct List { len: u32, items: [u32] }

    #[derive(::layouts::WgslLayout)]
    #[wgsl(crate = ::layouts, file = "shader.wgsl", vertex = "Vertex")]
    #[repr(C)]
    pub struct Vertex { #[wgsl(format = "unorm8x4")] color: u32 }

    pub const TABLE: [::gpu::VertexAttribute; 1] = ::layouts::vertex_attributes!(Vertex, wgpu = ::gpu);

    #[derive(::layouts::WgslLayout)]
    #[wgsl(crate = ::layouts, file = "shader.wgsl", vertex = "Vertex", attributes = TABLE, wgpu = ::gpu)]
    #[repr(C)]
    pub struct Tabled { rgba: u32 }

    ::layouts::assert_wgsl!(
        crate = ::layouts,
        file = "shader.wgsl",
        const(TILE) = 8,
        const(GAMMA) = 2.2_f32,
        const(ON) = true,
        binding(scene) = (0, 1),
        workgroup_size(main) = [8_u32; 1],
        struct(Pair) = Pair<::glam::Vec2>,
        vertex(Vertex) = Vertex,
    );
}

#[macro_export]
macro_rules! checked {
    ($path:literal, $(#[$meta:meta])* $vis:vis struct $name:ident { $($field_vis:vis $field:ident: $ty:ty),* }) => {
        #[derive($crate::reexported::WgslLayout)]
        #[wgsl(crate = $crate::reexported, file = $path)]
        $(#[$meta])*
        $vis struct $name { $($field_vis $field: $ty),* }
    };
}

checked!("shader.wgsl", #[repr(C)] pub struct Fade { pub size: f32 });

#[must_use]
pub const fn in_a_function() -> usize {
    checked!("shader.wgsl", #[repr(C)] struct Pair { a: glam::Vec2, b: [f32; 2] });
    size_of::<Pair>()
}
