//! The passes in which liquids and powders fall and slide, and what they note for the rest of the step.

use fearless_simd::Level;

use super::dispatch::with_lanes;
use super::reference::may_enter;
use super::rows::Planes;
use super::strip::{Passes, Strip};
#[cfg(feature = "threads")]
use super::threads::StripTasks;
use crate::base::settings::Edges;
use crate::base::workers::Workers;
#[cfg(feature = "threads")]
use crate::grid::dirty::CHUNKS_FOR_THREADS;
use crate::grid::dirty::mark_across_seams;
use crate::grid::plane::{Patch, WORD};
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;

/// Where a whole chunk's worth of grains sinks through the liquid of 64 columns, it has no bed yet. Those words stay
/// awake, so no pool is started there until the grains thin out.
const CHURNING_GRAINS: u32 = (WORD * WORD) as u32;

/// Nothing in it outlasts a step.
#[derive(Default)]
pub(in crate::grid) struct Falling {
    strips: Vec<Strip>,
    wet_columns: Vec<u64>,
    #[cfg(feature = "threads")]
    tasks: StripTasks,
}

impl Falling {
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
        self.note_changes(grid);
        for strip in &self.strips {
            strip.at_seam.iter().for_each(|&(x, y, direction)| slide_across_seam(grid, x, y, direction));
            strip.lost.iter().for_each(|&material| step.ledger.remove(material, 1));
        }
    }

    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    fn run_passes(&mut self, level: Option<Level>, grid: &mut Grid, passes: &Passes<'_>, workers: &mut Workers) {
        #[cfg(feature = "threads")]
        if grid.awake_chunks().len() >= CHUNKS_FOR_THREADS && workers.count().min(self.strips.len()) > 1 {
            return workers
                .with_crew(self.strips.len(), |crew| self.tasks.run(crew, level, &mut self.strips, grid, passes));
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

    /// A bit for each column of the world that has awake liquid.
    pub fn wet_columns(&self) -> &[u64] {
        &self.wet_columns
    }

    fn note_changes(&mut self, grid: &mut Grid) {
        self.wet_columns.clear();
        for (strip, dirty) in self.strips.iter_mut().zip(&grid.dirty) {
            for band in dirty.rows.start / WORD..dirty.rows.end.div_ceil(WORD) {
                let words = dirty.columns.clone().zip(std::mem::take(&mut strip.changed_columns[band]));
                for (column, cells) in words.filter(|&(_, cells)| cells != 0) {
                    grid.changes.note_columns((column * WORD) as i32, (band * WORD) as i32, cells, 0);
                }
            }
            let words = strip.wet_columns.iter().zip(strip.sinking_grains).take(dirty.columns.len());
            self.wet_columns.extend(words.map(|(&wet, grains)| if grains < CHURNING_GRAINS { wet } else { 0 }));
        }
    }
}

fn slide_across_seam(grid: &mut Grid, x: i32, y: i32, direction: i32) {
    let byte = |x: i32, y: i32| grid.get_or_wall(x, y).material.byte();
    if may_enter(byte(x, y), Some(byte(x + direction, y)), byte(x + direction, y + 1), false) {
        grid.swap((x, y), (x + direction, y + 1));
    }
}
