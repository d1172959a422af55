//! Bearings in the solver.

use std::mem;

use super::movers::Movers;
use crate::base::math::Vec2;
use crate::physics::bodies::BodySet;
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::loads::{Bearing, Loads};
use crate::physics::numbers::{larger, smaller, within};

#[derive(Default)]
pub struct BearingSolver {
    rows: Vec<BearingRow>,
}

impl BearingSolver {
    pub fn prepare(&mut self, loads: &Loads, bodies: &BodySet, movers: &Movers) {
        self.rows.clear();
        for &body in &movers.loaded {
            let (Some(loose), state) = (&loads.on[body as usize], &bodies.states[body as usize]) else { continue };
            let (inverse_mass, inverse_inertia) = movers.inverse_mass_and_inertia(state.slot);
            for (place, &(bearing, impulses)) in loose.bearings.iter().enumerate() {
                let lever = bearing.point - state.pose.position;
                let arms = [lever.cross(bearing.normal), lever.cross(bearing.normal.perp())];
                let masses = arms.map(|arm| 1.0 / (inverse_mass + arm * arm * inverse_inertia));
                self.rows.push(BearingRow { body, place, slot: state.slot, bearing, arms, masses, impulses });
            }
        }
    }

    /// Applies the impulses that the last step ended with.
    pub fn warm_start(&self, movers: &mut Movers) {
        self.rows.iter().for_each(|row| row.warm_start(movers));
    }

    /// Runs after the contacts, in both passes of every substep.
    pub fn solve(&mut self, movers: &mut Movers) {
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

/// A bearing during a step. Each array is along the normal, then along the tangent.
struct BearingRow {
    body: u32,
    place: usize,
    slot: u32,
    bearing: Bearing,
    arms: [f32; 2],
    masses: [f32; 2],
    impulses: [f32; 2],
}

impl BearingRow {
    fn warm_start(&self, movers: &mut Movers) {
        let ([pressure, grip], normal) = (self.impulses, self.bearing.normal);
        movers.apply(
            self.slot,
            normal * pressure + normal.perp() * grip,
            self.arms[0] * pressure + self.arms[1] * grip,
        );
    }

    fn solve(&mut self, movers: &mut Movers) {
        let Bearing { normal, max_force, friction, .. } = self.bearing;
        self.stop(movers, 0, normal, |impulse| smaller(larger(impulse, 0.0), max_force * SUBSTEP_SECONDS));
        let limit = friction * self.impulses[0];
        self.stop(movers, 1, normal.perp(), |impulse| within(impulse, limit));
    }

    fn stop(&mut self, movers: &mut Movers, axis: usize, direction: Vec2, bounded: impl Fn(f32) -> f32) {
        let (velocity, spin) = movers.velocity(self.slot);
        let impulse =
            bounded(self.impulses[axis] - self.masses[axis] * (velocity.dot(direction) + spin * self.arms[axis]));
        let change = impulse - mem::replace(&mut self.impulses[axis], impulse);
        movers.apply(self.slot, direction * change, self.arms[axis] * change);
    }
}
