//! How alike two names are, from 0 to 1, by the words that they share.

use heck::ToSnakeCase;
use wgsl_layout_core::names;

/// Words that say how a struct is used, and not what it holds.
const ROLES: [&str; 11] = ["gpu", "raw", "uniform", "storage", "buffer", "ubo", "data", "input", "in", "pod", "wgsl"];

/// Fewer letters than this are no stem of a longer word.
const SHORTEST: usize = 3;

#[derive(Clone)]
pub struct Name {
    pub text: String,
    words: Vec<String>,
}

impl Name {
    pub fn of_field(text: &str) -> Self {
        let text = text.trim_start_matches("r#");
        let snake = text.to_snake_case();
        let mut words: Vec<_> = snake.split('_').map(singular).collect();
        // `u_time` and `time_0` are about time.
        if words.iter().any(|word| word.len() > 1) {
            words.retain(|word| word.len() > 1);
        }
        Self { text: text.into(), words }
    }

    pub fn of_type(text: &str) -> Self {
        let mut name = Self::of_field(text);
        name.words.retain(|word| !ROLES.contains(&word.as_str()));
        name
    }

    /// Whether the derive pairs the two without being told.
    pub fn pairs_with(&self, other: &Self) -> bool {
        names::alike(self.text.as_bytes(), other.text.as_bytes())
    }

    pub fn is_filler(&self) -> bool {
        names::is_filler(self.text.as_bytes())
    }

    /// In Rust, a leading underscore alone only says that nothing reads the field there.
    pub fn is_padding(&self) -> bool {
        self.is_filler() || names::may_be_left_over(self.text.trim_start_matches('_').as_bytes())
    }

    /// The same for names that differ only in spelling, or in words that do not count.
    pub fn key(&self) -> String {
        if self.words.is_empty() { self.text.to_lowercase() } else { self.words.concat() }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        if self.pairs_with(other) {
            return 1.0;
        }
        let shared = |a: &[String], b: &[String]| a.iter().filter(|a| b.iter().any(|b| is_same_word(a, b))).count();
        let count = (self.words.len() + other.words.len()).max(1);
        (shared(&self.words, &other.words) + shared(&other.words, &self.words)) as f32 / count as f32
    }
}

/// `pos` is short for `position`.
fn is_same_word(a: &str, b: &str) -> bool {
    a == b || (a.len().min(b.len()) >= SHORTEST && (a.starts_with(b) || b.starts_with(a)))
}

fn singular(word: &str) -> String {
    let stem = match word.strip_suffix("es") {
        Some(stem) if stem.ends_with('x') || stem.ends_with('h') => stem,
        _ => word.strip_suffix('s').filter(|stem| stem.len() >= SHORTEST).unwrap_or(word),
    };
    stem.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(a: &str, b: &str) -> f32 {
        Name::of_type(a).likeness(&Name::of_type(b))
    }

    #[test]
    fn roles_plurals_and_short_forms_do_not_count() {
        for (a, b) in [("GpuLightUniform", "Light"), ("HitBox", "hit_boxes"), ("u_pos", "position")] {
            assert_eq!(likeness(a, b), 1.0, "{a} {b}");
        }
    }

    #[test]
    fn names_that_are_only_roles_must_be_equal() {
        assert_eq!(likeness("Uniforms", "Uniforms"), 1.0);
        assert_eq!(likeness("Uniforms", "GpuData"), 0.0);
    }

    #[test]
    fn a_shared_word_is_a_part() {
        assert_eq!(likeness("SpotLight", "PointLight"), 0.5);
    }
}
