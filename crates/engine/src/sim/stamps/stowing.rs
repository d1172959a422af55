//! Loose cells that a body has met with no room for them. They ride on its outline, off the grid, until there is room.
//!
//! A turning hollow gains and loses a few cells to rounding, and two things that close on each other pinch a few. Left
//! under a wall, such a cell would come out on its far side.

use super::imprints::Imprints;
use super::rim::Rim;
use super::room::RoomSearch;
use super::seam::{SMALL_POCKET, Seam};
use super::site::StampSite;
use super::stamp::Face;
use crate::BodyId;
use crate::base::cell::Cell;
use crate::base::math::{Pose, Rect, SIDES, Vec2};
use crate::physics::Physics;
use crate::shape::Shape;
use crate::sim::bodies::{BodyMatter, Placement};
use crate::sim::particles::Grain;

const STEPS_BETWEEN_FAR_LOOKS: u64 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Stowaway {
    pub body: BodyId,
    /// The middle of the pixel that it lies against, in the body's frame.
    pub place: Vec2,
    /// The side of that pixel, as an index into `SIDES`.
    pub side: u8,
    pub cell: Cell,
    pub plight: Plight,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Plight {
    /// It was in flight, and flies on if it can.
    Struck,
    Pinched,
    /// It belongs to a large pocket that is full, and bears on the body.
    Pressed,
}

impl Stowaway {
    pub(super) fn new(body: &BodyMatter, rim: Rim, cell: Cell, plight: Plight) -> Self {
        let place = Vec2::centre_of(rim.pixel.0, rim.pixel.1) - body.shape.centre;
        let side = SIDES.iter().position(|&side| side == rim.outward).unwrap_or(0) as u8;
        Self { body: body.id, place, side, cell, plight }
    }

    fn outward(&self) -> Vec2 {
        let (dx, dy) = SIDES[usize::from(self.side)];
        Vec2::new(dx as f32, dy as f32)
    }

    fn rim(&self, shape: &Shape) -> Option<Rim> {
        Rim { pixel: (self.place + shape.centre).cell(), outward: SIDES[usize::from(self.side)] }.on(&shape.bitmap)
    }

    /// It is within the pixel, because there may be a wall beside it, and off its middle, which tells its side.
    fn as_grain(&self, physics: &Physics) -> Grain {
        let placement = Placement::of(self.body, physics);
        let position = physics.pose_in_grid(self.body).to_world(self.place + self.outward() * 0.25);
        Grain { position, velocity: placement.velocity_at(position), cell: self.cell }
    }
}

/// Sorted by body at the end of each step and edit.
#[derive(Clone, Default)]
pub(crate) struct Stowaways(pub Vec<Stowaway>);

impl Stowaways {
    pub fn grains(&self, physics: &Physics) -> impl Iterator<Item = Grain> {
        self.0.iter().map(|stowaway| stowaway.as_grain(physics))
    }

    /// The faces of a body's stamp on which a full pocket presses.
    pub fn pressed_faces(&self, body: BodyId, pose: Pose) -> impl Iterator<Item = Face> {
        let own = self.0[self.0.partition_point(|other| other.body < body)..].iter();
        own.take_while(move |other| other.body == body).filter(|own| own.plight == Plight::Pressed).map(move |own| {
            let ((x, y), outward) = (pose.to_world(own.place).cell(), pose.rotation.apply(own.outward()));
            let faces = (0..SIDES.len()).map(|side| Face { x, y, side });
            faces
                .reduce(|a, b| if b.outward().dot(outward) > a.outward().dot(outward) { b } else { a })
                .expect("a cell has sides")
        })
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

    pub(super) fn sort(&mut self) {
        self.0.sort_by_key(|stowaway| stowaway.body);
    }

    /// Puts back those for which there is room by now.
    pub(super) fn put_back(
        &mut self,
        site: &mut StampSite,
        imprints: &mut Imprints,
        search: &mut RoomSearch,
        seam: &mut Seam,
    ) {
        self.sort();
        // The body that the seam is on, and whether the last search for it found a large pocket full, or only
        // small ones.
        let (mut current, mut is_full, mut is_stuck) = (None, false, false);
        search.remember_full(site.grid.bounds());
        self.0.retain_mut(|stowaway| {
            let (id, shape) = (stowaway.body, &site.bodies[stowaway.body].shape);
            let (Some(pose), Some(rim)) = (imprints[id].pose, stowaway.rim(shape)) else {
                site.flying.push(stowaway.as_grain(site.physics));
                return false;
            };
            // A pinched cell bears on nothing, so it can wait for its turn unless the body has moved.
            let has_turn = (site.conditions.steps + id.index() as u64).is_multiple_of(STEPS_BETWEEN_FAR_LOOKS);
            let may_wait = stowaway.plight == Plight::Pinched && !has_turn;
            if may_wait && !imprints[id].is_unsurveyed && !site.physics.is_asleep(id) {
                return true;
            }
            if stowaway.plight != Plight::Struck
                && site.physics.is_asleep(id)
                && !may_have_new_room(site, imprints[id].stamp.rect)
            {
                return true;
            }
            if current.replace(id) != Some(id) {
                seam.begin(id, imprints);
                (is_full, is_stuck) = (false, false);
            }
            let mut contour = seam.on(site.grid, imprints, &site.bodies[id], pose);
            let exit = contour.exit(rim);
            if let Some((x, y)) =
                exit.filter(|&(x, y)| stowaway.plight == Plight::Struck && site.grid.material(x, y).is_airy())
            {
                site.flying.push(Grain { position: Vec2::centre_of(x, y), ..stowaway.as_grain(site.physics) });
                return false;
            }
            if may_wait && is_stuck && exit.is_none_or(|exit| search.has_seen(site.grid, exit)) {
                return true;
            }
            let is_known = exit.map_or(is_full, |exit| search.is_known_full(site.grid, exit));
            let room = if is_known { None } else { contour.find_room(rim, search) };
            if let Some(room) = room {
                let last = search.shift_in(site.grid, stowaway.cell);
                site.put(room, last);
            }
            is_full = is_known || room.is_none() && search.cells_seen() > SMALL_POCKET;
            is_stuck = room.is_none() && !is_full;
            if is_full && !is_known {
                search.note_full();
            }
            let was_pressed = stowaway.plight == Plight::Pressed;
            stowaway.plight = if is_full { Plight::Pressed } else { Plight::Pinched };
            imprints[id].is_unsurveyed |= was_pressed != is_full;
            room.is_none()
        });
        search.forget_full();
    }
}

/// Round a sleeper, room comes only with a change in the grid. One that is far off seldom matters.
fn may_have_new_room(site: &StampSite, near: Rect) -> bool {
    let awake = site.grid.awake_chunks();
    !awake.is_empty() && site.conditions.steps.is_multiple_of(STEPS_BETWEEN_FAR_LOOKS)
        || site.grid.chunks().over(near.grown(1)).any(|chunk| awake.binary_search(&chunk).is_ok())
}
