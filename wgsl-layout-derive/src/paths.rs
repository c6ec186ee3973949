//! Where generated code finds the library.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

pub struct Paths {
    pub krate: TokenStream,
    pub private: TokenStream,
}

impl Paths {
    pub fn new(given: Option<&TokenStream>) -> Self {
        let krate = given.map_or_else(|| quote!(::wgsl_layout), |path| opened(path.clone()));
        Self { private: quote!(#krate::__private), krate }
    }

    /// The private module, located at `span`, so that an error in a call marks only that span.
    pub fn private_at(&self, span: Span) -> TokenStream {
        let relocate = |mut token: TokenTree| {
            token.set_span(if token.to_string() == "$crate" { token.span().located_at(span) } else { span });
            token
        };
        self.private.clone().into_iter().map(relocate).collect()
    }
}

/// A path without the invisible group of a `macro_rules!` fragment, after which it could not go on.
pub fn opened(path: TokenStream) -> TokenStream {
    let open = |token| match token {
        TokenTree::Group(group) => opened(group.stream()),
        token => TokenStream::from(token),
    };
    path.into_iter().map(open).collect()
}
