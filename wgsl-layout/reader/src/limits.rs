//! Bounds on input. They keep naga, unoptimised, within a 2 MB stack and linear time.
//! `docs/limits.md` states them for users.

/// Bytes in one shader file.
pub const FILE_SIZE: usize = 16 << 20;
/// Files that one shader lists, includes and imports.
pub const FILES: usize = 1024;
/// Files in a chain, each including the next, or passing on a name that it imports from the next.
pub const IMPORT_DEPTH: usize = 64;
/// Imports of one name in one file.
pub const NAMESAKES: usize = 64;
/// Bytes in one path of an import.
pub const PATH_SIZE: usize = 1024;
/// Entries of folders that are searched for a file.
pub const SEARCHED: usize = 50_000;
/// Declarations that one check needs. naga's time is quadratic in structs.
pub const DECLARATIONS: usize = 2048;
/// Bytes in the declarations that one check needs.
pub const SLICE_SIZE: usize = 2 << 20;
/// Declarations in a chain, each using the next.
pub const CHAIN: usize = 256;
/// Levels of structs and arrays in a type.
pub const TYPE_DEPTH: usize = 64;
/// Levels of brackets, or of `<..>`, in an expression.
pub const BRACKETS: usize = 24;
/// Levels of blocks in a function.
pub const BLOCKS: usize = 32;
/// Operators in an expression, each applied to the result of the one before.
pub const OPERATORS: usize = 128;
/// Tokens in array and struct constants, counted once for each use: naga copies them.
pub const CONSTANT_TOKENS: usize = 200_000;
/// Bytes in a type. This is naga's own limit.
pub const TYPE_SIZE: u32 = i32::MAX as u32;
