//! Random structs that implementations may read differently, with the library's verdict.

use std::fmt;

use wgsl_layout::{Check, Scalar, Shader, Space};
use wgsl_layout_examples::Gpu;
use wgsl_layout_tests::mirror::Mirror;
use wgsl_layout_tests::model::{Features, Model, Type};
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::spelling;

use crate::dispatch::Dispatch;
use crate::leaf::Leaf;
use crate::{probe, words};

/// A shader with more scalars takes long to compile, and shows nothing more.
const MAX_LEAVES: usize = 128;

/// The least that Vulkan allows.
const MAX_IMMEDIATE_SIZE: usize = 128;

/// Holds an `array<Root>`. Where its second element starts shows the size of `Root`.
const COPY_BINDING: u32 = 2;

/// The words that a reader left, or why the implementation refused to run it.
pub type Reading = Result<Vec<u32>, String>;

pub struct Readings {
    /// wgpu's, on a back end that follows the specification.
    pub native: Reading,
    pub gl: Reading,
    pub browser: Reading,
}

pub struct Specimen {
    pub seed: u64,
    pub model: Model,
    pub space: Space,
    has_copy: bool,
    pub source: String,
    pub data: Vec<u8>,
    /// The words if each scalar is read from its field in the Rust mirror.
    pub expected: Vec<u32>,
    pub verdict: Verdict,
    /// Why it is refused.
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// Refused because GL would misread it.
    Gl,
    /// Refused for the sake of DX12 or Metal, which these tests do not run.
    OtherBackEnd,
    /// Refused because naga and a browser lay the struct out differently.
    Disagreement,
    /// Refused for another reason, such as a rule of the address space.
    Refused,
}

impl Specimen {
    /// Odd seeds give uniform buffers, and even ones storage buffers.
    pub fn buffer(seed: u64, with_f16: bool) -> Self {
        Self::random(seed, if seed % 2 == 1 { Space::Uniform } else { Space::Storage }, with_f16)
    }

    pub fn random(seed: u64, space: Space, with_f16: bool) -> Self {
        let rng = &mut Rng(seed);
        // Dawn has no 64-bit scalars, and GL has no `f16` either.
        let scalars = &[Scalar::F32, Scalar::F32, Scalar::U32, Scalar::I32, Scalar::F16];
        let features = Features {
            scalars: if rng.one_in(5) && with_f16 { scalars } else { &scalars[..4] },
            atomics: space == Space::Storage,
            arrays: space != Space::Immediate,
            nested_align: true,
            ..Features::PORTABLE
        };
        let has_copy = space == Space::Storage && rng.one_in(2);
        loop {
            let model = Model::random(rng, features);
            let is_small = Leaf::all(&model, Mirror::of(&model, rng).layout()).len() <= MAX_LEAVES;
            if is_small && fits(&model, space) {
                return Self::new(seed, model, space, has_copy);
            }
        }
    }

    /// The same struct in the spelling that its refusal offers.
    pub fn respelt(&self) -> Option<Self> {
        let model = spelling::obey(&self.model, &self.message).filter(|model| fits(model, self.space))?;
        Some(Self::new(self.seed, model, self.space, self.has_copy))
    }

    fn new(seed: u64, model: Model, space: Space, has_copy: bool) -> Self {
        let layout = Mirror::of(&model, &mut Rng(seed)).layout();
        let (mut leaves, mut declarations) = (Leaf::all(&model, layout), model.wgsl());
        leaves.retain(|leaf| !leaf.wgsl.contains("_pad"));
        if has_copy {
            let wgsl = leaves[0].wgsl.replace("data", "copy[1]");
            leaves.push(Leaf { wgsl, offset: layout.size(), ..leaves[0].clone() });
            declarations +=
                &format!("@group(0) @binding({COPY_BINDING}) var<storage, read_write> copy: array<Root>;\n");
        }
        let source = probe::reader(&declarations, &leaves, space);
        // A back end that spreads the struct out must still find bytes to read.
        let len = if space == Space::Immediate { layout.size() } else { (4 * layout.size()).next_multiple_of(16) };
        let data = words::distinct_bytes(len);
        let expected = words::encode(leaves.iter().map(|leaf| (leaf.scalar, &data[leaf.offset..])));

        let checked = Shader::new(&source).check_layout(layout, &Check::structure("Root"));
        let message = checked.err().map(|error| error.to_string()).unwrap_or_default();
        let verdict = match message.lines().next() {
            None => Verdict::Accepted,
            Some(cause) if cause.contains("GL back end") => Verdict::Gl,
            Some(cause) if cause.contains("back end") => Verdict::OtherBackEnd,
            Some(cause) if cause.contains("in a browser") => Verdict::Disagreement,
            Some(_) => Verdict::Refused,
        };
        Self { seed, model, space, has_copy, source, data, expected, verdict, message }
    }

    pub fn has_f16(&self) -> bool {
        self.source.contains("enable f16")
    }

    pub fn dispatch(&self) -> Dispatch<'_> {
        let copy_binding = self.has_copy.then_some(COPY_BINDING);
        Dispatch { source: &self.source, space: self.space, data: &self.data, copy_binding }
    }

    pub fn read_on_wgpu(&self, gpu: &Gpu) -> Reading {
        self.dispatch().read(gpu, self.expected.len()).map_err(|error| error.to_string())
    }

    /// What the readings say against the verdict, if anything.
    pub fn contradiction(&self, Readings { native, gl, browser }: &Readings) -> Option<String> {
        let is_right_on_gl = if self.has_f16() { gl.is_err() } else { self.is_right(gl) };
        // Without a second element, a size alone moves nothing.
        let is_visible = self.has_copy || !self.message.contains("bytes in naga");
        let claim = match self.verdict {
            Verdict::Accepted if !self.is_right(native) => "accepted, but wgpu does not read it right",
            Verdict::Accepted if !self.is_right(browser) => "accepted, but a browser does not read it right",
            Verdict::Accepted | Verdict::OtherBackEnd if !is_right_on_gl => "not refused for GL, which misreads it",
            Verdict::Gl if gl.is_err() || self.is_right(gl) => "refused for GL, which does not misread it",
            Verdict::Disagreement if is_visible && native.is_ok() && native == browser => {
                "refused as a disagreement, but both read it alike"
            }
            Verdict::Refused if self.message.contains("a uniform buffer needs") && native.is_ok() => {
                "refused as a uniform buffer, but wgpu takes it"
            }
            _ => return None,
        };
        let expected = &self.expected;
        Some(format!("{claim}: {self}Rust: {expected:x?}\nwgpu: {native:x?}\nGL: {gl:x?}\nbrowser: {browser:x?}"))
    }

    pub fn is_right(&self, reading: &Reading) -> bool {
        reading.as_ref() == Ok(&self.expected)
    }
}

fn fits(model: &Model, space: Space) -> bool {
    space != Space::Immediate || model.size_of(&Type::Struct(model.root())) <= MAX_IMMEDIATE_SIZE
}

impl fmt::Display for Specimen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {} in {:?}\n{}", self.seed, self.space, self.model.wgsl())?;
        self.message.lines().take(1).try_for_each(|cause| writeln!(f, "{cause}"))
    }
}
