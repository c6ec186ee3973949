//! The code that some entry points reach, cut down to what can bear on a bind group.
//!
//! A function that names no resource, samples nothing, and calls only such functions goes to naga
//! without its body. That spares most of a large shader's arithmetic, and the conditions in it.

use std::collections::{BTreeMap, BTreeSet};

use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};

use super::code::Code;
use crate::graph::Reach;
use crate::module::{Id, Item};
use crate::scan::Keyword;
use crate::slice::{Edit, Part, Slice};
use crate::snippet::Reference;
use crate::{Error, Module, limits};

pub(super) struct Reached<'m> {
    module: &'m Module,
    /// `None` while a declaration's own references are being followed.
    nodes: BTreeMap<Id, Option<Node<'m>>>,
}

struct Node<'m> {
    code: Code<'m>,
    /// The functions, variables and overrides that `code.whole` names.
    named: Vec<Item<'m>>,
    /// Their names for naga.
    edits: Vec<Edit>,
    matters: bool,
    /// The length of the longest chain of declarations below.
    height: usize,
}

impl<'m> Reached<'m> {
    pub fn of(module: &'m Module, roots: &[Item<'m>]) -> Result<Self, Error> {
        let mut reached = Self { module, nodes: BTreeMap::new() };
        for root in roots {
            reached.visit(*root, 0)?;
        }
        Ok(reached)
    }

    /// Whether a declaration can bear on a bind group.
    pub fn matters(&self, id: Id) -> bool {
        self.node(id).is_none_or(|node| node.matters)
    }

    /// The variables that were reached.
    pub fn variables(&self) -> impl Iterator<Item = Item<'m>> {
        self.nodes.keys().map(|id| self.module.item(*id)).filter(|item| item.keyword() == Keyword::Var)
    }

    fn node(&self, id: Id) -> Option<&Node<'m>> {
        self.nodes.get(&id)?.as_ref()
    }

    fn visit(&mut self, item: Item<'m>, depth: usize) -> Result<(), Error> {
        let too = |cause: String| Error::at(item.place(), format_args!("{cause}, at `{}`", item.name()));
        let too_long = || too(format!("a chain of calls is longer than the limit of {}", limits::CHAIN));
        if self.nodes.contains_key(&item.id) {
            return Ok(());
        } else if depth >= limits::CHAIN {
            return Err(too_long());
        } else if self.nodes.len() >= limits::DECLARATIONS {
            return Err(too(format!("the check needs more than the limit of {} declarations", limits::DECLARATIONS)));
        }
        self.nodes.insert(item.id, None);

        self.refuse_if_redirected(item)?;
        let mut node = self.read(item)?;
        for other in &node.named {
            self.visit(*other, depth + 1)?;
            node.matters |= self.matters(other.id);
            node.height = node.height.max(self.node(other.id).map_or(0, |other| other.height + 1));
        }
        if node.height > limits::CHAIN {
            return Err(too_long());
        }
        self.nodes.insert(item.id, Some(node));
        Ok(())
    }

    /// A declaration's code, with its references sorted into those that are followed here and those
    /// that a slice follows.
    fn read(&self, item: Item<'m>) -> Result<Node<'m>, Error> {
        let mut code = Code::of(item)?;
        let (mut named, mut edits, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        let mut matters = item.may_be_resource() || code.whole.problem.is_some();
        // A slice would put this edit first, but a variable's name comes after the references in its attributes.
        edits.extend(
            code.whole.declared.take().filter(|_| self.module.is_linked).map(|name| (name, item.unique_name())),
        );
        let references = std::mem::take(&mut code.whole.references);
        let meanings = |reference: &Reference| {
            let line = code.file.tokens[reference.token].line;
            self.module.meanings(item.id.0, line, code.whole.name(reference), Reach::Far)
        };
        for reference in references {
            let (name, meanings) = (code.whole.name(&reference), meanings(&reference));
            match meanings.sole() {
                Ok(Some(other)) if is_code(other) => {
                    edits.extend(self.module.is_linked.then(|| (reference.name.clone(), other.unique_name())));
                    // A stub's parameters may name it, and a slice follows no `override`.
                    matters |= other.keyword() == Keyword::Override;
                    named.push(other);
                    continue;
                }
                Ok(Some(_)) => {}
                Ok(None) if meanings.value.is_none() && is_harmless(name) => continue,
                Err(error) if !meanings.items.is_empty() => return Err(error),
                // The slice or naga will say what is wrong with it, if anything is.
                Ok(None) | Err(_) => matters = true,
            }
            rest.push(reference);
        }
        for reference in &code.maybe_local {
            let meanings = meanings(reference);
            matters |= meanings.failure.is_some() || meanings.items.into_iter().any(is_code);
        }
        (code.whole.references, code.whole.empty_call) = (rest, None);
        Ok(Node { code, named, edits, matters, height: 1 })
    }

    /// naga_oil sends the calls of a `virtual fn` to an `override fn`, in any module.
    fn refuse_if_redirected(&self, item: Item) -> Result<(), Error> {
        let is_marked = |item: Item, mark: &str| {
            let before = item.declaration.tokens.start.checked_sub(1);
            item.keyword() == Keyword::Fn && before.is_some_and(|before| item.file.word(before) == mark)
        };
        if !is_marked(item, "virtual") {
            return Ok(());
        }
        match self.module.all_items(Reach::Far).find(|other| is_marked(*other, "override")) {
            Some(other) => {
                Err(Error::at(other.place(), format_args!("an `override fn` may replace `{}`", item.name())).note(
                    "Its calls are not followed. Check the shader that naga_oil makes, as a file or at run time.",
                ))
            }
            None => Ok(()),
        }
    }

    /// What naga needs in order to analyse those roots that matter.
    pub fn slice(&self, roots: &[Item<'m>]) -> Result<Slice<'_>, Error> {
        let (mut needed, mut seen) = (Vec::new(), BTreeSet::new());
        let mut pending: Vec<Id> = roots.iter().rev().map(|root| root.id).filter(|id| self.matters(*id)).collect();
        while let Some(id) = pending.pop() {
            let Some(Node { code, named, edits, matters, .. }) = self.node(id).filter(|_| seen.insert(id)) else {
                continue;
            };
            let part = |snippet| Part { file: code.file, snippet, item: Some(id) };
            match (&code.stub, &code.doubt) {
                (Some(stub), _) if !matters => needed.push((part(stub), &[][..])),
                (_, Some(doubt)) => return Err(doubt.clone()),
                _ => {
                    needed.push((part(&code.whole), edits));
                    pending.extend(named.iter().rev().map(|item| item.id));
                }
            }
        }
        // An error without a place is shown at the last part, which should be a root.
        let mut slice = Slice::new(self.module);
        needed.into_iter().rev().try_for_each(|(part, edits)| slice.add_code(part, edits))?;
        Ok(slice)
    }
}

fn is_code(item: Item) -> bool {
    matches!(item.keyword(), Keyword::Fn | Keyword::Var | Keyword::Override)
}

/// Whether a name that nothing declares is known to use no variable and to pair no texture with a
/// sampler. Any other may be a function from a file that we were not shown.
fn is_harmless(name: &str) -> bool {
    match name.as_bytes() {
        [b'_'] | [b'v', b'e', b'c', b'2'..=b'4', b'f' | b'h' | b'i' | b'u'] => true,
        [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4', b'f' | b'h'] => true,
        _ if name.starts_with("textureSample") || name.starts_with("textureGather") => false,
        _ => BUILTIN_IDENTIFIER_SET.contains(name) || RESERVED_SET.contains(name),
    }
}

impl Item<'_> {
    /// Whether this is a variable that a bind group may have to supply. Its address space can be a placeholder.
    pub fn may_be_resource(self) -> bool {
        const UNBOUND: [&str; 7] = [
            "private",
            "workgroup",
            "immediate",
            "push_constant",
            "task_payload",
            "ray_payload",
            "incoming_ray_payload",
        ];
        let (file, start) = (self.file, self.declaration.tokens.start);
        self.keyword() == Keyword::Var && !(file.is(start + 1, b'<') && UNBOUND.contains(&file.word(start + 2)))
    }
}
