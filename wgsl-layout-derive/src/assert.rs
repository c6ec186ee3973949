//! `assert_wgsl!`: a constant for each assertion, which fails the build if it does not hold.

use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Lit, LitStr};
use wgsl_layout_core::value::{Value, Width};
use wgsl_layout_reader::{Error, Located, Module};

use crate::attr::{COMPARISON_KEYS, Check, SHADER_KEYS, SubjectKind};
use crate::entries::{self, Entry, Misuse, Parsed};
use crate::errors::Errors;
use crate::options::Paths;
use crate::probe::Prober;
use crate::tokens::{self, flatten};
use crate::types::Type;
use crate::{read, valid};

const ASSERTIONS: [&str; 6] = ["const", "binding", "workgroup_size", "struct", "var", "vertex"];

pub fn expand(stream: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let (mut shared, mut assertions) = (Check::new(Span::call_site()), Vec::new());
    let entries = entries::parse(&flatten(stream), &mut errors);
    let well_formed = errors.count() == 0;
    let known = [&SHADER_KEYS[..], &ASSERTIONS].concat();
    let elsewhere =
        (&COMPARISON_KEYS[..], "It goes in the parentheses of an assertion, as in `struct(Light, size = 256)`.");
    let sound = entries::apply(entries, &known, elsewhere, &mut errors, |entry, errors| {
        if ASSERTIONS.contains(&entry.key.as_str()) {
            assertions.push(entry.clone());
            return Ok(());
        }
        shared.set(entry, errors)
    });

    let mut output = TokenStream::new();
    if !(sound && well_formed && valid::check_options(&shared, &mut errors)) {
        return errors.into_tokens();
    } else if !shared.names_shader() {
        errors.add(Span::call_site(), "`assert_wgsl!` names no shader: start with `file = \"shader.wgsl\"`");
    } else if assertions.is_empty() {
        errors.add(Span::call_site(), "`assert_wgsl!` asserts nothing: add an assertion, such as `const(TILE) = TILE`");
    } else if let Some(loaded) = read::open(&shared, &mut errors) {
        let context = Context { paths: Paths::new(shared.krate.as_ref()), shared: &shared, module: &loaded.module };
        for entry in &assertions {
            match context.assertion(entry, &mut errors) {
                Ok(Some(body)) => output.extend(quote!(#[allow(long_running_const_eval)] const _: () = { #body };)),
                Ok(None) => {}
                Err(Misuse(span, message)) => errors.add(span, message),
            }
        }
        output.extend(read::track(&loaded));
    }
    output.extend(errors.into_tokens());
    output
}

struct Context<'c> {
    paths: Paths,
    shared: &'c Check,
    module: &'c Module,
}

impl Context<'_> {
    /// Returns nothing if there is an error, which is then reported.
    fn assertion(&self, entry: &Entry, errors: &mut Errors) -> Parsed<Option<TokenStream>> {
        let (Some([name, rest @ ..]), Some(value)) = (entry.arguments.as_deref(), entry.value.as_deref()) else {
            return Err(Misuse(entry.span, format!("expected `{}(name) = ..`", entry.key)));
        };
        let name = match name {
            TokenTree::Ident(ident) => LitStr::new(ident.to_string().trim_start_matches("r#"), ident.span()),
            other => syn::parse2(other.clone().into())
                .map_err(|_| Misuse(other.span(), "expected a name from the shader".into()))?,
        };
        let options = match rest {
            [comma, options @ ..] if tokens::is_punct(Some(comma), ',') => options,
            [other, ..] => {
                return Err(Misuse(other.span(), "expected `,` or `)` after the name".into()));
            }
            [] => &[],
        };

        let kind = match entry.key.as_str() {
            "struct" => SubjectKind::Struct,
            "var" => SubjectKind::Var,
            "vertex" => SubjectKind::Vertex,
            key => {
                if let [option, ..] = options {
                    return Err(Misuse(option.span(), format!("`{key}` takes no options")));
                }
                return self.values(key, &name.value(), value).map_or_else(
                    |error| {
                        errors.add_once(name.span(), error);
                        Ok(None)
                    },
                    |body| body.map(Some),
                );
            }
        };
        let mut check = self.shared.clone();
        check.given.push((entry.key.clone(), entry.span));
        check.subject = Some((kind, name.clone()));
        let known = [&COMPARISON_KEYS[..], &["target", "max_uniform_size", "max_vertex_attributes", "wgpu"]].concat();
        let reported = errors.count();
        let options = entries::parse(options, errors);
        entries::apply(
            options,
            &known,
            (&SHADER_KEYS, "It goes before the assertions, and holds for all of them."),
            errors,
            |entry, errors| check.set(entry, errors),
        );
        if errors.count() > reported || !valid::check_options(&check, errors) {
            return Ok(None);
        }
        match read::table(self.module, &check, "") {
            Ok(table) => self.layouts(&check, &table, value).map(Some),
            Err(error) => {
                errors.add_once(name.span(), error);
                Ok(None)
            }
        }
    }

    fn layouts(&self, check: &Check, table: &[u8], value: &[TokenTree]) -> Parsed<TokenStream> {
        let (span, private) = (value[0].span(), &self.paths.private);
        let tuple = match value {
            [TokenTree::Group(group)] if check.is_vertex() && group.delimiter() == Delimiter::Parenthesis => {
                flatten(group.stream())
            }
            _ => value.to_vec(),
        };
        let types: Option<Vec<Type>> =
            tokens::split_commas(&tuple, false).into_iter().map(entries::parse_type).collect();
        let types = types.filter(|types| !types.is_empty()).ok_or_else(|| Misuse(span, "expected a type".into()))?;

        let prober = &mut Prober::new(private, &[], None);
        let (rules, here, literal) =
            (self.paths.rules(check, prober), self.paths.private_at(span), Literal::byte_string(table));
        if !check.is_vertex() {
            // A derived struct that ends in a slice cannot be probed, and need not be.
            let ty = &types[0];
            let layout = if Self::ends_in_array(table) {
                let (krate, ty) = (&self.paths.krate, ty.stream());
                quote!(<#ty as #krate::WgslLayout>::LAYOUT)
            } else {
                self.paths.layout_of(ty, prober)
            };
            let rules = rules.map_or_else(|| quote!(#private::None), |rules| quote!(#private::Some(#rules)));
            return Ok(quote_spanned!(span=> #here::assert_buffer(#layout, #literal, #rules);));
        }
        if rules.is_none() && check.attributes.is_none() {
            let closures = types.iter().map(|ty| prober.named(ty));
            let sources = quote!(&[#(#private::source_of(#closures)),*]);
            return Ok(quote_spanned!(span=> #here::assert_buffers(#sources, #literal);));
        }

        let [ty] = &types[..] else {
            return Err(Misuse(span, "`fields` and `attributes` describe one buffer: put them on its type, or assert it alone with `locations`".into()));
        };
        let (layout, check, rules) =
            (self.paths.layout_of(ty, prober), self.paths.vertex_check(check, table), rules.into_iter());
        let verdict = quote! {
            const __WGSL_LAYOUT: #private::LayoutRef = #layout;
            const __WGSL: #private::Verdict =
                #private::Verdict::new(__WGSL_LAYOUT, &#private::VertexChecks::new(__WGSL_LAYOUT, &[#check #(.with(#rules))*]));
        };
        Ok(quote_spanned!(span=> #verdict __WGSL.anywhere();))
    }

    fn ends_in_array(table: &[u8]) -> bool {
        wgsl_layout_core::table::Table(table).root().ty.tail().is_some()
    }

    /// The outer error is the shader's, and the inner one the assertion's.
    fn values(&self, key: &str, name: &str, value: &[TokenTree]) -> Result<Parsed<TokenStream>, Error> {
        let (located, labels) = match key {
            "const" => (self.module.constant(name)?, vec![format!("`{name}`")]),
            "binding" => (
                self.module.binding(name)?,
                ["group", "binding"].map(|part| format!("the `@{part}` of `{name}`")).into(),
            ),
            _ => (
                self.module.workgroup_size(name)?,
                ["x", "y", "z"].map(|axis| format!("the workgroup size of `{name}` in {axis}")).into(),
            ),
        };
        let span = value[0].span();
        let compare = |index: usize, tokens: TokenStream, span: Span, written: &str| {
            self.comparison(&located, index, &labels[index], &tokens, span, written)
        };
        let spelt = |index: usize, tokens: &[TokenTree]| {
            let (mut written, stream) = (String::new(), widened(tokens));
            if !matches!(tokens, [TokenTree::Literal(_)] | [TokenTree::Punct(_), TokenTree::Literal(_)]) {
                tokens::spell(tokens, &mut written);
            }
            compare(
                index,
                stream,
                tokens.first().map_or(span, TokenTree::span),
                if written.len() <= 60 { &written } else { "" },
            )
        };

        let list = match value {
            [TokenTree::Group(group)] if group.delimiter() != Delimiter::Brace => flatten(group.stream()),
            _ => Vec::new(),
        };
        let parts = tokens::split_commas(&list, true);
        let is_repeat = list.iter().any(|token| tokens::is_punct(Some(token), ';'));
        Ok(match (key, parts.len()) {
            ("const", _) => Ok(spelt(0, value)),
            ("binding", 2) | ("workgroup_size", 1..=3) if !is_repeat => {
                let unwritten = (parts.len()..labels.len()).map(|index| compare(index, quote!(1), span, ""));
                Ok(parts.iter().enumerate().map(|(index, part)| spelt(index, part)).chain(unwritten).collect())
            }
            ("binding", 0) if !matches!(value, [TokenTree::Literal(_)]) => Ok([0, 1].map(|index| {
                let position = Literal::usize_unsuffixed(index);
                compare(index, quote!((#(#value)*).#position), span, "")
            }).into_iter().collect()),
            ("workgroup_size", 0 | 1) if !matches!(value, [TokenTree::Literal(_)]) => Ok([0, 1, 2usize].map(|index| {
                let element = quote!({ let sizes: &[_] = &(#(#value)*); if #index < sizes.len() { sizes[#index] } else { 1 } });
                compare(index, element, span, "")
            }).into_iter().collect()),
            ("binding", _) => Err(Misuse(span, "expected `(group, binding)`".into())),
            _ => Err(Misuse(span, "expected `[x, y, z]`".into())),
        })
    }

    fn comparison(
        &self,
        located: &Located,
        index: usize,
        label: &str,
        rust: &TokenStream,
        span: Span,
        written: &str,
    ) -> TokenStream {
        let (private, here, place) = (&self.paths.private, self.paths.private_at(span), &located.place);

        let wgsl = match located.values[index] {
            Value::Bool(value) => quote!(#private::Value::Bool(#value)),
            Value::Int(value) => quote!(#private::Value::Int(#value)),
            Value::Float(value, width) => {
                let (bits, width) = (
                    value.to_bits(),
                    match width {
                        Width::F16 => quote!(F16),
                        Width::F32 => quote!(F32),
                        Width::F64 => quote!(F64),
                    },
                );
                quote!(#private::Value::Float(::core::primitive::f64::from_bits(#bits), #private::Width::#width))
            }
        };
        let rust = quote!({ let __wgsl = #rust; #private::value(__wgsl, __wgsl as _, #private::number(__wgsl, __wgsl as _) as _) });
        quote_spanned!(span=> #here::assert_equal(#rust, #wgsl, #label, #place, #written);)
    }
}

/// A bare integer literal would be an `i32`, and too narrow for some.
fn widened(tokens: &[TokenTree]) -> TokenStream {
    if let [sign @ .., TokenTree::Literal(literal)] = tokens {
        if let (0 | 1, Lit::Int(int)) = (sign.len(), Lit::new(literal.clone())) {
            if int.suffix().is_empty() && (sign.is_empty() || tokens::is_punct(sign.first(), '-')) {
                return quote!({ let __wgsl: ::core::primitive::i128 = #(#tokens)*; __wgsl });
            }
        }
    }
    tokens.iter().cloned().collect()
}
