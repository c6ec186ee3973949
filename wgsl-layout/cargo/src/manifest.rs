//! Adding the library to manifests.
//!
//! toml_edit only finds the place. Printing a document would also change its line ends.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cargo_metadata::DependencyKind;
use toml_edit::{Document, Item};

use crate::dependency::LIBRARY;
use crate::edit::{self, Edit};
use crate::origin::Origin;
use crate::workspace::{PackageId, Workspace};

const SHARED: [&str; 2] = ["workspace", "dependencies"];

/// The workspace's manifest comes first, so that whatever a package inherits is there.
pub fn edits(workspace: &Workspace, wanted: &BTreeMap<PackageId, DependencyKind>) -> Result<Vec<Edit>> {
    let origin = Origin::of(workspace);
    let library = |folder| format!("{LIBRARY} = {}", origin.written_in(folder));
    let mut edits = vec![open(workspace.root.join("Cargo.toml"))?];
    let mut is_shared = has_library(&edits[0].new, &SHARED);
    for (package, kind) in wanted {
        let path = workspace.packages[*package].manifest();
        if path != edits[0].path {
            edits.push(open(path.clone())?);
        }
        let own = if path == edits[0].path { 0 } else { edits.len() - 1 };
        let inherits = is_shared || inherits_dependencies(&edits[own].old);
        if inherits && !is_shared {
            add(&mut edits[0], &SHARED, &library(&workspace.root))?;
            is_shared = true;
        }
        let table = if *kind == DependencyKind::Development { "dev-dependencies" } else { "dependencies" };
        let line = if inherits {
            format!("{LIBRARY}.workspace = true")
        } else {
            library(&workspace.packages[*package].folder)
        };
        add(&mut edits[own], &[table], &line)?;
    }
    edits.retain(|edit| edit.new != edit.old);
    Ok(edits)
}

fn open(path: PathBuf) -> Result<Edit> {
    let old = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Edit { path, new: old.clone(), old })
}

fn add(edit: &mut Edit, table: &[&str], line: &str) -> Result<()> {
    edit.new = with_line(&edit.new, table, line)?;
    ensure!(
        has_library(&edit.new, table),
        "cannot add to `{}` as it is written in {}; add `{line}` to it, and run this again",
        table.join("."),
        edit.path.display()
    );
    Ok(())
}

/// Puts the line after the last entry that sorts before it, or else after the header or in a new table.
fn with_line(text: &str, path: &[&str], line: &str) -> Result<String> {
    let (document, line_end) = (Document::parse(text)?, edit::line_end(text));
    let table = find(document.as_item(), path).and_then(Item::as_table);
    let Some(table) = table.filter(|table| !table.is_implicit() && !table.is_dotted()) else {
        let gap = line_end.repeat(if text.ends_with('\n') { 1 } else { 2 });
        return Ok(format!("{text}{gap}[{}]{line_end}{line}{line_end}", path.join(".")));
    };
    let before = table.get_values().into_iter().filter(|(keys, _)| keys[0].get() < LIBRARY);
    let after = before.filter_map(|(_, value)| Some(value.span()?.end)).max().or(table.span().map(|span| span.start));
    let after = after.context("a parsed table has a place")?;
    Ok(match text[after..].find('\n') {
        Some(length) => format!("{}{line}{line_end}{}", &text[..=after + length], &text[after + length + 1..]),
        None => format!("{text}{line_end}{line}{line_end}"),
    })
}

fn find<'i>(item: &'i Item, path: &[&str]) -> Option<&'i Item> {
    path.iter().try_fold(item, |item, key| item.get(key))
}

fn has_library(text: &str, table: &[&str]) -> bool {
    Document::parse(text).is_ok_and(|it| find(it.as_item(), table).is_some_and(|table| table.get(LIBRARY).is_some()))
}

fn inherits_dependencies(text: &str) -> bool {
    Document::parse(text).is_ok_and(|document| {
        let tables = ["dependencies", "dev-dependencies"].map(|name| document.get(name).and_then(Item::as_table_like));
        tables.into_iter().flatten().flat_map(|table| table.iter()).any(|(_, entry)| entry.get("workspace").is_some())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(text: &str) -> Result<String> {
        let mut edit = Edit { path: "Cargo.toml".into(), old: text.into(), new: text.into() };
        add(&mut edit, &["dependencies"], "wgsl-layout = '1'").map(|()| edit.new)
    }

    #[test]
    fn the_line_goes_where_it_sorts() {
        for text in [
            "[dependencies]\nglam.version = '1' # math\n|# bytes\nzerocopy = '1'\n",
            "[dependencies] # all\n|zerocopy = '1'\n[features]\n",
            "[dependencies]\nwgpu = { version = '1', features = [\n  'a',\n] }\n|\n[dependencies.glam]\nversion = '1'\n",
            "\u{feff}[dependencies]\nglam = '1'\n|",
        ] {
            for line_end in ["\n", "\r\n"] {
                let expected = text.replace('|', "wgsl-layout = '1'\n").replace('\n', line_end);
                assert_eq!(added(&text.replace('|', "").replace('\n', line_end)).unwrap(), expected);
            }
        }
    }

    #[test]
    fn a_missing_table_or_line_end_is_added() {
        assert_eq!(added("[dependencies]").unwrap(), "[dependencies]\nwgsl-layout = '1'\n");
        assert_eq!(
            added("[dependencies.glam]\nversion = '1'").unwrap(),
            "[dependencies.glam]\nversion = '1'\n\n[dependencies]\nwgsl-layout = '1'\n"
        );
    }

    #[test]
    fn a_table_that_cannot_take_a_line_is_an_error() {
        assert!(added("dependencies = { glam = '1' }\n").unwrap_err().to_string().contains("add `wgsl-layout = '1'`"));
    }
}
