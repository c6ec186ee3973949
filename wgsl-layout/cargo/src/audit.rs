//! `audit`: adopting in a temporary copy, and reporting what the derive says there.
//!
//! A crate that fails hides all crates that depend on it, so the copy is built again until it
//! passes. A type that fails is tried once more with the attributes that are taken on trust, which
//! tells a reinterpreted scalar from a misplaced one. If it fails again, its checks are withdrawn.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use crate::annotate::Annotator;
use crate::cargo::{RanCheck, Run};
use crate::cli::Build;
use crate::copy::Copy;
use crate::coverage::Coverage;
use crate::edit::{Edit, Spacing};
use crate::plan::{Check, Plan, Planner, TableUse};
use crate::project::Project;
use crate::report::{Fault, Finding, Named, Reporter, Status};
use crate::rust::{FileId, Sources, TypeId};
use crate::{adopt, twins};

pub fn run(project: &Project, build: &Build, reporter: &mut Reporter) -> Result<()> {
    let Project { workspace, sources, shaders, unchecked } = project;
    let subjects = twins::subjects(shaders, unchecked);
    let twins = twins::find(sources, shaders, &subjects);
    let (plan, notes) = Planner { sources, shaders, tests_only: false, reaches_tables: true }.plan(&twins);
    let annotator = Annotator { sources, shaders, tests_only: false, spacing: Spacing::Inline };

    let copy = Copy::of(workspace)?;
    let (root, target_dir) = (copy.path_of(&workspace.root), target_dir(project, build, &copy));
    let with_checks: BTreeSet<_> =
        plan.iter().filter(|it| !it.1.is_empty()).map(|it| sources.package_of(*it.0)).collect();
    let packages = workspace.packages.iter().enumerate().filter(|(id, it)| it.selected || with_checks.contains(id));
    let packages = packages.map(|(_, package)| package).collect();
    let cargo = Run { root: &root, packages, target_dir: &target_dir, build, locked: false, output: reporter.output };

    let mut planned = Vec::new();
    for (id, check) in plan.iter().flat_map(|(id, checks)| checks.iter().map(move |check| (id, check))) {
        let in_place = check.table.filter(|table| table.in_place).map(|it| (it.file, it.table.line));
        let (file, line) = in_place.unwrap_or((id.file, sources[*id].line));
        planned.push((file, line, check.subject.at.name.as_str()));
    }
    let mut audit = Audit::new(sources, &copy, plan);
    let (mut ran, mut first_edits) = (Vec::new(), None);
    let outcome = loop {
        let edits = adopt::edits(&annotator, &audit.plan)?;
        write(&copy, &edits, first_edits.as_deref().unwrap_or_default())?;
        first_edits.get_or_insert(edits);
        let mut outcome = cargo.check()?;
        ran.extend(outcome.checks.drain(..).map(|check| audit.in_original(check)));
        if !audit.give_way(&mut outcome.errors) {
            break outcome;
        }
        reporter.progress("Continuing", "past the checks that failed, which are reported below");
    };

    reporter.all(project.unreadable())?;
    reporter.all(notes.into_iter().filter(|note| !matches!(note, Finding::Pair { .. })))?;
    let (own, others): (Vec<_>, Vec<_>) = outcome.errors.into_iter().partition(|it| audit.is_of_written_check(it));
    let is_explained = outcome.success || (!own.is_empty() && others.is_empty());
    reporter.all(audit.findings(&own, outcome.success))?;
    reporter.all(others.into_iter().map(Finding::CompilerMessage))?;
    ensure!(is_explained, "the build failed, so some checks may not have run");

    let coverage = Coverage::new(project, &ran);
    for interface in coverage.interfaces() {
        match interface.status {
            Status::Gap => reporter.report(Finding::Coverage(interface))?,
            _ => reporter.count(&Finding::Coverage(interface)),
        }
    }
    reporter.all(coverage.not_run(planned))?;
    reporter.all(unchecked.unused(workspace))?;
    reporter.report(reporter.summary())
}

