//! The passes in which liquids and powders fall and slide, and what they note for the rest of the step.

use fearless_simd::Level;

use super::dispatch::with_lanes;
use super::reference::may_enter;
use super::rows::Planes;
use super::strip::{Passes, Strip};
#[cfg(feature = "threads")]
use super::threads::{LEAST_AWAKE_CHUNKS, StripTasks};
use crate::base::settings::Edges;
use crate::base::workers::Workers;
use crate::grid::dirty::{STRIP_WORDS, mark_across_seams};
use crate::grid::plane::Patch;
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;

/// Nothing in it outlasts a step.
#[derive(Default)]
pub(in crate::grid) struct Motion {
    strips: Vec<Strip>,
    #[cfg(feature = "threads")]
    tasks: StripTasks,
}

impl Motion {
    pub fn fall_and_slide(
        &mut self,
        level: Option<Level>,
        grid: &mut Grid,
        step: &mut GridStep<'_>,
        workers: &mut Workers,
    ) {
        if self.strips.is_empty() {
            self.strips.extend(grid.dirty.iter().map(Strip::new));
        }
        let passes = Passes {
            count: grid.settings.sand_passes as usize,
            height: grid.settings.height as usize,
            is_open: grid.settings.edges == Edges::Open,
            seed: grid.settings.seed,
            step: step.number,
            watched: &step.materials.chemistry().watched,
        };
        mark_across_seams(&mut grid.dirty);
        self.run_passes(level, grid, &passes, workers);
        for strip in &self.strips {
            strip.at_seam.iter().for_each(|&(x, y, direction)| slide_across_seam(grid, x, y, direction));
            strip.lost.iter().for_each(|&material| step.ledger.remove(material, 1));
        }
    }

    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    fn run_passes(&mut self, level: Option<Level>, grid: &mut Grid, passes: &Passes<'_>, workers: &mut Workers) {
        #[cfg(feature = "threads")]
        if grid.awake_chunks().len() >= LEAST_AWAKE_CHUNKS
            && let Some(pool) = workers.pool_for(self.strips.len())
        {
            return self.tasks.run(pool, level, &mut self.strips, grid, passes);
        }
        let stride = grid.materials.stride();
        let mut planes = Planes { materials: grid.materials.words_mut(), extras: grid.extras.words_mut(), stride };
        for (strip, dirty) in self.strips.iter_mut().zip(&mut grid.dirty) {
            with_lanes!(level, lanes => strip.run(lanes, &mut planes, dirty, passes));
        }
    }

    /// Awake cells that may react. Each strip's come from the top down.
    pub fn watched(&self) -> impl Iterator<Item = Patch> {
        self.strips.iter().flat_map(|strip| strip.watched.iter().rev().copied())
    }

    /// Grains that moved between a resting grain and air.
    pub fn curtains(&self) -> impl Iterator<Item = Patch> {
        self.strips.iter().flat_map(|strip| strip.curtains.iter().copied())
    }

    /// Awake liquid that did not move. Each strip's comes from the bottom up.
    pub fn pooled(&self) -> impl Iterator<Item = Patch> {
        self.strips.iter().flat_map(|strip| strip.pooled.iter().copied())
    }

    /// The cells of a word that changed in this step.
    #[inline]
    pub fn moved(&self, column: usize, y: usize) -> u64 {
        self.strips[column / STRIP_WORDS].moved[y][column % STRIP_WORDS]
    }

    #[inline]
    pub fn note_moved(&mut self, column: usize, y: usize, cells: u64) {
        self.strips[column / STRIP_WORDS].moved[y][column % STRIP_WORDS] |= cells;
    }
}

fn slide_across_seam(grid: &mut Grid, x: i32, y: i32, direction: i32) {
    let byte = |x: i32, y: i32| grid.get_or_wall(x, y).material.byte();
    if may_enter(byte(x, y), Some(byte(x + direction, y)), byte(x + direction, y + 1), false) {
        grid.swap((x, y), (x + direction, y + 1));
    }
}
