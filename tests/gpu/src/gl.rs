//! A device on wgpu's GL back end, whichever back end the other tests run on.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use wgsl_layout_examples::{Gpu, Result, testing};

pub fn open() -> Result<Gpu> {
    let descriptor = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()))?;
    // The check takes it that no shader with other than 32-bit scalars runs here.
    let widths = wgpu::Features::SHADER_F16
        | wgpu::Features::SHADER_I16
        | wgpu::Features::SHADER_F64
        | wgpu::Features::SHADER_INT64;
    assert!(!adapter.features().intersects(widths), "GL now has {}", adapter.features() & widths);
    Gpu::on(&adapter, wgpu::Features::IMMEDIATES)
}

/// The device that tests take turns on, because wgpu panics if it waits long for the GL context.
/// Without an adapter this says that the test is skipped or, if `CI` is set, fails it.
pub fn for_tests() -> Option<MutexGuard<'static, Gpu>> {
    static SHARED: OnceLock<std::result::Result<Mutex<Gpu>, String>> = OnceLock::new();
    match SHARED.get_or_init(|| open().map(Mutex::new).map_err(|error| error.to_string())) {
        Ok(gpu) => Some(gpu.lock().unwrap_or_else(PoisonError::into_inner)),
        Err(error) => {
            assert!(std::env::var_os("CI").is_none(), "`CI` is set, but there is no GL adapter: {error}");
            testing::report_skipped("no GL adapter (on Debian, `libegl1` and `libgl1-mesa-dri` give a software one)");
            None
        }
    }
}
