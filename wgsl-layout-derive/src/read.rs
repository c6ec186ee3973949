//! Opening the shader that a check names, and asking it for that check's table.

use std::sync::Arc;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use wgsl_layout_reader::{BufferQuery, Defs, Error, File, Module, Subject, VertexQuery};

use crate::attr::{Check, SubjectKind};
use crate::errors::Errors;
use crate::{cache, paths};

/// Opens a check's shader. Adds to `tracking` the items that make cargo rebuild when it changes.
pub fn open(check: &Check, tracking: &mut TokenStream, errors: &mut Errors) -> Option<Arc<Module>> {
    let given = check.defs.iter().flatten();
    let mut defs = if check.defs.is_some() {
        Defs::given(given.clone().map(|def| (def.name.clone(), def.value.clone())))
    } else {
        Defs::default()
    };

    let module = if let Some(source) = &check.source {
        let file = File::scan("source".into(), source.value(), defs)
            .map_err(|error| errors.add_once(source.span(), error))
            .ok()?;
        Arc::new(Module::new(vec![Arc::new(file)]))
    } else {
        let (mut keys, mut files, mut complete) = (Vec::<cache::Key>::new(), Vec::new(), true);
        for literal in &check.files {
            match open_file(literal.value(), &defs, tracking) {
                // A file that is listed twice declares nothing twice.
                Ok((key, _)) if keys.iter().any(|known| known.0 == key.0) => {}
                Ok((key, file)) => {
                    defs = file.defs_after().clone();
                    keys.push(key);
                    files.push(file);
                }
                Err(error) => {
                    errors.add_once(literal.span(), error);
                    complete = false;
                }
            }
        }
        (complete && !files.is_empty()).then(|| cache::module(keys, files))?
    };

    // A misspelt def would leave its condition off, and the wrong variant would be checked.
    let reported = errors.count();
    for def in given {
        if let Some(meant) = module.misspelt_def(&def.name) {
            errors.add_with_note(
                def.span,
                format!("the shader does not mention `{}`", def.name),
                format_args!("Did you mean `{meant}`? If not, remove it."),
            );
        }
    }
    (errors.count() == reported).then_some(module)
}

fn open_file(written: String, defs: &Defs, tracking: &mut TokenStream) -> Result<(cache::Key, Arc<File>), Error> {
    let (path, variable) = paths::resolve(&written)?;
    tracking.extend(variable.map(|variable| {
        quote!(
            const _: &::core::primitive::str = ::core::env!(#variable);
        )
    }));
    let text = path
        .to_str()
        .ok_or_else(|| Error::new(format!("the path `{}` is not UTF-8, so cargo cannot track it", path.display())))?;
    let key = (text.to_owned(), written, defs.clone());
    let file = cache::file(&key)?;
    if cache::start_tracking(&path) {
        tracking.extend(quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#text);
        ));
    }
    Ok((key, file))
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
        Err(error) if error.not_found && check.subject.is_none() => {
            Err(error.note("The name comes from the Rust type. To give another, write `struct = \"..\"`."))
        }
        outcome => outcome,
    }
}

/// The token to mark for an error in a check's shader.
pub fn span_of(error: &Error, check: &Check, default: Span) -> Span {
    match (&check.subject, check.span_of("size")) {
        (Some((_, name)), _) if error.not_found => name.span(),
        (None, _) if error.not_found => default,
        (_, Some(size)) if error.message.starts_with("`size`") => size,
        _ => check.shader_span(),
    }
}
