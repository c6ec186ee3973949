//! How much room a struct has where it is nested or in an array, which bounds the option `size`.

use naga::TypeInner;

use crate::Module;
use crate::module::Item;

/// A struct or a variable that holds another struct, and the bytes that it leaves each one.
pub(super) struct Holder<'m> {
    pub item: Item<'m>,
    pub room: usize,
}

impl Module {
    /// `name` and `size` are those of the struct in naga.
    pub(super) fn tightest_holder(&self, structure: Item, name: &str, size: usize) -> Option<Holder<'_>> {
        // A holder that cannot be laid out shows no room to spare.
        let holders = self.holders_of(structure.id).into_iter();
        holders.map(|item| Holder { item, room: self.room_in(item, name).unwrap_or(size) }).min_by_key(|it| it.room)
    }

    fn room_in(&self, holder: Item, name: &str) -> Option<usize> {
        let (lowered, bound) = self.lower_bound(holder, None).ok()?;
        let members = lowered.members(bound.holder);
        let ends = members.iter().skip(1).map(|next| next.laid_out.offset).chain([lowered.size(bound.holder)]);
        let rooms = members.iter().zip(ends).filter_map(|(member, end)| {
            let (mut ty, mut room) = (member.laid_out.ty, end - member.laid_out.offset);
            while let TypeInner::Array { base, stride, .. } = *lowered.inner(ty) {
                (ty, room) = (base, stride);
            }
            (lowered.name(ty) == name).then_some(room as usize)
        });
        rooms.min()
    }
}
