//! From the path of a module, as one file writes it, to the file that it is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use wgsl_layout_core::names;

use super::files::Files;
use super::packages::{Crates, WeslDependency};
use super::paths;
use crate::graph::{Explanation, Link, Reach};
use crate::{Error, ErrorKind, Place, disk, scan};

/// In WESL's order of preference.
const EXTENSIONS: [&str; 2] = ["wesl", "wgsl"];
/// The file of a package's root module, without its extension.
const ROOT_MODULE: &str = "package";

/// Where a file is.
#[derive(Clone)]
pub(super) struct Site {
    pub path: PathBuf,
    /// The folder at which its `package::` starts, if that is known.
    pub root: Option<PathBuf>,
}

pub(super) struct Request<'r> {
    pub from: &'r Site,
    pub module: &'r str,
    /// The check's own `root`.
    pub root: Option<&'r Path>,
    /// The module may be one that names itself, as in naga_oil.
    pub may_be_claimed: bool,
    pub reach: Reach,
}

/// The file, or the link that says why there is none.
type Outcome = Result<Site, Link>;

impl Files {
    pub fn locate(&mut self, request: &Request) -> Outcome {
        let (first, rest) = scan::split_first(request.module);
        let segments: Vec<_> = request.module.split("::").collect();
        if let Some(asset) = first.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|_| rest.is_empty()) {
            return match asset.strip_prefix("embedded://").and_then(|path| path.split_once('/')) {
                Some((name, path)) => self.in_package(request, name, &[path.into()]),
                None => self.in_own_package(request, &[asset.trim_start_matches('/').into()]),
            };
        }
        if request.may_be_claimed {
            if let Some(site) = self.claimed_nearby(request)? {
                return Ok(site);
            }
        }
        match first {
            "package" => self.in_own_package(request, &module_files(&segments[1..])),
            "super" => self.above(request, &segments),
            _ if request.may_be_claimed && request.reach != Reach::Far => Err(Link::Later),
            _ if request.may_be_claimed => match self.claimed_in_dependency(request, first)? {
                Some(site) => Ok(site),
                // A file whose only sign is a path may be WESL after all.
                None => self
                    .in_package(request, first, &module_files(&segments[1..]))
                    .map_err(|_| self.unclaimed(request.module)),
            },
            _ => self.in_package(request, first, &module_files(&segments[1..])),
        }
    }

    /// The folders above a file, up to that of its package.
    fn folders_above<'p>(&self, file: &'p Path) -> Vec<&'p Path> {
        let home = self.home(file);
        let is_within = |folder: &&Path| home.is_none_or(|home| folder.starts_with(home));
        file.ancestors().skip(1).take_while(is_within).collect()
    }

    fn known_root(&self, Request { from, .. }: &Request) -> Result<Option<PathBuf>, Link> {
        if from.root.is_some() {
            return Ok(from.root.clone());
        }
        let mut roots =
            self.folders_above(&from.path).into_iter().filter_map(|folder| self.wesl_root(folder).transpose());
        roots.next().transpose().map_err(broken)
    }

    fn in_own_package(&self, request: &Request, files: &[String]) -> Outcome {
        let roots = match self.known_root(request)? {
            Some(root) => vec![root],
            None => self.folders_above(&request.from.path).into_iter().map(Into::into).collect(),
        };
        let found: Vec<_> = roots.iter().filter_map(|root| self.under(root, files)).collect();
        match &found[..] {
            [site] => Ok(site.clone()),
            [] => Err(self.missing(request, &roots, files)),
            [first, second, ..] => Err(self.ambiguous(
                request,
                [&first.path, &second.path],
                "Say where `package::` starts, with the option `root`.",
            )),
        }
    }

    fn under(&self, root: &Path, files: &[String]) -> Option<Site> {
        let path = files.iter().map(|file| disk::tidy(&root.join(file))).find(|path| self.has(path))?;
        Some(Site { path, root: Some(root.into()) })
    }

    /// Each `super` drops one segment of the file's own module path.
    fn above(&self, request: &Request, segments: &[&str]) -> Outcome {
        let (supers, root) = (segments.iter().take_while(|it| **it == "super").count(), self.known_root(request)?);
        let root = root.filter(|root| request.from.path.starts_with(root));
        let folder = request
            .from
            .path
            .ancestors()
            .nth(supers)
            .filter(|it| root.as_ref().is_none_or(|root| it.starts_with(root)));
        let Some(folder) = folder else {
            let module = request.module.to_owned();
            return Err(Link::Missing(Box::new(move |place| {
                Error::at(place, format_args!("`{module}` leads out of the package's root"))
            })));
        };
        // The module of the folder `a` is `a.wesl`, unless that folder is the root.
        let own = folder.file_name().map(|name| module_files(&[&format!("../{}", name.to_string_lossy())]));
        let mut choices = vec![module_files(&segments[supers..])];
        match &root {
            _ if supers < segments.len() => {}
            Some(root) if root == folder => {}
            Some(_) => choices = own.into_iter().collect(),
            None => choices.extend(own),
        }
        match &choices.iter().filter_map(|files| self.under(folder, files)).collect::<Vec<_>>()[..] {
            [site] => Ok(Site { path: site.path.clone(), root }),
            [] => Err(self.missing(request, &[folder.into()], &choices.concat())),
            [first, second, ..] => Err(self.ambiguous(
                request,
                [&first.path, &second.path],
                "Say where the package starts, with the option `root`.",
            )),
        }
    }

    fn in_package(&self, request: &Request, name: &str, files: &[String]) -> Outcome {
        let home = self.home(&request.from.path);
        let mut renames = self
            .folders_above(&request.from.path)
            .into_iter()
            .filter_map(|it| self.wesl_dependency(it, name).transpose());
        let folders = match renames.next().transpose().map_err(broken)? {
            Some(WeslDependency::Folder(folder)) => [folder].into(),
            Some(WeslDependency::Package(name)) => self.package_folders(request, home, &name)?,
            None => self.package_folders(request, home, name)?,
        };
        match &Vec::from_iter(folders)[..] {
            [folder] => {
                let root = self.root_of(folder).map_err(broken)?;
                self.under(&root, files).ok_or_else(|| self.missing(request, &[root], files))
            }
            [] => Err(self.no_package(request, name)),
            [first, second, ..] => Err(self.ambiguous(
                request,
                [first, second],
                "Depend directly on the one that the program uses, or list its file.",
            )),
        }
    }

    fn package_folders(&self, request: &Request, home: Option<&Path>, name: &str) -> Result<BTreeSet<PathBuf>, Link> {
        match self.own_package(home, name) {
            Some(folder) => Ok([folder].into()),
            None if request.reach != Reach::Far => Err(Link::Later),
            None => Ok(self.dependency(home, name)),
        }
    }

    fn claimed_nearby(&mut self, request: &Request) -> Result<Option<Site>, Link> {
        if let Some(paths) = self.claiming_texts.get(request.module) {
            return Ok(self
                .sole_claim(request, paths)?
                .map(|site| Site { root: request.root.map(Into::into), ..site }));
        }
        let path = &request.from.path;
        let home = self.home(path).or(path.parent()).filter(|_| self.has_disk);
        for folder in [request.root, self.package.clone().as_deref(), home].into_iter().flatten() {
            if let Some(site) = self.claimed_in(request, [folder.into()].into())? {
                return Ok(Some(Site { root: request.root.map(Into::into), ..site }));
            }
        }
        Ok(None)
    }

    fn claimed_in_dependency(&mut self, request: &Request, first: &str) -> Result<Option<Site>, Link> {
        let home = self.home(&request.from.path);
        for which in Crates::LIKELIEST_FIRST {
            if let Some(site) = self.claimed_in(request, self.crates(home, first, which))? {
                return Ok(Some(site));
            }
        }
        Ok(None)
    }

    fn claimed_in(&mut self, request: &Request, folders: BTreeSet<PathBuf>) -> Result<Option<Site>, Link> {
        let paths: Vec<_> = folders.iter().flat_map(|folder| self.claiming(folder, request.module)).collect();
        self.sole_claim(request, &paths)
    }

    fn sole_claim(&self, request: &Request, paths: &[PathBuf]) -> Result<Option<Site>, Link> {
        match paths {
            [] => Ok(None),
            [path] => Ok(Some(Site { path: path.clone(), root: None })),
            [first, second, ..] => Err(self.ambiguous(
                request,
                [first, second],
                "List the one that the program loads, or name its folder with the option `root`.",
            )),
        }
    }

    pub fn ambiguous(&self, request: &Request, files: [&PathBuf; 2], remedy: &'static str) -> Link {
        let [first, second] = files.map(|path| self.name(path));
        let cause = format!("`{}` may be `{first}` or `{second}`", request.module);
        Link::Broken(Box::new(move |place| Error::at(place, &cause).note(remedy)))
    }

    fn missing(&self, request: &Request, roots: &[PathBuf], files: &[String]) -> Link {
        let (module, roots, files, all) =
            (request.module.to_owned(), roots.to_vec(), files.to_vec(), self.for_messages());
        Link::Missing(Box::new(move |place| {
            let mut error = Error::at(place, format_args!("there is no module `{module}`"));
            let (Some(root), Some(file)) = (roots.first(), files.first()) else {
                return error;
            };
            let above = if roots.len() > 1 { ", or in a folder above it" } else { "" };
            error = error.note(format_args!("It would be `{}` in `{}`{above}.", files.join("` or `"), all.name(root)));
            let path = disk::tidy(&root.join(file));
            match all.has_disk.then(|| paths::most_like(all.base(), &all.name(&path), &path)).flatten() {
                Some(like) => error.note(format_args!("Did you mean `{like}`?")),
                None => error,
            }
            .note("If modules start at another folder, name it with the option `root`.")
        }))
    }

    fn unclaimed(&self, module: &str) -> Link {
        let (module, claims) = (module.to_owned(), self.all_claims());
        Link::Missing(Box::new(move |place| {
            let error = Error::at(place, format_args!("there is no module `{module}`"));
            let known = claims.iter().flat_map(|claims| claims.keys()).map(String::as_str);
            let error = names::nearest(&module, known)
                .iter()
                .fold(error, |error, it| error.note(format_args!("Did you mean `{it}`?")));
            error.note(format_args!(
                "No shader of this crate or of its dependencies says `#define_import_path {module}`. If the program names the module itself, list that module's file too."
            ))
        }))
    }

    fn no_package(&self, request: &Request, name: &str) -> Link {
        let cause = format!("there is no package `{name}` to hold `{}`", request.module);
        let remedy = match self.package {
            Some(_) => format!(
                "A path starts with `package`, `super` or the name of a Cargo dependency. If the program adds `{name}` itself, list that module's file too."
            ),
            None => "Say where it is, with `Shader::package`.".into(),
        };
        Link::Missing(Box::new(move |place| Error::at(place, &cause).note(&remedy)))
    }
}

/// The files that a WESL module may be, from its package's root.
fn module_files(segments: &[&str]) -> Vec<String> {
    let stem = if segments.is_empty() { ROOT_MODULE.into() } else { segments.join("/") };
    EXTENSIONS.map(|extension| format!("{stem}.{extension}")).into()
}

/// An import that leads to a file which cannot be read.
pub(super) fn broken(error: Error) -> Link {
    let explain: Explanation = Box::new(move |place: Place| match error.kind {
        ErrorKind::Option => error.clone(),
        _ => error.clone().note(format_args!("It is imported at {place}.")).placed(place),
    });
    Link::Broken(explain)
}
