//! Grains in flight push the bodies that they strike.

use super::bodies::Placement;
use super::event::Event;
use super::particles::Grain;
use super::stamps::{StampSite, Stamps};
use crate::base::math::{Rect, Vec2};
use crate::{BodyId, Material, Motion};

/// A blow that adds fewer pixels per second leaves a sleeper alone, or a drizzle of dust would keep a castle awake.
const WAKING_SPEED: f32 = 3.0;

/// The grains of one material that have struck one body in a step.
struct Volley {
    body: BodyId,
    material: Material,
    grains: u32,
    /// Sums over the grains. The impulse is what they would give a body that did not yield.
    points: Vec2,
    mass: f32,
    impulse: Vec2,
}

/// In the order of the bodies and materials.
#[derive(Default)]
pub(super) struct GrainHits(Vec<Volley>);

impl GrainHits {
    /// For a grain that is stopped by a cell along one `axis`, and keeps the share `bounce` of its speed.
    pub fn note(
        &mut self,
        stamps: &Stamps,
        site: &StampSite,
        grain: &Grain,
        (x, y): (i32, i32),
        axis: Vec2,
        bounce: f32,
    ) {
        if site.grid.material(x, y) != Material::STAMP {
            return;
        }
        let near = site.physics.unordered_bodies_in(Rect::new(x, y, 1, 1).grown(2));
        let Some(body) = near.filter(|&id| stamps.imprints[id].stamp.covers(x, y)).min() else { return };
        let closing = (grain.velocity - Placement::of(body, site.physics).velocity_at(grain.position)).dot(axis);
        if closing * grain.velocity.dot(axis) <= 0.0 {
            return;
        }
        let material = grain.cell.material;
        let found = self.0.binary_search_by_key(&(body, material), |volley| (volley.body, volley.material));
        let place = found.unwrap_or_else(|place| {
            let (points, impulse) = (Vec2::ZERO, Vec2::ZERO);
            self.0.insert(place, Volley { body, material, grains: 0, points, mass: 0.0, impulse });
            place
        });
        let (volley, mass) = (&mut self.0[place], site.conditions.materials.get(material).density);
        volley.grains += 1;
        volley.points += grain.position;
        volley.mass += mass;
        volley.impulse += axis * (mass * closing * (1.0 + bounce));
    }

    /// Pushes the bodies, and tells the game.
    pub fn deliver(self, site: &mut StampSite) {
        for Volley { body, material, grains, points, mass, mut impulse } in self.0 {
            let point = points / grains as f32;
            if site.physics.motion(body) == Motion::Dynamic {
                let (shape, arm) = (&site.bodies[body].shape, point - site.physics.pose(body).position);
                let lever = arm.cross(impulse.normalized());
                // A light body gives way, and so takes less.
                impulse = impulse / (1.0 + mass * (1.0 / shape.mass + lever * lever / shape.inertia));
                if impulse.length() > WAKING_SPEED * shape.mass {
                    site.physics.wake(body);
                }
                site.physics.nudge(body, impulse / shape.mass, arm.cross(impulse) / shape.inertia);
            }
            site.events.push(Event::GrainHit { body, material, grains, point, impulse });
        }
    }
}
