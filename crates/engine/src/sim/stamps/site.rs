//! What the stamps are handed.

use crate::BodyId;
use crate::base::cell::Cell;
use crate::base::math::Rect;
use crate::grid::{Grid, Liquids};
use crate::materials::Ledger;
use crate::physics::Physics;
use crate::sim::bodies::BodyMatters;
use crate::sim::conditions::Conditions;
use crate::sim::event::Event;
use crate::sim::particles::{Grain, put_in_free_cell};

/// A stamp that lags by more than this many pixels jumps, and overlaps nothing on its way.
const MAX_STRAY: f32 = 128.0;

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
    /// Pixels by which a stamp may lag its body, while the stamps are catching up.
    pub lag: f32,
}

impl StampSite<'_> {
    /// Puts a cell where there is air or gas.
    pub fn put(&mut self, place: (i32, i32), cell: Cell) {
        put_in_free_cell(self.grid, self.ledger, place, cell);
    }

    /// The bodies whose stamps may have a cell among these, in no fixed order.
    pub(super) fn bodies_stamped_in(&self, cells: Rect) -> impl Iterator<Item = BodyId> {
        self.physics.unordered_bodies_in(cells.grown(2 + self.lag.min(MAX_STRAY) as i32))
    }
}
