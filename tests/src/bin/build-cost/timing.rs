use std::time::Instant;

use wgsl_layout_tests::scratch::Scratch;
use wgsl_layout_tests::workload::{median, rust_structs, shader};

/// A generated crate, which can be edited and timed.
pub struct Subject {
    pub scratch: Scratch,
    pub code: String,
}

/// Makes the edit of a round.
pub type Edit = fn(&Subject, usize);

impl Subject {
    pub fn new(name: &str, manifest: &str, code: String, shader: &str) -> Self {
        let subject = Self { scratch: Scratch::new(&format!("cost-{name}"), manifest), code };
        subject.scratch.write("shader.wgsl", shader);
        subject.edit_constant(0);
        subject
    }

    /// Changes a constant in an unrelated function.
    pub fn edit_constant(&self, round: usize) {
        self.write_code(&self.code, 0, round);
    }

    /// Moves every struct down a line, so that rustc can reuse less of the last build.
    pub fn add_line(&self, round: usize) {
        self.write_code(&self.code, round, 0);
    }

    pub fn write_code(&self, code: &str, blank_lines: usize, constant: usize) {
        let blank = "\n".repeat(blank_lines);
        self.scratch.write(
            "src/lib.rs",
            format!("#![allow(warnings)]\n{blank}{code}\npub fn unrelated() -> u32 {{ {} }}\n", 1000 + constant),
        );
    }

    /// Changes a number in the shader's first function.
    pub fn edit_shader_function(&self, round: usize) {
        let shader = std::fs::read_to_string(self.scratch.root.join("shader.wgsl")).unwrap();
        self.scratch.write(
            "shader.wgsl",
            shader.replacen(&format!("position, {round}.0)"), &format!("position, {}.0)", round + 1), 1),
        );
    }

    /// Adds a line at the top of the shader, which moves every member.
    pub fn add_shader_line(&self, round: usize) {
        let shader = std::fs::read_to_string(self.scratch.root.join("shader.wgsl")).unwrap();
        self.scratch.write("shader.wgsl", format!("const EDIT_{round} = {round}u;\n{shader}"));
    }

    /// The milliseconds of a `cargo check`, which must have work to do and end as expected.
    pub fn time(&self, should_build: bool) -> f64 {
        let start = Instant::now();
        let output = self.scratch.cargo(&["check"]);
        let (elapsed, log) = (start.elapsed(), String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.status.success(), should_build, "{log}");
        assert!(log.contains("cost-"), "nothing was rebuilt: {log}");
        elapsed.as_secs_f64() * 1000.0
    }
}

/// The median time of each subject after an edit, with the subjects interleaved.
pub fn medians(subjects: &[(&Subject, bool)], edit: Edit, rounds: usize) -> Vec<f64> {
    let mut times = vec![Vec::new(); subjects.len()];
    // The first round builds the dependencies, and is not counted.
    for round in 1..=rounds + 1 {
        for ((subject, should_build), times) in subjects.iter().zip(&mut times) {
            edit(subject, round);
            times.push(subject.time(*should_build));
        }
    }
    times.into_iter().map(|times| median(times[1..].to_vec())).collect()
}

/// A tool's crate, and the same crate without the derive. It must refuse a broken last struct.
pub fn with_and_without(name: &str, manifest: &str, derive: &str, structs: usize, column: usize) -> [Subject; 2] {
    let subject = |suffix: &str, derive| {
        Subject::new(&format!("{name}{suffix}"), manifest, rust_structs(structs, derive, column), &shader(structs))
    };
    let with = subject("", derive);
    let (head, tail) = with.code.rsplit_once("flags: u32").unwrap();
    with.write_code(&format!("{head}flags: bool{tail}"), 0, 0);
    with.time(false);
    [with, subject("-without", "")]
}
