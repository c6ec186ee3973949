//! Opening a shader's files, and all that they include and import.
//!
//! Every import in a layer is followed, since a variable or a function in any module may bear on a
//! check. One that leads nowhere is only noted, and becomes an error if a check needs it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};
use std::{io, mem};

use super::files::Files;
use super::locate::{self, Request, Site};
use super::{ShaderSource, Source, paths};
use crate::cargo::Settings;
use crate::disk::{self, Watch};
use crate::graph::{Graph, LaterLayer, Layer, Link, Reach, Scope, Unit};
use crate::scan::{self, Defs, Dialect, Doubt, File, Include, Reading};
use crate::{Culprit, Error, ErrorKind, Place, limits};

/// A file that the check names.
struct Listed {
    name: String,
    path: PathBuf,
    text: Arc<str>,
    identity: OsString,
}

struct Linker {
    files: Files,
    root: Option<PathBuf>,
    /// For the next file.
    reading: Reading,
    /// The layer that is being filled.
    layer: Layer,
    /// How many units have been linked, and their imports that lead to dependencies.
    linked: usize,
    put_off: Vec<(usize, String)>,
    /// For each unit of all layers.
    sites: Vec<(Site, Arc<File>)>,
    by_identity: BTreeMap<OsString, usize>,
    by_path: BTreeMap<OsString, usize>,
    /// The files of the list, and those of the module being opened: each is included once.
    joined: BTreeSet<OsString>,
    listed: Vec<Listed>,
    /// The listed units, by the names of their modules and by their stems.
    by_import_path: BTreeMap<String, Vec<usize>>,
    by_stem: BTreeMap<String, Vec<usize>>,
    include_depth: usize,
}

pub(super) fn link(source: &ShaderSource, settings: &Settings, watch: &Arc<Watch>) -> Result<Graph, Vec<Error>> {
    let mut files = Files::new(source, watch);
    let (root, defs) = root_and_defs(source, settings, &files).map_err(|error| vec![error])?;
    let listed = read_listed(source, &mut files)?;

    let mut linker = Linker::new(files, root, Reading { dialect: Dialect::Common, defs: defs.clone() }, listed);
    linker.open_listed();
    if linker.is_naga_oil() {
        let mut reading = Reading { dialect: Dialect::NagaOil, defs };
        for (name, value) in linker.sites.iter().flat_map(|(_, file)| &file.directives.defines) {
            reading.defs.hoist(name, value);
        }
        linker = Linker::new(linker.files, linker.root, reading, linker.listed);
        linker.open_listed();
    }
    let (listed, defs) =
        (Scope { units: (0..linker.sites.len()).collect(), ..Scope::default() }, linker.reading.defs.clone());
    let named = linker.listed.iter().map(|listed| listed.name.clone()).collect();
    // Which files of a list are modules is known only once all imports are.
    linker.follow(Reach::Direct, if linker.listed.len() == 1 { listed.units.len() } else { usize::MAX });
    if let Some(error) = linker.layer.past_limit.take() {
        return Err(vec![error]);
    }
    let (top, direct) = (linker.join_tops(&listed.units), linker.take_layer());
    let linker = Arc::new(Mutex::new(linker));
    let later = |reach| -> LaterLayer {
        let linker = Arc::clone(&linker);
        LazyLock::new(Box::new(move || disk::lock(&linker).next_layer(reach)))
    };
    Ok(Graph { direct, near: later(Reach::Near), far: later(Reach::Far), top, listed, named, defs })
}

/// The root and the defs: the check's, over the manifest's.
fn root_and_defs(source: &ShaderSource, settings: &Settings, files: &Files) -> Result<(Option<PathBuf>, Defs), Error> {
    let mut defs = Defs::default();
    let given = source.defs.iter().flatten().map(|(name, value)| (name, value));
    settings.defs.iter().chain(given).for_each(|(name, value)| defs.set(name, value));
    if source.defs.is_some() {
        defs.complete();
    }
    let Some(written) = &source.root else {
        return Ok((settings.root.clone(), defs));
    };
    let blame = |error: Error| error.blame(Culprit::Option("root", None));
    let root = paths::resolve(files.base(), written, &files.watch).map_err(blame)?;
    if !root.join(".").is_dir() && source.package.is_some() {
        let error =
            Error::new(format!("the `root` `{written}` is no folder")).note("Paths start at the crate's `Cargo.toml`.");
        return Err(blame(error.of_kind(ErrorKind::Option)));
    }
    Ok((Some(disk::tidy(&root)), defs))
}

