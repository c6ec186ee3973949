//! The options of `#[wgsl(..)]`, on a type and on a field.

use std::ops::RangeInclusive;

use proc_macro2::{Delimiter, Span, TokenTree};
use syn::{Lit, LitStr};
use wgsl_layout_core::vertex::Format;
use wgsl_layout_reader::{Space, Target};

use crate::ast::Attributes;
use crate::entries::{self, Entry, Misuse, Parsed};
use crate::errors::Errors;
use crate::tokens::{self, flatten};
use crate::types::Type;

/// The options that say which shader to read, and for what device.
pub const SHADER_KEYS: [&str; 8] =
    ["file", "source", "defs", "target", "max_uniform_size", "max_vertex_attributes", "crate", "wgpu"];
/// The options of one comparison.
pub const COMPARISON_KEYS: [&str; 7] = ["space", "size", "ignore", "fields", "tail", "locations", "attributes"];
const SUBJECT_KEYS: [&str; 4] = ["struct", "var", "vertex", "describe_only"];
const FIELD_KEYS: [&str; 8] = ["name", "padded", "flatten", "as", "bitcast", "skip", "location", "format"];

/// One `#[wgsl(..)]` on a type, or one assertion with the options that `assert_wgsl!` shares.
#[derive(Clone)]
pub struct Check {
    pub span: Span,
    /// The keys that were given.
    pub given: Vec<(String, Span)>,
    /// Every option was understood, so what the check finds is no consequence of a slip.
    pub sound: bool,
    pub files: Vec<LitStr>,
    pub source: Option<LitStr>,
    pub defs: Option<Vec<Def>>,
    pub target: Target,
    pub max_uniform_size: Option<u64>,
    pub max_vertex_attributes: Option<usize>,
    pub krate: Option<Vec<TokenTree>>,
    pub wgpu: Option<Vec<TokenTree>>,
    pub subject: Option<(SubjectKind, LitStr)>,
    pub describe_only: bool,
    pub space: Option<Space>,
    pub size: Option<u32>,
    pub ignore: Vec<LitStr>,
    pub fields: Vec<(LitStr, FieldOptions)>,
    pub tail: Option<Type>,
    pub locations: Option<RangeInclusive<u32>>,
    pub attributes: Option<Vec<TokenTree>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SubjectKind {
    Struct,
    Var,
    Vertex,
}

#[derive(Clone)]
pub struct Def {
    pub name: String,
    pub span: Span,
    pub value: String,
}

#[derive(Clone, Default)]
pub struct FieldOptions {
    pub given: Vec<(String, Span)>,
    pub names: Vec<LitStr>,
    pub padded: bool,
    pub flatten: bool,
    pub stand_in: Option<Type>,
    pub bitcast: bool,
    pub skip: bool,
    pub location: Option<u16>,
    pub format: Option<Format>,
}

/// The entries of one attribute, given what follows its name.
fn entries_of(span: Span, arguments: &[TokenTree], errors: &mut Errors) -> Vec<Entry> {
    match arguments {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            entries::parse(&flatten(group.stream()), errors)
        }
        _ => {
            errors.add(span, "expected options in parentheses, as in `#[wgsl(file = \"shader.wgsl\")]`");
            Vec::new()
        }
    }
}

impl Check {
    pub fn new(span: Span) -> Self {
        Self {
            span,
            given: Vec::new(),
            sound: true,
            files: Vec::new(),
            source: None,
            defs: None,
            target: Target::default(),
            max_uniform_size: None,
            max_vertex_attributes: None,
            krate: None,
            wgpu: None,
            subject: None,
            describe_only: false,
            space: None,
            size: None,
            ignore: Vec::new(),
            fields: Vec::new(),
            tail: None,
            locations: None,
            attributes: None,
        }
    }

