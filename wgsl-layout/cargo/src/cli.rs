//! The command line.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

/// Put wgsl-layout's checks on a whole project, and find the buffers that have none
#[derive(Parser)]
#[command(bin_name = "cargo wgsl-layout", version, after_help = EXIT_CODES)]
pub struct Invocation {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: Output,
}

const EXIT_CODES: &str = "The exit code is 0 if all is well, 1 for a gap or a mismatch, and 2 if the command failed.";

impl Invocation {
    /// Cargo puts the command's own name first. Whoever runs the binary need not.
    pub fn read() -> Self {
        let arguments = std::env::args_os().enumerate().filter(|(at, it)| *at != 1 || it != "wgsl-layout");
        Self::parse_from(arguments.map(|(_, argument)| argument))
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", env = "CARGO_TERM_COLOR")]
    pub color: ColorChoice,
    /// How to print findings; JSON is one object on each line
    #[arg(long, global = true, value_name = "FMT", default_value = "human")]
    pub message_format: Format,
}

#[derive(Subcommand)]
pub enum Command {
    /// List each buffer variable and vertex entry point, with the check that covers it
    Coverage {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        build: Build,
        /// Assert that Cargo.lock will remain unchanged
        #[arg(long, help_heading = "Build")]
        locked: bool,
    },
    /// Find the Rust twin of each shader struct, and write the dependency, the derive and its attributes
    Adopt {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        options: Adoption,
    },
    /// Adopt in a temporary copy, and report the mismatches and the gaps
    Audit {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        build: Build,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Package selection")]
pub struct Selection {
    /// Path to Cargo.toml
    #[arg(long, value_name = "PATH")]
    pub manifest_path: Option<PathBuf>,
    /// Package whose shaders to look at
    #[arg(short, long, value_name = "NAME")]
    pub package: Vec<String>,
    /// Look at all packages in the workspace
    #[arg(long)]
    pub workspace: bool,
    /// Leave out a package
    #[arg(long, value_name = "NAME", requires = "workspace")]
    pub exclude: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Build")]
pub struct Build {
    /// Space or comma separated list of features to activate
    #[arg(short = 'F', long)]
    pub features: Vec<String>,
    /// Activate all available features
    #[arg(long)]
    pub all_features: bool,
    /// Do not activate the `default` feature
    #[arg(long)]
    pub no_default_features: bool,
    /// Check for the target triple
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// Directory for all generated artifacts
    #[arg(long, value_name = "DIRECTORY")]
    pub target_dir: Option<PathBuf>,
    /// Run without accessing the network
    #[arg(long)]
    pub offline: bool,
    /// Do not print cargo's progress
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Options")]
pub struct Adoption {
    /// Write a dev-dependency and `cfg_attr(test, ..)`, so that only test builds pay for the checks
    #[arg(long)]
    pub tests_only: bool,
    /// Print the diff, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Edit files even if the working directory has uncommitted changes
    #[arg(long)]
    pub allow_dirty: bool,
    /// Edit files even if they are not in a git repository
    #[arg(long)]
    pub allow_no_vcs: bool,
}
