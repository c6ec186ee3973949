//! The values that a preprocessor would be given, and what conditions make of them.

use std::collections::{BTreeMap, BTreeSet};

use super::doubt::{self, Doubt};
use crate::limits;

/// Values for `#ifdef`, `@if` and placeholders.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Defs {
    /// The user has said which names are set, so any other is not.
    complete: bool,
    values: BTreeMap<String, String>,
    /// Names that have no single value throughout the file.
    unsettled: BTreeSet<String>,
    /// Names whose `#define` lines have all been taken already.
    hoisted: BTreeSet<String>,
}

impl Defs {
    /// Gives a name its value, in place of any other. An empty value stands for `true`.
    pub(crate) fn set(&mut self, name: &str, value: &str) {
        self.values.remove(name);
        self.define(name, value);
    }

    /// Says that no other name is set.
    pub(crate) fn complete(&mut self) {
        self.complete = true;
    }

    /// Takes a `#define` as naga_oil does: for the whole shader, and over the program's value.
    pub(crate) fn hoist(&mut self, name: &str, value: &str) {
        self.hoisted.insert(name.into());
        self.set(name, value);
        // naga_oil makes something else of any other text, such as `false` of `4u`.
        if !(matches!(value, "" | "true" | "false") || value.parse::<u32>().is_ok() || value.parse::<i32>().is_ok()) {
            self.unsettle(name);
        }
    }

    pub(super) fn is_hoisted(&self, name: &str) -> bool {
        self.hoisted.contains(name)
    }

    /// Unsettles each name that `other` has changed, since that may or may not have happened.
    pub(crate) fn doubt_changes(&mut self, other: Self) {
        let changed = other.values.into_iter().filter(|(name, value)| self.values.get(name) != Some(value));
        let changed: Vec<_> = changed.map(|(name, _)| name).collect();
        self.unsettled.extend(changed.into_iter().chain(other.unsettled));
    }

    pub(super) fn is_number(&self, name: &str) -> bool {
        self.value(name).is_some_and(|value| !matches!(value, "true" | "false") && number(value).is_some())
    }

    pub(crate) fn are_given(&self) -> bool {
        self.complete
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub(super) fn define(&mut self, name: &str, value: &str) {
        let value = if value.is_empty() { "true" } else { value };
        if self.values.insert(name.into(), value.into()).is_some_and(|old| old != value) {
            self.unsettle(name);
        }
    }

    pub(super) fn unsettle(&mut self, name: &str) {
        self.unsettled.insert(name.into());
    }

    /// The value of a name, if it is one word or number: only that may go into a shader's text.
    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        let value = self.values.get(name).filter(|_| !self.unsettled.contains(name))?;
        let plain = value.len() <= 128 && value.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c));
        (plain && value.matches(['-', '.']).count() <= 3).then_some(value)
    }

    fn is_set(&self, name: &str) -> Option<bool> {
        let set = self.values.contains_key(name);
        (!self.unsettled.contains(name) && (set || self.complete)).then_some(set)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    True,
    False,
    Unknown(Doubt),
}

/// The branches of one `if` so far.
#[derive(Default)]
pub(crate) struct Branches {
    taken: bool,
    undecided: Option<Doubt>,
}

impl Branches {
    /// Whether the next branch is taken, given its own condition.
    pub fn next(&mut self, condition: Truth) -> Truth {
        match condition {
            _ if self.taken => return Truth::False,
            Truth::False => return Truth::False,
            Truth::True => self.taken = true,
            Truth::Unknown(name) => drop(self.undecided.get_or_insert(name)),
        }
        self.undecided.clone().map_or(Truth::True, Truth::Unknown)
    }

    pub fn is_undecided(&self) -> bool {
        self.undecided.is_some()
    }
}

/// Evaluates `A && !(B || C > 2)`. Adds the names that it asks about to `names`.
pub(crate) fn evaluate(condition: &str, defs: &Defs, names: &mut Vec<String>) -> Truth {
    let mut parser = Parser { rest: condition, defs, names, depth: 0 };
    match parser.any() {
        Some(Ok(0)) if parser.rest.trim().is_empty() => Truth::False,
        Some(Ok(_)) if parser.rest.trim().is_empty() => Truth::True,
        Some(Err(name)) if parser.rest.trim().is_empty() => Truth::Unknown(Doubt::Def(name.into())),
        _ => Truth::Unknown(Doubt::Unreadable(doubt::excerpt(condition))),
    }
}

/// Whether a condition is `NAME == 4` or the like, which is all that naga_oil's `#if` reads.
pub(super) fn is_one_comparison(condition: &str) -> bool {
    let is_operator = |c| matches!(c, '=' | '!' | '<' | '>');
    condition.split_once(is_operator).is_some_and(|(name, rest)| {
        let value = rest.trim_start_matches(is_operator).trim_start();
        let is_name = !name.is_empty() && name.trim_end().chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name && (matches!(value, "true" | "false") || value.parse::<i64>().is_ok())
    })
}

/// A number, or the name that keeps it from being known.
type Number<'c> = Result<i128, &'c str>;

