//! The siege without its view. The same level, setup and commands always give the same battle.

mod army;
mod battle;
mod bot;
mod command;
mod level;
mod named;
mod outcome;
mod pieces;
mod rng;
mod role;
mod setup;
mod shot;
mod side;
#[cfg(test)]
mod tests;
mod tuning;

pub use battle::{Battle, ScriptedShot, ShotRecord};
pub use command::{Command, Refusal};
pub use level::{CAMPAIGN_LEVELS, Level, LevelRules, SavedSiege, SideSetup};
pub use outcome::{Ending, Outcome};
pub use pieces::{Banner, BattleEvent, Catapult, Figure, Flight, Pieces, Spear, WORK_STEPS};
pub use role::{Activity, Harm, Role};
pub use setup::{Difficulty, Player, Setup};
pub use shot::Shot;
pub use side::Side;
pub use tuning::Tuning;

use sandcastle_engine::{STEPS_PER_SECOND, Vec2};

const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;

fn steps_in(seconds: f32) -> u32 {
    (seconds * STEPS_PER_SECOND as f32).round() as u32
}

/// How a point is stored.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Vec2")]
struct Point {
    x: f32,
    y: f32,
}
