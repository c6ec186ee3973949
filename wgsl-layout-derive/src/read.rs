//! Opening the shader that a check names, and asking it for that check's table.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use wgsl_layout_reader::{
    BufferQuery, Culprit, Error, Input, Loaded, Module, ShaderSource, Source, Subject, VertexQuery,
};

use crate::attr::{Check, SubjectKind};
use crate::errors::Errors;

pub fn open(check: &Check, errors: &mut Errors) -> Option<Loaded> {
    let files = check.files.iter().map(|file| Source::File(file.value()));
    let source = check.source.iter().map(|text| Source::Text { name: "source".into(), text: text.value() });
    let shader = ShaderSource {
        texts: files.chain(source).collect(),
        defs: check.defs.as_ref().map(|defs| defs.iter().map(|def| (def.name.clone(), def.value.clone())).collect()),
        root: None,
        package: std::env::var_os("CARGO_MANIFEST_DIR").map(Into::into),
    };
    let report = |error: Error| errors.add_once(span_of(&error, check, check.span), error);
    shader.load().map_err(|all| all.into_iter().for_each(report)).ok()
}

/// The items that make cargo rebuild when an input changes. Once for each crate is enough, and each
/// time costs rustc a copy of the file.
pub fn track(loaded: &Loaded) -> TokenStream {
    static TRACKED: Mutex<BTreeSet<(String, Input)>> = Mutex::new(BTreeSet::new());
    let krate = std::env::var("CARGO_CRATE_NAME").unwrap_or_default();
    let mut tracked = TRACKED.lock().unwrap_or_else(PoisonError::into_inner);
    let new = loaded.inputs().into_iter().filter(|input| tracked.insert((krate.clone(), input.clone())));
    new.map(|input| match input {
        Input::File(path) => quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#path);
        ),
        Input::Variable(name) => quote!(
            const _: &::core::primitive::str = ::core::env!(#name);
        ),
    })
    .collect()
}

/// The table for a check's subject, or for the struct `default_name` if it has none.
pub fn table(module: &Module, check: &Check, default_name: &str) -> Result<Vec<u8>, Error> {
    let (kind, name) = check
        .subject
        .as_ref()
        .map_or_else(|| (SubjectKind::Struct, default_name.to_owned()), |(kind, name)| (*kind, name.value()));
    let (target, size) = (check.target, check.size.map(|size| size as usize));
    let subject = match kind {
        SubjectKind::Struct => Subject::Struct(&name),
        SubjectKind::Var => Subject::Var(&name),
        SubjectKind::Vertex => {
            return module.vertex(&VertexQuery {
                name: &name,
                locations: check.locations.clone(),
                target,
                max_vertex_attributes: check.max_vertex_attributes,
            });
        }
    };
    match module.buffer(&BufferQuery {
        subject,
        space: check.space,
        target,
        max_uniform_size: check.max_uniform_size,
        size,
    }) {
        Err(error) if error.culprit == Culprit::Subject && check.subject.is_none() => {
            Err(error.note("The name comes from the Rust type. To give another, write `struct = \"..\"`."))
        }
        outcome => outcome,
    }
}

/// The token to mark for an error in a check's shader.
pub fn span_of(error: &Error, check: &Check, default: Span) -> Span {
    match &error.culprit {
        Culprit::Subject => Some(check.subject.as_ref().map_or(default, |(_, name)| name.span())),
        Culprit::Option("file", Some(path)) => check.files.iter().find(|it| it.value() == *path).map(|it| it.span()),
        Culprit::Option("defs", Some(name)) => {
            check.defs.iter().flatten().find(|it| it.name == *name).map(|it| it.span)
        }
        Culprit::Option(key, _) => check.span_of(key),
        _ => None,
    }
    .unwrap_or(check.shader_span())
}
