//! A user's crate in a scratch folder, built by real cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// The root of this repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The dependency on the library in this repository, as a line of a manifest.
pub fn library(features: &[&str]) -> String {
    format!("wgsl-layout = {{ path = {:?}, features = {features:?} }}\n", repository().join("wgsl-layout"))
}

pub struct Scratch {
    pub root: PathBuf,
    /// Shared by all scratch crates, so that naga is built once.
    pub target: PathBuf,
}

/// An error or a warning of rustc's.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    /// As a terminal shows it.
    pub rendered: String,
    /// The file of its primary span, from the crate's root.
    pub file: String,
    pub line: usize,
    /// The text of that span.
    pub marked: String,
}

impl Scratch {
    /// An empty crate. `manifest` follows its `[dependencies]` line.
    pub fn new(name: &str, manifest: &str) -> Self {
        Self::with_edition(name, "2024", manifest)
    }

    pub fn with_edition(name: &str, edition: &str, manifest: &str) -> Self {
        let base = repository().join("target/scratch");
        let scratch = Self { root: base.join(name), target: base.join("target") };
        let _ = fs::remove_dir_all(&scratch.root);
        let package = format!("[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"{edition}\"\n");
        scratch.write("Cargo.toml", format!("{package}[workspace]\n[dependencies]\n{manifest}"));
        // The versions that the rest of the tests use.
        fs::copy(repository().join("Cargo.lock"), scratch.root.join("Cargo.lock")).unwrap();
        scratch
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(std::env::var("CARGO").unwrap_or("cargo".into()));
        command
            .args(arguments)
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", &self.target)
            .env_remove("RUST_BACKTRACE");
        command
    }

    pub fn cargo(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// Runs a cargo command that must succeed, and returns its standard output.
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.cargo(arguments);
        assert!(output.status.success(), "cargo {arguments:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn check(&self) -> Vec<Diagnostic> {
        self.diagnostics("check")
    }

    /// What `cargo check` or `cargo clippy` says. It must say something if it fails.
    pub fn diagnostics(&self, command: &str) -> Vec<Diagnostic> {
        let output = self.cargo(&[command, "--message-format=json"]);
        let events = String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect::<Vec<Value>>();
        let diagnostics: Vec<_> = events.iter().filter_map(|event| Diagnostic::parse(&event["message"])).collect();
        let failed = diagnostics.iter().any(|diagnostic| diagnostic.is_error);
        assert_eq!(failed, !output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        diagnostics
    }

    pub fn assert_clean(&self, command: &str) {
        let rendered: String = self.diagnostics(command).into_iter().map(|diagnostic| diagnostic.rendered).collect();
        assert!(rendered.is_empty(), "{rendered}");
    }
}

impl Diagnostic {
    fn parse(message: &Value) -> Option<Self> {
        let (level, text) = (message["level"].as_str()?, message["message"].as_str()?);
        if level == "failure-note" || text.starts_with("aborting due to") {
            return None;
        }
        let mut span =
            message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true).unwrap_or(&Value::Null);
        while span["file_name"].as_str().is_some_and(|file| Path::new(file).is_absolute())
            && !span["expansion"].is_null()
        {
            span = &span["expansion"]["span"];
        }
        let line = &span["text"][0];
        let column = |key: &str| line[key].as_u64().unwrap_or(1) as usize - 1;
        Some(Self {
            is_error: level == "error",
            message: text.trim_start_matches("evaluation panicked: ").into(),
            rendered: message["rendered"].as_str()?.into(),
            file: span["file_name"].as_str().unwrap_or("").replace('\\', "/"),
            line: span["line_start"].as_u64().unwrap_or(0) as usize,
            marked: line["text"]
                .as_str()
                .unwrap_or("")
                .chars()
                .take(column("highlight_end"))
                .skip(column("highlight_start"))
                .collect(),
        })
    }
}
