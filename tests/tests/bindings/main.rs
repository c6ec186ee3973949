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

/// The page's shader and code make one error, which is the one that it shows.
#[test]
fn manual() {
    let page =
        std::fs::read_to_string(scratch::repository().join("docs/bind-groups.md")).unwrap().replace("\r\n", "\n");
    let blocks = |language: &str| {
        page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect::<String>()
    };
    let wgpu = "wgpu = { package = \"wgpu-types\", version = \"31\", default-features = false }";
    let user = Scratch::new("bind-groups-page", &(scratch::library(&["runtime"]) + wgpu));
    user.write("shaders/mesh.wgsl", blocks("wgsl").trim_start());
    user.write("src/lib.rs", format!("#![allow(dead_code)]{}", blocks("rust")));
    let messages: Vec<_> = user.check().into_iter().map(|error| error.message).collect();
    assert_eq!(messages, [blocks("text").trim()]);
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
