//! Every option: where it may stand, what its value looks like, and what it cannot go with.

use wgsl_layout_core::format::Format;
use wgsl_layout_core::names;

use crate::{Error, ErrorKind, Space, Target};

/// A place where options are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// `#[wgsl(..)]` on a type.
    Type,
    /// `#[wgsl(..)]` on a field, or an item of `fields(..)`.
    Field,
    /// The start of `assert_wgsl!`.
    Shared,
    /// The parentheses of one assertion.
    Assertion,
    /// `#[wgsl(..)]` on an enum's variant.
    Variant,
    /// The parentheses of the assertion `group`.
    Group,
    /// `bind_group_entries!`.
    Entries,
    /// The parentheses after a variable's name there.
    Variable,
}

/// What an option's value looks like.
#[derive(Clone, Copy)]
pub enum Form {
    Flag,
    String,
    /// One string, or a list of them.
    Strings,
    /// A number up to this.
    Number(u64),
    /// One of the strings that the function lists, which a message calls by this plural.
    Choice(&'static str, fn() -> Vec<&'static str>),
    /// A number, a range, or a list of those.
    Locations,
    Type,
    Path,
    /// Nothing, `true`, `false` or a path.
    FlagOrPath,
    Expression,
    /// An expression that may be a literal.
    Constant,
    /// `(A, B = 4)`
    Defs,
    /// `(field(option, ..), ..)`
    Fields,
}

struct Spec {
    name: &'static str,
    positions: &'static [Position],
    form: Form,
    /// What follows the name in an example.
    example: &'static str,
}

macro_rules! options {
    ($($key:ident $name:literal [$($position:ident)+] $form:expr, $example:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key),+ }

        const KEYS: &[Key] = &[$(Key::$key),+];
        const SPECS: &[Spec] =
            &[$(Spec { name: $name, positions: &[$(Position::$position),+], form: $form, example: $example }),+];
    };
}

options! {
    File "file" [Type Shared Entries] Form::Strings, " = \"shader.wgsl\"";
    Source "source" [Type Shared Entries] Form::String, " = \"struct ..\"";
    Root "root" [Type Shared Entries] Form::String, " = \"shaders\"";
    Defs "defs" [Type Shared Entries] Form::Defs, "(SHADOWS, MAX = 4)";
    Target "target" [Type Shared Assertion] Form::Choice("targets", || TARGETS.map(|it| it.0).into()), " = \"webgl2\"";
    MaxUniformSize "max_uniform_size" [Type Shared Assertion] Form::Number(u64::MAX), " = 131072";
    MaxVertexAttributes "max_vertex_attributes" [Type Shared Assertion] Form::Number(u32::MAX as u64), " = 32";
    Crate "crate" [Type Shared Entries] Form::Path, " = path::to::wgsl_layout";
    Wgpu "wgpu" [Type Shared Assertion Entries] Form::Path, " = path::to::wgpu";

    Struct "struct" [Type] Form::String, " = \"Config\"";
    Var "var" [Type] Form::String, " = \"tint\"";
    Vertex "vertex" [Type] Form::String, " = \"vs_main\"";
    Consts "consts" [Type] Form::String, " = \"LIGHT_*\"";
    DescribeOnly "describe_only" [Type] Form::Flag, "";

    Space "space" [Type Assertion] Form::Choice("spaces", || SPACES.map(Space::name).into()), " = \"uniform\"";
    Size "size" [Type Assertion] Form::Number(u32::MAX as u64), " = 256";
    Ignore "ignore" [Type Assertion] Form::Strings, " = [\"scratch\"]";
    Fields "fields" [Type Assertion] Form::Fields, "(x(name = \"y\"), id(skip))";
    Tail "tail" [Type Assertion] Form::Type, " = Element";
    Encase "encase" [Type Shared Assertion] Form::FlagOrPath, " = path::to::encase";
    Locations "locations" [Type Assertion] Form::Locations, " = 5..=8";
    Attributes "attributes" [Type Assertion] Form::Expression, " = Self::ATTRIBUTES";

    Name "name" [Field Variant] Form::Strings, " = \"member\"";
    Padded "padded" [Field] Form::Flag, "";
    Flatten "flatten" [Field] Form::Flag, "";
    As "as" [Field] Form::Type, " = [f32; 4]";
    Bitcast "bitcast" [Field] Form::Flag, "";
    Skip "skip" [Field Variant] Form::Flag, "";
    Location "location" [Field] Form::Number(u16::MAX as u64), " = 3";
    Format "format" [Field] Form::Choice("formats", || Format::names().collect()), " = \"uint32\"";

    Group "group" [Entries] Form::Number(u32::MAX as u64), " = 1";
    Entry "entry" [Group Entries] Form::Strings, " = [\"vs_main\", \"fs_main\"]";
    DynamicOffset "dynamic_offset" [Variable] Form::Flag, "";
    Unfilterable "unfilterable" [Variable] Form::Flag, "";
    Count "count" [Variable] Form::Constant, " = 16";
}

