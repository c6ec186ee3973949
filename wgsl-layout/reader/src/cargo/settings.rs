//! `[package.metadata.wgsl-layout]`, over the workspace's table of that name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use toml_span::Value;
use toml_span::value::ValueInner;

use super::manifest::{Manifest, entries};
use crate::{Culprit, Error, ErrorKind, Form, Key, Target, disk};

/// The options that may be settings.
const KEYS: [Key; 5] = [Key::Root, Key::Defs, Key::Target, Key::MaxUniformSize, Key::MaxVertexAttributes];
/// The setting that only `cargo wgsl-layout` reads.
const UNCHECKED: &str = "unchecked";

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub root: Option<PathBuf>,
    pub defs: BTreeMap<String, String>,
    pub device: DeviceSettings,
}

/// The values of those options where a check does not give them.
#[derive(Clone, Copy, Default)]
pub struct DeviceSettings {
    pub target: Option<Target>,
    pub max_uniform_size: Option<u64>,
    pub max_vertex_attributes: Option<usize>,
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
                settings
                    .take_table(manifest, section)
                    .map_err(|error| error.of_kind(ErrorKind::Option).blame(Culprit::Manifest))?;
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
        let Some(option) = KEYS.into_iter().find(|option| option.name() == key) else {
            let error = Error::at(manifest.place(value), format_args!("there is no setting `{key}`"));
            let known = KEYS.map(Key::name).into_iter().chain([UNCHECKED]);
            return if key == UNCHECKED { Ok(()) } else { Err(error.offer(key, "settings", known)) };
        };
        match (option, option.form()) {
            (_, Form::Choice(plural, choices)) => {
                let (written, choices) = (value.as_str().ok_or_else(|| must_be("a word in quotes"))?, choices());
                let unknown =
                    || Error::at(manifest.place(value), format_args!("there is no {key} `{}`", written.escape_debug()));
                let chosen = choices.iter().position(|choice| *choice == written);
                self.device.target =
                    Some(Target::chosen(chosen.ok_or_else(|| unknown().offer(written, plural, choices))?));
            }
            (_, Form::Number(most)) => {
                let number =
                    value.as_integer().and_then(|number| u64::try_from(number).ok()).filter(|number| *number <= most);
                let number = number.ok_or_else(|| must_be("a whole number, within the device's range"))?;
                match option {
                    Key::MaxUniformSize => self.device.max_uniform_size = Some(number),
                    _ => self.device.max_vertex_attributes = Some(number as usize),
                }
            }
            (Key::Root, _) => {
                let written = value.as_str().ok_or_else(|| must_be("the path of a folder, in quotes"))?;
                let root = disk::tidy(&manifest.folder.join(written));
                if !root.is_dir() {
                    return Err(Error::at(manifest.place(value), format_args!("the `root` `{written}` is no folder"))
                        .note("Its path starts at that `Cargo.toml`."));
                }
                self.root = Some(root);
            }
            _ if value.as_table().is_none() => return Err(must_be("a table, as in `defs = { SHADOWS = true }`")),
            _ => {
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
        }
        Ok(())
    }
}
