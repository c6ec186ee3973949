//! The words for faults in names.

use super::context::Report;
use crate::names::{self, Nearest};
use crate::table::MemberRecord;
use crate::text::Text;

/// How many further unknown names one message lists.
const MAX_LISTED: usize = 6;
const MAX_TRIED: usize = 64;

impl Report<'_, '_, '_> {
    /// Names the WGSL struct, with the place of its first member.
    const fn write_struct(&self, out: &mut Text) {
        say!(out, "WGSL's `", self.pairing.subject.ty, "`", self.pairing.members.get(0).place());
    }

    /// An edit distance is slow, so in a large struct only the members around `near` are tried.
    const fn nearest_member(&self, name: &[u8], near: usize) -> Option<usize> {
        let (mut nearest, mut best, mut index) = (Nearest::to(name), None, near.saturating_sub(MAX_TRIED / 2));
        let end = index + MAX_TRIED;
        while index < self.pairing.members.len && index < end {
            if nearest.offer(self.pairing.members.name(index)) {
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
        let near = if let Some(slot) = self.fault.slot { slot } else { 0 };
        if let Some(member) = self.nearest_member(name.as_bytes(), near) {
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
                match self.nearest_member(name, slot) {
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

    pub(super) const fn ignored_but_read(&self, out: &mut Text) {
        say!(out, self.path(), " ignores ", self.member(), ", which the shader reads", self.member().place());
        note!(
            out,
            "Only the host writes a uniform or an immediate, so the shader would read padding. Give the member a field, and take it out of `ignore`."
        );
    }

    pub(super) const fn crossed(&self, field: &str, member: &[u8], out: &mut Text) {
        let outer = self.member();
        say!(out, self.path(), " has `", field, "` where ", outer, " reads `", member, "`", outer.place());
        note!(out, "The shader has a `", field, "` too, at another offset.");
    }

    /// The map marks the other names that are left over, and the fix pairs them.
    pub(super) const fn unpaired(&self, out: &mut Text) {
        if self.fault.slot.is_none() {
            return self.no_field(out);
        }
        say!(out, self.path(), " has no member in ");
        self.write_struct(out);
        let (pairing, slot) = (self.pairing, self.slot());
        match pairing.member_at(slot.field.offset) {
            Some((index, member)) if pairing.is_missing(index) => {
                note!(out, "In its place the shader has ", member, member.place(), ".");
            }
            Some((index, _)) if pairing.is_paired(index) => {}
            _ => note!(
                out,
                "The shader reads nothing there. If it is only padding, write `#[wgsl(skip)]` on it",
                if slot.field.is_positional() { "." } else { ", or start its name with `_`." }
            ),
        }
    }

    const fn no_field(&self, out: &mut Text) {
        let (pairing, member) = (self.pairing, self.member());
        say!(out, self.path(), " has no field for ", member, member.place());
        let Some(slot) = pairing.padding_over(self.member_index()) else { return };
        note!(out, "In its place lies `", &pairing.slots[slot], "`, which counts as padding.");
        if member.has(MemberRecord::READ) {
            note!(out, "The shader reads `", member.name, "`.");
        } else {
            note!(
                out,
                "If the host never sets `",
                member.name,
                "`, write `ignore = [\"",
                member.name,
                "\"]` in `#[wgsl(..)]`, which leaves that member unchecked."
            );
        }
    }
}
