//! Reading shaders as they lie on disk: however they were saved, and in each dialect.

use wgsl_layout::{Check, Shader, Space, Target, WgslLayout};
use wgsl_layout_tests::fuzz;
use wgsl_layout_tests::mirror::Mirror;
use wgsl_layout_tests::model::{Features, Model};
use wgsl_layout_tests::rng::Rng;
use wgsl_layout_tests::slices::Tally;

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct S {
    a: f32,
    größe: [u32; 2],
}

const PLAIN: &str = "struct S { a: f32, größe: array<u32, 2> }";

/// The shader agrees with `S`, and no longer does once its `f32` is an `i32`.
#[track_caller]
fn agrees(source: &str, defs: Option<&[(&str, &str)]>) {
    let check = |source: &str| defs.into_iter().fold(Shader::new(source), Shader::defs).check::<S>("S");
    check(source).unwrap_or_else(|error| panic!("{source:?}: {error}"));
    assert_eq!(check(&source.replace("f32", "i32")).unwrap_err().path(), Some("S::a"), "{source:?}");
}

#[track_caller]
fn refused(source: &str, defs: Option<&[(&str, &str)]>, words: &str) {
    let error = defs.into_iter().fold(Shader::new(source), Shader::defs).check::<S>("S").expect_err(source);
    assert!(error.to_string().contains(words), "{source:?}: {error}");
}

#[test]
fn line_ends_and_marks_change_neither_the_verdict_nor_the_line() {
    let lines = [
        "// 像素 {",
        "/* a",
        "comment */ fn f() {",
        "}",
        "struct S {",
        "\ta: f32, // }",
        "\tgröße: array<u32, 2>",
        "};",
    ];
    for (mark, end) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
        let source = format!("{mark}{}", lines.join(end));
        agrees(&source, None);
        refused(&source.replace("f32", "i32"), None, "(source:6)");
        refused(&source.replace("u32, 2", "u33, 2"), None, "(source:7:15)");
    }
}

#[test]
fn comments_and_blankspace_may_stand_between_any_tokens() {
    let tokens = "struct S { @ align ( 2 * 2 ) a : f32 , größe : array < u32 , 2 , > , } ;";
    for gap in
        ["/* } /* struct */ */", "// #if X\n", "\t", "\u{2028}", "\u{200E}", "//\u{85}", "\u{B}", "/**/", "/// doc\r\n"]
    {
        agrees(&tokens.replace(' ', gap), None);
    }
}

#[test]
fn what_is_not_needed_is_not_read() {
    let noise = [
        "fn broken( {",
        "fn open() { if x {",
        "struct Other { ?? }",
        "struct Open { a: u32,",
        "const X = ",
        "} } )",
        "{{ template }} ${x} %y%",
        "#import a::{b,\n  c}\n",
        "#import \"shaders//common.wgsl\"::fade\n",
        "import package::a::{b, c};",
        "enable subgroups; requires nothing;",
        "/* struct S { a: u32 } */",
        "fn f() { const S = 1; let fn_ = my_struct; }",
        "fn S_() {} fn S_() {}",
        "const_assert false;",
        "@diagnostic(off, x) @",
        "#ifdef A\nfn f(a: u32) {\n#else\nfn f() {\n#endif\n}",
        "fn f() {\n#ifdef A\nif a {\n#else\nif b {\n#endif\n}}",
        "@group(#{G}) @binding(0) var<uniform> u: Imported;",
        "@if(X) fn f() {}",
        "@if(X) import a::b;",
    ];
    for noise in noise {
        agrees(&format!("{noise}\n{PLAIN}"), None);
        agrees(&format!("{PLAIN}\n{noise}"), None);
    }
    agrees(
        &format!(
            "fn f() {{\n#ifdef A\nif a {{\n#else\nif b {{\n#endif\n}}}}\nconst N = 2; {}",
            PLAIN.replace(", 2", ", N")
        ),
        None,
    );
}

