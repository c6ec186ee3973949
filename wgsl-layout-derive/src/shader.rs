//! From options to a request, and from a diagnostic back to a token.

use std::collections::BTreeSet;
use std::env;
use std::sync::{Mutex, PoisonError};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use wgsl_layout_core::vertex::Locations;
use wgsl_layout_reader::{
    Culprit, Device, Error, GroupQuery, Input, Key, Loaded, Request, ShaderSource, Source, Space, Subject, Target,
};

use crate::errors::Errors;
use crate::options::{Name, Options};

pub fn load(options: &Options, errors: &mut Errors) -> Option<Loaded> {
    let files = options.strings(Key::File).iter().map(|file| Source::File(file.text.clone()));
    let text = |source: &Name| Source::Text { name: "source".into(), text: source.text.clone() };
    let def = |(name, value): &(Name, String)| (name.text.clone(), value.clone());
    let shader = ShaderSource {
        texts: files.chain(options.strings(Key::Source).iter().map(text)).collect(),
        defs: options.defs(Key::Defs).map(|defs| defs.iter().map(def).collect()),
        root: options.strings(Key::Root).first().map(|root| root.text.clone()),
        package: env::var_os("CARGO_MANIFEST_DIR").map(Into::into),
        ..ShaderSource::default()
    };
    let report = |error: &Error| errors.add_once(span_of(error, options, options.span), error);
    // `bind_group_entries!` has no value to give in place of its error.
    let is_shown = |error: &&Error| error.culprit != Culprit::Manifest || is_first(error) || options.has(Key::Group);
    shader.load().map_err(|all| all.iter().filter(is_shown).for_each(report)).ok()
}

/// Whether no check of this crate has failed with this error before.
fn is_first(error: &Error) -> bool {
    static SHOWN: Mutex<BTreeSet<(String, String)>> = Mutex::new(BTreeSet::new());
    let krate = env::var("CARGO_CRATE_NAME").unwrap_or_default();
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner).insert((krate, error.message.clone()))
}

/// The name that `struct`, `var` or `vertex` gives.
pub fn subject(options: &Options) -> Option<(Subject<'_>, Span)> {
    let name = |key| options.strings(key).first().map(|name| (name.text.as_str(), name.span));
    let structure = name(Key::Struct).map(|(name, span)| (Subject::Struct(name), span));
    structure
        .or_else(|| name(Key::Var).map(|(name, span)| (Subject::Var(name), span)))
        .or_else(|| name(Key::Vertex).map(|(name, span)| (Subject::Vertex(name), span)))
}

pub fn request<'r>(shader: &'r Loaded, subject: Subject<'r>, options: &Options) -> Request<'r> {
    let device = Device {
        target: options.size(Key::Target).map(Target::chosen).or(shader.device.target),
        max_uniform_size: options.number(Key::MaxUniformSize).copied().or(shader.device.max_uniform_size),
        max_vertex_attributes: options.size(Key::MaxVertexAttributes).or(shader.device.max_vertex_attributes),
    };
    Request {
        space: options.size(Key::Space).map(Space::chosen),
        locations: options.locations(Key::Locations).copied().unwrap_or(Locations::ALL),
        ..Request::new(shader, subject, device)
    }
}

pub fn group(number: u32, options: &Options) -> GroupQuery {
    let names = || options.strings(Key::Entry).iter().map(|name| name.text.clone()).collect();
    GroupQuery { number, entry_points: options.has(Key::Entry).then(names) }
}

/// The token to mark for an error. `subject` is that of the name which was asked for.
pub fn span_of(error: &Error, options: &Options, subject: Span) -> Span {
    let span = match &error.culprit {
        Culprit::Subject => Some(subject),
        Culprit::Option(option, item) => options.given.iter().find(|it| it.key.name() == *option).map(|given| {
            let defs = options.defs(given.key).unwrap_or_default().iter().map(|(name, _)| name);
            let mut names = options.strings(given.key).iter().chain(defs);
            names.find(|name| Some(&name.text) == item.as_ref()).map_or(given.span, |name| name.span)
        }),
        Culprit::Shader | Culprit::Manifest | Culprit::Member(_) => None,
    };
    span.or(options.shader().map(|shader| shader.span)).unwrap_or(options.span)
}

/// The items that make cargo rebuild when an input changes. Once for each crate is enough, and each
/// time costs rustc a copy of the file.
pub fn track(loaded: &Loaded) -> TokenStream {
    static TRACKED: Mutex<BTreeSet<(String, Input)>> = Mutex::new(BTreeSet::new());
    let krate = env::var("CARGO_CRATE_NAME").unwrap_or_default();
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
