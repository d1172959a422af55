//! The awake bodies while they are solved.
//!
//! A substep's motion is held divided by its duration. So the position pass and the velocity pass correct the same
//! array, and no velocity is ever derived from two large coordinates.

use super::lanes::Quad;
use crate::base::math::{Pose, STEP_SECONDS, Vec2};
use crate::physics::bodies::{BodySet, BodyState};
use crate::physics::constants::{MAX_BODY_COORDINATE, MAX_BODY_SPEED, MAX_SPIN, SUBSTEP_SECONDS};
use crate::physics::handles::BodyId;
use crate::physics::loads::{Load, Loads};
use crate::physics::numbers::{turned, within};

/// What acts on a body from outside in each substep.
#[derive(Clone, Copy)]
struct Drive {
    gain: Quad,
    /// The share of the velocity that drag leaves.
    kept: Quad,
}

/// The awake bodies, by slot.
#[derive(Default)]
pub struct Movers {
    /// Along x and y, the spin, and the inverse mass.
    pub velocities: Vec<Quad>,
    pub inverse_inertias: Vec<f32>,
    /// How far each has moved and turned since the step began.
    pub offsets: Vec<Quad>,
    drives: Vec<Drive>,
    /// The velocities before any constraint acted in this substep.
    unconstrained: Vec<Quad>,
    /// The bodies on which loose matter acts.
    pub loaded: Vec<u32>,
    /// Where each body was before the step, in the order of the slots.
    pub start_poses: Vec<Pose>,
    /// The bodies whose numbers overflowed, and which were left where they were.
    pub overflowed: Vec<BodyId>,
}

