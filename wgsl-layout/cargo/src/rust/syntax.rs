//! One Rust file as plain data: its types, the shaders that it names and the checks that it has.

use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

#[derive(Default)]
pub struct Syntax {
    pub types: Vec<Definition>,
    pub aliases: HashMap<String, Type>,
    /// The full path of each name that a `use` brings in.
    pub imports: HashMap<String, Vec<String>>,
    /// String literals that end like a shader's path, outside of checks.
    pub shader_paths: Vec<String>,
    /// Each word that starts with a capital, as a type's name does.
    pub type_names: HashSet<String>,
    pub tables: Vec<Table>,
    pub assertions: Vec<WrittenCheck>,
}

/// A struct or a fieldless enum whose layout is defined, by its `repr` or by encase.
pub struct Definition {
    pub name: String,
    pub line: usize,
    pub lines: RangeInclusive<usize>,
    /// The byte at which another derive can stand without rustfmt merging it into the one before.
    pub derive_at: usize,
    /// The end of its attributes.
    pub item_at: usize,
    pub kind: Kind,
    pub is_generic: bool,
    /// It has a `#[cfg]`.
    pub is_conditional: bool,
    /// The `N` of `repr(align(N))`.
    pub align: Option<usize>,
    pub fields: Vec<Field>,
    pub derive: Option<Derive>,
    pub checks: Vec<WrittenCheck>,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    ReprC,
    Transparent,
    /// It derives `ShaderType`, and has no `repr(C)`.
    Encase,
    /// With the name of its integer.
    Enum(String),
}

/// A `WgslLayout` derive that is already there.
pub struct Derive {
    /// The predicate of its `cfg_attr`.
    pub condition: Option<String>,
}

pub struct Field {
    /// In a tuple struct, its number.
    pub name: String,
    pub line: usize,
    /// The end of its attributes.
    pub start: usize,
    pub ty: Type,
    /// It has a `#[wgsl(..)]` already.
    pub has_options: bool,
}

#[derive(Clone)]
pub enum Type {
    /// A path, and its first type argument.
    Path(Vec<String>, Option<Box<Type>>),
    /// An array, with its length if that is a literal.
    Array(Box<Type>, Option<usize>),
    Other,
}

/// The `attributes` of a `VertexBufferLayout` whose stride is the size of a type.
pub struct Table {
    pub line: usize,
    /// The expression of that stride.
    pub stride: Range<usize>,
    pub stride_line: usize,
    /// The path of that type. Here and below, `Self` is replaced by what it stands for.
    pub vertex: Vec<String>,
    /// The path before `VertexBufferLayout`.
    pub wgpu: Vec<String>,
    /// The table's expression on one line.
    pub expression: String,
    /// It is a constant that has a name outside of the function.
    pub is_named: bool,
}

/// A `#[wgsl(..)]` on a type, or an `assert_wgsl!`.
pub struct WrittenCheck {
    pub lines: RangeInclusive<usize>,
    pub files: Vec<String>,
    /// The structs, variables and entry points that it names.
    pub subjects: Vec<String>,
    /// It has `locations`, and so leaves inputs to other types.
    pub is_partial: bool,
}

impl Field {
    pub fn is_positional(&self) -> bool {
        self.name.starts_with(|first: char| first.is_ascii_digit())
    }
}
