//! The property that reading a shader in slices changes nothing: for any shader that naga accepts
//! whole, a mirror of naga's own layout for each struct agrees, and one with a shifted field does not.

use std::collections::HashMap;

use naga::{ArraySize, Handle, ScalarKind, TypeInner};
use wgsl_layout::{Check, Scalar, Shader};

use crate::mirror::{Field, Mirror, Struct, Type};

/// What became of the structs of some shaders.
#[derive(Debug, Default)]
pub struct Tally {
    pub shaders: usize,
    pub agreed: usize,
    /// The first lines of refusals that blame the shader alone, such as a broken rule.
    pub refused: Vec<String>,
    /// Structs whose layouts differ between the two readings.
    pub differed: Vec<String>,
}

impl Tally {
    /// Compares the structs of a shader, if naga accepts it.
    pub fn add(&mut self, name: &str, source: &str) {
        let Ok(module) = naga::front::wgsl::parse_str(source) else { return };
        let shader = Shader::named(name, source).max_uniform_size(u64::MAX);
        self.shaders += 1;
        for (handle, ty) in module.types.iter() {
            let is_declared = module.types.get_span(handle).is_defined();
            let (TypeInner::Struct { .. }, Some(name), true) = (&ty.inner, &ty.name, is_declared) else { continue };
            let mut builder =
                Builder { module: &module, mirror: Mirror { structs: Vec::new() }, known: HashMap::new() };
            if builder.ty(handle, false).is_none() {
                continue;
            }
            let check = |mirror: &Mirror| shader.check_layout(mirror.layout(), &Check::structure(name));
            match check(&builder.mirror) {
                Err(error) if error.path().is_none() => self.refused.push(error.cause_line().into()),
                Err(error) => self.differed.push(error.to_string()),
                Ok(()) => {
                    builder.mirror.structs.last_mut().unwrap().fields.insert(0, Field::padding("_pad_shift".into(), 4));
                    match check(&builder.mirror) {
                        Ok(()) => self.differed.push(format!("a shifted `{name}` was accepted")),
                        Err(_) => self.agreed += 1,
                    }
                }
            }
        }
    }
}

struct Builder<'m> {
    module: &'m naga::Module,
    mirror: Mirror,
    known: HashMap<Handle<naga::Type>, usize>,
}

impl Builder<'_> {
    /// Nothing if the type cannot lie in a buffer.
    fn ty(&mut self, handle: Handle<naga::Type>, in_array: bool) -> Option<Type> {
        let lanes = |of, count: usize| Some(Type::Array(Box::new(Type::Scalar(scalar(of)?)), count));
        match self.module.types[handle].inner {
            TypeInner::Scalar(of) | TypeInner::Atomic(of) => scalar(of).map(Type::Scalar),
            TypeInner::Vector { size, scalar } if in_array => lanes(scalar, (size as usize).next_power_of_two()),
            TypeInner::Vector { size, scalar } => lanes(scalar, size as usize),
            TypeInner::Matrix { columns, rows, scalar } => {
                lanes(scalar, columns as usize * (rows as usize).next_power_of_two())
            }
            TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                Some(Type::Array(Box::new(self.ty(base, true)?), count.get() as usize))
            }
            TypeInner::Struct { .. } if self.known.contains_key(&handle) => Some(Type::Struct(self.known[&handle])),
            TypeInner::Struct { ref members, span } => {
                let (mut fields, mut end, mut size) = (Vec::new(), 0, span as usize);
                for member in members {
                    let inner = &self.module.types[member.ty].inner;
                    if let TypeInner::Array { size: ArraySize::Dynamic, .. } = inner {
                        size = member.offset as usize;
                        break;
                    }
                    fields.push(Field::padding(format!("_pad_before_{}", fields.len()), member.offset as usize - end));
                    fields.push(Field { name: member.name.clone()?, ty: self.ty(member.ty, false)? });
                    end = (member.offset + inner.size(self.module.to_ctx())) as usize;
                }
                fields.push(Field::padding("_pad_at_the_end".into(), size.checked_sub(end)?));
                self.known.insert(handle, self.mirror.structs.len());
                self.mirror.structs.push(Struct { name: self.module.types[handle].name.clone()?, fields });
                Some(Type::Struct(self.mirror.structs.len() - 1))
            }
            _ => None,
        }
    }
}

fn scalar(of: naga::Scalar) -> Option<Scalar> {
    let letter = match of.kind {
        ScalarKind::Float => 'f',
        ScalarKind::Uint => 'u',
        ScalarKind::Sint => 'i',
        _ => return None,
    };
    Scalar::ALL.into_iter().find(|scalar| scalar.name() == format!("{letter}{}", of.width * 8))
}
