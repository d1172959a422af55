//! How each shot was aimed, and where it came down.

use sandcastle_engine::{Material, Vec2};

use crate::siege::rules::{Level, Shot, Side};

#[derive(Clone, Debug)]
pub struct ShotRecord {
    pub side: Side,
    pub shot: Shot,
    /// A ranging shot.
    pub is_clay: bool,
    pub step: u64,
    /// Above level, toward the enemy.
    pub degrees: f32,
    pub power: f32,
    /// `None` while it flies.
    pub landing: Option<Landing>,
    flight: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub step: u64,
    pub at: Vec2,
    /// `None` for the edge of the world, and for flying debris.
    pub hit: Option<Material>,
}

#[derive(Clone, Default)]
pub struct Log(Vec<ShotRecord>);

impl Log {
    pub fn records(&self) -> &[ShotRecord] {
        &self.0
    }

    /// Of the newest shot.
    pub fn note_shot(&mut self, Level { world, pieces, .. }: &Level, aim: Vec2) {
        self.0.extend(pieces.shots.last().map(|flight| ShotRecord {
            side: flight.side,
            shot: flight.shot,
            is_clay: flight.is_clay,
            step: world.steps(),
            degrees: Vec2::new(aim.x * pieces.facing(flight.side), -aim.y).angle(),
            power: aim.length().min(1.0),
            landing: None,
            flight: flight.id(),
        }));
    }

    pub fn note_landings(&mut self, Level { world, pieces, .. }: &Level) {
        for flight in pieces.shots.iter().filter(|flight| flight.landed && flight.steps == 0) {
            if let Some(record) = self.0.iter_mut().rfind(|record| record.flight == flight.id()) {
                record.landing = Some(Landing { step: world.steps(), at: flight.position, hit: flight.hit });
            }
        }
    }
}
