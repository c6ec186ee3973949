//! A user's structs as text that can be edited, and as the layouts that the derive would describe.

use std::fmt::{self, Display};

use wgsl_layout::{Check, Error, Layout, Scalar, Shader};
use wgsl_layout_core::declaration::Written;
use wgsl_layout_core::layout::{self, FieldOptions, GROUP, Group};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    Array(Box<Type>, usize),
    /// By its name in glam.
    Glam(String),
    Struct(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    /// What stands in each of its `#[wgsl(..)]`.
    pub attributes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    pub name: String,
    pub is_tuple: bool,
    pub fields: Vec<Field>,
}

/// The checked struct is `Root`.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub structs: Vec<Struct>,
    pub size: Option<usize>,
}

/// What a type of glam's holds.
pub struct Glam {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
    /// The lanes that a column takes up.
    pub stored: usize,
    pub align: usize,
}

impl Glam {
    pub fn named(name: &str) -> Self {
        let scalar = match &name[..1] {
            "D" => Scalar::F64,
            "I" => Scalar::I32,
            "U" => Scalar::U32,
            _ => Scalar::F32,
        };
        let rows = name.trim_matches(char::is_alphabetic).parse().unwrap();
        let stored = if name.ends_with('A') { 4 } else { rows };
        let align = if scalar == Scalar::F32 && (stored == 4 || name == "Mat2") { 16 } else { scalar.size() };
        Self { scalar, columns: if name.contains("Mat") { rows } else { 1 }, rows, stored, align }
    }
}

impl Type {
    pub fn array(scalar: Scalar, len: usize) -> Self {
        Self::Array(Box::new(Self::Scalar(scalar)), len)
    }

    pub fn parse(text: &str) -> Self {
        if let Some((element, len)) = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.rsplit_once("; ")) {
            return Self::Array(Box::new(Self::parse(element)), len.parse().unwrap());
        }
        let scalar = Scalar::ALL.into_iter().find(|scalar| scalar.name() == text.trim_start_matches("half::"));
        match (scalar, text.strip_prefix("glam::")) {
            (Some(scalar), _) => Self::Scalar(scalar),
            (_, Some(name)) => Self::Glam(name.into()),
            _ => Self::Struct(text.into()),
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scalar(Scalar::F16) => f.write_str("half::f16"),
            Self::Scalar(scalar) => f.write_str(scalar.name()),
            Self::Array(element, len) => write!(f, "[{element}; {len}]"),
            Self::Glam(name) => write!(f, "glam::{name}"),
            Self::Struct(name) => f.write_str(name),
        }
    }
}

impl Field {
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty, attributes: Vec::new() }
    }

    /// Whether it has this option, outside the quoted names.
    pub fn has(&self, option: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.split('"').step_by(2).any(|code| code.contains(option)))
    }

    fn written_attributes(&self) -> String {
        self.attributes.iter().map(|attribute| format!("#[wgsl({attribute})] ")).collect()
    }

    fn options(&self) -> FieldOptions<'static> {
        let quoted = self.attributes.iter().flat_map(|attribute| attribute.split('"').skip(1).step_by(2));
        FieldOptions {
            names: quoted.map(leak).collect::<Vec<_>>().leak(),
            skip: self.has("skip"),
            flatten: self.has("flatten"),
            padded: self.has("padded"),
            bitcast: self.has("bitcast"),
            ..FieldOptions::NONE
        }
    }
}

fn leak(text: &str) -> &'static str {
    text.to_owned().leak()
}

impl Display for Struct {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "pub struct {}{}", self.name, if self.is_tuple { "(" } else { " {" })?;
        for field in &self.fields {
            let name = if self.is_tuple { String::new() } else { format!("{}: ", field.name) };
            writeln!(f, "    {}pub {name}{},", field.written_attributes(), field.ty)?;
        }
        writeln!(f, "{}", if self.is_tuple { ");" } else { "}" })
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.structs.iter().try_for_each(|it| it.fmt(f))
    }
}

