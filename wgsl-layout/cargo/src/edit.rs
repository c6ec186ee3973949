//! Changing files by insertion alone, so that no text is lost.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub struct Insertion {
    /// The byte before which it goes.
    pub at: usize,
    pub text: String,
    pub spacing: Spacing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Before what starts a line, it gets a line of its own with the same indentation.
    Lines,
    /// Every line keeps its number.
    Inline,
}

pub struct Edit {
    pub path: PathBuf,
    pub old: String,
    pub new: String,
}

/// The line end that a text uses first.
pub fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// Insertions at one place keep their order.
pub fn insert(text: &str, insertions: &[Insertion]) -> String {
    let mut insertions: Vec<_> = insertions.iter().collect();
    insertions.sort_by_key(|insertion| insertion.at);
    let (mut new, mut done, line_end) = (String::new(), 0, line_end(text));
    for Insertion { at, text: inserted, spacing } in insertions {
        new.extend([&text[done..*at], inserted]);
        let before = text[..*at].trim_end_matches([' ', '\t']);
        if *spacing == Spacing::Lines && (before.ends_with('\n') || matches!(before, "" | "\u{feff}")) {
            new.extend([line_end, &text[before.len()..*at]]);
        } else {
            new.push(' ');
        }
        done = *at;
    }
    new + &text[done..]
}

/// Writes each new text beside its file, and then renames them all. However this ends, each file is
/// whole, and it has either its old text or its new one.
pub fn apply(edits: &[Edit]) -> Result<()> {
    let stage = |edit: &Edit| -> Result<_> {
        let path = dunce::canonicalize(&edit.path)?;
        let permissions = fs::metadata(&path)?.permissions();
        ensure!(!permissions.readonly(), "it is read-only");
        ensure!(fs::read_to_string(&path)? == edit.old, "it has changed since it was read");
        let mut staged = NamedTempFile::new_in(path.with_file_name(""))?;
        staged.write_all(edit.new.as_bytes())?;
        staged.as_file().set_permissions(permissions)?;
        staged.as_file().sync_all()?;
        Ok((staged.into_temp_path(), path))
    };
    let staged = edits.iter().map(|edit| stage(edit).with_context(|| format!("cannot edit {}", edit.path.display())));
    for (staged, path) in staged.collect::<Result<Vec<_>>>()? {
        staged.persist(&path).with_context(|| format!("cannot edit {}", path.display()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn before_struct(text: &str, spacing: Spacing) -> String {
        let at = text.find("struct").unwrap();
        insert(text, &["#[a]", "#[b]"].map(|text| Insertion { at, text: text.into(), spacing }))
    }

    #[test]
    fn a_new_line_is_like_the_one_that_it_goes_before() {
        assert_eq!(before_struct("{\r\n\tstruct S;", Spacing::Lines), "{\r\n\t#[a]\r\n\t#[b]\r\n\tstruct S;");
        assert_eq!(before_struct("\u{feff}struct S;", Spacing::Lines), "\u{feff}#[a]\n#[b]\nstruct S;");
    }

    #[test]
    fn a_line_is_never_split() {
        assert_eq!(before_struct("#[repr(C)] struct S;", Spacing::Lines), "#[repr(C)] #[a] #[b] struct S;");
        assert_eq!(before_struct("\nstruct S;", Spacing::Inline), "\n#[a] #[b] struct S;");
    }

    #[test]
    fn no_file_is_written_if_one_has_changed_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let edits = [("a", "old"), ("b", "newer")].map(|(name, text)| {
            fs::write(folder.path().join(name), text).unwrap();
            Edit { path: folder.path().join(name), old: "old".into(), new: "new".into() }
        });
        assert!(apply(&edits).is_err());
        assert_eq!(edits.map(|edit| fs::read_to_string(edit.path).unwrap()), ["old", "newer"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
