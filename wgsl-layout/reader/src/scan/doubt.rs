//! Why it is not known whether some text is part of the shader, and the words for that.

use super::{File, Place};
use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// A def that is not given, or has no single number or boolean as its value.
    Def(String),
    /// A condition that is not in our grammar.
    Unreadable(String),
    /// A directive that naga_oil would not read as it seems.
    NotNagaOil(String),
    /// A def in WESL's `@if` that is a number.
    NumberAsFlag(String),
    /// An `#else` without its `#if`.
    Unopened,
    /// A template's tag.
    Template(String),
}

/// As much of a user's text as a message's first line can hold.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

impl File {
    /// The error for a needed name that is in doubt.
    pub(crate) fn undecided(&self, name: usize, doubt: &Doubt) -> Error {
        self.in_doubt(self.place(name), self.word(name), doubt)
    }

    pub(crate) fn in_doubt(&self, place: Place, name: &str, doubt: &Doubt) -> Error {
        let depends_on = |what: &str| Error::at(place, format_args!("`{name}` depends on {what}"));
        match doubt {
            Doubt::Def(def) if self.defs.are_given() => depends_on(&format!("`{def}`")).note(format_args!(
                "It needs one number or boolean for the whole file. Give the one that the program passes: `defs({def} = ..)`."
            )),
            Doubt::Def(def) => depends_on(&format!("`{def}`")).note(format_args!(
                "Say which variant the program uses: `defs({def})` sets it, `defs({def} = ..)` gives it the program's value, and `defs()` says that nothing is set."
            )),
            Doubt::Unreadable(condition) => depends_on(&format!("`{condition}`, a condition that cannot be evaluated")).note(
                "A condition may hold names, numbers, `defined(..)`, comparisons, `!`, `&&` and `||`. For any other, check the file that the preprocessor makes.",
            ),
            Doubt::NotNagaOil(line) => depends_on(&format!("`{line}`, which naga_oil does not read as written")).note(
                "naga_oil has `#ifdef A`, `#ifndef A` and `#if` with one comparison, each alone on its line. It has no `#elif`: write `#else if` or `#else ifdef`. Nest conditions in place of `&&`.",
            ),
            Doubt::NumberAsFlag(def) => depends_on(&format!("`{def}`, which is a number and no flag")).note(format_args!(
                "Programs differ in what `@if` makes of a number: Bevy takes even 0 as set. Give the flag as the linker gets it, `{def} = true` or `{def} = false`, and the number under another name."
            )),
            Doubt::Unopened => depends_on("an `#if` that is not in this file").note("Check the file that the preprocessor makes."),
            Doubt::Template(tag) => depends_on(&format!("`{tag}`, a template's tag")).note(
                "Templates are not evaluated. Move the declaration out of the block, or check the text that the template makes, as a file or with `wgsl_layout::check` at run time.",
            ),
        }
    }
}
