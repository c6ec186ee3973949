//! How the options of a type and those of a check add up.

use crate::layout::{Annotation, FieldOptions, Layout, TailType, TypeOptions};
use crate::names;
use crate::options::Named;
use crate::table::{Shape, Type};

/// Who asks for a comparison.
#[derive(Clone, Copy)]
pub enum Asker<'a> {
    /// One of the type's own attributes.
    Annotation(&'a TypeOptions<'a>),
    /// `assert_wgsl!` or the run-time check. The type's attribute for that struct counts too.
    Outside(&'a TypeOptions<'a>),
    /// A struct that nests the type. Its field decides the size, and a nested struct has no tail.
    Holder,
}

/// The options that hold in one comparison.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub size: Option<usize>,
    pub tail: Option<TailType<'a>>,
    /// The check's, the type's for this struct, and those of its `describe_only`. The first wins.
    pub(crate) layers: [&'a TypeOptions<'a>; 3],
}

impl<'a> Rules<'a> {
    /// The options for comparing a type with `ty`.
    pub const fn add_up(asker: Asker<'a>, layout: &Layout<'a>, ty: Type) -> Self {
        let none = &TypeOptions::NONE;
        let check = if let Asker::Annotation(options) | Asker::Outside(options) = asker { options } else { none };
        let mut rules = Self { size: None, tail: None, layers: [check, none, none] };
        let (mut annotations, mut any_tail) = (layout.annotations(), None);
        if let (Asker::Outside(_) | Asker::Holder, [_, ..]) = (asker, annotations) {
            rules.layers[1] = options_for(annotations, ty);
        }
        while let [Annotation { shader, options }, rest @ ..] = annotations {
            if let Named::Nothing = shader {
                rules.layers[2] = options;
            }
            (annotations, any_tail) = (rest, either(any_tail, options.tail));
        }
        if let Asker::Holder = asker {
            return rules;
        }
        let [check, own, described] = rules.layers;
        rules.size = either(check.size, either(own.size, described.size));
        rules.tail = either(check.tail, either(own.tail, described.tail));
        // The `Tail` impl belongs to the type, so its element may be written behind any of its headers.
        if matches!((rules.tail, any_tail), (None, Some(_))) && ty.tail().is_some() {
            rules.tail = any_tail;
        }
        rules
    }

    /// A field's own options, with those that `fields(..)` gives it.
    pub(crate) const fn options_of(&self, field: &str, mut options: FieldOptions<'a>) -> FieldOptions<'a> {
        let mut layers: &[_] = &self.layers;
        while let [others @ .., layer] = layers {
            let mut fields = layer.fields;
            while let [(name, given), rest @ ..] = fields {
                if names::equal(name.as_bytes(), names::bare(field)) {
                    options = laid_over(*given, options);
                }
                fields = rest;
            }
            layers = others;
        }
        options
    }
}

const fn either<T: Copy>(first: Option<T>, second: Option<T>) -> Option<T> {
    if let Some(first) = first { Some(first) } else { second }
}

/// The ways to pair a field exclude each other, so one of them on `top` replaces all in `base`.
const fn laid_over<'a>(top: FieldOptions<'a>, base: FieldOptions<'a>) -> FieldOptions<'a> {
    let pairs = !top.names.is_empty() || top.location.is_some() || top.skip || top.flatten;
    FieldOptions {
        padded: top.padded || base.padded,
        bitcast: top.bitcast || base.bitcast,
        stand_in: either(top.stand_in, base.stand_in),
        format: either(top.format, base.format),
        ..if pairs { top } else { base }
    }
}

/// The options of the attribute that names this struct: in the same file, or else in any.
const fn options_for<'a>(mut annotations: &'a [Annotation<'a>], ty: Type) -> &'a TypeOptions<'a> {
    let mut found = None;
    while let [Annotation { shader, options }, rest @ ..] = annotations {
        if let (Named::Table(table), Shape::Struct(members)) = (shader, ty.shape()) {
            let named = table.root().ty;
            if let (Shape::Struct(named_members), true) = (named.shape(), names::equal(named.name(), ty.name())) {
                if names::equal(named_members.get(0).file(), members.get(0).file()) {
                    return options;
                }
                found = either(found, Some(options));
            }
        }
        annotations = rest;
    }
    if let Some(options) = found { options } else { &TypeOptions::NONE }
}
