//! Advances particles in one storage buffer, a header and then a runtime-sized array, and compares
//! the result with the same sums on the CPU.

use glam::Vec3;
use wgsl_layout::{Tail, WgslLayout, assert_wgsl, bind_group_entries};
use wgsl_layout_examples::{Gpu, Result};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

#[cfg(test)]
mod tests;

const GROUP: u32 = 0;
const BINDING: u32 = 0;
const WORKGROUP_SIZE: u32 = 64;
const GRAVITY: f32 = 9.81;

assert_wgsl!(
    file = "shaders/particles.wgsl",
    binding(simulation) = (GROUP, BINDING),
    workgroup_size(advance) = [WORKGROUP_SIZE, 1, 1],
    const(GRAVITY) = GRAVITY,
);

/// Written from the shader: the buffer's access, its least size and the stage that uses it.
const ENTRIES: &[wgpu::BindGroupLayoutEntry] = &bind_group_entries!(file = "shaders/particles.wgsl", group = 0);

#[derive(Clone, Copy, Debug, WgslLayout, FromBytes, IntoBytes, Immutable)]
#[wgsl(file = "shaders/particles.wgsl")]
#[repr(C)]
struct Particle {
    position: Vec3,
    mass: f32,
    velocity: Vec3,
    _pad: u32,
}

/// The header. It leaves out `particles`, and must end where that array starts.
#[derive(Clone, Copy, WgslLayout, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[wgsl(file = "shaders/particles.wgsl", tail = Particle)]
#[repr(C)]
struct Simulation {
    wind: Vec3,
    time_step: f32,
    steps: u32,
    count: u32,
    below_ground: u32,
    _pad: u32,
}

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    let (header, start) = fountain(1000);
    let (header, end) = advance_on_gpu(&gpu, &header, &start)?;
    verify(&header, &start, &end)?;
    println!(
        "{} particles took {} steps on {}.\n{} fell below the ground, and the CPU agrees.",
        header.count,
        header.steps,
        gpu.describe(),
        header.below_ground,
    );
    Ok(())
}

/// Particles thrown up from the origin, at several speeds, for one second.
fn fountain(count: u32) -> (Simulation, Vec<Particle>) {
    let header =
        Simulation { wind: Vec3::new(2.0, 0.0, -1.0), time_step: 0.01, steps: 100, count, below_ground: 0, _pad: 0 };
    let particle = |index: u32| {
        let (sin, cos) = (index as f32).sin_cos();
        Particle {
            position: Vec3::ZERO,
            mass: 1.0 + (index % 3) as f32,
            velocity: Vec3::new(cos, 0.5 + (index % 10) as f32, sin),
            _pad: 0,
        }
    };
    (header, (0..count).map(particle).collect())
}

fn advance_on_gpu(gpu: &Gpu, header: &Simulation, particles: &[Particle]) -> Result<(Simulation, Vec<Particle>)> {
    let module = gpu.compile(include_str!("../shaders/particles.wgsl"))?;
    let (pipeline_layout, group_layout) = gpu.layouts(ENTRIES);
    let pipeline = gpu.compute_pipeline(&module, Some(&pipeline_layout));
    let buffer = gpu.upload(&header.to_binding(particles)?, wgpu::BufferUsages::STORAGE);
    let bindings = gpu.bind(&group_layout, &[(BINDING, &buffer)]);
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(GROUP, &bindings, &[]);
        pass.dispatch_workgroups(header.count.div_ceil(WORKGROUP_SIZE), 1, 1);
    });

    let bytes = gpu.read(&buffer)?;
    let (header, particles) = Simulation::split_binding(&bytes)?;
    Ok((*header, particles[..header.count as usize].to_vec()))
}

fn advance_on_cpu(header: &Simulation, mut particle: Particle) -> Particle {
    let acceleration = header.wind / particle.mass - GRAVITY * Vec3::Y;
    for _ in 0..header.steps {
        particle.velocity += acceleration * header.time_step;
        particle.position += particle.velocity * header.time_step;
    }
    particle
}

fn verify(header: &Simulation, start: &[Particle], end: &[Particle]) -> Result<()> {
    // A GPU may fuse a multiplication with an addition, and so round differently.
    const TOLERANCE: f32 = 1e-3;
    let mut below_ground = 0;
    for (index, (&start, found)) in start.iter().zip(end).enumerate() {
        let expected = advance_on_cpu(header, start);
        if !found.position.abs_diff_eq(expected.position, TOLERANCE)
            || !found.velocity.abs_diff_eq(expected.velocity, TOLERANCE)
        {
            return Err(format!("particle {index} is {found:?}, not {expected:?}").into());
        }
        below_ground += u32::from(expected.position.y < 0.0);
    }
    match header.below_ground {
        found if found == below_ground => Ok(()),
        found => Err(format!("{found} particles fell, not {below_ground}").into()),
    }
}
