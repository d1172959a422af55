//! Adding, changing and breaking joints.

use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::handles::{BodyId, JointId};
use crate::physics::joints::definition::{Joint, JointState};
use crate::physics::joints::set::Attachment;
use crate::physics::pipeline::Physics;

impl Physics {
    pub fn add_joint(&mut self, Joint(state): &Joint) -> Result<JointId, Error> {
        let id = self.joints.add(state, &self.bodies)?;
        self.disturb_ends(id);
        Ok(id)
    }

    /// Wakes a joint's bodies, and has them find out whether they now collide.
    fn disturb_ends(&mut self, id: JointId) {
        for index in self.joints.held_bodies(id) {
            self.wake(self.bodies.id(index));
            self.graph.mark_stale(&mut self.bodies, index);
        }
    }

    pub fn remove_joint(&mut self, id: JointId) -> bool {
        self.disturb_ends(id);
        self.joints.remove(id)
    }

    pub fn joint(&self, id: JointId) -> Option<JointState> {
        self.joints.get(id).map(|joint| joint.read(&self.bodies))
    }

    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.joints.ids()
    }

    /// Changes a joint's settings, unless the new ones are wrong. Its bodies wake if anything did change.
    pub fn edit_joint(&mut self, id: JointId, edit: impl FnOnce(&mut JointState)) -> Result<(), Error> {
        let old = self.joint(id).ok_or(Error::Gone)?;
        let mut new = old.clone();
        edit(&mut new);
        new.check_settings()?;
        if new != old {
            self.joints.held_bodies(id).for_each(|index| self.wake(self.bodies.id(index)));
            self.joints[id].set(new, old.axis, &self.bodies);
        }
        Ok(())
    }

    /// The joints that have broken since this was last called.
    pub fn take_broken_joints(&mut self) -> impl Iterator<Item = JointId> {
        self.joints.broken.drain(..)
    }

    pub fn break_joint(&mut self, id: JointId) {
        self.disturb_ends(id);
        self.joints.set_broken(id, &self.bodies);
    }

    /// Each unbroken joint of a body, and where in the world it holds the body.
    pub fn joint_anchors_on(&self, body: BodyId) -> Vec<(JointId, Vec2)> {
        let anchor = |&Attachment { id, is_first, .. }: &Attachment| {
            (id, self.joints[id].world_anchors(&self.bodies)[usize::from(!is_first)])
        };
        self.joints.on(body.index).iter().map(anchor).collect()
    }

    /// Hands one end of a joint to another body, at the same place in the world.
    pub fn move_joint(&mut self, id: JointId, from: BodyId, to: BodyId) {
        let Some(joint) = self.joints.get(id).filter(|joint| !joint.state.broken) else { return };
        let Some(end) = joint.state.indices().iter().position(|&index| index == from.index) else { return };
        if joint.state.indices()[1 - end] == to.index {
            return self.break_joint(id);
        }
        self.disturb_ends(id);
        self.joints.move_end(id, end, to, &self.bodies);
        self.disturb_ends(id);
    }
}
