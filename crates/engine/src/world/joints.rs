//! Joining bodies.

use super::World;
use crate::{Error, Joint, JointId, JointState};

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

    /// Drives a hinge at a speed in degrees per second, with at most this torque. A torque of 0 frees it.
    pub fn set_motor(&mut self, id: JointId, speed: f32, max_torque: f32) -> Result<(), Error> {
        self.sim.matter.physics.set_motor(id, speed, max_torque)
    }
}
