//! `bind_group_entries!`: the entries of a group's layout, in the user's wgpu.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use wgsl_layout_reader::{Choice, Culprit, Key, Position, Written};

use crate::entries::{self, Entry};
use crate::errors::Errors;
use crate::options::Options;
use crate::paths::Paths;
use crate::{groups, shader};

pub fn expand(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let table = table(tokens, &mut errors);
    let errors = errors.into_tokens();
    // A block with an error in it has no type that could add another.
    quote!({ #errors #table })
}

fn table(tokens: TokenStream, errors: &mut Errors) -> TokenStream {
    let is_choice = |entry: &Entry| entry.arguments.is_some() && entry.value.is_none() && entry.key != Key::Defs.name();
    let (named, rest): (Vec<_>, _) = entries::parse(tokens, errors).into_iter().partition(is_choice);
    let mut options = Options::new(Span::call_site());
    options.add(rest, Position::Entries, &[], errors);
    let chosen: Vec<_> = named.iter().map(|entry| choice(entry, errors)).collect();

    if errors.count() > 0 || !options.are_compatible(errors) {
        return TokenStream::new();
    } else if options.shader().is_none() {
        errors.add(options.span, "`bind_group_entries!` names no shader: start with `file = \"shader.wgsl\"`");
        return TokenStream::new();
    }
    let (Some(number), Some(group_span)) = (options.number(Key::Group), options.span_of(Key::Group)) else {
        errors.add(options.span, "`bind_group_entries!` names no group: add its number, as `group = ..`");
        return TokenStream::new();
    };
    let Some(loaded) = shader::load(&options, errors) else { return TokenStream::new() };

    let (choices, counts): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
    let query = shader::group(*number as u32, &options);
    let written = loaded.module.entries(&query, &choices);
    let mut output = shader::track(&loaded);
    match written {
        Ok(written) => {
            let (paths, wgpu) = (&Paths::new(options.code(Key::Crate)), &groups::wgpu(&options, group_span));
            let table = groups::entries(paths, wgpu, &written, &counts);
            // What may stand beside a binding array depends on the user's wgpu, so rustc has to say.
            let needs = written.iter().any(Written::is_array).then(|| loaded.module.groups(&[query]));
            if let Some(Ok(mut needs)) = needs {
                needs[0].samplings.clear();
                let own = groups::Table { name: "the table".into(), expression: table.clone(), span: group_span };
                output.extend(groups::check(paths, wgpu, &[own], &needs));
            }
            output.extend(table);
        }
        Err(error) => {
            let entry = named.iter().find(|it| matches!(&error.culprit, Culprit::Member(name) if *name == it.key));
            errors.add_once(entry.map_or_else(|| shader::span_of(&error, &options, group_span), |it| it.span), &error);
        }
    }
    output
}

/// What `variable(..)` says, and its `count`.
fn choice(entry: &Entry, errors: &mut Errors) -> (Choice, Option<TokenStream>) {
    let mut options = Options::new(entry.span);
    options.add(entries::parse(entry.arguments.clone().unwrap_or_default(), errors), Position::Variable, &[], errors);
    let choice = Choice {
        variable: entry.key.clone(),
        dynamic_offset: options.has(Key::DynamicOffset),
        unfilterable: options.has(Key::Unfilterable),
        counted: options.has(Key::Count),
    };
    (choice, options.code(Key::Count).cloned())
}
