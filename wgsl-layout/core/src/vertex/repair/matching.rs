//! Which fields are most likely meant for the inputs that are unfed, or fed wrongly.
//!
//! Both sides are usually in one order, so this is an alignment of two sequences. It is repeated
//! on what is left over, which finds the pairs that cross.

use super::fit::Fit;
use super::kinship::Stems;
use crate::format::MOST_LANES;
use crate::names;
use crate::vertex::attributes::{Attributes, MAX_ATTRIBUTES};
use crate::vertex::feeding::{Buffer, Feed};

pub(crate) const MOST_SLOTS: usize = 64;

/// Of a field and an input. With more, rustc warns that a constant takes a long time.
const MOST_PAIRS: usize = 512;

pub(super) const fn is_within_limits(buffer: &Buffer) -> bool {
    buffer.slots.len() <= MOST_SLOTS && buffer.slots.len() * buffer.inputs.len <= MOST_PAIRS
}

/// The inputs in the order in which their bytes probably lie.
pub(crate) struct Order<'a> {
    pub(super) inputs: [usize; MAX_ATTRIBUTES],
    pub(super) names: [&'a str; MAX_ATTRIBUTES],
    /// The user's table, if it only lacks entries, so that those it has show what is meant.
    pub(super) sound_table: Option<&'a Attributes>,
}

/// Consecutive slots, and the inputs at consecutive places of the [`Order`]. One of the two is single.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub slot: usize,
    pub slots: usize,
    pub place: usize,
    pub inputs: usize,
    pub fit: Fit,
    /// The words that the names share, or [`PAIRED`].
    pub kinship: usize,
}

/// The kinship of a field and an input that the comparison pairs, which is above any other.
pub(super) const PAIRED: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// It feeds its inputs as it should, or is padding.
    Settled,
    Open,
    Matched(Match),
}

/// Which matches a round of the alignment may make.
#[derive(Clone, Copy)]
enum Round {
    /// Those for which the names speak, more than for any other.
    Evident,
    /// Any that leaves each field with the input that it is paired with.
    Faithful,
    Any,
}

pub(super) struct Matching<'m, 'r, 'a> {
    /// Paired without the user's table.
    buffer: &'m Buffer<'r, 'a>,
    table: Option<&'m Attributes>,
    pub order: &'a Order<'a>,
    pub roles: [Role; MOST_SLOTS],
    /// By place in the order.
    pub is_unfed: [bool; MAX_ATTRIBUTES],

    /// A tuple's field does not fit the input whose turn it is, so later turns say little.
    has_lost_turn: bool,
    /// By slot and place.
    kinship: [[u8; MAX_ATTRIBUTES]; MOST_SLOTS],
}

impl<'a> Order<'a> {
    /// By location; or by the offsets of a table, where those are a plausible order.
    pub(super) const fn of(buffer: &Buffer<'_, 'a>, table: Option<&Attributes>) -> Self {
        let mut order = Self { inputs: [0; MAX_ATTRIBUTES], names: [""; MAX_ATTRIBUTES], sound_table: None };
        let (mut keys, mut input) = ([0; MAX_ATTRIBUTES], 0);
        while input < buffer.inputs.len {
            keys[input] = match (table, buffer.bytes_for(input)) {
                (Some(_), Some(bytes)) => bytes.offset,
                _ => buffer.inputs.all[input].location,
            };
            let mut place = input;
            while place > 0 && keys[order.inputs[place - 1]] > keys[input] {
                (order.inputs[place], order.names[place]) = (order.inputs[place - 1], order.names[place - 1]);
                place -= 1;
            }
            let Ok(name) = str::from_utf8(buffer.inputs.all[input].name) else { panic!("a name is not UTF-8") };
            (order.inputs[place], order.names[place]) = (input, name);
            input += 1;
        }
        order
    }

    pub(super) const fn is(&self, other: &Self) -> bool {
        let mut place = 0;
        while place < MAX_ATTRIBUTES && self.inputs[place] == other.inputs[place] {
            place += 1;
        }
        place == MAX_ATTRIBUTES
    }
}

