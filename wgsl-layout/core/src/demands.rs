//! What the shader demands of a struct whose types are not known. The macros work this out natively,
//! and rustc then holds the real struct against it.

use crate::buffer::pairing::Pairing;
use crate::buffer::{Room, agreement, shapes, start};
use crate::fingerprint::{self, Fingerprint, role};
use crate::layout::Layout;
use crate::names;
use crate::rules::Asker;
use crate::slot::Cover;
use crate::table::{Member, Members, Run, Shape, Table, Type, TypeRecord};

pub struct Demands {
    /// The size that the struct must have, unless that depends on its types.
    pub size: Option<usize>,
    /// A struct with this fingerprint agrees.
    pub plain: Option<Fingerprint>,
}

/// The types in `layout` need only be stand-ins. Calls `offset` with the index of each field that
/// starts a member, and that member's offset.
pub fn demands<'a>(
    layout: &'a Layout<'a>,
    table: Table<'a>,
    asker: Asker<'a>,
    room: Room<'_, 'a>,
    mut offset: impl FnMut(usize, usize),
) -> Demands {
    let (subject, root, rules) = start(layout, table, asker);
    let pairing = &Pairing::new(root, subject, &rules, room.slots, room.owners, false);
    // A tuple's fields pair by their sizes wherever the two sides do not have as many.
    let is_tuple = shapes::is_tuple(layout);
    let is_complete =
        pairing.fault.is_none() && !(is_tuple && (0..pairing.members.len).any(|it| pairing.is_padding(it)));
    if (is_complete || !is_tuple) && !pairing.whole {
        for (index, slot) in pairing.slots.iter().enumerate() {
            match slot.covers {
                Some(Cover { first, .. }) if pairing.owner(first) == Some(index) => {
                    offset(slot.top.index, pairing.members.offset(first));
                }
                _ => {}
            }
        }
    }
    let size = agreement::fixed_size(pairing).filter(|_| is_complete || pairing.members.tail().is_none());
    Demands { size, plain: if is_complete { Plain::new().pairs(pairing, size) } else { None } }
}

/// The fingerprint of a type that has the names of the table's struct, in their order.
pub fn plain_struct(table: Table) -> Option<Fingerprint> {
    let ty = table.root().ty;
    (ty.is(TypeRecord::STRUCT) && ty.tail().is_none()).then(|| Plain::new().member(ty))?
}

/// Works out the fingerprints of the plain spellings of WGSL types.
struct Plain {
    /// A type is walked once for each use, so a deep tree is left to the comparison.
    members_left: usize,
}

impl Plain {
    fn new() -> Self {
        Self { members_left: 1 << 16 }
    }

    fn pairs(&mut self, pairing: &Pairing, size: Option<usize>) -> Option<Fingerprint> {
        let ((names, roles), tail) = (pairing.subject.layout.naming()?, pairing.members.tail());
        let has_slice = pairing.slots.last().is_some_and(|slot| slot.is_slice());
        let has_array = has_slice || pairing.rules.tail.is_some();
        let is_oversize = pairing.rules.size.is_some_and(|size| agreement::oversize(pairing, size).is_some());
        if pairing.whole || is_oversize || (has_array && tail.is_none()) {
            return None;
        }
        let size = if has_slice { tail?.0.offset() } else { size? };
        let (mut whole, mut index) = (Fingerprint::structure(names, size), 0);
        while let Some(slot) = pairing.slots.get(index) {
            let end = pairing.group_end(index);
            match (slot.covers, &roles[index..end]) {
                (None, [role::PADDING]) => {}
                (Some(Cover { first, last }), roles) => {
                    self.add(&mut whole, pairing.members, first..last + 1, roles)?
                }
                _ => return None,
            }
            index = end;
        }
        if pairing.rules.tail.is_some() {
            whole.add(size, &self.member(tail?.0.ty)?);
        }
        Some(whole)
    }

    /// Adds the fields, in these roles, that together stand for some members.
    fn add(
        &mut self,
        whole: &mut Fingerprint,
        members: Members,
        covered: core::ops::Range<usize>,
        roles: &[u8],
    ) -> Option<()> {
        let is_data = |role: &u8| matches!(*role, role::DATA | role::STAND_IN);
        let (first, count) = (members.get(covered.start), covered.len());
        match (roles, count) {
            ([role::BITCAST], 1) if first.ty.runtime_sized().is_none() => {
                whole.add(first.offset(), &Fingerprint::bitcast(first.ty.size()));
            }
            ([only], 1) if is_data(only) => whole.add(first.offset(), &self.member(first.ty)?),
            // Like members, as the elements of an array.
            ([only], _) if is_data(only) && first.ty.lanes().is_some() => {
                let run =
                    Run { element: first.ty, count, stride: first.ty.size().next_multiple_of(first.ty.record.align) };
                let is_element = |(nth, member): (usize, Member)| {
                    member.ty.at == first.ty.at && member.offset() == first.offset() + nth * run.stride
                };
                covered.map(|index| members.get(index)).enumerate().all(is_element).then_some(())?;
                whole.add(first.offset(), &self.run(run)?.forbidding_others());
            }
            // A field for each lane.
            (_, 1) if roles.iter().all(is_data) => {
                let (scalar, lanes) = first.ty.lanes().filter(|(_, lanes)| *lanes == roles.len())?;
                (0..lanes)
                    .for_each(|lane| whole.add(first.offset() + lane * scalar.size(), &Fingerprint::scalar(scalar)));
            }
            _ => return None,
        }
        Some(())
    }

    /// With the spellings that the type forbids.
    fn member(&mut self, ty: Type) -> Option<Fingerprint> {
        let plain = self.spelt(ty)?;
        Some(if ty.innermost().0.is(TypeRecord::STRUCT) { plain } else { plain.forbidding_others() })
    }

    /// With the spellings that the type allows, unless there is a struct in it.
    fn spelt(&mut self, ty: Type) -> Option<Fingerprint> {
        match ty.shape() {
            Shape::Scalar(scalar) => Some(Fingerprint::scalar(scalar)),
            Shape::Vector(scalar, lanes) => {
                Some(Fingerprint::scalar(scalar).array(scalar.size(), lanes, ty.size()).or_four_lanes())
            }
            Shape::Run(run) => self.run(run),
            Shape::Struct(members) => self.structure(members, ty.size()),
        }
    }

    fn run(&mut self, Run { element, count, stride }: Run) -> Option<Fingerprint> {
        let lane = self.spelt(element)?;
        let array = lane.array(stride, count, stride * count);
        let is_columns = element.is(TypeRecord::VECTOR) && count > 1 && !array.is_flat();
        Some(if is_columns { array.or_four_lanes() } else { array })
    }

    fn structure(&mut self, members: Members, size: usize) -> Option<Fingerprint> {
        self.members_left = self.members_left.checked_sub(members.len)?;
        let data =
            || (0..members.len).map(|index| (index, members.get(index))).filter(|(_, member)| !is_filler(member));
        let mut whole = Fingerprint::structure(fingerprint::names(data().map(|(_, member)| member.name)), size);
        for (index, member) in data() {
            // Members whose names are alike pair by their exact names, which the hash does not show.
            let mut alike = members.alike(member.name);
            if alike.advance()?.0 != index || alike.advance().is_some() {
                return None;
            }
            whole.add(member.offset(), &self.member(member.ty)?);
        }
        Some(whole)
    }
}

/// Whether a member is padding whatever the fields are called.
fn is_filler(member: &Member) -> bool {
    member.may_be_left_over() && names::is_filler(member.name) && matches!(member.name, [b'_', ..] | [.., b'0'..=b'9'])
}