impl Program {
    pub fn get(&self, name: &str) -> &Struct {
        self.structs.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("no struct `{name}` in:\n{self}"))
    }

    pub fn check(&self, wgsl: &str) -> Result<(), Error> {
        let check = Check::structure("Root");
        let check = if let Some(size) = self.size { check.size(size) } else { check };
        Shader::new(wgsl).check_layout(self.layout(&Type::Struct("Root".into())), &check)
    }

    /// Pastes the first offer of a message over the structs of the same names. Returns whether
    /// there was one.
    pub fn paste(&mut self, message: &str) -> bool {
        let mut lines = message.lines().skip_while(|line| !line.ends_with("agree:") && !line.ends_with("agrees:"));
        let has_offer = lines.next().is_some();
        let (mut open, mut attributes, mut pending) = (None::<Struct>, Vec::new(), String::new());
        for line in lines.take_while(|line| !line.starts_with("or, if") && !line.starts_with("Only if")) {
            let Some(code) = line.strip_prefix("    ") else { continue };
            pending = format!("{pending} {}", code.trim()).trim().replace("pub ", "");
            if pending.starts_with("#[") && !pending.contains(")]") {
                continue;
            }
            let code = std::mem::take(&mut pending);
            match (&mut open, code.as_str()) {
                (None, _) if code.starts_with("struct ") => {
                    let name = code["struct ".len()..].trim_end_matches([' ', '{', '(']).into();
                    open = Some(Struct { name, is_tuple: code.ends_with('('), fields: Vec::new() });
                }
                (None, _) => {
                    let size =
                        code.strip_prefix("#[wgsl(.., size = ").map(|it| it.trim_end_matches(")]").parse().unwrap());
                    self.size = size.or(self.size);
                }
                (Some(_), "}" | ");") => {
                    let pasted = open.take().unwrap();
                    self.structs.retain(|it| it.name != pasted.name);
                    self.structs.push(pasted);
                }
                (Some(structure), mut rest) => {
                    while let Some((attribute, after)) = rest.strip_prefix("#[wgsl(").and_then(|it| it.split_once(")]"))
                    {
                        attributes.push(attribute.into());
                        rest = after.trim_start();
                    }
                    if let Some(field) = rest.strip_suffix(',') {
                        let position = structure.fields.len().to_string();
                        let (name, ty) = field.split_once(": ").unwrap_or((&position, field));
                        structure.fields.push(Field {
                            attributes: std::mem::take(&mut attributes),
                            ..Field::new(name, Type::parse(ty))
                        });
                    }
                }
            }
        }
        has_offer
    }

    /// As the derive would describe it. This needs no rustc, and leaks.
    fn layout(&self, ty: &Type) -> &'static Layout<'static> {
        let boxed = |layout| &*Box::leak(Box::new(layout));
        boxed(match ty {
            Type::Scalar(scalar) => layout::scalar(*scalar, scalar.size()),
            Type::Array(element, len) => layout::array(self.layout(element), *len),
            Type::Glam(name) => {
                let Glam { scalar, columns, rows, stored, align } = Glam::named(name);
                let (lane, column) = (self.layout(&Type::Scalar(scalar)), stored * scalar.size());
                match stored > rows && columns > 1 {
                    true => layout::array(boxed(layout::lanes(lane, rows, column, align)), columns),
                    false => layout::lanes(lane, rows * columns, column * columns, align),
                }
            }
            Type::Struct(name) => self.describe(self.get(name)),
        })
    }

    fn describe(&self, Struct { name, fields, .. }: &Struct) -> Layout<'static> {
        let types: &[_] = fields.iter().map(|field| self.layout(&field.ty)).collect::<Vec<_>>().leak();
        let line = |field: &Field| {
            Written { attributes: &field.written_attributes(), visibility: "pub ", ty: &field.ty.to_string() }
                .to_string()
        };
        let groups = fields.chunks(GROUP).zip(types.chunks(GROUP));
        let groups =
            groups.map(|(fields, types)| Group { source: fields.iter().map(line).collect::<String>().leak(), types });
        let (mut end, align) = (0usize, types.iter().map(|ty| ty.align()).max().unwrap_or(1));
        let places = fields.iter().zip(types).map(|(field, ty)| {
            end = end.next_multiple_of(ty.align()) + ty.size();
            (leak(&field.name), end - ty.size())
        });
        let (places, groups) = (places.collect::<Vec<_>>().leak(), groups.collect::<Vec<_>>().leak());
        let options = fields.iter().map(Field::options).enumerate().collect::<Vec<_>>().leak();
        let id = self.structs.iter().position(|it| it.name == *name).unwrap() as u64;
        let structure = layout::Struct::new(id, leak(name), format!("pub struct {name}").leak(), places, groups);
        structure.options(options).sized(end.next_multiple_of(align), align, &[])
    }
}
