//! The passes of a large, busy world, one strip to a thread.

use std::mem::take;

use fearless_simd::Level;

use super::dispatch::with_lanes;
use super::rows::Row;
use super::strip::{Passes, Strip};
use crate::base::workers::Crew;
use crate::grid::storage::Grid;

#[derive(Default)]
pub(super) struct StripTasks {
    /// Always empty: it keeps the memory in which a step lists each strip's pieces of rows.
    pieces: Vec<Row<'static>>,
}

impl StripTasks {
    pub fn run(
        &mut self,
        crew: &Crew,
        level: Option<Level>,
        strips: &mut [Strip],
        grid: &mut Grid,
        passes: &Passes<'_>,
    ) {
        let (rows, words, stride) = (passes.height + 1, grid.words_across(), grid.materials.stride());
        let width = grid.dirty[0].columns.len();
        let mut pieces: Vec<Row<'_>> = take(&mut self.pieces);
        pieces.resize_with(strips.len() * rows, Row::default);
        let whole_rows = grid.materials.words_mut().chunks_mut(stride).zip(grid.extras.words_mut().chunks_mut(stride));
        for (y, (materials, extras)) in whole_rows.take(rows).enumerate() {
            let cut = materials[..words].chunks_mut(width).zip(extras[..words].chunks_mut(width));
            for (strip, (materials, extras)) in cut.enumerate() {
                pieces[strip * rows + y] = Row { materials, extras };
            }
        }
        crew.each(strips.iter_mut().zip(&mut grid.dirty).zip(pieces.chunks_mut(rows)), |((strip, dirty), mut own)| {
            with_lanes!(level, lanes => strip.run(lanes, &mut own, dirty, passes));
        });
        // Collecting an empty vector into one of the same layout keeps its memory and ends its borrow.
        pieces.clear();
        self.pieces = pieces.into_iter().map(|_| Row::default()).collect();
    }
}
