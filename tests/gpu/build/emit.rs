//! An entry's shaders, and the Rust module that holds its structs and its `Case`.

use std::fmt::Write;

use wgsl_layout::{Scalar, Space, Target};
use wgsl_layout_tests::mirror::{self, Mirror};

use crate::catalog::{Entry, Kind};
use crate::leaf::Leaf;
use crate::probe;

/// The runtime-sized array of an entry.
struct Tail {
    name: String,
    /// Its Rust type.
    element: String,
    len: usize,
}

/// File names and texts: a reader for each address space, and a writer.
pub fn shaders(entry: &Entry) -> Vec<(String, String)> {
    let (declarations, leaves) = (declarations(entry), entry.leaves());
    let mut read = leaves.clone();
    if let (_, Some(Tail { name, .. })) = split_tail(entry) {
        read.push(Leaf {
            scalar: Scalar::U32,
            is_atomic: false,
            wgsl: format!("arrayLength(&data.{name})"),
            rust: String::new(),
            offset: 0,
        });
    }
    let reader = |&space| (reader_file(entry, space), probe::reader(&declarations, &read, space));
    let writer = (writer_file(entry), probe::writer(&declarations, &leaves));
    entry.spaces.iter().map(reader).chain([writer]).collect()
}

/// The structs in WGSL, where a tail has no length.
fn declarations(entry: &Entry) -> String {
    let sized = entry.model.wgsl();
    match split_tail(entry) {
        (_, Some(Tail { len, .. })) => format!("{}>,\n}}\n", sized.strip_suffix(&format!(", {len}>,\n}}\n")).unwrap()),
        (_, None) => sized,
    }
}

pub fn module(entry: &Entry) -> String {
    let (mirror, tail) = split_tail(entry);
    let (structs, visit) = (structs(entry, &mirror, &tail), visit(entry, &tail));
    let include = |file| format!("include_str!(concat!(env!(\"OUT_DIR\"), \"/{file}\"))");
    let reader = |&space| format!("(Space::{space:?}, {}), ", include(reader_file(entry, space)));
    let readers: String = entry.spaces.iter().map(reader).collect();
    let writer = include(writer_file(entry));
    let everywhere = entry.spaces.iter().chain([&Space::Storage]).filter(|space| is_for_all(entry, **space));
    let everywhere: String = everywhere.map(|space| format!("Space::{space:?}, ")).collect();
    let scalar = |leaf: &Leaf| format!("Scalar::{:?}, ", leaf.scalar);
    let scalars: String = entry.leaves().iter().map(scalar).collect();
    let contents = match tail {
        Some(Tail { len, .. }) => format!("crate::contents::WithTail {{ visit, len: {len} }}"),
        None => "crate::contents::Whole { visit }".into(),
    };
    let name = &entry.name;
    format!(
        "#[allow(clippy::duplicated_attributes, reason = \"each check has a `target` of its own\")]\n\
         mod {name} {{\nuse super::*;\n{structs}{visit}\
         pub const CASE: Case = Case {{\n\
             name: {name:?},\n\
             layout: <Root as WgslLayout>::LAYOUT,\n\
             scalars: &[{scalars}],\n\
             readers: &[{readers}],\n\
             on_all_back_ends: &[{everywhere}],\n\
             writer: {writer},\n\
             contents: &{contents},\n\
         }};\n}}\n"
    )
}

pub fn list(group: &str, entries: &[Entry]) -> String {
    let cases: String = entries.iter().map(|entry| format!("{}::CASE, ", entry.name)).collect();
    format!("pub const {group}: &[Case] = &[{cases}];\n")
}

/// The root is checked against each shader that will read it.
fn structs(entry: &Entry, mirror: &Mirror, tail: &Option<Tail>) -> String {
    let mut text = String::new();
    for index in 0..mirror.structs.len() {
        text += "#[derive(WgslLayout, FromBytes, IntoBytes, Immutable, KnownLayout)]\n#[repr(C)]\n";
        if index != entry.model.root() || entry.kind == Kind::Mistaken {
            text += "#[wgsl(describe_only)]\n";
        } else {
            let tail = tail.as_ref().map_or(String::new(), |tail| format!(", tail = {}", tail.element));
            for &space in entry.spaces {
                let file = reader_file(entry, space);
                let target = if is_for_all(entry, space) { "" } else { ", target = \"webgpu\"" };
                writeln!(text, "#[wgsl(file = \"$OUT_DIR/{file}\"{tail}{target})]").unwrap();
            }
        }
        text += &mirror.declaration(index);
    }
    text
}

/// Whether the entry needs no `target` in this address space.
fn is_for_all(entry: &Entry, space: Space) -> bool {
    entry.obeys_rules(&declarations(entry), space, Target::All)
}

/// A function that reaches each scalar by its name, so that no offset comes from this generator.
fn visit(entry: &Entry, tail: &Option<Tail>) -> String {
    let elements = tail.as_ref().map_or(String::new(), |tail| format!("tail: &mut [{}], ", tail.element));
    let mut text = format!("fn visit(data: &mut Root, {elements}each: Visitor) {{\n");
    for Leaf { mut rust, .. } in entry.leaves() {
        if let Some(Tail { name, .. }) = tail {
            rust = rust.replace(&format!("data.{name}"), "tail");
        }
        writeln!(text, "    each({rust}.as_mut_bytes());").unwrap();
    }
    text + "}\n"
}

/// The mirror, cut short where the tail starts.
fn split_tail(entry: &Entry) -> (Mirror, Option<Tail>) {
    let mut mirror = entry.mirror.clone();
    if entry.kind != Kind::Tail {
        return (mirror, None);
    }
    let fields = &mut mirror.structs[entry.model.root()].fields;
    let last = fields.iter().rposition(|field| !field.is_padding()).unwrap();
    let mirror::Field { name, ty } = fields.split_off(last).remove(0);
    let mirror::Type::Array(element, len) = ty else { unreachable!("a tail is an array") };
    let element = mirror.spell(&element);
    (mirror, Some(Tail { name, element, len }))
}

fn reader_file(entry: &Entry, space: Space) -> String {
    format!("{}_from_{space:?}.wgsl", entry.name).to_lowercase()
}

fn writer_file(entry: &Entry) -> String {
    format!("{}_to_storage.wgsl", entry.name)
}
