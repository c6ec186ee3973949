//! The words for a bind group's fault, and an entry as Rust source.

use crate::binding::entry::{
    BindGroupLayoutEntry as Entry, BindingType as Type, BufferBindingType, SamplerBindingType, ShaderStages,
    StorageTextureAccess, TextureFormat, TextureSampleType as Sample, TextureViewDimension as Dimension,
};
use crate::binding::{Clash, Fault, Flaw, Group, Sampling, Table, Use, Variable, mended};
use crate::table::Place;
use crate::text::{Part, Text};

/// Room for any of these messages, with long names.
pub const CAPACITY: usize = 1 << 14;

/// Words what [`compare`](crate::binding::compare) found in `tables[own]`.
pub const fn explain(fault: Fault, group: &Group, tables: &[Table], own: usize, out: &mut Text) {
    let table = tables[own].name;
    match fault {
        Fault::Missing(used @ Use { variable, entry_point, needs, .. }) => {
            say!(out, table, " has no entry for `", variable.name, "`, at binding ", needs.binding as usize);
            say!(out, " of group ", group.number as usize, place(variable));
            note!(out, "`", *entry_point, "` uses it. Add this entry:");
            offer(*needs, used, group, out);
        }
        Fault::Unserved(used, entry, clash) => {
            unserved(used, entry, clash, table, out);
            offer(*entry, used, group, out);
        }
        Fault::Filters(sampling) => filters(sampling, tables, own, out),
        Fault::UnseenSampler(Sampling { texture, sampler, sampler_group, .. }) => {
            say!(out, "`", texture.name, "` is not filterable in ", table, ", and whether `", sampler.name);
            say!(out, "` filters it is not known", place(texture));
            note!(
                out,
                "wgpu refuses the pipeline if it does. The sampler is in group ",
                *sampler_group as usize,
                ": give that group's entries in the same check, for the same entry points."
            );
        }
        Fault::Refused(entry, flaw) => refused(entry, flaw, group, table, out),
    }
}

const fn use_of<'a>(binding: u32, mut uses: &'a [Use<'a>]) -> Option<&'a Use<'a>> {
    while let [used, rest @ ..] = uses {
        if used.needs.binding == binding {
            return Some(used);
        }
        uses = rest;
    }
    None
}

const fn unserved(used: &Use, entry: &Entry, clash: Clash, table: &str, out: &mut Text) {
    let (Use { variable, entry_point, needs, .. }, its_entry) = (used, EntryOf(entry.binding, table));
    say!(out, "`", variable.name, "` ");
    match clash {
        Clash::Type => say!(out, "is ", needs.ty, ", but ", its_entry, " is ", entry.ty),
        Clash::Size { given, needed } => {
            say!(out, "takes ", needed as usize, " bytes, but ", its_entry, " has a `min_binding_size` of ");
            say!(out, given as usize);
        }
        Clash::FiltersIntegers => say!(out, "samples an integer texture, but ", its_entry, " filters"),
        Clash::Visibility => {
            let stage = if let Some(stage) = needs.visibility.first() { stage.attribute } else { "" };
            say!(out, "is used in the ", stage, " stage, but ", its_entry, " is not visible there");
        }
    }
    say!(out, place(variable));
    note!(out, "`", *entry_point, "` uses it. If that entry point is for this layout, the entry should be:");
}

const fn filters(sampling: &Sampling, tables: &[Table], own: usize, out: &mut Text) {
    let Sampling { texture, texture_binding, sampler, sampler_binding, sampler_table, .. } = sampling;
    let sampler_table = &tables[if let Some(index) = sampler_table { *index } else { own }];
    let texture_entry = EntryOf(*texture_binding, tables[own].name);
    say!(out, "`", sampler.name, "` filters `", texture.name, "`, but ", texture_entry, " is not filterable");
    say!(out, place(texture));
    note!(
        out,
        "If the texture's format can be filtered, write `filterable: true` there. Otherwise ",
        EntryOf(*sampler_binding, sampler_table.name),
        " should be:"
    );
    if let Some(entry) = sampler_table.entry(*sampler_binding) {
        say!(out, "\n");
        spell(&Entry { ty: Type::Sampler(SamplerBindingType::NonFiltering), ..*entry }, WGPU, None, out);
    }
}

