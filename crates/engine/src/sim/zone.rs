//! Where loose matter is. Only bodies near it are stamped into the grid, so a dry castle costs the grid nothing.

use super::Matter;
use crate::Material;
use crate::base::chunk_map::ChunkMap;
use crate::base::math::Rect;
use crate::grid::Grid;

/// Farther than loose matter moves in a step, so that a body is stamped before any reaches it.
const MARGIN: i32 = 24;
/// A chunk that stays in the zone too long only costs some stamping, so leaving is checked seldom.
const STEPS_BETWEEN_LEAVING: u64 = 32;

#[derive(Clone)]
pub(crate) struct Zone {
    /// For each chunk, whether it may hold loose cells or grains in flight.
    pub has_loose: ChunkMap<bool>,
    /// Whether any chunk ever has.
    pub is_used: bool,
    /// The chunks that were awake since sleeping bodies were last looked at.
    pub stirred: Vec<u32>,
}

impl Zone {
    pub fn new(world: Rect) -> Self {
        Self { has_loose: ChunkMap::new(world, false), is_used: false, stirred: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_used
    }

    pub fn is_near(&self, cells: Rect) -> bool {
        self.is_used && self.has_loose.chunks().over(cells.grown(MARGIN)).any(|chunk| self.has_loose[chunk])
    }

    pub fn cells_of(&self, chunk: u32) -> Rect {
        self.has_loose.chunks().cells_of(chunk)
    }
}

fn has_loose_matter(grid: &Grid, cells: Rect) -> bool {
    let cells = cells.intersection(grid.bounds());
    // A fold has no early exit, so it becomes vector code.
    let in_row = |y: i32| {
        grid.row(y)[cells.left as usize..cells.right as usize]
            .iter()
            .fold(false, |any, &byte| any | Material::from_byte(byte).is_loose())
    };
    !cells.is_empty() && cells.rows().any(in_row)
}

impl Matter {
    pub(super) fn has_loose_matter(&self, cells: Rect) -> bool {
        has_loose_matter(&self.grid, cells)
    }

    /// Stamps the bodies around cells that are about to get loose matter.
    pub(super) fn expect_loose_matter(&mut self, cells: Rect) {
        for chunk in self.zone.has_loose.chunks().over(cells) {
            self.enter_zone(chunk);
        }
    }

    /// Comes just before the grid's step, when the awake chunks are all those that the last step or an edit changed.
    pub(super) fn follow_loose_matter(&mut self) {
        let may_leave = self.steps.is_multiple_of(STEPS_BETWEEN_LEAVING);
        let first_new = self.zone.stirred.len();
        self.zone.stirred.extend_from_slice(self.grid.awake_chunks());
        for index in first_new..self.zone.stirred.len() {
            let chunk = self.zone.stirred[index];
            if may_leave || !self.zone.has_loose[chunk] {
                if self.has_loose_matter(self.zone.cells_of(chunk)) {
                    self.enter_zone(chunk);
                } else {
                    self.zone.has_loose[chunk] = false;
                }
            }
        }
    }

    fn enter_zone(&mut self, chunk: u32) {
        if std::mem::replace(&mut self.zone.has_loose[chunk], true) {
            return;
        }
        self.zone.is_used = true;
        let around = self.zone.cells_of(chunk).grown(MARGIN);
        self.for_bodies(
            |matter, near| matter.physics.bodies_in(around, near),
            |matter, id| {
                if matter.bodies[id].stamped_at.is_none() {
                    matter.stamp_in_place(id);
                }
            },
        );
    }
}