#[test]
fn conditions_follow_the_defs() {
    let defs = Some(&[("ON", "true"), ("N", "2"), ("T", "u32"), ("OFF", "false")][..]);
    for members in [
        "#ifdef ON\na: f32,\n#else\nb: u32,\n#endif\ngröße: array<u32, 2>",
        "#ifndef ON\nb: u32,\n#else ifdef OTHER\nc: u32,\n#else if N == 2 // two\na: f32,\n#else\nd: u32,\n#endif\ngröße: array<u32, #{N}>",
        "#if N > 2\n#ifdef ON\nb: u32,\n#endif\n#elif defined(ON) && !OTHER\na: f32,\n#endif\ngröße: array<#T, {{ N }}>",
        "#ifdef ON a: f32, #endif größe: array<u32, #{N}u>",
        "@if(OFF) b: u32, @elif(ON) a: f32, @else c: u32, größe: array<u32, constants::N>",
        "a: f32, @size(8) @if(ON && !(OFF || OTHER)) größe: array<u32, N>, @if(OTHER) b: Imported",
    ] {
        let source = format!("struct S {{\n{members}\n}}");
        agrees(&source, defs);
        refused(&source, None, "defs(");
    }
    agrees(
        &format!("@if(OFF) {{ struct S {{ b: u32 }} }} @else {{ @if(ON) {PLAIN} @else struct S {{ c: u32 }} }}"),
        defs,
    );
    agrees(&format!("#define SET\n#define N 2\n#ifdef SET\n{}\n#endif", PLAIN.replace(", 2", ", N")), None);
}

#[test]
fn no_condition_is_guessed() {
    let none = Some(&[][..]);
    refused(&format!("#if N + 1\n{PLAIN}\n#endif"), none, "cannot be evaluated");
    refused(&format!("#ifdef A || B\n{PLAIN}\n#endif"), none, "cannot be evaluated");
    refused(&format!("#else\n{PLAIN}"), none, "`#if`");
    refused(&format!("#ifdef A\nconst N = 2;\n#endif\n{}", PLAIN.replace(", 2", ", N")), None, "`A`");
    refused(&format!("#define N 2\n{}\n#undef N\n#define N 3", PLAIN.replace(", 2", ", #{N}")), None, "has no value");
    refused(&format!("@if(A) public {PLAIN}"), None, "`A`");
    refused(&PLAIN.replace(", 2", ", #{N}"), Some(&[("N", "2>, b: array<u32, 2")]), "has no value");
}

#[test]
fn a_templates_block_is_an_error_only_round_what_is_needed() {
    let blocks = [
        ("{% if a %}", "{% endif %}"),
        ("{%- for x in xs -%}{% if a %}{% else %}{% endif %}", "{%- endfor -%}"),
        ("{{#if a}}", "{{/if}}"),
        ("{{^a}}", "{{/a}}"),
        ("{{- if .A }}", "{{ end }}"),
        ("<% if (a) { %><% } else { %>", "<% } %>"),
        ("<% xs.each do |x| %>", "<% end %>"),
        ("[% IF a %]", "[% END %]"),
        ("% if a:", "% endif"),
        ("$ifdef A", "$endif"),
        ("#IF A", "#ENDIF"),
        ("if (a) {", "}"),
        ("#[cfg(a)]", ""),
        ("{% unheard_of %}", "{% end %}"),
    ];
    let user = PLAIN.replace(", 2", ", N");
    for (open, close) in blocks {
        refused(&format!("{open}\nconst N = 2;\n{close}\n{user}"), Some(&[]), "a template's tag");
        agrees(&format!("{open}\nconst M = 3;\n{close}\nconst N = 2; {user}"), None);
        agrees(&format!("fn f() {{\n{open}\nx = 1;\n{close}\n}} const N = 2; {user}"), None);
    }
    for hidden in ["{# const N = 2; #}", "${a ? `const N = 2;` : ''}"] {
        refused(&format!("{hidden}\n{user}"), None, "`N`");
    }
    agrees(&format!("{PLAIN} fn f() {{{{ if a {{ }} }}}} const END = {{{{ end }}}};"), None);
}

