//! The assertion that fails the build: naga's numbers against rustc's, and the types of the fields.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use wgsl_layout_reader::{Demands, Key};

use crate::ast::Input;
use crate::encase::Encased;
use crate::entries::start_of;
use crate::literals::number;
use crate::options::{Name, Options};
use crate::paths::Paths;
use crate::probe::Look;

/// rustc recurses over a chain of `&&`, so a longer one is put into brackets.
const LONGEST_CHAIN: usize = 64;

/// `checks` are the type's buffer checks, with their demands.
pub fn assertion(
    input: &Input,
    checks: &[(&Options, Demands)],
    encased: Option<&Encased>,
    paths: &Paths,
) -> TokenStream {
    let (ident, private) = (input.ident, &paths.private);
    let on_memory = checks.iter().filter(|(check, _)| encased.is_none_or(|encased| encased.checks_memory(check)));
    let demands: Vec<_> = on_memory.map(|(_, demands)| demands).collect();
    let mut offsets: Vec<_> = demands.iter().flat_map(|demands| demands.offsets.iter().copied()).collect();
    let mut sizes: Vec<_> =
        demands.iter().filter_map(|demands| demands.size.filter(|_| input.slice.is_none())).collect();
    if demands.len() > 1 {
        offsets.sort_unstable();
        offsets.dedup();
        sizes.dedup();
    }

    let mut terms = Vec::new();
    for (index, offset) in offsets {
        if let Some(field) = input.sized_fields().get(index) {
            let (member, offset) = (&field.member, number(offset));
            terms.push(quote!(::core::mem::offset_of!(#ident, #member) == #offset));
        }
    }
    terms.extend(sizes.into_iter().map(number).map(|size| quote!(::core::mem::size_of::<#ident>() == #size)));
    terms.extend(encased.and_then(|encased| encased.offsets(checks)));
    terms.push(match plain(input, checks) {
        Some((digest, forbidden)) => quote!(#private::fits::<#ident>(#digest, #forbidden)),
        None => quote!(#private::agrees::<#ident>()),
    });
    if terms.len() > LONGEST_CHAIN {
        terms = terms.chunks(LONGEST_CHAIN).map(|chain| quote!((#(#chain)&&*))).collect();
    }

    let names_types = input.checks.iter().any(|check| check.has_rules())
        || input.fields.iter().any(|field| Look::of(field.ty) != Look::Primitive || field.options.has(Key::As));
    let unless_reported = names_types.then(|| quote!(|| #private::fails_inside::<#ident>()));
    let words = words(input, paths);
    // Hundreds of fields take more steps than this lint expects of a constant.
    quote! {
        #[allow(long_running_const_eval)]
        const _: () = ::core::assert!(#(#terms)&&* #unless_reported, "{}", { #words });
    }
}

/// The fingerprint with which all the checks hold, if there is one.
fn plain(input: &Input, checks: &[(&Options, Demands)]) -> Option<(u64, Literal)> {
    let digest = checks.first()?.1.plain.filter(|_| !input.checks.iter().any(|check| check.has(Key::Vertex)))?.digest;
    let spellings =
        checks.iter().map(|(_, demands)| Some(demands.plain.filter(|plain| plain.digest == digest)?.spelling));
    let forbidden = spellings.reduce(|all, one| Some(all? | one?))??;
    Some((digest, Literal::u128_suffixed(forbidden)))
}

/// Runs only on failure. Each token that could be at fault gets a call with its span, and the call
/// that panics is the one that rustc marks.
fn words(input: &Input, paths: &Paths) -> TokenStream {
    let (ident, private, home) = (input.ident, &paths.private, input.ident.span());
    let verdict = |span: Span| Ident::new("__wgsl", span.resolved_at(home));
    let mark = |span: Span, method: &str, mut argument: Option<Literal>| {
        argument.iter_mut().for_each(|argument| argument.set_span(span));
        let (verdict, method) = (verdict(span), Ident::new(method, span));
        quote_spanned!(span=> #verdict.#method(#argument);)
    };
    let mark_name = |name: &Name| mark(name.span, "name", Some(Literal::string(&name.text)));

    let mut calls = Vec::new();
    for (index, field) in input.fields.iter().enumerate() {
        calls.push(mark(field.span, "field", Some(number(index))));
        calls.extend(field.options.strings(Key::Name).iter().map(mark_name));
    }
    for check in input.checks.iter().filter(|check| check.has_rules()) {
        let fields =
            check.fields().iter().flat_map(|(name, options)| [name].into_iter().chain(options.strings(Key::Name)));
        calls.extend(check.strings(Key::Ignore).iter().chain(fields).map(mark_name));
        calls.extend(check.ty(Key::Tail).map(|tail| mark(start_of(&tail.to_token_stream()), "tail", None)));
        calls.extend(check.span_of(Key::Size).map(|size| mark(size, "size", None)));
    }
    let verdict = verdict(home);
    let last = quote_spanned!(home=> #verdict.anywhere());
    quote!(let #verdict = #private::verdict::<#ident>(); #(#calls)* #last)
}

/// Fails with a fault in the shader, unless a nested type reports it too.
pub fn shader_fault(ident: &Ident, message: &str, span: Span, paths: &Paths) -> TokenStream {
    let (private, mut ident, mut message) = (paths.private_at(span), ident.clone(), Literal::string(message));
    ident.set_span(span.resolved_at(ident.span()));
    message.set_span(span);
    let call = quote_spanned!(span=> #private::fail_unless_reported::<#ident>(#message));
    quote!(#[allow(long_running_const_eval)] const _: () = #call;)
}
