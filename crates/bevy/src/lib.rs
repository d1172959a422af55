//! A Bevy plugin for Sandcastle, the 2D engine in which every pixel is matter.
//!
//! Add [`SandcastlePlugins`], and insert a [`Sandcastle`] or an [`ActiveScene`]. `docs/bevy.md` is the manual.
#![allow(clippy::type_complexity, reason = "a query reads best where it is used")]

// A link to `docs/bevy.md`, so that the packed crate holds it too.
#[cfg(doctest)]
#[doc = include_str!("../guide.md")]
struct Manual;

mod axes;
mod bodies;
mod characters;
mod draw;
mod joints;
mod messages;
mod properties;
mod scenes;
mod shape;
mod step;
mod track;
mod world;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use prelude::*;
pub use sandcastle_engine as engine;

/// All of this crate, and those of the engine's names that a game needs most. None of them is in Bevy's prelude.
pub mod prelude {
    pub use sandcastle_engine as engine;
    pub use sandcastle_engine::{Area, Character, Picture, QueryFilter};

    pub use crate::SandcastlePlugins;
    pub use crate::axes::{to_bevy, to_engine};
    pub use crate::characters::{CharacterController, CharacterState};
    pub use crate::draw::{FOREGROUND_Z, SandcastleDrawPlugin, TERRAIN_Z};
    pub use crate::joints::{BodyJoint, BreaksAt, Limits, Motor, Spring};
    pub use crate::messages::{Refused, WorldEvent};
    pub use crate::properties::{
        AngularVelocity, CollisionLayers, ContactEvents, Damping, GravityScale, LinearVelocity, LockedRotation,
        RigidBody, Sensor, SurfaceSpeed, Undiggable,
    };
    pub use crate::scenes::{ActiveScene, SandcastleScenePlugin, SceneBuilt, SceneFile};
    pub use crate::shape::BodyShape;
    pub use crate::step::{SandcastleStepPlugin, SandcastleSystems};
    pub use crate::world::{BodyHandle, JointHandle, Sandcastle};
}

/// Steps a world, loads scenes and draws. Add it after Bevy's own plugins.
pub struct SandcastlePlugins;

impl PluginGroup for SandcastlePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(step::SandcastleStepPlugin)
            .add(scenes::SandcastleScenePlugin)
            .add(draw::SandcastleDrawPlugin)
    }
}
