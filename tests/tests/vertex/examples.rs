//! Right programs, and their attribute tables in two major versions of wgpu.

#![allow(dead_code)]

use wgpu_types as wgpu;
use wgpu_types::VertexFormat::*;
use wgsl_layout::{Shader, WgslLayout, assert_wgsl, vertex_attributes};

const SHADER: &str = "
    struct Corner { @location(0) position: vec3f, @location(2) uv: vec2f, @builtin(vertex_index) index: u32 }
    @vertex fn vs(corner: Corner, @location(1) color: vec4f, @location(4) c0: vec3f, @location(5) c1: vec3f, @location(6) c2: vec3f) {}";

fn entries(table: &[wgpu::VertexAttribute]) -> Vec<(u32, wgpu::VertexFormat, u64)> {
    table.iter().map(|entry| (entry.shader_location, entry.format, entry.offset)).collect()
}

#[derive(WgslLayout)]
#[wgsl(vertex = "vs", locations = ..3, source = "
    struct Corner { @location(0) position: vec3f, @location(2) uv: vec2f, @builtin(vertex_index) index: u32 }
    @vertex fn vs(corner: Corner, @location(1) color: vec4f, @location(4) c0: vec3f) {}")]
#[repr(C)]
struct Vertex {
    _position: glam::Vec3,
    unread: u32,
    uv: [half::f16; 2],
    #[wgsl(format = "unorm8x4")]
    color: u32,
}

impl Vertex {
    const TABLE: [wgpu::VertexAttribute; 3] = vertex_attributes!(Self);
}

#[derive(WgslLayout)]
#[wgsl(describe_only)]
#[repr(C)]
struct Instance {
    #[wgsl(location = 4)]
    normal: glam::Mat3A,
}

#[test]
fn a_table_is_in_field_order_in_either_wgpu() {
    assert_eq!(entries(&Vertex::TABLE), [(0, Float32x3, 0), (2, Float16x2, 16), (1, Unorm8x4, 20)]);
    let old = vertex_attributes!(Vertex, wgpu = wgpu_types_old).map(|entry| entry.format);
    use wgpu_types_old::VertexFormat as Old;
    assert_eq!(old, [Old::Float32x3, Old::Float16x2, Old::Unorm8x4]);
}

#[test]
fn fields_are_split_and_joined() {
    #[derive(WgslLayout)]
    #[wgsl(
        vertex = "V",
        source = "struct V {
        @location(0) c0: vec3f, @location(1) c1: vec3f, @location(2) c2: vec3f, @location(3) m0: vec2f, @location(4) m1: vec2f,
        @location(5) center: vec3f, @location(6) radius: f32, @location(7) xy: vec2i, @location(8) rgba: u32, @location(9) layer: i32,
        @location(10) rgb: vec3f, @location(11) point: vec4f,
    }"
    )]
    #[repr(C)]
    struct V {
        #[wgsl(name = ["c0", "c1", "c2"])]
        normal: glam::Mat3,
        #[wgsl(location = 3)]
        rotation: [f32; 4],
        #[wgsl(name = ["center", "radius"])]
        sphere: [f32; 4],
        #[wgsl(name = "xy")]
        x: i16,
        #[wgsl(name = "xy")]
        y: i16,
        rgba: [u8; 4],
        #[wgsl(bitcast)]
        layer: u32,
        #[wgsl(padded)]
        rgb: [f32; 4],
        #[wgsl(format = "float32x2")]
        point: [f32; 2],
    }
    let expected = [
        (0, Float32x3, 0),
        (1, Float32x3, 12),
        (2, Float32x3, 24),
        (3, Float32x2, 36),
        (4, Float32x2, 44),
        (5, Float32x3, 52),
        (6, Float32, 64),
        (7, Sint16x2, 68),
        (8, Uint32, 72),
        (9, Sint32, 76),
        (10, Float32x3, 80),
        (11, Float32x2, 96),
    ];
    assert_eq!(entries(&vertex_attributes!(V)), expected);
}

#[test]
fn a_column_does_not_take_an_input_that_has_its_own_field() {
    #[derive(WgslLayout)]
    #[wgsl(vertex = "V", source = "struct V { @location(0) c0: vec4f, @location(1) color: vec4f }")]
    #[repr(C)]
    struct V {
        #[wgsl(location = 0)]
        rows: [[f32; 4]; 2],
        color: [f32; 4],
    }
    assert_eq!(entries(&vertex_attributes!(V)), [(0, Float32x4, 0), (1, Float32x4, 32)]);
}

