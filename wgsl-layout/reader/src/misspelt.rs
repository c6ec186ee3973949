//! Defs that look like slips. One would leave its condition off, and the wrong variant would be checked.

use std::collections::BTreeSet;

use wgsl_layout_core::names;

use crate::graph::Reach;
use crate::scan::{File, Keyword};
use crate::{Culprit, Error, ErrorKind, Module};

impl Module {
    /// An error for each def of the check's that has no effect, and is like a name that a condition asks about.
    pub(crate) fn misspelt_defs(&self, reach: Reach) -> &[Error] {
        if self.given_defs.is_empty() {
            return &[];
        }
        self.slips[reach as usize].get_or_init(|| {
            let asked: BTreeSet<_> = self.graph.units(reach).flat_map(|(_, unit)| unit.file.asked_names()).collect();
            let unset = || asked.iter().copied().filter(|name| !self.defs().has(name));
            let slip = |def: &String| {
                let meant = names::nearest(def, unset()).or_else(|| unset().find(|name| share_words(def, name)))?;
                let error = Error::new(format!("the shader does not ask for `{def}`"))
                    .note(format_args!("Did you mean `{meant}`? If not, remove it."));
                (!self.may_use(def))
                    .then(|| error.of_kind(ErrorKind::Option).blame(Culprit::Option("defs", Some(def.clone()))))
            };
            self.given_defs.iter().filter(|def| !asked.contains(def.as_str())).filter_map(slip).collect()
        })
    }

    fn may_use(&self, def: &str) -> bool {
        let uses = |file: &File| {
            // A def cannot replace a constant.
            let is_constant = file.index.get(def).is_some_and(|at| file.declarations[*at].keyword != Keyword::Override);
            let is_placeholder = || {
                ["#", "#{", "{{", "{{ ", "$", "${", "::"].iter().any(|lead| file.text.contains(&format!("{lead}{def}")))
            };
            file.mentions(def) && (!is_constant || is_placeholder())
        };
        self.graph.units(Reach::Far).any(|(_, unit)| uses(&unit.file))
    }
}

/// Whether one name has all the words of the other, as `USE_SHADOWS` has those of `SHADOW`.
fn share_words(a: &str, b: &str) -> bool {
    let words = |name: &str| {
        name.split('_')
            .filter(|word| !word.is_empty())
            .map(|word| word.to_ascii_lowercase().trim_end_matches('s').to_owned())
            .collect::<BTreeSet<_>>()
    };
    let (a, b) = (words(a), words(b));
    a.is_subset(&b) || b.is_subset(&a)
}

impl File {
    /// The names in `#if` lines and `@if` attributes.
    pub(crate) fn asked_names(&self) -> impl Iterator<Item = &str> {
        let attributes = (0..self.tokens.len()).filter_map(|at| self.attribute_at(at, self.tokens.len()));
        let conditions = attributes.filter(|attribute| matches!(self.word(attribute.name), "if" | "elif"));
        let words = conditions.flat_map(|attribute| attribute.arguments).filter(|at| self.is_word(*at));
        self.condition_names.iter().map(String::as_str).chain(words.map(|at| self.word(at)))
    }
}
