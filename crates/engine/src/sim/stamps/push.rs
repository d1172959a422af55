//! One move of a body through loose matter: what it throws up, and the momentum that it pays.

use super::site::StampSite;
use super::stamp::{Imprint, Stamp};
use crate::base::cell::Cell;
use crate::base::math::{Rect, Vec2};
use crate::sim::bodies::{PerBody, Placement};
use crate::sim::event::Event;
use crate::sim::particles::Grain;
use crate::{BodyId, Motion};

/// Pixels per second above which a body throws up some of what it displaces.
const SPLASH_SPEED: f32 = 80.0;

pub(super) struct Push<'a> {
    pub id: BodyId,
    pub imprints: &'a PerBody<Imprint>,
    /// The body's stamp after this move, and before it.
    pub new: &'a Stamp,
    pub old: &'a Stamp,
    placement: Placement,
    displaced: DisplacedMomentum,
    splash: Option<Event>,
}

/// The matter that a body has set moving.
#[derive(Default)]
struct DisplacedMomentum {
    mass: f32,
    inertia: f32,
    linear: Vec2,
    angular: f32,
}

impl<'a> Push<'a> {
    pub fn begin(site: &StampSite, id: BodyId, imprints: &'a PerBody<Imprint>, old: &'a Stamp) -> Self {
        let (new, placement) = (&imprints[id].stamp, Placement::of(id, site.physics));
        Self { id, imprints, new, old, placement, displaced: DisplacedMomentum::default(), splash: None }
    }

    /// The body sets a covered cell moving unless that cell was riding on it. Returns the speed of the blow.
    pub fn charge_for(&mut self, site: &StampSite, (x, row): (i32, i32)) -> f32 {
        let (old, body, displaced) = (self.old, &self.placement, &mut self.displaced);
        let foot = (row..old.rect.bottom).find(|&y| old.covers(x, y) || site.grid.material(x, y).is_airy());
        if foot.is_some_and(|y| old.covers(x, y)) {
            return 0.0;
        }
        let point = Vec2::centre_of(x, row);
        let (arm, velocity) = (point - body.pose.position, body.velocity_at(point));
        let mass = site.conditions.materials.get(site.grid.material(x, row)).density;
        displaced.mass += mass;
        displaced.inertia += mass * arm.dot(arm);
        displaced.linear += velocity * mass;
        displaced.angular += arm.cross(velocity) * mass;
        velocity.length()
    }

    /// Puts a displaced cell in a free place, or throws it up from there. Returns whether it was thrown.
    pub fn put_or_throw(&mut self, site: &mut StampSite, (x, y): (i32, i32), cell: Cell, speed: f32) -> bool {
        let mut random = site.conditions.random_at((x, y ^ (site.flying.len() as i32) << 16));
        // What is thrown under a lid could fly through it.
        let is_lid = |stamp: &Stamp| (stamp.rect.top..y).any(|y| stamp.covers(x, y));
        let is_in_the_open = || {
            let mut near = site.physics.unordered_bodies_in(Rect::new(x, y, 1, 1));
            site.grid.material(x, y - 1).is_airy()
                && !is_lid(self.new)
                && !near.any(|id| is_lid(&self.imprints[id].stamp) && site.has_closed_hollow(id))
        };
        if speed <= SPLASH_SPEED || random.below(3) == 0 || !is_in_the_open() {
            site.put((x, y), cell);
            return false;
        }
        let (position, body) = (Vec2::centre_of(x, y), &self.placement);
        let outward = (position - body.pose.position).normalized().x * random.between(0.1, 0.7);
        let velocity =
            Vec2::new(outward, -1.0) * (speed * random.between(0.2, 0.5)) + Vec2::new(body.velocity.x * 0.2, 0.0);
        site.flying.push(Grain { position, velocity, cell });
        self.splash = Some(Event::Splash { point: position, material: cell.material, speed });
        true
    }

    /// Slows the body by what it has set moving, and reports its splash.
    pub fn finish(self, site: &mut StampSite) {
        let (shape, displaced) = (&site.bodies[self.id].shape, self.displaced);
        if self.placement.motion == Motion::Dynamic && displaced.mass > 0.0 {
            let spin_change = -displaced.angular / (shape.inertia + displaced.inertia);
            site.physics.nudge(self.id, -displaced.linear / (shape.mass + displaced.mass), spin_change);
        }
        if !matches!(site.events.last(), Some(Event::Splash { .. })) {
            site.events.extend(self.splash);
        }
    }
}
