//! Random shaders, which know what each of their functions uses.

use std::collections::BTreeSet;

use wgpu::{BindGroupLayoutEntry as Entry, BindingType as Type, SamplerBindingType, ShaderStages, TextureSampleType};
use wgsl_layout_tests::rng::Rng;

use crate::bindings::resource::{Abilities, Resource, STRUCTS};

/// What the program passes to its preprocessor. `OFF` is not set.
pub const DEFS: [(&str, &str); 2] = [("ON", "true"), ("FIRST_GROUP", "0")];

/// Some text as it lies on disk, and as wgpu gets it.
#[derive(Default)]
pub struct Text {
    pub written: String,
    pub plain: String,
}

impl Text {
    fn push(&mut self, text: &str) {
        self.written.push_str(text);
        self.plain.push_str(text);
    }
}

/// Resources by index.
#[derive(Clone, Default)]
struct Footprint {
    used: BTreeSet<usize>,
    samplings: BTreeSet<(usize, usize)>,
}

impl Footprint {
    fn add(&mut self, other: &Self) {
        self.used.extend(&other.used);
        self.samplings.extend(&other.samplings);
    }
}

pub struct Shader {
    pub text: Text,
    pub resources: Vec<Resource>,
    /// The entry points of the pipeline.
    pub entry_points: &'static [&'static str],
    /// The shader also has those of another pipeline.
    pub has_others: bool,
    footprints: Vec<(ShaderStages, Footprint)>,
}

struct Writer<'w> {
    rng: &'w mut Rng,
    resources: &'w [Resource],
    is_wesl: bool,
    helpers: Vec<Footprint>,
    /// Functions that take a texture and a sampler.
    sampling_helpers: Vec<String>,
}

impl Shader {
    pub fn random(rng: &mut Rng, abilities: &Abilities) -> Self {
        let mut resources = Vec::new();
        for group in 0..rng.between(1, 3) as u32 {
            let (arrays, mut binding) = (rng.one_in(4), 0);
            for _ in 0..rng.between(1, 5) {
                binding += rng.pick(&[0, 0, 0, 1, 7]);
                resources.push(Resource::random(rng, abilities, group, binding, arrays));
                binding += 1;
            }
        }
        let mut text = Text::default();
        if resources.iter().any(|resource| resource.entry.count.is_some()) {
            text.push("enable wgpu_binding_array;\n");
        }
        text.push(STRUCTS);
        text.push("override gain = 2.0;\nvar<private> sum: f32;\n");
        let is_wesl = rng.one_in(2);
        for resource in &resources {
            let group = resource.group.to_string();
            let placeholder = if is_wesl { "constants::FIRST_GROUP" } else { "#{FIRST_GROUP}" };
            text.written += &resource.declaration(if resource.group == 0 { placeholder } else { &group });
            text.plain += &resource.declaration(&group);
        }
        text.written += "fn unfinished() -> f32 { return r0_0 + nothing(; }\n";

        let (is_compute, has_others) = (rng.one_in(2), rng.one_in(3));
        let mut writer = Writer { rng, resources: &resources, is_wesl, helpers: vec![], sampling_helpers: vec![] };
        for number in 0..writer.rng.below(5) {
            let hidden = writer.rng.below(resources.len());
            let header = format!("fn helper{number}({}: f32) {{\n", resources[hidden].name);
            let footprint = writer.function(&header, &[hidden], "}\n", &mut text);
            writer.helpers.push(footprint);
        }
        let mut footprints = Vec::new();
        for (stage, header, footer) in [
            (ShaderStages::VERTEX, "@vertex fn vs() -> @builtin(position) vec4f {\n", "return vec4f(sum); }\n"),
            (ShaderStages::FRAGMENT, "@fragment fn fs() -> @location(0) vec4f {\n", "return vec4f(sum); }\n"),
            (ShaderStages::COMPUTE, "@compute @workgroup_size(LIGHTS) fn cs() {\n", "}\n"),
        ] {
            if is_compute == (stage == ShaderStages::COMPUTE) {
                footprints.push((stage, writer.function(header, &[], footer, &mut text)));
            } else if has_others {
                writer.function(header, &[], footer, &mut text);
            }
        }
        text.push(&writer.sampling_helpers.concat());
        let entry_points: &[&str] = if is_compute { &["cs"] } else { &["vs", "fs"] };
        let mut shader = Self { text, resources, entry_points, has_others, footprints };
        shader.stop_filtering_what_cannot_be();
        shader
    }

    fn stop_filtering_what_cannot_be(&mut self) {
        for &(texture, sampler) in self.footprints.iter().flat_map(|(_, footprint)| &footprint.samplings) {
            if !matches!(
                self.resources[texture].entry.ty,
                Type::Texture {
                    sample_type: TextureSampleType::Float { filterable: true } | TextureSampleType::Depth,
                    ..
                }
            ) {
                self.resources[sampler].entry.ty = Type::Sampler(SamplerBindingType::NonFiltering);
            }
        }
    }

    /// For each group, the resources that have an entry and the entry that is right for each.
    pub fn tables(&self) -> Vec<Vec<(&Resource, Entry)>> {
        let mut tables = vec![Vec::new(); self.resources.last().unwrap().group as usize + 1];
        for (index, resource) in self.resources.iter().enumerate() {
            let users = self.footprints.iter().filter(|(_, footprint)| footprint.used.contains(&index));
            let visibility = users.fold(ShaderStages::NONE, |all, (stage, _)| all | *stage);
            if !(self.has_others && visibility.is_empty()) {
                tables[resource.group as usize].push((resource, Entry { visibility, ..resource.entry }));
            }
        }
        tables
    }
}

