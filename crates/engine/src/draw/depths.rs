//! How far light has come from the open air to reach each cell of a row, which is what darkens a liquid.

use std::ops::Range;

use crate::base::cell::Material;
use crate::base::math::Rect;
use crate::grid::Grid;

/// The depth at which it gets no darker.
pub(super) const DEEPEST: u8 = 72;
/// Light goes down a row for 1, and also across a column for this much more. So a shadow fades out below its body.
const SIDESTEP: u8 = 1;

#[derive(Default)]
pub(super) struct Depths {
    /// The view's, and those from which light can reach it.
    columns: Range<usize>,
    /// The grid's row that `row` is for.
    y: i32,
    /// One for each column, between two that stay at `DEEPEST`.
    row: Vec<u8>,
    next: Vec<u8>,
}

impl Depths {
    /// Begins a frame that shows this part of the grid.
    pub fn reset(&mut self, grid: &Grid, visible: Rect) {
        let near = visible.grown(i32::from(DEEPEST / (1 + SIDESTEP))).intersection(grid.bounds());
        self.columns = near.left as usize..near.right as usize;
        for row in [&mut self.row, &mut self.next] {
            row.clear();
            row.resize(self.columns.len() + 2, DEEPEST);
        }
        self.row[1..=self.columns.len()].fill(0);
        self.y = 0;
    }

    /// The depths from a cell of the view rightward. Ask from the top down.
    #[inline]
    pub fn rightward(&mut self, grid: &Grid, x: usize, y: i32) -> &[u8] {
        // What lies more than `DEEPEST` rows up cannot show, so the rows far from any liquid cost nothing.
        for above in self.y.max(y - i32::from(DEEPEST))..y {
            self.descend(grid.row(above));
        }
        self.y = y;
        &self.row[x + 1 - self.columns.start..]
    }

    fn descend(&mut self, cells: &[u8]) {
        let above = self.row.iter().zip(&self.row[1..]).zip(&self.row[2..]);
        for ((next, &cell), ((&left, &own), &right)) in
            self.next[1..].iter_mut().zip(&cells[self.columns.clone()]).zip(above)
        {
            let nearest = own.min(left.min(right).saturating_add(SIDESTEP));
            *next = if Material::from_byte(cell).is_airy() { 0 } else { nearest.saturating_add(1).min(DEEPEST) };
        }
        std::mem::swap(&mut self.row, &mut self.next);
    }
}
