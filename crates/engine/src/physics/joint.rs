//! Joints: what a caller asks for, and how they are kept.

use xxhash_rust::xxh3::Xxh3;

use super::body::{Bodies, GROUND};
use super::joint_solver::Link;
use super::record::require;
use super::{BodyId, Physics, hash_floats, hash_integers};
use crate::base::error::Error;
use crate::base::math::Vec2;

/// An anchor farther than this from the origin, in pixels, is a mistake, and its lever would overflow.
const MAX_ANCHOR: f32 = 1e6;
/// How far outside a dynamic body its anchor may lie, in pixels. On a longer lever, rounding throws the body about.
const MAX_LEVER: f32 = 4096.0;

/// A handle to a joint. Once the joint is removed, the handle never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId {
    pub(super) index: u32,
    generation: u32,
}

impl JointId {
    /// The handle as a number, to keep in a game's own part of a save. It stays valid in the restored world.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that gave this number. Any other number gives a handle that is safe to use, and most likely stale.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// What a joint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Two points together, leaving the bodies free to turn.
    Hinge,
    /// Two bodies as one.
    Weld,
    /// Two points at the distance that they started at.
    Rod,
    /// Two points no farther apart than they started.
    Rope,
}

/// A joint to add to a world, in the world's pixels and in degrees.
///
/// It joins a body to another, or with `None` to the world. Bodies that are hinged or welded together do not collide.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Joint(JointState);

/// A joint as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// The name that it was given.
    pub name: Option<String>,
    /// What it holds.
    pub kind: JointKind,
    /// Its bodies; `None` is the world. Those of a broken joint may be gone.
    pub bodies: (BodyId, Option<BodyId>),
    /// Its point on each body, in the world. A broken joint's stay where it broke.
    pub anchors: [Vec2; 2],
    /// The length of a rod or a rope; 0 for a hinge or a weld.
    pub length: f32,
    /// Whether it gave way or lost a body. It stays listed until it is removed.
    pub broken: bool,
    /// The force that it bore in the last step in which it was awake.
    pub force: f32,
    /// A hinge's least and greatest angle in degrees.
    pub limits: Option<(f32, f32)>,
    /// A hinge's speed in degrees per second, and the most torque that it uses to reach it.
    pub motor: Option<(f32, f32)>,
    /// The force at which it breaks.
    pub breaks_at: Option<f32>,
}

impl Joint {
    fn new(kind: JointKind, a: BodyId, b: Option<BodyId>, anchors: [Vec2; 2]) -> Self {
        let (name, limits, motor, breaks_at) = (None, None, None, None);
        let length = (anchors[0] - anchors[1]).length();
        Self(JointState {
            name,
            kind,
            bodies: (a, b),
            anchors,
            length,
            broken: false,
            force: 0.0,
            limits,
            motor,
            breaks_at,
        })
    }

    /// A pin at one point, about which the bodies turn.
    pub fn hinge(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, a, b, [at.into(); 2])
    }

    /// A rigid bond at one point.
    pub fn weld(a: BodyId, b: Option<BodyId>, at: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, a, b, [at.into(); 2])
    }

    /// A weightless bar from a point of `a` to a point of `b`.
    pub fn rod(a: BodyId, b: Option<BodyId>, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rod, a, b, [from.into(), to.into()])
    }

    /// A weightless rope from a point of `a` to a point of `b`, taut to begin with.
    pub fn rope(a: BodyId, b: Option<BodyId>, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Rope, a, b, [from.into(), to.into()])
    }

    /// Breaks the joint once it bears more than this force, in density × pixels × pixels/s².
    pub fn breaks_at(mut self, force: f32) -> Self {
        self.0.breaks_at = Some(force);
        self
    }

    /// Bounds how far a hinge's first body turns against the second from where they start, clockwise on screen.
    pub fn limits(mut self, min_degrees: f32, max_degrees: f32) -> Self {
        self.0.limits = Some((min_degrees, max_degrees));
        self
    }

    /// Drives a hinge's first body clockwise against the second. At a speed of 0 it is a brake.
    pub fn motor(mut self, degrees_per_second: f32, max_torque: f32) -> Self {
        self.0.motor = Some((degrees_per_second, max_torque));
        self
    }

    /// Gives the joint a name, for reports.
    pub fn name(mut self, name: &str) -> Self {
        self.0.name = Some(name.to_owned());
        self
    }
}

impl JointState {
    pub(super) fn check(&self) -> Result<(), Error> {
        require(Some(self.bodies.0) != self.bodies.1, "bodies", "must be two different bodies")?;
        require(
            self.breaks_at.is_none_or(|force| force.is_finite() && force > 0.0),
            "breaks_at",
            "must be a finite force above 0",
        )?;
        if let Some((min, max)) = self.limits {
            require(self.kind == JointKind::Hinge, "limits", "are only for a hinge")?;
            require(
                min.is_finite() && max.is_finite() && min <= max,
                "limits",
                "must be finite, with the least first",
            )?;
        }
        if let Some((speed, torque)) = self.motor {
            require(self.kind == JointKind::Hinge, "motor", "is only for a hinge")?;
            let is_valid = speed.is_finite() && torque.is_finite() && torque >= 0.0;
            require(is_valid, "motor", "needs a finite speed, and a finite torque of 0 or more")?;
        }
        Ok(())
    }

