//! Random trees of modules, in which few names must serve for many things.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use wgsl_layout_tests::rng::Rng;

/// The other package, in which a tree's last modules may lie.
pub const DEPENDENCY: &str = "engine";
/// The variable in the top file whose type is compared.
pub const VARIABLE: &str = "subject";

const FLAGS: [&str; 3] = ["FOG", "SHADOWS", "SKINNED"];
const NUMBERS: [&str; 2] = ["LEVEL", "WIDTH"];
const FOLDERS: [&str; 3] = ["pbr", "util", "core_types"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Linker {
    Wesl,
    NagaOil,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Constant,
    Alias,
    Struct,
}

impl Kind {
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Constant => &["COUNT", "LEN", "MOST", "STEPS"],
            Self::Alias => &["Real", "Row", "Cell"],
            Self::Struct => &["Light", "Item", "Data", "Node", "Span"],
        }
    }
}

#[derive(Debug, Default)]
pub struct Module {
    pub segments: Vec<&'static str>,
    pub in_dependency: bool,
    /// From the folder that holds both packages.
    pub file: String,
    /// What naga_oil calls it: a path, or its file in quotes.
    pub import_path: String,
    pub text: String,
}

#[derive(Debug)]
pub struct Tree {
    pub linker: Linker,
    /// Each takes names only from those before it, and the last is the top file.
    pub modules: Vec<Module>,
    pub defs: BTreeMap<&'static str, String>,
    /// It has nothing that a linker reads otherwise than it looks, so it must not be refused.
    pub is_ordinary: bool,
}

impl Tree {
    pub fn random(linker: Linker, rng: &mut Rng) -> Self {
        let mut tree = Self { linker, modules: Vec::new(), defs: BTreeMap::new(), is_ordinary: true };
        for flag in FLAGS {
            tree.defs.extend(
                [Some(true), Some(true), Some(false), None, None][rng.below(5)].map(|on| (flag, on.to_string())),
            );
        }
        tree.defs.extend(NUMBERS.map(|name| (name, rng.between(1, 3).to_string())));

        let (count, may_be_odd) = (rng.between(2, 7), rng.one_in(4));
        let (in_dependency, mut offers) = (if rng.one_in(3) { rng.between(1, count - 1) } else { 0 }, Vec::new());
        for index in 0..count {
            let module = tree.place(index < in_dependency, index == count - 1, rng);
            let mut writer = Writer {
                tree: &mut tree,
                rng,
                may_be_odd,
                offers: &offers,
                module,
                imports: String::new(),
                taken: BTreeSet::new(),
                own: Vec::new(),
            };
            let own = writer.write(index == count - 1);
            let module = writer.module;
            offers.extend(own.into_iter().map(|(kind, name)| Offer { kind, name, module: index }));
            tree.modules.push(module);
        }
        tree
    }

    pub fn top(&self) -> &Module {
        self.modules.last().unwrap()
    }

    fn place(&self, in_dependency: bool, is_top: bool, rng: &mut Rng) -> Module {
        let segments = loop {
            let segments: Vec<_> = (0..rng.between(1, 3)).map(|_| rng.pick(&FOLDERS)).collect();
            if !self.modules.iter().any(|it| it.segments == segments && it.in_dependency == in_dependency) {
                break segments;
            }
        };
        let extension = if self.linker == Linker::Wesl && !rng.one_in(4) { "wesl" } else { "wgsl" };
        let (package, path) =
            (if in_dependency { DEPENDENCY } else { "game" }, format!("{}.{extension}", segments.join("/")));
        // naga_oil's names need have nothing to do with the files'.
        let import_path = match !in_dependency && (is_top || rng.one_in(4)) {
            true => format!("\"{path}\""),
            false => format!("{package}::{}", segments.iter().rev().copied().collect::<Vec<_>>().join("::")),
        };
        Module { file: format!("{package}/{path}"), segments, in_dependency, import_path, text: String::new() }
    }
}

/// A name that can be imported.
#[derive(Clone, Copy)]
struct Offer {
    kind: Kind,
    name: &'static str,
    module: usize,
}

struct Writer<'w> {
    tree: &'w mut Tree,
    rng: &'w mut Rng,
    may_be_odd: bool,
    offers: &'w [Offer],
    module: Module,
    imports: String,
    /// The names that the module has declared or imported.
    taken: BTreeSet<&'static str>,
    /// Those of them that others may import.
    own: Vec<(Kind, &'static str)>,
}

