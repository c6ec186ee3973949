//! A temporary copy of a workspace, in which relative paths lead where they did.
//!
//! The copy lies at the workspace's own path below a temporary folder. Whatever lies beside the way
//! there is a link to the original, and so are the folders that git ignores.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::workspace::{Workspace, is_build_folder};

pub struct Copy {
    _folder: TempDir,
    base: PathBuf,
}

impl Copy {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("wgsl-layout-audit-").tempdir()?;
        let copy = Self { base: dunce::canonicalize(&folder)?, _folder: folder };

        let mut own = BTreeSet::new();
        for folder in workspace.folders() {
            let (mut walk, base) = (ignore::WalkBuilder::new(folder), copy.base.clone());
            walk.require_git(false).parents(false).git_global(false).hidden(false);
            walk.filter_entry(move |entry| {
                let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
                is_folder && entry.path() != base && !is_left_out(entry.path())
            });
            own.extend(walk.build().flatten().map(ignore::DirEntry::into_path));
        }
        own.extend(workspace.packages.iter().map(|package| package.folder.clone()));
        let real: BTreeSet<_> = own.iter().flat_map(|folder| folder.ancestors()).collect();
        for folder in &real {
            fs::create_dir_all(copy.path_of(folder))?;
            // A folder above the workspace need not be readable.
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = entry.path();
                if path.is_file() && own.contains(*folder) {
                    copy_file(&path, &copy.path_of(&path))
                        .with_context(|| format!("cannot copy {}", path.display()))?;
                } else if !real.contains(&*path) && path != copy.base && !is_left_out(&path) {
                    // Windows may not allow links, and most builds need none of these.
                    let _ = link(&fs::read_link(&path).unwrap_or(path.clone()), &copy.path_of(&path), path.is_dir());
                }
            }
        }
        Ok(copy)
    }

    pub fn path_of(&self, original: &Path) -> PathBuf {
        self.base.join(original.components().filter(|it| matches!(it, Component::Normal(_))).collect::<PathBuf>())
    }

    /// The file that a path in the copy stands for. `like` is any original path.
    pub fn original_of(&self, path: &Path, like: &Path) -> PathBuf {
        let top = like.ancestors().last().unwrap_or(like);
        path.strip_prefix(&self.base).map_or_else(|_| path.to_owned(), |rest| top.join(rest))
    }

    pub fn write(&self, original: &Path, text: &str) -> Result<()> {
        let path = self.path_of(original);
        let folder = dunce::canonicalize(path.with_file_name(""))?;
        ensure!(folder.starts_with(&self.base), "{} lies behind a link, so it has no copy", original.display());
        // Cargo builds again whatever has a new time.
        if fs::read_to_string(&path)? != text {
            fs::write(&path, text)?;
        }
        Ok(())
    }
}

fn is_left_out(path: &Path) -> bool {
    path.ends_with(".git") || is_build_folder(path)
}

/// The copy is a new file. With the original's times, cargo would take an earlier audit's build for it.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, File::create(to)?);
    io::copy(&mut original, &mut copy)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const OWNER_WRITES: u32 = 0o200;
        copy.set_permissions(PermissionsExt::from_mode(original.metadata()?.permissions().mode() | OWNER_WRITES))?;
    }
    Ok(())
}

#[cfg(unix)]
fn link(target: &Path, link: &Path, _is_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
fn link(target: &Path, link: &Path, is_folder: bool) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if is_folder { symlink_dir(target, link) } else { symlink_file(target, link) }
}
