//! What the stamps are handed.

use crate::BodyId;
use crate::base::cell::Cell;
use crate::grid::{Grid, Liquids};
use crate::materials::Ledger;
use crate::physics::Physics;
use crate::sim::bodies::BodyMatters;
use crate::sim::conditions::Conditions;
use crate::sim::event::Event;
use crate::sim::particles::{Grain, put_in_free_cell};

/// Empty cells in the rectangle round an open vessel. Shards have fewer, and are too many to test every grain against.
const LEAST_HOLLOW: u32 = 200;

pub(crate) struct StampSite<'a> {
    pub conditions: &'a Conditions,
    pub bodies: &'a BodyMatters,
    /// A body pays for what it displaces.
    pub physics: &'a mut Physics,
    pub grid: &'a mut Grid,
    pub liquids: &'a mut Liquids,
    pub flying: &'a mut Vec<Grain>,
    /// Gas with no way out is smothered.
    pub ledger: &'a mut Ledger,
    pub events: &'a mut Vec<Event>,
}

impl StampSite<'_> {
    /// Puts a cell where there is air or gas.
    pub fn put(&mut self, place: (i32, i32), cell: Cell) {
        put_in_free_cell(self.grid, self.ledger, place, cell);
    }

    pub(super) fn has_closed_hollow(&self, id: BodyId) -> bool {
        self.physics.hull(id).outlines.len() > 1
    }

    pub(super) fn is_vessel(&self, id: BodyId) -> bool {
        let bitmap = &self.bodies[id].shape.bitmap;
        let empty = bitmap.cells().len() as u32 - bitmap.pixel_count();
        self.has_closed_hollow(id) || empty > LEAST_HOLLOW.max(2 * bitmap.pixel_count())
    }

    /// The first cell from here up that is neither liquid nor powder.
    pub fn surface_above(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        (0..=y).rev().map(|y| (x, y)).find(|&(x, y)| !self.grid.material(x, y).has_weight())
    }
}
