//! Constants, binding numbers and workgroup sizes.

use std::ops::Range;

use naga::Literal;
use wgsl_layout_core::value::{Value, Width};

use crate::module::Item;
use crate::scan::{self, Keyword};
use crate::slice::Slice;
use crate::snippet::Snippet;
use crate::{Error, ErrorKind, Module};

/// Values, with the file and line of their declaration.
pub struct Located {
    pub values: Vec<Value>,
    pub place: String,
}

impl Module {
    pub fn constant(&self, name: &str) -> Result<Located, Error> {
        let item = match (self.find(name, "constant", |item| item.keyword() == Keyword::Const), self.defs().value(name))
        {
            (Err(error), Some(def)) if error.kind == ErrorKind::NotFound => return def_as_constant(name, def),
            (item, _) => item?,
        };
        let name_token = item.declaration.name..item.declaration.name + 1;
        let name_token = std::slice::from_ref(&name_token);
        // naga drops a constant of abstract type, and converts it only to a type that can hold it.
        let values = match self.evaluate(item, " = (", name_token)? {
            Some(values) => Some(values),
            None => {
                [": i64 = (", ": f64 = ("].iter().find_map(|lead| self.evaluate(item, lead, name_token).ok().flatten())
            }
        };
        let values = values.ok_or_else(|| {
            let error = Error::new(format!("`{name}` is no integer, float or boolean ({})", item.place()));
            error.note("Only those can be compared. Declare its parts as constants of their own.")
        })?;
        Ok(Located { values, place: item.place().to_string() })
    }

    /// A variable's group and binding.
    pub fn binding(&self, name: &str) -> Result<Located, Error> {
        let item = self.find(name, "variable", |item| item.keyword() == Keyword::Var)?;
        let mut arguments = Vec::new();
        for attribute in ["group", "binding"] {
            arguments.push(arguments_of(item, attribute)?.swap_remove(0));
        }
        self.integers(item, &arguments)
    }

    /// An entry point's workgroup size, in all three dimensions.
    pub fn workgroup_size(&self, name: &str) -> Result<Located, Error> {
        let item = self
            .find(name, "entry point", |item| item.keyword() == Keyword::Fn && item.has_attribute("workgroup_size"))?;
        let mut located = self.integers(item, &arguments_of(item, "workgroup_size")?)?;
        located.values.resize(3, Value::Int(1));
        Ok(located)
    }

    fn integers(&self, item: Item, expressions: &[Range<usize>]) -> Result<Located, Error> {
        let values = self.evaluate(item, " = i64(", expressions)?;
        let values = values
            .ok_or_else(|| Error::new(format!("an attribute of `{}` is no integer ({})", item.name(), item.place())))?;
        Ok(Located { values, place: item.place().to_string() })
    }

    /// The value of each expression, if all are scalars of a concrete type.
    fn evaluate(&self, item: Item, lead: &str, expressions: &[Range<usize>]) -> Result<Option<Vec<Value>>, Error> {
        let probes: Vec<_> = expressions
            .iter()
            .enumerate()
            .map(|(number, tokens)| Snippet::constant(item.file, number, lead, tokens.clone()))
            .collect();
        let mut slice = Slice::new(self).with_overrides();
        for probe in &probes {
            slice.add(item.file, probe)?;
        }
        let values: Vec<_> = slice.lower()?.probed().into_values().map(value).collect();
        Ok((values.len() == probes.len()).then_some(values))
    }
}

fn def_as_constant(name: &str, text: &str) -> Result<Located, Error> {
    let integer = || scan::number(text).map(Value::Int);
    let float = || {
        text.trim_end_matches('f').parse().ok().filter(|it: &f64| it.is_finite()).map(|it| Value::Float(it, Width::F64))
    };
    let value = text.parse().ok().map(Value::Bool).or_else(integer).or_else(float);
    let value = value.ok_or_else(|| {
        Error::new(format!("the def `{name}` is `{text}`, which is no number or boolean")).not_found()
    })?;
    Ok(Located { values: vec![value], place: "a def".into() })
}

/// The arguments of an attribute; at least one.
fn arguments_of(item: Item, name: &str) -> Result<Vec<Range<usize>>, Error> {
    let arguments =
        item.file.attribute(item.declaration, name).map(|attribute| item.file.arguments(attribute.arguments.clone()));
    arguments
        .filter(|arguments| !arguments.is_empty())
        .ok_or_else(|| Error::new(format!("`{}` has no `@{name}(..)` ({})", item.name(), item.place())))
}

fn value(literal: Literal) -> Value {
    match literal {
        Literal::Bool(value) => Value::Bool(value),
        Literal::U16(value) => Value::Int(value.into()),
        Literal::I16(value) => Value::Int(value.into()),
        Literal::U32(value) => Value::Int(value.into()),
        Literal::I32(value) => Value::Int(value.into()),
        Literal::U64(value) => Value::Int(value.into()),
        Literal::I64(value) | Literal::AbstractInt(value) => Value::Int(value.into()),
        Literal::F16(value) => Value::Float(value.into(), Width::F16),
        Literal::F32(value) => Value::Float(value.into(), Width::F32),
        Literal::F64(value) | Literal::AbstractFloat(value) => Value::Float(value, Width::F64),
    }
}
