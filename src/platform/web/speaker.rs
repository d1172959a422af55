//! Sound in a browser. There is no thread to mix on, so each frame mixes a little way ahead.

use std::cell::OnceCell;

use super::page;
use crate::shell::audio::Mixer;

thread_local! {
    static MIXER: OnceCell<Mixer> = const { OnceCell::new() };
}

#[derive(Default)]
pub struct Speaker {}

impl Speaker {
    /// Starts playing the mixer, the first time that it is called.
    pub fn connect(&mut self, mixer: &Mixer) {
        mixer.set_rate(page::sample_rate());
        MIXER.with(|playing| _ = playing.set(mixer.clone()));
    }
}

/// Call it in every frame.
pub fn feed() {
    MIXER.with(|playing| {
        if let Some(mixer) = playing.get() {
            page::queue_samples(mixer.render(page::frames_wanted()).as_flattened());
        }
    });
}
