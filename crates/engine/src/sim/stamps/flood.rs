//! The far part of a search for room, which takes a run of up to 64 cells at a time.

use crate::base::bits::{runs_through, span_bits};
use crate::base::cell_set::CellSet;
use crate::grid::{Eight, Grid, RowBits};
use std::collections::VecDeque;

/// A flood gives up after this many runs, which in open water is a million cells.
const MAX_RUNS: usize = 1 << 14;

/// Cells of powder and liquid that lie side by side in one word of the grid.
#[derive(Clone, Copy)]
struct Run {
    /// The cell at which the flood came in.
    x: i32,
    y: i32,
    cells: u64,
    /// The run that led here, and the column at which the flood left that. A start is its own.
    parent: u32,
    exit: i32,
}

/// Breadth first, but straight up wherever it can, because that is where air is likeliest.
#[derive(Default)]
pub(super) struct Flood {
    seen: CellSet,
    runs: Vec<Run>,
    queue: VecDeque<u32>,
}

impl Flood {
    /// Finds a cell of air or gas that one of `starts` leads to. The way goes into `path`, from that cell back to the start.
    pub fn find_way(&mut self, grid: &Grid, starts: &[(i32, i32)], path: &mut Vec<(i32, i32)>) -> bool {
        self.seen.reset(grid.bounds());
        self.runs.clear();
        self.queue.clear();
        path.clear();
        for &(x, y) in starts {
            if let Some(x) = self.enter(grid, None, (x, y), 1 << (x & 63), false) {
                path.push((x, y));
                return true;
            }
        }
        while let Some(index) = self.queue.pop_front().filter(|_| self.runs.len() < MAX_RUNS) {
            let Run { x, y, cells, .. } = self.runs[index as usize];
            let (first, last) = ((x & !63) + cells.trailing_zeros() as i32, (x | 63) - cells.leading_zeros() as i32);
            let beside = |x: i32| (x, y, 1 << (x & 63));
            for (x, to_y, cells) in [(x, y - 1, cells), beside(first - 1), beside(last + 1), (x, y + 1, cells)] {
                if let Some(x) = self.enter(grid, Some(index), (x, to_y), cells, to_y < y) {
                    path.push((x, to_y));
                    self.trace_back(index, x.clamp(first, last), path);
                    return true;
                }
            }
        }
        false
    }

    /// Every cell that the last flood reached.
    pub fn add_reached_to(&self, set: &mut CellSet) {
        self.runs.iter().for_each(|run| set.insert_word(run.x & !63, run.y, run.cells));
    }

    /// Takes in the runs that hold any of these cells of a word, or else returns the column of a free one. Of several
    /// cells it takes the nearest to `x`.
    #[inline]
    fn enter(&mut self, grid: &Grid, parent: Option<u32>, (x, y): (i32, i32), cells: u64, climbs: bool) -> Option<i32> {
        let left = x & !63;
        let cells = if grid.bounds().contains(x, y) { cells & !self.seen.word(left, y) } else { 0 };
        if cells == 0 {
            return None;
        }
        let open = RowBits { left, y, cells }.that(grid, Eight::open);
        if open.cells == 0 {
            return None;
        }
        if let free @ 1.. = open.that(grid, Eight::airy).cells {
            return Some(nearest(free, x));
        }
        let matter =
            RowBits { left, y, cells: span_bits(left, grid.bounds().columns()) }.that(grid, Eight::heavy).cells;
        let mut seeds = cells & matter;
        while seeds != 0 {
            let (run, index) = (runs_through(seeds & seeds.wrapping_neg(), matter), self.runs.len() as u32);
            let entry = nearest(seeds & run, x);
            let exit = match parent.map(|parent| self.runs[parent as usize]) {
                Some(from) if from.y == y => entry + (from.x - entry).signum(),
                _ => entry,
            };
            self.runs.push(Run { x: entry, y, cells: run, parent: parent.unwrap_or(index), exit });
            self.seen.insert_word(left, y, run);
            if climbs {
                self.queue.push_front(index)
            } else {
                self.queue.push_back(index)
            }
            seeds &= !run;
        }
        None
    }

    fn trace_back(&self, mut index: u32, mut from: i32, path: &mut Vec<(i32, i32)>) {
        loop {
            let Run { x, y, parent, exit, .. } = self.runs[index as usize];
            path.extend((0..=(x - from).abs()).map(|along| (from + along * (x - from).signum(), y)));
            if parent == index {
                return;
            }
            (index, from) = (parent, exit);
        }
    }
}

/// The column nearest to `x` among some cells of its word.
#[inline]
fn nearest(cells: u64, x: i32) -> i32 {
    let distance = |zeros: u32| if zeros == 64 { i32::MAX } else { zeros as i32 };
    let rightward = distance((cells >> (x & 63)).trailing_zeros());
    let leftward = distance((cells << (63 - (x & 63))).leading_zeros());
    if rightward <= leftward { x + rightward } else { x - leftward }
}
