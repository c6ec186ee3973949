//! Where a crate's code can name encase.

use std::path::Path;
use std::sync::OnceLock;

use super::build::externs;
use super::{Dependency, DependencyKind, Package};

/// A dependency that leads to encase, by the name that this crate gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Encase {
    /// `bevy`, which has it only with some features.
    Bevy(String),
    BevyRender(String),
    Own(String),
}

#[derive(Default)]
pub struct Encases {
    /// Bevy's, and then the crate's own, which may be other versions.
    pub all: Vec<Encase>,
    pub bevy_color: Option<String>,
}

impl Encases {
    /// An editor's macro server is told of no crates. It counts optional dependencies and those for
    /// tests only if the caller `expects` encase.
    pub fn of(package: &Path, expects: bool) -> Self {
        static EXTERNS: OnceLock<Vec<String>> = OnceLock::new();
        let package = Package::at(package);
        let is_built = |dependency: &&Dependency| match &EXTERNS.get_or_init(externs)[..] {
            [] if expects => dependency.kind != DependencyKind::Build,
            [] => {
                dependency.kind == DependencyKind::Normal && !dependency.is_optional && !dependency.is_for_some_targets
            }
            externs => externs.contains(&dependency.name),
        };
        let names = |name| package.dependencies_on(name).filter(is_built).map(|dependency| dependency.name.clone());
        let render = || names("bevy_render").next().map(Encase::BevyRender);
        let mut all = Vec::from_iter(names("bevy").next().map(Encase::Bevy).or_else(render));
        all.extend(names("encase").map(Encase::Own));
        all.dedup();
        let bevy_color = if all.is_empty() { None } else { names("bevy_color").next() };
        Self { all, bevy_color }
    }
}
