//! Joints in a save. Every later release must read the record, so its fields never change.

use serde::{Deserialize, Serialize};

use super::definition::{JointKind, JointState};
use super::link::{Impulses, Linkage};
use super::set::{JointSet, LiveJoint};
use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::bodies::BodySet;
use crate::physics::checks::{
    MAX_SAVED_COORDINATE, MAX_SAVED_NUMBER, code_of, decoded, generations, require, require_bounded,
};
use crate::physics::handles::{BodyId, JointId};

/// A saved kind is its place in this list, which only ever grows at the end.
const JOINT_KINDS: [JointKind; 4] = [JointKind::Hinge, JointKind::Weld, JointKind::Rod, JointKind::Rope];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JointRecord {
    handle: u64,
    name: Option<String>,
    kind: u8,
    bodies: (u64, Option<u64>),
    /// From each body's centre of mass, in its frame.
    anchors: [[f32; 2]; 2],
    length: f32,
    /// Between the bodies when they were joined, and how far they have turned since.
    angles: [f32; 2],
    limits_in_degrees: Option<(f32, f32)>,
    motor_in_degrees: Option<(f32, f32)>,
    breaks_at: Option<f32>,
    force: f32,
    /// Where its anchors were in the world when it broke.
    broken_at: Option<[[f32; 2]; 2]>,
}

impl JointSet {
    /// The joints, and the handles that new ones will get.
    pub fn to_record(&self) -> (Vec<JointRecord>, Vec<u64>) {
        let spare = self.free.iter().map(|&index| self.id(index).to_bits());
        (self.ids().zip(self.slots.iter().flatten()).map(JointRecord::new).collect(), spare.collect())
    }

    pub fn restore(&mut self, joints: &[JointRecord], spare: &[u64], bodies: &BodySet) -> Result<(), Error> {
        self.generations = generations(0, joints.iter().map(|joint| joint.handle), spare)?;
        self.free = spare.iter().map(|&handle| JointId::from_bits(handle).index).collect();
        self.slots.resize(self.generations.len(), None);
        for saved in joints {
            let (id, joint) = (JointId::from_bits(saved.handle), saved.checked()?);
            let (first, second) = joint.state.bodies;
            let has_bodies = bodies.contains(first) && second.is_none_or(|second| bodies.contains(second));
            require(has_bodies || joint.state.broken, "a joint", "holds a body that does not exist")?;
            self.slots[id.index as usize] = Some(joint);
            self.set_listed(id, true);
        }
        Ok(())
    }

    pub fn to_cache(&self) -> Vec<[f32; 6]> {
        let numbers = |joint: &LiveJoint| {
            let Impulses { pin, tension, twist, stops } = joint.link.impulses;
            [pin.x, pin.y, tension, twist, stops[0], stops[1]]
        };
        self.slots.iter().flatten().map(numbers).collect()
    }

    pub fn restore_cache(&mut self, cache: Vec<[f32; 6]>) -> Result<(), Error> {
        require(cache.len() == self.ids().count(), "the impulses", "are of other joints")?;
        for (joint, impulses) in self.slots.iter_mut().flatten().zip(cache) {
            require_bounded("a joint's impulse", &impulses, MAX_SAVED_NUMBER)?;
            let [x, y, tension, twist, lower, upper] = impulses;
            joint.link.impulses = Impulses { pin: Vec2::new(x, y), tension, twist, stops: [lower, upper] };
        }
        Ok(())
    }
}

impl JointRecord {
    fn new((id, LiveJoint { state, link }): (JointId, &LiveJoint)) -> Self {
        Self {
            handle: id.to_bits(),
            name: state.name.clone(),
            kind: code_of(state.kind, &JOINT_KINDS),
            bodies: (state.bodies.0.to_bits(), state.bodies.1.map(BodyId::to_bits)),
            anchors: link.anchors.map(Into::into),
            length: link.length,
            angles: [link.rest_angle, link.angle],
            limits_in_degrees: state.limits,
            motor_in_degrees: state.motor,
            breaks_at: state.breaks_at,
            force: state.force,
            broken_at: state.broken.then(|| state.anchors.map(Into::into)),
        }
    }

    fn checked(&self) -> Result<LiveJoint, Error> {
        let broken_at = self.broken_at.unwrap_or_default();
        require_bounded(
            "a joint's anchor",
            [self.anchors, broken_at].as_flattened().as_flattened(),
            MAX_SAVED_COORDINATE,
        )?;
        require_bounded("a joint's angle", &self.angles, MAX_SAVED_NUMBER)?;
        Error::unless_within("a joint's length", self.length, 0.0..=MAX_SAVED_COORDINATE)?;
        Error::unless_within("a joint's force", self.force, 0.0..=f32::MAX)?;
        let state = JointState {
            name: self.name.clone(),
            kind: decoded("a joint", self.kind, &JOINT_KINDS)?,
            bodies: (BodyId::from_bits(self.bodies.0), self.bodies.1.map(BodyId::from_bits)),
            anchors: broken_at.map(Into::into),
            length: self.length,
            broken: self.broken_at.is_some(),
            force: self.force,
            limits: self.limits_in_degrees,
            motor: self.motor_in_degrees,
            breaks_at: self.breaks_at,
        };
        state.check()?;
        let (anchors, [rest_angle, angle]) = (self.anchors.map(Into::into), self.angles);
        Ok(LiveJoint {
            state,
            link: Linkage { anchors, rest_angle, angle, length: self.length, impulses: <_>::default() },
        })
    }
}
