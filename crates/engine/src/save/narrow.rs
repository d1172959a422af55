//! Which bodies are narrow, as a save holds it. Every later release must read this, so its fields never change.

use serde::{Deserialize, Serialize};

use crate::sim::Simulation;
use crate::{Action, BodyId, Error, World};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct NarrowRecord {
    handles: Vec<u64>,
    /// The places in the schedule of the actions that will spawn one.
    spawns: Vec<u32>,
}

fn misfit() -> Error {
    Error::invalid("a narrow body", "is not in the world or its schedule")
}

impl NarrowRecord {
    pub fn of(world: &World) -> Self {
        let is_narrow = |action: &Action| matches!(action, Action::Spawn { body } if body.traits.is_narrow);
        Self {
            handles: world.matter().bodies.narrow().iter().map(|id| id.to_bits()).collect(),
            spawns: (0..)
                .zip(&world.schedule)
                .filter(|(_, entry)| is_narrow(&entry.action))
                .map(|(place, _)| place)
                .collect(),
        }
    }

    pub fn restore_bodies(&self, sim: &mut Simulation) -> Result<(), Error> {
        for id in self.handles.iter().map(|&bits| BodyId::from_bits(bits)) {
            sim.matter.bodies.get(id).ok_or_else(misfit)?;
            sim.matter.bodies.make_narrow(id);
        }
        Ok(())
    }

    pub fn restore_schedule(&self, world: &mut World) -> Result<(), Error> {
        for &place in &self.spawns {
            match world.schedule.get_mut(place as usize).map(|entry| &mut entry.action) {
                Some(Action::Spawn { body }) => body.traits.is_narrow = true,
                _ => return Err(misfit()),
            }
        }
        Ok(())
    }
}
