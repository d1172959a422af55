//! `assets/tuning.toml`, which explains each number.

use std::collections::BTreeMap;
use std::rc::Rc;

use sandcastle_engine::{Document, Error};
use serde::Deserialize;

use super::{Difficulty, Role};
use crate::shell::assets::Assets;

const PATH: &str = "tuning.toml";
const VERSION: u32 = 1;
/// These bound the work of one step, whatever the file says.
const LARGEST: f32 = 2000.0;
const LARGEST_SHOT: f32 = 100.0;

#[derive(Debug, Deserialize)]
pub struct Tuning {
    version: u32,
    pub catapult: CatapultTuning,
    pub wind: WindTuning,
    pub shots: ShotTuning,
    pub gold: GoldTuning,
    spearman: SoldierTuning,
    sapper: SoldierTuning,
    king: KingTuning,
    pub spear: SpearTuning,
    pub harm: HarmTuning,
    pub ranging: RangingTuning,
    easy: Skill,
    normal: Skill,
    hard: Skill,
    pub champion: Skill,
}

#[derive(Debug, Deserialize)]
pub struct CatapultTuning {
    pub reload_seconds: f32,
    pub repair_seconds: f32,
    pub reach: f32,
    pub preview_seconds: f32,
}

#[derive(Debug, Deserialize)]
pub struct WindTuning {
    pub strongest: f32,
    pub change_seconds: f32,
}

#[derive(Debug, Deserialize)]
pub struct ShotTuning {
    pub stone_radius: f32,
    pub stone_density: f32,
    pub stone_seconds: f32,
    pub blast_radius: f32,
    pub shrapnel: u8,
    pub shrapnel_speed: f32,
    pub shrapnel_seconds: f32,
    pub oil: u32,
    pub water: u32,
    pub sand: u32,
    pub spill_speed: f32,
}

#[derive(Debug, Deserialize)]
pub struct GoldTuning {
    pub per_second: f32,
    pub most: f32,
    pub most_soldiers: usize,
}

#[derive(Debug, Deserialize)]
pub struct SoldierTuning {
    cost: u32,
    health: f32,
    pub speed: f32,
    pub digs: f32,
    pub stroke: f32,
}

#[derive(Debug, Deserialize)]
struct KingTuning {
    health: f32,
}

#[derive(Debug, Deserialize)]
pub struct SpearTuning {
    pub range: f32,
    pub speed: f32,
    pub scatter: f32,
    pub rest_seconds: f32,
    pub stuck_seconds: f32,
    pub parry: f32,
}

#[derive(Debug, Deserialize)]
pub struct HarmTuning {
    pub spear: f32,
    pub pick: f32,
    pub blow: f32,
    pub gentle_speed: f32,
    pub heavy_mass: f32,
    pub fall: f32,
    pub safe_fall: f32,
    pub blast: f32,
    pub blast_reach: f32,
    pub fire: f32,
    pub burn_seconds: f32,
    pub choking: f32,
    pub breath_seconds: f32,
}

#[derive(Debug, Deserialize)]
pub struct RangingTuning {
    easy_seconds: f32,
    normal_seconds: f32,
    hard_seconds: f32,
    pub first_gap: f32,
    pub last_gap: f32,
}

impl RangingTuning {
    pub fn seconds(&self, difficulty: Difficulty) -> f32 {
        [self.easy_seconds, self.normal_seconds, self.hard_seconds][difficulty as usize]
    }
}

#[derive(Debug, Deserialize)]
pub struct Skill {
    pub first_error: f32,
    pub learning: f32,
    pub least_error: f32,
    pub pause_seconds: f32,
    pub cunning: f32,
    pub recruit_seconds: f32,
}

impl Tuning {
    /// The last good version of the file. It is parsed only after a save, so ask at every step.
    pub fn load(assets: &Assets) -> Rc<Self> {
        let parse = |file: &str, bytes: &[u8]| Self::parse(file, bytes).map_err(|error| error.to_string());
        assets.parsed(PATH, parse).expect("the built-in tuning is sound")
    }

    fn parse(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let builtin = Document::parse(PATH, Assets::builtin_files()[PATH])?;
        let document = Document::parse(file, bytes)?.laid_over(&builtin);
        let tuning: Self = document.read("")?;
        if tuning.version != VERSION {
            return Err(document.error("version", format!("this release reads tuning of version {VERSION}")));
        }
        let sections =
            ["catapult", "wind", "shots", "gold", "spearman", "sapper", "king", "spear", "harm", "ranging", "champion"];
        for section in sections.into_iter().chain(Difficulty::ALL.map(Difficulty::name)) {
            for (key, value) in document.read::<BTreeMap<String, f32>>(section)? {
                let is_divisor = ["seconds", "health", "speed", "radius", "mass", "density", "reach", "strongest"];
                let least = if is_divisor.iter().any(|end| key.ends_with(end)) { 0.01 } else { 0.0 };
                let most = if key.ends_with("radius") || key.ends_with("density") { LARGEST_SHOT } else { LARGEST };
                if !(least..=most).contains(&value) {
                    let cause = format!("{key} must be from {least} to {most}, not {value}");
                    return Err(document.error(&format!("{section}.{key}"), cause));
                }
            }
        }
        Ok(tuning)
    }

    /// In gold.
    pub fn cost(&self, role: Role) -> u32 {
        self.soldier(role).cost
    }

    pub(super) fn soldier(&self, role: Role) -> &SoldierTuning {
        if role == Role::Sapper { &self.sapper } else { &self.spearman }
    }

    pub(super) fn health(&self, role: Role) -> f32 {
        if role == Role::King { self.king.health } else { self.soldier(role).health }
    }

    pub(super) fn enemy(&self, difficulty: Difficulty) -> &Skill {
        [&self.easy, &self.normal, &self.hard][difficulty as usize]
    }
}
