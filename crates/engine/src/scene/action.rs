//! `[[action]]`: what happens to a world while it runs.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::body::{self, Placed};
use super::figure;
use super::joint::no_such_body;
use super::reader::Reader;
use crate::document::{Table, closest, quoted};
use crate::{Action, Body, Error, Material, Timing, Vec2, World};

const KEYS: &[&str] = &["step", "do", "every", "until"];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Pour,
    Dig,
    Blast,
    Spawn,
    Attach,
    Drive,
}

#[derive(Clone)]
pub(super) struct Timed {
    action: Action,
    step: u64,
    /// 0 for once.
    every: u64,
    until: u64,
    /// Which `[[action]]` it comes from.
    pub table: usize,
}

impl Timed {
    /// The body that it adds, if any, and the step at which it first does.
    pub fn spawns(&self) -> Option<(u64, &Body)> {
        if let Action::Spawn { body } = &self.action { Some((self.step, body)) } else { None }
    }

    pub fn schedule(&self, world: &mut World) -> Result<(), Error> {
        world.schedule(self.action.clone(), Timing::at(self.step).every(self.every).until(self.until))
    }
}

pub(super) fn read_all(
    tables: &[Table<'_>],
    bodies: &[Placed],
    motors: &[&str],
    reader: &mut Reader<'_>,
) -> Result<Vec<Timed>, Error> {
    let mut names: BTreeSet<String> = bodies.iter().filter_map(|body| body.name.clone()).collect();
    for table in tables {
        names.extend(table.get::<String>("name")?);
    }
    let mut timed = Vec::new();
    for (index, &table) in tables.iter().enumerate() {
        table.allow(&[KEYS, figure::KEYS, body::KEYS, &["body", "joint", "speed"]])?;
        let (step, every, until) = read_times(table)?;
        let actions = read(table, &names, motors, reader)?.into_iter();
        timed.extend(actions.map(|action| Timed { action, step, every, until, table: index }));
    }
    Ok(timed)
}

fn read_times(table: Table<'_>) -> Result<(u64, u64, u64), Error> {
    let step = table.need("step")?;
    match (table.get("every")?, table.get::<u64>("until")?) {
        (None, None) => Ok((step, 0, step)),
        (Some(0), _) => Err(table.error("every", "every: expected 1 step or more, found 0")),
        (None, Some(_)) => Err(table.error("until", "\"until\" needs \"every\"")),
        (Some(_), Some(until)) if until < step => {
            Err(table.error("until", format!("until: step {until} comes before the first, step {step}")))
        }
        (Some(every), until) => Ok((step, every, until.unwrap_or(u64::MAX))),
    }
}

/// One table makes several actions where its map or picture has several materials, or its body is repeated.
fn read(
    table: Table<'_>,
    names: &BTreeSet<String>,
    motors: &[&str],
    reader: &mut Reader<'_>,
) -> Result<Vec<Action>, Error> {
    Ok(match table.need("do")? {
        Verb::Pour => {
            table.allow(&[&["material"], figure::KEYS, KEYS])?;
            let areas = figure::read_in_world(table, reader.material(table)?, reader)?;
            areas.into_iter().map(|(area, material)| Action::Pour { area, material }).collect()
        }
        Verb::Dig => {
            table.allow(&[figure::KEYS, KEYS])?;
            let areas = figure::read_in_world(table, Some(Material::AIR), reader)?;
            areas.into_iter().map(|(area, _)| Action::Dig { area }).collect()
        }
        Verb::Blast => {
            table.allow(&[&["disc"], KEYS])?;
            let [x, y, radius] = table.need("disc")?;
            figure::read_in_world(table, Some(Material::AIR), reader)?;
            vec![Action::Blast { centre: Vec2::new(x, y), radius }]
        }
        Verb::Spawn => {
            table.allow(&[body::KEYS, figure::KEYS, KEYS])?;
            body::read(table, None, reader)?.into_iter().map(Action::spawn).collect()
        }
        Verb::Drive => {
            table.allow(&[&["joint", "speed"], KEYS])?;
            let joint: String = table.need("joint")?;
            if !motors.contains(&joint.as_str()) {
                let hint =
                    closest(&joint, motors.iter().copied()).map(|known| format!("; did you mean {}?", quoted(known)));
                return Err(table.error(
                    "joint",
                    format!("there is no joint {} with a motor{}", quoted(&joint), hint.unwrap_or_default()),
                ));
            }
            vec![Action::Drive { joint, speed: table.need("speed")? }]
        }
        Verb::Attach => {
            table.allow(&[&["body", "material"], figure::KEYS, KEYS])?;
            let name: String = table.need("body")?;
            if !names.contains(&name) {
                return Err(table.error("body", no_such_body(&name, names.iter().map(String::as_str))));
            }
            let parts = figure::read(table, reader.material(table)?, body::suits_a_body, reader)?.into_iter();
            parts.map(|(area, material)| Action::Attach { body: name.clone(), area, material }).collect()
        }
    })
}
