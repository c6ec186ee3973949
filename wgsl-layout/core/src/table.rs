//! The WGSL side: the types that naga laid out, as one byte string.
//!
//! The macro emits a table as a single literal, which costs rustc next to nothing unless it is
//! read. A table is a [`Header`] followed by records, which refer to each other by byte position.
//! No record starts at 0, which so stands for none. A record is a run of little-endian 32-bit words; a string is its length and then its bytes.

use core::mem::offset_of;

use crate::extent::Extent;
use crate::names;
use crate::scalar::Scalar;
use crate::signature::Signature;

pub const WORD: usize = 4;

// Every step counts in rustc's evaluator, and a pattern takes fewer than indices do.
const fn word(bytes: &[u8], at: usize) -> usize {
    let [a, b, c, d, ..] = bytes.split_at(at).1 else { panic!("a table ends early") };
    u32::from_le_bytes([*a, *b, *c, *d]) as usize
}

const fn string(bytes: &[u8], at: usize) -> &[u8] {
    let [a, b, c, d, text @ ..] = bytes.split_at(at).1 else { panic!("a table ends early") };
    text.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize).0
}

/// Defines a record once, for the reader that writes it and the comparison that reads it.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(C)]
        pub struct $name { $($(#[$field_doc])* pub $field: usize),+ }

        impl $name {
            pub const WORDS: usize = [$(stringify!($field)),+].len();

            pub const fn words(&self) -> [usize; Self::WORDS] {
                [$(self.$field),+]
            }

            const fn read(bytes: &[u8], at: usize) -> Self {
                let mut rest = bytes.split_at(at).1;
                $(
                    let [a, b, c, d, ref after @ ..] = *rest else { panic!("a table ends early") };
                    let $field = u32::from_le_bytes([a, b, c, d]) as usize;
                    rest = after;
                )+
                let _ = rest;
                Self { $($field),+ }
            }
        }
    };
}

record! {
    /// The start of a table.
    Header {
        /// A member record that stands for the checked struct, variable or entry point.
        root,
        /// If the root is the element of a variable's runtime-sized array, that array's stride.
        stride,
        /// If the root is a variable whose struct holds only a runtime-sized array, a member record
        /// that stands for that array's element.
        element,
        /// Of the structs and arrays that hold the root, the one that leaves it the least room: a
        /// member record whose offset is that room.
        holder,
        /// 1 if the limits are those of WebGL2.
        webgl2,
        max_vertex_stride,
        max_vertex_attributes,
        /// The bits of the locations that a vertex check was limited to.
        locations,
    }
}

record! {
    /// A type. The meaning of the last three words depends on the tag.
    TypeRecord {
        tag,
        size,
        align,
        /// The size of the widest scalar inside.
        width,
        /// The [`Scalar`]; the element or column type; or the struct's name.
        inner,
        /// Lanes, columns, elements (0 if runtime-sized) or members.
        count,
        /// The stride; or the struct's member records, which its name index follows.
        step,
    }
}

impl TypeRecord {
    pub const SCALAR: usize = 0;
    pub const VECTOR: usize = 1;
    pub const MATRIX: usize = 2;
    pub const ARRAY: usize = 3;
    pub const STRUCT: usize = 4;
}

record! {
    /// A member of a struct, or an input of an entry point.
    MemberRecord {
        name,
        /// For a vertex input, its location.
        offset,
        /// The [`Signature`] of its type.
        signature,
        /// The type as written.
        type_text,
        ty,
        /// The member's alignment, `@align` included.
        align,
        flags,
        file,
        line,
    }
}

impl MemberRecord {
    /// The shader's code names it after a dot, and not only to assign to it.
    pub const READ: usize = 1;
    pub const HAS_LOCATION: usize = 2;
    pub const HAS_SIZE: usize = 4;
    pub const HAS_ALIGN: usize = 8;
    /// The holder is a struct, and not an array.
    pub const NESTS: usize = 16;
    /// The shader may read it from a uniform or an immediate.
    pub const READ_FROM_HOST: usize = 256;
    /// Some variable has the root in an array or in another struct.
    pub const IS_HELD: usize = 512;
}

/// The number of words in a struct's name index: an open-addressed hash table on [`names::key`],
/// whose entries are member numbers counted from 1.
pub const fn index_len(members: usize) -> usize {
    2 * members + 1
}

#[derive(Clone, Copy, Debug)]
pub struct Table<'a>(pub &'a [u8]);

