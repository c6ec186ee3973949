//! Errors are gathered, so that one build shows every independent mistake.

use proc_macro2::{Span, TokenStream};
use wgsl_layout_reader::Error;

#[derive(Default)]
pub struct Errors(Vec<(Span, String)>);

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Into<String>) {
        self.0.push((span, message.into()));
    }

    /// Adds an error with a paragraph under its first line.
    pub fn add_with_note(&mut self, span: Span, cause: impl Into<String>, note: impl std::fmt::Display) {
        self.add(span, &Error::new(cause).note(note).message);
    }

    /// Adds an error in a shader, unless another check has met the same one.
    pub fn add_once(&mut self, span: Span, error: &Error) {
        if self.0.iter().all(|(_, message)| *message != error.message) {
            self.add(span, &error.message);
        }
    }

    /// The value, unless there is an error to add.
    pub fn take<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error.span(), error.to_string())).ok()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Drops all but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(|(span, message)| syn::Error::new(span, message).into_compile_error()).collect()
    }
}
