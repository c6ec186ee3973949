//! Files read as one module, and the names that they declare.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use wgsl_layout_core::names;

use crate::Error;
use crate::scan::{Declaration, Defs, File, Keyword, Place};
use crate::snippet::{Reference, Snippet};
use crate::usage::{Holders, Usage};

pub struct Module {
    pub(crate) files: Vec<Arc<File>>,
    pub(crate) usage: OnceLock<Usage>,
    pub(crate) holders: OnceLock<Holders>,
    /// The names that conditions ask about.
    asked: OnceLock<BTreeSet<String>>,
}

/// The positions of a file in its module, and of a declaration in that file.
pub(crate) type Id = (usize, usize);

/// A declaration in its file.
#[derive(Clone, Copy)]
pub(crate) struct Item<'m> {
    pub id: Id,
    pub file: &'m File,
    pub declaration: &'m Declaration,
}

impl<'m> Item<'m> {
    pub fn name(self) -> &'m str {
        self.file.word(self.declaration.name)
    }

    pub fn keyword(self) -> Keyword {
        self.declaration.keyword
    }

    pub fn is_type_or_constant(self) -> bool {
        !matches!(self.keyword(), Keyword::Var | Keyword::Fn)
    }

    pub fn place(self) -> Place<'m> {
        self.file.place(self.declaration.name)
    }

    pub fn snippet(self) -> &'m Snippet {
        self.declaration.snippet.get_or_init(|| Snippet::of(self.file, self.declaration))
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.file.attribute(self.declaration, name).is_some()
    }

    /// Fails if the declaration hangs on a condition that is not decided.
    pub fn decided(self) -> Result<Self, Error> {
        match &self.declaration.doubt {
            Some(condition) => Err(self.file.undecided(self.declaration.name, condition)),
            None => Ok(self),
        }
    }
}

impl Module {
    /// Each file must have been scanned under the defs that the one before it leaves.
    ///
    /// # Panics
    ///
    /// If there are no files.
    pub fn new(files: Vec<Arc<File>>) -> Self {
        assert!(!files.is_empty());
        Self { files, usage: OnceLock::new(), holders: OnceLock::new(), asked: OnceLock::new() }
    }

    pub fn files(&self) -> &[Arc<File>] {
        &self.files
    }

    pub(crate) fn defs(&self) -> &Defs {
        &self.files[self.files.len() - 1].defs
    }

