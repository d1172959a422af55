//! Every joint of a world.

use std::ops::{Index, IndexMut};

use super::definition::JointState;
use super::link::{JOINT_ROWS, LiveJoint};
use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::bodies::{BodySet, GROUND};
use crate::physics::checks::require;
use crate::physics::handles::{BodyId, JointId};

/// How far outside a dynamic body its anchor may lie, in pixels. On a longer lever, rounding throws the body about.
const MAX_LEVER: f32 = 4096.0;

/// An unbroken joint, as one of its bodies lists it.
#[derive(Clone, Copy)]
pub struct Attachment {
    pub id: JointId,
    /// The body at the other end.
    pub other: u32,
    pub is_first: bool,
}

#[derive(Clone, Default)]
pub struct JointSet {
    pub slots: Vec<Option<LiveJoint>>,
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    /// For each body, its unbroken joints in order. The ground's list is empty.
    by_body: Vec<Vec<Attachment>>,
    /// Those that have broken, and have not been reported.
    pub broken: Vec<JointId>,
}

impl JointSet {
    pub fn make_room(&mut self, bodies: usize) {
        self.by_body.resize_with(bodies, Vec::new);
    }

    pub fn add(&mut self, state: &JointState, bodies: &BodySet) -> Result<JointId, Error> {
        state.check_start()?;
        state.check_settings()?;
        if !bodies.contains(state.bodies.0) || state.bodies.1.is_some_and(|id| !bodies.contains(id)) {
            return Err(Error::Gone);
        }
        for ((what, anchor), index) in state.anchor_names().into_iter().zip(state.anchors).zip(state.indices()) {
            let body = &bodies.states[index as usize];
            let is_near = !body.is_dynamic() || (anchor - body.pose.position).length() <= body.radius + MAX_LEVER;
            require(is_near, what, "must be within 4096 pixels of its body")?;
        }
        let poses = state.indices().map(|index| bodies.states[index as usize].pose);
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.generations.push(0);
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize] = Some(LiveJoint::new(state.clone(), poses));
        let id = self.id(index);
        self.set_listed(id, true);
        Ok(id)
    }

    /// Enters a joint in its bodies' lists, or takes it out.
    pub fn set_listed(&mut self, id: JointId, is_listed: bool) {
        for index in self.held_bodies(id) {
            let [first, second] = self[id].state.indices();
            let list = &mut self.by_body[index as usize];
            list.retain(|listed| listed.id != id);
            if is_listed {
                let (other, is_first) = if index == first { (second, true) } else { (first, false) };
                list.insert(list.partition_point(|listed| listed.id < id), Attachment { id, other, is_first });
            }
        }
    }

    /// The bodies of an unbroken joint, without the ground.
    pub fn held_bodies(&self, id: JointId) -> impl Iterator<Item = u32> + use<> {
        let ends = self.get(id).filter(|joint| !joint.state.broken).map(|joint| joint.state.indices());
        ends.into_iter().flatten().filter(|&index| index != GROUND)
    }

    pub fn remove(&mut self, id: JointId) -> bool {
        if self.get(id).is_none() {
            return false;
        }
        self.set_listed(id, false);
        self.slots[id.index as usize] = None;
        self.generations[id.index as usize] = id.generation.wrapping_add(1);
        self.free.push(id.index);
        true
    }

    pub fn set_broken(&mut self, id: JointId, bodies: &BodySet) {
        self.set_listed(id, false);
        if let Some(joint) = self.get_mut(id).filter(|joint| !joint.state.broken) {
            joint.set_broken(bodies);
            self.broken.push(id);
        }
    }

    /// Hands one end of a joint to another body, at the same place in the world.
    pub fn move_end(&mut self, id: JointId, end: usize, to: BodyId, bodies: &BodySet) {
        self.set_listed(id, false);
        let joint = &mut self[id];
        joint.move_end(end, joint.poses(bodies)[end], bodies.states[to.index()].pose);
        let (first, second) = joint.state.bodies;
        joint.state.bodies = if end == 0 { (to, second) } else { (first, Some(to)) };
        self.set_listed(id, true);
    }

    /// Keeps a body's anchors in place when its centre of mass moves.
    pub fn shift_anchors_on(&mut self, body: BodyId, new_centre: Vec2) {
        for place in 0..self.on(body.index).len() {
            let Attachment { id, is_first, .. } = self.on(body.index)[place];
            self[id].anchors[usize::from(!is_first)] -= new_centre;
            self[id].impulses = [0.0; JOINT_ROWS];
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = JointId> {
        (0..self.slots.len() as u32).map(|index| self.id(index)).filter(|&id| self.get(id).is_some())
    }

    /// A body's unbroken joints, in order.
    #[inline]
    pub fn on(&self, body: u32) -> &[Attachment] {
        &self.by_body[body as usize]
    }

    /// The bodies at the other ends of those.
    #[inline]
    pub fn partners(&self, body: u32) -> impl Iterator<Item = u32> {
        self.on(body).iter().map(|joint| joint.other)
    }

    pub fn id(&self, index: u32) -> JointId {
        JointId { index, generation: self.generations[index as usize] }
    }

    pub fn get(&self, id: JointId) -> Option<&LiveJoint> {
        self.slots.get(id.index as usize)?.as_ref().filter(|_| self.generations[id.index as usize] == id.generation)
    }

    pub fn get_mut(&mut self, id: JointId) -> Option<&mut LiveJoint> {
        self.slots.get_mut(id.index as usize)?.as_mut().filter(|_| self.generations[id.index as usize] == id.generation)
    }

    /// Whether neither their layers nor a joint keep two bodies from colliding.
    #[inline]
    pub fn allow(&self, bodies: &BodySet, a: u32, b: u32) -> bool {
        let (own, theirs) = (&bodies.details[a as usize], &bodies.details[b as usize]);
        let pins = |joint: &Attachment| joint.other == b && !self[joint.id].state.kind.has_length();
        own.layers.member & theirs.layers.mask != 0
            && theirs.layers.member & own.layers.mask != 0
            && !(own.is_sensor | theirs.is_sensor)
            && (self.slots.is_empty() || !self.on(a).iter().any(pins))
    }
}

impl Index<JointId> for JointSet {
    type Output = LiveJoint;

    #[inline]
    fn index(&self, id: JointId) -> &LiveJoint {
        self.slots[id.index as usize].as_ref().expect("handles are checked where they enter the engine")
    }
}

impl IndexMut<JointId> for JointSet {
    #[inline]
    fn index_mut(&mut self, id: JointId) -> &mut LiveJoint {
        self.slots[id.index as usize].as_mut().expect("handles are checked where they enter the engine")
    }
}
