//! What a world tells its game.

use crate::{BodyId, Error, JointId, Material, Vec2};

/// Something that happened in a step, or in an edit before it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A body struck another, or the ground. Resting and gentle contacts are not reported.
    #[non_exhaustive]
    Contact {
        /// One of the two.
        body: BodyId,
        /// The other, or `None` for the ground and the world's walls.
        other: Option<BodyId>,
        /// Where they met.
        point: Vec2,
        /// The direction from `body` toward `other`.
        normal: Vec2,
        /// How fast they closed, in pixels per second.
        speed: f32,
        /// The change of momentum along `normal`, in density × pixels × pixels per second.
        impulse: f32,
        /// What each was made of at that point. A wall of the world is air.
        materials: [Material; 2],
    },
    /// A body with [`contact_events`](crate::Body::contact_events) came to touch something, however gently.
    #[non_exhaustive]
    ContactStarted {
        /// The body with the events.
        body: BodyId,
        /// What it touches, or `None` for the ground, powder and the world's walls.
        other: Option<BodyId>,
    },
    /// What a [`ContactStarted`](Self::ContactStarted) told of is over. Either body may be gone.
    #[non_exhaustive]
    ContactEnded {
        /// The body with the events.
        body: BodyId,
        /// What it touched.
        other: Option<BodyId>,
    },
    /// A body came to overlap a [`sensor`](crate::Body::sensor).
    #[non_exhaustive]
    SensorEntered {
        /// The sensor.
        sensor: BodyId,
        /// The body in it.
        body: BodyId,
    },
    /// What a [`SensorEntered`](Self::SensorEntered) told of is over. Either body may be gone.
    #[non_exhaustive]
    SensorExited {
        /// The sensor.
        sensor: BodyId,
        /// The body that was in it.
        body: BodyId,
    },
    /// Grains in flight struck a body. There is one event in a step for each body and material.
    #[non_exhaustive]
    GrainHit {
        /// The body.
        body: BodyId,
        /// What the grains are.
        material: Material,
        /// How many there were.
        grains: u32,
        /// The mean of where they struck.
        point: Vec2,
        /// What they gave the body together.
        impulse: Vec2,
    },
    /// Cells or pixels burnt, melted, faded or otherwise reacted. It is told only after
    /// [`set_reaction_events`](crate::World::set_reaction_events), and once in a step for those that lie near each other.
    #[non_exhaustive]
    Reacted {
        /// What they were.
        from: Material,
        /// What they are. Either may be air.
        to: Material,
        /// How many there were.
        cells: u32,
        /// The middle of one of them.
        point: Vec2,
    },
    /// A body lost, gained or changed pixels, and kept its handle.
    #[non_exhaustive]
    Reshaped {
        /// The body.
        body: BodyId,
        /// How far its centre of mass moved, in its own frame. Take this from a local point to keep it on its pixel.
        shift: Vec2,
    },
    /// A body came apart.
    #[non_exhaustive]
    Broke {
        /// The body that broke. Its largest piece keeps this handle.
        body: BodyId,
        /// Its pieces, largest first. Empty if it all crumbled.
        pieces: Vec<BodyId>,
        /// Where it was.
        point: Vec2,
    },
    /// A piece of terrain was cut off and became a body.
    #[non_exhaustive]
    Detached {
        /// The new body.
        body: BodyId,
    },
    /// Something is overloaded, and gives way in half a second unless it is propped or relieved.
    #[non_exhaustive]
    Creak {
        /// The body, or `None` for the ground.
        body: Option<BodyId>,
        /// Where it is cracking.
        point: Vec2,
        /// What it is made of there.
        material: Material,
    },
    /// A body crumbled, was dug or burnt away, left an open world or was removed.
    #[non_exhaustive]
    BodyGone {
        /// Its handle, which is now stale.
        body: BodyId,
    },
    /// Something exploded.
    #[non_exhaustive]
    Blast {
        /// Its middle.
        centre: Vec2,
        /// How far it broke things.
        radius: f32,
    },
    /// A body threw up powder or liquid.
    #[non_exhaustive]
    Splash {
        /// Where.
        point: Vec2,
        /// What was thrown.
        material: Material,
        /// The body's speed, in pixels per second.
        speed: f32,
    },
    /// A joint gave way, or lost a body or the matter at its anchor.
    #[non_exhaustive]
    JointBroke {
        /// The joint, which stays listed as broken.
        joint: JointId,
    },
    /// A scheduled action was due, but a limit on bodies stopped it.
    #[non_exhaustive]
    ActionSkipped {
        /// What the same edit would have returned.
        error: Error,
    },
}
