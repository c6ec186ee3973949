//! What the command has found, as data. JSON shows it as it is.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::Diagnostic;
use serde::Serialize;

#[derive(Clone, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Finding {
    Coverage(Interface),
    Pair {
        rust: Named,
        shader: Named,
    },
    Guess {
        field: Named,
        members: Vec<String>,
    },
    Undecided {
        shader: Named,
        twins: Vec<Named>,
        why: String,
    },
    UncheckedTable {
        #[serde(flatten)]
        location: Location,
        rust: Named,
    },
    Mismatch(Fault),
    /// A mismatch that an attribute which is taken on trust would settle.
    NeedsTrust(Fault),
    Refused(Fault),
    Unreadable(Fault),
    NotRun {
        #[serde(flatten)]
        location: Location,
        subject: String,
    },
    UnusedSetting {
        file: String,
        entry: String,
    },
    CompilerMessage(Diagnostic),
    Diff {
        file: String,
        diff: String,
    },
    Adopted {
        files: usize,
        dry_run: bool,
        tests_only: bool,
    },
    Summary(Counts),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

#[derive(Clone, Serialize)]
pub struct Named {
    pub name: String,
    #[serde(flatten)]
    pub location: Location,
}

/// A buffer variable or a vertex entry point.
#[derive(Clone, Serialize)]
pub struct Interface {
    #[serde(flatten)]
    pub at: Named,
    /// Its address space, or `vertex`.
    pub kind: &'static str,
    pub r#type: Option<String>,
    pub status: Status,
    pub checks: BTreeSet<Checker>,
    /// The inputs that no check covers.
    pub missing: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Covered,
    Gap,
    Unchecked,
    NoInputs,
}

/// The Rust type of a check. One that a macro writes has no location.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Checker {
    pub name: String,
    #[serde(flatten)]
    pub location: Option<Location>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Fault {
    #[serde(flatten)]
    pub location: Location,
    pub message: String,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub covered: usize,
    pub unchecked: usize,
    pub gaps: usize,
    pub mismatches: usize,
    pub needs_trust: usize,
    /// Files and types that could not be looked at.
    pub passed_over: usize,
}
