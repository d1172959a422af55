//! The `[siege]` table, as it is read from a scene, kept in a save and written out again.

use sandcastle_engine::{Document, Error, World};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::flood_setup::FloodSetup;
use super::plan::{Strip, build_castles};
use super::side_setup::{SideSetup, outside};
use crate::shell::assets::{Assets, SKIES};
use crate::siege::rules::{Pieces, Side};

/// In one level. Each soldier looks at every other in each step.
const MOST_PIECES: usize = 500;
const LONGEST_SECONDS: f32 = 3600.0;
/// Pixels per second². A stronger gust would blow a shot back.
const STRONGEST_GUSTS: f32 = 100.0;

/// All that makes a world with pieces in it a level. Its castles are in the world, and only their back walls are here.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LevelRules {
    pub title: Option<String>,
    pub hint: Option<String>,
    pub sky: Option<String>,
    pub focus: Option<[f32; 2]>,
    pub stars: Option<[u32; 2]>,
    pub seconds: Option<f32>,
    pub settle: Option<f32>,
    pub gusts: Option<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) rooms: Vec<Strip>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) excavations: Vec<Strip>,
    pub flood: Option<FloodSetup>,
    pub blue: SideSetup,
    pub red: SideSetup,
    /// The first of the table's mistakes. What it cost would be missing from any copy.
    #[serde(skip)]
    mistake: Option<Error>,
    /// Named here so that it is no unknown key.
    #[serde(rename = "castle", skip_serializing)]
    _castles: IgnoredAny,
}

/// What a scene's `[siege]` table sets out in a world.
pub struct Deployment {
    pub rules: LevelRules,
    pub pieces: Pieces,
    /// Each has cost the part of the table that it is in. They stop a level, but a scene does without that part.
    pub mistakes: Vec<Error>,
}

impl Deployment {
    /// Builds the castles, and sets out both sides.
    pub fn new(document: &Document, world: &mut World) -> Result<Self, Error> {
        fn or_note<T: Default>(read: Result<T, Error>, mistakes: &mut Vec<Error>) -> T {
            read.map_err(|error| mistakes.extend((!mistakes.contains(&error)).then_some(error))).unwrap_or_default()
        }
        let mut mistakes = Vec::new();
        let mut rules = or_note(LevelRules::read(document, world), &mut mistakes);
        let castles = build_castles(document, world)?;
        let mut pieces = castles.pieces;
        rules.rooms.extend(castles.rooms);
        rules.excavations.extend(castles.excavations);
        for (side, setup) in Side::BOTH.into_iter().zip([&mut rules.blue, &mut rules.red]) {
            *setup = or_note(SideSetup::read(document, side, world), &mut mistakes);
            setup.place(side, &mut pieces);
        }
        if let Err(cause) = check_count(&pieces) {
            mistakes.push(document.error("siege", cause));
            pieces = Pieces::default();
        }
        rules.mistake = mistakes.first().cloned();
        Ok(Self { rules, pieces, mistakes })
    }
}

impl LevelRules {
    pub const USUAL_SKY: &str = "day";
    pub const USUAL_STARS: [u32; 2] = [4, 8];
    pub const USUAL_SECONDS: f32 = 300.0;

    pub fn generous() -> Self {
        Self { blue: SideSetup::generous(), red: SideSetup::generous(), ..Self::default() }
    }

    fn read(document: &Document, world: &World) -> Result<Self, Error> {
        let rules: Self = document.read::<Option<_>>("siege")?.unwrap_or_default();
        let refuse = |key: &str, cause: &str| Err(document.error(&format!("siege.{key}"), format!("{key}{cause}")));
        let ranges = [
            ("seconds", rules.seconds, 1.0, LONGEST_SECONDS),
            ("settle", rules.settle, 1.0, LONGEST_SECONDS),
            ("gusts", rules.gusts, 0.0, STRONGEST_GUSTS),
        ];
        for (key, value, least, most) in ranges {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                return refuse(key, &format!(" must be from {least} to {most}, not {value}"));
            }
        }
        if let Some((key, cause)) = rules.flood.and_then(|flood| flood.mistake(world)) {
            return Err(document.error(&format!("siege.flood.{key}"), format!("{key} {cause}")));
        }
        if rules.stars.is_some_and(|[three, two]| three > two) {
            return refuse("stars", ": three stars cannot allow more shots than two do");
        }
        match rules.focus.and_then(|focus| outside(focus, world)) {
            Some(cause) => refuse("focus", &format!(" {cause}")),
            None => Ok(rules),
        }
    }

    /// The sky's name as `skies.toml` spells it. An unknown one gets a warning.
    pub fn known_sky(&self, document: &Document, assets: &Assets) -> String {
        let (name, skies) = (self.sky.as_deref().unwrap_or(Self::USUAL_SKY), assets.table_names(SKIES));
        skies.iter().find(|known| known.to_lowercase() == name.trim().to_lowercase()).cloned().unwrap_or_else(|| {
            let known: Vec<&str> = skies.iter().map(String::as_str).collect();
            let cause = format!(
                "there is no sky {name:?}, so it is {}; expected one of: {}",
                Self::USUAL_SKY,
                known.join(", ")
            );
            assets.warn([document.error("siege.sky", cause)]);
            Self::USUAL_SKY.to_owned()
        })
    }

    /// Refuses rules that lack a part of the table that they were read from.
    pub fn check_whole(&self) -> Result<(), String> {
        self.mistake
            .as_ref()
            .map_or(Ok(()), |mistake| Err(format!("{mistake}; mend that first, or a copy would lose rules")))
    }

    /// The table's text, with the pieces where they now are. `title` serves if it has none.
    pub(super) fn to_table(&self, pieces: &Pieces, world: &World, title: &str) -> Result<String, String> {
        #[derive(Serialize)]
        struct Scene {
            siege: LevelRules,
        }
        self.check_whole()?;
        check_count(pieces)?;
        let siege = Self {
            title: self.title.clone().or_else(|| Some(title.to_owned())),
            blue: self.blue.with_places_of(pieces, Side::Blue, world),
            red: self.red.with_places_of(pieces, Side::Red, world),
            ..self.clone()
        };
        toml::to_string(&Scene { siege }).map_err(|error| error.to_string())
    }
}

fn check_count(pieces: &Pieces) -> Result<(), String> {
    match pieces.figures.len() + pieces.banners.len() + pieces.catapults.len() {
        ..=MOST_PIECES => Ok(()),
        _ => Err(format!("there are more than the limit of {MOST_PIECES} soldiers and banners")),
    }
}
