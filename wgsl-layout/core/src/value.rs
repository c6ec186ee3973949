//! Comparing a Rust value with a shader's constant, binding number or workgroup size.

/// A value, with as much of its type as a comparison needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i128),
    Float(f64, Width),
}

/// The width of a float. Narrower ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    F16,
    F32,
    F64,
}

impl Width {
    pub(crate) const fn round(self, value: f64) -> f64 {
        match self {
            Self::F64 => value,
            Self::F32 => value as f32 as f64,
            Self::F16 => {
                // Adding a number whose last bit is one step of `f16` makes the hardware round.
                let exponent = (value.abs().max(1.0 / 16384.0).to_bits() >> 52) + (52 - 10);
                let magnitude = f64::from_bits((exponent & 0x7FF) << 52);
                ((value.abs() + magnitude) - magnitude).copysign(value)
            }
        }
    }
}

impl Value {
    /// Integers compare by value, and floats at the narrower of the two widths.
    pub const fn equals(self, other: Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a, a_width), Self::Float(b, b_width)) => {
                let width = if (a_width as u8) < b_width as u8 { a_width } else { b_width };
                width.round(a) == width.round(b)
            }
            (Self::Int(int), Self::Float(float, _)) | (Self::Float(float, _), Self::Int(int)) => {
                float as i128 == int && int as f64 == float
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::*;
    use super::Width::*;

    #[test]
    fn nothing_is_truncated() {
        assert!(!Int(1 << 32).equals(Int(0)));
        assert!(!Float(8.5, F32).equals(Int(8)));
        assert!(Float(8.0, F32).equals(Int(8)));
        assert!(!Int(16_777_217).equals(Float(16_777_216.0, F32)));
        assert!(!Bool(true).equals(Int(1)));
    }

    #[test]
    fn floats_compare_at_the_narrower_width() {
        assert!(Float(2.2, F64).equals(Float(2.2f32 as f64, F32)));
        assert!(!Float(2.2, F64).equals(Float(2.2f32 as f64, F64)));
        assert!(Float(-0.1, F64).equals(Float(-0.0999755859375, F16)));
        assert!(!Float(0.1001, F64).equals(Float(0.0999755859375, F16)));
    }
}