const TARGETS: [(&str, Target); 2] = [("webgl2", Target::WebGl2), ("webgpu", Target::WebGpu)];
const SPACES: [Space; 3] = [Space::Uniform, Space::Storage, Space::Immediate];

const BEFORE_ASSERTIONS: &str = "It goes before the assertions, and holds for all of them.";

/// What other derives call our options.
const SYNONYMS: [(&str, Key); 9] = [
    ("entry_point", Key::Entry),
    ("entry_points", Key::Entry),
    ("dynamic", Key::DynamicOffset),
    ("path", Key::File),
    ("shader", Key::File),
    ("rename", Key::Name),
    ("defines", Key::Defs),
    ("padding", Key::Skip),
    ("type", Key::As),
];

/// An option, those that cannot go with it, and why.
const EXCLUSIONS: &[(Key, &[Key], &str)] = {
    use Key::*;
    const ONE_SUBJECT: &str = "A check has one subject; repeat the attribute for another.";
    &[
        (
            DescribeOnly,
            &[
                File,
                Source,
                Root,
                Defs,
                Struct,
                Var,
                Vertex,
                Consts,
                Space,
                Target,
                MaxUniformSize,
                MaxVertexAttributes,
            ],
            "`describe_only` says that this attribute checks nothing.",
        ),
        (File, &[Source], "A check reads one shader; repeat the attribute for another."),
        (Struct, &[Var, Vertex], ONE_SUBJECT),
        (Var, &[Vertex], ONE_SUBJECT),
        (Consts, &[Struct, Var, Vertex, Space, Size, Fields, Tail], "That option is for a struct."),
        (Vertex, &[Space, Size, Ignore, Tail], "That option is for uniform and storage buffers."),
        (Tail, &[Size], "A header must end where its array starts."),
        (Skip, &[Name, Padded, Flatten, As, Bitcast, Location, Format], "A skipped field is not compared."),
        (
            Flatten,
            &[Name, Padded, Bitcast, Location, Format],
            "The fields inside are compared, so put it on one of those.",
        ),
        (Bitcast, &[As], "`bitcast` compares no scalars."),
    ]
};

