//! Shaders that make naga alone panic, wrap, exhaust memory or overflow its stack.

#[derive(wgsl_layout::WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
pub struct S {
    a: [u32; 1],
}

/// A name, a shader that declares `S`, and words of its refusal. `None` if it is only large, and
/// agrees with [`S`].
pub type Case = (&'static str, String, Option<&'static str>);

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

fn with_length(expression: String) -> String {
    format!("struct S {{ a: array<u32, {expression}> }}")
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

pub fn cases() -> Vec<Case> {
    let plain = with_length("1".into());
    let (operators, brackets, chain) = (Some("128 operators"), Some("limit of 24"), Some("limit of 256"));
    let struct_chain = |depth| {
        format!("struct S {{ a: T{depth} }} struct T0 {{ a: u32 }}")
            + &each(depth, |n| format!("struct T{n} {{ a: T{} }}\n", n - 1))
    };
    let const_chain = |depth| {
        with_length(format!("C{depth}"))
            + "const C0 = 1;"
            + &each(depth, |n| format!("const C{n} = C{} * C{0};\n", n - 1))
    };
    vec![
        ("a long sum", with_length(format!("1{}", "+0".repeat(50_000))), operators),
        ("the longest sum, deepest down", with_length(nest("abs(", &format!("1{}", "+0".repeat(126)), ")", 22)), None),
        ("sums inside sums", with_length(nest("(", "1", &format!("{})", "+0".repeat(100)), 20)), operators),
        ("unary operators", with_length(format!("{}1", "~".repeat(50_000))), operators),
        ("swizzles", with_length(format!("vec2(1){}.x", ".xy".repeat(50_000))), operators),
        ("indices", with_length(format!("A{}", "[0]".repeat(50_000))), operators),
        ("parentheses", with_length(nest("(", "1", ")", 50_000)), brackets),
        ("calls", with_length(nest("abs(", "1", ")", 50_000)), brackets),
        ("array types", format!("struct S {{ a: {} }}", nest("array<", "u32", ", 1>", 50_000)), brackets),
        ("a sum in an attribute", format!("struct S {{ @align(4{}) a: u32 }}", "+0".repeat(50_000)), operators),
        ("modules", each(50_000, |n| format!("import package::m{n}::N{n};")) + &plain, Some("1024 files")),
        ("imports of one name", "import package::m::N;".repeat(50_000) + &with_length("N".into()), Some("64 times")),
        ("imports in lists", format!("import {};", nest("a::{b, ", "c", "}", 50_000)) + &plain, None),
        ("templates' tags", "{% if a %}{{#if b}}{{/if}}{% endif %}{% ".repeat(20_000) + "%}" + &plain, None),
        ("assignments", format!("fn f() {{ a{} = 1; }}", ".a".repeat(50_000)) + &plain, None),
        ("a chain of structs", struct_chain(20_000), chain),
        ("deep structs", struct_chain(100), Some("limit of 64")),
        ("a chain of constants", const_chain(20_000), chain),
        ("the longest chain of constants", const_chain(250), None),
        (
            "constants that double",
            with_length("C40[0]".into())
                + "const C0 = array(1, 1);"
                + &each(40, |n| format!("const C{n} = array(C{}, C{0});", n - 1)),
            Some("200000 tokens"),
        ),
        ("a huge zero value", with_length("u32(abs(array<u32, 500000000>()))".into()), Some("zero value")),
        ("a size that wraps", "struct S { a: u32, @size(4294967292u) b: u32, c: u32 }".into(), Some("too large")),
        ("a size of 2 GiB", "struct S { @size(2147483647) a: u32 }".into(), Some("2 GiB")),
        ("a huge alignment", "struct S { a: u32, @align(2147483648u) b: u32 }".into(), Some("too large")),
        ("a huge array", "struct S { a: array<array<vec4f, 1000000>, 1000000> }".into(), Some("too large")),
        (
            "structs that double",
            "struct S { a: T28 } struct T0 { a: u32 }".to_owned()
                + &each(28, |n| format!("struct T{n} {{ a: T{}, b: T{0} }}", n - 1)),
            Some("is 4 bytes"),
        ),
        ("many members", format!("struct S {{ {} }}", each(100_000, |n| format!("m{n}: u32,"))), Some("16383 members")),
        (
            "many needed structs",
            format!("struct S {{ {} }}", each(10_000, |n| format!("m{n}: T{n},")))
                + &each(10_000, |n| format!("struct T{n} {{ a: u32 }}")),
            Some("2048 declarations"),
        ),
        ("a huge file", plain.clone() + &" ".repeat(16 << 20), Some("16 MiB")),
        (
            "a condition of many brackets",
            format!("#if {}\n{plain}\n#endif", nest("(", "1", ")", 50_000)),
            Some("cannot be evaluated"),
        ),
        (
            "many other structs",
            each(20_000, |n| format!("struct T{n} {{ a: u32 }} var<uniform> v{n}: T{n};\n")) + &plain,
            None,
        ),
        ("many namesakes", each(20_000, |n| format!("struct T {{ a: T }} var<uniform> v{n}: T;\n")) + &plain, None),
        ("many variables without a `;`", each(10_000, |n| format!("var<uniform> v{n}: T ")) + &plain, None),
        ("many variables", each(20_000, |n| format!("var<storage> v{n}: array<S>;\n")) + &plain, None),
        ("a chain of `else if`", format!("fn f() {{ if a {{}} {} }} {plain}", "else if a {} ".repeat(50_000)), None),
        ("nested blocks", format!("fn f() {} {plain}", nest("{", "", "}", 50_000)), None),
        ("nested comments", nest("/*", "", "*/", 50_000) + &plain, None),
        ("nested conditions", nest("#ifdef A\n", "", "#endif\n", 50_000) + &plain, None),
        (
            "conditions on one line",
            "#ifdef A #else if #endif ".repeat(20_000) + "\n" + &"#endif\n".repeat(20_000) + &plain,
            None,
        ),
        ("attributes that never close", "@a(".repeat(50_000) + ";" + &plain, None),
    ]
}
