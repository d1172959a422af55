//! The physics in a save. Every later release must read these records, so their fields never change.
//!
//! What only this solver needs is in `record_cache.rs`. Colliders and masses follow from the bodies' pixels.

use serde::{Deserialize, Serialize};

use super::body::{GROUND, MAX_COORDINATE};
use super::joint::LiveJoint;
use super::joint_solver::Link;
use super::{BodyId, JointId, JointKind, JointState, Layers, Motion, Physics, Solid};
use crate::base::math::{Pose, Rot, Vec2};
use crate::{Error, Settings};

/// A saved value is the place in one of these lists, so they only ever grow at the end.
const MOTIONS: [Motion; 3] = [Motion::Dynamic, Motion::Fixed, Motion::Kinematic];
const JOINT_KINDS: [JointKind; 4] = [JointKind::Hinge, JointKind::Weld, JointKind::Rod, JointKind::Rope];
/// A spare handle takes a few bytes in a save and hundreds in memory.
const MAX_SPARE_HANDLES: usize = 1 << 20;
/// Leaves room for a body at the limit to be reshaped, and for anchors beyond it.
pub(super) const MAX_SAVED_COORDINATE: f32 = 4.0 * MAX_COORDINATE;
/// Above any speed, force or impulse that a world can come by.
pub(super) const MAX_SAVED_NUMBER: f32 = 1e32;