impl<'a> Table<'a> {
    pub const fn header(self) -> Header {
        Header::read(self.0, 0)
    }

    pub const fn root(self) -> Member<'a> {
        self.member(self.header().root)
    }

    /// No struct in the table has more.
    pub const fn most_members(self) -> usize {
        self.0.len() / (MemberRecord::WORDS * WORD)
    }

    pub(crate) const fn holder(self) -> Option<Member<'a>> {
        match self.header().holder {
            0 => None,
            at => Some(self.member(at)),
        }
    }

    const fn ty(self, at: usize) -> Type<'a> {
        Type { table: self, at, record: TypeRecord::read(self.0, at) }
    }

    const fn member(self, at: usize) -> Member<'a> {
        let record = MemberRecord::read(self.0, at);
        Member { name: string(self.0, record.name), ty: self.ty(record.ty), record }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Type<'a> {
    table: Table<'a>,
    /// Identifies the type within its table.
    pub(crate) at: usize,
    pub record: TypeRecord,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Scalar(Scalar),
    Vector(Scalar, usize),
    /// A matrix, as a run of columns, or an array.
    Run(Run<'a>),
    Struct(Members<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub element: Type<'a>,
    pub count: usize,
    pub stride: usize,
}

impl<'a> Type<'a> {
    pub(crate) const fn shape(self) -> Shape<'a> {
        let TypeRecord { tag, inner, count, step, .. } = self.record;
        match tag {
            TypeRecord::SCALAR => Shape::Scalar(Scalar::ALL[inner]),
            TypeRecord::VECTOR => Shape::Vector(Scalar::ALL[inner], count),
            TypeRecord::STRUCT => Shape::Struct(Members { table: self.table, at: step, len: count }),
            _ => Shape::Run(Run { element: self.table.ty(inner), count, stride: step }),
        }
    }

    pub(crate) const fn size(self) -> usize {
        self.record.size
    }

    pub(crate) const fn is(self, tag: usize) -> bool {
        self.record.tag == tag
    }

    pub(crate) const fn is_vec3(self) -> bool {
        self.is(TypeRecord::VECTOR) && self.record.count == 3
    }

    /// The elements, if this is a runtime-sized array.
    pub(crate) const fn runtime_sized(self) -> Option<Run<'a>> {
        match self.shape() {
            Shape::Run(run @ Run { count: 0, .. }) => Some(run),
            _ => None,
        }
    }

    /// The scalar and the number of lanes, if this is a scalar or a vector.
    pub(crate) const fn lanes(self) -> Option<(Scalar, usize)> {
        match self.shape() {
            Shape::Scalar(scalar) => Some((scalar, 1)),
            Shape::Vector(scalar, lanes) => Some((scalar, lanes)),
            _ => None,
        }
    }

    /// What is inside all levels of arrays and columns, and how many levels there are.
    pub(crate) const fn innermost(mut self) -> (Self, usize) {
        let mut depth = 0;
        while let Shape::Run(run) = self.shape() {
            (self, depth) = (run.element, depth + 1);
        }
        (self, depth)
    }

    /// The name, if this is a struct; otherwise nothing.
    pub const fn name(self) -> &'a [u8] {
        if self.is(TypeRecord::STRUCT) { string(self.table.0, self.record.inner) } else { b"" }
    }

    /// The offset and the stride of the runtime-sized array that ends this struct.
    pub const fn tail(self) -> Option<(usize, usize)> {
        let Shape::Struct(members) = self.shape() else {
            return None;
        };
        match members.tail() {
            Some((member, run)) => Some((member.offset(), run.stride)),
            None => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub name: &'a [u8],
    pub ty: Type<'a>,
    pub(crate) record: MemberRecord,
}

impl<'a> Member<'a> {
    pub(crate) const fn offset(&self) -> usize {
        self.record.offset
    }

    pub(crate) const fn location(&self) -> usize {
        self.record.offset
    }

    pub(crate) const fn extent(&self) -> Extent {
        Extent { offset: self.record.offset, size: self.ty.size() }
    }

    pub(crate) const fn has(&self, flag: usize) -> bool {
        self.record.flags & flag != 0
    }

    /// The type as written.
    pub(crate) const fn type_text(&self) -> &'a [u8] {
        string(self.ty.table.0, self.record.type_text)
    }

    pub(crate) const fn file(&self) -> &'a [u8] {
        string(self.ty.table.0, self.record.file)
    }

    pub(crate) const fn place(self) -> Place<'a> {
        Place { file: self.file(), line: self.record.line }
    }

    /// Whether the member is padding, unless a field pairs with it.
    pub(crate) const fn may_be_left_over(&self) -> bool {
        !self.has(MemberRecord::READ) && (matches!(self.name, [b'_', ..]) || names::is_filler(self.name))
    }
}

