// Each entry point records a vertex's value, and the two words that lie around it.

struct Received {
    value: vec4u,
    neighbours: vec4u,
}

@group(0) @binding(0) var<storage, read_write> received: array<Received>;

struct Around {
    @builtin(vertex_index) index: u32,
    @location(7) before: u32,
    @location(0) after: u32,
}

fn record(around: Around, value: vec4u) -> vec4f {
    received[around.index] = Received(value, vec4u(around.before, around.after, 0, 0));
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

@vertex
fn uints(around: Around, @location(3) value: vec4u) -> @builtin(position) vec4f {
    return record(around, value);
}

@vertex
fn sints(around: Around, @location(3) value: vec4i) -> @builtin(position) vec4f {
    return record(around, bitcast<vec4u>(value));
}

@vertex
fn floats(around: Around, @location(3) value: vec4f) -> @builtin(position) vec4f {
    return record(around, bitcast<vec4u>(value));
}
