//! One step of the grid.

use fearless_simd::Level;

use super::liquids::Liquids;
use super::motion::dispatch::{level_of, with_lanes};
use super::motion::passes::Falling;
use super::motion::{caving, clinging, edges};
use super::reacting::Reactions;
use super::step::GridStep;
use super::storage::Grid;
use crate::base::scratch::Scratch;
use crate::base::settings::Simd;
use crate::base::workers::Workers;

/// The parts that move and change a grid's cells.
#[derive(Clone, Default)]
pub(crate) struct Automaton {
    motion: Scratch<Falling>,
    reactions: Scratch<Reactions>,
}

impl Automaton {
    /// Moves every awake cell, lets it react, and lets the liquids that are awake flow.
    pub fn step(
        &mut self,
        grid: &mut Grid,
        liquids: &mut Liquids,
        step: &mut GridStep<'_>,
        simd: Simd,
        workers: &mut Workers,
    ) {
        self.step_on(level_of(simd), grid, liquids, step, workers);
    }

    pub(super) fn step_on(
        &mut self,
        level: Option<Level>,
        grid: &mut Grid,
        liquids: &mut Liquids,
        step: &mut GridStep<'_>,
        workers: &mut Workers,
    ) {
        if grid.awake_chunks().is_empty() && !liquids.is_awake() {
            return;
        }
        self.motion.fall_and_slide(level, grid, step, workers);
        caving::cave_in_shafts(grid, self.motion.curtains(), step.number);
        with_lanes!(level, lanes => self.reactions.react(lanes, grid, self.motion.watched(), step));
        clinging::fall_and_slump(grid, self.reactions.clinging_cells(), step);
        liquids.flow(grid, self.motion.wet_columns(), step);
        edges::spill_over_sides(grid, step.ledger);
        grid.list_awake_chunks();
    }
}
