use alloc::vec::Vec;
use alloc::{fmt, vec};
use core::marker::PhantomData;
use core::ops::RangeInclusive;
use std::sync::OnceLock;

use wgsl_layout_core::table::Table;
use wgsl_layout_core::text::{CAPACITY, Text};
use wgsl_layout_core::verdict::{self, Job};
use wgsl_layout_core::vertex::{self, Union};
use wgsl_layout_reader::{BufferQuery, Loaded, Module, ShaderSource, Source, VertexQuery, run};

use super::check::own_locations;
use super::{Check, Error, Target, VertexBuffers};
use crate::{Layout, WgslLayout};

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
    target: Target,
    max_uniform_size: Option<u64>,
    max_vertex_attributes: Option<usize>,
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
        let empty = Self {
            source: ShaderSource::default(),
            target: Target::default(),
            max_uniform_size: None,
            max_vertex_attributes: None,
            loaded: OnceLock::new(),
            texts: PhantomData,
        };
        empty.and(name, source)
    }

    /// Adds a file. All are read as one module.
    pub fn and(mut self, name: &'s str, source: &'s str) -> Self {
        self.source.texts.push(Source::Text { name: name.into(), text: source.into() });
        Self { loaded: OnceLock::new(), ..self }
    }

    /// Sets these names, and no others, for `#ifdef`, `@if` and placeholders. A value is a number,
    /// a word, or `"true"` for a plain flag.
    pub fn defs(mut self, defs: &[(&str, &str)]) -> Self {
        self.source.defs = Some(defs.iter().map(|&(name, value)| (name.into(), value.into())).collect());
        Self { loaded: OnceLock::new(), ..self }
    }

    /// Adds a target's rules and limits.
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Sets the device's limit on the size of a uniform binding.
    pub fn max_uniform_size(self, size: u64) -> Self {
        Self { max_uniform_size: Some(size), ..self }
    }

    /// Sets the device's limit on vertex attributes.
    pub fn max_vertex_attributes(self, count: usize) -> Self {
        Self { max_vertex_attributes: Some(count), ..self }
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
        let query = BufferQuery {
            subject: check.subject,
            space: check.space,
            target: self.target,
            max_uniform_size: self.max_uniform_size,
            size: None,
        };
        let table = self.module()?.buffer(&query).map_err(Error)?;
        let table = Table(&table);
        let rules = &check.rules(verdict::rules_for(layout, table.root().ty));
        // Which of the type's own options apply is known only once the struct is.
        if rules.size.is_some() {
            self.module()?.buffer(&BufferQuery { size: rules.size, ..query }).map_err(Error)?;
        }
        run(&Job { layout, table, rules, vertex: None }).map(drop).map_err(Error::difference)
    }

    /// Checks that a vertex buffer, or a tuple of them, feeds each input of an entry point or an
    /// input struct once.
    ///
    /// A type with a `vertex` check of its own is held to the attribute table that the build gave
    /// it, since that is what its pipeline uses. Any other type pairs by its fields.
    pub fn check_vertex<B: VertexBuffers>(&self, name: &str) -> Result<(), Error> {
        self.check_sources(B::SOURCES, name, own_locations(B::SOURCES, name))
    }

    /// [`check_vertex`](Self::check_vertex), limited to the inputs at these locations.
    pub fn check_vertex_locations<B: VertexBuffers>(
        &self,
        name: &str,
        locations: RangeInclusive<u32>,
    ) -> Result<(), Error> {
        self.check_sources(B::SOURCES, name, Some(locations))
    }

    fn check_sources(
        &self,
        sources: &[vertex::Source],
        name: &str,
        locations: Option<RangeInclusive<u32>>,
    ) -> Result<(), Error> {
        let query =
            VertexQuery { name, locations, target: self.target, max_vertex_attributes: self.max_vertex_attributes };
        let table = self.module()?.vertex(&query).map_err(Error)?;
        let table = Table(&table);
        let (mut union, bytes) = (Union::new(table), &mut vec![0; CAPACITY]);
        let out = &mut Text::new(bytes);
        for (layout, checks) in sources {
            let own =
                checks.job_for(layout, name.as_bytes()).map(|job| run(&job).map(|attributes| (attributes, job.rules)));
            let own = own.transpose().map_err(Error::difference)?;
            let job = vertex::job_with(
                layout,
                table,
                own.as_ref().map(|(attributes, rules)| (attributes, *rules)),
                sources.len() > 1,
            );
            if !union.add(layout, &run(&job).map_err(Error::difference)?, out) {
                return Err(Error::new(out.since(0)));
            }
        }
        if union.is_complete(out) { Ok(()) } else { Err(Error::new(out.since(0))) }
    }

    fn module(&self) -> Result<&Module, Error> {
        let load = || self.source.load().map_err(|mut errors| Error(errors.swap_remove(0)));
        self.loaded.get_or_init(load).as_ref().map(|loaded| &*loaded.module).map_err(Error::clone)
    }
}

impl fmt::Debug for Shader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> =
            self.source.texts.iter().map(|(Source::File(name) | Source::Text { name, .. })| name).collect();
        f.debug_struct("Shader").field("files", &names).field("target", &self.target).finish_non_exhaustive()
    }
}
