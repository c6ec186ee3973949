//! What a check asks of a shader.

use wgsl_layout_core::vertex::Locations;

use crate::query::{self, BufferQuery, VertexQuery};
use crate::{Error, Loaded, Space, Target};

#[derive(Clone, Copy, Debug)]
pub enum Subject<'r> {
    /// A struct, or an alias of one.
    Struct(&'r str),
    Var(&'r str),
    /// A vertex entry point, or a struct of `@location` members.
    Vertex(&'r str),
}

/// What the program will run on. Whatever is not given has its default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Device {
    pub target: Option<Target>,
    pub max_uniform_size: Option<u64>,
    pub max_vertex_attributes: Option<usize>,
}

#[derive(Clone)]
pub struct Request<'r> {
    pub shader: &'r Loaded,
    pub subject: Subject<'r>,
    pub device: Device,
    pub space: Option<Space>,
    pub locations: Locations,
    /// The Rust type may have the option `size`, so the table must say how much room it has.
    pub may_be_oversize: bool,
}

impl<'r> Request<'r> {
    pub fn new(shader: &'r Loaded, subject: Subject<'r>, device: Device) -> Self {
        Self { shader, subject, device, space: None, locations: Locations::ALL, may_be_oversize: true }
    }

    /// The description of the subject, if the shader's side of it is sound.
    pub fn table(&self) -> Result<Vec<u8>, Error> {
        let Self { shader, space, may_be_oversize, .. } = *self;
        let Device { target, max_uniform_size, max_vertex_attributes } = self.device;
        let target = target.unwrap_or_default();
        let subject = match self.subject {
            Subject::Struct(name) => query::Subject::Struct(name),
            Subject::Var(name) => query::Subject::Var(name),
            Subject::Vertex(name) => {
                let locations = self.locations;
                return shader.module.vertex(&VertexQuery { name, locations, target, max_vertex_attributes });
            }
        };
        shader.module.buffer(&BufferQuery { subject, space, target, max_uniform_size, may_be_oversize })
    }
}
