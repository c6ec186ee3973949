//! The same trials through the macros, in a user's crate.

use std::collections::BTreeMap;

use wgpu::{BindGroupLayoutEntry as Entry, BindingType as Type, SamplerBindingType, ShaderStages, TextureSampleType};
use wgsl_layout_tests::scratch::{self, Scratch};

use crate::bindings::resource::Resource;
use crate::bindings::shader::{DEFS, Shader};
use crate::bindings::{Layout, Trial};

/// With these, an entry's `Debug` text is nearly Rust.
const IMPORTS: &str = "#![allow(unused_imports)] use wgpu::{*, BindingType::*, BufferBindingType::*, \
    SamplerBindingType::*, StorageTextureAccess::*, TextureFormat::*, TextureSampleType::*, TextureViewDimension::*};";

pub fn assert_macros_agree(trials: &[Trial]) {
    let wgpu = "wgpu = { package = \"wgpu-types\", version = \"31\", default-features = false }";
    let user = Scratch::new("random-bindings", &(scratch::library(&[]) + wgpu));
    for (number, trial) in trials.iter().enumerate() {
        user.write(&format!("{number}.wgsl"), &trial.shader.text.written);
    }
    written_tables_are_the_right_ones(&user, trials);
    each_refused_layout_is_one_error(&user, trials);
}

/// wgpu has made a pipeline of the right ones.
fn written_tables_are_the_right_ones(user: &Scratch, trials: &[Trial]) {
    let (mut calls, mut expected) = (Vec::new(), Vec::new());
    for (number, Trial { shader, layouts, .. }) in trials.iter().enumerate() {
        for (group, table) in shader.tables().iter().enumerate() {
            let choices: String = table.iter().map(|(resource, _)| choices(resource)).collect();
            let (file, entry) = (file(number), entry(shader));
            calls.push(format!("&wgsl_layout::bind_group_entries!({file}, group = {group}{entry}{choices})"));
            expected.push(format!("{:?}", layouts[0].tables[group]));
        }
    }
    let tables = format!("const TABLES: &[&[wgpu::BindGroupLayoutEntry]] = &[\n{}];", calls.join(",\n"));
    user.write("src/main.rs", tables + "fn main() { TABLES.iter().for_each(|table| println!(\"{table:?}\")) }");
    let printed = user.run(&["run", "--quiet"]);
    assert_eq!(printed.lines().count(), expected.len());
    for ((printed, expected), call) in printed.lines().zip(expected).zip(&calls) {
        assert_eq!(printed, expected, "{call}");
    }
    println!("{} written tables", calls.len());
}

fn each_refused_layout_is_one_error(user: &Scratch, trials: &[Trial]) {
    let (mut lines, mut expected) = (vec![format!("{IMPORTS} fn main() {{}}")], BTreeMap::new());
    for (number, Trial { shader, layouts, .. }) in trials.iter().enumerate() {
        for Layout { tables, refusal } in layouts {
            let group = |(group, table): (usize, &Vec<Entry>)| {
                format!(", group({group}{}) = [{}]", entry(shader), table.iter().map(spell).collect::<String>())
            };
            let groups: String = tables.iter().enumerate().map(group).collect();
            lines.push(format!("wgsl_layout::assert_wgsl!({}{groups});", file(number)));
            expected.extend(refusal.is_some().then_some((lines.len(), 1)));
        }
    }
    user.write("src/main.rs", lines.join("\n"));
    let mut found = BTreeMap::new();
    for error in user.check() {
        assert!(expected.contains_key(&error.line), "{}", error.rendered);
        assert!(error.message.lines().skip(1).all(|line| line.len() <= 66), "{}", error.message);
        *found.entry(error.line).or_insert(0) += 1;
    }
    assert_eq!(found, expected);
    println!("{} assertions, of which {} fail", lines.len() - 1, found.len());
}

fn file(number: usize) -> String {
    format!("file = \"{number}.wgsl\", defs({})", DEFS.map(|(name, value)| format!("{name} = {value}")).join(", "))
}

fn entry(shader: &Shader) -> String {
    if shader.has_others { format!(", entry = {:?}", shader.entry_points) } else { String::new() }
}

/// What the shader does not say of a resource.
fn choices(resource: &Resource) -> String {
    let choice = match resource.entry.ty {
        Type::Buffer { has_dynamic_offset: true, .. } => Some("dynamic_offset".into()),
        Type::Texture { sample_type: TextureSampleType::Float { filterable: false }, multisampled: false, .. }
        | Type::Sampler(SamplerBindingType::NonFiltering) => Some("unfilterable".into()),
        _ => None,
    };
    let count = resource.entry.count.filter(|_| resource.open_array).map(|count| format!("count = {count}"));
    let choices: Vec<String> = choice.into_iter().chain(count).collect();
    if choices.is_empty() { String::new() } else { format!(", {}({})", resource.name, choices.join(", ")) }
}

fn spell(Entry { binding, visibility, ty, count }: &Entry) -> String {
    let stages =
        [(ShaderStages::VERTEX, "VERTEX"), (ShaderStages::FRAGMENT, "FRAGMENT"), (ShaderStages::COMPUTE, "COMPUTE")];
    let stages = stages.iter().filter(|(stage, _)| visibility.contains(*stage));
    let stages: String = stages.map(|(_, name)| format!(".union(ShaderStages::{name})")).collect();
    let fields = format!("ty: {ty:?}, count: {count:?}").replace("Some(", "core::num::NonZero::new(");
    format!("BindGroupLayoutEntry {{ binding: {binding}, visibility: ShaderStages::NONE{stages}, {fields} }},")
}
