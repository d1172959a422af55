//! One byte for every cell, in rows of whole cache lines.

use crate::base::bits::set_bits;

/// How many cells the kernel takes at once: one cache line, and one bit each in a `u64`.
pub(super) const WORD: usize = 64;
pub(super) type Word = [u8; WORD];

/// Some cells of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Patch {
    pub y: u32,
    /// Counted in words from the world's left side.
    pub column: u32,
    pub cells: u64,
}

impl Patch {
    /// The column and row of each cell, from the left.
    #[inline(always)]
    pub fn places(self) -> impl Iterator<Item = (i32, i32)> {
        set_bits(self.cells).map(move |lane| ((self.column as usize * WORD + lane) as i32, self.y as i32))
    }
}

#[derive(Debug)]
pub(super) struct Plane {
    bytes: Vec<u8>,
    /// Where the first row starts, so that no word straddles two cache lines. A spare word lies at each end.
    start: usize,
    /// Words from one row to the next.
    stride: usize,
    rows: usize,
}

impl Plane {
    pub fn new(words_across: usize, rows: usize) -> Self {
        // An odd stride spreads the words of a column over all of the cache's sets.
        let stride = words_across | 1;
        let bytes = vec![0; (stride * rows + 3) * WORD];
        Self { start: WORD + bytes.as_ptr().addr().wrapping_neg() % WORD, bytes, stride, rows }
    }

    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn words(&self) -> &[Word] {
        self.bytes[self.start..].as_chunks().0
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [Word] {
        self.bytes[self.start..].as_chunks_mut().0
    }

    #[inline]
    pub fn word(&self, column: usize, y: usize) -> &Word {
        &self.words()[y * self.stride + column]
    }

    /// The 64 bytes from one cell to the left or right of a word. Past the end of a row, a byte means nothing.
    #[inline]
    pub fn word_beside(&self, column: usize, y: usize, direction: isize) -> &Word {
        let start = (self.start + (y * self.stride + column) * WORD).wrapping_add_signed(direction);
        &self.bytes[start..].as_chunks().0[0]
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> u8 {
        self.bytes[self.start + y * self.stride * WORD + x]
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, byte: u8) {
        self.bytes[self.start + y * self.stride * WORD + x] = byte;
    }

    /// The row with its padding.
    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.bytes[self.start + y * self.stride * WORD..][..self.stride * WORD]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.bytes[self.start + y * self.stride * WORD..][..self.stride * WORD]
    }
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.stride, self.rows);
        let words = self.stride * self.rows;
        clone.words_mut()[..words].copy_from_slice(&self.words()[..words]);
        clone
    }
}
