//! Two buffers whose formats are all inferred, one of them with a matrix.

use std::array;

use half::f16;
use wgpu::VertexStepMode;
use wgsl_layout::{WgslLayout, assert_wgsl, vertex_attributes};
use wgsl_layout_examples::Result;
use zerocopy::{Immutable, IntoBytes};

use super::draw::{self, Draw};

const VERTICES: u32 = 2;

#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/instances.wgsl", vertex = "Vertex")]
#[repr(C)]
struct Vertex {
    step: [i16; 2],
    not_read: u32,
    position: [f32; 3],
    uv: [f16; 2],
    joints: [u8; 4],
}

#[derive(WgslLayout, IntoBytes, Immutable)]
#[wgsl(file = "shaders/instances.wgsl", vertex = "main", locations = 3..=7)]
#[repr(C)]
struct Instance {
    id: u32,
    #[wgsl(location = 4)]
    model: [[f32; 4]; 4],
}

assert_wgsl!(
    file = "shaders/instances.wgsl",
    vertex(main) = (Vertex, Instance),
    const(VERTICES) = VERTICES,
);

fn expected(vertex: &Vertex, instance: &Instance) -> Vec<f32> {
    let mut floats = Vec::from(vertex.position);
    floats.push(instance.id as f32);
    floats.extend(vertex.joints.map(f32::from));
    floats.extend(vertex.step.map(f32::from));
    floats.extend(vertex.uv.map(f32::from));
    floats.extend(instance.model.as_flattened());
    floats
}

#[test]
fn vertices_and_instances_arrive() -> Result<()> {
    let Some(gpu) = draw::gpu() else {
        return Ok(());
    };
    let vertices = [10u8, 200].map(|base| Vertex {
        step: [-i16::from(base), 300 + i16::from(base)],
        not_read: 0,
        position: [0.25, 1.25, 2.25].map(|value| value + f32::from(base)),
        uv: [0.5, 1.5].map(|value| f16::from_f32(value + f32::from(base))),
        joints: [1, 2, 3, 4].map(|value| value + base),
    });
    let instances = [1000, 2000, 3000].map(|id| Instance {
        id,
        model: array::from_fn(|column| array::from_fn(|row| id as f32 + (1 + 4 * column + row) as f32)),
    });
    let layout =
        |stride, step_mode, attributes| wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes };
    let per_vertex = layout(size_of::<Vertex>(), VertexStepMode::Vertex, &vertex_attributes!(Vertex)[..]);
    let per_instance = layout(size_of::<Instance>(), VertexStepMode::Instance, &vertex_attributes!(Instance));
    let draw = Draw {
        module: &gpu.compile(include_str!("../../shaders/instances.wgsl"))?,
        entry_point: "main",
        buffers: &[(per_vertex, vertices.as_bytes()), (per_instance, instances.as_bytes())],
        vertices: VERTICES,
        instances: instances.len() as u32,
    };

    let found: Vec<_> = draw.received(gpu, 28)?.into_iter().map(f32::from_bits).collect();
    let each = |instance| vertices.iter().flat_map(move |vertex| expected(vertex, instance));
    assert_eq!(found, instances.iter().flat_map(each).collect::<Vec<_>>());
    Ok(())
}