const fn refused(entry: &Entry, flaw: Flaw, group: &Group, table: &str, out: &mut Text) {
    let (its_entry, used) = (EntryOf(entry.binding, table), use_of(entry.binding, group.uses));
    match flaw {
        Flaw::Repeated => say!(out, table, " has two entries for binding ", entry.binding as usize),
        Flaw::MultisampledFilterable => say!(out, its_entry, " is both multisampled and filterable"),
        Flaw::MultisampledNot2d | Flaw::CubeStorage => say!(out, its_entry, " is ", entry.ty),
        Flaw::ExternalArray => say!(out, its_entry, " is an array of external textures"),
        Flaw::UniformBesideArray { array } | Flaw::DynamicBesideArray { array } => {
            let dynamic = if let Flaw::DynamicBesideArray { .. } = flaw { " with a dynamic offset" } else { "" };
            say!(out, its_entry, " is ", entry.ty, dynamic, ", beside the binding array at ", array as usize);
        }
    }
    if let Some(Use { variable, .. }) = used {
        say!(out, ", for `", variable.name, "`", place(variable));
    }
    let fix = match flaw {
        Flaw::Repeated => "Remove one, or correct its number.",
        Flaw::MultisampledFilterable => "Write `filterable: false`.",
        Flaw::MultisampledNot2d => "Only a `D2` texture can be multisampled.",
        Flaw::CubeStorage => "Bind the faces as a `D2Array`.",
        Flaw::ExternalArray => "Write `count: None`.",
        Flaw::UniformBesideArray { .. } | Flaw::DynamicBesideArray { .. } => {
            "Since version 25, the two need groups of their own."
        }
    };
    note!(out, "wgpu creates no such layout. ", fix);
}

/// How messages lead to wgpu's items.
const WGPU: &str = "wgpu::";

const fn offer(entry: Entry, used: &Use, group: &Group, out: &mut Text) {
    let entry = mended(entry, group.uses);
    let count = if used.open_array && entry.count.is_none() { Some("/* the array's length */") } else { None };
    say!(out, "\n");
    spell(&entry, WGPU, count, out);
}

/// Writes an entry as an expression, with `wgpu` before each of wgpu's items. `count` is source
/// text to stand for the entry's own count.
pub const fn spell(entry: &Entry, wgpu: &str, count: Option<&str>, out: &mut Text) {
    say!(out, wgpu, "BindGroupLayoutEntry {\n  binding: ", entry.binding as usize, ",\n  visibility: ");
    spell_stages(entry.visibility, wgpu, out);
    say!(out, ",\n  ty: ", wgpu, "BindingType::");
    spell_type(entry.ty, wgpu, out);
    say!(out, ",\n  count: ");
    match (count, entry.count) {
        (Some(count), _) => say!(out, "core::num::NonZeroU32::new(", count, ")"),
        (None, Some(count)) => say!(out, "core::num::NonZeroU32::new(", count.get() as usize, ")"),
        (None, None) => say!(out, "None"),
    }
    say!(out, ",\n}");
}

/// `|` is not `const`, so further stages are added with `union`.
const fn spell_stages(stages: ShaderStages, wgpu: &str, out: &mut Text) {
    let (first, name) = match stages.first() {
        _ if stages.contains(ShaderStages::VERTEX_FRAGMENT) => (ShaderStages::VERTEX_FRAGMENT, "VERTEX_FRAGMENT"),
        Some(stage) => (stage.flag, stage.name),
        None => (ShaderStages::NONE, "NONE"),
    };
    say!(out, wgpu, "ShaderStages::", name);
    let mut rest = stages.without(first);
    while let Some(stage) = rest.first() {
        say!(out, "\n    .union(", wgpu, "ShaderStages::", stage.name, ")");
        rest = rest.without(stage.flag);
    }
}

