//! The pools of liquid around one body, and how high each stands. Only a window of the grid is read.

use super::terrain::row_bits;
use crate::Material;
use crate::base::bits::columns_of;
use crate::base::cell_set::CellSet;
use crate::base::math::Rect;
use crate::grid::Grid;
use std::ops::Range;

/// Columns read on each side of a body: enough that the bulge which it pushes up does not move the median.
/// The wider window is for a body among so many others that no surface shows in the narrow one.
const MARGINS: [i32; 2] = [24, 192];
/// Below the surface, every so many columns are followed up to it.
const SOUNDING_SPACING: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Pool {
    /// The row of its surface.
    pub level: f32,
    /// How far its surface drops for each column to the right, where the drop is more than a ripple.
    pub slope: f32,
    cells: u32,
    riders: u32,
    has_surface: bool,
    leaves_body: bool,
    /// It goes on past a side of the window.
    reaches_edge: bool,
}

impl Pool {
    /// It lies in the body, as in a cup, and so weighs on it instead of lifting it.
    pub fn is_carried(&self) -> bool {
        !self.leaves_body && 10 * self.riders >= 9 * self.cells
    }
}

struct Run {
    y: i32,
    columns: Range<i32>,
    /// An earlier run of the same pool, or itself. The first run stands for the pool.
    root: usize,
}

/// A place where a pool meets the air. They sort so that each pool's best evidence comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sounding {
    pool: usize,
    /// Over or under the body there may be a mere bubble.
    is_at_body: bool,
    y: i32,
    is_on_right: bool,
}

#[derive(Default)]
pub(super) struct Pools {
    window: Rect,
    runs: Vec<Run>,
    first_run_of_row: Vec<usize>,
    /// By the index of the pool's first run.
    pools: Vec<Pool>,
    soundings: Vec<Sounding>,
}

/// Those of these columns that hold air or gas in row `y`.
pub(super) fn free_columns(grid: &Grid, y: i32, columns: Range<i32>) -> impl Iterator<Item = i32> {
    let end = columns.end;
    let in_word = move |left: i32| {
        let wanted = u64::MAX >> (64 - (end - left).min(64));
        columns_of(left, row_bits(grid, left, y, Material::is_airy) & wanted)
    };
    columns.step_by(64).flat_map(in_word)
}

/// The highest row of the unbroken column of liquid through a cell.
pub(super) fn top_of_liquid(grid: &Grid, x: i32, y: i32) -> i32 {
    (0..y).rev().find(|&above| !grid.material(x, above).is_liquid()).map_or(0, |above| above + 1)
}

impl Pools {
    pub fn find(
        &mut self,
        grid: &Grid,
        body: Rect,
        riders: &CellSet,
        wet_cells: impl Iterator<Item = (i32, i32)> + Clone,
    ) {
        for margin in MARGINS {
            self.join_runs(grid, body, margin);
            self.sound(grid, body, riders);
            self.take_medians(body.width() + margin);
            if wet_cells.clone().filter_map(|(x, y)| self.at(x, y)).all(|pool| pool.has_surface || !pool.reaches_edge) {
                break;
            }
        }
    }

    /// Finds only which liquid is joined to which, for `number_at` and `runs`. Returns the window that it read.
    pub fn find_runs(&mut self, grid: &Grid, body: Rect) -> Rect {
        self.join_runs(grid, body, MARGINS[0]);
        self.window
    }

    /// The number of its pool, the row and the columns of each run of liquid.
    pub fn runs(&self) -> impl Iterator<Item = (usize, i32, Range<i32>)> {
        self.runs.iter().map(|run| (run.root, run.y, run.columns.clone()))
    }

    pub fn at(&self, x: i32, y: i32) -> Option<&Pool> {
        self.number_at(x, y).map(|number| &self.pools[number])
    }

    pub fn number_at(&self, x: i32, y: i32) -> Option<usize> {
        let row = self.window.contains(x, y).then(|| (y - self.window.top) as usize)?;
        let runs = &self.runs[self.first_run_of_row[row]..self.first_run_of_row[row + 1]];
        runs.iter().find(|run| run.columns.contains(&x)).map(|run| run.root)
    }

