//! From twins to the checks that each Rust type is to get.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::dependency::Use;
use crate::report::{Finding, Named};
use crate::rust::syntax::{self, Table};
use crate::rust::{FileId, Sources, TypeId};
use crate::shaders::Shaders;
use crate::twins::{FieldId, Kind, Pair, Subject, Twins};

/// A type without checks is only described, for those that nest it.
pub type Plan<'s> = BTreeMap<TypeId, Vec<Check<'s>>>;

#[derive(Clone)]
pub struct Check<'s> {
    pub subject: &'s Subject,
    pub defs: Option<&'s [String]>,
    pub locations: Vec<RangeInclusive<u32>>,
    pub table: Option<TableUse<'s>>,
    /// The members that fields seem to stand for. A table does its own pairing, and needs none.
    pub guesses: Vec<(FieldId, Vec<&'s str>)>,
    pub options: Options,
    /// Options that would set aside what a program may well do on purpose. They are taken on
    /// trust, so they are never written to a project.
    pub allowances: Options,
}

#[derive(Clone, Copy)]
pub struct TableUse<'s> {
    pub file: FileId,
    pub table: &'s Table,
    /// The type's attribute cannot name it, so it can only be checked where it stands.
    pub in_place: bool,
}

#[derive(Clone, Copy)]
pub enum FieldOption {
    Flatten,
    Bitcast,
    Padded,
    /// It is named like padding, but is a part of the variable.
    Data,
}

#[derive(Clone, Default)]
pub struct Options {
    pub size: Option<usize>,
    pub fields: Vec<(FieldId, FieldOption)>,
}

impl Check<'_> {
    /// Pairs by names from now on, and says so.
    pub fn drop_table(&mut self, sources: &Sources, rust: TypeId) -> Vec<Finding> {
        let Some(TableUse { file, table, .. }) = self.table.take() else { return Vec::new() };
        let dropped =
            Finding::UncheckedTable { location: sources.location(file, table.line), rust: sources.named(rust) };
        self.guessed(sources).chain([dropped]).collect()
    }

    fn guessed(&self, sources: &Sources) -> impl Iterator<Item = Finding> {
        self.guesses.iter().map(|&((owner, index), ref members)| {
            let field = &sources[owner].fields[index];
            let field = Named { name: field.name.clone(), location: sources.location(owner.file, field.line) };
            Finding::Guess { field, members: members.iter().map(|name| name.to_string()).collect() }
        })
    }

    pub fn grant_allowances(&mut self) {
        self.options.size = self.allowances.size.take();
        self.options.fields.append(&mut self.allowances.fields);
    }
}

pub struct Planner<'s> {
    pub sources: &'s Sources<'s>,
    pub shaders: &'s Shaders<'s>,
    pub tests_only: bool,
    /// Whether code may be put beside an attribute table that has no name.
    pub reaches_tables: bool,
}

impl<'s> Planner<'s> {
    /// The plan, and what its user should know of it.
    pub fn plan(&self, twins: &Twins<'s>) -> (Plan<'s>, Vec<Finding>) {
        let (mut plan, mut findings, mut guesses) = (Plan::default(), Vec::new(), BTreeSet::new());
        for pair in &twins.pairs {
            let (rust, shader) = (self.sources.named(pair.comparison.rust), self.shaders.named(&pair.subject.at));
            let nested = self.sources.nested(pair.comparison.rust, |inner| inner.derive.is_none());
            if let Some(why) = self.obstacle(pair, &nested) {
                findings.push(Finding::Undecided { shader, twins: vec![rust], why });
                continue;
            }
            findings.push(Finding::Pair { rust, shader });
            let mut check = self.check(pair);
            if check.table.is_some_and(|table| table.in_place && !self.reaches_tables) {
                findings.extend(check.drop_table(self.sources, pair.comparison.rust));
            } else if check.table.is_none() && guesses.insert(check.guesses.clone()) {
                findings.extend(check.guessed(self.sources));
            }
            plan.entry(pair.comparison.rust).or_default().push(check);
            for id in nested {
                plan.entry(id).or_default();
            }
        }
        for (subject, twins) in &twins.ties {
            let twins = twins.iter().map(|id| self.sources.named(*id)).collect();
            let why = "Each is as likely. Put the derive on the one that is uploaded.".into();
            findings.push(Finding::Undecided { shader: self.shaders.named(&subject.at), twins, why });
        }
        (plan, findings)
    }