fn read_listed(source: &ShaderSource, files: &mut Files) -> Result<Vec<Listed>, Vec<Error>> {
    let (mut listed, mut errors) = (Vec::new(), Vec::new());
    for (number, source) in source.texts.iter().enumerate() {
        let file = match source {
            Source::Text { name, text } if text.len() > limits::FILE_SIZE => Err(paths::too_large(name)),
            Source::Text { name, text } => {
                let (path, text) = (disk::tidy(&files.base().join(name)), Arc::from(text.as_str()));
                // Two texts of one name are still two.
                let is_new = files.texts.insert(path.clone(), Arc::clone(&text)).is_none();
                let identity = if is_new { path.clone().into() } else { path.join(number.to_string()).into() };
                Ok(Listed { name: name.clone(), path, text, identity })
            }
            Source::File(written) => {
                read_file(written, files).map_err(|error| error.blame(Culprit::Option("file", Some(written.clone()))))
            }
        };
        file.map_or_else(|error| errors.push(error), |file| listed.push(file));
    }
    if errors.is_empty() { Ok(listed) } else { Err(errors) }
}

fn read_file(written: &str, files: &Files) -> Result<Listed, Error> {
    if written.ends_with(".rs") {
        return Err(paths::rust_file(written));
    }
    let path = paths::resolve(files.base(), written, &files.watch)?;
    let text = files.watch.read_input(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => paths::missing(files.base(), written, &path),
        _ => paths::unreadable(written, &error),
    })?;
    Ok(Listed { name: written.into(), identity: files.identity(&path), path: disk::tidy(&path), text })
}

impl Linker {
    fn new(files: Files, root: Option<PathBuf>, reading: Reading, listed: Vec<Listed>) -> Self {
        Self {
            files,
            root,
            reading,
            listed,
            layer: Layer::default(),
            linked: 0,
            put_off: Vec::new(),
            sites: Vec::new(),
            by_identity: BTreeMap::new(),
            by_path: BTreeMap::new(),
            joined: BTreeSet::new(),
            by_import_path: BTreeMap::new(),
            by_stem: BTreeMap::new(),
            include_depth: 0,
        }
    }

    /// Each is read under the defs that the one before it leaves.
    fn open_listed(&mut self) {
        for index in 0..self.listed.len() {
            let Listed { name, path, text, identity } = &self.listed[index];
            if self.joined.insert(identity.clone()) {
                let (name, text, identity) = (name.clone(), Arc::clone(text), identity.clone());
                let (site, scope) = (Site { path: path.clone(), root: self.root.clone() }, self.new_scope());
                let unit = self.open(name, text, site, identity, scope, self.reading.defs.clone(), None);
                self.reading.defs = self.sites[unit].1.defs.clone();
            }
        }
        for (unit, (site, file)) in self.sites.iter().enumerate() {
            match &file.directives.import_path {
                Some(module) => self.by_import_path.entry(module.clone()).or_default().push(unit),
                None if self.listed.len() > 1 => {
                    self.by_stem.entry(stem(&site.path.to_string_lossy()).into()).or_default().push(unit)
                }
                None => {}
            }
        }
    }

    fn is_naga_oil(&self) -> bool {
        let files = || self.sites.iter().map(|(_, file)| file);
        let has_lines = files().any(|file| file.directives.has_conditions || !file.directives.defines.is_empty());
        // A full path needs no `#import`.
        let is_foreign = |path: &String| !matches!(scan::split_first(path).0, "package" | "super" | scan::DEFS_MODULE);
        let has_paths = files().any(|file| file.paths.iter().any(is_foreign))
            && !files().any(|file| file.has_wesl_imports || file.name.ends_with(".wesl"));
        files().any(|file| file.directives.has_naga_oil) || has_paths || has_lines && self.files.uses_naga_oil()
    }

    fn new_scope(&mut self) -> usize {
        self.layer.scopes.push(Scope::default());
        self.layer.first_scope + self.layer.scopes.len() - 1
    }

