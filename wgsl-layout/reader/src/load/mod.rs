//! From the shader that a check names to a [`Module`].

mod cache;
mod paths;

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Culprit, Defs, Error, ErrorKind, File, Module};

/// A shader, as any front end names it.
#[derive(Clone, Debug, Default)]
pub struct ShaderSource {
    /// Read as one module, in this order.
    pub texts: Vec<Source>,
    /// Names and values. If there is a list at all, it says that no other name is set.
    pub defs: Option<Vec<(String, String)>>,
    /// The folder at which the package's own imports start.
    pub root: Option<String>,
    /// The folder of the `Cargo.toml` at which paths start. A program that is running has none.
    pub package: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// A path, as it was written.
    File(String),
    Text {
        name: String,
        text: String,
    },
}

/// What a build must watch, because a check has read it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    File(String),
    Variable(String),
}

/// A shader that was opened.
pub struct Loaded {
    pub module: Arc<Module>,
    inputs: Vec<Input>,
}

impl Loaded {
    /// All that the questions so far have read.
    pub fn inputs(&self) -> Vec<Input> {
        self.inputs.clone()
    }
}

impl ShaderSource {
    /// Each error is a mistake of its own; there is at least one.
    pub fn load(&self) -> Result<Loaded, Vec<Error>> {
        let mut defs = self.defs.clone().map_or_else(Defs::default, Defs::given);
        let (mut keys, mut files, mut inputs, mut errors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for source in &self.texts {
            let file = match source {
                Source::Text { name, text } => File::scan(name.clone(), text.clone(), defs.clone()).map(Arc::new),
                Source::File(written) => match self.open(written, &defs, &mut inputs) {
                    // A file that is listed twice declares nothing twice.
                    Ok((key, _)) if keys.iter().any(|known: &cache::Key| known.0 == key.0) => continue,
                    Ok((key, file)) => {
                        keys.push(key);
                        Ok(file)
                    }
                    Err(error) => {
                        Err(error.of_kind(ErrorKind::Io).blame(Culprit::Option("file", Some(written.clone()))))
                    }
                },
            };
            match file {
                Ok(file) => {
                    defs = file.defs_after().clone();
                    files.push(file);
                }
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let module = if keys.len() == files.len() { cache::module(keys, files) } else { Arc::new(Module::new(files)) };

        // A misspelt def would leave its condition off, and the wrong variant would be checked.
        for (def, _) in self.defs.iter().flatten() {
            errors.extend(module.misspelt_def(def).map(|meant| {
                Error::new(format!("the shader does not mention `{def}`"))
                    .note(format_args!("Did you mean `{meant}`? If not, remove it."))
                    .of_kind(ErrorKind::Option)
                    .blame(Culprit::Option("defs", Some(def.clone())))
            }));
        }
        if errors.is_empty() { Ok(Loaded { module, inputs }) } else { Err(errors) }
    }

    fn open(&self, written: &str, defs: &Defs, inputs: &mut Vec<Input>) -> Result<(cache::Key, Arc<File>), Error> {
        if written.ends_with(".rs") {
            return Err(Error::new(format!("`{written}` is a Rust file, and no shader")).note(
                "Move the shader's text to a `.wgsl` file, and name that in both `include_str!` and `file`. Text that the program builds can be compared at run time, with `wgsl_layout::check`.",
            ));
        }
        let package = self.package.clone().unwrap_or_default();
        let (path, variable) = paths::resolve(&package, written)?;
        inputs.extend(variable.map(|variable| Input::Variable(variable.into())));
        let text = path.to_str().ok_or_else(|| {
            Error::new(format!("the path `{}` is not UTF-8, so cargo cannot track it", path.display()))
        })?;
        let key = (text.to_owned(), written.to_owned(), defs.clone());
        let file = cache::file(&package, &key)?;
        inputs.push(Input::File(text.into()));
        Ok((key, file))
    }
}
