//! Loose cells that a body has shut in with no room for them. They ride with it, off the grid, until there is room.
//!
//! A turning hollow gains and loses a few cells to rounding, and a corner of it can close round a grain. Left under
//! the wall, such a cell would come out on the far side.

use super::room::{ACROSS_A_HOLLOW, RoomSearch};
use super::site::StampSite;
use super::stamp::{Imprint, Stamp};
use crate::BodyId;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Vec2};
use crate::physics::Physics;
use crate::sim::bodies::{BodyMatter, PerBody, Placement};
use crate::sim::particles::Grain;

#[derive(Clone, Copy)]
pub(crate) struct Stowaway {
    pub body: BodyId,
    /// The middle of the empty pixel that it was last in, in the body's frame.
    pub place: Vec2,
    pub cell: Cell,
}

impl Stowaway {
    fn as_grain(&self, physics: &Physics) -> Grain {
        let placement = Placement::of(self.body, physics);
        let position = placement.pose.to_world(self.place);
        Grain { position, velocity: placement.velocity_at(position), cell: self.cell }
    }
}

/// Sorted by body, and then the newest first.
#[derive(Clone, Default)]
pub(crate) struct Stowaways(pub Vec<Stowaway>);

impl Stowaways {
    /// Takes aboard a cell that was at `(x, y)` while the body was at `pose`.
    pub(super) fn stow(&mut self, body: &BodyMatter, pose: Pose, (x, y): (i32, i32), cell: Cell) {
        let stowaway = Stowaway { body: body.id, place: body.shape.middle_under(pose, x, y), cell };
        self.0.insert(self.0.partition_point(|other| other.body < body.id), stowaway);
    }

    pub fn grains(&self, physics: &Physics) -> impl Iterator<Item = Grain> {
        self.0.iter().map(|stowaway| stowaway.as_grain(physics))
    }

    /// For a body whose centre of mass moves to `centre` in its old frame.
    pub fn recentre(&mut self, body: BodyId, centre: Vec2) {
        for stowaway in self.0.iter_mut().filter(|stowaway| stowaway.body == body) {
            stowaway.place -= centre;
        }
    }

    /// For a body that is about to go.
    pub fn release(&mut self, body: BodyId, physics: &Physics, flying: &mut Vec<Grain>) {
        flying
            .extend(self.0.extract_if(.., |stowaway| stowaway.body == body).map(|stowaway| stowaway.as_grain(physics)));
    }

    pub(super) fn put_back(&mut self, site: &mut StampSite, imprints: &PerBody<Imprint>, search: &mut RoomSearch) {
        // A full hollow is searched once for all that wait in it.
        let mut full = None;
        self.0.retain(|&Stowaway { body, place, cell }| {
            let may_fit = full != Some(body) && !site.physics.is_asleep(body);
            let find = || search.beside(site.grid, &site.bodies[body].shape, &imprints[body], place, ACROSS_A_HOLLOW);
            let room = may_fit.then(find).flatten().inspect(|&room| site.put(room, cell));
            full = room.is_none().then_some(body);
            room.is_none()
        });
    }

    /// Stops the grains in flight that a vessel's wall has just run into. It could pass right over them in one step.
    pub(super) fn catch_grains(&mut self, flying: &mut Vec<Grain>, body: &BodyMatter, stamp: &Stamp, came_from: Pose) {
        flying.retain(|grain| {
            let (x, y) = grain.position.cell();
            // One that was in the wall already, as rubble is, has no side to keep to.
            let was_clear = || {
                let (column, row) = body.shape.pixel_under(came_from, Vec2::centre_of(x, y));
                !body.shape.bitmap.is_set(column, row)
            };
            let is_caught = stamp.covers(x, y) && was_clear();
            if is_caught {
                self.stow(body, came_from, (x, y), grain.cell);
            }
            !is_caught
        });
    }
}
