//! `assert_wgsl!`: a constant for each assertion, which fails the build if it does not hold.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitInt, LitStr, Token, Type};
use wgsl_layout_core::demands;
use wgsl_layout_core::fingerprint::Fingerprint;
use wgsl_layout_core::table::Table;
use wgsl_layout_reader::{Culprit, Key, Loaded, Position, table_name};

use crate::announce::announce;
use crate::ast::bare;
use crate::encase::{self, Bridges};
use crate::entries::{self, Entry};
use crate::errors::Errors;
use crate::listed::Listed;
use crate::options::{Given, Name, Options, Value};
use crate::paths::Paths;
use crate::probe::Prober;
use crate::spell::spell;
use crate::values::{self, Quantity};
use crate::{groups, shader};

#[derive(Clone, Copy)]
enum Kind {
    Value(Quantity),
    /// With the option that names such a subject in the derive.
    Layout(Key),
}

const ASSERTIONS: [(&str, Kind); 6] = [
    ("const", Kind::Value(Quantity::Constant)),
    ("binding", Kind::Value(Quantity::Binding)),
    ("workgroup_size", Kind::Value(Quantity::WorkgroupSize)),
    ("struct", Kind::Layout(Key::Struct)),
    ("var", Kind::Layout(Key::Var)),
    ("vertex", Kind::Layout(Key::Vertex)),
];

