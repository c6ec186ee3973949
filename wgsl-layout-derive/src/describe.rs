//! The description of a struct: rustc's offsets, its real field types, and its attributes as data.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use wgsl_layout_core::declaration::Written;
use wgsl_layout_core::layout::GROUP;
use wgsl_layout_reader::Key;

use crate::ast::{Field, Input, bits_of, spell_visibility};
use crate::demands::Naming;
use crate::literals::number;
use crate::paths::Paths;
use crate::probe::{Look, Prober, mentions};
use crate::spell::spell;

/// An expression of type `&'static Layout`.
pub fn layout(
    input: &Input,
    naming: Option<&Naming>,
    annotations: &[TokenStream],
    paths: &Paths,
    prober: &mut Prober,
) -> TokenStream {
    describe(input, naming, annotations, true, paths, prober)
}

/// The same with only names and attributes, to which encase's offsets and types are added.
pub fn declaration(
    input: &Input,
    naming: Option<&Naming>,
    annotations: &[TokenStream],
    paths: &Paths,
    prober: &mut Prober,
) -> TokenStream {
    describe(input, naming, annotations, false, paths, prober)
}

fn describe(
    input: &Input,
    naming: Option<&Naming>,
    annotations: &[TokenStream],
    in_memory: bool,
    paths: &Paths,
    prober: &mut Prober,
) -> TokenStream {
    let (private, ident, name, header) = (&paths.private, input.ident, &input.name, input.header());
    let is_generic = !input.generics.params.is_empty();
    let this = if is_generic { quote!(Self) } else { quote!(#ident) };
    let mut id = DefaultHasher::new();
    (&header, &input.repr).hash(&mut id);

    let mut options = Vec::new();
    for (index, field) in input.fields.iter().enumerate() {
        if !field.options.given.is_empty() {
            let (index, given) = (number(index), paths.field_options(&field.options, prober));
            options.push(quote!((#index, #given)));
        }
    }
    let (mut places, mut groups) = (Vec::new(), Vec::new());
    for fields in input.fields.chunks(GROUP) {
        let (mut source, mut pointers) = (String::new(), Vec::new());
        for field @ Field { member, name, .. } in fields {
            let slice = input.slice.filter(|_| places.len() == input.sized_fields().len());
            let (offset, pointer) = match slice {
                _ if !in_memory => (quote!(0), TokenStream::new()),
                Some(element) => {
                    let element = prober.pointee(quote!(&raw const __wgsl.#member[0]), element);
                    (quote!(0), quote!(#private::slice_of(#element)))
                }
                None => (quote!(::core::mem::offset_of!(#this, #member)), pointer(field, paths, prober)),
            };
            places.push(quote!((#name, #offset)));
            pointers.push(pointer);
            write_source(field, &mut source);
            name.hash(&mut id);
        }
        source.hash(&mut id);
        groups.push(match in_memory {
            true => quote!(#private::group(#source, |__wgsl: &#this| (#(#pointers,)*))),
            false => quote!(#private::encase::Group { source: #source, types: &[] }),
        });
    }
    if input.checks.iter().any(|check| check.has_rules()) {
        annotations.iter().for_each(|annotation| annotation.to_string().hash(&mut id));
    }

    let id = id.finish();
    let mut layout = quote!(#private::Struct::new(#id, #name, #header, &[#(#places),*], &[#(#groups),*]));
    if let Some(Naming { names, roles }) = naming {
        let roles = Literal::byte_string(roles);
        layout.extend(quote!(.named(#names, #roles)));
    }
    layout.extend(input.repr.pack.map(|pack| quote!(.packed(#pack))));
    layout.extend(input.repr.transparent.then(|| quote!(.transparent())));
    layout.extend(is_generic.then(|| quote!(.generic())));
    layout.extend(input.is_conditional().then(|| quote!(.conditional())));
    layout.extend((!options.is_empty()).then(|| quote!(.options(&[#(#options),*]))));
    layout.extend(match input.slice {
        _ if !in_memory => quote!(.declared(&[#(#annotations),*])),
        Some(_) => quote!(.ending_in_slice(&[#(#annotations),*])),
        None => quote!(.of::<#this>(&[#(#annotations),*])),
    });

    // rustc hashes a constant by walking all that it refers to as a tree, which is exponential in
    // structs that nest others twice over. The walk stops at a static.
    let may_nest: Vec<_> = input.fields.iter().map(|field| field.ty).filter(|ty| Look::of(ty) == Look::Other).collect();
    let names_itself = || mentions(&quote!(#(#may_nest)* #(#options)* #(#annotations)*), &["Self"]);
    match (prober.imports(), in_memory && may_nest.len() > 1 && !is_generic && !names_itself()) {
        (imports, true) => quote!({ #imports static __WGSL: #private::Layout<'static> = #layout; &__WGSL }),
        (Some(imports), false) => quote!({ #imports &#layout }),
        (None, false) => quote!(&#layout),
    }
}

/// The type of a field is not probed where its scalars do not matter, so those options work on any type.
fn pointer(Field { member, ty, options, .. }: &Field, paths: &Paths, prober: &mut Prober) -> TokenStream {
    let (private, pointer) = (&paths.private, quote!(&raw const __wgsl.#member));
    if options.has(Key::As) {
        quote!(#private::unknown(#pointer))
    } else if options.has(Key::Skip) || options.has(Key::Bitcast) {
        prober.sizes_only(pointer, ty)
    } else if let Some(bits) = bits_of(ty) {
        quote!(::core::ptr::null::<#bits>())
    } else {
        prober.pointee(pointer, ty)
    }
}

fn write_source(field: &Field, source: &mut String) {
    let attributes: &String = &field.attributes.iter().map(|attribute| spell(attribute) + " ").collect();
    let (visibility, ty) = (&spell_visibility(field.visibility), &spell(field.ty));
    let _ = write!(source, "{}", Written { attributes, visibility, ty });
}
