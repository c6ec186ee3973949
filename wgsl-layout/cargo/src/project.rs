//! All that the subcommands know of a workspace before they build it.

use anyhow::Result;

use crate::report::Finding;
use crate::rust::Sources;
use crate::shaders::Shaders;
use crate::unchecked::Unchecked;
use crate::workspace::Workspace;

pub struct Project<'w> {
    pub workspace: &'w Workspace,
    pub sources: Sources<'w>,
    pub shaders: Shaders<'w>,
    pub unchecked: Unchecked,
}

impl<'w> Project<'w> {
    pub fn read(workspace: &'w Workspace) -> Result<Self> {
        let sources = Sources::read(workspace)?;
        Ok(Self { workspace, shaders: Shaders::read(&sources), sources, unchecked: Unchecked::read(workspace)? })
    }

    /// The files of the selected packages that were passed over.
    pub fn unreadable(&self) -> impl Iterator<Item = Finding> {
        let rust = self.sources.unreadable.iter().filter(|(package, _)| self.workspace.packages[*package].selected);
        rust.map(|(_, fault)| fault).chain(&self.shaders.unreadable).cloned().map(Finding::Unreadable)
    }
}