    fn join_runs(&mut self, grid: &Grid, body: Rect, margin: i32) {
        self.window =
            Rect { left: body.left - margin, right: body.right + margin, ..body.grown(2) }.intersection(grid.bounds());
        self.runs.clear();
        self.first_run_of_row.clear();
        let mut above = 0..0;
        for y in self.window.rows() {
            let first = self.runs.len();
            self.first_run_of_row.push(first);
            self.add_runs_of_row(grid, y);
            let mut other = above.start;
            for run in first..self.runs.len() {
                while other < above.end && self.runs[other].columns.start < self.runs[run].columns.end {
                    if self.runs[run].columns.start < self.runs[other].columns.end {
                        let (a, b) = (self.root_of(other), self.root_of(run));
                        self.runs[a.max(b)].root = a.min(b);
                    }
                    // One that reaches past this run may touch the next too.
                    if self.runs[other].columns.end > self.runs[run].columns.end {
                        break;
                    }
                    other += 1;
                }
            }
            above = first..self.runs.len();
        }
        self.first_run_of_row.push(self.runs.len());
        for run in 0..self.runs.len() {
            self.runs[run].root = self.runs[self.runs[run].root].root;
        }
    }

    fn add_runs_of_row(&mut self, grid: &Grid, y: i32) {
        let (mut start, right) = (None, self.window.right);
        for left in self.window.columns().step_by(64) {
            let liquid = row_bits(grid, left, y, Material::is_liquid);
            let edges = liquid ^ (liquid << 1 | u64::from(start.is_some()));
            for x in columns_of(left, edges).take_while(|&x| x < right) {
                match start.take() {
                    Some(start) => self.runs.push(Run { y, columns: start..x, root: self.runs.len() }),
                    None => start = Some(x),
                }
            }
        }
        let root = self.runs.len();
        self.runs.extend(start.map(|start| Run { y, columns: start..right, root }));
    }

    fn root_of(&self, mut run: usize) -> usize {
        while self.runs[run].root != run {
            run = self.runs[run].root;
        }
        run
    }

    fn sound(&mut self, grid: &Grid, body: Rect, riders: &CellSet) {
        self.soundings.clear();
        self.pools.clear();
        // A pool with no surface stands as high as its highest cell.
        self.pools.extend(self.runs.iter().map(|run| Pool { level: run.y as f32, ..Pool::default() }));
        for &Run { y, ref columns, root } in &self.runs {
            let pool = &mut self.pools[root];
            pool.cells += columns.len() as u32;
            pool.leaves_body |= columns.start < body.left - 2 || columns.end > body.right + 2;
            pool.reaches_edge |= columns.start == self.window.left || columns.end == self.window.right;
            if !pool.leaves_body {
                pool.riders += columns.clone().filter(|&x| riders.contains(x, y)).count() as u32;
            }
            let mut note = |x: i32, y: i32| {
                let (is_at_body, is_on_right) = (body.columns().contains(&x), x >= body.right);
                self.soundings.push(Sounding { pool: root, is_at_body, y, is_on_right });
            };
            if y > self.window.top {
                free_columns(grid, y - 1, columns.clone()).for_each(|x| note(x, y));
                continue;
            }
            for x in columns.clone().step_by(SOUNDING_SPACING) {
                let top = top_of_liquid(grid, x, y);
                pool.level = pool.level.min(top as f32);
                if grid.material(x, top - 1).is_airy() {
                    note(x, top);
                }
            }
        }
    }

    /// `span` is the distance between the middles of the window's two sides.
    fn take_medians(&mut self, span: i32) {
        self.soundings.sort_unstable();
        for all in self.soundings.chunk_by(|a, b| a.pool == b.pool) {
            let best = &all[..all.partition_point(|sounding| sounding.is_at_body == all[0].is_at_body)];
            let pool = &mut self.pools[all[0].pool];
            pool.has_surface = !all[0].is_at_body;
            // The mean of the middle half ignores splashes as a median does, but has no steps.
            let middle = &best[best.len() / 4..best.len() - best.len() / 4];
            pool.level = middle.iter().map(|sounding| sounding.y as f32).sum::<f32>() / middle.len() as f32;
            let median = |is_on_right: bool| {
                let mut side = best.iter().filter(move |sounding| sounding.is_on_right == is_on_right);
                side.nth(side.clone().count() / 2).map(|sounding| sounding.y)
            };
            if let (Some(left), Some(right)) = (median(false), median(true)) {
                pool.slope =
                    if (right - left).abs() > 2 { ((right - left) as f32 / span as f32).clamp(-1.0, 1.0) } else { 0.0 };
            }
        }
    }
}
