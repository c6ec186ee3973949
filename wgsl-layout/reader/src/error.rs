//! The one diagnostic of all front ends: what kind of thing is wrong, where, and the words for it.

use std::fmt::{self, Display, Write};
use std::ops::{Deref, DerefMut};

use wgsl_layout_core::extent::Extent;
use wgsl_layout_core::{names, text};

/// Boxed, so that a `Result` stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub kind: ErrorKind,
    /// The cause in one line, and then any notes.
    pub message: String,
    /// The line of the shader that the cause names.
    pub place: Option<Place>,
    pub culprit: Culprit,
    /// For a mismatch, the way to the field at fault, and its bytes on both sides.
    pub path: Option<String>,
    pub rust: Option<Extent>,
    pub wgsl: Option<Extent>,
}

/// What sort of thing an error is about.
///
/// ```
/// # use wgsl_layout::{ErrorKind, check};
/// assert_eq!(check::<f32>("", "Light").unwrap_err().kind(), ErrorKind::NotFound);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Rust and the shader differ.
    Mismatch,
    /// The shader has no such struct, variable, constant or entry point.
    NotFound,
    /// A needed declaration cannot be read: its syntax, a condition, an import or a limit.
    Shader,
    /// The shader breaks a rule of an address space or a device, or some back end would misread it.
    Rule,
    /// An option or a setting cannot be right.
    Option,
    /// A file cannot be opened.
    Io,
}

/// A line of a shader, displayed as `shader.wgsl:3`.
///
/// ```
/// # use wgsl_layout::Shader;
/// let error = Shader::named("a.wgsl", "\nstruct S { a: f33 }").check::<f32>("S").unwrap_err();
/// assert_eq!(error.place().map(|place| (place.file.as_str(), place.line)), Some(("a.wgsl", 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Place {
    /// The file, as messages name it.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// The part of a request at which a front end shows an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Culprit {
    Shader,
    /// A setting, which is the same for all checks of a crate.
    Manifest,
    /// The name that was asked for.
    Subject,
    /// A member of the checked struct.
    Member(String),
    /// An option, and the file or name in it.
    Option(&'static str, Option<String>),
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Error {
    /// An error of the kind [`ErrorKind::Shader`], with no place.
    pub fn new(cause: impl Into<String>) -> Self {
        let (kind, message, culprit) = (ErrorKind::Shader, cause.into(), Culprit::Shader);
        Self(Box::new(Details { kind, message, place: None, culprit, path: None, rust: None, wgsl: None }))
    }

    /// An error whose cause ends in its place.
    pub fn at(place: impl Into<Place>, cause: impl Display) -> Self {
        let place = place.into();
        Self::new(format!("{cause} ({place})")).placed(place)
    }

    /// Records a place that the cause already names.
    pub fn placed(mut self, place: impl Into<Place>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// The shader's text is in Rust code, where no macro can read it.
    pub fn shader_in_rust(headline: String) -> Self {
        Self::new(headline).of_kind(ErrorKind::Option).note(
            "Move the shader's text to a `.wgsl` file, and name that in both `include_str!` and `file`. Text that the program builds can be compared at run time, with `wgsl_layout::check`.",
        )
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.kind = kind;
        self
    }

    pub fn blame(mut self, culprit: Culprit) -> Self {
        self.culprit = culprit;
        self
    }

    /// The fault lies in the name that was asked for, and not in the shader.
    pub fn not_found(self) -> Self {
        self.of_kind(ErrorKind::NotFound).blame(Culprit::Subject)
    }

    /// Adds a paragraph.
    pub fn note(mut self, prose: impl Display) -> Self {
        let mut prose = prose.to_string().into_bytes();
        text::wrap(&mut prose);
        self.message.push('\n');
        self.message.push_str(&String::from_utf8_lossy(&prose));
        self
    }

    /// Adds a line of source text.
    pub(crate) fn code(mut self, line: impl Display) -> Self {
        let _ = write!(self.message, "\n    {line}");
        self
    }

    /// Adds the candidate nearest to `wanted` or, if none is near, the first few of them.
    pub fn offer<'c>(self, wanted: &str, plural: &str, candidates: impl IntoIterator<Item = &'c str>) -> Self {
        const LISTED: usize = 20;
        let mut candidates: Vec<_> = candidates.into_iter().collect();
        candidates.dedup();
        if let Some(nearest) = names::nearest(wanted, candidates.iter().copied()) {
            return self.note(format_args!("Did you mean `{nearest}`?"));
        }
        let more = if candidates.len() > LISTED { " and more" } else { "" };
        candidates.truncate(LISTED);
        match candidates.is_empty() {
            true => self.note(format_args!("It has no {plural}.")),
            false => self.note(format_args!("The {plural} are `{}`{more}.", candidates.join("`, `"))),
        }
    }
}