/// Where a member is declared.
pub(crate) struct Place<'a> {
    pub file: &'a [u8],
    pub line: usize,
}

/// The members of a struct.
#[derive(Clone, Copy)]
pub(crate) struct Members<'a> {
    table: Table<'a>,
    at: usize,
    pub len: usize,
}

impl<'a> Members<'a> {
    /// The record at this position, as the only member of something.
    pub const fn only(table: Table<'a>, at: usize) -> Self {
        Self { table, at, len: 1 }
    }

    pub const fn get(self, index: usize) -> Member<'a> {
        self.table.member(self.position(index))
    }

    // These read one word of a record, by its position there, since each word costs rustc time.
    pub const fn name(self, index: usize) -> &'a [u8] {
        string(self.table.0, word(self.table.0, self.position(index)))
    }

    pub const fn offset(self, index: usize) -> usize {
        word(self.table.0, self.position(index) + offset_of!(MemberRecord, offset) / size_of::<usize>() * WORD)
    }

    pub const fn signature(self, index: usize) -> Signature {
        let at = self.position(index) + offset_of!(MemberRecord, signature) / size_of::<usize>() * WORD;
        Signature(word(self.table.0, at) as u32)
    }

    const fn position(self, index: usize) -> usize {
        self.at + index * MemberRecord::WORDS * WORD
    }

    /// The last member and its elements, if it is a runtime-sized array.
    pub const fn tail(self) -> Option<(Member<'a>, Run<'a>)> {
        let last = self.get(self.len - 1);
        match last.ty.runtime_sized() {
            Some(run) => Some((last, run)),
            None => None,
        }
    }

    /// The members whose names are [`names::alike`] to this one.
    pub const fn alike(self, name: &'a [u8]) -> Alike<'a> {
        Alike { members: self, name, bucket: names::key(name) }
    }

    /// The member of this name or, failing that, the first of a like one.
    pub const fn find(self, name: &'a [u8]) -> Option<usize> {
        let (mut alike, mut found) = (self.alike(name), None);
        while let Some((index, exact)) = alike.advance() {
            if exact {
                return Some(index);
            } else if found.is_none() {
                found = Some(index);
            }
        }
        found
    }
}

pub(crate) struct Alike<'a> {
    members: Members<'a>,
    name: &'a [u8],
    bucket: usize,
}

impl Alike<'_> {
    /// The next member, and whether its name is exactly the one sought.
    pub const fn advance(&mut self) -> Option<(usize, bool)> {
        let members = self.members;
        loop {
            let at = members.position(members.len) + self.bucket % index_len(members.len) * WORD;
            self.bucket += 1;
            let Some(index) = word(members.table.0, at).checked_sub(1) else {
                return None;
            };
            let name = members.name(index);
            if names::equal(name, self.name) {
                return Some((index, true));
            } else if names::alike(name, self.name) {
                return Some((index, false));
            }
        }
    }
}
