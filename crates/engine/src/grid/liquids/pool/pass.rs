//! What a pass over the liquids reads and writes.

use crate::base::cell::Material;
use crate::base::math::STEP_SECONDS;
use crate::grid::liquids::columns::{Columns, SlotId};
use crate::grid::liquids::heights::flip;
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;

/// Passes in a step. A front wets one column in each, so it can run at 180 pixels per second.
pub(in crate::grid::liquids) const PASSES: u32 = 3;
pub(in crate::grid::liquids) const PASS_SECONDS: f32 = STEP_SECONDS / PASSES as f32;

/// Pixels per second². Cells fall whatever gravity is, so liquids level too: under less they would stand in heaps for
/// minutes, and under more their fronts could not keep up.
const LEAST_GRAVITY: f32 = 20.0;
const MOST_GRAVITY: f32 = 1000.0;

pub(in crate::grid::liquids) struct Pass<'a, 'step> {
    pub number: u64,
    pub gravity: f32,
    pub columns: &'a mut Columns,
    pub grid: &'a mut Grid,
    pub step: &'a mut GridStep<'step>,
}

impl<'a, 'step> Pass<'a, 'step> {
    pub fn new(number: u64, columns: &'a mut Columns, grid: &'a mut Grid, step: &'a mut GridStep<'step>) -> Self {
        let gravity = grid.settings.gravity.abs().clamp(LEAST_GRAVITY, MOST_GRAVITY);
        Self { number, gravity, columns, grid, step }
    }

    /// Nothing flies under a body, which may be a vessel whose wall would pass over it between two steps.
    pub fn lets_fly(&self, id: SlotId) -> bool {
        self.grid.settings.gravity > 0.0 && self.grid.material(id.x, flip(self.columns[id].ceiling)) != Material::STAMP
    }

    #[inline]
    pub fn refresh(&mut self, x: i32) {
        self.columns.refresh(self.grid, self.step.materials, x);
    }
}
