//! Pairing an enum's variants with the constants whose names fit a pattern.

use std::collections::{BTreeMap, BTreeSet};

use super::Located;
use crate::module::Item;
use crate::scan::Keyword;
use crate::{Culprit, Error, ErrorKind, Module};

pub struct VariantQuery<'q> {
    /// A name with one `*`, such as `LIGHT_*`.
    pub pattern: &'q str,
    pub enum_name: &'q str,
    /// Each variant, with the constant's whole name if the user gives it.
    pub variants: Vec<(&'q str, Option<&'q str>)>,
    pub ignore: Vec<&'q str>,
}

impl Module {
    /// The name and value of each variant's constant, if no constant is left over.
    pub fn constants_of<'a>(&'a self, query: &VariantQuery<'a>) -> Result<Vec<(&'a str, Located)>, Error> {
        let VariantQuery { pattern, enum_name, ref variants, ref ignore } = *query;
        let mut free = self.fitting(pattern)?;
        for name in ignore {
            if free.remove(name).is_none() {
                let error = Error::new(format!("`ignore` names `{name}`, which is no constant of `{pattern}`"));
                let error = error.offer(name, "constants", free.keys().copied()).of_kind(ErrorKind::NotFound);
                return Err(error.blame(Culprit::Option("ignore", Some((*name).into()))));
            }
        }
        let by_letters: BTreeMap<_, _> = free.iter().map(|(name, (part, _))| (letters(part), *name)).collect();

        let mut paired = Vec::new();
        for &(variant, given) in variants {
            let name = given.or_else(|| by_letters.get(&letters(variant)).copied());
            match name.and_then(|name| free.remove_entry(name)) {
                Some((name, _)) => paired.push(name),
                None => return Err(no_constant(query, variant, given, &free)),
            }
        }
        if let Some((name, (_, item))) = free.first_key_value() {
            let error = Error::at(item.decided()?.place(), format_args!("`{enum_name}` has no variant for `{name}`"));
            let error = error
                .note(format_args!("Add one. If the constant is no value of the enum, write `ignore = [\"{name}\"]`."));
            return Err(error.of_kind(ErrorKind::Mismatch).blame(Culprit::Subject));
        }
        paired.into_iter().map(|name| Ok((name, self.constant(name)?))).collect()
    }

    /// The constants that the top file declares or imports, with what the `*` stands for in each.
    fn fitting(&self, pattern: &str) -> Result<Constants<'_>, Error> {
        let Some((prefix, suffix)) = pattern.split_once('*').filter(|(_, suffix)| !suffix.contains('*')) else {
            let error = Error::new("`consts` needs one `*`, which stands for the variant's name");
            return Err(error
                .note("An example is `consts = \"LIGHT_*\"`.")
                .of_kind(ErrorKind::Option)
                .blame(Culprit::Subject));
        };
        let imports =
            self.graph.scope(self.graph.top).units.iter().flat_map(|unit| self.graph.unit(*unit).file.imports());
        let own = || self.items().filter(|item| item.keyword() == Keyword::Const).map(Item::name);
        let mut fitting = BTreeMap::new();
        for name in own().chain(imports.map(|import| import.name.as_str())) {
            let Some(part) = name.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(suffix)) else {
                continue;
            };
            let meanings = self.meanings_at_top(name);
            match (meanings.items.iter().find(|item| item.keyword() == Keyword::Const), meanings.failure) {
                (Some(item), _) => drop(fitting.insert(name, (part, *item))),
                (None, Some(failure)) => return Err(failure),
                (None, None) => {}
            }
        }
        if fitting.is_empty() {
            let error = Error::new(format!("no constant in {} fits `{pattern}`", self.graph.named.join(", ")));
            return Err(error.offer(pattern, "constants", own()).not_found());
        }
        Ok(fitting)
    }
}

type Constants<'m> = BTreeMap<&'m str, (&'m str, Item<'m>)>;

/// What `SpotCone` and `SPOT_CONE` have in common.
fn letters(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

fn no_constant(query: &VariantQuery, variant: &str, given: Option<&str>, free: &Constants) -> Error {
    let VariantQuery { pattern, enum_name, variants, .. } = query;
    let blamed = |error: Error| error.of_kind(ErrorKind::Mismatch).blame(Culprit::Member(variant.into()));
    if let Some(name) = given {
        let error = Error::new(format!("`{name}` is not among the constants of `{pattern}` that lack a variant"));
        return blamed(error.offer(name, "ones left", free.keys().copied()));
    }
    let error = Error::new(format!("`{enum_name}::{variant}` has no constant among `{pattern}`"));
    let names: BTreeSet<_> = variants.iter().map(|(variant, _)| letters(variant)).collect();
    let is_given = |name: &str| variants.iter().any(|(_, given)| *given == Some(name));
    blamed(match free.iter().find(|(name, (part, _))| !names.contains(&letters(part)) && !is_given(name)) {
        Some((name, (_, item))) => error.placed(item.place()).note(format_args!(
            "`{name}` ({}) has no variant. If the two are the same, write `#[wgsl(name = \"{name}\")]` on this one.",
            item.place()
        )),
        None => error
            .note("Declare one in the shader. If the shader never meets this variant, write `#[wgsl(skip)]` on it."),
    })
}
