//! Bearings in the solver.

use std::mem;

use super::movers::Movers;
use crate::base::math::Vec2;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::loads::{Bearing, Loads};
use crate::physics::numbers::{larger, smaller, within};

#[derive(Default)]
pub struct BearingSolver {
    rows: Vec<BearingRow>,
}

impl BearingSolver {
    pub fn prepare<'a>(
        &mut self,
        loads: &Loads,
        bodies: &BodySet,
        loaded: impl Iterator<Item = &'a u32>,
        movers: &Movers<'_>,
    ) {
        self.rows.clear();
        for &body in loaded {
            let Some(loose) = &loads.on[body as usize] else { continue };
            for (place, &(bearing, impulses)) in loose.bearings.iter().enumerate() {
                let partner = bearing.partner.filter(|&id| bodies.contains(id)).map_or(GROUND, |id| id.index);
                let states = [body, partner].map(|index| &bodies.states[index as usize]);
                let slots = [body, partner].map(|index| movers.slot_of(index));
                // A partner's riders lie on its top, where clockwise is to the right.
                let [own_belt, other_belt] = [body, partner].map(|index| bodies.details[index as usize].surface_speed);
                let belts = bearing.normal.perp() * -own_belt - Vec2::new(other_belt, 0.0);
                let axes = [bearing.normal, bearing.normal.perp()].map(|direction| {
                    let arms = states.map(|state| (bearing.point - state.pose.position).cross(direction));
                    let yields = [0, 1].map(|end| {
                        let (inverse_mass, inverse_inertia) = movers.inverse_mass_and_inertia(slots[end]);
                        inverse_mass + arms[end] * arms[end] * inverse_inertia
                    });
                    BearingAxis { direction, arms, mass: 1.0 / (yields[0] + yields[1]), speed: belts.dot(direction) }
                });
                self.rows.push(BearingRow { body, place, slots, bearing, axes, impulses });
            }
        }
    }

    /// Applies the impulses that the last step ended with.
    pub fn warm_start(&self, movers: &mut Movers<'_>) {
        self.rows.iter().for_each(|row| row.warm_start(movers));
    }

    /// Runs after the contacts, in both passes of every substep.
    pub fn solve(&mut self, movers: &mut Movers<'_>) {
        self.rows.iter_mut().for_each(|row| row.solve(movers));
    }

    /// Keeps the impulses for the next step.
    pub fn finish(&self, loads: &mut Loads) {
        for row in &self.rows {
            if let Some(loose) = &mut loads.on[row.body as usize] {
                loose.bearings[row.place].1 = row.impulses;
            }
        }
    }
}

/// A bearing during a step. Slots and arms are the body's and then its partner's. Axes and impulses are along the
/// normal and then the tangent.
struct BearingRow {
    body: u32,
    place: usize,
    slots: [u32; 2],
    bearing: Bearing,
    axes: [BearingAxis; 2],
    impulses: [f32; 2],
}

struct BearingAxis {
    direction: Vec2,
    arms: [f32; 2],
    mass: f32,
    /// Of the body's surface against the powder's, from belts alone.
    speed: f32,
}

impl BearingRow {
    fn warm_start(&self, movers: &mut Movers<'_>) {
        (0..2).for_each(|axis| self.apply(movers, axis, self.impulses[axis]));
    }

    fn solve(&mut self, movers: &mut Movers<'_>) {
        let Bearing { max_force, friction, .. } = self.bearing;
        self.stop(movers, 0, |impulse| smaller(larger(impulse, 0.0), max_force * SUBSTEP_SECONDS));
        let limit = friction * self.impulses[0];
        self.stop(movers, 1, |impulse| within(impulse, limit));
    }

    fn stop(&mut self, movers: &mut Movers<'_>, axis: usize, bounded: impl Fn(f32) -> f32) {
        let BearingAxis { direction, arms, mass, speed } = self.axes[axis];
        let [own, other] = [0, 1].map(|end| {
            let (velocity, spin) = movers.velocity(self.slots[end]);
            velocity.dot(direction) + spin * arms[end]
        });
        let impulse = bounded(self.impulses[axis] - mass * (own - other + speed));
        let change = impulse - mem::replace(&mut self.impulses[axis], impulse);
        self.apply(movers, axis, change);
    }

    fn apply(&self, movers: &mut Movers<'_>, axis: usize, impulse: f32) {
        let BearingAxis { direction, arms, .. } = self.axes[axis];
        movers.apply(self.slots[0], direction * impulse, arms[0] * impulse);
        movers.apply(self.slots[1], direction * -impulse, arms[1] * -impulse);
    }
}
