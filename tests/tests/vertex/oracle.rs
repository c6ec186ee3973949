//! Follows the bytes from a struct through a table to the shader's inputs, as a GPU would. It uses
//! nothing of the library.

use crate::program::{Entry, Field};

/// One scalar of a struct: its field's name, and its position in that field.
pub type Lane = (String, usize);

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub location: usize,
    pub scalar: &'static str,
    pub lanes: usize,
    /// What its author wants it to get. Nothing, if another buffer feeds it.
    pub meant: Vec<Lane>,
}

pub fn width(scalar: &str) -> usize {
    scalar[1..].parse::<usize>().unwrap() / 8
}

/// Where `repr(C)` puts each scalar, and the struct's size.
pub fn place(fields: &[Field]) -> (Vec<(usize, &'static str, Lane)>, usize) {
    let (mut scalars, mut end, mut align) = (Vec::new(), 0usize, 1);
    for Field { name, ty, .. } in fields {
        align = align.max(width(ty.scalar));
        end = end.next_multiple_of(width(ty.scalar));
        for lane in 0..ty.lanes * ty.columns {
            scalars.push((end, ty.scalar, (name.clone(), lane)));
            end += width(ty.scalar);
        }
    }
    (scalars, end.next_multiple_of(align))
}

/// A format's stored scalar, how many of it, and the scalar that the shader gets.
pub fn decode(format: &str) -> (String, usize, &'static str) {
    let (family, count) = format.split_once('x').map_or((format, 1), |(family, n)| (family, n.parse().unwrap()));
    let (kind, bits) = family.split_at(family.find(|letter: char| letter.is_ascii_digit()).unwrap());
    let (stored, given) = match kind {
        "uint" => ('u', "u32"),
        "sint" => ('i', "i32"),
        "unorm" => ('u', "f32"),
        "snorm" => ('i', "f32"),
        _ => ('f', "f32"),
    };
    (format!("{stored}{bits}"), count, given)
}

pub fn size(format: &str) -> usize {
    let (stored, count, _) = decode(format);
    width(&stored) * count
}

/// The scalars that an input gets, unless the pipeline is refused or a component is not one scalar
/// of the type that the format takes it for.
pub fn fetch(fields: &[Field], table: &[Entry], input: &Input) -> Option<Vec<Lane>> {
    let (scalars, stride) = place(fields);
    let [entry] = table.iter().filter(|entry| entry.location == input.location).collect::<Vec<_>>()[..] else {
        return None;
    };
    let ((stored, count, given), size) = (decode(&entry.format), size(&entry.format));
    if given != input.scalar || stride % 4 != 0 || entry.offset % size.min(4) != 0 || entry.offset + size > stride {
        return None;
    }
    let component = |index| {
        let found =
            scalars.iter().find(|(at, scalar, _)| *at == entry.offset + index * width(&stored) && *scalar == stored);
        found.map(|(.., lane)| lane.clone())
    };
    (0..count.min(input.lanes)).map(component).collect()
}

pub fn agrees(fields: &[Field], table: &[Entry], inputs: &[Input]) -> bool {
    let mut own = inputs.iter().filter(|input| !input.meant.is_empty());
    own.all(|input| fetch(fields, table, input).as_ref() == Some(&input.meant))
}
