use alloc::fmt;
use alloc::vec::Vec;
use core::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wgsl_layout_core::job::Job;
use wgsl_layout_core::layout::{Layout, encase};
use wgsl_layout_core::rules::Asker;
use wgsl_layout_core::table::Table;
use wgsl_layout_core::vertex::{self, Locations};
use wgsl_layout_reader::{Device, Input, Loaded, Request, ShaderSource, Source, Subject, Target, compare};

use super::check::{Check, VertexBuffers};
use super::error::Error;
use super::group::BindGroup;
use crate::described::WgslLayout;

/// Shader text, scanned once for any number of checks.
///
/// Each check is the one that the build makes, and returns an [`Error`] in the same words if the
/// two sides differ or a needed declaration cannot be read. No text makes one panic.
///
/// ```
/// # use wgsl_layout::{Shader, WgslLayout};
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Water { waves: [[f32; 4]; 2] }
///
/// #[derive(WgslLayout)]
/// #[wgsl(describe_only)]
/// #[repr(C)]
/// struct Vertex { position: [f32; 2] }
///
/// let source = "
///     struct Water { waves: array<vec4f, #{WAVES}> }
///     @group(0) @binding(0) var<uniform> water: Water;
///     @vertex fn vs(@location(0) position: vec2f) -> @builtin(position) vec4f { return wave(position); }
/// ";
/// let shader = Shader::named("water.wgsl", source).defs(&[("WAVES", "2")]);
/// shader.check::<Water>("Water")?;
/// shader.check_var::<Water>("water")?;
/// shader.check_vertex::<Vertex>("vs")?;
/// # Ok::<(), wgsl_layout::Error>(())
/// ```
#[must_use]
pub struct Shader<'s> {
    source: ShaderSource,
    device: Device,
    loaded: OnceLock<Result<Loaded, Error>>,
    texts: PhantomData<&'s str>,
}

#[allow(clippy::missing_errors_doc, reason = "the type's documentation says it once")]
impl<'s> Shader<'s> {
    /// A shader that messages call `source`, as they do for the derive's option of that name.
    pub fn new(source: &'s str) -> Self {
        Self::named("source", source)
    }

    /// A shader that messages call `name`, such as its path.
    pub fn named(name: &'s str, source: &'s str) -> Self {
        Self::of(Source::Text { name: name.into(), text: source.into() })
    }

