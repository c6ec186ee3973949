//! Reads the struct declarations in HLSL or MSL text, and lays them out.
//!
//! HLSL's constant buffers: a scalar or a vector is aligned to its scalar, and may not cross from one
//! 16-byte row into the next. A struct, each element of an array and each row of a matrix starts a
//! row. Nothing is padded at its end.
//!
//! MSL: as in C, where a vector of three lanes is as large and as aligned as one of four, unless packed.

use std::collections::BTreeMap;

const ROW: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Hlsl,
    Msl,
}

pub struct Declarations<'t> {
    language: Language,
    bodies: BTreeMap<&'t str, &'t str>,
}

struct Laid {
    size: usize,
    align: usize,
    /// The offset of each scalar.
    scalars: Vec<usize>,
}

impl<'t> Declarations<'t> {
    pub fn parse(text: &'t str, language: Language) -> Self {
        let bodies = text.split("struct ").skip(1).filter_map(|declaration| {
            let (name, rest) = declaration.split_once('{')?;
            let (body, rest) = rest.split_once('}')?;
            let typedef = rest.split_once(';')?.0;
            Some((if name.is_empty() { typedef.trim() } else { name.trim() }, body))
        });
        Self { language, bodies: bodies.collect() }
    }

    /// Where each scalar of a struct lies, in order, without naga's own padding.
    pub fn scalar_offsets(&self, name: &str) -> Vec<usize> {
        self.named(name).scalars
    }

    fn named(&self, name: &str) -> Laid {
        match self.bodies.get(name) {
            Some(body) => self.structure(body),
            None => self.built_in(name.trim_start_matches("metal::")),
        }
    }

    fn structure(&self, body: &str) -> Laid {
        let is_hlsl = self.language == Language::Hlsl;
        let mut whole = Laid { size: 0, align: if is_hlsl { ROW } else { 1 }, scalars: Vec::new() };
        for declaration in body.split(';').filter(|declaration| !declaration.trim().is_empty()) {
            let without_semantic = declaration.split(" : ").next().unwrap();
            let mut words = without_semantic.split_whitespace().rev();
            let (declarator, ty) = (words.next().unwrap(), words.next().unwrap());
            let counts = declarator.split('[').skip(1).map(|count| count.trim_end_matches(']').parse().unwrap());
            let counts: Vec<_> = counts.collect();
            let member = counts.iter().rfold(self.named(ty), |element, count| self.array(element, *count));

            let mut offset = whole.size.next_multiple_of(member.align);
            if is_hlsl && offset / ROW != (offset + member.size - 1) / ROW {
                offset = offset.next_multiple_of(ROW);
            }
            if !declarator.starts_with("_pad") && !declarator.starts_with("_end_pad") {
                whole.scalars.extend(member.scalars.iter().map(|scalar| offset + scalar));
            }
            (whole.size, whole.align) = (offset + member.size, whole.align.max(member.align));
        }
        if is_hlsl { whole } else { Laid { size: whole.size.next_multiple_of(whole.align), ..whole } }
    }

    fn array(&self, element: Laid, count: usize) -> Laid {
        let align = if self.language == Language::Hlsl { ROW } else { element.align };
        let stride = element.size.next_multiple_of(align);
        let scalars = (0..count).flat_map(|index| element.scalars.iter().map(move |scalar| index * stride + scalar));
        Laid { size: (count - 1) * stride + element.size, align, scalars: scalars.collect() }
    }

    /// Such as `float`, `packed_half3`, `uint64_t2` or `float4x3`.
    fn built_in(&self, name: &str) -> Laid {
        const WIDTHS: [(&str, usize); 9] = [
            ("char", 1),
            ("half", 2),
            ("int64_t", 8),
            ("uint64_t", 8),
            ("long", 8),
            ("ulong", 8),
            ("int", 4),
            ("uint", 4),
            ("float", 4),
        ];
        let unpacked = name.trim_start_matches("packed_");
        let known = WIDTHS.iter().find_map(|(scalar, width)| Some((unpacked.strip_prefix(scalar)?, *width)));
        let (shape, width) = known.unwrap_or_else(|| panic!("unknown type `{name}`"));
        let vector = |lanes: usize| {
            let scalars = (0..lanes).map(|lane| lane * width).collect();
            let rounded = lanes.next_power_of_two() * width;
            match self.language {
                Language::Msl if unpacked == name => Laid { size: rounded, align: rounded, scalars },
                _ => Laid { size: lanes * width, align: width, scalars },
            }
        };
        match shape.split_once('x') {
            Some((count, lanes)) => self.array(vector(lanes.parse().unwrap()), count.parse().unwrap()),
            None => vector(shape.parse().unwrap_or(1)),
        }
    }
}