    pub fn all_in(attributes: &Attributes, errors: &mut Errors) -> Vec<Self> {
        let known = [&SHADER_KEYS[..], &SUBJECT_KEYS, &COMPARISON_KEYS].concat();
        let mut checks = Vec::new();
        for (span, arguments) in &attributes.wgsl {
            let (mut check, reported) = (Self::new(*span), errors.count());
            let entries = entries_of(*span, arguments, errors);
            check.sound = errors.count() == reported;
            let elsewhere = "It is an option of a field. To name the shader's struct, write `struct = \"..\"`.";
            check.sound &= entries::apply(entries, &known, (&FIELD_KEYS, elsewhere), errors, |entry, errors| {
                check.set(entry, errors)
            });
            checks.push(check);
        }
        checks
    }

    pub fn set(&mut self, entry: &Entry, errors: &mut Errors) -> Parsed<()> {
        self.given.push((entry.key.clone(), entry.span));
        match entry.key.as_str() {
            "file" => self.files = entry.strings(" = \"shader.wgsl\"")?,
            "source" => self.source = Some(entry.string(" = \"struct ..\"")?),
            "defs" => self.defs = Some(defs(entry.list("(SHADOWS, MAX = 4)")?, errors)?),
            "target" => {
                self.target = [Target::WebGl2, Target::WebGpu][entry.choice("targets", &["webgl2", "webgpu"])?]
            }
            "max_uniform_size" => self.max_uniform_size = Some(entry.number(" = 131072")?),
            "max_vertex_attributes" => self.max_vertex_attributes = Some(entry.number(" = 32")?),
            "crate" => self.krate = Some(entry.path(" = path::to::wgsl_layout")?),
            "wgpu" => self.wgpu = Some(entry.path(" = path::to::wgpu")?),
            "struct" => self.subject = Some((SubjectKind::Struct, entry.string(" = \"Config\"")?)),
            "var" => self.subject = Some((SubjectKind::Var, entry.string(" = \"tint\"")?)),
            "vertex" => self.subject = Some((SubjectKind::Vertex, entry.string(" = \"vs_main\"")?)),
            "describe_only" => self.describe_only = entry.flag()?,
            "space" => {
                let spaces = [Space::Uniform, Space::Storage, Space::Immediate];
                self.space = Some(spaces[entry.choice("spaces", &spaces.map(Space::name))?]);
            }
            "size" => self.size = Some(entry.number(" = 256")?),
            "ignore" => self.ignore = entry.strings(" = [\"scratch\"]")?,
            "fields" => self.fields = field_list(entry.list("(x(name = \"y\"), id(skip))")?, errors)?,
            "tail" => self.tail = Some(entry.ty(" = Element")?),
            "locations" => self.locations = Some(entry.range(" = 5..=8")?),
            _ => self.attributes = Some(entry.expression(" = Self::ATTRIBUTES")?),
        }
        Ok(())
    }

    pub fn span_of(&self, key: &str) -> Option<Span> {
        span_of(&self.given, key)
    }

    pub fn names_shader(&self) -> bool {
        !self.files.is_empty() || self.source.is_some()
    }

    /// The shader's first file, or its text.
    pub fn shader_span(&self) -> Span {
        self.files.first().or(self.source.as_ref()).map_or(self.span, LitStr::span)
    }

    pub fn is_vertex(&self) -> bool {
        matches!(self.subject, Some((SubjectKind::Vertex, _)))
    }

    /// Whether it has options that bear on the Rust side.
    pub fn has_rules(&self) -> bool {
        self.size.is_some() || !self.ignore.is_empty() || !self.fields.is_empty() || self.tail.is_some()
    }
}

pub fn span_of(given: &[(String, Span)], key: &str) -> Option<Span> {
    given.iter().find(|(given, _)| given == key).map(|(_, span)| *span)
}

