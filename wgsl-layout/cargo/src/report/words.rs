//! Findings as lines for people.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use super::finding::{Checker, Counts, Fault, Finding, Interface, Location, Named, Status};

pub const STATUS_WIDTH: usize = 12;
const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Coverage(interface) => interface.fmt(f),
            Self::Pair { rust, shader } => status(f, GOOD, "Paired", format_args!("{rust} with {shader}")),
            Self::Guess { field, members } => {
                status(f, WARNING, "Guessed", format_args!("{field} is `{}`", members.join("`, `")))
            }
            Self::Undecided { shader, twins, why } => {
                status(f, WARNING, "Undecided", format_args!("{shader} may be {}\n{why}", list(twins, " or ")))
            }
            Self::UncheckedTable { location, rust } => {
                let advice = "Make it a constant, and name it in the check with `attributes = ..`.";
                status(f, WARNING, "Unchecked", format_args!("the attribute table ({location}) of {rust}\n{advice}"))
            }
            Self::Mismatch(fault) => problem(f, ERROR, "mismatch", fault, ""),
            Self::NeedsTrust(fault) => {
                let advice = "The offsets agree. If this is meant, say so with `bitcast`,\n\
                    `padded` or `size`, or give padding the `name` of its vector.";
                problem(f, WARNING, "to confirm", fault, advice)
            }
            Self::Refused(fault) => problem(f, WARNING, "not checked", fault, ""),
            Self::Unreadable(Fault { location, message }) => {
                status(f, WARNING, "Passed over", format_args!("{location}: {message}"))
            }
            Self::NotRun { location, subject } => {
                let why = "It may need a feature or a target, or a crate that failed to build.";
                status(f, WARNING, "Not run", format_args!("the check of `{subject}` ({location})\n{why}"))
            }
            Self::UnusedSetting { file, entry } => {
                status(f, WARNING, "Unused", format_args!("`{entry}` in `unchecked` matches nothing ({file})"))
            }
            Self::CompilerMessage(error) => f.write_str(error.rendered.as_ref().unwrap_or(&error.message)),
            Self::Diff { diff, .. } => diff.split_inclusive('\n').try_for_each(|line| {
                let style = match line.as_bytes() {
                    [b'+', ..] => AnsiColor::Green.on_default(),
                    [b'@', ..] => AnsiColor::Cyan.on_default(),
                    _ => Style::new(),
                };
                write!(f, "{style}{line}{style:#}")
            }),
            Self::Adopted { files: 0, .. } => status(f, GOOD, "Finished", "with nothing to change"),
            Self::Adopted { files, dry_run: true, .. } => status(
                f,
                GOOD,
                "Finished",
                format_args!("a dry run; it would edit {}", counted(*files, "file", "files")),
            ),
            Self::Adopted { files, tests_only, .. } => {
                let (files, flag) = (counted(*files, "file", "files"), if *tests_only { " --all-targets" } else { "" });
                status(f, GOOD, "Edited", format_args!("{files}; `cargo check{flag}` now runs the checks"))
            }
            Self::Summary(counts @ Counts { gaps: 0, .. }) => status(f, GOOD, "Summary", counts),
            Self::Summary(counts) => {
                let advice = "Close a gap with the derive or `assert_wgsl!`. If only the GPU\n\
                    touches it, list it under `unchecked` in Cargo.toml.";
                status(f, WARNING, "Summary", format_args!("{counts}\n{advice}"))
            }
        }
    }
}

impl Display for Interface {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Named { name, location } = &self.at;
        let what = match &self.r#type {
            Some(ty) => format!("{} `{name}: {ty}` ({location})", self.kind),
            None => format!("{} `{name}` ({location})", self.kind),
        };
        match self.status {
            Status::Covered => status(f, GOOD, "Covered", format_args!("{what} by {}", list(&self.checks, ", "))),
            Status::Gap if self.checks.is_empty() => status(f, ERROR, "Gap", format_args!("{what} has no check")),
            Status::Gap => {
                status(f, ERROR, "Gap", format_args!("{what} has no check for `{}`", self.missing.join("`, `")))
            }
            Status::Unchecked => status(f, NOTE, "Unchecked", format_args!("{what}, by the setting `unchecked`")),
            Status::NoInputs => status(f, NOTE, "No inputs", what),
        }
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} covered, {}", self.covered, counted(self.gaps, "gap", "gaps"))?;
        let others = [
            (self.unchecked, "unchecked", "unchecked"),
            (self.mismatches, "mismatch", "mismatches"),
            (self.needs_trust, "to confirm", "to confirm"),
            (self.passed_over, "passed over", "passed over"),
        ];
        let mut others = others.into_iter().filter(|(count, ..)| *count > 0);
        others.try_for_each(|(count, one, many)| write!(f, ", {}", counted(count, one, many)))
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` ({})", self.name, self.location)
    }
}

impl Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`", self.name)?;
        self.location.iter().try_for_each(|location| write!(f, " ({location})"))
    }
}

/// A line like cargo's own. Further lines stand under its text.
fn status(f: &mut fmt::Formatter, style: Style, word: &str, text: impl Display) -> fmt::Result {
    let text = text.to_string().replace('\n', &format!("\n{:STATUS_WIDTH$} ", ""));
    writeln!(f, "{style}{word:>STATUS_WIDTH$}{style:#} {text}")
}

/// The derive's message, laid out like rustc's.
fn problem(f: &mut fmt::Formatter, style: Style, label: &str, fault: &Fault, advice: &str) -> fmt::Result {
    let mut lines = fault.message.lines();
    writeln!(f, "{style}{label}{style:#}: {}", lines.next().unwrap_or_default())?;
    writeln!(f, "  {NOTE}-->{NOTE:#} {}", fault.location)?;
    lines.chain(advice.lines()).try_for_each(|line| writeln!(f, "{}", format!("      {line}").trim_end()))?;
    writeln!(f)
}

fn list(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