    /// The shader in a file, with the files that it imports. Each is read when a check first needs
    /// it, and then kept, so make a new `Shader` after an edit.
    ///
    /// ```
    /// # use wgsl_layout::{Shader, WgslLayout};
    /// # #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    /// # struct Light { range: f32 }
    /// # let folder = std::env::temp_dir().join(format!("wgsl-layout-doc-{}", std::process::id()));
    /// # std::fs::create_dir_all(&folder)?;
    /// std::fs::write(folder.join("lights.wesl"), "struct Light { range: f32 }")?;
    /// std::fs::write(folder.join("main.wesl"), "import package::lights::Light;")?;
    /// let shader = Shader::from_file(folder.join("main.wesl")).root(&folder);
    /// shader.check::<Light>("Light")?;
    /// assert!(shader.files().contains(&folder.join("lights.wesl")));
    /// # std::fs::remove_dir_all(&folder)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_file(path: impl AsRef<Path>) -> Self {
        Self::of(Source::File(path.as_ref().to_string_lossy().into()))
    }

    fn of(top: Source) -> Self {
        let source = ShaderSource { texts: alloc::vec![top], ..ShaderSource::default() };
        Self { source, device: Device::default(), loaded: OnceLock::new(), texts: PhantomData }
    }

    /// Adds a text, as the next file of a `file` list. It is joined to the others, unless one imports it.
    pub fn and(mut self, name: &'s str, source: &'s str) -> Self {
        self.source.texts.push(Source::Text { name: name.into(), text: source.into() });
        Self { loaded: OnceLock::new(), ..self }
    }

    /// Adds a text that is read only if it is imported or included. It stands for the file at `path`.
    ///
    /// ```
    /// # use wgsl_layout::{Shader, WgslLayout};
    /// # #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    /// # struct Scene { fog: [f32; 4] }
    /// Shader::named("main.wesl", "import package::common::fog; struct Scene { fog: fog::Colour }")
    ///     .module("common/fog.wesl", "alias Colour = vec4f;")
    ///     .check::<Scene>("Scene")?;
    /// # Ok::<(), wgsl_layout::Error>(())
    /// ```
    pub fn module(mut self, path: &'s str, source: &'s str) -> Self {
        self.source.modules.push((path.into(), source.into()));
        Self { loaded: OnceLock::new(), ..self }
    }

    /// Sets the folder at which the shader's own imports start, as the option `root` does.
    pub fn root(mut self, folder: impl AsRef<Path>) -> Self {
        self.source.root = Some(folder.as_ref().to_string_lossy().into());
        Self { loaded: OnceLock::new(), ..self }
    }

    /// Says where another package is: a crate's folder, or the one at which its modules start.
    /// A running program cannot ask Cargo.
    ///
    /// ```
    /// # use wgsl_layout::{Shader, WgslLayout};
    /// # #[derive(WgslLayout)] #[wgsl(describe_only)] #[repr(C)]
    /// # struct Water { waves: [f32; 3] }
    /// Shader::new("struct Water { waves: array<f32, sea::limits::WAVES> }")
    ///     .package("sea", "vendor/sea")
    ///     .module("vendor/sea/limits.wesl", "const WAVES = 3;")
    ///     .check::<Water>("Water")?;
    /// # Ok::<(), wgsl_layout::Error>(())
    /// ```
    pub fn package(mut self, name: &str, folder: impl AsRef<Path>) -> Self {
        self.source.packages.push((name.into(), folder.as_ref().into()));
        Self { loaded: OnceLock::new(), ..self }
    }

    /// The files that the checks so far have read, for a program that reloads to watch. There are
    /// none if the shader cannot be opened.
    #[must_use]
    pub fn files(&self) -> Vec<PathBuf> {
        let inputs = self.loaded().map(Loaded::inputs).unwrap_or_default();
        inputs
            .into_iter()
            .filter_map(|input| if let Input::File(path) = input { Some(path.into()) } else { None })
            .collect()
    }

    /// Sets these names, and no others, for `#ifdef`, `@if` and placeholders. A value is a number,
    /// a word, or `"true"` for a plain flag.
    pub fn defs(mut self, defs: &[(&str, &str)]) -> Self {
        self.source.defs = Some(defs.iter().map(|&(name, value)| (name.into(), value.into())).collect());
        Self { loaded: OnceLock::new(), ..self }
    }

    /// Adds a target's rules and limits.
    pub fn target(self, target: Target) -> Self {
        Self { device: Device { target: Some(target), ..self.device }, ..self }
    }

    /// Sets the device's limit on the size of a uniform binding.
    pub fn max_uniform_size(self, size: u64) -> Self {
        Self { device: Device { max_uniform_size: Some(size), ..self.device }, ..self }
    }

    /// Sets the device's limit on vertex attributes.
    pub fn max_vertex_attributes(self, count: usize) -> Self {
        Self { device: Device { max_vertex_attributes: Some(count), ..self.device }, ..self }
    }

    /// Compares `T` with a struct, or an alias of one.
    pub fn check<T: WgslLayout + ?Sized>(&self, name: &str) -> Result<(), Error> {
        self.check_with::<T>(&Check::structure(name))
    }

    /// Compares `T` with the type of a variable; of its element, if that is a runtime-sized array.
    pub fn check_var<T: WgslLayout + ?Sized>(&self, name: &str) -> Result<(), Error> {
        self.check_with::<T>(&Check::var(name))
    }

    /// Compares `T` with a struct or a variable, with options.
    pub fn check_with<T: WgslLayout + ?Sized>(&self, check: &Check) -> Result<(), Error> {
        self.check_layout(T::LAYOUT, check)
    }

    /// [`check_with`](Self::check_with), for a layout that is chosen at run time.
    pub fn check_layout(&self, layout: &Layout, check: &Check) -> Result<(), Error> {
        let options = &check.options();
        let may_be_oversize = options.size.is_some() || layout.is_oversize_somewhere();
        let table =
            Request { space: check.space, may_be_oversize, ..self.request(check.subject)? }.table().map_err(Error)?;
        let run = |layout: &Layout| compare(Job::Buffer(layout, Table(&table), Asker::Outside(options)));
        encase::with_arrays(layout, &run).map_err(Error)
    }

    /// Checks that a vertex buffer, or a tuple of them, feeds each input of an entry point or an
    /// input struct once.
    ///
    /// A type with a `vertex` check of its own is held to the attribute table that the build gave
    /// it, since that is what its pipeline uses. Any other type pairs by its fields. A lone buffer
    /// whose own check of this entry point has `locations` is limited to those.
    pub fn check_vertex<B: VertexBuffers>(&self, name: &str) -> Result<(), Error> {
        let own = if let [source] = B::SOURCES { source.annotation_for(name.as_bytes()) } else { None };
        let header = own.filter(|own| own.table.root().name == name.as_bytes()).map(|own| own.table.header());
        self.check_sources(B::SOURCES, name, header.map_or(Locations::ALL, |own| Locations(own.locations as u32)))
    }

    /// [`check_vertex`](Self::check_vertex), limited to the inputs at these locations:
    /// `5..=8`, `[0, 2, 3]` or `[0..=1, 4..=7]`.
    pub fn check_vertex_locations<B: VertexBuffers>(
        &self,
        name: &str,
        locations: impl Into<Locations>,
    ) -> Result<(), Error> {
        self.check_sources(B::SOURCES, name, locations.into())
    }

    /// Checks that each layout serves its group, as `group(..)` in `assert_wgsl!` does.
    /// [`bind_group!`](crate::bind_group) has an example.
    pub fn check_groups(&self, groups: &[BindGroup]) -> Result<(), Error> {
        self.loaded()?.module.check_groups(groups.iter().map(|group| group.0.clone()).collect()).map_err(Error)
    }

    fn check_sources(&self, sources: &[vertex::Source], name: &str, locations: Locations) -> Result<(), Error> {
        let table = Request { locations, ..self.request(Subject::Vertex(name))? }.table().map_err(Error)?;
        compare(Job::Together(sources, Table(&table))).map_err(Error)
    }

    fn request<'r>(&'r self, subject: Subject<'r>) -> Result<Request<'r>, Error> {
        Ok(Request::new(self.loaded()?, subject, self.device))
    }

    fn loaded(&self) -> Result<&Loaded, Error> {
        let load = || self.source.load().map_err(|mut errors| Error(errors.swap_remove(0)));
        self.loaded.get_or_init(load).as_ref().map_err(Error::clone)
    }
}

impl fmt::Debug for Shader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> =
            self.source.texts.iter().map(|(Source::File(name) | Source::Text { name, .. })| name).collect();
        f.debug_struct("Shader").field("files", &names).field("device", &self.device).finish_non_exhaustive()
    }
}
