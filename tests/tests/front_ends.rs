//! One table of cases, through the derive, `assert_wgsl!` and the run-time check. All three must give
//! the same verdict, in the same words.

use std::fmt::Write;

use wgsl_layout_tests::scratch::{self, Scratch};

/// `S` is checked against the WGSL struct `S`, unless `var` names a variable.
#[derive(Clone, Copy)]
struct Case {
    wgsl: &'static str,
    /// Other items, and the fields of `S`.
    items: &'static str,
    fields: &'static str,
    /// The options that `S` has in a `describe_only` of its own.
    own: &'static str,
    var: Option<&'static str>,
    /// The options of the shader and of the check: as the macros take them, and as method calls.
    shader: [&'static str; 2],
    check: [&'static str; 2],
    /// What the message must hold. Without it, the case must pass.
    refusal: Option<&'static str>,
}

const PLAIN: Case = Case {
    wgsl: "struct S { a: vec4f }",
    items: "",
    fields: "a: [f32; 4]",
    own: "",
    var: None,
    shader: ["", ""],
    check: ["", ""],
    refusal: None,
};
const OVERSIZE: Case = Case { fields: "a: [f32; 4], _pad: [u8; 240]", ..PLAIN };
const CONDITIONAL: Case = Case { wgsl: "struct S { a: vec4f,\n#ifdef SHADOWS\nb: vec4f,\n#endif\n}", ..PLAIN };
const HEADER: Case = Case { wgsl: "struct S { n: u32, k: u32, m: array<vec2f> }", fields: "n: u32, k: u32", ..PLAIN };
const SIZE: [&str; 2] = ["size = 256", ".size(256)"];
const WRAPPER: Case =
    Case { wgsl: "struct All { items: array<vec4f> } var<storage> all: All;", var: Some("all"), ..PLAIN };

const CASES: &[Case] = &[
    PLAIN,
    Case { fields: "a: [u32; 4]", refusal: Some("holds `u32`"), ..PLAIN },
    Case { fields: "a: glam::Vec3", refusal: Some("is 12 bytes"), ..PLAIN },
    Case { fields: "b: [f32; 4]", refusal: Some("has no member"), ..PLAIN },
    Case { fields: "b: [f32; 4]", check: ["fields(b(name = \"a\"))", ".name(\"b\", &[\"a\"])"], ..PLAIN },
    Case { wgsl: "struct S { a: vec4<f33> }", refusal: Some("f33"), ..PLAIN },
    Case {
        wgsl: "struct S { a: array<f32, 4> }",
        check: ["space = \"uniform\"", ".space(Space::Uniform)"],
        refusal: Some("multiple of 16"),
        ..PLAIN
    },
    Case {
        wgsl: "struct S { a: f32 }",
        fields: "a: f32",
        shader: ["target = \"webgl2\"", ".target(Target::WebGl2)"],
        refusal: Some("WebGL2"),
        ..PLAIN
    },
    // Defs.
    Case { refusal: Some("depends on `SHADOWS`"), ..CONDITIONAL },
    Case { shader: ["defs()", ".defs(&[])"], ..CONDITIONAL },
    Case { shader: ["defs(SHADOW)", ".defs(&[(\"SHADOW\", \"true\")])"], refusal: Some("`SHADOWS`?"), ..CONDITIONAL },
    // `size`, from the check or from the type.
    Case { refusal: Some("size = 256"), ..OVERSIZE },
    Case { check: SIZE, ..OVERSIZE },
    Case { own: "size = 256", ..OVERSIZE },
    Case {
        wgsl: "struct S { a: vec4f } var<storage> all: array<S>;",
        own: "size = 256",
        var: Some("all"),
        refusal: Some("gives each 16 bytes"),
        ..OVERSIZE
    },
    Case { wgsl: "struct S { a: vec4f } struct Two { @align(256) x: S, @align(256) y: S }", check: SIZE, ..OVERSIZE },
    Case {
        wgsl: "struct S { a: vec4f } struct Wide { @size(256) x: S } struct Tight { x: S, y: f32 }",
        check: SIZE,
        refusal: Some("`Tight` nests it"),
        ..OVERSIZE
    },
    // The options of the type and of the check add up.
    Case { wgsl: "struct S { a: vec4f, b: u32 }", own: "ignore = [\"b\"]", check: SIZE, ..OVERSIZE },
    Case {
        wgsl: "struct S { a: vec2f, b: u32, c: u32 }",
        fields: "a: [f32; 2], _pad: [u32; 2]",
        own: "ignore = [\"b\"]",
        check: ["ignore = [\"c\"]", ".ignore(&[\"c\"])"],
        ..PLAIN
    },
    // Tails.
    Case { check: ["tail = [f32; 2]", ".tail::<[f32; 2]>()"], ..HEADER },
    Case { own: "tail = u32", refusal: Some("has a stride of 4"), ..HEADER },
    // A variable whose struct only wraps an array.
    Case { fields: "x: f32, y: [f32; 3]", ..WRAPPER },
    Case { fields: "items: [[f32; 4]; 9]", ..WRAPPER },
    Case { fields: "x: f32, y: [f32; 2]", refusal: Some("is 12 bytes"), ..WRAPPER },
    // An impl's word is not taken for a size.
    Case {
        wgsl: "struct S { a: vec3f, b: f32 }",
        items: "#[repr(C, align(16))] pub struct Wide([f32; 3]);
            impl WgslLayout for Wide { const LAYOUT: &'static Layout<'static> = <[f32; 3]>::LAYOUT; }",
        fields: "a: Wide, b: f32",
        refusal: Some("impl for `Wide`"),
        ..PLAIN
    },
];

impl Case {
    /// A module with `S`, which has these further attributes, and then `rest`.
    fn module(&self, attributes: &str, rest: &str) -> String {
        let Self { items, fields, own, .. } = self;
        format!(
            "use wgsl_layout::*; {items}
            #[derive(WgslLayout)] #[wgsl(describe_only, {own})] {attributes} #[repr(C)] pub struct S {{ {fields} }}
            {rest}"
        )
    }

    fn with_derive(&self) -> String {
        let subject = self.var.map(|var| format!("var = {var:?}")).unwrap_or_default();
        let source = format!("source = {:?}", self.wgsl);
        self.module(&format!("#[wgsl({})]", listed(&[&source, &subject, self.shader[0], self.check[0]])), "")
    }

    fn with_assertion(&self) -> String {
        let (kind, name) = self.var.map_or(("struct", "S"), |var| ("var", var));
        let (source, assertion) =
            (format!("source = {:?}", self.wgsl), format!("{kind}({name}, {}) = S", self.check[0]));
        self.module("", &format!("assert_wgsl!({});", listed(&[&source, self.shader[0], &assertion])))
    }

    fn at_run_time(&self) -> String {
        let (kind, name) = self.var.map_or(("structure", "S"), |var| ("var", var));
        let Self { wgsl, shader: [_, shader], check: [_, check], .. } = self;
        let call = format!("Shader::new({wgsl:?}){shader}.check_with::<S>(&Check::{kind}({name:?}){check})");
        self.module("", &format!("pub fn run() -> Result<(), Error> {{ {call} }}"))
    }
}

fn listed(options: &[&str]) -> String {
    options.iter().copied().filter(|option| !option.is_empty()).collect::<Vec<_>>().join(", ")
}

fn scratch_with(name: &str, module: fn(&Case) -> String, main: &str) -> Scratch {
    let scratch = Scratch::new(name, &(scratch::library(&["runtime"]) + "glam = \"0.34\"\n"));
    let mut root = format!("#![allow(dead_code)]\nfn main() {{ {main} }}\n");
    for (index, case) in CASES.iter().enumerate() {
        scratch.write(&format!("src/case{index}.rs"), module(case));
        writeln!(root, "mod case{index};").unwrap();
    }
    scratch.write("src/main.rs", root);
    scratch
}

/// Each case's message; empty if it passes.
fn messages_of_the_build(name: &str, module: fn(&Case) -> String) -> Vec<String> {
    let mut messages = vec![String::new(); CASES.len()];
    for error in scratch_with(name, module, "").check() {
        let case = error.file.strip_prefix("src/case").and_then(|file| file.strip_suffix(".rs")?.parse::<usize>().ok());
        let message = &mut messages[case.unwrap_or_else(|| panic!("{}", error.rendered))];
        assert!(message.is_empty(), "a second error: {}", error.rendered);
        *message = error.message;
    }
    messages
}

#[test]
fn all_front_ends_give_one_verdict_in_the_same_words() {
    let print =
        |index| format!("print!(\"{{}}\\0\", case{index}::run().err().map_or(String::new(), |it| it.to_string()));");
    let main: String = (0..CASES.len()).map(print).collect();
    let printed = scratch_with("front-end-run-time", Case::at_run_time, &main).run(&["run"]);
    let derived = messages_of_the_build("front-end-derive", Case::with_derive);
    let asserted = messages_of_the_build("front-end-assert", Case::with_assertion);

    assert_eq!(printed.matches('\0').count(), CASES.len());
    for (index, (case, at_run_time)) in CASES.iter().zip(printed.split('\0')).enumerate() {
        assert_eq!(derived[index], at_run_time, "case {index}, by the derive");
        assert_eq!(asserted[index], at_run_time, "case {index}, by `assert_wgsl!`");
        assert!(
            case.refusal.map_or(at_run_time.is_empty(), |words| at_run_time.contains(words)),
            "case {index}: {at_run_time}"
        );
    }
}

#[test]
fn an_error_has_a_kind_and_a_place() {
    use wgsl_layout::{ErrorKind, Shader};
    let kind_and_line = |source: &str| {
        let error = Shader::named("a.wgsl", source).check_var::<[f32; 4]>("v").unwrap_err();
        assert!(error.place().is_none_or(|place| error.cause_line().contains(&place.to_string())), "{error}");
        (error.kind(), error.place().map(|place| place.line))
    };
    assert_eq!(kind_and_line("\nvar<uniform> v: vec4u;"), (ErrorKind::Mismatch, Some(2)));
    assert_eq!(kind_and_line("\n\nvar<uniform> v: array<f32, 4>;"), (ErrorKind::Rule, Some(3)));
    assert_eq!(kind_and_line("var<uniform> v: f33;"), (ErrorKind::Shader, Some(1)));
    assert_eq!(kind_and_line(""), (ErrorKind::NotFound, None));
}
