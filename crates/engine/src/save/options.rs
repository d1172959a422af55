//! Bodies' options, the game's tables and what sensors touch, as a save holds them. Every later release must read this,
//! so its fields never change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::physics::{BodyOptions, BodyOptionsRecord};
use crate::sim::Traits;
use crate::world::Pair;
use crate::{Action, BodyId, Error, GameTable, World};

/// A body's options, and the place of its table.
type ChoicesRecord = (BodyOptionsRecord, u32);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct OptionsRecord {
    /// Each table once, however many bodies have it. The first is the world's.
    tables: Vec<String>,
    /// By handle.
    bodies: Vec<(u64, ChoicesRecord)>,
    /// By the place in the schedule of the action that will spawn the body.
    spawns: Vec<(u64, ChoicesRecord)>,
    /// Whether the first is a sensor, and the two handles.
    touching: Vec<(bool, u64, Option<u64>)>,
}

fn misfit() -> Error {
    Error::invalid("a body's options", "belong to nothing in the world or its schedule")
}

impl OptionsRecord {
    pub fn of(world: &World) -> Self {
        Self::new(world, usize::MAX, GameTable::to_string)
    }

    /// The same with a digest in place of each table, however large that is, and without the bodies, whose own digests
    /// cover this.
    pub fn for_hash(world: &World) -> Self {
        Self::new(world, 0, |table| table.digest().to_string())
    }

    fn new(world: &World, bodies: usize, write: fn(&GameTable) -> String) -> Self {
        let (mut tables, mut places) = (Vec::new(), BTreeMap::new());
        let mut place_of = |table: &GameTable| {
            *places.entry(table.digest()).or_insert_with(|| {
                tables.push(write(table));
                tables.len() as u32 - 1
            })
        };
        place_of(world.game());
        let mut choices = |(owner, Traits { options, game, .. }): (u64, &Traits)| {
            (*options != BodyOptions::default() || !game.is_empty())
                .then(|| (owner, (options.to_record(), place_of(game))))
        };
        let bodies = world.matter().bodies.iter().take(bodies).map(|body| (body.id.to_bits(), &body.traits));
        let spawns = (0..).zip(&world.schedule).filter_map(|(place, entry)| match &entry.action {
            Action::Spawn { body } => Some((place, &body.traits)),
            _ => None,
        });
        let touching = world.touching.pairs().iter().map(|pair| match *pair {
            Pair::Overlap(sensor, body) => (true, sensor.to_bits(), Some(body.to_bits())),
            Pair::Contact(body, other) => (false, body.to_bits(), other.map(BodyId::to_bits)),
        });
        let (bodies, spawns) = (bodies.filter_map(&mut choices).collect(), spawns.filter_map(&mut choices).collect());
        Self { tables, bodies, spawns, touching: touching.collect() }
    }

    pub fn restore(&self, world: &mut World) -> Result<(), Error> {
        let tables = self.tables.iter().map(|text| GameTable::from_inline("a saved game table", text));
        let tables = tables.collect::<Result<Vec<GameTable>, Error>>()?;
        world.set_game(tables.first().cloned().unwrap_or_default());
        for &(handle, choices) in &self.bodies {
            let (id, matter) = (BodyId::from_bits(handle), &mut world.sim.matter);
            matter.bodies.get(id).ok_or_else(misfit)?;
            restore_choices(choices, &tables, &mut matter.bodies[id].traits)?;
            matter.physics.give_options(id, matter.bodies[id].traits.options);
        }
        for &(place, choices) in &self.spawns {
            match world.schedule.get_mut(place as usize).map(|entry| &mut entry.action) {
                Some(Action::Spawn { body }) => restore_choices(choices, &tables, &mut body.traits)?,
                _ => return Err(misfit()),
            }
        }
        for &(is_sensor, first, second) in &self.touching {
            let (first, second) = (BodyId::from_bits(first), second.map(BodyId::from_bits));
            world.touching.insert(match second {
                Some(body) if is_sensor => Pair::Overlap(first, body),
                _ => Pair::Contact(first, second),
            });
        }
        Ok(())
    }
}

fn restore_choices((options, table): ChoicesRecord, tables: &[GameTable], traits: &mut Traits) -> Result<(), Error> {
    traits.options = BodyOptions::from_record(options)?;
    traits.game = tables.get(table as usize).ok_or_else(misfit)?.clone();
    Ok(())
}
