//! Writing naga's types as the table that the core compares against.

use naga::{ArraySize, Handle, ScalarKind, Type, TypeInner, VectorSize};
use wgsl_layout_core::names;
use wgsl_layout_core::scalar::Scalar;
use wgsl_layout_core::signature::Signature;
use wgsl_layout_core::table::{self, Header, MemberRecord, TypeRecord, WORD};

use crate::lower::{Lowered, Member};
use crate::portability::Alignments;
use crate::scan::Place;

pub(crate) struct TableWriter<'l, 'm> {
    lowered: &'l Lowered<'m>,
    alignments: &'l Alignments,
    /// The subject lies in a uniform or an immediate, which only the host writes.
    pub is_from_host: bool,
    bytes: Vec<u8>,
    /// By the index of each of naga's types.
    written: Vec<Option<WrittenType>>,
    /// The last file name that was written, and where.
    file: Option<(&'l str, usize)>,
}

#[derive(Clone, Copy)]
pub(crate) struct WrittenType {
    at: usize,
    /// The size of its widest scalar.
    width: usize,
    signature: Signature,
}

/// A member that is ready to be written.
pub(crate) struct Entry {
    record: MemberRecord,
    key: usize,
    width: usize,
}

impl<'l, 'm> TableWriter<'l, 'm> {
    pub fn new(lowered: &'l Lowered<'m>, alignments: &'l Alignments) -> Self {
        let mut bytes = Vec::with_capacity(1024);
        bytes.resize(Header::WORDS * WORD, 0);
        Self {
            lowered,
            alignments,
            is_from_host: false,
            bytes,
            written: vec![None; lowered.module.types.len()],
            file: None,
        }
    }

    /// Writes a member that belongs to no struct, with the offset and the flags of `extra`.
    pub fn lone(
        &mut self,
        name: &str,
        type_text: &str,
        place: Place<'l>,
        ty: WrittenType,
        extra: MemberRecord,
    ) -> usize {
        let mut entry = self.entry_of(name, type_text, place, ty);
        entry.record =
            MemberRecord { offset: extra.offset, align: 1, flags: extra.flags | MemberRecord::READ, ..entry.record };
        self.members(&[entry])
    }

    pub fn finish(mut self, header: Header) -> Vec<u8> {
        let end = self.words(&header.words());
        self.bytes.copy_within(end.., 0);
        self.bytes.truncate(end);
        self.bytes
    }

    fn words(&mut self, mut words: &[usize]) -> usize {
        let at = self.bytes.len();
        self.bytes.resize(at + words.len() * WORD, 0);
        let mut free = &mut self.bytes[at..];
        while let ([word, rest @ ..], [a, b, c, d, after @ ..]) = (words, free) {
            [*a, *b, *c, *d] = (*word as u32).to_le_bytes();
            (words, free) = (rest, after);
        }
        at
    }

    fn string(&mut self, text: &str) -> usize {
        let at = self.bytes.len();
        self.bytes.extend_from_slice(&(text.len() as u32).to_le_bytes());
        self.bytes.extend_from_slice(text.as_bytes());
        at
    }

    fn entry_of(&mut self, name: &str, type_text: &str, place: Place<'l>, ty: WrittenType) -> Entry {
        let file = match self.file {
            Some((name, at)) if std::ptr::eq(name, place.file) => at,
            _ => self.string(place.file),
        };
        self.file = Some((place.file, file));
        let (key, name, type_text) = (names::key(name.as_bytes()), self.string(name), self.string(type_text));
        let (signature, line) = (ty.signature.0 as usize, place.line);
        let record = MemberRecord { name, type_text, ty: ty.at, signature, offset: 0, align: 0, flags: 0, file, line };
        Entry { record, key, width: ty.width }
    }

    /// Prepares a member. `position` is its offset, or its location.
    pub fn entry(&mut self, member: &Member<'l>, position: u32) -> Entry {
        let (name, syntax) = (member.name(), member.syntax);
        let ty = self.ty(member.laid_out.ty);
        let mut entry = self.entry_of(name, &member.type_text(), member.place(), ty);
        let stated =
            if syntax.align.is_some() { self.alignments.get(&(member.owner, member.index)).copied() } else { None };
        entry.record.offset = position as usize;
        entry.record.align = stated.unwrap_or(self.lowered.align(member.laid_out.ty)) as usize;
        entry.record.flags = (self.lowered.slice.module.reads_member_of(member.file, name) as usize
            * MemberRecord::READ)
            | (syntax.has_location as usize * MemberRecord::HAS_LOCATION)
            | (syntax.has_size as usize * MemberRecord::HAS_SIZE)
            | (stated.is_some() as usize * MemberRecord::HAS_ALIGN);
        if self.is_from_host && entry.record.flags & MemberRecord::READ != 0 {
            let is_read =
                self.lowered.slice.module.may_read_from_host(member.file, self.lowered.name(member.owner), name);
            entry.record.flags |= is_read as usize * MemberRecord::READ_FROM_HOST;
        }
        entry
    }