    /// Scans a file into a scope, after the files that it includes.
    #[allow(clippy::too_many_arguments)]
    fn open(
        &mut self,
        name: String,
        text: Arc<str>,
        site: Site,
        identity: OsString,
        scope: usize,
        defs: Defs,
        doubt: Option<Doubt>,
    ) -> usize {
        // A file is known by its address, so one that two modules include is scanned for each.
        let is_shared = self.files.package.is_some()
            && !self.by_identity.contains_key(&identity)
            && !self.files.texts.contains_key(&site.path);
        let (reading, mut lost_include) = (Reading { dialect: self.reading.dialect, defs }, None);
        let file = Files::scan(is_shared.then_some(&site.path), name.clone(), text, reading, &mut |include| {
            let (place, before) = (Place { file: name.clone(), line: include.line }, include.defs.clone());
            let include = Include { doubt: include.doubt.or(doubt.clone()), ..include };
            self.include(&site, place, scope, include).unwrap_or_else(|error| {
                lost_include.get_or_insert(error);
                before
            })
        });

        let unit = self.sites.len();
        let loses_attributes = file.directives.import_path.is_some();
        self.layer.add(Unit { file: Arc::clone(&file), scope, doubt, loses_attributes, lost_include });
        self.layer.scopes[scope - self.layer.first_scope].units.push(unit);
        self.by_identity.entry(identity).or_insert(unit);
        self.sites.push((site, file));
        unit
    }

    /// Returns the defs that hold after the `#include`.
    fn include(
        &mut self,
        from: &Site,
        place: Place,
        scope: usize,
        Include { path, mut defs, doubt, .. }: Include,
    ) -> Result<Defs, Error> {
        let folders = from.path.parent().into_iter().chain(self.root.as_deref());
        let Some(found) = folders.map(|folder| disk::tidy(&folder.join(path))).find(|path| self.files.has(path)) else {
            return Err(Error::at(
                place,
                format_args!("`{path}` is not beside the file that includes it, nor under `root`"),
            ));
        };
        let identity = self.files.identity(&found);
        if self.joined.contains(&identity) {
            if let Some(unit) = self.by_identity.get(&identity).and_then(|unit| self.layer.unit_mut(*unit)) {
                unit.doubt.take_if(|_| doubt.is_none() && unit.scope == scope);
            }
            return Ok(defs);
        } else if self.include_depth == limits::IMPORT_DEPTH {
            let cause = format!("files include one another deeper than the limit of {}", limits::IMPORT_DEPTH);
            return Err(self.layer.past_limit.get_or_insert(Error::at(place, cause)).clone());
        }
        self.check_count()?;
        let listed = self.listed.iter().find(|listed| listed.identity == identity);
        // A listed file is part of the shader whatever the condition.
        let (name, doubt) =
            listed.map_or_else(|| (self.files.name(&found), doubt), |listed| (listed.name.clone(), None));
        let text = self.files.read(&found)?;
        self.joined.insert(identity.clone());
        self.include_depth += 1;
        let unit = self.open(
            name,
            text,
            Site { path: found, root: from.root.clone() },
            identity,
            scope,
            defs.clone(),
            doubt.clone(),
        );
        self.include_depth -= 1;

        let after = self.sites[unit].1.defs.clone();
        if doubt.is_none() {
            return Ok(after);
        }
        defs.doubt_changes(after);
        Ok(defs)
    }

    fn check_count(&mut self) -> Result<(), Error> {
        if self.sites.len() + self.include_depth < limits::FILES {
            return Ok(());
        }
        let error = Error::new(format!("the shader has more than the limit of {} files", limits::FILES));
        Err(self.layer.past_limit.get_or_insert(error.note("Check a file that imports fewer.")).clone())
    }

    /// Links the units below `end` that are not linked yet, and among them those that they lead to.
    fn follow(&mut self, reach: Reach, end: usize) {
        while self.linked < self.sites.len().min(end) && self.layer.past_limit.is_none() {
            for module in modules_named_in(&Arc::clone(&self.sites[self.linked].1)) {
                self.link(self.linked, module, reach);
            }
            self.linked += 1;
        }
    }

    fn link(&mut self, unit: usize, module: String, reach: Reach) {
        let link = self.find(unit, &module, reach).map_or_else(|link| link, Link::Unit);
        if let (Link::Unit(target), true) =
            (&link, self.sites[unit].1.directives.has_naga_oil || module.starts_with('"'))
        {
            if let Some(target) = self.layer.unit_mut(*target) {
                target.loses_attributes = true;
            }
        }
        if let Link::Later = link {
            self.put_off.push((unit, module.clone()));
        }
        self.layer.links.insert((unit, module), link);
    }