/// Every body and joint. Handles are their `to_bits`, and angles are radians unless they are named otherwise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PhysicsRecord {
    steps: u64,
    bodies: Vec<BodyRecord>,
    /// The handles that new bodies will get, the last first.
    spare_bodies: Vec<u64>,
    joints: Vec<JointRecord>,
    spare_joints: Vec<u64>,
    /// A cache of any other version is skipped.
    pub(super) cache_version: u32,
    pub(super) cache: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct BodyRecord {
    handle: u64,
    motion: u8,
    is_asleep: bool,
    /// The centre of mass, and the cosine and sine of the angle.
    pose: [f32; 4],
    /// Along x and y, and the spin.
    velocity: [f32; 3],
    /// For the next step: along x and y, and the torque.
    force: [f32; 3],
    member_of: u32,
    collides_with: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct JointRecord {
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

pub(super) fn require(holds: bool, what: &'static str, problem: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid(what, problem)) }
}

pub(super) fn require_bounded(what: &'static str, values: &[f32], limit: f32) -> Result<(), Error> {
    values.iter().try_for_each(|&value| Error::unless_within(what, value, -limit..=limit))
}

pub(super) fn checked_pose([x, y, cos, sin]: [f32; 4]) -> Result<Pose, Error> {
    require_bounded("a body's position", &[x, y], MAX_SAVED_COORDINATE)?;
    require((cos * cos + sin * sin - 1.0).abs() < 1e-3, "a body's angle", "is not a rotation")?;
    Ok(Pose { position: Vec2::new(x, y), rotation: Rot { cos, sin } })
}

pub(super) fn pose_record(Pose { position, rotation }: Pose) -> [f32; 4] {
    [position.x, position.y, rotation.cos, rotation.sin]
}

fn code_of<T: PartialEq>(value: T, list: &[T]) -> u8 {
    list.iter().take_while(|&listed| *listed != value).count() as u8
}

fn decoded<T: Copy>(what: &'static str, code: u8, list: &[T]) -> Result<T, Error> {
    list.get(usize::from(code)).copied().ok_or_else(|| Error::invalid(what, "is of no known kind"))
}

/// The generation of each place from `first` on. The living and the spare handles must name each place once.
fn generations(first: u32, living: impl ExactSizeIterator<Item = u64>, spare: &[u64]) -> Result<Vec<u32>, Error> {
    require(spare.len() <= MAX_SPARE_HANDLES, "spare handles", "are too many")?;
    let mut generations = vec![None; first as usize + living.len() + spare.len()];
    generations[..first as usize].fill(Some(0));
    for handle in living.chain(spare.iter().copied()) {
        let place = generations.get_mut(handle as u32 as usize);
        let is_new = place.is_some_and(|place| place.replace((handle >> 32) as u32).is_none());
        require(is_new, "a handle", "is used twice, or is out of range")?;
    }
    Ok(generations.into_iter().flatten().collect())
}

impl Physics {
    pub fn to_record(&self) -> PhysicsRecord {
        let (cache_version, cache) = self.save_cache();
        let joints = &self.joints;
        PhysicsRecord {
            steps: self.steps,
            bodies: self.bodies.ids().map(|id| self.body_record(id)).collect(),
            spare_bodies: self.bodies.free.iter().map(|&index| self.bodies.id(index).to_bits()).collect(),
            joints: self.joints().zip(joints.slots.iter().flatten()).map(JointRecord::new).collect(),
            spare_joints: joints.free.iter().map(|&index| joints.id(index).to_bits()).collect(),
            cache_version,
            cache,
        }
    }

    /// `solids` has every body's, in the order of [`BodyId::index`]. Neither it nor the record is trusted.
    pub fn from_record(
        settings: &Settings,
        record: &PhysicsRecord,
        solids: Vec<(BodyId, Solid)>,
    ) -> Result<Self, Error> {
        let mut physics = Self { steps: record.steps, ..Self::new(settings) };
        physics.restore_bodies(record, solids)?;
        physics.restore_joints(record)?;
        physics.restore_cache(record.cache_version, &record.cache)?;
        Ok(physics)
    }

    fn body_record(&self, id: BodyId) -> BodyRecord {
        let (state, layers) = (&self.bodies.states[id.index()], self.layers(id));
        BodyRecord {
            handle: id.to_bits(),
            motion: code_of(state.motion, &MOTIONS),
            is_asleep: !state.is_awake(),
            pose: pose_record(state.pose),
            velocity: [state.velocity.x, state.velocity.y, state.spin],
            force: [state.force.x, state.force.y, state.torque],
            member_of: layers.member,
            collides_with: layers.mask,
        }
    }

    fn restore_bodies(&mut self, record: &PhysicsRecord, solids: Vec<(BodyId, Solid)>) -> Result<(), Error> {
        let handles = record.bodies.iter().map(|body| body.handle);
        let is_in_order = handles.clone().is_sorted_by_key(|handle| handle as u32);
        let have_pixels = handles.clone().eq(solids.iter().map(|(id, _)| id.to_bits()));
        require(is_in_order && have_pixels, "the bodies", "do not match their pixels")?;
        self.bodies.reserve(generations(GROUND + 1, handles, &record.spare_bodies)?);
        self.bodies.free = record.spare_bodies.iter().map(|&handle| BodyId::from_bits(handle).index).collect();
        self.contacts.resize_with(self.bodies.states.len(), Vec::new);
        record.bodies.iter().zip(solids).try_for_each(|(body, (id, solid))| self.restore_body(id, body, solid))
    }

    fn restore_body(&mut self, id: BodyId, body: &BodyRecord, solid: Solid) -> Result<(), Error> {
        require(!solid.hull.pieces.is_empty(), "a body", "has no pixels")?;
        require_bounded("a body's velocity", &body.velocity, MAX_SAVED_NUMBER)?;
        require_bounded("the force on a body", &body.force, MAX_SAVED_NUMBER)?;
        let motion = decoded("a body's motion", body.motion, &MOTIONS)?;
        require(motion != Motion::Fixed || (body.is_asleep && body.velocity == [0.0; 3]), "a fixed body", "moves")?;

        self.bodies.set_solid(id, solid);
        self.bodies.details[id.index()].layers = Layers { member: body.member_of, mask: body.collides_with };
        let (state, [x, y, spin], [force_x, force_y, torque]) =
            (&mut self.bodies.states[id.index()], body.velocity, body.force);
        (state.motion, state.pose) = (motion, checked_pose(body.pose)?);
        (state.velocity, state.spin) = (Vec2::new(x, y), spin);
        (state.force, state.torque) = (Vec2::new(force_x, force_y), torque);
        if !body.is_asleep {
            self.enter_awake(id.index);
        }
        Ok(())
    }

    fn restore_joints(&mut self, record: &PhysicsRecord) -> Result<(), Error> {
        self.joints.generations = generations(0, record.joints.iter().map(|joint| joint.handle), &record.spare_joints)?;
        self.joints.free = record.spare_joints.iter().map(|&handle| JointId::from_bits(handle).index).collect();
        self.joints.slots.resize(self.joints.generations.len(), None);
        for saved in &record.joints {
            let (id, joint) = (JointId::from_bits(saved.handle), saved.checked()?);
            if !joint.state.broken {
                for body in [Some(joint.state.bodies.0), joint.state.bodies.1].into_iter().flatten() {
                    require(self.contains(body), "a joint", "holds a body that does not exist")?;
                    self.bodies.details[body.index()].list_joint(id);
                }
            }
            self.joints.slots[id.index as usize] = Some(joint);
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
            link: Link { anchors, rest_angle, angle, length: self.length, impulses: <_>::default() },
        })
    }
}
