//! Whether every scalar that the shader reads is a Rust scalar of that kind, at that place.

use super::fault::Cause;
use super::queue::{Queue, Subject, Via};
use super::shapes::{pair_by_name, unwrapped};
use crate::layout::{Kind, Layout};
use crate::names;
use crate::region::Region;
use crate::scalar::Scalar;
use crate::slot::Cover;
use crate::table::{Members, Run, Shape, Type, TypeRecord};

/// Arrays are compared by stride and one element, and like structs once, so a walk is short. Only
/// a deep tree of structs on one side, against flat data on the other, can reach these limits.
const MAX_STEPS: usize = 10_000;
const MAX_DEPTH: usize = 40;

/// The comparison of one field's scalars.
pub(crate) struct Walk<'q, 'r, 'a> {
    queue: &'q mut Queue<'r, 'a>,
    pub via: Via<'a>,
    steps: usize,
    depth: usize,
}

impl<'q, 'r, 'a> Walk<'q, 'r, 'a> {
    pub const fn new(queue: &'q mut Queue<'r, 'a>, via: Via<'a>) -> Self {
        Self { queue, via, steps: 0, depth: 0 }
    }

    /// Queues the structs inside two types that have the same levels of arrays. This comes before
    /// sizes are compared, because a wrong size often has its cause inside.
    pub const fn meet_structs(&mut self, layout: &'a Layout<'a>, ty: Type<'a>, padded: bool) {
        let ((layout, arrays), (ty, wgsl_arrays)) = (layout.innermost(), ty.innermost());
        let layout = unwrapped(layout, ty);
        if arrays == wgsl_arrays && pair_by_name(layout, ty) {
            let via = Via { arrays: self.via.arrays + arrays, padded: padded && arrays == 0, ..self.via };
            self.queue.add(Subject { layout, ty, via: Some(via) });
        }
    }

    /// Compares a WGSL value that lies `at` bytes into the region.
    pub const fn agrees(&mut self, mut region: Region<'_, 'a>, ty: Type<'a>, mut at: usize) -> Result<(), Cause<'a>> {
        self.steps += 1;
        if !self.queue.take_step() || self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            return Err(Cause::TooIntricate);
        }
        let shape = ty.shape();
        if let Shape::Run(run) = shape {
            return self.run(region, run, at, ty.is(TypeRecord::ARRAY) as usize);
        }
        loop {
            if let (Region::Type(layout), 0) = (region, at) {
                if layout.size == ty.size() && pair_by_name(layout, ty) {
                    self.queue.add(Subject { layout, ty, via: Some(self.via) });
                    return Ok(());
                }
            }
            match region.piece_at(at) {
                Some(piece) if at + ty.size() <= piece.offset + piece.size => {
                    (region, at) = (piece.region, at - piece.offset);
                }
                _ => break,
            }
        }

        self.depth += 1;
        match (region, shape) {
            (Region::Any, _) | (_, Shape::Run(_)) => {}
            (_, Shape::Scalar(scalar)) => attempt!(lanes_agree(region, scalar, 1, at)),
            (_, Shape::Vector(scalar, lanes)) => attempt!(lanes_agree(region, scalar, lanes, at)),
            (_, Shape::Struct(members)) => {
                let (mut index, all) = (0, Cover { first: 0, last: members.len - 1 });
                while index < members.len {
                    let member = members.get(index);
                    if !member.may_be_left_over() {
                        attempt!(is_not_crossed(region, at + member.offset(), members, index, all));
                        attempt!(self.agrees(region, member.ty, at + member.offset()));
                    }
                    index += 1;
                }
            }
        }
        self.depth -= 1;
        if matches!(shape, Shape::Scalar(_)) || region.has_whole_pieces(at, ty.size()) {
            Ok(())
        } else {
            Err(Cause::Straddles(ty))
        }
    }

    /// Compares the elements of an array (`arrays` is 1) or the columns of a matrix (0).
    pub const fn run(
        &mut self,
        mut region: Region<'_, 'a>,
        run: Run<'a>,
        mut at: usize,
        arrays: usize,
    ) -> Result<(), Cause<'a>> {
        let span = (run.count - 1) * run.stride + run.element.size();
        while let Some(piece) = region.piece_at(at) {
            // A run of one element is still compared with an array by stride.
            let is_the_array =
                run.count == 1 && matches!(region, Region::Type(Layout { kind: Kind::Array { len: 1, .. }, .. }));
            if is_the_array || at + span > piece.offset + piece.size {
                break;
            }
            (region, at) = (piece.region, at - piece.offset);
        }

