//! Random structs on which naga and the specification may differ, with the library's verdict.

use std::fmt;

use wgsl_layout::{Check, Scalar, Shader, Space};
use wgsl_layout_examples::Gpu;
use wgsl_layout_tests::mirror::Mirror;
use wgsl_layout_tests::model::{Features, Model};
use wgsl_layout_tests::rng::Rng;

use crate::dispatch::Dispatch;
use crate::leaf::Leaf;
use crate::{probe, words};

/// A shader with more scalars takes long to compile, and shows nothing more.
const MAX_LEAVES: usize = 256;

/// Holds an `array<Root>`. Where its second element starts shows the size of `Root`.
const COPY_BINDING: u32 = 2;

/// The words that a reader left, or why the implementation refused to run it.
pub type Reading = Result<Vec<u32>, String>;

pub struct Specimen {
    pub seed: u64,
    pub model: Model,
    pub space: Space,
    pub source: String,
    pub data: Vec<u8>,
    /// The words if each scalar is read from its field in the Rust mirror.
    pub expected: Vec<u32>,
    pub verdict: Verdict,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    /// Refused because naga and a browser lay the struct out differently.
    Disagreement(String),
    /// Refused for another reason, such as a rule of the address space.
    Refused(String),
}

impl Specimen {
    /// Every fourth seed gives a uniform buffer, and the others storage buffers.
    pub fn new(seed: u64, with_f16: bool) -> Self {
        let space = if seed % 4 == 3 { Space::Uniform } else { Space::Storage };
        // Dawn has no 64-bit scalars.
        let scalars = &[Scalar::F32, Scalar::F32, Scalar::U32, Scalar::I32, Scalar::F16];
        let features = Features {
            scalars: if with_f16 { scalars } else { &scalars[..4] },
            atomics: space == Space::Storage,
            nested_align: true,
            ..Features::PORTABLE
        };
        let rng = &mut Rng(seed);
        let (model, layout, mut leaves) = loop {
            let model = Model::random(rng, features);
            let layout = Mirror::of(&model, rng).layout();
            let leaves = Leaf::all(&model, layout);
            if leaves.len() <= MAX_LEAVES {
                break (model, layout, leaves);
            }
        };
        leaves.push(Leaf {
            wgsl: leaves[0].wgsl.replace("data", "copy[1]"),
            offset: layout.size(),
            ..leaves[0].clone()
        });

        let declarations =
            format!("{}@group(0) @binding({COPY_BINDING}) var<storage, read_write> copy: array<Root>;\n", model.wgsl());
        let source = probe::reader(&declarations, &leaves, space);
        let data = words::distinct_bytes((2 * layout.size()).next_multiple_of(16));
        let expected = words::encode(leaves.iter().map(|leaf| (leaf.scalar, &data[leaf.offset..])));
        let checked = Shader::new(&source).check_layout(layout, &Check::structure("Root"));
        let verdict = match checked.map_err(|error| error.to_string()) {
            Ok(()) => Verdict::Accepted,
            Err(message) if message.contains("in a browser") => Verdict::Disagreement(message),
            Err(message) => Verdict::Refused(message),
        };
        Self { seed, model, space, source, data, expected, verdict }
    }

    pub fn dispatch(&self) -> Dispatch<'_> {
        Dispatch { source: &self.source, space: self.space, data: &self.data, copy_binding: Some(COPY_BINDING) }
    }

    pub fn read_on_wgpu(&self, gpu: &Gpu) -> Reading {
        self.dispatch().read(gpu, self.expected.len()).map_err(|error| error.to_string())
    }

    /// What the readings say against the verdict, if anything.
    pub fn contradiction(&self, wgpu: &Reading, dawn: &Reading) -> Option<String> {
        let claim = match self.verdict {
            Verdict::Accepted if !self.is_right(wgpu) => "accepted, but wgpu does not read it right",
            Verdict::Accepted if !self.is_right(dawn) => "accepted, but Dawn does not read it right",
            Verdict::Disagreement(_) if wgpu.is_ok() && wgpu == dawn => {
                "refused as a disagreement, but both read it alike"
            }
            _ => return None,
        };
        let expected = &self.expected;
        Some(format!("{claim}: {self}Rust: {expected:x?}\nwgpu: {wgpu:x?}\nDawn: {dawn:x?}"))
    }

    /// Whether the struct is refused for some other reason although it would have worked.
    pub fn is_refused_needlessly(&self, wgpu: &Reading, dawn: &Reading) -> bool {
        matches!(self.verdict, Verdict::Refused(_)) && self.is_right(wgpu) && self.is_right(dawn)
    }

    pub fn is_right(&self, reading: &Reading) -> bool {
        reading.as_ref() == Ok(&self.expected)
    }
}

impl fmt::Display for Specimen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {} in {:?}\n{}", self.seed, self.space, self.model.wgsl())?;
        match &self.verdict {
            Verdict::Accepted => Ok(()),
            Verdict::Disagreement(message) | Verdict::Refused(message) => {
                writeln!(f, "{}", message.lines().next().unwrap_or_default())
            }
        }
    }
}