/// Each method returns `None` for a syntax error.
struct Parser<'c, 'd> {
    rest: &'c str,
    defs: &'d Defs,
    names: &'d mut Vec<String>,
    depth: usize,
}

impl<'c> Parser<'c, '_> {
    fn eat(&mut self, symbol: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(symbol);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn any(&mut self) -> Option<Number<'c>> {
        self.chain("||", true, Self::all)
    }

    fn all(&mut self) -> Option<Number<'c>> {
        self.chain("&&", false, Self::comparison)
    }

    /// One operand that is `decisive` settles the chain, even if others are unknown.
    fn chain(
        &mut self,
        symbol: &str,
        decisive: bool,
        operand: fn(&mut Self) -> Option<Number<'c>>,
    ) -> Option<Number<'c>> {
        let mut left = operand(self)?;
        while self.eat(symbol) {
            let right = operand(self)?;
            let settled = [left, right].iter().any(|side| side.is_ok_and(|it| (it != 0) == decisive));
            left = if settled { Ok(decisive.into()) } else { left.and(right).map(|_| (!decisive).into()) };
        }
        Some(left)
    }

    fn comparison(&mut self) -> Option<Number<'c>> {
        let (left, unset) = self.operand()?;
        let Some(symbol) = ["==", "!=", "<=", ">=", "<", ">"].into_iter().find(|symbol| self.eat(symbol)) else {
            return Some(left);
        };
        let (right, right_unset) = self.operand()?;
        // An unset name is false, but it has no value to compare.
        if let Some(name) = unset.or(right_unset) {
            return Some(Err(name));
        }
        Some(left.and_then(|left| {
            let order = left.cmp(&right?);
            let holds = match symbol {
                "==" => order.is_eq(),
                "!=" => order.is_ne(),
                "<=" => order.is_le(),
                ">=" => order.is_ge(),
                "<" => order.is_lt(),
                _ => order.is_gt(),
            };
            Ok(holds.into())
        }))
    }

    /// Also returns the operand's name, if it is one that is not set.
    fn operand(&mut self) -> Option<(Number<'c>, Option<&'c str>)> {
        self.depth += 1;
        if self.depth > limits::BRACKETS {
            return None;
        }
        let mut unset = None;
        let number = if self.eat("!") {
            self.operand()?.0.map(|it| (it == 0).into())
        } else if self.eat("(") {
            self.any().filter(|_| self.eat(")"))?
        } else {
            match self.word()? {
                "defined" => {
                    let bracketed = self.eat("(");
                    let name = self.word().filter(|_| !bracketed || self.eat(")"))?;
                    self.names.push(name.into());
                    self.defs.is_set(name).map(i128::from).ok_or(name)
                }
                word if number(word).is_some() => Ok(number(word)?),
                name => {
                    self.names.push(name.into());
                    unset = (self.defs.is_set(name) == Some(false)).then_some(name);
                    if unset.is_some() { Ok(0) } else { self.defs.value(name).and_then(number).ok_or(name) }
                }
            }
        };
        self.depth -= 1;
        Some((number, unset))
    }

    fn word(&mut self) -> Option<&'c str> {
        let rest = self.rest.trim_start();
        let sign = usize::from(rest.starts_with('-'));
        let len = rest[sign..].find(|c: char| !c.is_alphanumeric() && c != '_').map_or(rest.len(), |len| sign + len);
        let word;
        (word, self.rest) = rest.split_at(len);
        (len > sign && (sign == 0 || number(word).is_some())).then_some(word)
    }
}

pub(crate) fn number(word: &str) -> Option<i128> {
    match (word, word.trim_end_matches(['u', 'i'])) {
        ("true", _) => Some(1),
        ("false", _) => Some(0),
        (_, digits) => {
            digits.strip_prefix("0x").map_or_else(|| digits.parse().ok(), |hex| i128::from_str_radix(hex, 16).ok())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(values: &[(&str, &str)]) -> Defs {
        let mut defs = Defs::default();
        values.iter().for_each(|(name, value)| defs.set(name, value));
        defs.complete();
        defs
    }

    fn truth(condition: &str, defs: &Defs) -> Option<bool> {
        match evaluate(condition, defs, &mut Vec::new()) {
            Truth::Unknown(_) => None,
            known => Some(known == Truth::True),
        }
    }

    #[test]
    fn given_defs_decide() {
        let defs = given(&[("A", ""), ("N", "4u"), ("OFF", "false")]);
        for holds in ["A && !B", "N >= 4 && N < 0x10", "defined(OFF) && !OFF", "B || (A == true)", "N != -1"] {
            assert_eq!(truth(holds, &defs), Some(true), "{holds}");
        }
        assert_eq!(truth("B || N > 4", &defs), Some(false));
    }

    #[test]
    fn nothing_is_guessed() {
        let none = given(&[]);
        for unknown in ["N == 0", "A +", "A ? B", "-A", "", &"(".repeat(10_000)] {
            assert_eq!(truth(unknown, &none), None, "{unknown}");
        }
        assert_eq!(truth("defined(A)", &Defs::default()), None);
        assert_eq!(truth("A && false", &Defs::default()), Some(false));
    }
}
