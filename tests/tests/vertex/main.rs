//! Vertex buffers.

mod examples;
