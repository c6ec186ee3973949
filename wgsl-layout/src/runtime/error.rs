use core::fmt;

use wgsl_layout_reader::{ErrorKind, Place};

/// A difference between a type and a shader, or a shader that cannot be read. It displays in the
/// words of the build's message.
///
/// Offsets count from the start of the struct that holds the field.
///
/// ```
/// # use wgsl_layout::WgslLayout;
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Frame { time: f32, size: [f32; 2], _pad: f32 }
///
/// let error = wgsl_layout::check::<Frame>("struct Frame { time: f32, size: vec2f }", "Frame").unwrap_err();
/// assert_eq!(error.path(), Some("Frame::size"));
/// assert_eq!((error.rust_offset(), error.wgsl_offset()), (Some(4), Some(8)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(super) wgsl_layout_reader::Error);

impl Error {
    /// What sort of thing is wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the shader that the cause names, if it names one.
    #[must_use]
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The message's first line: the cause, with the shader's file and line.
    #[must_use]
    pub fn cause_line(&self) -> &str {
        self.0.message.lines().next().unwrap_or("")
    }

    /// The way to the field or type at fault, such as `Scene::lights[].position`. `None` if the
    /// fault lies in the shader alone.
    #[must_use]
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// The offset of the field at fault, if there is one.
    #[must_use]
    pub fn rust_offset(&self) -> Option<usize> {
        self.0.rust.map(|extent| extent.offset)
    }

    /// The size of the field at fault, or of the type if the total sizes differ.
    #[must_use]
    pub fn rust_size(&self) -> Option<usize> {
        self.0.rust.map(|extent| extent.size)
    }

    /// The offset of the member at fault, if there is one. A vertex input has none.
    #[must_use]
    pub fn wgsl_offset(&self) -> Option<usize> {
        self.0.wgsl.map(|extent| extent.offset)
    }

    /// The size of the member at fault, or of the struct if the total sizes differ.
    #[must_use]
    pub fn wgsl_size(&self) -> Option<usize> {
        self.0.wgsl.map(|extent| extent.size)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// The message too, so that `unwrap` and a `main` that returns it stay readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
