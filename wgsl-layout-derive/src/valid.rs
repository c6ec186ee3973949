//! The rules for which types and options go together. Each returns whether it holds.

use proc_macro2::Span;
use quote::ToTokens;
use syn::Data;
use wgsl_layout_reader::Key;

use crate::ast::Input;
use crate::entries::start_of;
use crate::errors::Errors;
use crate::options::Options;

/// Whether Rust defines the type's layout.
pub fn representation(input: &Input, errors: &mut Errors) -> bool {
    let (name, span, repr) = (&input.name, input.ident.span(), &input.repr);
    match &input.item.data {
        Data::Struct(_) if repr.c || repr.transparent => return true,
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
pub fn check_on_type(input: &Input, check: &Options, errors: &mut Errors) -> bool {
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
        (Some(shader), _) if !input.generics.params.is_empty() => errors.add_with_note(
            shader.span,
            format!("`{name}` is generic, so it has no single layout to check"),
            format_args!(
                "Write `#[wgsl(describe_only)]`. Each instance is then checked where another struct nests it, or by `assert_wgsl!(file = \"..\", struct({name}) = {name}<..>)`."
            ),
        ),
        (_, Some(tail)) if input.slice.is_some() => errors.add(
            start_of(&tail.to_token_stream()),
            format!("`{name}` ends in a slice, which says the same as `tail`: remove one of them"),
        ),
        _ => return check.are_compatible(errors),
    }
    false
}
