//! A component for each property of a body. Insert, change or remove one at any time.

use bevy::prelude::*;
use sandcastle_engine::{self as engine, Error, Layers, Motion};

use crate::messages::{Refused, accepted};
use crate::world::{BodyHandle, Link, Sandcastle};

/// What moves a body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RigidBody {
    /// Forces do.
    #[default]
    Dynamic,
    /// It keeps its velocity, whatever it meets.
    Kinematic,
    /// Nothing does.
    Fixed,
}

/// Of a body or a character, in pixels per second with y up. Each step reads it and writes it back.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct LinearVelocity(pub Vec2);

/// In radians per second, anticlockwise. Each step reads it and writes it back.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut, PartialEq)]
pub struct AngularVelocity(pub f32);

/// How much of the world's gravity a body feels. Without this it is 1.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct GravityScale(pub f32);

/// How fast a body slows down of itself, per second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Damping {
    /// Of its velocity.
    pub linear: f32,
    /// Of its spin.
    pub angular: f32,
}

/// Which other bodies it collides with.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct CollisionLayers(pub Layers);

/// Makes a body a belt, whose surface runs clockwise at so many pixels per second.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct SurfaceSpeed(pub f32);

/// Nothing turns this body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct LockedRotation;

/// Things pass through this body, and it reports them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Sensor;

/// Digging leaves this body whole.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Undiggable;

/// This body reports when each contact starts and ends.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactEvents;

/// A component that mirrors one setting of a body or a joint. `None` is the engine's default.
pub(crate) trait Property: Component + Copy + PartialEq {
    type Of: Link;

    fn read(world: &engine::World, of: &Self::Of) -> Option<Self>;
    fn write(value: Option<Self>, world: &mut engine::World, of: &Self::Of) -> Result<(), Error>;
}

pub(crate) fn write_changed<P: Property>(
    mut sandcastle: ResMut<Sandcastle>,
    changed: Query<(Entity, &P, &P::Of), Or<(Changed<P>, Added<P::Of>)>>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, &value, of) in &changed {
        // Setting a property wakes the body, even to the value that it has.
        if P::read(&sandcastle, of) != Some(value) {
            accepted(P::write(Some(value), &mut sandcastle, of), entity, &mut refusals);
        }
    }
}

pub(crate) fn reset_removed<P: Property>(
    removal: On<Remove, P>,
    mut sandcastle: If<ResMut<Sandcastle>>,
    links: Query<&P::Of>,
) {
    if let Some(of) = links.get(removal.entity).ok().filter(|of| of.is_current(removal.entity, &sandcastle)) {
        // It fails only if the body or the joint is gone already.
        let _ = P::write(None, &mut sandcastle, of);
    }
}

/// Gives the entity of a body that the world made a component for each setting that is not the default.
pub(crate) fn mirror(entity: &mut EntityCommands, world: &engine::World, body: &BodyHandle) {
    fn one<P: Property<Of = BodyHandle>>(entity: &mut EntityCommands, world: &engine::World, body: &BodyHandle) {
        if let Some(value) = P::read(world, body) {
            entity.insert(value);
        }
    }
    one::<RigidBody>(entity, world, body);
    one::<GravityScale>(entity, world, body);
    one::<Damping>(entity, world, body);
    one::<CollisionLayers>(entity, world, body);
    one::<SurfaceSpeed>(entity, world, body);
    one::<LockedRotation>(entity, world, body);
    one::<Sensor>(entity, world, body);
    one::<Undiggable>(entity, world, body);
    one::<ContactEvents>(entity, world, body);
}

impl From<RigidBody> for Motion {
    fn from(body: RigidBody) -> Self {
        match body {
            RigidBody::Dynamic => Self::Dynamic,
            RigidBody::Kinematic => Self::Kinematic,
            RigidBody::Fixed => Self::Fixed,
        }
    }
}

impl Property for RigidBody {
    type Of = BodyHandle;

    fn read(world: &engine::World, of: &BodyHandle) -> Option<Self> {
        let motion = world.body(of.0)?.motion();
        [Self::Dynamic, Self::Kinematic, Self::Fixed].into_iter().find(|&kind| Motion::from(kind) == motion)
    }

    fn write(value: Option<Self>, world: &mut engine::World, of: &BodyHandle) -> Result<(), Error> {
        world.set_motion(of.0, value.unwrap_or_default().into())
    }
}

impl Property for Damping {
    type Of = BodyHandle;

    fn read(world: &engine::World, of: &BodyHandle) -> Option<Self> {
        let (linear, angular) = world.body(of.0)?.damping();
        Some(Self { linear, angular }).filter(|damping| *damping != Self::default())
    }

    fn write(value: Option<Self>, world: &mut engine::World, of: &BodyHandle) -> Result<(), Error> {
        let Self { linear, angular } = value.unwrap_or_default();
        world.set_damping(of.0, linear, angular)
    }
}

macro_rules! value_property {
    ($component:ident, $get:ident, $set:ident, $default:expr) => {
        impl Property for $component {
            type Of = BodyHandle;

            fn read(world: &engine::World, of: &BodyHandle) -> Option<Self> {
                Some(world.body(of.0)?.$get()).filter(|value| *value != $default).map(Self)
            }

            fn write(value: Option<Self>, world: &mut engine::World, of: &BodyHandle) -> Result<(), Error> {
                world.$set(of.0, value.map_or($default, |value| value.0))
            }
        }
    };
}

value_property!(GravityScale, gravity_scale, set_gravity_scale, 1.0);
value_property!(CollisionLayers, layers, set_layers, Layers::default());
value_property!(SurfaceSpeed, surface_speed, set_surface_speed, 0.0);

macro_rules! marker_property {
    ($component:ident, $get:ident, $set:ident) => {
        impl Property for $component {
            type Of = BodyHandle;

            fn read(world: &engine::World, of: &BodyHandle) -> Option<Self> {
                world.body(of.0)?.$get().then_some(Self)
            }

            fn write(value: Option<Self>, world: &mut engine::World, of: &BodyHandle) -> Result<(), Error> {
                world.$set(of.0, value.is_some())
            }
        }
    };
}

marker_property!(LockedRotation, is_rotation_locked, set_rotation_locked);
marker_property!(Sensor, is_sensor, set_sensor);
marker_property!(Undiggable, is_undiggable, set_undiggable);
marker_property!(ContactEvents, has_contact_events, set_contact_events);
