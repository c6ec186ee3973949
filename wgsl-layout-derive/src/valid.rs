//! The rules for which types and options go together. Each returns whether it holds.

use proc_macro2::Span;
use quote::ToTokens;
use syn::{Data, Member};
use wgsl_layout_reader::Key;

use crate::ast::Input;
use crate::entries::start_of;
use crate::errors::Errors;
use crate::options::Options;

/// Whether Rust defines the type's layout, or encase may.
pub fn representation(input: &Input, has_encase: bool, errors: &mut Errors) -> bool {
    let (name, span, repr) = (&input.name, input.ident.span(), &input.repr);
    match &input.item.data {
        Data::Struct(_) if repr.is_defined() || (has_encase && may_lack_repr(input)) => return true,
        Data::Struct(_) => errors.add_with_note(
            span,
            format!("`{name}` needs `#[repr(C)]`"),
            "Without it, Rust is free to reorder the fields.",
        ),
        Data::Enum(data) => match data.variants.iter().find(|variant| !variant.fields.is_empty()) {
            Some(variant) => errors.add_with_note(
                variant.ident.span(),
                "a variant with fields has no counterpart in WGSL",
                "Use a struct with a `u32` tag, and fields for the data.",
            ),
            None if repr.integer.is_some() && !repr.aligned => return true,
            None => errors.add_with_note(
                span,
                format!("`{name}` needs `#[repr(u32)]` or `#[repr(i32)]`, and no other"),
                "A shader reads an enum as that integer. No other `repr` fixes its size.",
            ),
        },
        Data::Union(_) => errors.add_with_note(
            span,
            "a union has no counterpart in WGSL",
            "Where it is a field, write `#[wgsl(as = ..)]` or `#[wgsl(bitcast)]` on that field.",
        ),
    }
    false
}

/// Whether nothing about a struct needs its memory, so that encase alone may write it.
fn may_lack_repr(input: &Input) -> bool {
    let needs_memory =
        |check: &Options| check.has(Key::Vertex) || check.has(Key::Tail) || check.encase() == Some(false);
    input.fields.first().is_some_and(|field| matches!(field.member, Member::Named(_)))
        && input.slice.is_none()
        && !input.checks.iter().any(needs_memory)
}

/// A derive that checks nothing must say so, or it would look like a check that passed.
pub fn is_checked_or_described(input: &Input, errors: &mut Errors) -> bool {
    let holds = !input.checks.is_empty() || input.repr.transparent || !matches!(input.item.data, Data::Struct(_));
    if !holds {
        no_shader(input.ident.span(), &format!("`{}`", input.name), errors);
    }
    holds
}

fn no_shader(span: Span, what: &str, errors: &mut Errors) {
    errors.add_with_note(
        span,
        format!("{what} names no shader, so nothing would be checked"),
        "Write `#[wgsl(file = \"shader.wgsl\", ..)]`, with the path from `Cargo.toml`. For a type that is checked only where it is nested, in `assert_wgsl!` or at run time, write `#[wgsl(describe_only)]`.",
    );
}

/// Whether a check suits the type that it is on.
pub fn check_on_type(input: &Input, check: &Options, has_encase: bool, errors: &mut Errors) -> bool {
    // encase writes what a reference points to, so lifetimes leave a struct one layout.
    let lifetimes = if has_encase { input.generics.lifetimes().count() } else { 0 };
    let (name, is_enum) = (&input.name, matches!(input.item.data, Data::Enum(_)));
    match (check.shader(), check.ty(Key::Tail)) {
        (None, _) if !check.has(Key::DescribeOnly) => {
            if check.sound {
                no_shader(check.span, "this attribute", errors);
            }
        }
        (Some(shader), _) if is_enum && !check.has(Key::Consts) => {
            if check.sound {
                errors.add_with_note(
                    shader.span,
                    format!("`{name}` is an enum, so it needs `consts` to say what to check"),
                    "Give the pattern of the constants that stand for its variants, as in `consts = \"LIGHT_*\"`. Without this attribute, it is still checked as an integer where it is a field.",
                );
            }
        }
        _ if !is_enum && check.has(Key::Consts) => errors.add(
            check.span_of(Key::Consts).unwrap_or(check.span),
            format!("`consts` is for an enum, and `{name}` is none"),
        ),
        (Some(shader), _) if input.generics.params.len() > lifetimes => errors.add_with_note(
            shader.span,
            format!("`{name}` is generic, so it has no single layout to check"),
            format_args!(
                "Write `#[wgsl(describe_only)]`. Each instance is then checked where another struct nests it, or by `assert_wgsl!(file = \"..\", struct({name}) = {name}<..>)`."
            ),
        ),
        _ if check.encase() == Some(true) && (check.has(Key::Vertex) || !has_encase) => {
            let span = check.span_of(Key::Encase).unwrap_or(check.span);
            let (cause, note) = match check.has(Key::Vertex) {
                true => ("`encase` cannot go with `vertex`", "A vertex buffer is checked as it lies in memory."),
                false if input.fields.is_empty() => ("`encase` is for a struct with fields", "Remove the option."),
                false => (
                    "`encase` is given, but this build depends on neither encase nor Bevy",
                    "Where another crate re-exports encase, add `#[wgsl(encase = path::to::encase)]`.",
                ),
            };
            errors.add_with_note(span, cause, note);
        }
        (_, Some(tail)) if input.slice.is_some() => errors.add(
            start_of(&tail.to_token_stream()),
            format!("`{name}` ends in a slice, which says the same as `tail`: remove one of them"),
        ),
        _ => return check.are_compatible(errors),
    }
    false
}
