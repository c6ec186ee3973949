//! Which variables an entry point uses, in shaders that are not plain WGSL.

use wgpu_types as wgpu;
use wgsl_layout::{Error, ErrorKind, Shader, bind_group};

const NAMES: [&str; 3] = ["a", "b", "c"];
const VARIABLES: &str = "
    @group(0) @binding(0) var<uniform> a: f32;
    @group(0) @binding(1) var<uniform> b: f32;
    @group(0) @binding(2) var<uniform> c: f32;
";

/// The names of the variables without whose entries the check fails.
fn used_in(shader: &Shader) -> Result<String, Error> {
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let mut used = String::new();
    for (left_out, name) in (0..).zip(NAMES) {
        let entry =
            |binding| wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::all(), ty, count: None };
        let entries: Vec<_> = (0..3).filter(|binding| *binding != left_out).map(entry).collect();
        match shader.check_groups(&[bind_group!(0, entries)]) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::Mismatch => used += name,
            Err(error) => return Err(error),
        }
    }
    Ok(used)
}

fn source(body: &str, items: &str) -> String {
    format!("{VARIABLES}@compute @workgroup_size(1) fn main() {{\n{body}\n}}\n{items}")
}

fn used(body: &str, items: &str) -> Result<String, Error> {
    used_in(&Shader::new(&source(body, items)))
}

fn used_with(defs: &[(&str, &str)], body: &str, items: &str) -> String {
    used_in(&Shader::new(&source(body, items)).defs(defs)).unwrap()
}

#[test]
fn a_local_name_is_no_use_while_it_is_in_scope() {
    for (body, expected) in [
        ("let a = 1.0; _ = a;", ""),
        ("let a = a;", "a"),
        ("{ var a = 1.0; } _ = a;", "a"),
        ("for (var a = 0; a < 2; a++) { _ = a + i32(b); }", "b"),
        ("for (var a = 0; a < 2; a++) {} _ = a;", "a"),
        ("loop { let a = true; continuing { break if a; } }", ""),
        ("if true { let a = 1; } else { _ = a; }", "a"),
        ("var pair = Pair(1, 2); pair.a = pair.b; // c", ""),
        ("_ = twice(1);", ""),
        ("let twice = b; _ = twice;", "b"),
        ("let broken = 1; _ = broken;", ""),
    ] {
        let items = "struct Pair { a: f32, b: f32 } fn twice(c: f32) -> f32 { return c * 2; } fn broken() { a(; }";
        assert_eq!(used(body, items).unwrap(), expected, "{body}");
    }
}

#[test]
fn only_real_calls_count() {
    let items = "fn outer() { inner(); } fn inner() { _ = b; } fn uncalled() { _ = a; } fn ignores(x: f32) {}";
    assert_eq!(used("outer(); ignores(c);", items).unwrap(), "bc");
}

#[test]
fn overrides_and_other_spaces_are_no_obstacle() {
    let items = "@id(7) override N: u32; override M = N * 2; var<workgroup> tile: array<f32, M>;
        var<push_constant> old: array<vec4f, 2>; var<immediate> fresh: u32; var<private> seed = M;";
    assert_eq!(used("tile[seed + fresh] = old[1].x * a;", items).unwrap(), "a");
}

#[test]
fn conditions_in_a_body_are_applied() {
    let on = &[("ON", "true")];
    assert_eq!(used_with(on, "#ifdef ON\n_ = a;\n#else\n_ = b;\n#endif", ""), "a");
    assert_eq!(used_with(&[], "#ifdef ON\n_ = a;\n#else\n_ = b;\n#endif", ""), "b");
    assert_eq!(used_with(on, "_ = max(1.0,\n#ifdef ON\nc\n#else\nb\n#endif\n);", ""), "c");
    assert_eq!(used_with(on, "@if(!ON) if a > 0 { } else { _ = b; } @elif(ON) _ = c;", ""), "c");
    assert_eq!(used_with(on, "switch 1 { @if(!ON) case 1: { _ = a; } default { _ = b; } }", ""), "b");
    assert_eq!(used_with(on, "f(1);", "fn f(@if(ON) a: f32, @else b: array<f32, 2>) { _ = a + b; }"), "b");
    // WESL moves the statements of a conditional block out of it.
    assert_eq!(used_with(on, "@if(ON) { let a = 1; } _ = a;", ""), "");
    assert_eq!(used_with(&[("NAME", "c"), ("N", "2")], "_ = #{NAME} * #N * N;", ""), "c");
}

