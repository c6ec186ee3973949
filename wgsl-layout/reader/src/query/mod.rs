//! The questions that a check asks of a [`Module`](crate::Module).

mod buffer;
mod entries;
mod groups;
pub mod inventory;
mod room;
mod spaces;
mod values;
mod variants;
mod vertex;

pub use buffer::{BufferQuery, Subject};
pub use entries::{Choice, Written};
pub use groups::{GroupQuery, Needs};
pub use values::Located;
pub use variants::VariantQuery;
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

/// The back ends that a program runs on, and so the rules and limits to hold its shaders to.
///
/// ```
/// # use wgsl_layout::{Shader, Target};
/// // GL would read the second column at byte 16.
/// let shader = Shader::new("@group(0) @binding(0) var<uniform> turn: mat2x2f;");
/// assert!(shader.check_var::<[[f32; 2]; 2]>("turn").is_err());
/// assert!(shader.target(Target::WebGpu).check_var::<[[f32; 2]; 2]>("turn").is_ok());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Browsers, and every back end of wgpu 26 and later, with WebGPU's limits.
    #[default]
    All,
    /// Only back ends that read a buffer where the specification says.
    WebGpu,
    /// All back ends, with the limits of wgpu's WebGL2 one as well.
    WebGl2,
}
