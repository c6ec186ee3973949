//! The code for bind groups: the check of `group(..)`, and the table of `bind_group_entries!`.
//!
//! What holds none of the user's tokens is written as text, which rustc lexes faster than an
//! unoptimised macro can hand it over token by token.

use std::collections::BTreeSet;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use wgsl_layout_core::binding::entry::{BindGroupLayoutEntry, BindingType, STAGES, ShaderStages};
use wgsl_layout_core::binding::{Sampling, Use, Variable};
use wgsl_layout_core::report::binding as report;
use wgsl_layout_core::text::Text;
use wgsl_layout_reader::{Key, Needs, Written};

use crate::entries::start_of;
use crate::options::Options;
use crate::paths::{self, Paths};

/// A table of the user's.
pub struct Table {
    /// What messages call it.
    pub name: String,
    pub expression: TokenStream,
    pub span: Span,
}

/// The path to the user's wgpu. If the default one leads nowhere, the error is at `span`.
pub fn wgpu(options: &Options, span: Span) -> TokenStream {
    options.code(Key::Wgpu).cloned().map_or_else(|| quote_spanned!(span=> wgpu), paths::opened)
}

/// One constant for all the groups, because a texture in one may be sampled with a sampler in another.
pub fn check(paths: &Paths, wgpu: &TokenStream, tables: &[Table], needs: &[Needs]) -> TokenStream {
    let Paths { krate, private } = paths;
    let (mut taken_over, mut calls) = (TokenStream::new(), TokenStream::new());
    for (own, (Table { name, expression, span }, needs)) in tables.iter().zip(needs).enumerate() {
        let table = format_ident!("__table_{own}");
        // Unlike a coercion, a method also takes a reference to an array.
        taken_over.extend(quote_spanned! {*span=>
            let (__given, mut __room) = (&(#expression), __own::ROOM);
            let #table = __wgsl_table(#name, __given.split_at(0).1, &mut __room);
        });
        let arguments = lex(&format!("&{}, __tables, {own}", group(needs)));
        calls.extend(quote_spanned!(*span=> __own::assert_group(#arguments);));
    }
    let (names, tables) = (lex(&names(needs)), (0..tables.len()).map(|own| format_ident!("__table_{own}")));
    quote! {
        #[allow(long_running_const_eval)]
        const _: () = {
            use #wgpu as __wgpu;
            #krate::__wgpu_table!(#names);
            #taken_over
            let __tables = &[#(#tables),*];
            {
                use #private::{None, Some, core};
                #calls
            }
        };
    }
}

/// `counts` has, for each choice, the expression that it gives as a `count`.
pub fn entries(paths: &Paths, wgpu: &TokenStream, table: &[Written], counts: &[Option<TokenStream>]) -> TokenStream {
    let private = &paths.private;
    let (mut lengths, mut source) = (TokenStream::new(), String::new());
    for Written { entry, counted_by } in table {
        let count = counted_by.and_then(|choice| counts[choice].as_ref()).map(|count| {
            let (length, span) = (format_ident!("__length_{}", entry.binding), start_of(count));
            let here = paths.private_at(span);
            lengths.extend(quote_spanned!(span=> let #length = #here::binding::array_length(#count);));
            length.to_string()
        });
        source += &(spell(entry, "__wgpu::", count.as_deref()) + ",");
    }
    let (entries, len) = (lex(&source), Literal::usize_unsuffixed(table.len()));
    quote!(const {
        use #wgpu as __wgpu;
        #lengths
        let __entries: [__wgpu::BindGroupLayoutEntry; #len] = {
            use #private::{None, core};
            [#entries]
        };
        __entries
    })
}

/// The arguments of `__wgpu_table!`: WebGPU's stages, and whatever else these groups need.
fn names(needs: &[Needs]) -> String {
    let mut stages = ShaderStages::VERTEX_FRAGMENT.union(ShaderStages::COMPUTE);
    let (mut formats, mut field) = (BTreeSet::new(), "");
    for Use { needs, .. } in needs.iter().flat_map(|needs| &needs.uses) {
        stages = stages.union(needs.visibility);
        match needs.ty {
            BindingType::StorageTexture { format, .. } => drop(formats.insert(format.name())),
            BindingType::AccelerationStructure { .. } => field = "vertex_return",
            _ => {}
        }
    }
    let stages: Vec<_> = STAGES.iter().filter(|stage| stages.contains(stage.flag)).map(|stage| stage.name).collect();
    format!("[{}] [{}] {field}", stages.join(" "), Vec::from_iter(formats).join(" "))
}

fn group(Needs { number, uses, samplings }: &Needs) -> String {
    let variable =
        |Variable { name, file, line }| format!("__own::Variable {{ name: {name:?}, file: {file:?}, line: {line} }}");
    let used = |&Use { variable: used, entry_point, ref needs, open_array }| {
        let (variable, needs) = (variable(used), spell(needs, "__own::", None));
        format!(
            "__own::Use {{ variable: {variable}, entry_point: {entry_point:?}, needs: {needs}, open_array: {open_array} }},"
        )
    };
    let sampling = |&Sampling { texture, texture_binding, sampler, sampler_group, sampler_binding, sampler_table }| {
        format!(
            "__own::Sampling {{ texture: {}, texture_binding: {texture_binding}, sampler: {}, \
            sampler_group: {sampler_group}, sampler_binding: {sampler_binding}, sampler_table: {sampler_table:?} }},",
            variable(texture),
            variable(sampler)
        )
    };
    let (uses, samplings): (String, String) =
        (uses.iter().map(used).collect(), samplings.iter().map(sampling).collect());
    format!("__own::Group {{ number: {number}, uses: &[{uses}], samplings: &[{samplings}] }}")
}

fn spell(entry: &BindGroupLayoutEntry, wgpu: &str, count: Option<&str>) -> String {
    /// More than an entry with all stages takes.
    const ROOM: usize = 1024;
    let bytes = &mut [0; ROOM];
    let out = &mut Text::new(bytes);
    report::spell(entry, wgpu, count, out);
    out.since(0).into()
}

fn lex(source: &str) -> TokenStream {
    // proc-macro2 would first lex the text itself. It serves where there is no rustc, in unit tests.
    let tokens = match proc_macro::is_available() {
        true => source.parse::<proc_macro::TokenStream>().ok().map(TokenStream::from),
        false => source.parse().ok(),
    };
    tokens.expect("generated code is Rust")
}
