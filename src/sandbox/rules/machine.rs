//! Bodies that joints hold together, and which of them are wheels.

use std::collections::{BTreeMap, BTreeSet};

use sandcastle_engine::{
    Area, BodyId, BodyRef, Error, Joint, JointId, JointKind, JointState, Motion, Vec2, View, World,
};

use super::model::mask;

/// A joint within this many pixels of a disc's centre is its axle.
const TRUE_RUNNING: f32 = 1.5;

pub struct Machine {
    pub bodies: BTreeSet<BodyId>,
    pub joints: BTreeMap<JointId, JointState>,
    /// It is joined to the world, or one of its bodies is fixed.
    pub is_anchored: bool,
}

/// A disc that turns about its centre on another body.
#[derive(Clone, Copy)]
pub struct Wheel {
    pub axle: JointId,
    pub radius: f32,
    pub chassis: BodyId,
}

impl Machine {
    /// These bodies, and all that is joined to them.
    pub fn of(world: &World, parts: impl IntoIterator<Item = BodyId>) -> Self {
        let mut joints_on: BTreeMap<BodyId, Vec<(JointId, JointState)>> = BTreeMap::new();
        for (id, joint) in whole_joints(world) {
            ends(&joint).for_each(|body| joints_on.entry(body).or_default().push((id, joint.clone())));
        }
        let mut machine = Self { bodies: BTreeSet::new(), joints: BTreeMap::new(), is_anchored: false };
        let mut ahead: Vec<BodyId> = parts.into_iter().collect();
        while let Some(body) = ahead.pop() {
            machine.bodies.insert(body);
            machine.is_anchored |= world.body(body).is_some_and(|body| body.motion() != Motion::Dynamic);
            for (id, joint) in joints_on.remove(&body).unwrap_or_default() {
                machine.is_anchored |= joint.bodies.1.is_none();
                ahead.extend(ends(&joint));
                machine.joints.insert(id, joint);
            }
        }
        machine
    }

    /// Of what can move.
    pub fn mass(&self, world: &World) -> f32 {
        let bodies = self.bodies.iter().filter_map(|&id| world.body(id));
        bodies.filter(|body| body.motion() == Motion::Dynamic).map(|body| body.mass()).sum()
    }

    /// The wheels on which it can drive about. A machine that is anchored has none.
    pub fn wheels(&self, world: &World) -> Vec<Wheel> {
        let wheel = |(&axle, joint): (&JointId, &JointState)| {
            Some(Wheel { axle, chassis: joint.bodies.1?, radius: axle_radius(world, joint)? })
        };
        self.joints.iter().filter(|_| !self.is_anchored).filter_map(wheel).collect()
    }

    /// Moves it at once, with the points at which the world holds it.
    pub fn shift(&self, world: &mut World, by: Vec2) -> Result<(), Error> {
        for &id in &self.bodies {
            let (position, angle) = world.body(id).map(|body| (body.position(), body.angle())).ok_or(Error::Gone)?;
            world.set_pose(id, position + by, angle)?;
        }
        for (&id, joint) in self.joints.iter().filter(|(_, joint)| joint.bodies.1.is_none()) {
            let mut moved = joint.clone();
            moved.anchors = joint.anchors.map(|anchor| anchor + by);
            remake(world, id, &moved)?;
        }
        Ok(())
    }
}

pub fn whole_joints(world: &World) -> impl Iterator<Item = (JointId, JointState)> {
    world.joints().filter_map(|id| Some((id, world.joint(id)?))).filter(|(_, joint)| !joint.broken)
}

/// A joint's one or two bodies.
pub fn ends(joint: &JointState) -> impl Iterator<Item = BodyId> + use<> {
    [joint.bodies.0].into_iter().chain(joint.bodies.1)
}

pub fn turns(joint: &JointState) -> bool {
    matches!(joint.kind, JointKind::Hinge | JointKind::Wheel)
}

/// The radius of the joint's first body, if that is a disc which turns about its centre.
pub fn axle_radius(world: &World, joint: &JointState) -> Option<f32> {
    let disc = world.body(joint.bodies.0).filter(|_| turns(joint))?;
    ((disc.position() - joint.anchors[0]).length() <= TRUE_RUNNING).then(|| radius_of(world, disc))?
}

/// If it is a disc: no pixel lies outside the circle of its own area, or in a corner of its bitmap.
pub fn radius_of(world: &World, body: BodyRef) -> Option<f32> {
    let (radius, View { x, y, width, height }) = ((body.pixels() as f32 / std::f32::consts::PI).sqrt(), body.bounds());
    if (body.origin() - Vec2::new(radius, radius)).length() > 2.0 {
        return None;
    }
    let min = Vec2::new(x as f32, y as f32);
    let circle = Area::disc(body.position().x, body.position().y, radius + 1.3);
    let corner = body.to_world(Vec2::new(0.5, 0.5) - body.origin()).cell();
    let outside =
        mask(min, min + Vec2::new(width as f32, height as f32), |x, y| !circle.contains(x, y) || (x, y) == corner);
    (!world.bodies_in(&outside).contains(&body.id())).then_some(radius)
}

/// Puts a joint like `state` in the place of another, since a joint's name, kind and anchors cannot be changed.
pub fn remake(world: &mut World, old: JointId, state: &JointState) -> Result<JointId, Error> {
    let ((first, second), [from, to], axis) = (state.bodies, state.anchors, state.axis.unwrap_or_default());
    let mut joint = match state.kind {
        JointKind::Hinge => Joint::hinge(first, second, from).angle(state.angle),
        JointKind::Wheel => Joint::wheel(first, second, from, axis).angle(state.angle).travel(state.travel),
        JointKind::Slider => Joint::slider(first, second, from, axis).travel(state.travel),
        JointKind::Rod => Joint::rod(first, second, from, to).length(state.length),
        JointKind::Rope => Joint::rope(first, second, from, to).length(state.length),
        _ => Joint::weld(first, second, from),
    };
    joint = state.name.as_deref().into_iter().fold(joint, Joint::name);
    joint = state.breaks_at.into_iter().fold(joint, Joint::breaks_at);
    joint = state.spring.into_iter().fold(joint, Joint::spring);
    joint = state.limits.into_iter().fold(joint, |joint, limits| joint.limits(limits.min, limits.max));
    joint = state.motor.into_iter().fold(joint, |joint, motor| joint.motor(motor.speed, motor.max_force));
    let new = world.add_joint(joint)?;
    world.remove_joint(old).map(|()| new)
}
