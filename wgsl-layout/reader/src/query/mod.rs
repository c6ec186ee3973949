//! The questions that a check asks of a [`Module`](crate::Module).

mod buffer;
mod spaces;
mod values;
mod vertex;

pub use buffer::{BufferQuery, Subject};
pub use values::Located;
pub use vertex::VertexQuery;

/// An address space that the host can fill. Each has rules of its own.
///
/// ```
/// # use wgsl_layout_reader::Space;
/// assert_eq!(Space::Uniform.name(), "uniform");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// `var<uniform>`
    Uniform,
    /// `var<storage>`
    Storage,
    /// `var<immediate>`
    Immediate,
}

impl Space {
    /// Its name in WGSL.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Storage => "storage",
            Self::Immediate => "immediate",
        }
    }
}

/// The rules and limits to hold a shader to.
///
/// ```
/// # use wgsl_layout_reader::Target;
/// assert_eq!(Target::default(), Target::WebGpu);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// WebGPU's, which are also wgpu's defaults.
    #[default]
    WebGpu,
    /// Those of wgpu's WebGL2 back end as well.
    WebGl2,
}