/// Apart from the project's own builds, for which cargo would take the copy's. A project that has
/// no target folder is not given one.
fn target_dir(project: &Project, build: &Build, copy: &Copy) -> PathBuf {
    let (root, own) = (&project.workspace.root, &project.workspace.target_dir);
    let base = match &build.target_dir {
        Some(given) => given.clone(),
        None if own.exists() || !own.starts_with(root) => own.clone(),
        None => copy.path_of(own),
    };
    base.join("wgsl-layout")
}

/// A file that was edited at first, and no longer is, gets its own text back. Manifests stay as they are.
fn write(copy: &Copy, edits: &[Edit], first_edits: &[Edit]) -> Result<()> {
    let is_settled = |edit: &&Edit| !first_edits.is_empty() && edit.path.ends_with("Cargo.toml");
    let old = first_edits.iter().filter(|edit| !is_settled(edit)).map(|edit| (&edit.path, &edit.old));
    let new = edits.iter().filter(|edit| !is_settled(edit)).map(|edit| (&edit.path, &edit.new));
    old.chain(new).collect::<BTreeMap<_, _>>().into_iter().try_for_each(|(path, text)| copy.write(path, text))
}

/// What has become of a type that failed, with the words of its first failure.
enum Verdict {
    /// It is being tried with its allowances, or has passed with them.
    Allowed(BTreeSet<Fault>),
    Mismatch(BTreeSet<Fault>),
    /// The derive cannot stand on it, or a type inside it is faulty.
    Refused(BTreeSet<Fault>),
}

struct Audit<'s> {
    sources: &'s Sources<'s>,
    copy: &'s Copy,
    files: HashMap<&'s Path, FileId>,
    plan: Plan<'s>,
    verdicts: BTreeMap<TypeId, Verdict>,
    dropped_tables: Vec<Finding>,
}

impl<'s> Audit<'s> {
    fn new(sources: &'s Sources, copy: &'s Copy, plan: Plan<'s>) -> Self {
        let files = sources.files.iter().enumerate().map(|(id, file)| (file.path.as_path(), id)).collect();
        Self { sources, copy, files, plan, verdicts: BTreeMap::new(), dropped_tables: Vec::new() }
    }

    /// Takes the errors that the plan has caused, and changes it so that the build gets further.
    /// Returns whether there were any.
    fn give_way(&mut self, errors: &mut Vec<Diagnostic>) -> bool {
        let mut failures = BTreeMap::<_, Vec<_>>::new();
        for error in std::mem::take(errors) {
            match self.planned_type_at(&error) {
                Some(id) => failures.entry(id).or_default().push(error),
                None => errors.push(error),
            }
        }
        let is_faulty = |id: &TypeId| matches!(self.verdicts.get(id), Some(Verdict::Mismatch(_) | Verdict::Refused(_)));
        let faulty_part = |id: &TypeId| self.sources.nested(*id, |_| true).into_iter().find(is_faulty);
        let faulty_parts: Vec<_> = failures.keys().map(faulty_part).collect();
        for ((id, errors), faulty_part) in failures.iter().zip(faulty_parts) {
            self.retreat(*id, errors, faulty_part);
        }
        !failures.is_empty()
    }

    /// Takes one step back for a type that has failed. There are only a few steps, so the audit ends.
    fn retreat(&mut self, id: TypeId, errors: &[Diagnostic], faulty_part: Option<TypeId>) {
        let faults: BTreeSet<_> = errors.iter().filter_map(|error| self.fault(error)).collect();
        let (checks, is_judged) = (self.plan.entry(id).or_default(), errors.iter().all(is_verdict));
        if !is_judged && checks.iter().any(|check| check.table.is_some()) {
            // A table that is no constant cannot be checked.
            self.dropped_tables.extend(checks.iter_mut().flat_map(|check| check.drop_table(self.sources, id)));
        } else if !is_judged || checks.is_empty() {
            self.plan.remove(&id);
            self.verdicts.entry(id).or_insert(Verdict::Refused(faults));
        } else if let Some(Verdict::Allowed(first)) = self.verdicts.remove(&id) {
            checks.clear();
            self.verdicts.insert(id, Verdict::Mismatch(first));
        } else if let Some(part) = faulty_part {
            // Its message would repeat that of the part.
            checks.clear();
            let (Named { name, location }, part) = (self.sources.named(id), self.sources.named(part));
            let message = format!("`{name}` nests {part}, which must be mended first");
            self.verdicts.insert(id, Verdict::Refused([Fault { location, message }].into()));
        } else {
            checks.iter_mut().for_each(Check::grant_allowances);
            self.verdicts.insert(id, Verdict::Allowed(faults));
        }
    }

