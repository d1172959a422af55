//! Adds up the sounds that are playing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::synth::{Noise, Recipe, Voice, sane};
use crate::platform::Sound;

/// Past this the oldest give way.
const MOST_VOICES: usize = 48;

/// Shared between the game and a sound device's thread.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Samples a second; 0 while no device listens.
    rate: u32,
    /// Each with its gain on the left and the right.
    voices: Vec<(Voice, [f32; 2])>,
    noise: Noise,
}

impl Mixer {
    pub(super) fn start(&self, recipe: &Recipe, gain: f32, pan: f32) {
        let State { rate: rate @ 1.., voices, noise } = &mut *self.state() else { return };
        let (gain, pan) = (sane(gain, 0.0, 1.0), sane(pan, -1.0, 1.0));
        let gains = [1.0 - pan, 1.0 + pan].map(|side| gain * (0.25 + 0.75 * side).min(1.0));
        let pitch = 1.0 + recipe.vary * noise.next();
        for layer in &recipe.layers {
            voices.extend(layer.voices(*rate as f32, pitch, noise).map(|voice| (voice, gains)));
        }
        voices.drain(..voices.len().saturating_sub(MOST_VOICES));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sound for Mixer {
    fn set_rate(&self, rate: u32) {
        let mut state = self.state();
        state.rate = rate;
        if rate == 0 {
            state.voices.clear();
        }
    }

    fn render(&self, count: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; count];
        self.state().voices.retain_mut(|(voice, gains)| {
            for frame in &mut frames {
                let sample = voice.sample();
                *frame = [frame[0] + sample * gains[0], frame[1] + sample * gains[1]];
            }
            !voice.is_over()
        });
        // A pile of loud sounds is squeezed, not clipped.
        frames.as_flattened_mut().iter_mut().for_each(|sample| *sample /= (1.0 + *sample * *sample).sqrt());
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::super::{RECIPES, Recipes};
    use super::*;
    use crate::shell::assets::Assets;

    const RATE: u32 = 22_050;

    fn played(recipe: &Recipe, pan: f32, seconds: usize) -> Vec<[f32; 2]> {
        let mixer = Mixer::default();
        mixer.set_rate(RATE);
        mixer.start(recipe, 1.0, pan);
        let frames = mixer.render(seconds * RATE as usize);
        assert!(mixer.state().voices.is_empty());
        frames
    }

    fn peak(frames: &[[f32; 2]], side: usize) -> f32 {
        frames.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max)
    }

    #[test]
    fn every_built_in_sound_is_heard_and_ends() {
        for (name, recipe) in &*Assets::builtin().toml::<Recipes>(RECIPES) {
            let peak = peak(&played(recipe, 0.0, 4), 0);
            assert!((0.03..0.97).contains(&peak), "{name} peaks at {peak}");
        }
    }

    #[test]
    fn a_tone_has_its_pitch_and_its_side() {
        let recipe =
            toml::from_str("layers = [{wave = 'sine', hertz = [440, 440], seconds = 1, volume = 0.5}]").unwrap();
        let frames = played(&recipe, 1.0, 1);
        let cycles = frames.windows(2).filter(|pair| pair[0][1] > 0.0 && pair[1][1] <= 0.0).count();
        assert_eq!(cycles, 440);
        assert!(peak(&frames, 1) > 3.0 * peak(&frames, 0));
    }

    #[test]
    fn sounds_do_not_wait_for_a_device_to_come_back() {
        let (mixer, recipes) = (Mixer::default(), Assets::builtin().toml::<Recipes>(RECIPES));
        for rate in [RATE, 0] {
            mixer.set_rate(rate);
            recipes.values().for_each(|recipe| mixer.start(recipe, 1.0, 0.0));
        }
        mixer.set_rate(RATE);
        assert_eq!(peak(&mixer.render(RATE as usize), 0), 0.0);
    }

    #[test]
    fn a_wild_recipe_stays_in_range() {
        let wild =
            "vary = nan\nlayers = [{wave = 'rumble', hertz = [-5, inf], seconds = inf, volume = 1e30, attack = nan}]";
        assert!(
            played(&toml::from_str(wild).unwrap(), f32::NAN, 10)
                .as_flattened()
                .iter()
                .all(|sample| sample.abs() <= 1.0)
        );
    }
}
