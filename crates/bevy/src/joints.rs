//! Joints between entities.

use bevy::prelude::*;
use sandcastle_engine::{self as engine, BodyId, Error, Joint, JointLimits, JointMotor, JointSpring};

use crate::axes::to_engine;
use crate::messages::{Refused, accepted};
use crate::properties::Property;
use crate::world::{BodyHandle, JointHandle, Link, Sandcastle};

/// Joins the body of one entity to that of another, or with `None` to the world. Spawn it as an entity of its own,
/// which is despawned when the joint breaks.
///
/// Its points and directions are in Bevy's axes, as things stand in the step that makes it. The plugin then takes this
/// component away, and inserts a [`JointHandle`].
#[derive(Component, Clone, Copy, Debug)]
pub struct BodyJoint {
    bodies: (Entity, Option<Entity>),
    kind: fn(BodyId, Option<BodyId>, engine::Vec2, engine::Vec2) -> Joint,
    vectors: [Vec2; 2],
}

impl BodyJoint {
    /// A pin at one point, about which the bodies turn.
    pub fn hinge(a: Entity, b: Option<Entity>, at: Vec2) -> Self {
        Self { bodies: (a, b), kind: |a, b, at, _| Joint::hinge(a, b, at), vectors: [at, at] }
    }

    /// A rigid bond at one point.
    pub fn weld(a: Entity, b: Option<Entity>, at: Vec2) -> Self {
        Self { bodies: (a, b), kind: |a, b, at, _| Joint::weld(a, b, at), vectors: [at, at] }
    }

    /// A weightless bar from a point of `a` to a point of `b`.
    pub fn rod(a: Entity, b: Option<Entity>, from: Vec2, to: Vec2) -> Self {
        Self { bodies: (a, b), kind: Joint::rod, vectors: [from, to] }
    }

    /// A taut, weightless rope from a point of `a` to a point of `b`.
    pub fn rope(a: Entity, b: Option<Entity>, from: Vec2, to: Vec2) -> Self {
        Self { bodies: (a, b), kind: Joint::rope, vectors: [from, to] }
    }

    /// Lets `a` move along an axis that is fixed to `b`, without turning.
    pub fn slider(a: Entity, b: Option<Entity>, at: Vec2, axis: Vec2) -> Self {
        Self { bodies: (a, b), kind: Joint::slider, vectors: [at, axis] }
    }

    /// Lets `a` turn about a point that moves along an axis fixed to `b`.
    pub fn wheel(a: Entity, b: Option<Entity>, at: Vec2, axis: Vec2) -> Self {
        Self { bodies: (a, b), kind: Joint::wheel, vectors: [at, axis] }
    }
}

/// Drives a joint, in the engine's units: degrees clockwise, or pixels.
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq)]
pub struct Motor(pub JointMotor);

/// A joint's stops, in the engine's units.
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq)]
pub struct Limits(pub JointLimits);

/// Makes a joint springy, in the engine's units.
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut, PartialEq)]
pub struct Spring(pub JointSpring);

/// The force at which a joint breaks.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct BreaksAt(pub f32);

impl Property for Motor {
    type Of = JointHandle;

    fn read(world: &engine::World, of: &JointHandle) -> Option<Self> {
        world.joint(of.0)?.motor.map(Self)
    }

    fn write(value: Option<Self>, world: &mut engine::World, of: &JointHandle) -> Result<(), Error> {
        let (speed, max_force) = value.map_or((0.0, 0.0), |motor| (motor.speed, motor.max_force));
        world.set_motor(of.0, speed, max_force)
    }
}

macro_rules! optional_property {
    ($component:ident, $field:ident, $set:ident) => {
        impl Property for $component {
            type Of = JointHandle;

            fn read(world: &engine::World, of: &JointHandle) -> Option<Self> {
                world.joint(of.0)?.$field.map(Self)
            }

            fn write(value: Option<Self>, world: &mut engine::World, of: &JointHandle) -> Result<(), Error> {
                world.$set(of.0, value.map(|value| value.0))
            }
        }
    };
}

optional_property!(Limits, limits, set_limits);
optional_property!(Spring, spring, set_spring);
optional_property!(BreaksAt, breaks_at, set_breaks_at);

pub(crate) fn make(
    mut commands: Commands,
    mut sandcastle: ResMut<Sandcastle>,
    new: Query<(Entity, &BodyJoint), Without<JointHandle>>,
    bodies: Query<&BodyHandle>,
    mut refusals: MessageWriter<Refused>,
) {
    let body = |entity: Entity| bodies.get(entity).map(|body| body.0).map_err(|_| Error::Gone);
    for (entity, &BodyJoint { bodies: (a, b), kind, vectors }) in &new {
        let [first, second] = vectors.map(to_engine);
        let made = body(a).and_then(|a| sandcastle.add_joint(kind(a, b.map(body).transpose()?, first, second)));
        commands.entity(entity).remove::<BodyJoint>();
        if let Some(id) = accepted(made, entity, &mut refusals) {
            sandcastle.joints.insert(id, entity);
            commands.entity(entity).insert(JointHandle(id));
        }
    }
}

pub(crate) fn remove(
    removal: On<Remove, JointHandle>,
    mut sandcastle: If<ResMut<Sandcastle>>,
    joints: Query<&JointHandle>,
) {
    if let Some(joint) = joints.get(removal.entity).ok().filter(|joint| joint.is_current(removal.entity, &sandcastle)) {
        sandcastle.joints.remove(&joint.0);
        // It fails only if the joint is gone already.
        let _ = sandcastle.remove_joint(joint.0);
    }
}

pub(crate) fn despawn_broken(
    mut commands: Commands,
    sandcastle: Res<Sandcastle>,
    joints: Query<(Entity, &JointHandle)>,
) {
    for (entity, joint) in &joints {
        if sandcastle.joint(joint.0).is_none_or(|joint| joint.broken) {
            commands.entity(entity).try_despawn();
        }
    }
}
