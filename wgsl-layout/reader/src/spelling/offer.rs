//! The words in which a message offers a spelling.

use std::collections::BTreeSet;

use naga::{Handle, Scalar, Type, TypeInner};

use super::padding::Gap;
use super::{Edit, Form, Needs, Spelling};
use crate::Error;
use crate::bound::Bound;
use crate::lower::Lowered;
use crate::table_writer;

/// The most members that a message rewrites. The next build gives the rest.
const MOST_EDITS: usize = 64;

/// Only immediate data, which holds no arrays, could need more for one gap, and no device has that much.
const MOST_PADDING: usize = 64;

/// What is left of a message's 66 columns for a line of code.
const CODE_WIDTH: usize = 62;

impl Lowered<'_> {
    /// Adds to an error a spelling of the bound type that meets these needs.
    pub fn offer_spelling(&self, error: Error, bound: Bound, needs: Needs) -> Error {
        Spelling::new(self, bound, needs).offer(error)
    }
}

impl Spelling<'_> {
    fn offer(&self, error: Error) -> Error {
        let edits = &self.edits[..self.edits.len().min(MOST_EDITS)];
        let (mut code, mut advice) = (Vec::new(), Vec::new());
        for of_struct in edits.chunk_by(|a, b| a.member.owner == b.member.owner) {
            let owner = of_struct[0].member.owner;
            let mut names = Names::of(self.lowered, owner);
            for edit in of_struct {
                let before = self.padding(edit.before, &mut names);
                let own = self.own_members(edit, &mut names);
                let after = self.padding(edit.after, &mut names);
                advice.extend(advice_on(edit, &own));
                code.push(format!("// `{}` ({}) becomes", self.path_of(edit), edit.member.place()));
                let conditions = conditions_of(edit);
                code.extend([before, own, after].iter().flat_map(|members| lines_of(members, &conditions)));
            }
            if of_struct.iter().any(Edit::is_stage_io) {
                let name = self.lowered.name(owner);
                advice.push(format!("If an entry point uses `{name}`, change a copy of it for the buffer."));
            }
        }
        if edits.len() < self.edits.len() {
            code.push(format!("// and so on, for {} more", self.edits.len() - edits.len()));
        }

        let lead = if self.needs.all_back_ends { "All back ends agree on this spelling" } else { "Write this" };
        let effect = if self.moves { "which Rust must then match" } else { "which moves nothing" };
        let error = code.iter().fold(error.note(format_args!("{lead}, {effect}:")), Error::code);
        advice.iter().fold(error, Error::note)
    }

    fn path_of(&self, edit: &Edit) -> String {
        let (owner, name) = (edit.member.owner, edit.member.name());
        if self.is_probe(owner) { name.into() } else { format!("{}.{name}", self.lowered.name(owner)) }
    }

    /// The names and types of the members that fill a gap.
    fn padding(&self, gap: Option<Gap>, names: &mut Names) -> Vec<(String, String)> {
        // Only a shader that has a 16-bit scalar has a gap for one.
        let mut scalars = self.lowered.module.types.iter().filter_map(|(_, ty)| ty.inner.scalar());
        let half = gap.and_then(|_| scalars.find(|scalar| scalar.width == 2)).map_or("f16", name_of);
        let types = gap.into_iter().flat_map(|gap| gap.types(half, self.needs.no_arrays));
        types.take(MOST_PADDING).map(|ty| (names.padding(), ty)).collect()
    }

    /// The names and types of the members that hold the data.
    fn own_members(&self, edit: &Edit, names: &mut Names) -> Vec<(String, String)> {
        let name = edit.member.name();
        match edit.form {
            Form::Same => vec![(name.into(), edit.member.type_text())],
            Form::Split { count, rows, scalar } => {
                let scalar = name_of(scalar);
                let ty = rows.map_or(scalar.into(), |rows| format!("vec{}<{scalar}>", rows as u8));
                (0..count).map(|index| (names.unused(format!("{name}_{index}")), ty.clone())).collect()
            }
            Form::Packed { rows, scalar } => {
                let row = match scalar.width {
                    2 => "vec4<u32>".into(),
                    4 => format!("vec4<{}>", name_of(scalar)),
                    _ => format!("vec2<{}>", name_of(scalar)),
                };
                let is_array =
                    rows > 1 || matches!(self.lowered.inner(edit.member.laid_out.ty), TypeInner::Array { .. });
                vec![(name.into(), if is_array { format!("array<{row}, {rows}>") } else { row })]
            }
        }
    }
}

fn name_of(scalar: Scalar) -> &'static str {
    table_writer::scalar(scalar).name()
}

/// How each side gets at a member whose type has changed to that of `members`.
fn advice_on(Edit { member, form, .. }: &Edit, members: &[(String, String)]) -> Option<String> {
    let (name, ty) = (member.name(), member.type_text());
    match *form {
        Form::Same => None,
        Form::Split { .. } => {
            let parts: Vec<_> = members.iter().map(|(name, _)| name).collect();
            Some(format!(
                "The shader builds its `{ty}` from those parts, and in Rust `{name}` takes `#[wgsl(name = {parts:?})]`."
            ))
        }
        Form::Packed { scalar: Scalar { width: 2, .. }, .. } => {
            Some(format!("Each `u32` of `{name}`, in Rust too, holds two scalars of the `{ty}`."))
        }
        Form::Packed { .. } => Some(format!("`{name}` holds the scalars of the `{ty}`, in order.")),
    }
}

/// A member's WESL conditions, which must hold for all that replaces it.
fn conditions_of(Edit { member, .. }: &Edit) -> String {
    let attributes = member.syntax.attributes.iter();
    let conditions = attributes.filter(|attribute| matches!(member.file.word(attribute.name), "if" | "elif" | "else"));
    conditions.map(|attribute| member.file.spell(attribute.name - 1..attribute.end) + " ").collect()
}

/// Declarations, as many on a line as fit.
fn lines_of(members: &[(String, String)], attributes: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for (name, ty) in members {
        let declaration = format!("{attributes}{name}: {ty},");
        match lines.last_mut() {
            Some(line) if line.len() + 1 + declaration.len() <= CODE_WIDTH => line.extend([" ", &declaration]),
            _ => lines.push(declaration),
        }
    }
    lines
}

/// Makes up names that a struct does not have yet.
struct Names<'l> {
    lowered: &'l Lowered<'l>,
    taken: BTreeSet<String>,
    next_padding: usize,
}

impl<'l> Names<'l> {
    fn of(lowered: &'l Lowered<'l>, ty: Handle<Type>) -> Self {
        Self {
            lowered,
            taken: lowered.members(ty).iter().map(|member| member.name().into()).collect(),
            next_padding: 0,
        }
    }

    fn unused(&mut self, mut name: String) -> String {
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// A name that the shader reads anywhere would count as data.
    fn padding(&mut self) -> String {
        loop {
            let name = format!("_pad{}", self.next_padding);
            self.next_padding += 1;
            if !self.taken.contains(&name) && !self.lowered.slice.module.reads(&name) {
                return name;
            }
        }
    }
}
