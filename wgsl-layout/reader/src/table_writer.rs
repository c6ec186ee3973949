//! Writing naga's types as the table that the core compares against.

use naga::{ArraySize, Handle, ScalarKind, Type, TypeInner, VectorSize};
use wgsl_layout_core::names;
use wgsl_layout_core::scalar::Scalar;
use wgsl_layout_core::table::{self, Header, MemberRecord, TypeRecord, WORD};

use crate::lower::{Lowered, Member};
use crate::portability::Alignments;
use crate::scan::Place;

pub(crate) struct TableWriter<'l, 'm> {
    lowered: &'l Lowered<'m>,
    alignments: &'l Alignments,
    bytes: Vec<u8>,
    /// The position and the width of each of naga's types that was written.
    written: Vec<Option<(usize, usize)>>,
    /// The last file name that was written, and where.
    file: Option<(&'l str, usize)>,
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
        Self { lowered, alignments, bytes, written: vec![None; lowered.module.types.len()], file: None }
    }

    /// Ends the table. Its root has this name and place, and the type written at `ty`.
    pub fn finish(
        mut self,
        name: &str,
        type_text: &str,
        place: Place<'l>,
        ty: (usize, usize),
        header: Header,
    ) -> Vec<u8> {
        let mut root = self.entry_of(name, type_text, place, ty);
        root.record.flags = MemberRecord::READ;
        root.record.align = 1;
        let header = Header { root: self.members(&[root]), ..header };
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

    fn entry_of(&mut self, name: &str, type_text: &str, place: Place<'l>, (ty, width): (usize, usize)) -> Entry {
        let file = match self.file {
            Some((name, at)) if std::ptr::eq(name, place.file) => at,
            _ => self.string(place.file),
        };
        self.file = Some((place.file, file));
        let (key, name, type_text) = (names::key(name.as_bytes()), self.string(name), self.string(type_text));
        Entry {
            record: MemberRecord { name, type_text, ty, offset: 0, align: 0, flags: 0, file, line: place.line },
            key,
            width,
        }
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
        entry.record.flags = (self.lowered.slice.module.reads(name) as usize * MemberRecord::READ)
            | (syntax.has_location as usize * MemberRecord::HAS_LOCATION)
            | (syntax.has_size as usize * MemberRecord::HAS_SIZE)
            | (stated.is_some() as usize * MemberRecord::HAS_ALIGN);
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

    pub fn structure(&mut self, name: &str, size: usize, entries: &[Entry]) -> (usize, usize) {
        let (mut align, mut width) = (1, 1);
        for entry in entries {
            (align, width) = (align.max(entry.record.align), width.max(entry.width));
        }
        let (inner, step) = (self.string(name), self.members(entries));
        self.record(TypeRecord { tag: TypeRecord::STRUCT, size, align, width, inner, count: entries.len(), step })
    }

    fn record(&mut self, record: TypeRecord) -> (usize, usize) {
        (self.words(&record.words()), record.width)
    }

    fn lanes(&mut self, of: naga::Scalar, lanes: Option<VectorSize>) -> (usize, usize) {
        let (width, count) = (of.width as usize, lanes.map_or(1, |lanes| lanes as usize));
        let align = lanes.map_or(1, |lanes| naga::proc::Alignment::from(lanes) * 1) as usize * width;
        let tag = if lanes.is_some() { TypeRecord::VECTOR } else { TypeRecord::SCALAR };
        self.record(TypeRecord { tag, size: count * width, align, width, inner: scalar(of) as usize, count, step: 0 })
    }

    /// Writes a host-shareable type, and returns its position and the width of its widest scalar.
    pub fn ty(&mut self, handle: Handle<Type>) -> (usize, usize) {
        if let Some(written) = self.written[handle.index()] {
            return written;
        }
        let lowered = self.lowered;
        let (size, align) = (lowered.size(handle) as usize, lowered.align(handle) as usize);
        let written = match *lowered.inner(handle) {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => self.lanes(scalar, None),
            TypeInner::Vector { size, scalar } => self.lanes(scalar, Some(size)),
            TypeInner::Matrix { columns, rows, scalar } => {
                let ((inner, width), count) = (self.lanes(scalar, Some(rows)), columns as usize);
                self.record(TypeRecord {
                    tag: TypeRecord::MATRIX,
                    size,
                    align,
                    width,
                    inner,
                    count,
                    step: size / count,
                })
            }
            TypeInner::Array { base, size: count, stride } => {
                let (inner, width) = self.ty(base);
                let count = if let ArraySize::Constant(count) = count { count.get() as usize } else { 0 };
                self.record(TypeRecord {
                    tag: TypeRecord::ARRAY,
                    size,
                    align,
                    width,
                    inner,
                    count,
                    step: stride as usize,
                })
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
