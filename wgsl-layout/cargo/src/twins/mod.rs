//! Finding the Rust twin of each struct, variable and set of vertex inputs in the shaders.
//!
//! Nothing here says whether two twins agree. A wrong pair is worse than none, so where the evidence
//! is even, there is no pair.

mod candidates;
mod compare;
mod fields;
mod subjects;
mod words;
mod written;

use std::collections::{BTreeSet, HashMap};

use crate::rust::syntax::{self, Table};
use crate::rust::{FileId, Sources, TypeId};
use crate::shaders::Shaders;
use candidates::{Index, Nearness};
use compare::{ALIKE, LIKELY};
pub use compare::{Comparison, FieldId};
use fields::Basis;
pub use subjects::{Kind, Subject, subjects};
use words::Name;
use written::Written;

pub struct Pair<'s> {
    pub subject: &'s Subject,
    pub comparison: Comparison<'s>,
    /// The other inputs of the subject come from other structs.
    pub is_share: bool,
    pub table: Option<(FileId, &'s Table)>,
}

#[derive(Default)]
pub struct Twins<'s> {
    /// Those that no check is written for.
    pub pairs: Vec<Pair<'s>>,
    /// Subjects with several twins that are as likely.
    pub ties: Vec<(&'s Subject, Vec<TypeId>)>,
}

/// Scores that are closer than this are even.
const MARGIN: f32 = 0.08;
/// How alike the parts of a copy are at least, if it has drifted and if it has not.
const DRIFTED: f32 = 0.35;
const FAITHFUL: f32 = 0.75;

pub fn find<'s>(sources: &'s Sources, shaders: &'s Shaders, subjects: &'s [Subject]) -> Twins<'s> {
    let index = Index::new(sources, shaders);
    let rankings: Vec<_> = subjects.iter().map(|subject| rank(sources, &index, subject)).collect();

    // The subject that each type is most like.
    let mut firsts = HashMap::<TypeId, (f32, &Subject)>::new();
    for (subject, ranking) in subjects.iter().zip(&rankings) {
        for comparison in ranking {
            let first = firsts.entry(comparison.rust).or_insert((comparison.score(), subject));
            if comparison.score() > first.0 {
                *first = (comparison.score(), subject);
            }
        }
    }

    let (mut twins, written) = (Twins::default(), Written::new(sources, shaders));
    for (subject, mut ranking) in subjects.iter().zip(rankings) {
        let shares = shares(subject, &ranking);
        ranking.retain(|it| is_likely(sources, subject, it) && may_be_second(subject, it, firsts[&it.rust]));
        keep_best(&mut ranking);

        let is_share = shares.is_some();
        let chosen = shares.unwrap_or(ranking);
        if written.checks(subject, None) {
            continue;
        } else if !is_share && !can_all_be_twins(sources, &chosen) {
            twins.ties.push((subject, chosen.iter().map(|comparison| comparison.rust).collect()));
            continue;
        }
        let new = chosen.into_iter().filter(|comparison| !written.checks(subject, Some(comparison.rust)));
        twins.pairs.extend(new.map(|comparison| {
            let table = index.table(comparison.rust, subject).filter(|_| subject.kind == Kind::Vertex);
            Pair { subject, comparison, is_share, table }
        }));
    }
    twins
}

/// Each candidate under the reading that it fits best, from the most likely to the least.
fn rank<'s>(sources: &Sources, index: &Index, subject: &'s Subject) -> Vec<Comparison<'s>> {
    let by_score = |a: &Comparison, b: &Comparison| b.score().total_cmp(&a.score());
    let candidates = index.candidates(subject).into_iter().filter_map(|(rust, nearness)| {
        let readings = subject.readings.iter();
        let best =
            readings.map(|reading| Comparison::new(sources, rust, nearness, subject, reading)).min_by(by_score)?;
        let suits = match subject.kind {
            Kind::Vertex => sources[rust].kind != syntax::Kind::Encase,
            Kind::Struct | Kind::Var => !index.is_vertex(rust) || best.names >= ALIKE,
        };
        suits.then_some(best)
    });
    let mut ranking: Vec<_> = candidates.collect();
    ranking.sort_by(by_score);
    ranking
}

