struct Camera {
    view_projection: mat4x4f,
    eye: vec3f,
    fog_density: f32,
}

struct Sky {
    to_sun: vec3f,
    ambient: f32,
    color: vec3f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> sky: Sky;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

struct Instance {
    @location(2) offset: vec3f,
    @location(3) scale: vec3f,
    @location(4) color: vec4f,
}

struct Fragment {
    @builtin(position) clip_position: vec4f,
    @location(0) position: vec3f,
    @location(1) color: vec3f,
}

@vertex
fn vs_main(vertex: Vertex, instance: Instance) -> Fragment {
    let position = instance.offset + instance.scale * vertex.position;
    let light = mix(max(dot(vertex.normal, sky.to_sun), 0.0), 1.0, sky.ambient);
    let clip_position = camera.view_projection * vec4f(position, 1.0);
    return Fragment(clip_position, position, instance.color.rgb * light);
}

@fragment
fn fs_main(fragment: Fragment) -> @location(0) vec4f {
    let clarity = exp(-camera.fog_density * distance(fragment.position, camera.eye));
    return vec4f(mix(sky.color, fragment.color, clarity), 1.0);
}
