//! Where encase is, and the expressions that ask rustc about a type through it.

use std::env;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericArgument, PathArguments, Type};
use wgsl_layout_reader::{Encase, Encases};

use crate::ast::bare;
use crate::paths::{Paths, opened};
use crate::probe::{Look, MAX_ARGUMENTS};

/// The standard library's pointers and collections that encase writes as what they hold.
const HOLDERS: [&str; 8] = ["Vec", "VecDeque", "LinkedList", "Box", "Rc", "Arc", "Cow", "Cell"];

/// A bridge to each encase that the crate has. There is one at least.
pub struct Bridges {
    bridges: Vec<Bridge>,
    /// The library's module for encase.
    pub library: TokenStream,
}

struct Bridge {
    ident: Ident,
    encase: TokenStream,
    color: TokenStream,
    /// The crate in which those two paths start, if its features may leave them out.
    facade: Option<TokenStream>,
}

impl Bridges {
    /// `given` is the path in the option `encase`.
    pub fn find(given: Option<&TokenStream>, is_expected: bool, paths: &Paths) -> Option<Self> {
        let package = env::var_os("CARGO_MANIFEST_DIR");
        let Encases { all, bevy_color } = package.map(|it| Encases::of(it.as_ref(), is_expected)).unwrap_or_default();
        if all.is_empty() && given.is_none() {
            return None;
        }
        let private = &paths.private;
        let library = quote!(#private::encase);
        let krate = |name: &str| {
            let name = format_ident!("r#{name}");
            quote!(::#name)
        };
        let color = bevy_color.as_deref().map_or_else(|| quote!(#library::absent::color), krate);
        let found = all.iter().map(|encase| match encase {
            Encase::Bevy(name) => (quote!(render::render_resource::encase), quote!(color), Some(krate(name))),
            Encase::BevyRender(name) => {
                let render = krate(name);
                (quote!(#render::render_resource::encase), color.clone(), None)
            }
            Encase::Own(name) => (krate(name), color.clone(), None),
        });
        let routes = given.map(|path| (opened(path.clone()), color.clone(), None)).into_iter().chain(found);
        let bridge = |(index, (encase, color, facade)): (usize, _)| Bridge {
            ident: format_ident!("__WgslEncase{index}"),
            encase,
            color,
            facade,
        };
        Some(Self { bridges: routes.enumerate().map(bridge).collect(), library })
    }

    /// The items that all other expressions from here need in scope.
    pub fn declare(&self) -> TokenStream {
        let library = &self.library;
        let bridges = self.bridges.iter().map(|Bridge { ident, encase, color, facade }| {
            let impls = quote!(#library::bridge!(#ident, [#encase], #color::LinearRgba););
            match facade {
                Some(facade) => quote! {
                    pub struct #ident;
                    const _: () = { use #library::absent::*; { use #facade::*; #impls } };
                },
                None => quote!(pub struct #ident; #impls),
            }
        });
        quote!(use #library::{FindEncased as _, Unanswered as _}; #(#bridges)*)
    }

    pub fn first(&self) -> &Ident {
        &self.bridges[0].ident
    }

    /// Where encase is, if there is only one.
    pub fn sole_path(&self) -> Option<TokenStream> {
        let [Bridge { encase, facade, .. }] = &self.bridges[..] else { return None };
        Some(facade.as_ref().map_or_else(|| encase.clone(), |facade| quote!(#facade::#encase)))
    }

    fn idents(&self) -> impl Iterator<Item = &Ident> {
        self.bridges.iter().map(|bridge| &bridge.ident)
    }

    /// The first answer that a bridge has: one of the constants of the library's `Ask`.
    pub fn ask(&self, ty: &impl ToTokens, question: &str) -> TokenStream {
        let (library, question) = (&self.library, format_ident!("{question}"));
        let answers = self.idents().map(|bridge| quote!(<#library::Ask<#bridge, #ty>>::#question));
        answers.reduce(|first, next| quote!(#library::or(#first, #next))).unwrap_or_default()
    }

    /// An expression that points to a stand-in for what encase writes. `start` makes a probe on a
    /// bridge. As in memory, how the type is written decides only how hard the probe looks.
    pub fn find_encased(&self, ty: &Type, start: impl Fn(&Ident) -> TokenStream) -> TokenStream {
        let library = &self.library;
        let found = self.idents().map(|bridge| find(start(bridge), Some(ty)));
        found.reduce(|first, next| quote!(#library::either(#first, #next))).unwrap_or_default()
    }
}

fn find(mut probe: TokenStream, ty: Option<&Type>) -> TokenStream {
    let (leaf, layers) = ty.map_or((None, 0), |ty| (Some(peeled(ty).0), peeled(ty).1));
    let is_plain = leaf.is_some_and(|leaf| Look::of(leaf) != Look::Other);
    // An alias may hide one more layer, and one argument.
    probe.extend((0..layers + usize::from(!is_plain)).map(|_| quote!(.wgsl_peel())));
    if is_plain || ty.is_none() {
        return quote!(#probe.wgsl_encased());
    }
    let arguments = leaf.map(arguments).unwrap_or_default();
    let found = (0..arguments.len().clamp(1, MAX_ARGUMENTS))
        .map(|index| find(quote!(__wgsl_probe.wgsl_argument::<#index>()), arguments.get(index).copied()));
    quote!({
        let __wgsl_probe = #probe;
        __wgsl_probe.wgsl_given((#(#found,)*)).wgsl_encased()
    })
}

/// What is inside all arrays, references and [`HOLDERS`], and how many of those there are.
pub fn peeled(ty: &Type) -> (&Type, usize) {
    let inner = match bare(ty) {
        Type::Array(array) => Some(&*array.elem),
        Type::Slice(slice) => Some(&*slice.elem),
        Type::Reference(reference) => Some(&*reference.elem),
        Type::Path(path) if path.path.segments.last().is_some_and(|last| HOLDERS.iter().any(|it| last.ident == it)) => {
            arguments(ty).first().copied()
        }
        _ => None,
    };
    inner.map(peeled).map_or((bare(ty), 0), |(leaf, layers)| (leaf, layers + 1))
}

/// The type arguments of a path's last name.
pub fn arguments(ty: &Type) -> Vec<&Type> {
    let Type::Path(ty) = bare(ty) else { return Vec::new() };
    let Some(PathArguments::AngleBracketed(list)) = ty.path.segments.last().map(|last| &last.arguments) else {
        return Vec::new();
    };
    list.args.iter().filter_map(|it| if let GenericArgument::Type(ty) = it { Some(ty) } else { None }).collect()
}
