//! The shader reader behind [`wgsl-layout`](https://docs.rs/wgsl-layout), which is the crate to use.
//! Nothing here is stable.
//!
//! Many shaders are not valid WGSL as they lie on disk, and naga is slow when it is not optimised,
//! as in a macro. So `scan` finds the top-level declarations of a file whatever else it holds,
//! `slice` gathers those that a question needs, and only these go to naga in `lower`. The questions
//! are the methods of [`Module`], in `query`.

mod back_ends;
mod bound;
mod calls;
mod cargo;
mod check;
mod disk;
mod error;
mod graph;
mod limits;
mod load;
mod lower;
mod misspelt;
mod module;
mod placement;
mod portability;
mod query;
mod resolve;
mod rules;
mod scan;
mod slice;
mod snippet;
mod spaces;
mod spelling;
mod table_writer;
mod usage;

pub use cargo::{Dependency, DependencyKind, DeviceSettings, Encase, Encases, Package, limit_crates_to};
pub use check::{
    Demands, Device, Form, GroupTable, Key, Position, RECORDING, Request, Subject, compare, demands, table_name,
};
pub use disk::Input;
pub use error::{Culprit, Error, ErrorKind, Place};
pub use load::{Loaded, ShaderSource, Source};
pub use module::Module;
pub use query::{Choice, GroupQuery, Located, Needs, Space, Target, VariantQuery, Written, inventory};
