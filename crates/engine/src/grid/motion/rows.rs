//! How a strip reaches its cells: in the whole planes, or in its own pieces of their rows when threads share them.

use std::ops::Range;

use crate::grid::plane::Word;

/// One row of one strip.
#[derive(Default)]
pub(super) struct Row<'a> {
    pub materials: &'a mut [Word],
    pub extras: &'a mut [Word],
}

/// A strip's way to its cells.
pub(super) trait Cells {
    /// These columns of row `y`, and of the row below it.
    fn rows(&mut self, y: usize, columns: &Range<usize>) -> [Row<'_>; 2];
}

/// The whole of both planes.
pub(super) struct Planes<'a> {
    pub materials: &'a mut [Word],
    pub extras: &'a mut [Word],
    pub stride: usize,
}

impl Cells for Planes<'_> {
    #[inline(always)]
    fn rows(&mut self, y: usize, columns: &Range<usize>) -> [Row<'_>; 2] {
        let (start, words) = (y * self.stride + columns.start, columns.len());
        let (upper, lower) = self.materials[start..].split_at_mut(self.stride);
        let (upper_extras, lower_extras) = self.extras[start..].split_at_mut(self.stride);
        [
            Row { materials: &mut upper[..words], extras: &mut upper_extras[..words] },
            Row { materials: &mut lower[..words], extras: &mut lower_extras[..words] },
        ]
    }
}

impl Cells for &mut [Row<'_>] {
    #[inline(always)]
    fn rows(&mut self, y: usize, _: &Range<usize>) -> [Row<'_>; 2] {
        let (upper, lower) = self.split_at_mut(y + 1);
        [&mut upper[y], &mut lower[0]].map(|row| Row { materials: row.materials, extras: row.extras })
    }
}
