//! Liquids find their level. A pool is a connected body of one liquid that did not move in this step. In each
//! step, a pool that was disturbed moves a few of its highest cells to its lowest openings, while those are lower.
//! That evens out joined vessels too, and every move is downhill, so a pool always comes to rest.
//! `surging.rs` shapes the water on its way there.
//!
//! Pools are flooded a word at a time, each run of cells in one addition.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use crate::base::bits::{runs_through, set_bits};
use crate::base::cell::{Kind, Material};
use crate::base::chunk_map::CHUNK;
use crate::base::scratch::Scratch;
use crate::grid::dirty::REACH;
use crate::grid::motion::lanes::Lanes;
use crate::grid::motion::passes::Motion;
use crate::grid::plane::{Patch, WORD};
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;

/// Cells that a liquid's edge advances along a floor in one step.
pub(in crate::grid) const ADVANCE: i32 = 3;
/// A puddle runs off a ledge this many cells away, so that no film of water stays on a gentle slope.
const RUN_OFF: i32 = REACH as i32;

/// Scratch, kept so that a step allocates nothing.
#[derive(Clone, Debug, Default)]
pub(in crate::grid) struct Leveller {
    seeds: Vec<Patch>,
    /// A mask for every word of the world: the cells of the pools flooded in this step.
    flooded: Vec<u64>,
    /// The same cells as a list, one pool after another.
    patches: Vec<Patch>,
    frontier: Vec<Patch>,
    /// Places beside the current pool that hold something lighter.
    openings: Vec<Patch>,
    tops: Vec<Top>,
}

/// The row and column of a column's top cell. A heap gives the highest first.
pub(in crate::grid) type Top = Reverse<(i32, i32)>;

/// A pool that is not level.
pub(in crate::grid) struct Pool {
    pub liquid: Material,
    pub flow: f32,
    size: u32,
    /// The row of its lowest opening.
    pub lowest: i32,
}

#[derive(Clone, Default)]
pub(in crate::grid) struct Liquids {
    leveller: Scratch<Leveller>,
}

/// What levelling reads and writes.
pub(super) struct Levelling<'a> {
    pub grid: &'a mut Grid,
    motion: &'a mut Motion,
}

impl Liquids {
    #[inline(always)]
    pub fn level(&mut self, lanes: impl Lanes, grid: &mut Grid, motion: &mut Motion, step: &mut GridStep<'_>) {
        let (leveller, across) = (&mut *self.leveller, grid.words_across());
        leveller.flooded.resize(across * grid.settings.height as usize, 0);
        leveller.seeds.clear();
        leveller.seeds.extend(motion.pooled());
        let mut levelling = Levelling { grid, motion };
        for index in 0..leveller.seeds.len() {
            let mut seeds = leveller.seeds[index];
            loop {
                seeds.cells &= !leveller.flooded[seeds.y as usize * across + seeds.column as usize];
                let Some(lane) = set_bits(seeds.cells).next() else { break };
                seeds.cells &= !(1 << lane);
                let liquid = levelling.grid.material((seeds.column as usize * WORD + lane) as i32, seeds.y as i32);
                if liquid.kind() == Kind::Liquid {
                    let first = leveller.patches.len();
                    levelling.flood(lanes, Patch { cells: 1 << lane, ..seeds }, liquid, leveller);
                    levelling.level(lanes, first, liquid, leveller, step);
                }
            }
        }
        for patch in leveller.patches.drain(..) {
            leveller.flooded[patch.y as usize * across + patch.column as usize] = 0;
        }
    }
}