#[test]
fn a_def_without_effect_is_refused_if_it_is_like_one_that_is_asked_for() {
    let source = "// SHADOW\nconst SHADOWZ = 1;\nstruct S { a: f32, größe: array<u32, 2>, @if(USE_SHADOWS) b: u32, @if(SHADOWS) c: u32 }";
    for slip in ["SHADOW", "SHADOWZ", "shadows", "HAS_SHADOWS", "SHADOWS_USE"] {
        refused(source, Some(&[(slip, "true")]), "Did you mean");
    }
    agrees(source, Some(&[("FOG", "true")]));
    agrees(&format!("{source} fn f() {{ x = #{{SHADOW}}; }}"), Some(&[("SHADOW", "1")]));
}

#[test]
fn files_are_one_module() {
    let (user, library) = ("struct S { a: lib::Real, größe: array<u32, N> }", "alias Real = f32; const N = 2;");
    Shader::named("a.wgsl", user).and("lib.wgsl", library).check::<S>("S").unwrap();
    let twice = Shader::named("a.wgsl", &user.replace("lib::", ""))
        .and("lib.wgsl", library)
        .and("c.wgsl", "\nconst N = 2;")
        .check::<S>("S");
    assert_eq!(twice.unwrap_err().cause_line(), "`N` is declared twice (lib.wgsl:1 and c.wgsl:2)");
    let bound = Shader::named("a.wgsl", PLAIN).and("b.wgsl", "alias T = S; var<uniform> u: T;").check::<S>("S");
    assert!(bound.unwrap_err().to_string().contains("`u` (b.wgsl:1)"));
}

#[test]
fn a_shadowed_type_is_what_its_alias_says() {
    assert_eq!(wgsl_layout::check::<S>(&format!("alias f32 = i32; {PLAIN}"), "S").unwrap_err().path(), Some("S::a"));
}

#[test]
fn uniform_rules_are_those_of_nagas_validator() {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let mut accepted = 0;
    for seed in 0..400 {
        let rng = &mut Rng(seed);
        let model = Model::random(rng, Features::PORTABLE);
        let source = format!("enable f16, wgpu_f64;\n{}", model.wgsl());
        let bound = format!("{source}@group(0) @binding(0) var<uniform> u: Root;");
        let valid = Validator::new(ValidationFlags::all(), Capabilities::all())
            .validate(&naga::front::wgsl::parse_str(&bound).unwrap());
        let (layout, check) = (Mirror::of(&model, rng).layout(), Check::structure("Root"));
        for outcome in [
            Shader::new(&bound).target(Target::WebGpu).check_layout(layout, &check),
            Shader::new(&source).target(Target::WebGpu).check_layout(layout, &check.clone().space(Space::Uniform)),
        ] {
            assert_eq!(outcome.is_ok(), valid.is_ok(), "seed {seed}: {outcome:?}");
            assert!(!format!("{outcome:?}").contains("naga refuses"), "seed {seed}: {outcome:?}");
        }
        accepted += usize::from(valid.is_ok());
    }
    assert!((100..300).contains(&accepted), "{accepted}");
}

#[test]
fn mutated_text_never_panics_and_slices_read_as_the_whole_does() {
    let mut tally = Tally::default();
    (0..1500).for_each(|seed| fuzz::round(seed, &mut tally));
    assert!(tally.agreed > 100, "{tally:?}");
}

#[test]
fn every_half_saved_file_is_an_error_value() {
    for end in (0..PLAIN.len()).filter(|end| PLAIN.is_char_boundary(*end)) {
        assert!(wgsl_layout::check::<S>(&PLAIN[..end], "S").is_err());
    }
}
