//! Imports, through the run-time check. `tests/linkers` holds random trees against the real linkers.

use std::fs;
use std::path::{Path, PathBuf};

use wgsl_layout::{Error, ErrorKind, Shader, WgslLayout};

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct S {
    v: [f32; 2],
}

/// It agrees with `S` if `N` is 2.
const USER: &str = "struct S { v: array<f32, N> }";

type Files<'f> = &'f [(&'f str, &'f str)];

/// The first file is the shader, and the rest are there to be imported. `%` stands for [`USER`].
fn check(files: Files, defs: Option<Files>) -> Result<(), Error> {
    let texts: Vec<_> = files.iter().map(|(name, text)| (*name, text.replace('%', USER))).collect();
    let shader =
        texts[1..].iter().fold(Shader::named(texts[0].0, &texts[0].1), |it, (name, text)| it.module(name, text));
    defs.into_iter().fold(shader, Shader::defs).check::<S>("S")
}

/// All files are listed.
fn check_list(files: Files) -> Result<(), Error> {
    let texts: Vec<_> = files.iter().map(|(name, text)| (*name, text.replace('%', USER))).collect();
    texts[1..]
        .iter()
        .fold(Shader::named(texts[0].0, &texts[0].1), |it, (name, text)| it.and(name, text))
        .check::<S>("S")
}

#[track_caller]
fn says(outcome: Result<(), Error>, words: &[&str]) -> Error {
    let error = outcome.unwrap_err();
    let message = error.to_string().replace('\n', " ");
    assert!(words.iter().all(|words| message.contains(words)), "{error}");
    error
}

fn folder_of(name: &str, files: Files) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("imports").join(name);
    let _ = fs::remove_dir_all(&folder);
    for (path, text) in files.iter().chain(&[("Cargo.toml", "[package]\nname = \"own-crate\"\n[workspace]")]) {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text.replace('%', USER)).unwrap();
    }
    folder
}

#[test]
fn an_import_however_it_is_typed_finds_the_same_name() {
    let wesl = [
        "import package::a::n::N; %",
        "import /* c */ super :: n::{ // }\r\n N, };%",
        "import {package::a::{n::M as O, n::N}};\n%",
    ];
    for top in wesl {
        check(
            &[("a/top.wesl", top), ("a/n.wesl", "\u{FEFF}const N = 2; const M = 3;"), ("a/n.wgsl", "const N = 3;")],
            None,
        )
        .unwrap();
    }
    for top in [
        "#import x::n::N\n%",
        "\u{FEFF}  # import x::{ // {\r\n\tn::N,\r\n};\r\n%",
        "#import x::n M, N\n%",
        "#import \"lib/n.wgsl\"::N\n%",
    ] {
        check(
            &[
                ("top.wgsl", top),
                ("lib/n.wgsl", "/* #define_import_path y */\r\n#define_import_path x::n // n\r\nconst N = 2;"),
            ],
            None,
        )
        .unwrap();
    }
}

#[test]
fn a_module_sees_neither_the_top_files_names_nor_its_shadowed_types() {
    let top = "import package::m::S; const N = 2; alias f32 = u32;";
    says(check(&[("top.wesl", top), ("m.wesl", "%")], None), &["`N` is not declared or imported (m.wesl:1"]);
    check(&[("top.wesl", top), ("m.wesl", "const N = 2; %")], None).unwrap();
}

#[test]
fn a_subject_is_what_the_top_file_calls_it() {
    let module = ("m.wesl", "const N = 2; % struct Other { v: array<f32, 3> }");
    let renamed = check(&[("top.wesl", "import package::m::Other as S;"), module], None);
    assert_eq!(renamed.unwrap_err().kind(), ErrorKind::Mismatch);
    says(check(&[("top.wesl", "import package::m::Other;"), module], None), &["no struct `S` in top.wesl", "m.wesl:1"]);
    Shader::named("top.wesl", "import package::m; const M = m::N;")
        .module("m.wesl", &module.1.replace('%', USER))
        .check::<S>("m::S")
        .unwrap();
}

#[test]
fn what_is_wrong_with_an_import_matters_only_where_it_is_needed() {
    let modules = [
        ("a/twice.wesl", "const N = 2;"),
        ("twice.wesl", "const N = 2;"),
        ("a/ring.wesl", "import super::round::N;"),
        ("a/round.wesl", "import super::ring::N;"),
        ("a/loops.wesl", "const N = super::back::M;"),
        ("a/back.wesl", "const M = super::loops::N;"),
        ("a/near.wesl", "const NN = 2; const M = 2;"),
    ];
    let faults: [(&str, &[&str]); 7] = [
        ("package::gone", &["there is no module `package::gone` (a/top.wesl:1)", "`gone.wesl`"]),
        ("gone::m", &["there is no package `gone`"]),
        ("super::super::super::m", &["leads out of"]),
        ("package::twice", &["may be `a/twice.wesl` or `twice.wesl`", "root"]),
        ("super::ring", &["imported in a circle"]),
        ("super::loops", &["is defined in terms of itself"]),
        ("super::near", &["`a/near.wesl` does not declare `N`", "`NN`"]),
    ];
    for (module, words) in faults {
        let with = |top: &str| check(&[&[("a/top.wesl", top)], &modules[..]].concat(), None);
        let error = says(with(&format!("import {module}::N;\n%")), words);
        assert!(error.kind() == ErrorKind::Shader && error.place().is_some(), "{error}");
        with(&format!("import {module}::N as M; const N = 2; %")).unwrap();
    }
}