impl<'m, 'r, 'a> Matching<'m, 'r, 'a> {
    /// Keeps the pairs that hold, and matches the rest.
    pub const fn faithful(buffer: &'m Buffer<'r, 'a>, table: Option<&'m Attributes>, order: &'a Order<'a>) -> Self {
        let mut matching = Self::start(buffer, table, order, true);

        while !matching.has_lost_turn && matching.align(Round::Evident) > 0 {}
        // Among several buffers, an unfed input is most likely another's.
        while !buffer.mode.partial && matching.align(Round::Faithful) > 0 {}
        matching
    }

    /// How well an order suits the fields: the score of what matches without crossing.
    pub const fn merit(buffer: &'m Buffer<'r, 'a>, table: &'m Attributes, order: &'a Order<'a>) -> usize {
        Self::start(buffer, Some(table), order, true).align(Round::Faithful)
    }

    /// Takes a field's having an input's name for chance: that input may be another buffer's.
    pub const fn afresh(buffer: &'m Buffer<'r, 'a>, order: &'a Order<'a>) -> Self {
        let mut matching = Self::start(buffer, None, order, false);
        while matching.align(Round::Any) > 0 {}
        matching
    }

    const fn start(
        buffer: &'m Buffer<'r, 'a>,
        table: Option<&'m Attributes>,
        order: &'a Order<'a>,
        keep: bool,
    ) -> Self {
        let (roles, kinship) = ([Role::Settled; MOST_SLOTS], [[0; MAX_ATTRIBUTES]; MOST_SLOTS]);
        let mut matching =
            Self { buffer, table, order, roles, is_unfed: [false; MAX_ATTRIBUTES], has_lost_turn: false, kinship };
        let (mut place, mut is_faulty) = (0, [false; MOST_SLOTS]);
        while place < buffer.inputs.len {
            let input = order.inputs[place];
            if let Some(feed) = buffer.feeds[input] {
                let field = &buffer.slots[feed.slot].field;
                let is_marked = field.options.location.is_some() || !field.options.names.is_empty();
                // A table says more about a tuple's fields than their order does.
                let is_by_turn = !is_marked && field.is_positional();
                let is_pair = buffer.check_feed(feed, input).is_ok() && !(is_by_turn && table.is_some());
                let holds = is_pair
                    && (keep || is_marked)
                    && !(is_by_turn && matching.has_lost_turn)
                    && matches!(matching.fit(feed, place, true), Some(Fit::AsItIs));
                matching.has_lost_turn |= is_by_turn && !holds;
                let mut slot = feed.slot;
                while slot < feed.end {
                    is_faulty[slot] |= !holds;
                    matching.kinship[slot][place] = if is_pair && !is_by_turn { PAIRED as u8 } else { is_pair as u8 };
                    slot += 1;
                }
            }
            place += 1;
        }
        while place > 0 {
            place -= 1;
            matching.is_unfed[place] =
                !matches!(buffer.feeds[order.inputs[place]], Some(feed) if !is_faulty[feed.slot]);
        }

        let mut stems = [Stems::of(b""); MAX_ATTRIBUTES];
        while place < buffer.inputs.len {
            (stems[place], place) = (Stems::of(order.names[place].as_bytes()), place + 1);
        }
        let mut slot = 0;
        while slot < buffer.slots.len() {
            let it = &buffer.slots[slot];
            let is_data = !it.field.options.skip && it.field.size() > 0 && !names::is_filler(it.name());
            if is_faulty[slot] || (is_data && !buffer.feeds_any(slot)) {
                matching.open(slot, &stems);
            }
            slot += 1;
        }
        matching
    }

    const fn open(&mut self, slot: usize, stems: &[Stems]) {
        let it = &self.buffer.slots[slot];
        let own = Stems::of(if let [name, ..] = it.field.options.names { name.as_bytes() } else { it.name() });
        let mut place = 0;
        while place < self.buffer.inputs.len {
            if self.kinship[slot][place] == 0 {
                let is_namesake = names::alike(it.name(), self.order.names[place].as_bytes());
                self.kinship[slot][place] = if self.is_paired_by_table(slot, place) {
                    PAIRED
                } else if is_namesake {
                    PAIRED - 1
                } else {
                    own.shared(&stems[place])
                } as u8;
            }
            place += 1;
        }
        self.roles[slot] = Role::Open;
    }

