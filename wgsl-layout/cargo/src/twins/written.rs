//! The checks that the code has already, as far as its text shows.

use std::collections::BTreeSet;

use super::Subject;
use crate::rust::{Sources, TypeId};
use crate::shaders::{ShaderId, Shaders};

/// Each name that a shader is asked for; with the type, if that feeds only some of the inputs.
pub struct Written<'s>(BTreeSet<(ShaderId, &'s str, Option<TypeId>)>);

impl<'s> Written<'s> {
    pub fn new(sources: &'s Sources, shaders: &Shaders) -> Self {
        let mut asked = BTreeSet::new();
        for (id, file) in sources.files.iter().enumerate() {
            let folder = &sources.workspace.packages[file.package].folder;
            for (on_type, check) in sources.checks_in(id) {
                let share = on_type.filter(|_| check.is_partial);
                for shader in check.files.iter().filter_map(|path| shaders.at(&folder.join(path))) {
                    asked.extend(check.subjects.iter().map(|subject| (shader, subject.as_str(), share)));
                }
            }
        }
        Self(asked)
    }

    /// Whether all of a subject is checked, or else the share of this type.
    pub fn checks(&self, subject: &Subject, share: Option<TypeId>) -> bool {
        subject.shaders().any(|shader| self.0.contains(&(shader, &subject.at.name, share)))
            || subject.users.iter().any(|(shader, name)| self.0.contains(&(*shader, name, share)))
    }
}
