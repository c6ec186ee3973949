//! Which of naga's numbers each field must have.
//!
//! Names pair without knowing any type. So the macro runs the core's own pairing, on a struct that
//! has the right names and options and one stand-in for every type.

use wgsl_layout_core::layout::{
    self, Annotation, FieldOptions, GROUP, Group, Layout, Opaque, Struct, TailType, TypeOptions,
};
use wgsl_layout_core::options::Named;
use wgsl_layout_core::rules::Asker;
use wgsl_layout_core::table::Table;
use wgsl_layout_reader::{Demands, Key};

use crate::ast::Input;
use crate::options::Options;

const ANY: &Layout = &layout::opaque(1, 1, Opaque::Unknown);
const SLICE: &Layout = &layout::slice(ANY);

/// `position` is that of the check among the type's.
pub fn of(input: &Input, position: usize, table: &[u8]) -> Demands {
    // What a newtype stands for depends on the type inside.
    if input.repr.transparent {
        return Demands { offsets: Vec::new(), size: None };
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

    let layout = Struct::new(0, "", "", &places, &groups).options(&options).sized(0, 1, &annotations);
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
        Annotation { shader, options: TypeOptions { size: check.size(Key::Size), ignore: &self.ignore, fields, tail } }
    }
}

fn texts(options: &Options, key: Key) -> Vec<&str> {
    options.strings(key).iter().map(|name| name.text.as_str()).collect()
}