impl Movers {
    pub fn prepare(&mut self, bodies: &mut BodySet, loads: &Loads, gravity: f32) {
        self.velocities.clear();
        self.inverse_inertias.clear();
        self.drives.clear();
        self.loaded.clear();
        self.push_immovable(Vec2::ZERO, 0.0);
        for id in &bodies.awake {
            let state = &mut bodies.states[id.index()];
            (state.velocity, state.spin) = capped(state.velocity, state.spin);
            if !(state.velocity.is_finite() && state.spin.is_finite()) {
                (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
            }
            if state.is_buried {
                self.push_immovable(bodies.details[id.index()].escape, 0.0);
            } else if !state.is_dynamic() {
                self.push_immovable(state.velocity, state.spin);
            } else if state.is_loaded
                && let Some(loose) = &loads.on[id.index()]
            {
                self.push_dynamic(state, &loose.load, gravity);
                self.loaded.push(id.index);
            } else {
                self.push_dynamic(state, &Load::default(), gravity);
            }
        }
        self.unconstrained.clone_from(&self.velocities);
        self.offsets.clear();
        self.offsets.resize(self.velocities.len(), [0.0; 4]);
    }

    pub fn finish(&mut self, bodies: &mut BodySet) {
        self.start_poses.clear();
        self.overflowed.clear();
        for (slot, id) in (1..).zip(&bodies.awake) {
            let state = &mut bodies.states[id.index()];
            let ((velocity, spin), (shift, angle)) = (self.velocity(slot), self.offset(slot));
            self.start_poses.push(state.pose);
            (state.force, state.torque) = (Vec2::ZERO, 0.0);
            if !(velocity.x + velocity.y + spin + shift.x + shift.y + angle).is_finite() {
                self.overflowed.push(*id);
                continue;
            }
            let (pace, turn) = capped(shift / STEP_SECONDS, angle / STEP_SECONDS);
            let position = state.pose.position + pace * STEP_SECONDS;
            state.pose.position =
                Vec2::new(within(position.x, MAX_BODY_COORDINATE), within(position.y, MAX_BODY_COORDINATE));
            state.pose.rotation = turned(state.pose.rotation, turn * STEP_SECONDS);
            (state.velocity, state.spin) = if state.is_buried { (Vec2::ZERO, 0.0) } else { capped(velocity, spin) };
        }
    }

    #[inline]
    fn push_immovable(&mut self, velocity: Vec2, spin: f32) {
        self.velocities.push([velocity.x, velocity.y, spin, 0.0]);
        self.inverse_inertias.push(0.0);
        self.drives.push(Drive { gain: [0.0; 4], kept: [1.0; 4] });
    }

    #[inline]
    fn push_dynamic(&mut self, state: &BodyState, load: &Load, gravity: f32) {
        let (inverse_mass, inverse_inertia) = (1.0 / (state.mass + load.mass), 1.0 / (state.inertia + load.inertia));
        let force = state.force + load.force;
        let acceleration = [
            force.x * inverse_mass,
            force.y * inverse_mass + gravity,
            (state.torque + load.torque) * inverse_inertia,
            0.0,
        ];
        let drag = [load.drag.x * inverse_mass, load.drag.y * inverse_mass, load.spin_drag * inverse_inertia, 0.0];
        self.velocities.push([state.velocity.x, state.velocity.y, state.spin, inverse_mass]);
        self.inverse_inertias.push(inverse_inertia);
        self.drives.push(Drive {
            gain: acceleration.map(|part| within(part * SUBSTEP_SECONDS, MAX_BODY_SPEED)),
            kept: drag.map(|part| 1.0 / (1.0 + part * SUBSTEP_SECONDS)),
        });
    }

    /// Applies the outside forces, and all that the constraints did in the last substep once more. That is the warm
    /// start of every constraint, for one pass over the bodies.
    #[inline(always)]
    pub fn accelerate(&mut self) {
        for ((velocity, unconstrained), drive) in
            self.velocities.iter_mut().zip(&mut self.unconstrained).zip(&self.drives)
        {
            let free: Quad = std::array::from_fn(|part| (velocity[part] + drive.gain[part]) * drive.kept[part]);
            *velocity = std::array::from_fn(|part| free[part] + (velocity[part] - unconstrained[part]));
            *unconstrained = free;
        }
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        for (offset, velocity) in self.offsets.as_flattened_mut().iter_mut().zip(self.velocities.as_flattened()) {
            *offset += velocity * SUBSTEP_SECONDS;
        }
    }

    #[inline]
    pub fn velocity(&self, slot: u32) -> (Vec2, f32) {
        let [x, y, spin, _] = self.velocities[slot as usize];
        (Vec2::new(x, y), spin)
    }

    /// What gravity and other outside forces add to the velocity in each substep.
    pub fn gain(&self, slot: u32) -> Vec2 {
        let [x, y, ..] = self.drives[slot as usize].gain;
        Vec2::new(x, y)
    }

    #[inline]
    pub fn offset(&self, slot: u32) -> (Vec2, f32) {
        let [x, y, angle, _] = self.offsets[slot as usize];
        (Vec2::new(x, y), angle)
    }

    #[inline]
    pub fn inverse_mass_and_inertia(&self, slot: u32) -> (f32, f32) {
        (self.velocities[slot as usize][3], self.inverse_inertias[slot as usize])
    }

    #[inline]
    pub fn apply(&mut self, slot: u32, impulse: Vec2, twist: f32) {
        let [x, y, spin, inverse_mass] = &mut self.velocities[slot as usize];
        *x += impulse.x * *inverse_mass;
        *y += impulse.y * *inverse_mass;
        *spin += twist * self.inverse_inertias[slot as usize];
    }
}

#[inline]
fn capped(velocity: Vec2, spin: f32) -> (Vec2, f32) {
    let is_too_fast = velocity.dot(velocity) > MAX_BODY_SPEED * MAX_BODY_SPEED;
    // Scaled down first, because the square of a finite speed may overflow.
    let velocity = if is_too_fast {
        (velocity * 1e-3 / (velocity.x.abs() * 1e-3 + velocity.y.abs() * 1e-3)).normalized() * MAX_BODY_SPEED
    } else {
        velocity
    };
    (velocity, spin.clamp(-MAX_SPIN, MAX_SPIN))
}
