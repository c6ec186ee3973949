//! Runs of bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub offset: usize,
    pub size: usize,
}

impl Extent {
    pub const fn end(self) -> usize {
        self.offset + self.size
    }
}