    fn find(&mut self, unit: usize, module: &str, reach: Reach) -> Result<usize, Link> {
        let (from, root) = (self.sites[unit].0.clone(), self.root.clone());
        let by_stem = self.listed_by_stem(unit, module);
        let request = Request {
            from: &from,
            module,
            root: root.as_deref(),
            may_be_claimed: self.reading.dialect == Dialect::NagaOil,
            // Whether a listed file is a module must be known now.
            reach: if by_stem.is_empty() { reach } else { Reach::Far },
        };
        let sole = |linker: &Self, units: &[usize]| match units {
            [first, second, ..] => Err(linker.files.ambiguous(
                &request,
                [first, second].map(|unit| &linker.sites[*unit].0.path),
                "List only one of them.",
            )),
            _ => Ok(units[0]),
        };
        if let Some(units) = self.by_import_path.get(module) {
            return sole(self, units);
        }
        match self.files.locate(&request) {
            Ok(site) => self.open_module(site).map_err(locate::broken),
            Err(Link::Missing(_) | Link::Broken(_)) if !by_stem.is_empty() => sole(self, &by_stem),
            Err(link) => Err(link),
        }
    }

    /// The other listed files whose paths end most like a module's.
    fn listed_by_stem(&self, unit: usize, module: &str) -> Vec<usize> {
        let segments: Vec<_> =
            module.trim_matches('"').split([':', '/']).filter(|it| !it.is_empty()).map(stem).collect();
        let likeness = |unit: &usize| {
            let own = self.sites[*unit].0.path.iter().rev().map(|part| part.to_string_lossy());
            own.zip(segments.iter().rev()).take_while(|(own, segment)| stem(own) == **segment).count()
        };
        let units = segments
            .last()
            .and_then(|last| self.by_stem.get(*last))
            .into_iter()
            .flatten()
            .copied()
            .filter(|other| *other != unit);
        let most = units.clone().map(|unit| likeness(&unit)).max();
        units.filter(|unit| Some(likeness(unit)) == most).collect()
    }

    fn open_module(&mut self, site: Site) -> Result<usize, Error> {
        if let Some(unit) = self.by_path.get(site.path.as_os_str()) {
            return Ok(*unit);
        }
        let (path, identity) = (site.path.clone(), self.files.identity(&site.path));
        let unit = match self.by_identity.get(&identity) {
            Some(unit) => *unit,
            None => {
                self.check_count()?;
                let (text, scope) = (self.files.read(&path)?, self.new_scope());
                self.joined = [identity.clone()].into();
                self.open(self.files.name(&path), text, site, identity, scope, self.reading.defs.clone(), None)
            }
        };
        self.by_path.insert(path.into(), unit);
        Ok(unit)
    }

    /// Makes one scope of the listed files that no other file imports, and returns it.
    fn join_tops(&mut self, listed: &[usize]) -> usize {
        let scope_of = |unit: &usize| self.layer.units[*unit].scope;
        let mut tops: BTreeSet<_> = listed.iter().map(scope_of).collect();
        if tops.len() > 1 {
            let linked = self.layer.links.iter().filter_map(|((unit, _), link)| match link {
                Link::Unit(target) => Some((*unit, target)),
                _ => None,
            });
            // `#import a` need not be used to say that `a` is a module.
            let named = self.sites.iter().enumerate().flat_map(|(unit, (_, file))| {
                let targets = file.imports().iter().filter_map(|import| self.by_import_path.get(&import.path));
                targets.flatten().map(move |target| (unit, target))
            });
            for (_, target) in linked.chain(named).filter(|(unit, target)| scope_of(unit) != scope_of(target)) {
                tops.remove(&scope_of(target));
            }
        }
        let top = self.new_scope();
        let units: Vec<_> =
            listed.iter().copied().filter(|unit| tops.contains(&self.layer.units[*unit].scope)).collect();
        units.iter().for_each(|unit| self.layer.units[*unit].scope = top);
        self.layer.scopes[top].units = units;
        top
    }

    fn take_layer(&mut self) -> Layer {
        let (first_unit, first_scope) = (self.sites.len(), self.layer.first_scope + self.layer.scopes.len());
        mem::replace(&mut self.layer, Layer { first_unit, first_scope, ..Layer::default() })
    }

    fn next_layer(&mut self, reach: Reach) -> Layer {
        if reach == Reach::Far {
            for (unit, module) in mem::take(&mut self.put_off) {
                self.link(unit, module, reach);
            }
        }
        self.follow(reach, usize::MAX);
        self.take_layer()
    }
}

/// The modules from which a file takes names.
fn modules_named_in(file: &File) -> BTreeSet<String> {
    let mut paths: Vec<_> = file.imports().iter().map(|import| import.path.clone()).collect();
    for path in &file.paths {
        let (first, rest) = scan::split_first(path);
        match file.imports_of(first) {
            [] => paths.push(path.clone()),
            imports => paths.extend(imports.iter().map(|import| format!("{}{rest}", import.path))),
        }
    }
    paths.iter().filter_map(|path| Some(scan::split_last(path)?.0.into())).collect()
}

fn stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.split('.').next().unwrap_or(file)
}
