//! `adopt`: writing the dependency, the derives and their attributes.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use cargo_metadata::DependencyKind;

use crate::annotate::Annotator;
use crate::cli::Adoption;
use crate::dependency::Use;
use crate::edit::{self, Edit, Spacing};
use crate::plan::{Plan, Planner};
use crate::project::Project;
use crate::report::{Finding, Reporter};
use crate::{manifest, twins};

pub fn run(project: &Project, options: &Adoption, reporter: &mut Reporter) -> Result<()> {
    let Project { workspace, sources, shaders, unchecked } = project;
    let (subjects, tests_only) = (twins::subjects(shaders, unchecked), options.tests_only);
    let twins = twins::find(sources, shaders, &subjects);
    let (plan, findings) = Planner { sources, shaders, tests_only, reaches_tables: false }.plan(&twins);
    let edits = edits(&Annotator { sources, shaders, tests_only, spacing: Spacing::Lines }, &plan)?;

    if !options.dry_run && !edits.is_empty() {
        ensure_committed(&workspace.root, options)?;
        edit::apply(&edits)?;
    }
    reporter.all(project.unreadable().chain(findings))?;
    for Edit { path, old, new } in edits.iter().filter(|_| options.dry_run) {
        let (file, changes) = (workspace.show(path), similar::TextDiff::from_lines(old, new));
        let diff = changes.unified_diff().header(&format!("a/{file}"), &format!("b/{file}")).to_string();
        reporter.report(Finding::Diff { file, diff })?;
    }
    reporter.report(Finding::Adopted { files: edits.len(), dry_run: options.dry_run, tests_only })
}

/// The manifests come first, so that a project still builds if the writing stops part of the way.
pub fn edits(annotator: &Annotator, plan: &Plan) -> Result<Vec<Edit>> {
    let (sources, insertions) = (annotator.sources, annotator.insertions(plan));
    let mut wanted = BTreeMap::new();
    for file in insertions.keys() {
        if let Some(kind) = Use::of(sources, *file, annotator.tests_only).missing {
            let known = wanted.entry(sources.files[*file].package).or_insert(kind);
            if kind == DependencyKind::Normal {
                *known = kind;
            }
        }
    }
    let mut edits = manifest::edits(sources.workspace, &wanted)?;
    edits.extend(insertions.iter().map(|(file, insertions)| {
        let file = &sources.files[*file];
        Edit { path: file.path.clone(), old: file.text.clone(), new: edit::insert(&file.text, insertions) }
    }));
    Ok(edits)
}

/// As with `cargo fix`, the user must be able to see the edits and to take them back.
fn ensure_committed(root: &Path, options: &Adoption) -> Result<()> {
    let git = |arguments: &[&str]| {
        let output = Command::new("git").arg("--no-optional-locks").args(arguments).current_dir(root).output();
        output.ok().filter(|output| output.status.success()).map(|it| String::from_utf8_lossy(&it.stdout).into_owned())
    };
    let is_ignored = git(&["check-ignore", "Cargo.toml"]).is_some();
    match git(&["status", "--porcelain", "."]).filter(|_| !is_ignored) {
        None => ensure!(
            options.allow_no_vcs,
            "{} is not in a git repository, so the edits could not be undone; pass `--allow-no-vcs` to make them anyway",
            root.display()
        ),
        Some(changes) if !changes.is_empty() && !options.allow_dirty => bail!(
            "the working directory has uncommitted changes; commit them, or pass `--allow-dirty`\n\n{}",
            changes.trim_end()
        ),
        Some(_) => {}
    }
    Ok(())
}
