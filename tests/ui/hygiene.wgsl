const TILE = 8;
const GAMMA = 2.2;
const ON = true;
struct Pair { a: vec2f, b: vec2f }
struct Scene { pair: Pair, mode: u32, uv: vec2h, in: vec4f, scratch: vec4f, rest: array<u32> }
struct Fade { size: f32 }
struct List { len: u32, items: array<u32> }
struct Vertex { @location(0) color: vec4f }
@group(0) @binding(1) var<storage> scene: Scene;
@compute @workgroup_size(TILE) fn main() {}
