//! What the stamps are handed.

use crate::base::cell::Cell;
use crate::grid::{Grid, Liquids};
use crate::materials::Ledger;
use crate::physics::Physics;
use crate::sim::bodies::BodyMatters;
use crate::sim::conditions::Conditions;
use crate::sim::event::Event;
use crate::sim::particles::{Grain, put_in_free_cell};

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
}
