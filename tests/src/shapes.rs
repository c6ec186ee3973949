//! Structs as people write them, for the benchmark and for the test of the fast path.
//!
//! Each shape is the workload's struct of eight fields with some changes. In its text, `%` stands for
//! the struct's number, and a line that starts with `+` is there only in the crate that is checked.

use crate::workload::{self, ARRAYS, GLAM};

/// Replacements in a text, each of which must apply.
type Changes = &'static [(&'static str, &'static str)];

#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    /// The column of the workload's field types to start from.
    types: usize,
    rust: Changes,
    wgsl: Changes,
    /// A change to the shader that the check must refuse.
    fault: (&'static str, &'static str),
    /// What the crate needs beside [`DEPENDENCIES`].
    pub dependencies: &'static str,
    /// Items that the crate has once.
    prelude: &'static str,
    /// How many structs of eight fields each copy of the text holds.
    pub structs: usize,
    /// It is a buffer that its fingerprint decides.
    pub is_plain: bool,
}

pub const DEPENDENCIES: &str = r#"
bytemuck = { version = "1", features = ["derive"] }
cgmath = "0.18"
glam = { version = "0.34", features = ["encase-013"] }
half = "2"
mint = "0.5"
nalgebra = { version = "0.33", default-features = false, features = ["std"] }
wgpu = { package = "wgpu-types", version = "31", default-features = false }
"#;

const CHECK: &str = "+#[derive(wgsl_layout::WgslLayout)] #[wgsl(file = \"shader.wgsl\")]";
const FILE: &str = "file = \"shader.wgsl\"";
const END: &str = "flags: u32,\n}";

const PLAIN: Shape = Shape {
    name: "arrays",
    types: ARRAYS,
    rust: &[],
    wgsl: &[],
    fault: ("flags: u32", "flags: f32"),
    dependencies: "",
    prelude: "",
    structs: 1,
    is_plain: true,
};

const BESIDE_ENCASE: Shape = Shape { types: GLAM, dependencies: "encase = \"0.13\"\n", is_plain: false, ..PLAIN };

/// Eight variables and the entry point that uses them, in place of the struct's check.
const GROUP: Shape = Shape {
    wgsl: &[(
        "struct Params%",
        "@group(1) @binding(0) var<uniform> view%: mat4x4f; @group(1) @binding(1) var<uniform> tint%: vec4f;
        @group(1) @binding(2) var<storage> lights%: array<vec4f>; @group(1) @binding(3) var<storage> bones%: array<mat4x4f>;
        @group(1) @binding(4) var albedo%: texture_2d<f32>; @group(1) @binding(5) var linear%: sampler;
        @group(1) @binding(6) var normals%: texture_2d<f32>; @group(1) @binding(7) var nearest%: sampler;
        @fragment fn draw%(@builtin(position) at: vec4f) -> @location(0) vec4f {
            let lit = view% * bones%[0] * lights%[0] * tint%;
            return lit * textureSample(albedo%, linear%, at.xy) * textureSample(normals%, nearest%, at.xy);
        }\nstruct Params%",
    )],
    fault: ("texture_2d<f32>", "texture_3d<f32>"),
    is_plain: false,
    ..PLAIN
};

/// The inner struct has the workload's fields too.
macro_rules! inner {
    ($before:literal, $after:literal) => {
        concat!(
            $before,
            "\n+#[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)]
            #[derive(Clone, Copy)] #[repr(C)] pub struct Inner% {
                pub transform: [[f32; 4]; 4], pub color: [f32; 4], pub position: [f32; 3], pub scale: f32,
                pub size: [u32; 2], pub offset: [f32; 2], pub cell: [u32; 3], pub kind: u32,
            }\n",
            $after
        )
    };
}