impl Key {
    pub fn name(self) -> &'static str {
        SPECS[self as usize].name
    }

    pub fn form(self) -> Form {
        SPECS[self as usize].form
    }

    /// The option as it is typed, with some value.
    pub fn example(self) -> String {
        format!("{}{}", self.name(), SPECS[self as usize].example)
    }

    fn may_stand(self, position: Position) -> bool {
        SPECS[self as usize].positions.contains(&position)
    }

    /// The option of this name, if it may stand here. Otherwise an error, and the option that it is
    /// probably a slip for. `others` are further words that are known here.
    pub fn named(
        name: &str,
        position: Position,
        others: &[&'static str],
    ) -> Result<Self, (Error, Option<&'static str>)> {
        let key = SPECS.iter().position(|spec| spec.name == name).map(|index| KEYS[index]);
        if let Some(key) = key.filter(|key| key.may_stand(position)) {
            return Ok(key);
        }
        let known = || KEYS.iter().filter(|key| key.may_stand(position)).map(|key| key.name());
        let (error, meant) = if let Some(key) = key {
            let note: String = match position {
                _ if key.may_stand(Position::Variable) => {
                    format!(
                        "It goes after a variable's name in `bind_group_entries!`, as in `name({})`.",
                        key.example()
                    )
                }
                Position::Group if key.may_stand(Position::Shared) => BEFORE_ASSERTIONS.into(),
                Position::Variant | Position::Group | Position::Entries | Position::Variable => {
                    format!("What can stand here is `{}`.", known().collect::<Vec<_>>().join("`, `"))
                }
                _ if key.may_stand(Position::Entries) && !key.may_stand(Position::Shared) => {
                    "It is for bind groups, as in `group(1, entry = \"main\") = ENTRIES` in `assert_wgsl!`.".into()
                }
                _ if key.may_stand(Position::Field) => match position {
                    Position::Type => {
                        "It is an option of a field. To name the shader's struct, write `struct = \"..\"`.".into()
                    }
                    _ => "It is an option of a field. Put it in `fields(..)`, as in `fields(x(name = \"y\"))`.".into(),
                },
                Position::Field => {
                    let mut all: Vec<_> = known().collect();
                    let last = all.pop().unwrap_or_default();
                    format!("It is an option of the type. Those of a field are `{}` and `{last}`.", all.join("`, `"))
                }
                _ if key.may_stand(Position::Assertion) => {
                    "It goes in the parentheses of an assertion, as in `struct(Light, size = 256)`.".into()
                }
                _ if key.may_stand(Position::Shared) => BEFORE_ASSERTIONS.into(),
                _ => "It is an option of the derive.".into(),
            };
            (Error::new(format!("`{name}` does not belong here")).note(note), None)
        } else {
            let known = || known().chain(others.iter().copied());
            let synonym = SYNONYMS.iter().find(|(other, ours)| *other == name && ours.may_stand(position));
            let meant = synonym.map(|(_, ours)| ours.name()).or_else(|| names::nearest(name, known()));
            (Error::new(format!("there is no option `{name}`")).offer(meant.unwrap_or(name), "options", known()), meant)
        };
        Err((error.of_kind(ErrorKind::Option), meant))
    }

    /// The first of these options that cannot go with the others, and why.
    pub fn conflict(given: &[Self]) -> Option<(Self, Error)> {
        let is_stray =
            |key: &&Self| matches!(key, Self::Locations | Self::Attributes) && !given.contains(&Self::Vertex);
        let (key, error) = match given.iter().find(is_stray) {
            Some(key) => {
                (key, Error::new(format!("`{}` is for a vertex buffer: add `{}`", key.name(), Self::Vertex.example())))
            }
            None if given.len() < 2 => return None,
            None => EXCLUSIONS.iter().filter(|(key, ..)| given.contains(key)).find_map(|(key, excluded, reason)| {
                let other = given.iter().find(|other| excluded.contains(other))?;
                Some((other, Error::new(format!("`{}` cannot go with `{}`", other.name(), key.name())).note(reason)))
            })?,
        };
        Some((*key, error.of_kind(ErrorKind::Option)))
    }
}

impl Target {
    /// The target at this position among the choices of the option `target`.
    #[doc(hidden)]
    pub fn chosen(position: usize) -> Self {
        TARGETS[position].1
    }
}

impl Space {
    /// The space at this position among the choices of the option `space`.
    #[doc(hidden)]
    pub fn chosen(position: usize) -> Self {
        SPACES[position]
    }
}
