//! A user's workspace in a scratch folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cargo-wgsl-layout");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The dependency on the library in this repository, as a line of a manifest.
pub fn library() -> String {
    format!("wgsl-layout = {{ path = {:?} }}\n", repository().join("wgsl-layout"))
}

/// The start of a manifest. Tests share a target folder, so no two packages may have one name.
pub fn package(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2024\"\n")
}

pub struct Project {
    pub root: PathBuf,
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// One package. `rest` follows the `[dependencies]` line of its manifest.
    pub fn new(name: &str, rest: &str, files: &[(&str, &str)]) -> Self {
        Self::with_manifest(name, &format!("{}\n[workspace]\n\n[dependencies]\n{rest}", package(name)), files)
    }

    pub fn with_manifest(name: &str, manifest: &str, files: &[(&str, &str)]) -> Self {
        let folder = repository().join("target/scratch/command").join(name);
        let _ = fs::remove_dir_all(&folder);
        let project = Self { root: folder.join("a project") };
        project.write("Cargo.toml", manifest);
        files.iter().for_each(|(path, text)| project.write(path, text));
        // The versions that the rest of the tests use.
        fs::copy(repository().join("Cargo.lock"), project.root.join("Cargo.lock")).unwrap();
        project
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// The bytes of every file, in the project and beside it.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let walk = ignore::WalkBuilder::new(self.root.parent().unwrap()).standard_filters(false).build();
        let files = walk.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
        files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    pub fn program(&self, program: impl AsRef<Path>, arguments: &str) -> Run {
        self.spawn(program.as_ref(), &arguments.split_whitespace().collect::<Vec<_>>())
    }

    pub fn spawn(&self, program: &Path, arguments: &[&str]) -> Run {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.root);
        command.env("CARGO_TARGET_DIR", repository().join("target/scratch/target")).env("CARGO_TERM_COLOR", "never");
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn cargo(&self, arguments: &str) -> Run {
        self.program(env!("CARGO"), arguments)
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.program(BINARY, &format!("wgsl-layout {arguments}"))
    }

    pub fn json(&self, arguments: &str) -> Run {
        self.run(&format!("{arguments} --message-format json"))
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// The findings of one reason, each as the values at some JSON pointers.
    pub fn findings(&self, reason: &str, pointers: &[&str]) -> Vec<String> {
        let findings = self.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let show = |it: Value| pointers.iter().filter_map(|at| it.pointer(at)).map(text).collect::<Vec<_>>().join(" ");
        findings.filter(|finding| finding["reason"] == reason).map(show).collect()
    }

    /// Each variable and entry point, with its status and its first check.
    pub fn coverage(&self) -> Vec<String> {
        self.findings("coverage", &["/name", "/status", "/checks/0/name"])
    }
}
