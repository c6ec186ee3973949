//! `[package.metadata.wgsl-layout]`, over the workspace's table of that name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use toml_span::Value;
use toml_span::value::ValueInner;

use super::manifest::{Manifest, entries};
use crate::{Error, ErrorKind, disk};

const KEYS: [&str; 6] = ["root", "defs", "target", "max_uniform_size", "max_vertex_attributes", "unchecked"];

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub root: Option<PathBuf>,
    pub defs: BTreeMap<String, String>,
}

impl Settings {
    /// Whether a manifest has a table of metadata that may be ours. Most have none, and are never parsed.
    pub(super) fn may_be_in(text: &str) -> bool {
        text.split("metadata").skip(1).any(|rest| {
            rest.strip_prefix('.').is_none_or(|key| key.trim_start_matches([' ', '"', '\'']).starts_with("wgsl"))
        })
    }

    pub(super) fn read(own: Option<&Manifest>, workspace: Option<&Manifest>) -> Result<Self, Error> {
        let mut settings = Self::default();
        for (manifest, section) in [(workspace, "workspace"), (own, "package")] {
            if let Some(manifest) = manifest.filter(|manifest| Self::may_be_in(&manifest.text)) {
                settings.take_table(manifest, section).map_err(|error| error.of_kind(ErrorKind::Option))?;
            }
        }
        Ok(settings)
    }

    fn take_table(&mut self, manifest: &Manifest, section: &str) -> Result<(), Error> {
        let parsed = manifest.parse()?;
        if let Some(slip) = parsed.pointer(&format!("/{section}/metadata/wgsl_layout")) {
            return Err(Error::at(manifest.place(slip), "the table of settings is misspelt")
                .note(format_args!("Write `[{section}.metadata.wgsl-layout]`.")));
        }
        let table = parsed.pointer(&format!("/{section}/metadata/wgsl-layout"));
        if let Some(other) = table.filter(|table| table.as_table().is_none()) {
            return Err(Error::at(manifest.place(other), "the settings of `wgsl-layout` must be a table"));
        }
        entries(table).try_for_each(|(key, value)| self.take(manifest, key, value))
    }

    fn take(&mut self, manifest: &Manifest, key: &str, value: &Value) -> Result<(), Error> {
        let must_be = |what: &str| Error::at(manifest.place(value), format_args!("the setting `{key}` must be {what}"));
        match key {
            "root" => {
                let written = value.as_str().ok_or_else(|| must_be("the path of a folder, in quotes"))?;
                let root = disk::tidy(&manifest.folder.join(written));
                if !root.is_dir() {
                    return Err(Error::at(manifest.place(value), format_args!("the `root` `{written}` is no folder"))
                        .note("Its path starts at that `Cargo.toml`."));
                }
                self.root = Some(root);
            }
            "defs" if value.as_table().is_none() => return Err(must_be("a table, as in `defs = { SHADOWS = true }`")),
            "defs" => {
                for (name, value) in entries(Some(value)) {
                    let text = match value.as_ref() {
                        ValueInner::Boolean(flag) => flag.to_string(),
                        ValueInner::Integer(number) => number.to_string(),
                        ValueInner::Float(number) => format!("{number:?}"),
                        ValueInner::String(word) if !word.is_empty() => word.to_string(),
                        _ => {
                            return Err(Error::at(
                                manifest.place(value),
                                format_args!("the def `{name}` must be a boolean, a number or a word in quotes"),
                            ));
                        }
                    };
                    self.defs.insert(name.into(), text);
                }
            }
            // For `cargo wgsl-layout`.
            "unchecked" => {}
            _ => {
                return Err(Error::at(manifest.place(value), format_args!("there is no setting `{key}`"))
                    .offer(key, "settings", KEYS));
            }
        }
        Ok(())
    }
}
