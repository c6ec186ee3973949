//! `#[derive(WgslLayout)]`: a description of the type, and one assertion about it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Data, DeriveInput, GenericParam};
use wgsl_layout_core::names;
use wgsl_layout_reader::{Culprit, Error, Key, Request, Subject};

use crate::announce::announce;
use crate::ast::{Field, Input};
use crate::demands::Naming;
use crate::encase::{self, Encased};
use crate::errors::Errors;
use crate::impls::Impls;
use crate::options::Options;
use crate::paths::Paths;
use crate::probe::{Look, Prober};
use crate::{demands, describe, shader, valid, variants, verdict};

/// What a check's shader had to say.
enum Reading {
    NoShader,
    Table(Vec<u8>),
    /// A fault in the shader that a nested type may report too, and the token to mark.
    Fault(Error, Span),
}

pub fn expand(tokens: TokenStream) -> TokenStream {
    let item: DeriveInput = match syn::parse2(tokens) {
        Ok(item) => item,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let input = &Input::new(&item, &mut errors);
    let impls = &Impls { input, paths: &Paths::new(input.krate.as_ref()) };
    let bridges = encase::for_struct(input, impls.paths);
    let encased = bridges.as_ref().map(|bridges| Encased { bridges, impls });
    let is_sound = valid::representation(input, encased.is_some(), &mut errors)
        & valid::is_checked_or_described(input, &mut errors)
        & input.fields.iter().all(|field| field.options.sound);

    let mut output = TokenStream::new();
    let readings: Vec<_> =
        input.checks.iter().map(|check| read(input, check, encased.is_some(), &mut output, &mut errors)).collect();
    output.extend(tail(impls, &readings));
    match readings.iter().map(Option::as_ref).collect::<Option<Vec<_>>>().filter(|_| is_sound) {
        Some(readings) => {
            let variants = variants::assertions(input, impls.paths, &mut errors);
            output.extend([checked(impls, encased.as_ref(), &readings), variants, errors.into_tokens()]);
        }
        None => output.extend(fallback(impls, &readings, errors)),
    }
    output
}

/// Returns nothing if there is an error, which is then reported.
fn read(
    input: &Input,
    check: &Options,
    has_encase: bool,
    tracking: &mut TokenStream,
    errors: &mut Errors,
) -> Option<Reading> {
    if !valid::check_on_type(input, check, has_encase, errors) {
        return None;
    } else if check.has(Key::DescribeOnly) || check.has(Key::Consts) {
        return check.sound.then_some(Reading::NoShader);
    }
    let (loaded, named) = (shader::load(check, errors)?, shader::subject(check));
    let (subject, subject_span) = named.unwrap_or((Subject::Struct(&input.name), input.ident.span()));
    let may_be_oversize = input.checks.iter().any(|check| check.has(Key::Size));
    let request = Request { may_be_oversize, ..shader::request(&loaded, subject, check) };
    announce(&request, check, &input.name);
    let table = request.table();
    tracking.extend(shader::track(&loaded));

    let error = match table {
        Ok(table) => return check.sound.then_some(Reading::Table(table)),
        // Without all options, only a name that was given and is not there is sure to be a mistake.
        Err(error) if error.culprit == Culprit::Subject && named.is_some() => error,
        Err(_) if !check.sound => return None,
        Err(error) if error.culprit == Culprit::Subject => {
            error.note("The name comes from the Rust type. To give another, write `struct = \"..\"`.")
        }
        Err(error) => error,
    };
    let field = match &error.culprit {
        Culprit::Member(member) => input.fields.iter().find(|field| stands_for(field, member)),
        _ => None,
    };
    let may_nest = !check.has(Key::Vertex) && input.fields.iter().any(|field| Look::of(field.ty) == Look::Other);
    let span = field.map_or_else(|| shader::span_of(&error, check, subject_span), |field| field.span);
    if may_nest && matches!(error.culprit, Culprit::Shader | Culprit::Member(_)) {
        return Some(Reading::Fault(error, span));
    }
    errors.add_once(span, &error);
    None
}

fn stands_for(field: &Field, member: &str) -> bool {
    names::alike(names::bare(&field.name), member.as_bytes())
        || field.options.strings(Key::Name).iter().any(|name| name.text == member)
}

fn checked(impls: &Impls, encased: Option<&Encased>, readings: &[&Reading]) -> TokenStream {
    let (input, paths @ Paths { krate, private }) = (impls.input, impls.paths);
    if let Data::Enum(_) = input.item.data {
        let integer = &input.repr.integer;
        let layout = quote!(<::core::primitive::#integer as #krate::WgslLayout>::LAYOUT);
        return impls.wgsl_layout(&quote!(const LAYOUT: #private::LayoutRef = #layout;));
    }

    let parameters: Vec<_> = input.generics.params.iter().map(parameter_name).collect();
    let environment = input.generics.type_params().next().map(|_| Ident::new("__WgslEnvironment", Span::call_site()));
    let prober = &mut Prober::new(private, &parameters, environment.as_ref());
    let (mut annotations, mut vertex, mut demands, mut fault) = (Vec::new(), Vec::new(), Vec::new(), None);
    let naming = Naming::of(input);
    for (position, (check, reading)) in input.checks.iter().zip(readings).enumerate() {
        let shader = match reading {
            Reading::NoShader if !check.has_rules() => continue,
            Reading::NoShader => quote!(Nothing),
            Reading::Fault(error, span) => {
                fault = fault.or(Some((error, *span)));
                quote!(Unreadable)
            }
            Reading::Table(table) if check.has(Key::Vertex) => {
                vertex.push(paths.vertex_annotation(check, table, prober));
                continue;
            }
            Reading::Table(table) => {
                demands.push((check, demands::of(input, naming.as_ref(), position, table)));
                let table = paths.table(table);
                quote!(Table(#table))
            }
        };
        let options = paths.type_options(check, prober);
        annotations.push(quote!(#private::Annotation { shader: #private::Named::#shader, options: #options }));
    }

    let memory = input.repr.is_defined().then(|| describe::layout(input, naming.as_ref(), &annotations, paths, prober));
    let mut declaration = || describe::declaration(input, naming.as_ref(), &annotations, paths, prober);
    let (mut items, mut output) = match (encased, &environment) {
        (Some(encased), Some(environment)) => return encased.generic(environment, &declaration(), memory.as_ref()),
        (Some(encased), None) => encased.plain(&memory.unwrap_or_else(declaration)),
        (None, _) => (quote!(const LAYOUT: #private::LayoutRef = #memory;), TokenStream::new()),
    };
    if let Some(environment) = &environment {
        return impls.generic(environment, &items, &[]);
    }
    items.extend((!vertex.is_empty()).then(|| quote!(const VERTEX: #private::VertexAnnotations = &[#(#vertex),*];)));
    let assertion = match fault {
        Some((error, span)) => Some(verdict::shader_fault(input.ident, &error.message, span, paths)),
        None if demands.is_empty() && vertex.is_empty() => None,
        None => Some(verdict::assertion(input, &demands, encased, paths)),
    };
    output.extend(impls.wgsl_layout(&items));
    output
        .extend(assertion.into_iter().flat_map(|assertion| [impls.allow_deprecated().unwrap_or_default(), assertion]));
    match encased {
        Some(encased) => encased.enclose(&output),
        None => output,
    }
}

/// After an error there is still an impl, or every use of the type would add an error.
fn fallback(impls: &Impls, readings: &[Option<Reading>], mut errors: Errors) -> TokenStream {
    for reading in readings {
        if let Some(Reading::Fault(error, span)) = reading {
            errors.add_once(*span, error);
        }
    }
    let (private, errors) = (&impls.paths.private, errors.into_tokens());
    let layout = quote!(const LAYOUT: #private::LayoutRef = &#private::UNDESCRIBED;);
    if impls.input.checks.iter().any(|check| check.has(Key::Vertex)) {
        // With the errors inside this constant, rustc does not go on to judge a table's length.
        return impls.wgsl_layout(&quote!(#layout const VERTEX: #private::VertexAnnotations = { #errors &[] };));
    }
    TokenStream::from_iter([impls.wgsl_layout(&layout), errors])
}

/// The first buffer check that has an element type gives the numbers of `Tail`.
fn tail(impls: &Impls, readings: &[Option<Reading>]) -> Option<TokenStream> {
    let mut checks = impls.input.checks.iter().zip(readings);
    checks.find_map(|(check, reading)| {
        let element = check.ty(Key::Tail).or(impls.input.slice)?;
        let table = if let Some(Reading::Table(table)) = reading { Some(&table[..]) } else { None };
        (!check.has(Key::DescribeOnly) && !check.has(Key::Vertex)).then(|| impls.tail(element, table))
    })
}

fn parameter_name(parameter: &GenericParam) -> String {
    match parameter {
        GenericParam::Type(parameter) => parameter.ident.to_string(),
        GenericParam::Const(parameter) => parameter.ident.to_string(),
        GenericParam::Lifetime(parameter) => parameter.lifetime.ident.to_string(),
    }
}