    /// `own` are the errors of the project's own checks. Without a build that passes, nothing shows
    /// that the allowances were enough.
    fn findings(&mut self, own: &[Diagnostic], has_passed: bool) -> Vec<Finding> {
        let mut findings = std::mem::take(&mut self.dropped_tables);
        let mut mismatches: BTreeSet<_> = own.iter().filter_map(|error| self.fault(error)).collect();
        for verdict in std::mem::take(&mut self.verdicts).into_values() {
            match verdict {
                Verdict::Allowed(faults) if has_passed => findings.extend(faults.into_iter().map(Finding::NeedsTrust)),
                Verdict::Allowed(faults) | Verdict::Mismatch(faults) => mismatches.extend(faults),
                Verdict::Refused(faults) => findings.extend(faults.into_iter().map(Finding::Refused)),
            }
        }
        findings.into_iter().chain(mismatches.into_iter().map(Finding::Mismatch)).collect()
    }

    fn planned_type_at(&self, error: &Diagnostic) -> Option<TypeId> {
        let (file, line) = self.place_of(error)?;
        let own = self
            .sources
            .types_in(file)
            .find(|id| self.plan.contains_key(id) && self.sources[*id].lines.contains(&line));
        let is_here = |it: TableUse| it.in_place && it.file == file && it.table.stride_line == line;
        own.or_else(|| {
            self.plan.iter().find(|(_, checks)| checks.iter().any(|it| it.table.is_some_and(is_here))).map(|it| *it.0)
        })
    }

    /// Whether an error comes from a check that the project has itself.
    fn is_of_written_check(&self, error: &Diagnostic) -> bool {
        self.place_of(error).filter(|_| is_verdict(error)).is_some_and(|(file, line)| {
            let syntax = &self.sources.files[file].syntax;
            syntax.types.iter().any(|definition| definition.derive.is_some() && definition.lines.contains(&line))
                || syntax.assertions.iter().any(|assertion| assertion.lines.contains(&line))
        })
    }

    fn fault(&self, error: &Diagnostic) -> Option<Fault> {
        let (file, line) = self.place_of(error)?;
        let message = error.message.trim_start_matches("evaluation panicked: ").into();
        // The check of a table stands on the line of its stride.
        let table = self.sources.files[file].syntax.tables.iter().find(|table| table.stride_line == line);
        Some(Fault { location: self.sources.location(file, table.map_or(line, |table| table.line)), message })
    }

    /// The innermost line of the project's own that an error marks. Insertions move no line.
    fn place_of(&self, error: &Diagnostic) -> Option<(FileId, usize)> {
        let primary = error.spans.iter().find(|span| span.is_primary);
        let mut spans = std::iter::successors(primary, |span| span.expansion.as_ref().map(|it| &it.span));
        spans.find_map(|span: &DiagnosticSpan| {
            let path = self.original(&self.copy.path_of(&self.sources.workspace.root).join(&span.file_name));
            Some((*self.files.get(&*dunce::canonicalize(path).ok()?)?, span.line_start))
        })
    }

    fn in_original(&self, mut check: RanCheck) -> RanCheck {
        for path in check.covers.iter_mut().map(|covered| &mut covered.file).chain([&mut check.package]) {
            *path = self.original(path);
        }
        check
    }

    fn original(&self, path: &Path) -> PathBuf {
        self.copy.original_of(path, &self.sources.workspace.root)
    }
}

/// The derive speaks through `compile_error!`, which has no code, and through a constant that panics.
fn is_verdict(error: &Diagnostic) -> bool {
    error.code.as_ref().is_none_or(|code| code.code == "E0080")
}
