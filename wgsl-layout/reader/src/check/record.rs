//! The line by which a macro tells `cargo wgsl-layout` that it has made a check.

use std::fmt::{self, Display, Write};
use std::path::Path;

use super::{Request, Subject};
use crate::inventory::Survey;

/// The environment variable that asks for these lines. sccache takes all that start with `CARGO_`
/// for inputs of a build, so it does not answer with a build that printed none.
pub const RECORDING: &str = "CARGO_WGSL_LAYOUT_RECORDING";

impl Request<'_> {
    /// One line of JSON, which cargo passes on as a message of rustc's. `rust` is the checked type,
    /// and `file` the first file of the shader, both as they are written.
    pub fn record(&self, package: &Path, rust: &str, file: &str) -> String {
        let survey = Survey::new(self.shader, package);
        let (subject, covered) = match self.subject {
            Subject::Struct(name) | Subject::Var(name) => (name, survey.covered_buffers(name)),
            Subject::Vertex(name) => {
                let is_checked = |location| self.locations.contains(location as usize);
                (name, survey.covered_inputs(name, is_checked))
            }
        };
        let covered = covered.iter().map(|it| {
            format!(r#"{{"file":{},"line":{},"name":{}}}"#, Json(&it.file.to_string_lossy()), it.line, Json(&it.name))
        });
        format!(
            r#"{{"wgsl_layout":{{"package":{},"rust":{},"file":{},"subject":{},"covers":[{}]}}}}"#,
            Json(&package.to_string_lossy()),
            Json(rust),
            Json(file),
            Json(subject),
            covered.collect::<Vec<_>>().join(","),
        )
    }
}

/// A JSON string. A library for this would be in every user's build.
struct Json<'t>(&'t str);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' | '\0'..' ' => write!(f, "\\u{:04x}", u32::from(letter))?,
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_one_string_on_one_line() {
        assert_eq!(super::Json("C:\\é \"a\"\n").to_string(), r#""C:\u005cé \u0022a\u0022\u000a""#);
    }
}
