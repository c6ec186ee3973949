use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::slice;

use wgsl_layout_core::binding::Table;
use wgsl_layout_core::binding::entry::{BindGroupLayoutEntry, BindingType};
use wgsl_layout_reader::{GroupQuery, GroupTable};

/// A group's number and the entries of its layout, for [`Shader::check_groups`](crate::Shader::check_groups).
/// [`bind_group!`](crate::bind_group) makes one.
///
/// ```
/// # use wgpu_types as wgpu;
/// use wgsl_layout::{Shader, bind_group};
///
/// let shader = Shader::new("
///     @group(0) @binding(0) var<storage, read_write> total: u32;
///     @compute @workgroup_size(1) fn clear() { total = 0; }
///     @compute @workgroup_size(1) fn idle() {}
/// ");
/// let entries: Vec<wgpu::BindGroupLayoutEntry> = Vec::new();
/// assert!(shader.check_groups(&[bind_group!(0, entries).entry_points(&["idle"])]).is_ok());
/// assert!(shader.check_groups(&[bind_group!(0, entries)]).is_err());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BindGroup(pub(super) GroupTable);

impl BindGroup {
    /// Holds the layout only to these entry points, and not to all. The [type](Self) has an example.
    pub fn entry_points(mut self, names: &[&str]) -> Self {
        self.0.query.entry_points = Some(names.iter().copied().map(String::from).collect());
        self
    }

    #[doc(hidden)]
    pub fn __new<E: Debug>(number: u32, written: &str, given: &[E], take_over: TakeOver<E>) -> Self {
        let (mut entries, mut arrays_apart) = (Vec::with_capacity(given.len()), true);
        for original in given {
            let room = &mut [BindGroupLayoutEntry::BLANK];
            let table = take_over(written, slice::from_ref(original), room);
            let mut entry = table.entries[0];
            // Code that names this field would not compile with wgpu 22 to 24.
            if let BindingType::AccelerationStructure { vertex_return } = &mut entry.ty {
                *vertex_return = alloc::format!("{original:?}").contains("vertex_return: true");
            }
            entries.push(entry);
            arrays_apart = table.arrays_apart;
        }
        let query = GroupQuery { number, entry_points: None };
        Self(GroupTable { query, written: written.into(), entries, arrays_apart })
    }
}

/// The function that `__wgpu_table!` declares.
type TakeOver<E> = for<'a> fn(&'a str, &[E], &'a mut [BindGroupLayoutEntry]) -> Table<'a>;

/// A [`BindGroup`], from a group's number and an array, slice or `Vec` of the caller's own
/// `wgpu::BindGroupLayoutEntry`. The entries are only borrowed, and need not be constant.
///
/// ```
/// # use wgpu_types as wgpu;
/// use wgsl_layout::{Shader, bind_group};
///
/// let entries = [wgpu::BindGroupLayoutEntry {
///     binding: 0,
///     visibility: wgpu::ShaderStages::VERTEX,
///     ty: wgpu::BindingType::Buffer {
///         ty: wgpu::BufferBindingType::Uniform,
///         has_dynamic_offset: false,
///         min_binding_size: None,
///     },
///     count: None,
/// }];
/// let edited = "
///     @group(0) @binding(0) var<uniform> tint: vec4f;
///     @fragment fn fs() -> @location(0) vec4f { return tint; }
/// ";
/// let error = Shader::new(edited).check_groups(&[bind_group!(0, entries)]).unwrap_err();
/// assert!(error.cause_line().starts_with("`tint` is used in the fragment stage"));
/// ```
///
/// If wgpu's items are not in `wgpu`, say where: `bind_group!(0, entries, wgpu = iced::wgpu)`.
#[macro_export]
macro_rules! bind_group {
    ($number:expr, $entries:expr $(,)?) => {
        $crate::bind_group!($number, $entries, wgpu = wgpu)
    };
    ($number:expr, $entries:expr, wgpu = $wgpu:path $(,)?) => {{
        use $wgpu as __wgpu;
        $crate::__private::with_binding_names!($crate::__wgpu_any_table!());
        $crate::BindGroup::__new($number, ::core::stringify!($entries), &$entries[..], __wgsl_table)
    }};
}

/// `__wgpu_table!` for a shader that is not known yet. A name which the user's wgpu lacks resolves
/// to the trait's constant instead, which no storage texture or visibility matches.
#[doc(hidden)]
#[macro_export]
macro_rules! __wgpu_any_table {
    (() [$($stage:ident $_attribute:tt)+] [$($format:ident)+]) => {
        #[allow(dead_code, non_upper_case_globals)]
        trait __WgslMissing {
            $(const $stage: __wgpu::ShaderStages = __wgpu::ShaderStages::NONE;)+
            const Rg11b10Ufloat: __wgpu::TextureFormat = __wgpu::TextureFormat::Stencil8;
            const R64Uint: __wgpu::TextureFormat = __wgpu::TextureFormat::Stencil8;
        }
        impl __WgslMissing for __wgpu::ShaderStages {}
        impl __WgslMissing for __wgpu::TextureFormat {}
        $crate::__wgpu_table!([$($stage)+] [$($format)+]);
    };
}
