// Records what each instance's vertices received, as floats.

struct Vertex {
    @location(2) position: vec3f,
    @location(0) joints: vec4u,
    @location(9) step: vec2i,
    @location(1) uv: vec2f,
}

struct Instance {
    @location(4) model_0: vec4f,
    @location(5) model_1: vec4f,
    @location(6) model_2: vec4f,
    @location(7) model_3: vec4f,
    @location(3) id: u32,
}

const VERTICES = 2u;

@group(0) @binding(0) var<storage, read_write> received: array<array<vec4f, 7>>;

@vertex
fn main(
    @builtin(vertex_index) vertex_index: u32,
    @builtin(instance_index) instance_index: u32,
    vertex: Vertex,
    instance: Instance,
) -> @builtin(position) vec4f {
    received[instance_index * VERTICES + vertex_index] = array(
        vec4f(vertex.position, f32(instance.id)),
        vec4f(vertex.joints),
        vec4f(vec2f(vertex.step), vertex.uv),
        instance.model_0,
        instance.model_1,
        instance.model_2,
        instance.model_3,
    );
    return vec4f(0.0, 0.0, 0.0, 1.0);
}
