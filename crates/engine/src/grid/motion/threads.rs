//! The passes of a large, busy world, one strip to a thread.

use std::fmt;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::lanes::with_lanes;
use super::strip::{Cells, Passes, Row, STRIP_WORDS};
use crate::grid::storage::Grid;

/// With fewer chunks awake, waking the threads takes about as long as the work.
const LEAST_AWAKE_CHUNKS: usize = 192;

#[derive(Default)]
pub(in crate::grid) struct Workers {
    pool: Option<Arc<ThreadPool>>,
    /// Always empty: it keeps the memory in which a step lists each strip's pieces of rows.
    pieces: Vec<Row<'static>>,
}

impl Clone for Workers {
    fn clone(&self) -> Self {
        Self { pool: self.pool.clone(), pieces: Vec::new() }
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Workers").finish_non_exhaustive()
    }
}

impl Cells for &mut [Row<'_>] {
    #[inline(always)]
    fn rows(&mut self, y: usize, _: &Range<usize>) -> [Row<'_>; 2] {
        let (upper, lower) = self.split_at_mut(y + 1);
        [&mut upper[y], &mut lower[0]].map(|row| Row { materials: row.materials, extras: row.extras })
    }
}

impl Grid {
    /// Returns false, having done nothing, if threads would not pay or cannot be started.
    pub(in crate::grid) fn run_passes_on_threads(
        &mut self,
        level: Option<Level>,
        threads: usize,
        passes: &Passes<'_>,
    ) -> bool {
        let threads = threads.min(self.strips.len());
        if threads < 2 || self.awake_chunks().len() < LEAST_AWAKE_CHUNKS {
            return false;
        }
        if self.workers.pool.as_ref().is_none_or(|pool| pool.current_num_threads() != threads) {
            self.workers.pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        }
        let (rows, words, stride) = (passes.height + 1, self.words_across(), self.materials.stride());
        let Some(pool) = &self.workers.pool else { return false };
        let mut pieces: Vec<Row<'_>> = take(&mut self.workers.pieces);
        pieces.resize_with(self.strips.len() * rows, Row::default);
        let whole_rows = self.materials.words_mut().chunks_mut(stride).zip(self.extras.words_mut().chunks_mut(stride));
        for (y, (materials, extras)) in whole_rows.take(rows).enumerate() {
            let cut = materials[..words].chunks_mut(STRIP_WORDS).zip(extras[..words].chunks_mut(STRIP_WORDS));
            for (strip, (materials, extras)) in cut.enumerate() {
                pieces[strip * rows + y] = Row { materials, extras };
            }
        }
        let tasks = self.strips.par_iter_mut().zip(pieces.par_chunks_mut(rows)).with_max_len(1);
        pool.install(|| {
            tasks.for_each(|(strip, mut own)| with_lanes!(level, lanes => strip.run(lanes, &mut own, passes)))
        });
        // Collecting an empty vector into one of the same layout keeps its memory and ends its borrow.
        pieces.clear();
        self.workers.pieces = pieces.into_iter().map(|_| Row::default()).collect();
        true
    }
}
