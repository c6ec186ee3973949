//! Mutated shader text. A campaign runs for as long as it is told; the test suite runs a short one.

use wgsl_layout::{Shader, Target, WgslLayout};

use crate::model::{Features, Model};
use crate::rng::Rng;
use crate::slices::Tally;

const DIALECTS: &str = r#"
#define_import_path game::water
#import game::{view::View,
    noise}
#define N 2
import package::maths::{affine, Plane};
requires uniform_buffer_standard_layout;
const TABLE = array(1, 2, N);
const LEN: u32 = u32(TABLE[1]) * 2u;
override DEPTH = 4u;
alias Lanes = array<vec4f, LEN>;
struct Inner { @align(4 * 4) a: u32, @size(LEN * 4,) _pad: f32 }
@if(A && !B) { struct Extra { x: f16 } } @else { struct Extra { x: array<f32, constants::N> } }
struct Root {
    a: f32, /* outer /* inner */ */
#ifdef A
    lanes: Lanes,
#else if N > 1
    waves: array<vec4f, #{N}>,
#endif
    @if(B) inner: Inner, @elif(A) extra: Extra,
    rest: array<vec2u>,
}
struct In { @location(0) a: f32, @builtin(vertex_index) i: u32 }
@group(0) @binding({{ N }}) var<storage, read_write> root: Root;
@group(0) @binding(1) var<uniform> many: array<Inner, 2>;
@vertex fn vs(v: In, @location(1) b: vec2f) -> @builtin(position) vec4f { return vec4f(root.inner._pad); }
"#;

const PIECES: &str = "struct|fn|var|const|alias|Root|Inner0|array|<|>|{|}|(|)|[|]|,|;|:|::|=|@|#|$|.|\"|/*|*/|//|\n|\r|\r\n| |\t|\u{FEFF}|\u{2028}|\u{85}|\u{A0}|é|像|\0|\
    \n#if A\n|\n#else\n|\n#endif\n|\n#ifdef|\n#elif|\n#define A|\n#undef|\n#import {|#{|{{|}}|@if(|@else|@size(|@align(|@location(|0|1|-1|16|4294967295u|2147483647|1e9|\
    bool|f32|vec3f|atomic<u32>|array<f32>|()|_pad|var<uniform> u: Root;|alias f32 = u32;|const min = 1;|texture_2d<f32>|ptr<function, f32>|modf(1.5).whole";

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Root {
    a: f32,
    #[wgsl(name = ["b", "c"])]
    lanes: [[f32; 4]; 4],
}

pub fn text(rng: &mut Rng) -> String {
    let mut text = match rng.one_in(2) {
        true => DIALECTS.to_owned(),
        false => format!(
            "enable f16, wgpu_f64;\n{}",
            Model::random(rng, Features { nested_align: true, ..Features::PORTABLE }).wgsl()
        ),
    };
    let pieces: Vec<_> = PIECES.split('|').collect();
    for _ in 0..rng.between(0, 4) {
        let boundary = |text: &str, at: usize| (at.min(text.len())..).find(|at| text.is_char_boundary(*at)).unwrap();
        let start = boundary(&text, rng.below(text.len() + 1));
        let end = boundary(&text, start + rng.pick(&[0, 0, 1, 3, 12, 60]));
        match rng.below(8) {
            0 => text.truncate(start),
            1 | 2 => text.replace_range(start..end, ""),
            3 => {
                let copy = text[start..end].repeat(rng.pick(&[1, 1, 2, 400]));
                text.insert_str(boundary(&text, rng.below(text.len() + 1)), &copy);
            }
            _ => text.replace_range(start..end, rng.pick(&pieces)),
        }
    }
    text
}

/// Puts every kind of question to a text, none of which may panic. Returns the messages.
pub fn ask_everything(text: &str) -> Vec<String> {
    let shaders = [
        Shader::new(text),
        Shader::new(text).defs(&[("A", "true")]),
        Shader::new(text).defs(&[("B", "true")]).target(Target::WebGl2),
    ];
    let outcomes = shaders.iter().flat_map(|shader| {
        let structs = ["Root", "Inner", "Lanes"].map(|name| shader.check::<Root>(name));
        let others =
            [shader.check_var::<Root>("root"), shader.check_var::<Root>("many"), shader.check_vertex::<Root>("vs")];
        structs.into_iter().chain(others)
    });
    outcomes.filter_map(|outcome| Some(outcome.err()?.to_string())).collect()
}

/// One round. Panics if it finds something.
pub fn round(seed: u64, tally: &mut Tally) {
    let text = text(&mut Rng(seed));
    for message in ask_everything(&text) {
        assert!(
            !message.contains("wgsl_layout_probe") && !message.contains("naga could not read"),
            "seed {seed}: {message}"
        );
    }
    // naga alone overflows its stack on long expressions, and panics on huge sizes.
    if text.len() < 1200 && !text.contains("4294967295") && !text.contains("2147483647") {
        tally.add("fuzz", &text);
        assert!(tally.differed.is_empty(), "seed {seed}: {}", tally.differed[0]);
    }
}