#[test]
fn the_table_follows_the_real_type_behind_an_alias() {
    type Uv = [half::f16; 2];
    #[derive(WgslLayout)]
    #[wgsl(vertex = "V", source = "struct V { @location(0) uv: vec2f, @location(1) depth: f32 }")]
    #[repr(C)]
    struct V {
        uv: Uv,
        depth: f32,
    }
    assert_eq!(entries(&vertex_attributes!(V)), [(0, Float16x2, 0), (1, Float32, 4)]);
}

#[test]
fn a_table_of_the_users_does_the_pairing() {
    use wgpu_types_old::{VertexAttribute, VertexFormat};

    #[derive(WgslLayout)]
    #[wgsl(source = "struct V { @location(0) a_pos: vec4f }", vertex = "V", attributes = Self::TABLE, wgpu = wgpu_types_old)]
    #[repr(C)]
    struct V {
        id: u32,
        position: [f32; 2],
    }
    impl V {
        const TABLE: &[VertexAttribute] = &[
            VertexAttribute { format: VertexFormat::Float32x2, offset: 4, shader_location: 0 },
            VertexAttribute { format: VertexFormat::Uint32, offset: 0, shader_location: 7 },
        ];
    }
    assert_eq!(entries(&vertex_attributes!(V)), [(7, Uint32, 0), (0, Float32x2, 4)]);
}

#[test]
fn a_table_may_be_an_array_a_slice_or_a_whole_layout() {
    /// As in wgpu. `wgpu-types` has none.
    struct VertexBufferLayout<'a> {
        array_stride: u64,
        attributes: &'a [wgpu::VertexAttribute],
    }
    const ARRAY: [wgpu::VertexAttribute; 1] =
        [wgpu::VertexAttribute { format: Float32, offset: 4, shader_location: 0 }];
    const SLICE: &[wgpu::VertexAttribute] = &ARRAY;
    const LAYOUT: VertexBufferLayout = VertexBufferLayout { array_stride: 8, attributes: SLICE };

    #[derive(WgslLayout)]
    #[wgsl(source = "struct V { @location(0) depth: f32 }", vertex = "V", attributes = LAYOUT)]
    #[repr(C)]
    struct V {
        id: u32,
        z: f32,
    }
    assert_wgsl!(
        source = "struct V { @location(0) depth: f32 }",
        vertex(V, attributes = ARRAY) = V,
        vertex(V, attributes = &&ARRAY) = V,
        vertex(V, attributes = SLICE) = V,
        vertex(V, attributes = &SLICE) = V,
        vertex(V, attributes = &LAYOUT) = V,
    );
    assert_eq!(vertex_attributes!(V), ARRAY);
}

#[test]
fn locations_may_be_a_list() {
    #[derive(WgslLayout)]
    #[wgsl(vertex = "vs", locations = [0, 2..4], source = "
        @vertex fn vs(@location(0) a: f32, @location(1) b: f32, @location(2) c: f32, @location(3) d: f32) {}")]
    #[repr(C)]
    struct Outer {
        a: f32,
        c: f32,
        d: f32,
    }
    assert_eq!(entries(&vertex_attributes!(Outer)), [(0, Float32, 0), (2, Float32, 4), (3, Float32, 8)]);
    assert_wgsl!(
        source = "struct In { @location(0) a: f32, @location(1) b: f32, @location(3) d: f32 }",
        vertex(In, locations = [0, 3]) = Outer,
    );

    let shader = Shader::new("@vertex fn vs(@location(0) a: f32, @location(1) b: f32, @location(3) d: f32) {}");
    shader.check_vertex::<Outer>("vs").unwrap();
    shader.check_vertex_locations::<Outer>("vs", [0, 3]).unwrap();
    shader.check_vertex_locations::<Outer>("vs", [0..=0, 2..=u32::MAX]).unwrap();
    assert!(shader.check_vertex_locations::<Outer>("vs", [1, 3]).is_err());
}

