//! The things in shaders that want a Rust twin, and how a check must read them.

use std::collections::{BTreeMap, BTreeSet};

use wgsl_layout_core::names;
use wgsl_layout_reader::Space;
use wgsl_layout_reader::inventory::{Declared, Record, Value};

use crate::shaders::{ShaderId, Shaders};
use crate::unchecked::Unchecked;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The struct of a buffer, or one that is nested in it.
    Struct,
    /// A buffer whose type holds no struct.
    Var,
    /// The inputs of an entry point that stand together.
    Vertex,
}

pub struct Subject {
    pub kind: Kind,
    pub at: Declared,
    /// The file that declares it, and then the fragments that it needs.
    pub files: Vec<ShaderId>,
    /// The variables and entry points that use it, in their files.
    pub users: BTreeSet<(ShaderId, String)>,
    /// The address space of a variable that the declaring file does not show.
    pub space: Option<Space>,
    /// Its entry point has other inputs too.
    pub is_partial: bool,
    /// At least one. If it cannot be laid out, that one has no sizes.
    pub readings: Vec<Reading>,
}

impl Subject {
    /// The file that declares it, and those that use it.
    pub fn shaders(&self) -> impl Iterator<Item = ShaderId> {
        self.users.iter().map(|(shader, _)| *shader).chain([self.files[0]])
    }
}

/// The members under one set of defs.
pub struct Reading {
    pub defs: Option<Vec<String>>,
    pub members: Vec<Value>,
    pub size: Option<usize>,
}

/// Those of the selected shaders, except what is listed as unchecked.
pub fn subjects(shaders: &Shaders, unchecked: &Unchecked) -> Vec<Subject> {
    let mut found = Found { shaders, subjects: BTreeMap::new() };
    for (id, shader) in shaders.selected() {
        for variable in shader.inventory.variables.iter().filter(|it| !unchecked.lists(shader, &it.value.at.name)) {
            let (value, structs) = (&variable.value, shaders.structs_of(id, &variable.value));
            if structs.is_empty() {
                let (at, unknown) = (value.at.clone(), value.unknown.clone());
                let record = Record { at, members: vec![value.clone()], needs: unknown.clone(), unknown, size: None };
                found.add(Kind::Var, id, &record, &[value]);
            }
            for (home, record) in structs {
                let subject = found.add_struct(home, record, id);
                subject.users.insert((id, value.at.name.clone()));
                // Of the two that can share a struct, a uniform has the stricter rules.
                if home != id && !variable.conditional && subject.space != Some(Space::Uniform) {
                    subject.space = Some(variable.space);
                }
            }
        }
        for entry_point in shader.inventory.entry_points.iter().filter(|it| !unchecked.lists(shader, &it.at.name)) {
            for (home, inputs) in shaders.inputs_of(id, entry_point) {
                let subject = found.add(Kind::Vertex, home, inputs.holder, &inputs.values);
                subject.users.insert((id, entry_point.at.name.clone()));
            }
        }
    }
    found.subjects.into_values().collect()
}

struct Found<'s> {
    shaders: &'s Shaders<'s>,
    subjects: BTreeMap<(Declared, Kind), Subject>,
}

impl Found<'_> {
    /// Adds a struct, and those that it nests.
    fn add_struct(&mut self, home: ShaderId, record: &Record, user: ShaderId) -> &mut Subject {
        let mut pending = vec![(home, record)];
        while let Some((home, record)) = pending.pop() {
            if !self.subjects.contains_key(&(record.at.clone(), Kind::Struct)) {
                let subject = self.add(Kind::Struct, home, record, &record.members.iter().collect::<Vec<_>>());
                subject.users.insert((user, record.at.name.clone()));
                pending.extend(record.members.iter().flat_map(|member| self.shaders.structs_of(home, member)));
            }
        }
        self.add(Kind::Struct, home, record, &[])
    }

    fn add(&mut self, kind: Kind, home: ShaderId, holder: &Record, members: &[&Value]) -> &mut Subject {
        let shaders = self.shaders;
        self.subjects.entry((holder.at.clone(), kind)).or_insert_with(|| {
            let files = fragments(shaders, home, holder);
            let readings = readings(shaders, &files, &holder.at, members);
            let (at, is_partial) = (holder.at.clone(), members.len() < holder.members.len());
            Subject { kind, at, files, users: BTreeSet::new(), space: None, is_partial, readings }
        })
    }
}

/// The declaring file, and each file that alone can supply a name that is needed.
fn fragments(shaders: &Shaders, home: ShaderId, record: &Record) -> Vec<ShaderId> {
    let (mut files, mut seen, mut pending) = (vec![home], BTreeSet::new(), vec![(home, record)]);
    while let Some((from, record)) = pending.pop() {
        for name in record.needs.iter().filter(|name| seen.insert(name.as_str())) {
            let supplier = files.iter().copied().find(|file| shaders.declaration(*file, name).is_some());
            let supplier = supplier.or_else(|| match shaders.declarers_of(from, name).as_slice() {
                [only] if record.unknown.contains(name) => Some(*only),
                _ => None,
            });
            if let Some(supplier) = supplier {
                files.extend((!files.contains(&supplier)).then_some(supplier));
                pending.extend(shaders.declaration(supplier, name).map(|record| (supplier, record)));
            }
        }
    }
    files
}

/// The reading without defs if there is one. Otherwise those that differ, of the readings with no
/// name set, with one, and with all.
fn readings(shaders: &Shaders, files: &[ShaderId], at: &Declared, members: &[&Value]) -> Vec<Reading> {
    let wanted: BTreeSet<_> = members.iter().map(|member| &member.at).collect();
    let read = |defs: Option<Vec<String>>| {
        let record = shaders.survey(files, defs.as_deref(), shaders.files[files[0]].home, |it| it.measure(&at.name));
        let record = record.ok().filter(|record| record.at == *at)?;
        let members = record.members.into_iter().filter(|member| wanted.contains(&member.at)).collect();
        Some(Reading { defs, members, size: record.size })
    };
    if let Some(reading) = read(None) {
        return vec![reading];
    }

    /// Each set of defs is a scan of the whole file.
    const MOST_TRIED: usize = 32;
    let names: BTreeSet<_> =
        files.iter().flat_map(|file| &shaders.files[*file].inventory.conditions).cloned().collect();
    let singles = names.iter().take(MOST_TRIED).map(|name| vec![name.clone()]);
    let sets = [Vec::new()].into_iter().chain(singles).chain([names.iter().cloned().collect()]);
    let mut readings = Vec::<Reading>::new();
    for reading in sets.filter_map(|defs| read(Some(defs))) {
        if readings.iter().all(|known| !known.data().eq(reading.data())) {
            readings.push(reading);
        }
    }
    if readings.is_empty() {
        readings.push(Reading { defs: None, members: members.iter().copied().cloned().collect(), size: None });
    }
    readings
}

impl Reading {
    /// The names and sizes of the members that are not filler.
    fn data(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        let members = self.members.iter().map(|member| (member.at.name.as_str(), member.size));
        members.filter(|(name, _)| !names::is_filler(name.as_bytes()))
    }
}