const NESTING: Shape = Shape {
    wgsl: &[
        ("transform: mat4x4f", "transform: Inner%"),
        ("color: vec4f", "color: array<Inner%, 2>"),
        (
            "struct Params%",
            "struct Inner% { transform: mat4x4f, color: vec4f, position: vec3f, scale: f32,
                size: vec2u, offset: vec2f, cell: vec3u, kind: u32 }\nstruct Params%",
        ),
    ],
    structs: 2,
    ..PLAIN
};
const NESTED: [(&str, &str); 2] =
    [("transform: [[f32; 4]; 4]", "transform: Inner%"), ("color: [f32; 4]", "color: [Inner%; 2]")];

const VERTEX: Shape = Shape {
    wgsl: &[(
        "struct Params%",
        "struct In% { @location(0) transform: vec4f, @location(1) color: vec4f, @location(2) position: vec3f,
            @location(3) scale: f32, @location(4) size: vec2u, @location(5) offset: vec2f, @location(6) cell: vec3u,
            @location(7) flags: u32 }\nstruct Unchecked%",
    )],
    is_plain: false,
    ..PLAIN
};

pub const SHAPES: &[Shape] = &[
    PLAIN,
    Shape { name: "glam", types: GLAM, ..PLAIN },
    Shape {
        name: "doc comments and other attributes",
        types: GLAM,
        rust: &[
            ("#[repr(C)]", "#[repr(C)] #[rustfmt::skip] #[derive(Debug, Default)]\n/// What a pass draws."),
            ("pub color", "/// In linear light.\n#[allow(dead_code)] pub color"),
            ("pub cell", "/// In the grid,\n/// from its corner.\npub cell"),
        ],
        ..PLAIN
    },
    Shape {
        name: "aliases",
        prelude: "pub type Matrix = [[f32; 4]; 4]; pub type Rgba = [f32; 4]; pub type Meters = f32;",
        rust: &[("[[f32; 4]; 4]", "Matrix"), ("[f32; 4]", "Rgba"), ("scale: f32", "scale: Meters")],
        ..PLAIN
    },
    Shape {
        name: "constant lengths",
        prelude: "pub const LIGHTS: usize = 4; pub const LANES: usize = 2;",
        rust: &[("[[f32; 4]; 4]", "[[f32; 4]; LIGHTS]"), ("[f32; 2]", "[f32; LANES]")],
        ..PLAIN
    },
    Shape {
        name: "an enum and a newtype",
        prelude: "+#[derive(wgsl_layout::WgslLayout)]\n#[derive(Clone, Copy)] #[repr(u32)] pub enum Mode { Fill, Line }
            \n+#[derive(wgsl_layout::WgslLayout)]\n#[derive(Clone, Copy)] #[repr(transparent)] pub struct Meters(f32);",
        rust: &[("flags: u32", "flags: Mode"), ("scale: f32", "scale: Meters")],
        ..PLAIN
    },
    Shape {
        name: "`Mat3A` and `f16`",
        types: GLAM,
        rust: &[("glam::Mat4", "glam::Mat3A"), ("glam::Vec2", "[half::f16; 4]")],
        wgsl: &[("mat4x4f", "mat3x3f"), ("offset: vec2f", "offset: vec4h")],
        ..PLAIN
    },
    Shape {
        name: "nalgebra",
        rust: &[
            ("[[f32; 4]; 4]", "nalgebra::Matrix4<f32>"),
            ("[f32; 4]", "nalgebra::Vector4<f32>"),
            ("[f32; 3]", "nalgebra::Point3<f32>"),
            ("[u32; 2]", "nalgebra::Vector2<u32>"),
            ("[f32; 2]", "nalgebra::Vector2<f32>"),
            ("[u32; 3]", "nalgebra::Vector3<u32>"),
        ],
        ..PLAIN
    },
    Shape {
        name: "cgmath and mint",
        rust: &[
            ("[[f32; 4]; 4]", "cgmath::Matrix4<f32>"),
            ("[f32; 4]", "cgmath::Quaternion<f32>"),
            ("[f32; 3]", "cgmath::Point3<f32>"),
            ("[u32; 2]", "mint::Vector2<u32>"),
            ("[f32; 2]", "mint::Vector2<f32>"),
            ("[u32; 3]", "mint::Vector3<u32>"),
        ],
        ..PLAIN
    },
    Shape {
        name: "nests a struct declared before it",
        rust: &[NESTED[0], NESTED[1], ("// %", inner!("", ""))],
        ..NESTING
    },
    Shape {
        name: "nests a struct declared after it",
        rust: &[NESTED[0], NESTED[1], (END, inner!("flags: u32,\n}", ""))],
        ..NESTING
    },
    Shape {
        name: "nests a generic struct",
        prelude: "+#[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)]
            #[derive(Clone, Copy)] #[repr(C)] pub struct Pair<T> { pub lo: T, pub hi: T }",
        rust: &[("color: [f32; 4]", "color: Pair<glam::Vec2>"), ("size: [u32; 2]", "size: Pair<u32>")],
        wgsl: &[
            ("color: vec4f", "color: Span%"),
            ("size: vec2u", "size: Bounds%"),
            ("<uniform>", "<storage>"),
            ("struct Params%", "struct Bounds% { lo: u32, hi: u32 }\nstruct Params%"),
            ("struct Params%", "struct Span% { lo: vec2f, hi: vec2f }\nstruct Params%"),
        ],
        ..PLAIN
    },
    Shape {
        name: "a `tail`",
        rust: &[(FILE, "file = \"shader.wgsl\", tail = [f32; 4]")],
        wgsl: &[(END, "flags: u32, rest: array<vec4f>\n}"), ("<uniform>", "<storage>")],
        ..PLAIN
    },
    Shape {
        name: "field options",
        rust: &[
            ("pub transform:", "\n+#[wgsl(name = \"transform\")]\npub to_world:"),
            ("pub scale: f32", "\n+#[wgsl(bitcast)]\npub scale: u32"),
            ("pub size: [u32; 2]", "\n+#[wgsl(name = [\"width\", \"height\"])]\npub size: [u32; 2]"),
        ],
        wgsl: &[("size: vec2u", "width: u32, height: u32")],
        ..PLAIN
    },
    Shape {
        name: "padding and `size`",
        rust: &[
            (FILE, "file = \"shader.wgsl\", size = 256"),
            ("pub scale: f32", "pub _pad: f32"),
            ("repr(C)", "repr(C, align(256))"),
        ],
        wgsl: &[("scale: f32,", "")],
        ..PLAIN
    },
    Shape {
        name: "a struct in place of a vector",
        prelude: "+#[derive(wgsl_layout::WgslLayout)] #[wgsl(describe_only)]
            #[derive(Clone, Copy)] #[repr(C)] pub struct Rgba { pub r: f32, pub g: f32, pub b: f32, pub a: f32 }",
        rust: &[("color: [f32; 4]", "color: Rgba")],
        is_plain: false,
        ..PLAIN
    },
    Shape {
        name: "imports a type and a constant",
        wgsl: &[
            ("transform: mat4x4f", "transform: array<package::common::Column, package::common::COLUMNS>"),
            ("color: vec4f", "color: package::common::Column"),
        ],
        ..PLAIN
    },
    Shape {
        name: "`assert_wgsl!`",
        rust: &[
            (FILE, "describe_only"),
            (END, "flags: u32,\n}\n+wgsl_layout::assert_wgsl!(file = \"shader.wgsl\", struct(Params%) = Params%);"),
        ],
        ..PLAIN
    },
    Shape {
        name: "a vertex buffer and `vertex_attributes!`",
        rust: &[
            (FILE, "file = \"shader.wgsl\", vertex = \"In%\""),
            ("[[f32; 4]; 4]", "[f32; 4]"),
            (
                END,
                "flags: u32,\n}\n+pub const TABLE%: &[wgpu::VertexAttribute] = &wgsl_layout::vertex_attributes!(Params%);",
            ),
        ],
        ..VERTEX
    },
    Shape {
        name: "a vertex buffer with its own table",
        prelude: "pub const TABLE: [wgpu::VertexAttribute; 8] = {
            use wgpu::VertexFormat::*;
            let formats = [Float32x4, Float32x4, Float32x3, Float32, Uint32x2, Float32x2, Uint32x3, Uint32];
            let mut table = [wgpu::VertexAttribute { format: Float32x4, offset: 0, shader_location: 0 }; 8];
            let mut at = 1;
            while at < 8 {
                let offset = table[at - 1].offset + table[at - 1].format.size();
                table[at] = wgpu::VertexAttribute { format: formats[at], offset, shader_location: at as u32 };
                at += 1;
            }
            table
        };",
        rust: &[(FILE, "file = \"shader.wgsl\", vertex = \"In%\", attributes = TABLE"), ("[[f32; 4]; 4]", "[f32; 4]")],
        ..VERTEX
    },
    Shape { name: "`repr(C)`, in a crate that has encase", ..BESIDE_ENCASE },
    Shape { name: "written by encase", rust: &[("#[repr(C)]", "#[derive(encase::ShaderType)]")], ..BESIDE_ENCASE },
    Shape {
        name: "`bind_group_entries!`, of eight entries",
        fault: ("texture_2d<f32>", "Unknown"),
        rust: &[(
            CHECK,
            "+pub const ENTRIES%: &[wgpu::BindGroupLayoutEntry] = \
                &wgsl_layout::bind_group_entries!(file = \"shader.wgsl\", group = 1, entry = \"draw%\");",
        )],
        ..GROUP
    },
    Shape {
        name: "`group(..)`, of eight entries",
        prelude: "use wgpu::{BindGroupLayoutEntry as Entry, BindingType::*, BufferBindingType::*};
            const fn entry(binding: u32) -> Entry {
                let buffer = if binding < 2 { Uniform } else { Storage { read_only: true } };
                let ty = match binding {
                    ..4 => Buffer { ty: buffer, has_dynamic_offset: false, min_binding_size: None },
                    4 | 6 => Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    _ => Sampler(wgpu::SamplerBindingType::Filtering),
                };
                Entry { binding, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None }
            }",
        rust: &[(
            CHECK,
            "pub static ENTRIES%: [Entry; 8] = TABLE%;
            const TABLE%: [Entry; 8] = [entry(0), entry(1), entry(2), entry(3), entry(4), entry(5), entry(6), entry(7)];
            \n+wgsl_layout::assert_wgsl!(file = \"shader.wgsl\", group(1, entry = \"draw%\") = TABLE%);",
        )],
        ..GROUP
    },
];

