//! One step of the world in each of Bevy's fixed steps.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use sandcastle_engine::STEPS_PER_SECOND;

use crate::joints::{BreaksAt, Limits, Motor, Spring};
use crate::messages::{Refused, WorldEvent};
use crate::properties::{
    CollisionLayers, ContactEvents, Damping, GravityScale, LockedRotation, Property, RigidBody, Sensor, SurfaceSpeed,
    Undiggable,
};
use crate::world::{BodyHandle, JointHandle, Sandcastle, despawn_stale};
use crate::{bodies, characters, joints, messages, properties, track};

/// The plugin's systems, to order your own by. They run only while there is a [`Sandcastle`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SandcastleSystems {
    /// First in `FixedPostUpdate`: components go to the world.
    Write,
    /// Then the world steps, and characters move.
    Step,
    /// Then the world goes to components and messages.
    Read,
    /// In `PostUpdate`: the textures of what the cameras see.
    Draw,
}

/// Steps the [`Sandcastle`], and keeps its entities up to date. It sets Bevy's fixed step to 1/60 s.
pub struct SandcastleStepPlugin;

impl Plugin for SandcastleStepPlugin {
    fn build(&self, app: &mut App) {
        use SandcastleSystems::{Read, Step, Write};

        // All in one order, since the order of edits is part of the result.
        let properties = (
            property::<RigidBody>(app),
            property::<GravityScale>(app),
            property::<Damping>(app),
            property::<CollisionLayers>(app),
            property::<SurfaceSpeed>(app),
            property::<LockedRotation>(app),
            property::<Sensor>(app),
            property::<Undiggable>(app),
            property::<ContactEvents>(app),
            property::<Motor>(app),
            property::<Limits>(app),
            property::<Spring>(app),
            property::<BreaksAt>(app),
        );
        let write = (
            despawn_stale::<BodyHandle>,
            despawn_stale::<JointHandle>,
            bodies::make,
            joints::make,
            properties.chain(),
            bodies::write_motion,
        );
        let step = (|mut sandcastle: ResMut<Sandcastle>| sandcastle.step(), characters::step);
        let read = (
            bodies::follow_centres,
            bodies::read_motion,
            bodies::adopt,
            messages::send_events,
            joints::despawn_broken,
            bodies::despawn_gone,
        );
        app.insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND.into()))
            .add_message::<WorldEvent>()
            .add_message::<Refused>()
            .add_observer(bodies::remove)
            .add_observer(joints::remove)
            .configure_sets(FixedPostUpdate, (Write, Step, Read).chain().run_if(resource_exists::<Sandcastle>))
            .add_systems(
                FixedPostUpdate,
                (write.chain().in_set(Write), step.chain().in_set(Step), read.chain().in_set(Read)),
            )
            .add_systems(
                RunFixedMainLoop,
                (
                    track::show_true_poses.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    track::interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
                ),
            );
    }
}

/// Watches for a property's removal, and returns the system that writes its changes.
fn property<P: Property>(app: &mut App) -> ScheduleConfigs<ScheduleSystem> {
    app.add_observer(properties::reset_removed::<P>);
    properties::write_changed::<P>.into_configs()
}
