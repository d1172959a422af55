//! What `sandcastle siege` prints of a battle with no window.

use std::collections::BTreeMap;
use std::fmt;

use sandcastle_engine::{STEPS_PER_SECOND, Vec2, World};
use serde::Serialize;

use crate::report::{self, Account, StepSummary, StepTimes};
use crate::siege::{Battle, Ending, Harm, Level, ShotRecord, Side};

#[derive(Serialize)]
pub struct Report<'a> {
    version: u32,
    /// A number for the campaign, and otherwise the name that was given.
    level: serde_json::Value,
    title: &'a str,
    won: bool,
    winner: Option<Side>,
    /// `None` if the battle was stopped.
    #[serde(serialize_with = "name_of_ending")]
    ending: Option<Ending>,
    cause: Option<Harm>,
    shots: u32,
    stars: u32,
    steps: u64,
    /// By side. One who has fallen is `None`.
    kings: BTreeMap<&'static str, Option<King>>,
    /// Blue's.
    landings: Vec<ShotRow<'a>>,
    enemy_landings: Vec<ShotRow<'a>>,
    hash: String,
    ledger: BTreeMap<&'a str, Account>,
    step_ms: StepSummary,
}

#[derive(Serialize)]
struct King {
    health: f32,
    at: [i32; 2],
}

/// The last three are `None` for a shot that is still in the air.
#[derive(Serialize)]
struct ShotRow<'a> {
    step: u64,
    kind: &'static str,
    degrees: f32,
    power: f32,
    landed_step: Option<u64>,
    at: Option<[i32; 2]>,
    hit: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(name: serde_json::Value, level: &'a Level, battle: &'a Battle, times: &StepTimes) -> Self {
        let (outcome, world) = (battle.outcome(), battle.world());
        let winner = outcome.and_then(|outcome| outcome.winner);
        let king = |side: Side| {
            let king = battle.pieces().king(side)?;
            Some(King { health: rounded(king.health, 100.0), at: cell(king.position) })
        };
        let [landings, enemy_landings] = Side::BOTH.map(|side| {
            let own = battle.shot_records().iter().filter(|record| record.side == side);
            own.map(|record| ShotRow::new(record, world)).collect()
        });
        Self {
            version: 1,
            level: name,
            title: &level.title,
            won: winner == Some(Side::Blue),
            winner,
            ending: outcome.map(|outcome| outcome.ending),
            cause: outcome.and_then(|outcome| outcome.harm),
            shots: battle.shots_fired(Side::Blue),
            stars: outcome.map_or(0, |outcome| outcome.stars),
            steps: battle.steps(),
            kings: Side::BOTH.into_iter().map(|side| (side.name(), king(side))).collect(),
            landings,
            enemy_landings,
            hash: format!("{:016x}", world.hash()),
            ledger: report::ledger(world),
            step_ms: times.summary(),
        }
    }
}

impl<'a> ShotRow<'a> {
    fn new(record: &ShotRecord, world: &'a World) -> Self {
        let hit = record.landing.and_then(|landing| landing.hit);
        Self {
            step: record.step,
            kind: if record.is_clay { "clay" } else { record.shot.name() },
            degrees: rounded(record.degrees, 100.0),
            power: rounded(record.power, 10_000.0),
            landed_step: record.landing.map(|landing| landing.step),
            at: record.landing.map(|landing| cell(landing.at)),
            hit: hit.map(|material| world.materials().get(material).name.as_str()),
        }
    }
}

/// The result, and under it a line for each of blue's shots.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match (self.ending, self.winner.zip(self.cause)) {
            (_, Some((winner, cause))) => format!("the {} king fell ({})", winner.other().name(), cause.name()),
            (Some(Ending::KingFell), None) => "both kings fell".to_owned(),
            (Some(Ending::OutOfTime), None) => "time ran out".to_owned(),
            (Some(Ending::OutOfShots), None) => "the shots were spent".to_owned(),
            (None, None) => "both kings stand".to_owned(),
        };
        let result = self.ending.map_or("stopped", |_| if self.won { "won" } else { "lost" });
        let (Self { title, shots, stars, .. }, seconds) = (self, self.steps / u64::from(STEPS_PER_SECOND));
        write!(f, "{title}: {result} after {seconds} s: {ending}. Shots: {shots}. Stars: {stars}.")?;
        self.landings.iter().try_for_each(|row| write!(f, "\n  {row}"))
    }
}

/// It begins as `--shot` takes it.
impl fmt::Display for ShotRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{} ", self.step, self.kind, self.degrees, self.power)?;
        match (self.at.zip(self.landed_step), self.hit) {
            (Some((at, step)), Some(hit)) => write!(f, "hit {hit} at {at:?} in step {step}"),
            (Some((at, step)), None) => write!(f, "was stopped at {at:?} in step {step}"),
            (None, _) => write!(f, "is still in the air"),
        }
    }
}

fn name_of_ending<S: serde::Serializer>(ending: &Option<Ending>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(ending.map_or("stopped", Ending::name))
}

fn cell(point: Vec2) -> [i32; 2] {
    point.cell().into()
}

fn rounded(value: f32, parts: f32) -> f32 {
    (value * parts).round() / parts
}