impl Levelling<'_> {
    /// Levels the pool that was flooded last, whose patches start at `first`.
    #[inline(always)]
    fn level(
        &mut self,
        lanes: impl Lanes,
        first: usize,
        liquid: Material,
        leveller: &mut Leveller,
        step: &mut GridStep<'_>,
    ) {
        let patches = &leveller.patches[first..];
        if !leveller.openings.is_empty()
            && let Some(lowest) = self.lowest_opening(patches, &mut leveller.openings, liquid)
        {
            let size = patches.iter().map(|patch| patch.cells.count_ones()).sum();
            self.list_tops(lanes, first, lowest, liquid, leveller);
            self.even_out(&Pool { liquid, flow: step.materials.get(liquid).flow, size, lowest }, leveller, step);
        }
    }

    /// Lists the cells of the pool that holds `seed`, and its openings.
    #[inline(always)]
    fn flood(&self, lanes: impl Lanes, seed: Patch, liquid: Material, leveller: &mut Leveller) {
        let (across, height) = (self.grid.words_across(), self.grid.settings.height);
        let Leveller { flooded, patches, frontier, openings, .. } = leveller;
        openings.clear();
        frontier.push(seed);
        while let Some(reached) = frontier.pop() {
            let (column, y) = (reached.column as usize, reached.y as usize);
            let fresh = reached.cells & !flooded[y * across + column];
            if fresh == 0 {
                continue;
            }
            let word = self.grid.materials.word(column, y);
            let same = lanes.equal(word, &[liquid.byte(); WORD]);
            // Powder too, or a skin of sawdust would hold back a lake.
            let lighter = lanes.between(word, 0, liquid.byte());
            let resting = same & !self.motion.moved(column, y);
            let cells = runs_through(fresh, resting & !flooded[y * across + column]);
            // Pressure reaches through the moving cells on a pool's flank.
            let pressed = runs_through(fresh & resting, same);
            let open = (fresh | pressed << 1 | pressed >> 1) & lighter;
            if open != 0 {
                openings.push(Patch { cells: open, ..reached });
            }
            if cells == 0 {
                continue;
            }
            flooded[y * across + column] |= cells;
            patches.push(Patch { cells, ..reached });
            let Patch { y, column, .. } = reached;
            let around = [
                Patch { y: y.wrapping_sub(1), column, cells },
                Patch { y: y + 1, column, cells },
                Patch { y, column: column.wrapping_sub(1), cells: cells << 63 },
                Patch { y, column: column + 1, cells: cells >> 63 },
            ];
            for next in around {
                let is_inside = next.y < height && (next.column as usize) < across;
                if is_inside && next.cells & !flooded[next.y as usize * across + next.column as usize] != 0 {
                    frontier.push(next);
                }
            }
        }
    }

    /// Keeps the openings that are lower than the pool's top, and returns the row of the lowest.
    fn lowest_opening(&self, pool: &[Patch], openings: &mut Vec<Patch>, liquid: Material) -> Option<i32> {
        let top = pool.iter().min()?;
        openings.retain(|opening| opening.y >= top.y);
        for index in 0..openings.len() {
            for (x, y) in Patch::places(openings[index]) {
                self.follow_floor(x, y, liquid, openings);
            }
        }
        openings.retain(|opening| opening.y > top.y);
        openings.sort_unstable_by_key(|opening| (Reverse(opening.y), opening.column.abs_diff(top.column), *opening));
        openings.first().map(|opening| opening.y as i32)
    }

    /// Lists the top of each of the pool's columns that is above `lowest`. A column goes on up through liquid that is
    /// still falling, because taking a cell from under that would hollow a stream out.
    #[inline(always)]
    fn list_tops(&self, lanes: impl Lanes, first: usize, lowest: i32, liquid: Material, leveller: &mut Leveller) {
        let Leveller { flooded, patches, tops, .. } = leveller;
        let flooded_at = |column: usize, y: usize| flooded[y * self.grid.words_across() + column];
        tops.clear();
        for &patch in patches[first..].iter().filter(|patch| (patch.y as i32) < lowest) {
            let (column, mut covered) = (patch.column as usize, 0);
            if let Some(y) = (patch.y as usize).checked_sub(1) {
                covered =
                    flooded_at(column, y) & lanes.equal(self.grid.materials.word(column, y), &[liquid.byte(); WORD]);
            }
            for (x, mut y) in Patch::places(Patch { cells: patch.cells & !covered, ..patch }) {
                while self.grid.material(x, y - 1) == liquid
                    && flooded_at(column, y as usize - 1) >> (x % CHUNK) & 1 == 0
                {
                    y -= 1;
                }
                tops.push(Reverse((y, x)));
            }
        }
    }

    fn even_out(&mut self, pool: &Pool, leveller: &mut Leveller, step: &mut GridStep<'_>) {
        self.surge(pool, &mut leveller.tops, step);
        let mut tops = BinaryHeap::from(take(&mut leveller.tops));
        let openings = || leveller.openings.iter().copied().flat_map(Patch::places);
        // A pool's flow grows with its width, so that a lake and a cup take about as long to calm.
        let mut quota = ((2 + pool.size.isqrt() / 3) as f32 * pool.flow) as usize + 1;
        for to in openings() {
            if quota > 0 && pool.liquid.sinks_in(self.grid.material(to.0, to.1)) {
                let Some(from) = self.take_highest(&mut tops, pool.liquid, to.1) else { break };
                self.transfer(from, to);
                quota -= 1;
            }
        }
        for opening in openings() {
            self.spurt(pool, opening, &mut tops, step);
        }
        leveller.tops = tops.into_vec();
    }

    /// The highest top that may go, if it is above row `limit`. The cell under it becomes a top.
    pub(in crate::grid) fn take_highest(
        &mut self,
        tops: &mut BinaryHeap<Top>,
        liquid: Material,
        limit: i32,
    ) -> Option<(i32, i32)> {
        while let Some(&Reverse((y, x))) = tops.peek().filter(|&&Reverse((y, _))| y < limit) {
            tops.pop();
            if self.may_take(x, y, liquid) {
                tops.push(Reverse((y + 1, x)));
                return Some((x, y));
            }
        }
        None
    }

    /// Whether this is still the top of a column. No column drops faster than it could fall, so one that has dropped
    /// that far waits for the next step.
    pub(in crate::grid) fn may_take(&mut self, x: i32, y: i32, liquid: Material) -> bool {
        if self.grid.material(x, y) != liquid || self.grid.material(x, y - 1) == liquid {
            return false;
        }
        let fall = self.grid.settings.sand_passes as i32;
        let has_dropped =
            y >= fall && self.motion.moved(x as usize / WORD, (y - fall) as usize) >> (x % CHUNK) & 1 != 0;
        if has_dropped {
            self.grid.wake(x, y);
        }
        !has_dropped
    }

    /// For a cell that has just changed.
    pub(in crate::grid) fn note_move(&mut self, (x, y): (i32, i32)) {
        self.motion.note_moved(x as usize / WORD, y as usize, 1 << (x % CHUNK));
    }

    /// If this opening is at the edge of a liquid on a floor, adds the next few cells, and any ledge within reach.
    fn follow_floor(&self, x: i32, y: i32, liquid: Material, openings: &mut Vec<Patch>) {
        let is_open = |x: i32, y: i32| liquid.sinks_in(self.grid.get_or_wall(x, y).material);
        if self.grid.material(x, y + 1) == liquid {
            return;
        }
        let side = if self.grid.material(x - 1, y) == liquid { 1 } else { -1 };
        for distance in 0..RUN_OFF {
            let x = x + side * distance;
            if !is_open(x, y) {
                return;
            }
            if is_open(x, y + 1) {
                return openings.push(patch_of(x, y + 1));
            }
            if (1..ADVANCE).contains(&distance) {
                openings.push(patch_of(x, y));
            }
        }
    }

    /// A lighter liquid in the opening is pushed up to its own surface. A plain swap would carry it into another vessel.
    pub(in crate::grid) fn transfer(&mut self, from: (i32, i32), to: (i32, i32)) {
        let displaced = self.grid.material(to.0, to.1);
        self.grid.swap(from, to);
        self.note_move(from);
        self.note_move(to);
        if !displaced.is_airy() {
            let surface = (0..to.1).rev().find(|&y| self.grid.material(to.0, y).kind() != Kind::Liquid);
            if let Some(y) = surface.filter(|&y| self.grid.material(to.0, y).is_airy()) {
                self.grid.swap(from, (to.0, y));
            }
        }
    }
}

fn patch_of(x: i32, y: i32) -> Patch {
    Patch { y: y as u32, column: x as u32 / WORD as u32, cells: 1 << (x as usize % WORD) }
}
