struct Model { to_world: mat4x4f, tint: vec4f }
struct List { count: vec4u, items: array<u32> }

@group(0) @binding(0) var<uniform> model: Model;
@group(0) @binding(1) var<storage> list: List;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;
@group(0) @binding(4) var shadow: texture_depth_cube_array;
@group(0) @binding(5) var compare: sampler_comparison;
@group(0) @binding(9) var output: texture_storage_3d<rgba16float, write>;
@group(0) @binding(7) var heights: texture_2d_array<f32>;
@group(0) @binding(8) var nearest: sampler;

@group(1) @binding(0) var layers: binding_array<texture_multisampled_2d<i32>, 3>;
@group(1) @binding(1) var pages: binding_array<texture_1d<u32>>;

@vertex fn vs() -> @builtin(position) vec4f {
    return model.to_world * textureSampleLevel(heights, nearest, vec2f(), list.items[0], 0);
}

@fragment fn fs() -> @location(0) vec4f {
    return model.tint * textureSample(picture, linear, vec2f()) * textureSampleCompare(shadow, compare, vec3f(), 0, 0);
}

@compute @workgroup_size(1) fn cs() {
    textureStore(output, vec3u(), vec4f(textureLoad(layers[1], vec2u(), 0)) + vec4f(textureLoad(pages[0], list.count.x, 0)));
}
