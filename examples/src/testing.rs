//! The device for tests, on machines that may have none.

use std::fmt::Display;
use std::io::Write;
use std::sync::OnceLock;

use crate::Gpu;

/// What tests use where the adapter has it.
const OPTIONAL_FEATURES: wgpu::Features = wgpu::Features::IMMEDIATES
    .union(wgpu::Features::SHADER_F16)
    .union(wgpu::Features::SHADER_F64)
    .union(wgpu::Features::SHADER_INT64)
    .union(wgpu::Features::VERTEX_WRITABLE_STORAGE);

/// The device that all tests of a binary share. Without an adapter this says that the test is
/// skipped or, if `CI` is set, fails it.
pub fn gpu() -> Option<&'static Gpu> {
    static SHARED: OnceLock<Result<Gpu, String>> = OnceLock::new();
    let shared = SHARED.get_or_init(|| {
        let adapter = Gpu::adapter().map_err(|error| error.to_string())?;
        let gpu = Gpu::on(&adapter, OPTIONAL_FEATURES).expect("the adapter gives no device");
        println!("device: {}", gpu.describe());
        Ok(gpu)
    });
    if let Err(error) = shared {
        assert!(
            std::env::var_os("CI").is_none(),
            "`CI` is set, so GPU tests must run, but there is no adapter: {error}"
        );
        report_skipped("no GPU adapter (on Debian, `mesa-vulkan-drivers` has a software one)");
    }
    shared.as_ref().ok()
}

/// Writes to the real stderr: the test harness would hide an `eprintln!` of a test that passes.
pub fn report_skipped(reason: impl Display) {
    let thread = std::thread::current();
    let line = format!("SKIPPED in {}: {reason}\n", thread.name().unwrap_or("a test"));
    let _ = std::io::stderr().write_all(line.as_bytes());
}
