//! How the cost grows: each kind of input at one size, and at ten times that.

use wgsl_layout_tests::scratch;

use wgsl_layout_tests::workload::{ARRAYS, OURS, rust_struct, rust_structs, shader, shader_section};

use crate::timing::{Subject, medians};

/// Rust code with `@` wherever the check stands, and shader files.
struct Input {
    code: String,
    /// What `@` stands for with the check, and without it.
    check: [String; 2],
    files: Vec<(String, String)>,
}

fn derived(code: String, shader: String) -> Input {
    Input { code, check: [OURS.into(), String::new()], files: vec![("shader.wgsl".into(), shader)] }
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn structs(count: usize) -> Input {
    derived(rust_structs(count, "@", ARRAYS), shader(count))
}

fn nested(count: usize) -> Input {
    let code = each(count, |n| {
        format!("@ #[repr(C)] pub struct Outer{n} {{ head: [f32; 4], one: Params{n}, many: [Params{n}; 4] }}\n")
    });
    let wgsl =
        each(count, |n| format!("struct Outer{n} {{ head: vec4f, one: Params{n}, many: array<Params{n}, 4> }}\n"));
    derived(rust_structs(count, "@", ARRAYS) + &code, shader(count) + &wgsl)
}

fn wide(count: usize, ty: &str) -> Input {
    let (fields, members) =
        (each(count, |n| format!("field_{n}: {ty},\n")), each(count, |n| format!("field_{n}: u32,\n")));
    derived(
        format!("type Word = u32; type Rgba = [u8; 4];\n@ #[repr(C)] pub struct Wide {{ {fields} }}"),
        format!("struct Wide {{ {members} }}"),
    )
}

fn long_array(len: usize) -> Input {
    derived(
        format!("@ #[repr(C)] pub struct Long {{ cells: [[f32; 4]; {len}] }}"),
        format!("struct Long {{ cells: array<vec4f, {len}> }}"),
    )
}

fn file_each(count: usize) -> Input {
    let code = each(count, |n| {
        rust_struct(n, &format!("#[cfg_attr(@, derive(wgsl_layout::WgslLayout), wgsl(file = \"{n}.wgsl\"))]"), ARRAYS)
    });
    Input {
        code,
        check: ["all()".into(), "any()".into()],
        files: (0..count).map(|n| (format!("{n}.wgsl"), shader_section(n))).collect(),
    }
}

/// A struct in each module, all checked through the one shader that imports them.
fn modules(count: usize, head: fn(usize) -> String, import: fn(usize) -> String) -> Input {
    let mut input = derived(rust_structs(count, "@", ARRAYS), each(count, import));
    input.files.extend((0..count).map(|n| (format!("m{n}.wgsl"), head(n) + &shader_section(n))));
    input
}

fn wesl_modules(count: usize) -> Input {
    modules(count, |_| String::new(), |n| format!("import package::m{n}::Params{n};\n"))
}

fn naga_oil_modules(count: usize) -> Input {
    modules(count, |n| format!("#define_import_path game::m{n}\n"), |n| format!("#import game::m{n}::Params{n}\n"))
}

fn chain_of_modules(count: usize) -> Input {
    let mut input = file_each(count);
    for (n, (_, text)) in input.files.iter_mut().enumerate().skip(1) {
        text.insert_str(0, &format!("#import \"{}.wgsl\"::Params{0}\n", n - 1));
    }
    input
}

fn long_shader(lines: usize) -> Input {
    derived(rust_structs(20, "@", ARRAYS), shader(lines / 46))
}

fn vertex_tables(count: usize) -> Input {
    let code = each(count, |n| {
        format!(
            "#[cfg_attr(@, derive(wgsl_layout::WgslLayout), wgsl(file = \"shader.wgsl\", vertex = \"Vertex{n}\"))]
            #[repr(C)] pub struct Vertex{n} {{ position: [f32; 3], normal: [f32; 3], uv: [f32; 2], id: u32 }}
            #[cfg(@)] pub const TABLE{n}: [wgpu_types::VertexAttribute; 4] = wgsl_layout::vertex_attributes!(Vertex{n}, wgpu = wgpu_types);\n"
        )
    });
    let wgsl = each(count, |n| {
        format!(
            "struct Vertex{n} {{ @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f, @location(3) id: u32 }}\n"
        )
    });
    Input { check: ["all()".into(), "any()".into()], ..derived(code, wgsl) }
}

fn assertions(count: usize) -> Input {
    let list = each(count / 2, |n| format!("const(LIMIT{n}) = {n}, binding(params{n}) = (0, {n}),\n"));
    let wgsl = shader(count / 2) + &each(count / 2, |n| format!("const LIMIT{n} = {n};\n"));
    Input {
        check: ["all()".into(), "any()".into()],
        ..derived(format!("#[cfg(@)] wgsl_layout::assert_wgsl!(file = \"shader.wgsl\", {list});"), wgsl)
    }
}

fn failing(count: usize) -> Input {
    derived(rust_structs(count, "@", ARRAYS), shader(count).replace("flags: u32", "flags: i32"))
}

pub fn run() {
    type Kind = (&'static str, usize, fn(usize) -> Input);
    let kinds: [Kind; 14] = [
        ("structs", 200, structs),
        ("structs that nest others", 20, nested),
        ("members of one struct", 100, |count| wide(count, "u32")),
        ("members of one struct, behind an alias", 100, |count| wide(count, "Word")),
        ("members of one struct, as packed words", 100, |count| wide(count, "Rgba")),
        ("elements of an array", 100_000, long_array),
        ("structs, each in its own file", 20, file_each),
        ("WESL modules, each with a struct", 20, wesl_modules),
        ("naga_oil modules, each with a struct", 20, naga_oil_modules),
        ("modules in a chain, each checked on its own", 20, chain_of_modules),
        ("lines of shader, for 20 structs", 5_000, long_shader),
        ("vertex buffers with their tables", 20, vertex_tables),
        ("assertions in `assert_wgsl!`", 40, assertions),
        ("structs that all fail", 20, failing),
    ];
    let manifest = scratch::library(&[]) + "wgpu-types = { version = \"31\", default-features = false }\n";
    println!("\nMilliseconds added to `cargo check`, at N and at 10 N\n");
    println!(
        "| N of | N | a constant edited | at 10 N | a line added above | at 10 N |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (label, size, generate) in kinds {
        let [small, large] = [size, 10 * size].map(|size| {
            let Input { code, check, files } = generate(size);
            let [with, without] = [("scale", &check[0]), ("scale-without", &check[1])].map(|(name, check)| {
                let subject = Subject::new(name, &manifest, code.replace('@', check), "");
                files.iter().for_each(|(name, text)| subject.scratch.write(name, text));
                subject
            });
            [Subject::edit_constant, Subject::add_line].map(|edit| {
                let times = medians(&[(&with, !label.ends_with("fail")), (&without, true)], edit, 5);
                times[0] - times[1]
            })
        });
        println!("| {label} | {size} | {:.0} | {:.0} | {:.0} | {:.0} |", small[0], large[0], small[1], large[1]);
    }
}