impl Writer<'_> {
    fn write(&mut self, is_top: bool) -> Vec<(Kind, &'static str)> {
        let mut body = String::new();
        for kind in [Kind::Constant, Kind::Constant, Kind::Alias, Kind::Struct, Kind::Struct] {
            // naga_oil refuses an alias in a module.
            let is_possible = kind != Kind::Alias || is_top || !self.is_oil();
            let Some(name) = self.free_name(kind).filter(|_| is_possible) else { continue };
            body += &match self.rng.one_in(4) {
                true => self.choice(|writer| writer.declaration(kind, name)),
                false => self.declaration(kind, name) + "\n",
            };
            self.own.push((kind, name));
        }
        let mut head = String::new();
        if is_top {
            let ty = self.name_of(Kind::Struct).unwrap();
            writeln!(body, "@group(0) @binding(0) var<storage> {VARIABLE}: {ty};").unwrap();
            writeln!(body, "@compute @workgroup_size(1) fn main() {{ let copy = {VARIABLE}; }}").unwrap();
            head = self.defines();
        } else if self.is_oil() && !self.module.import_path.starts_with('"') {
            head = format!("#define_import_path {}\n", self.module.import_path);
        }
        if is_top || self.rng.one_in(4) {
            head += if self.is_oil() { "#import nowhere::Unused\n" } else { "import nowhere::Unused;\n" };
        }
        self.module.text = head + &self.imports + &body;
        std::mem::take(&mut self.own)
    }

    fn is_oil(&self) -> bool {
        self.tree.linker == Linker::NagaOil
    }

    fn is_odd(&mut self) -> bool {
        let is_odd = self.may_be_odd && self.rng.one_in(8);
        self.tree.is_ordinary &= !is_odd;
        is_odd
    }

    fn free_name(&mut self, kind: Kind) -> Option<&'static str> {
        let names = kind.names();
        let name = names
            .iter()
            .cycle()
            .skip(self.rng.below(names.len()))
            .take(names.len())
            .find(|it| !self.taken.contains(*it))?;
        self.taken.insert(name);
        Some(name)
    }

    fn defines(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..if self.is_oil() { self.rng.below(4) } else { 0 } {
            let line = match self.rng.below(4) {
                _ if self.is_odd() => format!("#define {} 2u\n", self.rng.pick(&FLAGS)),
                0 => format!("#define {}\n", self.rng.pick(&FLAGS)),
                1 => format!("#define {} false\n", self.rng.pick(&FLAGS)),
                _ => format!("#define {} {}\n", self.rng.pick(&NUMBERS), self.rng.between(1, 3)),
            };
            text += &if self.rng.one_in(3) { format!("#{}\n{line}#endif\n", self.condition()) } else { line };
        }
        text
    }

    fn condition(&mut self) -> String {
        let [flag, other] = [self.rng.pick(&FLAGS), self.rng.pick(&FLAGS)];
        let comparison =
            format!("{} {} 2", self.rng.pick(&NUMBERS), self.rng.pick(&["==", "!=", "<", "<=", ">", ">="]));
        match (self.tree.linker, self.rng.below(4)) {
            (Linker::Wesl, _) if self.is_odd() => self.rng.pick(&NUMBERS).into(),
            (Linker::Wesl, 0) => format!("!{flag}"),
            (Linker::Wesl, 1) => format!("{flag} && !({other} || false)"),
            (Linker::Wesl, 2) => format!("{flag} || {other}"),
            (Linker::Wesl, _) => flag.into(),
            (_, 0) if self.is_odd() => format!("ifdef {flag} && {other}"),
            (_, _) if self.is_odd() => format!("if {comparison} {} WIDTH == 1", self.rng.pick(&["&&", "||"])),
            (_, 0) => format!("ifndef {flag}"),
            (_, 1) => format!("if {comparison}"),
            _ => format!("ifdef {flag}"),
        }
    }

    /// Two or three branches, of which one holds.
    fn choice(&mut self, mut branch: impl FnMut(&mut Self) -> String) -> String {
        let (first, second, has_middle) = (self.condition(), self.condition(), self.rng.one_in(3));
        let (opening, middle, last, end) = match self.tree.linker {
            Linker::Wesl => (format!("@if({first}) "), format!("@elif({second}) "), "@else ", ""),
            Linker::NagaOil => {
                let lead = if has_middle && self.is_odd() { self.rng.pick(&["el", "else"]) } else { "else " };
                (format!("#{first}\n"), format!("#{lead}{second}\n"), "#else\n", "#endif\n")
            }
        };
        let heads = [Some(opening.as_str()), has_middle.then_some(&middle), Some(last)];
        heads.into_iter().flatten().map(|head| format!("{head}{}\n", branch(self))).collect::<String>() + end
    }

    fn declaration(&mut self, kind: Kind, name: &str) -> String {
        match kind {
            Kind::Constant => format!("const {name}: u32 = {} + {}u;", self.length(), self.rng.below(3)),
            Kind::Alias => format!("alias {name} = {};", self.ty(false)),
            Kind::Struct => {
                let mut members = format!("{}\n", self.member("first"));
                for name in &["second", "third", "fourth"][..self.rng.below(4)] {
                    members += &match (self.rng.below(4), self.tree.linker) {
                        (0, _) => self.choice(|writer| writer.member(name)),
                        (1, Linker::Wesl) => format!("@if({}) {}\n", self.condition(), self.member(name)),
                        (1, Linker::NagaOil) => format!("#{}\n{}\n#endif\n", self.condition(), self.member(name)),
                        _ => self.member(name) + "\n",
                    };
                }
                format!("struct {name} {{\n{members}}}")
            }
        }
    }

    fn member(&mut self, name: &str) -> String {
        let linker = self.tree.linker;
        match linker {
            Linker::NagaOil if self.is_odd() => format!("{} {name}: f32,", self.rng.pick(&["@size(16)", "@align(16)"])),
            Linker::Wesl if self.rng.one_in(12) => format!("@size(16) {name}: f32,"),
            _ if self.rng.one_in(15) => format!("@size(4) {name}: u32,"),
            _ => format!("{name}: {},", self.ty(true)),
        }
    }

    fn ty(&mut self, may_be_struct: bool) -> String {
        let named = match self.rng.below(5) {
            0 => self.name_of(Kind::Alias),
            1 | 2 if may_be_struct => self.name_of(Kind::Struct),
            _ => None,
        };
        let element = named.unwrap_or_else(|| self.rng.pick(&["f32", "u32", "i32", "vec2f", "vec3u", "vec4f"]).into());
        if self.rng.one_in(3) { format!("array<{element}, {}>", self.length()) } else { element }
    }

    fn length(&mut self) -> String {
        match (self.rng.below(6), self.tree.linker) {
            (0, Linker::NagaOil) => format!("#{{{}}}u", self.rng.pick(&NUMBERS)),
            (0, Linker::Wesl) if !self.module.in_dependency => format!("constants::{}", self.rng.pick(&NUMBERS)),
            _ => self.name_of(Kind::Constant).unwrap_or_else(|| format!("{}u", self.rng.between(1, 2))),
        }
    }

    /// How this module writes some earlier declaration of a kind, its own or another's.
    fn name_of(&mut self, kind: Kind) -> Option<String> {
        let own: Vec<_> = self.own.iter().filter(|(other, _)| *other == kind).map(|(_, name)| *name).collect();
        let offers: Vec<_> = self.offers.iter().copied().filter(|offer| offer.kind == kind).collect();
        if offers.is_empty() || self.rng.one_in(3) && !own.is_empty() {
            return (!own.is_empty()).then(|| self.rng.pick(&own).into());
        }
        let offer = self.rng.pick(&offers);
        let (module, name) = (self.path_to(offer.module), offer.name);
        let last = module.rsplit("::").next().unwrap();
        let (way, folder) = (self.rng.below(6), FOLDERS.into_iter().find(|folder| *folder == last));
        let alias = if (1..=3).contains(&way) { self.free_name(kind) } else { None };
        let (import, written) = match (way, alias, folder) {
            (0, ..) if self.taken.insert(name) => match self.rng.below(3) {
                0 if self.is_oil() && !module.starts_with('"') => (format!("{module} {name}"), name.into()),
                _ => (format!("{module}::{name}"), name.into()),
            },
            (1, Some(alias), _) => (format!("{module}::{{\n    {name} as {alias}, // }}\n}}"), alias.into()),
            (2, Some(alias), _) => {
                let imports = self.choice(|writer| {
                    let offer = writer.rng.pick(&offers);
                    let module = writer.path_to(offer.module);
                    writer.import(&format!("{module}::{} as {alias}", offer.name))
                });
                self.imports += &imports;
                return Some(alias.into());
            }
            (3, Some(alias), _) if !self.is_oil() => {
                writeln!(self.imports, "@publish import {module}::{name} as {alias};").unwrap();
                self.own.push((kind, alias));
                return Some(alias.into());
            }
            (4, _, Some(folder)) if self.taken.insert(folder) => (module.clone(), format!("{folder}::{name}")),
            (4, ..) if !module.ends_with("super") && self.taken.insert("other") => {
                (format!("{module} as other"), format!("other::{name}"))
            }
            _ => return Some(format!("{module}::{name}")),
        };
        let import = self.import(&import);
        writeln!(self.imports, "{import}").unwrap();
        Some(written)
    }

    fn import(&self, what: &str) -> String {
        if self.is_oil() { format!("#import {what}") } else { format!("import {what};") }
    }

    fn path_to(&mut self, module: usize) -> String {
        let (from, to) = (&self.module, &self.tree.modules[module]);
        if self.is_oil() {
            return to.import_path.clone();
        }
        let shared =
            from.segments.iter().zip(&to.segments).take_while(|(a, b)| a == b).count().min(from.segments.len() - 1);
        let (lead, rest) = match (from.in_dependency == to.in_dependency, self.rng.one_in(2)) {
            (false, _) => (vec![DEPENDENCY], &to.segments[..]),
            (true, false) => (vec!["package"], &to.segments[..]),
            (true, true) => (vec!["super"; from.segments.len() - shared], &to.segments[shared..]),
        };
        [&lead[..], rest].concat().join("::")
    }
}