impl Writer<'_> {
    /// `hidden` are the resources whose names a local has taken.
    fn function(&mut self, header: &str, hidden: &[usize], footer: &str, text: &mut Text) -> Footprint {
        let mut footprint = Footprint::default();
        text.push(header);
        for _ in 0..self.rng.between(1, 6) {
            footprint.add(&self.statement(hidden, 0, text));
        }
        text.push(footer);
        footprint
    }

    fn statement(&mut self, hidden: &[usize], depth: usize, text: &mut Text) -> Footprint {
        let mut footprint = Footprint::default();
        let index = self.rng.below(self.resources.len());
        let (resource, is_hidden) = (&self.resources[index], hidden.contains(&index));
        let (name, also_hidden) = (&resource.name, &[hidden, &[index]].concat());
        let mut nest = |this: &mut Self, before: &str, hidden: &[usize], text: &mut Text| {
            text.push(before);
            footprint.add(&this.statement(hidden, depth + 1, text));
        };
        match self.rng.below(if depth < 3 { 14 } else { 8 }) {
            0..3 if is_hidden => text.push(&format!("sum += {name} * gain;")),
            0..3 => {
                text.push(&resource.touch(self.rng));
                footprint.used.insert(index);
            }
            3..6 => footprint = self.sampling(hidden, text),
            6..8 if !self.helpers.is_empty() => {
                let number = self.rng.below(self.helpers.len());
                text.push(&format!("helper{number}(sum);"));
                footprint.add(&self.helpers[number]);
            }
            6..8 => text.push(&format!("sum = sqrt(sum); /* {name} */")),
            8 => {
                let keyword = self.rng.pick(&["let", "var", "const", "var<function>"]);
                // Until its declaration ends, the name is still the module's.
                nest(self, "{ ", hidden, text);
                nest(self, &format!("{keyword} {name} = 1.5; sum += {name};"), also_hidden, text);
                text.push("}");
            }
            9 => {
                nest(self, &format!("for (var {name} = 0.0; {name} < 2; {name} += 1) {{ "), also_hidden, text);
                text.push("}");
            }
            10 => {
                nest(self, "if sum < 1 { ", hidden, text);
                nest(self, "} else if (sum > 2) { ", hidden, text);
                nest(self, "} else { ", hidden, text);
                text.push("}");
            }
            11 => {
                nest(self, "switch i32(sum) { case LIGHTS: { ", hidden, text);
                nest(self, "} default { ", hidden, text);
                text.push("} }");
            }
            _ => footprint = self.condition(hidden, depth, text),
        }
        text.push("\n");
        footprint
    }

    fn condition(&mut self, hidden: &[usize], depth: usize, text: &mut Text) -> Footprint {
        let (mut kept, mut dropped) = (Text::default(), Text::default());
        let footprint = self.statement(hidden, depth + 1, &mut kept);
        self.statement(hidden, depth + 1, &mut dropped);
        let (def, first, second) = if self.rng.one_in(2) { ("ON", &kept, &dropped) } else { ("OFF", &dropped, &kept) };
        let (first, second) = (&first.written, &second.written);
        text.written += &match self.is_wesl {
            false => format!("\n#ifdef {def}\n{first}#else\n{second}#endif"),
            true if first.starts_with(['@', '{']) || second.starts_with(['@', '{']) || self.rng.one_in(2) => {
                format!("@if({def}) {{ {first} }} @else {{ {second} }}")
            }
            true => format!("@if({def}) {first} @else {second}"),
        };
        text.plain += &kept.plain;
        footprint
    }

    fn sampling(&mut self, hidden: &[usize], text: &mut Text) -> Footprint {
        let visible = || (0..self.resources.len()).filter(|index| !hidden.contains(index));
        let pairs = visible().flat_map(|texture| visible().map(move |sampler| (texture, sampler)));
        let pairs: Vec<_> =
            pairs.filter(|&(t, s)| self.resources[t].sampled_with(&self.resources[s]).is_some()).collect();
        if pairs.is_empty() {
            text.push("sum += gain;");
            return Footprint::default();
        }
        let pair = self.rng.pick(&pairs);
        let (texture, sampler) = (&self.resources[pair.0], &self.resources[pair.1]);
        let (call, arguments) =
            (texture.sampled_with(sampler).unwrap(), format!("{}, {}", texture.value(), sampler.value()));
        if self.rng.one_in(2) {
            text.push(&format!("sum += {};", call.replace("t, s", &arguments)));
        } else {
            let (number, parameters) = (self.sampling_helpers.len(), format!("t: {}, s: {}", texture.ty, sampler.ty));
            self.sampling_helpers.push(format!(
                "fn outer{number}({parameters}) -> f32 {{ return inner{number}(t, s); }}\n\
                 fn inner{number}({parameters}) -> f32 {{ return {call}; }}\n"
            ));
            text.push(&format!("sum += outer{number}({arguments});"));
        }
        Footprint { used: [pair.0, pair.1].into(), samplings: [pair].into() }
    }
}
