//! Writing messages in a `const fn`.

/// With rustc's indent of 14 columns, a line of this width fits an 80-column terminal.
pub const LINE_WIDTH: usize = 66;

/// Room for a message. What does not fit is left off.
pub const CAPACITY: usize = 1 << 17;

/// Appends each argument to a [`Text`].
macro_rules! say {
    ($out:expr, $($part:expr),+ $(,)?) => {{ $($crate::text::Part($part).write($out);)+ }};
}

/// Appends a paragraph of prose, on lines of its own.
macro_rules! note {
    ($out:expr, $($part:expr),+ $(,)?) => {{
        $out.push(b"\n");
        let start = $out.position();
        say!($out, $($part),+);
        $out.wrap_from(start);
    }};
}

/// A message under construction.
pub struct Text<'a> {
    bytes: &'a mut [u8],
    len: usize,
    /// The first place in a shader that the text names.
    pub place: Option<NamedPlace>,
}

/// Where a file's name stands in a [`Text`], and the line that follows it.
#[derive(Clone, Copy)]
pub struct NamedPlace {
    pub start: usize,
    pub end: usize,
    pub line: usize,
}

impl<'a> Text<'a> {
    pub const fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, len: 0, place: None }
    }

    /// Whether there is no room at all: the caller wants a verdict without words.
    pub const fn is_muted(&self) -> bool {
        self.bytes.is_empty()
    }

    pub const fn clear(&mut self) {
        (self.len, self.place) = (0, None);
    }

    /// Takes back what was written since `start`.
    pub const fn truncate(&mut self, start: usize) {
        self.len = start;
    }

    /// How wide the last line is.
    pub const fn column(&self) -> usize {
        let mut start = self.len;
        while start > 0 && self.bytes[start - 1] != b'\n' {
            start -= 1;
        }
        width_of(self.bytes.split_at(self.len).0.split_at(start).1)
    }

    pub const fn position(&self) -> usize {
        self.len
    }

    pub const fn push(&mut self, piece: &[u8]) {
        /// Up to here a loop takes rustc's evaluator fewer steps than the library's copy does.
        const SHORT: usize = 24;
        let (start, len) = (self.len, piece.len());
        if start + len > self.bytes.len() {
            return;
        }
        self.len += len;
        if len > SHORT {
            return self.bytes.split_at_mut(start).1.split_at_mut(len).0.copy_from_slice(piece);
        }
        let mut at = 0;
        while at < len {
            self.bytes[start + at] = piece[at];
            at += 1;
        }
    }

    pub const fn push_number(&mut self, mut number: u128) {
        let mut digits = [0; 39];
        let mut start = digits.len();
        loop {
            start -= 1;
            digits[start] = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                return self.push(digits.split_at(start).1);
            }
        }
    }

    /// Adds spaces, one at least, until what was written since `start` is `width` wide.
    pub const fn pad(&mut self, start: usize, width: usize) {
        let mut column = width_of(self.bytes.split_at(self.len).0.split_at(start).1);
        loop {
            self.push(b" ");
            column += 1;
            if column >= width {
                return;
            }
        }
    }

    /// Breaks what was written since `start` into lines.
    pub const fn wrap_from(&mut self, start: usize) {
        wrap(self.bytes.split_at_mut(self.len).0.split_at_mut(start).1);
    }

    /// What was written since `start`.
    pub const fn since(&self, start: usize) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0.split_at(start).1) {
            Ok(text) => text,
            Err(_) => "the layouts differ, and the message about it is not UTF-8",
        }
    }
}

/// Turns spaces into line breaks at [`LINE_WIDTH`], but never inside backticks.
pub const fn wrap(prose: &mut [u8]) {
    let (mut at, mut column, mut quoted) = (0, 0, false);
    let mut last_space = None;
    while at < prose.len() {
        column += starts_char(prose[at]) as usize;
        match prose[at] {
            b'`' => quoted = !quoted,
            b' ' if !quoted => last_space = Some((at, column)),
            b'\n' => (column, last_space) = (0, None),
            _ => {}
        }
        if let (true, Some((space, its_column))) = (column > LINE_WIDTH, last_space) {
            prose[space] = b'\n';
            (column, last_space) = (column - its_column, None);
        }
        at += 1;
    }
}

/// The number of characters in UTF-8 text.
pub const fn width_of(text: &[u8]) -> usize {
    let (mut at, mut width) = (0, 0);
    while at < text.len() {
        width += starts_char(text[at]) as usize;
        at += 1;
    }
    width
}

const fn starts_char(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// Gives each printable type a `write` method, as a trait would outside `const`.
pub(crate) struct Part<T>(pub T);

impl Part<&str> {
    pub const fn write(self, out: &mut Text) {
        out.push(self.0.as_bytes());
    }
}

impl Part<&[u8]> {
    pub const fn write(self, out: &mut Text) {
        out.push(self.0);
    }
}

impl Part<usize> {
    pub const fn write(self, out: &mut Text) {
        out.push_number(self.0 as u128);
    }
}

/// A size, printed as `1 byte` or `16 bytes`.
pub(crate) struct Bytes(pub usize);

impl Part<Bytes> {
    pub const fn write(self, out: &mut Text) {
        say!(out, self.0.0, if self.0.0 == 1 { " byte" } else { " bytes" });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_wraps_between_words_and_keeps_code_whole() {
        let mut bytes = [0; 200];
        let out = &mut Text::new(&mut bytes);
        note!(out, "Größe is a word of five letters, and the code is quoted: `a: [f32; 4]` ", Bytes(1));
        assert_eq!(out.since(1), "Größe is a word of five letters, and the code is quoted:\n`a: [f32; 4]` 1 byte");
    }

    #[test]
    fn a_full_buffer_drops_whole_pieces() {
        let mut bytes = [0; 4];
        let out = &mut Text::new(&mut bytes);
        say!(out, "abc", "é");
        assert_eq!(out.since(0), "abc");
    }
}
