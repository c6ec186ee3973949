//! How a package depends on the library, or is going to.

use cargo_metadata::DependencyKind;

use crate::rust::{FileId, Sources};

pub const LIBRARY: &str = "wgsl-layout";
const LIBRARY_PATH: &str = "wgsl_layout";

/// How the code of one file reaches the library.
pub struct Use {
    /// The library's name in that code.
    pub path: String,
    /// The predicate under which the library is there.
    pub condition: Option<String>,
    /// The kind of dependency that its package must first be given.
    pub missing: Option<DependencyKind>,
}

impl Use {
    /// A package that has the library already keeps its way of using it.
    pub fn of(sources: &Sources, file: FileId, tests_only: bool) -> Self {
        let file = &sources.files[file];
        let package = &sources.workspace.packages[file.package];
        let declared = |kind| package.cargo.dependencies.iter().find(|it| it.name == LIBRARY && it.kind == kind);
        let (normal, development) = (declared(DependencyKind::Normal), declared(DependencyKind::Development));
        let is_always_there = normal.is_some_and(|dependency| !dependency.optional && dependency.target.is_none());
        let is_for_development = package.is_for_development(&file.path);

        let dependency = normal.filter(|_| is_always_there).or(development);
        let only_in_tests = tests_only || (!is_always_there && normal.or(development).is_some());
        let kind =
            if only_in_tests || is_for_development { DependencyKind::Development } else { DependencyKind::Normal };
        Self {
            path: dependency.and_then(|it| it.rename.as_ref()).map_or(LIBRARY_PATH.into(), |it| it.replace('-', "_")),
            condition: (only_in_tests && !is_for_development).then(|| "test".into()),
            missing: dependency.is_none().then_some(kind),
        }
    }

    pub fn crate_option(&self) -> Option<String> {
        (self.path != LIBRARY_PATH).then(|| format!("crate = {}", self.path))
    }
}
