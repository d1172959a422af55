//! Where loose matter is. Only bodies near it are stamped into the grid, so a dry castle costs the grid nothing.

use crate::base::chunk_map::{ChunkIndex, ChunkMap};
use crate::base::math::Rect;
use crate::grid::{Eight, Grid, any_cell_in};

/// Farther than loose matter moves in a step, so that a body is stamped before any reaches it.
pub(super) const MARGIN: i32 = 24;

#[derive(Clone)]
pub(crate) struct Zone {
    /// For each chunk, whether it may hold loose cells or grains in flight.
    pub has_loose: ChunkMap<bool>,
    /// Whether any chunk ever has.
    pub is_used: bool,
    /// The chunks that were awake since sleeping bodies were last looked at.
    pub active: Vec<ChunkIndex>,
}

impl Zone {
    pub fn new(world: Rect) -> Self {
        Self { has_loose: ChunkMap::new(world, false), is_used: false, active: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_used
    }

    pub fn is_near(&self, cells: Rect) -> bool {
        self.is_used && self.has_loose.chunks().over(cells.grown(MARGIN)).any(|chunk| self.has_loose[chunk])
    }

    pub fn cells_of(&self, chunk: ChunkIndex) -> Rect {
        self.has_loose.chunks().cells_of(chunk)
    }
}

pub(super) fn has_loose_matter(grid: &Grid, cells: Rect) -> bool {
    any_cell_in(grid, cells, Eight::loose)
}
