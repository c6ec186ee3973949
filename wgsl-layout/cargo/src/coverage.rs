//! `coverage`: each buffer variable and vertex entry point, with the checks that cover it.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};
use wgsl_layout_reader::inventory::{Declared, Record, Value, Variable};

use crate::cargo::{Covered, RanCheck, Run};
use crate::cli::Build;
use crate::project::Project;
use crate::report::{Checker, Finding, Interface, Location, Reporter, Status};
use crate::rust::FileId;
use crate::shaders::{ShaderId, sole_array};
use crate::workspace::PackageId;

pub fn run(project: &Project, build: &Build, locked: bool, reporter: &mut Reporter) -> Result<()> {
    let workspace = project.workspace;
    let packages = workspace.packages.iter().filter(|package| package.selected).collect();
    let target_dir = build.target_dir.as_ref().unwrap_or(&workspace.target_dir);
    let outcome =
        Run { root: &workspace.root, packages, target_dir, build, locked, output: reporter.output }.check()?;
    reporter.all(outcome.errors.into_iter().map(Finding::CompilerMessage))?;
    ensure!(outcome.success, "the build failed, so some checks may not have run");

    reporter.all(project.shaders.unreadable.iter().cloned().map(Finding::Unreadable))?;
    let coverage = Coverage::new(project, &outcome.checks);
    reporter.all(coverage.interfaces().map(Finding::Coverage))?;
    reporter.all(coverage.not_run([]))?;
    reporter.all(project.unchecked.unused(workspace))?;
    reporter.report(reporter.summary())
}

