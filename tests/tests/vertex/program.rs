//! A user's struct and table as data, and the build's verdict on them, without rustc.

use std::array;

use wgsl_layout::{Layout, Scalar};
use wgsl_layout_core::buffer::{Owner, Room};
use wgsl_layout_core::declaration::Written;
use wgsl_layout_core::format::Format;
use wgsl_layout_core::job::Job;
use wgsl_layout_core::layout::{self, FieldOptions, GROUP, Group, TypeOptions};
use wgsl_layout_core::slot::Slot;
use wgsl_layout_core::table::Table;
use wgsl_layout_core::text::{CAPACITY, Text};
use wgsl_layout_core::vertex::{self, Attributes, Locations, Source, VertexAnnotation};
use wgsl_layout_reader::{Device, Request, ShaderSource, Subject};

/// A scalar, a vector of them, or a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub scalar: &'static str,
    pub lanes: usize,
    pub columns: usize,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    /// What stands in its `#[wgsl(..)]`.
    pub options: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub location: usize,
    /// By WebGPU's name.
    pub format: String,
    pub offset: usize,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub shader: String,
    pub fields: Vec<Field>,
    pub locations: Option<Vec<u32>>,
    pub table: Option<Vec<Entry>>,
}

impl Type {
    pub fn spell(self) -> String {
        let array = |element: String, len| if len == 1 { element } else { format!("[{element}; {len}]") };
        array(array(self.scalar.replace("f16", "half::f16"), self.lanes), self.columns)
    }

    pub fn parse(text: &str) -> Self {
        let mut words = text.trim_start_matches('[').trim_start_matches("half::").split([';', ']', ' ']);
        let scalar = scalar_named(words.next().unwrap()).name();
        let mut lens = words.filter_map(|word| word.parse().ok());
        Self { scalar, lanes: lens.next().unwrap_or(1), columns: lens.next().unwrap_or(1) }
    }

    fn layout(self) -> &'static Layout<'static> {
        let array = |element, len| if len == 1 { element } else { leak(layout::array(element, len)) };
        let scalar = scalar_named(self.scalar);
        array(array(leak(layout::scalar(scalar, scalar.size())), self.lanes), self.columns)
    }
}

fn scalar_named(name: &str) -> Scalar {
    Scalar::ALL.into_iter().find(|scalar| scalar.name() == name).unwrap_or_else(|| panic!("no scalar `{name}`"))
}

fn format_named(name: &str) -> Format {
    Format(Format::names().position(|it| it == name).unwrap_or_else(|| panic!("no format `{name}`")))
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn parse_options(text: &str) -> FieldOptions<'static> {
    let (mut options, mut names, mut key) = (FieldOptions::NONE, Vec::new(), "");
    for word in text.to_owned().leak().split([' ', ',', '=', '[', ']']).filter(|word| !word.is_empty()) {
        match (word.strip_prefix('"').map(|word| word.trim_end_matches('"')), key) {
            (Some(name), "name") => names.push(name),
            (Some(format), _) => options.format = Some(format_named(format)),
            (None, _) if word == "padded" => options.padded = true,
            (None, _) if word == "bitcast" => options.bitcast = true,
            (None, _) if matches!(word, "name" | "format" | "location") => key = word,
            (None, _) => options.location = Some(word.parse().unwrap_or_else(|_| panic!("no option `{word}`"))),
        }
    }
    FieldOptions { names: names.leak(), ..options }
}

fn entries(attributes: &Attributes) -> Vec<Entry> {
    let entry = |it: &vertex::Attribute| Entry {
        location: it.location,
        format: Format::names().nth(it.format.0).unwrap().into(),
        offset: it.offset,
    };
    attributes.as_slice().iter().map(entry).collect()
}

impl Program {
    fn layout(&self) -> Layout<'static> {
        let types: &[_] = self.fields.iter().map(|field| field.ty.layout()).collect::<Vec<_>>().leak();
        let line = |Field { options, ty, .. }: &Field| {
            let attributes = &if options.is_empty() { String::new() } else { format!("#[wgsl({options})] ") };
            Written { attributes, visibility: "", ty: &ty.spell() }.to_string()
        };
        let groups = (self.fields.chunks(GROUP).zip(types.chunks(GROUP)))
            .map(|(fields, types)| Group { source: fields.iter().map(line).collect::<String>().leak(), types });
        let (mut end, align) = (0usize, types.iter().map(|ty| ty.align()).max().unwrap_or(1));
        let places = self.fields.iter().zip(types).map(|(field, ty)| {
            end = end.next_multiple_of(ty.align()) + ty.size();
            (&*field.name.clone().leak(), end - ty.size())
        });
        let marked = self.fields.iter().enumerate().filter(|(_, field)| !field.options.is_empty());
        let options = marked.map(|(index, field)| (index, parse_options(&field.options)));
        layout::Struct::new(0, "V", "struct V", places.collect::<Vec<_>>().leak(), groups.collect::<Vec<_>>().leak())
            .options(options.collect::<Vec<_>>().leak())
            .sized(end.next_multiple_of(align), align, &[])
    }

    /// The table that the pipeline gets, or the message.
    pub fn build(&self) -> Result<Vec<Entry>, String> {
        let texts = vec![wgsl_layout_reader::Source::Text { name: "shader".into(), text: self.shader.clone() }];
        let loaded = ShaderSource { texts, ..ShaderSource::default() }.load().ok().unwrap();
        let locations = self.locations.as_deref().map_or(Locations::ALL, Locations::from);
        let table = Request { locations, ..Request::new(&loaded, Subject::Vertex("In"), Device::default()) }.table();
        let attributes = self.table.as_ref().map(|table| {
            let mut attributes = Attributes::EMPTY;
            for Entry { location, format, offset } in table {
                let discriminants = &array::from_fn(|index| index as u32);
                attributes.add_entry(discriminants, format_named(format).0 as u32, *offset as u64, *location as u32);
            }
            attributes
        });
        let (layout, table) = (&self.layout(), Table(table.as_ref().unwrap()));
        let checks = &[VertexAnnotation { table, options: TypeOptions::NONE, attributes: attributes.as_ref() }];

        let (slots, owners, subjects) = (&mut [Slot::EMPTY; 64], &mut [Owner::Missing; 0], &mut [None; 0]);
        let bytes = &mut vec![0; CAPACITY];
        let out = &mut Text::new(bytes);
        let job = Job::Vertex(Source { layout, annotations: checks }, &checks[0]);
        let outcome = job.run(Room { slots, owners, subjects, steps: 0 }, out);
        let outcome = outcome.map(|it| entries(&it)).map_err(|difference| out.since(difference.message_at).to_owned());
        if let Some(plain) = vertex::plain_attributes(layout, &checks[0]) {
            assert_eq!(Ok(entries(&plain)), outcome, "the short way differs for {self:#?}");
        }
        outcome
    }
}
