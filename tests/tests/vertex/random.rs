//! Random structs without attributes, each with a shader that it is right for.

use wgsl_layout_tests::rng::Rng;

use crate::oracle::{self, Input};
use crate::program::{Entry, Field, Program, Type};

const FIELDS: [&str; 9] = ["position", "normal", "color", "uv", "weight", "joint", "scale", "flags", "model"];
const OTHERS: [&str; 9] = ["alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa"];

/// What a field holds, the family of its formats, and what the shader gets.
const KINDS: [(&str, &str, &str); 8] = [
    ("f32", "float32", "f32"),
    ("f32", "float32", "f32"),
    ("f32", "float32", "f32"),
    ("u32", "uint32", "u32"),
    ("u8", "unorm8", "f32"),
    ("u8", "uint8", "u32"),
    ("u16", "unorm16", "f32"),
    ("f16", "float16", "f32"),
];

/// How the inputs are named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Names {
    Same,
    Prefixed,
    Unlike,
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub names: Names,
    pub fields: Vec<Field>,
    pub inputs: Vec<Input>,
    formats: Vec<String>,
}

pub fn field(name: impl Into<String>, scalar: &'static str, lanes: usize, columns: usize) -> Field {
    Field { name: name.into(), ty: Type { scalar, lanes, columns }, options: String::new() }
}

impl Sample {
    /// With `is_shared`, another buffer feeds some inputs.
    pub fn new(rng: &mut Rng, is_shared: bool) -> Self {
        let names = rng.pick(&[Names::Same, Names::Prefixed, Names::Unlike]);
        let mut sample = Self { names, fields: Vec::new(), inputs: Vec::new(), formats: Vec::new() };
        let (count, mut foreign) = (rng.between(1, 5), 0);
        let first = rng.below(FIELDS.len());
        for index in (first..first + count).map(|index| index % FIELDS.len()) {
            if is_shared && (foreign == 0 || rng.one_in(3)) {
                foreign += 1;
                sample.input(format!("shared{foreign}"), "i32", "", Vec::new(), rng.between(1, 4));
            }
            if sample.inputs.len() <= 11 {
                sample.add(index, rng);
            }
            // Where only order and type tell, a field that is not read has a type of its own.
            match rng.below(8) {
                0 => sample.fields.push(field(format!("_pad{index}"), "f32", rng.between(1, 3), 1)),
                1 if names == Names::Unlike => sample.fields.push(field(format!("extra{index}"), "i8", 12, 1)),
                1 => sample.fields.push(field(format!("extra{index}"), "f32", rng.between(1, 4), 1)),
                _ => {}
            }
        }
        sample
    }

    fn add(&mut self, index: usize, rng: &mut Rng) {
        let (name, (scalar, family, given)) = (FIELDS[index], rng.pick(&KINDS));
        let input = match self.names {
            Names::Same => name.into(),
            Names::Prefixed => format!("in_{name}"),
            Names::Unlike => OTHERS[index].into(),
        };
        let is_wide = oracle::width(scalar) == 4;
        let lanes = if is_wide { rng.between(1, 4) } else { 4 };
        let run = |range: std::ops::Range<usize>| range.map(|lane| (name.to_owned(), lane)).collect();
        match rng.below(8) {
            0 | 1 if lanes > 1 => {
                let columns = rng.between(2, 4);
                self.fields.push(field(name, scalar, lanes, columns));
                for column in 0..columns {
                    self.input(
                        format!("{input}_{column}"),
                        given,
                        family,
                        run(column * lanes..(column + 1) * lanes),
                        lanes,
                    );
                }
            }
            2 if lanes > 1 && is_wide => {
                let parts = ["x", "y", "z", "w"].map(|lane| format!("{name}_{lane}"));
                self.fields.extend(parts[..lanes].iter().map(|part| field(part, scalar, 1, 1)));
                self.input(input, given, family, parts.into_iter().take(lanes).map(|part| (part, 0)).collect(), lanes);
            }
            3 if lanes > 2 && is_wide => {
                self.fields.push(field(name, scalar, lanes, 1));
                self.input(format!("{input}_head"), given, family, run(0..lanes - 1), lanes - 1);
                self.input(format!("{input}_last"), given, family, run(lanes - 1..lanes), 1);
            }
            4 if lanes == 4 && is_wide && self.names != Names::Unlike => {
                self.fields.push(field(name, scalar, lanes, 1));
                self.input(input, given, family, run(0..3), 3);
            }
            _ => {
                self.fields.push(field(name, scalar, lanes, 1));
                self.input(input, given, family, run(0..lanes), lanes);
            }
        }
    }

    fn input(&mut self, name: String, scalar: &'static str, family: &str, meant: Vec<oracle::Lane>, lanes: usize) {
        self.inputs.push(Input { name, location: self.inputs.len(), scalar, lanes, meant });
        self.formats.push(if lanes == 1 { family.into() } else { format!("{family}x{lanes}") });
    }

    /// The table that a careful author would write.
    pub fn table(&self) -> Vec<Entry> {
        let (scalars, _) = oracle::place(&self.fields);
        let entry = |(input, format): (&Input, &String)| {
            let (offset, ..) = scalars.iter().find(|(.., lane)| Some(lane) == input.meant.first())?;
            Some(Entry { location: input.location, format: format.clone(), offset: *offset })
        };
        self.inputs.iter().zip(&self.formats).filter_map(entry).collect()
    }

    pub fn program(&self, table: Option<Vec<Entry>>) -> Program {
        let member = |Input { name, location, scalar, lanes, .. }: &Input| match lanes {
            1 => format!("@location({location}) {name}: {scalar},\n"),
            _ => format!("@location({location}) {name}: vec{lanes}<{scalar}>,\n"),
        };
        let shader = format!("struct In {{\n{}}}", self.inputs.iter().map(member).collect::<String>());
        Program { shader, fields: self.fields.clone(), locations: None, table }
    }
}
