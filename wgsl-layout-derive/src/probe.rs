//! The expressions that find out what a type really is.
//!
//! How a type is written decides only how much effort is spent on it. A probe that is too simple
//! finds nothing, which is an error, and never something wrong.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericArgument, PathArguments, Type};

use crate::ast::bare;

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
    pub fn imports(&mut self) -> Option<TokenStream> {
        let private = self.private;
        match (std::mem::take(&mut self.probed), std::mem::take(&mut self.hinted)) {
            (false, _) => None,
            (true, false) => Some(quote!(use #private::Find as _;)),
            (true, true) => Some(quote!(use #private::{Find as _, NoHints as _};)),
        }
    }

    /// An expression of type `*const T`, where `T` has the layout of what `pointer` points to.
    pub fn pointee(&mut self, pointer: TokenStream, ty: &Type) -> TokenStream {
        let (private, look) = (self.private, Look::of(ty));
        if look == Look::Primitive { pointer } else { self.find(quote!(#private::probe(#pointer)), ty, look) }
    }

    /// [`Self::pointee`] for a field whose scalars do not matter. No trait of its type can disturb this.
    pub fn sizes_only(&mut self, pointer: TokenStream, ty: &Type) -> TokenStream {
        let private = self.private;
        match Look::of(ty) {
            Look::Other => quote!(#private::probe(#pointer).wgsl_peel().wgsl_unknown()),
            _ => self.pointee(pointer, ty),
        }
    }

    /// A closure that returns such a pointer for a type that is only named.
    pub fn named(&mut self, ty: &Type) -> TokenStream {
        let private = self.private;
        let found = self.find(quote!(#private::probe_type::<#ty>()), ty, Look::of(ty));
        let imports = self.imports();
        quote!(|| { #imports #found })
    }

    fn find(&mut self, mut probe: TokenStream, ty: &Type, look: Look) -> TokenStream {
        self.probed = true;
        if look != Look::Other && !matches!(bare(ty), Type::Array(_)) {
            return quote!(#probe.wgsl_find());
        }
        let (private, leaf) = (self.private, leaf(ty));
        let Some((name, arguments)) = path(leaf).filter(|_| look == Look::Other) else {
            return quote!(#probe.wgsl_peel().wgsl_find());
        };
        probe.extend(quote!(.wgsl_peel()));
        if mentions(leaf, self.parameters) {
            probe.extend(self.environment.map(|environment| quote!(.wgsl_within::<#environment>())));
        } else if name.starts_with("ColumnMatrix") {
            probe.extend(quote!(.wgsl_within::<#private::ColumnMajor>()));
        } else if mentions(leaf, &["Self"]) {
            // An item inside a function cannot name it.
        } else if let "U16" | "I16" | "U32" | "I32" | "F32" | "U64" | "I64" | "F64" = name.as_str() {
            probe = with_byte_order(&probe, leaf, &name, private);
            self.hinted = true;
        } else {
            // Any other argument could be a constant, of which no items can be asked.
            let is_hinted = |argument: &&Type| {
                path(self::leaf(argument)).is_some_and(|(name, _)| ["f16", "Mat3A", "Affine3A"].contains(&&*name))
            };
            let written = arguments.iter().flatten().copied().find(is_hinted).unwrap_or(leaf);
            let alias = quote!(#private::Alias<#written>);
            probe = quote!({
                type __WgslHinted = <#private::Alias<#written, { <#alias>::WGSL_ITSELF + <#alias>::WGSL_ELEMENT }> as #private::Aliased>::Type;
                #probe.wgsl_hints::<__WgslHinted, { <__WgslHinted>::MANTISSA_DIGITS as _ }, _>(<__WgslHinted>::from_cols_array)
            });
            self.hinted = true;
        }
        with_arguments(&probe, &arguments)
    }
}

/// A type that is named like one of zerocopy's numbers is asked how it stores the number 1.
fn with_byte_order(probe: &TokenStream, ty: &Type, name: &str, private: &TokenStream) -> TokenStream {
    let scalar = format_ident!("{}", name.to_lowercase());
    let scalar = quote!(::core::primitive::#scalar);
    let asked = quote!((#ty, #scalar, [::core::primitive::u8; ::core::mem::size_of::<#scalar>()]));
    quote!({
        type __WgslOrdered = <#private::Alias<#asked, { <#private::Alias<#asked>>::WGSL_ORDERED }> as #private::Aliased>::Type;
        #probe.wgsl_order::<#scalar, { __WgslOrdered::new(1 as _).to_bytes()[0] == #scalar::to_le_bytes(1 as _)[0] }>()
    })
}

/// Finds a type after probing its type arguments, in case it is a generic struct. An alias may hide
/// one argument.
fn with_arguments(probe: &TokenStream, arguments: &[Option<&Type>]) -> TokenStream {
    let found = (0..arguments.len().clamp(1, MAX_ARGUMENTS)).map(|index| {
        let probe = quote!(__wgsl_probe.wgsl_argument::<#index>().wgsl_peel());
        match arguments.get(index).and_then(|argument| path(leaf((*argument)?))) {
            Some((_, inner)) if !inner.is_empty() => with_arguments(&probe, &inner),
            _ => quote!(#probe.wgsl_find()),
        }
    });
    quote!({
        let __wgsl_probe = #probe;
        __wgsl_probe.wgsl_given((#(#found,)*)).wgsl_find()
    })
}

/// What the inside of a type's arrays is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// It implements `WgslLayout`.
    Primitive,
    /// Its traits say all, as those of `Vec3` and `Mat4` do.
    Math,
    /// It may be a derived struct, a generic one, or an alias of anything.
    Other,
}

impl Look {
    pub fn of(ty: &Type) -> Self {
        let Type::Path(ty) = leaf(ty) else { return Self::Other };
        let Some(last) = ty.path.segments.last() else { return Self::Other };
        let name = last.ident.to_string();
        if let PathArguments::AngleBracketed(list) = &last.arguments {
            let is_plain = |argument: &GenericArgument| match argument {
                GenericArgument::Type(ty) => Self::of(ty) == Self::Primitive,
                _ => true,
            };
            let is_named_for_its_traits = ["Vector", "Matrix", "SVector", "SMatrix", "Point", "Quaternion", "Unit"];
            let is_math = is_named_for_its_traits.iter().any(|start| name.starts_with(start));
            return if is_math && list.args.iter().all(is_plain) { Self::Math } else { Self::Other };
        }
        match name.as_bytes() {
            b"f32" | b"u32" | b"i32" | b"u8" | b"i8" | b"u16" | b"i16" | b"u64" | b"i64" | b"f64"
                if ty.path.segments.len() == 1 =>
            {
                Self::Primitive
            }
            [b'V', b'e', b'c', b'2'..=b'4'] | [b'U' | b'I' | b'D', b'V', b'e', b'c', b'2'..=b'4'] => Self::Math,
            b"Vec3A" | b"Quat" | b"Mat2" | b"Mat3" | b"Mat4" => Self::Math,
            _ => Self::Other,
        }
    }
}

/// What is inside all levels of arrays.
fn leaf(ty: &Type) -> &Type {
    match bare(ty) {
        Type::Array(array) => leaf(&array.elem),
        Type::Slice(slice) => leaf(&slice.elem),
        other => other,
    }
}

/// If this is a plain path, its last name and that name's arguments. Those that are no types are `None`.
fn path(ty: &Type) -> Option<(String, Vec<Option<&Type>>)> {
    let Type::Path(ty) = ty else { return None };
    let last = ty.path.segments.last().filter(|_| ty.qself.is_none())?;
    let mut arguments = Vec::new();
    if let PathArguments::AngleBracketed(list) = &last.arguments {
        arguments.extend(list.args.iter().map(|it| if let GenericArgument::Type(ty) = it { Some(ty) } else { None }));
    }
    Some((last.ident.to_string(), arguments))
}

/// Whether one of these words stands anywhere in some code.
pub fn mentions(code: &impl ToTokens, words: &[impl AsRef<str>]) -> bool {
    let is_or_holds = |token| match token {
        TokenTree::Ident(ident) => words.iter().any(|word| ident == word),
        TokenTree::Group(group) => mentions(&group.stream(), words),
        _ => false,
    };
    !words.is_empty() && code.to_token_stream().into_iter().any(is_or_holds)
}
