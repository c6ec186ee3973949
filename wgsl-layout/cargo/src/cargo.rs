//! Running `cargo check`, and learning from it which checks ran and what they said.
//!
//! With one variable set, the macros print a line of JSON for each check. Cargo keeps what rustc
//! prints beside what it builds, and repeats it when nothing needs building, so the answer is never
//! stale. As clippy does, this program sets the variable as `RUSTC_WORKSPACE_WRAPPER`. Cargo then
//! builds the members apart from the user's own builds, and shares all other crates with those.

use std::collections::HashSet;
use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use serde::Deserialize;
use wgsl_layout_reader::RECORDING;

use crate::cli::{Build, Format, Output};
use crate::workspace::Package;

/// Set for cargo, so that this program knows when cargo runs it in place of rustc.
const WRAPPING: &str = "WGSL_LAYOUT_WRAPPING";

pub struct Run<'r> {
    pub root: &'r Path,
    pub packages: Vec<&'r Package>,
    pub target_dir: &'r Path,
    pub build: &'r Build,
    pub locked: bool,
    pub output: Output,
}

#[derive(Default)]
pub struct Outcome {
    pub success: bool,
    pub checks: Vec<RanCheck>,
    /// Each only once, though a file may be built for several targets.
    pub errors: Vec<Diagnostic>,
}

/// What a macro prints.
#[derive(Deserialize)]
pub struct RanCheck {
    /// The folder of its package.
    pub package: PathBuf,
    /// The Rust type, as it is written.
    pub rust: String,
    /// The first file of its shader, as it is written.
    pub file: String,
    /// The name that it asked the shader for.
    pub subject: String,
    pub covers: Vec<Covered>,
}

/// A variable, a struct or a vertex input.
#[derive(Deserialize)]
pub struct Covered {
    pub file: PathBuf,
    pub line: usize,
    pub name: String,
}

#[derive(Deserialize)]
struct Event {
    message: Message,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Message {
    Check { wgsl_layout: RanCheck },
    Diagnostic(Diagnostic),
}

impl Run<'_> {
    /// Cargo's progress and its own errors go straight to the terminal.
    pub fn check(&self) -> Result<Outcome> {
        let mut cargo = self.command()?.stdout(Stdio::piped()).spawn().context("cannot run `cargo check`")?;
        let (mut outcome, mut seen) = (Outcome::default(), HashSet::new());
        for line in cargo.stdout.take().into_iter().flat_map(|output| BufReader::new(output).lines()) {
            match serde_json::from_str(&line?).map(|event: Event| event.message) {
                Ok(Message::Check { wgsl_layout }) => outcome.checks.push(wgsl_layout),
                Ok(Message::Diagnostic(diagnostic)) if diagnostic.level == DiagnosticLevel::Error => {
                    outcome.errors.extend(seen.insert(diagnostic.rendered.clone()).then_some(diagnostic));
                }
                _ => {}
            }
        }
        outcome.success = cargo.wait()?.success();
        Ok(outcome)
    }

    fn command(&self) -> Result<Command> {
        let Build { features, all_features, no_default_features, target, offline, quiet, .. } = self.build;
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["check", "--all-targets", "--keep-going", &format!("--color={}", self.output.color)]);
        cargo.arg(match self.output.message_format {
            Format::Human => "--message-format=json-diagnostic-rendered-ansi",
            Format::Json => "--message-format=json",
        });
        cargo.arg("--manifest-path").arg(self.root.join("Cargo.toml")).arg("--target-dir").arg(self.target_dir);
        cargo.args(self.packages.iter().map(|package| format!("--package={}@{}", package.name, package.cargo.version)));
        cargo.args(features.iter().map(|features| format!("--features={features}")));
        cargo.args(target.iter().map(|target| format!("--target={target}")));
        let flags = [
            ("--all-features", all_features),
            ("--no-default-features", no_default_features),
            ("--offline", offline),
            ("--quiet", quiet),
            ("--locked", &self.locked),
        ];
        cargo.args(flags.into_iter().filter(|(_, given)| **given).map(|(flag, _)| flag));
        cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(WRAPPING, "1");
        Ok(cargo)
    }
}

/// Runs rustc, if that is what cargo has asked for.
pub fn wrap_rustc() -> Option<Result<ExitCode>> {
    env::var_os(WRAPPING)?;
    let mut arguments = env::args_os().skip(1);
    let status = Command::new(arguments.next()?).args(arguments).env(RECORDING, "1").status();
    let code = |status: std::process::ExitStatus| status.code().and_then(|code| u8::try_from(code).ok());
    Some(status.map(|status| code(status).map_or(ExitCode::FAILURE, ExitCode::from)).context("cannot run rustc"))
}
