//! Synthesised sound. Without a device it is silent, and nothing else changes.

mod mixer;
mod synth;

use std::collections::BTreeMap;

use mixer::Mixer;

use crate::platform::Speaker;
use crate::shell::assets::Assets;

const RECIPES: &str = "sounds.toml";
/// Copies of a sound that start closer together than this only sound louder.
const SHORTEST_REST_STEPS: u32 = 4;

type Recipes = BTreeMap<String, synth::Recipe>;

#[derive(Default)]
pub struct Audio {
    mixer: Mixer,
    speaker: Speaker,
    /// The step at which each sound last started, and its gain.
    last_played: BTreeMap<String, (u64, f32)>,
}

impl Audio {
    /// Plays the first of `names` that has a recipe.
    pub fn play(&mut self, assets: &Assets, names: &[&str], gain: f32, pan: f32, step: u64) {
        let recipes = assets.toml::<Recipes>(RECIPES);
        let Some((name, recipe)) = names.iter().find_map(|&name| recipes.get_key_value(name)) else {
            return assets.report(names[0], Some(format!("{RECIPES}: there is no sound \"{}\"", names[0])));
        };
        let rest = u64::from(recipe.rest.max(SHORTEST_REST_STEPS));
        let is_masked = self.last_played.get(name).is_some_and(|&(at, before)| step < at + rest && gain < 2.0 * before);
        if gain > 0.0 && !is_masked {
            self.last_played.insert(name.clone(), (step, gain));
            self.speaker.connect(&self.mixer);
            self.mixer.start(recipe, gain, pan);
        }
    }
}
