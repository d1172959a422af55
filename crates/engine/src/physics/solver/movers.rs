//! The awake bodies while they are solved.
//!
//! A substep's motion is held divided by its duration. So the position pass and the velocity pass correct the same
//! array, and no velocity is ever derived from two large coordinates.

use super::layout::{Layout, Stretch};
use crate::base::math::{STEP_SECONDS, Vec2};
use crate::physics::bodies::{BodySet, BodyState};
use crate::physics::constants::{MAX_BODY_COORDINATE, MAX_BODY_SPEED, MAX_SPIN, SUBSTEP_SECONDS};
use crate::physics::loads::{Load, Loads};
use crate::physics::numbers::{turned, within};
use crate::physics::parallel::lanes::Quad;
use crate::physics::parallel::shares::take_first;

/// What acts on a body from outside in each substep.
#[derive(Clone, Copy)]
struct Drive {
    gain: Quad,
    /// The share of the velocity that drag leaves.
    kept: Quad,
}

impl Drive {
    const NONE: Self = Self { gain: [0.0; 4], kept: [1.0; 4] };
}

/// What [`Movers`] are a stretch of.
#[derive(Default)]
pub struct MoverArrays {
    quads: [Vec<Quad>; 4],
    inverse_inertias: Vec<f32>,
    drives: Vec<Drive>,
}

/// The bodies of a region, or of all regions, by slot.
pub struct Movers<'a> {
    layout: &'a Layout,
    first: usize,
    /// Along x and y, the spin, and the inverse mass.
    pub velocities: &'a mut [Quad],
    /// The same before the step.
    pub starts: &'a mut [Quad],
    /// The velocities before any constraint acted in this substep.
    unconstrained: &'a mut [Quad],
    /// How far each has moved and turned since the step began.
    pub offsets: &'a mut [Quad],
    pub inverse_inertias: &'a mut [f32],
    drives: &'a mut [Drive],
}

impl MoverArrays {
    pub fn resize(&mut self, slots: usize) {
        self.quads.iter_mut().for_each(|quads| quads.resize(slots, [0.0; 4]));
        self.inverse_inertias.resize(slots, 0.0);
        self.drives.resize(slots, Drive::NONE);
    }

    pub fn all<'a>(&'a mut self, layout: &'a Layout) -> Movers<'a> {
        let Self { quads: [velocities, starts, unconstrained, offsets], inverse_inertias, drives } = self;
        Movers { layout, first: 0, velocities, starts, unconstrained, offsets, inverse_inertias, drives }
    }

    pub fn by_region<'a>(&'a mut self, layout: &'a Layout) -> impl Iterator<Item = Movers<'a>> {
        let mut rest = self.all(layout);
        layout.regions.iter().map(move |Stretch { slots, .. }| Movers {
            layout,
            first: slots.start,
            velocities: take_first(&mut rest.velocities, slots.len()),
            starts: take_first(&mut rest.starts, slots.len()),
            unconstrained: take_first(&mut rest.unconstrained, slots.len()),
            offsets: take_first(&mut rest.offsets, slots.len()),
            inverse_inertias: take_first(&mut rest.inverse_inertias, slots.len()),
            drives: take_first(&mut rest.drives, slots.len()),
        })
    }
}

