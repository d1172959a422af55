//! Sound in a browser. There is no thread to mix on, so each frame mixes a little way ahead.

use std::cell::OnceCell;

use super::page;
use crate::platform::interface::Sound;

/// Gives this many more samples.
type Render = Box<dyn Fn(usize) -> Vec<[f32; 2]>>;

thread_local! {
    static PLAYING: OnceCell<Render> = const { OnceCell::new() };
}

#[derive(Default)]
pub struct Speaker {}

impl Speaker {
    /// Starts playing the sound, the first time that it is called.
    pub fn connect(&mut self, sound: &impl Sound) {
        let sound = sound.clone();
        sound.set_rate(page::sample_rate());
        PLAYING.with(|playing| _ = playing.set(Box::new(move |count| sound.render(count))));
    }
}

/// Call it in every frame.
pub fn feed() {
    PLAYING.with(|playing| {
        if let Some(render) = playing.get() {
            page::queue_samples(render(page::frames_wanted()).as_flattened());
        }
    });
}
