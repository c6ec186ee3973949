//! Draws with tables from `vertex_attributes!`, and reads back what the vertex shader received.

mod draw;
mod formats;
mod instances;