    fn anchor_names(&self) -> [&'static str; 2] {
        if self.is_pin() { ["at", "at"] } else { ["from", "to"] }
    }

    fn check_anchors(&self) -> Result<(), Error> {
        self.anchor_names().into_iter().zip(self.anchors).try_for_each(|(what, anchor)| {
            let is_near = anchor.x.abs() <= MAX_ANCHOR && anchor.y.abs() <= MAX_ANCHOR;
            require(is_near, what, "must be within a million pixels of the origin")
        })
    }

    /// Whether it holds two points together.
    pub(super) fn is_pin(&self) -> bool {
        matches!(self.kind, JointKind::Hinge | JointKind::Weld)
    }

    pub(super) fn indices(&self) -> [u32; 2] {
        [self.bodies.0.index, self.bodies.1.map_or(GROUND, |id| id.index)]
    }
}

#[derive(Clone)]
pub(super) struct LiveJoint {
    /// Its anchors are brought up to date only when it is read, or breaks.
    pub state: JointState,
    pub link: Link,
}

impl LiveJoint {
    fn anchors(&self, bodies: &Bodies) -> [Vec2; 2] {
        if self.state.broken {
            return self.state.anchors;
        }
        [0, 1].map(|end| bodies.states[self.state.indices()[end] as usize].pose.to_world(self.link.anchors[end]))
    }
}

#[derive(Clone, Default)]
pub(super) struct Joints {
    pub slots: Vec<Option<LiveJoint>>,
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    broken: Vec<JointId>,
}

impl Joints {
    pub fn id(&self, index: u32) -> JointId {
        JointId { index, generation: self.generations[index as usize] }
    }

    pub fn get(&self, id: JointId) -> Option<&LiveJoint> {
        self.slots.get(id.index as usize)?.as_ref().filter(|_| self.generations[id.index as usize] == id.generation)
    }

    pub fn get_mut(&mut self, id: JointId) -> Option<&mut LiveJoint> {
        self.slots.get_mut(id.index as usize)?.as_mut().filter(|_| self.generations[id.index as usize] == id.generation)
    }

    /// The body at the other end.
    pub fn partner(&self, id: JointId, body: u32) -> u32 {
        self.get(id).map(|joint| joint.state.indices()).map_or(GROUND, |[a, b]| if a == body { b } else { a })
    }

    /// Whether neither their layers nor a joint keep two bodies from colliding.
    #[inline]
    pub fn allow(&self, bodies: &Bodies, a: u32, b: u32) -> bool {
        let (own, theirs) = (&bodies.details[a as usize], &bodies.details[b as usize]);
        let pins = |&id: &JointId| self.partner(id, a) == b && self.get(id).is_some_and(|joint| joint.state.is_pin());
        own.layers.member & theirs.layers.mask != 0
            && theirs.layers.member & own.layers.mask != 0
            && !own.joints.iter().any(pins)
    }

    pub fn hash_into(&self, hasher: &mut Xxh3) {
        hash_integers(hasher, &self.generations);
        hash_integers(hasher, &self.free);
        for LiveJoint { state, link } in self.slots.iter().flatten() {
            let ((min, max), (speed, torque)) = (state.limits.unwrap_or_default(), state.motor.unwrap_or_default());
            hasher.update(&[state.kind as u8, state.broken.into()]);
            hash_integers(hasher, &state.indices());
            hash_floats(hasher, &[min, max, speed, torque, state.breaks_at.unwrap_or_default()]);
            link.hash_into(hasher);
        }
    }
}

impl Physics {
    pub fn add_joint(&mut self, Joint(state): &Joint) -> Result<JointId, Error> {
        state.check_anchors()?;
        state.check()?;
        if !self.contains(state.bodies.0) || state.bodies.1.is_some_and(|id| !self.contains(id)) {
            return Err(Error::Gone);
        }
        for ((what, anchor), index) in state.anchor_names().into_iter().zip(state.anchors).zip(state.indices()) {
            let body = &self.bodies.states[index as usize];
            let is_near = !body.is_dynamic() || (anchor - body.pose.position).length() <= body.radius + MAX_LEVER;
            require(is_near, what, "must be within 4096 pixels of its body")?;
        }
        let link = Link::new(state.indices().map(|index| self.bodies.states[index as usize].pose), state.anchors);
        let joints = &mut self.joints;
        let index = joints.free.pop().unwrap_or_else(|| {
            joints.slots.push(None);
            joints.generations.push(0);
            joints.slots.len() as u32 - 1
        });
        joints.slots[index as usize] = Some(LiveJoint { state: state.clone(), link });
        let id = joints.id(index);
        self.set_attached(id, true);
        Ok(id)
    }

