//! What the plugin tells a game.

use bevy::prelude::*;
use sandcastle_engine::{BodyId, Error, Event};

use crate::world::Sandcastle;

/// One of the engine's events, with the entities that it is about. Its points are in the engine's axes.
#[derive(Message, Clone, Debug)]
pub struct WorldEvent {
    /// What happened.
    pub event: Event,
    /// The entity of its body, its sensor or its joint. That of a body which is gone has been despawned.
    pub entity: Option<Entity>,
    /// The entity of the other body in a contact, or of the body in a sensor.
    pub other: Option<Entity>,
}

/// The engine refused what an entity's components asked for. It is also logged.
#[derive(Message, Clone, Debug)]
pub struct Refused {
    /// Whose components they are.
    pub entity: Entity,
    /// What is wrong with them.
    pub error: Error,
}

/// The value, unless it is an error to report.
pub(crate) fn accepted<T>(
    result: Result<T, Error>,
    entity: Entity,
    refusals: &mut MessageWriter<Refused>,
) -> Option<T> {
    let refuse = |error: Error| {
        warn!("Sandcastle refused entity {entity}: {error}");
        refusals.write(Refused { entity, error });
    };
    result.map_err(refuse).ok()
}

pub(crate) fn send_events(sandcastle: Res<Sandcastle>, mut messages: MessageWriter<WorldEvent>) {
    let entity = |body: Option<BodyId>| sandcastle.entity(body?);
    messages.write_batch(sandcastle.events().iter().map(|event| {
        let (entity, other) = match *event {
            Event::Contact { body, other, .. }
            | Event::ContactStarted { body, other, .. }
            | Event::ContactEnded { body, other, .. } => (sandcastle.entity(body), entity(other)),
            Event::SensorEntered { sensor, body, .. } | Event::SensorExited { sensor, body, .. } => {
                (sandcastle.entity(sensor), sandcastle.entity(body))
            }
            Event::Broke { body, .. }
            | Event::Detached { body, .. }
            | Event::BodyGone { body, .. }
            | Event::Reshaped { body, .. }
            | Event::GrainHit { body, .. } => (sandcastle.entity(body), None),
            Event::Creak { body, .. } => (entity(body), None),
            Event::JointBroke { joint, .. } => (sandcastle.joints.get(&joint).copied(), None),
            _ => (None, None),
        };
        WorldEvent { event: event.clone(), entity, other }
    }));
}
