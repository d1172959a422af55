//! Loose cells that a body has shut in with no room for them. They ride with it, off the grid, until there is room.
//!
//! A turning hollow gains and loses a few cells to rounding, and a corner of it can close round a grain. Left under
//! the wall, such a cell would come out on the far side.

use super::displacement::put_in_free_cell;
use super::room::ACROSS_A_HOLLOW;
use super::{BodyMatter, Grain, Matter};
use crate::BodyId;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Stowaway {
    pub body: BodyId,
    /// The middle of the empty pixel that it was last in, in the body's frame.
    pub place: Vec2,
    pub cell: Cell,
}

impl Matter {
    /// Takes aboard a cell that was at `(x, y)` while the body was at `pose`.
    pub(super) fn stow(&mut self, body: BodyId, pose: Pose, (x, y): (i32, i32), cell: Cell) {
        let place = self.bodies[body].shape.middle_under(pose, x, y);
        self.stowaways
            .insert(self.stowaways.partition_point(|other| other.body < body), Stowaway { body, place, cell });
    }

    /// Every cell that is neither in the grid nor in a body: those in flight, and then the stowaways.
    pub fn grains(&self) -> impl Iterator<Item = Grain> {
        self.flying.iter().copied().chain(self.stowaways.iter().map(|stowaway| self.as_grain(stowaway)))
    }

    fn as_grain(&self, &Stowaway { body, place, cell }: &Stowaway) -> Grain {
        let placement = self.placement(body);
        let position = placement.pose.to_world(place);
        Grain { position, velocity: placement.velocity_at(position), cell }
    }

    /// For a body whose centre of mass moves to `centre` in its old frame.
    pub(super) fn recentre_stowaways(&mut self, body: BodyId, centre: Vec2) {
        for stowaway in self.stowaways.iter_mut().filter(|stowaway| stowaway.body == body) {
            stowaway.place -= centre;
        }
    }

    /// For a body that is about to go.
    pub(super) fn release_stowaways(&mut self, body: BodyId) {
        let mut stowaways = std::mem::take(&mut self.stowaways);
        for stowaway in stowaways.extract_if(.., |stowaway| stowaway.body == body) {
            self.flying.push(self.as_grain(&stowaway));
        }
        self.stowaways = stowaways;
    }

    pub(super) fn put_back_stowaways(&mut self) {
        let mut stowaways = std::mem::take(&mut self.stowaways);
        // A full hollow is searched once for all that wait in it.
        let mut full = None;
        stowaways.retain(|&Stowaway { body, place, cell }| {
            let may_fit = full != Some(body) && !self.physics.is_asleep(body);
            let has_left = may_fit && self.put_beside(body, place, cell, ACROSS_A_HOLLOW);
            full = (!has_left).then_some(body);
            !has_left
        });
        self.stowaways = stowaways;
    }

    /// Returns whether there was room.
    pub(super) fn put_beside(&mut self, body: BodyId, place: Vec2, cell: Cell, most_cells: usize) -> bool {
        let room = self.room_beside(body, place, most_cells);
        room.inspect(|&room| put_in_free_cell(&mut self.grid, &mut self.ledger, room, cell)).is_some()
    }

    /// Stops the grains in flight that a vessel's wall has just run into. It could pass right over them in one step.
    pub(super) fn catch_grains(&mut self, body: BodyId, came_from: Pose) {
        let mut flying = std::mem::take(&mut self.flying);
        flying.retain(|grain| {
            let (x, y) = grain.position.cell();
            let BodyMatter { stamp, shape, .. } = &self.bodies[body];
            // One that was in the wall already, as rubble is, has no side to keep to.
            let was_clear = || {
                let (column, row) = shape.pixel_under(came_from, Vec2::centre_of(x, y));
                !shape.bitmap.is_set(column, row)
            };
            let is_caught = stamp.covers(x, y) && was_clear();
            if is_caught {
                self.stow(body, came_from, (x, y), grain.cell);
            }
            !is_caught
        });
        self.flying = flying;
    }
}
