//! From a plan to the text that goes into each Rust file.

use std::collections::BTreeMap;

use crate::dependency::Use;
use crate::edit::{Insertion, Spacing};
use crate::plan::{Check, FieldOption, Plan, TableUse};
use crate::rust::syntax::{self, Table};
use crate::rust::{FileId, Sources, TypeId};
use crate::shaders::Shaders;
use crate::twins::{FieldId, Kind};
use crate::workspace::relative;

pub struct Annotator<'s> {
    pub sources: &'s Sources<'s>,
    pub shaders: &'s Shaders<'s>,
    pub tests_only: bool,
    pub spacing: Spacing,
}

impl Annotator<'_> {
    pub fn insertions(&self, plan: &Plan) -> BTreeMap<FileId, Vec<Insertion>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (&id, checks) in plan {
            let mut on_type = Vec::new();
            for check in checks {
                match check.table {
                    Some(TableUse { file, table, in_place: true }) => {
                        all.entry(file).or_default().extend(self.assertion(id, check, file, table));
                    }
                    _ => on_type.push(check),
                }
            }
            // The options of a field hold for all checks of its type.
            let is_alone = checks.len() == 1 && self.sources[id].derive.is_none();
            all.entry(id.file).or_default().extend(self.attributes(id, &on_type, is_alone));
        }
        all.retain(|_, insertions| !insertions.is_empty());
        all
    }

    fn attributes(&self, id: TypeId, checks: &[&Check], options_on_fields: bool) -> Vec<Insertion> {
        let (definition, library) = (&self.sources[id], self.library(id));
        let (mut attributes, mut insertions) = (Vec::new(), Vec::new());
        for check in checks {
            let mut options = self.shader_options(id.file, check);
            if check.subject.kind != Kind::Struct || check.subject.at.name != definition.name {
                options.insert(1, format!("{} = {:?}", keyword(check), check.subject.at.name));
            }
            options.extend(self.check_options(id.file, check));
            let (on_fields, in_check): (BTreeMap<_, _>, _) =
                field_options(check).into_iter().partition(|((owner, _), _)| options_on_fields && *owner == id);
            for ((_, index), options) in on_fields {
                insertions.push(self.attribute(id, definition.fields[index].start, &format!("wgsl({options})")));
            }
            options.extend(self.fields_option(&in_check));
            attributes.push(options);
        }

        if definition.derive.is_none() {
            let needs_check = matches!(definition.kind, syntax::Kind::ReprC | syntax::Kind::Encase);
            attributes.extend((checks.is_empty() && needs_check).then(|| vec!["describe_only".to_owned()]));
            if let Some(option) = library.crate_option() {
                attributes.resize(attributes.len().max(1), Vec::new());
                attributes[0].push(option);
            }
        }
        let derive = definition.derive.is_none().then(|| format!("derive({}::WgslLayout)", library.path));
        let at = if derive.is_some() { definition.derive_at } else { definition.item_at };
        let attributes =
            derive.into_iter().chain(attributes.iter().map(|options| format!("wgsl({})", options.join(", "))));
        insertions.extend(attributes.map(|attribute| self.attribute(id, at, &attribute)));
        insertions
    }

    /// Wraps a table's stride in a block that checks the table, where all its names are in scope.
    fn assertion(&self, id: TypeId, check: &Check, file: FileId, table: &Table) -> [Insertion; 2] {
        let library = Use::of(self.sources, file, self.tests_only);
        let mut options = vec![format!("{:?}", check.subject.at.name)];
        options.extend(self.check_options(file, check));
        options.extend(self.fields_option(&field_options(check)));
        let mut entries = self.shader_options(file, check);
        entries.extend(library.crate_option());
        entries.push(format!("vertex({}) = {}", options.join(", "), table.vertex.join("::")));

        let condition = self.library(id).condition.or(library.condition).map(|it| format!("#[cfg({it})] "));
        let opening =
            format!("{{ {}{}::assert_wgsl!({});", condition.unwrap_or_default(), library.path, entries.join(", "));
        [(table.stride.start, opening), (table.stride.end, "}".into())].map(|(at, text)| Insertion {
            at,
            text,
            spacing: Spacing::Inline,
        })
    }

    /// `file`, and then `defs`.
    fn shader_options(&self, from: FileId, check: &Check) -> Vec<String> {
        let folder = &self.sources.workspace.packages[self.sources.files[from].package].folder;
        let paths = check.subject.files.iter().map(|id| relative(&self.shaders.files[*id].path, folder));
        let file = format!("file = {}", one_or_list(paths.map(|path| format!("{path:?}"))));
        [file].into_iter().chain(check.defs.map(|defs| format!("defs({})", defs.join(", ")))).collect()
    }

    fn check_options(&self, from: FileId, check: &Check) -> Vec<String> {
        let mut options = Vec::new();
        options.extend(check.subject.space.map(|space| format!("space = {:?}", space.name())));
        options.extend(check.options.size.map(|size| format!("size = {size}")));
        if !check.locations.is_empty() {
            options.push(format!("locations = {}", one_or_list(check.locations.iter().map(|it| format!("{it:?}")))));
        }
        if let Some(TableUse { table, .. }) = check.table {
            options.push(format!("attributes = {}", table.expression));
            let imported = self.sources.files[from].syntax.imports.get("VertexBufferLayout");
            let imported = imported.and_then(|path| path.split_last()).map(|(_, module)| module);
            let module = Some(&table.wgpu[..]).filter(|path| !path.is_empty()).or(imported);
            options.extend(module.filter(|path| *path != ["wgpu"]).map(|path| format!("wgpu = {}", path.join("::"))));
        }
        options
    }

    fn fields_option(&self, fields: &BTreeMap<FieldId, String>) -> Option<String> {
        let entry =
            |(&(id, index), options): (&FieldId, _)| format!("{}({options})", self.sources[id].fields[index].name);
        (!fields.is_empty()).then(|| format!("fields({})", fields.iter().map(entry).collect::<Vec<_>>().join(", ")))
    }

    fn attribute(&self, id: TypeId, at: usize, content: &str) -> Insertion {
        let text = match self.library(id).condition {
            Some(condition) => format!("#[cfg_attr({condition}, {content})]"),
            None => format!("#[{content}]"),
        };
        Insertion { at, text, spacing: self.spacing }
    }

    /// An attribute must stand under the condition of the derive that reads it.
    fn library(&self, id: TypeId) -> Use {
        let library = Use::of(self.sources, id.file, self.tests_only);
        match &self.sources[id].derive {
            Some(derive) => Use { condition: derive.condition.clone(), ..library },
            None => library,
        }
    }
}

fn keyword(check: &Check) -> &'static str {
    match check.subject.kind {
        Kind::Struct => "struct",
        Kind::Var => "var",
        Kind::Vertex => "vertex",
    }
}

/// The options of each field that has any.
fn field_options(check: &Check) -> BTreeMap<FieldId, String> {
    let mut all = BTreeMap::<_, Vec<String>>::new();
    for (field, members) in check.guesses.iter().filter(|_| check.table.is_none()) {
        all.insert(*field, vec![format!("name = {}", one_or_list(members.iter().map(|it| format!("{it:?}"))))]);
    }
    for (field, option) in &check.options.fields {
        all.entry(*field).or_default().push(match option {
            FieldOption::Flatten => "flatten".into(),
            FieldOption::Bitcast => "bitcast".into(),
            FieldOption::Padded => "padded".into(),
            FieldOption::Data => format!("name = {:?}", check.subject.at.name),
        });
    }
    all.into_iter().map(|(field, options)| (field, options.join(", "))).collect()
}

fn one_or_list(values: impl Iterator<Item = String>) -> String {
    match values.collect::<Vec<_>>().as_slice() {
        [one] => one.clone(),
        many => format!("[{}]", many.join(", ")),
    }
}