/// A module that `shader.wgsl` may import.
pub const COMMON: (&str, &str) = ("common.wesl", "alias Column = vec4f; const COLUMNS = 4;");

impl Shape {
    pub fn rust(&self, copies: usize, is_checked: bool) -> String {
        let template = format!("// %\n{}", workload::rust_struct("%", CHECK, self.types));
        let code = format!("{}\n{}", self.prelude, numbered(template, self.rust, copies));
        let lines = code.lines().filter_map(|line| match line.strip_prefix('+') {
            Some(check) => is_checked.then_some(check),
            None => Some(line),
        });
        lines.flat_map(|line| [line, "\n"]).collect()
    }

    pub fn wgsl(&self, copies: usize) -> String {
        numbered(workload::shader_section("%"), self.wgsl, copies)
    }

    /// The shader with a fault in its last copy.
    pub fn faulty_wgsl(&self, copies: usize) -> String {
        let (sound, (from, to)) = (self.wgsl(copies - 1), self.fault);
        let last = self.wgsl(copies)[sound.len()..].replacen(from, to, 1);
        sound + &last
    }
}

fn numbered(mut template: String, changes: Changes, copies: usize) -> String {
    for (from, to) in changes {
        assert!(template.contains(from), "`{from}` is not in:\n{template}");
        template = template.replacen(from, to, 1);
    }
    (0..copies).map(|number| template.replace('%', &number.to_string())).collect()
}