    /// Why a pair cannot be written.
    fn obstacle(&self, pair: &Pair, nested: &BTreeSet<TypeId>) -> Option<String> {
        let (sources, subject, rust) = (self.sources, pair.subject, pair.comparison.rust);
        let (defs, package) = (pair.comparison.reading.defs.as_deref(), sources.package_of(rust));
        let is_hidden = |id: &&TypeId| {
            sources.package_of(**id) != package && Use::of(sources, id.file, self.tests_only).condition.is_some()
        };
        if sources[rust].is_generic {
            Some("It is generic. Check each instance of it with `assert_wgsl!`.".into())
        } else if subject.readings.len() > 1 {
            let defs = defs.unwrap_or_default().join(", ");
            Some(format!("Its members depend on conditions. If the program sets `defs({defs})`, check it with that."))
        } else if let Some(id) = nested.iter().find(is_hidden) {
            let Named { name, location } = sources.named(*id);
            Some(format!("It nests `{name}` ({location}), whose derive would not be built for other crates."))
        } else {
            let measured = self.shaders.survey(&subject.files, defs, Some(package), |it| it.measure(&subject.at.name));
            measured.err().map(|error| error.message.clone())
        }
    }

    fn check(&self, pair: &Pair<'s>) -> Check<'s> {
        let Pair { subject, comparison, .. } = pair;
        let mut guesses = Vec::new();
        // A variable that is no struct has no names to pair.
        for link in comparison.guesses().filter(|_| subject.kind != Kind::Var) {
            let members: Vec<_> = comparison.members[link.members.clone()].iter().map(|it| &*it.at.name).collect();
            let fields = comparison.fields[link.fields.clone()].iter().filter(|&&(owner, index)| {
                let field = &self.sources[owner].fields[index];
                !field.has_options && !field.is_positional()
            });
            guesses.extend(fields.map(|field| (*field, members.clone())));
        }
        let fields =
            comparison.flattened.iter().filter(|&&(owner, index)| !self.sources[owner].fields[index].has_options);
        let fields = fields.map(|field| (*field, FieldOption::Flatten)).collect();
        let table = pair.table.map(|(file, table)| TableUse {
            file,
            table,
            in_place: !table.is_named || file != comparison.rust.file,
        });
        let checked: Vec<_> = match pair.is_share {
            true => comparison.linked_members().map(|member| comparison.members[member]).collect(),
            false => comparison.reading.members.iter().filter(|_| subject.is_partial).collect(),
        };
        Check {
            subject,
            defs: comparison.reading.defs.as_deref(),
            locations: ranges(checked.iter().filter_map(|member| member.location).collect()),
            table,
            guesses,
            options: Options { size: None, fields },
            allowances: self.allowances(pair),
        }
    }

    fn allowances(&self, Pair { subject, comparison, .. }: &Pair) -> Options {
        /// A field that holds its padding fills up a row of this many bytes.
        const ROW: usize = 16;
        let (sources, rust) = (self.sources, comparison.rust);
        let mut allowances = Options::default();
        for link in &comparison.links {
            let member = comparison.members[link.members.start];
            for &(owner, index) in &comparison.fields[link.fields.clone()] {
                let field = &sources[owner].fields[index];
                let sizes = sources.likely_size(owner.file, &field.ty).zip(member.size);
                let is_row = link.members.len() == 1 && sizes.is_some_and(|(own, member)| member < own && own <= ROW);
                if !field.has_options && member.structs.is_empty() {
                    let option = if is_row { FieldOption::Padded } else { FieldOption::Bitcast };
                    allowances.fields.push(((owner, index), option));
                }
            }
        }
        // A `vec4f` often has lanes that nothing reads.
        let own = (0..sources[rust].fields.len()).map(|index| (rust, index)).filter(|_| subject.kind == Kind::Var);
        let padding =
            own.filter(|field| !comparison.fields.contains(field) && !sources[rust].fields[field.1].has_options);
        allowances.fields.extend(padding.map(|field| (field, FieldOption::Data)));
        if subject.kind != Kind::Vertex && sources[rust].kind != syntax::Kind::Encase {
            let size = sources.likely_size_of(rust);
            allowances.size = size.filter(|size| comparison.reading.size.is_some_and(|own| own < *size));
        }
        allowances
    }
}

fn ranges(locations: BTreeSet<u32>) -> Vec<RangeInclusive<u32>> {
    let locations: Vec<_> = locations.into_iter().collect();
    locations.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
}
