//! Which of naga's numbers each field must have.
//!
//! Names pair without knowing any type. So the macro runs the core's own pairing, on a struct that
//! has the right names and options and one stand-in for every type.

use wgsl_layout_core::fingerprint::{self, role};
use wgsl_layout_core::layout::{
    self, Annotation, FieldOptions, GROUP, Group, Layout, Opaque, Struct, TailType, TypeOptions,
};
use wgsl_layout_core::names;
use wgsl_layout_core::options::Named;
use wgsl_layout_core::rules::Asker;
use wgsl_layout_core::table::Table;
use wgsl_layout_reader::{Demands, Key};

use crate::ast::{Field, Input};
use crate::options::Options;

const ANY: &Layout = &layout::opaque(1, 1, Opaque::Unknown);
const SLICE: &Layout = &layout::slice(ANY);

/// What a struct's attributes add to its fingerprint.
pub struct Naming {
    pub names: u64,
    pub roles: Vec<u8>,
}

impl Naming {
    /// With `fields` or `ignore`, what a field stands for is left to the comparison.
    pub fn of(input: &Input) -> Option<Self> {
        // Such a struct can only have the fingerprint that its own checks work out for it.
        let mut is_special = false;
        for check in &input.checks {
            (!check.has(Key::Fields) && !check.has(Key::Ignore)).then_some(())?;
            is_special |= check.has(Key::Size) || check.has(Key::Tail);
        }
        let (mut members, mut roles) = (Vec::new(), Vec::new());
        for Field { name, options, .. } in &input.fields {
            let (own, given) = (names::bare(name), options.strings(Key::Name));
            if options.has(Key::Skip) || (given.is_empty() && names::may_be_left_over(own)) {
                roles.push(role::PADDING);
                continue;
            }
            roles.push(match () {
                () if options.has(Key::Bitcast) => role::BITCAST,
                () if options.has(Key::As) => role::STAND_IN,
                () => role::DATA,
            });
            members.push(given.first().map_or(own, |name| name.text.as_bytes()));
            is_special |= given.len() > 1 || options.has(Key::Flatten);
        }
        members.extend(is_special.then_some(&b"?"[..]));
        // A newtype has the fingerprint of what it wraps.
        (!is_special || !input.repr.transparent).then(|| Self { names: fingerprint::names(members), roles })
    }
}

/// `position` is that of the check among the type's.
pub fn of(input: &Input, naming: Option<&Naming>, position: usize, table: &[u8]) -> Demands {
    // What a newtype stands for depends on the type inside.
    if input.repr.transparent {
        return Demands { offsets: Vec::new(), size: None, plain: None };
    }
    let mut types = vec![ANY; input.sized_fields().len()];
    types.extend(input.slice.map(|_| SLICE));
    let groups: Vec<_> = types.chunks(GROUP).map(|types| Group { source: "", types }).collect();
    let places: Vec<_> = input.fields.iter().map(|field| (field.name.as_str(), 0)).collect();

    let marked = input.fields.iter().enumerate().filter(|(_, field)| !field.options.given.is_empty());
    let marked: Vec<_> = marked.map(|(index, field)| (index, Marks::of(&field.options))).collect();
    let options: Vec<_> = marked.iter().map(|(index, marks)| (*index, marks.options())).collect();

    let lists: Vec<_> = input.checks.iter().map(Lists::of).collect();
    let fields: Vec<_> = lists.iter().map(Lists::fields).collect();
    let annotation =
        |((check, lists), fields): ((&Options, _), _)| Lists::annotation(lists, check, Vec::as_slice(fields));
    let annotations: Vec<_> = input.checks.iter().zip(&lists).zip(&fields).map(annotation).collect();

    let structure = Struct::new(0, "", "", &places, &groups).options(&options);
    let layout =
        naming.map_or(structure, |naming| structure.named(naming.names, &naming.roles)).sized(0, 1, &annotations);
    wgsl_layout_reader::demands(&layout, Table(table), Asker::Annotation(&annotations[position].options))
}

/// The options of a field that bear on pairing. The names in a flattened field are not known here.
struct Marks<'o> {
    names: Vec<&'o str>,
    skip: bool,
}

impl<'o> Marks<'o> {
    fn of(options: &'o Options) -> Self {
        Self { names: texts(options, Key::Name), skip: options.has(Key::Skip) || options.has(Key::Flatten) }
    }

    fn options(&self) -> FieldOptions<'_> {
        FieldOptions { names: &self.names, skip: self.skip, ..FieldOptions::NONE }
    }
}

/// The lists in a check's options, which the core borrows.
struct Lists<'o> {
    ignore: Vec<&'o str>,
    fields: Vec<(&'o str, Marks<'o>)>,
}

impl<'o> Lists<'o> {
    fn of(check: &'o Options) -> Self {
        let fields = check.fields().iter().map(|(name, options)| (name.text.as_str(), Marks::of(options)));
        Self { ignore: texts(check, Key::Ignore), fields: fields.collect() }
    }

    fn fields(&self) -> Vec<(&str, FieldOptions<'_>)> {
        self.fields.iter().map(|(name, marks)| (*name, marks.options())).collect()
    }

    fn annotation<'a>(&'a self, check: &Options, fields: &'a [(&'a str, FieldOptions<'a>)]) -> Annotation<'a> {
        let shader = if check.has(Key::DescribeOnly) { Named::Nothing } else { Named::Unreadable };
        let tail = check.has(Key::Tail).then_some(TailType { text: "", layout: ANY });
        Annotation {
            shader,
            options: TypeOptions { size: check.size(Key::Size), ignore: &self.ignore, fields, tail, encase: None },
        }
    }
}

fn texts(options: &Options, key: Key) -> Vec<&str> {
    options.strings(key).iter().map(|name| name.text.as_str()).collect()
}
