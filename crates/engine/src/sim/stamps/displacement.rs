//! Finds room for the loose cells that a body has run into, and makes the body pay for moving them.

use super::rim::Rim;
use super::room::{NEAR_CELLS, RoomSearch};
use super::site::StampSite;
use super::stamp::Stamp;
use super::stowing::{Plight, Stowaway, Stowaways};
use crate::base::cell::Cell;
use crate::base::math::{Pose, SIDES, Vec2};
use crate::sim::bodies::Placement;
use crate::sim::event::Event;
use crate::sim::particles::Grain;
use crate::{BodyId, Material, Motion};
use std::cmp::Reverse;

/// Pixels per second above which a body throws up some of what it displaces.
const SPLASH_SPEED: f32 = 80.0;

/// A loose cell that has been taken out from under a stamp.
#[derive(Clone, Copy)]
pub(super) struct Covered {
    pub x: i32,
    pub y: i32,
    pub cell: Cell,
}

/// One move of a body's stamp.
pub(super) struct Push<'a> {
    pub id: BodyId,
    /// Before and after.
    pub poses: [Pose; 2],
    pub old: &'a Stamp,
    pub new: &'a Stamp,
    /// The old stamps of all that moved at once, this one too.
    pub left_behind: &'a [Stamp],
    /// Of the load that the body lies in.
    pub load_velocity: Vec2,
}

/// The matter that a body has set moving.
#[derive(Default)]
struct DisplacedMomentum {
    mass: f32,
    inertia: f32,
    linear: Vec2,
    angular: f32,
}

#[derive(Default)]
pub(super) struct Displacement {
    /// Covered cells that joined side by side, and so were on the same side of every wall.
    clump: Vec<Covered>,
    is_taken: Vec<bool>,
    starts: Vec<(i32, i32)>,
}

impl Displacement {
    /// `covered` is sorted by row and column. Each clump shares one search: one for each cell costs far more.
    pub fn clear(
        &mut self,
        site: &mut StampSite,
        covered: &[Covered],
        push: &Push,
        search: &mut RoomSearch,
        stowaways: &mut Stowaways,
    ) {
        let (body, mut displaced) = (&site.bodies[push.id], DisplacedMomentum::default());
        let mut placement = Placement::of(push.id, site.physics);
        placement.velocity -= push.load_velocity;
        self.is_taken.clear();
        self.is_taken.resize(covered.len(), false);
        for first in 0..covered.len() {
            if self.is_taken[first] {
                continue;
            }
            self.gather_clump(covered, first);
            self.begin_search(site, push, search);
            for &Covered { x, y, cell } in &self.clump {
                if let Some(room) = search.next_room(site.grid) {
                    let speed = displaced.add(site, push.old, &placement, Covered { x, y, cell });
                    let last = search.shift_in(site.grid, cell);
                    if !throw_up(site, &placement, room, last, speed) {
                        site.put(room, last);
                    }
                } else {
                    stowaways.0.push(Stowaway::new(
                        body,
                        Rim::meeting(&body.shape, push.poses, Vec2::centre_of(x, y)),
                        cell,
                        Plight::Pinched,
                    ));
                }
            }
        }
        if placement.motion == Motion::Dynamic && displaced.mass > 0.0 {
            let spin_change = -displaced.angular / (body.shape.inertia + displaced.inertia);
            site.physics.nudge(push.id, -displaced.linear / (body.shape.mass + displaced.mass), spin_change);
        }
    }

    fn gather_clump(&mut self, covered: &[Covered], first: usize) {
        self.clump.clear();
        self.clump.push(covered[first]);
        self.is_taken[first] = true;
        let mut done = 0;
        while let Some(&Covered { x, y, .. }) = self.clump.get(done) {
            done += 1;
            for (dx, dy) in SIDES {
                if let Ok(index) = covered.binary_search_by_key(&(y + dy, x + dx), |other| (other.y, other.x))
                    && !std::mem::replace(&mut self.is_taken[index], true)
                {
                    self.clump.push(covered[index]);
                }
            }
        }
        self.clump.sort_unstable_by_key(|covered| (Reverse(covered.y), covered.x));
    }

    /// Distance counts from the clump's lowest row, because lifting is work too. So a blade moves a heap's whole face
    /// forward, and does not send it up itself.
    fn begin_search(&mut self, site: &StampSite, push: &Push, search: &mut RoomSearch) {
        let beside = self.clump.iter().flat_map(|covered| SIDES.map(|(dx, dy)| (covered.x + dx, covered.y + dy)));
        // The cell that a thin wall has just left lies on the wall's other side.
        let is_same_side = |&(x, y): &(i32, i32)| {
            site.grid.material(x, y) != Material::STAMP && !push.left_behind.iter().any(|old| old.covers(x, y))
        };
        self.starts.clear();
        self.starts.extend(beside.filter(is_same_side));
        self.starts.sort_by_key(|&(_, y)| Reverse(y));
        // A liquid levels itself afterwards, so any air will do. Powder looks all round the body first.
        let girth = (push.new.rect.width() + push.new.rect.height()) as usize;
        let near =
            if self.clump[0].cell.material.is_liquid() { NEAR_CELLS / 8 } else { NEAR_CELLS + 2 * girth * girth };
        search.begin(site.grid.bounds(), self.starts.len() + near);
        self.starts.iter().for_each(|&(x, y)| search.start_from((x, y), (self.clump[0].y - y).max(0)));
    }
}

impl DisplacedMomentum {
    /// A body sets a covered cell moving unless that cell was riding on it. Returns the speed of the blow.
    fn add(&mut self, site: &StampSite, old: &Stamp, body: &Placement, Covered { x, y, cell }: Covered) -> f32 {
        let foot = (y..old.rect.bottom).find(|&y| old.covers(x, y) || site.grid.material(x, y).is_airy());
        if foot.is_some_and(|y| old.covers(x, y)) {
            return 0.0;
        }
        let point = Vec2::centre_of(x, y);
        let (arm, velocity) = (point - body.pose.position, body.velocity_at(point));
        let mass = site.conditions.materials.get(cell.material).density;
        self.mass += mass;
        self.inertia += mass * arm.dot(arm);
        self.linear += velocity * mass;
        self.angular += arm.cross(velocity) * mass;
        velocity.length()
    }
}

/// Now and then throws a cell up from a surface, if a body has struck hard enough. Returns whether it did.
pub(super) fn throw_up(site: &mut StampSite, body: &Placement, (x, y): (i32, i32), cell: Cell, speed: f32) -> bool {
    let mut random = site.conditions.random_at((x, y ^ (site.flying.len() as i32) << 16));
    if speed <= SPLASH_SPEED || random.below(3) == 0 || !site.grid.material(x, y - 1).is_airy() {
        return false;
    }
    let position = Vec2::centre_of(x, y);
    let outward = (position - body.pose.position).normalized().x * random.between(0.1, 0.7);
    let velocity =
        Vec2::new(outward, -1.0) * (speed * random.between(0.2, 0.55)) + Vec2::new(body.velocity.x * 0.2, 0.0);
    site.flying.push(Grain { position, velocity, cell });
    if !matches!(site.events.last(), Some(Event::Splash { .. })) {
        site.events.push(Event::Splash { point: position, material: cell.material, speed });
    }
    true
}
