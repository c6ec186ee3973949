//! `consts = "LIGHT_*"`: an enum's discriminants against the shader's constants.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Data;
use syn::ext::IdentExt;
use wgsl_layout_reader::{Culprit, Key, Position, VariantQuery};

use crate::ast::{self, Input};
use crate::errors::Errors;
use crate::options::Options;
use crate::paths::Paths;
use crate::{shader, values};

struct Variant<'a> {
    ident: &'a Ident,
    name: String,
    options: Options,
}

/// The assertions for each of the enum's checks that has `consts`.
pub fn assertions(input: &Input, paths: &Paths, errors: &mut Errors) -> TokenStream {
    let Data::Enum(data) = &input.item.data else { return TokenStream::new() };
    let mut variants = Vec::new();
    for syn::Variant { attrs, ident, .. } in &data.variants {
        let options = Options::of(&ast::named(attrs, "wgsl"), Position::Variant, ident.span(), errors);
        if !(options.sound && options.are_compatible(errors)) {
            return TokenStream::new();
        } else if let [_, second, ..] = options.strings(Key::Name) {
            errors.add(second.span, "a variant has one constant, so it takes one `name`");
        } else if !options.has(Key::Skip) {
            variants.push(Variant { ident, name: ident.unraw().to_string(), options });
        }
    }
    input.checks.iter().filter_map(|check| assertion(input, &variants, check, paths, errors)).collect()
}

fn assertion(
    input: &Input,
    variants: &[Variant],
    check: &Options,
    paths: &Paths,
    errors: &mut Errors,
) -> Option<TokenStream> {
    let pattern = check.strings(Key::Consts).first()?;
    let loaded = shader::load(check, errors)?;
    let constants = loaded.module.constants_of(&VariantQuery {
        pattern: &pattern.text,
        enum_name: &input.name,
        variants: variants
            .iter()
            .map(|it| (&*it.name, it.options.strings(Key::Name).first().map(|name| &*name.text)))
            .collect(),
        ignore: check.strings(Key::Ignore).iter().map(|name| &*name.text).collect(),
    });
    let mut output = shader::track(&loaded);
    match constants {
        Ok(constants) => {
            let (ty, private) = (input.ident, &paths.private);
            let calls = variants.iter().zip(constants).map(|(Variant { ident, name, .. }, (constant, located))| {
                let (label, written) = (format!("`{constant}`"), format!("{}::{name}", input.name));
                let (wgsl, place) = (values::literal(located.values[0], private), located.place);
                let arguments = quote!(#private::Value::Int(#ty::#ident as _), #wgsl, #label, #place, #written);
                let here = paths.private_at(ident.span());
                quote_spanned!(ident.span()=> #here::assert_equal(#arguments);)
            });
            output.extend(quote!(#[allow(deprecated)] const _: () = { #(#calls)* };));
        }
        Err(error) => {
            let variant =
                variants.iter().find(|it| matches!(&error.culprit, Culprit::Member(name) if *name == it.name));
            errors.add_once(
                variant.map_or_else(|| shader::span_of(&error, check, pattern.span), |it| it.ident.span()),
                &error,
            );
        }
    }
    Some(output)
}
