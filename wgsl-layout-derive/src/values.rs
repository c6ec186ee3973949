//! The assertions that compare numbers: `const`, `binding` and `workgroup_size`.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp};
use wgsl_layout_core::value::{Value, Width};
use wgsl_layout_reader::{Error, Loaded, Located};

use crate::entries::start_of;
use crate::options::ungrouped;
use crate::paths::Paths;
use crate::spell::spell;

/// A longer expression is not quoted in a message.
const LONGEST_QUOTED: usize = 60;

#[derive(Clone, Copy)]
pub enum Quantity {
    Constant,
    Binding,
    WorkgroupSize,
}

impl Quantity {
    pub fn read(self, shader: &Loaded, name: &str) -> Result<Located, Error> {
        match self {
            Self::Constant => shader.module.constant(name),
            Self::Binding => shader.module.binding(name),
            Self::WorkgroupSize => shader.module.workgroup_size(name),
        }
    }

    /// What a message calls one of its numbers.
    fn label(self, name: &str, index: usize) -> String {
        match self {
            Self::Constant => format!("`{name}`"),
            Self::Binding => format!("the `@{}` of `{name}`", ["group", "binding"][index]),
            Self::WorkgroupSize => format!("the workgroup size of `{name}` in {}", ["x", "y", "z"][index]),
        }
    }
}

/// One number on the Rust side.
struct Part {
    /// An expression of type `Value`.
    value: TokenStream,
    span: Span,
    /// How it was written, if that is worth quoting.
    written: String,
}

/// A call for each of the shader's numbers.
pub fn comparisons(
    quantity: Quantity,
    name: &str,
    located: &Located,
    rust: &TokenStream,
    paths: &Paths,
) -> syn::Result<TokenStream> {
    let (private, place) = (&paths.private, &located.place);
    let parts = parts(quantity, &syn::parse2(rust.clone())?, start_of(rust), private)?;
    let calls =
        parts.into_iter().zip(&located.values).enumerate().map(|(index, (Part { value, span, written }, wgsl))| {
            let (here, wgsl, label) = (paths.private_at(span), literal(*wgsl, private), quantity.label(name, index));
            quote_spanned!(span=> #here::assert_equal(#value, #wgsl, #label, #place, #written);)
        });
    Ok(calls.collect())
}

fn parts(quantity: Quantity, rust: &Expr, span: Span, private: &TokenStream) -> syn::Result<Vec<Part>> {
    let implied = |code: TokenStream| Part { value: value_of(&code, private), span, written: String::new() };
    let written = |expression: &Expr| {
        let (code, literal) = (expression.to_token_stream(), signed_literal(expression));
        // A bare integer literal would be an `i32`, and too narrow for some.
        let value = match literal {
            Some(Lit::Int(int)) if int.suffix().is_empty() => quote!(#private::Value::Int(#code)),
            _ => value_of(&code, private),
        };
        let text = Some(spell(&code)).filter(|text| literal.is_none() && text.len() <= LONGEST_QUOTED);
        Part { value, span: start_of(&code), written: text.unwrap_or_default() }
    };
    let listed: Option<Vec<_>> = match ungrouped(rust) {
        Expr::Array(array) => Some(array.elems.iter().collect()),
        Expr::Tuple(tuple) => Some(tuple.elems.iter().collect()),
        Expr::Paren(paren) => Some(vec![&paren.expr]),
        literal @ Expr::Lit(_) => Some(vec![literal]),
        _ => None,
    };

    Ok(match (quantity, listed.as_deref()) {
        (Quantity::Constant, _) => vec![written(rust)],
        (Quantity::Binding, Some([group, binding])) => vec![written(group), written(binding)],
        (Quantity::Binding, None) => {
            [0, 1].map(Literal::usize_unsuffixed).map(|position| implied(quote!((#rust).#position))).into()
        }
        (Quantity::Binding, _) => return Err(syn::Error::new(span, "expected `(group, binding)`")),
        (Quantity::WorkgroupSize, Some(sizes @ ([_] | [_, _] | [_, _, _]))) => {
            (0..3).map(|axis| sizes.get(axis).map_or_else(|| implied(quote!(1)), |size| written(size))).collect()
        }
        (Quantity::WorkgroupSize, None) => {
            let size = |axis: usize| quote!(#private::Sizes(#rust).along(#axis));
            (0..3).map(|axis| implied(size(axis))).collect()
        }
        (Quantity::WorkgroupSize, _) => return Err(syn::Error::new(span, "expected `[x, y, z]`")),
    })
}

fn signed_literal(expression: &Expr) -> Option<&Lit> {
    match ungrouped(expression) {
        Expr::Lit(ExprLit { lit, .. }) => Some(lit),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => signed_literal(expr),
        _ => None,
    }
}

fn value_of(code: &TokenStream, private: &TokenStream) -> TokenStream {
    quote!({ let __wgsl = #code; #private::value(__wgsl, __wgsl as _, #private::number(__wgsl, __wgsl as _) as _) })
}

pub fn literal(value: Value, private: &TokenStream) -> TokenStream {
    match value {
        Value::Bool(value) => quote!(#private::Value::Bool(#value)),
        Value::Int(value) => quote!(#private::Value::Int(#value)),
        Value::Float(value, width) => {
            let width = match width {
                Width::F16 => quote!(F16),
                Width::F32 => quote!(F32),
                Width::F64 => quote!(F64),
            };
            let bits = value.to_bits();
            quote!(#private::Value::Float(::core::primitive::f64::from_bits(#bits), #private::Width::#width))
        }
    }
}