fn defs(tokens: &[TokenTree], errors: &mut Errors) -> Parsed<Vec<Def>> {
    let mut defs = Vec::<Def>::new();
    for Entry { key, span, arguments, value } in entries::parse(tokens, errors) {
        let misuse = || {
            Misuse(span, format!("expected `{key}`, or `{key} = 4` with a number, a boolean or a string of one word"))
        };
        let mut text = String::new();
        match value.as_deref() {
            _ if arguments.is_some() => return Err(misuse()),
            _ if defs.iter().any(|def| def.name == key) => {
                return Err(Misuse(span, format!("`{key}` is given twice")));
            }
            None => {}
            Some([TokenTree::Ident(word)]) if word == "true" || word == "false" => text = word.to_string(),
            Some([sign @ .., TokenTree::Literal(literal)])
                if sign.is_empty() || (sign.len() == 1 && tokens::is_punct(sign.first(), '-')) =>
            {
                tokens::spell(sign, &mut text);
                text += &wgsl_literal(Lit::new(literal.clone())).ok_or_else(misuse)?;
            }
            Some(_) => return Err(misuse()),
        }
        defs.push(Def { name: key, span, value: text });
    }
    Ok(defs)
}

fn wgsl_literal(literal: Lit) -> Option<String> {
    let with_suffix = |digits: &str, suffix: &str| match suffix {
        "u" | "u32" => format!("{digits}u"),
        "i" | "i32" => format!("{digits}i"),
        "f" | "f32" => format!("{digits}f"),
        _ => digits.to_owned(),
    };
    match literal {
        Lit::Int(int) => Some(with_suffix(int.base10_digits(), int.suffix())),
        Lit::Float(float) => Some(with_suffix(float.base10_digits(), float.suffix())),
        Lit::Str(string) => {
            Some(string.value()).filter(|word| word.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c)))
        }
        _ => None,
    }
}

fn field_list(tokens: &[TokenTree], errors: &mut Errors) -> Parsed<Vec<(LitStr, FieldOptions)>> {
    let mut fields = Vec::<(LitStr, FieldOptions)>::new();
    for entry in entries::parse(tokens, errors) {
        if fields.iter().any(|(name, _)| name.value() == entry.key) {
            return Err(Misuse(entry.span, format!("`{}` is given twice", entry.key)));
        }
        let entries = entries::parse(entry.list("(name = \"..\")")?, errors);
        fields.push((LitStr::new(&entry.key, entry.span), FieldOptions::parse(entries, errors).0));
    }
    Ok(fields)
}

impl FieldOptions {
    /// Also returns whether every option was understood.
    pub fn all_in(attributes: &Attributes, errors: &mut Errors) -> (Self, bool) {
        if attributes.wgsl.is_empty() {
            return (Self::default(), true);
        }
        let reported = errors.count();
        let entries =
            attributes.wgsl.iter().flat_map(|(span, arguments)| entries_of(*span, arguments, errors)).collect();
        let well_formed = errors.count() == reported;
        let (options, sound) = Self::parse(entries, errors);
        (options, sound && well_formed)
    }

    fn parse(entries: Vec<Entry>, errors: &mut Errors) -> (Self, bool) {
        let mut options = Self::default();
        let type_keys = [&SHADER_KEYS[..], &SUBJECT_KEYS, &COMPARISON_KEYS].concat();
        let elsewhere = (
            &type_keys[..],
            "It is an option of the type. Those of a field are `name`, `padded`, `flatten`, `as`, `bitcast`, `skip`, `location` and `format`.",
        );
        let applied = entries::apply(entries, &FIELD_KEYS, elsewhere, errors, |entry, _| options.set(entry));
        let compatible = crate::valid::field_options(&options, errors);
        (options, applied && compatible)
    }

    fn set(&mut self, entry: &Entry) -> Parsed<()> {
        match entry.key.as_str() {
            "name" => self.names = entry.strings(" = \"member\"")?,
            "padded" => self.padded = entry.flag()?,
            "flatten" => self.flatten = entry.flag()?,
            "as" => self.stand_in = Some(entry.ty(" = [f32; 4]")?),
            "bitcast" => self.bitcast = entry.flag()?,
            "skip" => self.skip = entry.flag()?,
            "location" => self.location = Some(entry.number(" = 3")?),
            _ => self.format = Some(Format(entry.choice("formats", &Format::names().collect::<Vec<_>>())?)),
        }
        self.given.push((entry.key.clone(), entry.span));
        Ok(())
    }
}