#[test]
fn inputs_without_locations_pair_by_name() {
    #[derive(WgslLayout)]
    #[wgsl(source = "struct Corner { id: u32, at: vec2f } @vertex fn vs(corner: Corner) {}", vertex = "Corner")]
    #[repr(C)]
    struct Corner {
        at: [f32; 2],
        id: u32,
    }
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Placed {
        scale: f32,
    }
    let source =
        "struct Corner { at: vec2f, id: u32 } struct Placed { scale: f32 } @vertex fn vs(p: Placed, c: Corner) {}";
    Shader::new(source).check_vertex::<(Corner, Placed)>("vs").unwrap();
    assert!(Shader::new(source).check_vertex::<Corner>("vs").is_err());
    assert!(Shader::new(&source.replace("id: u32", "id: f32")).check_vertex::<(Corner, Placed)>("vs").is_err());
}

#[test]
fn one_table_serves_checks_that_read_less_of_it() {
    #[derive(WgslLayout)]
    #[wgsl(source = "struct Lit { @location(0) at: vec4f, @location(1) id: u32 }", vertex = "Lit")]
    #[wgsl(source = "struct Shadow { @location(0) at: vec3f }", vertex = "Shadow", fields(at(padded)))]
    #[wgsl(source = "struct Pick { @location(0) id: u32 }", vertex = "Pick", attributes = PICK)]
    #[repr(C)]
    struct V {
        at: [f32; 4],
        id: u32,
    }
    const PICK: &[wgpu::VertexAttribute] = &[wgpu::VertexAttribute { format: Uint32, offset: 16, shader_location: 0 }];
    assert_eq!(entries(&vertex_attributes!(V)), [(0, Float32x4, 0), (1, Uint32, 16)]);
}

#[test]
fn entries_may_leave_out_the_padding_of_columns_and_whole_nested_fields() {
    const fn entry(shader_location: u32, format: wgpu::VertexFormat, offset: u64) -> wgpu::VertexAttribute {
        wgpu::VertexAttribute { format, offset, shader_location }
    }
    const TABLE: &[wgpu::VertexAttribute] =
        &[entry(0, Float32x3, 0), entry(1, Float32x3, 16), entry(2, Float32x3, 32), entry(3, Float32x2, 52)];
    #[derive(WgslLayout)]
    #[wgsl(describe_only)]
    #[repr(C)]
    struct Sprite {
        layer: u32,
        size: [f32; 2],
    }
    #[derive(WgslLayout)]
    #[wgsl(vertex = "V", attributes = TABLE, source = "
        struct V { @location(0) x: vec3f, @location(1) y: vec3f, @location(2) z: vec3f, @location(3) extent: vec2f }")]
    #[repr(C)]
    struct V {
        turn: glam::Mat3A,
        sprite: Sprite,
    }
    assert_eq!(vertex_attributes!(V), TABLE);
}

#[test]
fn an_entry_may_pack_whole_fields_into_a_word() {
    const TABLE: &[wgpu::VertexAttribute] = &[wgpu::VertexAttribute { format: Uint32, offset: 0, shader_location: 0 }];
    #[derive(WgslLayout)]
    #[wgsl(source = "struct V { @location(0) cell: u32 }", vertex = "V", attributes = TABLE)]
    #[repr(C)]
    struct V {
        column: u16,
        row: u16,
    }
    assert_eq!(vertex_attributes!(V), TABLE);
}

#[test]
fn buffers_are_checked_at_run_time() {
    let shader = Shader::new(SHADER);
    shader.check_vertex::<(Vertex, Instance)>("vs").unwrap();
    shader.check_vertex::<Vertex>("vs").unwrap();
    shader.check_vertex_locations::<Instance>("vs", 4..=6).unwrap();
    assert!(shader.check_vertex::<Instance>("vs").unwrap_err().cause_line().contains("`position: vec3f`"));
    assert!(
        shader
            .check_vertex::<(Vertex, Instance, Instance)>("vs")
            .unwrap_err()
            .cause_line()
            .contains("both feed location 4")
    );

    // The pipeline still uses the table that the build made.
    let moved = SHADER.replace("@location(2) uv", "@location(3) uv");
    assert!(Shader::new(&moved).check_vertex::<(Vertex, Instance)>("vs").is_err());
}

assert_wgsl!(
    source = "@vertex fn vs(@location(0) position: vec3f, @location(4) a: vec3f, @location(5) b: vec3f) {}
        @vertex fn other(@location(0) x: vec3f, @location(9) y: f32) {}",
    vertex(vs) = (Vertex, Instance),
    vertex(other, locations = 0, fields(normal(location = 0))) = Instance,
);
