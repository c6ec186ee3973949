//! From the shader that a check names to a [`Module`].

mod files;
mod linker;
mod list;
mod locate;
mod packages;
mod paths;

use std::path::PathBuf;
use std::sync::Arc;

use crate::cargo::{DeviceSettings, Package};
use crate::disk::{Cache, Input, Watch};
use crate::graph::Reach;
use crate::{Error, Module};

/// A shader, as any front end names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShaderSource {
    /// Those that no other imports are joined, in this order.
    pub texts: Vec<Source>,
    /// Names and texts of modules, which are read only if they are imported.
    pub modules: Vec<(String, String)>,
    /// The names and folders of other packages, where Cargo cannot be asked.
    pub packages: Vec<(String, PathBuf)>,
    /// Names and values. If there is a list at all, it says that no other name is set.
    pub defs: Option<Vec<(String, String)>>,
    /// The folder at which the package's own imports start.
    pub root: Option<String>,
    /// The folder of the `Cargo.toml` at which paths start. A program that is running has none.
    pub package: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// A path, as it was written.
    File(String),
    Text {
        name: String,
        text: String,
    },
}

/// A shader that was opened.
pub struct Loaded {
    pub module: Arc<Module>,
    /// What the manifest says of the device.
    pub device: DeviceSettings,
    watch: Arc<Watch>,
}

impl Loaded {
    /// All that the questions so far have read.
    pub fn inputs(&self) -> Vec<Input> {
        self.watch.inputs()
    }
}

type Linked = Result<(Arc<Module>, DeviceSettings), Vec<Error>>;

impl ShaderSource {
    /// Each error is a mistake of its own; there is at least one.
    pub fn load(&self) -> Result<Loaded, Vec<Error>> {
        static MODULES: Cache<ShaderSource, Linked> = Cache::new();
        // A text changes with each key that is typed, and a running program keeps its own shaders.
        let is_shared = self.package.is_some() && self.texts.iter().all(|source| matches!(source, Source::File(_)));
        let (module, watch) = if is_shared {
            MODULES.get(self, |watch| self.link(watch))
        } else {
            let watch = Arc::default();
            (self.link(&watch), watch)
        };
        module.map(|(module, device)| Loaded { module, device, watch })
    }

    fn link(&self, watch: &Arc<Watch>) -> Linked {
        let manifest = self.package.as_ref().map(|folder| Package::watched(folder, watch).settings.clone());
        let settings = manifest.transpose().map_err(|error| vec![error])?.unwrap_or_default();
        let given = self.defs.iter().flatten().map(|(name, _)| name.clone()).collect();
        let module = Module::new(linker::link(self, &settings, watch)?, given);
        match module.misspelt_defs(Reach::Direct) {
            [] => Ok((Arc::new(module), settings.device)),
            slips => Err(slips.into()),
        }
    }
}
