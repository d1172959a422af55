//! Heroes and their like, on the engine's character mover.

use bevy::prelude::*;
use sandcastle_engine::{Character, CharacterMove};

use crate::axes::{to_bevy, to_engine};
use crate::messages::{Refused, accepted};
use crate::properties::LinearVelocity;
use crate::track::{Pose, Track};
use crate::world::Sandcastle;

/// Moves its entity as a character, once in each step. The entity must have no parent.
///
/// Its `Transform` is the middle of its soles. Set its [`LinearVelocity`]'s x to walk, and y to jump or swim.
#[derive(Component, Clone, Copy, Debug, Deref, DerefMut)]
#[require(Transform, LinearVelocity, CharacterState, Track = Track::at(Pose::of(&Transform::IDENTITY)))]
pub struct CharacterController(pub Character);

/// What a character met in its last step. Its points and velocities are in the engine's axes.
#[derive(Component, Clone, Debug, Default, Deref)]
pub struct CharacterState(CharacterMove);

pub(crate) fn step(
    mut sandcastle: ResMut<Sandcastle>,
    mut characters: Query<(
        Entity,
        &CharacterController,
        &mut Transform,
        &mut Track,
        &mut LinearVelocity,
        &mut CharacterState,
    )>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, character, mut transform, mut track, mut velocity, mut state) in &mut characters {
        track.notice(&transform);
        let moved = sandcastle.move_character(character, to_engine(track.current.position), to_engine(velocity.0));
        if let Some(moved) = accepted(moved, entity, &mut refusals) {
            let pose = Pose { position: to_bevy(moved.position), ..track.current };
            track.advance(pose, &mut transform);
            (velocity.0, state.0) = (to_bevy(moved.velocity), moved);
        }
    }
}
