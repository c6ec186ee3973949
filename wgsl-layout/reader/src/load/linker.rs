//! Opening a shader's files, and all that they include and import.
//!
//! Every import in a layer is followed, since a variable or a function in any module may bear on a
//! check. One that leads nowhere is only noted, and becomes an error if a check needs it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use super::files::Files;
use super::list::{self, Names, Text};
use super::locate::{self, Request, Site};
use super::{ShaderSource, paths};
use crate::cargo::Settings;
use crate::disk::{self, Watch};
use crate::graph::{Graph, LaterLayer, Layer, Link, Reach, Scope, Unit};
use crate::scan::{self, Defs, Dialect, Doubt, File, Reading};
use crate::{Culprit, Error, ErrorKind, Place, limits};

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
    listed: Vec<Text>,
    names: Names,
    include_depth: usize,
}

/// Where a file is about to be scanned.
struct Entry {
    scope: usize,
    /// The folder at which its `package::` starts, if that is known.
    root: Option<PathBuf>,
    defs: Defs,
    /// The undecided condition of its `#include`.
    doubt: Option<Doubt>,
}

pub(super) fn link(source: &ShaderSource, settings: &Settings, watch: &Arc<Watch>) -> Result<Graph, Vec<Error>> {
    let mut files = Files::new(source, watch);
    let (root, defs) = root_and_defs(source, settings, &files).map_err(|error| vec![error])?;
    let listed = list::read(source, &mut files)?;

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

impl Linker {
    fn new(files: Files, root: Option<PathBuf>, reading: Reading, listed: Vec<Text>) -> Self {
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
            names: Names::default(),
            include_depth: 0,
        }
    }

    /// Each is read under the defs that the one before it leaves.
    fn open_listed(&mut self) {
        for text in self.listed.clone() {
            if self.joined.insert(text.identity.clone()) {
                let root = self.root.clone().filter(|root| !self.files.is_in_another_package(&text.path, root));
                let unit = self.open_alone(text, root);
                self.reading.defs = self.sites[unit].1.defs.clone();
            }
        }
        for (unit, (site, file)) in self.sites.iter().enumerate() {
            match &file.directives.import_path {
                Some(module) => self.names.add_claim(unit, module),
                None if self.listed.len() > 1 => self.names.add_file(unit, &site.path),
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
        // naga_oil has no `#include`, so a shader with one goes through another tool.
        let may_be_the_crates = has_lines && files().all(|file| file.defs_after_includes.is_empty());
        files().any(|file| file.directives.has_naga_oil) || has_paths || may_be_the_crates && self.files.uses_naga_oil()
    }

    fn new_scope(&mut self) -> usize {
        self.layer.scopes.push(Scope::default());
        self.layer.first_scope + self.layer.scopes.len() - 1
    }

    fn open_alone(&mut self, text: Text, root: Option<PathBuf>) -> usize {
        let scope = self.new_scope();
        self.open(text, Entry { scope, root, defs: self.reading.defs.clone(), doubt: None })
    }

    /// Scans a file into a scope, after the files that it includes.
    fn open(&mut self, Text { name, path, text, identity }: Text, Entry { scope, root, defs, doubt }: Entry) -> usize {
        // A file is known by its address, so one that two modules include is scanned for each.
        let is_shared = self.files.package.is_some()
            && !self.by_identity.contains_key(&identity)
            && !self.files.texts.contains_key(&path);
        let (reading, mut lost_include) = (Reading { dialect: self.reading.dialect, defs }, None);
        let file = Files::scan(is_shared.then_some(&path), name.clone(), text, reading, &mut |include| {
            let entry =
                Entry { scope, root: root.clone(), defs: include.defs.clone(), doubt: include.doubt.or(doubt.clone()) };
            let place = Place { file: name.clone(), line: include.line };
            self.include(&path, include.path, &place, entry).unwrap_or_else(|| {
                let cause =
                    format!("`{}` is no UTF-8 file beside the one that includes it, nor under `root`", include.path);
                lost_include.get_or_insert(Error::at(place, cause));
                include.defs
            })
        });

        let unit = self.sites.len();
        let loses_attributes = file.directives.import_path.is_some();
        self.layer.add(Unit { file: Arc::clone(&file), scope, doubt, loses_attributes, lost_include });
        self.by_identity.entry(identity).or_insert(unit);
        self.sites.push((Site { path, root }, file));
        unit
    }

    /// Returns the defs that hold after an `#include`, if it can be followed.
    fn include(&mut self, from: &Path, written: &str, place: &Place, mut entry: Entry) -> Option<Defs> {
        let folders = from.parent().into_iter().chain(self.root.as_deref());
        let path = folders.map(|folder| disk::tidy(&folder.join(written))).find(|path| self.files.has(path))?;
        let identity = self.files.identity(&path);
        if self.joined.contains(&identity) {
            if let Some(unit) = self.by_identity.get(&identity).and_then(|unit| self.layer.unit_mut(*unit)) {
                unit.doubt.take_if(|_| entry.doubt.is_none() && unit.scope == entry.scope);
            }
            return Some(entry.defs);
        } else if self.include_depth == limits::IMPORT_DEPTH {
            let cause = format!("files include one another deeper than the limit of {}", limits::IMPORT_DEPTH);
            self.layer.past_limit.get_or_insert(Error::at(place.clone(), cause));
            return None;
        }
        self.check_count(self.sites.len() + self.include_depth).ok()?;
        let text = match self.listed.iter().find(|listed| listed.identity == identity) {
            // A listed file is part of the shader whatever the condition.
            Some(listed) => {
                entry.doubt = None;
                listed.clone()
            }
            None => Text { name: self.files.name(&path), text: self.files.read(&path).ok()?, path, identity },
        };
        self.joined.insert(text.identity.clone());

        let before = entry.doubt.is_some().then(|| entry.defs.clone());
        self.include_depth += 1;
        let unit = self.open(text, entry);
        self.include_depth -= 1;
        let after = self.sites[unit].1.defs.clone();
        Some(match before {
            Some(mut before) => {
                before.doubt_changes(after);
                before
            }
            None => after,
        })
    }

    /// Fails if there can be no file beyond this many.
    fn check_count(&mut self, files: usize) -> Result<(), Error> {
        if files < limits::FILES {
            return Ok(());
        }
        let error = Error::new(format!("the shader has more than the limit of {} files", limits::FILES));
        Err(self.layer.past_limit.get_or_insert(error.note("Check a file that imports fewer.")).clone())
    }

    /// Links the units below `end` that are not linked yet, and among them those that they lead to.
    fn follow(&mut self, reach: Reach, end: usize) {
        while self.linked < self.sites.len().min(end) && self.layer.past_limit.is_none() {
            let modules = modules_named_in(&self.sites[self.linked].1);
            if self.check_count(modules.len()).is_err() {
                return;
            }
            for module in modules {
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
        let by_stem = self.names.most_like(unit, module);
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
        if let units @ [_, ..] = self.names.claiming(module) {
            return sole(self, units);
        }
        match self.files.locate(&request) {
            Ok(site) => self.open_module(site).map_err(locate::broken),
            Err(Link::Missing(_) | Link::Broken(_)) if !by_stem.is_empty() => sole(self, &by_stem),
            Err(link) => Err(link),
        }
    }

    fn open_module(&mut self, site: Site) -> Result<usize, Error> {
        if let Some(unit) = self.by_path.get(site.path.as_os_str()) {
            return Ok(*unit);
        }
        let (path, identity) = (site.path.clone(), self.files.identity(&site.path));
        let unit = match self.by_identity.get(&identity) {
            Some(unit) => *unit,
            None => {
                self.check_count(self.sites.len())?;
                self.joined = [identity.clone()].into();
                let text =
                    Text { name: self.files.name(&path), text: self.files.read(&path)?, path: site.path, identity };
                self.open_alone(text, site.root)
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
                let targets = file.imports().iter().flat_map(|import| self.names.claiming(&import.path));
                targets.map(move |target| (unit, target))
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
            imports => {
                paths.extend(imports.iter().take(limits::NAMESAKES).map(|import| format!("{}{rest}", import.path)))
            }
        }
    }
    paths.iter().filter_map(|path| Some(scan::split_last(path)?.0.into())).collect()
}
