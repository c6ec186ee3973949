//! Comparing a Rust value with a shader's constant, binding number or workgroup size.

use crate::text::{Part, Text};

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
    const fn round(self, value: f64) -> f64 {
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

impl Part<Value> {
    const fn write(self, out: &mut Text) {
        match self.0 {
            Value::Bool(value) => say!(out, if value { "true" } else { "false" }),
            Value::Int(value) => {
                say!(out, if value < 0 { "-" } else { "" });
                out.push_number(value.unsigned_abs());
            }
            Value::Float(value, _) if value.is_nan() => say!(out, "NaN"),
            Value::Float(value, width) => {
                say!(out, if value < 0.0 { "-" } else { "" });
                if value.is_finite() { write_float(value.abs(), width, out) } else { say!(out, "inf") }
            }
        }
    }
}

/// Writes the fewest decimals that give the value back at its width.
const fn write_float(mut value: f64, mut width: Width, out: &mut Text) {
    let mut exponent = 0;
    if value != 0.0 && (value < 1e-6 || value >= 1e16) {
        // Scaling loses the last bits, so the digits only have to be close.
        while value >= 10.0 {
            (value, exponent) = (value / 10.0, exponent + 1);
        }
        while value < 1.0 {
            (value, exponent) = (value * 10.0, exponent - 1);
        }
        width = if let Width::F64 = width { width } else { Width::F32 };
    }
    let mut scale = 10u128;
    let digits = loop {
        let digits = (value * scale as f64 + 0.5) as u128;
        if width.round(digits as f64 / scale as f64) == width.round(value) || digits >= 10u128.pow(16) {
            break digits;
        }
        scale *= 10;
    };
    out.push_number(digits / scale);
    say!(out, ".");
    let mut place = scale / 10;
    while place > 0 {
        out.push_number(digits / place % 10);
        place /= 10;
    }
    if exponent != 0 {
        say!(out, "e", Value::Int(exponent));
    }
}

/// Fails the build unless the two are equal. `what` names the shader's value, and `written` is the
/// Rust expression.
#[track_caller]
pub const fn assert_equal(rust: Value, wgsl: Value, what: &str, place: &str, written: &str) {
    if rust.equals(wgsl) {
        return;
    }
    let bytes = &mut [0; 4096];
    let out = &mut Text::new(bytes);
    say!(out, what, " is ", rust, " in Rust, but ", wgsl, " in the shader (", place, ")");
    match written {
        _ if written.is_empty() => note!(out, "Change one side to match the other."),
        _ => note!(out, "Make `", written, "` ", wgsl, ", or change the shader."),
    }
    panic!("{}", out.since(0));
}

#[cfg(test)]
mod tests {
    use super::Value::*;
    use super::Width::*;
    use super::*;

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

    #[test]
    fn floats_print_as_they_were_written() {
        let cases = [
            (2.2f32 as f64, F32, "2.2"),
            (-0.05, F64, "-0.05"),
            (3.0, F16, "3.0"),
            (0.0, F32, "0.0"),
            (1.5e20f32 as f64, F32, "1.5e20"),
        ];
        for (value, width, text) in cases {
            let bytes = &mut [0; 64];
            let out = &mut Text::new(bytes);
            say!(out, Float(value, width));
            assert_eq!(out.since(0), text);
        }
    }
}