fn is_likely(sources: &Sources, subject: &Subject, comparison: &Comparison) -> bool {
    if subject.kind != Kind::Var {
        // Both sides may have drifted so far that only the name is left.
        let is_namesake = comparison.nearness == Nearness::Loader && sources[comparison.rust].name == subject.at.name;
        let shares_a_word = comparison.links.iter().any(|link| link.basis != Basis::Position);
        let has_names = shares_a_word || (comparison.names == 1.0 && !comparison.links.is_empty());
        return is_namesake || (comparison.score() >= LIKELY && has_names);
    }
    // Any 16 bytes fit a `vec4f`, so only a name can show that they are meant for it.
    let is_field = comparison.nearness >= Nearness::Named && comparison.guesses().count() < comparison.links.len();
    let has_size = sources.likely_size_of(comparison.rust).is_some_and(|it| Some(it) == comparison.members[0].size);
    let is_specific = comparison.nearness >= Nearness::Package || Name::of_type(&subject.at.name).words().len() > 1;
    (has_size && is_specific && comparison.names == 1.0) || (is_field && comparison.fields.len() == 1)
}

/// Whether a type that is most like one subject can be the twin of this one too, as of a second copy.
/// Names such as `Vertex` and `Params` are common, so the further it is, the more must agree.
fn may_be_second(subject: &Subject, comparison: &Comparison, (score, first): (f32, &Subject)) -> bool {
    let Comparison { names, parts, nearness, .. } = *comparison;
    let is_copy = names >= ALIKE && parts >= FAITHFUL;
    match (subject.kind, first.kind) {
        _ if std::ptr::eq(subject, first) => true,
        _ if nearness == Nearness::Elsewhere => false,
        (Kind::Var, _) => true,
        (Kind::Vertex, Kind::Vertex) if nearness >= Nearness::Named => parts >= DRIFTED,
        (Kind::Vertex, _) => is_copy && nearness >= Nearness::Package,
        (Kind::Struct, Kind::Struct) if subject.files[0] != first.files[0] && nearness >= Nearness::Package => {
            let shares_a_name = names == 1.0 || comparison.guesses().count() < comparison.links.len();
            let is_drifted = shares_a_name && names >= ALIKE && parts >= DRIFTED;
            let is_renamed = nearness >= Nearness::Named && parts >= FAITHFUL;
            is_drifted || is_renamed || comparison.score() > score - MARGIN
        }
        (Kind::Struct, Kind::Struct) if names == 1.0 && comparison.links.len() > 1 => parts >= ALIKE,
        (Kind::Struct, _) => is_copy,
    }
}

/// Keeps those that are even with the best. A file that loads the shader has a contest of its own.
fn keep_best(ranking: &mut Vec<Comparison>) {
    let best = ranking.first().map_or(0.0, Comparison::score);
    let has_own_contest = ranking.first().is_some_and(|first| first.nearness == Nearness::Loader);
    let mut best_in_file = HashMap::new();
    ranking.retain(|comparison| {
        let own_best = *best_in_file.entry(comparison.rust.file).or_insert(comparison.score());
        let is_apart = has_own_contest && comparison.nearness == Nearness::Loader && comparison.parts >= FAITHFUL;
        comparison.score() > if is_apart { own_best } else { best } - MARGIN
    });
}

/// Files that each load a shader each have their own twin, and `cfg` may choose between namesakes.
fn can_all_be_twins(sources: &Sources, even: &[Comparison]) -> bool {
    let files: BTreeSet<_> = even.iter().map(|comparison| comparison.rust.file).collect();
    let names: BTreeSet<_> = even.iter().map(|comparison| &sources[comparison.rust].name).collect();
    even.len() <= 1
        || (files.len() == even.len() && even.iter().all(|comparison| comparison.nearness == Nearness::Loader))
        || (files.len() == 1 && names.len() == 1 && even.iter().all(|it| sources[it.rust].is_conditional))
}

/// Structs that together feed all the inputs, each its own by name, where none feeds them all.
fn shares<'s>(subject: &Subject, ranking: &[Comparison<'s>]) -> Option<Vec<Comparison<'s>>> {
    let best = ranking.first().filter(|_| subject.kind == Kind::Vertex)?;
    let mut unfed: BTreeSet<_> = (0..best.members.len()).collect();
    let mut shares = Vec::new();
    for share in ranking.iter().filter(|it| it.nearness >= Nearness::Package && std::ptr::eq(it.reading, best.reading))
    {
        let share = share.without(Basis::Position);
        let fed: BTreeSet<_> = share.linked_members().collect();
        let is_ours = share.nearness >= Nearness::Named || share.linked_fields().count() == share.fields.len();
        if is_ours && !fed.is_empty() && share.members.len() == best.members.len() && fed.is_subset(&unfed) {
            unfed.retain(|member| !fed.contains(member));
            shares.push(share);
        }
    }
    let feeds_all = best.linked_members().count() == best.members.len();
    (unfed.is_empty() && !feeds_all).then_some(shares)
}
