//! What powders and liquids do to a body: loads, and bearings that hold it up.

use std::mem;

use xxhash_rust::xxh3::Xxh3;

use super::body::State;
use super::solver::{Movers, SUBSTEP_SECONDS};
use super::{BodyId, Physics, hash_floats, larger, smaller, within};
use crate::base::math::Vec2;

/// A bearing takes over the impulses of last step's bearing within this many pixels.
const SAME_PLACE: f32 = 1.5;

/// The weight, lift and drag of loose matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    pub force: Vec2,
    pub torque: f32,
    /// Added to the body's own. Gravity acts on it too.
    pub mass: f32,
    pub inertia: f32,
    /// The force for each pixel per second, along x and along y.
    pub drag: Vec2,
    pub spin_drag: f32,
}

/// A contact with still powder. It stops approach, up to a force, and never pushes out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    pub point: Vec2,
    /// Out of the powder.
    pub normal: Vec2,
    pub max_force: f32,
    pub friction: f32,
}

#[derive(Clone, Default)]
pub(super) struct LooseMatter {
    pub load: Load,
    /// Each with its impulses along the normal and the tangent.
    pub bearings: Vec<(Bearing, [f32; 2])>,
    /// Those of the step before, which have not yet handed on their impulses.
    pub earlier: Vec<(Bearing, [f32; 2])>,
    /// Whether it was given since the last step.
    pub is_new: bool,
}

impl LooseMatter {
    pub fn add_rows(&self, body: u32, state: &State, movers: &Movers, rows: &mut Vec<BearingRow>) {
        let (inverse_mass, inverse_inertia) = movers.inverse_mass_and_inertia(state.slot);
        for (place, &(bearing, impulses)) in self.bearings.iter().enumerate() {
            let lever = bearing.point - state.pose.position;
            let arms = [lever.cross(bearing.normal), lever.cross(bearing.normal.perp())];
            let masses = arms.map(|arm| 1.0 / (inverse_mass + arm * arm * inverse_inertia));
            rows.push(BearingRow { body, place, slot: state.slot, bearing, arms, masses, impulses });
        }
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        let Load { force, torque, mass, inertia, drag, spin_drag } = self.load;
        hash_floats(hasher, &[force.x, force.y, torque, mass, inertia, drag.x, drag.y, spin_drag]);
        for (Bearing { point, normal, max_force, friction }, impulses) in &self.bearings {
            hash_floats(
                hasher,
                &[point.x, point.y, normal.x, normal.y, *max_force, *friction, impulses[0], impulses[1]],
            );
        }
    }
}

/// A bearing during a step. Each array is along the normal, then along the tangent.
#[derive(Clone)]
pub(super) struct BearingRow {
    body: u32,
    place: usize,
    slot: u32,
    bearing: Bearing,
    arms: [f32; 2],
    masses: [f32; 2],
    impulses: [f32; 2],
}

impl BearingRow {
    pub fn warm_start(&self, movers: &mut Movers) {
        let ([pressure, grip], normal) = (self.impulses, self.bearing.normal);
        movers.apply(
            self.slot,
            normal * pressure + normal.perp() * grip,
            self.arms[0] * pressure + self.arms[1] * grip,
        );
    }

    pub fn solve(&mut self, movers: &mut Movers) {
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

impl Physics {
    /// For the next step only. It neither wakes the body nor keeps it awake.
    pub fn set_load(&mut self, id: BodyId, load: Load) {
        self.new_loose_matter(id).load = load;
    }

    /// For the next step only. It neither wakes the body nor keeps it awake.
    pub fn add_bearing(&mut self, id: BodyId, bearing: Bearing) {
        let loose = self.new_loose_matter(id);
        let is_same =
            |old: &Bearing| old.normal.dot(bearing.normal) > 0.9 && (old.point - bearing.point).length() < SAME_PLACE;
        let heirloom = loose.earlier.iter().position(|(old, _)| is_same(old));
        let impulses = heirloom.map_or([0.0; 2], |place| loose.earlier.remove(place).1);
        loose.bearings.push((bearing, impulses));
    }

    /// Has the load and bearings of the last step act in the next one too.
    pub fn keep_load(&mut self, id: BodyId) {
        if self.bodies.states[id.index()].is_loaded
            && let Some(loose) = &mut self.bodies.details[id.index()].loose
        {
            loose.is_new = true;
        }
    }

    fn new_loose_matter(&mut self, id: BodyId) -> &mut LooseMatter {
        self.bodies.states[id.index()].is_loaded = true;
        let loose = self.bodies.details[id.index()].loose.get_or_insert_default();
        if !mem::replace(&mut loose.is_new, true) {
            mem::swap(&mut loose.bearings, &mut loose.earlier);
            loose.bearings.clear();
            loose.load = Load::default();
        }
        loose
    }

    /// Sleepers keep theirs: one that is woken in the middle of a step still stands on what it fell asleep on.
    pub(super) fn drop_old_loads(&mut self) {
        for place in 0..self.awake.len() {
            let index = self.awake[place].index;
            if self.bodies.states[index as usize].is_loaded
                && let Some(loose) = &mut self.bodies.details[index as usize].loose
                && !mem::take(&mut loose.is_new)
            {
                self.forget_loose_matter(index);
            }
        }
    }

    pub(super) fn forget_loose_matter(&mut self, index: u32) {
        self.bodies.states[index as usize].is_loaded = false;
        if let Some(loose) = &mut self.bodies.details[index as usize].loose {
            (loose.load, loose.is_new) = (Load::default(), false);
            loose.bearings.clear();
        }
    }

    pub(super) fn store_bearings(&mut self) {
        for row in &self.solver.bearings {
            if let Some(loose) = &mut self.bodies.details[row.body as usize].loose {
                loose.bearings[row.place].1 = row.impulses;
            }
        }
    }
}