    pub(crate) fn item(&self, id: Id) -> Item<'_> {
        let file = &*self.files[id.0];
        Item { id, file, declaration: &file.declarations[id.1] }
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let files = self.files.iter().enumerate();
        files.flat_map(move |(number, file)| (0..file.declarations.len()).map(move |index| self.item((number, index))))
    }

    /// The declarations of a name, in order. Two are already an error, so a long list is cut short.
    pub(crate) fn named(&self, name: &str) -> Vec<Item<'_>> {
        let (mut items, mut number) = (Vec::new(), self.files.len());
        while number > 0 {
            number -= 1;
            let mut next = self.files[number].index.get(name).copied();
            while let (Some(index), true) = (next, items.len() < 8) {
                let item = self.item((number, index));
                next = item.declaration.namesake;
                items.push(item);
            }
        }
        if items.len() > 1 {
            items.reverse();
        }
        items
    }

    /// The types and constants that a reference in the file `from` may mean.
    pub(crate) fn candidates(&self, from: &File, snippet: &Snippet, reference: &Reference) -> Vec<Item<'_>> {
        let mut items = self.named(snippet.name(reference));
        if !items.is_empty() {
            // `other::Light` is not this file's own `Light`.
            let is_elsewhere = reference.qualifier.is_some_and(|at| from.word(at) != stem(&from.name));
            items.retain(|item| item.is_type_or_constant() && !(is_elsewhere && std::ptr::eq(item.file, from)));
        }
        items
    }

    /// The one declaration that a check asks for. `kind` says what `fits` accepts.
    pub(crate) fn find(&self, name: &str, kind: &str, fits: impl Fn(Item) -> bool) -> Result<Item<'_>, Error> {
        let mut items = self.named(name);
        let other = items.first().copied();
        items.retain(|item| fits(*item));
        if let Some(item) = sole(&items)? {
            return Ok(item);
        }

        let files: Vec<_> = self.files.iter().map(|file| file.name.as_str()).collect();
        let error = Error::new(format!("there is no {kind} `{name}` in {}", files.join(", "))).not_found();
        Err(match other {
            Some(other) => error.note(format_args!("`{name}` ({}) is {}.", other.place(), describe(other))),
            None if self.may_be_excluded(name) => {
                error.note("It may lie under a condition that these `defs` turn off.")
            }
            None => error.offer(name, &format!("{kind}s"), self.items().filter(|item| fits(*item)).map(Item::name)),
        })
    }

    pub(crate) fn may_be_excluded(&self, name: &str) -> bool {
        self.files.iter().any(|file| {
            let is_declared = |at: usize| {
                ["struct", "alias", "const", "fn", ">"].iter().any(|lead| file.text[..at].trim_end().ends_with(lead))
            };
            let ends_word =
                |at: usize| !file.text[at + name.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_');
            !file.condition_names.is_empty()
                && file.text.match_indices(name).any(|(at, _)| is_declared(at) && ends_word(at))
        })
    }

    /// Whether some function has this member's name after a dot, other than on the left of an `=`.
    pub(crate) fn reads(&self, member: &str) -> bool {
        self.files.iter().any(|file| file.reads(member))
    }

    /// If a def has no effect, the name in a condition that it looks like a slip for.
    pub fn misspelt_def(&self, def: &str) -> Option<&str> {
        let asked =
            self.asked.get_or_init(|| self.files.iter().flat_map(|file| file.asked_names()).map(Into::into).collect());
        if asked.contains(def) {
            return None;
        }
        let unset = || asked.iter().map(String::as_str).filter(|name| !self.defs().has(name));
        let meant = names::nearest(def, unset()).or_else(|| unset().find(|name| share_words(def, name)))?;
        // A def cannot replace a constant.
        let is_declared = self.named(def).iter().any(|item| item.keyword() != Keyword::Override);
        (is_declared || !self.files.iter().any(|file| file.mentions(def))).then_some(meant)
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
    fn asked_names(&self) -> impl Iterator<Item = &str> {
        let attributes = (0..self.tokens.len()).filter_map(|at| self.attribute_at(at, self.tokens.len()));
        let conditions = attributes.filter(|attribute| matches!(self.word(attribute.name), "if" | "elif"));
        let words = conditions.flat_map(|attribute| attribute.arguments).filter(|at| self.is_word(*at));
        self.condition_names.iter().map(String::as_str).chain(words.map(|at| self.word(at)))
    }
}

/// The only one of some declarations of one name.
pub(crate) fn sole<'m>(items: &[Item<'m>]) -> Result<Option<Item<'m>>, Error> {
    for item in items {
        item.decided()?;
    }
    match items {
        [] => Ok(None),
        [item] => Ok(Some(*item)),
        [first, second, ..] => {
            let cause = format!("`{}` is declared twice ({} and {})", first.name(), first.place(), second.place());
            Err(Error::new(cause)
                .placed(second.place())
                .note("There is no telling which one the shader uses. Remove one, or list only one of the files."))
        }
    }
}

fn stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.split('.').next().unwrap_or(file)
}

fn describe(item: Item) -> String {
    let name = item.name();
    match item.keyword() {
        Keyword::Struct => format!("a struct; `struct = \"{name}\"` checks that"),
        Keyword::Alias => "an alias".into(),
        Keyword::Const => "a constant".into(),
        Keyword::Override => "an `override`, whose value the pipeline sets".into(),
        Keyword::Var => format!("a variable; `var = \"{name}\"` checks its type"),
        Keyword::Fn if item.has_attribute("vertex") => {
            format!("an entry point; `vertex = \"{name}\"` checks its inputs")
        }
        Keyword::Fn => "a function without the attribute for that".into(),
    }
}
