//! The scalars of a struct, each with the way to it in both languages.

use wgsl_layout::{Layout, Scalar};
use wgsl_layout_tests::model::{Model, Type};

#[derive(Clone, Debug)]
pub struct Leaf {
    pub scalar: Scalar,
    pub is_atomic: bool,
    /// An expression in the shader, such as `data.m_a[1][2]`.
    pub wgsl: String,
    /// The same in Rust, where a matrix may be flat: `data.m_a[6]`.
    pub rust: String,
    /// In the Rust struct.
    pub offset: usize,
}

impl Leaf {
    /// The scalars of the model's root, which both languages call `data`, in the model's order.
    pub fn all(model: &Model, layout: &Layout) -> Vec<Self> {
        let (wgsl, rust) = ("data".into(), "data".into());
        let mut leaves = Vec::new();
        Place { wgsl, rust, offset: 0, layout }.walk(model, &Type::Struct(model.root()), &mut leaves);
        leaves
    }
}

struct Place<'a> {
    wgsl: String,
    rust: String,
    offset: usize,
    layout: &'a Layout<'a>,
}

impl Place<'_> {
    fn walk(self, model: &Model, ty: &Type, leaves: &mut Vec<Leaf>) {
        let mut elements = |element: &Type, count| {
            for index in 0..count {
                self.element(format!("[{index}]"), index).walk(model, element, leaves);
            }
        };
        match *ty {
            Type::Vector(scalar, lanes) => elements(&Type::Scalar(scalar), lanes),
            Type::Array(ref element, count) => elements(element, count),
            Type::Matrix { scalar, columns, rows } => match self.layout.elements() {
                Some((element, len)) if element.scalar().is_some() => {
                    for (column, row) in (0..columns * rows).map(|nth| (nth / rows, nth % rows)) {
                        self.element(format!("[{column}][{row}]"), column * (len / columns) + row).walk(
                            model,
                            &Type::Scalar(scalar),
                            leaves,
                        );
                    }
                }
                _ => elements(&Type::Vector(scalar, rows), columns),
            },
            Type::Struct(index) => {
                for member in &model.structs[index].members {
                    self.field(&member.name).walk(model, &member.ty, leaves);
                }
            }
            Type::Scalar(scalar) | Type::Atomic(scalar) => leaves.push(Leaf {
                scalar,
                is_atomic: matches!(ty, Type::Atomic(_)),
                wgsl: self.wgsl,
                rust: self.rust,
                offset: self.offset,
            }),
        }
    }

    fn element(&self, wgsl_indices: String, rust_index: usize) -> Self {
        let (layout, _) = self.layout.elements().unwrap();
        Self {
            wgsl: format!("{}{wgsl_indices}", self.wgsl),
            rust: format!("{}[{rust_index}]", self.rust),
            offset: self.offset + rust_index * layout.size(),
            layout,
        }
    }

    fn field(&self, name: &str) -> Self {
        let field = self.layout.field(name).unwrap();
        Self {
            wgsl: format!("{}.{name}", self.wgsl),
            rust: format!("{}.{name}", self.rust),
            offset: self.offset + field.offset(),
            layout: field.layout(),
        }
    }
}
