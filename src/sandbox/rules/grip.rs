//! A hand that holds a body by one point, and with it all that is joined to it.

use sandcastle_engine::{BodyId, Motion, STEPS_PER_SECOND, Vec2, World};

use super::machine::Machine;
use super::model::bodies_near;

/// The speed at which the held point closes on the hand, in pixels per second for each pixel between them.
const EAGERNESS: f32 = 14.0;
/// Pixels per second.
const TOP_SPEED: f32 = 900.0;
/// The most speed gained in one step. A stronger hand would crush a body against whatever is in its way.
const STRENGTH: f32 = 70.0;
/// The share of its spin that a held body keeps in each step, so that it dangles and does not whirl.
const SPIN_KEPT: f32 = 0.9;
/// A held vehicle turns upright at this many degrees per second for each degree that it leans.
const RIGHTING: f32 = 3.0;

pub struct Grip {
    body: BodyId,
    /// In the body's own frame.
    local: Vec2,
}

impl Grip {
    pub(super) fn take(world: &World, at: Vec2) -> Option<Self> {
        let body = *bodies_near(world, at).first()?;
        Some(Self { body, local: world.body(body)?.to_local(at) })
    }

    /// Where the held point is, unless the body is gone.
    pub fn point(&self, world: &World) -> Option<Vec2> {
        Some(world.body(self.body)?.to_world(self.local))
    }

    /// One step's pull toward the hand. The body keeps its speed when it is let go, which flings it.
    pub(super) fn pull(&self, world: &mut World, hand: Vec2) {
        let Some(body) = world.body(self.body).filter(|body| body.motion() == Motion::Dynamic) else { return };
        let machine = Machine::of(world, [self.body]);
        if machine.bodies.len() > 1 && !machine.is_anchored {
            let point = body.to_world(self.local);
            return pull_whole(&machine, world, point, hand);
        }
        let (point, spin) = (body.to_world(self.local), body.spin().to_radians() * SPIN_KEPT);
        let lever = point - body.position();
        let wanted = at_most((hand - point) * EAGERNESS, TOP_SPEED);
        let change = at_most(wanted - body.velocity() - lever.perp() * spin, STRENGTH);
        // Part of the change comes from the body's turning, and takes less force.
        let gyration = (body.pixels() as f32 / 6.0).max(lever.dot(lever) / 3.0);
        let turn = lever.cross(change) / (gyration + lever.dot(lever));
        // A force presses a body against a wall, where a change of velocity would strike it anew in every step.
        let force = (change - lever.perp() * turn) * (body.mass() * STEPS_PER_SECOND as f32);
        _ = world.set_velocity(self.body, body.velocity(), spin.to_degrees());
        _ = world.apply_force(self.body, force, point);
    }

    /// Puts a machine straight into the hand if no pull can move it: by a fixed body, or while time stands still.
    pub(super) fn carry(&self, world: &mut World, hand: Vec2, is_paused: bool) {
        let Some(body) = world.body(self.body).filter(|body| is_paused || body.motion() != Motion::Dynamic) else {
            return;
        };
        let (to, settings) = (body.position() + hand - body.to_world(self.local), world.settings());
        let to = Vec2::new(to.x.clamp(0.0, settings.width as f32), to.y.clamp(0.0, settings.height as f32));
        if (to - body.position()).length() > 0.01 {
            let by = to - body.position();
            _ = Machine::of(world, [self.body]).shift(world, by);
        }
    }
}

/// Pulls on every part, or a light one would be torn from the rest.
fn pull_whole(machine: &Machine, world: &mut World, held: Vec2, hand: Vec2) {
    let chassis = machine.wheels(world).first().map(|wheel| wheel.chassis);
    let spin = chassis.and_then(|id| world.body(id)).map_or(0.0, |chassis| -RIGHTING * chassis.angle());
    let wanted = at_most((hand - held) * EAGERNESS, TOP_SPEED);
    for &id in &machine.bodies {
        let Some(part) = world.body(id) else { continue };
        let (centre, velocity, mass) = (part.position(), part.velocity(), part.mass());
        let own_spin = spin + (part.spin() - spin) * if Some(id) == chassis { 0.0 } else { SPIN_KEPT };
        let change = at_most(wanted + (centre - held).perp() * spin.to_radians() - velocity, STRENGTH);
        _ = world.set_velocity(id, velocity, own_spin);
        _ = world.apply_force(id, change * (mass * STEPS_PER_SECOND as f32), centre);
    }
}

fn at_most(vector: Vec2, length: f32) -> Vec2 {
    vector.normalized() * vector.length().min(length)
}
