//! Keeps one entity for each body, whichever of the two came first, and keeps their motion the same.

use bevy::prelude::*;
use sandcastle_engine::{BodyRef, Event};

use crate::axes::{to_bevy, to_degrees, to_engine, to_rotation};
use crate::messages::{Refused, accepted};
use crate::properties::{self, AngularVelocity, LinearVelocity, RigidBody, Sensor};
use crate::shape::BodyShape;
use crate::track::{Pose, Track};
use crate::world::{BodyHandle, Link, Sandcastle};

/// The velocities as the plugin left them. Writing them to the world only when the game has changed them keeps an
/// impulse that was applied to the world itself.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Velocities(LinearVelocity, AngularVelocity);

impl Velocities {
    fn of(body: &BodyRef) -> Self {
        Self(LinearVelocity(to_bevy(body.velocity())), AngularVelocity(-body.spin().to_radians()))
    }
}

fn pose_of(body: &BodyRef) -> Pose {
    Pose { position: to_bevy(body.position()), rotation: to_rotation(body.angle()) }
}

pub(crate) fn make(
    mut commands: Commands,
    mut sandcastle: ResMut<Sandcastle>,
    new: Query<
        (Entity, &BodyShape, &Transform, &RigidBody, &LinearVelocity, &AngularVelocity, Option<&Name>, Has<Sensor>),
        Without<BodyHandle>,
    >,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, shape, transform, &motion, &linear, &angular, name, is_sensor) in &new {
        let pose = Pose::of(transform);
        let (position, velocity) = (to_engine(pose.position), to_engine(linear.0));
        let made = shape.body(&sandcastle).and_then(|body| {
            let body = body.angle(to_degrees(pose.rotation)).motion(motion.into());
            let body = body.velocity(velocity.x, velocity.y).spin(-angular.to_degrees());
            let body = name.into_iter().fold(body, |body, name| body.name(name));
            // Set afterwards, it would first push aside the sand that it lies in.
            sandcastle.spawn_at(if is_sensor { body.sensor() } else { body }, position)
        });
        commands.entity(entity).remove::<BodyShape>();
        if let Some(id) = accepted(made, entity, &mut refusals) {
            sandcastle.bodies.insert(id, entity);
            commands.entity(entity).insert((BodyHandle(id), Track::at(pose), Velocities(linear, angular)));
        }
    }
}

pub(crate) fn remove(
    removal: On<Remove, BodyHandle>,
    mut sandcastle: If<ResMut<Sandcastle>>,
    bodies: Query<&BodyHandle>,
) {
    if let Some(body) = bodies.get(removal.entity).ok().filter(|body| body.is_current(removal.entity, &sandcastle)) {
        sandcastle.bodies.remove(&body.0);
        // It fails only if the body is gone already.
        let _ = sandcastle.remove_body(body.0);
    }
}

pub(crate) fn write_motion(
    mut sandcastle: ResMut<Sandcastle>,
    mut bodies: Query<(Entity, &BodyHandle, &Transform, &mut Track, &LinearVelocity, &AngularVelocity, &Velocities)>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, body, transform, mut track, &linear, &angular, &left) in &mut bodies {
        track.notice(transform);
        if track.is_moved {
            let Pose { position, rotation } = track.current;
            accepted(sandcastle.set_pose(body.0, to_engine(position), to_degrees(rotation)), entity, &mut refusals);
        }
        if Velocities(linear, angular) != left {
            accepted(
                sandcastle.set_velocity(body.0, to_engine(linear.0), -angular.to_degrees()),
                entity,
                &mut refusals,
            );
        }
    }
}

/// Spawns an entity for each body that came from a scene, a break or a call to the world.
pub(crate) fn adopt(mut commands: Commands, mut sandcastle: ResMut<Sandcastle>) {
    let Sandcastle { world, bodies, .. } = &mut *sandcastle;
    for body in world.bodies() {
        bodies.entry(body.id()).or_insert_with(|| {
            let (handle, pose, velocities) = (BodyHandle(body.id()), pose_of(&body), Velocities::of(&body));
            let transform = Transform::from_translation(pose.position.extend(0.0)).with_rotation(pose.rotation);
            let motion = (transform, Track::at(pose), velocities, velocities.0, velocities.1);
            let mut entity = commands.spawn((handle, motion, Visibility::default()));
            properties::mirror(&mut entity, world, &handle);
            if let Some(name) = body.name() {
                entity.insert(Name::new(name.to_owned()));
            }
            entity.id()
        });
    }
}

/// A body's centre of mass moves when it loses pixels. Neither its last pose nor its children may seem to jump.
pub(crate) fn follow_centres(
    sandcastle: Res<Sandcastle>,
    mut bodies: Query<(&mut Track, Option<&Children>)>,
    mut transforms: Query<&mut Transform>,
) {
    for event in sandcastle.events() {
        let Event::Reshaped { body, shift, .. } = *event else { continue };
        let Some((mut track, children)) = sandcastle.entity(body).and_then(|body| bodies.get_mut(body).ok()) else {
            continue;
        };
        let (shift, pose) = (to_bevy(shift).extend(0.0), &mut track.current);
        pose.position += (pose.rotation * shift).xy();
        for &child in children.into_iter().flatten() {
            if let Ok(mut transform) = transforms.get_mut(child) {
                transform.translation -= shift;
            }
        }
    }
}

pub(crate) fn read_motion(
    sandcastle: Res<Sandcastle>,
    mut bodies: Query<(
        &BodyHandle,
        &mut Transform,
        &mut Track,
        &mut LinearVelocity,
        &mut AngularVelocity,
        &mut Velocities,
    )>,
) {
    for (body, mut transform, mut track, mut linear, mut angular, mut left) in &mut bodies {
        if let Some(body) = sandcastle.body(body.0) {
            track.advance(pose_of(&body), &mut transform);
            *left = Velocities::of(&body);
            linear.set_if_neq(left.0);
            angular.set_if_neq(left.1);
        }
    }
}

pub(crate) fn despawn_gone(mut commands: Commands, sandcastle: Res<Sandcastle>, bodies: Query<(Entity, &BodyHandle)>) {
    for (entity, body) in &bodies {
        if sandcastle.body(body.0).is_none() {
            commands.entity(entity).try_despawn();
        }
    }
}
