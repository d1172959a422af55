//! The siege's part of a world that is not being fought over: in the sandbox, in `run`, and in a save.

use sandcastle_engine::{Error, Scene, World};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::keys::{Deployment, LevelRules};
use crate::siege::rules::Pieces;

const VERSION: u64 = 1;

/// In a save it is JSON.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedSiege {
    version: u64,
    pub pieces: Pieces,
    pub fires_at_will: bool,
    /// Of the level that the world began as.
    #[serde(default)]
    pub rules: Option<LevelRules>,
}

impl SavedSiege {
    pub fn new(pieces: Pieces, fires_at_will: bool, rules: Option<LevelRules>) -> Self {
        Self { version: VERSION, pieces, fires_at_will, rules }
    }

    /// A scene's world with its castles, the rest of its `[siege]` table, and its warnings.
    pub fn build(scene: &Scene) -> Result<(World, Self, Vec<Error>), Error> {
        let mut world = scene.build()?;
        let has_table = scene.document().read::<Option<IgnoredAny>>("siege")?.is_some();
        let Deployment { rules, pieces, mistakes } = Deployment::new(scene.document(), &mut world)?;
        Ok((world, Self::new(pieces, false, has_table.then_some(rules)), [scene.warnings(), &mistakes].concat()))
    }

    /// A world that was saved alone has no bytes here.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        match serde_json::from_slice::<serde_json::Value>(bytes)?["version"].as_u64() {
            Some(version) if version > VERSION => Err("they are from a newer release".into()),
            _ => Ok(serde_json::from_slice(bytes)?),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("every key is text")
    }

    /// The text of a scene of this world, with a `[siege]` table if there is anything to put in one.
    pub fn export(&self, world: &World, title: &str) -> Result<String, String> {
        let scene = Scene::export(world).map_err(|error| error.to_string())?;
        let Pieces { figures, catapults, banners, .. } = &self.pieces;
        if self.rules.is_none() && figures.len() + catapults.len() + banners.len() == 0 {
            return Ok(scene);
        }
        let rules = self.rules.clone().unwrap_or_else(LevelRules::generous);
        Ok(format!("{scene}\n{}", rules.to_table(&self.pieces, world, title)?))
    }
}
