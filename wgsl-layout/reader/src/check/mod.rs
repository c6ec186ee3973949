//! The one way into a check, for the derive, `assert_wgsl!`, the run-time check and the command.
//!
//! A front end reads its options by the table in `options`, loads the shader, and makes a
//! [`Request`]. That returns a table or an [`Error`](crate::Error). The macros leave the comparison
//! to rustc, and a running program makes it through `native`.

mod groups;
mod native;
mod options;
mod record;
mod request;

pub use groups::{GroupTable, table_name};
pub use native::{Demands, compare, demands};
pub use options::{Form, Key, Position};
pub use record::RECORDING;
pub use request::{Device, Request, Subject};
