//! What Cargo knows: a package's manifest, its settings for us, and where its dependencies lie.

mod build;
mod encase;
mod manifest;
mod settings;

pub(crate) use build::Build;
pub use build::limit_crates_to;
pub use encase::{Encase, Encases};
pub use manifest::{Dependency, DependencyKind, Package};
pub(crate) use manifest::{folder_above, parse};
pub use settings::DeviceSettings;
pub(crate) use settings::Settings;
