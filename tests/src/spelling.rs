//! Obeys the spelling that a message offers for a [`Model`].

use wgsl_layout::Scalar;

use crate::model::{Member, Model, Type};

/// The model with each `// `Struct.member` .. becomes` of the message carried out, if it has any.
pub fn obey(model: &Model, message: &str) -> Option<Model> {
    let code: String = message.lines().filter_map(|line| Some(format!("{} ", line.strip_prefix("    ")?))).collect();
    let mut obeyed = None;
    for edit in code.split("// `").skip(1) {
        let (path, rest) = edit.split_once('`').unwrap();
        let (owner, name) = path.split_once('.').unwrap();
        let declarations = rest.split_once("becomes ").unwrap().1;

        let structs = &mut obeyed.get_or_insert_with(|| model.clone()).structs;
        let members = &mut structs.iter_mut().find(|each| each.name == owner).unwrap().members;
        let index = members.iter().position(|member| member.name == name).unwrap();
        members.splice(index..=index, parse_members(model, declarations));
    }
    obeyed
}

fn parse_members(model: &Model, mut text: &str) -> Vec<Member> {
    let mut members = Vec::new();
    while let Some((name, rest)) = text.split_once(": ") {
        let end = rest.find(": ").unwrap_or(rest.len());
        let (ty, _) = rest[..end].rsplit_once(',').unwrap();
        // A mirror has fields named `_pad0` of its own.
        let name = name.trim().replace("_pad", "_member_pad");
        members.push(Member { name, ty: parse_type(model, ty), size: None, align: None });
        text = &rest[ty.len() + 1..];
    }
    members
}

fn parse_type(model: &Model, text: &str) -> Type {
    let scalar = |name: &str| {
        use Scalar::*;
        [F16, F32, F64, U16, U32, U64, I16, I32, I64].into_iter().find(|scalar| scalar.name() == name).unwrap()
    };
    let Some((generic, argument)) = text.strip_suffix('>').and_then(|text| text.split_once('<')) else {
        let index = model.structs.iter().position(|each| each.name == text);
        return index.map_or_else(|| Type::Scalar(scalar(text)), Type::Struct);
    };
    let digits: Vec<_> = generic.chars().filter_map(|c| Some(c.to_digit(10)? as usize)).collect();
    match (generic, &digits[..]) {
        ("array", _) => {
            let (element, count) = argument.rsplit_once(", ").unwrap();
            Type::Array(Box::new(parse_type(model, element)), count.parse().unwrap())
        }
        (_, &[columns, rows]) => Type::Matrix { scalar: scalar(argument), columns, rows },
        (_, &[lanes]) => Type::Vector(scalar(argument), lanes),
        _ => Type::Atomic(scalar(argument)),
    }
}