    /// Writes member records, and their name index.
    fn members(&mut self, entries: &[Entry]) -> usize {
        let (at, len) = (self.bytes.len(), table::index_len(entries.len()));
        let (mut index, mut number) = (vec![0; len], 0);
        for entry in entries {
            self.words(&entry.record.words());
            let mut bucket = entry.key % len;
            while index[bucket] != 0 {
                bucket = (bucket + 1) % len;
            }
            number += 1;
            index[bucket] = number;
        }
        self.words(&index);
        at
    }

    pub fn structure(&mut self, name: &str, size: usize, entries: &[Entry]) -> WrittenType {
        let (mut align, mut width) = (1, 1);
        for entry in entries {
            (align, width) = (align.max(entry.record.align), width.max(entry.width));
        }
        let (inner, step) = (self.string(name), self.members(entries));
        self.record(
            TypeRecord { tag: TypeRecord::STRUCT, size, align, width, inner, count: entries.len(), step },
            Signature::NONE,
        )
    }

    fn record(&mut self, record: TypeRecord, signature: Signature) -> WrittenType {
        WrittenType { at: self.words(&record.words()), width: record.width, signature }
    }

    fn lanes(&mut self, of: naga::Scalar, lanes: Option<VectorSize>) -> WrittenType {
        let (width, count) = (of.width as usize, lanes.map_or(1, |lanes| lanes as usize));
        let align = lanes.map_or(1, |lanes| naga::proc::Alignment::from(lanes) * 1) as usize * width;
        let tag = if lanes.is_some() { TypeRecord::VECTOR } else { TypeRecord::SCALAR };
        self.record(
            TypeRecord { tag, size: count * width, align, width, inner: scalar(of) as usize, count, step: 0 },
            Signature::flat(scalar(of), count * width),
        )
    }

    /// Writes a host-shareable type.
    pub fn ty(&mut self, handle: Handle<Type>) -> WrittenType {
        if let Some(written) = self.written[handle.index()] {
            return written;
        }
        let lowered = self.lowered;
        let (size, align) = (lowered.size(handle) as usize, lowered.align(handle) as usize);
        let written = match *lowered.inner(handle) {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => self.lanes(scalar, None),
            TypeInner::Vector { size, scalar } => self.lanes(scalar, Some(size)),
            TypeInner::Matrix { columns, rows, scalar } => {
                let (WrittenType { at: inner, width, signature }, count) =
                    (self.lanes(scalar, Some(rows)), columns as usize);
                let record =
                    TypeRecord { tag: TypeRecord::MATRIX, size, align, width, inner, count, step: size / count };
                self.record(record, signature.columns(record.step, size))
            }
            TypeInner::Array { base, size: count, stride } => {
                let (WrittenType { at: inner, width, signature }, step) = (self.ty(base), stride as usize);
                let count = if let ArraySize::Constant(count) = count { count.get() as usize } else { 0 };
                let signature = match lowered.inner(base) {
                    TypeInner::Scalar(_) | TypeInner::Atomic(_) => signature.resized(count * step),
                    _ => signature.columns(step, count * step),
                };
                self.record(TypeRecord { tag: TypeRecord::ARRAY, size, align, width, inner, count, step }, signature)
            }
            _ => {
                let mut entries = Vec::new();
                for member in lowered.members(handle) {
                    entries.push(self.entry(&member, member.laid_out.offset));
                }
                self.structure(lowered.name(handle), size, &entries)
            }
        };
        self.written[handle.index()] = Some(written);
        written
    }
}

pub(crate) fn scalar(scalar: naga::Scalar) -> Scalar {
    match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 2) => Scalar::F16,
        (ScalarKind::Float, 4) => Scalar::F32,
        (ScalarKind::Float | ScalarKind::AbstractFloat, _) => Scalar::F64,
        (ScalarKind::Uint, 2) => Scalar::U16,
        (ScalarKind::Uint, 4) => Scalar::U32,
        (ScalarKind::Uint, _) => Scalar::U64,
        (ScalarKind::Sint, 2) => Scalar::I16,
        (ScalarKind::Sint, 4) => Scalar::I32,
        (ScalarKind::Sint | ScalarKind::AbstractInt, _) => Scalar::I64,
        (ScalarKind::Bool, _) => Scalar::Bool,
    }
}