    const fn is_paired_by_table(&self, slot: usize, place: usize) -> bool {
        let (location, bytes) =
            (self.buffer.inputs.all[self.order.inputs[place]].location, self.buffer.slots[slot].extent());
        let Some(table) = self.order.sound_table else { return false };
        matches!(table.at_location(location), Some(entry) if entry.offset < bytes.end() && bytes.offset < entry.end())
    }

    const fn fit(&self, feed: Feed, place: usize, are_related: bool) -> Option<Fit> {
        let input = self.order.inputs[place];
        let entry =
            if let Some(table) = self.table { table.at_location(self.buffer.inputs.all[input].location) } else { None };
        self.buffer.fit(feed, input, if let Some(entry) = entry { Some(entry.format) } else { None }, are_related)
    }

    const fn is_open(&self, slot: usize) -> bool {
        slot < self.buffer.slots.len() && matches!(self.roles[slot], Role::Open)
    }

    pub const fn leaves_fields(&self) -> bool {
        let mut slot = 0;
        while slot < self.buffer.slots.len() && !self.is_open(slot) {
            slot += 1;
        }
        slot < self.buffer.slots.len()
    }

    pub const fn leaves_inputs(&self) -> bool {
        let mut place = 0;
        while place < self.buffer.inputs.len && !self.is_unfed[place] {
            place += 1;
        }
        place < self.buffer.inputs.len
    }

    /// Whether an input that the comparison paired is left to another buffer.
    pub const fn undoes_a_pair(&self) -> bool {
        let mut place = 0;
        while place < self.buffer.inputs.len
            && !(self.is_unfed[place] && self.buffer.feeds[self.order.inputs[place]].is_some())
        {
            place += 1;
        }
        place < self.buffer.inputs.len
    }

    /// Whether a match takes in an input whose name has nothing of the field's.
    pub const fn is_guess(&self, it: &Match) -> bool {
        let mut place = it.place;
        while place < it.place + it.inputs && self.kinship[it.slot][place] > 0 {
            place += 1;
        }
        place < it.place + it.inputs
    }

    /// Whether no match takes trust or another type.
    pub const fn is_plain(&self) -> bool {
        let mut roles: &[_] = &self.roles;
        while let [role, rest @ ..] = roles {
            if let Role::Matched(Match { fit: Fit::Trusting(..) | Fit::Retyped, .. }) = role {
                return false;
            }
            roles = rest;
        }
        true
    }

    /// Makes the best matches that keep the order of both sides, and returns their score.
    const fn align(&mut self, round: Round) -> usize {
        let (slots, places) = (self.buffer.slots.len(), self.buffer.inputs.len);
        // The score of what follows a slot and a place, and the match there if it is part of that.
        let mut best = [[(0, None::<Match>); MAX_ATTRIBUTES + 1]; MOST_SLOTS + 1];
        let mut slot = slots;
        while slot > 0 {
            slot -= 1;
            let mut place = places;
            while place > 0 {
                place -= 1;
                let (below, beside) = (best[slot + 1][place].0, best[slot][place + 1].0);
                best[slot][place].0 = if below > beside { below } else { beside };
                let mut joined = if self.is_unfed[place] && self.is_open(slot) { MOST_LANES + 1 } else { 0 };
                while joined > 0 {
                    joined -= 1;
                    let found = if joined == 0 {
                        self.split(slot, place, round)
                    } else {
                        self.join(slot, joined, place, round)
                    };
                    if let Some(it) = found {
                        let score = self.score(&it) + best[slot + it.slots][place + it.inputs].0;
                        if score >= best[slot][place].0 {
                            best[slot][place] = (score, found);
                        }
                    }
                }
            }
        }

        let mut place = 0;
        while slot < slots && place < places {
            match best[slot][place] {
                (_, Some(it)) => {
                    while slot < it.slot + it.slots {
                        (self.roles[slot], slot) = (Role::Matched(it), slot + 1);
                    }
                    while place < it.place + it.inputs {
                        (self.is_unfed[place], place) = (false, place + 1);
                    }
                }
                (score, None) if score == best[slot][place + 1].0 => place += 1,
                (_, None) => slot += 1,
            }
        }
        best[0][0].0
    }

