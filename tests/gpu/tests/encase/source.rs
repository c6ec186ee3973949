//! A model as a shader that reads each scalar, and as Rust that fills each in.
//!
//! A scalar's number follows from the way to it by names, and from its position in that member. So the
//! two sides share no offsets, and the shader finds the number only if the bytes and their type are right.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use wgsl_layout_gpu_tests::probe::{DATA_BINDING, WORDS_BINDING};

use super::model::{Member, Model, Scalar, Type};

/// How many elements a runtime-sized array gets, and how many of any other struct a buffer holds.
const COPIES: usize = 2;

/// The way to a member, and how many of its scalars have been met.
struct Way(String, usize);

impl Way {
    /// Never 0, and exact as an `f32`.
    fn next_number(&mut self) -> u32 {
        let mut hasher = DefaultHasher::new();
        (&self.0, self.1).hash(&mut hasher);
        self.1 += 1;
        1 + (hasher.finish() as u32 >> (u32::BITS + 1 - f32::MANTISSA_DIGITS))
    }

    fn enter(&mut self) -> String {
        self.1 += 1;
        format!("{}[{}]", self.0, self.1)
    }
}

/// Such a buffer shows the size of the struct too.
fn buffer(model: &Model) -> Type {
    if model.has_tail() { model.root() } else { Type::Array(model.root().into(), COPIES) }
}

fn scalar(scalar: Scalar) -> &'static str {
    ["f32", "u32", "i32"][scalar as usize]
}

fn wgsl_type(ty: &Type) -> String {
    match ty {
        Type::Scalar(it) => scalar(*it).into(),
        Type::Vector(it, len) => format!("vec{len}<{}>", scalar(*it)),
        Type::Matrix(len) => format!("mat{len}x{len}f"),
        Type::Array(element, len) => format!("array<{}, {len}>", wgsl_type(element)),
        Type::RuntimeSized(element) => format!("array<{}>", wgsl_type(element)),
        Type::Struct(position) => format!("S{position}"),
    }
}

fn rust_type(ty: &Type) -> String {
    match ty {
        Type::Vector(it, len) => format!("glam::{}Vec{len}", ["", "U", "I"][*it as usize]),
        Type::Matrix(len) => format!("glam::Mat{len}"),
        Type::Array(element, len) => format!("[{}; {len}]", rust_type(element)),
        Type::RuntimeSized(element) => format!("Vec<{}>", rust_type(element)),
        Type::Scalar(_) | Type::Struct(_) => wgsl_type(ty),
    }
}

fn attributes(member: &Member) -> impl Iterator<Item = String> {
    [("align", member.align), ("size", member.size)]
        .into_iter()
        .filter_map(|(name, it)| Some(format!("{name}({})", it?)))
}

/// The shader, and the numbers that it must find.
pub fn shader(model: &Model) -> (String, Vec<u32>) {
    let mut text = String::new();
    for (position, members) in model.0.iter().enumerate() {
        let member = |member: &Member| {
            let attributes: String = attributes(member).map(|it| format!("@{it} ")).collect();
            format!("{attributes}{}: {}, ", member.name, wgsl_type(&member.ty))
        };
        writeln!(text, "struct S{position} {{ {}}}", members.iter().map(member).collect::<String>()).unwrap();
    }
    let mut reads = Vec::new();
    read(model, &buffer(model), "data", &mut Way(String::new(), 0), &mut reads);
    writeln!(text, "@group(0) @binding({DATA_BINDING}) var<storage> data: {};", wgsl_type(&buffer(model))).unwrap();
    writeln!(text, "@group(0) @binding({WORDS_BINDING}) var<storage, read_write> words: array<u32>;").unwrap();
    let body: String =
        reads.iter().enumerate().map(|(index, (read, _))| format!("words[{index}] = {read};\n")).collect();
    (format!("{text}@compute @workgroup_size(1) fn main() {{\n{body}}}"), reads.iter().map(|read| read.1).collect())
}

fn read(model: &Model, ty: &Type, place: &str, way: &mut Way, reads: &mut Vec<(String, u32)>) {
    let (element, len) = match ty {
        Type::Scalar(Scalar::I32) => return reads.push((format!("u32(-{place})"), way.next_number())),
        Type::Scalar(_) => return reads.push((format!("u32({place})"), way.next_number())),
        Type::Struct(position) => {
            let outer = way.enter();
            for Member { name, ty, .. } in &model.0[*position] {
                read(model, ty, &format!("{place}.{name}"), &mut Way(format!("{outer}.{name}"), 0), reads);
            }
            return;
        }
        Type::Vector(scalar, len) => (Type::Scalar(*scalar), *len),
        Type::Matrix(len) => (Type::Vector(Scalar::F32, *len), *len),
        Type::Array(element, len) => (*element.clone(), *len),
        Type::RuntimeSized(element) => (*element.clone(), COPIES),
    };
    (0..len).for_each(|index| read(model, &element, &format!("{place}[{index}]"), way, reads));
}

/// A module whose `bytes()` are what encase writes. With the feature `checked`, it names the shader.
pub fn rust(model: &Model, shader: &str) -> String {
    let mut text = String::new();
    for (position, members) in model.0.iter().enumerate() {
        let is_root = position + 1 == model.0.len();
        let options = if is_root { format!("file = {shader:?}, target = \"webgpu\"") } else { "describe_only".into() };
        let field = |member: &Member| {
            let runtime = matches!(member.ty, Type::RuntimeSized(_)).then(|| "size(runtime)".to_owned());
            let attributes: String = attributes(member).chain(runtime).map(|it| format!("#[shader({it})] ")).collect();
            format!("{attributes}{}: {}, ", member.name, rust_type(&member.ty))
        };
        writeln!(text, "#[cfg_attr(feature = \"checked\", derive(wgsl_layout::WgslLayout), wgsl({options}))]").unwrap();
        let fields: String = members.iter().map(field).collect();
        writeln!(text, "#[derive(encase::ShaderType)] struct S{position} {{ {fields}}}").unwrap();
    }
    let value = value(model, &buffer(model), &mut Way(String::new(), 0));
    format!("{text}pub fn bytes() -> Vec<u8> {{ crate::written(&{value}) }}")
}

fn value(model: &Model, ty: &Type, way: &mut Way) -> String {
    let mut list = |element: &Type, len| (0..len).map(|_| value(model, element, way) + ", ").collect::<String>();
    match ty {
        Type::Vector(it, len) => format!("{}::new({})", rust_type(ty), list(&Type::Scalar(*it), *len)),
        Type::Matrix(len) => format!("{}::from_cols({})", rust_type(ty), list(&Type::Vector(Scalar::F32, *len), *len)),
        Type::Array(element, len) => format!("[{}]", list(element, *len)),
        Type::RuntimeSized(element) => format!("vec![{}]", list(element, COPIES)),
        Type::Scalar(it) => {
            format!("{}{}{}", if *it == Scalar::I32 { "-" } else { "" }, way.next_number(), scalar(*it))
        }
        Type::Struct(position) => {
            let outer = way.enter();
            let field = |Member { name, ty, .. }: &Member| {
                format!("{name}: {}, ", value(model, ty, &mut Way(format!("{outer}.{name}"), 0)))
            };
            format!("S{position} {{ {}}}", model.0[*position].iter().map(field).collect::<String>())
        }
    }
}
