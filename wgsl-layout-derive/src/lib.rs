//! The macros of [`wgsl-layout`](https://docs.rs/wgsl-layout), which is the crate to use.
//!
//! They only turn tokens into requests to the reader, and its answers into tokens. Each group of modules uses
//! only those before it.

// Parsing.
mod ast;
mod entries;
mod errors;
mod options;
mod spell;
mod valid;

// Asking the shader.
mod shader;

// Writing code.
mod demands;
mod describe;
mod encase;
mod groups;
mod impls;
mod listed;
mod literals;
mod paths;
mod probe;
mod values;
mod variants;
mod verdict;

// The macros.
mod announce;
mod assert;
mod derive;
mod table;

#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};

use proc_macro2::{Span, TokenStream};

#[proc_macro_derive(WgslLayout, attributes(wgsl))]
pub fn derive_wgsl_layout(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    guarded(input, derive::expand)
}

#[proc_macro]
pub fn assert_wgsl(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    guarded(input, assert::expand)
}

#[proc_macro]
pub fn bind_group_entries(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    guarded(input, table::expand)
}

/// Turns a panic, which would be a bug here, into an error that says so.
fn guarded(input: proc_macro::TokenStream, expand: fn(TokenStream) -> TokenStream) -> proc_macro::TokenStream {
    let output = panic::catch_unwind(AssertUnwindSafe(|| expand(input.into())));
    let output = output.unwrap_or_else(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let message =
            format!("wgsl-layout could not check this, which is a bug in it: {}", cause.unwrap_or("no cause given"));
        syn::Error::new(Span::call_site(), message).into_compile_error()
    });
    output.into()
}
