//! The world as a resource, and which entity stands for each of its bodies and joints.

use std::collections::BTreeMap;

use bevy::prelude::*;
use sandcastle_engine::{self as engine, BodyId, JointId};

/// The engine's [`World`](engine::World), with all its methods. Nothing is stepped or drawn until there is one.
///
/// Inserting another starts afresh, and despawns the entities of the old one's bodies and joints.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Sandcastle {
    #[deref]
    pub(crate) world: engine::World,
    pub(crate) bodies: BTreeMap<BodyId, Entity>,
    pub(crate) joints: BTreeMap<JointId, Entity>,
}

impl Sandcastle {
    /// The bodies that the world already has get their entities in the first step.
    pub fn new(world: engine::World) -> Self {
        Self { world, bodies: BTreeMap::new(), joints: BTreeMap::new() }
    }

    /// The entity of a body, such as one that a ray has hit.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        self.bodies.get(&body).copied()
    }
}

/// The engine's handle to an entity's body. The plugin inserts it.
#[derive(Component, Clone, Copy, Debug, Deref, PartialEq)]
pub struct BodyHandle(pub(crate) BodyId);

/// The engine's handle to an entity's joint. The plugin inserts it.
#[derive(Component, Clone, Copy, Debug, Deref, PartialEq)]
pub struct JointHandle(pub(crate) JointId);

pub(crate) trait Link: Component {
    /// False for a handle that is left from an earlier world, and so may name something else in this one.
    fn is_current(&self, entity: Entity, sandcastle: &Sandcastle) -> bool;
}

impl Link for BodyHandle {
    fn is_current(&self, entity: Entity, sandcastle: &Sandcastle) -> bool {
        sandcastle.bodies.get(&self.0) == Some(&entity)
    }
}

impl Link for JointHandle {
    fn is_current(&self, entity: Entity, sandcastle: &Sandcastle) -> bool {
        sandcastle.joints.get(&self.0) == Some(&entity)
    }
}

pub(crate) fn despawn_stale<L: Link>(mut commands: Commands, sandcastle: Res<Sandcastle>, links: Query<(Entity, &L)>) {
    for (entity, link) in &links {
        if !link.is_current(entity, &sandcastle) {
            commands.entity(entity).try_despawn();
        }
    }
}
