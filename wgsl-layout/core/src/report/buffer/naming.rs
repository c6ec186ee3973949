//! The words for faults in names.

use super::context::Report;
use crate::names::{self, Nearest};
use crate::table::MemberRecord;
use crate::text::Text;

/// How many further unpaired names one message lists.
const MAX_LISTED: usize = 6;

impl Report<'_, '_, '_> {
    /// Names the WGSL struct, with the place of its first member.
    const fn write_struct(&self, out: &mut Text) {
        say!(out, "WGSL's `", self.pairing.subject.ty, "`", self.pairing.members.get(0).place());
    }

    const fn nearest_member(&self, name: &[u8], only_missing: bool) -> Option<usize> {
        let (mut nearest, mut best, mut index) = (Nearest::to(name), None, 0);
        while index < self.pairing.members.len {
            if (!only_missing || self.pairing.is_missing(index)) && nearest.offer(self.pairing.members.name(index)) {
                best = Some(index);
            }
            index += 1;
        }
        best
    }

    pub(super) const fn unknown_name(&self, name: &str, out: &mut Text) {
        let option = if self.fault.slot.is_none() { "ignore" } else { "name" };
        say!(out, "`", option, "` on ", self.path(), " gives `", name, "`, which is no member of ");
        self.write_struct(out);
        if let Some(member) = self.nearest_member(name.as_bytes(), false) {
            return note!(out, "Did you mean `", self.pairing.members.name(member), "`?");
        }
        say!(out, "\n");
        let (start, mut index) = (out.position(), 0);
        while index < self.pairing.members.len && index < 2 * MAX_LISTED {
            say!(out, if index == 0 { "Its members are `" } else { ", `" }, self.pairing.members.name(index), "`");
            index += 1;
        }
        say!(out, if index < self.pairing.members.len { " and more." } else { "." });
        out.wrap_from(start);
    }

    /// The other names in attributes that are no members, and the other fields without one.
    pub(super) const fn list_other_unknown(&self, reported: &str, out: &mut Text) {
        let pairing = self.pairing;
        let (mut names, mut slot, mut listed) = (pairing.rules.layers[0].ignore, 0, 0);
        while listed < MAX_LISTED && (slot < pairing.slots.len() || !names.is_empty()) {
            let name = if let [name, rest @ ..] = names {
                names = rest;
                name.as_bytes()
            } else {
                (names, slot) = (pairing.slots[slot].field.options.names, slot + 1);
                if !names.is_empty() || !pairing.is_stray(slot - 1) {
                    continue;
                }
                pairing.slots[slot - 1].name()
            };
            if pairing.members.find(name).is_none() && !names::equal(name, reported.as_bytes()) {
                match self.nearest_member(name, false) {
                    Some(member) => note!(
                        out,
                        "`",
                        name,
                        "` is no member either. Did you mean `",
                        pairing.members.name(member),
                        "`?"
                    ),
                    None => note!(out, "`", name, "` is no member either."),
                }
                listed += 1;
            }
        }
    }

    pub(super) const fn not_consecutive(&self, out: &mut Text) {
        let before = self.pairing.members.get(self.covers().last);
        say!(out, self.path(), " cannot cover ", self.member(), self.member().place(), ": it does not follow ", before);
        note!(out, "The list in `name` must give consecutive members, in the shader's order.");
    }

    pub(super) const fn claimed_twice(&self, other: usize, out: &mut Text) {
        let other = &self.pairing.slots[other];
        say!(out, self.path(), " and `", other, "` both name ", self.member(), self.member().place());
        note!(out, "Fields that make one member together must follow each other, and name that member alone.");
    }

    pub(super) const fn unpaired(&self, out: &mut Text) {
        let (pairing, mut explained) = (self.pairing, self.fault.member);
        if self.fault.slot.is_none() {
            say!(out, self.path(), " has no field for ", self.member(), self.member().place());
            if !pairing.slots.is_empty() {
                let name = self.member().name;
                let (taken_by, read) =
                    (pairing.padding_over(self.member_index()), self.member().has(MemberRecord::READ));
                if let Some(taken_by) = taken_by {
                    note!(
                        out,
                        "In its place lies `",
                        &pairing.slots[taken_by],
                        "`, which counts as padding",
                        if read { ", but the shader reads `" } else { ". If that holds `" },
                        name,
                        if read { "`." } else { "`, rename it or give it a `#[wgsl(name = ..)]`." }
                    );
                }
                note!(
                    out,
                    "Each member needs a field. To leave it out on purpose, write `ignore = [\"",
                    name,
                    "\"]` in `#[wgsl(..)]`."
                );
            }
        } else {
            say!(out, self.path(), " has no member in ");
            self.write_struct(out);
            match self.likely_member(self.slot_index()) {
                Some(likely) => {
                    let (member, name) = (pairing.members.get(likely), pairing.members.name(likely));
                    note!(
                        out,
                        "Did you mean ",
                        member,
                        member.place(),
                        "? Rename the field, or write `#[wgsl(name = \"",
                        name,
                        "\")]` on it."
                    );
                    explained = Some(likely);
                }
                None => note!(
                    out,
                    "Fields pair with members by ",
                    if self.slot().field.is_positional() { "position" } else { "name" },
                    ". If the shader should read it, add the member there. If it is padding, write `#[wgsl(skip)]` on it",
                    if self.slot().field.is_positional() { "." } else { ", or start its name with `_`." }
                ),
            }
        }
        self.list_other_unpaired(explained, out);
        let (rust, wgsl) = (pairing.subject.layout.name_or(""), pairing.subject.ty.name());
        if let (Some(via), false) = (pairing.subject.via, names::equal(rust.as_bytes(), wgsl)) {
            note!(
                out,
                "If `",
                rust,
                "` is not meant to mirror `",
                wgsl,
                "`, write `#[wgsl(as = ..)]` on `",
                via.field,
                "`, with an array of its scalars."
            );
        }
    }

    /// The missing member that a stray field was probably meant for.
    const fn likely_member(&self, slot: usize) -> Option<usize> {
        let field = &self.pairing.slots[slot];
        match (self.nearest_member(field.name(), true), self.pairing.member_at(field.field.offset)) {
            (Some(member), _) => Some(member),
            (None, Some((member, _))) if self.pairing.is_missing(member) => Some(member),
            _ => None,
        }
    }

    /// Faults in names do not cause one another, so one build shows them all.
    const fn list_other_unpaired(&self, explained: Option<usize>, out: &mut Text) {
        let pairing = self.pairing;
        let (mut listed, mut slot, mut member) = (0, 0, 0);
        let mut mentioned = [explained; MAX_LISTED];
        while slot < pairing.slots.len() && listed < MAX_LISTED {
            if !is(self.fault.slot, slot) && pairing.is_stray(slot) {
                match self.likely_member(slot) {
                    Some(likely) if !is(explained, likely) => {
                        note!(
                            out,
                            "`",
                            &pairing.slots[slot],
                            "` has no member either. Did you mean `",
                            pairing.members.name(likely),
                            "`?"
                        );
                        mentioned[listed] = Some(likely);
                    }
                    _ => note!(out, "`", &pairing.slots[slot], "` has no member either."),
                }
                listed += 1;
            }
            slot += 1;
        }
        while member < pairing.members.len && listed < MAX_LISTED && !pairing.slots.is_empty() {
            let mut index = 0;
            while index < MAX_LISTED && !is(mentioned[index], member) {
                index += 1;
            }
            if index == MAX_LISTED && pairing.is_missing(member) {
                note!(out, "There is also no field for ", pairing.members.get(member), ".");
                listed += 1;
            }
            member += 1;
        }
    }
}

const fn is(known: Option<usize>, index: usize) -> bool {
    matches!(known, Some(known) if known == index)
}
