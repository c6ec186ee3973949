//! The rules for DX12 and Metal, held against the source text that naga writes for them.
//!
//! Neither runs here, so `declarations` lays that text out by the language's documented rules.

mod declarations;

use wgsl_layout::{Check, Scalar, Shader};
use wgsl_layout_gpu_tests::leaf::Leaf;
use wgsl_layout_tests::mirror::Mirror;
use wgsl_layout_tests::model::{Features, Model};
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::spelling;

use declarations::{Declarations, Language};

/// A function from WGSL to a language's text, unless that naga refuses the shader.
macro_rules! translator {
    ($naga:ident, $immediates_target:ident) => {
        |source: &str, language: Language| -> Option<String> {
            use $naga::back::{hlsl, msl};
            use $naga::valid::{Capabilities, ValidationFlags, Validator};
            let module = $naga::front::wgsl::parse_str(source).ok()?;
            let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).ok()?;
            Some(match language {
                Language::Hlsl => {
                    let options = hlsl::Options { $immediates_target: Some(Default::default()), ..Default::default() };
                    let mut text = String::new();
                    hlsl::Writer::new(&mut text, &options, &Default::default()).write(&module, &info, None).unwrap();
                    text
                }
                Language::Msl => msl::write_string(&module, &info, &Default::default(), &Default::default()).unwrap().0,
            })
        }
    };
}

type Translator = fn(&str, Language) -> Option<String>;
const OLDEST: Translator = translator!(naga_old, push_constants_target);
const NEWEST: Translator = translator!(naga, immediates_target);

const WORDS: &[Scalar] = &[Scalar::F32, Scalar::F32, Scalar::U32, Scalar::I64];
const WITH_HALVES: &[Scalar] = &[Scalar::F32, Scalar::F16, Scalar::F16, Scalar::U64];

/// A kind of variable, and the nagas that declare it in a language.
struct Trial {
    variable: &'static str,
    scalars: &'static [Scalar],
    language: Language,
    nagas: &'static [Translator],
    /// Every member has a `@location`, as in a struct that a stage also reads or writes.
    with_locations: bool,
}

impl Trial {
    fn source(&self, model: &Model, with_locations: bool) -> String {
        let line = |(number, line): (usize, &str)| match line.strip_prefix("    ") {
            Some(member) if with_locations => format!("    @location({number}) {member}\n"),
            _ => format!("{line}\n"),
        };
        let structs: String = model.wgsl().lines().enumerate().map(line).collect();
        format!("enable f16;\n{structs}{} data: Root;", self.variable)
    }

    /// Whether some naga's text puts a scalar elsewhere, and the check's refusal. None if the
    /// struct breaks another rule.
    fn run(&self, model: &Model, with_locations: bool) -> Option<(bool, String)> {
        let (source, layout) = (self.source(model, with_locations), Mirror::of(model, &mut Rng(0)).layout());
        let checked = Shader::new(&source).check_layout(layout, &Check::structure("Root"));
        let message = checked.err().map(|error| error.to_string()).unwrap_or_default();
        if !message.is_empty() && !message.contains("target = ") {
            return None;
        }
        let expected: Vec<_> = Leaf::all(model, layout).iter().map(|leaf| leaf.offset).collect();
        let is_misread = self.nagas.iter().any(|translate| {
            let text = translate(&source, self.language).unwrap_or_else(|| panic!("naga refuses {source}"));
            Declarations::parse(&text, self.language).scalar_offsets("Root") != expected
        });
        Some((is_misread, message))
    }

    /// The check names the back end for just those structs that its text lays out otherwise, and
    /// that text is right for the spelling on offer.
    fn holds(&self) {
        let back_end = if self.language == Language::Hlsl { "DX12" } else { "Metal" };
        let count = std::env::var("WGSL_LAYOUT_SPECIMENS").map_or(300, |count| count.parse().unwrap());
        let features = Features { scalars: self.scalars, atomics: false, ..Features::PORTABLE };
        let (mut misread, mut read_right) = (0, 0);
        for seed in 0..count {
            let model = Model::random(&mut Rng(seed), features);
            let Some((is_misread, message)) = self.run(&model, self.with_locations) else { continue };
            let is_named = message.split_once("never runs").is_some_and(|(_, names)| names.contains(back_end));
            assert_eq!(is_named, is_misread, "seed {seed}\n{}\n{message}", self.source(&model, self.with_locations));
            *(if is_misread { &mut misread } else { &mut read_right }) += 1;
            if let Some(obeyed) = spelling::obey(&model, &message) {
                assert_eq!(self.run(&obeyed, false), Some((false, String::new())), "seed {seed}\n{message}");
            }
        }
        let test = std::thread::current();
        println!("{}: {misread} misread and refused, {read_right} read right", test.name().unwrap_or(back_end));
        assert!(misread > 0 && read_right > 0);
    }
}

const UNIFORM_ON_DX12: Trial = Trial {
    variable: "@group(0) @binding(0) var<uniform>",
    scalars: WITH_HALVES,
    language: Language::Hlsl,
    nagas: &[OLDEST, NEWEST],
    with_locations: false,
};

#[test]
fn push_constants_on_dx12() {
    Trial { variable: "var<push_constant>", scalars: WORDS, nagas: &[OLDEST], ..UNIFORM_ON_DX12 }.holds();
}

#[test]
fn uniforms_on_dx12() {
    UNIFORM_ON_DX12.holds();
}

#[test]
fn uniforms_with_locations_on_dx12() {
    Trial { scalars: WORDS, with_locations: true, ..UNIFORM_ON_DX12 }.holds();
}

#[test]
fn storage_buffers_on_metal() {
    Trial { variable: "@group(0) @binding(0) var<storage>", language: Language::Msl, ..UNIFORM_ON_DX12 }.holds();
}