#[test]
fn a_name_with_two_meanings_is_not_guessed() {
    let (a, b) = (("a.wesl", "const N = 2;"), ("b.wesl", "const N = 3;"));
    says(check(&[("top.wesl", "import package::b::N; const N = 2; %"), b], None), &["declared twice", "b.wesl:1"]);
    let top = ("top.wesl", "@if(BIG) import package::b::N; @else import package::a::N; %");
    says(check(&[top, a, b], None), &["depends on `BIG`"]);
    says(check(&[top, a], None), &["depends on `BIG`"]);
    check(&[top, a, b], Some(&[])).unwrap();
    let claims = [
        ("top.wgsl", "#import n::N\n%"),
        ("a.wgsl", "#define_import_path n\nconst N = 2;"),
        ("b.wgsl", "#define_import_path n"),
    ];
    says(check(&claims, None), &["`n` may be `a.wgsl` or `b.wgsl`"]);
}

#[test]
fn variables_and_functions_of_imported_modules_count() {
    let types = ("types.wesl", "const N = 2; %");
    let bound = ("bound.wesl", "@group(0) @binding(0) var<uniform> u: super::types::S;");
    let top = ("top.wesl", "import package::types::S; fn f() { package::far::g(); }");
    says(check(&[top, types, ("far.wesl", "import package::bound::u;"), bound], None), &["`u` (bound.wesl:1)"]);

    let padded = ("types.wesl", "struct S { v: vec2f, pad: u32, pad1: u32 }");
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Padded {
        v: [f32; 2],
        _rest: [u32; 2],
    }
    let with =
        |far| Shader::named(top.0, top.1).module(padded.0, padded.1).module("far.wesl", far).check::<Padded>("S");
    with("fn g() { s.pad = 0; }").unwrap();
    says(with("fn g() { return s.pad; }"), &["pad"]);
}

#[test]
fn an_included_file_is_joined_once_with_its_defines() {
    let config = ("lib/config.wgsl", "#include \"../top.wgsl\"\n#ifdef WIDE\n#define LEN 2\n#endif\nalias Real = f32;");
    let top = "#define WIDE\n#include \"lib/config.wgsl\"\n#import <./lib/config.wgsl>\n#if LEN == 2\nconst N = 2;\n#endif\nstruct S { v: array<Real, N> }";
    check(&[("top.wgsl", top), config], None).unwrap();
    let undecided = ("top.wgsl", "#ifdef A\n#include \"n.wgsl\"\n#endif\n%");
    says(check(&[undecided, ("n.wgsl", "const N = 2;")], None), &["depends on `A`"]);
    says(check(&[("top.wgsl", "#include \"gone.wgsl\"\n%")], None), &["`N` is not declared", "`gone.wgsl`"]);
    check(&[("top.wgsl", "#include \"gone.wgsl\"\nconst N = 2; %")], None).unwrap();
}

#[test]
fn a_list_stands_in_for_imports_that_only_the_program_can_follow() {
    for (top, listed) in [
        ("#import config\n%", ("shared/config.wgsl", "const N = 2;")),
        ("#import old::style\n%", ("x.wgsl", "#define_import_path old::style\nconst N = 2;")),
        ("import engine::limits::N; const M = 1; %", ("elsewhere/limits.wesl", "const M = 2; const N = M;")),
        ("import generated::values::N; %", ("out.wgsl", "const N = 2;")),
    ] {
        check_list(&[("top.wgsl", top), listed]).unwrap();
        check_list(&[listed, ("top.wgsl", top)]).unwrap();
    }
    check_list(&[("top.wesl", "import package::m::M;"), ("m.wesl", "const M = 1; const N = 2; %")]).unwrap();
    let stale = [("top.wgsl", "#import new::N\n%"), ("new.wgsl", "#define_import_path old\nconst N = 2;")];
    says(check_list(&stale), &["there is no module `new`"]);
}

