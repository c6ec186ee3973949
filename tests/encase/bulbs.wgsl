struct Bulb { watts: f32, at: vec3f }
struct Bulbs { len: u32, main: Bulb, rest: array<Bulb> }
struct Span { start: vec3f, to: vec3f }
struct Track { time: f32, spans: array<Span, 2> }
struct List { items: array<mat3x3f> }
struct Row { items: array<vec3f, 3> }
struct Stored { id: u32, value: vec3f }
struct Mixed { id: u32, value: f32 }
struct In { @location(0) watts: f32, @location(1) at: vec3f }

@group(0) @binding(0) var<uniform> pair: array<Bulb, 2>;
@group(0) @binding(1) var<storage> spare: array<Bulb>;
@group(0) @binding(2) var<uniform> turn: mat3x3f;
@group(0) @binding(3) var<uniform> tint: vec4f;
