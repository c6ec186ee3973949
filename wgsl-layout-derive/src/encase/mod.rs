//! What the macros add in a crate that has encase. A derive cannot see its siblings, so rustc is asked
//! whether a type implements `ShaderType`.

mod bridges;
mod structs;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

pub use bridges::Bridges;
pub use structs::Encased;

use crate::ast::Input;
use crate::paths::Paths;

/// Nothing for a type that encase cannot derive for, or in a crate that has no encase.
pub fn for_struct(input: &Input, paths: &Paths) -> Option<Bridges> {
    let is_expected = !input.repr.is_defined() || input.checks.iter().any(|check| check.encase() == Some(true));
    if input.fields.is_empty() { None } else { Bridges::find(input.encase.as_ref(), is_expected, paths) }
}

/// An expression of type `&Layout` for a type in `assert_wgsl!`, with what encase writes for it.
/// `memory` is nothing if the type may be unsized, which the probes for memory do not allow.
pub fn named(bridges: &Bridges, ty: &Type, memory: Option<TokenStream>) -> TokenStream {
    let (library, first) = (&bridges.library, bridges.first());
    let memory = memory.unwrap_or_else(|| quote!(<#library::Ask<#first, #ty>>::WGSL_MEMORY));
    let found = bridges.find_encased(ty, |bridge| quote!(#library::probe_type::<#bridge, #ty, ()>()));
    let (items, size) = (bridges.declare(), bridges.ask(ty, "WGSL_SIZE"));
    quote!(&{ #items #library::named(#memory, #library::layout_of(|| #found), #size) })
}