#[test]
fn naga_oils_lines_are_read_as_it_reads_them_or_refused() {
    let with =
        |lines: &str| check(&[("top.wgsl", &format!("#import a::b\n{lines}\n%"))], Some(&[("A", "1"), ("LEN", "3")]));
    with("const N = #{LEN};\n#ifdef OFF\n#define LEN 2\n#endif").unwrap();
    for condition in ["#if A == 1 && A == 2", "#if A == 2\n#elif A == 1", "#ifdef A || B", "#if A == 2\n#else if !B"] {
        says(with(&format!("{condition}\nconst N = 2;\n#endif")), &["which naga_oil does not read as written"]);
    }
    says(with("#define LEN 2u\nconst N = #{LEN};"), &["has no value"]);

    let module =
        |member: &str| check(&[("m.wgsl", &format!("#define_import_path m\nstruct S {{ {member} v: vec2f }}"))], None);
    module("@size(8) @align(8)").unwrap();
    says(module("@size(16)"), &["naga_oil drops the `@size`"]);
    says(module("@align(16)"), &["naga_oil drops the `@align`"]);
}

#[test]
fn bevys_defs_are_constants_and_no_flags() {
    for top in ["import constants::N; %", "const N = constants::N; %", "import constants::N as M; const N = M; %"] {
        check(&[("top.wesl", top)], Some(&[("N", "2")])).unwrap();
        says(check(&[("top.wesl", top)], None), &["`constants::N` has no value", "defs(N = ..)"]);
    }
    says(check(&[("top.wesl", "@if(N) %")], Some(&[("N", "2")])), &["a number and no flag"]);
}

#[test]
fn a_misspelt_def_is_seen_in_any_needed_module() {
    let files = [
        ("top.wesl", "import package::a::N; %"),
        ("a.wesl", "const N = package::b::N;"),
        ("b.wesl", "@if(SHADOWS) const N = 3; @else const N = 2;"),
    ];
    says(check(&files, Some(&[("SHADOW", "true")])), &["Did you mean `SHADOWS`?"]);
}

#[test]
fn roots_come_from_wesl_toml_or_from_where_the_path_exists() {
    let top = (
        "shaders/a/top.wesl",
        "import package::b::n::M; import own_crate::k::K; import other::O; const N = M + K + O; %",
    );
    let rest = [
        ("shaders/b/n.wesl", "const M = 1;"),
        ("shaders/k.wesl", "const K = 0;"),
        ("shaders/a/b/n.wesl", "const M = 5;"),
        ("vendor/package.wesl", "const O = 1;"),
    ];
    for toml in ["", "root = \"./shaders\"\n", "[package]\nroot = \"shaders\"\n"] {
        let toml = format!("{toml}[dependencies]\nother = {{ path = \"vendor\" }}");
        let folder = folder_of("roots", &[&[top, ("wesl.toml", &toml)], &rest[..]].concat());
        Shader::from_file(folder.join(top.0)).check::<S>("S").unwrap();
    }
    let folder = folder_of("roots", &[top, ("wesl.toml", "\nroot = ")]);
    says(Shader::from_file(folder.join(top.0)).check::<S>("S"), &["wesl.toml:2"]);

    let folder = folder_of(
        "found",
        &[("assets/a/top.wesl", "import package::limits::N; %"), ("assets/limits.wgsl", "const N = 2;")],
    );
    let check = || Shader::from_file(folder.join("assets/a/top.wesl")).check::<S>("S");
    check().unwrap();
    fs::write(folder.join("assets/limits.wgsl"), "const N = 3;").unwrap();
    assert_eq!(check().unwrap_err().kind(), ErrorKind::Mismatch);
    fs::write(folder.join("assets/limits.wgsl"), b"\xFF").unwrap();
    says(check(), &["is not UTF-8", "top.wesl:1"]);
}

#[test]
fn chains_and_counts_past_their_limits_are_refused() {
    let chain = |len: usize, link: fn(usize) -> String| {
        let mut files: Vec<_> = (0..len).map(|n| (format!("m{n}.wesl"), link(n + 1))).collect();
        files[0].1 += "\n%";
        files.push((format!("m{len}.wesl"), "const N = 2;".into()));
        check(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>(), None)
    };
    let links: [fn(usize) -> String; 2] =
        [|n| format!("import package::m{n}::N;"), |n| format!("#include \"m{n}.wesl\"")];
    for link in links {
        chain(64, link).unwrap();
        says(chain(65, link), &["the limit of 64"]);
    }
    // Modules that the check does not need do not count.
    chain(1024, |n| format!("const N = 2; fn f() {{ package::m{n}::f(); }}")).unwrap();
    let names: Vec<_> = (0..1024).map(|n| format!("m{n}.wesl")).collect();
    let top: String = (0..1024).map(|n| format!("import package::m{n}::N as N{n};")).collect();
    let files: Vec<_> =
        [("top.wesl", top.as_str())].into_iter().chain(names.iter().map(|name| (name.as_str(), ""))).collect();
    says(check(&files, None), &["the limit of 1024 files"]);
    // Each name is asked for once, however many ways lead to it.
    chain(60, |n| format!("import package::m{n}::{{N, N}};")).unwrap();
}
