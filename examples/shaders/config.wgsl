struct Config {
    mat: mat3x3f,
    image_size: vec2u,
    z: f32,
}

@group(0) @binding(0) var<uniform> config: Config;