    /// One field, or several neighbours, for one input.
    const fn join(&self, slot: usize, slots: usize, place: usize, round: Round) -> Option<Match> {
        let (all, mut last) = (self.buffer.slots, slot);
        while last + 1 < slot + slots {
            // A field that has nothing to do with the input is no lane beside one that has.
            let follows = self.is_open(last + 1)
                && all[last + 1].field.offset == all[last].extent().end()
                && (self.kinship[last + 1][place] == 0) == (self.kinship[slot][place] == 0);
            if !follows {
                return None;
            }
            last += 1;
        }
        let feed = Feed::whole(all, slot, slot + slots);
        let (size, it) = (
            self.buffer.inputs.all[self.order.inputs[place]].size(),
            Match { slot, slots, place, inputs: 1, fit: Fit::AsItIs, kinship: 0 },
        );
        if feed.size > size && (slots > 1 || self.kinship[slot][place] == 0) {
            return None;
        }
        let Some(kinship) = self.kinship_if_allowed(&it, round) else { return None };
        match (self.fit(feed, place, kinship > 0), round) {
            (Some(Fit::Trusting(..) | Fit::Retyped), Round::Evident) if !self.buffer.mode.partial => None,
            (Some(fit), _) => Some(Match { fit, kinship, ..it }),
            (None, _) => None,
        }
    }

    /// One field for several inputs.
    const fn split(&self, slot: usize, place: usize, round: Round) -> Option<Match> {
        let mut end = place;
        while end < self.buffer.inputs.len && self.is_unfed[end] {
            end += 1;
        }
        let waiting = self.order.inputs.split_at(end).0.split_at(place).1;
        let Some((inputs, fit)) = self.buffer.split(slot, waiting) else { return None };
        let it = Match { slot, slots: 1, place, inputs, fit, kinship: 0 };
        if let Some(kinship) = self.kinship_if_allowed(&it, round) { Some(Match { kinship, ..it }) } else { None }
    }

    /// The closest kinship within a match, unless one with a field or an input outside it forbids it.
    const fn kinship_if_allowed(&self, it: &Match, round: Round) -> Option<usize> {
        let (mut inside, mut outside, mut slot) = (0, 0, 0);
        while slot < self.buffer.slots.len() {
            let has_slot = it.slot <= slot && slot < it.slot + it.slots;
            let (mut place, end) =
                if has_slot { (0, self.buffer.inputs.len) } else { (it.place, it.place + it.inputs) };
            while place < end && matches!(self.roles[slot], Role::Open) {
                let is_inside = has_slot && it.place <= place && place < it.place + it.inputs;
                let closest = if is_inside { &mut inside } else { &mut outside };
                if self.is_unfed[place] && self.kinship[slot][place] as usize > *closest {
                    *closest = self.kinship[slot][place] as usize;
                }
                place += 1;
            }
            slot += 1;
        }
        let is_allowed = match round {
            Round::Evident => inside > outside && (inside == PAIRED || !self.buffer.mode.partial),
            Round::Faithful => outside < PAIRED || inside == PAIRED,
            Round::Any => true,
        };
        if is_allowed { Some(inside) } else { None }
    }

    /// Most for what a match covers, the more the less it takes; then for the names.
    const fn score(&self, it: &Match) -> usize {
        /// For each field and input. Even the closest kinship counts less than one more of them.
        const PLAIN: usize = 4 * PAIRED;
        let each = match it.fit {
            Fit::AsItIs | Fit::Stated { padded: false, .. } => PLAIN,
            Fit::Stated { .. } => PLAIN * 3 / 4,
            Fit::Trusting(..) => PLAIN / 4,
            Fit::Retyped => PLAIN / 8,
        };
        // Lanes are named alike, as `x` and `y` are.
        let slots = self.buffer.slots;
        let are_lanes = it.slots > 1 && slots[it.slot].name().len() == slots[it.slot + 1].name().len();
        each * (it.slots + it.inputs) + 2 * it.kinship + are_lanes as usize
    }
}
