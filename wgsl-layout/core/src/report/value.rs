//! The words for two values that differ.

use crate::text::{Part, Text};
use crate::value::{Value, Width};

/// `what` names the shader's value, and `written` is the Rust expression, if it is worth quoting.
pub const fn write(rust: Value, wgsl: Value, what: &str, place: &str, written: &str, out: &mut Text) {
    say!(out, what, " is ", rust, " in Rust, but ", wgsl, " in the shader (", place, ")");
    if written.is_empty() {
        note!(out, "Change one side to match the other.");
    } else {
        note!(out, "Make `", written, "` ", wgsl, ", or change the shader.");
    }
}

impl Part<Value> {
    pub const fn write(self, out: &mut Text) {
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

#[cfg(test)]
mod tests {
    use super::Value::Float;
    use super::Width::*;
    use super::*;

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