pub fn expand(tokens: TokenStream) -> TokenStream {
    let (mut errors, mut shared) = (Errors::default(), Options::new(Span::call_site()));
    let entries = entries::parse(tokens, &mut errors);
    shared.sound = errors.count() == 0;
    let assertions = shared.add(
        entries,
        Position::Shared,
        &[&ASSERTIONS.map(|(name, _)| name)[..], &[Key::Group.name()]].concat(),
        &mut errors,
    );

    let mut output = TokenStream::new();
    if !(shared.sound && shared.are_compatible(&mut errors)) {
        return errors.into_tokens();
    } else if shared.shader().is_none() {
        errors.add(Span::call_site(), "`assert_wgsl!` names no shader: start with `file = \"shader.wgsl\"`");
    } else if assertions.is_empty() {
        errors.add(Span::call_site(), "`assert_wgsl!` asserts nothing: add an assertion, such as `const(TILE) = TILE`");
    } else if let Some(loaded) = shader::load(&shared, &mut errors) {
        let context = Context { paths: Paths::new(shared.code(Key::Crate)), shared: &shared, loaded: &loaded };
        let (groups, others): (Vec<_>, _) = assertions.into_iter().partition(|entry| entry.key == Key::Group.name());
        for entry in &others {
            let body = context.assertion(entry, &mut errors);
            if let Some(body) = errors.take(body).flatten() {
                output.extend(quote!(#[allow(long_running_const_eval)] const _: () = { #body };));
            }
        }
        output.extend(context.groups(&groups, &mut errors));
        output.extend(shader::track(&loaded));
    }
    output.extend(errors.into_tokens());
    output
}

struct Context<'c> {
    paths: Paths,
    shared: &'c Options,
    loaded: &'c Loaded,
}

impl Context<'_> {
    /// Returns nothing if an error was reported.
    fn assertion(&self, entry: &Entry, errors: &mut Errors) -> syn::Result<Option<TokenStream>> {
        let kind = ASSERTIONS.iter().find(|(name, _)| *name == entry.key).map(|(_, kind)| *kind);
        let arguments = entry.arguments.clone().filter(|arguments| !arguments.is_empty());
        let (Some(kind), Some(arguments), Some(value)) = (kind, arguments, &entry.value) else {
            return Err(syn::Error::new(entry.span, format!("expected `{}(name) = ..`", entry.key)));
        };
        let (name, rest) = name_and_options.parse2(arguments)?;
        let span = name.span;
        let outcome = match kind {
            Kind::Value(_) if !rest.is_empty() => {
                return Err(syn::Error::new(entries::start_of(&rest), format!("`{}` takes no options", entry.key)));
            }
            Kind::Value(quantity) => quantity
                .read(self.loaded, &name.text)
                .map(|located| values::comparisons(quantity, &name.text, &located, value, &self.paths)),
            Kind::Layout(key) => {
                let (mut check, reported) = (self.shared.clone(), errors.count());
                check.given.push(Given { key, span: entry.span, value: Value::Strings(vec![name]) });
                check.add(entries::parse(rest, errors), Position::Assertion, &[], errors);
                let is_sound = errors.count() == reported && check.are_compatible(errors);
                let Some((subject, _)) = shader::subject(&check).filter(|_| is_sound) else { return Ok(None) };
                let request = shader::request(self.loaded, subject, &check);
                announce(&request, &check, value);
                request.table().map(|table| self.layouts(&check, &table, value))
            }
        };
        outcome.map_err(|error| errors.add_once(span, &error)).ok().transpose()
    }

    /// All the assertions `group(..)` together.
    fn groups(&self, entries: &[Entry], errors: &mut Errors) -> Option<TokenStream> {
        let (first, reported) = (entries.first()?, errors.count());
        let (mut queries, mut tables, mut checks) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            let Some((number, rest, value)) = errors.take(group(entry)) else { continue };
            let mut check = self.shared.clone();
            check.add(entries::parse(rest, errors), Position::Group, &[], errors);
            queries.extend(errors.take(number.base10_parse()).map(|number| shader::group(number, &check)));
            tables.push(groups::Table {
                name: table_name(&spell(value)),
                expression: value.clone(),
                span: entries::start_of(value),
            });
            checks.push((check, number.span()));
        }
        if errors.count() > reported {
            return None;
        }
        let needs = self.loaded.module.groups(&queries).map_err(|(index, error)| {
            let (check, number) = &checks[index];
            errors.add_once(
                if error.culprit == Culprit::Shader { *number } else { shader::span_of(&error, check, *number) },
                &error,
            );
        });
        Some(groups::check(&self.paths, &groups::wgpu(self.shared, first.span), &tables, &needs.ok()?))
    }

    fn layouts(&self, check: &Options, table: &[u8], value: &TokenStream) -> syn::Result<TokenStream> {
        let (span, paths @ Paths { krate, private }) = (entries::start_of(value), &self.paths);
        let listed: Listed = syn::parse2(value.clone())?;
        let (ty, described) = (&listed.ty, listed.layout(paths));
        let (prober, here) = (&mut Prober::new(private, &[], None), paths.private_at(span));
        if !check.has(Key::Vertex) {
            // A derived struct that ends in a slice cannot be probed, and need not be.
            let memory =
                described.or_else(|| Table(table).root().ty.tail().is_none().then(|| paths.layout_of(ty, prober)));
            let path = check.code(Key::Encase).or(self.shared.code(Key::Encase));
            let layout = match Bridges::find(path, check.encase() == Some(true), paths) {
                Some(bridges) => encase::named(&bridges, ty, memory),
                None => memory.unwrap_or_else(|| quote!(<#ty as #krate::WgslLayout>::LAYOUT)),
            };
            let plain = demands::plain_struct(Table(table)).filter(|_| !check.has_rules());
            let (table, options) = (paths.table(table), paths.type_options(check, prober));
            let layout_name = Ident::new("__wgsl", span);
            let compare = quote_spanned!(span=> #here::assert_buffer(#layout_name, #table, &#options););
            return Ok(match plain {
                Some(Fingerprint { digest, spelling, .. }) => {
                    quote!(let #layout_name = #layout; if !#layout_name.has_fingerprint(#digest, #spelling) { #compare })
                }
                None => quote!(let #layout_name = #layout; #compare),
            });
        }

        // A vertex buffer is checked in memory, whatever holds for the other assertions.
        let check = &mut check.clone();
        check.given.retain(|given| given.key != Key::Encase);
        let types = match bare(ty) {
            Type::Tuple(tuple) => tuple.elems.iter().collect(),
            ty => vec![ty],
        };
        match (&types[..], check.has_rules() || check.has(Key::Attributes) || described.is_some()) {
            ([], _) => Err(syn::Error::new(span, "expected a type")),
            (_, false) => {
                let (closures, table) = (types.iter().map(|ty| prober.named(ty)), paths.table(table));
                let sources = quote!(&[#(#private::source_of(#closures)),*]);
                Ok(quote_spanned!(span=> #here::assert_together(#sources, #table);))
            }
            ([ty], true) => {
                let layout = described.unwrap_or_else(|| paths.layout_of(ty, prober));
                let annotation = paths.vertex_annotation(check, table, prober);
                Ok(quote_spanned!(span=> #here::assert_vertex(#layout, &#annotation);))
            }
            _ => Err(syn::Error::new(
                span,
                "`fields` and `attributes` describe one buffer: put them on its type, or assert it alone with `locations`",
            )),
        }
    }
}

/// The number, the options and the table of `group(1, ..) = TABLE`.
fn group(entry: &Entry) -> syn::Result<(LitInt, TokenStream, &TokenStream)> {
    let (Some(arguments), Some(value)) = (entry.arguments.clone().filter(|it| !it.is_empty()), &entry.value) else {
        return Err(syn::Error::new(entry.span, "expected `group(number) = ENTRIES`"));
    };
    let number_and_options = |input: ParseStream| {
        let number = input
            .parse()
            .map_err(|error| syn::Error::new(error.span(), "expected the group's number, as a literal"))?;
        if !input.is_empty() {
            input.parse::<Token![,]>().map_err(|_| input.error("expected `,` or `)` after the number"))?;
        }
        Ok((number, input.parse()?, value))
    };
    number_and_options.parse2(arguments)
}

/// What is in an assertion's parentheses.
fn name_and_options(input: ParseStream) -> syn::Result<(Name, TokenStream)> {
    let name = if input.peek(LitStr) {
        Name::from(&input.parse::<LitStr>()?)
    } else {
        let ident = Ident::parse_any(input).map_err(|_| input.error("expected a name from the shader"))?;
        Name { text: ident.unraw().to_string(), span: ident.span() }
    };
    if !input.is_empty() {
        input.parse::<Token![,]>().map_err(|_| input.error("expected `,` or `)` after the name"))?;
    }
    Ok((name, input.parse()?))
}
