//! The rules for which types and options go together. Each returns whether it holds.

use proc_macro2::Span;

use crate::ast::{Body, Input};
use crate::attr::{self, Check, FieldOptions};
use crate::errors::Errors;

/// Whether Rust defines the type's layout.
pub fn representation(input: &Input, errors: &mut Errors) -> bool {
    let (name, span, repr) = (input.name(), input.ident.span(), &input.repr);
    match input.body {
        Body::Struct(_) if repr.c || repr.transparent => return true,
        Body::Struct(_) => errors.add_with_note(
            span,
            format!("`{name}` needs `#[repr(C)]`"),
            "Without it, Rust is free to reorder the fields.",
        ),
        Body::Enum(Some(variant)) => {
            errors.add_with_note(
                variant,
                "a variant with fields has no counterpart in WGSL",
                "Use a struct with a `u32` tag, and fields for the data.",
            );
        }
        Body::Enum(None) if repr.integer.is_some() && repr.align.is_none() => return true,
        Body::Enum(None) => {
            let note = "A shader reads an enum as that integer. No other `repr` fixes its size.";
            errors.add_with_note(span, format!("`{name}` needs `#[repr(u32)]` or `#[repr(i32)]`, and no other"), note);
        }
        Body::Union => {
            let note = "Where it is a field, write `#[wgsl(as = ..)]` or `#[wgsl(bitcast)]` on that field.";
            errors.add_with_note(span, "a union has no counterpart in WGSL", note);
        }
    }
    false
}

/// A derive that checks nothing must say so, or it would look like a check that passed.
pub fn is_checked_or_described(input: &Input, checks: &[Check], errors: &mut Errors) -> bool {
    let needs_check = matches!(input.body, Body::Struct(_)) && !input.repr.transparent;
    let holds = !needs_check || !checks.iter().all(is_only_crate);
    if !holds {
        no_shader(input.ident.span(), &format!("`{}`", input.name()), errors);
    }
    holds
}

pub fn is_only_crate(check: &Check) -> bool {
    check.sound && check.given.iter().all(|(key, _)| key == "crate")
}

fn no_shader(span: Span, what: &str, errors: &mut Errors) {
    errors.add_with_note(
        span,
        format!("{what} names no shader, so nothing would be checked"),
        "Write `#[wgsl(file = \"shader.wgsl\", ..)]`, with the path from `Cargo.toml`. For a type that is checked only where it is nested, in `assert_wgsl!` or at run time, write `#[wgsl(describe_only)]`.",
    );
}

/// Whether a check suits the type that it is on.
pub fn check_on_type(input: &Input, check: &Check, errors: &mut Errors) -> bool {
    let name = input.name();
    if !check.names_shader() && !check.describe_only {
        if check.sound {
            no_shader(check.span, "this attribute", errors);
        }
    } else if check.names_shader() && matches!(input.body, Body::Enum(_)) {
        let note = "It is checked where it is a field. To compare a variant with a constant, use `assert_wgsl!`.";
        errors.add_with_note(check.shader_span(), format!("`{name}` is an enum, which cannot name a shader"), note);
    } else if check.names_shader() && !input.generics.params.is_empty() {
        let note = format!(
            "Write `#[wgsl(describe_only)]`. Each instance is then checked where another struct nests it, or by `assert_wgsl!(file = \"..\", struct({name}) = {name}<..>)`."
        );
        errors.add_with_note(
            check.shader_span(),
            format!("`{name}` is generic, so it has no single layout to check"),
            note,
        );
    } else if let (Some(tail), Some(_)) = (&check.tail, &input.slice) {
        errors.add(tail.span(), format!("`{name}` ends in a slice, which says the same as `tail`: remove one of them"));
    } else {
        return check_options(check, errors);
    }
    false
}

pub fn check_options(check: &Check, errors: &mut Errors) -> bool {
    const OF_A_SHADER: &[&str] = &[
        "file",
        "source",
        "defs",
        "struct",
        "var",
        "vertex",
        "space",
        "target",
        "max_uniform_size",
        "max_vertex_attributes",
    ];
    if check.given.len() == 1 {
        return true;
    }
    let exclusions: [(&str, &[&str], &str); 6] = [
        ("describe_only", OF_A_SHADER, "`describe_only` says that this attribute checks nothing."),
        ("file", &["source"], "A check reads one shader; repeat the attribute for another."),
        ("struct", &["var", "vertex"], "A check has one subject; repeat the attribute for another."),
        ("var", &["vertex"], "A check has one subject; repeat the attribute for another."),
        ("vertex", &["space", "size", "ignore", "tail"], "That option is for uniform and storage buffers."),
        ("tail", &["size"], "A header must end where its array starts."),
    ];
    let stray = ["locations", "attributes"]
        .into_iter()
        .find_map(|key| Some((key, check.span_of(key)?)))
        .filter(|_| check.span_of("vertex").is_none());
    if let Some((key, span)) = stray {
        errors.add(span, format!("`{key}` is for a vertex buffer: add `vertex = \"vs_main\"`"));
    }
    stray.is_none() && exclusive(&check.given, &exclusions, errors)
}

pub fn field_options(options: &FieldOptions, errors: &mut Errors) -> bool {
    let exclusions: [(&str, &[&str], &str); 3] = [
        (
            "skip",
            &["name", "padded", "flatten", "as", "bitcast", "location", "format"],
            "A skipped field is not compared.",
        ),
        (
            "flatten",
            &["name", "padded", "bitcast", "location", "format"],
            "The fields inside are compared, so put it on one of those.",
        ),
        ("bitcast", &["as"], "`bitcast` compares no scalars."),
    ];
    exclusive(&options.given, &exclusions, errors)
}

fn exclusive(given: &[(String, Span)], exclusions: &[(&str, &[&str], &str)], errors: &mut Errors) -> bool {
    for (key, excluded, reason) in exclusions {
        if attr::span_of(given, key).is_some() {
            if let Some((other, span)) = given.iter().find(|(other, _)| excluded.contains(&other.as_str())) {
                errors.add_with_note(*span, format!("`{other}` cannot go with `{key}`"), reason);
                return false;
            }
        }
    }
    true
}