impl Movers<'_> {
    /// Replaces `loaded` with the bodies on which loose matter acts.
    pub fn fill(&mut self, bodies: &BodySet, loads: &Loads, gravity: f32, loaded: &mut Vec<u32>) {
        loaded.clear();
        for (slot, &index) in self.layout.bodies[self.first..][..self.starts.len()].iter().enumerate() {
            let state = &bodies.states[index as usize];
            if state.is_buried {
                self.set_immovable(slot, (bodies.details[index as usize].escape, 0.0));
            } else if !state.is_dynamic() {
                self.set_immovable(slot, start_velocity(state));
            } else if state.is_loaded
                && let Some(loose) = &loads.on[index as usize]
            {
                self.set_dynamic(slot, state, &loose.load, gravity);
                self.set_drag(slot, &loose.load);
                loaded.push(index);
            } else {
                self.set_dynamic(slot, state, &Load::default(), gravity);
            }
        }
        self.velocities.copy_from_slice(self.starts);
        self.unconstrained.copy_from_slice(self.starts);
        self.offsets.fill([0.0; 4]);
    }

    /// Moves a body as its slot has moved. Returns false, and leaves it where it was, if its numbers have overflowed.
    #[inline]
    pub fn hand_back(&self, slot: u32, state: &mut BodyState) -> bool {
        let ((velocity, spin), (shift, angle)) = (self.velocity(slot), self.offset(slot));
        (state.force, state.torque) = (Vec2::ZERO, 0.0);
        if !(velocity.x + velocity.y + spin + shift.x + shift.y + angle).is_finite() {
            (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
            return false;
        }
        let (pace, turn) = capped(shift / STEP_SECONDS, angle / STEP_SECONDS);
        let position = state.pose.position + pace * STEP_SECONDS;
        state.pose.position =
            Vec2::new(within(position.x, MAX_BODY_COORDINATE), within(position.y, MAX_BODY_COORDINATE));
        state.pose.rotation = turned(state.pose.rotation, turn * STEP_SECONDS);
        (state.velocity, state.spin) = if state.is_buried { (Vec2::ZERO, 0.0) } else { capped(velocity, spin) };
        true
    }

    /// The body must be among these.
    #[inline]
    pub fn slot_of(&self, body: u32) -> u32 {
        self.layout.seats[body as usize].slot_from(self.first as u32)
    }

    #[inline]
    fn set_immovable(&mut self, slot: usize, (velocity, spin): (Vec2, f32)) {
        self.starts[slot] = [velocity.x, velocity.y, spin, 0.0];
        (self.inverse_inertias[slot], self.drives[slot]) = (0.0, Drive::NONE);
    }

    #[inline(always)]
    fn set_dynamic(&mut self, slot: usize, state: &BodyState, load: &Load, gravity: f32) {
        let (inverse_mass, inverse_inertia) = (1.0 / (state.mass + load.mass), 1.0 / (state.inertia + load.inertia));
        let (force, (velocity, spin)) = (state.force + load.force, start_velocity(state));
        let acceleration = [
            force.x * inverse_mass,
            force.y * inverse_mass + gravity,
            (state.torque + load.torque) * inverse_inertia,
            0.0,
        ];
        self.starts[slot] = [velocity.x, velocity.y, spin, inverse_mass];
        self.inverse_inertias[slot] = inverse_inertia;
        let gain = std::array::from_fn(|part| within(acceleration[part] * SUBSTEP_SECONDS, MAX_BODY_SPEED));
        self.drives[slot] = Drive { gain, ..Drive::NONE };
    }

    fn set_drag(&mut self, slot: usize, load: &Load) {
        let (inverse_mass, inverse_inertia) = (self.starts[slot][3], self.inverse_inertias[slot]);
        let drag = [load.drag.x * inverse_mass, load.drag.y * inverse_mass, load.spin_drag * inverse_inertia, 0.0];
        self.drives[slot].kept = drag.map(|part| 1.0 / (1.0 + part * SUBSTEP_SECONDS));
    }

    /// Applies the outside forces, and all that the constraints did in the last substep once more. That is the warm
    /// start of every constraint, for one pass over the bodies.
    #[inline(always)]
    pub fn accelerate(&mut self) {
        for ((velocity, unconstrained), drive) in
            self.velocities.iter_mut().zip(&mut *self.unconstrained).zip(&*self.drives)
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

/// The velocity and spin with which a body enters the step.
#[inline]
pub fn start_velocity(state: &BodyState) -> (Vec2, f32) {
    let (velocity, spin) = capped(state.velocity, state.spin);
    if velocity.is_finite() && spin.is_finite() { (velocity, spin) } else { (Vec2::ZERO, 0.0) }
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

#[inline(always)]
pub fn pose_row(state: &BodyState) -> Quad {
    [state.pose.position.x, state.pose.position.y, state.pose.rotation.cos, state.pose.rotation.sin]
}
