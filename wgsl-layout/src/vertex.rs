//! Attribute tables in the caller's own wgpu, on which this crate does not depend.

/// A vertex buffer's attribute table: a constant `[wgpu::VertexAttribute; N]`, in field order, for
/// the type's first `vertex` check. It is an error unless that table also serves the type's other
/// checks, apart from those with `attributes` of their own.
///
/// ```
/// # use wgpu_types as wgpu;
/// use wgsl_layout::{WgslLayout, vertex_attributes};
///
/// #[derive(WgslLayout)]
/// #[wgsl(source = "struct In { @location(0) position: vec2f, @location(3) color: vec4f }", vertex = "In")]
/// #[repr(C)]
/// struct Vertex {
///     position: [f32; 2],
///     #[wgsl(format = "unorm8x4")]
///     color: [u8; 4],
/// }
///
/// const TABLE: &[wgpu::VertexAttribute] = &vertex_attributes!(Vertex);
/// assert_eq!((TABLE[1].shader_location, TABLE[1].offset), (3, 8));
/// assert_eq!(TABLE[1].format, wgpu::VertexFormat::Unorm8x4);
/// ```
///
/// If wgpu's items are not in `wgpu`, say where: `vertex_attributes!(Vertex, wgpu = iced::wgpu)`.
#[macro_export]
macro_rules! vertex_attributes {
    ($ty:ty $(,)?) => {
        $crate::vertex_attributes!($ty, wgpu = wgpu)
    };
    ($ty:ty, wgpu = $wgpu:path $(,)?) => {
        const {
            $crate::__private::with_formats!($crate::__wgpu_formats!($wgpu));
            let __attributes = $crate::__private::attributes_of::<$ty>();
            let __blank = __wgpu::VertexAttribute { format: __WGSL_FORMATS[0], offset: 0, shader_location: 0 };
            let mut __table = [__blank; $crate::__private::attributes_of::<$ty>().as_slice().len()];
            let mut __index = 0;
            while __index < __table.len() {
                let __entry = $crate::__private::attribute_in(&__attributes, &__WGSL_DISCRIMINANTS, __index);
                __table[__index].format = __WGSL_FORMATS[__entry.format.0];
                __table[__index].offset = __entry.offset as _;
                __table[__index].shader_location = __entry.location as _;
                __index += 1;
            }
            __table
        }
    };
}

/// Takes over a table or a `VertexBufferLayout` of the user's, for `attributes = TABLE`.
#[doc(hidden)]
#[macro_export]
macro_rules! __wgpu_attributes {
    ($wgpu:path, $table:expr) => {
        const {
            $crate::__private::with_formats!($crate::__wgpu_formats!($wgpu));
            let __given = &$table;
            let __form = $crate::__private::Attributes::form_of(__given, |__probe| __probe.form());
            let __layout = __form.view(__given);
            let __table = &__layout.attributes;
            let mut __attributes = $crate::__private::Attributes::with_stride(__form.stride(__layout.array_stride));
            let mut __index = 0;
            while __index < __table.len() {
                let __entry: __wgpu::VertexAttribute = __table[__index];
                __attributes.add_entry(
                    &__WGSL_DISCRIMINANTS,
                    __entry.format as _,
                    __entry.offset,
                    __entry.shader_location,
                );
                __index += 1;
            }
            __attributes
        }
    };
}

/// Declares the user's wgpu's value, and its discriminant, for each format. A variant which that
/// version lacks resolves to the trait's constant instead.
#[doc(hidden)]
#[macro_export]
macro_rules! __wgpu_formats {
    (($wgpu:path) [$($old:ident $_a:tt $_b:tt $_c:tt $_d:tt $_e:tt,)+] [$($new:ident $_f:tt $_g:tt $_h:tt $_i:tt $_j:tt,)+]) => {
        use $wgpu as __wgpu;
        trait __WgslMissing {
            $(const $new: __wgpu::VertexFormat = __wgpu::VertexFormat::Uint32;)+
        }
        impl __WgslMissing for __wgpu::VertexFormat {}
        const __WGSL_FORMATS: [__wgpu::VertexFormat; $crate::__private::Format::COUNT] =
            [$(__wgpu::VertexFormat::$old,)+ $(__wgpu::VertexFormat::$new,)+];
        const __WGSL_DISCRIMINANTS: $crate::__private::Discriminants =
            [$(__wgpu::VertexFormat::$old as _,)+ $(__wgpu::VertexFormat::$new as _,)+];
    };
}
