//! Bind group layouts. `tests/gpu` holds the rules themselves against wgpu; this is the rest.

mod calls;
mod tables;

use wgsl_layout_tests::scratch::{self, Scratch};

mod oldest {
    use wgpu_types_old as wgpu;
    include!("any_version.rs");
}

mod newest {
    use wgpu_types as wgpu;
    include!("any_version.rs");
}

#[test]
#[ignore = "downloads and builds eight more versions of wgpu-types"]
fn versions_between() {
    let (mut manifest, mut code) = (scratch::library(&["runtime"]), String::new());
    for version in 23..=30 {
        manifest += &format!(
            "v{version} = {{ package = \"wgpu-types\", version = \"{version}\", default-features = false }}\n"
        );
        code +=
            &format!("#[cfg(test)] mod v{version} {{ use v{version} as wgpu;\n{}}}\n", include_str!("any_version.rs"));
    }
    let user = Scratch::new("wgpu-versions", &manifest);
    user.write("src/lib.rs", format!("#![deny(warnings)]\n{code}"));
    user.write("tests/bindings/every_kind.wgsl", include_str!("every_kind.wgsl"));
    assert!(user.run(&["test", "--lib"]).contains("v30::"));
}
