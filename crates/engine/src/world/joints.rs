//! Joining bodies.

use super::World;
use crate::{Error, Joint, JointId, JointLimits, JointMotor, JointSpring, JointState, Vec2};

impl World {
    /// Joins two bodies, or one to the world.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        self.sim.matter.physics.add_joint(&joint)
    }

    /// Removes a joint, whole or broken.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        if self.sim.matter.physics.remove_joint(id) { Ok(()) } else { Err(Error::Gone) }
    }

    /// The joint behind a handle, or `None` if it was removed. A broken joint stays until then.
    pub fn joint(&self, id: JointId) -> Option<JointState> {
        self.physics().joint(id)
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.physics().joints()
    }

    /// Drives a joint as [`Joint::motor`] does. A `max_force` of 0 frees it.
    pub fn set_motor(&mut self, id: JointId, speed: f32, max_force: f32) -> Result<(), Error> {
        self.sim.matter.physics.edit_joint(id, |joint| joint.motor = Some(JointMotor { speed, max_force }))
    }

    /// Moves a joint's stops, or takes them away.
    pub fn set_limits(&mut self, id: JointId, limits: Option<JointLimits>) -> Result<(), Error> {
        self.sim.matter.physics.edit_joint(id, |joint| joint.limits = limits)
    }

    /// Changes a joint's spring, or takes it away. Moving its target makes it a servo.
    pub fn set_spring(&mut self, id: JointId, spring: Option<JointSpring>) -> Result<(), Error> {
        self.sim.matter.physics.edit_joint(id, |joint| joint.spring = spring)
    }

    /// Changes the length of a rod or a rope. Its ends follow at once, however great the load.
    pub fn set_length(&mut self, id: JointId, pixels: f32) -> Result<(), Error> {
        self.sim.matter.physics.edit_joint(id, |joint| joint.length = pixels)
    }

    /// Points a slider or a wheel another way in the world. Nothing moves, and its travel stays the same.
    pub fn set_axis(&mut self, id: JointId, axis: impl Into<Vec2>) -> Result<(), Error> {
        self.sim.matter.physics.edit_joint(id, |joint| joint.axis = Some(axis.into()))
    }

    /// Changes the force at which a joint breaks, or makes it unbreakable.
    pub fn set_breaks_at(&mut self, id: JointId, force: Option<f32>) -> Result<(), Error> {
        self.sim.matter.physics.edit_joint(id, |joint| joint.breaks_at = force)
    }
}
