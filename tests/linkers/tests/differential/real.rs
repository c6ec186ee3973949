//! What the real linkers make of a tree.

use std::collections::HashMap;
use std::path::Path;

use naga_oil::compose::{ComposableModuleDescriptor, Composer, NagaModuleDescriptor, ShaderDefValue};
use wesl::{CompileOptions, FileResolver, ModulePath, Router, VirtualResolver, Wesl};

use crate::tree::{DEPENDENCY, Linker, Tree};

/// The tree's files are in `folder`. The composer is passed in because it is slow to make.
pub fn link(tree: &Tree, folder: &Path, composer: &mut Composer) -> Result<naga::Module, String> {
    match tree.linker {
        Linker::Wesl => wesl(tree, folder),
        Linker::NagaOil => naga_oil(tree, composer),
    }
}

/// As Bevy sets it up: a number turns its flag on, and is one of the `constants`.
fn wesl(tree: &Tree, folder: &Path) -> Result<naga::Module, String> {
    let path = |text: &str| text.parse::<ModulePath>().unwrap();
    let numbers = tree.defs.iter().filter(|(_, value)| value.parse::<u32>().is_ok());
    let mut constants = VirtualResolver::new();
    constants.add_module(
        path("package"),
        numbers.map(|(name, value)| format!("const {name} = {value};")).collect::<String>().into(),
    );

    let mut router = Router::new();
    router.mount_resolver(path("constants"), constants);
    router.mount_resolver(path(DEPENDENCY), FileResolver::new(folder.join(DEPENDENCY)));
    router.mount_fallback_resolver(FileResolver::new(folder.join("game")));
    let mut wesl = Wesl::new("").set_custom_resolver(router);
    // Its validator takes `const A = other::A` for a cycle. naga judges the result.
    wesl.set_options(CompileOptions { validate: false, ..CompileOptions::default() });
    wesl.use_sourcemap(false).set_features(tree.defs.iter().map(|(name, value)| (name, value != "false")));
    let linked = wesl
        .compile(&path(&format!("package::{}", tree.top().segments.join("::"))))
        .map_err(|error| error.to_string())?;
    naga::front::wgsl::parse_str(&linked.to_string()).map_err(|error| error.to_string())
}

fn naga_oil(tree: &Tree, composer: &mut Composer) -> Result<naga::Module, String> {
    composer.module_sets.clear();
    composer.module_index.clear();
    let (top, modules) = tree.modules.split_last().unwrap();
    for module in modules {
        let as_name = module.import_path.starts_with('"').then(|| module.import_path.clone());
        let descriptor =
            ComposableModuleDescriptor { source: &module.text, file_path: &module.file, as_name, ..Default::default() };
        composer.add_composable_module(descriptor).map_err(|error| error.to_string())?;
    }
    let value = |text: &str| text.parse().map_or_else(|_| ShaderDefValue::Bool(text == "true"), ShaderDefValue::UInt);
    let shader_defs: HashMap<_, _> = tree.defs.iter().map(|(name, text)| (name.to_string(), value(text))).collect();
    let descriptor =
        NagaModuleDescriptor { source: &top.text, file_path: &top.file, shader_defs, ..Default::default() };
    composer.make_naga_module(descriptor).map_err(|error| error.to_string())
}
