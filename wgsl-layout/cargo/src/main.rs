//! `cargo wgsl-layout`: puts the checks of [`wgsl-layout`](https://docs.rs/wgsl-layout) on a whole
//! project, and finds the buffers that have none.
//!
//! It compares nothing itself. `project` reads a workspace's Rust and shaders, `twins` guesses which
//! structs belong together, `plan` and `annotate` turn that into attributes, and `cargo` has the
//! derive give its verdicts. `coverage`, `adopt` and `audit` each put some of these steps together.

mod adopt;
mod annotate;
mod audit;
mod cargo;
mod cli;
mod copy;
mod coverage;
mod dependency;
mod edit;
mod manifest;
mod origin;
mod plan;
mod project;
mod report;
mod rust;
mod shaders;
mod twins;
mod unchecked;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;

use cli::{Command, Invocation};
use project::Project;
use report::{ERROR, Reporter};
use workspace::Workspace;

const FOUND_SOMETHING: u8 = 1;
const FAILED: u8 = 2;

fn main() -> ExitCode {
    let outcome = cargo::wrap_rustc().unwrap_or_else(|| run(Invocation::read()));
    outcome.unwrap_or_else(|error| {
        anstream::eprintln!("{ERROR}error{ERROR:#}: {error:#}");
        ExitCode::from(FAILED)
    })
}

fn run(Invocation { command, output }: Invocation) -> Result<ExitCode> {
    let mut reporter = Reporter::new(output);
    let (Command::Coverage { selection, .. } | Command::Adopt { selection, .. } | Command::Audit { selection, .. }) =
        &command;
    let workspace = Workspace::open(selection)?;
    let project = Project::read(&workspace)?;
    match &command {
        Command::Coverage { build, locked, .. } => coverage::run(&project, build, *locked, &mut reporter)?,
        Command::Audit { build, .. } => audit::run(&project, build, &mut reporter)?,
        Command::Adopt { options, .. } => {
            return adopt::run(&project, options, &mut reporter).map(|()| ExitCode::SUCCESS);
        }
    }
    Ok(if reporter.is_all_well() { ExitCode::SUCCESS } else { ExitCode::from(FOUND_SOMETHING) })
}
