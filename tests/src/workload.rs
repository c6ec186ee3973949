//! The structs and shaders that the benchmarks use.

use std::fmt::{Display, Write};

/// Each member: its name, and its type in WGSL, as an array and in glam.
const MEMBERS: [[&str; 4]; 8] = [
    ["transform", "mat4x4f", "[[f32; 4]; 4]", "glam::Mat4"],
    ["color", "vec4f", "[f32; 4]", "glam::Vec4"],
    ["position", "vec3f", "[f32; 3]", "glam::Vec3"],
    ["scale", "f32", "f32", "f32"],
    ["size", "vec2u", "[u32; 2]", "glam::UVec2"],
    ["offset", "vec2f", "[f32; 2]", "glam::Vec2"],
    ["cell", "vec3u", "[u32; 3]", "glam::UVec3"],
    ["flags", "u32", "u32", "u32"],
];

pub const ARRAYS: usize = 2;
pub const GLAM: usize = 3;
pub const OURS: &str = "#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = \"shader.wgsl\")]";

/// 46 lines: a struct, its variable and three functions.
pub fn shader_section(index: impl Display) -> String {
    let mut text = format!("struct Params{index} {{\n");
    MEMBERS.iter().for_each(|[name, ty, ..]| writeln!(text, "    {name}: {ty},").unwrap());
    writeln!(text, "}}\n@group(0) @binding({index}) var<uniform> params{index}: Params{index};\n").unwrap();
    for function in 0..3 {
        writeln!(
            text,
            "fn shade{index}_{function}(point: vec3f, weight: f32) -> vec4f {{
    // Move the point, and fade it with distance.
    let moved = params{index}.transform * vec4f(point + params{index}.position, 1.0);
    var total = params{index}.color * weight;
    for (var step = 0u; step < params{index}.size.x; step++) {{
        total += moved * params{index}.scale / f32(step + 1u);
    }}
    if (params{index}.flags & {function}u) != 0u {{ total = normalize(total); }}
    return total + vec4f(params{index}.offset, vec2f(params{index}.cell.xy));
}}
"
        )
        .unwrap();
    }
    text + "\n"
}

pub fn shader(structs: usize) -> String {
    (0..structs).map(shader_section).collect()
}

pub fn rust_struct(index: impl Display, attributes: &str, column: usize) -> String {
    let fields: String = MEMBERS.iter().map(|member| format!("    pub {}: {},\n", member[0], member[column])).collect();
    format!("{attributes}\n#[derive(Clone, Copy)]\n#[repr(C)]\npub struct Params{index} {{\n{fields}}}\n")
}

pub fn rust_structs(structs: usize, attributes: &str, column: usize) -> String {
    (0..structs).map(|index| rust_struct(index, attributes, column)).collect()
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
