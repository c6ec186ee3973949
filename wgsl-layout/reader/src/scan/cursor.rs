//! Moving through text by WGSL's idea of words, lines, blanks and comments.
//!
//! The loops index bytes by hand because iterator adaptors are slow in an unoptimised macro.

#[derive(Clone)]
pub(super) struct Cursor<'t> {
    pub text: &'t str,
    pub bytes: &'t [u8],
    pub at: usize,
    pub line: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, bytes: text.as_bytes(), at: 0, line: 1 }
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.bytes.len()
    }

    /// Zero past the end.
    pub fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    fn char_at(&self, at: usize) -> char {
        self.text[at..].chars().next().unwrap_or('\0')
    }

    pub fn word_end(&self, mut at: usize) -> usize {
        let (bytes, len) = (self.bytes, self.bytes.len());
        while at < len {
            match bytes[at] {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => at += 1,
                0x80.. => match self.char_at(at) {
                    c if c.is_whitespace() || is_blank(c) => break,
                    c => at += c.len_utf8(),
                },
                _ => break,
            }
        }
        at
    }

    /// Passes the word that starts here, which may be empty.
    pub fn word(&mut self) -> &'t str {
        let start = self.at;
        self.at = self.word_end(start);
        &self.text[start..self.at]
    }

    /// Passes blanks and comments, and then a word.
    pub fn next_word(&mut self) -> &'t str {
        self.skip_blanks();
        self.word()
    }

    /// Passes spaces and comments up to the line's end, and then a word.
    pub fn next_word_on_line(&mut self) -> &'t str {
        while matches!(self.peek(0), b' ' | b'\t') || (self.peek(0) == b'/' && self.peek(1) == b'*') {
            if !self.skip_comment() {
                self.at += 1;
            }
        }
        self.word()
    }

    /// Passes one byte, and counts it if it ends a line.
    pub fn step(&mut self) {
        match self.bytes[self.at] {
            b'\n' => self.line += 1,
            b'\r' if self.peek(1) != b'\n' => self.line += 1,
            _ => {}
        }
        self.at += 1;
    }

    pub fn step_to(&mut self, end: usize) {
        while self.at < end {
            self.step();
        }
    }

    pub fn skip_char(&mut self) {
        self.step_to(self.at + self.char_at(self.at).len_utf8());
    }

    /// Stops before the line's end.
    pub fn skip_line(&mut self) {
        let (bytes, len, mut at) = (self.bytes, self.bytes.len(), self.at);
        while at < len {
            match bytes[at] {
                b'\n'..=b'\r' => break,
                // The first bytes of the line ends beyond ASCII.
                0xC2 | 0xE2 if matches!(self.char_at(at), '\u{85}' | '\u{2028}' | '\u{2029}') => break,
                _ => at += 1,
            }
        }
        self.at = at;
    }

    /// Passes the rest of the line, and returns it without comments.
    pub fn rest_of_line(&mut self) -> String {
        let mut rest = Vec::new();
        while !self.is_done() && !matches!(self.peek(0), b'\n' | b'\r') {
            if self.skip_comment() {
                rest.push(b' ');
            } else {
                rest.push(self.peek(0));
                self.at += 1;
            }
        }
        String::from_utf8_lossy(&rest).trim().into()
    }

    /// Whether only spaces lie between the line's start and here.
    pub fn starts_line(&self) -> bool {
        let before = self.text[..self.at].trim_end_matches([' ', '\t', '\u{FEFF}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    /// Passes the comment that starts here, if one does.
    pub fn skip_comment(&mut self) -> bool {
        match (self.peek(0), self.peek(1)) {
            (b'/', b'/') => self.skip_line(),
            (b'/', b'*') => {
                let mut open = 0;
                while self.at < self.bytes.len() {
                    match self.bytes[self.at] {
                        b'/' if self.peek(1) == b'*' => (open, self.at) = (open + 1, self.at + 2),
                        b'*' if self.peek(1) == b'/' => (open, self.at) = (open - 1, self.at + 2),
                        _ => self.step(),
                    }
                    if open == 0 {
                        break;
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// Passes the quoted text that starts here, if it ends on this line.
    pub fn skip_quoted(&mut self) -> bool {
        let rest = &self.bytes[self.at + 1..];
        let end = rest.iter().position(|byte| matches!(byte, b'"' | b'\n' | b'\r')).filter(|end| rest[*end] == b'"');
        self.at += end.map_or(0, |end| end + 2);
        end.is_some()
    }

    /// Passes the placeholder that starts here, if one does.
    pub fn skip_placeholder(&mut self) -> bool {
        let (open, close) = match (self.peek(0), self.peek(1)) {
            (b'{', b'{') => (2, "}}"),
            (b'{', _) => return false,
            (_, b'{') => (2, "}"),
            _ => (1, ""),
        };
        let spaces = |at: usize| {
            if open == 2 { self.bytes[at..].iter().take_while(|byte| **byte == b' ').count() } else { 0 }
        };
        let start = self.at + open + spaces(self.at + open);
        let mut end = self.word_end(start);
        while open == 2 && end > start && self.bytes.get(end) == Some(&b'.') {
            end = self.word_end(end + 1);
        }
        let closes_at = end + spaces(end);
        let is_placeholder = end > start && self.text[closes_at..].starts_with(close);
        if is_placeholder {
            self.at = closes_at + close.len();
        }
        is_placeholder
    }

    pub fn skip_blanks(&mut self) {
        let (bytes, len) = (self.bytes, self.bytes.len());
        while self.at < len {
            match bytes[self.at] {
                b' ' | b'\t' => self.at += 1,
                b'\n'..=b'\r' => self.step(),
                b'/' if self.skip_comment() => {}
                0x80.. if is_blank(self.char_at(self.at)) => self.skip_char(),
                _ => return,
            }
        }
    }

    /// Passes all up to and including the next word outside comments, if there is one.
    pub fn find_word(&mut self) -> Option<&'t str> {
        loop {
            match self.next_word() {
                "" if self.is_done() => return None,
                "" => self.skip_char(),
                word => return Some(word),
            }
        }
    }
}

/// WGSL's blankspace beyond ASCII, and the byte-order mark.
fn is_blank(c: char) -> bool {
    matches!(c, '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}
