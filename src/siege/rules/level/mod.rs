//! A level: a scene with a `[siege]` table, read, checked and built.

mod flood_setup;
mod keys;
mod plan;
mod saved;
mod side_setup;
mod skirmish;
mod tactic;

use std::io;
use std::path::Path;

use sandcastle_engine::{Error, Material, Scene, Vec2, World};
use serde::de::IgnoredAny;

pub use self::flood_setup::FloodSetup;
use self::keys::Deployment;
pub use self::keys::LevelRules;
use self::plan::TILE_WIDTH;
pub use self::saved::SavedSiege;
pub use self::side_setup::SideSetup;
pub use self::tactic::Tactic;
use super::{Pieces, steps_in};
use crate::shell::assets::Assets;

pub const CAMPAIGN_LEVELS: u32 = 20;

#[derive(Clone)]
pub struct Level {
    pub title: String,
    pub hint: String,
    /// A name from `assets/skies.toml`.
    pub sky: String,
    /// The weak point.
    pub focus: Option<Vec2>,
    /// The most shots that earn three stars, and two.
    pub stars: [u32; 2],
    /// Strips of back wall behind the rooms, as x, y, width and height.
    pub backdrops: Vec<[i32; 4]>,
    /// How many of the first backdrops are in the ground, where they need no roof.
    pub excavations: usize,
    pub world: World,
    pub pieces: Pieces,
    pub sides: [SideSetup; 2],
    pub time_limit: u64,
    /// The longest wait for the world to settle once the player has nothing left.
    pub settle_steps: Option<u32>,
    /// Whether its scene edits the world as time goes by.
    pub has_actions: bool,
    pub flood: Option<FloodSetup>,
    pub gusts: f32,
    /// The files that its scene read, by the names that it gives them.
    pub pictures: Vec<String>,
}

impl Level {
    /// As the level begins.
    pub fn material_at(&self, x: i32, y: i32) -> Material {
        self.world.matter_at(x, y).0
    }

    /// A campaign level's file, below `assets/`.
    pub fn path(number: u32) -> String {
        format!("levels/{number:02}.toml")
    }

    pub fn campaign(number: u32, assets: &Assets) -> Result<Self, String> {
        if !(1..=CAMPAIGN_LEVELS).contains(&number) {
            return Err(format!("there is no level {number}; the campaign has levels 1 to {CAMPAIGN_LEVELS}"));
        }
        let path = Self::path(number);
        Self::parse(&path, &assets.bytes(&path)?, assets)
    }

    /// Pictures come from the assets' `levels` folder.
    pub fn parse(file: &str, bytes: &[u8], assets: &Assets) -> Result<Self, String> {
        let read_picture = |name: &str| assets.bytes(&format!("levels/{name}")).map_err(io::Error::other);
        Scene::parse(file, bytes, &assets.materials(), read_picture)
            .and_then(|scene| Self::build(&scene, assets))
            .map_err(|error| error.to_string())
    }

    /// From a link or a browser's drop. It has no folder, so it may name no picture.
    pub fn parse_alone(file: &str, bytes: &[u8], assets: &Assets) -> Result<Self, String> {
        let no_picture = |_: &str| Err(io::Error::other("a level that comes without its folder can have no pictures"));
        Scene::parse(file, bytes, &assets.materials(), no_picture)
            .and_then(|scene| Self::build(&scene, assets))
            .map_err(|error| error.to_string())
    }

    pub fn load(path: &Path, assets: &Assets) -> Result<Self, String> {
        Scene::load(path, &assets.materials())
            .and_then(|scene| Self::build(&scene, assets))
            .map_err(|error| error.to_string())
    }

    /// Two new castles on new hills.
    pub fn skirmish(seed: u64, assets: &Assets) -> Result<Self, String> {
        let text = skirmish::write(seed, &assets.materials()).map_err(|error| error.to_string())?;
        Self::parse("skirmish", text.as_bytes(), assets)
    }

    fn build(scene: &Scene, assets: &Assets) -> Result<Self, Error> {
        let document = scene.document();
        assets.warn(scene.warnings());
        if document.read::<Option<IgnoredAny>>("siege")?.is_none() {
            return Err(document.error("", "this scene has no [siege] table, so it is not a level"));
        }
        if scene.settings().gravity <= 0.0 {
            return Err(document.error("gravity", "gravity must be above 0 in a siege"));
        }
        let mut world = scene.build()?;
        let Deployment { rules, pieces, mistakes } = Deployment::new(document, &mut world)?;
        mistakes.into_iter().try_for_each(Err)?;
        pieces.check_playable().map_err(|cause| document.error("siege", cause))?;
        let sky = rules.known_sky(document, assets);
        let strips = rules.excavations.iter().chain(&rules.rooms);
        Ok(Self {
            title: rules.title.filter(|title| !title.trim().is_empty()).unwrap_or_else(|| "Siege".to_owned()),
            hint: rules.hint.unwrap_or_default(),
            sky,
            focus: rules.focus.map(Vec2::from),
            stars: rules.stars.unwrap_or(LevelRules::USUAL_STARS),
            excavations: rules.excavations.len(),
            backdrops: strips.map(|&[x, y, height]| [x.into(), y.into(), TILE_WIDTH, height.into()]).collect(),
            world,
            pieces,
            sides: [rules.blue, rules.red],
            time_limit: steps_in(rules.seconds.unwrap_or(LevelRules::USUAL_SECONDS)).into(),
            settle_steps: rules.settle.map(steps_in),
            has_actions: document.read::<Option<IgnoredAny>>("action")?.is_some(),
            flood: rules.flood,
            gusts: rules.gusts.unwrap_or(0.0),
            pictures: scene.pictures().to_vec(),
        })
    }
}