    /// Enters a joint in its bodies' lists or takes it out, and has them find out whether they now collide.
    fn set_attached(&mut self, id: JointId, is_attached: bool) {
        let Some(joint) = self.joints.get(id).filter(|joint| !joint.state.broken) else { return };
        for index in joint.state.indices().into_iter().filter(|&index| index != GROUND) {
            self.wake(self.bodies.id(index));
            self.stir(index);
            let details = &mut self.bodies.details[index as usize];
            details.joints.retain(|&listed| listed != id);
            if is_attached {
                details.list_joint(id);
            }
        }
    }

    pub fn remove_joint(&mut self, id: JointId) -> bool {
        if self.joints.get(id).is_none() {
            return false;
        }
        self.set_attached(id, false);
        self.joints.slots[id.index as usize] = None;
        self.joints.generations[id.index as usize] = id.generation.wrapping_add(1);
        self.joints.free.push(id.index);
        true
    }

    pub fn joint(&self, id: JointId) -> Option<JointState> {
        self.joints.get(id).map(|joint| JointState { anchors: joint.anchors(&self.bodies), ..joint.state.clone() })
    }

    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        let ids = (0..self.joints.slots.len() as u32).map(|index| self.joints.id(index));
        ids.filter(|&id| self.joints.get(id).is_some())
    }

    pub fn set_motor(&mut self, id: JointId, degrees_per_second: f32, max_torque: f32) -> Result<(), Error> {
        let state = &mut self.joints.get_mut(id).ok_or(Error::Gone)?.state;
        let motor = Some((degrees_per_second, max_torque));
        JointState { name: None, motor, ..*state }.check()?;
        if std::mem::replace(&mut state.motor, motor) != motor && !state.broken {
            for index in state.indices() {
                self.wake(self.bodies.id(index));
            }
        }
        Ok(())
    }

    /// The joints that have broken since this was last called.
    pub fn take_broken_joints(&mut self) -> impl Iterator<Item = JointId> {
        self.joints.broken.drain(..)
    }

    pub fn break_joint(&mut self, id: JointId) {
        self.set_attached(id, false);
        if let Some(joint) = self.joints.get_mut(id) {
            (joint.state.anchors, joint.state.broken) = (joint.anchors(&self.bodies), true);
            self.joints.broken.push(id);
        }
    }

    pub(super) fn break_joints_on(&mut self, body: BodyId) {
        while let Some(&id) = self.bodies.details[body.index()].joints.last() {
            self.break_joint(id);
        }
    }

    pub(super) fn break_strained_joints(&mut self) {
        for place in 0..self.solver.joints.len() {
            let id = self.solver.joints[place].id;
            if self
                .joints
                .get(id)
                .is_some_and(|joint| joint.state.breaks_at.is_some_and(|limit| joint.state.force > limit))
            {
                self.break_joint(id);
            }
        }
    }

    /// Each unbroken joint of a body, and where in the world it holds the body.
    pub fn joint_anchors_on(&self, body: BodyId) -> Vec<(JointId, Vec2)> {
        let anchor = |&id: &JointId| {
            let joint = self.joints.get(id)?;
            Some((id, joint.anchors(&self.bodies)[usize::from(joint.state.bodies.0 != body)]))
        };
        self.bodies.details[body.index()].joints.iter().filter_map(anchor).collect()
    }

    /// Hands one end of a joint to another body, at the same place in the world.
    pub fn move_joint(&mut self, id: JointId, from: BodyId, to: BodyId) {
        let Some(joint) = self.joints.get(id).filter(|joint| !joint.state.broken) else { return };
        let Some(end) = joint.state.indices().iter().position(|&index| index == from.index) else { return };
        if joint.state.indices()[1 - end] == to.index {
            return self.break_joint(id);
        }
        self.set_attached(id, false);
        let (old, new) = (self.pose(from), self.pose(to));
        if let Some(LiveJoint { state, link }) = self.joints.get_mut(id) {
            link.move_end(end, old, new);
            state.bodies = if end == 0 { (to, state.bodies.1) } else { (state.bodies.0, Some(to)) };
        }
        self.set_attached(id, true);
    }

    /// Keeps a body's anchors in place when its centre of mass moves.
    pub(super) fn shift_anchors_on(&mut self, body: BodyId, new_centre: Vec2) {
        for &id in &self.bodies.details[body.index()].joints {
            if let Some(LiveJoint { state, link }) = self.joints.get_mut(id) {
                link.anchors[usize::from(state.bodies.0 != body)] -= new_centre;
                link.forget_impulses();
            }
        }
    }
}
