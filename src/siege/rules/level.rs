//! A level: a scene with a `[siege]` table, read, checked and built.

use std::io;
use std::path::Path;

use sandcastle_engine::{Error, Material, Scene, Vec2, World};
use serde::Deserialize;

use super::muster::{self, Muster};
use super::plan::CastleKeys;
use super::{Pieces, skirmish, steps_in};
use crate::shell::assets::Assets;

pub const CAMPAIGN_LEVELS: u32 = 12;
const LONGEST_SECONDS: f32 = 3600.0;
/// Pixels per second². A stronger gust would blow a shot back.
const STRONGEST_GUSTS: f32 = 100.0;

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
    pub(super) excavations: usize,
    pub(super) world: World,
    pub(super) pieces: Pieces,
    pub(super) musters: [Muster; 2],
    pub(super) time_limit: u64,
    pub(super) gusts: f32,
}

#[derive(Deserialize)]
struct Keys {
    title: Option<String>,
    hint: Option<String>,
    sky: Option<String>,
    focus: Option<[f32; 2]>,
    stars: Option<[u32; 2]>,
    seconds: Option<f32>,
    gusts: Option<f32>,
    // These are read where the sandbox can share the code, and named here so that any other key is an error.
    #[serde(rename = "blue")]
    _blue: Option<Muster>,
    #[serde(rename = "red")]
    _red: Option<Muster>,
    #[serde(rename = "castle")]
    _castles: Option<Vec<CastleKeys>>,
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
            .and_then(|scene| Self::build(&scene))
            .map_err(|error| error.to_string())
    }

    pub fn load(path: &Path, assets: &Assets) -> Result<Self, String> {
        Scene::load(path, &assets.materials()).and_then(|scene| Self::build(&scene)).map_err(|error| error.to_string())
    }

    /// Two new castles on new hills.
    pub fn skirmish(seed: u64, assets: &Assets) -> Result<Self, String> {
        let text = skirmish::write(seed, &assets.materials()).map_err(|error| error.to_string())?;
        Self::parse("skirmish", text.as_bytes(), assets)
    }

    fn build(scene: &Scene) -> Result<Self, Error> {
        let document = scene.document();
        let keys = document.read::<Option<Keys>>("siege")?;
        let keys = keys.ok_or_else(|| document.error("", "this scene has no [siege] table, so it is not a level"))?;
        let within =
            |key: &str, value: f32, least: f32, most: f32| match (least..=most).contains(&value) {
                true => Ok(value),
                false => Err(document
                    .error(&format!("siege.{key}"), format!("{key} must be from {least} to {most}, not {value}"))),
            };
        let seconds = within("seconds", keys.seconds.unwrap_or(300.0), 1.0, LONGEST_SECONDS)?;
        let gusts = within("gusts", keys.gusts.unwrap_or(0.0), 0.0, STRONGEST_GUSTS)?;
        let stars = keys.stars.unwrap_or([4, 8]);
        if stars[0] > stars[1] {
            return Err(document.error("siege.stars", "stars: three stars cannot allow more shots than two do"));
        }
        if scene.settings().gravity <= 0.0 {
            return Err(document.error("gravity", "gravity must be above 0 in a siege"));
        }

        let mut world = scene.build()?;
        if let Some(cause) = keys.focus.and_then(|focus| muster::outside(focus, &world)) {
            return Err(document.error("siege.focus", format!("focus {cause}")));
        }
        let (furnishings, musters) = muster::deploy(document, &mut world)?;
        furnishings.pieces.check_playable().map_err(|cause| document.error("siege", cause))?;
        Ok(Self {
            title: keys.title.filter(|title| !title.trim().is_empty()).unwrap_or_else(|| "Siege".to_owned()),
            hint: keys.hint.unwrap_or_default(),
            sky: keys.sky.map_or_else(|| "day".to_owned(), |sky| sky.to_lowercase()),
            focus: keys.focus.map(Vec2::from),
            stars,
            excavations: furnishings.excavations.len(),
            backdrops: [furnishings.excavations, furnishings.rooms].concat(),
            world,
            pieces: furnishings.pieces,
            musters,
            time_limit: steps_in(seconds).into(),
            gusts,
        })
    }
}