        (self.depth, self.via.arrays) = (self.depth + 1, self.via.arrays + arrays);
        match region {
            Region::Any => {}
            Region::Type(Layout { kind: Kind::Array { element, len }, size, .. }) => {
                if !stride_fits(element.size, run) {
                    return Err(Cause::Stride { rust: element.size, wgsl: run });
                }
                attempt!(self.agrees(region, run.element, at));
                if element.size * *len < *size || !run.stride.is_multiple_of(element.size) {
                    attempt!(self.agrees(region, run.element, at + (run.count - 1) * run.stride));
                }
            }
            // Hand each field the elements that lie in it.
            _ => {
                let mut done = 0;
                while done < run.count {
                    let start = at + done * run.stride;
                    let count = match region.piece_at(start) {
                        Some(piece) if start + run.stride + run.element.size() <= piece.offset + piece.size => {
                            (piece.offset + piece.size - start - run.element.size()) / run.stride + 1
                        }
                        _ => 1,
                    };
                    let count = if count < run.count - done { count } else { run.count - done };
                    attempt!(match count {
                        1 => self.agrees(region, run.element, start),
                        _ => self.run(region, Run { count, ..run }, start, 0),
                    });
                    if matches!(run.element.shape(), Shape::Run(_)) && straddles(region, start, run.element.size()) {
                        return Err(Cause::Straddles(run.element));
                    }
                    done += count;
                }
            }
        }
        (self.depth, self.via.arrays) = (self.depth - 1, self.via.arrays - arrays);
        Ok(())
    }
}

const fn straddles(region: Region, at: usize, size: usize) -> bool {
    let lies_in_one = matches!(region.piece_at(at), Some(piece) if at + size <= piece.offset + piece.size);
    !lies_in_one && !region.has_whole_pieces(at, size)
}

/// Names do not pair here, but they can still show that two fields are the wrong way round. The
/// member `index` lies at `at`, and the region holds the members `among`.
pub(super) const fn is_not_crossed<'a>(
    region: Region<'_, 'a>,
    at: usize,
    members: Members<'a>,
    index: usize,
    among: Cover,
) -> Result<(), Cause<'a>> {
    let Some(field) = region.field_at(at) else { return Ok(()) };
    match members.find(names::bare(field.name)) {
        Some(namesake) if field.offset == at && among.first <= namesake && namesake <= among.last => {
            let (start, its_start) = (members.offset(index), members.offset(namesake));
            if (start <= its_start && its_start < start + field.size()) || members.get(namesake).may_be_left_over() {
                return Ok(());
            }
            Err(Cause::Crossed { field: field.name, member: members.name(index) })
        }
        _ => Ok(()),
    }
}

/// Whether Rust elements of this size are the run's elements, or a flattening of them.
const fn stride_fits(rust: usize, mut run: Run) -> bool {
    loop {
        if rust == run.stride {
            return true;
        }
        match run.element.shape() {
            Shape::Run(inner) => run = inner,
            _ => return rust > 0 && rust <= run.element.record.width,
        }
    }
}

const fn lanes_agree<'a>(region: Region<'_, 'a>, wgsl: Scalar, lanes: usize, start: usize) -> Result<(), Cause<'a>> {
    let end = start + lanes * wgsl.size();
    if let Region::Type(Layout { kind: Kind::Array { element, len }, .. }) = region {
        if matches!(element.kind, Kind::Scalar(rust) if rust.is(wgsl))
            && start.is_multiple_of(element.size)
            && end <= element.size * *len
        {
            return Ok(());
        }
    }
    let mut at = start;
    while at < end {
        match region.first_typed(at, wgsl.size()) {
            (Region::Any, _) => {}
            (Region::Type(layout @ Layout { kind: Kind::Opaque(_), .. }), _) => return Err(Cause::Opaque(layout)),
            (Region::Type(Layout { kind: Kind::Scalar(rust), .. }), 0) if rust.is(wgsl) => {}
            _ if wgsl.is(Scalar::U32) && is_packed_word(region, at) => {}
            (Region::Type(layout), _) => {
                return Err(Cause::Scalar { rust: layout.scalar(), wgsl });
            }
            _ => return Err(Cause::Scalar { rust: None, wgsl }),
        }
        at += wgsl.size();
    }
    Ok(())
}

/// Small scalars make a `u32` when they are grouped as one. A longer array of them is a blob.
const fn is_packed_word(mut region: Region, mut at: usize) -> bool {
    while let Some(piece) = region.piece_at(at) {
        if piece.offset + piece.size < at + 4 {
            break;
        }
        (region, at) = (piece.region, at - piece.offset);
    }
    let is_blob = matches!(region, Region::Type(Layout { kind: Kind::Array { .. }, size, .. }) if *size > 4);
    !is_blob && region.is_packed_at(at)
}
