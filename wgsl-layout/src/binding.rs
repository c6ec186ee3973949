//! Bind group layouts in the caller's own wgpu, on which this crate does not depend.

/// Declares `__wgsl_table`, which takes over a table of the wgpu that is in scope as `__wgpu`.
///
/// It names only the stages and formats that it is given, so a build asks no more of the user's
/// wgpu than the shader does. For the same reason, the newest variant of an enum is the wildcard.
#[doc(hidden)]
#[macro_export]
macro_rules! __wgpu_table {
    ([$($stage:ident)+] [$($format:ident)*] $($vertex_return:ident)?) => {
        use $crate::__private::binding as __own;

        #[allow(unreachable_patterns)]
        #[track_caller]
        const fn __wgsl_table<'a>(
            __name: &'a ::core::primitive::str,
            __given: &[__wgpu::BindGroupLayoutEntry],
            __room: &'a mut [__own::BindGroupLayoutEntry],
        ) -> __own::Table<'a> {
            let (mut __rest, mut __filling) = (__given, __own::Filling::new(__room));
            while let [__entry, __later @ ..] = __rest {
                let __dimension = match __entry.ty {
                    __wgpu::BindingType::Texture { view_dimension: __it, .. }
                    | __wgpu::BindingType::StorageTexture { view_dimension: __it, .. } => {
                        $crate::__same_variant!(TextureViewDimension, __it, D1 D2 D2Array Cube CubeArray; D3)
                    }
                    _ => __own::TextureViewDimension::D2,
                };
                let __ty = match __entry.ty {
                    __wgpu::BindingType::Buffer { ty: __ty, has_dynamic_offset: __dynamic, min_binding_size: __size } => {
                        __own::BindingType::Buffer {
                            ty: match __ty {
                                __wgpu::BufferBindingType::Uniform => __own::BufferBindingType::Uniform,
                                __wgpu::BufferBindingType::Storage { read_only: __it } => {
                                    __own::BufferBindingType::Storage { read_only: __it }
                                }
                            },
                            has_dynamic_offset: __dynamic,
                            min_binding_size: __size,
                        }
                    }
                    __wgpu::BindingType::Sampler(__it) => __own::BindingType::Sampler(
                        $crate::__same_variant!(SamplerBindingType, __it, Filtering NonFiltering; Comparison),
                    ),
                    __wgpu::BindingType::Texture { sample_type: __ty, multisampled: __multisampled, .. } => {
                        __own::BindingType::Texture {
                            sample_type: match __ty {
                                __wgpu::TextureSampleType::Float { filterable: __it } => {
                                    __own::TextureSampleType::Float { filterable: __it }
                                }
                                __wgpu::TextureSampleType::Depth => __own::TextureSampleType::Depth,
                                __wgpu::TextureSampleType::Sint => __own::TextureSampleType::Sint,
                                __wgpu::TextureSampleType::Uint => __own::TextureSampleType::Uint,
                            },
                            view_dimension: __dimension,
                            multisampled: __multisampled,
                        }
                    }
                    __wgpu::BindingType::StorageTexture { access: __access, format: __format, .. } => {
                        __own::BindingType::StorageTexture {
                            access: $crate::__same_variant!(
                                StorageTextureAccess, __access, WriteOnly ReadOnly ReadWrite; Atomic
                            ),
                            format: $crate::__same_variant!(TextureFormat, __format, $($format)*; Other),
                            view_dimension: __dimension,
                        }
                    }
                    __wgpu::BindingType::AccelerationStructure { $($vertex_return,)? .. } => {
                        __own::BindingType::AccelerationStructure { vertex_return: $($vertex_return ||)? false }
                    }
                    _ => __own::BindingType::ExternalTexture,
                };
                let __visibility = __own::ShaderStages::NONE
                    $(.with(__own::ShaderStages::$stage, __entry.visibility.intersects(__wgpu::ShaderStages::$stage)))+;
                __filling.push(__entry.binding, __visibility, __ty, __entry.count);
                __rest = __later;
            }
            // Version 25 was also the first with more stages than WebGPU has.
            let __is_25 = !__wgpu::ShaderStages::VERTEX_FRAGMENT.union(__wgpu::ShaderStages::COMPUTE).is_all();
            __filling.finish(__name, __is_25)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __same_variant {
    ($enum:ident, $value:ident, $($variant:ident)*; $otherwise:ident) => {
        match $value {
            $(__wgpu::$enum::$variant => __own::$enum::$variant,)*
            _ => __own::$enum::$otherwise,
        }
    };
}
