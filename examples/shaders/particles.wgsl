struct Particle {
    position: vec3f,
    mass: f32,
    velocity: vec3f,
}

struct Simulation {
    wind: vec3f,
    time_step: f32,
    steps: u32,
    // `arrayLength` is never 0, because a binding must have room for one element.
    count: u32,
    below_ground: atomic<u32>,
    particles: array<Particle>,
}

const GRAVITY = 9.81;

@group(0) @binding(0) var<storage, read_write> simulation: Simulation;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= simulation.count {
        return;
    }
    var particle = simulation.particles[id.x];
    let acceleration = simulation.wind / particle.mass - vec3f(0.0, GRAVITY, 0.0);
    for (var step = 0u; step < simulation.steps; step++) {
        particle.velocity += acceleration * simulation.time_step;
        particle.position += particle.velocity * simulation.time_step;
    }
    simulation.particles[id.x] = particle;
    if particle.position.y < 0.0 {
        atomicAdd(&simulation.below_ground, 1u);
    }
}
