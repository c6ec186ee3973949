//! The pairs of structs that a comparison has met.

use crate::layout::Layout;
use crate::slot::Site;
use crate::table::Type;

/// A Rust type and the WGSL type that it must agree with.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub(crate) layout: &'a Layout<'a>,
    pub(crate) ty: Type<'a>,
    /// How it was reached; nothing for the checked type itself.
    pub(crate) via: Option<Via<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Via<'a> {
    /// The position in the queue of the subject that holds this one.
    pub parent: usize,
    pub field: &'a str,
    /// The part of the checked type that all this lies in.
    pub site: Site<'a>,
    /// How many levels of arrays lie between the field and the struct.
    pub arrays: usize,
    /// The field is `padded`, so the Rust struct may be the larger one.
    pub padded: bool,
}

impl Via<'_> {
    /// For a nested struct that is compared apart from what holds it.
    pub const ANYWHERE: Self = Self { parent: 0, field: "", site: Site::Type, arrays: 0, padded: false };
}

pub(crate) struct Queue<'r, 'a> {
    subjects: &'r mut [Option<Subject<'a>>],
    pub len: usize,
    /// How many more values may be looked into.
    steps: usize,
    /// It ran out of subjects or of steps.
    pub exhausted: bool,
}

impl<'r, 'a> Queue<'r, 'a> {
    pub const fn new(subjects: &'r mut [Option<Subject<'a>>], steps: usize) -> Self {
        Self { subjects, len: 0, steps, exhausted: false }
    }

    /// Forgets all but the checked type, and any limit on steps.
    pub const fn restart(&mut self) {
        (self.len, self.steps, self.exhausted) = (1, usize::MAX, false);
    }

    pub const fn get(&self, index: usize) -> Subject<'a> {
        self.subjects[index].expect("the queue is filled from its start")
    }

    pub const fn add(&mut self, subject: Subject<'a>) {
        let mut index = self.len;
        while index > 0 {
            index -= 1;
            if let Some(Subject { layout, ty, via: Some(via) }) = &self.subjects[index] {
                if ty.at == subject.ty.at && layout.digest == subject.layout.digest && !via.padded {
                    return;
                }
            }
        }
        if self.len == self.subjects.len() {
            self.exhausted = true;
        } else {
            self.subjects[self.len] = Some(subject);
            self.len += 1;
        }
    }

    /// Returns whether there was one left.
    pub const fn take_step(&mut self) -> bool {
        self.exhausted |= self.steps == 0;
        self.steps = self.steps.saturating_sub(1);
        !self.exhausted
    }
}
