//! Joints in a save. Every later release must read the record, so its fields never change.

use serde::{Deserialize, Serialize};

use super::definition::{Joint, JointKind, JointLimits, JointMotor, JointSpring, JointState};
use super::link::{JOINT_ROWS, LiveJoint};
use super::set::JointSet;
use crate::base::error::Error;
use crate::base::math::Vec2;
use crate::physics::bodies::BodySet;
use crate::physics::checks::{
    MAX_SAVED_COORDINATE, MAX_SAVED_NUMBER, code_of, decoded, generations, require, require_bounded,
};
use crate::physics::handles::{BodyId, JointId};

/// A saved kind is its place in this list, which only ever grows at the end.
const JOINT_KINDS: [JointKind; 6] =
    [JointKind::Hinge, JointKind::Weld, JointKind::Rod, JointKind::Rope, JointKind::Slider, JointKind::Wheel];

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
    /// These two are in pixels where the joint moves along a line.
    limits_in_degrees: Option<(f32, f32)>,
    motor_in_degrees: Option<(f32, f32)>,
    breaks_at: Option<f32>,
    force: f32,
    /// Where its anchors were in the world when it broke.
    broken_at: Option<[[f32; 2]; 2]>,
}

/// What a joint has that the first release's had not. A joint with none of it has no such record.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JointExtrasRecord {
    handle: u64,
    /// In the second body's frame, or in the world's once the joint is broken.
    axis: Option<[f32; 2]>,
    /// The hertz, the damping and the target.
    spring: Option<[f32; 3]>,
}

impl JointSet {
    /// The joints, and the handles that new ones will get.
    pub fn to_record(&self) -> (Vec<JointRecord>, Vec<u64>) {
        let spare = self.free.iter().map(|&index| self.id(index).to_bits());
        (self.ids().map(|id| JointRecord::new(id, &self[id])).collect(), spare.collect())
    }

    pub fn to_extras_record(&self) -> Vec<JointExtrasRecord> {
        let extras = self.ids().map(|id| JointExtrasRecord {
            handle: id.to_bits(),
            axis: self[id].state.kind.has_axis().then_some(self[id].axis.into()),
            spring: self[id].state.spring.map(|spring| [spring.hertz, spring.damping, spring.target]),
        });
        extras.filter(|extras| extras.axis.is_some() || extras.spring.is_some()).collect()
    }

    pub fn restore(
        &mut self,
        (joints, spare): (&[JointRecord], &[u64]),
        extras: &[JointExtrasRecord],
        bodies: &BodySet,
    ) -> Result<(), Error> {
        self.generations = generations(0, joints.iter().map(|joint| joint.handle), spare)?;
        self.free = spare.iter().map(|&handle| JointId::from_bits(handle).index).collect();
        self.slots.resize(self.generations.len(), None);
        let mut extras = extras.iter().peekable();
        for saved in joints {
            let id = JointId::from_bits(saved.handle);
            let joint = saved.checked(extras.next_if(|extras| extras.handle == saved.handle))?;
            let (first, second) = joint.state.bodies;
            let has_bodies = bodies.contains(first) && second.is_none_or(|second| bodies.contains(second));
            require(has_bodies || joint.state.broken, "a joint", "holds a body that does not exist")?;
            self.slots[id.index as usize] = Some(joint);
            self.set_listed(id, true);
        }
        require(extras.next().is_none(), "a spring or an axis", "belongs to no joint")
    }

    pub fn to_cache(&self) -> Vec<[f32; JOINT_ROWS]> {
        self.slots.iter().flatten().map(|joint| joint.impulses).collect()
    }

    pub fn restore_cache(&mut self, cache: Vec<[f32; JOINT_ROWS]>) -> Result<(), Error> {
        require(cache.len() == self.ids().count(), "the impulses", "are of other joints")?;
        require_bounded("a joint's impulse", cache.as_flattened(), MAX_SAVED_NUMBER)?;
        self.slots.iter_mut().flatten().zip(cache).for_each(|(joint, impulses)| joint.impulses = impulses);
        Ok(())
    }
}

impl JointRecord {
    fn new(id: JointId, joint: &LiveJoint) -> Self {
        let state = &joint.state;
        Self {
            handle: id.to_bits(),
            name: state.name.clone(),
            kind: code_of(state.kind, &JOINT_KINDS),
            bodies: (state.bodies.0.to_bits(), state.bodies.1.map(BodyId::to_bits)),
            anchors: joint.anchors.map(Into::into),
            length: state.length,
            angles: [joint.rest_angle, joint.angle],
            limits_in_degrees: state.limits.map(|limits| (limits.min, limits.max)),
            motor_in_degrees: state.motor.map(|motor| (motor.speed, motor.max_force)),
            breaks_at: state.breaks_at,
            force: state.force,
            broken_at: state.broken.then(|| state.anchors.map(Into::into)),
        }
    }

    fn checked(&self, extras: Option<&JointExtrasRecord>) -> Result<LiveJoint, Error> {
        let broken_at = self.broken_at.unwrap_or_default();
        let anchors = [self.anchors, broken_at];
        require_bounded("a joint's anchor", anchors.as_flattened().as_flattened(), MAX_SAVED_COORDINATE)?;
        require_bounded("a joint's angle", &self.angles, MAX_SAVED_NUMBER)?;
        Error::unless_within("a joint's force", self.force, 0.0..=f32::MAX)?;
        let (axis, spring) = extras.map_or((None, None), |extras| (extras.axis.map(Vec2::from), extras.spring));
        require(axis.is_none_or(|axis| (axis.length() - 1.0).abs() < 0.01), "a joint's axis", "is not a direction")?;
        let (first, second) = (BodyId::from_bits(self.bodies.0), self.bodies.1.map(BodyId::from_bits));
        let Joint(plain) =
            Joint::new(decoded("a joint", self.kind, &JOINT_KINDS)?, first, second, [Vec2::ZERO; 2], axis);
        let state = JointState {
            name: self.name.clone(),
            length: self.length,
            broken: self.broken_at.is_some(),
            force: self.force,
            limits: self.limits_in_degrees.map(|(min, max)| JointLimits { min, max }),
            motor: self.motor_in_degrees.map(|(speed, max_force)| JointMotor { speed, max_force }),
            spring: spring.map(|[hertz, damping, target]| JointSpring { hertz, damping, target }),
            breaks_at: self.breaks_at,
            ..plain
        };
        state.check_settings()?;
        let (anchors, axis, [rest_angle, angle]) =
            (self.anchors.map(Into::into), axis.unwrap_or_default(), self.angles);
        let mut joint = LiveJoint { state, anchors, axis, rest_angle, angle, impulses: [0.0; JOINT_ROWS] };
        joint.state = joint.placed(broken_at.map(Into::into), axis, angle);
        Ok(joint)
    }
}
