//! The impls for a struct whose WGSL struct ends in a runtime-sized array.

use proc_macro2::TokenStream;
use quote::quote;
use wgsl_layout_core::table::Table;

use crate::attr::Check;
use crate::expand::Expansion;
use crate::options::number;
use crate::types::Type;
use crate::valid;

impl Expansion<'_> {
    /// `Tail` takes its numbers from the shader. If there are none, an error is on its way, and any
    /// numbers keep uses of the trait from adding more.
    pub fn tail_impls(&self, checks: &[Check]) -> Option<TokenStream> {
        let (check, element): (_, &Type) = checks
            .iter()
            .filter(|check| !check.describe_only && !check.is_vertex() && !valid::is_only_crate(check))
            .find_map(|check| Some((check, check.tail.as_ref().or(self.input.slice.as_ref())?)))?;
        let numbers = self.tables().find(|(read, _)| std::ptr::eq(*read, check)).and_then(|(_, table)| {
            let ty = Table(table).root().ty;
            ty.tail().map(|(offset, stride)| [offset, stride, ty.record.size.next_multiple_of(4)])
        });
        let [offset, stride, minimum] = numbers.unwrap_or([1; 3]).map(number);

        let (krate, ident, element, allow) =
            (&self.paths.krate, &self.input.ident, element.stream(), self.allow_deprecated());
        let (parameters, arguments, bounds) = self.input.generics.split_for_impl();
        Some(quote! {
            #allow impl #parameters #krate::Tail for #ident #arguments #bounds {
                const OFFSET: ::core::primitive::u64 = #offset;
                const STRIDE: ::core::primitive::u64 = #stride;
                const MIN_BINDING_SIZE: ::core::primitive::u64 = #minimum;
            }
            #allow impl #parameters #krate::EndsIn<#element> for #ident #arguments #bounds {}
        })
    }
}