pub struct Coverage<'p> {
    project: &'p Project<'p>,
    /// For each declaration, by its file, line and name, the checks that cover it.
    checkers: HashMap<(ShaderId, usize, &'p str), BTreeSet<Checker>>,
    /// The names that the checks of each package have asked for.
    asked: BTreeSet<(PackageId, &'p str)>,
}

impl<'p> Coverage<'p> {
    pub fn new(project: &'p Project, checks: &'p [RanCheck]) -> Self {
        let (mut checkers, written) = (HashMap::<_, BTreeSet<_>>::new(), written_checks(project));
        let mut asked = BTreeSet::new();
        for RanCheck { package, rust, file, subject, covers } in checks {
            let package = dunce::canonicalize(package).ok().and_then(|it| project.workspace.package_of(&it));
            asked.extend(package.map(|package| (package, subject.as_str())));
            let place = |on_type| written.get(&(package?, on_type, file.as_str(), subject.as_str()))?.clone();
            // `assert_wgsl!` takes a type from another crate with a list of its fields.
            let name = rust.split('{').next().unwrap_or(rust).trim().to_owned();
            let checker = Checker { name, location: place(Some(rust.as_str())).or_else(|| place(None)) };
            for Covered { file, line, name } in covers {
                if let Some(shader) = project.shaders.at(file) {
                    checkers.entry((shader, *line, name.as_str())).or_default().insert(checker.clone());
                }
            }
        }
        Self { project, checkers, asked }
    }

    /// Those of the selected shaders, by file and line.
    pub fn interfaces(&self) -> impl Iterator<Item = Interface> {
        self.project.shaders.selected().flat_map(|(id, shader)| {
            let variables = shader.inventory.variables.iter().map(|it| self.variable(id, it));
            let entry_points = shader.inventory.entry_points.iter().map(|it| self.entry_point(id, it));
            let mut all: Vec<_> = variables.chain(entry_points).collect();
            for interface in &mut all {
                if self.project.unchecked.lists(shader, &interface.at.name) && interface.status == Status::Gap {
                    interface.status = Status::Unchecked;
                }
            }
            all.sort_by_key(|interface| interface.at.location.line);
            all
        })
    }

    /// The checks that the build left out, of those that the selected packages show and of some more.
    pub fn not_run(&self, more: impl IntoIterator<Item = (FileId, usize, &'p str)>) -> Vec<Finding> {
        let Project { workspace, sources, .. } = self.project;
        let selected =
            (0..sources.files.len()).filter(|file| workspace.packages[sources.files[*file].package].selected);
        let shown = selected.flat_map(|file| {
            let checks = sources.checks_in(file).map(|(_, check)| check).filter(|check| !check.files.is_empty());
            checks.flat_map(move |check| check.subjects.iter().map(move |name| (file, *check.lines.start(), &**name)))
        });
        let left_out =
            shown.chain(more).filter(|(file, _, name)| !self.asked.contains(&(sources.files[*file].package, name)));
        left_out
            .map(|(file, line, name)| Finding::NotRun { location: sources.location(file, line), subject: name.into() })
            .collect()
    }

    fn variable(&self, id: ShaderId, variable: &Variable) -> Interface {
        let checks = self.of_value(id, &variable.value, true);
        Interface {
            at: self.project.shaders.named(&variable.value.at),
            kind: variable.space.name(),
            r#type: Some(variable.value.type_text.clone()),
            status: if checks.is_empty() { Status::Gap } else { Status::Covered },
            checks,
            missing: Vec::new(),
        }
    }

    fn entry_point(&self, id: ShaderId, entry_point: &Record) -> Interface {
        let (mut checks, mut missing) = (BTreeSet::new(), Vec::new());
        for (home, inputs) in self.project.shaders.inputs_of(id, entry_point) {
            for input in inputs.values {
                let own = self.of(home, &input.at);
                missing.extend(own.is_empty().then(|| input.at.name.clone()));
                checks.extend(own);
            }
        }
        let status = match (missing.is_empty(), checks.is_empty()) {
            (true, true) => Status::NoInputs,
            (true, false) => Status::Covered,
            (false, _) => Status::Gap,
        };
        Interface {
            at: self.project.shaders.named(&entry_point.at),
            kind: "vertex",
            r#type: None,
            status,
            checks,
            missing,
        }
    }

    /// The checks of a variable itself and of its struct. If it may be one of several structs, each needs one.
    fn of_value(&self, from: ShaderId, value: &Value, may_be_wrapper: bool) -> BTreeSet<Checker> {
        let of_struct = |(home, record): (ShaderId, &Record)| {
            let mut checks = self.of(home, &record.at);
            let array = sole_array(record).filter(|_| may_be_wrapper && checks.is_empty());
            checks.extend(array.into_iter().flat_map(|array| self.of_value(home, array, false)));
            (!checks.is_empty()).then_some(checks)
        };
        let structs: Option<Vec<_>> = self.project.shaders.structs_of(from, value).into_iter().map(of_struct).collect();
        structs.into_iter().flatten().flatten().chain(self.of(from, &value.at)).collect()
    }

    fn of(&self, file: ShaderId, declared: &Declared) -> BTreeSet<Checker> {
        self.checkers.get(&(file, declared.line, &declared.name)).cloned().unwrap_or_default()
    }
}

/// A package, the type that a check stands on if it is no `assert_wgsl!`, its first file and its subject.
type CheckKey<'p> = (PackageId, Option<&'p str>, &'p str, &'p str);

/// Where each check is written, unless another is written just like it. A macro is not told its place.
fn written_checks<'p>(Project { sources, .. }: &'p Project) -> HashMap<CheckKey<'p>, Option<Location>> {
    let mut places = HashMap::new();
    for (id, file) in sources.files.iter().enumerate() {
        for (on_type, check) in sources.checks_in(id) {
            let on_type = on_type.map(|id| sources[id].name.as_str());
            let (Some(shader), location) = (check.files.first(), sources.location(id, *check.lines.start())) else {
                continue;
            };
            for subject in &check.subjects {
                let place =
                    places.entry((file.package, on_type, &**shader, &**subject)).or_insert(Some(location.clone()));
                place.take_if(|place| *place != location);
            }
        }
    }
    places
}