const fn spell_type(ty: Type, wgpu: &str, out: &mut Text) {
    const fn flag(value: bool) -> &'static str {
        if value { "true" } else { "false" }
    }
    match ty {
        Type::Buffer { ty, has_dynamic_offset, min_binding_size } => {
            say!(out, "Buffer {\n    ty: ", wgpu, "BufferBindingType::");
            match ty {
                BufferBindingType::Uniform => say!(out, "Uniform"),
                BufferBindingType::Storage { read_only } => say!(out, "Storage { read_only: ", flag(read_only), " }"),
            }
            say!(out, ",\n    has_dynamic_offset: ", flag(has_dynamic_offset), ",\n    min_binding_size: ");
            match min_binding_size {
                Some(size) => say!(out, wgpu, "BufferSize::new(", size.get() as usize, ")"),
                None => say!(out, "None"),
            }
            say!(out, ",\n  }");
        }
        Type::Sampler(kind) => say!(out, "Sampler(\n    ", wgpu, "SamplerBindingType::", kind.name(), ",\n  )"),
        Type::Texture { sample_type, view_dimension, multisampled } => {
            say!(out, "Texture {\n    sample_type: ", wgpu, "TextureSampleType::");
            match sample_type {
                Sample::Float { filterable } => say!(out, "Float {\n      filterable: ", flag(filterable), ",\n    }"),
                Sample::Depth => say!(out, "Depth"),
                Sample::Sint => say!(out, "Sint"),
                Sample::Uint => say!(out, "Uint"),
            }
            say!(out, ",\n    view_dimension: ", wgpu, "TextureViewDimension::", view_dimension.name());
            say!(out, ",\n    multisampled: ", flag(multisampled), ",\n  }");
        }
        Type::StorageTexture { access, format, view_dimension } => {
            say!(out, "StorageTexture {\n    access: ", wgpu, "StorageTextureAccess::", access.name());
            say!(out, ",\n    format: ", wgpu, "TextureFormat::", format.name());
            say!(out, ",\n    view_dimension: ", wgpu, "TextureViewDimension::", view_dimension.name(), ",\n  }");
        }
        Type::AccelerationStructure { vertex_return } => {
            say!(out, "AccelerationStructure {\n    vertex_return: ", flag(vertex_return), ",\n  }");
        }
        Type::ExternalTexture => say!(out, "ExternalTexture"),
    }
}

/// Writes what kind of resource this is, as in `a read-only storage buffer`.
const fn describe(ty: Type, out: &mut Text) {
    const fn dimension(dimension: Dimension) -> &'static str {
        match dimension {
            Dimension::D1 => "1D",
            Dimension::D2 => "2D",
            Dimension::D2Array => "2D array",
            Dimension::Cube => "cube",
            Dimension::CubeArray => "cube array",
            Dimension::D3 => "3D",
        }
    }
    match ty {
        Type::Buffer { ty: BufferBindingType::Uniform, .. } => say!(out, "a uniform buffer"),
        Type::Buffer { ty: BufferBindingType::Storage { read_only }, .. } => {
            say!(out, if read_only { "a read-only" } else { "a read-write" }, " storage buffer");
        }
        Type::Sampler(SamplerBindingType::Comparison) => say!(out, "a comparison sampler"),
        Type::Sampler(_) => say!(out, "a sampler that does not compare"),
        Type::Texture { sample_type, view_dimension, multisampled } => {
            let texels = match sample_type {
                Sample::Float { .. } => "`f32`",
                Sample::Depth => "depths",
                Sample::Sint => "`i32`",
                Sample::Uint => "`u32`",
            };
            say!(out, if multisampled { "a multisampled " } else { "a " }, dimension(view_dimension));
            say!(out, " texture of ", texels);
        }
        Type::StorageTexture { access, format, view_dimension } => {
            let access = match access {
                StorageTextureAccess::WriteOnly => "a write-only ",
                StorageTextureAccess::ReadOnly => "a read-only ",
                StorageTextureAccess::ReadWrite => "a read-write ",
                StorageTextureAccess::Atomic => "an atomic ",
            };
            say!(out, access, dimension(view_dimension), " storage texture of ");
            match format {
                TextureFormat::Other => say!(out, "another format"),
                format => say!(out, "`", format.name(), "`"),
            }
        }
        Type::AccelerationStructure { vertex_return } => {
            say!(out, "an acceleration structure ", if vertex_return { "with" } else { "without" }, " `vertex_return`");
        }
        Type::ExternalTexture => say!(out, "an external texture"),
    }
}

impl Part<Type> {
    const fn write(self, out: &mut Text) {
        describe(self.0, out);
    }
}

const fn place<'a>(variable: &Variable<'a>) -> Place<'a> {
    Place { file: variable.file.as_bytes(), line: variable.line }
}

/// A binding's entry in a table, printed as ``binding 2 of `ENTRIES` ``.
struct EntryOf<'a>(u32, &'a str);

impl Part<EntryOf<'_>> {
    const fn write(self, out: &mut Text) {
        say!(out, "binding ", self.0.0 as usize, " of ", self.0.1);
    }
}