#[test]
fn calls_are_followed_through_imports() {
    let bindings = "#define_import_path scene::bindings
        const GROUP = 0;
        @group(GROUP) @binding(0) var<uniform> a: f32;
        @group(#{MATERIAL}) @binding(1) var<uniform> b: f32;
        @group(GROUP) @binding(2) var<uniform> c: f32;";
    let light = "#define_import_path scene::light
        #import scene::bindings::{b as tint, c}
        fn shade() -> f32 { let b = 1.0; return tint * b; }
        fn unlit() -> f32 { return c; }
        virtual fn fog() {}";
    let used = |code: &str| {
        let top = format!("#import scene::{{bindings, light, light::shade as lit}}\n{code}");
        let shader = Shader::named("top.wgsl", &top).and("bindings.wgsl", bindings).and("light.wgsl", light);
        used_in(&shader.defs(&[("MATERIAL", "0")]))
    };
    // Each module has its own `unlit`, and a local does not hide a path.
    let code = "fn unlit() {} @fragment fn fs() { unlit(); light::fog(); let a = lit(); _ = a + bindings::a; }";
    assert_eq!(used(code).unwrap(), "ab");
    let error = used(&format!("{code} override fn light::fog() {{ _ = bindings::c; }}")).unwrap_err();
    assert!(error.cause_line().contains("may replace `fog`"), "{error}");
}

#[test]
fn what_cannot_be_known_is_an_error() {
    for (body, items, cause) in [
        ("#ifdef ON\n_ = a;\n#endif", "", "`main` depends on `ON`"),
        ("@if(ON) f();", "fn f() { _ = a; }", "`main` depends on `ON`"),
        ("f();", "fn f() {\n#ifdef ON\nlet a = 1;\n#endif\n_ = a; }", "`f` depends on `ON`"),
        ("f();", "fn f() { from_another_file(); }", "`from_another_file`"),
        ("f();", "fn f() { _ = #{NAME}; }", "`#{NAME}` has no value"),
        ("f();", "fn f() {\n#include \"more.wgsl\"\n}", "directive"),
        ("f();", "fn f() { {% if on %} let a = 1; {% endif %} _ = a; }", "template"),
        ("_ = d;", "@group(#{GROUP}) @binding(0) var<uniform> d: f32;", "`#{GROUP}` has no value"),
        ("_ = d;", "var<uniform> d: f32;", "`d` has no `@group`"),
        ("", "#ifdef ON\n@fragment fn fs() { _ = a; }\n#endif", "`fs` depends on `ON`"),
        ("f();", "fn f() { g(); } fn g() { f(); }", "cyclic"),
    ] {
        let error = used(body, items).unwrap_err();
        assert!(error.cause_line().contains(cause) && error.place().is_some(), "{body} {items}: {error}");
    }
}

#[test]
fn a_condition_that_cannot_matter_needs_no_defs() {
    let items = "fn curve(x: f32) -> f32 {\n#ifdef FAST\nlet y = x;\n#else\nlet y = sqrt(x);\n#endif\nreturn y; }
        #ifdef ON\n@group(0) @binding(3) var<uniform> d: f32; fn f() { _ = d; }\n#endif";
    assert_eq!(used("_ = curve(b);", items).unwrap(), "b");
}

#[test]
fn line_endings_and_comments_change_nothing() {
    let text = source("let/* a */x=b// c\n;if(x>0){}else{_=c;}", "");
    for text in [text.replace('\n', "\r\n"), format!("\u{FEFF}{text}"), text] {
        assert_eq!(used_in(&Shader::new(&text)).unwrap(), "bc");
    }
}

#[test]
fn long_code_is_read_and_deep_code_is_refused() {
    assert_eq!(
        used(&format!("if a > 0 {{}}{} else {{ _ = c; }}", " else if a > 1 {}".repeat(2000)), "").unwrap(),
        "ac"
    );
    let nested =
        |depth: usize| format!("{}_ = a{};{}", "if true {".repeat(depth), " + a".repeat(120), "}".repeat(depth));
    assert_eq!(used(&nested(31), "").unwrap(), "a");

    let chain: String = (0..300).map(|n| format!("fn f{n}() {{ f{}(); }}\n", n + 1)).collect();
    let doubling: String = (0..40).map(|n| format!("const k{} = array(k{n}, k{n});", n + 1)).collect();
    for (body, items) in [
        (nested(32), ""),
        (format!("_ = a{};", " + a".repeat(5000)), ""),
        (format!("_ = {}a{};", "abs(".repeat(100), ")".repeat(100)), ""),
        ("f0();".into(), &chain),
        (format!("const k0 = 1; {doubling} _ = a;"), ""),
    ] {
        let error = used(&body, items).unwrap_err();
        assert!(error.cause_line().contains("the limit of"), "{error}");
    }
}

#[test]
fn no_damage_to_a_shader_makes_a_check_panic() {
    const PIECES: [&str; 12] = ["{", "}", "(", ")", ";", "@", "@if(A)", "else", "for", "let", "var<", "\n#ifdef A\n"];
    let (rng, text) = (&mut wgsl_layout_tests::rng::Rng(17), include_str!("every_kind.wgsl"));
    let mut read = 0;
    for _ in 0..600 {
        let at = rng.below(text.len());
        let rest = &text[(at + rng.pick(&[0, 0, 1, 5, 40, text.len()])).min(text.len())..];
        let damaged = [&text[..at], rng.pick(&PIECES), rest].concat();
        let none: [wgpu::BindGroupLayoutEntry; 0] = [];
        let checked = Shader::new(&damaged).defs(&[]).check_groups(&[bind_group!(0, none)]);
        read += usize::from(checked.is_err_and(|error| error.kind() == ErrorKind::Mismatch));
    }
    assert!((20..580).contains(&read), "{read}");
}
