//! The expressions that find out what a type really is.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::types::Type;

/// The most type arguments of a generic struct that may be foreign types.
pub const MAX_ARGUMENTS: usize = 4;

/// Writes the expressions that probe types, and the imports that they need.
pub struct Prober<'p> {
    private: &'p TokenStream,
    /// The struct's generic parameters.
    parameters: &'p [String],
    /// The type that knows the arguments for those.
    environment: Option<&'p Ident>,
    probed: bool,
    hinted: bool,
}

impl<'p> Prober<'p> {
    pub fn new(private: &'p TokenStream, parameters: &'p [String], environment: Option<&'p Ident>) -> Self {
        Self { private, parameters, environment, probed: false, hinted: false }
    }

    /// The imports that the expressions so far need in scope.
    pub fn imports(&mut self) -> TokenStream {
        let private = self.private;
        match (std::mem::take(&mut self.probed), std::mem::take(&mut self.hinted)) {
            (false, _) => TokenStream::new(),
            (true, false) => quote!(use #private::Find as _;),
            (true, true) => quote!(use #private::{Find as _, NoHints as _};),
        }
    }

    /// An expression of type `*const T`, where `T` has the layout of what `pointer` points to.
    pub fn pointee(&mut self, pointer: TokenStream, ty: &Type) -> TokenStream {
        if ty.looks_primitive() {
            return pointer;
        }
        let private = self.private;
        self.find(quote!(#private::probe(#pointer)), ty)
    }

    /// A closure that returns such a pointer for a type that is only named.
    pub fn named(&mut self, ty: &Type) -> TokenStream {
        let (private, tokens) = (self.private, ty.stream());
        let found = self.find(quote!(#private::probe_type::<#tokens>()), ty);
        let imports = self.imports();
        quote!(|| { #imports #found })
    }

    fn find(&mut self, mut probe: TokenStream, ty: &Type) -> TokenStream {
        self.probed = true;
        if !ty.may_nest() {
            probe.extend(if ty.text.starts_with('[') {
                quote!(.wgsl_peel().wgsl_find())
            } else {
                quote!(.wgsl_find())
            });
            return probe;
        }

        let (private, leaf) = (self.private, ty.leaf());
        probe.extend(quote!(.wgsl_peel()));
        let Some((name, arguments)) = leaf.path() else {
            return quote!(#probe.wgsl_find());
        };
        if leaf.mentions(self.parameters) {
            probe.extend(self.environment.map(|environment| quote!(.wgsl_within::<#environment>())));
        } else if name.starts_with("ColumnMatrix") {
            probe.extend(quote!(.wgsl_within::<#private::ColumnMajor>()));
        } else if !leaf.mentions(&["Self".into()]) {
            // Any other argument could be a constant, of which no items can be asked.
            let is_hinted = |argument: &&Type| {
                argument.leaf().path().is_some_and(|(name, _)| ["f16", "Mat3A", "Affine3A"].contains(&&*name))
            };
            let written = arguments.iter().find(is_hinted).unwrap_or(&leaf).stream();
            probe = quote!({
                type __WgslHinted = <#private::Alias<#written, { <#private::Alias<#written>>::WGSL_IS_ARRAY }> as #private::Aliased>::Type;
                #probe.wgsl_hints::<__WgslHinted, { <__WgslHinted>::MANTISSA_DIGITS }, _>(<__WgslHinted>::from_cols_array)
            });
            self.hinted = true;
        }
        with_arguments(&probe, &arguments)
    }
}

/// Finds a type after probing its type arguments, in case it is a generic struct. An alias may hide
/// one argument.
fn with_arguments(probe: &TokenStream, arguments: &[Type]) -> TokenStream {
    let found = (0..arguments.len().clamp(1, MAX_ARGUMENTS)).map(|index| {
        let probe = quote!(__wgsl_probe.wgsl_argument::<#index>().wgsl_peel());
        match arguments.get(index).and_then(|argument| argument.leaf().path()) {
            Some((_, inner)) if !inner.is_empty() => with_arguments(&probe, &inner),
            _ => quote!(#probe.wgsl_find()),
        }
    });
    quote!({
        let __wgsl_probe = #probe;
        __wgsl_probe.wgsl_given((#(#found,)*)).wgsl_find()
    })
}
