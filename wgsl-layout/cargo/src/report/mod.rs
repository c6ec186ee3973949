//! Printing findings, and counting them for the summary and the exit code.

mod finding;
mod words;

use std::io::Write;

use anyhow::Result;
use clap::ColorChoice;

use crate::cli::{Format, Output};
use crate::workspace::is_shader;
use finding::Counts;
pub use finding::{Checker, Fault, Finding, Interface, Location, Named, Status};
pub use words::ERROR;
use words::{NOTE, STATUS_WIDTH};

pub struct Reporter {
    pub output: Output,
    counts: Counts,
}

impl Reporter {
    pub fn new(output: Output) -> Self {
        let choice = match output.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        choice.write_global();
        Self { output, counts: Counts::default() }
    }

    pub fn report(&mut self, finding: Finding) -> Result<()> {
        self.count(&finding);
        match (self.output.message_format, &finding) {
            (Format::Json, _) => writeln!(std::io::stdout(), "{}", serde_json::to_string(&finding)?)?,
            (Format::Human, Finding::CompilerMessage(_)) => write!(anstream::stderr(), "{finding}")?,
            (Format::Human, _) => write!(anstream::stdout(), "{finding}")?,
        }
        Ok(())
    }

    pub fn all(&mut self, findings: impl IntoIterator<Item = Finding>) -> Result<()> {
        findings.into_iter().try_for_each(|finding| self.report(finding))
    }

    /// Lets a finding count in the summary without printing it.
    pub fn count(&mut self, finding: &Finding) {
        let counts = &mut self.counts;
        *match finding {
            Finding::Coverage(Interface { status: Status::Covered, .. }) => &mut counts.covered,
            Finding::Coverage(Interface { status: Status::Unchecked, .. }) => &mut counts.unchecked,
            Finding::Coverage(Interface { status: Status::Gap, .. }) => &mut counts.gaps,
            Finding::Mismatch(_) => &mut counts.mismatches,
            Finding::NeedsTrust(_) => &mut counts.needs_trust,
            // Whatever a Rust file would have covered shows as a gap.
            Finding::Unreadable(fault) if !is_shader(&fault.location.file) => return,
            Finding::Unreadable(_) | Finding::Refused(_) => &mut counts.passed_over,
            _ => return,
        } += 1;
    }

    /// Adds a line to cargo's progress.
    pub fn progress(&self, word: &str, text: &str) {
        anstream::eprintln!("{NOTE}{word:>STATUS_WIDTH$}{NOTE:#} {text}");
    }

    pub fn summary(&self) -> Finding {
        Finding::Summary(self.counts)
    }

    pub fn is_all_well(&self) -> bool {
        let Counts { gaps, mismatches, needs_trust, passed_over, .. } = self.counts;
        gaps + mismatches + needs_trust + passed_over == 0
    }
}
